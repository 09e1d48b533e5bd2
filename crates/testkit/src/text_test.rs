//! A test that is one text file: a comment, settings, an input, and what a stage of the compiler makes of it.
//!
//! ```text
//! // Why this must happen.
//! run: simplify
//!
//! ...the input...
//! --- expected
//! ...the output...
//! ```
//!
//! `BLESS=1` in the environment rewrites the output. A file that ends in `--- unchanged` says that there must be none,
//! and is never rewritten. The setting `include: PATH` appends another file to the input.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

const EXPECTED: &str = "\n--- expected\n";
const UNCHANGED: &str = "\n--- unchanged\n";

/// One such file.
pub struct TextTest {
    /// Its path below the folder of tests, without the extension.
    pub name: String,
    pub path: PathBuf,
    /// The text before the `---` line.
    head: String,
    /// `None` if the input must stay unchanged.
    expected: Option<String>,
}

impl TextTest {
    /// The tests in the `.ir` files below a folder, in the order of their paths.
    pub fn all_in(folder: &Path) -> Result<Vec<TextTest>> {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
        let paths =
            entries.iter().map(|entry| entry.path()).filter(|path| path.extension().is_some_and(|it| it == "ir"));
        paths.map(|path| TextTest::open(folder, path).with_context(|| path.display().to_string())).collect()
    }

    fn open(folder: &Path, path: &Path) -> Result<TextTest> {
        let text = fs::read_to_string(path)?.replace("\r\n", "\n");
        ensure!(text.starts_with("//"), "start with a comment that says what the test shows");
        let (head, expected) = match text.strip_suffix(UNCHANGED) {
            Some(head) => (head, None),
            None => {
                let parts = text.split_once(EXPECTED).context("end with `--- expected` or `--- unchanged`")?;
                (parts.0, Some(parts.1.to_owned()))
            }
        };
        let name = path.strip_prefix(folder)?.with_extension("").to_string_lossy().replace('\\', "/");
        Ok(TextTest { name, path: path.to_owned(), head: head.to_owned(), expected })
    }

    /// The comment and the settings, which end at the first blank line.
    fn header(&self) -> impl Iterator<Item = &str> {
        self.head.lines().take_while(|line| !line.is_empty())
    }

    /// The key and value of each setting other than `include`.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        let lines = self.header().filter(|line| !line.starts_with("//"));
        lines.map(|line| line.split_once(": ").unwrap_or((line, ""))).filter(|&(key, _)| key != "include")
    }

    /// The input, with blank lines in place of the header so that line numbers are those of the file.
    pub fn input(&self) -> Result<String> {
        let header_lines = self.header().count();
        let mut input = "\n".repeat(header_lines);
        input.extend(self.head.lines().skip(header_lines).flat_map(|line| [line, "\n"]));
        for included in self.header().filter_map(|line| line.strip_prefix("include: ")) {
            let path = self.path.with_file_name(included);
            input += &fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))?;
        }
        Ok(input)
    }

    pub fn expects_change(&self) -> bool {
        self.expected.is_some()
    }

    /// Compares an output, which is empty if nothing has changed, with the file's.
    pub fn check(&self, output: &str) -> Result<()> {
        let Some(expected) = &self.expected else {
            ensure!(output.is_empty(), "expected no change, but found:\n{output}");
            return Ok(());
        };
        ensure!(!output.is_empty(), "expected a change, but found none");
        if env::var_os("BLESS").is_some() {
            return Ok(fs::write(&self.path, format!("{}{EXPECTED}{output}", self.head))?);
        }
        ensure!(output == expected, "expected:\n{expected}\nfound:\n{output}\nBLESS=1 accepts this");
        Ok(())
    }
}
