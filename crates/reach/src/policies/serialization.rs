//! Links what `ObjectStreamClass` asks of each serializable class that the program may write or read.

use cortado_abi::{self as abi, Access, CONSTRUCTOR, Demands, MemberKind, NO_ARG_CONSTRUCTOR};
use cortado_classfile::{ClassFlags, FieldFlags};
use cortado_ir::ClassId;
use cortado_universe::Error;
use rustc_hash::FxHashSet;

use super::{Input, Policy};
use crate::reason::{Finding, Reason};
use crate::request::{Rank, Request};

const HOOKS: [&str; 5] = ["writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve"];

#[derive(Default)]
pub struct Serialization {
    done: FxHashSet<ClassId>,
}

impl Policy for Serialization {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        for held in input.evidence.held.iter().filter(|_| input.evidence.demands.contains(Demands::SERIALIZATION)) {
            let class = held.class;
            if !has_form(input, class) || self.done.contains(&class) {
                continue;
            }
            let instances = held.is_instantiated.then(|| Finding::Instantiated(class).into());
            if let Some(reason) = instances.or_else(|| input.ranks.reason_if(class, Rank::Named).cloned()) {
                self.done.insert(class);
                request_form(input, class, &reason)?;
            }
        }
        Ok(())
    }
}

/// Whether instances are written with their fields. Enums are written by name.
fn has_form(input: &mut Input<'_>, class: ClassId) -> bool {
    let description = input.facts.class(class);
    description.element.is_none()
        && !description.flags.intersects(ClassFlags::INTERFACE | ClassFlags::ENUM)
        && is_serializable(input, class)
}

fn is_serializable(input: &mut Input<'_>, class: ClassId) -> bool {
    input.facts.class(class).supertypes.contains(&ClassId::SERIALIZABLE)
}

/// Requests all that writing and reading instances of the class takes, if the program serializes anything.
pub(super) fn request_form(input: &mut Input<'_>, class: ClassId, reason: &Reason) -> Result<(), Error> {
    if !input.demands(Demands::SERIALIZATION) || !has_form(input, class) {
        return Ok(());
    }
    let (description, reason) = (input.facts.class(class), &reason.and(Finding::Serializable(class)));
    // The stream format has records of its own for strings and classes.
    let is_built_in = matches!(&*description.name, abi::string::CLASS | abi::class::CLASS);
    if !is_built_in {
        input.request(Request::GrantAllocator(class), reason.clone());
        request_constructor(input, class, reason)?;
    }
    for &above in &description.lineage {
        for hook in HOOKS {
            if input.facts.declares(above, hook) {
                input.request(Request::Expose(above, MemberKind::Method, hook.to_owned()), reason.clone());
            }
        }
        input.request(Request::MarkSerialHooksListed(above), reason.clone());
        if is_serializable(input, above) {
            request_fields(input, above, is_built_in, reason)?;
        }
    }
    Ok(())
}

/// Deserialization calls a record's canonical constructor, an `Externalizable`'s own no-argument one, and otherwise
/// that of the nearest superclass that is not serializable.
fn request_constructor(input: &mut Input<'_>, class: ClassId, reason: &Reason) -> Result<(), Error> {
    let description = input.facts.class(class);
    let base = description.lineage.iter().copied().find(|&above| !is_serializable(input, above));
    let base = base.unwrap_or(ClassId::OBJECT);
    if &*input.facts.class(base).name == abi::record::CLASS {
        input.request(Request::Expose(class, MemberKind::Constructor, CONSTRUCTOR.to_owned()), reason.clone());
        return Ok(());
    }
    let is_external =
        input.facts.loaded(abi::externalizable::CLASS).is_some_and(|it| description.supertypes.contains(&it));
    let (owner, access) = if is_external { (class, Access::Invoke) } else { (base, Access::Special) };
    input.request(Request::ListAll(owner, MemberKind::Constructor), reason.clone());
    let constructors = input.facts.members(owner, MemberKind::Constructor)?;
    if let Some(constructor) = constructors.iter().find(|it| it.signature() == NO_ARG_CONSTRUCTOR) {
        input.request(Request::Grant(constructor.member, access), reason.clone());
    }
    Ok(())
}

fn request_fields(input: &mut Input<'_>, class: ClassId, is_built_in: bool, reason: &Reason) -> Result<(), Error> {
    let fields = input.facts.members(class, MemberKind::Field)?;
    let declares = |name| fields.iter().any(|field| &*field.name == name);
    input.request(Request::ListAll(class, MemberKind::Field), reason.clone());
    for field in fields.iter() {
        // `serialPersistentFields` may name a transient field.
        let is_transient = FieldFlags::from_bits_retain(field.flags.bits()).contains(FieldFlags::TRANSIENT);
        let is_skipped = is_built_in || is_transient && !declares("serialPersistentFields");
        match field.is_static() {
            true if field.name.starts_with("serial") => {
                input.request(Request::Grant(field.member, Access::Read), reason.clone())
            }
            false if !is_skipped => input.request(Request::GrantAll(field.member), reason.clone()),
            _ => {}
        }
    }
    // The default `serialVersionUID` is a digest of all members.
    if !declares("serialVersionUID") {
        input.request(Request::ListAll(class, MemberKind::Method), reason.clone());
        input.request(Request::ListAll(class, MemberKind::Constructor), reason.clone());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{check, requests};

    const CLASSES: &str = "
        class a/Base dependency
          public <init> ()V
          private inherited I
          protected writeReplace ()Ljava/lang/Object;
        class a/Order dependency extends=a/Base implements=java/io/Serializable
          private static final serialVersionUID J
          private total I
          private transient cache I
        class a/Plain dependency
        class a/Colour dependency enum implements=java/io/Serializable";

    #[test]
    fn links_the_serial_form() {
        let expected = "
            reflection may allocate a.Order
            reflection may list the constructors of a.Base
            reflection may call a.Base.<init>()V
            serialization may inspect a.Order
            reflection may list the fields of a.Order
            reflection may read a.Order.serialVersionUID
            reflection may use a.Order.total
            reflection may use the method a.Base.writeReplace
            serialization may inspect a.Base
            serialization may inspect java.lang.Object";
        check(Serialization::default(), &[CLASSES, "demands SERIALIZATION", "held a/Order instantiated"], expected);
    }

    #[test]
    fn table() {
        for (evidence, is_linked) in [
            ("demands SERIALIZATION\n held a/Order\n rank a/Order Named", true),
            ("demands SERIALIZATION\n held a/Order", false),
            ("demands FIELDS\n held a/Order instantiated", false),
            ("demands SERIALIZATION\n held a/Plain instantiated", false),
            ("demands SERIALIZATION\n held a/Colour instantiated", false),
        ] {
            assert_eq!(!requests(Serialization::default(), &[CLASSES, evidence]).is_empty(), is_linked, "{evidence}");
        }
    }
}
