//! The `lib/modules` file, in which a JDK keeps its classes and resources.
//!
//! ```text
//! header     seven 32-bit words: magic, version, flags, resource count, table length, sizes of locations and strings
//! redirects  table length words: for a name's hash, its slot, or the seed of a second hash that gives the slot
//! slots      table length words: offsets into the locations
//! locations  for each resource, its name in four parts and where its content is
//! strings    each ends with a zero byte
//! contents
//! ```
//!
//! Words have the byte order of the JDK's platform. The hash is perfect, so opening builds no index.

use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use elsa::sync::FrozenMap;
use flate2::bufread::ZlibDecoder;

use crate::entry::Place;
use crate::mapped::Mapped;
use crate::{Entry, Error, Found, MAX_ENTRY_SIZE, Origin, Result};

const MAGIC: u32 = 0xCAFE_DADA;
const MAJOR_VERSION: u32 = 1;
const HEADER_SIZE: usize = 28;
const HASH_PRIME: u32 = 0x0100_0193;

/// Compressed content starts with a magic word, two 64-bit sizes, the compressor's name, its settings, and a flag.
const PACKED_HEADER_SIZE: usize = 29;
const PACKED_NAME_OFFSET: usize = 20;

pub(crate) struct Image {
    path: PathBuf,
    file: Mapped,
    table_length: usize,
    locations: Range<usize>,
    strings: Range<usize>,
    /// The contents of a compressed image that have been asked for, by offset.
    unpacked: FrozenMap<usize, Vec<u8>>,
    /// The slots of the classes and resources, in the order of [`Image::entries`].
    listed: OnceLock<Vec<usize>>,
}

/// A resource named `/module/parent/base.extension`.
#[derive(Clone, Copy)]
pub(crate) struct Location<'a> {
    pub(crate) module: &'a str,
    parent: &'a str,
    base: &'a str,
    extension: &'a str,
    offset: usize,
    /// Zero if the content is not compressed.
    packed_size: usize,
    size: usize,
}

impl Image {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = Mapped::open(path)?;
        let refuse = |reason: &str| Error::Image { path: path.to_owned(), reason: reason.to_owned() };
        let header = |index: usize| word(file.as_ref(), 4 * index).ok_or_else(|| refuse("it is cut short"));
        if header(0)? != MAGIC {
            return Err(refuse("it is not a module image for this machine's byte order"));
        }
        if header(1)? >> 16 != MAJOR_VERSION {
            return Err(refuse("its format is of an unknown version"));
        }
        let table_length = header(4)? as usize;
        let locations_start = table_length.saturating_mul(8).saturating_add(HEADER_SIZE);
        let locations = locations_start..locations_start.saturating_add(header(5)? as usize);
        let strings = locations.end..locations.end.saturating_add(header(6)? as usize);
        if table_length == 0 || strings.end > file.as_ref().len() {
            return Err(refuse("it is cut short"));
        }
        let (unpacked, listed) = (FrozenMap::new(), OnceLock::new());
        Ok(Self { path: path.to_owned(), file, table_length, locations, strings, unpacked, listed })
    }

    /// Finds `a/b/c.ext` in whichever module has the package `a.b`.
    pub(crate) fn find(&self, name: &str) -> Result<Option<Found<'_>>> {
        let Some((package, _)) = name.rsplit_once('/') else { return Ok(None) };
        for module in self.modules_with_folder(package)? {
            if let Some(location) = self.locate(module, name) {
                return self.read(location).map(Some);
            }
        }
        Ok(None)
    }

    /// The modules that have a folder of this name. The image lists them under `/packages`, each as a flag and a name.
    fn modules_with_folder(&self, package: &str) -> Result<impl Iterator<Item = &str>> {
        let records = match self.locate("packages", &package.replace('/', ".")) {
            Some(location) => self.read(location)?.bytes,
            None => &[],
        };
        Ok(records.chunks_exact(8).filter_map(|record| self.string(word(record, 4)? as usize)))
    }

    pub(crate) fn locate(&self, module: &str, name: &str) -> Option<Location<'_>> {
        let slot_for = |seed| {
            let bytes = ["/", module, "/", name].into_iter().flat_map(str::bytes);
            let hash = bytes.fold(seed, |hash: u32, byte| hash.wrapping_mul(HASH_PRIME) ^ u32::from(byte));
            (hash & 0x7FFF_FFFF) as usize % self.table_length
        };
        let redirect = word(self.file.as_ref(), HEADER_SIZE + 4 * slot_for(HASH_PRIME))?;
        let slot = match redirect.cast_signed() {
            0 => return None,
            ..0 => !redirect as usize,
            1.. => slot_for(redirect),
        };
        // A name that is not in the image still hashes to some slot.
        self.location(slot).filter(|found| found.module == module && found.name_bytes().eq(name.bytes()))
    }

    /// Every class and resource, ordered by module and then by name.
    pub(crate) fn entries(&self) -> Vec<Entry<'_>> {
        let locations = self.listed.get_or_init(|| self.list()).iter().filter_map(|&slot| self.location(slot));
        locations
            .map(|location| Entry { name: location.name_parts().concat().into(), place: Place::Image(self, location) })
            .collect()
    }

    fn list(&self) -> Vec<usize> {
        let mut files: Vec<_> = (0..self.table_length)
            .filter_map(|slot| Some((self.location(slot)?, slot)))
            .filter(|(location, _)| !matches!(location.module, "" | "modules" | "packages"))
            .map(|(location, slot)| (location.module, location.name_parts().concat(), slot))
            .collect();
        files.sort_unstable();
        files.iter().map(|&(.., slot)| slot).collect()
    }

    pub(crate) fn read<'a>(&'a self, location: Location<'a>) -> Result<Found<'a>> {
        let stored_size = if location.packed_size == 0 { location.size } else { location.packed_size };
        let contents = &self.file.as_ref()[self.strings.end..];
        let stored = contents.get(location.offset..).and_then(|rest| rest.get(..stored_size));
        let stored = stored.ok_or_else(|| self.error("it is cut short"))?;
        let bytes = match location.packed_size {
            0 => stored,
            _ => match self.unpacked.get(&location.offset) {
                Some(bytes) => bytes,
                None => self.unpacked.insert(location.offset, self.unpack(stored)?),
            },
        };
        Ok(Found { bytes, origin: Origin::Jdk { module: location.module } })
    }

    fn unpack(&self, stored: &[u8]) -> Result<Vec<u8>> {
        let compressor = word(stored, PACKED_NAME_OFFSET).and_then(|offset| self.string(offset as usize));
        let (Some(compressor), Some(stream)) = (compressor, stored.get(PACKED_HEADER_SIZE..)) else {
            return Err(self.error("a compressed resource is cut short"));
        };
        if compressor != "zip" {
            return Err(self.error(format!("it is compressed with `{compressor}`; link it with zip or no compression")));
        }
        let mut bytes = Vec::new();
        ZlibDecoder::new(stream).take(MAX_ENTRY_SIZE + 1).read_to_end(&mut bytes).map_err(|cause| self.error(cause))?;
        Error::check_size(format_args!("a resource in {}", self.path.display()), bytes.len() as u64)?;
        Ok(bytes)
    }

    /// Decodes a run of attributes. Each starts with a byte that holds its kind and length; kind 0 ends the run.
    fn location(&self, slot: usize) -> Option<Location<'_>> {
        let file = self.file.as_ref();
        let start = word(file, HEADER_SIZE + 4 * (self.table_length + slot))? as usize;
        let mut rest = file[self.locations.clone()].get(start..)?;
        let mut values = [0; 8];
        while let Some((&head, tail)) = rest.split_first().filter(|(head, _)| *head >> 3 != 0) {
            let (digits, tail) = tail.split_at_checked(usize::from(head & 7) + 1)?;
            *values.get_mut(usize::from(head >> 3))? = digits.iter().fold(0, |n, &digit| n << 8 | usize::from(digit));
            rest = tail;
        }
        let [_, module, parent, base, extension, offset, packed_size, size] = values;
        Some(Location {
            module: self.string(module)?,
            parent: self.string(parent)?,
            base: self.string(base)?,
            extension: self.string(extension)?,
            offset,
            packed_size,
            size,
        })
    }

    fn string(&self, offset: usize) -> Option<&str> {
        let rest = self.file.as_ref()[self.strings.clone()].get(offset..)?;
        std::ffi::CStr::from_bytes_until_nul(rest).ok()?.to_str().ok()
    }

    fn error(&self, reason: impl ToString) -> Error {
        Error::Image { path: self.path.clone(), reason: reason.to_string() }
    }
}

impl<'a> Location<'a> {
    fn name_parts(&self) -> [&'a str; 5] {
        let slash = if self.parent.is_empty() { "" } else { "/" };
        let dot = if self.extension.is_empty() { "" } else { "." };
        [self.parent, slash, self.base, dot, self.extension]
    }

    fn name_bytes(&self) -> impl Iterator<Item = u8> {
        self.name_parts().into_iter().flat_map(str::bytes)
    }
}

fn word(bytes: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_ne_bytes(*bytes.get(offset..)?.first_chunk()?))
}
