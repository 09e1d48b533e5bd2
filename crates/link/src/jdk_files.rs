//! Decides which of the JDK's files a module carries for the `jrt:` file system.

use cortado_abi as abi;
use cortado_analysis::Supplier;
use cortado_image::{JdkArchive, whole_module_text};
use cortado_ir::Constant;
use cortado_universe::Error;
use itertools::Itertools;

use crate::causes::Causes;
use crate::hooks::add_requested_text;
use crate::supplier::ProgramAnalysis;

const FLAG: &str = "--jdk-classes";

/// Asks for all files of these modules.
pub fn request_modules(
    analysis: &mut ProgramAnalysis<'_>,
    causes: &mut Causes,
    modules: &[String],
) -> Result<(), Error> {
    for module in modules {
        let (universe, image) = analysis.supplier.parts_mut();
        let tree = image.catalog.jdk_tree(universe.class_path);
        if !tree.modules().contains(module.as_str()) {
            let advice = "`java --list-modules` names them, such as java.base";
            return Err(Error::Flag(FLAG, format!("the JDK has no module `{module}`; {advice}")));
        }
        add_requested_text(analysis, causes, &whole_module_text(module), format!("{FLAG} {module}").into())?;
    }
    Ok(())
}

/// The archive of the files that the application's literals name. It is empty if the program cannot read it.
pub fn pack(analysis: &mut ProgramAnalysis<'_>) -> Result<Vec<u8>, Error> {
    let universe = analysis.supplier.universe_mut();
    let unpack = universe.loaded(abi::jdk_image::CLASS).map(|_| universe.known_method(abi::jdk_image::UNPACK));
    if !unpack.transpose()?.is_some_and(|method| analysis.is_reached(method)) {
        return Ok(Vec::new());
    }
    let literals = analysis.literals().of_application.iter();
    let (universe, image) = (analysis.supplier.universe(), analysis.supplier.image());
    let texts: Vec<String> = literals.filter_map(|&string| image.text(universe, Constant::Object(string))).collect();

    let (universe, image) = analysis.supplier.parts_mut();
    let mut archive = JdkArchive::new(image.catalog.jdk_tree(universe.class_path));
    texts.iter().for_each(|text| archive.add(text));
    archive.pack(universe.class_path.jdk())
}
