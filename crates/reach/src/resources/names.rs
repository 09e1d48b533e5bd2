//! Finds the resources whose paths a string literal may be part of.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

/// A shorter literal does not count as the start of a path.
const SHORTEST_STEM: usize = 4;

/// A program puts the name of a native library together from that of its platform, and no JAR has one for Wasm.
pub fn is_native_library(path: &str) -> bool {
    [".dll", ".dylib", ".jnilib", ".so"].iter().any(|extension| path.ends_with(extension))
}

/// The paths of the inputs' resources, each with a slash in front.
#[derive(Default)]
pub struct ResourceNames {
    by_file_name: BTreeMap<String, Vec<String>>,
    /// By the name of the innermost folder.
    by_folder: FxHashMap<String, Vec<String>>,
}

impl ResourceNames {
    pub fn new(paths: impl IntoIterator<Item = String>) -> Self {
        let mut names = ResourceNames::default();
        for path in paths.into_iter().map(|path| format!("/{path}")) {
            let (folder, file_name) = split(&path);
            names.by_folder.entry(split(folder).1.to_owned()).or_default().push(path.clone());
            names.by_file_name.entry(file_name.to_owned()).or_default().push(path.clone());
        }
        names
    }

    /// The paths that `tail` could name, absolutely or from some package.
    pub fn ending_in(&self, tail: &str) -> Vec<String> {
        let tail = without_scheme(tail);
        let tail = format!("/{}", tail.rsplit("./").next().unwrap_or(tail).trim_start_matches('/'));
        let candidates = self.by_file_name.get(split(&tail).1).into_iter().flatten();
        candidates.filter(|path| path.ends_with(&tail)).map(|path| path[1..].to_owned()).collect()
    }

    /// The paths that a program could get by appending a file's name, or the rest of one, to `literal`. That may be a
    /// format such as `data/%s.txt`, or have dots for slashes, as the name of a resource bundle does.
    pub fn starting_with(&self, literal: &str) -> Vec<String> {
        let stem = without_scheme(literal).split(['%', '{']).next().unwrap_or_default();
        let stem = stem.trim_start_matches('/');
        if stem.len() < SHORTEST_STEM {
            return Vec::new();
        }
        let path = if stem.contains('/') { stem.to_owned() } else { stem.replace('.', "/") };
        let (begun, whole) = (format!("/{path}"), format!("/{path}/"));
        let mut paths: Vec<_> =
            self.in_folder(&begun).chain(self.in_folder(&whole)).chain(self.with_first_word(stem)).collect();
        // A library's name is also that of the folder with its build file.
        paths.retain(|path| !is_native_library(path) && !path.ends_with("/pom.xml"));
        paths.sort_unstable();
        paths.dedup();
        paths.into_iter().map(|path| path[1..].to_owned()).collect()
    }

    /// `stem` is the last folders of a path, and the start of the file's name.
    fn in_folder<'a>(&'a self, stem: &'a str) -> impl Iterator<Item = &'a String> {
        let (folder, start) = split(stem);
        // Every JAR has such files, and this says nothing of which is meant.
        let is_vague = folder.is_empty() || stem == "/META-INF/";
        let candidates = self.by_folder.get(split(folder).1).filter(|_| !is_vague).into_iter().flatten();
        candidates.filter(move |path| split(path).0.ends_with(folder) && split(path).1.starts_with(start))
    }

    /// The files whose names start with `stem`, unless that ends in the middle of a word.
    fn with_first_word<'a>(&'a self, stem: &'a str) -> impl Iterator<Item = &'a String> {
        let files = self.by_file_name.range(stem.to_owned()..).take_while(move |(name, _)| name.starts_with(stem));
        let splits_word =
            move |name: &str| stem.ends_with(char::is_alphabetic) && name[stem.len()..].starts_with(char::is_lowercase);
        files.filter(move |(name, _)| !splits_word(name)).flat_map(|(_, paths)| paths)
    }
}

/// Libraries mark a resource's path with a scheme of their own, as in `classpath:a/b.txt`. A URL with a host is no path.
fn without_scheme(literal: &str) -> &str {
    let is_scheme = |text: &str| text.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'*');
    let parts = literal.split_once(':').filter(|(scheme, path)| is_scheme(scheme) && !path.starts_with("//"));
    parts.map_or(literal, |(_, path)| path)
}

/// The folder, and the name in it.
fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

#[cfg(test)]
mod tests {
    use super::ResourceNames;

    fn check(literal: &str, expected: &[&str]) {
        let paths = [
            "META-INF/MANIFEST.MF",
            "level1.txt",
            "levels.txt",
            "org/app/data/de.txt",
            "org/app/data/deep/fr.txt",
            "org/app/data/en.txt",
            "org/app/data/libfast.so",
            "org/app/metadata/en.txt",
        ];
        assert_eq!(ResourceNames::new(paths.map(String::from)).starting_with(literal), expected, "{literal}");
    }

    #[test]
    fn a_folder_stands_for_its_own_files() {
        for literal in ["/org/app/data/", "org/app/data", "data/", "data", "data/%s.txt", "data/{0}", "org.app.data."] {
            check(literal, &["org/app/data/de.txt", "org/app/data/en.txt"]);
        }
    }

    #[test]
    fn a_name_may_be_begun() {
        check("/org/app/data/d", &["org/app/data/de.txt"]);
        check("org.app.data.e", &["org/app/data/en.txt"]);
        check("level", &["level1.txt"]);
        check("/level", &["level1.txt"]);
        check("level%d.txt", &["level1.txt"]);
    }

    #[test]
    fn a_scheme_is_no_part_of_the_path() {
        check("classpath*:org/app/data/d", &["org/app/data/de.txt"]);
        let names = ResourceNames::new(["data/de.txt".to_owned()]);
        assert_eq!(names.ending_in("classpath:/data/de.txt"), ["data/de.txt"]);
        assert!(names.ending_in("https://data/de.txt").is_empty());
    }

    #[test]
    fn a_vague_literal_stands_for_nothing() {
        for literal in ["", "/", ".", "%s", "lev", "META-INF/", "META-INF", "org/", "other/data/"] {
            check(literal, &[]);
        }
    }
}
