//! Writes the IR for the JVM's operations, with the checks and initialisation that each implies.

mod conversions;
mod recipes;

use std::ops::{Deref, DerefMut};

use cortado_abi::{self as abi, CONSTRUCTOR, MethodName, NOTE_ARGUMENTS, Signature};
use cortado_classfile::MethodFlags;
use cortado_image::Image;
use cortado_ir::{Binary, Builder, ClassId, Constant, Exit, FieldId, Kind, Method, MethodId, Op, Type, Value, Values};
use cortado_reflect::{Reflection, Reflector};
use cortado_universe::LinkageKind::Instantiation;
use cortado_universe::{Error, Failure, Fallible, Source, Tags, Universe};

pub use self::recipes::Recipes;

pub struct Emitter<'e, 'a> {
    pub universe: &'e mut Universe<'a>,
    pub image: &'e mut Image,
    pub reflection: &'e mut Reflection,
    pub recipes: &'e mut Recipes<'a>,
    pub builder: Builder,
    /// The method being written, and its class.
    pub method: MethodId,
    pub class: ClassId,
    /// The classes that the code has loaded with `ldc`.
    pub(crate) class_literals: Vec<ClassId>,
}

/// How a call treats an instance method or a constructor.
#[derive(Clone, Copy)]
pub enum Invocation {
    /// Dispatches on the receiver. The class is the one that the call names.
    Virtual(ClassId),
    /// Runs just this method on the receiver.
    Exact,
    /// Makes an instance of this class with the constructor.
    New(ClassId),
}

impl Invocation {
    /// The invocation that javac would write for this method or constructor of `class`.
    pub fn as_in_source(class: ClassId, method: &Method) -> Self {
        if method.is_constructor() { Invocation::New(class) } else { Invocation::Virtual(class) }
    }
}

impl Deref for Emitter<'_, '_> {
    type Target = Builder;

    fn deref(&self) -> &Builder {
        &self.builder
    }
}

impl DerefMut for Emitter<'_, '_> {
    fn deref_mut(&mut self) -> &mut Builder {
        &mut self.builder
    }
}

impl<'a> Emitter<'_, 'a> {
    pub fn reflector(&mut self) -> Reflector<'_, 'a> {
        Reflector { universe: self.universe, image: self.image, reflection: self.reflection }
    }

    /// Adds a static helper method to the class being written.
    pub fn synthesize(
        &mut self,
        signature: Signature<'_>,
        recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a,
    ) -> Fallible<MethodId> {
        self.recipes.synthesize(self.universe, self.class, signature, recipe)
    }

    /// If `result` is a linkage error, ends the block by throwing it. Returns whether the block continues.
    pub fn recover(&mut self, result: Fallible<()>) -> Result<bool, Error> {
        let Err(Failure::Linkage(linkage)) = result else { return Ok(result.map(|()| true)?) };
        let message = self.symbol(&linkage.message)?;
        self.call_known(linkage.kind.thrower(), &[message])?;
        self.exit(Exit::default());
        Ok(false)
    }

    pub fn constant(&mut self, constant: Constant) -> Value {
        self.builder.function.constant(constant, &self.universe.program.heap)
    }

    pub fn string(&mut self, text: &str) -> Result<Value, Error> {
        let string = self.image.string(self.universe, text)?;
        Ok(self.constant(Constant::Object(string)))
    }

    /// A constant string that is no evidence of what the program may look up by name.
    pub fn symbol(&mut self, text: &str) -> Result<Value, Error> {
        let string = self.image.symbol(self.universe, text)?;
        Ok(self.constant(Constant::Object(string)))
    }

    pub fn mirror(&mut self, class: ClassId) -> Result<Value, Error> {
        let mirror = self.image.mirror(self.universe, class)?;
        Ok(self.constant(Constant::Object(mirror)))
    }

    pub fn initialize(&mut self, class: ClassId) {
        let universe = &*self.universe;
        // Inside a static method or a constructor, the caller has initialised its class and the superclasses.
        let is_entered = || {
            let is_gate = universe.is_static(self.method) || universe.program[self.method].name.starts_with('<');
            is_gate
                && matches!(universe.methods[self.method].source, Source::Bytecode(..))
                && universe.program.lineage(self.class).any(|above| above == class)
        };
        if universe.classes[class].has_initializers && !is_entered() {
            self.effect(Op::Initialize(class), &[]);
        }
    }

    pub fn new_object(&mut self, class: ClassId) -> Fallible<Value> {
        if !self.universe.is_concrete(class) {
            return Err(Instantiation.because(self.universe.program[class].java_name()));
        }
        self.initialize(class);
        Ok(self.emit(Op::New(class), &[], Type::OBJECT))
    }

    pub fn new_array(&mut self, class: ClassId, length: Value) -> Result<Value, Error> {
        let kind = self.universe.program[class].element_kind().unwrap_or(Kind::Reference);
        let mirror = (kind == Kind::Reference).then(|| self.mirror(class)).transpose()?;
        self.effect(Op::SizeCheck, &[length]);
        Ok(self.emit(Op::NewArray(kind), &[&[length], mirror.as_slice()].concat(), Type::OBJECT))
    }

    pub fn cast(&mut self, value: Value, class: ClassId) -> Result<Value, Error> {
        if class == ClassId::OBJECT {
            return Ok(value);
        }
        let mirror = self.mirror(class)?;
        let cast = self.emit(Op::Cast(class), &[value, mirror], Type::OBJECT);
        if self.universe.is_claimed(class) {
            self.call_known(abi::shells::CHECK_CAST, &[cast, mirror])?;
        }
        Ok(cast)
    }

    /// A cast that is known to pass.
    pub fn assume(&mut self, value: Value, class: ClassId) -> Value {
        let no_mirror = self.null();
        self.emit(Op::Cast(class), &[value, no_mirror], Type::OBJECT)
    }

    pub fn instance_of(&mut self, value: Value, class: ClassId) -> Result<Value, Error> {
        let has_number = self.emit(Op::InstanceOf(class), &[value], Type::Int);
        if !self.universe.is_claimed(class) {
            return Ok(has_number);
        }
        let args = [value, self.mirror(class)?];
        let is_admitted = self.call_known(abi::shells::ADMITS, &args)?;
        Ok(self.binary(Binary::And, has_number, is_admitted))
    }

    /// Reads a field of `object`, or a static one.
    pub fn get(&mut self, field: FieldId, object: Option<Value>) -> Value {
        let ty = self.universe.program[field].ty;
        self.before_access(field, object);
        self.emit(if object.is_some() { Op::GetField(field) } else { Op::GetStatic(field) }, object.as_slice(), ty)
    }

    pub fn set(&mut self, field: FieldId, object: Option<Value>, value: Value) -> Value {
        self.before_access(field, object);
        match object {
            Some(object) => self.emit(Op::SetField(field), &[object, value], Type::Void),
            None => self.emit(Op::SetStatic(field), &[value], Type::Void),
        }
    }

    pub fn store_element(&mut self, kind: Kind, array: Value, index: Value, value: Value) -> Value {
        let elements = self.checked_elements(kind, array, index);
        if kind == Kind::Reference {
            self.effect(Op::StoreCheck, &[array, value]);
        }
        self.emit(Op::SetElement(kind), &[elements, index, value], Type::Void)
    }

    fn before_access(&mut self, field: FieldId, object: Option<Value>) {
        match object {
            Some(object) => self.require_non_null(object),
            None => self.initialize(self.universe.program[field].class),
        }
    }

    pub fn require_non_null(&mut self, value: Value) {
        let is_receiver = !self.universe.is_static(self.method) && self.function.params().first() == Some(&value);
        if !is_receiver
            && !matches!(self.function[value].op, Op::New(_) | Op::NewArray(_) | Op::Const(Constant::Object(_)))
        {
            self.effect(Op::NullCheck, &[value]);
        }
    }

    /// Calls any method as bytecode would, and returns the result or the new object.
    pub fn invoke(&mut self, method: MethodId, invocation: Invocation, args: &[Value]) -> Fallible<Value> {
        let mut args = Values::from_slice(args);
        self.note_arguments(method, &args)?;
        let method = self.with_caller(method, &mut args)?;
        Ok(match invocation {
            _ if self.universe.is_static(method) => self.call_static(method, &args),
            Invocation::Virtual(class) => self.call_virtual(class, method, &args),
            Invocation::Exact => self.call_direct(method, &args),
            Invocation::New(class) => {
                let object = self.new_object(class)?;
                args.insert(0, object);
                self.call_direct(method, &args);
                object
            }
        })
    }

    pub fn call_static(&mut self, method: MethodId, args: &[Value]) -> Value {
        self.initialize(self.universe.program[method].class);
        self.call(method, args)
    }

    /// Calls exactly `method` on the receiver that `args` starts with.
    pub fn call_direct(&mut self, method: MethodId, args: &[Value]) -> Value {
        self.require_non_null(args[0]);
        self.call(method, args)
    }

    /// Makes a virtual call of `method`, named through `class`. A final or private method is called directly.
    pub fn call_virtual(&mut self, class: ClassId, method: MethodId, args: &[Value]) -> Value {
        let universe = &mut *self.universe;
        // A signature-polymorphic method is declared final, but has no code of its own.
        let is_bound = universe.methods[method].flags.intersects(MethodFlags::PRIVATE | MethodFlags::FINAL)
            && !universe.is_polymorphic(method);
        if is_bound || universe.is_final(class) && !universe.is_interface(universe.program[method].class) {
            return self.call_direct(method, args);
        }
        let (selector, result) = (universe.selector(class, method), universe.program[method].result);
        self.require_non_null(args[0]);
        self.emit(Op::CallVirtual(selector), args, result)
    }

    fn call(&mut self, method: MethodId, args: &[Value]) -> Value {
        let result = self.universe.program[method].result;
        self.emit(Op::Call(method), args, result)
    }

    /// Calls a method of the JDK or the runtime as Java source would.
    pub fn call_known(&mut self, name: MethodName, args: &[Value]) -> Result<Value, Error> {
        let method = self.universe.known_method(name)?;
        Ok(match name.name {
            CONSTRUCTOR => self.call_direct(method, args),
            _ if self.universe.is_static(method) => self.call_static(method, args),
            _ => {
                let class = self.universe.class(name.class)?;
                self.call_virtual(class, method, args)
            }
        })
    }

    /// For a method with `@NotesArguments`, first passes the arguments to its class's static `noteArguments`, which can
    /// fold constants where a virtual call cannot.
    fn note_arguments(&mut self, method: MethodId, args: &[Value]) -> Fallible<()> {
        if self.universe.methods[method].tags.contains(Tags::NOTESARGUMENTS) {
            let method = &self.universe.program[method];
            let descriptor = format!("{})V", method.descriptor.split(')').next().unwrap_or_default());
            let hook = self.universe.find_method(method.class, (NOTE_ARGUMENTS, &descriptor))?;
            self.call_static(hook, &args[1..]);
        }
        Ok(())
    }

    /// The class that calls from this method. The runtime knows reflection's accessors, in either form, by one class.
    fn caller(&mut self) -> Fallible<Value> {
        if self.universe.is_port(self.method) {
            return Ok(self.call_known(abi::ports::CALLER, &[])?);
        }
        let is_accessor = matches!(self.universe.methods[self.method].source, Source::Stub(_));
        let class = if is_accessor { self.universe.class(abi::invoker::CLASS)? } else { self.class };
        Ok(self.mirror(class)?)
    }

    /// For a method with `@WithCaller`, appends the caller's class to `args` and returns the overload that takes it.
    fn with_caller(&mut self, method: MethodId, args: &mut Values) -> Fallible<MethodId> {
        if !self.universe.methods[method].tags.contains(Tags::WITHCALLER) {
            return Ok(method);
        }
        args.push(self.caller()?);
        let method = &self.universe.program[method];
        let (name, descriptor) = (method.name.clone(), method.descriptor.replacen(')', "Ljava/lang/Class;)", 1));
        self.universe.find_method(method.class, (&name, &descriptor))
    }
}
