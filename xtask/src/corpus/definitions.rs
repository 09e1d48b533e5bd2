//! Finds the classes that a program defines while it runs, in HotSpot's log of loaded classes.

use std::collections::HashSet;
use std::fs::{self, File};

use anyhow::Result;
use cortado_testkit::{Jdk, Outcome, Program, cached};
use zip::ZipArchive;

const LOG: &str = "classes.log";
/// HotSpot gives these sources for the JDK's own classes.
const JDK_SOURCES: [&str; 2] = ["shared objects file", "jrt:/"];
/// Parts of the names of the classes that the JDK generates for features that cortado compiles.
const JDK_GENERATED: [&str; 7] =
    ["$$Lambda", "$$TypeSwitch", "$$InjectedInvoker", "$$StringConcat", "$Proxy", "java.lang.invoke.", "jdk.internal."];

/// The names of the classes that come neither from the JDK nor from the class path.
pub fn of(program: &Program, jdk: &Jdk) -> Result<Vec<String>> {
    let folder = cached("loaded-classes", (jdk, program.fingerprint()?), |folder| {
        let mut java = program.java_with(jdk, &[&format!("-Xlog:class+load:file={LOG}:none")])?;
        Outcome::of(java.current_dir(folder))?.success().map(drop)
    })?;
    let (folders, jars): (Vec<_>, Vec<_>) = program.class_path(jdk)?.into_iter().partition(|path| path.is_dir());
    let mut entries = HashSet::new();
    for jar in jars {
        for name in ZipArchive::new(File::open(jar)?)?.file_names() {
            entries.insert(unversioned(&name?).to_owned());
        }
    }
    // A generated class may claim the source of the class that it stands beside, so only its name tells.
    let is_on_class_path = |name: &str| {
        let file = format!("{}.class", name.replace('.', "/"));
        entries.contains(&file) || folders.iter().any(|folder| folder.join(&file).exists())
    };
    let log = fs::read_to_string(folder.join(LOG))?;
    Ok(outside_jdk(&log).filter(|name| !is_on_class_path(name)).map(String::from).collect())
}

/// The path by which an entry of a multi-release JAR is found.
fn unversioned(entry: &str) -> &str {
    entry.strip_prefix("META-INF/versions/").and_then(|rest| rest.split_once('/')).map_or(entry, |(_, path)| path)
}

fn outside_jdk(log: &str) -> impl Iterator<Item = &str> {
    log.lines().filter_map(|line| {
        let (name, source) = line.split_once(" source: ")?;
        let is_jdks = JDK_SOURCES.iter().any(|start| source.starts_with(start))
            || JDK_GENERATED.iter().any(|part| name.contains(part));
        (!is_jdks).then_some(name)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_jdk_loads_or_generates_is_left_out() {
        let log = "\
java.lang.Object source: shared objects file
java.sql.Date source: jrt:/java.sql
a.Main source: file:/app.jar
a.Main$$Lambda/0x01 source: a.Main
jdk.proxy1.$Proxy0 source: __dynamic_proxy__
java.lang.invoke.LambdaForm$MH/0x02 source: __JVM_LookupDefineClass__
a.Main$$Enhanced source: __JVM_DefineClass__";
        assert_eq!(outside_jdk(log).collect::<Vec<_>>(), ["a.Main", "a.Main$$Enhanced"]);
    }
}
