//! Resources of the class path, as byte arrays in the build-time heap.

use cortado_ir::{Constant, ObjectId};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::World;
use super::resource_names::ResourceNames;
use crate::error::Error;

const MAX_GUESSED_BYTES: usize = 2 << 20;

#[derive(Default)]
pub struct Resources {
    arrays: IndexMap<String, Vec<Constant>, FxBuildHasher>,
    names: Option<ResourceNames>,
}

impl World<'_> {
    /// The one array for each resource at `path`, in the order of the class path.
    pub fn resource_arrays(&mut self, path: &str) -> Result<Vec<Constant>, Error> {
        if !self.resources.arrays.contains_key(path) {
            let copies = self.class_path.find_resources(path).collect::<Result<Vec<_>, _>>()?;
            let arrays = copies.iter().map(|found| self.byte_array(found.bytes.to_vec())).collect();
            self.resources.arrays.insert(path.to_owned(), arrays);
        }
        Ok(self.resources.arrays[path].clone())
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
        let platform = platform.filter(|name| name.starts_with("java") && !name.contains('$'));
        let inputs = self.class_path.input_classes()?;
        Ok(platform.chain(inputs.iter().map(String::as_str)).map(|name| name.replace('/', ".")).collect())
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
