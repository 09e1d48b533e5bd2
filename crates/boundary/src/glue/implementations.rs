//! Makes the classes whose instances stand for JavaScript functions and objects that implement an interface.

use cortado_classfile::{ClassFlags, MethodFlags};
use cortado_front::{Emitter, Invocation};
use cortado_ir::api::{Callable, Form, Implemented};
use cortado_ir::{ClassId, Exit, Import, Kind, MethodId};
use cortado_universe::{Error, Fallible, Universe};

use super::Glue;
use crate::exports::UncalledMethod;
use crate::foreign::{JS, call_host, declare_import};
use crate::function_type::FunctionType;
use crate::generics::Generic;
use crate::members::{Described, is_of_object, public_methods};

/// Interfaces whose instances are data, which JavaScript has types of its own for. So much of the JDK calls them that
/// another implementation would make a module much larger and slower.
const DATA: [&str; 5] = [
    "java/lang/CharSequence",
    "java/util/Collection",
    "java/util/Map",
    "java/util/concurrent/CompletionStage",
    "java/util/stream/BaseStream",
];

/// Whether a JavaScript object may implement the type.
pub fn is_implementable(universe: &Universe<'_>, class: ClassId) -> bool {
    let (info, program) = (&universe.classes[class], &universe.program);
    let is_sealed = info
        .unit
        .as_ref()
        .is_some_and(|unit| unit.file.attributes.find(&unit.file.pool, "PermittedSubclasses").is_some());
    let is_data = DATA.iter().filter_map(|name| universe.loaded(name)).any(|data| program.is_subtype(class, data));
    universe.is_interface(class) && !info.flags.contains(ClassFlags::ANNOTATION) && !is_sealed && !is_data
}

/// How Java calls the JavaScript values that stand for an interface.
#[derive(Default)]
pub struct Implementation {
    pub callback: Option<Callable>,
    pub methods: Vec<Implemented>,
}

impl Glue<'_, '_> {
    /// Makes the class for the type of this index, whose one abstract method is `function` if it is functional.
    pub(super) fn implement(
        &mut self,
        ty: &Generic,
        index: usize,
        function: Option<&Described>,
    ) -> Result<Implementation, Error> {
        let mut implementation = Implementation::default();
        let methods = self.methods_to_implement(ty, function)?;
        if methods.is_empty() {
            return Ok(implementation);
        }
        let class = self.universe.define_hidden(ty.class, "JavaScript", ClassId::OBJECT, vec![ty.class]);
        self.export_new(class, index)?;
        for (position, described) in methods.into_iter().enumerate() {
            let is_function = function.is_some_and(|function| function.method == described.method);
            let symbol = if is_function { format!("callback#{index}") } else { format!("method#{index}.{position}") };
            let name = self.universe.program[described.method].name.to_string();
            let is_optional = !self.is_abstract(described.method);
            let method = self.define_forwarder(class, &symbol, &described, is_optional)?;
            let mut callable = None;
            if is_function {
                callable = Some(self.call_to_javascript(&symbol, method, &described)?);
                implementation.callback.clone_from(&callable);
            } else {
                self.exports.uncalled.push(UncalledMethod { method, symbol, described, ty: index, position });
            }
            implementation.methods.push(Implemented { name, is_optional, callable });
        }
        Ok(implementation)
    }

    /// Tells the loader of a method that the program has turned out to call.
    pub fn describe_implemented(&mut self, called: &UncalledMethod) -> Result<(), Error> {
        let callable = self.call_to_javascript(&called.symbol, called.method, &called.described)?;
        if let Form::Object(handle) = &mut self.exports.api.types[called.ty].form {
            handle.methods[called.position].callable = Some(callable);
        }
        Ok(())
    }

    fn methods_to_implement(&mut self, ty: &Generic, function: Option<&Described>) -> Result<Vec<Described>, Error> {
        if function.is_none() && !is_implementable(self.universe, ty.class) {
            return Ok(Vec::new());
        }
        let mut methods = public_methods(self.universe, ty)?;
        methods.retain(|&Described { method, .. }| {
            // The default methods of the JDK's functional interfaces only combine functions.
            let is_combinator = function.is_some()
                && !self.is_abstract(method)
                && !self.universe.program[self.universe.program[method].class].is_on_class_path;
            !self.universe.is_static(method) && !is_of_object(&self.universe.program[method]) && !is_combinator
        });
        Ok(if ty.is_copied { methods.into_iter().map(Described::copying).collect() } else { methods })
    }

    fn is_abstract(&self, method: MethodId) -> bool {
        self.universe.methods[method].flags.contains(MethodFlags::ABSTRACT)
    }

    /// Overrides a method of the interface with one that calls the import `symbol`.
    fn define_forwarder(
        &mut self,
        class: ClassId,
        symbol: &str,
        described: &Described,
        is_optional: bool,
    ) -> Result<MethodId, Error> {
        let (params, result, overridden) = (described.param_classes(), described.result.class, described.method);
        let (name, descriptor) = self.universe.signature_of(overridden);
        let (erased, symbol) = (self.universe.method_type(&descriptor)?, symbol.to_owned());
        let import =
            declare_import(self.universe, Import::new(JS, &symbol), FunctionType::method(class, &params, result))?;
        let source = self.recipes.source(move |emitter| {
            if is_optional {
                use_default_if_absent(emitter, &symbol, overridden)?;
            }
            let mut args = emitter.params();
            for (arg, (&from, &to)) in args[1..].iter_mut().zip(erased.params.iter().zip(&params)) {
                *arg = emitter.adapt(*arg, from, to)?;
            }
            let value = call_host(emitter, import, &args, result);
            emitter.return_as(value, result, erased.result)
        });
        Ok(self.universe.define_method(class, (&name, &descriptor), MethodFlags::PUBLIC, source)?)
    }
}

/// Returns the result of the `default` method, unless the import `has#SYMBOL` says that the object has its own.
fn use_default_if_absent(emitter: &mut Emitter<'_, '_>, symbol: &str, default: MethodId) -> Fallible<()> {
    let (args, boolean) = (emitter.params(), ClassId::of(Kind::Boolean));
    let function_type = FunctionType::method(emitter.class, &[], boolean);
    let has = declare_import(emitter.universe, Import::new(JS, &format!("has#{symbol}")), function_type)?;
    let is_present = call_host(emitter, has, &args[..1], boolean);
    let (present, absent) = (emitter.function.add_block(), emitter.function.add_block());
    emitter.exit(Exit::branch(is_present, present, absent));
    emitter.block = absent;
    let value = emitter.invoke(default, Invocation::Exact, &args)?;
    emitter.ret(value);
    emitter.block = present;
    Ok(())
}
