//! Decides what to link on a guess.

mod resources;

pub use self::resources::{ResourceNames, holds_private_key, secret_mark};
