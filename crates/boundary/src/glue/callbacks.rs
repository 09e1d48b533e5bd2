//! Exports Java's functions so that they may block, if JavaScript ignores their result or gets a promise of it. The
//! runtime's `Callback` does the work.

use cortado_abi as abi;
use cortado_front::Invocation;
use cortado_ir::api::Callable;
use cortado_ir::{ClassId, Exit, MethodId, Op, Type};
use cortado_universe::Error;

use super::Glue;
use super::futures::is_promised;
use super::threads::Start;
use crate::exports::Direction;
use crate::foreign::admit;
use crate::function_type::FunctionType;
use crate::members::Described;

impl Glue<'_, '_> {
    /// Exports the call of an instance of a functional interface.
    pub(super) fn export_callback(
        &mut self,
        symbol: &str,
        interface: ClassId,
        function: &Described,
    ) -> Result<Callable, Error> {
        let (method, result) = (function.method, function.result.class);
        let is_async = is_promised(self.universe, &function.result);
        let may_block = self.universe.has_threads && (is_async || result == ClassId::VOID);
        if !may_block || self.is_async(interface, method)? {
            return self.export_call(symbol, interface, function);
        }
        let params = function.param_classes();
        let function_type = FunctionType::method(interface, &params, result);
        let (types, returned) = (function_type.all_params(), self.universe.type_of_method(method)?.result);
        let invoker = self.bridge_method(symbol, function_type, move |emitter| {
            let mut args = emitter.params();
            args.iter_mut().zip(&types).for_each(|(arg, &ty)| *arg = admit(emitter, *arg, ty));
            let value = emitter.invoke(method, Invocation::Virtual(interface), &args)?;
            emitter.return_as(value, returned, result)
        })?;
        if is_async {
            self.export_async(symbol, function_type, invoker, Start::InPlace)?;
        } else {
            self.export_detachable(symbol, function_type, invoker)?;
        }
        Ok(Callable { is_async, ..self.callable(symbol, function, Direction::In)? })
    }

    /// Exports a call of `invoker`, which has no result. The export returns early if that blocks.
    pub(super) fn export_detachable(
        &mut self,
        symbol: &str,
        function_type: FunctionType<'_>,
        invoker: MethodId,
    ) -> Result<(), Error> {
        self.export(symbol, function_type, move |emitter| {
            let args = emitter.params();
            if !emitter.universe.has_threads {
                emitter.call_static(invoker, &args);
                emitter.exit(Exit::ret(None));
                return Ok(());
            }
            emitter.call_known(abi::callback::ENTER, &[])?;
            let ((body, landing), done) = (emitter.attempt(), emitter.function.add_block());
            emitter.block = body;
            emitter.call_static(invoker, &args);
            emitter.exit(Exit::jump(done));
            emitter.block = done;
            emitter.call_known(abi::callback::LEAVE, &[])?;
            emitter.exit(Exit::ret(None));
            emitter.block = landing;
            let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
            emitter.call_known(abi::callback::FAIL, &[exception])?;
            emitter.exit(Exit::ret(None));
            Ok(())
        })
    }
}
