//! The modules, folders and files of the JDK's image.

use std::collections::BTreeMap;

use cortado_classpath::Jdk;

/// The names of the files in each folder of a module. A folder's path has no closing slash, and the root's is empty.
pub(crate) type Folders = BTreeMap<String, Vec<String>>;

pub struct JdkTree {
    pub(crate) modules: BTreeMap<String, Folders>,
}

impl JdkTree {
    pub fn new(jdk: &Jdk) -> Self {
        let mut modules = BTreeMap::<String, Folders>::new();
        for entry in jdk.entries() {
            let folders = modules.entry(entry.module().unwrap_or_default().to_owned()).or_default();
            let (mut folder, name) = split(entry.name());
            folders.entry(folder.to_owned()).or_default().push(name.to_owned());
            while !folder.is_empty() {
                folder = split(folder).0;
                if !folders.contains_key(folder) {
                    folders.insert(folder.to_owned(), Vec::new());
                }
            }
        }
        Self { modules }
    }

    pub fn modules(&self) -> impl Iterator<Item = &str> {
        self.modules.keys().map(String::as_str)
    }

    /// The module that has files in the package with this folder.
    pub fn module_of_package(&self, folder: &str) -> Option<&str> {
        let has_package = |folders: &Folders| folders.get(folder).is_some_and(|names| !names.is_empty());
        let found = self.modules.iter().find(|(_, folders)| !folder.is_empty() && has_package(folders));
        found.map(|(module, _)| module.as_str())
    }

    /// The folders of a module that hold classes.
    pub fn packages(&self, module: &str) -> impl Iterator<Item = &str> {
        let folders = self.modules.get(module).into_iter().flatten();
        let packages = folders.filter(|(folder, names)| !folder.is_empty() && names.iter().any(|name| is_class(name)));
        packages.map(|(folder, _)| folder.as_str())
    }

    /// The paths of a module's files that are not class files.
    pub fn resources(&self, module: &str) -> impl Iterator<Item = String> {
        let folders = self.modules.get(module).into_iter().flatten();
        folders.flat_map(|(folder, names)| names.iter().filter(|name| !is_class(name)).map(|name| join(folder, name)))
    }

    /// The dotted names of the classes and files of properties that add a locale to the base name of a bundle.
    pub fn localized_bundles(&self, base_name: &str) -> Vec<String> {
        let path = base_name.replace('.', "/");
        let (folder, stem) = split(&path);
        let names = self.modules.values().filter_map(|folders| folders.get(folder)).flatten();
        let stems = names.filter_map(|name| name.strip_suffix(".class").or_else(|| name.strip_suffix(".properties")));
        let suffixes = stems.filter_map(|name| name.strip_prefix(stem)).filter(|suffix| suffix.starts_with('_'));
        suffixes.map(|suffix| format!("{base_name}{suffix}")).collect()
    }
}

fn is_class(name: &str) -> bool {
    name.ends_with(".class")
}

/// The folder and the last name of a path.
pub(crate) fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

pub(crate) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { format!("{folder}/{name}") }
}
