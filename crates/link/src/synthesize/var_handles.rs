//! `VarHandle`s, which also serve `Unsafe` for fields.
//!
//! Each variable has one handle, of a class of its own. A signature-polymorphic call is a virtual call, and what it
//! selects in that class is written here for just that descriptor. So a constant handle is devirtualised and inlined
//! into a plain access, and any other still works. With one thread, every access mode is loads and stores.

use cortado_classfile::{FieldFlags, FieldType};
use cortado_ir::{Binary, ClassId, Condition, Constant, FieldId, Kind, ObjectId, Op, Type, Unary, Value};

use super::adapt::MethodType;
use crate::emitter::Emitter;
use crate::error::{Fallible, optional};
use crate::names::VAR_HANDLE;
use crate::world::World;

const HANDLE: &str = "cortado/runtime/invoke/VariableHandle";
const EXACT: &str = "cortado/runtime/invoke/ExactVariable";
const VIEWS: &str = "cortado/runtime/invoke/ByteViews";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variable {
    /// `holder` is the class that the lookup named. Only `Unsafe` may write a final field.
    Field { field: FieldId, holder: ClassId, is_unsafe: bool },
    /// The elements of an array type.
    Element(ClassId),
    /// Wider values in a `byte[]` or a `ByteBuffer`.
    View { container: ClassId, kind: Kind, is_big_endian: bool },
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Get,
    Set,
    CompareAndSet,
    CompareAndExchange,
    GetAndSet,
    GetAnd(Binary),
}

impl Mode {
    fn named(name: &str) -> Mode {
        let modes = [
            ("getAndSet", Mode::GetAndSet),
            ("getAndAdd", Mode::GetAnd(Binary::Add)),
            ("getAndBitwiseOr", Mode::GetAnd(Binary::Or)),
            ("getAndBitwiseAnd", Mode::GetAnd(Binary::And)),
            ("getAndBitwiseXor", Mode::GetAnd(Binary::Xor)),
            ("get", Mode::Get),
            ("set", Mode::Set),
            ("compareAndExchange", Mode::CompareAndExchange),
        ];
        modes.into_iter().find(|(prefix, _)| name.starts_with(prefix)).map_or(Mode::CompareAndSet, |(_, mode)| mode)
    }

    /// As in the runtime's `AccessModes`.
    fn number(self) -> i32 {
        match self {
            Mode::Get => 0,
            Mode::Set => 1,
            Mode::CompareAndSet => 2,
            Mode::CompareAndExchange => 3,
            Mode::GetAndSet => 4,
            Mode::GetAnd(Binary::Add) => 5,
            Mode::GetAnd(Binary::Or) => 6,
            Mode::GetAnd(Binary::And) => 7,
            Mode::GetAnd(_) => 8,
        }
    }

    fn method_type(self, coordinates: &[ClassId], value: ClassId) -> MethodType {
        let (operands, result) = match self {
            Mode::Get => (0, value),
            Mode::Set => (1, ClassId::VOID),
            Mode::CompareAndSet => (2, ClassId::of(Kind::Boolean)),
            Mode::CompareAndExchange => (2, value),
            Mode::GetAndSet | Mode::GetAnd(_) => (1, value),
        };
        MethodType { params: [coordinates, &[value; 2][..operands]].concat(), result }
    }

    fn supports(self, kind: Kind) -> bool {
        match self {
            Mode::GetAnd(Binary::Add) => !matches!(kind, Kind::Boolean | Kind::Reference),
            Mode::GetAnd(_) => kind <= Kind::Long,
            _ => true,
        }
    }
}

impl World<'_> {
    pub fn handle(&mut self, variable: Variable) -> Fallible<ObjectId> {
        if let Some(&handle) = self.handles.get(&variable) {
            return Ok(handle);
        }
        let base = self.class(HANDLE)?;
        let host = if let Variable::Field { field, .. } = variable { self.program[field].class } else { base };
        let class = self.define_hidden(host, "Handle", base, Vec::new());
        self.classes[class].variable = Some(variable);
        let handle = self.allocate(class);
        let (coordinates, value) = self.variable_types(variable)?;
        let (coordinates, value) = (self.class_array(&coordinates)?, self.mirror(value)?);
        self.set_named(handle, "coordinates", coordinates)?;
        self.set_named(handle, "type", Constant::Object(value))?;
        self.set_named(handle, "isReadOnly", self.is_read_only(variable).into())?;
        self.handles.insert(variable, handle);
        Ok(handle)
    }

    fn is_read_only(&self, variable: Variable) -> bool {
        matches!(variable, Variable::Field { field, is_unsafe: false, .. }
            if self.fields[field].flags.contains(FieldFlags::FINAL))
    }

    /// The types of a variable's coordinates, and of its value.
    fn variable_types(&mut self, variable: Variable) -> Fallible<(Vec<ClassId>, ClassId)> {
        let index = ClassId::of(Kind::Int);
        Ok(match variable {
            Variable::Field { field, holder, .. } => {
                let descriptor = self.fields[field].descriptor.clone();
                let value = optional(self.type_of(FieldType::parse(&descriptor)?))?.unwrap_or(ClassId::OBJECT);
                (Vec::from_iter(self.program[field].slot.map(|_| holder)), value)
            }
            Variable::Element(array) => {
                (vec![array, index], self.program[array].component().unwrap_or(ClassId::OBJECT))
            }
            Variable::View { container, kind, .. } => (vec![container, index], ClassId::of(kind)),
        })
    }
}

impl Emitter<'_, '_> {
    /// Writes the access mode that this method is named after.
    pub fn access(&mut self, variable: Variable) -> Fallible<()> {
        let mode = Mode::named(&self.world.program[self.method].name);
        let (coordinates, value) = self.world.variable_types(variable)?;
        let (called, exact) = (self.world.type_of_method(self.method)?, mode.method_type(&coordinates, value));
        let kind = self.world.program[value].kind().unwrap_or(Kind::Reference);
        let is_read_only = self.world.is_read_only(variable);
        let refusal = if !self.world.is_adaptable(&called, &exact)? {
            Some("wrongType")
        } else {
            (!mode.supports(kind) || is_read_only && mode != Mode::Get).then_some("unsupportedMode")
        };
        if let Some(refusal) = refusal {
            self.call_known(HANDLE, (refusal, "()V"), &[])?;
            return Ok(());
        }

        let mut args = self.params()[1..].to_vec();
        for (index, arg) in args.iter_mut().enumerate() {
            *arg = self.convert_implicitly(*arg, called.params[index], exact.params[index])?;
        }
        let (place, operands) = args.split_at(coordinates.len());
        let old = if mode == Mode::Set { operands[0] } else { self.load(variable, place)? };
        let (no, yes) = (self.int(0), self.int(1));
        let new = match mode {
            Mode::Get => return self.return_converted(old, exact.result, called.result),
            Mode::Set | Mode::GetAndSet => operands[0],
            Mode::GetAnd(binary) => {
                let combined = self.binary(binary, old, operands[0]);
                self.convert(combined, kind)
            }
            Mode::CompareAndSet | Mode::CompareAndExchange => {
                let [found, expected] = [old, operands[0]].map(|value| self.bits(value));
                let is_expected = self.compare(Condition::Eq, found, expected);
                let (matching, differing) = self.branch(is_expected);
                self.block = differing;
                self.return_converted(if mode == Mode::CompareAndSet { no } else { old }, exact.result, called.result)?;
                self.block = matching;
                operands[1]
            }
        };
        self.store(variable, place, new)?;
        self.return_converted(if mode == Mode::CompareAndSet { yes } else { old }, exact.result, called.result)
    }

    /// The same for a handle that was made at run time, which takes its arguments boxed.
    pub fn access_reflectively(&mut self) -> Fallible<()> {
        let mode = Mode::named(&self.world.program[self.method].name);
        let (called, params) = (self.world.type_of_method(self.method)?, self.params());
        if &*self.world.program[self.class].name == EXACT {
            return self.access_exactly(mode, &called);
        }
        let args = [params[0], self.int(mode.number()), self.boxed_array(&params[1..], &called.params)?];
        let descriptor = format!("(L{HANDLE};I[Ljava/lang/Object;)Ljava/lang/Object;");
        let result = self.call_known("cortado/runtime/invoke/AccessModes", ("access", &descriptor), &args)?;
        self.return_converted(result, ClassId::OBJECT, called.result)
    }

    /// Has a handle with exact behaviour check the type of the call, and repeats the call on the handle that it wraps.
    fn access_exactly(&mut self, mode: Mode, called: &MethodType) -> Fallible<()> {
        let (mut args, (name, descriptor)) = (self.params(), self.world.signature_of(self.method));
        let checked = [args[0], self.int(mode.number()), self.method_type_constant(called)?];
        args[0] = self.call_known(
            EXACT,
            ("checkCall", &format!("(ILjava/lang/invoke/MethodType;)L{VAR_HANDLE};")),
            &checked,
        )?;
        let result = self.call_known(VAR_HANDLE, (&name, &descriptor), &args)?;
        self.return_as(result, called.result, called.result)
    }

    fn return_converted(&mut self, value: Value, from: ClassId, to: ClassId) -> Fallible<()> {
        let value = self.convert_implicitly(value, from, to)?;
        self.return_as(value, to, to)
    }

    fn bits(&mut self, value: Value) -> Value {
        match self.ty(value) {
            Type::Float => self.emit(Op::Unary(Unary::Reinterpret), &[value], Type::Int),
            Type::Double => self.emit(Op::Unary(Unary::Reinterpret), &[value], Type::Long),
            _ => value,
        }
    }

    fn load(&mut self, variable: Variable, place: &[Value]) -> Fallible<Value> {
        Ok(match variable {
            Variable::Field { field, .. } => self.get(field, place.first().copied()),
            Variable::Element(array) => {
                let kind = self.world.program[array].element_kind().unwrap_or(Kind::Reference);
                let elements = self.checked_elements(kind, place[0], place[1]);
                self.emit(Op::GetElement(kind), &[elements, place[1]], kind.ty())
            }
            Variable::View { container, kind, is_big_endian } => {
                let args = [place[0], place[1], self.int(kind.size() as i32), self.int(is_big_endian.into())];
                let descriptor = format!("({}IIZ)J", self.world.descriptor_of(container));
                let bits = self.call_known(VIEWS, ("load", &descriptor), &args)?;
                let bits = self.convert(bits, if kind.size() == 8 { Kind::Long } else { kind.min(Kind::Int) });
                if kind.ty().is_floating() {
                    self.emit(Op::Unary(Unary::Reinterpret), &[bits], kind.ty())
                } else {
                    bits
                }
            }
        })
    }

    fn store(&mut self, variable: Variable, place: &[Value], value: Value) -> Fallible<Value> {
        Ok(match variable {
            Variable::Field { field, .. } => self.set(field, place.first().copied(), value),
            Variable::Element(array) => {
                let kind = self.world.program[array].element_kind().unwrap_or(Kind::Reference);
                self.store_element(kind, place[0], place[1], value)
            }
            Variable::View { container, kind, is_big_endian } => {
                let bits = self.bits(value);
                let (size, order) = (self.int(kind.size() as i32), self.int(is_big_endian.into()));
                let args = [place[0], place[1], size, order, self.convert(bits, Kind::Long)];
                let descriptor = format!("({}IIZJ)V", self.world.descriptor_of(container));
                self.call_known(VIEWS, ("store", &descriptor), &args)?
            }
        })
    }
}
