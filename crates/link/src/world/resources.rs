//! Resources of the class path, as byte arrays in the build-time heap.

use cortado_ir::{ClassId, Kind, ObjectId};
use rustc_hash::FxHashMap;

use super::World;
use crate::error::Error;

#[derive(Default)]
pub struct Resources {
    arrays: FxHashMap<String, ObjectId>,
    /// The paths of the inputs' resources, by their last segment.
    by_file_name: Option<FxHashMap<String, Vec<String>>>,
}

impl World<'_> {
    /// The one array for the resource at `path`.
    pub fn resource_array(&mut self, path: &str, bytes: &[u8]) -> ObjectId {
        self.resources.arrays.get(path).copied().unwrap_or_else(|| {
            let array = self.allocate_array(ClassId::array_of(Kind::Byte), bytes.to_vec());
            self.resources.arrays.insert(path.to_owned(), array);
            array
        })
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
