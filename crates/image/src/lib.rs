//! The heap that a program starts with: objects made at build time, interned strings, class objects and resources.
//!
//! The objects themselves live in the IR's `Program`. An [`Image`] keeps the tables that make them unique, and a log of
//! writes from which the analysis learns of changes. It knows nothing of how code runs.

mod image;
mod jdk_archive;
mod jdk_tree;
pub mod objects;
mod packed_data;
mod packed_resources;
mod resource_catalog;
mod resource_tree;
mod zone_rules;

pub use self::image::{Image, Write};
pub use self::jdk_archive::{JdkArchive, whole_module_text};
pub use self::jdk_tree::JdkTree;
pub use self::packed_resources::pack_resources;
pub use self::resource_catalog::ResourceCatalog;
pub use self::zone_rules::pack_zone_rules;
