//! What the verifier says of the classes of the class path.
//!
//! A verdict depends only on the class path, so it can be found ahead of need on another thread, and in any order.

use std::sync::{Mutex, MutexGuard};

use cortado_classfile::ClassFile;
use cortado_classpath::ClassPath;
use cortado_frames::{ClassPathHierarchy, Verdict, verify_class};
use rustc_hash::FxHashMap;

pub struct Verdicts<'a> {
    class_path: &'a ClassPath,
    hierarchy: ClassPathHierarchy<'a>,
    by_name: Mutex<FxHashMap<String, Verdict>>,
}

impl<'a> Verdicts<'a> {
    pub fn new(class_path: &'a ClassPath) -> Self {
        Verdicts { class_path, hierarchy: ClassPathHierarchy::new(class_path), by_name: Mutex::default() }
    }

    /// Verifies a class that may be needed later. Whatever is wrong with it is reported only then.
    pub fn prepare(&self, name: &str) {
        if let Ok(Some(found)) = self.class_path.find_class(name)
            && let Ok(file) = ClassFile::parse(found.bytes)
            && file.name == name
        {
            _ = self.of(&file);
        }
    }

    /// `file` must be what the class path has under its name.
    pub(crate) fn of(&self, file: &ClassFile<'_>) -> Verdict {
        if let Some(verdict) = self.known().get(&*file.name) {
            return verdict.clone();
        }
        let verdict = verify_class(file, &self.hierarchy);
        self.known().insert(file.name.to_string(), verdict.clone());
        verdict
    }

    fn known(&self) -> MutexGuard<'_, FxHashMap<String, Verdict>> {
        self.by_name.lock().expect("nothing panics under the lock")
    }
}
