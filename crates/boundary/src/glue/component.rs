//! The exports that every component of a kind has, and what happens when an export throws.

use cortado_abi::{self as abi, MethodName};
use cortado_front::Emitter;
use cortado_ir::{ClassId, Exit, Import, Kind, MethodId, Op, Type};
use cortado_universe::{Error, Fallible, Source};

use super::Glue;
use crate::function_type::FunctionType;
use crate::wasm_text::trap;

const RUN: &str = "wasi:cli/run@0.2.12#run";
const HANDLE: &str = "wasi:http/incoming-handler@0.2.12#handle";
const REALLOCATE: &str = "cabi_realloc";
/// What the names of the exports start with that may call no import, and so cannot print.
const ABI_PREFIX: &str = "cabi_";

impl Glue<'_, '_> {
    pub fn define_trap(&mut self) -> Result<(), Error> {
        let method = self.universe.known_method(abi::canonical::TRAP)?;
        self.universe.methods[method].source = Source::Import;
        self.universe.program.methods[method].import = Some(Import { code: Some(trap()), ..Import::new("", "trap") });
        Ok(())
    }

    pub fn export_allocator(&mut self) -> Result<(), Error> {
        self.export_runtime_method(REALLOCATE, abi::canonical::REALLOCATE)
    }

    /// Exports `wasi:cli/run`. A program that fails exits, so `start` returns only after a success.
    pub fn export_command(&mut self, start: MethodId) -> Result<(), Error> {
        self.export_unguarded(RUN, FunctionType::function(&[], ClassId::of(Kind::Int)), move |emitter| {
            emitter.call_static(start, &[]);
            let ok = emitter.int(0);
            emitter.ret(ok);
            Ok(())
        })
    }

    pub fn export_handler(&mut self) -> Result<(), Error> {
        self.export_runtime_method("_initialize", abi::incoming_handler::INITIALIZE)?;
        self.export_runtime_method(HANDLE, abi::incoming_handler::HANDLE)
    }

    fn export_runtime_method(&mut self, symbol: &str, name: MethodName) -> Result<(), Error> {
        let (callee, types) = (self.universe.known_method(name)?, self.universe.method_type(name.descriptor)?);
        self.export(symbol, FunctionType::function(&types.params, types.result), move |emitter| {
            let result = emitter.call_static(callee, &emitter.params());
            emitter.ret(result);
            Ok(())
        })
    }

    /// Whether an exception that leaves this export is to be printed, since the host would only see a trap.
    pub(super) fn needs_guard(&self, symbol: &str) -> bool {
        self.settings.component.is_some() && !symbol.starts_with(ABI_PREFIX)
    }
}

/// Writes a call of `inner`, which reports an exception and then traps.
pub(super) fn write_guard(emitter: &mut Emitter<'_, '_>, inner: MethodId) -> Fallible<()> {
    let (body, landing) = emitter.attempt();
    emitter.block = body;
    let result = emitter.call_static(inner, &emitter.params());
    emitter.ret(result);

    emitter.block = landing;
    let exception = emitter.emit(Op::Caught, &[], Type::OBJECT);
    emitter.call_known(abi::launcher::ESCAPED, &[exception])?;
    emitter.exit(Exit::throw(exception));
    Ok(())
}
