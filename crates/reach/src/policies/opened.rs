//! What `--reflect` links besides the members that any code may use. The advice of a miss relies on all of it.

use cortado_abi::{self as abi, Access, Demands, MemberKind};
use cortado_classfile::MethodFlags;
use cortado_ir::ClassId;
use cortado_universe::Error;
use rustc_hash::FxHashSet;

use super::configured::grant;
use super::{Input, Policy};
use crate::configuration::Subject;
use crate::facts::MemberDescription;
use crate::reason::{Finding, Reason};
use crate::request::Request;

/// The methods of `Object` that reflection commonly calls. The others would give the program threads or monitors.
const OBJECT_METHODS: [&str; 4] = ["equals", "getClass", "hashCode", "toString"];

#[derive(Default)]
pub struct OpenedClasses {
    /// Each class that has been decided on, with the demands and the use of `Unsafe` at that time.
    done: FxHashSet<(ClassId, u16, bool)>,
}

impl Policy for OpenedClasses {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        let (evidence, has_unsafe) = (input.evidence, input.facts.loaded(abi::public_unsafe::CLASS).is_some());
        for entry in &evidence.entries {
            let Subject::Open(name) = &entry.subject else { continue };
            let Some(class) = input.facts.find(name) else { continue };
            if self.done.insert((class, evidence.demands.bits(), has_unsafe)) {
                let reason = &Finding::Configured(entry.source.clone()).into();
                if !input.facts.class(class).is_on_class_path() {
                    open_jdk_class(input, class, has_unsafe, reason)?;
                }
                if input.demands(Demands::METHODS | Demands::LOOKUPS) {
                    grant(
                        input,
                        ClassId::OBJECT,
                        MemberKind::Method,
                        |it| OBJECT_METHODS.contains(&&*it.name),
                        reason,
                    )?;
                }
                if input.demands(Demands::SERIALIZATION) && input.facts.class(class).is_interface() {
                    describe_interface(input, class, reason)?;
                }
            }
        }
        Ok(())
    }
}

/// A subclass may use the protected members, and `Unsafe` gets at all the others.
fn open_jdk_class(input: &mut Input<'_>, class: ClassId, has_unsafe: bool, reason: &Reason) -> Result<(), Error> {
    if input.demands(Demands::ALLOCATION) {
        input.request(Request::GrantAllocator(class), reason.clone());
    }
    let is_usable =
        |it: &MemberDescription| !it.is_accessible && (has_unsafe || it.flags.contains(MethodFlags::PROTECTED));
    MemberKind::ALL.into_iter().try_for_each(|kind| grant(input, class, kind, is_usable, reason))
}

/// A stream can hold the class object of an interface, whose description has a digest of its members.
fn describe_interface(input: &mut Input<'_>, class: ClassId, reason: &Reason) -> Result<(), Error> {
    if input.facts.class(class).supertypes.contains(&ClassId::SERIALIZABLE) || class == ClassId::SERIALIZABLE {
        MemberKind::ALL.into_iter().for_each(|kind| input.request(Request::ListAll(class, kind), reason.clone()));
        input.request(Request::MarkSerialHooksListed(ClassId::OBJECT), reason.clone());
        for field in input.facts.members(class, MemberKind::Field)?.iter().filter(|it| it.name.starts_with("serial")) {
            input.request(Request::Grant(field.member, Access::Read), reason.clone());
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    const CLASSES: &str = "
        class lib/Codec dependency
          protected reset ()V
        class u/List java-base
          private size I inaccessible
          protected trim ()V inaccessible
          public clear ()V";

    #[test]
    fn table() {
        let (size, trim) = ("reflection may use u.List.size", "reflection may use u.List.trim()V");
        for (evidence, expected) in [
            ("entry u/List", &[][..]),
            ("entry u/List open", &[trim]),
            ("entry u/List open\n class sun/misc/Unsafe other-jdk", &[size, trim]),
            ("entry u/List open\n demands ALLOCATION", &["reflection may allocate u.List", trim]),
            ("entry lib/Codec open\n demands ALLOCATION", &[]),
        ] {
            check(OpenedClasses::default(), &[CLASSES, evidence], &expected.join("\n"));
        }
    }
}
