//! The WIT packages that the runtime uses.

use wit_parser::Resolve;

macro_rules! wasi_files {
    ($($name:literal),*) => {
        [$((concat!($name, ".wit"), include_str!(concat!("../../wasi/", $name, ".wit")))),*]
    };
}

/// Each package follows those that it uses.
const WASI: [(&str, &str); 7] = wasi_files!("io", "clocks", "random", "filesystem", "sockets", "cli", "http");

/// All the packages of WASI 0.2.
pub fn wasi() -> Resolve {
    let mut resolve = Resolve::new();
    for (name, text) in WASI {
        resolve.push_source(name, text).expect("WASI's own WIT is valid");
    }
    resolve
}

/// Those, and the interface of the embedded engine.
pub(super) fn of_runtime() -> Resolve {
    let mut resolve = wasi();
    resolve.push_source("engine.wit", include_str!("engine.wit")).expect("the engine's WIT is valid");
    resolve
}
