//! Assignability and joins of types, through the class hierarchy (JVMS 4.10.1.2 and 4.10.2.2).
//!
//! As in every JVM, an interface counts as `Object`: any object may be assigned to it, and calls check it at run time.

use std::borrow::Cow;

use cortado_classfile::{ClassFile, ClassFlags};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Error, ErrorKind, Frame, Hierarchy, Slot, Type, syntax};

/// An interned name of a class or array.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Name(u32);

/// A type that is cheap to copy and compare.
pub(crate) type Value = Type<Name>;

impl Name {
    pub(crate) const OBJECT: Self = Self(0);
}

/// The names that one analysis has met, and what the hierarchy said of them.
pub(crate) struct Lattice<'a> {
    hierarchy: &'a dyn Hierarchy,
    names: FxHashMap<Cow<'a, [u8]>, Name>,
    entries: Vec<Entry<'a>>,
    /// The classes that were needed in vain.
    missing: FxHashSet<Name>,
    /// The moves from a type to a related one that the budget has yet to count.
    steps: usize,
}

struct Entry<'a> {
    text: Cow<'a, [u8]>,
    class: Lookup<'a>,
    /// These two are remembered, since working them out costs the length of the name.
    component: Option<Name>,
    array: Option<Name>,
}

#[derive(Clone, Copy)]
enum Lookup<'a> {
    NotYet,
    Missing,
    Found(&'a ClassFile<'a>, Option<Name>),
}

impl<'a> Lattice<'a> {
    pub(crate) fn new(hierarchy: &'a dyn Hierarchy, capacity: usize) -> Self {
        let names = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
        let mut lattice =
            Self { hierarchy, names, entries: Vec::with_capacity(capacity), missing: FxHashSet::default(), steps: 0 };
        lattice.intern(b"java/lang/Object");
        lattice
    }

    pub(crate) fn intern(&mut self, text: &'a [u8]) -> Name {
        self.intern_cow(text.into())
    }

    pub(crate) fn intern_cow(&mut self, text: Cow<'a, [u8]>) -> Name {
        *self.names.entry(text).or_insert_with_key(|text| {
            self.entries.push(Entry { text: text.clone(), class: Lookup::NotYet, component: None, array: None });
            Name(self.entries.len() as u32 - 1)
        })
    }

    /// The type of the values of a well-formed field descriptor.
    pub(crate) fn type_of(&mut self, descriptor: &'a [u8]) -> Value {
        match descriptor {
            b"J" => Type::Long,
            b"F" => Type::Float,
            b"D" => Type::Double,
            _ => syntax::reference_name(descriptor).map_or(Type::Int, |name| Type::Reference(self.intern(name))),
        }
    }

    pub(crate) fn bytes(&self, name: Name) -> &[u8] {
        &self.entries[name.0 as usize].text
    }

    pub(crate) fn text(&self, name: Name) -> String {
        syntax::text(self.bytes(name)).into_owned()
    }

    pub(crate) fn export(&self, frame: &Frame<Name>) -> Frame {
        frame.map(|&name| self.text(name))
    }

    /// How many bytes of names [`export`](Self::export) would copy.
    pub(crate) fn spelled_size(&self, frame: &Frame<Name>) -> usize {
        let size = |value: &Value| if let Type::Reference(name) = *value { self.bytes(name).len() } else { 0 };
        frame.locals.iter().chain(&frame.stack).map(size).sum()
    }

    pub(crate) fn show(&self, value: Value) -> Type {
        value.map(|&name| self.text(name))
    }

    pub(crate) fn is_array(&self, name: Name) -> bool {
        self.bytes(name).starts_with(b"[")
    }

    /// The type of the elements of an array of references.
    pub(crate) fn component(&mut self, array: Name) -> Option<Name> {
        fn element(array: &[u8]) -> Option<&[u8]> {
            syntax::reference_name(array.strip_prefix(b"[")?)
        }
        self.steps += 1;
        let entry = &self.entries[array.0 as usize];
        let text = match &entry.text {
            _ if entry.component.is_some() => return entry.component,
            Cow::Borrowed(text) => Cow::Borrowed(element(text)?),
            Cow::Owned(text) => Cow::Owned(element(text)?.to_vec()),
        };
        self.steps += text.len();
        let component = self.intern_cow(text);
        self.entries[array.0 as usize].component = Some(component);
        Some(component)
    }

    pub(crate) fn array_of(&mut self, element: Name) -> Name {
        self.steps += 1;
        if let Some(array) = self.entries[element.0 as usize].array {
            return array;
        }
        self.steps += self.bytes(element).len();
        let (before, after): (&[u8], &[u8]) = if self.is_array(element) { (b"[", b"") } else { (b"[L", b";") };
        let array = self.intern_cow([before, self.bytes(element), after].concat().into());
        self.entries[element.0 as usize].array = Some(array);
        array
    }

    /// Puts `Object` in the place of an array of primitives, so that `int[][]` becomes `Object[]`.
    pub(crate) fn without_primitive_array(&mut self, name: Name) -> Name {
        match syntax::dimensions(self.bytes(name)) {
            dimensions if dimensions == 0 || self.bytes(name).ends_with(b";") => name,
            dimensions => (1..dimensions).fold(Name::OBJECT, |element, _| self.array_of(element)),
        }
    }

    /// Makes a name stand for this class, whatever the hierarchy has under it.
    pub(crate) fn define(&mut self, name: Name, class: &'a ClassFile<'a>) {
        let super_name = syntax::class_name(&class.pool, class.super_index).ok().map(|text| self.intern(text));
        self.entries[name.0 as usize].class = Lookup::Found(class, super_name);
    }

    /// A class and the name of its superclass. If it is missing, that is noted.
    pub(crate) fn load(&mut self, name: Name) -> Option<(&'a ClassFile<'a>, Option<Name>)> {
        self.steps += 1;
        match self.entries[name.0 as usize].class {
            Lookup::Found(class, super_name) => return Some((class, super_name)),
            Lookup::Missing => {}
            Lookup::NotYet => match self.hierarchy.class(&syntax::text(self.bytes(name))) {
                Some(class) => {
                    self.define(name, class);
                    return self.load(name);
                }
                None => self.entries[name.0 as usize].class = Lookup::Missing,
            },
        }
        self.missing.insert(name);
        None
    }

    /// A class and its superclasses, upwards. The list ends early at a missing class, and after one turn of a cycle.
    pub(crate) fn ancestry(&mut self, name: Name) -> impl Iterator<Item = Name> {
        let mut last = None;
        // Each step interns a name, unless it has been taken before.
        (0..).map_while(move |steps| {
            last = match last {
                None => Some(name),
                Some(Name::OBJECT) => None,
                Some(below) => self.load(below)?.1.filter(|_| steps <= self.entries.len()),
            };
            last
        })
    }

    /// The classes that were needed in vain since the last call, sorted.
    pub(crate) fn take_missing(&mut self) -> Vec<String> {
        let mut texts: Vec<_> = std::mem::take(&mut self.missing).into_iter().map(|name| self.text(name)).collect();
        texts.sort_unstable();
        texts
    }

    #[inline]
    pub(crate) fn take_steps(&mut self) -> usize {
        std::mem::take(&mut self.steps)
    }

    /// Whether a value of one type may be used as the other. What a missing class leaves open counts as yes.
    #[inline]
    pub(crate) fn is_assignable(&mut self, from: Value, to: Value) -> bool {
        match (from, to) {
            (_, Type::Top) | (Type::Null, Type::Reference(_)) => true,
            (Type::Reference(from), Type::Reference(to)) => from == to || self.is_subtype(from, to),
            _ => from == to,
        }
    }

    fn is_subtype(&mut self, mut from: Name, mut to: Name) -> bool {
        while from != to && self.is_array(to) {
            let (Some(from_element), Some(to_element)) = (self.component(from), self.component(to)) else {
                return false;
            };
            (from, to) = (from_element, to_element);
        }
        if from == to || to == Name::OBJECT {
            return true;
        }
        if self.is_array(from) {
            return matches!(self.bytes(to), b"java/lang/Cloneable" | b"java/io/Serializable");
        }
        self.load(to).is_none_or(|(class, _)| class.flags.contains(ClassFlags::INTERFACE)) || self.extends(from, to)
    }

    /// It is also true if the search ends at a missing class.
    pub(crate) fn extends(&mut self, class: Name, ancestor: Name) -> bool {
        let mut last = class;
        let is_ancestor = self.ancestry(class).inspect(|&name| last = name).any(|name| name == ancestor);
        is_ancestor || last != Name::OBJECT && matches!(self.entries[last.0 as usize].class, Lookup::Missing)
    }

    /// The first slot of `from` that cannot be used as in `to`.
    pub(crate) fn first_mismatch(&mut self, from: &Frame<Name>, to: &Frame<Name>) -> Option<Slot> {
        if from.stack.len() != to.stack.len() {
            return Some(Slot::Stack(from.stack.len().min(to.stack.len())));
        }
        let in_locals = self.mismatch_in(&from.locals, &to.locals).map(Slot::Local);
        in_locals.or_else(|| self.mismatch_in(&from.stack, &to.stack).map(Slot::Stack))
    }

    pub(crate) fn mismatch_in(&mut self, from: &[Value], to: &[Value]) -> Option<usize> {
        let from = from.iter().chain(std::iter::repeat(&Type::Top));
        to.iter().zip(from).position(|(&to, &from)| !self.is_assignable(from, to))
    }

    /// The most exact type that both may be used as, or `None` if a missing class hides it.
    #[inline]
    pub(crate) fn join(&mut self, a: Value, b: Value) -> Option<Value> {
        match (a, b) {
            _ if a == b => Some(a),
            (Type::Null, Type::Reference(name)) | (Type::Reference(name), Type::Null) => Some(Type::Reference(name)),
            (Type::Reference(a), Type::Reference(b)) => self.join_references(a, b).map(Type::Reference),
            _ => Some(Type::Top),
        }
    }

    fn join_references(&mut self, mut a: Name, mut b: Name) -> Option<Name> {
        let mut dimensions = 0;
        while let (Some(a_element), Some(b_element)) = (self.component(a), self.component(b)) {
            (a, b, dimensions) = (a_element, b_element, dimensions + 1);
        }
        let has_no_ancestry = |name| name == Name::OBJECT || self.is_array(name);
        let element = if has_no_ancestry(a) || has_no_ancestry(b) { Name::OBJECT } else { self.common_ancestor(a, b)? };
        Some((0..dimensions).fold(element, |element, _| self.array_of(element)))
    }

    fn common_ancestor(&mut self, a: Name, b: Name) -> Option<Name> {
        let (a, b): (Vec<_>, Vec<_>) = (self.ancestry(a).collect(), self.ancestry(b).collect());
        let shared = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b);
        shared.last().map(|(&ancestor, _)| ancestor)
    }
}

pub(crate) fn missing_classes(names: &[String]) -> Error {
    Error::new(ErrorKind::Missing, format_args!("needs {}, which the class path does not have", names.join(", ")))
}
