//! Decides which types a JavaScript value is tried as, and in what order. The loader's `overloads.mjs` tries them.

use cortado_abi as abi;
use cortado_ir::api::{Callable, Copied, Form};
use cortado_ir::{ClassId, Kind};
use cortado_universe::Error;

use super::Glue;
use super::iterations::Iteration;
use crate::exports::Direction;
use crate::generics::Generic;
use crate::layouts::Layout;

/// The order in which overloads are tried on a number: that of Java for a literal, and then the narrower types.
const PREFERENCE: [Kind; 6] = [Kind::Int, Kind::Double, Kind::Float, Kind::Short, Kind::Byte, Kind::Char];

/// Sorts a type before its supertypes, and before the types that take more of JavaScript's values.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    tier: Tier,
    generality: isize,
    /// A raw generic record takes any value for its parts, so it follows those with type arguments.
    is_raw: bool,
    arguments: Vec<Rank>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Tier {
    /// Holds the place in [`PREFERENCE`].
    Number(usize),
    Choice,
    Record,
    Ordinary,
    /// Any string passes for one of these until Java parses it.
    Text,
    Iteration,
    Anything,
}

impl Rank {
    fn new(tier: Tier, generality: isize) -> Self {
        Rank { tier, generality, is_raw: true, arguments: Vec::new() }
    }

    fn widened(self, by: isize) -> Self {
        Rank { generality: self.generality + by, ..self }
    }
}

impl Glue<'_, '_> {
    pub(super) fn in_order_of_trial(&mut self, overloads: Vec<Callable>) -> Result<Vec<Callable>, Error> {
        let mut ranked = Vec::new();
        for overload in overloads {
            let ranks = overload.params.iter().map(|param| self.rank(&self.type_at(param.ty)));
            ranked.push((ranks.collect::<Result<Vec<_>, _>>()?, overload));
        }
        ranked.sort_by(|(a, _), (b, _)| a.cmp(b));
        Ok(ranked.into_iter().map(|(_, overload)| overload).collect())
    }

    /// Lets the copy of a record or an enum come in as each supertype that is a handle. For `Object`, any object fits.
    pub(super) fn admit_copies_as_supertypes(&mut self) -> Result<(), Error> {
        let types = &self.exports.api.types;
        let is_value =
            |&index: &usize| matches!(types[index].form, Form::Copied(Copied::Record { .. } | Copied::Enum(_)));
        let values: Vec<usize> = (0..types.len()).filter(is_value).collect();
        for index in 0..types.len() {
            let class = self.type_at(index).class;
            let is_handle = matches!(self.exports.api.types[index].form, Form::Object(_));
            if !is_handle || class == ClassId::OBJECT || !self.exports.types[index].contains(&Direction::In) {
                continue;
            }
            let mut ranked = Vec::new();
            for &value in &values {
                let ty = self.type_at(value);
                if ty.class != class && self.universe.program.is_subtype(ty.class, class) {
                    ranked.push((self.rank(&ty)?, self.cross(ty, Direction::In)?));
                }
            }
            ranked.sort();
            if let Form::Object(handle) = &mut self.exports.api.types[index].form {
                handle.copies = ranked.into_iter().map(|(_, value)| value).collect();
            }
        }
        Ok(())
    }

    fn rank(&mut self, ty: &Generic) -> Result<Rank, Error> {
        let layout = self.copied_layout(ty)?;
        let class = &self.universe.program[ty.class];
        let kind = self.universe.unboxed(ty.class).or(class.kind());
        if let Some(place) = PREFERENCE.iter().position(|&preferred| Some(preferred) == kind) {
            return Ok(Rank::new(Tier::Number(place), 0));
        }
        if class.component().is_some() || matches!(layout, Some(Layout::Collection(_))) {
            return Ok(self.rank(&ty.clone().with_element(&self.universe.program).argument(0))?.widened(-1));
        }
        let declared = match layout {
            // An object with the components of a larger record may have those of a smaller one too.
            Some(Layout::Record { components, .. }) => Rank::new(Tier::Record, -(components.len() as isize)),
            Some(Layout::Enum(_) | Layout::Union(_)) => Rank::new(Tier::Choice, 0),
            Some(Layout::Optional { content, .. }) => return Ok(self.rank(&content)?.widened(1)),
            Some(Layout::Text { .. }) => return Ok(Rank::new(Tier::Text, 0)),
            _ if ty.is_copied && Iteration::of(self.universe, ty.class).is_some() => {
                return Ok(Rank::new(Tier::Iteration, 0));
            }
            _ if ty.class == ClassId::OBJECT || &*class.name == abi::js_value::CLASS => {
                return Ok(Rank::new(Tier::Anything, 0));
            }
            _ => return Ok(Rank::new(Tier::Ordinary, -(class.supertypes.len() as isize))),
        };
        let arguments = (0..ty.arguments.len()).map(|index| self.rank(&ty.argument(index)));
        Ok(Rank { is_raw: ty.arguments.is_empty(), arguments: arguments.collect::<Result<_, _>>()?, ..declared })
    }

    fn type_at(&self, index: usize) -> Generic {
        self.exports.types.keys()[index].clone()
    }
}
