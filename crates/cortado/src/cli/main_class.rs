//! Chooses the class that starts a program.

use anyhow::{Context, Result, bail};
use cortado_classfile::{ClassFile, ClassFlags, Method, MethodFlags};
use rayon::prelude::*;

use crate::ClassPath;
use crate::cli::inputs::Opened;

const WITH_ARGUMENTS: &str = "([Ljava/lang/String;)V";
/// The first JDK whose launcher takes a `main` that is not public, not static, or has no parameter (JLS 12.1.4).
const FLEXIBLE_MAIN_SINCE: u16 = 25;
const MOST_LISTED: usize = 10;

/// The internal name of the main class: the `requested` one, or else the only candidate among the source files, or else
/// the manifest's, or else the only candidate among all inputs. The last two do not count for a library.
pub fn choose(class_path: &Opened<ClassPath>, requested: Option<&str>, is_library: bool) -> Result<Option<String>> {
    if let Some(name) = requested {
        return existing(class_path, name, "--main").map(Some);
    }
    // Beside a source file, a JAR is a library, even if it can be run too.
    if let Some(sources) = class_path.sources() {
        let classes = sources.entries()?.iter().filter_map(|entry| entry.class_name().map(str::to_owned)).collect();
        if let Some(name) = only_candidate(class_path, classes)? {
            return Ok(Some(name));
        }
    }
    if is_library {
        return Ok(None);
    }
    if let Some(name) = class_path.main_class() {
        return existing(class_path, name, "the manifest's Main-Class").map(Some);
    }
    only_candidate(class_path, class_path.input_classes()?)
}

fn existing(class_path: &ClassPath, name: &str, named_by: &str) -> Result<String> {
    let internal_name = name.replace('.', "/");
    match class_path.find_class(&internal_name)? {
        Some(_) => Ok(internal_name),
        None => {
            let name = name.replace('/', ".");
            bail!("the main class {name} (from {named_by}) is in none of the inputs, and not in the JDK")
        }
    }
}

fn only_candidate(class_path: &ClassPath, classes: Vec<String>) -> Result<Option<String>> {
    let verdicts: Vec<_> = classes.par_iter().map(|name| is_candidate(class_path, name)).collect();
    let mut candidates = Vec::new();
    // In order, so that the error does not depend on the threads.
    for (name, verdict) in classes.into_iter().zip(verdicts) {
        if verdict? {
            candidates.push(name);
        }
    }
    if candidates.len() > 1 {
        let listed = candidates.iter().take(MOST_LISTED).map(|name| format!("\n  {}", name.replace('/', ".")));
        let more = if candidates.len() > MOST_LISTED { "\n  ..." } else { "" };
        bail!(
            "{} classes have a main method; choose one with --main:{}{more}",
            candidates.len(),
            listed.collect::<String>()
        );
    }
    Ok(candidates.pop())
}

/// Whether the class itself declares a method that the JDK's launcher would call.
fn is_candidate(class_path: &ClassPath, name: &str) -> Result<bool> {
    let Some(found) = class_path.find_class(name)? else { return Ok(false) };
    let class = ClassFile::parse(found.bytes).with_context(|| format!("{} is not a valid class file", found.origin))?;
    let flexible = class_path.jdk().feature_version() >= FLEXIBLE_MAIN_SINCE;
    let has_main = class
        .methods
        .iter()
        .filter(|method| method.name == "main")
        .any(|method| if flexible { is_flexible_main(&class, method) } else { is_classic_main(method) });
    Ok(has_main)
}

fn is_classic_main(method: &Method<'_>) -> bool {
    method.descriptor == WITH_ARGUMENTS && method.flags.contains(MethodFlags::PUBLIC | MethodFlags::STATIC)
}

fn is_flexible_main(class: &ClassFile<'_>, method: &Method<'_>) -> bool {
    let is_visible = |method: &Method<'_>| !method.flags.contains(MethodFlags::PRIVATE);
    let can_instantiate =
        !class.flags.contains(ClassFlags::ABSTRACT) && class.method("<init>", "()V").is_some_and(is_visible);
    matches!(&*method.descriptor, WITH_ARGUMENTS | "()V")
        && is_visible(method)
        && (method.flags.contains(MethodFlags::STATIC) || can_instantiate)
}
