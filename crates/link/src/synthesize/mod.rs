//! Writes the code that a JVM would spin at run time, or would have built in.

mod adapt;
mod arrays;
mod bootstraps;
mod call_sites;
mod concat;
mod entry;
mod formats;
mod initializer;
mod intrinsics;
mod lambda;
mod method_handles;
mod proxy;
mod records;
mod switches;
mod var_handles;

pub use adapt::box_name;
pub use intrinsics::intrinsic;
pub use var_handles::Variable;
