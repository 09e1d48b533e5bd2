//! The artifact `cortado:cortado`, of the type `exe`, with a classifier for each platform.

use std::fs;
use std::path::{self, Path};

use anyhow::Result;
use cortado_testkit::stdout_of;

use crate::{Binary, DESCRIPTION, VERSION, tool};

const DEPLOY: &str = "org.apache.maven.plugins:maven-deploy-plugin:3.1.4:deploy-file";

/// Makes `folder` a repository that holds the artifact, with Maven's checksums and metadata.
pub fn pack(binaries: &[Binary], folder: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("cortado.pom"), pom())?;
    // Maven takes lists with commas, which the binaries' own paths may hold.
    let platforms: Vec<String> = binaries.iter().map(Binary::platform).collect();
    for (binary, platform) in binaries.iter().zip(&platforms) {
        fs::copy(&binary.path, scratch.path().join(platform))?;
    }
    let (platforms, types) = (platforms.join(","), vec!["exe"; binaries.len()].join(","));

    let mut mvn = tool("mvn")?;
    mvn.current_dir(&scratch).args(["--batch-mode", "--quiet", DEPLOY, "-Dfile=cortado.pom", "-DpomFile=cortado.pom"]);
    mvn.args([format!("-Dfiles={platforms}"), format!("-Dclassifiers={platforms}"), format!("-Dtypes={types}")]);
    stdout_of(mvn.arg(format!("-Durl={}", url(folder)?))).map(drop)
}

/// The URL by which Maven and Gradle find a repository in a folder.
pub fn url(folder: &Path) -> Result<String> {
    let path = path::absolute(folder)?.display().to_string().replace('\\', "/");
    Ok(format!("file:///{}", path.trim_start_matches('/').replace('%', "%25").replace(' ', "%20")))
}

fn pom() -> String {
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>cortado</groupId>
  <artifactId>cortado</artifactId>
  <version>{VERSION}</version>
  <packaging>pom</packaging>
  <name>cortado</name>
  <description>{DESCRIPTION}</description>
  <licenses>
    <license><name>MIT</name></license>
    <license><name>Apache-2.0</name></license>
  </licenses>
</project>
"#
    )
}
