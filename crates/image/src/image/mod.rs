//! The objects that exist only once for each string, class and resource, and the log of writes.

mod mirrors;
mod resources;
mod statics;
mod strings;

use cortado_ir::{ClassId, FieldId, ObjectId};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

use crate::resource_catalog::ResourceCatalog;

#[derive(Default)]
pub struct Image {
    pub catalog: ResourceCatalog,
    strings: strings::Strings,
    mirrors: mirrors::Mirrors,
    resources: resources::Resources,
    /// Whether a class's static fields have the values of their `ConstantValue` attributes yet.
    is_prepared: SecondaryMap<ClassId, bool>,
    writes: Vec<Write>,
}

/// A change to a static field or to an existing object, which the analysis may have read already.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Write {
    Static(FieldId),
    Field(ObjectId, FieldId),
    Elements(ObjectId),
}

impl Image {
    pub fn log(&mut self, write: Write) {
        self.writes.push(write);
    }

    /// The writes that were logged since the last call, each once.
    #[inline]
    pub fn take_writes(&mut self) -> Vec<Write> {
        let (mut writes, mut seen) = (std::mem::take(&mut self.writes), FxHashSet::default());
        writes.retain(|&write| seen.insert(write));
        writes
    }
}
