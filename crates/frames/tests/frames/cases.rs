//! Runs `cases.txt`, in which each rule has a small class. We and HotSpot must both give the verdict that it states.
//!
//! A case starts with `=== title`. Lines like `45 61 VerifyError: part of our message` give the verdict for some
//! versions. The rest is Jasmin, with ` | ` for a line break. The class `Case`, a method `m` and its limits are
//! implied.

use anyhow::{Context, Result};
use cortado_classfile::ClassFile;
use cortado_frames::{ClassPathHierarchy, recompute};

use crate::judges;

#[test]
fn each_rule_is_that_of_hotspot() -> Result<()> {
    let class_path = judges::class_path(&[])?;
    let hierarchy = ClassPathHierarchy::new(&class_path);
    let (mut classes, mut expectations) = (Vec::new(), Vec::new());
    for case in include_str!("cases.txt").split("\n=== ").skip(1) {
        let mut lines = case.lines();
        let title = lines.next().unwrap();
        let (verdicts, source): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with(char::is_numeric));
        for line in verdicts {
            let (versions, verdict) = line.split_at(line.find(char::is_alphabetic).unwrap());
            for version in versions.split_whitespace() {
                let mut bytes = class(version.parse()?, &source.join("\n")).context(title)?;
                if verdict.ends_with("once recomputed") {
                    bytes = recompute(&ClassFile::parse(&bytes)?, &hierarchy).context(title)?;
                }
                classes.push(bytes);
                expectations.push((format!("{title}, version {version}"), verdict));
            }
        }
    }
    let mut failures = Vec::new();
    for ((bytes, (title, verdict)), theirs) in classes.iter().zip(expectations).zip(judges::hotspot(&classes, &[])?) {
        let ours = judges::ours(bytes, &hierarchy);
        let (outcome, message) = verdict.split_once(": ").unwrap_or(("Ok", ""));
        if format!("{:?}", ours.0) != outcome || ours.0 != theirs.0 || !ours.1.contains(message) {
            failures.push(format!("{title}\n  expected: {verdict}\n  cortado: {ours:?}\n  HotSpot: {theirs:?}"));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    Ok(())
}

/// Assembles a case just as it is written, with nothing computed.
pub fn class(version: u16, source: &str) -> Result<Vec<u8>> {
    let lines: Vec<_> = source.lines().flat_map(|line| line.split(" | ")).collect();
    let is_header = |line: &&str| [".super", ".implements", ".field", ".method"].iter().any(|it| line.starts_with(it));
    let (header, body): (Vec<&str>, Vec<&str>) = lines.into_iter().partition(is_header);
    let unless = |present: &str, line: &'static str| if source.contains(present) { "" } else { line };
    let text = [
        &format!(".bytecode {version}.0\n.class public Case"),
        unless(".super", ".super java/lang/Object"),
        &header.join("\n"),
        unless(".method", ".method static m()V"),
        unless(".limit stack", ".limit stack 4"),
        unless(".limit locals", ".limit locals 4"),
        unless(".stack", ".stack none"),
        &body.join("\n"),
        ".end method",
    ];
    Ok(cortado_jasmin::assemble(&text.join("\n"))?[0].finish(&Vec::new())?.bytes)
}
