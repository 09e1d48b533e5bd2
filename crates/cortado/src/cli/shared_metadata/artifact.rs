//! Finds out which Maven artifacts a JAR holds. Where the JAR lies plays no part, so a copy gives the same answer.

use anyhow::Result;
use cortado_classpath::{Input, MavenArtifact};

pub struct Artifact<'j> {
    /// A file's name does not give the group.
    pub group: Option<String>,
    pub name: String,
    pub version: String,
    pub jar: &'j Input,
}

impl<'j> Artifact<'j> {
    /// Those that Maven has described in the JAR, of which a fat JAR has many, and the one that its name gives.
    pub fn all_in(jar: &'j Input) -> Result<Vec<Self>> {
        let with_version = |MavenArtifact { group, name, version }| {
            Some(Artifact { group: Some(group), name, version: version?, jar })
        };
        let mut artifacts: Vec<Self> = jar.maven_artifacts()?.into_iter().filter_map(with_version).collect();
        let stem = jar.path().file_stem().unwrap_or_default().to_string_lossy();
        if !artifacts.iter().any(|it| stem.starts_with(&format!("{}-{}", it.name, it.version))) {
            let named = splits(&stem).map(|(name, version)| (name.into(), version.into()));
            artifacts.extend(named.map(|(name, version)| Artifact { group: None, name, version, jar }));
        }
        Ok(artifacts)
    }
}

/// Each way to read `NAME-VERSION`, since a part of a name may start with a digit too.
fn splits(stem: &str) -> impl Iterator<Item = (&str, &str)> {
    let parts = stem.match_indices('-').map(|(dash, _)| (&stem[..dash], &stem[dash + 1..]));
    parts.filter(|(_, version)| version.starts_with(|first: char| first.is_ascii_digit()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_starts_with_a_digit() {
        let split = |stem| splits(stem).collect::<Vec<_>>();
        assert_eq!(split("commons-io-2.1-jre"), [("commons-io", "2.1-jre")]);
        assert_eq!(split("log-1.2-api-2.0"), [("log", "1.2-api-2.0"), ("log-1.2-api", "2.0")]);
        assert_eq!(split("my-app"), []);
    }
}
