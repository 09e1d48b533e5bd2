//! Resources of the class path, as byte arrays in the build-time heap.

use cortado_ir::{ClassId, Constant, Kind, ObjectId};
use cortado_universe::{Error, Universe};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Image;
use crate::objects;

/// By path, the place and the contents of each copy.
pub(super) type Resources = IndexMap<String, Vec<(usize, ObjectId)>, FxBuildHasher>;

impl Image {
    /// The one array for each file or folder at `path`, in the order of the class path.
    pub fn resource_arrays(&mut self, universe: &mut Universe<'_>, path: &str) -> Result<Vec<Constant>, Error> {
        if !self.resources.contains_key(path) {
            let mut copies = Vec::new();
            for place in self.catalog.places(universe.class_path, path)? {
                let contents = self.catalog.read(universe.class_path, place, path)?;
                copies.push((place, objects::allocate_array(universe, ClassId::array_of(Kind::Byte), contents)));
            }
            self.resources.insert(path.to_owned(), copies);
        }
        Ok(self.resources[path].iter().map(|&(_, array)| Constant::Object(array)).collect())
    }

    /// The path and the array of each resource that has been asked for, and whether it is the JDK's.
    pub fn resources(&self) -> impl Iterator<Item = (&str, ObjectId, bool)> {
        let all = self.resources.iter();
        all.flat_map(|(path, copies)| copies.iter().map(move |&(place, array)| (&**path, array, place == 0)))
    }
}
