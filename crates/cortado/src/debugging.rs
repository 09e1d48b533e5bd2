//! The switches for those who work on the compiler. `docs/ir.md` lists them.

use std::time::Instant;
use std::{env, fs, io};

use walkdir::WalkDir;

/// What `CORTADO_DEBUG` asks for.
#[derive(Default)]
pub(crate) struct Debugging {
    pub timings: bool,
    pub initializers: bool,
    pub stress_threads: bool,
    pub skip: Vec<String>,
    pub dump: Option<String>,
    runtime: Option<String>,
}

impl Debugging {
    pub fn from_environment() -> Self {
        let mut debugging = Debugging::default();
        for switch in env::var("CORTADO_DEBUG").unwrap_or_default().split(',') {
            match switch.split_once('=').unwrap_or((switch, "")) {
                ("timings", _) => debugging.timings = true,
                ("initializers", _) => debugging.initializers = true,
                ("stress-threads", _) => debugging.stress_threads = true,
                ("skip", pass) => debugging.skip.push(pass.to_owned()),
                ("dump", part) => debugging.dump = Some(part.to_owned()),
                ("runtime", folder) => debugging.runtime = Some(folder.to_owned()),
                _ => {}
            }
        }
        debugging
    }

    pub fn timed<T>(&self, stage: &str, run: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = run();
        if self.timings {
            eprintln!("{:>8.1?}  {stage}", start.elapsed());
        }
        result
    }

    /// The class files to link in place of the embedded runtime, if any.
    pub fn runtime_classes(&self) -> io::Result<Option<Vec<Vec<u8>>>> {
        let Some(folder) = &self.runtime else { return Ok(None) };
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
        let files = entries.iter().filter(|entry| entry.file_type().is_file());
        files.map(|file| fs::read(file.path())).collect::<io::Result<_>>().map(Some)
    }
}
