//! Records the resources, bundles and files of the JDK that events name. A name that finds nothing is left out: a module
//! knows which resources there are, and the name may be the program's data or a path of the machine.

use std::collections::{BTreeSet, HashMap};

use cortado_classpath::{ClassPath, Entry, Result};

use super::event::Origin;
use crate::format::{Kind, Recording};
use crate::secrets::is_secret;

pub struct Resources<'a> {
    class_path: &'a ClassPath,
    /// The paths of the class path's files.
    files: BTreeSet<String>,
    /// The paths of the image's files, as `/MODULE/PATH`. `None` until an event needs them.
    image: Option<BTreeSet<String>>,
    /// The JDK's modules by their packages, likewise.
    modules: Option<HashMap<String, &'a str>>,
    recording: Recording,
    secrets: BTreeSet<String>,
}

impl<'a> Resources<'a> {
    pub fn new(class_path: &'a ClassPath) -> Result<Self> {
        let mut files = BTreeSet::new();
        for input in class_path.elements() {
            files.extend(input.visible_names(class_path.jdk().feature_version())?);
        }
        Ok(Self {
            class_path,
            files,
            image: None,
            modules: None,
            recording: Recording::default(),
            secrets: BTreeSet::new(),
        })
    }

    /// The recording, and the paths that it leaves out since they may be of secrets.
    pub fn finish(self) -> (Recording, BTreeSet<String>) {
        (self.recording, self.secrets)
    }

    pub fn find(&mut self, origin: Origin, name: &str) -> Result<()> {
        let Some(path) = normalize(name).filter(|path| !path.is_empty() && !name.starts_with('/')) else {
            return Ok(());
        };
        let in_jdk = self.class_path.jdk().find_resource(&path)?.and_then(|found| found.origin.module());
        if let Some(module) = in_jdk.or_else(|| self.module_of_package(&path)) {
            self.find_in_module(origin, module, &path);
        }
        if self.files.contains(&path) || has_start(&self.files, &format!("{path}/")) {
            if is_secret(self.class_path, &path)? {
                self.secrets.insert(path);
            } else {
                self.recording.metadata.add_resource(&path);
            }
        }
        Ok(())
    }

    /// A module needs a listing to tell that the JDK lacks a class file, but not for other files.
    pub fn find_in_module(&mut self, origin: Origin, module: &str, path: &str) {
        let exists = matches!(self.class_path.jdk().find_in_module(module, path), Ok(Some(_)));
        if origin == Origin::Program && (exists || path.ends_with(".class")) {
            self.read_image(&format!("/modules/{module}/{path}"));
        }
    }

    /// The module of the JDK that would have a class file.
    fn module_of_package(&mut self, path: &str) -> Option<&'a str> {
        let (package, _) = path.strip_suffix(".class")?.rsplit_once('/')?;
        let jdk = self.class_path.jdk();
        let modules = self.modules.get_or_insert_with(|| {
            let owner = |entry: &Entry<'a>| Some((entry.class_name()?.rsplit_once('/')?.0.to_owned(), entry.module()?));
            jdk.entries().iter().filter_map(owner).collect()
        });
        modules.get(package).copied()
    }

    /// Returns whether there is such a bundle, for any locale.
    pub fn find_bundle(&mut self, origin: Origin, base_name: &str) -> Result<bool> {
        let (path, jdk) = (base_name.replace('.', "/"), self.class_path.jdk());
        let is_on_class_path =
            [".class", ".properties", "_"].iter().any(|end| has_start(&self.files, &(path.clone() + end)));
        let is_jdks = jdk.find_class(&path)?.is_some() || jdk.find_resource(&format!("{path}.properties"))?.is_some();
        let counts = is_on_class_path || is_jdks && origin == Origin::Program;
        if counts {
            self.recording.metadata.add_bundle(base_name);
        }
        Ok(counts)
    }

    /// The listing of its folder shows that a file is absent.
    pub fn read_image(&mut self, path: &str) {
        let path = in_module(path);
        if self.image().contains(&path) {
            self.recording.supplement.add(Kind::Jrt, &path);
        } else {
            self.list_folder(path.rsplit_once('/').map_or("", |(folder, _)| folder));
        }
    }

    pub fn list_image(&mut self, path: &str) {
        self.list_folder(&in_module(path));
    }

    pub fn walk_image(&mut self, path: &str) {
        let start = in_module(path) + "/";
        let below = self.image().iter().filter(|file| file.starts_with(&start));
        let folders: BTreeSet<String> = below.filter_map(|file| Some(file.rsplit_once('/')?.0.to_owned())).collect();
        folders.iter().for_each(|folder| self.list_folder(folder));
    }

    /// The root stands for the tree of folders, which tells that any other folder is absent.
    fn list_folder(&mut self, path: &str) {
        let folder = format!("{path}/");
        let exists = has_start(self.image(), &folder);
        self.recording.supplement.add(Kind::Jrt, if exists { &folder } else { "/" });
    }

    fn image(&mut self) -> &BTreeSet<String> {
        self.image.get_or_insert_with(|| {
            let entries = self.class_path.jdk().entries();
            entries.iter().filter_map(|entry| Some(format!("/{}/{}", entry.module()?, entry.name()))).collect()
        })
    }
}

/// Turns a path of the `jrt:` file system, or of one of its URLs, into `/MODULE/PATH`. Those above a module are empty.
fn in_module(path: &str) -> String {
    let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
    let below = match &parts[..] {
        ["packages", _, below @ ..] | ["packages" | "modules", below @ ..] | below => below,
    };
    below.iter().flat_map(|part| ["/", part]).collect()
}

/// Resolves the segments `.` and `..`, and drops a closing slash. `None` if the path leads out of the class path.
fn normalize(name: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in name.split('/') {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

fn has_start(paths: &BTreeSet<String>, start: &str) -> bool {
    paths.range(start.to_owned()..).next().is_some_and(|path| path.starts_with(start))
}
