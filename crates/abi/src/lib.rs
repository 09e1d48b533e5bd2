//! Every name of the JDK and of cortado's Java runtime that the compiler relies on.
//!
//! Each public module stands for a Java class: `string::CLASS` is its internal name, and `string::VALUE` one of its
//! members. A test in `cortado-universe` resolves [`all_names`] on each supported JDK, so a name that is misspelt, or
//! that a new JDK has dropped, fails there and not in the first program that reaches it.

#[macro_use]
mod name;

mod boxes;
mod builtins;
mod define;
mod heap;
mod intrinsics;
mod invoke;
mod jdk;
mod promises;
mod provided;
mod reflection;
mod runtime;
mod services;
mod threads;
mod values;
mod views;

use cortado_ir::Kind;

pub use self::boxes::BoxNames;
pub use self::builtins::*;
pub use self::define::*;
pub use self::heap::*;
pub use self::intrinsics::{Intrinsic, intrinsic};
pub use self::invoke::*;
pub use self::jdk::*;
pub use self::name::{CLASS_INITIALIZER, CONSTRUCTOR, FieldName, MethodName, NO_ARG_CONSTRUCTOR, Name, Signature};
pub use self::promises::*;
pub use self::provided::Provided;
pub use self::reflection::*;
pub use self::runtime::*;
pub use self::services::Service;
pub use self::threads::*;
pub use self::values::*;
pub use self::views::*;

/// Each name with the class that must have it. Some exist only in a program that `has_threads`.
pub fn all_names(has_threads: bool) -> Vec<(&'static str, Name)> {
    let always =
        [HEAP_NAMES, INVOKE_NAMES, JDK_NAMES, PROMISE_NAMES, REFLECTION_NAMES, RUNTIME_NAMES, VALUE_NAMES, VIEW_NAMES];
    let mut names = Vec::new();
    for group in always.into_iter().chain([DEFINE_NAMES]).chain(has_threads.then_some(THREAD_NAMES)).flatten() {
        for &class in group.classes {
            names.extend([&Name::Class].into_iter().chain(group.members).map(|&name| (class, name)));
        }
    }
    let of_boxes = Kind::PRIMITIVES.into_iter().flat_map(|kind| BoxNames::of(kind).methods());
    names.extend(of_boxes.map(|method| (method.class, Name::Method(method))));
    names
}
