//! The types of names, and the macros that declare them.

/// A method's name and descriptor.
pub type Signature<'s> = (&'s str, &'s str);

pub const CONSTRUCTOR: &str = "<init>";
pub const NO_ARG_CONSTRUCTOR: Signature<'_> = (CONSTRUCTOR, "()V");
pub const CLASS_INITIALIZER: Signature<'_> = ("<clinit>", "()V");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MethodName {
    pub class: &'static str,
    pub name: &'static str,
    pub descriptor: &'static str,
}

impl MethodName {
    pub const fn signature(self) -> Signature<'static> {
        (self.name, self.descriptor)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldName {
    pub class: &'static str,
    pub name: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum Name {
    Class,
    Method(MethodName),
    Field(FieldName),
    /// A `static final int`, and the value that the compiler takes it to have.
    Int(&'static str, i32),
}

/// Members that each of these classes must have.
pub struct Group {
    pub classes: &'static [&'static str],
    pub members: &'static [Name],
}

/// Declares a module for each Java class, and lists them all in the constant that comes first.
///
/// `a | b` stands for several classes that declare fields of the same names.
macro_rules! names {
    ($all:ident: $($(#[$about:meta])* $module:ident = $class:literal $(| $also:literal)* {
        $($(#[$doc:meta])* $kind:ident $member:ident = $($text:literal),+;)*
    })*) => {
        $($(#[$about])* pub mod $module {
            pub const CLASS: &str = $class;
            $(names!(@declare $(#[$doc])* $kind $member = $($text),+);)*
        })*

        pub(crate) const $all: &[$crate::name::Group] = &[$($crate::name::Group {
            classes: &[$class $(, $also)*],
            members: &[$(names!(@list $kind $module::$member, $member)),*],
        }),*];
    };
    (@declare $(#[$doc:meta])* method $member:ident = $name:literal, $descriptor:literal) => {
        $(#[$doc])*
        pub const $member: $crate::name::MethodName =
            $crate::name::MethodName { class: CLASS, name: $name, descriptor: $descriptor };
    };
    (@declare $(#[$doc:meta])* field $member:ident = $name:literal) => {
        $(#[$doc])*
        pub const $member: $crate::name::FieldName = $crate::name::FieldName { class: CLASS, name: $name };
    };
    (@declare $(#[$doc:meta])* int $member:ident = $value:literal) => {
        $(#[$doc])*
        pub const $member: i32 = $value;
    };
    (@list method $path:path, $member:ident) => { $crate::name::Name::Method($path) };
    (@list field $path:path, $member:ident) => { $crate::name::Name::Field($path) };
    (@list int $path:path, $member:ident) => { $crate::name::Name::Int(stringify!($member), $path) };
}

/// Declares an enum whose variants the runtime's Java sources refer to by name.
macro_rules! named_enum {
    ($(#[$about:meta])* $ty:ident { $($(#[$doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $ty {
            $($(#[$doc])* $variant,)*
        }

        impl $ty {
            pub const ALL: &[$ty] = &[$($ty::$variant),*];

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    $($name => Some($ty::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
