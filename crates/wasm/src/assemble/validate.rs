//! Validates each module before it leaves the compiler, with only the features that its heap model may use.

use rayon::prelude::*;
use wasmparser::{Parser, ValidPayload, Validator};

use super::Assembler;
use crate::code::Symbol;
use crate::error::{Error, bug};

const STAGE: &str = "validate";

impl<S: Symbol> Assembler<'_, S> {
    pub(super) fn validate(&self, module: &[u8]) -> Result<(), Error> {
        let mut validator = Validator::new_with_features(self.heap.features);
        let mut functions = Vec::new();
        for payload in Parser::new(0).parse_all(module) {
            let payload = payload.and_then(|payload| validator.payload(&payload));
            if let ValidPayload::Func(function, body) = payload.map_err(|error| bug!("{error}").in_module(STAGE))? {
                functions.push((function, body));
            }
        }
        let functions: Vec<_> = self.bodies.keys().zip(functions).collect();
        let failure = functions.into_par_iter().find_map_first(|(&callee, (function, body))| {
            let error = function.into_validator(Default::default()).validate(&body).err()?;
            Some(bug!("{error}").in_subject(STAGE, self.function_name(callee)))
        });
        failure.map_or(Ok(()), Err)
    }
}
