//! Generates a wrapper for each export, and for each import through which the host may call back.
//!
//! The host knows nothing of the root stack or of pending exceptions, and must never see an address, since objects
//! move. So references cross as handles, which the runtime's `heap/Handles` keeps and the loader's `handles.mjs` uses.

use cortado_ir::{Builder, Import, Method, MethodId, Op, Program, Role, RootKind, Type, Value, Values};

use super::lowering::erased;
use super::runtime::{Handles, Runtime};
use crate::error::Error;
use crate::host_names::{WASI, loader};
use crate::survey::Survey;

pub fn wrap(program: &mut Program, runtime: &Runtime) -> Result<(), Error> {
    let survey = Survey::new(program);
    refuse_references_in_text(program, &survey)?;
    for &method in &survey.imports {
        let module = program[method].import.as_ref().map_or("", |import| &import.module);
        if !matches!(module, WASI | loader::SERVICES) && runtime.builtin(method).is_none() {
            let handles = runtime.handles.filter(|_| module == loader::USER_IMPORTS);
            wrap_import(program, runtime, method, handles);
        }
    }
    let raise = runtime.handles.map(|_| {
        let raise =
            Method { params: vec![Type::Int], result: Type::Void, ..with_signature_of(program, runtime.stack_top) };
        program.methods.push(Method {
            name: "raise".into(),
            import: Some(Import::new(loader::USER_IMPORTS, loader::RAISE)),
            ..raise
        })
    });
    let mut roots = std::mem::take(&mut program.roots);
    for root in roots.iter_mut().filter(|root| root.export_name().is_some()) {
        if let RootKind::Export(name) = &mut root.kind {
            name.extend(program[root.method].result.is_reference().then_some(loader::RETURNS_HANDLE));
        }
        root.method = wrap_export(program, root.method, runtime.handles.zip(raise));
    }
    program.roots = roots;
    Ok(())
}

fn refuse_references_in_text(program: &Program, survey: &Survey) -> Result<(), Error> {
    let is_refused = |&callee: &MethodId| {
        let Method { params, result, import, .. } = &program[callee];
        import.as_ref().is_some_and(|import| import.code.is_some())
            && params.iter().chain([result]).any(|ty| ty.is_reference())
    };
    for (&method, function) in survey.functions.iter().filter_map(|id| Some((id, program[*id].body.as_ref()?))) {
        if let Some(call) = function.insts().find(|inst| program.callee(inst.op).as_ref().is_some_and(is_refused)) {
            let declared = function.origins.get(call.position).map_or(method, |origin| origin.method);
            return Err(Error::TextReferences(program.method_name(declared)));
        }
    }
    Ok(())
}

/// A method with the same name and signature, and no code yet.
fn with_signature_of(program: &Program, method: MethodId) -> Method {
    let Method { class, name, descriptor, params, result, .. } = &program[method];
    Method {
        class: *class,
        name: name.clone(),
        descriptor: descriptor.clone(),
        params: params.clone(),
        result: *result,
        body: None,
        import: None,
        role: Role::Ordinary,
    }
}

/// Turns the import `method` into a wrapper, which saves the top of the root stack in a global for nested exports.
fn wrap_import(program: &mut Program, runtime: &Runtime, method: MethodId, handles: Option<Handles>) {
    let mut import = program.methods[method].import.take();
    let references = program[method].params.iter().enumerate().filter(|(_, ty)| ty.is_reference());
    let indices: Vec<String> = references.map(|(index, _)| index.to_string()).collect();
    if let Some(import) = import.as_mut().filter(|_| !indices.is_empty()) {
        import.name = [&import.name, loader::TAKES_HANDLES, &indices.join(",")].concat().into();
    }
    let host = program.methods.push(Method { import, ..with_signature_of(program, method) });
    let result = program[method].result;
    let mut builder = Builder::new(method, &program[method].params);
    let args: Values = builder.params().into_iter().map(|arg| to_host(&mut builder, arg, handles)).collect();
    let outer = builder.emit(Op::GetStatic(runtime.host_stack), &[], Type::Int);
    let top = builder.emit(Op::Call(runtime.stack_top), &[], Type::Int);
    builder.effect(Op::SetStatic(runtime.host_stack), &[top]);
    let value = builder.emit(Op::Call(host), &args, erased(result));
    builder.effect(Op::SetStatic(runtime.host_stack), &[outer]);
    // JavaScript has closed its handles by now, and has left the object that it returns or throws with the runtime.
    let answer = handles.map(|handles| builder.emit(Op::Call(handles.take_answer), &[], Type::OBJECT));
    builder.ret(answer.filter(|_| result.is_reference()).unwrap_or(value));
    program.methods[method].body = Some(builder.function);
}

/// Adds a wrapper that calls `method`. It passes an exception to the loader's `raise` if there is one, and else traps.
fn wrap_export(program: &mut Program, method: MethodId, javascript: Option<(Handles, MethodId)>) -> MethodId {
    let handles = javascript.map(|(handles, _)| handles);
    let params: Vec<Type> = program[method].params.iter().map(|&ty| erased(ty)).collect();
    let mut builder = Builder::new(program.methods.next_key(), &params);
    let (body, landing) = builder.attempt();

    builder.block = body;
    let mut args = builder.params();
    for (arg, ty) in args.iter_mut().zip(&program[method].params) {
        if let Some(handles) = handles.filter(|_| ty.is_reference()) {
            *arg = builder.emit(Op::Call(handles.resolve), &[*arg], Type::OBJECT);
        }
    }
    let value = builder.emit(Op::Call(method), &args, program[method].result);
    let value = to_host(&mut builder, value, handles);
    builder.ret(value);

    builder.block = landing;
    let exception = builder.emit(Op::Caught, &[], Type::OBJECT);
    if let Some((_, raise)) = javascript {
        let (reporting, last_landing) = builder.attempt();
        builder.block = reporting;
        let handle = to_host(&mut builder, exception, handles);
        builder.effect(Op::Call(raise), &[handle]);
        builder.block = last_landing;
        builder.emit(Op::Caught, &[], Type::OBJECT);
    }
    let name = format!("{}.export", program[method].name).into();
    program.methods.push(Method { name, params, body: Some(builder.function), ..with_signature_of(program, method) })
}

fn to_host(builder: &mut Builder, value: Value, handles: Option<Handles>) -> Value {
    match handles.filter(|_| builder.ty(value).is_reference()) {
        Some(handles) => builder.emit(Op::Call(handles.open), &[value], Type::Int),
        None => value,
    }
}
