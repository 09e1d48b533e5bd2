//! The classes that make a JVM log its program's lookups, for `java --patch-module`.
//!
//! An agent could not do this: it sees no hidden classes, and starts after much of `java.base` is loaded.

mod hooks;
mod patch;

use std::collections::BTreeMap;

use cortado_classfile::ClassFile;
use cortado_classpath::ClassPath;
use cortado_frames::ClassPathHierarchy;
use itertools::Itertools;

/// The system property that tells the recorder where to write its log.
pub const LOG_PROPERTY: &str = "cortado.record.log";
/// The system property that makes the recorder refuse to define the program's classes.
pub const REFUSAL_PROPERTY: &str = "cortado.record.refusesDefinitions";
/// The package of `java.base` that the other patched modules must be given access to.
pub const RECORDER_PACKAGE: &str = "cortado.record";

#[derive(Debug, Default)]
pub struct Recorder {
    /// For each module, class files by their paths.
    pub modules: BTreeMap<String, BTreeMap<String, Vec<u8>>>,
    /// The methods to hook that this JDK lacks, as `CLASS.METHOD`.
    pub unmatched: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
#[error("cannot add the recorder to the JDK's class {class}: {cause}")]
pub struct PatchError {
    class: String,
    cause: Box<dyn std::error::Error + Send + Sync>,
}

impl Recorder {
    /// Patches the JDK of a class path.
    pub fn new(class_path: &ClassPath) -> Result<Self, PatchError> {
        let mut recorder = Self::default();
        let own: Vec<ClassFile<'_>> =
            hooks::CLASSES.iter().map(|bytes| ClassFile::parse(bytes).expect("javac wrote it")).collect();
        for (class, bytes) in own.iter().zip(hooks::CLASSES) {
            recorder.add("java.base", &class.name, bytes.to_vec());
        }
        let hierarchy = ClassPathHierarchy::new(class_path);
        let hooks = own.iter().flat_map(hooks::declared_in).into_group_map_by(|hook| hook.target_class.clone());
        for (name, hooks) in hooks.into_iter().sorted_by(|(one, _), (other, _)| one.cmp(other)) {
            let fail = |cause| PatchError { class: name.replace('/', "."), cause };
            let Some(found) = class_path.jdk().find_class(&name).map_err(|error| fail(error.into()))? else {
                // A JDK may be without any module but this one.
                recorder.unmatched.extend(name.starts_with("java/").then(|| name.replace('/', ".")));
                continue;
            };
            let class = ClassFile::parse(found.bytes).map_err(|error| fail(error.into()))?;
            let unmatched = hooks.iter().filter(|hook| !class.methods.iter().any(|it| hook.applies_to(&class, it)));
            recorder
                .unmatched
                .extend(unmatched.map(|hook| format!("{}.{}", name.replace('/', "."), hook.target_method)));
            let bytes = patch::call_hooks(&class, &hooks, &hierarchy).map_err(|error| fail(error.into()))?;
            recorder.add(found.origin.module().expect("it is the JDK's"), &name, bytes);
        }
        Ok(recorder)
    }

    fn add(&mut self, module: &str, class: &str, bytes: Vec<u8>) {
        self.modules.entry(module.to_owned()).or_default().insert(format!("{class}.class"), bytes);
    }
}
