//! `cortado record`: runs a program on the JDK's own JVM, and merges what it looks up into a recording.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use cortado_record::{Inputs, PROFILE_FILE, Profile, Recording};

use crate::cli::diagnostics::{self, WrongUsage};
use crate::cli::inputs::has_extension;
use crate::cli::outputs::Outputs;
use crate::cli::program::{self, Host, Program};
use crate::cli::recorded_run::RecordedRun;
use crate::cli::supervision::{End, supervise};
use crate::compile::list;
use crate::recordings::{self, Files};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub program: Program,

    /// The folder of the recording, which may have one already
    #[arg(short, long, value_name = "DIR", default_value = "recording")]
    output: PathBuf,

    /// Has no effect, since on a JVM the program can use all your files
    #[arg(long = "dir", value_name = "DIR")]
    _dirs: Vec<PathBuf>,

    /// Make defining a class fail, to record what the program does without the interpreter
    #[arg(long)]
    no_define: bool,

    /// Do not count how often code runs, which slows a long run down
    #[arg(long)]
    no_profile: bool,

    /// Stop the program if it runs for longer, such as 30, 500ms or 2m
    #[arg(long, value_name = "TIME", value_parser = program::duration)]
    timeout: Option<Duration>,

    /// The arguments of main
    #[arg(last = true)]
    args: Vec<OsString>,
}

pub fn run(args: Args) -> Result<ExitCode> {
    if let Some(module) = args.program.inputs.paths.iter().find(|path| has_extension(path, "wasm")) {
        bail!(WrongUsage(format!("{} cannot run on a JVM; give the inputs that it was built from", module.display())));
    }
    let (class_path, options) = args.program.open(Host::Wasi)?;
    let main_class = options.main_class.as_deref();
    let main_class = main_class.context("no main class: to record a library, run a program or tests that use it")?;
    // What would spoil the end of a long run shows before it starts.
    check_writable(&args.output).with_context(|| format!("cannot write to {}", args.output.display()))?;
    let files = Files::read(&args.output)?;
    files.so_far().and(files.profile())?;
    let inputs = recordings::inputs(&class_path, &options)?;

    let run = RecordedRun::prepare(&class_path, &options, main_class)?;
    let end = supervise(run.command(args.no_define, !args.no_profile).args(&args.args), args.timeout)?;
    let observation = run.observe(&class_path)?;
    if observation.has_started {
        warn_of_secrets(&observation.secrets);
        merge(&args.output, observation.recording, run.profile(&class_path)?, &inputs)?;
    }
    match end {
        End::Status(status) if observation.has_started => Ok(status.into()),
        End::Status(status) => bail!("nothing was recorded: `java` ended with status {status} before the program ran"),
        End::Timeout(limit) => bail!("the program was stopped at its time limit of {limit:?}"),
    }
}

fn check_writable(folder: &Path) -> Result<()> {
    let folder = path::absolute(folder)?;
    let nearest = folder.ancestors().find(|ancestor| ancestor.exists()).unwrap_or(&folder);
    ensure!(nearest.is_dir(), "{} is not a folder", nearest.display());
    Ok(tempfile::tempfile_in(nearest).map(drop)?)
}

fn warn_of_secrets(secrets: &BTreeSet<String>) {
    if !secrets.is_empty() {
        diagnostics::warning(format_args!(
            "the recording leaves out resources that may be secrets, since anyone who has a module can read them:{}\n  \
             To link one all the same, build with --resource and its path.",
            list(secrets.iter().cloned())
        ));
    }
}

/// Other runs may end at the same time, so the recording is read again under a lock.
fn merge(folder: &Path, new: Recording, new_profile: Profile, inputs: &Inputs<'_>) -> Result<()> {
    let _lock = lock(folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    let files = Files::read(folder)?;
    let (mut recording, mut profile) = (files.so_far()?, files.profile()?);
    recording.merge(new);
    profile.merge(new_profile);
    inputs.mark(&mut recording);
    let mut outputs = Outputs::default();
    let profile = (!profile.methods.is_empty()).then(|| (PROFILE_FILE, profile.to_string()));
    for (name, text) in profile.into_iter().chain(recording.files()) {
        outputs.add(&folder.join(name), text)?;
    }
    outputs.commit()
}

/// Creates the folder, and waits until no other run holds it. Only Unix can lock a folder itself.
fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let file = match cfg!(unix) {
        true => File::open(folder)?,
        false => File::options().append(true).create(true).open(folder.join(".lock"))?,
    };
    // A file system without locks, such as NFS for folders, still serves one run at a time.
    _ = file.lock();
    Ok(file)
}
