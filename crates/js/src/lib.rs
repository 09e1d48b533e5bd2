//! Writes the JavaScript loader and the TypeScript declarations of a cortado module.
//!
//! Both are cut from real source files, in the `loader` folder, which are linted and type-checked as they stand.
//!
//! ```
//! let loader = cortado_js::loader("app.wasm", &["fd_write"])?;
//! assert!(loader.contains("./app.wasm") && !loader.contains("random_get"));
//! # Ok::<(), cortado_js::UnknownImport>(())
//! ```

mod source;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

const LOADER: &str = include_str!("../loader/loader.mjs");
/// The module's URL in the loader's source.
const PLACEHOLDER: &str = "./program.wasm";

/// With only these left as they are, a file's name means nothing special in a URL, a string literal or HTML.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'.').remove(b'-').remove(b'_');

/// The module imports a function that the loader cannot provide.
#[derive(Debug, thiserror::Error)]
#[error("the JavaScript loader has no WASI function `{0}`")]
pub struct UnknownImport(String);

/// The text of `NAME.mjs`, for a module that lies beside it as `file_name` and imports these WASI functions.
pub fn loader(file_name: &str, imports: &[impl AsRef<str>]) -> Result<String, UnknownImport> {
    let imports: Vec<&str> = imports.iter().map(AsRef::as_ref).collect();
    if let Some(&unknown) = imports.iter().find(|&&import| !source::regions(LOADER).any(|name| name == import)) {
        return Err(UnknownImport(unknown.to_owned()));
    }
    let url = format!("./{}", utf8_percent_encode(file_name, ESCAPED));
    Ok(source::compact(&source::select(LOADER, &imports)).replace(PLACEHOLDER, &url))
}

/// The text of `NAME.d.mts`.
pub fn declarations() -> String {
    include_str!("../loader/declarations.d.mts").lines().flat_map(|line| [line, "\n"]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holds_only_the_imported_functions() {
        for import in source::regions(LOADER) {
            let text = loader("a.wasm", &[import]).unwrap();
            for function in source::regions(LOADER) {
                assert_eq!(text.contains(function), function == import, "{function} in the loader for {import}");
            }
        }
    }

    #[test]
    fn a_file_name_stays_text() {
        let text = loader("a\"b\\ #?%</script>é.wasm", &["fd_write"]).unwrap();
        assert!(text.contains(r#"new URL("./a%22b%5C%20%23%3F%25%3C%2Fscript%3E%C3%A9.wasm","#), "{text}");
    }

    #[test]
    fn refuses_a_function_that_it_lacks() {
        let error = loader("a.wasm", &["fd_write", "sock_accept"]).unwrap_err();
        assert_eq!(error.to_string(), "the JavaScript loader has no WASI function `sock_accept`");
    }
}
