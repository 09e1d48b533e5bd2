//! Compiles the recorder, and lists its class files for `hooks.rs` to embed.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Linking an `invokedynamic` calls hooked methods, so a hook must have none.
    cortado_javac::embed(&["-XDstringConcat=inline"])
}
