//! A recording, and its two files.

mod metadata;
mod supplement;

use cortado_classpath::ClassPath;

pub(crate) use self::metadata::{Metadata, Method, Type};
pub(crate) use self::supplement::{Kind, Supplement};
use crate::profile::{PROFILE_FILE, Profile};
use crate::secrets::has_private_key;

pub const METADATA_FILE: &str = "reachability-metadata.json";
pub const SUPPLEMENT_FILE: &str = "cortado-recording.txt";

/// What some runs of a program have looked up.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    pub(crate) metadata: Metadata,
    pub(crate) supplement: Supplement,
}

/// Why a file is no part of a recording, and what to do.
#[derive(Debug, thiserror::Error)]
#[error("{file} {problem}")]
pub struct FormatError {
    pub file: &'static str,
    pub problem: String,
}

impl Recording {
    /// Reads the contents of [`METADATA_FILE`] and of [`SUPPLEMENT_FILE`]. Metadata from elsewhere has no supplement.
    pub fn parse(metadata: &[u8], supplement: Option<&[u8]>) -> Result<Self, FormatError> {
        // The supplement comes first, since its version may explain what is wrong with the metadata.
        let supplement = supplement.map(|bytes| parse_file(SUPPLEMENT_FILE, bytes, Supplement::parse)).transpose()?;
        let metadata = parse_file(METADATA_FILE, metadata, Metadata::parse)?;
        Ok(Self { metadata, supplement: supplement.unwrap_or_default() })
    }

    /// The name and the text of each file, in the order in which to write them.
    pub fn files(&self) -> [(&'static str, String); 2] {
        [(METADATA_FILE, self.metadata.to_string()), (SUPPLEMENT_FILE, self.supplement.to_string())]
    }

    pub fn merge(&mut self, other: Self) {
        self.metadata.merge(other.metadata);
        self.supplement.merge(other.supplement);
    }

    /// The metadata for a build. A resource may have gained a private key since it was recorded, and is then left out.
    pub fn metadata_for(&self, class_path: &ClassPath) -> cortado_classpath::Result<String> {
        let mut metadata = self.metadata.clone();
        for path in self.metadata.resource_paths() {
            if has_private_key(class_path, &path)? {
                metadata.remove_resource(&path);
            }
        }
        Ok(metadata.to_string())
    }

    /// The supplement's entries, as values of `-D cortado.link`.
    pub fn requested_texts(&self) -> impl Iterator<Item = String> {
        self.supplement.requested_texts()
    }

    /// The internal names of what the classes that the program has defined extend and implement.
    pub fn defined_supertypes(&self) -> impl Iterator<Item = String> {
        self.supplement.values(Kind::Extends).map(|name| name.replace('.', "/"))
    }

    /// The internal name of each class that they name, perhaps with the name and the descriptor of a member.
    pub fn defined_uses(&self) -> impl Iterator<Item = (String, Option<(String, String)>)> {
        self.supplement.values(Kind::Uses).map(|value| {
            let (class, member) = value.split_once([' ', '\t']).unwrap_or((value, ""));
            let signature = member.rsplit_once([' ', '\t']);
            (class.replace('.', "/"), signature.map(|(name, descriptor)| (name.trim().into(), descriptor.into())))
        })
    }
}

impl Profile {
    /// Reads the contents of [`PROFILE_FILE`].
    pub fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        parse_file(PROFILE_FILE, bytes, Profile::parse)
    }
}

fn parse_file<T>(file: &'static str, bytes: &[u8], parse: fn(&str) -> Result<T, String>) -> Result<T, FormatError> {
    let text = str::from_utf8(bytes).map_err(|error| match error.error_len() {
        None => CUT_OFF.to_owned(),
        Some(_) => "is not UTF-8 text; save it as UTF-8".to_owned(),
    });
    text.and_then(|text| parse(text.trim_start_matches('\u{feff}'))).map_err(|problem| FormatError { file, problem })
}

const CUT_OFF: &str = "is cut off; restore it, or record again into an empty folder";
