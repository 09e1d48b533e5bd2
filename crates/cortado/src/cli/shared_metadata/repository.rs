//! Chooses files from the repository's archive, which has `GROUP/ARTIFACT/index.json` for each library and
//! `GROUP/ARTIFACT/VERSION/reachability-metadata.json` for each entry of that index.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result};
use cortado_classpath::Input;
use regex_lite::Regex;
use serde::Deserialize;

use super::artifact::Artifact;

pub struct Repository<'a> {
    archive: &'a Input,
    /// The groups that have an artifact of each name.
    groups: BTreeMap<String, Vec<String>>,
}

/// An entry of a library's index.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
struct Release {
    /// The folder of the metadata. It is absent for a library that cannot be compiled ahead of time.
    metadata_version: Option<String>,
    tested_versions: Vec<String>,
    /// A regular expression for more versions.
    default_for: Option<String>,
    latest: bool,
    /// Other libraries, as `GROUP:ARTIFACT`, whose metadata this one needs too.
    requires: Vec<String>,
    allowed_packages: Vec<String>,
}

impl<'a> Repository<'a> {
    pub fn new(archive: &'a Input) -> Result<Self> {
        let mut groups = BTreeMap::<String, Vec<String>>::new();
        for entry in archive.entries()? {
            if let Some((group, name)) = entry.name().strip_suffix("/index.json").and_then(|it| it.split_once('/')) {
                groups.entry(name.to_owned()).or_default().push(group.to_owned());
            }
        }
        Ok(Repository { archive, groups })
    }

    /// The metadata of these artifacts and of what they require, by `GROUP:ARTIFACT:VERSION`.
    pub fn metadata_for(&self, artifacts: &[Artifact<'_>]) -> Result<Vec<(String, Vec<u8>)>> {
        let mut pending = VecDeque::new();
        for artifact in artifacts {
            let library = self.group_of(artifact)?.map(|group| format!("{group}:{}", artifact.name));
            pending.extend(library.map(|library| (library, &artifact.version)));
        }
        let mut files = BTreeMap::new();
        while let Some((library, version)) = pending.pop_front() {
            if !files.contains_key(&library)
                && let Some(Release { metadata_version: Some(folder), requires, .. }) =
                    self.release(&library, version)?
                && let Some(contents) = self.read(&library, &format!("{folder}/reachability-metadata.json"))?
            {
                pending.extend(requires.into_iter().map(|required| (required, version)));
                files.insert(library.clone(), (format!("{library}:{version}"), contents.to_vec()));
            }
        }
        Ok(files.into_values().collect())
    }

    /// Where the group is not known, it is the one whose library of this name has packages that the JAR has.
    fn group_of(&self, artifact: &Artifact<'_>) -> Result<Option<String>> {
        if artifact.group.is_some() {
            return Ok(artifact.group.clone());
        }
        for group in self.groups.get(&artifact.name).into_iter().flatten() {
            let release = self.release(&format!("{group}:{}", artifact.name), &artifact.version)?.unwrap_or_default();
            let folders: Vec<String> = release.allowed_packages.iter().map(|it| it.replace('.', "/") + "/").collect();
            if artifact.jar.entries()?.iter().any(|entry| folders.iter().any(|it| entry.name().starts_with(it))) {
                return Ok(Some(group.clone()));
            }
        }
        Ok(None)
    }

    fn release(&self, library: &str, version: &str) -> Result<Option<Release>> {
        let Some(index) = self.read(library, "index.json")? else { return Ok(None) };
        let damaged = || format!("{}: the index of {library} is damaged", self.archive.path().display());
        Ok(choose(serde_json::from_slice(index).with_context(damaged)?, version))
    }

    fn read(&self, library: &str, file: &str) -> Result<Option<&'a [u8]>> {
        let found = self.archive.find(&format!("{}/{file}", library.replace(':', "/")), 0)?;
        Ok(found.map(|found| found.bytes))
    }
}

/// The release that was tested with this version, or else the default for it, or else the latest.
fn choose(mut releases: Vec<Release>, version: &str) -> Option<Release> {
    let matches = |pattern: &String| Regex::new(&format!("^(?:{pattern})$")).is_ok_and(|it| it.is_match(version));
    let tested = releases.iter().position(|it| it.tested_versions.iter().any(|tested| tested == version));
    let default = || releases.iter().position(|it| it.default_for.as_ref().is_some_and(matches));
    let index = tested.or_else(default).or_else(|| releases.iter().position(|it| it.latest))?;
    Some(releases.swap_remove(index))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tested_version_comes_before_a_default_and_that_before_the_latest() {
        let index = r#"[
            {"metadata-version": "3", "latest": true},
            {"metadata-version": "2", "default-for": "[12]\\..*"},
            {"metadata-version": "1", "tested-versions": ["1.0"]}]"#;
        let folder = |version| choose(serde_json::from_str(index).unwrap(), version).unwrap().metadata_version.unwrap();
        assert_eq!(["1.0", "1.1", "12.1"].map(folder), ["1", "2", "3"]);
    }
}
