//! Writes the synthetic methods through which the host calls Java, and through which the loader converts values.

mod callbacks;
mod classes;
mod collector;
mod component;
mod constants;
mod conversions;
mod declared;
mod futures;
mod implementations;
mod imports;
mod iterations;
mod overloads;
mod packets;
mod threads;
mod types;
mod views;
mod world;

use cortado_front::{Emitter, Recipes};
use cortado_ir::{MethodId, RootKind};
use cortado_universe::{Error, Fallible, Universe};

pub use self::threads::list_thread_signals;
use crate::exports::{Exports, PendingRoot};
use crate::function_type::FunctionType;
use crate::settings::Settings;

/// Borrows what adding an export changes.
pub struct Glue<'g, 'a> {
    pub universe: &'g mut Universe<'a>,
    pub recipes: &'g mut Recipes<'a>,
    pub exports: &'g mut Exports,
    pub settings: &'g Settings,
}

impl<'a> Glue<'_, 'a> {
    /// Exports the function that `recipe` writes, unless `symbol` is exported already.
    pub fn export(
        &mut self,
        symbol: &str,
        function_type: FunctionType<'_>,
        recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a,
    ) -> Result<(), Error> {
        if !self.needs_guard(symbol) {
            return self.export_unguarded(symbol, function_type, recipe);
        }
        let inner = self.bridge_method(symbol, function_type, recipe)?;
        self.export_unguarded(symbol, function_type, move |emitter| component::write_guard(emitter, inner))
    }

    fn export_unguarded(
        &mut self,
        symbol: &str,
        function_type: FunctionType<'_>,
        recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a,
    ) -> Result<(), Error> {
        if self.exports.symbols.insert(symbol.to_owned()) {
            let method = self.bridge_method(symbol, function_type, recipe)?;
            let (params, has_receiver) = (function_type.all_params(), function_type.receiver.is_some());
            self.exports.roots.push(PendingRoot {
                kind: RootKind::Export(symbol.to_owned()),
                method,
                params,
                has_receiver,
            });
            self.exports.methods.insert(symbol.to_owned(), method);
        }
        Ok(())
    }

    fn bridge_method(
        &mut self,
        name: &str,
        function_type: FunctionType<'_>,
        recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a,
    ) -> Result<MethodId, Error> {
        function_type.define(self.universe, name, self.recipes.source(recipe))
    }
}
