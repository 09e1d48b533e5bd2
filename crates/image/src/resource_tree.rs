//! The folders of one element of the class path.

use std::collections::{BTreeMap, BTreeSet};

use cortado_classpath::Input;
use cortado_universe::Error;

pub struct ResourceTree {
    /// The names in each folder. The path and the name of a folder end in a slash, but the root's path is empty.
    folders: BTreeMap<String, BTreeSet<String>>,
    is_archive: bool,
}

impl ResourceTree {
    pub fn new(element: &Input, jvm_version: u16) -> Result<Self, Error> {
        let mut folders = BTreeMap::<String, BTreeSet<String>>::new();
        for path in element.visible_names(jvm_version)? {
            let mut start = 0;
            for name in path.split_inclusive('/') {
                folders.entry(path[..start].to_owned()).or_default().insert(name.to_owned());
                start += name.len();
            }
        }
        Ok(Self { folders, is_archive: !element.is_folder() })
    }

    /// Whether a class loader finds a folder at `path`, which may end in a slash. An archive has no entry for its root.
    pub fn has_folder(&self, path: &str) -> bool {
        self.folders.contains_key(&folder_path(path)) && !(path.is_empty() && self.is_archive)
    }

    /// What reading a folder gives on a JVM: a line for each name, or nothing if the folder is in an archive.
    pub fn listing(&self, path: &str) -> String {
        let names = self.folders.get(&folder_path(path)).filter(|_| !self.is_archive).into_iter().flatten();
        let names = names.map(|name| name.trim_end_matches('/'));
        let mut lines: Vec<String> = names.map(|name| format!("{name}\n")).collect();
        lines.sort_by_key(|line| line.to_lowercase());
        lines.concat()
    }

    /// The paths of all files and folders, without a slash at the end.
    pub fn paths(&self) -> impl Iterator<Item = String> {
        let children = self.folders.iter().flat_map(|(folder, names)| names.iter().map(move |name| (folder, name)));
        let paths = children.map(|(folder, name)| format!("{folder}{}", name.trim_end_matches('/')));
        paths.chain(self.has_folder("").then(String::new))
    }

    /// The form that the runtime's `ResourceIndex` reads: each folder's path, then its files' names, each ended by NUL.
    pub fn index(&self) -> String {
        let mut index = String::new();
        for (folder, names) in &self.folders {
            let files = names.iter().filter(|name| !name.ends_with('/'));
            let heading = (!folder.is_empty()).then_some(folder);
            index.extend(heading.into_iter().chain(files).flat_map(|name| [name, "\0"]));
        }
        index
    }
}

fn folder_path(path: &str) -> String {
    if path.is_empty() || path.ends_with('/') { path.to_owned() } else { format!("{path}/") }
}
