//! The exports through which JavaScript makes and reads Java's values. They trust their arguments: only the loader
//! calls them.

use cortado_abi::{self as abi, MethodName};
use cortado_front::{Emitter, Invocation};
use cortado_ir::api::{Callable, Form};
use cortado_ir::{Binary, ClassId, Condition, Edge, Exit, Kind, Memory, Op, Type, Value};
use cortado_universe::{Error, Fallible};

use super::Glue;
use crate::exports::Direction;
use crate::foreign::admit;
use crate::function_type::FunctionType;
use crate::generics::Generic;
use crate::settings::Traces;

const INT: ClassId = ClassId::of(Kind::Int);
const VOID: ClassId = ClassId::VOID;

impl<'a> Glue<'_, 'a> {
    pub(super) fn export_conversions(
        &mut self,
        class: ClassId,
        ty: usize,
        form: &Form,
        direction: Direction,
    ) -> Result<(), Error> {
        let (make, open) = (format!("new#{ty}"), format!("get#{ty}"));
        match (form, direction) {
            (&Form::Boxed(kind), Direction::In) => self.export_adapter(&make, ClassId::of(kind), class),
            (&Form::Boxed(kind), Direction::Out) => self.export_adapter(&open, class, ClassId::of(kind)),
            (Form::String(_), Direction::In) => self.export_known(&make, abi::string::OF_CHARS),
            (Form::String(_), Direction::Out) => {
                let function_type = FunctionType::method(class, &[], ClassId::array_of(Kind::Char));
                self.export_value(&open, function_type, |emitter, args| {
                    Ok(emitter.call_known(abi::bridge::CHARS_OF, args)?)
                })
            }
            (Form::Held, Direction::In) => self.export_new(class, ty),
            (Form::TypedArray(_) | Form::Bytes | Form::Array(_), Direction::In) => self.export_array_writer(class, ty),
            (Form::TypedArray(_) | Form::Bytes | Form::Array(_), Direction::Out) => self.export_array_reader(class, ty),
            _ => Ok(()),
        }
    }

    /// `is#TYPE(object)`
    pub(super) fn export_test(&mut self, class: ClassId, ty: usize) -> Result<(), Error> {
        self.export_value(&format!("is#{ty}"), FunctionType::method(ClassId::OBJECT, &[], INT), move |emitter, args| {
            Ok(emitter.emit(Op::InstanceOf(class), args, Type::Int))
        })
    }

    /// `new#TYPE()`, for a class without fields, which stands for a JavaScript value.
    pub(super) fn export_new(&mut self, class: ClassId, ty: usize) -> Result<(), Error> {
        self.export_value(&format!("new#{ty}"), FunctionType::function(&[], class), move |emitter, _| {
            emitter.new_object(class)
        })
    }

    /// Gives a library's handles their `toString`, once a class that they may have overrides it. That of `Object` tells
    /// little, and is larger than many a library.
    pub fn export_needed_texts(&mut self) -> Result<(), Error> {
        for index in 0..self.exports.types.len() {
            let class = self.exports.types.keys()[index].class;
            let lacks_text = matches!(&self.exports.api.types[index].form, Form::Object(it) if it.call.is_none() && it.text.is_none());
            let goes_out = self.exports.types[index].contains(&Direction::Out);
            if self.exports.is_library && lacks_text && goes_out && self.may_override_to_string(class) {
                let text = self.export_text(class, index)?;
                if let Form::Object(handle) = &mut self.exports.api.types[index].form {
                    handle.text = Some(text);
                }
            }
        }
        Ok(())
    }

    fn may_override_to_string(&self, class: ClassId) -> bool {
        let (program, (name, descriptor)) = (&self.universe.program, abi::object_methods::TO_STRING.signature());
        let is_related = |&other: &ClassId| program.is_subtype(other, class) || program.is_subtype(class, other);
        let related = program.classes.keys().filter(is_related).filter(|&other| other != ClassId::OBJECT);
        let mut units = related.filter_map(|other| self.universe.classes[other].unit.as_ref());
        self.universe.is_interface(class) || units.any(|unit| unit.file.method(name, descriptor).is_some())
    }

    /// `text#TYPE(object)`, which calls `toString`.
    fn export_text(&mut self, class: ClassId, ty: usize) -> Result<Callable, Error> {
        let (symbol, string) = (format!("text#{ty}"), self.universe.class(abi::string::CLASS)?);
        let method = self.universe.find_method(class, abi::object_methods::TO_STRING.signature())?;
        self.export_value(&symbol, FunctionType::method(class, &[], string), move |emitter, args| {
            emitter.invoke(method, Invocation::Virtual(class), args)
        })?;
        let result = self.slot(&string.into(), Direction::Out)?;
        Ok(Callable { symbol, params: Vec::new(), result, is_async: false, is_variadic: false, origin: None })
    }

    /// Lets long strings cross as bytes, if the user's methods have strings. Messages and constants are not worth it.
    pub fn export_string_bytes(&mut self) -> Result<(), Error> {
        let string = self.universe.class(abi::string::CLASS)?;
        let Some((index, _, directions)) = self.exports.types.get_full(&Generic::from(string)) else {
            return Ok(());
        };
        let api = &self.exports.api;
        let is_method = |callable: &&Callable| callable.origin.as_ref().is_none_or(|origin| origin.params.is_some());
        let callables =
            api.exported_callables().filter(is_method).chain(api.imports.iter().map(|import| &import.callable));
        let has_strings = callables.flat_map(|it| it.params.iter().chain([&it.result])).any(|slot| slot.ty == index);
        if !(has_strings || self.exports.has_packets && self.exports.is_library) {
            return Ok(());
        }
        for direction in directions.clone() {
            self.exports.api.string_bytes = Some(self.cross(ClassId::array_of(Kind::Byte).into(), direction)?);
            match direction {
                Direction::In => self.export_known("ofBytes#", abi::bulk::OF_BYTES)?,
                Direction::Out => {
                    self.export_known("bytesOf#", abi::bulk::BYTES_OF)?;
                    self.export_known("textLength#", abi::string_methods::LENGTH)?;
                }
            }
        }
        Ok(())
    }

    /// Exports what the loader needs to turn a Java exception into an `Error`.
    pub fn export_exceptions(&mut self) -> Result<(), Error> {
        self.universe.program.exports_exceptions = true;
        self.cross_named(abi::string::CLASS, Direction::Out)?;
        self.export_known("class#", abi::bridge::CLASS_NAME)?;
        self.export_known("message#", abi::throwable::GET_MESSAGE)?;
        if self.settings.traces != Traces::None {
            self.export_known("frames#", abi::bridge::FRAMES)?;
        }
        self.export_known("cause#", abi::throwable::GET_CAUSE)?;
        self.export_known("thrown#", abi::bridge::THROWN_VALUE)
    }

    /// Exports what the loader needs to rethrow a JavaScript exception in Java.
    pub(super) fn export_throwers(&mut self) -> Result<(), Error> {
        self.cross_named(abi::string::CLASS, Direction::In)?;
        self.cross_named(abi::js_value::CLASS, Direction::In)?;
        self.export_known("throw#", abi::bridge::THROW_VALUE)?;
        self.export_known("rethrow#", abi::bridge::RETHROW)
    }

    /// `new#TYPE(length)`, and `set#TYPE(array, index, value)` or, from the scratch space, `set#TYPE(array, from, to)`.
    fn export_array_writer(&mut self, class: ClassId, ty: usize) -> Result<(), Error> {
        let (kind, component) = self.elements_of(class);
        self.export_value(&format!("new#{ty}"), FunctionType::function(&[INT], class), move |emitter, args| {
            let mirror = (kind == Kind::Reference).then(|| emitter.mirror(class)).transpose()?;
            Ok(emitter.emit(Op::NewArray(kind), &[args, mirror.as_slice()].concat(), Type::OBJECT))
        })?;
        let symbol = format!("set#{ty}");
        if kind == Kind::Reference {
            return self.export_value(
                &symbol,
                FunctionType::method(class, &[INT, component], VOID),
                move |emitter, args| {
                    let elements = emitter.elements(kind, args[0]);
                    Ok(emitter.emit(Op::SetElement(kind), &[elements, args[1], args[2]], Type::Void))
                },
            );
        }
        self.export_copy(
            &symbol,
            class,
            (abi::array_bytes::LOAD, abi::bulk::LOAD),
            move |emitter, elements, index, address| {
                let stored = if kind == Kind::Boolean { Kind::Byte } else { kind };
                let value = emitter.emit(Op::Memory(Memory::Load(stored)), &[address], kind.ty());
                let value = admit(emitter, value, component);
                emitter.effect(Op::SetElement(kind), &[elements, index, value]);
            },
        )
    }

    /// `length#TYPE(array)`, and `get#TYPE(array, index)` or, to the scratch space, `get#TYPE(array, from, to)`.
    fn export_array_reader(&mut self, class: ClassId, ty: usize) -> Result<(), Error> {
        let (kind, component) = self.elements_of(class);
        self.export_value(&format!("length#{ty}"), FunctionType::method(class, &[], INT), move |emitter, args| {
            let elements = emitter.elements(kind, args[0]);
            Ok(emitter.emit(Op::Length, &[elements], Type::Int))
        })?;
        let symbol = format!("get#{ty}");
        if kind == Kind::Reference {
            return self.export_value(&symbol, FunctionType::method(class, &[INT], component), move |emitter, args| {
                let elements = emitter.elements(kind, args[0]);
                Ok(emitter.emit(Op::GetElement(kind), &[elements, args[1]], Type::OBJECT))
            });
        }
        self.export_copy(
            &symbol,
            class,
            (abi::array_bytes::STORE, abi::bulk::STORE),
            move |emitter, elements, index, address| {
                let value = emitter.emit(Op::GetElement(kind), &[elements, index], kind.ty());
                emitter.effect(Op::Memory(Memory::Store(kind)), &[address, value]);
            },
        )
    }

    /// Exports a loop over a range of an array that is not empty. `step` gets the elements, an index and an address.
    ///
    /// The runtime has faster ways: `in_memory` for the linear heap, and `of_bytes` for a `byte[]`.
    fn export_copy(
        &mut self,
        symbol: &str,
        class: ClassId,
        (in_memory, of_bytes): (MethodName, MethodName),
        step: impl Fn(&mut Emitter<'_, 'a>, Value, Value, Value) + 'a,
    ) -> Result<(), Error> {
        self.export_value("scratch#", FunctionType::function(&[], INT), |emitter, _| {
            Ok(emitter.emit(Op::Memory(Memory::Base), &[], Type::Int))
        })?;
        let (kind, _) = self.elements_of(class);
        // A boolean must become 0 or 1.
        if self.settings.linear_heap.is_some() && kind != Kind::Boolean {
            return self.export_value(symbol, FunctionType::method(class, &[INT, INT], VOID), move |emitter, args| {
                let size = emitter.int(kind.size() as i32);
                Ok(emitter.call_known(in_memory, &[args, &[size]].concat())?)
            });
        }
        if kind == Kind::Byte {
            return self.export_known(symbol, of_bytes);
        }
        self.export(symbol, FunctionType::method(class, &[INT, INT], VOID), move |emitter| {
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
        let array = &self.universe.program[array];
        (array.element_kind().unwrap_or(Kind::Reference), array.component().unwrap_or(ClassId::OBJECT))
    }

    fn export_adapter(&mut self, symbol: &str, from: ClassId, to: ClassId) -> Result<(), Error> {
        self.export_value(symbol, FunctionType::method(from, &[], to), move |emitter, args| {
            emitter.adapt(args[0], from, to)
        })
    }

    /// Exports a method of the JDK or the runtime, whose first argument is never null.
    pub(super) fn export_known(&mut self, symbol: &str, name: MethodName) -> Result<(), Error> {
        let method = self.universe.known_method(name)?;
        let mut types = self.universe.method_type(name.descriptor)?;
        let first =
            if self.universe.is_static(method) { types.params.remove(0) } else { self.universe.class(name.class)? };
        self.export_value(symbol, FunctionType::method(first, &types.params, types.result), move |emitter, args| {
            Ok(emitter.call_known(name, args)?)
        })
    }

    pub(super) fn export_value(
        &mut self,
        symbol: &str,
        function_type: FunctionType<'_>,
        compute: impl Fn(&mut Emitter<'_, 'a>, &[Value]) -> Fallible<Value> + 'a,
    ) -> Result<(), Error> {
        self.export(symbol, function_type, move |emitter| {
            let args = emitter.params();
            let value = compute(emitter, &args)?;
            emitter.ret(value);
            Ok(())
        })
    }
}
