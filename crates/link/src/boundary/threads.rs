//! The boundary of a program with threads: the hooks that the optimiser will call, and asynchronous calls both ways.

use cortado_classfile::FieldFlags;
use cortado_ir::{
    ClassId, Constant, Exit, FrameHooks, Hook, Import, Kind, LockingHooks, MethodId, Op, Role, RootKind, Threads, Type,
    Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::imports::JS;
use super::members::Described;
use super::{Declaration, Directive, Root, Shape};
use crate::emitter::Emitter;
use crate::error::{Error, Fallible};
use crate::names::THROWABLE;
use crate::synthesize::Variable;
use crate::world::World;

const THREADING: &str = "cortado/runtime/threads/Threading";
const FRAMES: &str = "cortado/runtime/threads/Frames";
const SCHEDULER: &str = "cortado/runtime/threads/Scheduler";
const PREEMPTION: &str = "cortado/runtime/threads/Preemption";
const LIFE_CYCLE: &str = "cortado/runtime/threads/LifeCycle";
const MONITOR: &str = "cortado/runtime/threads/Monitor";
const CLASS_LOCKS: &str = "cortado/runtime/threads/ClassLocks";
const EVENT_LOOP: &str = "cortado/runtime/threads/EventLoop";
const TRACES: &str = "cortado/runtime/threads/SavedTraces";

const INT: ClassId = ClassId::of(Kind::Int);
const OBJECT: &str = "Ljava/lang/Object;";

impl World<'_> {
    /// The method that a program reaches if it cannot do with one thread.
    pub fn demand_for_threads(&mut self) -> Result<MethodId, Error> {
        self.known_method(THREADING, ("require", "()V"))
    }

    pub(super) fn open_threads(&mut self) -> Result<(), Error> {
        let is_stressed = self.options.stress_threads;
        for (name, value) in [("hasEventLoop", self.options.for_javascript), ("isStressed", is_stressed)] {
            let field = self.known_field(THREADING, name)?;
            self.program.fields[field].value = Constant::from(value);
        }
        if !self.has_threads {
            return Ok(());
        }
        self.boundary.api.has_threads = true;
        for name in ["turn", "giveUp", "abandon"].into_iter().filter(|_| self.options.for_javascript) {
            self.export_event(name, "()V")?;
        }
        self.program.threads = Some(Threads {
            site: self.known_field(FRAMES, "site")?,
            suspend: self.known_method(FRAMES, ("suspend", "()V"))?,
            resume: self.known_method(FRAMES, ("resume", "()V"))?,
            trace_key: self.known_method(TRACES, ("keyOf", "(I)I"))?,
            holds: self.known_method(MONITOR, ("holds", "(Ljava/lang/Object;)Z"))?,
            volatile: FxHashSet::default(),
            listeners: FxHashSet::from_iter([self.known_method("cortado/runtime/host/Host", ("time", "(I)J"))?]),
            locked: FxHashMap::default(),
            is_stressed,
            locking: self.locking_hooks()?,
            frames: self.frame_hooks()?,
        });
        Ok(())
    }

    /// Lists the ways in which threads can talk, now that all classes are loaded.
    pub(super) fn close_threads(&mut self) {
        let Some(mut threads) = self.program.threads.take() else { return };
        let volatile = self.fields.iter().filter(|(_, field)| field.flags.contains(FieldFlags::VOLATILE));
        threads.volatile = volatile.map(|(id, _)| id).collect();
        let is_atomic =
            |class| matches!(self.classes[class].variable, Some(Variable::Field { .. } | Variable::Element(_)));
        threads.listeners.extend(self.program.methods.keys().filter(|&method| is_atomic(self.program[method].class)));
        self.program.threads = Some(threads);
    }

    fn locking_hooks(&mut self) -> Result<LockingHooks, Error> {
        Ok(LockingHooks {
            enter_monitor: self.hook(MONITOR, "enter", &format!("({OBJECT})V"))?,
            exit_monitor: self.hook(MONITOR, "exit", &format!("({OBJECT})V"))?,
            enter_initializer: self.hook(CLASS_LOCKS, "lock", "(I)V")?,
            exit_initializer: self.hook(CLASS_LOCKS, "unlock", "(I)V")?,
            tick: self.hook(SCHEDULER, "tick", "()V")?,
            charge: self.hook(PREEMPTION, "charge", "(I)V")?,
        })
    }

    fn frame_hooks(&mut self) -> Result<FrameHooks, Error> {
        let mut family = |verb: &str, descriptor: &str| -> Result<[MethodId; 3], Error> {
            let [int, long, object] = [("Int", "I"), ("Long", "J"), ("Object", OBJECT)]
                .map(|(noun, ty)| self.hook(FRAMES, &format!("{verb}{noun}"), &descriptor.replace('*', ty)));
            Ok([int?, long?, object?])
        };
        let hooks = FrameHooks {
            save: family("save", "(*)V")?,
            load: family("load", "()*")?,
            give: family("give", "(*)V")?,
            take: family("take", "()*")?,
            end_frame: self.hook(FRAMES, "endFrame", "(I)V")?,
            begin: self.hook(LIFE_CYCLE, "begin", "()V")?,
            pin: self.hook(SCHEDULER, "pin", "()V")?,
            unpin: self.hook(LIFE_CYCLE, "unpin", "()V")?,
            adopt: self.hook(LIFE_CYCLE, "adopt", "()V")?,
            caller_key: self.hook(TRACES, "callerKey", "()I")?,
        };
        // As in `main`, the loops of a thread's own code are likely to be entered once and to run for long.
        self.program.methods[hooks.begin].role = Role::Cold;
        Ok(hooks)
    }

    fn hook(&mut self, class: &str, name: &str, descriptor: &str) -> Result<MethodId, Error> {
        self.add_bridge_root(RootKind::Runtime(Hook::Threads), class, name, descriptor)
    }

    /// Exports a static method of the event loop as `NAME#`.
    fn export_event(&mut self, name: &str, descriptor: &str) -> Result<MethodId, Error> {
        self.add_bridge_root(RootKind::Export(format!("{name}#")), EVENT_LOOP, name, descriptor)
    }

    /// Adds a root that calls a static method of the runtime.
    pub(super) fn add_bridge_root(
        &mut self,
        kind: RootKind,
        class: &str,
        name: &str,
        descriptor: &str,
    ) -> Result<MethodId, Error> {
        let (callee, types) = (self.known_method(class, (name, descriptor))?, self.method_type(descriptor)?);
        let symbol = format!("{name}#");
        let method = self.bridge_method(&symbol, Shape::function(&types.params, types.result), move |emitter| {
            let result = emitter.call_static(callee, &emitter.params());
            emitter.ret(result);
            Ok(())
        })?;
        self.boundary.roots.push(Root { kind, method, params: types.params, has_receiver: class == MONITOR });
        Ok(method)
    }

    /// Whether JavaScript is to get a promise from an exported method of `class`.
    pub(super) fn is_async(&mut self, class: ClassId, method: MethodId) -> Result<bool, Error> {
        let is_marked = |declaration: &&Declaration| matches!(declaration.directive, Directive::Async);
        let is_possible = self.options.for_javascript && !self.program[method].is_constructor();
        for declaration in self.declarations().iter().filter(is_marked).filter(|_| is_possible) {
            let applies = match declaration.method {
                Some(_) => self.annotated_method(declaration)? == method,
                None => self.annotated_class(declaration)? == class,
            };
            if applies {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Exports `SYMBOL(ticket, arguments...)`, which calls `invoker` on a new thread. That passes the ticket and the
    /// outcome to the import `resolve#SYMBOL` or `reject#SYMBOL`.
    pub(super) fn export_async(&mut self, symbol: &str, shape: Shape<'_>, invoker: MethodId) -> Result<(), Error> {
        let throwable = self.class(THROWABLE)?;
        let mut settler = |verb, outcome: ClassId| {
            let params = [INT, outcome];
            let shape = Shape::function(&params[..if outcome == ClassId::VOID { 1 } else { 2 }], ClassId::VOID);
            self.declare_import(Import::new(JS, &format!("{verb}#{symbol}")), shape)
        };
        let (resolve, reject) = (settler("resolve", shape.result)?, settler("reject", throwable)?);
        let params = [&[INT][..], &shape.all_params()].concat();
        self.export(symbol, Shape::function(&params, ClassId::VOID), move |emitter| {
            let args = emitter.params();
            emitter.call_known(THREADING, ("require", "()V"), &[])?;
            emitter.call_known(LIFE_CYCLE, ("beginCall", "()V"), &[])?;
            let (body, landing) = emitter.attempt();
            emitter.block = body;
            let result = emitter.call_static(invoker, &args[1..]);
            emitter.settle(resolve, args[0], result)?;
            emitter.block = landing;
            let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
            emitter.settle(reject, args[0], exception)
        })?;
        self.boundary.methods.insert(symbol.to_owned(), invoker);
        Ok(())
    }
}

impl Emitter<'_, '_> {
    /// Moves the rest of `_start` to the main thread, if the program has threads.
    pub fn begin_main(&mut self) -> Result<(), Error> {
        if self.world.has_threads {
            self.call_known(LIFE_CYCLE, ("beginMain", "()V"), &[])?;
        }
        Ok(())
    }

    fn settle(&mut self, import: MethodId, ticket: Value, outcome: Value) -> Fallible<()> {
        let next = self.function.add_block();
        self.exit(Exit::jump(next));
        self.block = next;
        let count = self.world.program[import].params.len();
        self.effect(Op::Call(import), &[ticket, outcome][..count]);
        self.call_known(LIFE_CYCLE, ("end", "()V"), &[])?;
        self.exit(Exit::ret(None));
        Ok(())
    }

    /// Writes a method that calls the import `SYMBOL(ticket, arguments...)`, waits until JavaScript passes the ticket
    /// to the export `settled#`, and gets the outcome from the import `result#SYMBOL(ticket)`.
    pub(super) fn call_async(&mut self, symbol: &str, described: &Described) -> Fallible<()> {
        let (params, result) = ([&[INT][..], &described.param_classes()].concat(), described.result.class);
        let start = self.world.declare_import(Import::new(JS, symbol), Shape::function(&params, ClassId::VOID))?;
        let fetch = Import::new(JS, &format!("result#{symbol}"));
        let fetch = self.world.declare_import(fetch, Shape::function(&[INT], result))?;
        self.call_known(THREADING, ("require", "()V"), &[])?;
        if self.world.has_threads && self.world.boundary.symbols.insert("settled#".to_owned()) {
            self.world.export_event("settled", "(I)V")?;
        }
        let ticket = self.call_known(EVENT_LOOP, ("newTicket", "()I"), &[])?;
        let args = [&[ticket][..], &self.params()].concat();
        self.effect(Op::Call(start), &args);
        self.call_known(EVENT_LOOP, ("await", "(I)V"), &[ticket])?;
        let value = self.call_host(fetch, &[ticket], result);
        self.return_as(value, result, result)
    }
}
