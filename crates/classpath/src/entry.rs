//! What searches and listings return.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;

use crate::Result;
use crate::folder::Folder;
use crate::image::{Image, Location};
use crate::jar::Jar;

/// The bytes of a class or resource, and where they came from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Found<'a> {
    /// The content, unpacked.
    pub bytes: &'a [u8],
    /// Where it was found.
    pub origin: Origin<'a>,
}

/// When an entry of a JAR was last changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modified {
    /// A local time in the format of MS-DOS, with the date in the upper half.
    pub dos: Option<u32>,
    /// Seconds since 1970, from the extended timestamp that some archives have too.
    pub unix: Option<u32>,
}

/// The place of a class or resource. It prints as `jrt:/java.base`, `app.jar!/a/B.class` or `classes/a/B.class`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin<'a> {
    /// The JDK's image.
    Jdk {
        /// The name of the module, such as `java.base`.
        module: &'a str,
    },
    /// An archive.
    Jar {
        /// The archive.
        path: &'a Path,
        /// The entry's name in it.
        entry: &'a str,
    },
    /// A file in a folder, or one given on its own.
    File(&'a Path),
}

impl<'a> Origin<'a> {
    /// The JDK module, or `None` for what comes from an input.
    pub fn module(self) -> Option<&'a str> {
        match self {
            Self::Jdk { module } => Some(module),
            Self::Jar { .. } | Self::File(_) => None,
        }
    }
}

impl fmt::Display for Origin<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Jdk { module } => write!(f, "jrt:/{module}"),
            Self::Jar { path, entry } => write!(f, "{}!/{entry}", path.display()),
            Self::File(path) => path.display().fmt(f),
        }
    }
}

/// A file in a listing. Nothing is read or unpacked until [`Entry::read`].
#[derive(Clone)]
pub struct Entry<'a> {
    pub(crate) name: Cow<'a, str>,
    pub(crate) place: Place<'a>,
}

#[derive(Clone, Copy)]
pub(crate) enum Place<'a> {
    Image(&'a Image, Location<'a>),
    Jar(&'a Jar, usize),
    Folder(&'a Folder),
    Loaded(Found<'a>),
}

impl<'a> Entry<'a> {
    /// The path inside the archive, folder or module, with `/` between its parts: `java/lang/String.class`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The name without `.class`, or `None` if this is not a class file.
    pub fn class_name(&self) -> Option<&str> {
        self.name.strip_suffix(".class")
    }

    /// The JDK module, or `None` for a file of an input.
    pub fn module(&self) -> Option<&'a str> {
        match self.place {
            Place::Image(_, location) => Some(location.module),
            Place::Jar(..) | Place::Folder(_) | Place::Loaded(_) => None,
        }
    }

    /// Reads the content. It stays in memory, so a second call costs nothing.
    pub fn read(&self) -> Result<Found<'a>> {
        match self.place {
            Place::Image(image, location) => image.read(location),
            Place::Jar(jar, index) => jar.read(index),
            Place::Folder(folder) => folder.read(&self.name),
            Place::Loaded(found) => Ok(found),
        }
    }
}

impl fmt::Debug for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entry").field(&self.name).finish()
    }
}
