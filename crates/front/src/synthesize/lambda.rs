//! Lambdas and method references: a class per call site, as `LambdaMetafactory` specifies.

use std::borrow::Cow;
use std::rc::Rc;

use cortado_abi::{self as abi, MemberKind};
use cortado_classfile::{Dynamic, FieldFlags, Loadable, MethodDescriptor, MethodFlags, MethodHandle};
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, FieldId, Value};
use cortado_reflect::Asker;
use cortado_universe::{Fallible, Unit};

use super::call_sites::{class_constant, handle_type, invoke_handle, wrong_arguments};
use crate::emitter::Emitter;

const FLAG_SERIALIZABLE: i32 = 1;
const FLAG_MARKERS: i32 = 2;
const FLAG_BRIDGES: i32 = 4;

struct Lambda<'a> {
    host: ClassId,
    target: MethodHandle<'a>,
    captures: Vec<FieldId>,
    /// The descriptor of the interface's method with its type variables filled in.
    instantiated: String,
}

pub fn lambda<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Unit<'a>,
    site: &Dynamic<'a>,
    arguments: &[Loadable<'a>],
    captured: &[Value],
) -> Fallible<Value> {
    let [Loadable::MethodType(erased), Loadable::MethodHandle(target), Loadable::MethodType(instantiated), extras @ ..] =
        arguments
    else {
        return Err(wrong_arguments());
    };
    let factory = MethodDescriptor::parse(&site.descriptor)?;
    let interface = emitter.universe.type_of(factory.result().ok_or_else(wrong_arguments)?)?;
    let extras = Extras::read(extras)?;
    let mut interfaces = vec![interface];
    for marker in extras.markers {
        interfaces.push(class_constant(emitter, unit, marker)?);
    }
    interfaces.extend(extras.is_serializable.then_some(ClassId::SERIALIZABLE));
    if !interfaces.iter().all(|&interface| emitter.universe.is_interface(interface)) {
        return Err(wrong_arguments());
    }
    let class = emitter.universe.define_hidden(emitter.class, "Lambda", ClassId::OBJECT, interfaces);
    let flags = FieldFlags::PRIVATE | FieldFlags::FINAL;
    let captures = (1..).zip(factory.parameters());
    let captures = captures
        .map(|(number, ty)| emitter.universe.define_field(class, &format!("arg${number}"), &ty.to_string(), flags));
    let lambda = Rc::new(Lambda {
        captures: captures.collect::<Fallible<_>>()?,
        host: emitter.class,
        target: MethodHandle { kind: target.kind, member: unit.member(target.member.clone()) },
        instantiated: unit.descriptor(instantiated.clone()).into_owned(),
    });
    for descriptor in [erased].into_iter().chain(extras.bridges) {
        let lambda = lambda.clone();
        let source = emitter.recipes.source(move |emitter| lambda.forward(emitter));
        let descriptor = unit.descriptor(descriptor.clone());
        emitter.universe.define_method(class, (&site.name, &descriptor), MethodFlags::PUBLIC, source)?;
    }

    if extras.is_serializable {
        let names = [emitter.universe.program[interface].name.to_string(), site.name.to_string(), erased.to_string()];
        let lambda = lambda.clone();
        let source = emitter.recipes.source(move |emitter| lambda.write_replace(emitter, &names));
        let flags = MethodFlags::PRIVATE | MethodFlags::FINAL;
        emitter.universe.define_method(class, ("writeReplace", "()Ljava/lang/Object;"), flags, source)?;
    }

    new_lambda(emitter, class, &lambda.captures, captured)
}

fn new_lambda(
    emitter: &mut Emitter<'_, '_>,
    class: ClassId,
    fields: &[FieldId],
    captured: &[Value],
) -> Fallible<Value> {
    // As on HotSpot, a lambda that captures nothing has a single instance.
    if captured.is_empty() {
        emitter.initialize(class);
        let instance = objects::allocate(emitter.universe, class);
        return Ok(emitter.constant(Constant::Object(instance)));
    }
    let instance = emitter.new_object(class)?;
    fields.iter().zip(captured).for_each(|(&field, &value)| _ = emitter.set(field, Some(instance), value));
    Ok(instance)
}

/// The arguments that only `altMetafactory` takes.
#[derive(Default)]
struct Extras<'l, 'a> {
    is_serializable: bool,
    markers: &'l [Loadable<'a>],
    /// Further descriptors of the interface's method.
    bridges: Vec<&'l Cow<'a, str>>,
}

impl<'l, 'a> Extras<'l, 'a> {
    fn read(arguments: &'l [Loadable<'a>]) -> Fallible<Self> {
        let Some((Loadable::Int(flags), mut lists)) = arguments.split_first() else { return Ok(Extras::default()) };
        let markers = take_list(&mut lists, flags & FLAG_MARKERS != 0)?;
        let bridges = take_list(&mut lists, flags & FLAG_BRIDGES != 0)?.iter().map(|bridge| match bridge {
            Loadable::MethodType(descriptor) => Ok(descriptor),
            _ => Err(wrong_arguments()),
        });
        Ok(Extras {
            is_serializable: flags & FLAG_SERIALIZABLE != 0,
            markers,
            bridges: bridges.collect::<Fallible<_>>()?,
        })
    }
}

/// Takes a count and that many arguments off the front of `arguments`, if the list is there.
fn take_list<'l, 'a>(arguments: &mut &'l [Loadable<'a>], is_there: bool) -> Fallible<&'l [Loadable<'a>]> {
    match arguments {
        _ if !is_there => Ok(&[]),
        [Loadable::Int(count), rest @ ..] => {
            let (list, rest) = rest.split_at_checked(*count as usize).ok_or_else(wrong_arguments)?;
            *arguments = rest;
            Ok(list)
        }
        _ => Err(wrong_arguments()),
    }
}

impl<'a> Lambda<'a> {
    fn forward(&self, emitter: &mut Emitter<'_, 'a>) -> Fallible<()> {
        let own = emitter.universe.type_of_method(emitter.method)?;
        let instantiated = emitter.universe.method_type(&self.instantiated)?;
        let target = handle_type(emitter, &self.target)?;
        let (captured_types, passed_types) =
            target.params.split_at_checked(self.captures.len()).ok_or_else(wrong_arguments)?;
        let program = &emitter.universe.program;
        if own.params.len() != passed_types.len()
            || instantiated.params.len() != passed_types.len()
            || self
                .captures
                .iter()
                .zip(captured_types)
                .any(|(&field, &ty)| program[ty].kind() != Some(program[field].kind))
        {
            return Err(wrong_arguments());
        }
        let params = emitter.params();
        let mut args: Vec<Value> = self.captures.iter().map(|&field| emitter.get(field, Some(params[0]))).collect();
        for (index, &param) in params[1..].iter().enumerate() {
            let checked = emitter.adapt(param, own.params[index], instantiated.params[index])?;
            args.push(emitter.adapt(checked, instantiated.params[index], passed_types[index])?);
        }
        let result = invoke_handle(emitter, &self.target, self.host, &args)?;
        emitter.return_as(result, target.result, own.result)
    }

    /// Makes the `SerializedLambda`, given the name of the interface and the name and descriptor of its method.
    fn write_replace(&self, emitter: &mut Emitter<'_, 'a>, implemented: &[String; 3]) -> Fallible<()> {
        emitter.reflector().expose(self.host, MemberKind::Method, Some("$deserializeLambda$"), false, Asker::Code)?;
        let (this, class) = (emitter.params()[0], emitter.universe.class(abi::serialized_lambda::CLASS)?);
        let values: Vec<Value> = self.captures.iter().map(|&field| emitter.get(field, Some(this))).collect();
        let types: Vec<ClassId> =
            self.captures.iter().map(|&field| ClassId::of(emitter.universe.program[field].kind)).collect();
        let mut args = vec![emitter.new_object(class)?, emitter.mirror(self.host)?];
        for text in implemented {
            args.push(emitter.symbol(text)?);
        }
        args.push(emitter.int(self.target.kind as i32));
        let member = &self.target.member;
        for text in [&*member.class, &member.name, &member.descriptor, &self.instantiated] {
            args.push(emitter.symbol(text)?);
        }
        args.push(emitter.boxed_array(&values, &types)?);
        emitter.call_known(abi::serialized_lambda::NEW, &args)?;
        emitter.ret(args[0]);
        Ok(())
    }
}
