//! The project's chores, run as `cargo xtask TASK`.

mod applications;
mod bench;
mod bench_boundary;
mod bench_interpreter;
mod bench_server;
mod bench_toolkit;
mod components;
mod corpus;
mod dist;
mod fuzz;
mod gradle;
mod hosts;
mod install;
mod lint;
mod page;
mod postgres;
mod size;
mod soak;
mod test;
mod tools;

use std::process::ExitCode;

use clap::Parser;

/// The project's chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Fetch what the tests need, and run them
    Test(test::Args),
    /// Check the format of, and lint, the Rust, JavaScript and Java
    Lint,
    /// Install the last commit from Git and from packaged crates, and run a program with each
    CheckInstall,
    /// Pack the binary for npm and for Maven
    Dist(dist::Args),
    /// Try one package on each JavaScript host and with each bundler
    Hosts(hosts::Args),
    /// Run components on jco and on the Wasmtime of PyPI
    Components(components::Args),
    /// Query a local PostgreSQL with its JDBC driver, on both hosts
    Postgres(postgres::Args),
    /// Test the Gradle plugin on its example
    Gradle(gradle::Args),
    /// Measure cortado beside TeaVM and HotSpot, and print Markdown tables
    Bench(bench::Args),
    /// Measure calls and values between JavaScript and Java, beside bare Wasm calls and JSON
    BenchBoundary(bench_boundary::Args),
    /// Measure classes that are defined at run time, beside `java -Xint`
    BenchInterpreter(bench_interpreter::Args),
    /// Measure a JSON service under `cortado serve`, beside HotSpot
    BenchServer(bench_server::Args),
    /// Measure disasm, verify and frames beside javap, the JDK's verifier and ASM
    BenchToolkit(bench_toolkit::Args),
    /// Compare a first program for each of many popular libraries with HotSpot, and print a Markdown table
    Corpus(corpus::Args),
    /// Compare random Java programs with HotSpot, at each level of optimisation
    FuzzPrograms(fuzz::Args),
    /// Send `cortado serve` many requests, of which some fail, and watch its memory
    Soak(soak::Args),
    /// Compare compilers, a formatter and decompilers with HotSpot, and drive the example page that has javac
    Tools(applications::Args),
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Test(args) => test::run(&args),
        Task::Lint => lint::run(),
        Task::CheckInstall => install::run(),
        Task::Dist(args) => dist::run(args),
        Task::Hosts(args) => hosts::run(&args),
        Task::Components(args) => components::run(&args),
        Task::Postgres(args) => postgres::run(&args),
        Task::Gradle(args) => gradle::run(&args),
        Task::Bench(args) => bench::run(&args),
        Task::BenchBoundary(args) => bench_boundary::run(&args),
        Task::BenchInterpreter(args) => bench_interpreter::run(&args),
        Task::BenchServer(args) => bench_server::run(&args),
        Task::BenchToolkit(args) => bench_toolkit::run(&args),
        Task::Corpus(args) => corpus::run(&args),
        Task::FuzzPrograms(args) => fuzz::run(&args),
        Task::Soak(args) => soak::run(&args),
        Task::Tools(args) => applications::run(&args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
