//! The likely receiver of a call, without a profile: the class that the program makes far more often than the others.
//!
//! That is `String` for a call of `equals` or `hashCode`, and mostly `ArrayList` for a list.

use cortado_ir::{Block, Cfg, ClassId, Function, Inst, Loops, MethodId, Op, Program};
use cranelift_entity::SecondaryMap;

use crate::dispatch::{distinct, possible_targets};
use crate::inline::HOT;
use crate::profile::{self, Summary};

/// With fewer targets, a call is expanded in place, or its dispatcher is small enough for an engine to inline.
const MANY_TARGETS: usize = 8;
/// The least frequency of a guarded call, for each call of its method.
const LEAST_FREQUENCY: f32 = 0.25;

pub struct Estimates {
    summaries: SecondaryMap<MethodId, Summary>,
    /// For each class, the number of its build-time objects and of the places that allocate one.
    origins: SecondaryMap<ClassId, usize>,
}

impl Estimates {
    pub fn new(program: &Program) -> Self {
        let insts = program.functions().flat_map(|(_, function)| function.insts());
        let classes = insts.filter_map(|inst| if let Op::New(class) = inst.op { Some(class) } else { None });
        let mut origins = SecondaryMap::new();
        classes.chain(program.heap.objects.values().map(|object| object.class)).for_each(|class| origins[class] += 1);
        Estimates { summaries: profile::summarize(program), origins }
    }

    /// Whether each block seems hot; `None` if the method has none that does.
    pub fn hot_blocks(
        &self,
        program: &Program,
        method: MethodId,
        function: &Function,
    ) -> Option<SecondaryMap<Block, bool>> {
        let summary = Some(&self.summaries[method]).filter(|summary| summary.repeats && summary.frequency >= HOT)?;
        let cfg = Cfg::new(function);
        let frequencies = profile::frequencies(program, function, &cfg, &Loops::new(&cfg));
        let is_hot = |block| frequencies[block] >= LEAST_FREQUENCY && frequencies[block] * summary.frequency >= HOT;
        Some(cfg.order.iter().map(|&block| (block, is_hot(block))).collect())
    }

    /// If the instruction is a virtual call with many targets, the class that has most of the possible receivers'
    /// origins, and the method that it selects.
    pub fn likely_receiver(&self, program: &Program, function: &Function, call: &Inst) -> Option<(ClassId, MethodId)> {
        let Op::CallVirtual(dispatch) = call.op else { return None };
        let targets: Vec<_> = possible_targets(program, dispatch, function[call.args[0]].ty).collect();
        let cases = targets.iter().map(|&(number, target)| (program.numbered[number as usize], target));
        // Arrays are many, but are seldom the receivers of calls.
        let cases = cases.filter(|&(class, _)| program[class].element_kind().is_none());
        let total: usize = cases.clone().map(|(class, _)| self.origins[class]).sum();
        let likely = cases.into_iter().find(|&(class, _)| 2 * self.origins[class] > total)?;
        (distinct(&targets).len() >= MANY_TARGETS).then_some(likely)
    }
}
