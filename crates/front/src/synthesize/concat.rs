//! String concatenation, as `StringConcatFactory` specifies it.

use std::rc::Rc;

use cortado_abi::{self as abi, MethodName};
use cortado_classfile::{Loadable, MethodDescriptor};
use cortado_ir::{Constant, Kind, Type, Value};
use cortado_universe::{Fallible, Unit};

use super::call_sites::{loadable, wrong_arguments};
use crate::emitter::Emitter;

pub const STRING_DESCRIPTOR: &str = "Ljava/lang/String;";
const ARGUMENT_TAG: u16 = 1;
const CONSTANT_TAG: u16 = 2;
/// A guess at the length of a value as text, for the builder's first capacity.
const TYPICAL_LENGTH: usize = 12;

pub enum Piece {
    Text(Vec<u16>),
    /// A value and its descriptor.
    Value(Value, String),
}

pub fn concat_site<'a>(emitter: &mut Emitter<'_, 'a>, unit: &Rc<Unit<'a>>, arguments: &[Loadable<'a>]) -> Fallible<()> {
    let descriptor = emitter.universe.program[emitter.method].descriptor.clone();
    let types = MethodDescriptor::parse(&descriptor)?.parameters();
    let mut values = emitter.params().into_iter().zip(types).map(|(value, ty)| Piece::Value(value, ty.to_string()));
    let mut pieces = Vec::new();
    if let [Loadable::String(recipe), constants @ ..] = arguments {
        let mut constants = constants.iter();
        for run in recipe.chunk_by(|a, b| ![a, b].iter().any(|unit| matches!(**unit, ARGUMENT_TAG | CONSTANT_TAG))) {
            pieces.push(match run[0] {
                ARGUMENT_TAG => values.next().ok_or_else(wrong_arguments)?,
                CONSTANT_TAG => {
                    let value = loadable(emitter, unit, constants.next().ok_or_else(wrong_arguments)?)?;
                    let kind = Kind::PRIMITIVES.into_iter().rfind(|kind| kind.ty() == emitter.ty(value));
                    Piece::Value(value, kind.map_or("Ljava/lang/Object;".to_owned(), |kind| kind.letter().to_string()))
                }
                _ => Piece::Text(run.to_vec()),
            });
        }
    }
    pieces.extend(values);
    if emitter.universe.program[emitter.method].result != Type::OBJECT {
        return Err(wrong_arguments());
    }
    return_concatenation(emitter, pieces)
}

pub fn return_concatenation(emitter: &mut Emitter<'_, '_>, pieces: Vec<Piece>) -> Fallible<()> {
    let length = |piece: &Piece| if let Piece::Text(text) = piece { text.len() } else { TYPICAL_LENGTH };
    let capacity = emitter.int(pieces.iter().map(length).sum::<usize>() as i32);
    let class = emitter.universe.class(abi::string_builder::CLASS)?;
    let builder = emitter.new_object(class)?;
    emitter.call_known(abi::string_builder::WITH_CAPACITY, &[builder, capacity])?;
    for piece in pieces {
        let (value, append) = match piece {
            Piece::Text(text) => {
                let text = emitter.image.literal(emitter.universe, &text)?;
                (emitter.constant(Constant::Object(text)), abi::string_builder::APPEND_STRING)
            }
            Piece::Value(value, descriptor) => (value, append_method(&descriptor)),
        };
        emitter.call_known(append, &[builder, value])?;
    }
    let text = emitter.call_known(abi::string_builder::TO_STRING, &[builder])?;
    emitter.ret(text);
    Ok(())
}

/// The overload of `StringBuilder.append` for a value of this type.
fn append_method(descriptor: &str) -> MethodName {
    match descriptor {
        "Z" => abi::string_builder::APPEND_BOOLEAN,
        "C" => abi::string_builder::APPEND_CHAR,
        "B" | "S" | "I" => abi::string_builder::APPEND_INT,
        "J" => abi::string_builder::APPEND_LONG,
        "F" => abi::string_builder::APPEND_FLOAT,
        "D" => abi::string_builder::APPEND_DOUBLE,
        STRING_DESCRIPTOR => abi::string_builder::APPEND_STRING,
        _ => abi::string_builder::APPEND_OBJECT,
    }
}
