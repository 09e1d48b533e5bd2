//! Text files that users write, and faults that point into them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Error, Result, anyhow, ensure};
use cortado_jasmin::MAX_SOURCE_SIZE;

/// Java or Jasmin source, a mapping, or a list of arguments.
pub struct TextFile {
    pub path: PathBuf,
    pub text: String,
}

impl TextFile {
    pub fn read(path: &Path) -> Result<Self> {
        let text = read_text(path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path: path.to_owned(), text })
    }

    /// A fault in Jasmin source or a mapping, with its line and a caret.
    pub fn render(&self, fault: &cortado_jasmin::Error) -> String {
        fault.render(&self.path.display().to_string(), &self.text)
    }

    /// The same as an error of the command, which gets its `error:` when it is printed.
    pub fn explain(&self, error: &cortado_jasmin::Error) -> Error {
        Error::msg(self.render(error).trim_start_matches("error: ").to_owned())
    }
}

fn read_text(path: &Path) -> Result<String> {
    ensure!(fs::metadata(path)?.len() <= MAX_SOURCE_SIZE as u64, "it is larger than {MAX_SOURCE_SIZE} bytes");
    String::from_utf8(fs::read(path)?).map_err(|error| {
        let line = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n').count();
        anyhow!("line {line} is not UTF-8 text; save the file as UTF-8")
    })
}
