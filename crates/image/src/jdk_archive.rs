//! Packs part of the JDK's image for the runtime's `JdkImage`, which serves it as the `jrt:` file system.
//!
//! The archive is one stream, which `packed_data` compresses. A *range* is a start in that stream and a length.
//!
//! ```text
//! header     the range of the tree, as two little-endian 32-bit words
//! contents   the bytes of the packed files
//! listings   a line for each file of a listed folder: its name and, if it is packed, its range
//! tree       a line for each folder: its module and path and, if it is listed, the range of its listing
//! ```
//!
//! Lines are UTF-8, with a tab before each decimal number of a range. The tree is always whole, and a folder precedes
//! those inside it.

use std::collections::BTreeSet;
use std::iter::successors;

use cortado_classpath::Jdk;
use cortado_universe::Error;

use crate::jdk_tree::{JdkTree, join, split};
use crate::packed_data;

const HEADER_SIZE: usize = 8;
const DESCRIPTOR: &str = "module-info.class";
/// In place of a path: all files of a module.
const EVERYTHING: &str = "**";

/// The text that asks for all files of a module.
pub fn whole_module_text(module: &str) -> String {
    format!("jrt:/{module}/{EVERYTHING}")
}

/// What the program's texts have asked for so far. Folders and files are each a module and a path in it.
pub struct JdkArchive<'a> {
    tree: &'a JdkTree,
    whole_modules: BTreeSet<&'a str>,
    listed: BTreeSet<(&'a str, &'a str)>,
    packed: BTreeSet<(&'a str, &'a str)>,
}

impl<'a> JdkArchive<'a> {
    pub fn new(tree: &'a JdkTree) -> Self {
        Self { tree, whole_modules: BTreeSet::new(), listed: BTreeSet::new(), packed: BTreeSet::new() }
    }

    /// Adds what a text names, if it is a `jrt:` URL, a path in that file system, or the path of a class file.
    ///
    /// It also lists the innermost folder on the way, so that the runtime can tell whether the rest exists.
    pub fn add(&mut self, text: &'a str) {
        let Some((module, path)) = self.locate(text) else { return };
        let Some(folders) = self.tree.modules.get(module) else { return };
        if path == EVERYTHING {
            self.whole_modules.insert(module);
        } else {
            let mut ancestors = successors(Some(path), |&path| (!path.is_empty()).then(|| split(path).0));
            self.listed.extend(ancestors.find(|&folder| folders.contains_key(folder)).map(|folder| (module, folder)));
            self.packed.insert((module, path));
        }
    }

    fn locate(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        let path = text.trim_start_matches('/');
        match text.strip_prefix("jrt:/").or_else(|| path.strip_prefix("modules/")) {
            Some(rest) => rest.split_once('/').or(Some((rest, ""))),
            None if path.ends_with(".class") => Some((self.tree.module_of_package(split(path).0)?, path)),
            None => None,
        }
    }

    /// The compressed archive.
    pub fn pack(&self, jdk: &Jdk) -> Result<Vec<u8>, Error> {
        let mut stream = vec![0; HEADER_SIZE];
        let mut listings = Vec::new();
        for (module, folders) in &self.tree.modules {
            for (folder, names) in folders {
                let is_listed = folder.is_empty() || names.is_empty() || self.is_listed(module, folder);
                let listing = is_listed.then(|| self.pack_folder(jdk, module, folder, names, &mut stream));
                listings.push((join(module, folder), listing.transpose()?));
            }
        }
        let mut tree = String::new();
        for (path, listing) in listings {
            tree += &line(path.trim_end_matches('/'), listing.as_ref().map(String::as_bytes), &mut stream);
        }
        let header = [stream.len(), tree.len()].map(|number| (number as u32).to_le_bytes());
        stream[..HEADER_SIZE].copy_from_slice(header.as_flattened());
        stream.extend(tree.bytes());
        packed_data::compress(&stream).map_err(|error| Error::Internal(error.to_string()))
    }

    /// Appends the contents of a folder's packed files to the stream, and returns its listing.
    fn pack_folder(
        &self,
        jdk: &Jdk,
        module: &str,
        folder: &str,
        names: &[String],
        stream: &mut Vec<u8>,
    ) -> Result<String, Error> {
        let mut listing = String::new();
        for name in names {
            let path = join(folder, name);
            let found = if self.is_packed(module, &path) { jdk.find_in_module(module, &path)? } else { None };
            listing += &line(name, found.map(|found| found.bytes), stream);
        }
        Ok(listing)
    }

    /// A tool that wants a whole module starts by listing all modules.
    fn is_listed(&self, module: &str, folder: &str) -> bool {
        !self.whole_modules.is_empty() || self.listed.contains(&(module, folder))
    }

    /// Such a tool also reads the descriptors of all modules.
    fn is_packed(&self, module: &str, path: &str) -> bool {
        self.whole_modules.contains(module)
            || self.packed.contains(&(module, path))
            || path == DESCRIPTOR && !self.whole_modules.is_empty()
    }
}

/// A line of a listing or of the tree. Appends the contents that it refers to, if any, to the stream.
fn line(name: &str, contents: Option<&[u8]>, stream: &mut Vec<u8>) -> String {
    let Some(contents) = contents else { return format!("{name}\n") };
    let start = if contents.is_empty() { 0 } else { stream.len() };
    stream.extend(contents);
    format!("{name}\t{start}\t{}\n", contents.len())
}
