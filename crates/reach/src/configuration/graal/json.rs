//! Reads a file, and the parts that all kinds of entry share. A key that is absent or of another type counts as empty.

use cortado_universe::{Failure, Fallible};
use serde_json::Value;

pub fn parse(contents: &[u8]) -> Fallible<Value> {
    let text = str::from_utf8(contents).map_err(|_| Failure::Malformed("it is not UTF-8 text".to_owned()))?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| Failure::Malformed(error.to_string()))
}

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn internal_name(binary_name: &Value) -> Option<String> {
    binary_name.as_str().map(|name| name.replace('.', "/"))
}

pub fn condition(item: &Value) -> Option<String> {
    ["typeReached", "typeReachable"].into_iter().find_map(|key| internal_name(&item["condition"][key]))
}
