//! The linear-memory heap model, for WebAssembly 2.0. `docs/heap.md` describes it.
//!
//! [`lower`] rewrites the program into one that has only numbers, memory accesses and calls, so the later stages need
//! no help with references. The collector is Java, in the runtime's package `heap`, and is part of that program.

mod boundary;
mod effects;
mod expand;
mod image;
mod layout;
mod lowering;
mod objects;
mod roots;
mod runtime;
mod widen;

use cortado_ir::{Constant, Function, Hook, Op, Program, Role, RootKind, Type};
use rustc_hash::FxHashMap;
use wasm_encoder::{ConstExpr, DataSection, TypeSection};
use wasmparser::WasmFeatures;

use self::effects::Effects;
use self::image::Image;
use self::layout::Layout;
use self::lowering::{Lowering, erased};
use self::runtime::{Builtin, Runtime};
use crate::code::{Bodies, Symbol};
use crate::delay::{Limits, delay_allocations};
use crate::error::{Bug, Error};
use crate::heap::{HeapModel, HeapSections, References};
use crate::options::Options;
use crate::stages::{Stages, rewrite_functions};
use crate::survey::Survey;

/// The size of the root stack in bytes, unless the program limits its own stack depth.
const DEFAULT_STACK: u32 = 8 << 20;
/// The bytes added to a limited root stack, for the frames outside recursions, which the limit does not count.
const STACK_MARGIN: u32 = 256 << 10;
/// The operands of delayed stores take slots on the root stack, so few are delayed.
const DELAY_LIMITS: Limits = Limits { objects: 8, stores: 16 };

/// The heap model for a program that [`lower`] has rewritten.
pub struct Linear {
    image: Image,
}

/// This model's functions and globals are methods and fields of the program, so it has no symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NoSymbol {}

impl Symbol for NoSymbol {}

/// Lowers all objects and exceptions in the program to memory accesses and branches.
pub fn lower(program: &mut Program, options: Options, stages: Stages<'_>) -> Result<Linear, Error> {
    // The limit counts eight bytes for a reference, which takes four here.
    let stack_bytes =
        options.stack_limit.map_or(DEFAULT_STACK, |bytes| (bytes / 2 + STACK_MARGIN).next_multiple_of(STACK_MARGIN));
    let runtime = Runtime::new(program, stack_bytes).map_err(|bug| bug.in_module("runtime"))?;
    boundary::wrap(program, &runtime)?;
    let survey = Survey::new(program);
    // The calls of the collector's entries are about to be written, and only those that are called need to stay.
    program.roots.retain(|root| !matches!(root.kind, RootKind::Runtime(Hook::Heap(_))));
    survey.drop_unused_fields(program);
    let layout = Layout::new(program);
    let image = Image::new(program, &survey, &layout, stack_bytes).map_err(|bug| bug.in_module("image"))?;
    let effects = Effects::new(program, &survey, &runtime);

    let barrier = program[runtime.record_store].body.clone();
    for &method in survey.functions.iter().filter(|&&method| effects.of(method).uses_stack && !survey.is_export[method])
    {
        program.methods[method].params.push(Type::Int);
    }
    rewrite_functions(program, &survey.functions, |program, method, function| {
        let lowering = Lowering {
            program,
            survey: &survey,
            layout: &layout,
            image: &image,
            runtime: &runtime,
            effects: &effects,
            options,
        };
        stages.run("objects", program, method, function, |function| {
            delay_allocations(function, DELAY_LIMITS, layout.referent);
            expand::expand(lowering, method, function, barrier.as_ref())
        })?;
        stages.run("roots", program, method, function, |function| roots::save_roots(lowering, method, function))
    })?;

    erase_signatures(program);
    widen::widen_signatures(program, &survey, options);
    rewrite_functions(program, &survey.functions, |program, method, function| {
        stages.run("erase", program, method, function, |function| {
            erase(function, &image, &runtime)?;
            widen::widen_values(program, method, function);
            Ok(())
        })
    })?;
    Ok(Linear { image })
}

fn erase_signatures(program: &mut Program) {
    for method in program.methods.values_mut() {
        method.params.iter_mut().chain([&mut method.result]).for_each(|ty| *ty = erased(*ty));
        // WebAssembly 2.0 has no tail calls, which a dispatcher would make.
        if method.role == Role::Dispatcher {
            method.role = Role::Ordinary;
        }
    }
}

/// Turns references into ints, and drops the calls that only kept a reference alive.
fn erase(function: &mut Function, image: &Image, runtime: &Runtime) -> Result<(), Bug> {
    for inst in function.values.values_mut() {
        inst.ty = erased(inst.ty);
        if let Op::Const(constant @ (Constant::Null | Constant::Object(_))) = inst.op {
            inst.op = Op::Const(Constant::Int(image.address_of(constant)? as i32));
        }
    }
    let is_keep = |op| matches!(op, Op::Call(callee) if runtime.builtin(callee) == Some(Builtin::Keep));
    function.blocks.values_mut().for_each(|block| block.insts.retain(|&value| !is_keep(function.values[value].op)));
    Ok(())
}

impl HeapModel<NoSymbol> for Linear {
    fn references(&self) -> Option<&dyn References<NoSymbol>> {
        None
    }

    fn reserved_bytes(&self) -> usize {
        self.image.end() as usize
    }

    fn finish(&self, _: &mut Bodies<NoSymbol>) -> Result<HeapSections<NoSymbol>, Bug> {
        let mut data = DataSection::new();
        for (address, bytes) in self.image.segments() {
            data.active(0, &ConstExpr::i32_const(address as i32), bytes);
        }
        Ok(HeapSections {
            features: WasmFeatures::WASM2,
            types: TypeSection::new(),
            type_count: 0,
            exception: None,
            globals: FxHashMap::default(),
            start: None,
            data,
            data_end: self.reserved_bytes(),
            function_names: FxHashMap::default(),
            type_names: None,
        })
    }
}
