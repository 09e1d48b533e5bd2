//! Holds the runtime's patches to the JDKs that they are meant for.

use std::path::Path;

use cortado_classpath::{ClassPath, Jdk};

#[test]
fn every_patch_finds_its_target() -> anyhow::Result<()> {
    for jdk in cortado_testkit::Jdk::installed()?.into_iter().chain(cortado_testkit::Jdk::sampled()?) {
        let class_path = ClassPath::new(Jdk::locate(Some(&jdk.home))?, [] as [&Path; 0])?;
        assert_eq!(cortado_link::unmatched_patches(&class_path)?, [""; 0], "on JDK {}", jdk.version);
    }
    Ok(())
}
