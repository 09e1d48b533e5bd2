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
mod features;
pub mod generated;
mod javadoc;
pub mod package;
mod source;
mod specialized;
mod typescript;

use cortado_ir::api::Api;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::generated::{FOOTER, HEADER};

macro_rules! parts {
    ($($name:literal),+) => { &[$(include_str!(concat!("../loader/", $name, ".mjs"))),+] };
}

const CORE: &[&str] = parts!["host", "streams", "input", "system", "wasi", "loader"];
const BRIDGE: &[&str] = parts![
    "guard",
    "helpers",
    "values",
    "references",
    "exceptions",
    "overloads",
    "calls",
    "members",
    "converters",
    "bridge"
];
const TRACES: &[&str] = parts!["stacks", "trace-table", "traces"];
const EVENTS: &[&str] = parts!["events"];
const SOCKETS: &[&str] = parts!["sockets"];
const HTTP: &[&str] = parts!["http", "http-bodies"];
const HTTP_CLIENT: &[&str] = parts!["http-client"];
const HTTP_SERVER: &[&str] = parts!["http-server"];
const HANDLER: &[&str] = parts!["http-turns", "http-handler"];
const HANDLES: &[&str] = parts!["handles"];
const THREADS: &[&str] = parts!["signals", "threads"];
const WEAK_REFERENCES: &[&str] = parts!["weak-references"];
const EXPORTS: &[&str] = parts!["library"];
const PROMISES: &[&str] = parts!["promises"];
const OBJECTS: &[&str] = parts!["objects"];
const VIEWS: &[&str] = parts!["views"];
const COPIES: &[&str] = parts!["packets", "codecs", "copies"];
const ITERATIONS: &[&str] = parts!["iterations"];
const BULK: &[&str] = parts!["bulk"];
const DIRECT: &[&str] = parts!["direct"];
const FILES: &[&str] = parts!["memory-files", "node-files", "files"];
const LAUNCHER: &[&str] = parts!["launcher"];
/// The parts that a module gets if it imports one of their functions, each with the region that connects it.
const SERVICES: &[(&[&str], &str)] = &[
    (TRACES, "(traces)"),
    (EVENTS, "(events)"),
    (SOCKETS, "(sockets)"),
    (HTTP, "(http)"),
    (HTTP_CLIENT, "(http-client)"),
    (HTTP_SERVER, "(http-server)"),
];
const STAND_INS: &str = include_str!("../loader/stand-ins.mjs");
const DECLARATIONS: &str = include_str!("../loader/declarations.d.mts");
/// The module's URL in the loader's source.
const PLACEHOLDER: &str = "./program.wasm";
/// The same for its trace table.
const TABLE_PLACEHOLDER: &str = "./program.traces.json";

/// With only these left as they are, a file's name means nothing special in a URL, a string literal or HTML.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// The module imports a function that the loader cannot provide.
#[derive(Debug, thiserror::Error)]
#[error("the JavaScript loader has no WASI function `{0}`")]
pub struct UnknownImport(String);

/// The text of `NAME.mjs`, for a module that lies beside it as `file_name` and imports these WASI functions.
pub fn loader(file_name: &str, imports: &[impl AsRef<str>], api: &Api) -> Result<String, UnknownImport> {
    let mut regions: Vec<&str> = imports.iter().map(AsRef::as_ref).collect();
    let has = |parts, import: &str| functions(parts).any(|it| it == import);
    let services: Vec<_> = SERVICES.iter().filter(|(parts, _)| regions.iter().any(|it| has(parts, it))).collect();
    let is_served = |import: &str| has(CORE, import) || services.iter().any(|(parts, _)| has(parts, import));
    let for_files: Vec<&str> = regions.iter().copied().filter(|import| !is_served(import)).collect();
    if let Some(&unknown) = for_files.iter().find(|&&import| !has(FILES, import)) {
        return Err(UnknownImport(unknown.to_owned()));
    }
    regions.extend(kinds(api));
    regions.push(if has_handler(imports, api) { "(handler)" } else { "(no-handler)" });
    regions.extend((!for_files.is_empty()).then_some("(files)"));
    regions.extend((regions.contains(&"fd_read") && regions.contains(&"poll_oneoff")).then_some("(input)"));
    regions.extend(services.iter().map(|&&(_, region)| region));
    let service_parts: Vec<&str> = services.iter().flat_map(|(parts, _)| parts.iter().copied()).collect();
    // The launcher runs at once, so it comes last.
    let groups = [
        (CORE, true),
        (FILES, !for_files.is_empty()),
        (&service_parts, true),
        (THREADS, api.has_threads),
        (HANDLES, api.has_handles),
        (WEAK_REFERENCES, api.has_weak_references),
        (PROMISES, api.has_promises()),
        (OBJECTS, api.has_implementations()),
        (VIEWS, !api.views.is_empty()),
        (BRIDGE, !api.is_empty()),
        (EXPORTS, regions.contains(&"(exports)")),
        (COPIES, regions.contains(&"(copies)")),
        (ITERATIONS, regions.contains(&"(iterations)")),
        (BULK, regions.contains(&"(bulk)")),
        (DIRECT, regions.contains(&"(direct)")),
        (HANDLER, regions.contains(&"(handler)")),
        (LAUNCHER, regions.contains(&"(main)")),
    ];
    let parts = groups.into_iter().filter(|&(_, is_needed)| is_needed).flat_map(|(parts, _)| parts);
    let code: String = parts.map(|part| source::compact(&source::select(part, &regions))).collect();
    let code = stand_ins(&code) + &code.replace(TABLE_PLACEHOLDER, &relative_url(&trace_table_name(file_name)));
    let code = description::statements(api)
        + &code.replace(&format!("{PLACEHOLDER:?}"), &format!("{:?}", relative_url(file_name)));
    // The user's expressions stay outside the loader's scope, whose names would hide globals from them.
    let body = match (description::inline_functions(api), has_handler(imports, api)) {
        (None, false) => format!("{code}export{{load}};"),
        (None, true) => format!("{code}export{{load,handler,defaultHandler as default}};"),
        (Some(inline), false) => {
            format!("{inline}const $load=(()=>{{{code}return load;}})();\nexport{{$load as load}};")
        }
        (Some(inline), true) => format!(
            "{inline}const[$load,$handler,$default]=(()=>{{{code}return[load,handler,defaultHandler];}})();\n\
            export{{$load as load,$handler as handler,$default as default}};"
        ),
    };
    Ok(format!("{HEADER}{body}\n{FOOTER}"))
}

/// Whether the loader exports a `fetch` handler, which runs `main` and passes requests to its server.
pub fn has_handler(imports: &[impl AsRef<str>], api: &Api) -> bool {
    api.has_main && imports_from(imports, HTTP_SERVER)
}

fn imports_from(imports: &[impl AsRef<str>], parts: &[&'static str]) -> bool {
    functions(parts).any(|function| imports.iter().any(|import| import.as_ref() == function))
}

/// The stand-ins for those globals that the code uses.
fn stand_ins(code: &str) -> String {
    let used: Vec<&str> = source::regions(STAND_INS).filter(|global| code.contains(global)).collect();
    source::compact(&source::select(STAND_INS, &used))
}

/// The WASI functions that these parts have.
fn functions(parts: &[&'static str]) -> impl Iterator<Item = &'static str> {
    parts.iter().copied().flat_map(source::regions)
}

/// The text of `NAME.d.mts`. `read_source` gives the text of a file such as `a/B.java`, for its Javadoc.
pub fn declarations(imports: &[impl AsRef<str>], api: &Api, read_source: &dyn Fn(&str) -> Option<String>) -> String {
    let writer = typescript::Writer::new(api, javadoc::Comments::new(read_source));
    let fill = |line: &str| match line.trim() {
        "// IMPORTS" => writer.imports(),
        "// EXPORTS" => writer.library(),
        _ => format!("{line}\n"),
    };
    let mut regions = kinds(api);
    regions.extend(imports_from(imports, HTTP_CLIENT).then_some("(http-client)"));
    regions.extend(has_handler(imports, api).then_some("(handler)"));
    let fixed: String = source::select(DECLARATIONS, &regions).lines().map(fill).collect();
    format!("{HEADER}{fixed}{}", writer.types())
}

/// The name of the trace table that lies beside the module `file_name`.
pub fn trace_table_name(file_name: &str) -> String {
    format!("{}.traces.json", file_name.strip_suffix(".wasm").unwrap_or(file_name))
}

/// The URL of a file in the same folder.
pub fn relative_url(file_name: &str) -> String {
    format!("./{}", utf8_percent_encode(file_name, ESCAPED))
}

/// The regions that depend on the kind of module.
fn kinds(api: &Api) -> Vec<&'static str> {
    let mut kinds = match (api.is_empty(), api.has_main) {
        (true, _) => vec!["(command)", "(main)"],
        (false, true) if !api.calls_javascript() => vec!["(bridge)", "(main)"],
        (false, true) => vec!["(bridge)", "(main)", "(imports)"],
        (false, false) => vec!["(bridge)"],
    };
    kinds.extend(api.has_threads.then_some("(threads)"));
    kinds.extend(api.has_handles.then_some("(handles)"));
    kinds.extend(api.has_weak_references.then_some("(weak)"));
    kinds.extend(api.has_promises().then_some("(promises)"));
    kinds.extend(api.has_implementations().then_some("(objects)"));
    kinds.extend((!api.views.is_empty()).then_some("(views)"));
    kinds.extend(features::regions(api));
    kinds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_only_the_imported_functions() {
        let all = || functions(CORE).chain(functions(FILES));
        for import in all() {
            let text = loader("a.wasm", &[import], &Api::default()).unwrap();
            let words: Vec<&str> = text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
            for function in all() {
                assert_eq!(words.contains(&function), function == import, "{function} in the loader for {import}");
            }
        }
    }

    #[test]
    fn only_a_module_that_tells_the_time_gets_a_clock() {
        let has_clock = |import: &str| loader("a.wasm", &[import], &Api::default()).unwrap().contains("performance");
        assert_eq!(["fd_write", "clock_time_get", "poll_oneoff"].map(has_clock), [false, true, true]);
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
