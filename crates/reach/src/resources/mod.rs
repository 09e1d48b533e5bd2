//! Decides which resources a string literal is enough to link.

mod names;
mod secrets;

pub use self::names::{ResourceNames, is_native_library};
pub use self::secrets::{holds_private_key, secret_mark};
