//! The bytes of the *member table*, which the runtime's `MemberTable` decodes.
//!
//! The format is made for gzip. Each name is written once, and so is each *shape*: the types, the attributes and the
//! generic signature of a member. Both come in the order of their first use, which a row therefore writes as a zero.
//!
//! | Part | Holds |
//! |---|---|
//! | Counts | Of the names, the shapes and the accessors |
//! | Each name | Its characters and a zero. An empty name stands for the next of [`Table::strings`] |
//! | Each shape | Its type, its parameters, its exceptions, its index in [`Table::attributes`], the tokens of its signature, and a zero |
//! | Each list | Its length and its rows. Each of [`Table::holders`] has three: fields, methods and constructors |
//! | A row | Its head; one more than the index of its name and of its shape; the switch of each accessor |
//!
//! Numbers are in unsigned LEB128. A shape adds one to each, so that a zero byte ends it. The case of an accessor is not
//! written, since the cases of a switch come in the order of the rows.

use std::cmp::Reverse;
use std::hash::Hash;

use cortado_abi::{member_rows, member_table};
use cortado_ir::{ClassId, ObjectId};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

#[derive(PartialEq, Eq, Hash)]
pub struct Shape {
    /// A field's type, or a method's result.
    pub ty: ClassId,
    pub parameters: Vec<ClassId>,
    pub thrown: Vec<ClassId>,
    /// A `MemberAttributes`, which has what is rare, such as annotations.
    pub attributes: ObjectId,
    pub signature: Vec<Token>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Token {
    /// One for which [`is_plain`] holds.
    Character(u8),
    /// An `L` and the internal name of the class.
    Class(ClassId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Name<'t> {
    /// One for which [`is_plain`] holds.
    Text(&'t str),
    /// A string that the program has anyway. Programs may compare it with a member's name by identity.
    String(ObjectId),
}

pub enum Description<'t> {
    Packed {
        modifiers: u16,
        name: Option<Name<'t>>,
        shape: &'t Shape,
    },
    /// A `Field`, `Method` or `Constructor` that was made at build time.
    Root(ObjectId),
}

pub struct Row<'t> {
    pub description: Description<'t>,
    /// The switch that has a case for each of the member's two ways of access, if one has.
    pub switches: [Option<usize>; 2],
}

/// The bytes, and the objects that they refer to by position.
#[derive(Default, PartialEq)]
pub struct Table {
    pub bytes: Vec<u8>,
    pub holders: Vec<ClassId>,
    pub types: Vec<ClassId>,
    pub strings: Vec<ObjectId>,
    pub roots: Vec<ObjectId>,
    pub attributes: Vec<ObjectId>,
}

/// Whether the table can hold this text.
pub fn is_plain(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii() && i32::from(byte) >= member_table::FIRST_CHARACTER)
}

#[derive(Default)]
pub struct TableWriter<'t> {
    table: Table,
    names: IndexSet<Name<'t>, FxBuildHasher>,
    shapes: IndexSet<&'t Shape, FxBuildHasher>,
    accessors: usize,
    lists: Vec<u8>,
}

impl<'t> TableWriter<'t> {
    pub fn add_class(&mut self, holder: ClassId, lists: [Vec<Row<'t>>; 3]) {
        self.table.holders.push(holder);
        for rows in lists {
            write_number(&mut self.lists, rows.len());
            rows.into_iter().for_each(|row| self.add_row(row));
        }
    }

    fn add_row(&mut self, Row { description, switches }: Row<'t>) {
        let bits = [member_rows::HAS_FIRST_ACCESSOR, member_rows::HAS_SECOND_ACCESSOR];
        let head: i32 = switches.iter().zip(bits).filter_map(|(switch, bit)| switch.and(Some(bit))).sum();
        match description {
            Description::Root(root) => {
                write_number(&mut self.lists, (head | member_rows::IS_ROOT) as usize);
                self.table.roots.push(root);
            }
            Description::Packed { modifiers, name, shape } => {
                write_number(&mut self.lists, (head | i32::from(modifiers) << member_rows::MODIFIERS_SHIFT) as usize);
                name.into_iter().for_each(|name| write_entry(&mut self.lists, &mut self.names, name));
                write_entry(&mut self.lists, &mut self.shapes, shape);
            }
        }
        for switch in switches.into_iter().flatten() {
            write_number(&mut self.lists, switch);
            self.accessors += 1;
        }
    }

    pub fn finish(self) -> Table {
        let (mut table, mut bytes) = (self.table, Vec::new());
        for count in [self.names.len(), self.shapes.len(), self.accessors] {
            write_number(&mut bytes, count);
        }
        for name in self.names {
            match name {
                Name::Text(text) => bytes.extend(text.bytes()),
                Name::String(string) => table.strings.push(string),
            }
            bytes.push(0);
        }
        // The most used types get the shortest numbers.
        let mut uses: IndexMap<ClassId, usize, FxBuildHasher> = IndexMap::default();
        self.shapes.iter().flat_map(|shape| shape.classes()).for_each(|class| *uses.entry(class).or_default() += 1);
        uses.sort_by_key(|_, &count| Reverse(count));
        let mut attributes: IndexSet<ObjectId, FxBuildHasher> = IndexSet::default();
        for shape in self.shapes {
            shape.write(&mut bytes, attributes.insert_full(shape.attributes).0, |class| {
                uses.get_index_of(&class).unwrap_or_default()
            });
        }
        bytes.extend(self.lists);
        Table { bytes, types: uses.into_keys().collect(), attributes: attributes.into_iter().collect(), ..table }
    }
}

impl Shape {
    /// The classes that it refers to, with repeats.
    pub fn classes(&self) -> impl Iterator<Item = ClassId> {
        let named = self.signature.iter().filter_map(|token| match *token {
            Token::Class(class) => Some(class),
            Token::Character(_) => None,
        });
        self.own_types().chain(self.thrown.iter().copied()).chain(named)
    }

    fn own_types(&self) -> impl Iterator<Item = ClassId> {
        [self.ty].into_iter().chain(self.parameters.iter().copied())
    }

    fn write(&self, bytes: &mut Vec<u8>, attributes: usize, index_of: impl Fn(ClassId) -> usize) {
        write_number(bytes, index_of(self.ty) + 1);
        for classes in [&self.parameters, &self.thrown] {
            write_number(bytes, classes.len() + 1);
            classes.iter().for_each(|&class| write_number(bytes, index_of(class) + 1));
        }
        write_number(bytes, attributes + 1);
        for &token in &self.signature {
            let class = match token {
                Token::Character(character) => {
                    bytes.push(character);
                    continue;
                }
                Token::Class(class) => class,
            };
            let mut own = (member_table::FIRST_OWN_TYPE..member_table::FIRST_CHARACTER).zip(self.own_types());
            match own.find(|&(_, own)| own == class) {
                Some((token, _)) => bytes.push(token as u8),
                None => {
                    bytes.push(member_table::ANY_TYPE as u8);
                    write_number(bytes, index_of(class) + 1);
                }
            }
        }
        bytes.push(0);
    }
}

/// Writes a reference to an entry of a dictionary, and adds the entry if it is new.
fn write_entry<T: Hash + Eq>(bytes: &mut Vec<u8>, dictionary: &mut IndexSet<T, FxBuildHasher>, entry: T) {
    let (index, is_new) = dictionary.insert_full(entry);
    write_number(bytes, if is_new { 0 } else { index + 1 });
}

fn write_number(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

#[cfg(test)]
mod tests {
    use cranelift_entity::EntityRef;

    use super::*;

    #[test]
    fn names_and_shapes_are_written_once() {
        let [holder, list, item] = [100, 101, 102].map(ClassId::new);
        let text = |text: &str| text.bytes().map(Token::Character).collect::<Vec<_>>();
        let signature = [vec![Token::Class(list)], text("<"), vec![Token::Class(item)], text(";>;")].concat();
        let shape =
            Shape { ty: list, parameters: Vec::new(), thrown: Vec::new(), attributes: ObjectId::new(6), signature };
        let row = |name, switches| Row {
            description: Description::Packed { modifiers: 2, name: Some(name), shape: &shape },
            switches,
        };
        let (string, root) = (ObjectId::new(7), ObjectId::new(8));
        let fields = vec![row(Name::Text("a"), [Some(0), Some(200)]), row(Name::String(string), [None; 2])];
        let methods = vec![row(Name::Text("a"), [None; 2])];
        let constructors = vec![Row { description: Description::Root(root), switches: [None, Some(1)] }];
        let mut writer = TableWriter::default();
        writer.add_class(holder, [fields, methods, constructors]);
        let table = writer.finish();

        let parts: [&[u8]; 6] = [
            &[2, 1, 3],
            b"a\0\0",
            b"\x01\x01\x01\x01\x02<\x01\x02;>;\0",
            &[2, 19, 0, 0, 0, 0xc8, 1, 16, 0, 1],
            &[1, 16, 1, 1],
            &[1, 6, 1],
        ];
        assert_eq!(table.bytes, parts.concat());
        assert_eq!((table.types, table.strings, table.roots), (vec![list, item], vec![string], vec![root]));
    }
}
