//! One element of a class path: a JAR, a folder, or a single class file.

use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};

use cortado_classfile::ClassFile;

use crate::entry::Place;
use crate::folder::Folder;
use crate::jar::Jar;
use crate::mapped::Mapped;
use crate::{Entry, Error, Found, MavenArtifact, Modified, Origin, Result, manifest};

/// A JAR, a folder of classes, or a single class file. It needs no JDK.
pub struct Input {
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    Jar(Jar),
    Folder(Folder),
    /// `name` is where the class would lie in a JAR, whatever its file is called.
    Class {
        name: String,
        file: Mapped,
    },
}

impl Input {
    /// Opens a folder, a file whose name ends in `.class`, or else an archive.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let kind = if path.is_dir() {
            Kind::Folder(Folder::new(path))
        } else if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("class")) {
            let file = Mapped::open(path)?;
            Error::check_size(path.display(), file.as_ref().len() as u64)?;
            Kind::Class { name: entry_name(path, file.as_ref()), file }
        } else {
            Kind::Jar(Jar::open(path, Mapped::open(path)?)?)
        };
        Ok(Self { path: path.to_owned(), kind })
    }

    /// The path that the input was opened with.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the input is a folder.
    pub fn is_folder(&self) -> bool {
        matches!(self.kind, Kind::Folder(_))
    }

    /// Whether the input is a JAR or another archive.
    pub fn is_archive(&self) -> bool {
        self.jar().is_some()
    }

    /// The manifest's `Main-Class`, or Spring Boot's `Start-Class`, as an internal name such as `com/example/Main`.
    pub fn main_class(&self) -> Option<&str> {
        self.jar()?.manifest.main_class.as_deref()
    }

    /// Whether this is a Spring Boot archive, which a JVM cannot search without the launcher in it.
    pub fn has_launcher(&self) -> bool {
        self.jar().is_some_and(|jar| jar.manifest.has_launcher)
    }

    /// The JDK's internal packages that the manifest's `Add-Exports` asks for, each as `MODULE/PACKAGE`.
    pub fn added_exports(&self) -> impl Iterator<Item = &str> {
        self.jar().into_iter().flat_map(|jar| jar.manifest.added_exports.split_ascii_whitespace())
    }

    /// A CRC-32 of the names and contents of the files outside `META-INF`, which packing them again does not change.
    pub fn checksum(&self) -> Result<u32> {
        let mut hasher = crc32fast::Hasher::new();
        for entry in self.entries()?.iter().filter(|entry| !entry.name().starts_with("META-INF/")) {
            let of_contents = match entry.place {
                Place::Jar(jar, index) => jar.declared_checksum(index)?,
                _ => crc32fast::hash(entry.read()?.bytes),
            };
            hasher.update(entry.name().as_bytes());
            hasher.update(&of_contents.to_be_bytes());
        }
        Ok(hasher.finalize())
    }

    /// The values of an attribute in a JAR's manifest, by the name of their section. The main section's is empty.
    pub fn manifest_values(&self, attribute: &str) -> Result<BTreeMap<String, String>> {
        let manifest = self.jar().map(Jar::read_manifest).transpose()?.flatten();
        Ok(manifest::values(manifest.unwrap_or_default(), attribute))
    }

    /// The artifacts that Maven has packed into the input, ordered by group. A fat JAR has many.
    pub fn maven_artifacts(&self) -> Result<Vec<MavenArtifact>> {
        self.entries()?.iter().filter_map(|entry| MavenArtifact::described_by(entry).transpose()).collect()
    }

    /// Every file, ordered by name. Those under `META-INF/versions` are listed as they are stored.
    pub fn entries(&self) -> Result<Vec<Entry<'_>>> {
        match &self.kind {
            Kind::Jar(jar) => Ok(jar.entries()),
            Kind::Folder(folder) => folder.entries(),
            Kind::Class { name, file } => Ok(vec![Entry { name: name.into(), place: Place::Loaded(self.found(file)) }]),
        }
    }

    /// The libraries inside a Spring Boot archive, in search order.
    pub(crate) fn nested(&self) -> Result<Vec<Input>> {
        let Some(jar) = self.jar() else { return Ok(Vec::new()) };
        let open = |index| jar.open_nested(index).map(|(path, nested)| Input { path, kind: Kind::Jar(nested) });
        jar.libraries().map(open).collect()
    }

    /// Opens the JAR that this input has at `path`, if it has such a file.
    pub(crate) fn inner_jar(&self, path: &str) -> Result<Option<Input>> {
        match &self.kind {
            Kind::Jar(jar) => {
                let inner = jar.index_of(path).map(|index| jar.open_nested(index)).transpose()?;
                Ok(inner.map(|(path, inner)| Input { path, kind: Kind::Jar(inner) }))
            }
            Kind::Folder(folder) => folder.find(path)?.map(|_| Input::open(self.path.join(path))).transpose(),
            Kind::Class { .. } => Ok(None),
        }
    }

    /// Finds the file that a JVM of the given feature version would see under a name such as `a/b.txt`.
    pub fn find(&self, wanted: &str, jvm_version: u16) -> Result<Option<Found<'_>>> {
        match &self.kind {
            Kind::Jar(jar) => jar.find(wanted, jvm_version),
            Kind::Folder(folder) => folder.find(wanted),
            Kind::Class { name, file } => Ok((name == wanted).then(|| self.found(file))),
        }
    }

    /// When the file that [`Input::find`] finds was last changed. Only a JAR tells, so that builds are reproducible.
    pub fn modified(&self, wanted: &str, jvm_version: u16) -> Result<Modified> {
        let entry = self.jar().and_then(|jar| Some((jar, jar.visible_index(wanted, jvm_version)?)));
        entry.map_or(Ok(Modified::default()), |(jar, index)| jar.modified(index))
    }

    /// The names for which [`Input::find`] finds something.
    pub fn visible_names(&self, jvm_version: u16) -> Result<Vec<String>> {
        let visible_name = |entry: &Entry<'_>| match self.jar() {
            Some(jar) => jar.visible_name(entry.name(), jvm_version).map(str::to_owned),
            None => Some(entry.name().to_owned()),
        };
        Ok(self.entries()?.iter().filter_map(visible_name).collect())
    }

    pub(crate) fn jar(&self) -> Option<&Jar> {
        match &self.kind {
            Kind::Jar(jar) => Some(jar),
            Kind::Folder(_) | Kind::Class { .. } => None,
        }
    }

    fn found<'a>(&'a self, file: &'a Mapped) -> Found<'a> {
        Found { bytes: file.as_ref(), origin: Origin::File(&self.path) }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Input").field(&self.path).finish()
    }
}

/// A class file too damaged to name its class goes by its file's name, and whoever parses it reports the damage.
fn entry_name(path: &Path, bytes: &[u8]) -> String {
    match ClassFile::parse(bytes) {
        Ok(class) => format!("{}.class", class.name),
        Err(_) => format!("{}.class", path.file_stem().unwrap_or_default().display()),
    }
}
