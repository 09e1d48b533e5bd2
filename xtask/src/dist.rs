//! `cargo xtask dist`

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use cortado_dist::{Binary, maven, npm};
use cortado_testkit::target_dir;

use crate::tools;

#[derive(clap::Args)]
pub struct Args {
    /// The binaries to pack, such as `darwin-arm64=PATH`. A path alone is for this machine [default: build one]
    #[arg(value_name = "[PLATFORM=]PATH")]
    binaries: Vec<Binary>,

    /// The folder that gets `npm` and `maven` [default: target/dist]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub fn run(Args { mut binaries, output }: Args) -> Result<()> {
    if binaries.is_empty() {
        binaries.push(Binary::native(tools::build_cortado()?)?);
    }
    let mut platforms = HashSet::new();
    for platform in binaries.iter().map(Binary::platform) {
        ensure!(platforms.insert(platform.clone()), "there are two binaries for {platform}");
    }

    let output = output.unwrap_or_else(|| target_dir().join("dist"));
    for tarball in npm::pack(&binaries, &output.join("npm"))? {
        println!("{}", tarball.display());
    }
    let repository = output.join("maven");
    maven::pack(&binaries, &repository)?;
    println!("{}", repository.display());
    Ok(())
}
