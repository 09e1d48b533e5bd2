//! Builds and runs very large methods and classes on both hosts, and compares their output with HotSpot's.

mod sources;

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};

use anyhow::{Result, ensure};
use cortado_testkit::{Host, Jdk, Outcome, cached, stdout_of};
use libtest_mimic::{Arguments, Trial};

const CORTADO: &str = env!("CARGO_BIN_EXE_cortado");

fn main() -> Result<ExitCode> {
    let mut trials = Vec::new();
    for (name, source) in sources::all() {
        for (host, heap) in Host::ALL.map(|host| (host, "gc")).into_iter().chain([(Host::Node, "linear")]) {
            let source = source.clone();
            let test = move || check(name, &source, host, heap).map_err(|error| format!("{error:#}").into());
            trials.push(Trial::test(format!("{name}::{host}::{heap}"), test));
        }
    }
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn check(name: &str, source: &str, host: Host, heap: &str) -> Result<()> {
    let jdk = Jdk::newest()?;
    let classes = cached("scale", (&jdk, source), |folder| compile_and_judge(&jdk, name, source, folder))?;
    let built = tempfile::tempdir()?;
    let module = built.path().join("program.wasm");
    let mut build = Command::new(CORTADO);
    build.env("CORTADO_CHECK_IR", "1").arg("build").arg(&classes).arg("--jdk").arg(&jdk.home);
    Outcome::of(build.args(["--main", name, "--heap", heap, "--target", host.target(), "-o"]).arg(&module))?
        .success()?;

    let actual = Outcome::of(host.command(Path::new(CORTADO), &module)?.current_dir(&built))?.success()?.text();
    let expected = fs::read_to_string(classes.join("expected"))?;
    ensure!(actual.trim_end() == expected.trim_end(), "HotSpot: {expected}   Wasm: {actual}");
    Ok(())
}

fn compile_and_judge(jdk: &Jdk, name: &str, source: &str, folder: &Path) -> Result<()> {
    let file = folder.join(name).with_extension("java");
    fs::write(&file, source)?;
    // javac recurses as deeply as the source nests.
    stdout_of(jdk.tool("javac").args(["-J-Xss256m", "-J-XX:TieredStopAtLevel=1", "-proc:none"]).arg(file))?;
    let expected = stdout_of(jdk.tool("java").args(["-Xint", "-cp"]).arg(folder).arg(name))?;
    Ok(fs::write(folder.join("expected"), expected)?)
}
