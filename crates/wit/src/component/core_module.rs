//! Finds the program's module in a component. It is the first: the others only connect it to its imports.

use std::ops::Range;

use wasm_encoder::{ComponentSectionId, Encode};
use wasmparser::{Parser, Payload};

/// The program's module. A binary that is no component is its own.
pub fn core_module(binary: &[u8]) -> &[u8] {
    locate(binary).map_or(binary, |range| &binary[range])
}

/// Appends encoded sections to the [`core_module`].
pub fn add_to_core_module(binary: &mut Vec<u8>, sections: &[u8]) {
    let Some(range) = locate(binary) else { return binary.extend(sections) };
    let header = |size: usize| {
        let mut header = vec![ComponentSectionId::CoreModule.into()];
        size.encode(&mut header);
        header
    };
    binary.splice(range.end..range.end, sections.iter().copied());
    binary.splice(range.start - header(range.len()).len()..range.start, header(range.len() + sections.len()));
}

fn locate(binary: &[u8]) -> Option<Range<usize>> {
    let payloads = Parser::is_component(binary).then(|| Parser::new(0).parse_all(binary))?;
    payloads.map_while(Result::ok).find_map(|payload| match payload {
        Payload::ModuleSection { unchecked_range, .. } => Some(unchecked_range),
        _ => None,
    })
}
