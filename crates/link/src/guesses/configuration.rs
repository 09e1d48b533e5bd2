//! Reads what flags and reachability metadata ask for.

use cortado_abi as abi;
use cortado_ir::Constant;
use cortado_reach::{Configuration, METADATA_FOLDER};
use cortado_universe::{Error, Failure, Fallible};

use super::facts::Facts;
use crate::options::Options;
use crate::supplier::CodeSupplier;

/// Few enough that matching them stays within the interpreter's limit of steps.
const PATHS_PER_CALL: usize = 256;

pub fn read_flags(facts: &mut Facts<'_, '_>, options: &Options) -> Result<Configuration, Error> {
    let (mut configuration, class_path) = (Configuration::default(), facts.front.universe.class_path);
    for pattern in &options.reflect {
        configuration.add_reflect_flag(facts, pattern)?;
    }
    if !options.resources.is_empty() {
        let (resources, other_paths) = (class_path.resources()?, facts.front.image.catalog.paths(class_path)?);
        options
            .resources
            .iter()
            .try_for_each(|glob| configuration.add_resource_flag(glob, &resources, &other_paths))?;
    }
    Ok(configuration)
}

pub fn read_metadata(supplier: &mut CodeSupplier<'_>) -> Result<Configuration, Error> {
    let (mut configuration, class_path) = (Configuration::default(), supplier.front.universe.class_path);
    let resources = class_path.resources()?;
    let files = resources.iter().filter(|path| path.starts_with(METADATA_FOLDER));
    for found in files.flat_map(|path| class_path.find_resources(path)) {
        let (found, match_regex) = (found?, &mut |regex: &str, paths: &[String]| match_regex(supplier, regex, paths));
        configuration.add_metadata(&found.origin.to_string(), found.bytes, &resources, match_regex)?;
    }
    Ok(configuration)
}

/// The paths that `regex` matches whole. The JDK's own `Pattern` is interpreted for this, so the syntax is just Java's.
fn match_regex(supplier: &mut CodeSupplier<'_>, regex: &str, paths: &[String]) -> Fallible<Vec<String>> {
    let CodeSupplier { front, evaluator } = supplier;
    let method = front.universe.known_method(abi::resource_patterns::MATCH)?;
    let regex = Constant::Object(front.image.symbol(&mut front.universe, regex)?);
    let mut matched = Vec::new();
    // The empty batch only compiles the pattern.
    for batch in std::iter::once(&[][..]).chain(paths.chunks(PATHS_PER_CALL)) {
        let names = front.image.symbol_array(&mut front.universe, batch)?;
        let Some(Constant::Object(verdicts)) = evaluator.fold(front, method, &[regex, names])? else {
            let problem = if batch.is_empty() { "is not a regular expression of Java" } else { "takes too long" };
            return Err(Failure::Malformed(problem.to_owned()));
        };
        let verdicts = batch.iter().zip(&front.universe.program.heap[verdicts].data);
        matched.extend(verdicts.filter(|&(_, &verdict)| verdict != 0).map(|(path, _)| path.clone()));
    }
    Ok(matched)
}
