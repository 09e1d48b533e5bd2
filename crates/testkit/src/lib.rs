//! Finds and fetches what cortado's tests and benchmarks need: JDKs, Node, and JARs from Maven.
//!
//! Whatever is fetched or computed once is kept under the target folder, in [`cache_dir`].

mod cache;
mod jdk;
pub mod maven;
mod node;
mod process;

use std::path::Path;

pub use cache::{cache_dir, cached, target_dir};
pub use jdk::Jdk;
pub use node::node;
pub use process::stdout_of;

/// The root of the repository.
pub fn workspace_dir() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate lies in crates/")
}
