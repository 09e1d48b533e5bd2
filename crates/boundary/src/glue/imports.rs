//! Describes to the loader how Java calls JavaScript through `@Import`.

use cortado_abi as abi;
use cortado_ir::MethodId;
use cortado_ir::api::{Callable, HostFunction};
use cortado_universe::{DeclarationId, Directive, Error};

use super::Glue;
use crate::exports::Direction;
use crate::foreign::javascript_symbol;
use crate::members::{Described, describe};
use crate::script::check_script;

impl Glue<'_, '_> {
    /// Tells the loader of an import whose method the front end has written, and exports the conversions that it needs.
    pub fn describe_import(&mut self, method: MethodId, id: DeclarationId) -> Result<(), Error> {
        let declaration = &self.universe.declarations()[id];
        let (Some(symbol), Directive::Import { module, name, js, is_async }) =
            (javascript_symbol(id, declaration), declaration.directive.clone())
        else {
            return Ok(());
        };
        check_script(declaration)?;
        let described = describe(self.universe, method)?;
        let described = self.as_declared(described);
        let callable = Callable { is_async, ..self.call_to_javascript(&symbol, method, &described)? };
        self.exports.api.imports.push(HostFunction { module, name, js, method: declaration.subject(), callable });
        if is_async && self.universe.has_threads && self.exports.symbols.insert("settled#".to_owned()) {
            self.export_event(abi::event_loop::SETTLED)?;
        }
        Ok(())
    }

    /// Describes an import that `caller` calls.
    pub(super) fn call_to_javascript(
        &mut self,
        symbol: &str,
        caller: MethodId,
        described: &Described,
    ) -> Result<Callable, Error> {
        self.export_throwers()?;
        self.exports.methods.insert(symbol.to_owned(), caller);
        self.callable(symbol, described, Direction::Out)
    }
}
