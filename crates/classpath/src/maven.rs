//! Reads the `pom.properties` that Maven puts into a JAR.

use crate::{Entry, Result};

/// The coordinates that Maven has written into a JAR.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MavenArtifact {
    /// The `groupId`.
    pub group: String,
    /// The `artifactId`.
    pub name: String,
    /// `None` if the file does not give it.
    pub version: Option<String>,
}

impl MavenArtifact {
    /// `None` unless the entry is `META-INF/maven/GROUP/NAME/pom.properties`.
    pub(crate) fn described_by(entry: &Entry<'_>) -> Result<Option<Self>> {
        let folder = entry.name().strip_prefix("META-INF/maven/").and_then(|it| it.strip_suffix("/pom.properties"));
        let Some((group, name)) = folder.and_then(|folder| folder.split_once('/')) else { return Ok(None) };
        let properties = String::from_utf8_lossy(entry.read()?.bytes);
        let version = properties.lines().find_map(|line| Some(line.strip_prefix("version=")?.trim().to_owned()));
        Ok(Some(Self { group: group.to_owned(), name: name.to_owned(), version }))
    }
}
