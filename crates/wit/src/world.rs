//! Reads the user's WIT, and chooses a world in it.

use std::path::{Path, PathBuf};

use wit_parser::{Resolve, SourceMap, WorldId};

use crate::error::Error;
use crate::{component, refusals};

/// A world in which everything is supported.
#[derive(Clone, Debug)]
pub struct World {
    pub resolve: Resolve,
    pub id: WorldId,
    /// The file or folder that it was read from.
    pub path: PathBuf,
}

impl World {
    /// `path` is a file, or a folder with its dependencies in `deps`. A package of one world needs no `name`.
    pub fn read(path: &Path, name: Option<&str>) -> Result<World, Error> {
        let mut resolve = if may_define_wasi(path) { Resolve::new() } else { component::wasi() };
        let (package, _) = resolve.push_path(path).map_err(|error| Error::Wit(resolve.render_error(&error)))?;
        let id = resolve.select_world(&[package], name).map_err(|error| {
            let worlds: Vec<&str> = resolve.packages[package].worlds.keys().map(String::as_str).collect();
            let (path, listed) = (path.display(), worlds.join(", "));
            Error::Wit(match name {
                _ if worlds.is_empty() => format!("{path}: {error:#}"),
                Some(_) => format!("{path}: {error:#}; --world may be one of: {listed}"),
                None => format!("{path} has several worlds; choose one with --world: {listed}"),
            })
        })?;
        refusals::check(&resolve, id)?;
        Ok(World { resolve, id, path: path.to_owned() })
    }

    /// Such as `wasi:cli/command@0.2.12`.
    pub fn name(&self) -> String {
        let world = &self.resolve.worlds[self.id];
        world.package.map_or(world.name.clone(), |package| self.resolve.id_of_name(package, &world.name))
    }
}

/// The parser takes each package only once, so our copy of WASI is for packages that cannot have their own.
fn may_define_wasi(path: &Path) -> bool {
    let mut sources = SourceMap::new();
    let read = if path.is_dir() { sources.push_dir(path) } else { sources.push_file(path) };
    let Some(group) = read.ok().and_then(|()| sources.parse().ok()) else { return true };
    path.join("deps").exists() || group.nested.iter().chain([&group.main]).any(|it| it.name.namespace == "wasi")
}
