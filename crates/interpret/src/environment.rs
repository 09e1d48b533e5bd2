//! What build-time services can learn of the class path and the command line.

use std::collections::BTreeSet;

use cortado_classpath::ClassPath;
use cortado_image::JdkTree;
use cortado_reach::{ResourceNames, holds_private_key, is_in_api_package, secret_mark};
use cortado_universe::Error;
use rustc_hash::FxHashSet;

const BUNDLE_EXTENSIONS: [&str; 2] = [".class", ".properties"];
const MAX_GUESSED_BYTES: usize = 2 << 20;

/// The JDK appends these to the name of any class or package, so the runtime's `InternalClasses` needs exact answers.
const PROBED_SUFFIXES: [&str; 5] = ["BeanInfo", "Customizer", "Editor", "Delegate", "package-info"];

pub struct Environment {
    pub properties: Vec<(String, String)>,
    /// Whether the program's literals link what they may name.
    pub guesses: bool,
    /// Built on first use, since listing all inputs takes time.
    resource_names: Option<ResourceNames>,
    jdk_resource_names: Option<ResourceNames>,
    bundle_paths: Option<FxHashSet<String>>,
}

impl Environment {
    pub fn new(properties: Vec<(String, String)>, guesses: bool) -> Self {
        Environment { properties, guesses, resource_names: None, jdk_resource_names: None, bundle_paths: None }
    }

    pub fn resource_names(&mut self, class_path: &ClassPath) -> Result<&ResourceNames, Error> {
        let names = self.resource_names.take().map_or_else(|| class_path.resources().map(ResourceNames::new), Ok)?;
        Ok(self.resource_names.insert(names))
    }

    pub fn jdk_resource_names(&mut self, tree: &JdkTree) -> &ResourceNames {
        let list = || ResourceNames::new(tree.modules().flat_map(|module| tree.resources(module)));
        self.jdk_resource_names.get_or_insert_with(list)
    }

    /// Whether the class path has a class or a file of properties with this dotted name. This is asked of every literal,
    /// so it must not search the folders.
    pub fn has_bundle_file(&mut self, class_path: &ClassPath, name: &str) -> Result<bool, Error> {
        let (paths, path) =
            (self.bundle_paths.take().map_or_else(|| bundle_paths(class_path), Ok)?, name.replace('.', "/"));
        let mut has_file = self.bundle_paths.insert(paths).contains(&path);
        for extension in BUNDLE_EXTENSIONS {
            has_file |= class_path.jdk().find_resource(&[&path, extension].concat())?.is_some();
        }
        Ok(has_file)
    }

    /// The paths that `literal` may be the start of, or none if those resources are too large to link on a guess.
    pub fn resources_starting_with(&mut self, class_path: &ClassPath, literal: &str) -> Result<Vec<String>, Error> {
        let paths = self.resource_names(class_path)?.starting_with(literal);
        let mut bytes = 0;
        for found in paths.iter().flat_map(|path| class_path.find_resources(path)) {
            bytes += found?.bytes.len();
            if bytes > MAX_GUESSED_BYTES {
                return Ok(Vec::new());
            }
        }
        Ok(paths)
    }
}

/// The paths of the classes and files of properties outside the JDK, without their extensions.
fn bundle_paths(class_path: &ClassPath) -> Result<FxHashSet<String>, Error> {
    // Only this list has the classes of inner JARs.
    let mut paths: FxHashSet<_> = class_path.input_classes()?.into_iter().collect();
    for element in class_path.elements() {
        let names = element.visible_names(class_path.jdk().feature_version())?;
        let stems = names.iter().filter_map(|name| BUNDLE_EXTENSIONS.iter().find_map(|it| name.strip_suffix(it)));
        paths.extend(stems.map(str::to_owned));
    }
    Ok(paths)
}

/// The binary names of the inputs' classes.
pub fn input_class_names(class_path: &ClassPath) -> Result<Vec<String>, Error> {
    Ok(class_path.input_classes()?.iter().map(|name| name.replace('/', ".")).collect())
}

/// The binary names of the platform API's classes, but for anonymous ones.
pub fn platform_class_names(class_path: &ClassPath) -> Vec<String> {
    let entries = class_path.jdk().entries();
    let names = entries.iter().filter_map(|entry| entry.name().strip_suffix(".class"));
    names.filter(|name| is_in_api_package(name) && !is_anonymous(name)).map(|name| name.replace('/', ".")).collect()
}

/// Where the class path's `paths` differ from the class files that the names of the inputs' classes suggest.
pub fn unexpected_paths(class_path: &ClassPath, paths: Vec<String>) -> Result<Vec<String>, Error> {
    let classes = class_path.input_classes()?;
    let expected: BTreeSet<_> = classes.iter().filter(|it| !it.contains('.')).map(|it| format!("{it}.class")).collect();
    Ok(expected.symmetric_difference(&paths.into_iter().collect()).cloned().collect())
}

/// What a module keeps of the JDK's other classes: `p.` for an internal package, `p.$` for a package of the API that
/// has anonymous classes, and the names that the JDK itself probes for.
pub fn internal_class_marks(class_path: &ClassPath) -> Vec<String> {
    let entries = class_path.jdk().entries();
    let mut marks = BTreeSet::new();
    for name in entries.iter().filter_map(|entry| entry.name().strip_suffix(".class")) {
        let Some((package, _)) = name.rsplit_once('/') else { continue };
        match (is_in_api_package(name), is_anonymous(name)) {
            (true, false) => continue,
            _ if PROBED_SUFFIXES.iter().any(|suffix| name.ends_with(suffix)) => marks.insert(name.to_owned()),
            (true, true) => marks.insert(format!("{package}/$")),
            (false, _) => marks.insert(format!("{package}/")),
        };
    }
    marks.iter().map(|mark| mark.replace('/', ".")).collect()
}

fn is_anonymous(name: &str) -> bool {
    name.split('$').skip(1).any(|part| part.starts_with(|it: char| it.is_ascii_digit()))
}

/// Whether a literal that happens to match is enough to link a resource. The root's listing says too much for that.
pub fn may_guess_resource(class_path: &ClassPath, path: &str) -> Result<bool, Error> {
    let copies = class_path.find_resources(path).collect::<Result<Vec<_>, _>>()?;
    // An empty file, such as `.gitkeep`, gives nothing away.
    let is_empty_file = !copies.is_empty() && copies.iter().all(|found| found.bytes.is_empty());
    let is_secret = secret_mark(path).is_some() || copies.iter().any(|found| holds_private_key(found.bytes));
    Ok(!path.is_empty() && (is_empty_file || !is_secret))
}
