//! Adds to the class path the JARs inside the inputs from which the program's own class loaders take classes.

use cortado_classpath::ClassPath;
use cortado_universe::Error;

use crate::options::{LINK_PROPERTY, Options};

/// Before the path of such a JAR, it makes the text that asks for its classes.
const PREFIX: &str = "classes:";

/// `None` if nothing asks for an inner JAR.
pub fn extend(class_path: &ClassPath, options: &Options) -> Result<Option<ClassPath>, Error> {
    let flags = options.properties.iter().filter(|(key, _)| key == LINK_PROPERTY);
    let flags: Vec<&str> = flags.filter_map(|(_, text)| text.strip_prefix(PREFIX)).collect();
    for path in &flags {
        if class_path.find_resource(path)?.is_none() {
            return Err(Error::Flag("-D", format!("`{PREFIX}{path}` names no JAR inside the inputs")));
        }
    }
    let recorded = options.requested.iter().filter_map(|(_, text)| text.strip_prefix(PREFIX));
    let paths: Vec<&str> = flags.into_iter().chain(recorded).collect();
    Ok((!paths.is_empty()).then(|| class_path.with_inner_jars(paths)).transpose()?)
}
