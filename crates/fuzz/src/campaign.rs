//! Runs generated programs on HotSpot and through cortado.
//!
//! Starting a tool costs more than a program does, so one `javac` and one JVM serve all the seeds of a call, and
//! several programs, which share no class, make one module. A module that differs is then tried program by program.

use std::ops::Range;
use std::path::Path;
use std::process::Command;
use std::{fmt, fs, iter};

use anyhow::{Context, Result, bail, ensure};
use cortado_testkit::{Definer, Host, Jdk, Outcome};

use crate::generate::{LAST_LINE, generate};
use crate::recording::write_wrong_recording;

/// Builds run in the folder of the classes, which has the recording.
const LEVELS: [&str; 6] =
    ["-O0", "-O2", "-Os", "--stress-heap", "--recording=wrong", "--recording=wrong --heap=linear"];
const HEAPS: [&str; 2] = ["--heap=gc", "--heap=linear"];

/// How programs are built and run.
pub struct Campaign<'a> {
    /// The `cortado` binary.
    pub cortado: &'a Path,
    /// The JDK that compiles, judges, and is linked against.
    pub jdk: &'a Jdk,
    /// The engine that runs the modules.
    pub host: Host,
    /// How many programs make one module.
    pub bundle: usize,
    /// The most builds of each module. If these are not all the levels, the modules take those in turn.
    pub builds: usize,
}

/// Programs that cortado did not build, or that did not do what they do on HotSpot.
#[derive(Debug)]
pub struct Difference {
    /// One seed, unless the programs only differ together.
    pub seeds: Vec<u64>,
    level: &'static str,
    problem: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "seeds {:?} at {}: {}", self.seeds, self.level, self.problem)
    }
}

impl Campaign<'_> {
    /// Compares the programs of these seeds at each level of optimisation, with the IR checker on.
    pub fn run(&self, seeds: Range<u64>) -> Result<Vec<Difference>> {
        let seeds: Vec<u64> = seeds.collect();
        let folder = tempfile::tempdir()?;
        let folder = folder.path();
        self.compile(folder, &seeds)?;
        write_wrong_recording(folder, seeds.first().copied().unwrap_or_default(), &folder.join("wrong"))?;
        let expected = self.judge(folder, &seeds)?;
        let (mut differences, mut levels) = (Vec::new(), LEVELS.into_iter().cycle());
        for (seeds, expected) in iter::zip(seeds.chunks(self.bundle), expected.chunks(self.bundle)) {
            for level in levels.by_ref().take(self.builds.min(LEVELS.len())) {
                differences.extend(self.differences_in(seeds, expected, level, |seeds, expected| {
                    require_output(self.build_and_run(folder, &main_class(seeds), level)?, expected)
                }));
            }
        }
        Ok(differences)
    }

    /// Compares the programs of these seeds as classes that are defined at run time, with each heap.
    pub fn interpret(&self, seeds: Range<u64>) -> Result<Vec<Difference>> {
        let seeds: Vec<u64> = seeds.collect();
        let folder = tempfile::tempdir()?;
        self.compile(folder.path(), &seeds)?;
        let expected = self.judge(folder.path(), &seeds)?;
        let mut differences = Vec::new();
        for level in HEAPS.into_iter().take(self.builds) {
            let definer = Definer::build(self.cortado, self.jdk, self.host, &[folder.path()], &[level])?;
            differences.extend(self.differences_in(&seeds, &expected, level, |seeds, expected| {
                require_output(definer.run(folder.path(), &main_class(seeds))?, expected)
            }));
        }
        Ok(differences)
    }

    /// Checks each bundle, and then the programs of one that differs.
    fn differences_in(
        &self,
        seeds: &[u64],
        expected: &[String],
        level: &'static str,
        check: impl Fn(&[u64], &str) -> Result<()>,
    ) -> Vec<Difference> {
        let compare = |(seeds, expected): (&[u64], &[String])| {
            let problem = check(seeds, &expected.concat()).err()?;
            Some(Difference { seeds: seeds.to_vec(), level, problem: format!("{problem:#}") })
        };
        let bundles = iter::zip(seeds.chunks(self.bundle), expected.chunks(self.bundle));
        let differences = bundles.filter_map(|(seeds, expected)| {
            let together = compare((seeds, expected))?;
            Some(iter::zip(seeds.chunks(1), expected.chunks(1)).find_map(compare).unwrap_or(together))
        });
        differences.collect()
    }

    fn compile(&self, folder: &Path, seeds: &[u64]) -> Result<()> {
        let programs = seeds.iter().map(|&seed| (main_class(&[seed]), generate(seed)));
        let bundles = seeds.chunks(self.bundle).chain([seeds]).filter(|seeds| seeds.len() > 1);
        let mut javac = self.jdk.tool("javac");
        javac.current_dir(folder).args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-nowarn", "-proc:none"]);
        for (name, text) in programs.chain(bundles.map(|seeds| (main_class(seeds), driver(seeds)))) {
            let file = format!("{name}.java");
            fs::write(folder.join(&file), text)?;
            javac.arg(file);
        }
        Outcome::of(&mut javac)?.success().context("javac refuses a generated program").map(drop)
    }

    /// What each program prints on HotSpot.
    fn judge(&self, folder: &Path, seeds: &[u64]) -> Result<Vec<String>> {
        let mut java = self.jdk.tool("java");
        java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-cp"]).arg(folder).arg(main_class(seeds));
        let text = Outcome::of(&mut java)?.success().context("a generated program fails on HotSpot")?.text();
        let outputs: Vec<String> =
            text.replace("\r\n", "\n").split_inclusive(&format!("{LAST_LINE}\n")).map(str::to_owned).collect();
        ensure!(outputs.len() == seeds.len(), "{} of {} programs ran on HotSpot", outputs.len(), seeds.len());
        Ok(outputs)
    }

    fn build_and_run(&self, folder: &Path, main: &str, level: &str) -> Result<Outcome> {
        let built = tempfile::tempdir()?;
        let module = built.path().join("program.wasm");
        let mut build = Command::new(self.cortado);
        build
            .current_dir(folder)
            .env("CORTADO_CHECK_IR", "1")
            .arg("build")
            .arg(folder)
            .arg("--jdk")
            .arg(&self.jdk.home);
        build.args(level.split(' ')).args(["--main", main, "--target", self.host.target(), "-o"]).arg(&module);
        Outcome::of(&mut build)?.success().context("the build fails")?;
        Outcome::of(self.host.command(self.cortado, &module)?.current_dir(&built))
    }
}

fn require_output(outcome: Outcome, expected: &str) -> Result<()> {
    let actual = outcome.success()?.text();
    if actual != expected {
        let same = iter::zip(expected.lines(), actual.lines()).take_while(|(a, b)| a == b).count();
        let [wanted, got] = [expected, &actual].map(|text| text.lines().nth(same).unwrap_or("nothing"));
        bail!("line {} differs\nHotSpot: {wanted}\n   Wasm: {got}", same + 1);
    }
    Ok(())
}

fn main_class(seeds: &[u64]) -> String {
    match seeds {
        [first, .., last] => format!("From{first}To{last}"),
        _ => format!("P{}", seeds[0]),
    }
}

/// A class that runs the programs in turn.
fn driver(seeds: &[u64]) -> String {
    let calls: String = seeds.iter().map(|seed| format!("P{seed}.main(args);\n")).collect();
    format!("class {} {{\npublic static void main(String[] args) {{\n{calls}}}\n}}\n", main_class(seeds))
}
