//! String concatenation, as `StringConcatFactory` specifies it.

use std::rc::Rc;

use cortado_classfile::{FieldType, Loadable, MethodDescriptor};
use cortado_ir::{Constant, Kind, Type, Value};

use super::call_sites::wrong_arguments;
use crate::emitter::Emitter;
use crate::error::Fallible;
use crate::names::{CONSTRUCTOR, STRING};
use crate::world::{Unit, World};

const BUILDER: &str = "java/lang/StringBuilder";
const ARGUMENT_TAG: u16 = 1;
const CONSTANT_TAG: u16 = 2;
/// A guess at the length of a value as text, for the builder's first capacity.
const TYPICAL_LENGTH: usize = 12;

pub enum Piece {
    Text(Vec<u16>),
    /// A value and its descriptor.
    Value(Value, String),
}

impl<'a> Emitter<'_, 'a> {
    pub fn concat_site(&mut self, unit: &Rc<Unit<'a>>, arguments: &[Loadable<'a>]) -> Fallible<()> {
        let descriptor = self.world.program[self.method].descriptor.clone();
        let types = MethodDescriptor::parse(&descriptor)?.parameters();
        let mut values = self.params().into_iter().zip(types).map(|(value, ty)| Piece::Value(value, ty.to_string()));
        let mut pieces = Vec::new();
        if let [Loadable::String(recipe), constants @ ..] = arguments {
            let mut constants = constants.iter();
            for run in recipe.chunk_by(|a, b| ![a, b].iter().any(|unit| matches!(**unit, ARGUMENT_TAG | CONSTANT_TAG)))
            {
                pieces.push(match run[0] {
                    ARGUMENT_TAG => values.next().ok_or_else(wrong_arguments)?,
                    CONSTANT_TAG => {
                        let value = self.loadable(unit, constants.next().ok_or_else(wrong_arguments)?)?;
                        let kind = Kind::PRIMITIVES.into_iter().rfind(|kind| kind.ty() == self.ty(value));
                        Piece::Value(
                            value,
                            kind.map_or("Ljava/lang/Object;".to_owned(), |kind| kind.letter().to_string()),
                        )
                    }
                    _ => Piece::Text(run.to_vec()),
                });
            }
        }
        pieces.extend(values);
        if self.world.program[self.method].result != Type::OBJECT {
            return Err(wrong_arguments());
        }
        self.return_concatenation(pieces)
    }

    pub fn return_concatenation(&mut self, pieces: Vec<Piece>) -> Fallible<()> {
        let length = |piece: &Piece| if let Piece::Text(text) = piece { text.len() } else { TYPICAL_LENGTH };
        let capacity = self.int(pieces.iter().map(length).sum::<usize>() as i32);
        let class = self.world.class(BUILDER)?;
        let builder = self.new_object(class)?;
        self.call_known(BUILDER, (CONSTRUCTOR, "(I)V"), &[builder, capacity])?;
        for piece in pieces {
            let (value, descriptor) = match piece {
                Piece::Text(text) => {
                    let text = self.world.literal(&text)?;
                    (self.constant(Constant::Object(text)), format!("L{STRING};"))
                }
                Piece::Value(value, descriptor) => (value, descriptor),
            };
            let overload = match World::storage_of(FieldType::parse(&descriptor)?) {
                Kind::Byte | Kind::Short => "I",
                Kind::Reference if descriptor != format!("L{STRING};") => "Ljava/lang/Object;",
                _ => &descriptor,
            };
            self.call_known(BUILDER, ("append", &format!("({overload})L{BUILDER};")), &[builder, value])?;
        }
        let text = self.call_known(BUILDER, ("toString", &format!("()L{STRING};")), &[builder])?;
        self.ret(text);
        Ok(())
    }
}
