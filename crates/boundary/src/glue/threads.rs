//! The boundary of a program with threads: the hooks that the optimiser will call, and asynchronous calls in both
//! directions.

use cortado_abi::{self as abi, MethodName};
use cortado_classfile::FieldFlags;
use cortado_front::Emitter;
use cortado_ir::{
    ClassId, EntryHooks, Exit, FrameHooks, Hook, Import, Kind, LockingHooks, MethodId, Op, Role, RootKind, Threads,
    Type, Value,
};
use cortado_reflect::{Reflection, Variable};
use cortado_universe::{Declaration, Directive, Error, Fallible, Universe};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Glue;
use crate::exports::PendingRoot;
use crate::foreign::{JS, declare_import};
use crate::function_type::FunctionType;
use crate::settings::set_static;

const INT: ClassId = ClassId::of(Kind::Int);

/// Where a call that gives JavaScript a promise starts.
#[derive(Clone, Copy)]
pub enum Start {
    /// On a new thread, in the next turn.
    NextTurn,
    /// At once, and it moves to a thread of its own if it blocks.
    InPlace,
}

impl Glue<'_, '_> {
    pub fn add_thread_hooks(&mut self) -> Result<(), Error> {
        let (has_event_loop, is_stressed) = (self.settings.for_javascript, self.settings.stress_threads);
        set_static(self.universe, abi::threading::HAS_EVENT_LOOP, has_event_loop.into())?;
        set_static(self.universe, abi::threading::IS_STRESSED, is_stressed.into())?;
        if !self.universe.has_threads {
            return Ok(());
        }
        self.exports.api.has_threads = true;
        if has_event_loop {
            for event in [abi::event_loop::TURN, abi::event_loop::GIVE_UP, abi::event_loop::ABANDON] {
                self.export_event(event)?;
            }
        }
        self.universe.program.threads = Some(Threads {
            switching: self.universe.known_field(abi::frames::SWITCHING)?,
            first_root: self.universe.known_field(abi::frames::FIRST_ROOT)?,
            suspend: self.universe.known_method(abi::frames::SUSPEND)?,
            resume: self.universe.known_method(abi::frames::RESUME)?,
            holds: self.universe.known_method(abi::monitor::HOLDS)?,
            volatile: FxHashSet::default(),
            listeners: FxHashSet::from_iter([self.universe.known_method(abi::host::TIME)?]),
            locked: FxHashMap::default(),
            suspending: FxHashSet::default(),
            resumable: FxHashMap::default(),
            is_stressed,
            locking: self.locking_hooks()?,
            entries: self.entry_hooks()?,
            frames: self.frame_hooks()?,
        });
        Ok(())
    }

    fn locking_hooks(&mut self) -> Result<LockingHooks, Error> {
        Ok(LockingHooks {
            enter_monitor: self.hook(abi::monitor::ENTER)?,
            exit_monitor: self.hook(abi::monitor::EXIT)?,
            enter_initializer: self.hook(abi::class_locks::LOCK)?,
            exit_initializer: self.hook(abi::class_locks::UNLOCK)?,
            tick: self.hook(abi::scheduler::TICK)?,
            charge: self.hook(abi::preemption::CHARGE)?,
        })
    }

    fn frame_hooks(&mut self) -> Result<FrameHooks, Error> {
        use abi::frames::*;
        Ok(FrameHooks {
            skips: self.hook(SKIPS)?,
            save: self.hooks([SAVE_INT, SAVE_LONG, SAVE_OBJECT])?,
            load: self.hooks([LOAD_INT, LOAD_LONG, LOAD_OBJECT])?,
            take: self.hooks([TAKE_INT, TAKE_LONG, TAKE_OBJECT])?,
            save_roots: self.hook(SAVE_ROOTS)?,
            load_roots: self.hook(LOAD_ROOTS)?,
            end_frame: self.hook(END_FRAME)?,
        })
    }

    fn entry_hooks(&mut self) -> Result<EntryHooks, Error> {
        use abi::frames::*;
        let hooks = EntryHooks {
            start_saving: self.hook(START_SAVING)?,
            give: self.hooks([GIVE_INT, GIVE_LONG, GIVE_OBJECT])?,
            begin: self.hook(abi::life_cycle::BEGIN)?,
            pin: self.hook(abi::scheduler::PIN)?,
            unpin: self.hook(abi::life_cycle::UNPIN)?,
            adopt: self.hook(abi::life_cycle::ADOPT)?,
        };
        // As in `main`, the loops of a thread's own code are likely to be entered once and to run for long.
        self.universe.program.methods[hooks.begin].role = Role::Cold;
        Ok(hooks)
    }

    fn hooks(&mut self, [int, long, object]: [MethodName; 3]) -> Result<[MethodId; 3], Error> {
        Ok([self.hook(int)?, self.hook(long)?, self.hook(object)?])
    }

    fn hook(&mut self, name: MethodName) -> Result<MethodId, Error> {
        self.add_bridge_root(RootKind::Runtime(Hook::Threads), name)
    }

    /// Exports a static method of the runtime, which the loader calls from the event loop, as `NAME#`.
    pub fn export_event(&mut self, name: MethodName) -> Result<MethodId, Error> {
        self.add_bridge_root(RootKind::Export(format!("{}#", name.name)), name)
    }

    /// Adds a root that calls a static method of the runtime.
    fn add_bridge_root(&mut self, kind: RootKind, name: MethodName) -> Result<MethodId, Error> {
        let (callee, types) = (self.universe.known_method(name)?, self.universe.method_type(name.descriptor)?);
        let symbol = format!("{}#", name.name);
        let method =
            self.bridge_method(&symbol, FunctionType::function(&types.params, types.result), move |emitter| {
                let result = emitter.call_static(callee, &emitter.params());
                emitter.ret(result);
                Ok(())
            })?;
        self.exports.roots.push(PendingRoot {
            kind,
            method,
            params: types.params,
            has_receiver: name.class == abi::monitor::CLASS,
        });
        Ok(method)
    }

    /// Whether JavaScript is to get a promise from an exported method of `class`.
    pub(super) fn is_async(&mut self, class: ClassId, method: MethodId) -> Result<bool, Error> {
        let is_marked = |declaration: &&Declaration| matches!(declaration.directive, Directive::Async);
        let is_possible = self.settings.for_javascript && !self.universe.program[method].is_constructor();
        for declaration in self.universe.declarations().values().filter(is_marked).filter(|_| is_possible) {
            let applies = match declaration.method {
                Some(_) => self.universe.annotated_method(declaration)? == method,
                None => self.universe.annotated_class(declaration)? == class,
            };
            if applies {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Exports `SYMBOL(ticket, arguments...)`, which calls `invoker`, and passes the ticket and the outcome to
    /// the import `resolve#SYMBOL` or `reject#SYMBOL`.
    pub(super) fn export_async(
        &mut self,
        symbol: &str,
        function_type: FunctionType<'_>,
        invoker: MethodId,
        start: Start,
    ) -> Result<(), Error> {
        let (begin, end) = match start {
            Start::NextTurn => (abi::life_cycle::BEGIN_CALL, abi::life_cycle::END),
            Start::InPlace => (abi::callback::ENTER, abi::callback::LEAVE),
        };
        let throwable = self.universe.class(abi::throwable::CLASS)?;
        let mut settler = |verb, outcome: ClassId| {
            let params = [INT, outcome];
            let function_type =
                FunctionType::function(&params[..if outcome == ClassId::VOID { 1 } else { 2 }], ClassId::VOID);
            declare_import(self.universe, Import::new(JS, &format!("{verb}#{symbol}")), function_type)
        };
        let (resolve, reject) = (settler("resolve", function_type.result)?, settler("reject", throwable)?);
        let params = [&[INT][..], &function_type.all_params()].concat();
        self.export(symbol, FunctionType::function(&params, ClassId::VOID), move |emitter| {
            let args = emitter.params();
            emitter.call_known(abi::threading::REQUIRE, &[])?;
            emitter.call_known(begin, &[])?;
            let (body, landing) = emitter.attempt();
            emitter.block = body;
            let result = emitter.call_static(invoker, &args[1..]);
            settle(emitter, resolve, [args[0], result], end)?;
            emitter.block = landing;
            let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
            settle(emitter, reject, [args[0], exception], end)
        })?;
        self.exports.methods.insert(symbol.to_owned(), invoker);
        Ok(())
    }
}

fn settle(emitter: &mut Emitter<'_, '_>, import: MethodId, args: [Value; 2], end: MethodName) -> Fallible<()> {
    let next = emitter.function.add_block();
    emitter.exit(Exit::jump(next));
    emitter.block = next;
    let count = emitter.universe.program[import].params.len();
    emitter.effect(Op::Call(import), &args[..count]);
    emitter.call_known(end, &[])?;
    emitter.exit(Exit::ret(None));
    Ok(())
}

/// Lists the volatile fields and atomic accesses through which threads can signal each other, now that all classes are
/// loaded.
pub fn list_thread_signals(universe: &mut Universe<'_>, reflection: &Reflection) {
    let Some(mut threads) = universe.program.threads.take() else { return };
    let volatile = universe.fields.iter().filter(|(_, field)| field.flags.contains(FieldFlags::VOLATILE));
    threads.volatile = volatile.map(|(id, _)| id).collect();
    let is_atomic = |class| matches!(reflection.variable(class), Some(Variable::Field { .. } | Variable::Element(_)));
    threads
        .listeners
        .extend(universe.program.methods.keys().filter(|&method| is_atomic(universe.program[method].class)));
    universe.program.threads = Some(threads);
}
