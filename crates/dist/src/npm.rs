//! The npm package `cortado`, which holds only a launcher, and one package with the binary for each platform. The
//! latter are optional dependencies of the former, and npm installs the one whose `os` and `cpu` match.

use std::fs;
use std::path::{self, Path, PathBuf};

use anyhow::Result;
use cortado_testkit::{stdout_of, workspace_dir};
use serde_json::{Map, Value, json};

use crate::{Binary, DESCRIPTION, VERSION, tool};

/// Writes the tarballs into `folder`, and gives their paths in the order in which to publish them.
pub fn pack(binaries: &[Binary], folder: &Path) -> Result<Vec<PathBuf>> {
    let scratch = tempfile::tempdir()?;
    let mut packages = Vec::new();
    for binary in binaries {
        let package = scratch.path().join(binary.platform());
        let fields = json!({ "os": [binary.system], "cpu": [binary.processor], "preferUnplugged": true });
        start_package(&package, &package_name(binary), fields)?;
        let file = package.join(if binary.system == "win32" { "cortado.exe" } else { "cortado" });
        fs::copy(&binary.path, &file)?;
        // A binary that was downloaded from another machine has lost its mode.
        #[cfg(unix)]
        fs::set_permissions(&file, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        packages.push(package);
    }

    let package = scratch.path().join("launcher");
    let platforms: Map<_, _> = binaries.iter().map(|binary| (package_name(binary), json!(VERSION))).collect();
    let fields = json!({ "bin": { "cortado": "cortado.mjs" }, "optionalDependencies": platforms });
    start_package(&package, "cortado", fields)?;
    fs::write(package.join("cortado.mjs"), include_str!("../npm/cortado.mjs"))?;
    packages.push(package);

    fs::create_dir_all(folder)?;
    let mut npm = tool("npm")?;
    npm.current_dir(&scratch).args(["pack", "--silent", "--pack-destination"]).arg(path::absolute(folder)?);
    Ok(stdout_of(npm.args(packages))?.lines().map(|name| folder.join(name)).collect())
}

fn package_name(binary: &Binary) -> String {
    format!("@cortado/{}", binary.platform())
}

/// Writes what all the packages have, with these further fields in the manifest.
fn start_package(folder: &Path, name: &str, mut fields: Value) -> Result<()> {
    fs::create_dir(folder)?;
    let license = env!("CARGO_PKG_LICENSE");
    for (key, value) in [("name", name), ("version", VERSION), ("description", DESCRIPTION), ("license", license)] {
        fields[key] = json!(value);
    }
    fs::write(folder.join("package.json"), format!("{fields:#}\n"))?;
    fs::write(folder.join("README.md"), include_str!("../npm/README.md"))?;
    for file in ["LICENSE-APACHE", "LICENSE-MIT"] {
        fs::copy(workspace_dir().join(file), folder.join(file))?;
    }
    Ok(())
}
