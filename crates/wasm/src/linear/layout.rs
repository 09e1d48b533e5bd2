//! Assigns each field its offset in bytes.
//!
//! An object starts with its class number, and then has the fields that are used, those of superclasses first.
//! After `Object`'s fields an array has its length, its class object if it holds references, and its elements.

use cortado_ir::{ClassId, FieldId, Kind, Program};
use cranelift_entity::SecondaryMap;

use super::runtime::is_named;
use crate::error::{Bug, bug};

pub const ALIGNMENT: u32 = 8;
pub const WORD: u32 = 4;

pub struct Layout {
    offsets: SecondaryMap<FieldId, Option<u32>>,
    /// For each class, the offset after its last field.
    ends: SecondaryMap<ClassId, u32>,
    /// The field of `java.lang.ref.Reference` that the collector clears. A word of the collector's own follows it.
    pub referent: Option<FieldId>,
}

impl Layout {
    pub fn new(program: &Program) -> Self {
        let mut fields = program.classes.values().flat_map(|class| &class.fields).copied();
        let referent = fields.find(|&field| is_named(program, field, cortado_abi::reference::REFERENT));
        let mut layout = Layout { offsets: SecondaryMap::new(), ends: SecondaryMap::new(), referent };
        let mut is_placed: SecondaryMap<ClassId, bool> = SecondaryMap::new();
        for class in program.classes.keys() {
            let lineage: Vec<_> = program.lineage(class).take_while(|&above| !is_placed[above]).collect();
            for class in lineage.into_iter().rev() {
                is_placed[class] = true;
                layout.place(program, class);
            }
        }
        layout
    }

    /// Places the fields that `class` declares. Each step takes the widest that needs no padding, else the narrowest.
    fn place(&mut self, program: &Program, class: ClassId) {
        let mut end = program[class].superclass.map_or(WORD, |above| self.ends[above]);
        let size = |field: FieldId| program[field].kind.size() as u32;
        let mut fields = program[class].fields.clone();
        fields.sort_by_key(|&field| size(field));
        while !fields.is_empty() {
            let aligned = fields.partition_point(|&field| end.is_multiple_of(size(field)));
            let field = fields.remove(aligned.saturating_sub(1));
            let offset = end.next_multiple_of(size(field));
            self.offsets[field] = Some(offset);
            end = offset + size(field) + if self.referent == Some(field) { WORD } else { 0 };
        }
        self.ends[class] = end;
    }

    pub fn offset(&self, program: &Program, field: FieldId) -> Result<u32, Bug> {
        self.offsets[field].ok_or_else(|| bug!("{} has no offset", program.field_name(field)))
    }

    pub fn instance_size(&self, class: ClassId) -> u32 {
        self.ends[class].next_multiple_of(ALIGNMENT)
    }

    pub fn length_offset(&self) -> u32 {
        self.ends[ClassId::OBJECT].next_multiple_of(WORD)
    }

    pub fn mirror_offset(&self) -> u32 {
        self.length_offset() + WORD
    }

    pub fn elements_offset(&self, kind: Kind) -> u32 {
        let header = self.mirror_offset() + if kind == Kind::Reference { WORD } else { 0 };
        header.next_multiple_of(kind.size() as u32)
    }

    pub fn array_size(&self, kind: Kind, length: u32) -> u32 {
        (self.elements_offset(kind) + (length << shift(kind))).next_multiple_of(ALIGNMENT)
    }
}

/// The base-2 logarithm of an element's size in bytes.
pub fn shift(kind: Kind) -> u32 {
    kind.size().trailing_zeros()
}

/// The fields that an instance of `class` has: its own, and then those of its superclasses.
pub fn fields(program: &Program, class: ClassId) -> impl Iterator<Item = FieldId> {
    program.lineage(class).flat_map(|above| &program[above].fields).copied()
}
