//! The linear-memory heap model, for WebAssembly 2.0. `docs/heap.md` describes it.
//!
//! [`lower`] rewrites the program into one that has only numbers, memory accesses and calls, which the rest of the back
//! end compiles like any other. The collector is Java, in the runtime's package `heap`, and is part of that program.

mod boundary;
mod effects;
mod expand;
mod image;
mod layout;
mod objects;
mod roots;
mod runtime;
mod widen;

use cortado_ir::{Constant, Function, MethodId, Op, Program, Role, Type};
use rayon::prelude::*;

use self::effects::Effects;
pub use self::image::Image;
use self::layout::Layout;
use self::runtime::{Builtin, Runtime};
use crate::delay::{Patience, delay_allocations};
use crate::survey::Survey;
use crate::{Error, Options};

/// The bytes of the root stack, unless the program limits its own depth.
const DEFAULT_STACK: u32 = 8 << 20;
/// Such a limit counts eight bytes for what takes four here, but leaves out the frames that do not recur.
const STACK_MARGIN: u32 = 256 << 10;
/// The operands of a store that waits must be kept on the root stack meanwhile.
const PATIENCE: Patience = Patience { objects: 8, stores: 16 };

/// What the lowering of each function reads.
#[derive(Clone, Copy)]
struct Lowering<'a> {
    program: &'a Program,
    survey: &'a Survey,
    layout: &'a Layout,
    image: &'a Image,
    runtime: &'a Runtime,
    effects: &'a Effects,
    options: Options,
}

/// Takes all objects and exceptions out of the program, and gives the memory that it starts with.
pub fn lower(program: &mut Program, options: Options) -> Result<Image, Error> {
    let stack_bytes =
        options.stack_limit.map_or(DEFAULT_STACK, |bytes| (bytes / 2 + STACK_MARGIN).next_multiple_of(STACK_MARGIN));
    let runtime = Runtime::new(program, stack_bytes)?;
    boundary::wrap(program, &runtime)?;
    let survey = Survey::new(program);
    program.roots.retain(|root| root.export_name().is_some());
    let layout = Layout::new(program, &survey);
    let image = Image::new(program, &survey, &layout, stack_bytes);
    let effects = Effects::new(program, &survey, &runtime);
    let lowering = Lowering {
        program,
        survey: &survey,
        layout: &layout,
        image: &image,
        runtime: &runtime,
        effects: &effects,
        options,
    };
    let lowered: Vec<_> =
        survey.functions.par_iter().map(|&id| (lowering.params_of(id), lowering.function(id))).collect();

    for (&id, (params, body)) in survey.functions.iter().zip(lowered) {
        let method = &mut program.methods[id];
        (method.params, method.body) = (params, body);
        // There are no tail calls.
        method.role = if method.role == Role::Dispatcher { Role::Ordinary } else { method.role };
    }
    for method in program.methods.values_mut() {
        method.params.iter_mut().chain([&mut method.result]).for_each(|ty| *ty = erased(*ty));
    }
    program.exports_exceptions = false;
    Ok(image)
}

impl Lowering<'_> {
    fn function(self, method: MethodId) -> Option<Function> {
        let mut function = self.program[method].body.clone()?;
        delay_allocations(&mut function, PATIENCE, self.layout.referent);
        let mut function = expand::expand(self, method, function);
        roots::save_roots(self, method, &mut function);
        self.erase(&mut function);
        self.widen(method, &mut function);
        Some(function)
    }

    /// Makes references plain ints.
    fn erase(self, function: &mut Function) {
        for value in function.values.keys() {
            let inst = &mut function.values[value];
            inst.ty = erased(inst.ty);
            match inst.op {
                Op::Const(constant @ (Constant::Null | Constant::Object(_))) => {
                    inst.op = Op::Const(Constant::Int(self.image.address_of(constant) as i32));
                }
                Op::Call(callee) if self.runtime.builtin(callee) == Some(Builtin::Keep) => function.remove(value),
                _ => {}
            }
        }
    }
}

fn erased(ty: Type) -> Type {
    if matches!(ty, Type::Null | Type::Ref(_) | Type::Elements(_)) { Type::Int } else { ty }
}
