//! The parts that all kinds of entry share. A key that is absent or of another type counts as empty.

use serde_json::Value;

pub fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

pub fn internal_name(binary_name: &Value) -> Option<String> {
    binary_name.as_str().map(|name| name.replace('.', "/"))
}

pub fn condition(item: &Value) -> Option<String> {
    ["typeReached", "typeReachable"].into_iter().find_map(|key| internal_name(&item["condition"][key]))
}
