//! Verification types (JVMS 4.10.1.2).

use std::convert::Infallible;
use std::fmt;

/// What the verifier knows of one value.
///
/// `N` is how a class is named: by its text, or in a `StackMapTable` as it is stored, by its index in the pool.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Type<N = String> {
    /// Nothing usable. It also fills the second slot of a `long` or `double`.
    Top,
    /// `int`, and the types that are narrower.
    Int,
    /// `float`
    Float,
    /// `long`
    Long,
    /// `double`
    Double,
    /// The null reference.
    Null,
    /// An internal name such as `java/lang/String`, or the descriptor of an array.
    Reference(N),
    /// `this` in a constructor, before it has called another one.
    UninitializedThis,
    /// The object that the `new` at this offset made, before its constructor has run.
    Uninitialized(u16),
    /// The way back from the subroutine that starts at this offset. No `StackMapTable` can hold it.
    ReturnAddress(u16),
}

impl<N> Type<N> {
    /// Whether it takes two slots.
    pub fn is_wide(&self) -> bool {
        matches!(self, Self::Long | Self::Double)
    }

    /// Whether it is an object whose constructor has not run.
    pub fn is_uninitialized(&self) -> bool {
        matches!(self, Self::UninitializedThis | Self::Uninitialized(_))
    }

    /// The same type with its class named in another way.
    pub fn map<M>(&self, rename: impl FnOnce(&N) -> M) -> Type<M> {
        let Ok(renamed) = self.try_map(|name| Ok::<M, Infallible>(rename(name)));
        renamed
    }

    /// Like [`map`](Self::map), where renaming can fail.
    pub fn try_map<M, E>(&self, rename: impl FnOnce(&N) -> Result<M, E>) -> Result<Type<M>, E> {
        Ok(match *self {
            Self::Top => Type::Top,
            Self::Int => Type::Int,
            Self::Float => Type::Float,
            Self::Long => Type::Long,
            Self::Double => Type::Double,
            Self::Null => Type::Null,
            Self::Reference(ref name) => Type::Reference(rename(name)?),
            Self::UninitializedThis => Type::UninitializedThis,
            Self::Uninitialized(offset) => Type::Uninitialized(offset),
            Self::ReturnAddress(offset) => Type::ReturnAddress(offset),
        })
    }
}

impl Type {
    /// A class by its internal name, or an array by its descriptor.
    pub fn reference(name: impl Into<String>) -> Self {
        Self::Reference(name.into())
    }

    /// Renames its class, or the element class of an array. `rename` returns `None` to keep a name.
    ///
    /// ```
    /// use cortado_frames::Type;
    ///
    /// let restore = |name: &str| (name == "a/a").then(|| "shop/Order".to_owned());
    /// assert_eq!(Type::reference("[[La/a;").rename(restore), Type::reference("[[Lshop/Order;"));
    /// assert_eq!(Type::reference("[I").rename(restore), Type::reference("[I"));
    /// ```
    pub fn rename(&self, rename: impl FnOnce(&str) -> Option<String>) -> Self {
        self.map(|name| {
            let element = name.trim_start_matches('[');
            let renamed = match &name[..name.len() - element.len()] {
                "" => rename(name),
                brackets => {
                    let class = element.strip_prefix('L').and_then(|rest| rest.strip_suffix(';'));
                    class.and_then(rename).map(|class| format!("{brackets}L{class};"))
                }
            };
            renamed.unwrap_or_else(|| name.clone())
        })
    }
}

impl<N: fmt::Display> fmt::Display for Type<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Top => f.write_str("top"),
            Self::Int => f.write_str("int"),
            Self::Float => f.write_str("float"),
            Self::Long => f.write_str("long"),
            Self::Double => f.write_str("double"),
            Self::Null => f.write_str("null"),
            Self::Reference(name) => name.fmt(f),
            Self::UninitializedThis => f.write_str("uninitializedThis"),
            Self::Uninitialized(offset) => write!(f, "uninitialized({offset})"),
            Self::ReturnAddress(offset) => write!(f, "returnAddress({offset})"),
        }
    }
}
