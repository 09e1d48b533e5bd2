//! Finds and fetches what cortado's tests and benchmarks need: JDKs, Node, browsers, JARs from Maven, and what
//! HotSpot makes of a program.
//!
//! Whatever is fetched or computed once is kept under the target folder, in [`cache_dir`].

mod browsers;
mod cache;
mod definer;
mod host;
pub mod http;
mod jdk;
mod language;
pub mod maven;
mod node;
mod process;
mod program;
mod server;
pub mod soak;
mod text_test;
pub mod web;

use std::path::Path;

pub use browsers::{chromium, firefox};
pub use cache::{cache_dir, cached, target_dir};
pub use definer::Definer;
pub use host::Host;
pub use jdk::Jdk;
pub use node::node;
pub use process::{Outcome, path_without_cortado, stdout_of};
pub use program::{Expected, Program};
pub use server::Server;
pub use text_test::TextTest;

/// The root of the repository.
pub fn workspace_dir() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate lies in crates/")
}
