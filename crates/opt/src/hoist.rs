//! Loop-invariant code motion.
//!
//! An invariant instruction is hoisted if it can be speculated, or if it is in the header with no side effect before
//! it. The header runs whenever the loop is entered, so its first checks can be hoisted too.

use cortado_ir::{
    Block, Cfg, ClassId, Condition, Dominators, Edge, Exit, ExitKind, Function, Inst, Kind, Loops, Op, Program, Type,
    Value,
};
use cranelift_entity::SecondaryMap;

use crate::effects::{Effects, Location, Writes};
use crate::loads::loop_writes;

/// The function must be simplified afterwards.
pub fn hoist_invariants(program: &Program, effects: &Effects, function: &mut Function) {
    add_preheaders(function);
    let cfg = Cfg::new(function);
    let (loops, dominators, doomed) = (Loops::new(&cfg), Dominators::new(&cfg), cfg.doomed(function));
    let writes = loop_writes(program, effects, function, &cfg, &loops);
    let mut hoister = Hoister {
        program,
        function,
        loops: &loops,
        dominators: &dominators,
        homes: SecondaryMap::new(),
        checked: SecondaryMap::new(),
    };
    for &block in &cfg.order {
        hoister.function[block].params.clone().into_iter().for_each(|param| hoister.homes[param] = Some(block));
        let mut runs_first = loops.innermost(block) == Some(block);
        for value in std::mem::take(&mut hoister.function.blocks[block].insts) {
            let mut home = block;
            // Hoist one loop at a time. Code that only leads to an exception stays where it is.
            while let Some(header) = loops.innermost(home).filter(|_| !doomed[block]) {
                let preheader = dominators.parent(header);
                if !hoister.can_move(value, header, &writes[header], runs_first && home == block) {
                    break;
                }
                home = preheader;
            }
            runs_first &= home != block || !hoister.function[value].op.has_effect();
            hoister.place(value, home);
        }
        hoister.note_null_test(&cfg, block);
    }
}

/// Gives each loop a preheader: its only entry from outside, and not the body of a `Try`.
fn add_preheaders(function: &mut Function) {
    let cfg = Cfg::new(function);
    for &header in cfg.order.iter().filter(|&&block| cfg.is_loop_header(block)) {
        let preheader = function.add_block();
        let mut params = function[header].params.clone();
        params.iter_mut().for_each(|param| *param = function.add_param(preheader, function[*param].ty));
        function.blocks[preheader].exit = Exit::jump(Edge::new(header, &params));
        cfg.entries(header).iter().for_each(|&from| function.redirect(from, header, preheader));
    }
}

struct Hoister<'a> {
    program: &'a Program,
    function: &'a mut Function,
    loops: &'a Loops,
    dominators: &'a Dominators,
    homes: SecondaryMap<Value, Option<Block>>,
    /// The blocks at whose end a value is known not to be null.
    checked: SecondaryMap<Value, Vec<Block>>,
}

impl Hoister<'_> {
    fn place(&mut self, value: Value, block: Block) {
        self.function.blocks[block].insts.push(value);
        self.homes[value] = Some(block);
        if self.function[value].op == Op::NullCheck {
            self.checked[self.function.uncast(self.function[value].args[0])].push(block);
        }
    }

    fn note_null_test(&mut self, cfg: &Cfg, block: Block) {
        let exit = &self.function[block].exit;
        if let Some(test) = exit.arg.filter(|_| exit.kind == ExitKind::Branch).map(|test| &self.function[test])
            && let Op::Compare(condition) = test.op
            && self.function[test.args[1]].ty == Type::Null
        {
            let non_null = exit.edges[usize::from(condition == Condition::Eq)].target;
            if cfg.predecessors(non_null).len() == 1 {
                self.checked[self.function.uncast(test.args[0])].push(non_null);
            }
        }
    }

    fn can_move(&self, value: Value, header: Block, writes: &Writes, runs_first: bool) -> bool {
        let inst = &self.function[value];
        let is_outside = |&arg: &Value| self.homes[arg].is_none_or(|home| !self.loops.contains(header, home));
        let is_repeatable = match Location::read_by(inst.op) {
            Some(location) => !writes.contains(location),
            // `Initialize` is idempotent, but may write fields that earlier instructions of the loop read.
            None => inst.op.is_idempotent() && !inst.op.is_call(),
        };
        is_repeatable && inst.args.iter().all(is_outside) && (runs_first || self.can_speculate(inst, header))
    }

    fn can_speculate(&self, inst: &Inst, header: Block) -> bool {
        let is_instance = |class| {
            let (object, preheader) = (inst.args[0], self.dominators.parent(header));
            let is_checked = self.checked[self.function.uncast(object)]
                .iter()
                .any(|&block| self.dominators.dominates(block, preheader));
            let reference = self.function[object].ty.reference();
            reference.is_some_and(|reference| {
                self.program.is_subtype(reference.class, class) && (is_checked || !reference.nullable)
            })
        };
        match inst.op {
            // A load's narrowed type may hold only at its original place, and a back end may cast to it at once.
            Op::GetField(field) => is_instance(self.program[field].class) && inst.ty == self.program[field].ty,
            Op::GetStatic(field) => inst.ty == self.program[field].ty,
            Op::Elements(kind) => is_instance(ClassId::array_of(kind)),
            Op::ClassNumber => is_instance(ClassId::OBJECT),
            Op::GetClass => is_instance(ClassId::array_of(Kind::Reference)),
            op => op.is_speculable(),
        }
    }
}
