//! Writes a recording whose profile is made up, which must not change what a program does.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use anyhow::Result;
use cortado_classfile::{ClassFile, Instruction};
use fastrand::Rng;

/// So many classes are named at each call, since few of them can be its receiver.
const RECEIVERS: usize = 8;

/// `classes` is a folder of class files.
pub fn write_wrong_recording(classes: &Path, seed: u64, recording: &Path) -> Result<()> {
    let mut paths = fs::read_dir(classes)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "class"));
    paths.sort();
    let files = paths.iter().map(fs::read).collect::<Result<Vec<_>, _>>()?;
    let classes = files.iter().map(|bytes| ClassFile::parse(bytes)).collect::<Result<Vec<_>, _>>()?;

    let (mut rng, mut profile) = (Rng::with_seed(seed), "cortado profile 1\n".to_owned());
    let count = |rng: &mut Rng| [0, 1, 1_000, 1_000_000, 1_000_000][rng.usize(..5)];
    for (index, class) in classes.iter().enumerate() {
        // The classes of one program have names that sort together.
        let neighbours = &classes[index.saturating_sub(RECEIVERS)..classes.len().min(index + RECEIVERS)];
        for method in &class.methods {
            let Some(code) = method.code(&class.pool)? else { continue };
            write!(profile, "{} {} {} 0 {}", class.name, method.name, method.descriptor, count(&mut rng))?;
            for instruction in code.instructions() {
                let (offset, Instruction::Invoke(..)) = instruction? else { continue };
                let calls = count(&mut rng);
                write!(profile, " {offset}={calls}")?;
                for receiver in rng.choose_multiple(neighbours, RECEIVERS) {
                    write!(profile, " {offset}:{}={}", receiver.name, calls / 2)?;
                }
            }
            profile.push('\n');
        }
    }
    fs::create_dir_all(recording)?;
    fs::write(recording.join("cortado-profile.txt"), profile + "end\n")?;
    fs::write(recording.join("cortado-recording.txt"), "cortado recording 1\nend\n")?;
    Ok(fs::write(recording.join("reachability-metadata.json"), "{}")?)
}
