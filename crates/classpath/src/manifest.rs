//! The main section of a JAR's `META-INF/MANIFEST.MF`.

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
    /// URLs with spaces between them.
    class_path: String,
}

impl Manifest {
    /// `None` if the main section is too large.
    pub(crate) fn parse(bytes: &[u8]) -> Option<Self> {
        let (mut manifest, mut start_class) = (Self::default(), None);
        let class = |name: &str| (!name.is_empty()).then(|| name.replace('.', "/"));
        for header in main_headers(bytes)? {
            // Lines wrap at any byte, even inside a character, so decoding waits until they are joined.
            let header = String::from_utf8_lossy(&header);
            let Some((key, value)) = header.trim_start_matches('\u{FEFF}').split_once(':') else { continue };
            let value = value.trim();
            match key.to_ascii_lowercase().as_str() {
                "main-class" => manifest.main_class = class(value),
                "start-class" => start_class = class(value),
                "multi-release" => manifest.multi_release = value.eq_ignore_ascii_case("true"),
                "class-path" => value.clone_into(&mut manifest.class_path),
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

/// The headers before the first empty line. A line that starts with a space continues the one before it.
fn main_headers(bytes: &[u8]) -> Option<Vec<Vec<u8>>> {
    let lines = bytes.split(|&byte| byte == b'\n');
    let lines = lines.flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|&byte| byte == b'\r'));
    let (mut headers, mut room) = (Vec::<Vec<u8>>::new(), MAX_MAIN_SECTION);
    for line in lines.take_while(|line| !line.is_empty()) {
        room = room.checked_sub(line.len())?;
        match (line.strip_prefix(b" "), headers.last_mut()) {
            (Some(continuation), Some(header)) => header.extend_from_slice(continuation),
            _ => headers.push(line.to_vec()),
        }
    }
    Some(headers)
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
