//! Checks each module before it leaves the compiler, with only the features that its heap model may use.

use rayon::prelude::*;
use wasmparser::{Parser, ValidPayload, Validator, WasmFeatures};

use super::Assembler;
use crate::Error;

impl Assembler<'_> {
    pub(super) fn validate(&self, module: &[u8]) -> Result<(), Error> {
        let invalid = |part: &str, error| Error::Internal(format!("{part} is invalid: {error}"));
        let features = if self.context.options.is_linear { WasmFeatures::WASM2 } else { WasmFeatures::default() };
        let mut validator = Validator::new_with_features(features);
        let mut functions = Vec::new();
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload.and_then(|payload| validator.payload(&payload));
            if let ValidPayload::Func(function, body) = payload.map_err(|error| invalid("the module", error))? {
                functions.push((function, body));
            }
        }
        let failure = functions.into_par_iter().enumerate().find_map_first(|(index, (function, body))| {
            let error = function.into_validator(Default::default()).validate(&body).err()?;
            Some(invalid(&self.function_name(*self.bodies.get_index(index)?.0), error))
        });
        failure.map_or(Ok(()), Err)
    }
}
