//! Checks the invariants that passes rely on:
//!
//! - a value is defined once, and its definition dominates its uses;
//! - nothing jumps to the entry, every loop has one entry, and edges match their targets' parameters;
//! - a `Try`'s body has no other predecessor, and only `Try`s lead to a landing, never along a back edge;
//! - each operation belongs to the function's [`Level`];
//! - operands, results and returns have the right kind of type. Classes are not compared: a back end casts as needed.

use cranelift_entity::SecondaryMap;

use crate::{
    Block, Cfg, Dominators, ExitKind, Fault, Function, Inst, Kind, Memory, MethodId, Op, Program, Type, Unary, Value,
};

/// How far a function has been lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// As the linker and the optimiser know it, without the operations that only a back end makes.
    Java,
    /// A back end has lowered the checks, `Initialize`, virtual calls and monitors.
    Lowered,
    /// The same, and references are addresses: a reference and an int may stand for each other.
    Addresses,
}

impl Level {
    fn allows(self, op: Op) -> bool {
        match op {
            Op::CompareUnsigned(_) | Op::CastFails(_) | Op::FailIf(_) | Op::Construct(_) | Op::CallIf(_) => {
                self != Level::Java
            }
            Op::Memory(Memory::LoadAt(..) | Memory::StoreAt(..) | Memory::Copy | Memory::Fill) => self != Level::Java,
            Op::Memory(Memory::LoadVector(_) | Memory::StoreVector(_)) => self == Level::Addresses,
            Op::NullCheck | Op::BoundsCheck | Op::ZeroCheck | Op::SizeCheck | Op::StoreCheck | Op::Cast(_) => {
                self == Level::Java
            }
            Op::ArrayLength | Op::CallVirtual(_) | Op::Initialize(_) | Op::MonitorEnter | Op::MonitorExit => {
                self == Level::Java
            }
            _ => true,
        }
    }

    /// What the checker compares of a type.
    fn erase(self, ty: Type) -> Type {
        match ty {
            Type::Null | Type::Ref(_) | Type::Elements(_) if self == Level::Addresses => Type::Int,
            _ => ty.erased(),
        }
    }
}

macro_rules! require {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(format!($($message)*));
        }
    };
}

impl Function {
    /// Checks this function, the body of `method`. The error names the first broken invariant.
    pub fn check(&self, method: MethodId, program: &Program) -> Result<(), String> {
        self.check_at(Level::Java, method, program)
    }

    /// The same for a function at any level.
    pub fn check_at(&self, level: Level, method: MethodId, program: &Program) -> Result<(), String> {
        let cfg = Cfg::new(self);
        let dominators = Dominators::new(&cfg);
        require!(cfg.predecessors(Block::ENTRY).is_empty(), "the entry has a predecessor");
        require!(dominators.is_reducible(&cfg), "a loop has several entries");
        require!(
            self.have_types(level, self.params(), &program[method].params),
            "the parameters do not match the method's"
        );

        let mut homes: SecondaryMap<Value, Option<Block>> = SecondaryMap::new();
        for block in dominators.preorder(&cfg) {
            let in_scope = |homes: &SecondaryMap<Value, Option<Block>>, value: Value| {
                self.as_constant(value).is_some() || homes[value].is_some_and(|home| dominators.dominates(home, block))
            };
            let data = &self[block];
            for (index, &value) in data.params.iter().chain(&data.insts).enumerate() {
                let inst = &self[value];
                require!(inst.args.iter().all(|&arg| in_scope(&homes, arg)), "{value} uses a value out of its scope");
                require!(homes[value].replace(block).is_none(), "{value} is defined twice");
                require!((inst.op == Op::Param) == (index < data.params.len()), "{value} is out of place");
                require!(inst.op != Op::Caught || index == 0, "{value} does not begin {block}");
                require!(level.allows(inst.op), "{value} is not an operation of the level {level:?}");
                require!(self.is_well_typed(level, inst, program), "{value} is ill-typed");
            }
            require!(data.exit.uses().all(|arg| in_scope(&homes, arg)), "{block}'s exit uses a value out of its scope");
            self.check_exit(level, block, &cfg, program[method].result)?;
        }
        Ok(())
    }

    fn check_exit(&self, level: Level, block: Block, cfg: &Cfg, result: Type) -> Result<(), String> {
        let exit = &self[block].exit;
        let (arg, edges) = match &exit.kind {
            ExitKind::Jump => (Type::Void, 1),
            ExitKind::Branch => (Type::Int, 2),
            ExitKind::Switch(switch) => {
                let needed = switch.intervals().iter().map(|&(_, edge)| edge as usize + 1).max();
                (Type::Int, needed.unwrap_or(1).max(exit.edges.len()))
            }
            ExitKind::Try => (Type::Void, 2),
            ExitKind::Return => (result, 0),
            ExitKind::Throw => (Type::OBJECT, 0),
            ExitKind::Unreachable => (Type::Void, 0),
        };
        let given = exit.arg.map_or(Type::Void, |arg| self[arg].ty);
        require!(level.erase(given) == level.erase(arg), "{block}'s exit is ill-typed");
        require!(exit.edges.len() == edges, "{block}'s exit has the wrong number of edges");
        for (index, edge) in exit.edges.iter().enumerate() {
            let target = edge.target;
            let params: Vec<Type> = self[target].params.iter().map(|&param| self[param].ty).collect();
            require!(self.have_types(level, &edge.args, &params), "{block} passes the wrong values to {target}");
            let lands = exit.kind == ExitKind::Try && index == 1;
            require!(lands == self.is_landing(target), "{block} confuses {target} with a landing, or the reverse");
            require!(!lands || !cfg.is_back_edge(block, target), "the landing {target} heads a loop");
        }
        if cfg.landing(block).is_some() {
            require!(cfg.predecessors(block).len() == 1 && self[block].params.is_empty(), "the body {block} is shared");
        }
        Ok(())
    }

    fn have_types(&self, level: Level, values: &[Value], types: &[Type]) -> bool {
        let fits = |(&value, &ty): (&Value, &Type)| {
            level.erase(self[value].ty) == level.erase(ty)
                || (self[value].ty == Type::Null && matches!(ty, Type::Elements(_)))
        };
        values.len() == types.len() && values.iter().zip(types).all(fits)
    }

    fn is_well_typed(&self, level: Level, inst: &Inst, program: &Program) -> bool {
        use Type::{Elements, Int, Void};
        const OBJECT: Type = Type::OBJECT;
        const WIDE: [Type; 3] = [Int, Type::Long, Type::Vector];
        let is = |args: &[Type], result: Type| {
            self.have_types(level, &inst.args, args) && level.erase(inst.ty) == level.erase(result)
        };
        let first = inst.args.first().map_or(Void, |&arg| self[arg].ty);
        let calls = |method: MethodId| {
            // A caller may ignore the result.
            is(&program[method].params, program[method].result) || is(&program[method].params, Void)
        };
        match inst.op {
            Op::Const(_) | Op::Alias => false,
            Op::Param => inst.ty != Void,
            Op::Caught | Op::New(_) => is(&[], OBJECT),
            Op::Unary(Unary::Convert | Unary::Reinterpret) => inst.args.len() == 1 && first != inst.ty,
            Op::Unary(_) => is(&[inst.ty], inst.ty),
            Op::Binary(_) => is(&[inst.ty, inst.ty], inst.ty),
            Op::Compare(_) => is(&[first, first], Int),
            Op::CompareUnsigned(_) => is(&[Int, Int], Int),
            Op::Select => is(&[inst.ty, inst.ty, Int], inst.ty),
            Op::Vector(vector) => is(&vector.operands(), vector.result()),
            Op::NullCheck | Op::MonitorEnter | Op::MonitorExit => is(&[OBJECT], Void),
            Op::BoundsCheck => is(&[Int, Int], Void),
            Op::ZeroCheck => is(&[Int], Void) || is(&[Type::Long], Void),
            Op::SizeCheck => is(&[Int], Void),
            Op::StoreCheck => is(&[OBJECT, OBJECT], Void),
            Op::Cast(_) => is(&[OBJECT, OBJECT], OBJECT),
            Op::FailIf(Fault::NullPointer | Fault::DivisionByZero) => is(&[Int], Void),
            Op::FailIf(Fault::Index) => is(&[Int, Int, Int], Void),
            Op::FailIf(Fault::ArraySize) => is(&[Int, Int], Void),
            Op::FailIf(Fault::Cast) => is(&[Int, OBJECT, OBJECT], Void),
            Op::Construct(class) => {
                let lineage: Vec<_> = program.lineage(class).collect();
                let fields = lineage.iter().rev().flat_map(|&above| &program[above].fields);
                is(&[Int].into_iter().chain(fields.map(|&field| program[field].ty)).collect::<Vec<_>>(), OBJECT)
            }
            Op::Narrow | Op::Clone | Op::GetClass => is(&[OBJECT], OBJECT),
            Op::InstanceOf(_) | Op::CastFails(_) | Op::ClassNumber | Op::ArrayLength => is(&[OBJECT], Int),
            Op::NewArray(Kind::Reference) => is(&[Int, OBJECT], OBJECT),
            Op::NewArray(_) => is(&[Int], OBJECT),
            Op::GetField(field) => is(&[OBJECT], program[field].ty),
            Op::SetField(field) => is(&[OBJECT, program[field].ty], Void),
            Op::GetStatic(field) => is(&[], program[field].ty),
            Op::SetStatic(field) => is(&[program[field].ty], Void),
            Op::Elements(kind) => is(&[OBJECT], Elements(kind)),
            Op::Length => matches!(first, Elements(_)) && is(&[first], Int),
            Op::GetElement(kind) => is(&[Elements(kind), Int], kind.ty()),
            Op::SetElement(kind) => is(&[Elements(kind), Int, kind.ty()], Void),
            Op::CopyElements(kind) => is(&[Elements(kind), Int, Elements(kind), Int, Int], Void),
            Op::FillElements(kind) => is(&[Elements(kind), Int, kind.ty(), Int], Void),
            Op::GetWide(kind) => WIDE.iter().any(|&wide| is(&[Elements(kind), Int], wide)),
            Op::SetWide(kind) => WIDE.iter().any(|&wide| is(&[Elements(kind), Int, wide], Void)),
            Op::Call(method) => calls(method),
            Op::CallVirtual(dispatch) => program[dispatch].targets.iter().all(|&(_, target)| calls(target)),
            Op::Initialize(_) => is(&[], Void),
            Op::CallIf(method) => {
                is(&[Int], Void) && program[method].params.is_empty() && program[method].result == Void
            }
            Op::Memory(Memory::Load(kind) | Memory::LoadAt(kind, _)) => is(&[Int], kind.ty()),
            Op::Memory(Memory::Store(kind) | Memory::StoreAt(kind, _)) => is(&[Int, kind.ty()], Void),
            Op::Memory(Memory::LoadVector(_)) => is(&[Int], Type::Vector),
            Op::Memory(Memory::StoreVector(_)) => is(&[Int, Type::Vector], Void),
            Op::Memory(Memory::Copy | Memory::Fill | Memory::CopyPacked) => is(&[Int, Int, Int], Void),
            Op::Memory(Memory::Grow) => is(&[Int], Int),
            Op::Memory(Memory::Base) => is(&[], Int),
        }
    }
}
