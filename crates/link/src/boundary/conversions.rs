//! The exports through which JavaScript makes and reads Java's values. They trust their arguments: only the loader
//! calls them.

use cortado_ir::api::Form;
use cortado_ir::{Binary, ClassId, Condition, Edge, Exit, Kind, Memory, Op, Type, Value};

use super::types::{HELD, Way};
use super::{BRIDGE, Shape};
use crate::emitter::Emitter;
use crate::error::{Error, Fallible};
use crate::names::{STRING, THROWABLE};
use crate::world::{Traces, World};

const INT: ClassId = ClassId::of(Kind::Int);
const VOID: ClassId = ClassId::VOID;

impl<'a> World<'a> {
    pub(super) fn export_conversions(&mut self, class: ClassId, ty: usize, form: &Form, way: Way) -> Result<(), Error> {
        let (make, open) = (format!("new#{ty}"), format!("get#{ty}"));
        match (form, way) {
            (&Form::Boxed(kind), Way::In) => self.export_adapter(&make, ClassId::of(kind), class),
            (&Form::Boxed(kind), Way::Out) => self.export_adapter(&open, class, ClassId::of(kind)),
            (Form::String(_), Way::In) => self.export_known(&make, STRING, ("valueOf", "([C)Ljava/lang/String;")),
            (Form::String(_), Way::Out) => {
                let shape = Shape::method(class, &[], ClassId::array_of(Kind::Char));
                self.export_value(&open, shape, |emitter, args| {
                    Ok(emitter.call_known(BRIDGE, ("charsOf", "(Ljava/lang/Object;)[C"), args)?)
                })
            }
            (Form::Held, Way::In) => self.export_new(class, ty),
            (Form::TypedArray(_) | Form::Array(_), Way::In) => self.export_array_writer(class, ty),
            (Form::TypedArray(_) | Form::Array(_), Way::Out) => self.export_array_reader(class, ty),
            _ => Ok(()),
        }
    }

    /// `is#TYPE(object)`
    pub(super) fn export_test(&mut self, class: ClassId, ty: usize) -> Result<(), Error> {
        self.export_value(&format!("is#{ty}"), Shape::method(ClassId::OBJECT, &[], INT), move |emitter, args| {
            Ok(emitter.emit(Op::InstanceOf(class), args, Type::Int))
        })
    }

    /// `new#TYPE()`, for a class without fields, which stands for a JavaScript value.
    pub(super) fn export_new(&mut self, class: ClassId, ty: usize) -> Result<(), Error> {
        self.export_value(&format!("new#{ty}"), Shape::function(&[], class), move |emitter, _| {
            emitter.new_object(class)
        })
    }

    /// What the loader needs to make an `Error` of a Java exception.
    pub(super) fn export_exceptions(&mut self) -> Result<(), Error> {
        self.program.exports_exceptions = true;
        self.cross_named(STRING, Way::Out)?;
        self.export_known("class#", BRIDGE, ("className", "(Ljava/lang/Throwable;)Ljava/lang/String;"))?;
        self.export_known("message#", THROWABLE, ("getMessage", "()Ljava/lang/String;"))?;
        if self.options.traces != Traces::None {
            self.export_known("frames#", BRIDGE, ("frames", "(Ljava/lang/Throwable;)Ljava/lang/String;"))?;
        }
        self.export_known("cause#", THROWABLE, ("getCause", "()Ljava/lang/Throwable;"))?;
        self.export_known("thrown#", BRIDGE, ("thrownValue", "(Ljava/lang/Throwable;)Lcortado/js/JsValue;"))
    }

    /// What the loader needs to throw into Java what a JavaScript function threw.
    pub(super) fn export_throwers(&mut self) -> Result<(), Error> {
        self.cross_named(STRING, Way::In)?;
        self.cross_named(HELD, Way::In)?;
        self.export_known("throw#", BRIDGE, ("throwValue", "(Ljava/lang/String;Lcortado/js/JsValue;)V"))?;
        self.export_known("rethrow#", BRIDGE, ("rethrow", "(Ljava/lang/Throwable;)V"))
    }

    /// `new#TYPE(length)`, and `set#TYPE(array, index, value)` or, from the scratch space, `set#TYPE(array, from, to)`.
    fn export_array_writer(&mut self, class: ClassId, ty: usize) -> Result<(), Error> {
        let (kind, component) = self.elements_of(class);
        self.export_value(&format!("new#{ty}"), Shape::function(&[INT], class), move |emitter, args| {
            let mirror = (kind == Kind::Reference).then(|| emitter.mirror(class)).transpose()?;
            Ok(emitter.emit(Op::NewArray(kind), &[args, mirror.as_slice()].concat(), Type::OBJECT))
        })?;
        let symbol = format!("set#{ty}");
        if kind == Kind::Reference {
            return self.export_value(&symbol, Shape::method(class, &[INT, component], VOID), move |emitter, args| {
                let elements = emitter.elements(kind, args[0]);
                Ok(emitter.emit(Op::SetElement(kind), &[elements, args[1], args[2]], Type::Void))
            });
        }
        self.export_copy(&symbol, class, move |emitter, elements, index, address| {
            let stored = if kind == Kind::Boolean { Kind::Byte } else { kind };
            let value = emitter.emit(Op::Memory(Memory::Load(stored)), &[address], kind.ty());
            let value = emitter.admit(value, component);
            emitter.effect(Op::SetElement(kind), &[elements, index, value]);
        })
    }

    /// `length#TYPE(array)`, and `get#TYPE(array, index)` or, to the scratch space, `get#TYPE(array, from, to)`.
    fn export_array_reader(&mut self, class: ClassId, ty: usize) -> Result<(), Error> {
        let (kind, component) = self.elements_of(class);
        self.export_value(&format!("length#{ty}"), Shape::method(class, &[], INT), move |emitter, args| {
            let elements = emitter.elements(kind, args[0]);
            Ok(emitter.emit(Op::Length, &[elements], Type::Int))
        })?;
        let symbol = format!("get#{ty}");
        if kind == Kind::Reference {
            return self.export_value(&symbol, Shape::method(class, &[INT], component), move |emitter, args| {
                let elements = emitter.elements(kind, args[0]);
                Ok(emitter.emit(Op::GetElement(kind), &[elements, args[1]], Type::OBJECT))
            });
        }
        self.export_copy(&symbol, class, move |emitter, elements, index, address| {
            let value = emitter.emit(Op::GetElement(kind), &[elements, index], kind.ty());
            emitter.effect(Op::Memory(Memory::Store(kind)), &[address, value]);
        })
    }

    /// Exports a loop over a range of an array that is not empty. `step` gets the elements, an index and an address.
    fn export_copy(
        &mut self,
        symbol: &str,
        class: ClassId,
        step: impl Fn(&mut Emitter<'_, 'a>, Value, Value, Value) + 'a,
    ) -> Result<(), Error> {
        self.export_value("scratch#", Shape::function(&[], INT), |emitter, _| {
            Ok(emitter.emit(Op::Memory(Memory::Base), &[], Type::Int))
        })?;
        let (kind, _) = self.elements_of(class);
        self.export(symbol, Shape::method(class, &[INT, INT], VOID), move |emitter| {
            let args = emitter.params();
            let elements = emitter.elements(kind, args[0]);
            let base = emitter.emit(Op::Memory(Memory::Base), &[], Type::Int);
            let (body, done) = (emitter.function.add_block(), emitter.function.add_block());
            let [index, address] = [(); 2].map(|()| emitter.function.add_param(body, Type::Int));
            emitter.exit(Exit::jump(Edge::new(body, &[args[1], base])));
            emitter.block = body;
            step(emitter, elements, index, address);
            let next = [(index, 1), (address, kind.size() as i32)].map(|(value, stride)| {
                let stride = emitter.int(stride);
                emitter.binary(Binary::Add, value, stride)
            });
            let goes_on = emitter.compare(Condition::Lt, next[0], args[2]);
            emitter.exit(Exit::branch(goes_on, Edge::new(body, &next), done));
            emitter.block = done;
            emitter.exit(Exit::ret(None));
            Ok(())
        })
    }

    fn elements_of(&self, array: ClassId) -> (Kind, ClassId) {
        let array = &self.program[array];
        (array.element_kind().unwrap_or(Kind::Reference), array.component().unwrap_or(ClassId::OBJECT))
    }

    fn export_adapter(&mut self, symbol: &str, from: ClassId, to: ClassId) -> Result<(), Error> {
        self.export_value(symbol, Shape::method(from, &[], to), move |emitter, args| emitter.adapt(args[0], from, to))
    }

    /// Exports a method of the JDK or the runtime, whose first argument is never null.
    fn export_known(
        &mut self,
        symbol: &str,
        class: &'static str,
        signature: (&'static str, &'static str),
    ) -> Result<(), Error> {
        let method = self.known_method(class, signature)?;
        let mut types = self.method_type(signature.1)?;
        let first = if self.is_static(method) { types.params.remove(0) } else { self.class(class)? };
        self.export_value(symbol, Shape::method(first, &types.params, types.result), move |emitter, args| {
            Ok(emitter.call_known(class, signature, args)?)
        })
    }

    fn export_value(
        &mut self,
        symbol: &str,
        shape: Shape<'_>,
        compute: impl Fn(&mut Emitter<'_, 'a>, &[Value]) -> Fallible<Value> + 'a,
    ) -> Result<(), Error> {
        self.export(symbol, shape, move |emitter| {
            let args = emitter.params();
            let value = compute(emitter, &args)?;
            emitter.ret(value);
            Ok(())
        })
    }
}
