//! Puts a task's results into the page that documents them.

use std::path::Path;
use std::process::Command;
use std::{fs, thread};

use anyhow::{Context, Result};
use cortado_testkit::{Jdk, node, stdout_of};

const END: &str = "<!-- to here -->";

/// Replaces the part of `page` that is marked for `task`.
pub fn update(page: &Path, task: &str, text: &str) -> Result<()> {
    let old = fs::read_to_string(page).with_context(|| format!("cannot read {}", page.display()))?;
    let new = replace_marked(&old, task, text)
        .with_context(|| format!("{} lacks the lines {} and {END}", page.display(), start(task)))?;
    Ok(fs::write(page, new)?)
}

/// Describes the hardware and the software that figures are measured with.
pub fn machine(jdk: &Jdk) -> Result<String> {
    let script = r#"`${os.cpus()[0]?.model} (${os.type()}), Node ${process.versions.node}`"#;
    let machine = stdout_of(Command::new(node()?).args(["--print", script]))?;
    Ok(format!("{} cores of {}, JDK {}", thread::available_parallelism()?, machine.trim(), jdk.release))
}

fn start(task: &str) -> String {
    format!("<!-- `cargo xtask {task}` writes from here -->")
}

fn replace_marked(page: &str, task: &str, text: &str) -> Option<String> {
    let start = start(task);
    let (before, rest) = page.split_once(&start)?;
    let (_, after) = rest.split_once(END)?;
    Some(format!("{before}{start}\n\n{text}\n\n{END}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marked_part_of_a_real_page_changes() {
        for (page, task, title, heading) in [
            (include_str!("../../docs/performance.md"), "bench", "# Performance", "## Method"),
            (include_str!("../../docs/libraries.md"), "corpus", "# Libraries", "## Running the corpus"),
            (include_str!("../../docs/libraries.md"), "corpus --record", "# Libraries", "## Running the corpus"),
        ] {
            let once = replace_marked(page, task, "first").unwrap();
            assert_eq!(replace_marked(&once, task, "second").unwrap(), once.replace("\nfirst\n", "\nsecond\n"));
            assert!(once.starts_with(title) && once.contains(heading));
        }
    }
}
