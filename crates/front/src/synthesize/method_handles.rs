//! Calls of `invokeExact` and `invoke`.
//!
//! A method handle is a tree of the runtime's `Handle`s, which runs on boxed arguments. Where the handle is a constant,
//! the tree is read here and unfolded into plain code. A node of a kind that only the runtime knows is called with
//! boxed arguments.

use cortado_abi::{self as abi, Access, FieldName};
use cortado_classfile::HandleKind;
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, Edge, Exit, Kind, ObjectId, Type, Value};
use cortado_universe::{Fallible, Member, MethodType};

use super::call_sites::wrong_arguments;
use super::stubs::invoke_member;
use crate::emitter::Emitter;

/// Branches can share their subtrees, so a small tree could unfold into any amount of code.
const MAX_UNFOLDED_NODES: usize = 500;

pub fn call_handle(emitter: &mut Emitter<'_, '_>, handle: Option<ObjectId>) -> Fallible<()> {
    let is_exact = &*emitter.universe.program[emitter.method].name == abi::method_handle::INVOKE_EXACT.name;
    let (called, params) = (emitter.universe.type_of_method(emitter.method)?, emitter.params());
    let result = match handle {
        Some(handle) if takes_call(emitter, handle, &called, is_exact)? => {
            call_converted(emitter, handle, &called, &params[1..], &mut { MAX_UNFOLDED_NODES })?
        }
        _ => {
            let args = [
                params[0],
                method_type_constant(emitter, &called)?,
                emitter.boxed_array(&params[1..], &called.params)?,
            ];
            let call = if is_exact { abi::method_handle::CALL_EXACTLY } else { abi::method_handle::CALL };
            let result = emitter.call_known(call, &args)?;
            emitter.unbox_exactly(result, called.result)?
        }
    };
    emitter.return_as(result, called.result, called.result)
}

pub fn method_type_constant(emitter: &mut Emitter<'_, '_>, ty: &MethodType) -> Fallible<Value> {
    let params = emitter.image.class_array(emitter.universe, &ty.params)?;
    let args = [emitter.mirror(ty.result)?, emitter.constant(params)];
    Ok(emitter.call_known(abi::method_type::CONSTANT, &args)?)
}

fn call_converted(
    emitter: &mut Emitter<'_, '_>,
    node: ObjectId,
    called: &MethodType,
    args: &[Value],
    budget: &mut usize,
) -> Fallible<Value> {
    let own = type_of_handle(emitter, node)?;
    let types = called.params.iter().zip(&own.params);
    let args = args.iter().zip(types).map(|(&arg, (&from, &to))| emitter.convert_implicitly(arg, from, to));
    let args = args.collect::<Fallible<Vec<_>>>()?;
    let result = unfold(emitter, node, &args, budget)?;
    emitter.convert_implicitly(result, own.result, called.result)
}

/// Writes the code of a node, for arguments that have the node's own types. `budget` is how many more nodes may become
/// code.
fn unfold(emitter: &mut Emitter<'_, '_>, node: ObjectId, args: &[Value], budget: &mut usize) -> Fallible<Value> {
    *budget = budget.saturating_sub(1);
    let ty = type_of_handle(emitter, node)?;
    match if *budget > 0 { node_class(emitter, node) } else { "" } {
        abi::direct_handle::CLASS
            if emitter.reflection.subject(part(emitter, node, abi::direct_handle::MEMBER)?).is_some() =>
        {
            unfold_direct(emitter, node, args)
        }
        abi::identity_handle::CLASS => Ok(args.first().copied().unwrap_or_else(|| emitter.null())),
        abi::varargs_handle::CLASS => unfold(emitter, child(emitter, node, abi::varargs_handle::TARGET)?, args, budget),
        abi::converted_handle::CLASS if part(emitter, node, abi::converted_handle::IS_EXPLICIT)?.is_zero() => {
            call_converted(emitter, child(emitter, node, abi::converted_handle::TARGET)?, &ty, args, budget)
        }
        abi::arranged_handle::CLASS => unfold_arranged(emitter, node, args, budget),
        abi::filtered_handle::CLASS => {
            let (target, filter) = (
                child(emitter, node, abi::filtered_handle::TARGET)?,
                child(emitter, node, abi::filtered_handle::FILTER)?,
            );
            let (start, consumed) = (
                number(emitter, node, abi::filtered_handle::POSITION)?,
                number(emitter, node, abi::filtered_handle::CONSUMED)?,
            );
            let (filter_type, mut args) = (type_of_handle(emitter, filter)?, args.to_vec());
            let result = unfold(emitter, filter, &args[start..][..filter_type.params.len()], budget)?;
            args.splice(start..start + consumed, (filter_type.result != ClassId::VOID).then_some(result));
            unfold(emitter, target, &args, budget)
        }
        abi::guarded_handle::CLASS => unfold_guarded(emitter, node, args, ty.result, budget),
        _ => {
            let args = [emitter.constant(Constant::Object(node)), emitter.boxed_array(args, &ty.params)?];
            let result = emitter.call_known(abi::method_handle::APPLY, &args)?;
            emitter.unbox_exactly(result, ty.result)
        }
    }
}

fn unfold_direct(emitter: &mut Emitter<'_, '_>, node: ObjectId, args: &[Value]) -> Fallible<Value> {
    let kind = HandleKind::from_byte(number(emitter, node, abi::direct_handle::KIND)? as u8);
    Ok(
        match (
            emitter.reflection.subject(part(emitter, node, abi::direct_handle::MEMBER)?).ok_or_else(wrong_arguments)?,
            kind,
            args,
        ) {
            (Member::Method(method), Some(HandleKind::InvokeSpecial), _) => {
                invoke_member(emitter, method, Access::Special, args)?
            }
            (Member::Method(method), ..) => invoke_member(emitter, method, Access::Invoke, args)?,
            (Member::Field(field), Some(HandleKind::PutField | HandleKind::PutStatic), [holder @ .., value]) => {
                emitter.set(field, holder.first().copied(), *value)
            }
            (Member::Field(field), ..) => emitter.get(field, args.first().copied()),
        },
    )
}

fn unfold_arranged(
    emitter: &mut Emitter<'_, '_>,
    node: ObjectId,
    args: &[Value],
    budget: &mut usize,
) -> Fallible<Value> {
    let (target, constants) =
        (child(emitter, node, abi::arranged_handle::TARGET)?, child(emitter, node, abi::arranged_handle::CONSTANTS)?);
    let sources =
        emitter.universe.program.heap[child(emitter, node, abi::arranged_handle::SOURCES)?].elements(Kind::Int);
    let sources: Vec<i32> = sources.filter_map(Constant::int).collect();
    let mut picked = Vec::new();
    for (source, ty) in sources.into_iter().zip(type_of_handle(emitter, target)?.params) {
        picked.push(match usize::try_from(source) {
            Ok(index) => args[index],
            Err(_) => {
                let constant = emitter.universe.program.heap[constants].element(Kind::Reference, !source as usize);
                let constant = emitter.constant(constant);
                emitter.unbox_exactly(constant, ty)?
            }
        });
    }
    unfold(emitter, target, &picked, budget)
}

fn unfold_guarded(
    emitter: &mut Emitter<'_, '_>,
    node: ObjectId,
    args: &[Value],
    result: ClassId,
    budget: &mut usize,
) -> Fallible<Value> {
    let holds = unfold(emitter, child(emitter, node, abi::guarded_handle::TEST)?, args, budget)?;
    let ((taken, other), join) = (emitter.branch(holds), emitter.function.add_block());
    let ty: Option<Type> = emitter.universe.program[result].kind().map(Kind::ty);
    let joined = ty.map(|ty| emitter.function.add_param(join, ty));
    for (block, name) in [(taken, abi::guarded_handle::TARGET), (other, abi::guarded_handle::FALLBACK)] {
        emitter.block = block;
        let value = unfold(emitter, child(emitter, node, name)?, args, budget)?;
        emitter.exit(Exit::jump(Edge::new(join, joined.map(|_| value).as_slice())));
    }
    emitter.block = join;
    Ok(joined.unwrap_or_else(|| emitter.null()))
}

/// Whether the handle accepts a call of this type without collecting varargs.
fn takes_call(emitter: &mut Emitter<'_, '_>, handle: ObjectId, called: &MethodType, is_exact: bool) -> Fallible<bool> {
    let Ok(own) = type_of_handle(emitter, handle) else { return Ok(false) };
    let may_convert = !is_exact && node_class(emitter, handle) != abi::varargs_handle::CLASS;
    Ok(own == *called || may_convert && emitter.universe.is_adaptable(called, &own)?)
}

/// A final field of a node.
fn part(emitter: &Emitter<'_, '_>, node: ObjectId, name: FieldName) -> Fallible<Constant> {
    objects::get_named(emitter.universe, node, name).ok_or_else(wrong_arguments)
}

fn child(emitter: &Emitter<'_, '_>, node: ObjectId, name: FieldName) -> Fallible<ObjectId> {
    part(emitter, node, name)?.object().ok_or_else(wrong_arguments)
}

fn number(emitter: &Emitter<'_, '_>, node: ObjectId, name: FieldName) -> Fallible<usize> {
    part(emitter, node, name)?.int().map(|number| number as usize).ok_or_else(wrong_arguments)
}

fn node_class<'e>(emitter: &'e Emitter<'_, '_>, node: ObjectId) -> &'e str {
    &emitter.universe.program[emitter.universe.program.heap[node].class].name
}

fn type_of_handle(emitter: &Emitter<'_, '_>, node: ObjectId) -> Fallible<MethodType> {
    let ty = child(emitter, node, abi::method_handle::TYPE)?;
    let params =
        emitter.universe.program.heap[child(emitter, ty, abi::method_type::PARAMETERS)?].elements(Kind::Reference);
    let params: Option<_> = params.map(|mirror| emitter.image.mirrored(mirror)).collect();
    let ty = params.zip(emitter.image.mirrored(part(emitter, ty, abi::method_type::RESULT)?));
    ty.map(|(params, result)| MethodType { params, result }).ok_or_else(wrong_arguments)
}
