//! The verifier's entry points.

use std::collections::BTreeMap;

use cortado_classfile::{ClassFile, ClassFlags, Method};

use crate::body::Body;
use crate::step::{Observer, Rules};
use crate::symbols::Symbols;
use crate::{Error, ErrorKind, Frame, Hierarchy, Result, check, format, infer, inheritance, versions};

/// What the verifier makes of a class or method.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Verdict {
    /// A JVM accepts it.
    Valid,
    /// A JVM rejects it, whatever other classes there are; or it is past one of the [`limits`](crate::limits).
    Invalid(Error),
    /// No fault was found, but some checks need these classes, which the hierarchy does not have. Those checks are all
    /// about which class extends which: the kinds of all values and the heights of the stack are known to be sound.
    Missing(Vec<String>),
}

/// Checks a whole class as a JVM does when it loads and links it: its format, its supertypes and all its code.
///
/// ```
/// use cortado_classfile::ClassFile;
/// use cortado_classpath::{ClassPath, Jdk};
/// use cortado_frames::{ClassPathHierarchy, Verdict, verify_class};
///
/// let class_path = ClassPath::new(Jdk::locate(None)?, &[] as &[&str])?;
/// let class = ClassFile::parse(class_path.find_class("java/util/Stack")?.unwrap().bytes)?;
/// assert_eq!(verify_class(&class, &ClassPathHierarchy::new(&class_path)), Verdict::Valid);
///
/// let Verdict::Missing(names) = verify_class(&class, &Vec::new()) else { unreachable!() };
/// assert!(names.contains(&"java/util/Vector".to_owned()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn verify_class(class: &ClassFile<'_>, hierarchy: &impl Hierarchy) -> Verdict {
    let mut verifier = Verifier::new(class, hierarchy);
    let outcome =
        verifier.check_outline().and_then(|()| class.methods.iter().try_for_each(|it| verifier.check(it, None)));
    verifier.verdict(outcome)
}

/// Verifies a class piece by piece, for callers that need only some of its methods.
pub struct Verifier<'a> {
    symbols: Symbols<'a>,
}

impl<'a> Verifier<'a> {
    /// Checks nothing yet.
    pub fn new(class: &'a ClassFile<'a>, hierarchy: &'a impl Hierarchy) -> Self {
        Self { symbols: Symbols::new(class, hierarchy) }
    }

    /// Checks what a JVM checks when it loads the class: its format (JVMS 4.8) and its supertypes.
    pub fn outline(&mut self) -> Verdict {
        let outcome = self.check_outline();
        self.verdict(outcome)
    }

    /// Checks the code of one of the class's methods (JVMS 4.9 and 4.10). That is only sound if the outline is valid.
    pub fn method(&mut self, method: &Method<'_>) -> Verdict {
        let outcome = self.check(method, None);
        self.verdict(outcome)
    }

    /// Like [`method`](Self::method), and also gives the frame before each instruction that was reached, by offset.
    /// If the method is invalid, the frames go as far as the fault.
    pub fn trace(&mut self, method: &Method<'_>) -> (BTreeMap<u32, Frame>, Verdict) {
        let mut frames = BTreeMap::new();
        let outcome = self.check(method, Some(&mut frames));
        let frames = frames.into_iter().map(|(offset, frame)| (offset, self.symbols.lattice.export(&frame))).collect();
        (frames, self.verdict(outcome))
    }

    fn check_outline(&mut self) -> Result<()> {
        let class = self.symbols.class;
        format::check(class).map_err(|error| error.in_class(class))?;
        if class.flags.contains(ClassFlags::MODULE) && class.super_index == 0 {
            return Ok(());
        }
        inheritance::check(&mut self.symbols).map_err(|error| error.in_class(class))
    }

    fn check(&mut self, method: &Method<'_>, observer: Observer<'_>) -> Result<()> {
        self.check_code(method, observer).map_err(|error| error.in_method(self.symbols.class, method))
    }

    fn check_code(&mut self, method: &Method<'_>, mut observer: Observer<'_>) -> Result<()> {
        let symbols = &mut self.symbols;
        let Some(code) = method.code(symbols.pool())? else { return Ok(()) };
        let body = Body::new(symbols, method, &code)?;
        let major = symbols.class.version.major;
        if major >= versions::JAVA_6 {
            match check::check(symbols, &body, observer.as_deref_mut()) {
                // Version 50 has frames, but may fall back on inference.
                Err(error) if major == versions::JAVA_6 && error.kind != ErrorKind::Limit => {}
                outcome => return outcome,
            }
        }
        infer::infer(symbols, &body, infer::decode(&body)?, Rules::Inference, observer).map(drop)
    }

    fn verdict(&mut self, outcome: Result<()>) -> Verdict {
        let missing = self.symbols.lattice.take_missing();
        match outcome {
            Err(error) => Verdict::Invalid(error),
            Ok(()) if missing.is_empty() => Verdict::Valid,
            Ok(()) => Verdict::Missing(missing),
        }
    }
}
