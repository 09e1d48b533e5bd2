//! How often the parts of a program ran, as hints for the optimiser.

mod method_data;
mod text;

use std::collections::{BTreeMap, BTreeSet};

pub use self::method_data::JVM_OPTIONS;

pub const PROFILE_FILE: &str = "cortado-profile.txt";

/// A run with fewer calls and iterations is mostly start-up, and tells nothing of where time goes.
const LEAST_WORK: u64 = 10_000_000;
/// A method is left out if its share of the work is below one in so many.
const LEAST_SHARE: u64 = 1_000_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Profile {
    pub methods: BTreeMap<MethodName, MethodCounts>,
}

/// The class has its internal name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct MethodName {
    pub class: String,
    pub name: String,
    pub descriptor: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MethodCounts {
    pub calls: u64,
    /// The offset of the last instruction, which shows most changes of the code.
    last_offset: u16,
    /// How often the instructions ran, from each of these bytecode offsets up to the next.
    pub steps: BTreeMap<u16, u64>,
    /// How often the virtual call at an offset had a receiver of some class.
    pub receivers: BTreeMap<(u16, String), u64>,
}

impl Profile {
    /// Reads the log of a JVM that ran with [`JVM_OPTIONS`], for the classes that satisfy `is_known`. A short run gives an
    /// empty profile.
    pub fn from_log(log: &str, is_known: impl Fn(&str) -> bool) -> Self {
        let mut profile = Profile::default();
        for (name, mut counts) in method_data::read(log).filter(|(name, _)| is_known(&name.class)) {
            counts.receivers.retain(|(_, class), _| is_known(class));
            profile.add(name, counts);
        }
        let work = profile.methods.values().map(MethodCounts::peak).sum::<u64>();
        profile.methods.retain(|_, counts| work >= LEAST_WORK && counts.peak() >= work / LEAST_SHARE);
        profile
    }

    /// Adds a later run. It replaces the counts of methods that have changed.
    pub fn merge(&mut self, later: Profile) {
        later.methods.into_iter().for_each(|(name, counts)| self.add(name, counts));
    }

    fn add(&mut self, name: MethodName, counts: MethodCounts) {
        match self.methods.get_mut(&name) {
            Some(earlier) if earlier.last_offset == counts.last_offset => earlier.add(counts),
            _ => _ = self.methods.insert(name, counts),
        }
    }
}

impl MethodCounts {
    fn at(&self, offset: u16) -> u64 {
        self.steps.range(..=offset).next_back().map_or(self.calls, |(_, &count)| count)
    }

    fn peak(&self) -> u64 {
        self.steps.values().copied().fold(self.calls, u64::max)
    }

    fn add(&mut self, other: MethodCounts) {
        let offsets: BTreeSet<u16> = self.steps.keys().chain(other.steps.keys()).copied().collect();
        self.steps = offsets.into_iter().map(|it| (it, self.at(it).saturating_add(other.at(it)))).collect();
        self.calls = self.calls.saturating_add(other.calls);
        for (key, count) in other.receivers {
            let total = self.receivers.entry(key).or_default();
            *total = total.saturating_add(count);
        }
    }
}
