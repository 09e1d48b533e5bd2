//! Reads the folders that `cortado record` writes.

use std::path::{Path, PathBuf};
use std::{fs, io};

use cortado_link::{MetadataFile, RecordedSurface};
use cortado_record::{FormatError, Inputs, METADATA_FILE, PROFILE_FILE, Profile, Recording, SUPPLEMENT_FILE};

use crate::export_patterns::Exports;
use crate::{ClassPath, Options};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("there is no recording in {}; make one with `cortado record`", .0.display())]
    Missing(PathBuf),
    #[error("{} is a file; name the folder that holds the recording", .0.display())]
    NoFolder(PathBuf),
    #[error(
        "the recording {} is incomplete: it has no {}; restore that, or record again into an empty folder",
        .0.display(),
        .1
    )]
    Incomplete(PathBuf, &'static str),
    #[error("the recording {} cannot be used: {}", .0.display(), .1)]
    Format(PathBuf, FormatError),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Io(PathBuf, io::Error),
    #[error(transparent)]
    ClassPath(#[from] cortado_classpath::Error),
    #[error(transparent)]
    Inputs(#[from] cortado_link::Error),
}

/// What a build takes from its recordings.
#[derive(Default)]
pub struct Recordings {
    pub metadata: Vec<MetadataFile>,
    /// Texts that count as literals, each after the name of its recording.
    pub requested: Vec<(String, String)>,
    pub surface: RecordedSurface,
    pub profile: Profile,
    pub warnings: Vec<String>,
}

impl Recordings {
    pub fn read(class_path: &ClassPath, options: &Options) -> Result<Self, Error> {
        let mut recordings = Self::default();
        if options.recordings.is_empty() {
            return Ok(recordings);
        }
        let inputs = inputs(class_path, options)?;
        for folder in &options.recordings {
            let files = Files::read(folder)?;
            let (recording, source) = (files.whole()?, format!("the recording {}", folder.display()));
            recordings.profile.merge(files.profile()?);
            recordings.warnings.extend(inputs.compare(&recording)?.iter().map(|how| format!("{source} {how}")));
            recordings.requested.extend(recording.requested_texts().map(|text| (source.clone(), text)));
            recordings.surface.supertypes.extend(recording.defined_supertypes());
            recordings.surface.uses.extend(recording.defined_uses());
            let contents = recording.metadata_for(class_path)?.into_bytes();
            recordings.metadata.push(MetadataFile { source, contents, is_shared: false });
        }
        Ok(recordings)
    }
}

pub fn inputs<'a>(class_path: &'a ClassPath, options: &Options) -> Result<Inputs<'a>, Error> {
    // A pattern that is wrong fails the build later.
    let Exports { named, matched } = Exports::resolve(class_path, &options.exports).unwrap_or_default();
    let entry_classes = options.main_class.iter().chain(&named).chain(&matched).map(|name| name.replace('.', "/"));
    Ok(Inputs::new(class_path, &entry_classes.collect::<Vec<_>>(), &options.own_jars)?)
}

/// The contents of those of a recording's files that a folder has.
pub struct Files<'a> {
    folder: &'a Path,
    metadata: Option<Vec<u8>>,
    supplement: Option<Vec<u8>>,
    profile: Option<Vec<u8>>,
}

impl<'a> Files<'a> {
    pub fn read(folder: &'a Path) -> Result<Self, Error> {
        if folder.is_file() {
            return Err(Error::NoFolder(folder.to_owned()));
        }
        let read = |name| match fs::read(folder.join(name)) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            contents => contents.map(Some).map_err(|error| Error::Io(folder.join(name), error)),
        };
        // The supplement is written last, so a run that is just ending cannot make the metadata seem to be missing.
        Ok(Self {
            folder,
            supplement: read(SUPPLEMENT_FILE)?,
            metadata: read(METADATA_FILE)?,
            profile: read(PROFILE_FILE)?,
        })
    }

    /// What a run merges into: a recording, or metadata from elsewhere, or nothing.
    pub fn so_far(&self) -> Result<Recording, Error> {
        let folder = || self.folder.to_owned();
        let parse = |metadata| {
            Recording::parse(metadata, self.supplement.as_deref()).map_err(|error| Error::Format(folder(), error))
        };
        match (&self.metadata, &self.supplement) {
            (Some(metadata), _) => parse(metadata),
            (None, Some(_)) => parse(b"{}").and(Err(Error::Incomplete(folder(), METADATA_FILE))),
            (None, None) => Ok(Recording::default()),
        }
    }

    pub fn profile(&self) -> Result<Profile, Error> {
        let profile = self.profile.as_deref().map(Profile::read).transpose();
        Ok(profile.map_err(|error| Error::Format(self.folder.to_owned(), error))?.unwrap_or_default())
    }

    fn whole(&self) -> Result<Recording, Error> {
        match (&self.metadata, &self.supplement) {
            (None, None) => Err(Error::Missing(self.folder.to_owned())),
            (Some(_), None) => Err(Error::Incomplete(self.folder.to_owned(), SUPPLEMENT_FILE)),
            _ => self.so_far(),
        }
    }
}
