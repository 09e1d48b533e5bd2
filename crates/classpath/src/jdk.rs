//! An installed JDK: where it is, which version it is, and its class library.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt, fs};

use crate::image::Image;
use crate::{Entry, Error, Found, Result};

/// A JDK of version 9 or later, with its module image open.
pub struct Jdk {
    home: PathBuf,
    release: BTreeMap<String, String>,
    feature_version: u16,
    image: Image,
}

impl Jdk {
    /// Opens the JDK in `home` if that is given, else the one in `JAVA_HOME`, else that of the `java` on `PATH`.
    pub fn locate(home: Option<&Path>) -> Result<Self> {
        if let Some(home) = home {
            return Self::open(home, "--jdk");
        }
        if let Some(home) = env::var_os("JAVA_HOME").filter(|home| !home.is_empty()) {
            return Self::open(home.as_ref(), "JAVA_HOME");
        }
        let java = which::which("java").map_err(|_| Error::NoJdk)?;
        let java = java.canonicalize().map_err(Error::io(&java))?;
        // On macOS, and with most version managers, it is only a stand-in that starts the real one.
        let around = java.ancestors().nth(2).filter(|home| image_in(home).is_file()).map(Path::to_owned);
        Self::open(&around.or_else(|| reported_home(&java)).ok_or(Error::NoJdk)?, "the `java` on PATH")
    }

    fn open(home: &Path, chosen_by: &'static str) -> Result<Self> {
        let refuse = |reason: &str| Error::NotAJdk { home: home.to_owned(), chosen_by, reason: reason.to_owned() };
        if !home.is_dir() {
            return Err(refuse("there is no such folder"));
        }
        let image = image_in(home);
        if !image.is_file() {
            return Err(refuse("it has no lib/modules, as every JDK since 9 has"));
        }
        let release = fs::read(home.join("release")).map_err(|_| refuse("it has no readable `release` file"))?;
        let release = parse_release(&String::from_utf8_lossy(&release));
        let feature_version = release.get("JAVA_VERSION").and_then(|version| leading_number(version));
        let feature_version = feature_version.ok_or_else(|| refuse("its `release` file gives no JAVA_VERSION"))?;
        Ok(Self { home: home.to_owned(), release, feature_version, image: Image::open(&image)? })
    }

    /// The JDK's folder.
    pub fn home(&self) -> &Path {
        &self.home
    }

    /// The first number of the version, such as 25.
    pub fn feature_version(&self) -> u16 {
        self.feature_version
    }

    /// The newest major version of class files that this JDK runs, such as 69 for JDK 25.
    pub fn class_file_version(&self) -> u16 {
        self.feature_version.saturating_add(44)
    }

    /// The entries of the `release` file, such as `JAVA_VERSION` and `IMPLEMENTOR`, without their quotes.
    pub fn release(&self) -> &BTreeMap<String, String> {
        &self.release
    }

    /// The bytes of a file under the JDK's folder, such as `lib/tzdb.dat`, if it exists.
    pub fn read_file(&self, name: &str) -> Result<Option<Vec<u8>>> {
        let path = self.home.join(name);
        path.exists().then(|| std::fs::read(&path).map_err(Error::io(&path))).transpose()
    }

    /// The size of such a file, if it exists.
    pub fn file_size(&self, name: &str) -> Option<u64> {
        self.home.join(name).metadata().ok().map(|metadata| metadata.len())
    }

    /// Where a tool such as `javac` is, if this JDK has it.
    pub fn tool(&self, name: &str) -> PathBuf {
        self.home.join("bin").join(format!("{name}{}", env::consts::EXE_SUFFIX))
    }

    /// Finds a class by its internal name, such as `java/lang/String`.
    pub fn find_class(&self, name: &str) -> Result<Option<Found<'_>>> {
        self.find_resource(&[name, ".class"].concat())
    }

    /// Finds a file in whichever module has its package.
    pub fn find_resource(&self, name: &str) -> Result<Option<Found<'_>>> {
        self.image.find(name)
    }

    /// Finds a file in one module. Unlike [`Jdk::find_resource`], this reaches `module-info.class`.
    pub fn find_in_module(&self, module: &str, name: &str) -> Result<Option<Found<'_>>> {
        self.image.locate(module, name).map(|location| self.image.read(location)).transpose()
    }

    /// Every class and resource of the image, ordered by module and then by name.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        self.image.entries()
    }
}

impl fmt::Debug for Jdk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Jdk").field(&self.home).finish()
    }
}

fn image_in(home: &Path) -> PathBuf {
    home.join("lib").join("modules")
}

fn reported_home(java: &Path) -> Option<PathBuf> {
    let output = Command::new(java).args(["-XshowSettings:properties", "-version"]).output().ok()?;
    let settings = String::from_utf8_lossy(&output.stderr);
    settings.lines().find_map(|line| line.trim().strip_prefix("java.home = ")).map(PathBuf::from)
}

fn parse_release(text: &str) -> BTreeMap<String, String> {
    let pairs = text.lines().filter_map(|line| line.split_once('='));
    pairs.map(|(key, value)| (key.trim().to_owned(), value.trim().trim_matches('"').to_owned())).collect()
}

fn leading_number(version: &str) -> Option<u16> {
    version.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
