//! `VarHandle`s, which also serve `Unsafe` for fields.
//!
//! Each variable has one handle, of a class of its own. A signature-polymorphic call is a virtual call, and what it
//! selects in that class is written here for just that descriptor. So a constant handle is devirtualised and inlined
//! into a plain access, and any other still works. With one thread, every access mode is loads and stores.

use cortado_abi::{self as abi, MethodName};
use cortado_ir::{Binary, ClassId, Condition, Kind, Op, Type, Unary, Value};
use cortado_reflect::Variable;
use cortado_universe::{Fallible, MethodType};

use super::method_handles::method_type_constant;
use crate::emitter::Emitter;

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

    /// The mode's number in the runtime's `AccessModes`.
    fn number(self) -> i32 {
        match self {
            Mode::Get => abi::access_modes::GET,
            Mode::Set => abi::access_modes::SET,
            Mode::CompareAndSet => abi::access_modes::COMPARE_AND_SET,
            Mode::CompareAndExchange => abi::access_modes::COMPARE_AND_EXCHANGE,
            Mode::GetAndSet => abi::access_modes::GET_AND_SET,
            Mode::GetAnd(Binary::Add) => abi::access_modes::ADD,
            Mode::GetAnd(Binary::Or) => abi::access_modes::OR,
            Mode::GetAnd(Binary::And) => abi::access_modes::AND,
            Mode::GetAnd(_) => abi::access_modes::XOR,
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

/// Writes the access mode that the method is named after, for the variable that its class stands for.
pub fn write_access_mode(emitter: &mut Emitter<'_, '_>) -> Fallible<()> {
    match emitter.reflection.variable(emitter.class) {
        Some(variable) => access(emitter, variable),
        None if &*emitter.universe.program[emitter.class].name == abi::exact_variable::CLASS => access_exactly(emitter),
        None => access_reflectively(emitter),
    }
}

fn access(emitter: &mut Emitter<'_, '_>, variable: Variable) -> Fallible<()> {
    let mode = Mode::named(&emitter.universe.program[emitter.method].name);
    let (coordinates, value) = emitter.reflector().variable_types(variable)?;
    let (called, exact) = (emitter.universe.type_of_method(emitter.method)?, mode.method_type(&coordinates, value));
    let kind = emitter.universe.program[value].kind().unwrap_or(Kind::Reference);
    let is_read_only = variable.is_read_only(emitter.universe);
    let refusal = if !emitter.universe.is_adaptable(&called, &exact)? {
        Some(abi::variable_handle::WRONG_TYPE)
    } else {
        (!mode.supports(kind) || is_read_only && mode != Mode::Get).then_some(abi::variable_handle::UNSUPPORTED_MODE)
    };
    if let Some(refusal) = refusal {
        emitter.call_known(refusal, &[])?;
        return Ok(());
    }

    let mut args = emitter.params()[1..].to_vec();
    for (index, arg) in args.iter_mut().enumerate() {
        *arg = emitter.convert_implicitly(*arg, called.params[index], exact.params[index])?;
    }
    let (place, operands) = args.split_at(coordinates.len());
    let old = if mode == Mode::Set { operands[0] } else { load(emitter, variable, place)? };
    let (no, yes) = (emitter.int(0), emitter.int(1));
    let new = match mode {
        Mode::Get => return return_converted(emitter, old, exact.result, called.result),
        Mode::Set | Mode::GetAndSet => operands[0],
        Mode::GetAnd(binary) => {
            let combined = emitter.binary(binary, old, operands[0]);
            emitter.convert(combined, kind)
        }
        Mode::CompareAndSet | Mode::CompareAndExchange => {
            let [found, expected] = [old, operands[0]].map(|value| bits(emitter, value));
            let is_expected = emitter.compare(Condition::Eq, found, expected);
            let (matching, differing) = emitter.branch(is_expected);
            emitter.block = differing;
            return_converted(emitter, if mode == Mode::CompareAndSet { no } else { old }, exact.result, called.result)?;
            emitter.block = matching;
            operands[1]
        }
    };
    store(emitter, variable, place, new)?;
    return_converted(emitter, if mode == Mode::CompareAndSet { yes } else { old }, exact.result, called.result)
}

/// Writes an access mode for a handle that was made at run time, which takes its arguments boxed.
fn access_reflectively(emitter: &mut Emitter<'_, '_>) -> Fallible<()> {
    let mode = Mode::named(&emitter.universe.program[emitter.method].name);
    let (called, params) = (emitter.universe.type_of_method(emitter.method)?, emitter.params());
    let args = [params[0], emitter.int(mode.number()), emitter.boxed_array(&params[1..], &called.params)?];
    let result = emitter.call_known(abi::access_modes::ACCESS, &args)?;
    return_converted(emitter, result, ClassId::OBJECT, called.result)
}

/// Has a handle with exact behaviour check the type of the call, and repeats the call on the handle that it wraps.
fn access_exactly(emitter: &mut Emitter<'_, '_>) -> Fallible<()> {
    let (name, descriptor) = emitter.universe.signature_of(emitter.method);
    let (called, mut args) = (emitter.universe.type_of_method(emitter.method)?, emitter.params());
    let checked = [args[0], emitter.int(Mode::named(&name).number()), method_type_constant(emitter, &called)?];
    args[0] = emitter.call_known(abi::exact_variable::CHECK_CALL, &checked)?;
    let class = emitter.universe.class(abi::var_handle::CLASS)?;
    let same_mode = emitter.universe.find_method(class, (&name, &descriptor))?;
    let result = emitter.call_virtual(class, same_mode, &args);
    emitter.return_as(result, called.result, called.result)
}

fn return_converted(emitter: &mut Emitter<'_, '_>, value: Value, from: ClassId, to: ClassId) -> Fallible<()> {
    let value = emitter.convert_implicitly(value, from, to)?;
    emitter.return_as(value, to, to)
}

fn bits(emitter: &mut Emitter<'_, '_>, value: Value) -> Value {
    match emitter.ty(value) {
        Type::Float => emitter.emit(Op::Unary(Unary::Reinterpret), &[value], Type::Int),
        Type::Double => emitter.emit(Op::Unary(Unary::Reinterpret), &[value], Type::Long),
        _ => value,
    }
}

fn load(emitter: &mut Emitter<'_, '_>, variable: Variable, place: &[Value]) -> Fallible<Value> {
    Ok(match variable {
        Variable::Field { field, .. } => emitter.get(field, place.first().copied()),
        Variable::Element(array) => {
            let kind = emitter.universe.program[array].element_kind().unwrap_or(Kind::Reference);
            let elements = emitter.checked_elements(kind, place[0], place[1]);
            emitter.emit(Op::GetElement(kind), &[elements, place[1]], kind.ty())
        }
        Variable::View { container, kind, is_big_endian } => {
            let args = [place[0], place[1], emitter.int(kind.size() as i32), emitter.int(is_big_endian.into())];
            let bits = emitter.call_known(view_methods(container).0, &args)?;
            let bits = emitter.convert(bits, if kind.size() == 8 { Kind::Long } else { kind.min(Kind::Int) });
            if kind.ty().is_floating() { emitter.emit(Op::Unary(Unary::Reinterpret), &[bits], kind.ty()) } else { bits }
        }
    })
}

fn store(emitter: &mut Emitter<'_, '_>, variable: Variable, place: &[Value], value: Value) -> Fallible<Value> {
    Ok(match variable {
        Variable::Field { field, .. } => emitter.set(field, place.first().copied(), value),
        Variable::Element(array) => {
            let kind = emitter.universe.program[array].element_kind().unwrap_or(Kind::Reference);
            emitter.store_element(kind, place[0], place[1], value)
        }
        Variable::View { container, kind, is_big_endian } => {
            let bits = bits(emitter, value);
            let (size, order) = (emitter.int(kind.size() as i32), emitter.int(is_big_endian.into()));
            let args = [place[0], place[1], size, order, emitter.convert(bits, Kind::Long)];
            emitter.call_known(view_methods(container).1, &args)?
        }
    })
}

/// The runtime's methods that load from, and store into, a `byte[]` or a `ByteBuffer`.
fn view_methods(container: ClassId) -> (MethodName, MethodName) {
    if container == ClassId::array_of(Kind::Byte) {
        (abi::byte_views::LOAD_FROM_ARRAY, abi::byte_views::STORE_IN_ARRAY)
    } else {
        (abi::byte_views::LOAD_FROM_BUFFER, abi::byte_views::STORE_IN_BUFFER)
    }
}
