//! Assignability and joins for callers, whose types are named by text.

use cortado_classfile::mutf8;

use crate::lattice::{Lattice, Name, missing_classes};
use crate::{Frame, Hierarchy, Result, Slot, Type};

impl Type {
    /// Whether a value of this type may be used as `other`. It fails if that depends on a missing class.
    pub fn is_assignable_to(&self, other: &Self, hierarchy: &impl Hierarchy) -> Result<bool> {
        ask(hierarchy, |lattice| {
            let [from, to] = [self, other].map(|value| value.map(|name| import(lattice, name)));
            lattice.is_assignable(from, to)
        })
    }

    /// The type of a slot where paths meet that bring these two. It fails if that depends on a missing class.
    ///
    /// ```
    /// use cortado_classpath::{ClassPath, Jdk};
    /// use cortado_frames::{ClassPathHierarchy, Type};
    ///
    /// let class_path = ClassPath::new(Jdk::locate(None)?, &[] as &[&str])?;
    /// let jdk = ClassPathHierarchy::new(&class_path);
    /// let (longs, floats) = (Type::reference("[Ljava/lang/Long;"), Type::reference("[Ljava/lang/Float;"));
    /// let numbers = longs.join(&floats, &jdk)?;
    /// assert_eq!(numbers, Type::reference("[Ljava/lang/Number;"));
    /// assert!(longs.is_assignable_to(&numbers, &jdk)?);
    /// assert_eq!(longs.join(&Type::Int, &jdk)?, Type::Top);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn join(&self, other: &Self, hierarchy: &impl Hierarchy) -> Result<Self> {
        ask(hierarchy, |lattice| {
            let [a, b] = [self, other].map(|value| value.map(|name| import(lattice, name)));
            let joined = lattice.join(a, b).unwrap_or(Type::Top);
            lattice.show(joined)
        })
    }
}

impl Frame {
    /// The first slot that keeps control from passing from this frame to `other`, or `None` if it may pass.
    pub fn first_mismatch(&self, other: &Self, hierarchy: &impl Hierarchy) -> Result<Option<Slot>> {
        ask(hierarchy, |lattice| {
            let [from, to] = [self, other].map(|frame| frame.map(|name| import(lattice, name)));
            lattice.first_mismatch(&from, &to)
        })
    }

    /// The frame where paths meet that bring these two, or `None` if their stacks do not go together.
    pub fn join(&self, other: &Self, hierarchy: &impl Hierarchy) -> Result<Option<Self>> {
        let join = |a: &[Type], b: &[Type]| a.iter().zip(b).map(|(a, b)| a.join(b, hierarchy)).collect::<Result<_>>();
        let joined = Self { locals: join(&self.locals, &other.locals)?, stack: join(&self.stack, &other.stack)? };
        let fits = self.stack.len() == other.stack.len() && joined.stack_values().all(|value| *value != Type::Top);
        Ok(fits.then_some(joined))
    }
}

/// Answers one question, unless it needs a missing class.
fn ask<'a, T>(hierarchy: &'a dyn Hierarchy, question: impl FnOnce(&mut Lattice<'a>) -> T) -> Result<T> {
    let mut lattice = Lattice::new(hierarchy, 0);
    let answer = question(&mut lattice);
    let missing = lattice.take_missing();
    if missing.is_empty() { Ok(answer) } else { Err(missing_classes(&missing)) }
}

fn import(lattice: &mut Lattice<'_>, name: &str) -> Name {
    lattice.intern_cow(mutf8::encode(name).into_owned().into())
}
