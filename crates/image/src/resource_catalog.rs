//! The files and folders of the class path, and which of them the user has asked for.

use std::rc::Rc;

use cortado_classpath::ClassPath;
use cortado_universe::Error;
use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::jdk_tree::JdkTree;
use crate::resource_tree::ResourceTree;

/// A *place* is where a resource lies: 0 for the JDK, and the class path's elements from 1 on.
#[derive(Default)]
pub struct ResourceCatalog {
    /// One for each element of the class path. They are built on first use, since listing all inputs takes time.
    trees: Option<Rc<[ResourceTree]>>,
    /// Built on first use too.
    jdk_tree: Option<JdkTree>,
    /// The paths that the user has asked for, which are linked even if they may hold secrets.
    requested: FxHashSet<String>,
}

impl ResourceCatalog {
    /// Allows the resource at `path` to be linked even if it may hold secrets.
    pub fn request(&mut self, path: &str) {
        self.requested.insert(path.to_owned());
    }

    pub fn is_requested(&self, path: &str) -> bool {
        self.requested.contains(path)
    }

    /// The places that have a file or folder at `path`.
    pub fn places(&mut self, class_path: &ClassPath, path: &str) -> Result<Vec<usize>, Error> {
        let (trees, mut places) = (self.trees(class_path)?, Vec::new());
        for place in 0..=trees.len() {
            if place > 0 && trees[place - 1].has_folder(path) || file(class_path, place, path)?.is_some() {
                places.push(place);
            }
        }
        Ok(places)
    }

    /// What reading the file or folder in one of its [places](Self::places) gives.
    pub(crate) fn read(&mut self, class_path: &ClassPath, place: usize, path: &str) -> Result<Vec<u8>, Error> {
        Ok(match file(class_path, place, path)? {
            Some(bytes) => bytes.to_vec(),
            None => self.trees(class_path)?[place - 1].listing(path).into_bytes(),
        })
    }

    /// The paths of all files and folders outside the JDK, with the class files.
    pub fn paths(&mut self, class_path: &ClassPath) -> Result<Vec<String>, Error> {
        Ok(self.trees(class_path)?.iter().flat_map(ResourceTree::paths).unique().collect())
    }

    /// For each element of the class path, the names of its files in the form that the runtime's `ResourceIndex` reads.
    pub fn indexes(&mut self, class_path: &ClassPath) -> Result<Vec<String>, Error> {
        Ok(self.trees(class_path)?.iter().map(ResourceTree::index).collect())
    }

    pub fn jdk_tree(&mut self, class_path: &ClassPath) -> &JdkTree {
        self.jdk_tree.get_or_insert_with(|| JdkTree::new(class_path.jdk()))
    }

    fn trees(&mut self, class_path: &ClassPath) -> Result<Rc<[ResourceTree]>, Error> {
        let (elements, version) = (class_path.elements(), class_path.jdk().feature_version());
        let list = || elements.iter().map(|element| ResourceTree::new(element, version)).collect();
        let trees = self.trees.take().map_or_else(list, Ok)?;
        Ok(self.trees.insert(trees).clone())
    }
}

fn file<'c>(class_path: &'c ClassPath, place: usize, path: &str) -> Result<Option<&'c [u8]>, Error> {
    let jdk = class_path.jdk();
    let found = match place.checked_sub(1) {
        _ if path.is_empty() || path.ends_with('/') => None,
        None => jdk.find_resource(path)?,
        Some(index) => class_path.elements()[index].find(path, jdk.feature_version())?,
    };
    Ok(found.map(|found| found.bytes))
}
