//! Runs each file under `tests/passes` as a test. `docs/ir.md` describes the files.

use std::collections::HashSet;
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail, ensure};
use cortado_ir::{Function, Printer, Program};
use cortado_opt::{Goal, Options, PASSES, Pass, Tuning, run_passes};
use cortado_testkit::{TextTest, workspace_dir};
use libtest_mimic::{Arguments, Failed, Trial};

fn main() -> Result<ExitCode> {
    let tests = TextTest::all_in(&workspace_dir().join("tests").join("passes"))?;
    let coverage = check_coverage(&tests).map_err(failed);
    let mut trials = vec![Trial::test("every_pass_has_a_test_where_it_fires_and_one_where_it_must_not", || coverage)];
    trials.extend(tests.into_iter().map(|test| Trial::test(test.name.clone(), move || check(&test).map_err(failed))));
    Ok(libtest_mimic::run(&Arguments::from_args(), trials).exit_code())
}

fn failed(error: anyhow::Error) -> Failed {
    format!("{error:#}").into()
}

/// Only a test that runs one pass counts, since it is clear which pass it is about.
fn check_coverage(tests: &[TextTest]) -> Result<()> {
    for pass in PASSES {
        let own = || tests.iter().filter(|test| test.settings().any(|setting| setting == ("run", pass.name)));
        ensure!(own().any(TextTest::expects_change), "`{}` has no test that ends in `--- expected`", pass.name);
        ensure!(!own().all(TextTest::expects_change), "`{}` has no test that ends in `--- unchanged`", pass.name);
    }
    Ok(())
}

fn check(test: &TextTest) -> Result<()> {
    let settings = Settings::of(test)?;
    let mut program: Program = test.input()?.parse().map_err(|error| anyhow!("{}:{error}", test.path.display()))?;
    check_round_trip(&mut program)?;
    prepare(&mut program)?;
    let before = settings.print(&program);
    let options = Options { tuning: settings.tuning, check: true, skip: Vec::new(), dump: None, timings: false };
    run_passes(&mut program, settings.passes.iter().copied(), &options)?;
    check_round_trip(&mut program)?;
    test.check(&changes(&before, &settings.print(&program)))
}

struct Settings {
    passes: Vec<&'static Pass>,
    tuning: Tuning,
    shows_positions: bool,
}

impl Settings {
    fn of(test: &TextTest) -> Result<Self> {
        let tuning = Tuning { goal: Goal::Speed, has_tiers: false, has_vectors: false };
        let mut settings = Settings { passes: Vec::new(), tuning, shows_positions: false };
        let find = |name| PASSES.iter().find(|pass| pass.name == name).with_context(|| format!("no pass is `{name}`"));
        for setting in test.settings() {
            match setting {
                ("run", "all") => settings.passes = PASSES.iter().collect(),
                ("run", names) => settings.passes = names.split(", ").map(find).collect::<Result<_>>()?,
                ("goal", "size") => settings.tuning.goal = Goal::Size,
                ("engine", "tiered") => settings.tuning.has_tiers = true,
                ("heap", "linear") => settings.tuning.has_vectors = true,
                ("show", "positions") => settings.shows_positions = true,
                (key, value) => bail!("unknown setting `{key}: {value}`"),
            }
        }
        ensure!(!settings.passes.is_empty(), "add a line `run: PASS`");
        Ok(settings)
    }

    fn print(&self, program: &Program) -> Vec<String> {
        let printer = Printer::new(program);
        if self.shows_positions { printer } else { printer.without_positions() }.declarations()
    }
}

/// Checks the input and cleans it, as the linker would. Cleaning must not take away what a test is about.
fn prepare(program: &mut Program) -> Result<()> {
    for method in program.methods.keys() {
        let Some(mut function) = program[method].body.clone() else { continue };
        let name = program.method_name(method);
        function
            .check(method, program)
            .map_err(|problem| anyhow!("in {name}: {problem}\n{}", function.display(program)))?;
        let count = function.insts().count();
        function.clean();
        ensure!(function.insts().count() == count, "{name} has dead code, which no pass would see");
        program.methods[method].body = Some(function);
    }
    Ok(())
}

fn check_round_trip(program: &mut Program) -> Result<()> {
    program.methods.values_mut().filter_map(|method| method.body.as_mut()).for_each(Function::renumber);
    let text = program.to_string();
    ensure!(text.parse::<Program>()? == *program, "this text does not parse to the program that it shows:\n{text}");
    Ok(())
}

/// The declarations that are new or different, and the roots that are gone.
fn changes(before: &[String], after: &[String]) -> String {
    let (old, new): (HashSet<_>, HashSet<_>) = (before.iter().collect(), after.iter().collect());
    let is_root = |line: &&String| ["start ", "export ", "hook "].iter().any(|keyword| line.starts_with(keyword));
    let changed = after.iter().filter(|line| !old.contains(line)).map(|line| format!("{line}\n"));
    let removed = before.iter().filter(is_root).filter(|line| !new.contains(line));
    changed.chain(removed.map(|line| format!("// removed: {line}\n"))).collect()
}
