//! The `@BuildTime` services that look into the JDK's home and its image.

use cortado_classpath::Input;
use cortado_front::Front;
use cortado_image::{JdkTree, objects};
use cortado_ir::Constant;
use cortado_universe::Error;

use super::Interpreter;
use crate::stop::Stop;

const UNLISTED_FILE: Stop = Stop::Refused("it reads a file that is not in JDK_FILES");

/// The only files of the JDK that code may read at build time. Any class can call the runtime with a name of its
/// choice.
const JDK_FILES: [&str; 8] = [
    "release",
    "lib/ct.sym",
    "lib/jrt-fs.jar",
    "lib/modules",
    "lib/tzdb.dat",
    "conf/jaxp.properties",
    "conf/logging.properties",
    "conf/security/java.security",
];

impl Interpreter<'_, '_> {
    pub(super) fn jdk_file(&mut self, name: &str) -> Result<Constant, Stop> {
        let bytes = self.front.universe.class_path.jdk().read_file(listed(name)?).map_err(Error::from)?;
        Ok(bytes.map_or(Constant::Null, |bytes| objects::byte_array(&mut self.front.universe, bytes)))
    }

    pub(super) fn jdk_file_size(&self, name: &str) -> Result<Constant, Stop> {
        let size = self.front.universe.class_path.jdk().file_size(listed(name)?);
        Ok(Constant::Long(size.map_or(-1, u64::cast_signed)))
    }

    pub(super) fn module_info(&mut self, module: &str) -> Result<Constant, Stop> {
        let universe = &mut self.front.universe;
        let found = universe.class_path.jdk().find_in_module(module, "module-info.class").map_err(Error::from)?;
        Ok(found.map_or(Constant::Null, |found| objects::byte_array(universe, found.bytes.to_vec())))
    }

    pub(super) fn added_exports(&mut self) -> Result<Constant, Stop> {
        let Front { universe, image, .. } = self.front;
        let packages = universe.class_path.elements().iter().flat_map(Input::added_exports);
        Ok(image.symbol_array(universe, packages)?)
    }

    pub(super) fn jdk_module_of(&mut self, path: &str) -> Result<Constant, Stop> {
        let Front { universe, image, .. } = self.front;
        let found = universe.class_path.jdk().find_resource(path).map_err(Error::from)?;
        let module = found.and_then(|found| found.origin.module());
        Ok(module.map(|module| image.symbol(universe, module)).transpose()?.into())
    }

    pub(super) fn jdk_packages(&mut self, module: &str) -> Result<Constant, Stop> {
        self.names_in_jdk(|tree| tree.packages(module).map(str::to_owned).collect())
    }

    pub(super) fn jdk_resources(&mut self, module: &str) -> Result<Constant, Stop> {
        self.names_in_jdk(|tree| tree.resources(module).collect())
    }

    pub(super) fn jdk_bundles(&mut self, base_name: &str) -> Result<Constant, Stop> {
        self.names_in_jdk(|tree| tree.localized_bundles(base_name))
    }

    pub(super) fn jdk_resources_ending_in(&mut self, tail: &str) -> Result<Constant, Stop> {
        let Front { universe, image, .. } = self.front;
        let paths = self.environment.jdk_resource_names(image.catalog.jdk_tree(universe.class_path)).ending_in(tail);
        Ok(image.symbol_array(universe, paths)?)
    }

    fn names_in_jdk(&mut self, choose: impl FnOnce(&JdkTree) -> Vec<String>) -> Result<Constant, Stop> {
        let Front { universe, image, .. } = self.front;
        let names = choose(image.catalog.jdk_tree(universe.class_path));
        Ok(image.symbol_array(universe, names)?)
    }
}

fn listed(name: &str) -> Result<&str, Stop> {
    JDK_FILES.contains(&name).then_some(name).ok_or(UNLISTED_FILE)
}
