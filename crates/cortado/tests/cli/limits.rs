//! What `docs/limits.md` promises.

use std::io::{Cursor, Write};
use std::time::Duration;

use cortado_testkit::Outcome;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::sandbox::{CORTADO, Sandbox, assert_one_error, own_program};

impl Sandbox {
    /// Runs `cortado`, which must make do with 1 GB and 10 seconds of processor time.
    #[track_caller]
    fn within_bounds(&self, arguments: &str) -> Outcome {
        let outcome = self.cortado(arguments);
        assert!(outcome.peak_memory < 1_000_000_000 && outcome.cpu_time < Duration::from_secs(10), "{outcome:?}");
        outcome
    }
}

fn archive(name: &str, contents: &[u8], options: SimpleFileOptions) -> Vec<u8> {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    jar.start_file(name, options).unwrap();
    jar.write_all(contents).unwrap();
    jar.finish().unwrap().into_inner()
}

/// An archive whose `A.class` has 4 MiB, but declares another size in its ZIP64 fields.
fn misdeclared(size: u64) -> Vec<u8> {
    const REAL: u64 = 4 << 20;
    let mut jar = archive("A.class", &vec![0; REAL as usize], SimpleFileOptions::default().large_file(true));
    while let Some(at) = jar.windows(8).position(|field| field == REAL.to_le_bytes()) {
        jar[at..at + 8].copy_from_slice(&size.to_le_bytes());
    }
    jar
}

#[test]
fn an_entry_is_unpacked_no_further_than_its_declared_size_and_the_limit() {
    let sandbox = Sandbox::new();
    sandbox.write("huge.jar", misdeclared(10_000_000_000));
    sandbox.write("false.jar", misdeclared(1000));
    for command in ["build", "verify", "disasm"] {
        assert_one_error(&sandbox.within_bounds(&format!("{command} huge.jar")), &["A.class", "256 MiB"]);
        assert_one_error(&sandbox.within_bounds(&format!("{command} false.jar")), &["cannot unpack", "A.class"]);
    }
}

#[test]
fn many_large_entries_are_refused_together() {
    let one = archive("A.class", &vec![0; 16 << 20], SimpleFileOptions::default());
    let (mut one, mut jar) = (ZipArchive::new(Cursor::new(one)).unwrap(), ZipWriter::new(Cursor::new(Vec::new())));
    for index in 0..100 {
        jar.raw_copy_file_rename(one.by_index(0).unwrap(), format!("A{index}.class")).unwrap();
    }
    let sandbox = Sandbox::new();
    sandbox.write("many.jar", jar.finish().unwrap().into_inner());
    assert_one_error(&sandbox.within_bounds("verify many.jar"), &["many.jar", "32 times its size"]);
}

#[test]
fn entries_that_share_their_bytes_each_count() {
    let mut jar = ZipWriter::new(Cursor::new(Vec::new()));
    jar.start_file("A.class", SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
    jar.write_all(&vec![0; 4 << 20]).unwrap();
    (0..5000).for_each(|index| jar.shallow_copy_file("A.class", &format!("A{index}.class")).unwrap());
    let sandbox = Sandbox::new();
    sandbox.write("shared.jar", jar.finish().unwrap().into_inner());
    assert_one_error(&sandbox.within_bounds("verify shared.jar"), &["shared.jar", "32 times its size"]);
}

#[test]
fn only_the_main_section_of_a_manifest_is_limited() {
    let sandbox = Sandbox::new();
    let (program, lines) = (own_program("Exits"), "Name: a\n".repeat(200_000));
    sandbox.add_jar("signed.jar", &format!("Main-Class: Exits\n\n{lines}"), &program);
    sandbox.succeeds("build signed.jar");
    for headers in [lines, format!("Class-Path:{}", " a".repeat(1 << 20))] {
        sandbox.add_jar("large.jar", &headers, &program);
        assert_one_error(&sandbox.within_bounds("build large.jar"), &["large.jar", "manifest", "1 MiB"]);
    }
}

#[test]
fn archives_are_opened_one_level_deep() {
    let sandbox = Sandbox::new();
    sandbox.add_jar("0.jar", "", &own_program("NeedsHelper"));
    for level in 1..=2 {
        let inner = sandbox.read(&format!("{}.jar", level - 1));
        let manifest = b"Main-Class: org.springframework.boot.loader.launch.JarLauncher\nStart-Class: NeedsHelper\n";
        sandbox
            .write_jar(&format!("{level}.jar"), &[("META-INF/MANIFEST.MF", manifest), ("BOOT-INF/lib/a.jar", &inner)]);
    }
    sandbox.succeeds("build 1.jar");
    sandbox.fails("build 2.jar", &["NeedsHelper", "none of the inputs"]);
}

/// The class `A`, with one attribute. Constant 5 is that attribute's name, and constant 6 is `text`.
fn class_with_attribute(name: &str, text: &str, data: &[u8]) -> Vec<u8> {
    let utf8 = |text: &str| [&[1], &(text.len() as u16).to_be_bytes()[..], text.as_bytes()].concat();
    let pool = [utf8("A"), vec![7, 0, 1], utf8("java/lang/Object"), vec![7, 0, 3], utf8(name), utf8(text)].concat();
    let (header, body) = (b"\xca\xfe\xba\xbe\0\0\0\x34\0\x07", b"\0\x21\0\x02\0\x04\0\0\0\0\0\0\0\x01\0\x05");
    [header, &pool[..], body, &(data.len() as u32).to_be_bytes(), data].concat()
}

#[test]
fn deeply_nested_annotations_are_refused() {
    let sandbox = Sandbox::new();
    let nested = [b"\0\x01".to_vec(), b"\0\x06\0\x01\0\x01@".repeat(100_000), b"\0\x06\0\0".to_vec()].concat();
    sandbox.write("A.class", class_with_attribute("RuntimeVisibleAnnotations", "LA;", &nested));
    assert_one_error(&sandbox.within_bounds("build A.class --export A"), &["A: ", "nest more than 100 deep"]);
}

#[test]
fn huge_annotations_are_refused() {
    let sandbox = Sandbox::new();
    let array = [b"[\xff\xff".to_vec(), b"s\0\x01".repeat(65_535)].concat();
    let flat = [b"\0\x01\0\x06\0\x01\0\x01[\x02\0".to_vec(), array.repeat(512)].concat();
    sandbox.write("A.class", class_with_attribute("RuntimeVisibleAnnotations", "LA;", &flat));
    assert_one_error(&sandbox.within_bounds("build A.class --export A"), &["A: ", "more than 4 MiB"]);
}

#[test]
fn the_deepest_signature_builds() {
    let sandbox = Sandbox::new();
    let signature = format!("Ljava/lang/Object<{}*{}>;", "LA<".repeat(13_000), ">;".repeat(13_000));
    sandbox.write("A.class", class_with_attribute("Signature", &signature, &[0, 6]));
    sandbox.within_bounds("build A.class --export A --reflect A").success().unwrap();
}

#[test]
fn a_runaway_initializer_builds_and_a_timeout_stops_it() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        "static class Endless { static int x; static { while (x >= 0) x = (x + 1) & 255; } }
        static class Greedy { static Object[] x; static { while (x == x) x = new Object[] {x, new long[9999]}; } }
        public static void main(String[] args) throws Exception {
            if (args.length == 1) Thread.sleep(1_000_000);
            System.out.print(args.length == 0 ? Endless.x : Greedy.x.length);
        }",
    );
    sandbox.within_bounds("build A.java --target wasi").success().unwrap();
    sandbox.fails("run A.wasm --timeout 200ms", &["time limit of 200ms"]);
    sandbox.fails("run A.wasm --timeout 0.2 -- asleep", &["time limit of 200ms"]);
    let outcome = sandbox.within_bounds("run A.wasm --max-heap 16m --timeout 5m -- out of memory");
    assert_one_error(&outcome, &["out of memory"]);
    assert_eq!(sandbox.cortado("run A.wasm --timeout soon").status, 2);
}

#[test]
fn initializers_reach_neither_files_nor_the_environment_of_the_builder() {
    const SECRET: &str = "for the builder's eyes only";
    let sandbox = Sandbox::new();
    sandbox.write("secret", SECRET);
    sandbox.write("classes/empty", "");
    let stand_in = "package cortado.runtime.loader;
        public class Resources { public static native java.io.DataInputStream openJdkFile(String path); }";
    sandbox.write("Resources.java", stand_in);
    let secret = format!("{:?}", sandbox.path("secret"));
    let attempts = [
        r#"System.getenv("SECRET").getBytes()"#.to_owned(),
        format!("new java.io.FileInputStream({secret}).readAllBytes()"),
        format!("cortado.runtime.loader.Resources.openJdkFile({secret}).readAllBytes()"),
        r#"ClassLoader.getSystemResourceAsStream("../secret").readAllBytes()"#.to_owned(),
        r#"((String) System.class.getMethod("getenv", String.class).invoke(null, "SECRET")).getBytes()"#.to_owned(),
    ];
    let holder = |(index, attempt)| {
        format!(
            "class H{index} {{ static byte[] x; static {{ try {{ x = {attempt}; }} catch (Throwable e) {{}} }} }}
            if (H{index}.x != null) System.out.write(H{index}.x);"
        )
    };
    let main: String = attempts.iter().enumerate().map(holder).collect();
    sandbox.add_members(&format!("public static void main(String[] args) throws Exception {{ {main} }}"));
    let mut build = sandbox.command(CORTADO);
    Outcome::of(build.args(["build", "A.java", "Resources.java", "classes"]).env("SECRET", SECRET))
        .unwrap()
        .success()
        .unwrap();
    std::fs::remove_file(sandbox.path("secret")).unwrap();
    assert_eq!(sandbox.node("A.mjs").success().unwrap().text(), "");
}

/// A limit on the size of files kills the build in the middle of a write, or else fails the write as a full disk does.
#[cfg(unix)]
#[test]
fn a_killed_build_or_a_full_disk_leaves_earlier_output_whole() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("NeedsHelper"));
    let outputs = ["app.d.mts", "app.mjs", "app.wasm"];
    outputs.iter().for_each(|name| sandbox.write(name, "earlier"));
    let build = |prelude: &str| {
        let script = format!("{prelude} ulimit -c 0; ulimit -f 2; exec \"$0\" build classes -o app.wasm");
        let output = sandbox.command("sh").args(["-c", &script, CORTADO]).output().unwrap();
        assert_eq!(outputs.map(|name| sandbox.read(name)), [b"earlier"; 3]);
        output
    };
    let names = sandbox.names();
    let refused = build("trap '' XFSZ;");
    assert!(String::from_utf8_lossy(&refused.stderr).starts_with("error: cannot write app.wasm"), "{refused:?}");
    assert_eq!((refused.status.code(), sandbox.names()), (Some(1), names));
    assert_eq!(build("").status.code(), None);
}

#[cfg(unix)]
#[test]
fn a_jar_that_does_not_fit_on_the_disk_is_one_error() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("Exits"));
    sandbox.write("classes/large", vec![0; 1 << 20]);
    let script = "trap '' XFSZ; ulimit -f 2; exec \"$0\" frames classes --recompute --store -o out.jar";
    let outcome = Outcome::of(sandbox.command("sh").args(["-c", script, CORTADO])).unwrap();
    assert_one_error(&outcome, &["cannot write out.jar"]);
    assert_eq!((outcome.stderr.lines().count(), sandbox.names()), (1, vec!["classes".to_owned()]));
}
