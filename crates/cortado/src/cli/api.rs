//! The part of the runtime that users compile against.

use cortado_classfile::ClassFile;

/// Each class file, with its path.
pub fn files() -> impl Iterator<Item = (String, &'static [u8])> {
    cortado_runtime::CLASSES.iter().filter_map(|&bytes| {
        let name = ClassFile::parse(bytes).expect("javac wrote it").name;
        (!name.starts_with("cortado/runtime/")).then(|| (format!("{name}.class"), bytes))
    })
}
