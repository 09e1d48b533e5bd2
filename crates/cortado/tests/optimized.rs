//! Compares the optimised IR of the method `subject`, in each program under `tests/optimized`, with the `.ir` file
//! beside it. With `BLESS=1` in the environment, it rewrites those files instead.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use cortado_testkit::{Jdk, Outcome, Program, workspace_dir};
use libtest_mimic::{Arguments, Trial};

/// The back end's stages follow it in the dumps.
const LAST_PASS: &str = "resumable";

fn main() -> Result<ExitCode> {
    let programs = Program::all_in(&workspace_dir().join("tests").join("optimized"))?;
    ensure!(!programs.is_empty(), "there are no programs in tests/optimized");
    let trials = programs.into_iter().map(|program| {
        Trial::test(program.name.clone(), move || check(&program).map_err(|error| format!("{error:#}").into()))
    });
    Ok(libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code())
}

fn check(program: &Program) -> Result<()> {
    let (actual, path) = (renumber(&optimized(program)?), program.path.with_extension("ir"));
    if env::var_os("BLESS").is_some() {
        return Ok(fs::write(path, actual)?);
    }
    let expected = fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(actual.lines().eq(expected.lines()), "expected:\n{expected}\nfound:\n{actual}\nBLESS=1 accepts this");
    Ok(())
}

/// The subject's IR after the last pass. `inline-single` is skipped, so that the subject stays a method.
fn optimized(program: &Program) -> Result<String> {
    let (built, subject) = (tempfile::tempdir()?, format!("{}.subject(", program.name));
    let mut build = program.build(Path::new(env!("CARGO_BIN_EXE_cortado")), &Jdk::newest()?)?;
    build.env("CORTADO_CHECK_IR", "1").env("CORTADO_DEBUG", format!("skip=outline,skip=inline-single,dump={subject}"));
    let dumps = Outcome::of(build.arg("-o").arg(built.path().join("program.wasm")))?.success()?.stderr;
    let (_, last) =
        dumps.rsplit_once(&format!(" after {LAST_PASS}:\n")).context("the program has no method `subject`")?;
    Ok(last.lines().take_while(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect())
}

/// Numbers values and objects in the order in which they appear, so that unrelated changes leave the text alone.
fn renumber(text: &str) -> String {
    let is_separator = |c: char| !c.is_ascii_alphanumeric() && c != '&';
    let mut seen: Vec<&str> = Vec::new();
    let words = text.split_inclusive(is_separator).map(|piece| {
        let (word, separator) = piece.split_at(piece.trim_end_matches(is_separator).len());
        let prefix = word.trim_end_matches(|c: char| c.is_ascii_digit());
        if prefix == word || !["v", "&"].contains(&prefix) {
            return piece.to_owned();
        }
        if !seen.contains(&word) {
            seen.push(word);
        }
        format!("{prefix}{}{separator}", seen.iter().take_while(|&&other| other != word).count())
    });
    words.collect()
}
