//! How often code ran in a recorded run. Counts are hints: wrong ones may cost time, but never change behaviour.

use cranelift_entity::SecondaryMap;

use crate::{ClassId, Function, MethodId, Position};

#[derive(Clone, Default, PartialEq)]
pub struct Profile {
    /// `None` for the runtime's and the compiler's code, which no JVM has run.
    pub methods: SecondaryMap<MethodId, Option<Counts>>,
}

/// The counts of one method. They go by bytecode offsets, so they still apply after any pass has moved the code.
#[derive(Clone, Default, PartialEq)]
pub struct Counts {
    /// Zero if the method ran too seldom to be counted.
    pub calls: u64,
    /// How often the instructions ran from each offset up to the next, in ascending order. Before the first, `calls`.
    pub steps: Vec<(u16, u64)>,
    /// The offset of a virtual call, a class, and how often the receiver was of that class.
    pub receivers: Vec<(u16, ClassId, u64)>,
}

impl Counts {
    pub fn at(&self, offset: u16) -> u64 {
        let before = &self.steps[..self.steps.partition_point(|&(start, _)| start <= offset)];
        before.last().map_or(self.calls, |&(_, count)| count)
    }

    /// The count of the instruction that ran most.
    pub fn peak(&self) -> u64 {
        self.steps.iter().map(|&(_, count)| count).fold(self.calls, u64::max)
    }
}

impl Profile {
    /// The counts of a method that ran often enough to have any.
    pub fn of(&self, method: MethodId) -> Option<&Counts> {
        self.methods[method].as_ref().filter(|counts| counts.calls > 0)
    }

    /// The sum of all methods' peaks: roughly, the number of calls and iterations in the run.
    pub fn work(&self) -> f32 {
        self.methods.values().flatten().map(|counts| counts.peak() as f32).sum()
    }

    /// How often a call or a check at `position` runs for each call of `function`; `None` if nothing was counted there.
    pub fn frequency(&self, function: &Function, position: Position) -> Option<f32> {
        let counted = function.origins_at(Some(position)).filter_map(|it| Some((self.of(it.method)?, it.offset)));
        let shares = counted.map(|(counts, offset)| counts.at(offset) as f32 / counts.calls as f32);
        // No real run comes near this, and the product must stay finite.
        shares.reduce(|inner, outer| (inner * outer).min(1e15))
    }
}
