//! The steps of field accesses and calls, with the rules for constructors and protected members (JVMS 4.10.1.8).

use cortado_classfile::{ClassFlags, Constant, Instruction, InvokeKind};

use super::{Machine, Rules};
use crate::error::{reject, require};
use crate::lattice::{Name, Value};
use crate::symbols::Member;
use crate::{Result, Type, syntax};

impl<'a> Machine<'_, 'a> {
    /// [object] → value, or [object] value →
    pub(super) fn access(&mut self, instruction: &Instruction<'_>, index: u16) -> Result<()> {
        let field = self.symbols.member(index)?;
        let Some(value) = field.signature.result else { reject!(Verify, "constant #{index} is not a field") };
        let writes = matches!(instruction, Instruction::PutStatic(_) | Instruction::PutField(_));
        if writes {
            self.pop(value)?;
        }
        if matches!(instruction, Instruction::GetField(_) | Instruction::PutField(_)) {
            let is_array = self.symbols.lattice.is_array(field.class);
            require!(!is_array || self.rules != Rules::Checking, Verify, "an array has no fields");
            // A constructor may set its own class's fields before it calls super(), as inner classes do.
            if writes && self.peek() == Some(Type::UninitializedThis) && self.declares(field)? {
                self.pop(Type::UninitializedThis)?;
            } else {
                let object = self.pop(Type::Reference(field.class))?;
                self.check_protected(index, object)?;
            }
        }
        if !writes {
            self.push(value);
        }
        Ok(())
    }

    fn declares(&mut self, field: Member<'a>) -> Result<bool> {
        let (class, descriptor) = (self.symbols.class, self.symbols.pool().utf8(field.descriptor_index)?);
        self.symbols.visit(class.fields.len() + field.name.len() + descriptor.len())?;
        let is_own = field.class == self.symbols.this && class.field(&syntax::text(field.name), &descriptor).is_some();
        Ok(is_own || !self.rules.verifies())
    }

    /// [receiver] arguments → [result]. A call site has no `kind`.
    pub(super) fn invoke(&mut self, kind: Option<InvokeKind>, index: u16) -> Result<()> {
        let method = self.symbols.member(index)?;
        for position in method.signature.parameters().rev() {
            self.pop(self.symbols.parameter(position))?;
        }
        match kind {
            None | Some(InvokeKind::Static) => {}
            Some(InvokeKind::Special) if method.name == syntax::CONSTRUCTOR => self.construct(method, index)?,
            Some(InvokeKind::Special) => {
                self.check_special_target(method.class, index)?;
                self.pop(Type::Reference(self.symbols.this))?;
            }
            Some(InvokeKind::Interface) => drop(self.pop(Type::Reference(method.class))?),
            Some(InvokeKind::Virtual) => {
                let receiver = self.pop(Type::Reference(method.class))?;
                // Arrays make `Object.clone` public.
                let is_array = matches!(receiver, Type::Reference(name) if self.symbols.lattice.is_array(name));
                if !(is_array && method.class == Name::OBJECT && method.name == b"clone") {
                    self.check_protected(index, receiver)?;
                }
            }
        }
        method.signature.result.into_iter().for_each(|result| self.push(result));
        Ok(())
    }

    /// uninitialised →, and its copies become initialised
    fn construct(&mut self, constructor: Member<'a>, index: u16) -> Result<()> {
        require!(constructor.signature.result.is_none(), Verify, "a constructor must return void");
        let object = self.pop_reference()?;
        let (class, fits) = match object {
            Type::UninitializedThis => {
                let this = self.symbols.this;
                (this, self.symbols.lattice.ancestry(this).take(2).any(|class| class == constructor.class))
            }
            Type::Uninitialized(offset) => {
                let Some(class) = self.body.class_created_at(offset) else { reject!(Verify, "no `new` at {offset}") };
                let class = self.symbols.class(class)?;
                self.check_protected(index, Type::Reference(class))?;
                (class, class == constructor.class)
            }
            _ => return Err(self.mismatch(self.popped_slot(), "an uninitialised object", Type::UninitializedThis)),
        };
        if !fits && self.rules.verifies() {
            let [class, owner] = [class, constructor.class].map(|name| self.symbols.lattice.text(name));
            reject!(Verify, "a constructor of {owner} cannot initialise this {class}");
        }
        self.symbols.visit(self.state.frame.slot_count())?;
        self.locals_changed |= object == Type::UninitializedThis || self.state.frame.locals.contains(&object);
        self.state.must_construct &= object != Type::UninitializedThis;
        self.state.frame.initialize(&object, &Type::Reference(class));
        Ok(())
    }

    /// `invokespecial` reaches only this class, its superclasses and its direct interfaces.
    fn check_special_target(&mut self, target: Name, index: u16) -> Result<()> {
        self.symbols.visit(self.symbols.class.interfaces.len())?;
        let (class, this, lattice) = (self.symbols.class, self.symbols.this, &mut self.symbols.lattice);
        let is_reachable = match self.rules {
            Rules::Computing | Rules::Measuring => true,
            Rules::Inference => lattice.extends(this, target),
            Rules::Checking => {
                let is_target = |&index: &u16| syntax::class_name(&class.pool, index) == Ok(lattice.bytes(target));
                let is_direct = class.interface_indices.iter().chain([&class.super_index]).any(is_target);
                let names_class = matches!(class.pool.get(index)?, Constant::Methodref(..));
                let (from, to) = (Type::Reference(this), Type::Reference(target));
                target == this || is_direct || (names_class && lattice.is_assignable(from, to))
            }
        };
        let target = || self.symbols.lattice.text(target);
        require!(is_reachable, Verify, "{} is neither a superclass nor a direct interface of this class", target());
        Ok(())
    }

    /// A protected member from another package may be used only on objects of this class.
    fn check_protected(&mut self, index: u16, object: Value) -> Result<()> {
        let this = Type::Reference(self.symbols.this);
        if object == this || !self.rules.verifies() || !self.symbols.is_guarded(index)? {
            return Ok(());
        }
        // An interface usually takes any object, but must not reach the protected methods of a plain `Object`.
        let is_interface = self.symbols.class.flags.contains(ClassFlags::INTERFACE);
        if !(is_interface && object == Type::Reference(Name::OBJECT)) && self.is_assignable(object, this) {
            return Ok(());
        }
        let name = syntax::text(self.symbols.member(index)?.name);
        Err(self
            .mismatch(self.popped_slot(), &self.symbols.class.name, this)
            .within(format_args!("{name} is protected")))
    }
}
