//! The `equals`, `hashCode` and `toString` of records, as `ObjectMethods` makes them.

use cortado_abi::{self as abi, BoxNames};
use cortado_classfile::{HandleKind, Loadable};
use cortado_ir::{Binary, ClassId, Condition, FieldId, Kind, Op, Type, Value};
use cortado_universe::Fallible;

use super::call_sites::wrong_arguments;
use super::concat::{Piece, return_concatenation};
use crate::emitter::Emitter;

pub fn record_method<'a>(emitter: &mut Emitter<'_, 'a>, name: &str, arguments: &[Loadable<'a>]) -> Fallible<()> {
    let [Loadable::Class(class), Loadable::String(names), getters @ ..] = arguments else {
        return Err(wrong_arguments());
    };
    let class = emitter.universe.class(class)?;
    let fields = getters.iter().map(|getter| match getter {
        Loadable::MethodHandle(handle) if handle.kind == HandleKind::GetField => {
            emitter.universe.resolve_field(&handle.member, false)
        }
        _ => Err(wrong_arguments()),
    });
    let fields = fields.collect::<Fallible<Vec<_>>>()?;
    let (params, method) = (emitter.params(), &emitter.universe.program[emitter.method]);
    match (name, &method.params[..], method.result) {
        ("equals", [Type::OBJECT, Type::OBJECT], Type::Int) => {
            record_equals(emitter, class, &fields, params[0], params[1])
        }
        ("hashCode", [Type::OBJECT], Type::Int) => record_hash(emitter, &fields, params[0]),
        ("toString", [Type::OBJECT], Type::OBJECT) => record_text(emitter, class, &fields, names, params[0]),
        _ => Err(wrong_arguments()),
    }
}

fn record_equals(
    emitter: &mut Emitter<'_, '_>,
    class: ClassId,
    fields: &[FieldId],
    this: Value,
    other: Value,
) -> Fallible<()> {
    let (no, yes) = (emitter.int(0), emitter.int(1));
    let is_same = emitter.compare(Condition::Eq, this, other);
    emitter.leave_if(is_same, |builder| builder.ret(yes));
    let mut is_equal = emitter.emit(Op::InstanceOf(class), &[other], Type::Int);
    // HotSpot compares the last component first. The order is visible to the components' `equals` methods.
    for &field in fields.iter().rev() {
        let differs = emitter.compare(Condition::Eq, is_equal, no);
        emitter.leave_if(differs, |builder| builder.ret(no));
        let other = emitter.cast(other, class)?;
        let pair = [this, other].map(|record| emitter.get(field, Some(record)));
        is_equal = match emitter.universe.program[field].kind {
            Kind::Reference => emitter.call_known(abi::objects::EQUALS, &pair)?,
            kind @ (Kind::Float | Kind::Double) => {
                let order = emitter.call_known(BoxNames::of(kind).compare, &pair)?;
                emitter.compare(Condition::Eq, order, no)
            }
            _ => emitter.compare(Condition::Eq, pair[0], pair[1]),
        };
    }
    emitter.ret(is_equal);
    Ok(())
}

fn record_hash(emitter: &mut Emitter<'_, '_>, fields: &[FieldId], this: Value) -> Fallible<()> {
    let (mut hash, factor) = (emitter.int(0), emitter.int(31));
    for &field in fields {
        let value = emitter.get(field, Some(this));
        let own = match emitter.universe.program[field].kind {
            Kind::Reference => emitter.call_known(abi::objects::HASH_CODE, &[value])?,
            kind => emitter.call_known(BoxNames::of(kind).hash_code, &[value])?,
        };
        let scaled = emitter.binary(Binary::Mul, hash, factor);
        hash = emitter.binary(Binary::Add, scaled, own);
    }
    emitter.ret(hash);
    Ok(())
}

fn record_text(
    emitter: &mut Emitter<'_, '_>,
    class: ClassId,
    fields: &[FieldId],
    names: &[u16],
    this: Value,
) -> Fallible<()> {
    let nested = emitter.reflector().nested_name(class);
    let name = nested.as_deref().or_else(|| emitter.universe.program[class].name.rsplit('/').next());
    let mut text: Vec<u16> = name.unwrap_or_default().encode_utf16().collect();
    text.push(b'['.into());
    let mut pieces = Vec::new();
    for (&field, name) in fields.iter().zip(names.split(|&unit| unit == u16::from(b';'))) {
        text.extend(
            if pieces.is_empty() { "" } else { ", " }.encode_utf16().chain(name.iter().copied()).chain([b'='.into()]),
        );
        let value = Piece::Value(emitter.get(field, Some(this)), emitter.universe.fields[field].descriptor.to_string());
        pieces.extend([Piece::Text(std::mem::take(&mut text)), value]);
    }
    text.push(b']'.into());
    pieces.push(Piece::Text(text));
    return_concatenation(emitter, pieces)
}
