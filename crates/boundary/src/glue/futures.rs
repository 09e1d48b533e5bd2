//! Lets futures cross as promises. The runtime's side is `Futures`, and the loader's is `promises.mjs`.

use cortado_abi::{self as abi, MethodName};
use cortado_ir::api::{Form, Promise};
use cortado_ir::{ClassId, Exit, Import, MethodId, Op, Type};
use cortado_universe::{Error, Universe};

use super::Glue;
use crate::exports::Direction;
use crate::foreign::{JS, call_host, declare_import};
use crate::function_type::FunctionType;
use crate::generics::Generic;
use crate::members::Described;

/// Whether values of the type cross as promises.
pub fn is_promised(universe: &Universe<'_>, ty: &Generic) -> bool {
    ty.is_copied && matches!(&*universe.program[ty.class].name, abi::future::CLASS | abi::stage::CLASS)
}

impl Glue<'_, '_> {
    /// Makes sure that the type of this index, which [`is_promised`], can cross in `direction`.
    pub(super) fn cross_as_promise(&mut self, ty: &Generic, index: usize, direction: Direction) -> Result<(), Error> {
        let form = &mut self.exports.api.types[index].form;
        if !matches!(form, Form::Promise(_)) {
            *form = Form::Promise(Box::default());
        }
        let mut element = ty.argument(0);
        if *self.universe.program[element.class].name == *abi::no_value::CLASS {
            element = ClassId::VOID.into();
        }
        let added = match direction {
            Direction::In => self.receive_promises(index, element)?,
            Direction::Out => self.send_promises(index, element)?,
        };
        if let Form::Promise(promise) = &mut self.exports.api.types[index].form {
            let Promise { settle, outcome, open } = std::mem::take(&mut **promise);
            **promise = Promise {
                settle: settle.or(added.settle),
                outcome: outcome.or(added.outcome),
                open: open.or(added.open),
            };
        }
        Ok(())
    }

    /// Exports `newFuture#()` and `settle#TYPE(future)`, which completes the future with what the import
    /// `outcome#TYPE(future)` gives or throws.
    fn receive_promises(&mut self, index: usize, element: Generic) -> Result<Promise, Error> {
        self.export_static(abi::futures::NEW_FUTURE)?;
        let (future, class) = (self.universe.class(abi::future::CLASS)?, element.class);
        let (outcome, settle) = (format!("outcome#{index}"), format!("settle#{index}"));
        let import =
            declare_import(self.universe, Import::new(JS, &outcome), FunctionType::method(future, &[], class))?;
        let function_type = FunctionType::method(future, &[], ClassId::VOID);
        let settler = self.bridge_method(&settle, function_type, move |emitter| {
            let future = emitter.params()[0];
            let ((body, landing), done) = (emitter.attempt(), emitter.function.add_block());
            emitter.block = body;
            let value = call_host(emitter, import, &[future], class);
            emitter.exit(Exit::jump(done));
            emitter.block = done;
            let value = emitter.adapt(value, class, ClassId::OBJECT)?;
            emitter.call_known(abi::futures::COMPLETE, &[future, value])?;
            emitter.exit(Exit::ret(None));
            emitter.block = landing;
            let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
            emitter.call_known(abi::futures::FAIL, &[future, exception])?;
            emitter.exit(Exit::ret(None));
            Ok(())
        })?;
        // The stages that depend on the future run in this call.
        self.export_detachable(&settle, function_type, settler)?;
        let settle = self.callable(&settle, &supplier(settler, ClassId::VOID.into()), Direction::In)?;
        let outcome = self.call_to_javascript(&outcome, import, &supplier(import, element))?;
        Ok(Promise { settle: Some(settle), outcome: Some(outcome), open: None })
    }

    /// Exports `newWatcher#()`, `watch#(stage, watcher)` and `open#TYPE(watcher)`, which gives or throws the outcome.
    fn send_promises(&mut self, index: usize, element: Generic) -> Result<Promise, Error> {
        self.export_static(abi::futures::NEW_WATCHER)?;
        self.export_static(abi::futures::WATCH)?;
        let (symbol, class) = (format!("open#{index}"), element.class);
        let watcher = self.universe.class(abi::watcher::CLASS)?;
        self.export(&symbol, FunctionType::method(watcher, &[], class), move |emitter| {
            let args = emitter.params();
            let value = emitter.call_known(abi::futures::OUTCOME, &args)?;
            emitter.return_as(value, ClassId::OBJECT, class)
        })?;
        let open = self.callable(&symbol, &supplier(self.exports.methods[&symbol], element), Direction::In)?;
        Ok(Promise { open: Some(open), ..Promise::default() })
    }

    /// Exports a static method of the runtime as `NAME#`.
    fn export_static(&mut self, name: MethodName) -> Result<(), Error> {
        let types = self.universe.method_type(name.descriptor)?;
        self.export(&format!("{}#", name.name), FunctionType::function(&types.params, types.result), move |emitter| {
            let args = emitter.params();
            let value = emitter.call_known(name, &args)?;
            emitter.ret(value);
            Ok(())
        })
    }
}

fn supplier(method: MethodId, result: Generic) -> Described {
    Described { method, params: Vec::new(), names: Vec::new(), result }
}
