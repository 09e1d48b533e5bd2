//! Every class of the JDKs and of some large libraries.

use std::path::PathBuf;

use anyhow::Result;
use cortado_classfile::{ClassFile, MethodFlags, PoolBuilder};
use cortado_classpath::{ClassPath, Entry, Jdk};
use cortado_frames::{ClassPathHierarchy, Frame, Hierarchy, StackMapTable, Verdict, recompute, verify_class};
use cortado_testkit::{self as testkit, stdout_of};
use rayon::prelude::*;

use crate::judges::{self, Outcome};

#[test]
fn the_jdks_verify_before_and_after_recomputing() -> Result<()> {
    for jdk in testkit::Jdk::installed()? {
        let class_path = ClassPath::new(Jdk::locate(Some(&jdk.home))?, &[] as &[PathBuf])?;
        let hierarchy = ClassPathHierarchy::new(&class_path);
        let classes = class_files(class_path.jdk().entries())?;
        assert!(classes.len() > 20_000);
        classes.par_iter().try_for_each(|bytes| check(bytes, &hierarchy).map(drop))?;
    }
    Ok(())
}

#[test]
fn hotspot_accepts_the_libraries_after_recomputing() -> Result<()> {
    let libraries = judges::libraries()?;
    let class_path = judges::class_path(&libraries)?;
    let hierarchy = ClassPathHierarchy::new(&class_path);
    let mut rewritten = Vec::new();
    for library in class_path.inputs() {
        let mut entries = library.entries()?;
        entries.retain(|entry| !entry.name().ends_with("module-info.class"));
        rewritten.extend(class_files(entries)?.into_iter().map(|bytes| check(bytes, &hierarchy)));
    }
    let rewritten = rewritten.into_iter().collect::<Result<Vec<_>>>()?;
    assert!(rewritten.len() > 5000);
    for (outcome, reason) in judges::hotspot(&rewritten, &libraries)? {
        assert_eq!(outcome, Outcome::Ok, "{reason}");
    }
    Ok(())
}

fn class_files(entries: Vec<Entry<'_>>) -> Result<Vec<&[u8]>> {
    entries.iter().filter(|entry| entry.class_name().is_some()).map(|entry| Ok(entry.read()?.bytes)).collect()
}

/// Returns the class with its frames recomputed.
fn check(bytes: &[u8], hierarchy: &impl Hierarchy) -> Result<Vec<u8>> {
    let class = ClassFile::parse(bytes)?;
    assert_eq!(verify_class(&class, hierarchy), Verdict::Valid, "{}", class.name);
    check_tables(&class)?;
    let rewritten = recompute(&class, hierarchy)?;
    assert_eq!(verify_class(&ClassFile::parse(&rewritten)?, hierarchy), Verdict::Valid, "{}", class.name);
    Ok(rewritten)
}

/// A table encodes to the bytes that it came from, and its shortest form has the same frames and is no longer.
fn check_tables(class: &ClassFile<'_>) -> Result<()> {
    for method in &class.methods {
        let Some(code) = method.code(&class.pool)? else { continue };
        let Some(attribute) = code.attributes.find(&class.pool, StackMapTable::NAME) else { continue };
        assert_eq!(StackMapTable::decode(attribute.data)?.encode()?, attribute.data);

        let is_static = method.flags.contains(MethodFlags::STATIC);
        let initial = Frame::initial(&class.name, &method.name, &method.descriptor, is_static)?;
        let frames = StackMapTable::read(&code, &class.pool)?.unwrap().frames(&initial)?;
        let shortest = StackMapTable::from_frames(&initial, frames.iter().map(|(offset, frame)| (*offset, frame)))?;
        assert_eq!(shortest.frames(&initial)?, frames);
        assert!(shortest.intern(&mut PoolBuilder::default())?.encode()?.len() <= attribute.data.len());
    }
    Ok(())
}

#[test]
fn tables_print_as_javap_prints_them() -> Result<()> {
    let class_path = judges::class_path(&[])?;
    let rare = ["item_frame_extended", "same_frame_extended", "[ this", "uninitialized ", "null", "double", "\"["];
    let (mut names, mut ours) = (Vec::new(), String::new());
    for (position, entry) in class_path.jdk().entries().iter().enumerate() {
        let Some(name) = entry.class_name().filter(|name| name.starts_with("java/")) else { continue };
        let (class, mut text) = (ClassFile::parse(entry.read()?.bytes)?, String::new());
        for code in class.methods.iter().filter_map(|method| method.code(&class.pool).unwrap()) {
            text.extend(StackMapTable::read(&code, &class.pool)?.map(|table| table.to_string()));
        }
        if position % 50 == 0 || rare.iter().any(|word| text.contains(word) && !ours.contains(word)) {
            names.push(name.to_owned());
            ours += &text;
        }
    }
    assert!(rare.iter().all(|word| ours.contains(word)));
    let printed = stdout_of(testkit::Jdk::newest()?.tool("javap").args(["-v", "-p"]).args(&names))?;
    let starts = ["StackMapTable: ", "frame_type = ", "offset_delta = ", "locals = [", "stack = ["];
    let theirs = printed.lines().filter(|line| starts.iter().any(|start| line.trim_start().starts_with(start)));
    let theirs: Vec<_> = theirs.map(|line| &line[6..]).collect();
    assert_eq!(theirs.len(), ours.lines().count());
    theirs.into_iter().zip(ours.lines()).for_each(|(theirs, ours)| assert_eq!(ours, theirs));
    Ok(())
}
