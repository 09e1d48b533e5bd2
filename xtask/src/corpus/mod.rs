//! `cargo xtask corpus`. The method is described in `docs/libraries.md`.

mod definitions;
mod report;
mod trial;

use std::path::{self, PathBuf};

use anyhow::{Result, ensure};
use cortado_testkit::{Jdk, Program, maven, target_dir, workspace_dir};

use self::report::Row;
use self::trial::Setup;
use crate::{page, tools};

#[derive(clap::Args)]
pub struct Args {
    /// Run only these programs or kinds, such as `Logback` or `templates` [default: all]
    names: Vec<String>,
    /// Run `cortado record` first, and build with its recording
    #[arg(long)]
    record: bool,
    /// More flags for `cortado build`, separated by spaces, as in `--flags=--no-guess`
    #[arg(long, default_value = "", hide_default_value = true, allow_hyphen_values = true)]
    flags: String,
    /// Only compile the programs and run them on HotSpot
    #[arg(long, conflicts_with_all = ["record", "flags", "cortado"])]
    hotspot: bool,
    /// Use this binary, and build none
    #[arg(long, value_name = "FILE")]
    cortado: Option<PathBuf>,
    /// The JDK's feature release [default: the newest that is installed]
    #[arg(long, value_name = "VERSION")]
    jdk: Option<u32>,
}

pub fn run(args: &Args) -> Result<()> {
    let programs = select(Program::all_in(&workspace_dir().join("tests").join("corpus"))?, &args.names)?;
    let jdk = args.jdk.map_or_else(Jdk::newest, Jdk::find)?;
    maven::fetch_all(&programs.iter().map(Program::dependencies).collect::<Vec<_>>())?;
    check_on_hotspot(&programs, &jdk)?;
    if args.hotspot {
        return Ok(());
    }

    if cortado_testkit::node().is_err() {
        tools::install_node_modules()?;
    }
    let setup = Setup {
        cortado: args.cortado.as_ref().map_or_else(tools::build_cortado, |path| Ok(path::absolute(path)?))?,
        jdk,
        records: args.record,
        flags: args.flags.split_whitespace().map(String::from).collect(),
    };
    let kept = target_dir().join("corpus");
    let rows = programs.iter().map(|program| {
        let row = Row {
            kind: kind(program),
            name: program.name.clone(),
            library: program.dependencies().first().copied().unwrap_or_default().to_owned(),
            defines_classes: !definitions::of(program, &setup.jdk)?.is_empty(),
            trial: setup.attempt(program, &kept.join(&program.name))?,
        };
        eprintln!("{}", row.progress());
        Ok(row)
    });
    let rows = rows.collect::<Result<Vec<Row>>>()?;

    let machine = page::machine(&setup.jdk)?;
    let report =
        |is_shown: fn(&Row) -> bool| format!("Measured on {machine}.\n\n{}", report::markdown(&rows, is_shown));
    println!("{}", report(|_| true));
    eprintln!("Each program's module, commands and output are in {}", kept.display());
    if args.names.is_empty() && setup.flags.is_empty() && args.jdk.is_none() {
        let (task, text) = match setup.records {
            true => ("corpus --record", report(|row| row.defines_classes)),
            false => ("corpus", report(|_| true)),
        };
        page::update(&workspace_dir().join("docs/libraries.md"), task, &text)?;
    }
    Ok(())
}

fn select(mut programs: Vec<Program>, names: &[String]) -> Result<Vec<Program>> {
    let is_named = |program: &Program, name: &String| {
        program.name.eq_ignore_ascii_case(name) || kind(program).eq_ignore_ascii_case(name)
    };
    for name in names {
        ensure!(programs.iter().any(|program| is_named(program, name)), "tests/corpus has no program or kind {name}");
    }
    programs.retain(|program| names.is_empty() || names.iter().any(|name| is_named(program, name)));
    Ok(programs)
}

/// The name of the program's folder.
fn kind(program: &Program) -> String {
    program.path.iter().nth_back(1).unwrap_or_default().to_string_lossy().into_owned()
}

/// A program that fails on HotSpot is a fault of the corpus, and must not count against the compiler.
fn check_on_hotspot(programs: &[Program], jdk: &Jdk) -> Result<()> {
    let errors = programs.iter().filter_map(|program| program.expected(jdk).err());
    let count = errors.inspect(|error| eprintln!("{error:#}")).count();
    ensure!(count == 0, "{count} of the programs fail on HotSpot");
    Ok(())
}
