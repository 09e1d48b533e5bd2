//! Records what a program looks up while it runs on a JVM. `docs/recording.md` describes the result.
//!
//! 1. [`Recorder`] has copies of some of the JDK's classes that call the hooks in `java/`.
//! 2. The hooks write a log, which [`observe`] checks against the class path and turns into a [`Recording`].
//! 3. A recording is two files of text and perhaps a [`Profile`], which later runs merge into and builds read.

mod format;
mod inputs;
mod observe;
mod profile;
mod recorder;
mod secrets;

pub use self::format::{FormatError, METADATA_FILE, Recording, SUPPLEMENT_FILE};
pub use self::inputs::{Inputs, Mismatch};
pub use self::observe::{Observation, observe};
pub use self::profile::{JVM_OPTIONS as PROFILING_OPTIONS, MethodCounts, MethodName, PROFILE_FILE, Profile};
pub use self::recorder::{LOG_PROPERTY, PatchError, RECORDER_PACKAGE, REFUSAL_PROPERTY, Recorder};
