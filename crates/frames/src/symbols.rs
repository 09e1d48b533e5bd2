//! The constants that instructions name, as types. Each is worked out once for a class.

use std::ops::Range;

use cortado_classfile::{ClassFile, Constant, ConstantPool, FieldFlags, MethodFlags};

use crate::error::{reject, require};
use crate::lattice::{Lattice, Name, Value};
use crate::limits::Budget;
use crate::{ErrorKind, Hierarchy, Result, Type, syntax};

/// What the analyses of one class's methods share.
pub(crate) struct Symbols<'a> {
    pub(crate) class: &'a ClassFile<'a>,
    pub(crate) this: Name,
    pub(crate) lattice: Lattice<'a>,
    pub(crate) budget: Budget,
    /// By index in the pool.
    resolved: Vec<Resolved>,
    members: Vec<Member<'a>>,
    /// The parameters of all signatures, end to end.
    parameters: Vec<Value>,
}

#[derive(Clone, Copy)]
enum Resolved {
    NotYet,
    Class(Name),
    Member(u16),
    Signature(Signature),
}

/// A method descriptor. A field descriptor is one without parameters.
#[derive(Clone, Copy)]
pub(crate) struct Signature {
    first_parameter: u32,
    parameter_count: u16,
    /// `None` for `void`.
    pub(crate) result: Option<Value>,
}

/// A reference to a field or method, or a dynamic constant or call site.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a> {
    /// `Object` for those that are dynamic.
    pub(crate) class: Name,
    pub(crate) name: &'a [u8],
    pub(crate) descriptor_index: u16,
    pub(crate) signature: Signature,
    /// Whether it is a protected member of a superclass in another package, once that has been asked.
    is_guarded: Option<bool>,
}

impl Signature {
    /// Positions for [`Symbols::parameter`].
    pub(crate) fn parameters(self) -> Range<usize> {
        self.first_parameter as usize..self.first_parameter as usize + usize::from(self.parameter_count)
    }
}

impl<'a> Symbols<'a> {
    pub(crate) fn new(class: &'a ClassFile<'a>, hierarchy: &'a dyn Hierarchy) -> Self {
        let count = usize::from(class.pool.count());
        // The capacities are guesses, which spare most classes a reallocation.
        let mut lattice = Lattice::new(hierarchy, count / 6 + 4);
        let this = lattice.intern(syntax::class_name(&class.pool, class.class_index).unwrap_or(class.name.as_bytes()));
        lattice.define(this, class);
        let (members, parameters) = (Vec::with_capacity(count / 6), Vec::with_capacity(count / 4));
        Self {
            class,
            this,
            lattice,
            budget: Budget::default(),
            resolved: vec![Resolved::NotYet; count],
            members,
            parameters,
        }
    }

    pub(crate) fn pool(&self) -> &'a ConstantPool<'a> {
        &self.class.pool
    }

    /// Counts work, and with it what the lattice has done since the last call.
    #[inline]
    pub(crate) fn visit(&mut self, steps: usize) -> Result<()> {
        self.budget.visit(steps + self.lattice.take_steps())
    }

    /// The constant that an instruction names. A wrong index there is a fault of the code, not of the format.
    #[inline]
    pub(crate) fn operand(&self, index: u16) -> Result<Constant<'a>> {
        self.pool().get(index).or_else(|_| reject!(Verify, "constant #{index} does not exist"))
    }

    #[inline]
    pub(crate) fn class(&mut self, index: u16) -> Result<Name> {
        if let Some(&Resolved::Class(name)) = self.resolved.get(usize::from(index)) {
            return Ok(name);
        }
        let text = syntax::class_name(self.pool(), index).map_err(|error| error.with_kind(ErrorKind::Verify))?;
        let is_sound = !text.starts_with(b"[") || syntax::is_one_type(text);
        require!(is_sound, Format, "`{}` is not an array type", syntax::text(text));
        let name = self.lattice.intern(text);
        self.resolved[usize::from(index)] = Resolved::Class(name);
        Ok(name)
    }

    pub(crate) fn named(&mut self, name: &'static str) -> Value {
        Type::Reference(self.lattice.intern(name.as_bytes()))
    }

    pub(crate) fn throwable(&mut self) -> Value {
        self.named("java/lang/Throwable")
    }

    /// What a handler finds on the stack.
    pub(crate) fn caught(&mut self, catch_type: u16) -> Result<Value> {
        if catch_type == 0 { Ok(self.throwable()) } else { self.class(catch_type).map(Type::Reference) }
    }

    /// The type of what `ldc` or `ldc2_w` pushes.
    pub(crate) fn loadable(&mut self, index: u16) -> Result<Value> {
        Ok(match self.operand(index)? {
            Constant::Integer(_) => Type::Int,
            Constant::Float(_) => Type::Float,
            Constant::Long(_) => Type::Long,
            Constant::Double(_) => Type::Double,
            Constant::String(_) => self.named("java/lang/String"),
            Constant::Class(_) => self.named("java/lang/Class"),
            Constant::MethodType(_) => self.named("java/lang/invoke/MethodType"),
            Constant::MethodHandle(..) => self.named("java/lang/invoke/MethodHandle"),
            Constant::Dynamic(..) => self.member(index)?.signature.result.unwrap_or(Type::Top),
            other => reject!(Verify, "constant #{index} is {}, which cannot be loaded", other.kind_name()),
        })
    }

    #[inline]
    pub(crate) fn member(&mut self, index: u16) -> Result<Member<'a>> {
        self.member_position(index).map(|position| self.members[position])
    }

    #[inline]
    fn member_position(&mut self, index: u16) -> Result<usize> {
        if let Some(&Resolved::Member(position)) = self.resolved.get(usize::from(index)) {
            return Ok(position.into());
        }
        let member = self.resolve_member(index)?;
        self.resolved[usize::from(index)] = Resolved::Member(self.members.len() as u16);
        self.members.push(member);
        Ok(self.members.len() - 1)
    }

    fn resolve_member(&mut self, index: u16) -> Result<Member<'a>> {
        let (class, name_and_type) = match self.operand(index)? {
            Constant::Fieldref(class, member)
            | Constant::Methodref(class, member)
            | Constant::InterfaceMethodref(class, member) => (self.class(class)?, member),
            Constant::Dynamic(_, member) | Constant::InvokeDynamic(_, member) => (Name::OBJECT, member),
            other => reject!(Verify, "constant #{index} should be a field or method, but is {}", other.kind_name()),
        };
        let (name, descriptor_index) = syntax::name_and_type(self.pool(), name_and_type)?;
        let (name, signature) = (self.pool().utf8_bytes(name)?, self.signature(descriptor_index)?);
        Ok(Member { class, name, descriptor_index, signature, is_guarded: None })
    }

    /// The types in a `Utf8` that is a field or method descriptor.
    pub(crate) fn signature(&mut self, index: u16) -> Result<Signature> {
        if let Some(&Resolved::Signature(signature)) = self.resolved.get(usize::from(index)) {
            return Ok(signature);
        }
        let (descriptor, first) = (self.pool().utf8_bytes(index)?, self.parameters.len());
        let result = match descriptor {
            [b'(', ..] => syntax::split_method(descriptor, |item| self.parameters.push(self.lattice.type_of(item))),
            _ => syntax::is_one_type(descriptor).then_some(descriptor),
        };
        let Some(result) = result else { reject!(Format, "`{}` is not a descriptor", syntax::text(descriptor)) };
        let count = self.parameters.len() - first;
        self.budget.store(count)?;
        let result = (result != b"V").then(|| self.lattice.type_of(result));
        let signature = Signature { first_parameter: first as u32, parameter_count: count as u16, result };
        self.resolved[usize::from(index)] = Resolved::Signature(signature);
        Ok(signature)
    }

    #[inline]
    pub(crate) fn parameter(&self, position: usize) -> Value {
        self.parameters[position]
    }

    /// Whether a member is protected, and belongs to a superclass in another package (JVMS 4.10.1.8).
    pub(crate) fn is_guarded(&mut self, index: u16) -> Result<bool> {
        let position = self.member_position(index)?;
        let member = self.members[position];
        if let Some(is_guarded) = member.is_guarded {
            return Ok(is_guarded);
        }
        let is_inherited = self.lattice.ancestry(self.this).skip(1).any(|ancestor| ancestor == member.class);
        let is_guarded = is_inherited && self.is_protected_elsewhere(member)?;
        self.members[position].is_guarded = Some(is_guarded);
        Ok(is_guarded)
    }

    fn is_protected_elsewhere(&mut self, member: Member<'a>) -> Result<bool> {
        let (name, descriptor) = (syntax::text(member.name), self.pool().utf8(member.descriptor_index)?);
        for ancestor in self.lattice.ancestry(member.class).collect::<Vec<_>>() {
            let Some((class, _)) = self.lattice.load(ancestor) else { break };
            self.visit(class.fields.len() + class.methods.len())?;
            let is_protected = match descriptor.starts_with('(') {
                true => class.method(&name, &descriptor).map(|method| method.flags.contains(MethodFlags::PROTECTED)),
                false => class.field(&name, &descriptor).map(|field| field.flags.contains(FieldFlags::PROTECTED)),
            };
            if let Some(is_protected) = is_protected {
                return Ok(is_protected && syntax::package(&class.name) != syntax::package(&self.class.name));
            }
        }
        Ok(false)
    }
}
