//! A JAR's `META-INF/MANIFEST.MF`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;

/// The most bytes of the main section. Each name in its `Class-Path` costs memory and a search of the disk.
pub(crate) const MAX_MAIN_SECTION: usize = 1 << 20;

#[derive(Default)]
pub(crate) struct Manifest {
    /// In internal form, with `/` between packages.
    pub(crate) main_class: Option<String>,
    pub(crate) multi_release: bool,
    /// Whether the `Main-Class` was only Spring Boot's launcher, and `main_class` is what that would start.
    pub(crate) has_launcher: bool,
    /// Packages as `MODULE/PACKAGE`, with spaces between them.
    pub(crate) added_exports: String,
    /// URLs with spaces between them.
    class_path: String,
}

impl Manifest {
    /// `None` if the main section is too large.
    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let (mut manifest, mut start_class) = (Self::default(), None);
        let class = |name: &str| (!name.is_empty()).then(|| name.replace('.', "/"));
        let main = sections(bytes).next().unwrap_or(Section { bytes });
        if main.bytes.len() > MAX_MAIN_SECTION {
            return None;
        }
        for (key, value) in main.headers() {
            match key.as_str() {
                "main-class" => manifest.main_class = class(&value),
                "start-class" => start_class = class(&value),
                "multi-release" => manifest.multi_release = value.eq_ignore_ascii_case("true"),
                "add-exports" => manifest.added_exports = value,
                "class-path" => manifest.class_path = value,
                _ => {}
            }
        }
        manifest.has_launcher = start_class.is_some();
        manifest.main_class = start_class.or(manifest.main_class);
        Some(manifest)
    }

    /// The local files that `Class-Path` names, for a JAR that lies in `folder`.
    pub(crate) fn class_path(&self, folder: &Path) -> Vec<PathBuf> {
        self.class_path.split_ascii_whitespace().filter_map(local_path).map(|path| folder.join(path)).collect()
    }
}

/// The values of an attribute by the name of their section, as a JVM reads them: with their spaces, the last of
/// several, and none from a line that has no end.
pub(crate) fn values(manifest: &[u8], attribute: &str) -> BTreeMap<String, String> {
    let end = manifest.iter().rposition(|byte| matches!(byte, b'\r' | b'\n')).map_or(0, |last| last + 1);
    let values = sections(&manifest[..end]).enumerate().filter_map(|(index, section)| {
        let value = |key: &str| section.exact_headers().filter(|(have, _)| have.eq_ignore_ascii_case(key)).last();
        let name = if index == 0 { String::new() } else { value("name")?.1 };
        Some((name, value(attribute)?.1))
    });
    values.collect()
}

/// A part of a manifest or a signature file, up to and including an empty line.
pub(crate) struct Section<'t> {
    pub(crate) bytes: &'t [u8],
}

/// The main section, and then the others.
pub(crate) fn sections(mut text: &[u8]) -> impl Iterator<Item = Section<'_>> {
    std::iter::from_fn(move || {
        let mut length = 0;
        for (content, length_with_break) in lines(text) {
            length += length_with_break;
            if content.is_empty() {
                break;
            }
        }
        text.split_off(..length).filter(|bytes| !bytes.is_empty()).map(|bytes| Section { bytes })
    })
}

impl Section<'_> {
    /// Each key, in lower case, with its trimmed value.
    pub(crate) fn headers(&self) -> impl Iterator<Item = (String, String)> {
        self.exact_headers().map(|(key, value)| (key.to_ascii_lowercase(), value.trim().to_owned()))
    }

    /// A line that starts with a space continues the one before it.
    fn exact_headers(&self) -> impl Iterator<Item = (String, String)> {
        let mut lines = lines(self.bytes).map(|(content, _)| content).peekable();
        let joined = std::iter::from_fn(move || {
            let mut header = lines.next()?.to_vec();
            while let Some(continuation) = lines.next_if(|line| line.starts_with(b" ")) {
                header.extend_from_slice(&continuation[1..]);
            }
            Some(header)
        });
        joined.filter_map(|header| {
            // Lines wrap at any byte, even inside a character, so decoding waits until they are joined.
            let header = String::from_utf8_lossy(&header);
            let (key, value) = header.trim_start_matches('\u{FEFF}').split_once(':')?;
            Some((key.to_owned(), value.strip_prefix(' ').unwrap_or(value).to_owned()))
        })
    }

    pub(crate) fn get(&self, key: &str) -> Option<String> {
        self.headers().find_map(|(have, value)| (have == key).then_some(value))
    }
}

/// The content of each line, and its length with the CR, LF or CR LF that ends it.
fn lines(mut text: &[u8]) -> impl Iterator<Item = (&[u8], usize)> {
    std::iter::from_fn(move || {
        let end = text.iter().position(|byte| matches!(byte, b'\r' | b'\n')).unwrap_or(text.len());
        let length = text.len().min(end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 });
        text.split_off(..length).filter(|line| !line.is_empty()).map(|line| (&line[..end], length))
    })
}

/// The path in a relative or `file:` URL. Like `java`, we pass over every other scheme.
fn local_path(url: &str) -> Option<String> {
    let path = match url.split_once(':').filter(|(scheme, _)| !scheme.contains('/')) {
        Some((scheme, path)) if scheme.eq_ignore_ascii_case("file") => path,
        Some(_) => return None,
        None => url,
    };
    let path = path.strip_prefix("//localhost").or_else(|| path.strip_prefix("//")).unwrap_or(path);
    // A URL puts a slash before a Windows drive: `file:/C:/lib.jar`.
    let path = path.strip_prefix('/').filter(|rest| Path::new(rest).is_absolute()).unwrap_or(path);
    Some(percent_decode_str(path).decode_utf8_lossy().into_owned())
}
