//! Loads and patches classes, resolves members, selects methods and checks access, as a JVM's class loader does.
//!
//! A [`Universe`] holds the classes of one link, and fills in their entries of the IR's `Program`. It says where each
//! method's code comes from ([`Source`]), but writes no code and makes no objects.

mod declarations;
mod error;
mod info;
mod jwebassembly;
mod link_annotations;
mod overlay;
mod ownership;
mod patches;
mod settings;
mod signatures;
mod types;
mod unit;
mod universe;
mod verdicts;

pub use self::declarations::{Declaration, DeclarationId, Declarations, Directive, split_method};
pub use self::error::{Error, Failure, Fallible, Linkage, LinkageKind, optional};
pub use self::info::{ClassInfo, FieldInfo, Foreign, Member, MethodInfo, Owner, RecipeId, Selector, Source, StubId};
pub use self::jwebassembly::DOM_STRING;
pub use self::link_annotations::Tags;
pub use self::ownership::Ownership;
pub use self::patches::ConstantHook;
pub use self::settings::Settings;
pub use self::signatures::class_names;
pub use self::types::{MethodType, kind_of, storage_of, widens};
pub use self::unit::{Provenance, Resolved, Unit};
pub use self::universe::{ShellCall, Universe};
pub use self::verdicts::Verdicts;
