//! Gives each field its offset.
//!
//! An object starts with the number of its class, and then has the fields that are used, those of superclasses first.
//! After `Object`'s fields an array has its length, its class object if it holds references, and its elements.

use cortado_ir::{ClassId, FieldId, Kind, Program};
use cranelift_entity::SecondaryMap;

use crate::survey::Survey;

pub const ALIGNMENT: u32 = 8;
pub const WORD: u32 = 4;

pub struct Layout {
    offsets: SecondaryMap<FieldId, Option<u32>>,
    /// Where the last field of each class ends.
    ends: SecondaryMap<ClassId, Option<u32>>,
    /// The field of `java.lang.ref.Reference` that the collector clears. A word of the collector's own follows it.
    pub referent: Option<FieldId>,
}

impl Layout {
    pub fn new(program: &Program, survey: &Survey) -> Self {
        let is_referent = |&field: &FieldId| {
            &*program[field].name == "referent" && &*program[program[field].class].name == "java/lang/ref/Reference"
        };
        let referent = program.fields.keys().filter(|&field| survey.fields[field]).find(is_referent);
        let mut layout = Layout { offsets: SecondaryMap::new(), ends: SecondaryMap::new(), referent };
        for class in program.classes.keys() {
            let lineage: Vec<_> = program.lineage(class).take_while(|&above| layout.ends[above].is_none()).collect();
            lineage.into_iter().rev().for_each(|class| layout.place(program, survey, class));
        }
        layout
    }

    /// Takes the widest field that is aligned where the last one ended, or else pads for the narrowest.
    fn place(&mut self, program: &Program, survey: &Survey, class: ClassId) {
        let mut end = program[class].superclass.and_then(|above| self.ends[above]).unwrap_or(WORD);
        let size = |field: FieldId| program[field].kind.size() as u32;
        let mut fields: Vec<FieldId> = program[class].fields.iter().copied().filter(|&it| survey.fields[it]).collect();
        fields.sort_by_key(|&field| size(field));
        while !fields.is_empty() {
            let aligned = fields.partition_point(|&field| end.is_multiple_of(size(field)));
            let field = fields.remove(aligned.saturating_sub(1));
            let offset = end.next_multiple_of(size(field));
            self.offsets[field] = Some(offset);
            end = offset + size(field) + if self.referent == Some(field) { WORD } else { 0 };
        }
        self.ends[class] = Some(end);
    }

    pub fn offset(&self, field: FieldId) -> u32 {
        self.offsets[field].unwrap_or_default()
    }

    /// The fields that an instance of `class` has.
    pub fn fields<'a>(&'a self, program: &'a Program, class: ClassId) -> impl Iterator<Item = FieldId> + 'a {
        let declared = program.lineage(class).flat_map(|above| &program[above].fields);
        declared.copied().filter(|&field| self.offsets[field].is_some())
    }

    pub fn instance_size(&self, class: ClassId) -> u32 {
        self.ends[class].unwrap_or(WORD).next_multiple_of(ALIGNMENT)
    }

    pub fn length_offset(&self) -> u32 {
        self.ends[ClassId::OBJECT].unwrap_or(WORD).next_multiple_of(WORD)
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

/// The logarithm of an element's size.
pub fn shift(kind: Kind) -> u32 {
    kind.size().trailing_zeros()
}
