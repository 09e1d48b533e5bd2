//! The runtime's class files, sorted into its own classes and its patches of the JDK's.

use std::rc::Rc;

use cortado_classfile::ClassFile;
use cortado_ir::MethodId;
use rustc_hash::FxHashMap;

use crate::error::{Error, Failure};
use crate::link_annotations::LinkAnnotations;
use crate::settings::Settings;
use crate::unit::{Provenance, Renames, Unit};

pub(crate) struct Patches<'a> {
    pub jdk: u16,
    /// The runtime's own classes, by name.
    pub classes: FxHashMap<String, Rc<Unit<'a>>>,
    /// The patch classes that apply to this JDK, by the name of their target.
    pub by_target: FxHashMap<String, Vec<Rc<Unit<'a>>>>,
    pub unmatched: Vec<String>,
    pub literal_hooks: Vec<ConstantHook>,
}

/// A method with `@ForEachConstant`.
#[derive(Clone)]
pub struct ConstantHook {
    pub method: MethodId,
    /// The name of the static field that the hook fills.
    pub table: String,
    pub skips_jdk: bool,
    pub is_guess: bool,
    /// If there are any, the hook sees only the literals that contain one of these.
    pub parts: Vec<String>,
}

impl<'a> Patches<'a> {
    pub fn read(jdk: u16, settings: &Settings<'a>) -> Result<Self, Error> {
        let runtime =
            settings.runtime.map_or(cortado_runtime::CLASSES.to_vec(), |all| all.iter().map(Vec::as_slice).collect());
        let mut files = Vec::new();
        let mut renames = Renames::default();
        for bytes in runtime {
            let file = ClassFile::parse(bytes).map_err(Failure::from)?;
            let annotations = LinkAnnotations::read(&file.attributes, &file.pool)?;
            if let Some(target) = annotations.text("Patch", "value") {
                renames.insert(file.name.to_string(), target);
            }
            if annotations.applies_to(jdk) && annotations.suits(settings) {
                files.push((["ForDefinedClasses", "WithThreads"].map(|layer| annotations.has(layer)), file));
            }
        }
        // The patches for threads go on top of the plain ones, and those for defined classes on top of all.
        files.sort_by_key(|&(layers, _)| layers);
        let renames = Rc::new(renames);
        let (mut classes, mut by_target) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for (_, file) in files {
            let unit = Rc::new(Unit::new(file, Provenance::Runtime(renames.clone())));
            match renames.get(&*unit.file.name) {
                Some(target) => by_target.entry(target.clone()).or_default().push(unit),
                None => _ = classes.insert(unit.file.name.to_string(), unit),
            }
        }
        Ok(Patches { jdk, classes, by_target, unmatched: Vec::new(), literal_hooks: Vec::new() })
    }

    pub fn class(&self, name: &str) -> Option<Rc<Unit<'a>>> {
        self.classes.get(name).cloned()
    }
}
