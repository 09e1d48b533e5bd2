//! Turns `String.format` with a simple constant format into concatenation.
//!
//! The class library formats many of its exception messages, and each such call would link all of `Formatter`. A call
//! is rewritten if its array of arguments is made for it alone, and each specifier is `%s`, `%n` or `%%`, or else is
//! `%c`, `%d`, `%x` or `%X` with an argument that is boxed on the spot, so that it cannot have the wrong class.

use cortado_ir::{Block, Cfg, ClassId, Dominators, Function, Kind, MethodId, Op, Value, Values};

use super::concat::Piece;
use crate::emitter::Emitter;
use crate::error::{Error, Fallible};
use crate::names::STRING;
use crate::world::World;

const FORMATS: &str = "cortado/runtime/text/SimpleFormats";

#[derive(Clone, Debug, PartialEq)]
enum Part {
    Text(String),
    Specifier { conversion: char, width: u8, pads_with_zeros: bool },
}

/// The array of a call with variable arity, and the instructions that do nothing but make it.
struct Arguments {
    values: Vec<Value>,
    makers: Vec<Value>,
}

impl World<'_> {
    /// Rewrites the calls in a clean function of `method`, which must be cleaned again afterwards.
    pub fn simplify_formats(&mut self, method: MethodId, function: &mut Function) -> Result<(), Error> {
        for block in function.blocks.keys() {
            for call in function[block].insts.clone() {
                if self.is_format(function[call].op) {
                    self.simplify_format(method, function, block, call)?;
                }
            }
        }
        Ok(())
    }

    pub fn is_format(&self, op: Op) -> bool {
        let Op::Call(callee) = op else { return false };
        let callee = &self.program[callee];
        matches!(&*callee.name, "format" | "formatted")
            && callee.params.len() == 2
            && &*self.program[callee.class].name == STRING
    }

    fn simplify_format(
        &mut self,
        method: MethodId,
        function: &mut Function,
        block: Block,
        call: Value,
    ) -> Fallible<()> {
        let format = function.as_constant(function[call].args[0]).and_then(|format| self.units(format));
        let parts = format.and_then(|format| parse(&String::from_utf16(&format).ok()?));
        let Some(parts) = parts else { return Ok(()) };
        let arguments =
            arguments(function, block, call).filter(|_| self.holds_objects(function, function[call].args[1]));
        let Some(arguments) = arguments else { return Ok(()) };
        let Some((values, letters)) = self.operands(function, &parts, &arguments.values) else { return Ok(()) };

        let types: String = letters.iter().map(|&letter| descriptor(letter)).collect();
        let signature = ("format", &*format!("({types})L{STRING};"));
        let class = self.program[method].class;
        let target = self.synthesize(class, signature, move |emitter| emitter.format(&parts, &letters))?;
        (function.values[call].op, function.values[call].args) = (Op::Call(target), values);
        for block in function.blocks.values_mut() {
            block.insts.retain(|inst| !arguments.makers.contains(inst));
        }
        Ok(())
    }

    /// Whether a new array is an `Object[]`, so that no store can fail.
    fn holds_objects(&self, function: &Function, array: Value) -> bool {
        let class = function.as_constant(function[array].args[1]).and_then(|mirror| self.mirrored(mirror));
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
        let (callee, kind) = (&self.program[callee], self.unboxed(self.program[callee].class)?);
        let is_boxing = &*callee.name == "valueOf" && callee.descriptor.starts_with(&format!("({})", kind.letter()));
        is_boxing.then(|| (function[value].args[0], kind.letter()))
    }
}

impl Emitter<'_, '_> {
    fn format(&mut self, parts: &[Part], letters: &[char]) -> Fallible<()> {
        let mut operands = self.params().into_iter().zip(letters);
        let mut pieces = Vec::new();
        for part in parts {
            match *part {
                Part::Text(ref text) => pieces.push(Piece::Text(text.encode_utf16().collect())),
                Part::Specifier { conversion, width, pads_with_zeros } => {
                    let Some((value, &letter)) = operands.next() else { break };
                    let mut text = self.convert_operand(conversion, value, letter)?;
                    if width > 0 {
                        let args = [text, self.int(width.into()), self.int(pads_with_zeros.into())];
                        text = self.call_known(FORMATS, ("pad", &format!("(L{STRING};IZ)L{STRING};")), &args)?;
                    }
                    if conversion == 'd' {
                        text = self.call_known(FORMATS, ("localize", &format!("(L{STRING};)L{STRING};")), &[text])?;
                    }
                    pieces.push(Piece::Value(text, format!("L{STRING};")));
                }
            }
        }
        self.return_concatenation(pieces)
    }

    fn convert_operand(&mut self, conversion: char, value: Value, letter: char) -> Result<Value, Error> {
        let (class, name, types, args) = match (conversion, letter) {
            ('s', _) => (FORMATS, "text", descriptor(letter), vec![value]),
            ('c', _) => (STRING, "valueOf", descriptor(letter), vec![value]),
            ('d', 'J') => ("java/lang/Long", "toString", "J".to_owned(), vec![value]),
            ('d', _) => ("java/lang/Integer", "toString", "I".to_owned(), vec![value]),
            _ => {
                let size = Kind::PRIMITIVES.into_iter().find(|kind| kind.letter() == letter).map_or(0, Kind::size);
                let args =
                    vec![self.convert(value, Kind::Long), self.int(size as i32), self.int((conversion == 'X').into())];
                (FORMATS, "hexadecimal", "JIZ".to_owned(), args)
            }
        };
        self.call_known(class, (name, &format!("({types})L{STRING};")), &args)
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

/// The elements of the array that `call` takes, if each is stored once, on every way there, and nothing else sees it.
fn arguments(function: &Function, block: Block, call: Value) -> Option<Arguments> {
    let array = function[call].args[1];
    let int = |value| function.as_constant(value)?.int().and_then(|value| u8::try_from(value).ok());
    let is_made_here = function[array].op == Op::NewArray(Kind::Reference);
    let length = is_made_here.then(|| int(function[array].args[0]))??;

    let cfg = Cfg::new(function);
    let dominators = Dominators::new(&cfg);
    let (mut makers, mut values) = (vec![array], vec![None; length.into()]);
    let mut has_passed_call = false;
    for &user_block in &cfg.order {
        for &user in &function[user_block].insts {
            let inst = &function[user];
            has_passed_call |= user == call;
            if user == call || !inst.args.iter().any(|arg| makers.contains(arg)) {
                continue;
            }
            match (inst.op, &inst.args[..]) {
                _ if has_passed_call || !dominators.dominates(user_block, block) => return None,
                (Op::NullCheck | Op::Elements(_) | Op::Length | Op::BoundsCheck, _) => {}
                (Op::StoreCheck, &[_, value]) if value != array => {}
                (Op::SetElement(_), &[_, index, value]) if value != array => {
                    values.get_mut(usize::from(int(index)?))?.replace(value).is_none().then_some(())?;
                }
                _ => return None,
            }
            makers.push(user);
        }
        if function[user_block].exit.uses().any(|value| makers.contains(&value)) {
            return None;
        }
    }
    Some(Arguments { values: values.into_iter().collect::<Option<_>>()?, makers })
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
