//! Calls of `invokeExact` and `invoke`.
//!
//! A method handle is a tree of the runtime's `Handle`s, which runs on boxed arguments. Where the handle is a constant,
//! the tree is read here and becomes plain code, down to the kinds of node that only the runtime knows.

use cortado_classfile::{HandleKind, MethodFlags};
use cortado_ir::{ClassId, Constant, Edge, Exit, Kind, MethodId, ObjectId, Type, Value};

use super::adapt::{MethodType, box_name};
use super::call_sites::wrong_arguments;
use crate::emitter::Emitter;
use crate::error::{Error, Fallible};
use crate::names::METHOD_HANDLE;
use crate::reflect::{Access, Member};
use crate::world::{Selector, Source, World};

const NODES: &str = "cortado/runtime/invoke/";
/// Branches can share their subtrees, so a small tree could unfold into any amount of code.
const MAX_UNFOLDED_NODES: usize = 500;

impl World<'_> {
    pub fn is_handle_call(&self, selector: Selector) -> bool {
        self.is_polymorphic(selector.method) && &*self.program[selector.class].name == METHOD_HANDLE
    }

    /// What such a call runs on this handle, or on any.
    pub fn handle_call(&mut self, handle: Option<ObjectId>, selector: Selector) -> Result<MethodId, Error> {
        if let Some(&method) = self.handle_calls.get(&(handle, selector)) {
            return Ok(method);
        }
        let (name, descriptor) = self.signature_of(selector.method);
        let source = Source::synthetic(move |emitter| emitter.call_handle(handle));
        let method = self.define_unlisted(selector.class, (&name, &descriptor), MethodFlags::PUBLIC, source)?;
        self.handle_calls.insert((handle, selector), method);
        Ok(method)
    }

    /// Whether a call of this type gets through to the handle, with no arguments to collect.
    fn takes_call(&mut self, handle: ObjectId, called: &MethodType, is_exact: bool) -> Fallible<bool> {
        let Ok(own) = self.type_of_handle(handle) else { return Ok(false) };
        let may_convert = !is_exact && self.node_kind(handle) != "Varargs";
        Ok(own == *called || may_convert && self.is_adaptable(called, &own)?)
    }

    /// A final field of a node.
    fn part(&self, node: ObjectId, name: &str) -> Fallible<Constant> {
        self.field_of(node, name).and_then(|field| self.program.field_value(node, field)).ok_or_else(wrong_arguments)
    }

    fn child(&self, node: ObjectId, name: &str) -> Fallible<ObjectId> {
        self.part(node, name)?.object().ok_or_else(wrong_arguments)
    }

    fn number(&self, node: ObjectId, name: &str) -> Fallible<usize> {
        self.part(node, name)?.int().map(|number| number as usize).ok_or_else(wrong_arguments)
    }

    fn node_kind(&self, node: ObjectId) -> &str {
        self.program[self.program.heap[node].class].name.strip_prefix(NODES).unwrap_or_default()
    }

    fn type_of_handle(&self, node: ObjectId) -> Fallible<MethodType> {
        let ty = self.child(node, "type")?;
        let params = self.program.heap[self.child(ty, "ptypes")?].elements(Kind::Reference);
        let params: Option<_> = params.map(|mirror| self.mirrored(mirror)).collect();
        let ty = params.zip(self.mirrored(self.part(ty, "rtype")?));
        ty.map(|(params, result)| MethodType { params, result }).ok_or_else(wrong_arguments)
    }
}

impl Emitter<'_, '_> {
    fn call_handle(&mut self, handle: Option<ObjectId>) -> Fallible<()> {
        let is_exact = &*self.world.program[self.method].name == "invokeExact";
        let (called, params) = (self.world.type_of_method(self.method)?, self.params());
        let result = match handle {
            Some(handle) if self.world.takes_call(handle, &called, is_exact)? => {
                self.call_converted(handle, &called, &params[1..], &mut { MAX_UNFOLDED_NODES })?
            }
            _ => {
                let args =
                    [params[0], self.method_type_constant(&called)?, self.boxed_array(&params[1..], &called.params)?];
                let descriptor = "(Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/Object;";
                let name = if is_exact { "callExactly" } else { "call" };
                let result = self.call_known(METHOD_HANDLE, (name, descriptor), &args)?;
                self.unbox_exactly(result, called.result)?
            }
        };
        self.return_as(result, called.result, called.result)
    }

    pub fn method_type_constant(&mut self, ty: &MethodType) -> Fallible<Value> {
        let params = self.world.class_array(&ty.params)?;
        let args = [self.mirror(ty.result)?, self.constant(params)];
        let descriptor = "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;";
        Ok(self.call_known("java/lang/invoke/MethodType", ("constant", descriptor), &args)?)
    }

    /// Turns an `Object` that should be of type `ty`, or of its box, into a value of that type.
    pub fn unbox_exactly(&mut self, value: Value, ty: ClassId) -> Fallible<Value> {
        let expected = match self.world.program[ty].kind() {
            None => return Ok(value),
            Some(Kind::Reference) => ty,
            Some(kind) => self.world.class(&box_name(kind))?,
        };
        let value = self.cast(value, expected)?;
        self.adapt(value, expected, ty)
    }

    /// Converts as `asType` does.
    pub fn convert_implicitly(&mut self, value: Value, from: ClassId, to: ClassId) -> Fallible<Value> {
        let kinds = (self.world.program[from].kind(), self.world.program[to].kind());
        if kinds.0 != Some(Kind::Reference)
            || matches!(kinds.1, None | Some(Kind::Reference))
            || self.world.unboxed(from).is_some()
        {
            return self.adapt(value, from, to);
        }
        let (args, descriptor) = ([value, self.mirror(to)?], "(Ljava/lang/Object;Ljava/lang/Class;)Ljava/lang/Object;");
        let boxed = self.call_known(&format!("{NODES}Converted"), ("implicitly", descriptor), &args)?;
        self.unbox_exactly(boxed, to)
    }

    fn call_converted(
        &mut self,
        node: ObjectId,
        called: &MethodType,
        args: &[Value],
        budget: &mut usize,
    ) -> Fallible<Value> {
        let own = self.world.type_of_handle(node)?;
        let types = called.params.iter().zip(&own.params);
        let args = args.iter().zip(types).map(|(&arg, (&from, &to))| self.convert_implicitly(arg, from, to));
        let args = args.collect::<Fallible<Vec<_>>>()?;
        let result = self.unfold(node, &args, budget)?;
        self.convert_implicitly(result, own.result, called.result)
    }

    /// Does what a node does with arguments of its own types. `budget` is how many more nodes may become code.
    fn unfold(&mut self, node: ObjectId, args: &[Value], budget: &mut usize) -> Fallible<Value> {
        *budget = budget.saturating_sub(1);
        let (world, ty) = (&*self.world, self.world.type_of_handle(node)?);
        match if *budget > 0 { world.node_kind(node) } else { "" } {
            "Direct" if world.subject(world.part(node, "member")?).is_some() => self.unfold_direct(node, args),
            "Identity" => Ok(args.first().copied().unwrap_or_else(|| self.null())),
            "Varargs" => self.unfold(world.child(node, "target")?, args, budget),
            "Converted" if world.part(node, "isExplicit")?.is_zero() => {
                self.call_converted(world.child(node, "target")?, &ty, args, budget)
            }
            "Arranged" => self.unfold_arranged(node, args, budget),
            "Filtered" => {
                let (target, filter) = (world.child(node, "target")?, world.child(node, "filter")?);
                let (start, consumed) = (world.number(node, "position")?, world.number(node, "consumed")?);
                let (filter_type, mut args) = (world.type_of_handle(filter)?, args.to_vec());
                let result = self.unfold(filter, &args[start..][..filter_type.params.len()], budget)?;
                args.splice(start..start + consumed, (filter_type.result != ClassId::VOID).then_some(result));
                self.unfold(target, &args, budget)
            }
            "Guarded" => self.unfold_guarded(node, args, ty.result, budget),
            _ => {
                let args = [self.constant(Constant::Object(node)), self.boxed_array(args, &ty.params)?];
                let result =
                    self.call_known(METHOD_HANDLE, ("apply", "([Ljava/lang/Object;)Ljava/lang/Object;"), &args)?;
                self.unbox_exactly(result, ty.result)
            }
        }
    }

    fn unfold_direct(&mut self, node: ObjectId, args: &[Value]) -> Fallible<Value> {
        let kind = HandleKind::from_byte(self.world.number(node, "kind")? as u8);
        Ok(match (self.world.subject(self.world.part(node, "member")?).ok_or_else(wrong_arguments)?, kind, args) {
            (Member::Method(method), Some(HandleKind::InvokeSpecial), _) => {
                self.invoke_member(method, Access::Special, args)?
            }
            (Member::Method(method), ..) => self.invoke_member(method, Access::Invoke, args)?,
            (Member::Field(field), Some(HandleKind::PutField | HandleKind::PutStatic), [holder @ .., value]) => {
                self.set(field, holder.first().copied(), *value)
            }
            (Member::Field(field), ..) => self.get(field, args.first().copied()),
        })
    }

    fn unfold_arranged(&mut self, node: ObjectId, args: &[Value], budget: &mut usize) -> Fallible<Value> {
        let (target, constants) = (self.world.child(node, "target")?, self.world.child(node, "constants")?);
        let sources = self.world.program.heap[self.world.child(node, "sources")?].elements(Kind::Int);
        let sources: Vec<i32> = sources.filter_map(Constant::int).collect();
        let mut picked = Vec::new();
        for (source, ty) in sources.into_iter().zip(self.world.type_of_handle(target)?.params) {
            picked.push(match usize::try_from(source) {
                Ok(index) => args[index],
                Err(_) => {
                    let constant = self.world.program.heap[constants].element(Kind::Reference, !source as usize);
                    let constant = self.constant(constant);
                    self.unbox_exactly(constant, ty)?
                }
            });
        }
        self.unfold(target, &picked, budget)
    }

    fn unfold_guarded(
        &mut self,
        node: ObjectId,
        args: &[Value],
        result: ClassId,
        budget: &mut usize,
    ) -> Fallible<Value> {
        let holds = self.unfold(self.world.child(node, "test")?, args, budget)?;
        let ((taken, other), join) = (self.branch(holds), self.function.add_block());
        let ty: Option<Type> = self.world.program[result].kind().map(Kind::ty);
        let joined = ty.map(|ty| self.function.add_param(join, ty));
        for (block, name) in [(taken, "target"), (other, "fallback")] {
            self.block = block;
            let value = self.unfold(self.world.child(node, name)?, args, budget)?;
            self.exit(Exit::jump(Edge::new(join, joined.map(|_| value).as_slice())));
        }
        self.block = join;
        Ok(joined.unwrap_or_else(|| self.null()))
    }
}
