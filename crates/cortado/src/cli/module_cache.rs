//! Keeps the module that `cortado run` or `serve` has built, for as long as nothing changes that has gone into it.
//!
//! The file holds the build's warnings as a line of JSON, the module, and a SHA-256 hash of those two and of the inputs.
//! So one comparison tells both a stale file and a damaged one.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use anyhow::Result;
use sha2::{Digest, Sha256};

use crate::cli::inputs::Opened;
use crate::cli::outputs::Outputs;
use crate::cli::program::Program;
use crate::cli::snapshot::Snapshot;
use crate::cli::{cache, diagnostics, shared_metadata};
use crate::{ClassPath, Module, Options};

/// The coarsest clock of a file system. A file that has changed within a tick may change again and keep its time.
const TICK: Duration = Duration::from_secs(2);

pub struct ModuleCache {
    file: PathBuf,
    /// The files and folders that a build reads, besides javac's classes.
    read: Vec<PathBuf>,
    snapshot: Snapshot,
    inputs: Sha256,
}

impl ModuleCache {
    /// `None` if the user wants to see more of the build than its warnings.
    pub fn open(program: &Program, class_path: &Opened<ClassPath>, options: &Options) -> Option<Self> {
        if options.timings || options.check_ir || diagnostics::are_json() || env::var_os("CORTADO_DEBUG").is_some() {
            return None;
        }
        let tools = [env::current_exe().ok()?, class_path.jdk().home().to_owned()];
        let named = options.recordings.iter().chain(&program.flags.wit).cloned();
        let read: Vec<_> = class_path.lasting_paths().map(PathBuf::from).chain(named).chain(tools).collect();
        let (snapshot, folder) = (Snapshot::take(&read), env::current_dir().ok()?);
        // Two links may swap their targets, which changes the order of the class path but no file.
        let targets: Vec<_> = read.iter().map(|path| path.canonicalize().ok()).collect();
        let kind = (options.target, &options.world, &options.properties);
        let described = (&program.inputs.paths, &program.flags, kind, folder, &read, targets, &snapshot);
        let mut inputs = Sha256::new_with_prefix(format!("{described:?}"));
        for class in class_path.sources().map_or(Ok(Vec::new()), |classes| classes.entries()).ok()? {
            inputs.update(Sha256::digest(class.read().ok()?.bytes));
        }
        Some(ModuleCache { file: cache::file("modules", program.name())?, read, snapshot, inputs })
    }

    /// The module, if it is there. This prints its warnings again.
    pub fn recall(&self) -> Option<Vec<u8>> {
        let bytes = fs::read(&self.file).ok()?;
        let (body, _) = bytes.split_last_chunk().filter(|(body, hash)| self.hash(body) == **hash)?;
        let (warnings, module) = body.split_at(body.iter().position(|&byte| byte == b'\n')? + 1);
        serde_json::from_slice::<Vec<String>>(warnings).ok()?.iter().for_each(diagnostics::warning);
        Some(module.to_vec())
    }

    /// Keeps the module of a command that began at `start`, unless the same inputs might give another.
    pub fn remember(&self, module: &Module, start: SystemTime) -> Result<()> {
        let has_settled = self.snapshot.is_older_than(start - TICK) && Snapshot::take(&self.read) == self.snapshot;
        if !has_settled || shared_metadata::has_failed() {
            return Ok(());
        }
        let mut bytes = [&serde_json::to_vec(&module.warnings)?[..], b"\n", &module.bytes].concat();
        bytes.extend(self.hash(&bytes));
        let mut outputs = Outputs::default();
        outputs.add(&self.file, bytes)?;
        outputs.commit()
    }

    fn hash(&self, body: &[u8]) -> [u8; 32] {
        self.inputs.clone().chain_update(body).finalize().into()
    }
}
