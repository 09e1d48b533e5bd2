//! The code of methods with `@Import` or `@WasmTextCode`, and of the members of views.
//!
//! The front end calls these writers when it needs such a method. They keep no state: `glue/imports.rs` and
//! `glue/views.rs` later describe each written import to the loader.

use cortado_abi as abi;
use cortado_front::{Emitter, ForeignWriter};
use cortado_ir::{ClassId, Condition, Import, Kind, MethodId, Op, Value};
use cortado_universe::{Declaration, DeclarationId, Directive, Error, Fallible, Foreign, Source, Universe};

use crate::function_type::FunctionType;
use crate::members::{Described, describe, require_primitives};
use crate::view_member::ViewMember;
use crate::wasm_text::assemble;

const WASI: &str = "wasi_snapshot_preview1";
/// The module of all imports that the loader converts values for.
pub const JS: &str = "js";
const INT: ClassId = ClassId::of(Kind::Int);

pub fn foreign_writer(for_javascript: bool) -> ForeignWriter {
    if for_javascript { write_for_javascript } else { write_for_wasi }
}

/// The name of the import of module [`JS`] that stands for a declaration, if the loader converts its values.
pub fn javascript_symbol(id: DeclarationId, declaration: &Declaration) -> Option<String> {
    let is_converted = matches!(&declaration.directive, Directive::Import { module, .. } if module != WASI);
    is_converted.then(|| format!("import#{}", id.as_u32()))
}

fn write_for_javascript(emitter: &mut Emitter<'_, '_>, foreign: Foreign) -> Fallible<()> {
    match foreign {
        Foreign::Declared(id) => write_converted(emitter, id),
        Foreign::ViewMember(declared) => write_view_member(emitter, declared),
    }
}

fn write_for_wasi(emitter: &mut Emitter<'_, '_>, foreign: Foreign) -> Fallible<()> {
    match foreign {
        Foreign::Declared(id) => write_plain(emitter, id),
        Foreign::ViewMember(declared) => {
            let problem = "a view needs a JavaScript host; build with --target js".to_owned();
            Err(Error::Class { origin: emitter.universe.program.method_name(declared), problem }.into())
        }
    }
}

fn write_view_member(emitter: &mut Emitter<'_, '_>, declared: MethodId) -> Fallible<()> {
    let member = ViewMember::of(emitter.universe, declared)?;
    let (params, result) = (member.crossing.param_classes(), member.crossing.result.class);
    let function_type = FunctionType { receiver: member.has_receiver.then_some(member.view), params: &params, result };
    let import = declare_import(emitter.universe, Import::new(JS, &member.symbol()), function_type)?;
    let (mut args, erased) = (emitter.params(), emitter.universe.type_of_method(emitter.method)?);
    for (arg, (&from, &to)) in
        args[usize::from(member.has_receiver)..].iter_mut().zip(erased.params.iter().zip(&params))
    {
        *arg = emitter.adapt(*arg, from, to)?;
    }
    let value = call_host(emitter, import, &args, result);
    emitter.ret(if member.is_chained { args[0] } else { value });
    Ok(())
}

fn write_converted(emitter: &mut Emitter<'_, '_>, id: DeclarationId) -> Fallible<()> {
    let declaration = &emitter.universe.declarations()[id];
    let Some(symbol) = javascript_symbol(id, declaration) else { return write_plain(emitter, id) };
    let described = describe(emitter.universe, emitter.method)?;
    match declaration.directive {
        Directive::Import { is_async: true, .. } => call_async(emitter, &symbol, &described),
        _ => forward(emitter, Import::new(JS, &symbol), &described, described.result.class),
    }
}

/// Writes a call of Wasm text, or of an import whose values nothing converts.
fn write_plain(emitter: &mut Emitter<'_, '_>, id: DeclarationId) -> Fallible<()> {
    let (declaration, described) = (&emitter.universe.declarations()[id], describe(emitter.universe, emitter.method)?);
    let result = described.result.class;
    match &declaration.directive {
        Directive::Import { module, name, .. } => {
            require_primitives(emitter.universe, &described).map_err(|problem| declaration.error(problem))?;
            forward(emitter, Import::new(module, name), &described, result)
        }
        Directive::Text(code) => {
            let import = Import { code: Some(assemble(declaration, code)?), ..Import::new("", "text") };
            // The text can return any reference that it has kept, so its result is cast.
            let is_reference = emitter.universe.program[emitter.method].result.is_reference();
            forward(emitter, import, &described, if is_reference { ClassId::OBJECT } else { result })
        }
        _ => Err(declaration.error("this annotation cannot stand in for code").into()),
    }
}

/// Passes the method's arguments to an import whose result has the type `returned`.
fn forward(emitter: &mut Emitter<'_, '_>, import: Import, described: &Described, returned: ClassId) -> Fallible<()> {
    let import =
        declare_import(emitter.universe, import, FunctionType::function(&described.param_classes(), returned))?;
    let value = call_host(emitter, import, &emitter.params(), returned);
    emitter.return_as(value, returned, described.result.class)
}

pub fn declare_import(universe: &mut Universe<'_>, import: Import, ty: FunctionType<'_>) -> Result<MethodId, Error> {
    let method = ty.define(universe, &import.name, Source::Import)?;
    universe.program.methods[method].import = Some(import);
    Ok(method)
}

/// Writes a method that calls the import `SYMBOL(ticket, arguments...)`, waits until JavaScript passes the ticket
/// to the export `settled#`, and gets the outcome from the import `result#SYMBOL(ticket)`.
fn call_async(emitter: &mut Emitter<'_, '_>, symbol: &str, described: &Described) -> Fallible<()> {
    let (params, result) = ([&[INT][..], &described.param_classes()].concat(), described.result.class);
    let start =
        declare_import(emitter.universe, Import::new(JS, symbol), FunctionType::function(&params, ClassId::VOID))?;
    let fetch = Import::new(JS, &format!("result#{symbol}"));
    let fetch = declare_import(emitter.universe, fetch, FunctionType::function(&[INT], result))?;
    emitter.call_known(abi::threading::REQUIRE, &[])?;
    let ticket = emitter.call_known(abi::event_loop::NEW_TICKET, &[])?;
    let args = [&[ticket][..], &emitter.params()].concat();
    emitter.effect(Op::Call(start), &args);
    emitter.call_known(abi::event_loop::AWAIT, &[ticket])?;
    let value = call_host(emitter, fetch, &[ticket], result);
    emitter.return_as(value, result, result)
}

/// Calls an import, and makes its result a proper value of the type `result`.
pub fn call_host(emitter: &mut Emitter<'_, '_>, import: MethodId, args: &[Value], result: ClassId) -> Value {
    let ty = emitter.universe.program[import].result;
    let value = emitter.emit(Op::Call(import), args, ty);
    admit(emitter, value, result)
}

/// The host may pass any int for a narrower type.
pub fn admit(emitter: &mut Emitter<'_, '_>, value: Value, class: ClassId) -> Value {
    match emitter.universe.program[class].kind() {
        Some(Kind::Boolean) => {
            let zero = emitter.int(0);
            emitter.compare(Condition::Ne, value, zero)
        }
        Some(kind) => emitter.convert(value, kind),
        None => value,
    }
}
