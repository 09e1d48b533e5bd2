//! Compiles the Java sources, and lists the class files for `lib.rs` to embed.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    cortado_javac::embed(&["-g"])
}
