//! Describes to the loader how Java calls JavaScript: through `@Import`, and through functional interfaces.

use cortado_abi as abi;
use cortado_classfile::MethodFlags;
use cortado_ir::api::{Callable, HostFunction};
use cortado_ir::{ClassId, Import, MethodId};
use cortado_universe::{DeclarationId, Directive, Error};

use super::Glue;
use crate::exports::Direction;
use crate::foreign::{JS, call_host, declare_import, javascript_symbol};
use crate::function_type::FunctionType;
use crate::members::{Described, describe};

impl Glue<'_, '_> {
    /// Tells the loader of an import whose method the front end has written, and exports the conversions that it needs.
    pub fn describe_import(&mut self, method: MethodId, id: DeclarationId) -> Result<(), Error> {
        let declaration = &self.universe.declarations()[id];
        let (Some(symbol), Directive::Import { module, name, js, is_async }) =
            (javascript_symbol(id, declaration), declaration.directive.clone())
        else {
            return Ok(());
        };
        let described = describe(self.universe, method)?;
        let callable = Callable { is_async, ..self.call_to_javascript(&symbol, method, &described)? };
        self.exports.api.imports.push(HostFunction { module, name, js, method: declaration.subject(), callable });
        if is_async && self.universe.has_threads && self.exports.symbols.insert("settled#".to_owned()) {
            self.export_event(abi::event_loop::SETTLED)?;
        }
        Ok(())
    }

    /// Makes a class whose instances stand for JavaScript functions.
    pub(super) fn implement_by_callback(
        &mut self,
        interface: ClassId,
        ty: usize,
        function: &Described,
    ) -> Result<Callable, Error> {
        let class = self.universe.define_hidden(interface, "JavaScript", ClassId::OBJECT, vec![interface]);
        self.export_new(class, ty)?;
        let symbol = format!("callback#{ty}");
        let (params, result) = (function.param_classes(), function.result.class);
        let import =
            declare_import(self.universe, Import::new(JS, &symbol), FunctionType::method(class, &params, result))?;
        let (name, descriptor) = self.universe.signature_of(function.method);
        let erased = self.universe.method_type(&descriptor)?;
        let source = self.recipes.source(move |emitter| {
            let mut args = emitter.params();
            for (arg, (&from, &to)) in args[1..].iter_mut().zip(erased.params.iter().zip(&params)) {
                *arg = emitter.adapt(*arg, from, to)?;
            }
            let value = call_host(emitter, import, &args, result);
            emitter.return_as(value, result, erased.result)
        });
        let method = self.universe.define_method(class, (&name, &descriptor), MethodFlags::PUBLIC, source)?;
        self.call_to_javascript(&symbol, method, function)
    }

    fn call_to_javascript(&mut self, symbol: &str, caller: MethodId, described: &Described) -> Result<Callable, Error> {
        self.export_throwers()?;
        self.exports.methods.insert(symbol.to_owned(), caller);
        self.callable(symbol, described, Direction::Out)
    }
}
