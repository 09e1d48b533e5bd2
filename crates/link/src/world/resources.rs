//! Resources of the class path, as byte arrays in the build-time heap.

use std::path::Path;
use std::rc::Rc;

use cortado_ir::{Constant, ObjectId};
use indexmap::IndexMap;
use itertools::Itertools;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::World;
use super::resource_names::ResourceNames;
use super::resource_secrets::{holds_private_key, secret_mark};
use super::resource_tree::ResourceTree;
use crate::error::Error;
use crate::names::STRING;

const MAX_GUESSED_BYTES: usize = 2 << 20;
/// How the names of the JDK's library classes start, as opposed to those of its internals and its tools.
const API_PREFIXES: [&str; 9] = [
    "java",
    "org/ietf/",
    "org/w3c/",
    "org/xml/",
    "sun/misc/",
    "jdk/net/",
    "jdk/nio/mapmode/",
    "com/sun/management/",
    "com/sun/net/httpserver/",
];

#[derive(Default)]
pub struct Resources {
    arrays: IndexMap<String, Vec<Constant>, FxBuildHasher>,
    names: Option<ResourceNames>,
    /// One for each element of the class path.
    trees: Option<Rc<[ResourceTree]>>,
    /// The paths that the user has asked for, which are linked even if they may hold secrets.
    requested: FxHashSet<String>,
}

impl World<'_> {
    /// The one array for each file or folder at `path`, in the order of [`World::resource_places`].
    pub fn resource_arrays(&mut self, path: &str) -> Result<Vec<Constant>, Error> {
        if !self.resources.arrays.contains_key(path) {
            let (trees, mut arrays) = (self.resource_trees()?, Vec::new());
            for place in self.resource_places(path)? {
                let contents = match self.resource_file(place, path)? {
                    Some(bytes) => bytes.to_vec(),
                    None => trees[place - 1].listing(path, |child| self.may_list(child)).into_bytes(),
                };
                arrays.push(self.byte_array(contents));
            }
            self.resources.arrays.insert(path.to_owned(), arrays);
        }
        Ok(self.resources.arrays[path].clone())
    }

    /// The places that have a file or folder at `path`: 0 for the JDK, and the class path's elements from 1 on.
    pub fn resource_places(&mut self, path: &str) -> Result<Vec<usize>, Error> {
        let (trees, mut places) = (self.resource_trees()?, Vec::new());
        for place in 0..=trees.len() {
            if place > 0 && trees[place - 1].has_folder(path) || self.resource_file(place, path)?.is_some() {
                places.push(place);
            }
        }
        Ok(places)
    }

    fn resource_file(&self, place: usize, path: &str) -> Result<Option<&[u8]>, Error> {
        let jdk = self.class_path.jdk();
        let found = match place.checked_sub(1) {
            _ if path.is_empty() || path.ends_with('/') => None,
            None => jdk.find_resource(path)?,
            Some(index) => self.class_path.elements()[index].find(path, jdk.feature_version())?,
        };
        Ok(found.map(|found| found.bytes))
    }

    fn resource_trees(&mut self) -> Result<Rc<[ResourceTree]>, Error> {
        let (elements, version) = (self.class_path.elements(), self.class_path.jdk().feature_version());
        let list = || elements.iter().map(|element| ResourceTree::new(element, version)).collect();
        let trees = self.resources.trees.take().map_or_else(list, Ok)?;
        Ok(self.resources.trees.insert(trees).clone())
    }

    /// The paths of all files and folders outside the JDK, with the class files.
    pub fn resource_paths(&mut self) -> Result<Vec<String>, Error> {
        Ok(self.resource_trees()?.iter().flat_map(ResourceTree::paths).unique().collect())
    }

    /// The [index](ResourceTree::index) of each element of the class path.
    pub fn resource_indexes(&mut self) -> Result<Vec<Constant>, Error> {
        let trees = self.resource_trees()?;
        let indexes: Vec<String> = trees.iter().map(|tree| tree.index(|path| self.may_list(path))).collect();
        Ok(indexes.into_iter().map(|index| self.byte_array(index.into_bytes())).collect())
    }

    /// Allows the resource at `path` to be linked even if it may hold secrets.
    pub fn request_resource(&mut self, path: &str) {
        self.resources.requested.insert(path.to_owned());
    }

    /// The same, if a pattern that matches `path` spells out what marks the resource as secret, or else its name.
    pub fn request_resource_if_named(&mut self, path: &str, pattern: &str) {
        if secret_mark(path).or(path.rsplit('/').next()).is_some_and(|name| pattern.replace('\\', "").contains(name)) {
            self.request_resource(path);
        }
    }

    /// Whether a literal that happens to match is enough to link this. The root's listing says too much for that.
    pub fn may_guess_resource(&self, path: &str) -> Result<bool, Error> {
        let copies = self.class_path.find_resources(path).collect::<Result<Vec<_>, _>>()?;
        let is_secret = secret_mark(path).is_some() || copies.iter().any(|found| holds_private_key(found.bytes));
        Ok(self.resources.requested.contains(path) || !is_secret && !path.is_empty())
    }

    /// Whether the module may hold the name of this file or folder.
    fn may_list(&self, path: &str) -> bool {
        let leads_to = |requested: &String| Path::new(requested).starts_with(path);
        !path.split('/').any(|name| name.starts_with('.')) || self.resources.requested.iter().any(leads_to)
    }

    /// The arrays of all resources that have been asked for.
    pub fn resource_contents(&self) -> impl Iterator<Item = ObjectId> {
        self.resources.arrays.values().flatten().filter_map(|array| array.object())
    }

    /// Whether the class path has a class or a file of properties with this dotted name.
    pub fn has_bundle_file(&self, name: &str) -> Result<bool, Error> {
        let path = name.replace('.', "/");
        let has_class = self.class_path.find_class(&path)?.is_some();
        Ok(has_class || self.class_path.find_resources(&format!("{path}.properties")).next().is_some())
    }

    /// The binary names of the inputs' classes, and of the top-level classes of the platform's API.
    pub fn class_names(&self) -> Result<Vec<String>, Error> {
        let entries = self.class_path.jdk().entries();
        let platform = entries.iter().filter_map(|entry| entry.name().strip_suffix(".class"));
        let is_anonymous =
            |name: &str| name.split('$').skip(1).any(|part| part.starts_with(|it: char| it.is_ascii_digit()));
        let platform =
            platform.filter(|name| API_PREFIXES.iter().any(|api| name.starts_with(api)) && !is_anonymous(name));
        let inputs = self.class_path.input_classes()?;
        Ok(platform.chain(inputs.iter().map(String::as_str)).map(|name| name.replace('/', ".")).collect())
    }

    /// A `String[]` with one of [`World::class_names`] for each package.
    pub fn class_of_each_package(&mut self) -> Result<Constant, Error> {
        let names = self.class_names()?;
        let samples = names.iter().unique_by(|name| name.rsplit_once('.').map(|(package, _)| package));
        let samples: Vec<_> = samples.map(|name| self.symbol(name).map(Constant::Object)).try_collect()?;
        let string = self.class(STRING)?;
        Ok(Constant::Object(self.reference_array(string, &samples)?))
    }

    /// The bytes of the descriptor of one of the JDK's modules, or null.
    pub fn module_info(&mut self, module: &str) -> Result<Constant, Error> {
        let found = self.class_path.jdk().find_in_module(module, "module-info.class")?;
        Ok(found.map_or(Constant::Null, |found| self.byte_array(found.bytes.to_vec())))
    }

    pub fn resource_names(&mut self) -> Result<&ResourceNames, Error> {
        let names =
            self.resources.names.take().map_or_else(|| self.class_path.resources().map(ResourceNames::new), Ok)?;
        Ok(self.resources.names.insert(names))
    }

    /// The paths that `literal` may be the start of, or none if those resources are too large to link on a guess.
    pub fn resources_starting_with(&mut self, literal: &str) -> Result<Vec<String>, Error> {
        let paths = self.resource_names()?.starting_with(literal);
        let mut bytes = 0;
        for found in paths.iter().flat_map(|path| self.class_path.find_resources(path)) {
            bytes += found?.bytes.len();
            if bytes > MAX_GUESSED_BYTES {
                return Ok(Vec::new());
            }
        }
        Ok(paths)
    }
}
