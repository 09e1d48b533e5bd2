//! The strings of the build-time heap.
//!
//! A *literal* is an interned string by which the program may ask for something, such as a class or a resource. A
//! *symbol* is one that only metadata holds. The linker passes the literals to the runtime's `@ForEachConstant` hooks.

use cortado_abi as abi;
use cortado_ir::{ClassId, Constant, FieldId, Kind, ObjectId};
use cortado_universe::{Error, Universe};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Image;
use crate::objects;

#[derive(Default)]
pub(super) struct Strings {
    interned: FxHashMap<Box<[u16]>, ObjectId>,
    literals: FxHashSet<ObjectId>,
    /// The existing strings that have become literals, or literals of the application, since the linker last asked.
    promoted: Vec<ObjectId>,
    /// The literals of the class path, and the texts that flags and metadata add to them.
    of_application: FxHashSet<ObjectId>,
    /// Those that the application passes straight to a lookup.
    lookup_names: FxHashSet<ObjectId>,
    /// Maps a literal to an equal string that is not interned.
    twins: FxHashMap<ObjectId, ObjectId>,
    /// `String.value` and `String.coder`.
    fields: Option<(FieldId, FieldId)>,
}

impl Image {
    pub fn string(&mut self, universe: &mut Universe<'_>, text: &str) -> Result<ObjectId, Error> {
        self.literal(universe, &text.encode_utf16().collect::<Vec<_>>())
    }

    /// The interned string with these characters.
    pub fn literal(&mut self, universe: &mut Universe<'_>, units: &[u16]) -> Result<ObjectId, Error> {
        let is_known = self.strings.interned.contains_key(units);
        let string = self.interned(universe, units)?;
        if self.strings.literals.insert(string) && is_known {
            self.strings.promoted.push(string);
        }
        Ok(string)
    }

    /// An interned string for metadata. Unlike a literal, it is no evidence of what the program may look up by name.
    pub fn symbol(&mut self, universe: &mut Universe<'_>, text: &str) -> Result<ObjectId, Error> {
        self.interned(universe, &text.encode_utf16().collect::<Vec<_>>())
    }

    /// A `String[]` of [symbols](Image::symbol).
    pub fn symbol_array(
        &mut self,
        universe: &mut Universe<'_>,
        texts: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Constant, Error> {
        let symbols = texts.into_iter().map(|text| self.symbol(universe, text.as_ref()).map(Constant::Object));
        let (symbols, string) = (symbols.collect::<Result<Vec<_>, _>>()?, universe.class(abi::string::CLASS)?);
        objects::reference_array(universe, string, &symbols).map(Constant::Object)
    }

    /// Records that the application, and not only the JDK, has this constant.
    pub fn note_application_constant(&mut self, constant: ObjectId) {
        if self.is_literal(constant) && self.strings.of_application.insert(constant) {
            self.strings.promoted.push(constant);
        }
    }

    /// Records that the application looks something up by this constant, so that linking it is no guess.
    pub fn note_lookup_name(&mut self, constant: ObjectId) {
        if self.is_literal(constant) && self.strings.lookup_names.insert(constant) {
            self.strings.promoted.push(constant);
        }
    }

    pub fn is_lookup_name(&self, string: ObjectId) -> bool {
        self.strings.lookup_names.contains(&string)
    }

    pub fn is_application_literal(&self, string: ObjectId) -> bool {
        self.strings.of_application.contains(&string)
    }

    pub fn take_promoted_literals(&mut self) -> Vec<ObjectId> {
        std::mem::take(&mut self.strings.promoted)
    }

    fn interned(&mut self, universe: &mut Universe<'_>, units: &[u16]) -> Result<ObjectId, Error> {
        if let Some(&string) = self.strings.interned.get(units) {
            return Ok(string);
        }
        let is_wide = units.iter().any(|&unit| unit > 0xff);
        let width = 1 + usize::from(is_wide);
        let data = units.iter().flat_map(|unit| unit.to_le_bytes().into_iter().take(width)).collect();
        let (string, _) = self.new_string(universe, data, is_wide)?;
        self.strings.interned.insert(units.into(), string);
        Ok(string)
    }

    /// A string that is not interned, and its array.
    pub fn new_string(
        &mut self,
        universe: &mut Universe<'_>,
        data: Vec<u8>,
        is_wide: bool,
    ) -> Result<(ObjectId, ObjectId), Error> {
        let (value, coder) = self.string_fields(universe)?;
        let bytes = objects::allocate_array(universe, ClassId::array_of(Kind::Byte), data);
        let string = objects::allocate(universe, universe.program[value].class);
        objects::write_field(universe, string, value, Constant::Object(bytes));
        objects::write_field(universe, string, coder, is_wide.into());
        Ok((string, bytes))
    }

    /// `String.intern`: returns the interned string with these characters, and interns `string` if there is none.
    pub fn intern(&mut self, units: &[u16], string: ObjectId) -> ObjectId {
        let interned = *self.strings.interned.entry(units.into()).or_insert(string);
        self.strings.literals.insert(interned);
        interned
    }

    /// Replaces the literals in a new array, and in the arrays that it holds, by equal strings that are not interned.
    pub fn detach_literals(&mut self, universe: &mut Universe<'_>, array: ObjectId) {
        let elements: Vec<Constant> = universe.program.heap[array].elements(Kind::Reference).collect();
        for (index, element) in elements.into_iter().enumerate() {
            let Some(element) = element.object() else { continue };
            if self.is_literal(element) {
                let objects = &mut universe.program.heap.objects;
                let twin = *self.strings.twins.entry(element).or_insert_with(|| objects.push(objects[element].clone()));
                objects[array].set_element(Kind::Reference, index, Constant::Object(twin));
            } else if universe.program[universe.program.heap[element].class].is_reference_array() {
                self.detach_literals(universe, element);
            }
        }
    }

    pub fn is_literal(&self, object: ObjectId) -> bool {
        self.strings.literals.contains(&object)
    }

    /// The characters of a string.
    pub fn units(&self, universe: &Universe<'_>, string: Constant) -> Option<Vec<u16>> {
        let (data, is_latin1) = self.contents(universe, string)?;
        Some(if is_latin1 {
            data.iter().map(|&byte| byte.into()).collect()
        } else {
            data.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair)).collect()
        })
    }

    pub fn text(&self, universe: &Universe<'_>, string: Constant) -> Option<String> {
        match self.contents(universe, string)? {
            (data, true) if data.is_ascii() => String::from_utf8(data.to_vec()).ok(),
            _ => self.units(universe, string).map(|units| String::from_utf16_lossy(&units)),
        }
    }

    /// The bytes of a string, and whether each is one character.
    #[inline]
    pub fn contents<'u>(&self, universe: &'u Universe<'_>, string: Constant) -> Option<(&'u [u8], bool)> {
        let (string, (value, coder)) = (string.object()?, self.strings.fields?);
        let string = Some(string).filter(|&it| universe.program.heap[it].class == universe.program[value].class)?;
        let data = &universe.program.heap[universe.program.field_value(string, value)?.object()?].data;
        Some((data, universe.program.field_value(string, coder)?.is_zero()))
    }

    fn string_fields(&mut self, universe: &mut Universe<'_>) -> Result<(FieldId, FieldId), Error> {
        if let Some(fields) = self.strings.fields {
            return Ok(fields);
        }
        let fields = (universe.known_field(abi::string::VALUE)?, universe.known_field(abi::string::CODER)?);
        Ok(*self.strings.fields.insert(fields))
    }
}
