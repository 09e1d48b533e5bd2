//! What stack traces need of the linker. The back end has the rest.

use cortado_ir::{Constant, MethodId, SourceFile};

use super::{Source, World};
use crate::error::Error;

/// How an exception learns of the calls that led to it. The runtime's `Traces` knows these numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Traces {
    #[default]
    None = 0,
    /// From a stack that the module keeps itself.
    Shadow = 1,
    /// From the import `cortado.backtrace`.
    Host = 2,
}

impl World<'_> {
    pub fn enable_traces(&mut self) -> Result<(), Error> {
        let mode = self.known_field("cortado/runtime/host/Traces", "mode")?;
        self.program.fields[mode].value = Constant::Int(self.options.traces as i32);
        Ok(())
    }

    /// Such as `java/lang/String.java`, if the method's class file tells.
    pub fn source_path(&self, method: MethodId) -> Option<String> {
        let Source::Bytecode(unit, _) = &self.methods[method].source else { return None };
        let package = &unit.file.name[..unit.file.name.rfind('/').map_or(0, |slash| slash + 1)];
        unit.file.source_file().ok().flatten().map(|file| format!("{package}{file}"))
    }

    /// As on a JVM, what the compiler or the runtime adds has no frames.
    pub fn record_sources(&mut self) {
        for (method, info) in self.methods.iter().filter(|_| self.options.traces != Traces::None) {
            if let Source::Bytecode(unit, _) = &info.source
                && !self.program[self.program[method].class].name.starts_with("cortado/runtime/")
            {
                let path = self.source_path(method).map(Box::from);
                self.program.sources[method] = Some(SourceFile { path, module: unit.module().map(Box::from) });
            }
        }
    }
}
