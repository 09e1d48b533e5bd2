//! Reads any bytes as a class, verifies it, and computes its frames. Nothing may panic or hang.

#![no_main]

use std::sync::LazyLock;

use cortado_classfile::ClassFile;
use cortado_classpath::{ClassPath, Jdk};
use cortado_frames::{ClassPathHierarchy, StackMapTable, Verdict, Verifier, recompute};

static JDK: LazyLock<ClassPath> = LazyLock::new(|| ClassPath::new(Jdk::locate(None).unwrap(), &[] as &[&str]).unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(class) = ClassFile::parse(bytes) else { return };
    let hierarchy = ClassPathHierarchy::new(&JDK);
    let mut verifier = Verifier::new(&class, &hierarchy);
    print(verifier.outline());
    // Going on after a fault in the outline gives the later stages input that no format check has filtered.
    for method in &class.methods {
        print(verifier.method(method));
        if let Ok(Some(code)) = method.code(&class.pool) {
            std::hint::black_box(StackMapTable::read(&code, &class.pool).ok().flatten().map(|table| table.to_string()));
        }
    }
    if let Ok(rewritten) = recompute(&class, &hierarchy) {
        ClassFile::parse(&rewritten).expect("what was written can be read");
    }
});

fn print(verdict: Verdict) {
    if let Verdict::Invalid(error) = verdict {
        std::hint::black_box(format!("{error:#}"));
    }
}
