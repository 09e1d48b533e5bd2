//! Reads the references in IR text: to classes, fields, methods, dispatches and objects, and types and constants.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::literals::{keyword_type, parse_number, primitive_kind};
use super::tokens::{Result, Token, TokenKind, Tokens};
use crate::{ClassId, Constant, DispatchId, FieldId, MethodId, ObjectId, Reference, Type};

/// A name, with the ordinal that tells it from others that are spelled the same.
pub type Label = (String, u32);

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MemberLabel {
    pub class: ClassId,
    pub name: String,
    /// Empty for a field, and for a method that is written without one.
    pub descriptor: Box<str>,
    ordinal: u32,
}

/// The declared things of one kind.
pub struct Scope<K, V> {
    /// Such as "class", for errors.
    noun: &'static str,
    entries: FxHashMap<K, V>,
}

impl<K: Eq + Hash, V: Copy> Scope<K, V> {
    pub fn new(noun: &'static str) -> Self {
        Scope { noun, entries: FxHashMap::default() }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.entries.get(key).copied()
    }

    /// `place` is the first token of the label, here and in [`Scope::resolve`].
    pub fn declare(&mut self, key: K, value: V, place: &Token<'_>) -> Result<()> {
        let earlier = self.entries.insert(key, value);
        earlier.map_or(Ok(()), |_| Err(place.error(format!("this {} is declared twice", self.noun))))
    }

    pub fn resolve(&self, key: &K, place: &Token<'_>) -> Result<V> {
        self.get(key).ok_or_else(|| place.error(format!("this {} has not been declared", self.noun)))
    }
}

pub struct Reader<'t> {
    pub tokens: Tokens<'t>,
    pub classes: Scope<Label, ClassId>,
    /// By their components.
    pub arrays: Scope<ClassId, ClassId>,
    pub fields: Scope<MemberLabel, FieldId>,
    pub methods: Scope<MemberLabel, MethodId>,
    pub dispatches: Scope<Label, DispatchId>,
    pub objects: Scope<String, ObjectId>,
}

impl<'t> Reader<'t> {
    pub fn new(tokens: Tokens<'t>) -> Self {
        Reader {
            tokens,
            classes: Scope::new("class"),
            arrays: Scope::new("array class"),
            fields: Scope::new("field"),
            methods: Scope::new("method"),
            dispatches: Scope::new("dispatch"),
            objects: Scope::new("object"),
        }
    }

    /// The next token, to point at if what starts with it turns out to be wrong.
    pub fn place(&self) -> Token<'t> {
        self.tokens.peek().clone()
    }

    pub fn class(&mut self) -> Result<ClassId> {
        let place = self.place();
        let mut class = match self.primitive() {
            Some(primitive) => primitive,
            None => {
                let label = self.class_label()?;
                self.classes.resolve(&label, &place)?
            }
        };
        while self.brackets()? {
            class = self.arrays.resolve(&class, &place)?;
        }
        Ok(class)
    }

    /// Reads the keyword of a primitive class, if that comes next.
    pub fn primitive(&mut self) -> Option<ClassId> {
        let token = self.tokens.peek();
        let class = if token.is("void") { Some(ClassId::VOID) } else { primitive_kind(&token.text).map(ClassId::of) };
        class.filter(|_| token.kind == TokenKind::Word).inspect(|_| self.tokens.at += 1)
    }

    pub fn class_label(&mut self) -> Result<Label> {
        Ok((self.tokens.name("a class")?.text.into(), self.tokens.ordinal()?))
    }

    /// Reads `[]`, if that comes next.
    pub fn brackets(&mut self) -> Result<bool> {
        if self.tokens.eat("[") { self.tokens.expect("]").map(|()| true) } else { Ok(false) }
    }

    pub fn ty(&mut self) -> Result<Type> {
        let place = self.place();
        if place.kind == TokenKind::Word && !self.tokens.ahead(1).is("[") {
            if let Some(ty) = keyword_type(&place.text) {
                self.tokens.advance();
                return Ok(ty);
            } else if primitive_kind(&place.text).is_some() {
                return Err(place.error(format!("a value cannot have the type `{}`; write `int`", place.text)));
            }
        }
        let (exact, class, nullable) = (self.tokens.eat("="), self.class()?, self.tokens.eat("?"));
        Ok(Type::Ref(Reference { class, exact, nullable }))
    }

    pub fn field(&mut self) -> Result<FieldId> {
        let (place, label) = (self.place(), self.member_label()?);
        self.fields.resolve(&label, &place)
    }

    pub fn method(&mut self) -> Result<MethodId> {
        let (place, label) = (self.place(), self.member_label()?);
        self.methods.resolve(&label, &place)
    }

    pub fn member_label(&mut self) -> Result<MemberLabel> {
        let class = self.class()?;
        self.tokens.expect(".")?;
        let (name, descriptor) = (self.dotted_name()?, self.tokens.optional_string().unwrap_or_default());
        Ok(MemberLabel { class, name, descriptor, ordinal: self.tokens.ordinal()? })
    }

    fn dotted_name(&mut self) -> Result<String> {
        let mut parts = vec![self.tokens.name("a name")?.text];
        while self.tokens.eat(".") {
            parts.push(self.tokens.name("a name")?.text);
        }
        Ok(parts.join("."))
    }

    pub fn dispatch(&mut self) -> Result<DispatchId> {
        let (place, label) = (self.place(), self.dispatch_label()?);
        self.dispatches.resolve(&label, &place)
    }

    pub fn dispatch_label(&mut self) -> Result<Label> {
        Ok((self.dotted_name()?, self.tokens.ordinal()?))
    }

    pub fn object(&mut self) -> Result<ObjectId> {
        let (place, label) = (self.place(), self.object_label()?);
        self.objects.resolve(&label, &place)
    }

    pub fn object_label(&mut self) -> Result<String> {
        self.tokens.expect("&")?;
        let label = self.tokens.advance();
        let is_valid = matches!(label.kind, TokenKind::Word | TokenKind::Number);
        if is_valid { Ok(label.text.into()) } else { Err(label.unexpected("an object's name or number")) }
    }

    pub fn is_at_constant(&self) -> bool {
        let token = self.tokens.peek();
        token.kind == TokenKind::Number || token.is("null") || token.is("&")
    }

    pub fn constant(&mut self) -> Result<Constant> {
        if self.tokens.peek().is("&") {
            return self.object().map(Constant::Object);
        }
        let token = self.tokens.advance();
        let constant = match token.kind {
            TokenKind::Number => parse_number(&token.text),
            _ => token.is("null").then_some(Constant::Null),
        };
        constant.ok_or_else(|| token.unexpected("a constant"))
    }
}
