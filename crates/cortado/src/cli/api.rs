//! The part of the runtime that users compile against.

use std::io::{Cursor, Write};

use anyhow::Result;
use cortado_classfile::ClassFile;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Each class file, with its path.
pub fn files() -> impl Iterator<Item = (String, &'static [u8])> {
    cortado_runtime::CLASSES.iter().filter_map(|&bytes| {
        let name = ClassFile::parse(bytes).expect("javac wrote it").name;
        (!name.starts_with("cortado/runtime/")).then(|| (format!("{name}.class"), bytes))
    })
}

/// The bytes of a JAR that holds them.
pub fn jar() -> Result<Vec<u8>> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files() {
        jar.start_file(name, SimpleFileOptions::DEFAULT)?;
        jar.write_all(bytes)?;
    }
    Ok(jar.finish()?.into_inner())
}
