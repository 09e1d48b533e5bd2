//! The files that make a module's folder an npm package.

use serde_json::{Value, json};

use crate::generated::HEADER;
use crate::{relative_url, trace_table_name};

/// The text of a `package.json` for the module `file_name`, which ends in `.wasm`, and the files beside it.
pub fn manifest(name: &str, file_name: &str) -> String {
    let file = |extension| format!("{}.{extension}", stem(file_name));
    let path = |file: &str| json!(format!("./{file}"));
    // The targets of `exports` are URLs.
    let url = |file: &str| json!(relative_url(file));
    let (loader, types, table) = (file("mjs"), file("d.mts"), trace_table_name(file_name));
    // Conditions are tried in order, which a JSON value would not keep.
    format!(
        r#"{{
  "name": {name},
  "version": "0.0.0",
  "type": "module",
  "exports": {{
    ".": {{
      "types": {types_url},
      "workerd": {workerd_url},
      "default": {loader_url}
    }},
    {module}: {module_url},
    {table}: {table_url}
  }},
  "main": {loader},
  "types": {types},
  "engines": {{
    "node": ">=24"
  }}
}}
"#,
        name = json!(name),
        types_url = url(&types),
        workerd_url = url(&workerd_entry_name(file_name)),
        loader_url = url(&loader),
        module = path(file_name),
        module_url = url(file_name),
        table_url = url(&table),
        table = path(&table),
        loader = path(&loader),
        types = path(&types),
    )
}

/// The name of the file that the package gives workerd in place of the loader.
pub fn workerd_entry_name(file_name: &str) -> String {
    format!("{}.workerd.mjs", stem(file_name))
}

/// The text of that file. workerd compiles no bytes, so the module must come from an `import`.
pub fn workerd_entry(file_name: &str, has_handler: bool) -> String {
    // Bundlers take these for paths, and would not decode a URL.
    let (module, loader) = (json!(format!("./{file_name}")), json!(format!("./{}.mjs", stem(file_name))));
    let export = |name| {
        format!(
            "export const {name} = (options) => loader.{name}({{ ...options, module: options?.module ?? module }});\n"
        )
    };
    let handler = if has_handler { export("handler") + "export default handler();\n" } else { String::new() };
    format!("{HEADER}import module from {module};\nimport * as loader from {loader};\n\n{}{handler}", export("load"))
}

/// How a `package.json` that is there already relates to the one that a build would write.
pub enum Existing {
    /// It has the name and leads to the loader, whatever else the user has put in it.
    Serves,
    /// An earlier build wrote it, and nobody has changed it since.
    Replaceable,
    Foreign,
}

impl Existing {
    pub fn of(text: &str, name: &str, file_name: &str) -> Self {
        let found: Value = serde_json::from_str(text.trim_start_matches('\u{feff}')).unwrap_or_default();
        let found_stem = found["main"].as_str().and_then(|main| main.strip_prefix("./")?.strip_suffix(".mjs"));
        match found["name"].as_str().zip(found_stem) {
            Some((its_name, its_stem)) if is_generated(&found, its_name, its_stem) => Self::Replaceable,
            Some(package) if package == (name, stem(file_name)) => Self::Serves,
            _ => Self::Foreign,
        }
    }
}

/// Whether npm takes this as the name of a new package.
pub fn is_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|first| !matches!(first, '.' | '_'))
            && part.chars().all(|character| matches!(character, 'a'..='z' | '0'..='9' | '-' | '_' | '.'))
    };
    let scoped = name.strip_prefix('@').and_then(|rest| rest.split_once('/'));
    name.len() <= 214 && scoped.map_or(is_part(name), |(scope, name)| is_part(scope) && is_part(name))
}

fn stem(file_name: &str) -> &str {
    file_name.strip_suffix(".wasm").unwrap_or(file_name)
}

fn is_generated(found: &Value, name: &str, stem: &str) -> bool {
    let current: Value = serde_json::from_str(&manifest(name, &format!("{stem}.wasm"))).expect("a manifest is JSON");
    // Release 0.1.0 exported only the loader.
    let mut released = current.clone();
    released["exports"] = current["exports"]["."]["default"].clone();
    [current, released].contains(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_manifest_is_recognised_whatever_its_module_is_called() {
        let text = manifest("a", "a \"b\"\\é#.wasm");
        assert!(matches!(Existing::of(&text, "other", "other.wasm"), Existing::Replaceable), "{text}");
    }

    #[test]
    fn the_default_condition_comes_last() {
        let text = manifest("a", "a.wasm");
        let places = ["types", "workerd", "default"].map(|condition| text.find(&format!("\"{condition}\":")).unwrap());
        assert!(places.is_sorted(), "{text}");
    }
}
