//! The other languages of the JVM, whose compilers come from Maven.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use crate::{Jdk, maven};

#[derive(Debug, Hash)]
pub(crate) struct Language {
    pub(crate) extension: &'static str,
    /// What its programs need at run time.
    pub(crate) library: &'static str,
    compiler: &'static str,
    main_class: &'static str,
    options: &'static [&'static str],
}

pub(crate) const LANGUAGES: [Language; 2] = [
    Language {
        extension: "kt",
        library: "org.jetbrains.kotlin:kotlin-stdlib:2.2.20",
        compiler: "org.jetbrains.kotlin:kotlin-compiler-embeddable:2.2.20",
        main_class: "org.jetbrains.kotlin.cli.jvm.K2JVMCompiler",
        options: &["-no-stdlib", "-no-reflect", "-jvm-target", "17"],
    },
    Language {
        extension: "scala",
        library: "org.scala-lang:scala3-library_3:3.7.3",
        compiler: "org.scala-lang:scala3-compiler_3:3.7.3",
        main_class: "dotty.tools.dotc.Main",
        options: &["-encoding", "UTF-8"],
    },
];

impl Language {
    /// A command that compiles `source` into `classes`.
    pub(crate) fn compile(&self, jdk: &Jdk, source: &Path, libraries: &[PathBuf], classes: &Path) -> Result<Command> {
        let mut java = jdk.tool("java");
        java.args(["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-classpath"]);
        java.arg(env::join_paths(maven::with_dependencies(&[self.compiler])?)?).arg(self.main_class).args(self.options);
        java.arg("-classpath").arg(env::join_paths(libraries)?).arg("-d").arg(classes).arg(source);
        Ok(java)
    }
}
