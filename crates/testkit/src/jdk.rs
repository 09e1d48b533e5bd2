//! Finds installed JDKs.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

/// An installed JDK.
#[derive(Clone, Debug, Hash, PartialEq, Eq)]
pub struct Jdk {
    /// The folder that `JAVA_HOME` would name.
    pub home: PathBuf,
    /// The feature release, such as 17.
    pub version: u32,
    /// The exact release, such as `17.0.15`.
    pub release: String,
}

impl Jdk {
    /// The feature releases that the tests cover.
    pub const TESTED: [u32; 2] = [17, 25];
    /// The release between those, which shares most of its code with them and so gets a sample of the tests.
    pub const SAMPLED: u32 = 21;

    /// The JDK of a feature release: the one that `CORTADO_JDK_<version>` names, or else one in a usual place.
    pub fn find(version: u32) -> Result<Jdk> {
        let variable = format!("CORTADO_JDK_{version}");
        let homes = env::var_os(&variable).map_or_else(usual_homes, |home| vec![home.into()]);
        let found = homes.iter().filter_map(|home| Jdk::at(home)).find(|jdk| jdk.version == version);
        found.with_context(|| format!("found no JDK {version}; install one, or set {variable} to its folder"))
    }

    /// Those of the [tested](Self::TESTED) releases that are installed, oldest first; JDK 21 if there are none.
    pub fn installed() -> Result<Vec<Jdk>> {
        let mut jdks: Vec<Jdk> = Self::TESTED.into_iter().filter_map(|version| Jdk::find(version).ok()).collect();
        if jdks.is_empty() {
            jdks.extend(Jdk::find(Self::SAMPLED));
        }
        ensure!(!jdks.is_empty(), "found no JDK; install JDK 25, or set CORTADO_JDK_25 to its folder");
        Ok(jdks)
    }

    /// The [sampled](Self::SAMPLED) release, if it is installed beside a tested one.
    pub fn sampled() -> Result<Option<Jdk>> {
        let installed = Jdk::installed()?;
        Ok(Jdk::find(Self::SAMPLED).ok().filter(|jdk| !installed.contains(jdk)))
    }

    /// The newest of the [installed](Self::installed) JDKs.
    pub fn newest() -> Result<Jdk> {
        Ok(Jdk::installed()?.pop().expect("the list is never empty"))
    }

    /// A command for one of the JDK's programs, such as `java` or `javac`.
    pub fn tool(&self, name: &str) -> Command {
        Command::new(self.home.join("bin").join(name))
    }

    fn at(home: &Path) -> Option<Jdk> {
        // A JRE has a release file too, but no compiler.
        which::which(home.join("bin").join("javac")).ok()?;
        let properties = fs::read_to_string(home.join("release")).ok()?;
        let release = properties.lines().find_map(|line| line.strip_prefix("JAVA_VERSION="))?.trim_matches('"');
        let version = release.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?;
        Some(Jdk { home: home.to_owned(), version, release: release.to_owned() })
    }
}

/// `JAVA_HOME`, the JDK on `PATH`, and then whatever package managers and IDEs have installed.
fn usual_homes() -> Vec<PathBuf> {
    let mut homes: Vec<PathBuf> = env::var_os("JAVA_HOME").map(PathBuf::from).into_iter().collect();
    let javac = which::which("javac").ok().and_then(|link| link.canonicalize().ok());
    homes.extend(javac.and_then(|javac| Some(javac.parent()?.parent()?.to_owned())));

    let user = env::home_dir().unwrap_or_default();
    let shelves = [
        PathBuf::from("/usr/lib/jvm"),
        PathBuf::from("/Library/Java/JavaVirtualMachines"),
        PathBuf::from(r"C:\Program Files\Eclipse Adoptium"),
        PathBuf::from(r"C:\Program Files\Java"),
        user.join(".sdkman/candidates/java"),
        user.join(".jdks"),
    ];
    for shelf in shelves {
        let mut folders: Vec<PathBuf> = fs::read_dir(shelf).into_iter().flatten().flatten().map(|e| e.path()).collect();
        folders.sort();
        homes.extend(folders.into_iter().flat_map(|folder| [folder.join("Contents/Home"), folder]));
    }
    homes
}
