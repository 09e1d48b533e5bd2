//! Writes the code that a JVM would generate at run time, or would have built in.

mod arrays;
mod bootstraps;
mod call_sites;
mod concat;
mod formats;
mod initializer;
mod interpreted_frame;
mod intrinsics;
mod lambda;
mod method_handles;
mod ports;
mod proxy;
mod records;
mod shells;
mod stubs;
mod switches;
mod var_handles;

pub use self::arrays::new_nested_arrays;
pub use self::call_sites::{call_site, loadable};
pub use self::formats::{Formats, is_format};
pub use self::initializer::run_time_initializer;
pub use self::intrinsics::write_intrinsic;
pub use self::method_handles::call_handle;
pub use self::ports::{Port, define_ports};
pub use self::proxy::call_handler;
pub use self::shells::{call_defined, define_shell};
pub use self::stubs::write_stub;
pub use self::var_handles::write_access_mode;
