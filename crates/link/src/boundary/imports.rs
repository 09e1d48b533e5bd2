//! The ways out of Java: methods with `@Import` or `@WasmTextCode`, and JavaScript functions that implement interfaces.

use cortado_classfile::MethodFlags;
use cortado_ir::api::{Callable, HostFunction};
use cortado_ir::{ClassId, Import, Kind, MethodId};

use super::members::Described;
use super::types::Way;
use super::{Declaration, Directive, Shape};
use crate::emitter::Emitter;
use crate::error::{Error, Fallible};
use crate::world::{Source, World};

const WASI: &str = "wasi_snapshot_preview1";
/// The module of all imports that the loader converts values for.
pub(super) const JS: &str = "js";

impl Emitter<'_, '_> {
    /// Writes the code of a method whose declaration says that the host or a piece of Wasm text does its work.
    pub fn call_declared(&mut self, declaration: &Declaration) -> Fallible<()> {
        let described = self.world.describe(self.method)?;
        let (params, result) = (described.param_classes(), described.result.class);
        let (import, returned) = match &declaration.directive {
            Directive::Import { module, name, js, is_async } if self.world.options.for_javascript && module != WASI => {
                let symbol = format!("import#{}", self.world.boundary.api.imports.len());
                let callable = self.world.call_to_javascript(&symbol, self.method, &described)?;
                let callable = Callable { is_async: *is_async, ..callable };
                let (module, name, js, method) = (module.clone(), name.clone(), js.clone(), declaration.subject());
                self.world.boundary.api.imports.push(HostFunction { module, name, js, method, callable });
                if *is_async {
                    return self.call_async(&symbol, &described);
                }
                (Import::new(JS, &symbol), result)
            }
            Directive::Import { module, name, .. } => {
                self.world.require_primitives(&described).map_err(|problem| declaration.error(problem))?;
                (Import::new(module, name), result)
            }
            // Text can give back any reference that it has kept, so its result is checked.
            Directive::Text(code) => {
                let is_reference = self.world.program[self.method].result.is_reference();
                let import = Import { code: Some(code.clone()), ..Import::new("", "text") };
                (import, if is_reference { ClassId::OBJECT } else { result })
            }
            _ => unreachable!("only imports and Wasm text stand in for code"),
        };
        let import = self.world.declare_import(import, Shape::function(&params, returned))?;
        let args = self.params();
        let value = self.call_host(import, &args, returned);
        self.return_as(value, returned, result)
    }
}

impl World<'_> {
    /// Makes a class whose instances stand for JavaScript functions.
    pub(super) fn implement_by_callback(
        &mut self,
        interface: ClassId,
        ty: usize,
        function: &Described,
    ) -> Result<Callable, Error> {
        let class = self.define_hidden(interface, "JavaScript", ClassId::OBJECT, vec![interface]);
        self.export_new(class, ty)?;
        let symbol = format!("callback#{ty}");
        let (params, result) = (function.param_classes(), function.result.class);
        let import = self.declare_import(Import::new(JS, &symbol), Shape::method(class, &params, result))?;
        let (name, descriptor) = self.signature_of(function.method);
        let erased = self.method_type(&descriptor)?;
        let source = Source::synthetic(move |emitter| {
            let mut args = emitter.params();
            for (arg, (&from, &to)) in args[1..].iter_mut().zip(erased.params.iter().zip(&params)) {
                *arg = emitter.adapt(*arg, from, to)?;
            }
            let value = emitter.call_host(import, &args, result);
            emitter.return_as(value, result, erased.result)
        });
        let method = self.define_method(class, (&name, &descriptor), MethodFlags::PUBLIC, source)?;
        self.call_to_javascript(&symbol, method, function)
    }

    fn call_to_javascript(&mut self, symbol: &str, caller: MethodId, described: &Described) -> Result<Callable, Error> {
        self.export_throwers()?;
        self.boundary.methods.insert(symbol.to_owned(), caller);
        self.callable(symbol, described, Way::Out)
    }

    pub(super) fn declare_import(&mut self, import: Import, shape: Shape<'_>) -> Result<MethodId, Error> {
        let method = self.bridge_method(&import.name, shape, |_| Ok(()))?;
        self.methods[method].source = Source::Import;
        self.program.methods[method].import = Some(import);
        Ok(method)
    }

    /// Without the loader, nothing converts values.
    pub(super) fn require_primitives(&self, described: &Described) -> Result<(), String> {
        let mut types = described.params.iter().chain([&described.result]).map(|ty| &self.program[ty.class]);
        match types.find(|class| class.kind() == Some(Kind::Reference)) {
            Some(class) => Err(format!("only primitive types can cross to a WASI host, not {}", class.java_name())),
            None => Ok(()),
        }
    }
}
