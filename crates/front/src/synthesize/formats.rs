//! Turns `String.format` with a simple constant format into concatenation.
//!
//! The class library formats many of its exception messages, and each such call would link all of `Formatter`. A call
//! is rewritten if its array of arguments is made for it alone, and each specifier is `%s`, `%n` or `%%`, or else is
//! `%c`, `%d`, `%x` or `%X` with an argument that is boxed on the spot, so that it cannot have the wrong class.

use cortado_abi::{self as abi, BoxNames};
use cortado_image::Image;
use cortado_ir::{Block, Cfg, ClassId, Dominators, Function, Kind, MethodId, Op, Program, Value, Values};
use cortado_universe::{Error, Fallible, Universe};
use cranelift_entity::SecondaryMap;

use super::concat::{Piece, STRING_DESCRIPTOR, return_concatenation};
use crate::emitter::{Emitter, Recipes};

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Specifier { conversion: char, width: u8, pads_with_zeros: bool },
}

/// The elements of a varargs array, and the instructions that only create and fill it.
struct Arguments {
    values: Vec<Value>,
    makers: Vec<Value>,
}

pub fn is_format(program: &Program, op: Op) -> bool {
    let Op::Call(callee) = op else { return false };
    let callee = &program[callee];
    matches!(&*callee.name, "format" | "formatted")
        && callee.params.len() == 2
        && &*program[callee.class].name == abi::string::CLASS
}

/// Rewrites the calls of `String.format` in one function.
pub struct Formats<'f, 'a> {
    pub universe: &'f mut Universe<'a>,
    pub image: &'f Image,
    pub recipes: &'f mut Recipes<'a>,
}

impl Formats<'_, '_> {
    /// Rewrites the calls in a clean function of `method`, which must be cleaned again afterwards.
    pub fn simplify(&mut self, method: MethodId, function: &mut Function) -> Result<(), Error> {
        let uses = Uses::new(function);
        for block in function.blocks.keys() {
            for (index, call) in function[block].insts.clone().into_iter().enumerate() {
                if is_format(&self.universe.program, function[call].op)
                    && let Some(arguments) = uses.arguments(function, (block, index))
                {
                    self.simplify_format(method, function, call, &arguments)?;
                }
            }
        }
        Ok(())
    }

    fn simplify_format(
        &mut self,
        method: MethodId,
        function: &mut Function,
        call: Value,
        arguments: &Arguments,
    ) -> Fallible<()> {
        let format =
            function.as_constant(function[call].args[0]).and_then(|format| self.image.units(self.universe, format));
        let parts = format.and_then(|format| parse(&String::from_utf16(&format).ok()?));
        let Some(parts) = parts.filter(|_| self.holds_objects(function, function[call].args[1])) else { return Ok(()) };
        let Some((values, letters)) = self.operands(function, &parts, &arguments.values) else { return Ok(()) };

        let types: String = letters.iter().map(|&letter| descriptor(letter)).collect();
        let signature = ("format", &*format!("({types}){STRING_DESCRIPTOR}"));
        let class = self.universe.program[method].class;
        let target = self
            .recipes
            .synthesize(self.universe, class, signature, move |emitter| write_format(emitter, &parts, &letters))?;
        (function.values[call].op, function.values[call].args) = (Op::Call(target), values);
        arguments.makers.iter().for_each(|&maker| function.remove(maker));
        Ok(())
    }

    /// Whether a new array is an `Object[]`, so that no store can fail.
    fn holds_objects(&self, function: &Function, array: Value) -> bool {
        let class = function.as_constant(function[array].args[1]).and_then(|mirror| self.image.mirrored(mirror));
        class == Some(ClassId::array_of(Kind::Reference))
    }

    /// The value that each specifier prints, and the letter of its kind.
    fn operands(&self, function: &Function, parts: &[Part], arguments: &[Value]) -> Option<(Values, Vec<char>)> {
        let mut arguments = arguments.iter();
        let conversions = parts.iter().filter_map(|part| match part {
            Part::Specifier { conversion, .. } => Some(*conversion),
            Part::Text(_) => None,
        });
        let operands = conversions.map(|conversion| {
            let argument = *arguments.next()?;
            match (conversion, self.boxed_primitive(function, argument)) {
                ('s', _) => Some((argument, 'L')),
                ('c', Some(unboxed @ (_, 'C'))) | ('d' | 'x' | 'X', Some(unboxed @ (_, 'B' | 'S' | 'I' | 'J'))) => {
                    Some(unboxed)
                }
                _ => None,
            }
        });
        operands.collect()
    }

    fn boxed_primitive(&self, function: &Function, value: Value) -> Option<(Value, char)> {
        let Op::Call(callee) = function[value].op else { return None };
        let (callee, kind) =
            (&self.universe.program[callee], self.universe.unboxed(self.universe.program[callee].class)?);
        let is_boxing = (&*callee.name, &*callee.descriptor) == BoxNames::of(kind).value_of.signature();
        is_boxing.then(|| (function[value].args[0], kind.letter()))
    }
}

fn write_format(emitter: &mut Emitter<'_, '_>, parts: &[Part], letters: &[char]) -> Fallible<()> {
    let mut operands = emitter.params().into_iter().zip(letters);
    let mut pieces = Vec::new();
    for part in parts {
        match *part {
            Part::Text(ref text) => pieces.push(Piece::Text(text.encode_utf16().collect())),
            Part::Specifier { conversion, width, pads_with_zeros } => {
                let Some((value, &letter)) = operands.next() else { break };
                let mut text = convert_operand(emitter, conversion, value, letter)?;
                if width > 0 {
                    let args = [text, emitter.int(width.into()), emitter.int(pads_with_zeros.into())];
                    text = emitter.call_known(abi::simple_formats::PAD, &args)?;
                }
                if conversion == 'd' {
                    text = emitter.call_known(abi::simple_formats::LOCALIZE, &[text])?;
                }
                pieces.push(Piece::Value(text, STRING_DESCRIPTOR.to_owned()));
            }
        }
    }
    return_concatenation(emitter, pieces)
}

fn convert_operand(
    emitter: &mut Emitter<'_, '_>,
    conversion: char,
    value: Value,
    letter: char,
) -> Result<Value, Error> {
    match (conversion, letter) {
        ('s', _) => emitter.call_known(abi::simple_formats::TEXT, &[value]),
        ('c', _) => emitter.call_known(abi::string::OF_CHAR, &[value]),
        ('d', 'J') => emitter.call_known(abi::long::TO_STRING, &[value]),
        ('d', _) => emitter.call_known(abi::integer::TO_STRING, &[value]),
        _ => {
            let size = Kind::PRIMITIVES.into_iter().find(|kind| kind.letter() == letter).map_or(0, Kind::size);
            let args =
                [emitter.convert(value, Kind::Long), emitter.int(size as i32), emitter.int((conversion == 'X').into())];
            emitter.call_known(abi::simple_formats::HEXADECIMAL, &args)
        }
    }
}

fn descriptor(letter: char) -> String {
    if letter == 'L' { "Ljava/lang/Object;".to_owned() } else { letter.to_string() }
}

/// The parts of a format, if it is simple.
fn parse(mut format: &str) -> Option<Vec<Part>> {
    let mut parts = Vec::new();
    while let Some((text, rest)) = format.split_once('%') {
        parts.extend((!text.is_empty()).then(|| Part::Text(text.to_owned())));
        let (digits, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
        let conversion = rest.chars().next()?;
        let width = digits.strip_prefix('0').unwrap_or(digits);
        let pads_with_zeros = width.len() < digits.len();
        parts.push(match conversion {
            'n' if digits.is_empty() => Part::Text("\n".to_owned()),
            '%' if digits.is_empty() => Part::Text("%".to_owned()),
            's' | 'c' | 'd' | 'x' | 'X' if digits.is_empty() => {
                Part::Specifier { conversion, width: 0, pads_with_zeros }
            }
            'd' | 'x' | 'X' if !width.starts_with('0') => {
                Part::Specifier { conversion, width: width.parse().ok()?, pads_with_zeros }
            }
            _ => return None,
        });
        format = &rest[1..];
    }
    parts.extend((!format.is_empty()).then(|| Part::Text(format.to_owned())));
    Some(parts)
}

/// A block, and the index of one of its instructions or, past those, of its exit.
type Place = (Block, usize);

struct Uses {
    places: SecondaryMap<Value, Vec<Place>>,
    dominators: Dominators,
}

impl Uses {
    fn new(function: &Function) -> Self {
        let mut places: SecondaryMap<Value, Vec<Place>> = SecondaryMap::new();
        for (block, data) in function.blocks.iter() {
            for (index, &user) in data.insts.iter().enumerate() {
                function[user].args.iter().for_each(|&arg| places[arg].push((block, index)));
            }
            data.exit.uses().for_each(|arg| places[arg].push((block, data.insts.len())));
        }
        Uses { places, dominators: Dominators::new(&Cfg::new(function)) }
    }

    /// The elements of the array that a call takes, if each is stored once on the way there and nothing else sees it.
    fn arguments(&self, function: &Function, call: Place) -> Option<Arguments> {
        let inst_at = |(block, index): Place| function[block].insts.get(index).copied();
        let precedes = |place: Place| {
            if place.0 == call.0 { place.1 < call.1 } else { self.dominators.dominates(place.0, call.0) }
        };
        let small = |value| function.as_constant(value)?.int().and_then(|value| u8::try_from(value).ok());
        let array = function[inst_at(call)?].args[1];
        let length =
            (function[array].op == Op::NewArray(Kind::Reference)).then(|| small(function[array].args[0]))??;
        let (mut makers, mut values, mut next) = (vec![array], vec![None; length.into()], 0);
        while let Some(&maker) = makers.get(next) {
            next += 1;
            for &place in self.places[maker].iter().filter(|&&place| place != call) {
                let user = inst_at(place).filter(|_| precedes(place))?;
                match (function[user].op, &function[user].args[..]) {
                    (Op::NullCheck | Op::Elements(_) | Op::Length | Op::BoundsCheck, _) => {}
                    (Op::StoreCheck, &[_, value]) if value != array => {}
                    (Op::SetElement(_), &[_, index, value]) if value != array => {
                        values.get_mut(usize::from(small(index)?))?.replace(value).is_none().then_some(())?;
                    }
                    _ => return None,
                }
                makers.push(user);
            }
        }
        Some(Arguments { values: values.into_iter().collect::<Option<_>>()?, makers })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_simple_formats() {
        let hexadecimal = Part::Specifier { conversion: 'X', width: 4, pads_with_zeros: true };
        let text = |text: &str| Part::Text(text.to_owned());
        assert_eq!(parse("U+%04X%%%n"), Some(vec![text("U+"), hexadecimal, text("%"), text("\n")]));
    }

    #[test]
    fn leaves_other_formats_alone() {
        for format in ["%", "%5", "%0d", "%00d", "%05s", "%-5d", "%1$s", "%.2f", "%999d", "%5n", "%é"] {
            assert_eq!(parse(format), None, "{format}");
        }
    }
}
