//! Finds classes and resources in JARs, folders and the JDK's image.
//!
//! A [`ClassPath`] is a [`Jdk`] and a list of [`Input`]s. It hands out bytes that live as long as it does, so parsed
//! classes can borrow them, and it can be shared between threads.
//!
//! ```
//! use cortado_classpath::{ClassPath, Jdk};
//!
//! let class_path = ClassPath::new(Jdk::locate(None)?, &[] as &[&str])?;
//! let string = class_path.find_class("java/lang/String")?.expect("every JDK has it");
//! assert_eq!(string.origin.module(), Some("java.base"));
//! assert!(string.bytes.starts_with(&[0xCA, 0xFE, 0xBA, 0xBE]));
//! # Ok::<(), cortado_classpath::Error>(())
//! ```

mod class_path;
mod entry;
mod error;
mod folder;
mod image;
mod input;
mod jar;
mod jdk;
mod manifest;
mod mapped;
mod maven;
mod signature;
mod wildcard;

pub use class_path::ClassPath;
pub use entry::{Entry, Found, Modified, Origin};
pub use error::{Error, Result};
pub use input::Input;
pub use jdk::Jdk;
pub use maven::MavenArtifact;
pub use wildcard::expand_wildcards;

/// The most bytes that one class or resource may have once unpacked: 256 MiB. A larger one is refused unread.
pub const MAX_ENTRY_SIZE: u64 = 256 << 20;
