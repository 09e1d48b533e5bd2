//! Assembles and checks the body of a method with `@WasmTextCode`.

use cortado_classfile::{FieldType, MethodDescriptor};
use cortado_ir::Type;
use cortado_universe::{Declaration, Error, storage_of};
use wasmparser::{BinaryReaderError, Operator, Parser, Payload, Validator, WasmFeatures};

/// A module with the function, and with the memory and the table that it will find in the program.
pub fn assemble(declaration: &Declaration, code: &str) -> Result<Box<[u8]>, Error> {
    let descriptor = declaration.method.as_ref().map_or("", |method| &method.descriptor);
    try_assemble(descriptor, code).map_err(|problem| declaration.error(format!("@WasmTextCode {problem}")))
}

/// The same for a function that traps.
pub fn trap() -> Box<[u8]> {
    try_assemble("()V", "unreachable").expect("the text is valid")
}

fn try_assemble(descriptor: &str, code: &str) -> Result<Box<[u8]>, String> {
    let descriptor = MethodDescriptor::parse(descriptor).map_err(|error| error.to_string())?;
    let params: String = descriptor.parameters().map(value_type).collect();
    let result = descriptor.result().map(value_type).unwrap_or_default();
    let text = format!("(module (memory 1) (table 0 externref) (func (param{params}) (result{result})\n{code}\n))");
    let module = wat::parse_str(text).map_err(|error| {
        // The rest of the message shows a place in our text, which the user has never seen.
        format!("is not valid Wasm text: {}", error.to_string().lines().next().unwrap_or_default())
    })?;
    let invalid = |error: BinaryReaderError| format!("is not valid Wasm: {}", error.message());
    // Without multiple values, no block refers to a type of the module.
    let features = WasmFeatures::WASM2.difference(WasmFeatures::MULTI_VALUE);
    Validator::new_with_features(features).validate_all(&module).map_err(invalid)?;
    if is_self_contained(&module).map_err(invalid)? {
        Ok(module.into())
    } else {
        Err("must be the body of one function, and cannot call functions".to_owned())
    }
}

fn value_type(ty: FieldType<'_>) -> &'static str {
    match storage_of(ty).ty() {
        Type::Int => " i32",
        Type::Long => " i64",
        Type::Float => " f32",
        Type::Double => " f64",
        _ => " externref",
    }
}

/// Whether the code means the same in another module.
fn is_self_contained(module: &[u8]) -> Result<bool, BinaryReaderError> {
    for payload in Parser::new(0).parse_all(module) {
        let is_plain = match payload? {
            Payload::Version { .. }
            | Payload::CodeSectionStart { .. }
            | Payload::CustomSection(_)
            | Payload::End(_) => true,
            Payload::TypeSection(section) => section.count() == 1,
            Payload::FunctionSection(section) => section.count() == 1,
            Payload::TableSection(section) => section.count() == 1,
            Payload::MemorySection(section) => section.count() == 1,
            Payload::CodeSectionEntry(body) => {
                let operators = body.get_operators_reader()?.into_iter().collect::<Result<Vec<_>, _>>()?;
                !operators.iter().any(|operator| matches!(operator, Operator::Call { .. }))
            }
            _ => false,
        };
        if !is_plain {
            return Ok(false);
        }
    }
    Ok(true)
}
