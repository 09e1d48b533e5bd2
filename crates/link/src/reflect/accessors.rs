//! The code by which reflection uses a member: an object of a class of its own, whose one method does just that.

use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, Constant, Exit, Kind, MethodId, Op, Type, Value};

use super::Member;
use crate::emitter::{Emitter, Invocation};
use crate::error::{Error, Fallible};
use crate::names::CLASS;
use crate::world::World;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    Write,
    /// Calls a method as Java source would, or makes an object with a constructor.
    Invoke,
    /// Runs just this method or constructor on a given object.
    Special,
}

impl Access {
    /// The field of the reflective object that holds the accessor, the accessor's base class, and its method.
    fn names(self) -> (&'static str, &'static str, (&'static str, &'static str)) {
        const INVOKE: (&str, &str) = ("invoke", "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;");
        match self {
            Access::Read => ("reader", "FieldReader", ("read", "(Ljava/lang/Object;)Ljava/lang/Object;")),
            Access::Write => ("writer", "FieldWriter", ("write", "(Ljava/lang/Object;Ljava/lang/Object;)V")),
            Access::Invoke => ("invoker", "Invoker", INVOKE),
            Access::Special => ("specialInvoker", "Invoker", INVOKE),
        }
    }
}

impl World<'_> {
    pub fn grant_all(&mut self, member: Member) -> Result<(), Error> {
        match member {
            Member::Field(_) => self.grant(member, Access::Read).and_then(|()| self.grant(member, Access::Write)),
            // Serialization runs a superclass's plain constructor on an object of another class.
            Member::Method(method)
                if self.program[method].is_constructor() && &*self.program[method].descriptor != "()V" =>
            {
                self.grant(member, Access::Invoke)
            }
            Member::Method(_) => self.grant(member, Access::Invoke).and_then(|()| self.grant(member, Access::Special)),
        }
    }

    pub fn grant(&mut self, member: Member, access: Access) -> Result<(), Error> {
        if !self.reflection.granted.insert((member, access)) || !self.is_possible(member, access) {
            return Ok(());
        }
        let (class, (field, base, signature)) = (self.member_class(member), access.names());
        let base = format!("cortado/runtime/reflect/{base}");
        let accessor = self.singleton(class, &base, signature, move |emitter| emitter.use_member(member, access))?;
        let root = self.root(member)?;
        self.grant_initializer(class)?;
        self.update(root, field, Constant::Object(accessor))
    }

    pub(super) fn is_granted(&self, member: Member, access: Access) -> bool {
        self.reflection.granted.contains(&(member, access))
    }

    fn is_possible(&self, member: Member, access: Access) -> bool {
        let Member::Method(method) = member else { return true };
        let flags = self.methods[method].flags;
        match access {
            _ if self.is_polymorphic(method) => false,
            Access::Special => !flags.intersects(MethodFlags::STATIC | MethodFlags::ABSTRACT),
            _ => !self.program[method].is_constructor() || self.is_concrete(self.program[method].class),
        }
    }

    /// Lets `Class.forName` initialise the class. Nobody can tell if one of the JDK waits for its first use.
    pub(super) fn grant_initializer(&mut self, class: ClassId) -> Result<(), Error> {
        if self.program[class].is_application && self.lacks(class, "grantedInitializer")? {
            let initializer = self.initializer_action(class)?;
            return initializer
                .map_or(Ok(()), |it| self.update_mirror(class, "grantedInitializer", Constant::Object(it)));
        }
        Ok(())
    }

    /// Lets the program make an instance without a constructor.
    pub fn grant_allocator(&mut self, class: ClassId) -> Result<(), Error> {
        if self.is_concrete(class) && self.lacks(class, "allocator")? {
            let allocator = self.class_action(class, move |emitter| {
                emitter.initialize(class);
                emitter.emit(Op::New(class), &[], Type::OBJECT)
            })?;
            self.update_mirror(class, "allocator", Constant::Object(allocator))?;
        }
        Ok(())
    }

    fn lacks(&mut self, class: ClassId, field: &str) -> Result<bool, Error> {
        let (mirror, field) = (self.mirror(class)?, self.known_field(CLASS, field)?);
        Ok(self.program.field_value(mirror, field) == Some(Constant::Null))
    }
}

impl Emitter<'_, '_> {
    /// The runtime has checked the receiver and the arguments already, so the casts here only give them their types.
    fn use_member(&mut self, member: Member, access: Access) -> Fallible<()> {
        let (params, class) = (self.params(), self.world.member_class(member));
        match member {
            Member::Field(field) => {
                let ty = self.world.member_types(member).map_or(ClassId::OBJECT, |types| types[0]);
                let holder = self.world.program[field].slot.map(|_| self.cast(params[1], class)).transpose()?;
                if access == Access::Read {
                    let value = self.get(field, holder);
                    return self.return_as(value, ty, ClassId::OBJECT);
                }
                let value = self.widen_argument(params[2], ty)?;
                self.set(field, holder, value);
                self.exit(Exit::ret(None));
                Ok(())
            }
            Member::Method(method) => {
                let ty = self.world.type_of_method(method)?;
                let makes_object = self.world.program[method].is_constructor() && access == Access::Invoke;
                let has_receiver = !self.world.is_static(method) && !makes_object;
                let mut args = Vec::from_iter(has_receiver.then(|| self.cast(params[1], class)).transpose()?);
                for (index, &param) in (0..).zip(&ty.params) {
                    let argument = self.unchecked_element(params[2], index);
                    args.push(self.widen_argument(argument, param)?);
                }
                let result = self.invoke_member(method, access, &args)?;
                self.return_as(result, if makes_object { class } else { ty.result }, ClassId::OBJECT)
            }
        }
    }

    /// Gives the result, or the new object.
    pub fn invoke_member(&mut self, method: MethodId, access: Access, args: &[Value]) -> Fallible<Value> {
        let callee = &self.world.program[method];
        let usual = Invocation::as_in_source(callee.class, callee);
        self.invoke(method, if access == Access::Special { Invocation::Exact } else { usual }, args)
    }

    fn unchecked_element(&mut self, array: Value, index: i32) -> Value {
        let index = self.int(index);
        self.require_non_null(array);
        let elements = self.elements(Kind::Reference, array);
        self.emit(Op::GetElement(Kind::Reference), &[elements, index], Type::OBJECT)
    }

    /// Converts an `Object` as reflection does: it casts, or unboxes and widens.
    fn widen_argument(&mut self, value: Value, to: ClassId) -> Fallible<Value> {
        Ok(match self.world.program[to].kind() {
            None | Some(Kind::Reference) => self.cast(value, to)?,
            Some(kind) => {
                let (first, rest) = kind.name().split_at(1);
                let signature =
                    (format!("to{}{rest}", first.to_uppercase()), format!("(Ljava/lang/Object;){}", kind.letter()));
                self.call_known("cortado/runtime/reflect/Widening", (&signature.0, &signature.1), &[value])?
            }
        })
    }
}
