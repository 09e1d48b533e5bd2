//! The JDK and its image.

use std::fs;

use anyhow::Result;
use cortado_classpath::Jdk;
use cortado_testkit::{self as testkit, stdout_of};

#[test]
fn lists_what_jimage_lists() -> Result<()> {
    for installed in testkit::Jdk::installed()? {
        let jdk = Jdk::locate(Some(&installed.home))?;
        assert_eq!(u32::from(jdk.feature_version()), installed.version);
        assert_eq!(jdk.release()["JAVA_VERSION"], installed.release);
        assert!(jdk.tool("javac").is_file());

        let listing = stdout_of(installed.tool("jimage").arg("list").arg(installed.home.join("lib/modules")))?;
        let (mut expected, mut module) = (Vec::new(), "");
        for line in listing.lines() {
            module = line.strip_prefix("Module: ").unwrap_or(module);
            expected.extend(line.strip_prefix("    ").map(|name| (module, name)));
        }
        expected.sort_unstable();
        let entries = jdk.entries();
        let listed: Vec<_> = entries.iter().map(|entry| (entry.module().unwrap(), entry.name())).collect();
        assert!(listed == expected, "the listings of {} differ", installed.release);
    }
    Ok(())
}

#[test]
fn finds_all_that_it_lists() -> Result<()> {
    for installed in testkit::Jdk::installed()? {
        let jdk = Jdk::locate(Some(&installed.home))?;
        for entry in jdk.entries() {
            let (name, listed) = (entry.name(), entry.read()?);
            let in_module = jdk.find_in_module(entry.module().unwrap(), name)?.unwrap();
            assert!(std::ptr::eq(in_module.bytes, listed.bytes), "{name}");
            if name.contains('/') && !name.starts_with("META-INF/") {
                assert_eq!(jdk.find_resource(name)?.map(|found| found.origin), Some(listed.origin), "{name}");
            }
        }
        for absent in ["java/lang/Strin", "java/lang/", "no/such/Class", "Object", "", "/", "java.lang/String"] {
            assert!(jdk.find_class(absent)?.is_none(), "{absent}");
        }
    }
    Ok(())
}

#[test]
fn reads_a_compressed_image() -> Result<()> {
    let installed = testkit::Jdk::newest()?;
    let folder = testkit::cached("compressed-image", &installed, |folder| {
        let level = if installed.version < 21 { "--compress=2" } else { "--compress=zip-1" };
        stdout_of(installed.tool("jlink").args(["--add-modules=java.base", level, "--output"]).arg(folder.join("jdk")))
            .map(drop)
    })?;
    let (plain, compressed) = (Jdk::locate(Some(&installed.home))?, Jdk::locate(Some(&folder.join("jdk")))?);
    for name in ["java/lang/String", "java/util/HashMap$Node"] {
        assert_eq!(compressed.find_class(name)?.unwrap().bytes, plain.find_class(name)?.unwrap().bytes);
    }
    Ok(())
}

#[test]
fn says_why_a_folder_is_no_jdk() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let home = folder.path().join("jdk");
    let check = |expected: &str| {
        let message = Jdk::locate(Some(&home)).unwrap_err().to_string();
        assert!(message.contains(expected) && message.contains(home.to_str().unwrap()), "{message}");
    };
    check("no such folder");
    fs::create_dir_all(home.join("lib"))?;
    check("no lib/modules");
    fs::write(home.join("lib/modules"), "some other kind of file")?;
    check("no readable `release`");
    fs::write(home.join("release"), "IMPLEMENTOR=\"x\"\r\n")?;
    check("no JAVA_VERSION");
    fs::write(home.join("release"), "JAVA_VERSION=\"25-ea\"\r\n")?;
    check("not a module image");
    fs::write(home.join("lib/modules"), [0xCAFE_DADA_u32, 1 << 16, 0, 9, 9, 9, 9].map(u32::to_ne_bytes).concat())?;
    check("cut short");
    Ok(())
}
