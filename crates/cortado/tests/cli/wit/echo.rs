//! Sends every type of WIT through a component, which passes it on to the host and the host's answer back.

use std::collections::HashMap;

use cortado_testkit::{Outcome, node};
use wasmtime::component::types::ComponentItem;
use wasmtime::component::{Component, Func, Instance, Linker, Resource, ResourceAny, ResourceType, Type, Val};
use wasmtime::{Config, Engine, Store, StoreContextMut};

use crate::sandbox::{Sandbox, fixture};

const VALUES: &str = "test:echo/values@1.0.0";
const COUNTERS: &str = "test:echo/counters@1.0.0";
const FILES: &str = "test:echo/files@1.0.0";
/// Enough to get to each case of each variant, and to each of the edge values.
const SAMPLES: usize = 14;

#[test]
fn every_type_is_echoed_with_the_gc_heap() {
    check("--heap gc", 500);
}

#[test]
fn every_type_is_echoed_with_the_linear_heap() {
    check("--heap linear", 500);
}

#[test]
fn every_type_is_echoed_under_stress() {
    check("--stress-heap", 5);
}

fn check(heap: &str, calls: usize) {
    let sandbox = Sandbox::new();
    for name in ["echo.wit", "Echoes.java", "Counting.java", "Relay.java"] {
        sandbox.write(name, std::fs::read(fixture("wit").join(name)).unwrap());
    }
    sandbox.succeeds(&format!("build Echoes.java Counting.java Relay.java --wit echo.wit {heap} -o relay.wasm"));

    let mut relay = Relay::new(&sandbox.read("relay.wasm"));
    // This comes first, since large values leave room that would hide a leak.
    relay.check_memory(calls);
    relay.check_values();
    relay.check_large_values();
    relay.check_misuse();

    let mut jco = sandbox.command(node().unwrap());
    let outcome = Outcome::of(jco.arg(fixture("wit/echo.mjs")).arg(calls.to_string())).unwrap().success().unwrap();
    assert!(outcome.stderr.contains("java.lang.IllegalStateException: on purpose"), "{}", outcome.stderr);
}

#[derive(Default)]
struct Host {
    /// The arguments of the last call of an import.
    received: Vec<Val>,
    /// The number in each counter and file that has been neither dropped nor given back.
    live: HashMap<u32, u32>,
    made: u32,
}

struct Counter;
struct File;

impl Host {
    fn make<T: 'static>(&mut self, number: u32) -> Resource<T> {
        self.made += 1;
        self.live.insert(self.made, number);
        Resource::new_own(self.made)
    }

    fn take(&mut self, rep: u32) -> u32 {
        self.live.remove(&rep).unwrap()
    }
}

type Context<'a> = StoreContextMut<'a, Host>;

struct Relay {
    store: Store<Host>,
    instance: Instance,
    /// The functions of the interface `values`.
    echoes: Vec<String>,
}

impl Relay {
    fn new(bytes: &[u8]) -> Relay {
        let engine =
            Engine::new(Config::new().wasm_gc(true).wasm_exceptions(true).wasm_function_references(true)).unwrap();
        let component = Component::new(&engine, bytes).unwrap();
        let Some((ComponentItem::ComponentInstance(values), _)) = component.get_export(None, VALUES) else { panic!() };
        let echoes: Vec<String> = values.exports(&engine).map(|(name, _)| name.to_owned()).collect();
        let echoes: Vec<String> = echoes.into_iter().filter(|name| name.starts_with("echo-")).collect();
        let mut linker = Linker::new(&engine);
        define_echoes(&mut linker, &echoes).unwrap();
        define_resources(&mut linker).unwrap();
        // The component needs WASI only to report an exception.
        linker.define_unknown_imports_as_traps(&component).unwrap();
        let mut store = Store::new(&engine, Host::default());
        let instance = linker.instantiate(&mut store, &component).unwrap();
        Relay { store, instance, echoes }
    }

    /// An empty `interface` stands for the world itself.
    fn function(&mut self, interface: &str, name: &str) -> Func {
        let interface = self.instance.get_export_index(&mut self.store, None, interface);
        let index = self.instance.get_export_index(&mut self.store, interface.as_ref(), name).unwrap();
        self.instance.get_func(&mut self.store, index).unwrap()
    }

    fn call(&mut self, interface: &str, name: &str, args: &[Val]) -> Val {
        let mut results = [Val::Bool(false)];
        self.function(interface, name).call(&mut self.store, args, &mut results).unwrap();
        results[0].clone()
    }

    fn echo(&mut self, name: &str, args: &[Val]) {
        let result = self.call(VALUES, name, args);
        assert!(self.store.data().received == args, "{name} passed on {:?}, for {args:?}", self.store.data().received);
        assert!(result == joined(args), "{name} returned {result:?}, for {args:?}");
    }

    fn check_values(&mut self) {
        assert_eq!(self.echoes.len(), 44);
        for name in self.echoes.clone() {
            let ty = self.function(VALUES, &name).ty(&self.store);
            for seed in 0..SAMPLES {
                let args: Vec<Val> = ty.params().zip(seed..).map(|((_, ty), seed)| sample(&ty, seed)).collect();
                if name == "echo-bytes" {
                    self.echo_bytes(&vec![255; seed]);
                } else {
                    self.echo(&name, &args);
                }
            }
        }
        let entry = |value| Val::Record(vec![("key".into(), text("k")), ("value".into(), Val::U32(value))]);
        assert_eq!(self.call("", "forward", &[entry(1)]), entry(2));

        let ty = self.function("", "describe").ty(&self.store);
        let args: Vec<Val> = ty.params().map(|(_, ty)| sample(&ty, 1)).collect();
        let person = "Person[name=plain, tags=[\0é€😀, ], home=Optional[Point[x=2147483647, y=Infinity]], color=GREEN";
        assert_eq!(self.call("", "describe", &args), text(&format!("{person}, rights=[READ]] Small[value=-1]")));

        let replaced = text("a\u{fffd}b\u{fffd}😀\u{fffd}");
        assert_eq!(self.call("", "surrogates", &[]), replaced);
        assert_eq!(self.store.data().received, [replaced]);
    }

    fn check_large_values(&mut self) {
        self.echo_bytes(&(0..20 << 20).map(|index: u32| (index % 251) as u8).collect::<Vec<_>>());
        self.echo("echo-string", &[text(&"é".repeat(10 << 20))]);
    }

    /// As a [`Val`], each byte would take dozens.
    fn echo_bytes(&mut self, bytes: &[u8]) {
        let function = self.function(VALUES, "echo-bytes").typed::<(&[u8],), (Vec<u8>,)>(&self.store).unwrap();
        assert!(function.call(&mut self.store, (bytes,)).unwrap().0 == bytes);
    }

    fn check_memory(&mut self, calls: usize) {
        let sizes = [(); 3].map(|()| {
            for _ in 0..calls {
                self.echo("echo-names", &[Val::List(vec![text("name"); 3])]);
                self.echo_bytes(&[1; 20_000]);
                self.check_resources();
            }
            self.call("", "memory-size", &[])
        });
        assert_eq!(sizes[1], sizes[2]);
    }

    fn check_resources(&mut self) {
        let first = self.call(COUNTERS, "[constructor]counter", &[Val::U32(1)]);
        let Val::Result(Ok(Some(second))) = self.call(COUNTERS, "[static]counter.parse", &[text("20")]) else {
            panic!()
        };
        let failure = Val::Result(Err(Some(Box::new(text("x is no number")))));
        assert_eq!(self.call(COUNTERS, "[static]counter.parse", &[text("x")]), failure);
        let alias = self.call(COUNTERS, "[method]counter.again", std::slice::from_ref(&first));
        self.drop(&first);
        assert_eq!(self.call(COUNTERS, "[method]counter.add", &[alias.clone(), Val::U32(2)]), Val::U32(3));
        let all = Val::List(vec![alias.clone(), *second.clone(), alias.clone()]);
        assert_eq!(self.call(COUNTERS, "total", &[all]), Val::U32(26));
        assert_eq!(self.call(COUNTERS, "consume", &[*second, text("second")]), Val::U32(20));
        assert_eq!(self.store.data().live.len(), 1);
        self.drop(&alias);

        let file = self.store.data_mut().make::<File>(4);
        let file = Val::Resource(ResourceAny::try_from_resource(file, &mut self.store).unwrap());
        let file = self.call("handles", "double", &[file]);
        let more = Val::List(vec![Val::Option(None), Val::Option(Some(Box::new(file.clone())))]);
        assert_eq!(self.call("handles", "measure", &[file.clone(), more]), Val::U32(16));
        self.drop(&file);
        assert_eq!(self.store.data().live, HashMap::new());
    }

    fn check_misuse(&mut self) {
        let [state, argument, null] =
            ["IllegalState", "IllegalArgument", "NullPointer"].map(|name| format!("java.lang.{name}Exception"));
        let expected = [&*state, &argument, &null, &null, "none", &state, "none"];
        assert_eq!(self.call("handles", "misuse", &[]), Val::List(expected.map(text).to_vec()));
        assert_eq!(self.store.data().live, HashMap::new());
    }

    fn drop(&mut self, handle: &Val) {
        let Val::Resource(handle) = handle else { panic!("{handle:?} is no handle") };
        handle.resource_drop(&mut self.store).unwrap();
    }
}

fn define_echoes(linker: &mut Linker<Host>, names: &[String]) -> wasmtime::Result<()> {
    fn echo<T>(mut context: Context<'_>, _: T, args: &[Val], results: &mut [Val]) -> wasmtime::Result<()> {
        context.data_mut().received = args.to_vec();
        results.fill(joined(args));
        Ok(())
    }
    linker.root().func_new("next", echo)?;
    linker.instance("log")?.func_new("write", echo)?;
    let mut values = linker.instance(VALUES)?;
    values.func_wrap("echo-bytes", |_, bytes: (Vec<u8>,)| Ok(bytes))?;
    names.iter().filter(|name| *name != "echo-bytes").try_for_each(|name| values.func_new(name, echo))
}

fn define_resources(linker: &mut Linker<Host>) -> wasmtime::Result<()> {
    fn destroy(mut context: Context<'_>, rep: u32) -> wasmtime::Result<()> {
        context.data_mut().take(rep);
        Ok(())
    }
    let mut counters = linker.instance(COUNTERS)?;
    counters.resource("counter", ResourceType::host::<Counter>(), destroy)?;
    counters.func_wrap("[constructor]counter", |mut it, (start,)| Ok((it.data_mut().make::<Counter>(start),)))?;
    counters.func_wrap("[static]counter.parse", |mut it, (text,): (String,)| {
        Ok((text.parse().map(|start| it.data_mut().make::<Counter>(start)).or(Err(format!("{text} is no number"))),))
    })?;
    counters.func_wrap("[method]counter.add", |mut it, (counter, amount): (Resource<Counter>, u32)| {
        let number = it.data_mut().live.get_mut(&counter.rep()).unwrap();
        *number += amount;
        Ok((*number,))
    })?;
    counters.func_wrap("total", |it, (all,): (Vec<Resource<Counter>>,)| {
        Ok((all.iter().map(|counter| it.data().live[&counter.rep()]).sum::<u32>(),))
    })?;
    counters
        .func_wrap("consume", |mut it, (one, _): (Resource<Counter>, String)| Ok((it.data_mut().take(one.rep()),)))?;

    linker.root().resource("file", ResourceType::host::<File>(), destroy)?;
    let mut files = linker.instance(FILES)?;
    files.resource("file", ResourceType::host::<File>(), destroy)?;
    files.func_wrap("open", |mut it, (size,)| Ok((it.data_mut().make::<File>(size),)))?;
    files.func_wrap("[method]file.size", |it, (file,): (Resource<File>,)| Ok((it.data().live[&file.rep()],)))
}

/// What an echo gives for its arguments.
fn joined(args: &[Val]) -> Val {
    if let [only] = args { only.clone() } else { Val::Tuple(args.to_vec()) }
}

fn text(text: &str) -> Val {
    Val::String(text.to_owned())
}

/// A value of the type. Neighbouring seeds give different ones, so that parts which change places are noticed.
fn sample(ty: &Type, seed: usize) -> Val {
    fn pick<T>(seed: usize, choices: impl IntoIterator<Item = T>) -> T {
        let mut choices: Vec<T> = choices.into_iter().collect();
        choices.swap_remove(seed % choices.len())
    }
    let boxed = |ty: Option<Type>, seed| ty.map(|ty| Box::new(sample(&ty, seed)));
    match ty {
        Type::Bool => Val::Bool(seed % 2 == 1),
        Type::U8 => Val::U8(pick(seed, [0, u8::MAX, 128])),
        Type::S8 => Val::S8(pick(seed, [-1, i8::MAX, i8::MIN])),
        Type::U16 => Val::U16(pick(seed, [0, u16::MAX, 0x8001])),
        Type::S16 => Val::S16(pick(seed, [-1, i16::MAX, i16::MIN])),
        Type::U32 => Val::U32(pick(seed, [0, u32::MAX, 0x8000_0001])),
        Type::S32 => Val::S32(pick(seed, [-1, i32::MAX, i32::MIN])),
        Type::U64 => Val::U64(pick(seed, [u64::MAX, 0, 0x8000_0001_0000_0002])),
        Type::S64 => Val::S64(pick(seed, [-1, i64::MAX, i64::MIN])),
        Type::Float32 => Val::Float32(pick(seed, [-1.5, -0.0, f32::INFINITY, f32::NAN, f32::MIN_POSITIVE])),
        Type::Float64 => Val::Float64(pick(seed, [-0.1, -0.0, f64::INFINITY, f64::NAN, f64::MIN_POSITIVE])),
        Type::Char => Val::Char(pick(seed, ['\0', 'é', char::MAX])),
        Type::String => text(pick(seed, ["", "plain", "\0é€😀"])),
        Type::List(list) => Val::List((seed..2 * seed).map(|seed| sample(&list.ty(), seed)).collect()),
        Type::Record(it) => {
            Val::Record(it.fields().zip(seed..).map(|(it, n)| (it.name.into(), sample(&it.ty, n))).collect())
        }
        Type::Tuple(tuple) => Val::Tuple(tuple.types().zip(seed..).map(|(ty, seed)| sample(&ty, seed)).collect()),
        Type::Enum(cases) => Val::Enum(pick(seed * 43, cases.names()).into()),
        Type::Flags(flags) => Val::Flags(flags.names().skip(seed % 5).step_by(seed % 3 + 1).map(Into::into).collect()),
        Type::Variant(variant) => {
            let case = pick(seed, variant.cases());
            Val::Variant(case.name.into(), boxed(case.ty, seed / variant.cases().len()))
        }
        Type::Option(option) => Val::Option(boxed((seed % 2 == 1).then(|| option.ty()), seed / 2)),
        Type::Result(result) if seed % 2 == 1 => Val::Result(Ok(boxed(result.ok(), seed / 2))),
        Type::Result(result) => Val::Result(Err(boxed(result.err(), seed / 2))),
        _ => panic!("no echo takes {ty:?}"),
    }
}
