//! `cargo xtask fuzz-programs`

use std::fs;
use std::num::NonZero;

use anyhow::{Result, ensure};
use cortado_fuzz::{Campaign, generate};
use cortado_testkit::{Host, Jdk, target_dir};

use crate::tools;

/// So many programs share one run of javac, which is half of the cost and speeds up as it goes, and one JVM.
const BATCH: u64 = 500;

#[derive(clap::Args)]
pub struct Args {
    /// How many programs to compare
    #[arg(long, default_value_t = 1000)]
    count: u32,
    /// The first program's seed; the others follow it
    #[arg(long, default_value_t = 0)]
    seed: u32,
    /// How many programs make one module
    #[arg(long, default_value = "20")]
    bundle: NonZero<usize>,
    /// Build each module in only so many ways, which take turns [default: all]
    #[arg(long)]
    builds: Option<NonZero<usize>>,
    /// The JDK's feature release [default: the newest that is installed]
    #[arg(long)]
    jdk: Option<u32>,
    /// Run the modules on Wasmtime, not on Node
    #[arg(long)]
    wasmtime: bool,
    /// Define the programs' classes at run time, so that they are interpreted
    #[arg(long)]
    defined: bool,
    /// Use this binary, and build none
    #[arg(long)]
    cortado: Option<std::path::PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let cortado = args.cortado.as_ref().map_or_else(tools::build_cortado, |path| Ok(std::path::absolute(path)?))?;
    let jdk = args.jdk.map_or_else(Jdk::newest, Jdk::find)?;
    let host = if args.wasmtime { Host::Wasmtime } else { Host::Node };
    let builds = args.builds.map_or(usize::MAX, NonZero::get);
    let campaign = Campaign { cortado: &cortado, jdk: &jdk, host, bundle: args.bundle.get(), builds };
    let kept = target_dir().join("fuzz");
    fs::create_dir_all(&kept)?;

    let (first, mut failures) = (u64::from(args.seed), 0);
    let end = first + u64::from(args.count);
    for start in (first..end).step_by(BATCH as usize) {
        let stop = end.min(start + BATCH);
        let differences = if args.defined { campaign.interpret(start..stop) } else { campaign.run(start..stop) };
        for difference in differences? {
            println!("{difference}");
            difference
                .seeds
                .iter()
                .try_for_each(|&seed| fs::write(kept.join(format!("P{seed}.java")), generate(seed)))?;
            failures += 1;
        }
        eprintln!("{} programs, {failures} differences", stop - first);
    }
    ensure!(failures == 0, "the programs that differ are in {}", kept.display());
    Ok(())
}
