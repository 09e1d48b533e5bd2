//! A JAR, whose entries are unpacked when they are first asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{Cursor, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use zip::read::ZipFile;
use zip::{CompressionMethod, ExtraField, ZipArchive};

use crate::entry::Place;
use crate::manifest::{MAX_MAIN_SECTION, Manifest};
use crate::mapped::Mapped;
use crate::{Entry, Error, Found, MAX_ENTRY_SIZE, Modified, Origin, Result, signature};

const MANIFEST: &str = "META-INF/MANIFEST.MF";
/// Where Spring Boot's JARs and WARs keep the application's classes, and its libraries.
const BOOT_CLASSES: [&str; 2] = ["BOOT-INF/classes/", "WEB-INF/classes/"];
const BOOT_LIBRARIES: [&str; 3] = ["BOOT-INF/lib/", "WEB-INF/lib/", "WEB-INF/lib-provided/"];
const VERSIONS: &str = "META-INF/versions/";
/// A JVM ignores the folders of versions before this one.
const FIRST_VERSION: u16 = 8;
/// Class files shrink to about a third, so only an archive that is made to fill memory comes near this factor.
const MAX_INFLATION: u64 = 32;

pub(crate) struct Jar {
    path: PathBuf,
    mapped: Mapped,
    archive: ZipArchive<Cursor<Mapped>>,
    /// Ordered by name.
    files: Vec<File>,
    pub(crate) manifest: Manifest,
    /// The versions that have files of their own. Empty unless the JAR is multi-release.
    versions: BTreeSet<u16>,
    /// The bytes that may still be unpacked. What is inflated stays in memory, so nested JARs draw on this too.
    allowance: Arc<AtomicU64>,
}

struct File {
    name: String,
    index_in_archive: usize,
    content: OnceLock<Content>,
}

enum Content {
    /// Where it lies in the archive.
    Stored(Range<usize>),
    Inflated(Vec<u8>),
}

impl Jar {
    pub(crate) fn open(path: &Path, mapped: Mapped) -> Result<Self> {
        let allowance = MAX_ENTRY_SIZE + MAX_INFLATION * mapped.as_ref().len() as u64;
        Self::open_within(path, mapped, Arc::new(allowance.into()))
    }

    fn open_within(path: &Path, mapped: Mapped, allowance: Arc<AtomicU64>) -> Result<Self> {
        let archive = ZipArchive::new(Cursor::new(mapped.clone()))
            .map_err(|cause| Error::Jar { path: path.to_owned(), reason: cause.to_string() })?;
        let files = list_files(&archive);
        let mut jar = Self {
            path: path.to_owned(),
            mapped,
            archive,
            files,
            manifest: Manifest::default(),
            versions: BTreeSet::new(),
            allowance,
        };
        if let Some(index) = jar.manifest_index() {
            jar.manifest = Manifest::parse(jar.read(index)?.bytes).ok_or_else(|| Error::Jar {
                path: path.to_owned(),
                reason: format!("the main section of its manifest has more than {} MiB", MAX_MAIN_SECTION >> 20),
            })?;
        }
        if jar.manifest.multi_release {
            jar.versions = jar.files.iter().filter_map(|file| Some(split_version(&file.name)?.0)).collect();
        }
        Ok(jar)
    }

    fn manifest_index(&self) -> Option<usize> {
        self.files.iter().position(|file| file.name.eq_ignore_ascii_case(MANIFEST))
    }

    pub(crate) fn read_manifest(&self) -> Result<Option<&[u8]>> {
        self.manifest_index().map(|index| Ok(self.read(index)?.bytes)).transpose()
    }

    /// Fails if the JAR is signed, and has changed since.
    pub(crate) fn check_signatures(&self) -> Result<()> {
        let Some(manifest) = self.manifest_index() else { return Ok(()) };
        let names = || self.files.iter().map(|file| file.name.as_str());
        // A damaged entry is an error only if the program needs it.
        let read = |name: &str| Some(self.read(self.index_of(name)?).ok()?.bytes);
        for (index, _) in names().enumerate().filter(|(_, name)| signature::is_signature_file(name, names())) {
            if let Some(part) = signature::find_change(self.read(index)?.bytes, self.read(manifest)?.bytes, read) {
                return Err(Error::Signature { path: self.path.clone(), part });
            }
        }
        Ok(())
    }

    /// Finds the file that a JVM of the given version would see under this name.
    pub(crate) fn find(&self, name: &str, jvm_version: u16) -> Result<Option<Found<'_>>> {
        self.visible_index(name, jvm_version).map(|index| self.read(index)).transpose()
    }

    pub(crate) fn visible_index(&self, name: &str, jvm_version: u16) -> Option<usize> {
        let versions = self.versions.range(..=jvm_version).rev().filter(|_| !name.starts_with("META-INF/"));
        let mut versioned = versions.filter_map(|version| self.index_of(&format!("{VERSIONS}{version}/{name}")));
        let nested = || self.class_folders().find_map(|folder| self.index_of(&format!("{folder}{name}")));
        versioned.next().or_else(|| self.index_of(name)).or_else(nested)
    }

    /// The name under which a JVM of the given version finds an entry, or `None` if it is meant for a later JVM.
    pub(crate) fn visible_name<'n>(&self, entry: &'n str, jvm_version: u16) -> Option<&'n str> {
        match split_version(entry).filter(|_| self.manifest.multi_release) {
            Some((version, name)) => (version <= jvm_version).then_some(name),
            None if self.is_library(entry) => None,
            None => self.class_folders().find_map(|folder| entry.strip_prefix(folder)).or(Some(entry)),
        }
    }

    fn class_folders(&self) -> impl Iterator<Item = &'static str> {
        BOOT_CLASSES.into_iter().filter(|_| self.manifest.has_launcher)
    }

    fn is_library(&self, entry: &str) -> bool {
        let is_in_folder = || BOOT_LIBRARIES.iter().any(|folder| entry.starts_with(folder));
        self.manifest.has_launcher && entry.ends_with(".jar") && is_in_folder()
    }

    /// The files that are JARs of the class path. Spring Boot searches them in the order in which they are stored.
    pub(crate) fn libraries(&self) -> impl Iterator<Item = usize> {
        let mut indices: Vec<usize> = (0..self.files.len()).filter(|&i| self.is_library(&self.files[i].name)).collect();
        indices.sort_by_key(|&index| self.files[index].index_in_archive);
        indices.into_iter()
    }

    /// Opens a file that is a JAR, and gives it a path like `app.jar!/BOOT-INF/lib/a.jar`.
    pub(crate) fn open_nested(&self, index: usize) -> Result<(PathBuf, Jar)> {
        let file = &self.files[index];
        let origin = Origin::Jar { path: &self.path, entry: &file.name };
        let bytes = match self.unpack(file.index_in_archive, origin)? {
            Content::Stored(range) => self.mapped.part(range),
            Content::Inflated(bytes) => Mapped::in_memory(bytes),
        };
        let path = PathBuf::from(origin.to_string());
        Jar::open_within(&path, bytes, self.allowance.clone()).map(|jar| (path, jar))
    }

    pub(crate) fn entries(&self) -> Vec<Entry<'_>> {
        let files = self.files.iter().enumerate();
        files.map(|(index, file)| Entry { name: file.name.as_str().into(), place: Place::Jar(self, index) }).collect()
    }

    pub(crate) fn read(&self, index: usize) -> Result<Found<'_>> {
        let file = &self.files[index];
        let origin = Origin::Jar { path: &self.path, entry: &file.name };
        let content = match file.content.get() {
            Some(content) => content,
            None => {
                let content = self.unpack(file.index_in_archive, origin)?;
                file.content.get_or_init(|| content)
            }
        };
        let bytes = match content {
            Content::Stored(range) => &self.mapped.as_ref()[range.clone()],
            Content::Inflated(bytes) => bytes,
        };
        Ok(Found { bytes, origin })
    }

    /// The CRC-32 that the archive gives for a file, which needs no unpacking.
    pub(crate) fn declared_checksum(&self, index: usize) -> Result<u32> {
        self.read_header(index, |entry| entry.crc32())
    }

    pub(crate) fn modified(&self, index: usize) -> Result<Modified> {
        self.read_header(index, |entry| Modified {
            dos: entry.last_modified().map(|time| u32::from(time.datepart()) << 16 | u32::from(time.timepart())),
            unix: entry.extra_data_fields().find_map(|field| match field {
                ExtraField::ExtendedTimestamp(times) => times.mod_time(),
                _ => None,
            }),
        })
    }

    fn read_header<T>(&self, index: usize, read: impl FnOnce(&ZipFile<'_, Cursor<Mapped>>) -> T) -> Result<T> {
        let mut archive = self.archive.clone();
        let entry = archive.by_index_raw(self.files[index].index_in_archive);
        Ok(read(&entry.map_err(|cause| Error::Jar { path: self.path.clone(), reason: cause.to_string() })?))
    }

    fn unpack(&self, index_in_archive: usize, origin: Origin<'_>) -> Result<Content> {
        let damaged = |reason: &dyn Display| Error::Unpack { entry: origin.to_string(), reason: reason.to_string() };
        // A clone shares the directory and the mapping, and lets threads unpack side by side.
        let mut archive = self.archive.clone();
        let entry = archive.by_index(index_in_archive).map_err(|cause| damaged(&cause))?;
        let size = entry.size();
        Error::check_size(origin, size)?;
        // Entries may overlap, so even those that take no memory could take any amount of time.
        self.draw(size.max(entry.compressed_size()))?;
        let wrong_size = || damaged(&format_args!("it does not have the {size} bytes that the archive declares"));
        if let (CompressionMethod::Stored, Some(start)) = (entry.compression(), entry.data_start()) {
            let range = start as usize..start.saturating_add(size) as usize;
            let bytes = self.mapped.as_ref().get(range.clone()).ok_or_else(wrong_size)?;
            let is_intact = crc32fast::hash(bytes) == entry.crc32();
            return if is_intact { Ok(Content::Stored(range)) } else { Err(damaged(&"Invalid checksum")) };
        }
        let mut bytes = Vec::with_capacity(size as usize);
        // The extra byte makes the reader reach the end, where it checks the CRC, and shows up a false size.
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|cause| damaged(&cause))?;
        if bytes.len() as u64 == size { Ok(Content::Inflated(bytes)) } else { Err(wrong_size()) }
    }

    fn draw(&self, bytes: u64) -> Result<()> {
        let drawn = self.allowance.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes));
        drawn.map(drop).map_err(|_| Error::Jar {
            path: self.path.clone(),
            reason: format!("it unpacks to more than {} MiB plus {MAX_INFLATION} times its size", MAX_ENTRY_SIZE >> 20),
        })
    }

    pub(crate) fn index_of(&self, name: &str) -> Option<usize> {
        self.files.binary_search_by(|file| file.name.as_str().cmp(name)).ok()
    }
}

/// As on a JVM, names are UTF-8 whatever the archive's flags say, and the last of several entries of one name counts.
fn list_files(archive: &ZipArchive<Cursor<Mapped>>) -> Vec<File> {
    let names = archive.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
    let indices: BTreeMap<String, usize> = names.zip(0..).filter(|(name, _)| !name.ends_with('/')).collect();
    let file = |(name, index_in_archive)| File { name, index_in_archive, content: OnceLock::new() };
    indices.into_iter().map(file).collect()
}

/// Splits `META-INF/versions/11/a/B.class` into 11 and `a/B.class`.
fn split_version(entry: &str) -> Option<(u16, &str)> {
    let (version, name) = entry.strip_prefix(VERSIONS)?.split_once('/')?;
    Some((version.parse().ok().filter(|&version| version >= FIRST_VERSION)?, name))
}
