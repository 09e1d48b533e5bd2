//! JARs, folders and single class files.

use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use cortado_classpath::{ClassPath, Input, Jdk, MAX_ENTRY_SIZE};
use cortado_testkit::{self as testkit, stdout_of};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const MANIFEST: &str = "META-INF/MANIFEST.MF";

fn archive(options: SimpleFileOptions, files: &[(&str, &str)]) -> Result<Vec<u8>> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        writer.start_file(*name, options)?;
        writer.write_all(text.as_bytes())?;
    }
    Ok(writer.finish()?.into_inner())
}

fn stored(files: &[(&str, &str)]) -> Result<Vec<u8>> {
    archive(SimpleFileOptions::default().compression_method(CompressionMethod::Stored), files)
}

fn deflated(files: &[(&str, &str)]) -> Result<Vec<u8>> {
    archive(SimpleFileOptions::default(), files)
}

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap())?;
    fs::write(&path, bytes)?;
    Ok(path)
}

fn replace(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + new.len()].copy_from_slice(new);
    }
}

fn class_path(inputs: &[PathBuf]) -> Result<ClassPath> {
    Ok(ClassPath::new(Jdk::locate(Some(&testkit::Jdk::newest()?.home))?, inputs)?)
}

/// Checks that both we and `java` find these contents under each name, in this order.
fn check(inputs: &[PathBuf], expected: &[(&str, &str)]) -> Result<()> {
    let ours = class_path(inputs)?;
    for (name, contents) in expected {
        let found: Vec<_> = ours.find_resources(name).map(|f| String::from_utf8_lossy(f.unwrap().bytes)).collect();
        assert_eq!(found.join(" "), *contents, "{name}");
    }
    let mut java = testkit::Jdk::newest()?.tool("java");
    java.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/classpath/Resources.java"));
    let printed = stdout_of(java.arg(env::join_paths(inputs)?).args(expected.iter().map(|(name, _)| name)))?;
    assert_eq!(printed.lines().collect::<Vec<_>>(), expected.iter().map(|(_, text)| *text).collect::<Vec<_>>());
    Ok(())
}

#[test]
fn follows_class_path_depth_first() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let root = folder.path();
    let manifest = "Manifest-Version: 1.0\r\nclass-path: lib/a%20b.jar missing.jar bad.jar cla\r\n sses/ last.jar\r\n";
    let app = write(root, "app.jar", deflated(&[(MANIFEST, manifest), ("who", "app")])?)?;
    write(root, "lib/a b.jar", deflated(&[(MANIFEST, "Class-Path: deep.jar ../app.jar\n"), ("who", "ab")])?)?;
    write(root, "lib/deep.jar", deflated(&[("who", "deep"), ("x/Deep.class", "")])?)?;
    write(root, "bad.jar", "not an archive")?;
    write(root, "classes/who", "folder")?;
    let second = write(root, "second.jar", deflated(&[("who", "second")])?)?;
    let last = write(root, "last.jar", deflated(&[("who", "last"), ("x/Last.class", "")])?)?;
    let inputs = [app, second, last];
    check(&inputs, &[("who", "app ab deep folder last second")])?;

    let class_path = class_path(&inputs)?;
    assert_eq!(class_path.inputs().count(), 3);
    assert_eq!(class_path.input_classes()?, ["x/Last"]);
    assert_eq!(class_path.resources()?, [MANIFEST, "who"]);
    Ok(())
}

#[test]
fn reads_archives_as_java_does() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let versioned = |manifest, [base, v9, v11, v999, future]: [&str; 5]| {
        let name = |version| format!("META-INF/versions/{version}/release");
        let (n9, n11, n999) = (name(9), name(11), name(999));
        let only_later = "META-INF/versions/999/future";
        deflated(&[
            (MANIFEST, manifest),
            ("release", base),
            (&n9, v9),
            (&n11, v11),
            (&n999, v999),
            (only_later, future),
        ])
    };
    let mut duplicates = stored(&[("twice", "first"), ("twiCe", "second")])?;
    replace(&mut duplicates, b"twiCe", b"twice");
    let archives = [
        versioned("Multi-Release: TRUE\n", ["base", "nine", "eleven", "later", "later"])?,
        versioned("Created-By: x\n\nName: a\nMulti-Release: true\n", ["plain", "no", "no", "no", "no"])?,
        duplicates,
        [b"#!/bin/sh\nexec java -jar \"$0\"\n".to_vec(), deflated(&[("script", "behind")])?].concat(),
        archive(SimpleFileOptions::default().large_file(true), &[("zip64", "wide")])?,
        deflated(&[])?,
    ];
    let paths = archives.iter().enumerate().map(|(i, bytes)| write(folder.path(), &format!("{i}.jar"), bytes));
    let paths = paths.collect::<Result<Vec<_>>>()?;
    check(
        &paths,
        &[("release", "eleven plain"), ("future", ""), ("twice", "second"), ("script", "behind"), ("zip64", "wide")],
    )?;
    assert_eq!(class_path(&paths[..1])?.resources()?, [MANIFEST, "release"]);
    Ok(())
}

#[test]
fn reads_the_main_class_however_the_manifest_is_saved() -> Result<()> {
    let folder = tempfile::tempdir()?;
    for manifest in [
        "Main-Class: a.b.Café\n",
        "Main-Class: a.b.Café",
        "A: b\r\nMain-Class: a.\r\n b.Café\r\n\r\nName: x\r\nMain-Class: Other\r\n",
        "A: b\rMAIN-CLASS: a/b/Café \r",
        "\u{FEFF}Main-Class: a.b.Café\n",
    ] {
        let jar = write(folder.path(), "app.jar", deflated(&[(MANIFEST, manifest)])?)?;
        assert_eq!(Input::open(jar)?.main_class(), Some("a/b/Café"), "{manifest:?}");
    }
    Ok(())
}

#[test]
fn the_jdk_comes_first_and_a_class_file_goes_by_its_class() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let jdk = class_path(&[])?;
    let list = write(folder.path(), "Renamed.class", jdk.find_class("java/util/List")?.unwrap().bytes)?;
    let class_path = class_path(&[list])?;
    assert_eq!(class_path.input_classes()?, ["java/util/List"]);
    assert_eq!(class_path.find_class("java/util/List")?.unwrap().origin.to_string(), "jrt:/java.base");
    assert_eq!(class_path.find_resources("java/util/List.class").count(), 2);
    Ok(())
}

#[test]
fn a_name_cannot_leave_its_folder() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let outside = write(folder.path(), "outside", "")?;
    write(folder.path(), "classes/a/inside", "")?;
    let class_path = class_path(&[folder.path().join("classes")])?;
    assert!(class_path.find_resource("a/inside")?.is_some());
    for name in ["../outside", "a/../../outside", outside.to_str().unwrap(), "a", "", "a/\0"] {
        assert!(class_path.find_resource(name)?.is_none(), "{name}");
    }
    Ok(())
}

#[test]
fn damage_is_reported_with_its_place() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let sound = stored(&[("a/B.class", "0123456789")])?;
    let check = |bytes: &[u8], expected: &str| -> Result<()> {
        let jar = write(folder.path(), "app.jar", bytes)?;
        let failure = class_path(&[jar]).and_then(|class_path| Ok(class_path.find_class("a/B").map(drop)?));
        let message = failure.unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
        Ok(())
    };
    check(b"", "app.jar is not a valid JAR")?;
    check(&sound[..sound.len() - 30], "app.jar is not a valid JAR")?;
    let mut flipped = sound.clone();
    replace(&mut flipped, b"0123", b"x");
    check(&flipped, "app.jar!/a/B.class: Invalid checksum")?;
    let mut huge = sound;
    replace(&mut huge, &[10, 0, 0, 0, 10, 0, 0, 0], &[10, MAX_ENTRY_SIZE as u32 + 1].map(u32::to_le_bytes).concat());
    check(&huge, "the limit for one class or resource is 256 MiB")
}

#[test]
fn a_wildcard_stands_for_the_jars_of_a_folder() -> Result<()> {
    let folder = tempfile::tempdir()?;
    write(folder.path(), "lib/b.JAR", deflated(&[("who", "b")])?)?;
    write(folder.path(), "lib/a.jar", deflated(&[("who", "a")])?)?;
    write(folder.path(), "lib/notes.txt", "no archive")?;
    write(folder.path(), "lib/deeper/c.jar", deflated(&[("who", "c")])?)?;
    let found = class_path(&[folder.path().join("lib").join("*")])?;
    let who: Vec<_> = found.find_resources("who").map(|found| found.unwrap().bytes).collect();
    assert_eq!(who, [b"a", b"b"]);
    let missing = class_path(&[folder.path().join("none").join("*")]).unwrap_err().to_string();
    assert!(missing.starts_with(&format!("cannot read {}:", folder.path().join("none").display())), "{missing}");
    Ok(())
}

#[test]
fn opens_the_libraries_inside_a_spring_boot_archive() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let manifest = "Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: a.App\n";
    for (top, method) in [("BOOT-INF", CompressionMethod::Stored), ("WEB-INF", CompressionMethod::Deflated)] {
        let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
        let files = [
            (MANIFEST.to_owned(), manifest.into()),
            (format!("{top}/lib/z.jar"), deflated(&[("who", "z"), ("z/Z.class", "")])?),
            (format!("{top}/lib/a.jar"), stored(&[("who", "a")])?),
            (format!("{top}/classes/who"), "app".into()),
            (format!("{top}/classes/a/App.class"), Vec::new()),
        ];
        for (name, bytes) in files {
            writer.start_file(name, SimpleFileOptions::default().compression_method(method))?;
            writer.write_all(&bytes)?;
        }
        let with_script = [b"#!/bin/sh\n".to_vec(), writer.finish()?.into_inner()].concat();
        let class_path = class_path(&[write(folder.path(), "app.jar", with_script)?])?;
        assert_eq!(class_path.main_class(), Some("a/App"));
        assert_eq!(class_path.input_classes()?, ["a/App", "z/Z"]);
        assert_eq!(class_path.resources()?, [MANIFEST, "who"]);
        let who: Vec<_> = class_path.find_resources("who").map(|f| String::from_utf8_lossy(f.unwrap().bytes)).collect();
        assert_eq!(who, ["app", "z", "a"]);
        let origin = class_path.find_class("z/Z")?.unwrap().origin.to_string();
        assert!(origin.ends_with(&format!("app.jar!/{top}/lib/z.jar!/z/Z.class")), "{origin}");
    }
    Ok(())
}
