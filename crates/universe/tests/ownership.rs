//! Whose a class is follows from its input alone.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use cortado_classpath::{ClassPath, Jdk};
use cortado_universe::{Owner, Settings, Universe};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const JAVA_8: u16 = 52;
const JAVA_17: u16 = 61;

/// The file of an empty public class (JVMS 4.1).
fn class_file(name: &str, major: u16) -> Vec<u8> {
    let utf8 = |text: &str| [&[1], &(text.len() as u16).to_be_bytes()[..], text.as_bytes()].concat();
    let pool = [utf8(name), vec![7, 0, 1], utf8("java/lang/Object"), vec![7, 0, 3]].concat();
    let rest = [0x21, 2, 4, 0, 0, 0, 0].map(u16::to_be_bytes).concat();
    [&[0xca, 0xfe, 0xba, 0xbe, 0, 0], &major.to_be_bytes()[..], &[0, 5], &pool, &rest].concat()
}

fn write_jar(path: &Path, groups: &[&str], classes: &[(&str, u16)]) -> Result<()> {
    let mut jar = ZipWriter::new(fs::File::create(path)?);
    for group in groups {
        jar.start_file(format!("META-INF/maven/{group}/artifact/pom.properties"), SimpleFileOptions::default())?;
    }
    for &(name, major) in classes {
        jar.start_file(format!("{name}.class"), SimpleFileOptions::default())?;
        jar.write_all(&class_file(name, major))?;
    }
    Ok(jar.finish().map(drop)?)
}

#[test]
fn the_input_decides_and_the_package_does_not() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let inputs = ["app.jar", "core.jar", "library.jar", "merged.jar", "classes"].map(|name| folder.path().join(name));
    let own = [("com/acme/Main", JAVA_17), ("org/other/Model", JAVA_17), ("com/acme/Shaded", JAVA_8)];
    write_jar(&inputs[0], &["com.acme"], &own)?;
    write_jar(&inputs[1], &["com.acme"], &[("net/core/Part", JAVA_8)])?;
    write_jar(&inputs[2], &["org.library"], &[("com/acme/Library", JAVA_17)])?;
    write_jar(&inputs[3], &["com.acme", "org.library"], &[("com/acme/Merged", JAVA_17)])?;
    fs::create_dir(&inputs[4])?;
    fs::write(inputs[4].join("Loose.class"), class_file("Loose", JAVA_8))?;

    let class_path = ClassPath::new(Jdk::locate(Some(&cortado_testkit::Jdk::newest()?.home))?, &inputs)?;
    let settings = Settings { entry_classes: vec!["com/acme/Main".to_owned()], ..Settings::default() };
    let mut universe = Universe::new(&class_path, settings)?;
    for (name, owner, is_bundled) in [
        ("com/acme/Main", Owner::User, false),
        ("org/other/Model", Owner::User, false),
        ("com/acme/Shaded", Owner::Dependency, true),
        ("net/core/Part", Owner::User, false),
        ("com/acme/Library", Owner::Dependency, false),
        ("com/acme/Merged", Owner::Dependency, false),
        ("Loose", Owner::User, false),
        ("java/util/List", Owner::JavaBase, false),
        ("java/sql/Date", Owner::OtherJdk, false),
    ] {
        let class = universe.described_class(name).expect(name);
        assert_eq!((universe.classes[class].owner, universe.is_bundled(class)), (owner, is_bundled), "{name}");
    }
    Ok(())
}
