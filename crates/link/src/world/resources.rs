//! Resources of the class path, as byte arrays in the build-time heap.

use cortado_ir::{ClassId, Constant, Kind, ObjectId};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::World;
use crate::error::Error;

#[derive(Default)]
pub struct Resources {
    arrays: IndexMap<String, Vec<Constant>, FxBuildHasher>,
    /// The paths of the inputs' resources, by their last segment.
    by_file_name: Option<FxHashMap<String, Vec<String>>>,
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

    pub fn byte_array(&mut self, bytes: Vec<u8>) -> Constant {
        Constant::Object(self.allocate_array(ClassId::array_of(Kind::Byte), bytes))
    }

    /// The binary names of the inputs' classes, and of the top-level classes of the platform's API.
    pub fn class_names(&self) -> Result<Vec<String>, Error> {
        let entries = self.class_path.jdk().entries();
        let platform = entries.iter().filter_map(|entry| entry.name().strip_suffix(".class"));
        let platform = platform.filter(|name| name.starts_with("java") && !name.contains('$'));
        let inputs = self.class_path.input_classes()?;
        Ok(platform.chain(inputs.iter().map(String::as_str)).map(|name| name.replace('/', ".")).collect())
    }

    /// An `int[]` of what `String.hashCode` gives for these names, in order.
    pub fn hash_array(&mut self, names: &[String]) -> Constant {
        let step = |hash: i32, unit: u16| hash.wrapping_mul(31).wrapping_add(unit.into());
        let mut hashes: Vec<i32> = names.iter().map(|name| name.encode_utf16().fold(0, step)).collect();
        hashes.sort_unstable();
        self.int_array(hashes)
    }

    /// The paths of the inputs' resources that `tail` could name, absolutely or from some package.
    pub fn resources_ending_in(&mut self, tail: &str) -> Result<Vec<String>, Error> {
        let file_name = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
        if self.resources.by_file_name.is_none() {
            let index = self.resources.by_file_name.insert(FxHashMap::default());
            self.class_path
                .resources()?
                .into_iter()
                .for_each(|path| index.entry(file_name(&path)).or_default().push(path));
        }
        let candidates = self.resources.by_file_name.iter().filter_map(|index| index.get(&file_name(tail))).flatten();
        let tail = format!("/{}", tail.trim_start_matches('/'));
        Ok(candidates.filter(|path| format!("/{path}").ends_with(&tail)).cloned().collect())
    }
}
