//! Maven coordinates, as inputs and in the `//DEPS` lines of source files.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// `group:artifact:version`, with an optional `:classifier`. No part has a character that is special in XML.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coordinates {
    pub group: String,
    pub artifact: String,
    pub version: String,
    pub classifier: Option<String>,
}

impl Coordinates {
    pub fn parse(text: &str) -> Option<Self> {
        let is_made_of = |part: &str, signs: &str| {
            !part.is_empty() && part.chars().all(|letter| letter.is_ascii_alphanumeric() || signs.contains(letter))
        };
        let mut parts = text.split(':').map(str::to_owned);
        let [group, artifact, version] = [parts.next()?, parts.next()?, parts.next()?];
        let classifier = parts.next();
        let is_valid = [&group, &artifact].into_iter().chain(&classifier).all(|name| is_made_of(name, "._-"))
            && is_made_of(&version, "._-+[](),")
            && parts.next().is_none();
        is_valid.then_some(Self { group, artifact, version, classifier })
    }

    /// A file of that name comes first.
    pub fn of_input(input: &Path) -> Option<Self> {
        Self::parse(input.to_str()?).filter(|_| !input.exists())
    }

    /// Whether an input is most likely an attempt at them. A single letter before the colon is a drive.
    pub fn are_meant_by(input: &Path) -> bool {
        let text = input.to_string_lossy();
        text.find(':').is_some_and(|colon| colon > 1) && !text.contains(['/', '\\']) && !input.exists()
    }

    /// Those that a source file names as for JBang: after `//DEPS` at the start of a line, between spaces or commas.
    pub fn in_source(path: &Path, text: &str) -> Result<Vec<Self>> {
        let mut found = Vec::new();
        // In Java, a carriage return alone ends a line too.
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        for (line, number) in lines.zip(1..) {
            let Some(list) = line.strip_prefix("//DEPS").filter(|list| list.starts_with([' ', '\t'])) else { continue };
            for word in words(list.split("//").next().unwrap_or_default()) {
                let problem = || format!("{}:{number}: `{word}` is not group:artifact:version", path.display());
                found.push(Self::parse(word).with_context(problem)?);
            }
        }
        Ok(found)
    }

    /// Whether the version stands for the same file for ever, unlike a range or a snapshot.
    pub fn is_fixed(&self) -> bool {
        let version = self.version.as_str();
        !(version.starts_with(['[', '(']) || version.ends_with("SNAPSHOT") || matches!(version, "LATEST" | "RELEASE"))
    }

    /// Whether a file in a Maven repository belongs to this artifact.
    pub fn owns(&self, file: &Path) -> bool {
        let folder: PathBuf = self.group.split('.').chain([self.artifact.as_str()]).collect();
        file.ancestors().nth(2).is_some_and(|above_version| above_version.ends_with(folder))
    }
}

/// A comma in a range such as `[1,2)` separates nothing.
fn words(list: &str) -> impl Iterator<Item = &str> {
    let mut is_in_range = false;
    let separates = move |letter: char| {
        is_in_range = matches!(letter, '[' | '(') || is_in_range && !matches!(letter, ']' | ')');
        letter.is_whitespace() || matches!(letter, ',' | ';') && !is_in_range
    };
    list.split(separates).filter(|word| !word.is_empty())
}

impl fmt::Display for Coordinates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.group, self.artifact, self.version)?;
        self.classifier.iter().try_for_each(|classifier| write!(f, ":{classifier}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_source(text: &str) -> Result<Vec<String>, String> {
        let found = Coordinates::in_source(Path::new("A.java"), text).map_err(|error| error.to_string())?;
        Ok(found.iter().map(Coordinates::to_string).collect())
    }

    #[test]
    fn paths_are_not_coordinates() {
        for text in ["app.jar", "a:b", "a::1", r"C:\a:b:c", "C:/a:b:1", "a:b:1:c:d", "a:b:<1>", "a:b:${v}"] {
            assert_eq!(Coordinates::parse(text), None, "{text}");
        }
    }

    #[test]
    fn deps_lines_are_read_as_users_write_them() {
        let text = "\u{feff}//DEPS a:b:1, c:d:[1,2),e:f:3:x // why\r\n //DEPS no\r\n//DEPSY no\r\n//DEPS\tg:h:4\r\n";
        assert_eq!(in_source(text).unwrap(), ["a:b:1", "c:d:[1,2)", "e:f:3:x", "g:h:4"]);
        assert_eq!(in_source("//DEPS  a:b:1 ,\r//DEPS c:d:2\rclass A {}").unwrap(), ["a:b:1", "c:d:2"]);
        assert_eq!(in_source("\n//DEPS a:b").unwrap_err(), "A.java:2: `a:b` is not group:artifact:version");
    }

    #[test]
    fn only_plain_releases_are_fixed() {
        let is_fixed = |version| Coordinates::parse(&format!("a:b:{version}")).unwrap().is_fixed();
        assert_eq!(["1.0-jre", "[1,)", "1-SNAPSHOT", "LATEST"].map(is_fixed), [true, false, false, false]);
    }
}
