//! Writes the JavaScript loader and the TypeScript declarations of a cortado module.
//!
//! Both are cut from real source files, in the `loader` folder, which are linted and type-checked as they stand.
//!
//! ```
//! let loader = cortado_js::loader("app.wasm", &["fd_write"], &Default::default())?;
//! assert!(loader.contains("./app.wasm") && !loader.contains("random_get"));
//! # Ok::<(), cortado_js::UnknownImport>(())
//! ```

mod description;
mod source;
mod typescript;

use cortado_ir::api::Api;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const LOADER: &str = include_str!("../loader/loader.mjs");
const BRIDGE: &str = include_str!("../loader/bridge.mjs");
const HANDLES: &str = include_str!("../loader/handles.mjs");
const THREADS: &str = include_str!("../loader/threads.mjs");
const FILES: &str = include_str!("../loader/files.mjs");
const MEMORY_FILES: &str = include_str!("../loader/memory-files.mjs");
const DECLARATIONS: &str = include_str!("../loader/declarations.d.mts");
/// The module's URL in the loader's source.
const PLACEHOLDER: &str = "./program.wasm";

/// With only these left as they are, a file's name means nothing special in a URL, a string literal or HTML.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// The module imports a function that the loader cannot provide.
#[derive(Debug, thiserror::Error)]
#[error("the JavaScript loader has no WASI function `{0}`")]
pub struct UnknownImport(String);

/// The text of `NAME.mjs`, for a module that lies beside it as `file_name` and imports these WASI functions.
pub fn loader(file_name: &str, imports: &[impl AsRef<str>], api: &Api) -> Result<String, UnknownImport> {
    let mut regions: Vec<&str> = imports.iter().map(AsRef::as_ref).collect();
    let has = |text, import| source::regions(text).any(|name| name == import);
    let for_files: Vec<&str> = regions.iter().copied().filter(|&import| !has(LOADER, import)).collect();
    if let Some(&unknown) = for_files.iter().find(|&&import| !has(FILES, import)) {
        return Err(UnknownImport(unknown.to_owned()));
    }
    regions.extend(kinds(api));
    regions.extend(api.has_threads.then_some("(threads)"));
    regions.extend((!for_files.is_empty()).then_some("(files)"));
    let cut = |text| source::compact(&source::select(text, &regions));
    let files = [MEMORY_FILES, FILES].into_iter().filter(|_| !for_files.is_empty());
    let mut loader = files.map(|text| cut(text).replace("export function", "function")).collect::<String>()
        + &cut(LOADER).replace(PLACEHOLDER, &relative_url(file_name));
    for (part, _) in [(THREADS, api.has_threads), (HANDLES, api.has_handles)].iter().filter(|(_, is_used)| *is_used) {
        loader.insert_str(0, &source::compact(&part.replace("export async", "async")));
    }
    if api.is_empty() {
        return Ok(loader);
    }
    Ok(description::statement(api) + &source::compact(&BRIDGE.replace("export async", "async")) + &loader)
}

/// The text of `NAME.d.mts`.
pub fn declarations(api: &Api) -> String {
    let writer = typescript::Writer::new(api);
    let fill = |line: &str| match line.trim() {
        "// IMPORTS" => writer.imports(),
        "// EXPORTS" => writer.library(),
        _ => format!("{line}\n"),
    };
    source::select(DECLARATIONS, &kinds(api)).lines().map(fill).collect::<String>() + &writer.types()
}

/// The URL of a file in the same folder.
pub fn relative_url(file_name: &str) -> String {
    format!("./{}", utf8_percent_encode(file_name, ESCAPED))
}

/// The regions that depend on the kind of module.
fn kinds(api: &Api) -> Vec<&'static str> {
    let mut kinds = match (api.is_empty(), api.has_main) {
        (true, _) => vec!["(command)", "(main)"],
        (false, true) if api.imports.is_empty() => vec!["(bridge)", "(main)"],
        (false, true) => vec!["(bridge)", "(main)", "(imports)"],
        (false, false) => vec!["(bridge)"],
    };
    kinds.extend(api.has_handles.then_some("(handles)"));
    kinds
}

/// The text of a `package.json` for the module `file_name`, which ends in `.wasm`, and the files beside it.
pub fn package(name: &str, file_name: &str) -> String {
    let stem = file_name.strip_suffix(".wasm").unwrap_or(file_name);
    let [loader, types] = ["mjs", "d.mts"].map(|extension| format!("./{stem}.{extension}"));
    let package = serde_json::json!({
        "name": name,
        "version": "0.0.0",
        "type": "module",
        "exports": relative_url(&loader[2..]),
        "main": loader,
        "types": types,
        "engines": { "node": ">=24" },
    });
    format!("{package:#}\n")
}

/// Whether npm takes this as the name of a new package.
pub fn is_package_name(name: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|first| !matches!(first, '.' | '_'))
            && part.chars().all(|character| matches!(character, 'a'..='z' | '0'..='9' | '-' | '_' | '.'))
    };
    let scoped = name.strip_prefix('@').and_then(|rest| rest.split_once('/'));
    name.len() <= 214 && scoped.map_or(is_part(name), |(scope, name)| is_part(scope) && is_part(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_only_the_imported_functions() {
        let functions = || source::regions(LOADER).chain(source::regions(FILES));
        for import in functions() {
            let text = loader("a.wasm", &[import], &Api::default()).unwrap();
            let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            for function in functions() {
                assert_eq!(words.contains(&function), function == import, "{function} in the loader for {import}");
            }
        }
    }

    #[test]
    fn a_file_name_stays_text() {
        let text = loader("a\"b\\ #?%</script>é.wasm", &["fd_write"], &Default::default()).unwrap();
        assert!(text.contains(r#"new URL("./a%22b%5C%20%23%3F%25%3C%2Fscript%3E%C3%A9.wasm","#), "{text}");
    }

    #[test]
    fn refuses_a_function_that_it_lacks() {
        let error = loader("a.wasm", &["fd_write", "sock_accept"], &Api::default()).unwrap_err();
        assert_eq!(error.to_string(), "the JavaScript loader has no WASI function `sock_accept`");
    }
}
