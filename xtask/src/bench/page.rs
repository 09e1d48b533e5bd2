//! Puts the results into the page that documents them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

const START: &str = "<!-- `cargo xtask bench` writes from here -->";
const END: &str = "<!-- to here -->";

/// Replaces the marked part of `page`, and writes the chart beside it.
pub(super) fn update(page: &Path, report: &str, chart: &str) -> Result<()> {
    let chart_path = page.with_extension("svg");
    let image = format!("![A chart of the run times]({})", chart_path.file_name().unwrap_or_default().display());
    let old = fs::read_to_string(page).with_context(|| format!("cannot read {}", page.display()))?;
    let new = replace_marked(&old, &format!("{image}\n\n{report}"))
        .with_context(|| format!("{} lacks the lines {START} and {END}", page.display()))?;
    fs::write(chart_path, chart)?;
    Ok(fs::write(page, new)?)
}

fn replace_marked(page: &str, text: &str) -> Option<String> {
    let (before, rest) = page.split_once(START)?;
    let (_, after) = rest.split_once(END)?;
    Some(format!("{before}{START}\n\n{text}\n\n{END}{after}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_marked_part_of_the_real_page_changes() {
        let page = include_str!("../../../docs/performance.md");
        let once = replace_marked(page, "first").unwrap();
        assert_eq!(replace_marked(&once, "second").unwrap(), once.replace("\nfirst\n", "\nsecond\n"));
        assert!(once.starts_with("# Performance") && once.contains("## Method"));
    }
}
