//! Links what `--reflect` and reachability metadata ask for.

use cortado_abi::{Demands, MemberKind};
use cortado_ir::ClassId;
use cortado_universe::Error;
use rustc_hash::FxHashSet;

use super::{Input, Policy, serialization};
use crate::configuration::{Subject, Uses};
use crate::facts::{ClassKind, MemberDescription};
use crate::reason::{Finding, Reason};
use crate::request::{Rank, Request};
use crate::xml_bridges::is_bridge;

#[derive(Default)]
pub struct Configured {
    /// How many entries have been carried out, and for which demands. A new demand needs a new look at all.
    done: usize,
    demands: Demands,
    /// The indices of the shared metadata's entries that wait for a sign of XML.
    xml_bridges: FxHashSet<usize>,
}

impl Policy for Configured {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        let (entries, demands) = (&input.evidence.entries, input.evidence.demands);
        let done = std::mem::replace(&mut self.done, entries.len());
        let first_new = if std::mem::replace(&mut self.demands, demands) == demands { done } else { 0 };
        for (index, entry) in entries.iter().enumerate().skip(done).filter(|(_, entry)| entry.is_shared) {
            if let Subject::Class(name, _) = &entry.subject
                && input.facts.find(name).is_some_and(|class| is_bridge(input.facts, class))
            {
                self.xml_bridges.insert(index);
            }
        }
        let has_xml = !self.xml_bridges.is_empty() && input.has_xml();
        let released = if has_xml { std::mem::take(&mut self.xml_bridges) } else { FxHashSet::default() };
        for (index, entry) in entries.iter().enumerate().filter(|(index, _)| !self.xml_bridges.contains(index)) {
            // The program may have new lambdas at any time.
            if index >= first_new || released.contains(&index) || matches!(entry.subject, Subject::Lambdas { .. }) {
                request_subject(input, &entry.subject, &Finding::Configured(entry.source.clone()).into())?;
            }
        }
        Ok(())
    }
}

fn request_subject(input: &mut Input<'_>, subject: &Subject, reason: &Reason) -> Result<(), Error> {
    match subject {
        Subject::Open(name) => {
            let Some(class) = find(input, name, reason) else { return Ok(()) };
            input.request(Request::Raise(class, Rank::Open), reason.clone());
            if input.facts.class(class).is_interface() {
                input.request_proxies(&[class], reason);
            }
            serialization::request_form(input, class, reason)?;
        }
        Subject::Class(name, uses) => {
            let Some(class) = find(input, name, reason) else { return Ok(()) };
            if input.demands(Demands::NAMES) {
                input.request(Request::GrantInitializer(class), reason.clone());
            }
            request_uses(input, class, uses, reason)?;
        }
        Subject::Lambdas { host, interfaces, uses } => {
            for class in lambdas(input, host, interfaces) {
                request_uses(input, class, uses, reason)?;
            }
        }
        Subject::Proxy(names) if input.demands(Demands::PROXIES | Demands::LAMBDAS) => {
            let interfaces: Option<Vec<_>> = names.iter().map(|name| find(input, name, reason)).collect();
            interfaces.inspect(|interfaces| input.request_proxies(interfaces, reason));
        }
        Subject::Proxy(_) => {}
    }
    Ok(())
}

/// Metadata often covers optional parts of a library, so a missing class is no error.
fn find(input: &mut Input<'_>, name: &str, reason: &Reason) -> Option<ClassId> {
    let class = input.facts.find(name)?;
    input.request(Request::MakeFindable(class), reason.clone());
    Some(class)
}

fn lambdas(input: &mut Input<'_>, host: &str, interfaces: &[String]) -> Vec<ClassId> {
    let interfaces: Vec<_> = interfaces.iter().map(|name| input.facts.loaded(name)).collect();
    let is_meant = |&class: &ClassId| {
        let lambda = input.facts.class(class);
        lambda.kind == ClassKind::Lambda
            && lambda.name.strip_prefix(host).is_some_and(|rest| rest.starts_with("$$"))
            && interfaces.iter().all(|wanted| wanted.is_some_and(|it| lambda.supertypes.contains(&it)))
    };
    input.evidence.held.iter().map(|held| held.class).filter(is_meant).collect()
}

fn request_uses(input: &mut Input<'_>, class: ClassId, uses: &Uses, reason: &Reason) -> Result<(), Error> {
    // A list of public members has the inherited ones too.
    let with_supertypes = [&[class], &input.facts.class(class).supertypes[..]].concat();
    for kind in input.evidence.demands.member_kinds() {
        for &holder in holders(&with_supertypes, kind) {
            input.request(Request::ListAll(holder, kind), reason.clone());
        }
    }
    for member in &uses.members {
        match member.kind {
            // Naming a final field tells the linker that reflection may change it.
            MemberKind::Field => {
                input.request(Request::Expose(class, member.kind, member.name.clone()), reason.clone())
            }
            _ => grant(input, class, member.kind, |it| member.matches(it), reason)?,
        }
    }
    for &kind in &uses.all_declared {
        grant(input, class, kind, |it| it.is_accessible && !waits(it), reason)?;
    }
    for &kind in &uses.all_public {
        for &holder in holders(&with_supertypes, kind) {
            grant(input, holder, kind, |it| it.is_public() && !waits(it), reason)?;
        }
    }
    if uses.is_allocated {
        input.request(Request::GrantAllocator(class), reason.clone());
    }
    if uses.is_serialized {
        serialization::request_form(input, class, reason)?;
    }
    Ok(())
}

/// Those of a class and its supertypes from which it has members of this kind.
fn holders(with_supertypes: &[ClassId], kind: MemberKind) -> &[ClassId] {
    if kind == MemberKind::Constructor { &with_supertypes[..1] } else { with_supertypes }
}

/// `Object.wait` is among the methods of every class, and would give the program threads.
fn waits(member: &MemberDescription) -> bool {
    matches!(member.signature(), ("wait", "()V" | "(J)V" | "(JI)V") | ("wait0", "(J)V"))
}

pub(super) fn grant(
    input: &mut Input<'_>,
    class: ClassId,
    kind: MemberKind,
    is_meant: impl Fn(&MemberDescription) -> bool,
    reason: &Reason,
) -> Result<(), Error> {
    for member in input.facts.members(class, kind)?.iter().filter(|member| is_meant(member)) {
        input.request(Request::GrantAll(member.member), reason.clone());
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::{check, requests};

    const CLASSES: &str = "
        class lib/Base dependency
          public reset ()V
          public final wait ()V
        class lib/Codec dependency extends=lib/Base
          public encode (I)V
          private encode (J)V
          private level I
        class lib/Api dependency interface
        class lib/Closeable dependency interface
        class lib/Codec$$Lambda$1 dependency lambda implements=lib/Api
          public run ()V
        class lib/Codec$$Lambda$2 dependency lambda implements=lib/Closeable
          public run ()V";

    #[test]
    fn table_of_classes() {
        for (evidence, expected) in [
            ("entry lib/Codec", ""),
            ("entry lib/Codec open", "lib.Codec has the rank Open"),
            ("demands NAMES\n entry lib/Codec", "Class.forName may initialise lib.Codec"),
            ("demands CONSTRUCTORS\n entry lib/Codec", "reflection may list the constructors of lib.Codec"),
            (
                "demands FIELDS\n entry lib/Codec",
                "reflection may list the fields of lib.Codec
                 reflection may list the fields of java.lang.Object
                 reflection may list the fields of lib.Base",
            ),
            ("entry lib/Codec method=encode(J)", "reflection may use lib.Codec.encode(J)V"),
            ("entry lib/Codec field=level", "reflection may use the field lib.Codec.level"),
            (
                "entry lib/Codec method=encode",
                "reflection may use lib.Codec.encode(I)V\n reflection may use lib.Codec.encode(J)V",
            ),
            (
                "entry lib/Codec declared=method",
                "reflection may use lib.Codec.encode(I)V\n reflection may use lib.Codec.encode(J)V",
            ),
            (
                "entry lib/Codec public=method",
                "reflection may use lib.Codec.encode(I)V\n reflection may use lib.Base.reset()V",
            ),
            ("entry lib/Codec allocated", "reflection may allocate lib.Codec"),
        ] {
            let expected = format!("Class.forName may find lib.Codec\n{expected}");
            check(Configured::default(), &[CLASSES, evidence], &expected);
        }
    }

    #[test]
    fn table_of_others() {
        let lambdas = "held lib/Codec$$Lambda$1\n held lib/Codec$$Lambda$2";
        for (evidence, expected) in [
            ("entry lib/Missing open", ""),
            ("entry lib/Codec lambda=lib/Api method=run", "reflection may use lib.Codec$$Lambda$1.run()V"),
            ("entry lib/Base lambda=lib/Api method=run", ""),
            ("entry lib/Api&lib/Closeable", ""),
            (
                "demands PROXIES\n entry lib/Api&lib/Closeable",
                "Class.forName may find lib.Api
                 Class.forName may find lib.Closeable
                 a proxy may implement lib.Api & lib.Closeable",
            ),
        ] {
            check(Configured::default(), &[CLASSES, lambdas, evidence], expected);
        }
    }

    #[test]
    fn only_an_entry_that_says_so_links_the_serial_form() {
        let class = "class a/B dependency implements=java/io/Serializable\n demands SERIALIZATION";
        let inspects = |entry| requests(Configured::default(), &[class, entry]).concat().contains("may inspect a.B");
        assert_eq!(["entry a/B", "entry a/B serialized", "entry a/B open"].map(inspects), [false, true, true]);
    }

    #[test]
    fn only_shared_metadata_for_a_bridge_to_xml_needs_a_sign_of_xml() {
        let (class, found) =
            ("class a/Dom dependency refers=javax/xml/parsers/SAXParserFactory", "Class.forName may find a.Dom");
        check(Configured::default(), &[class, "entry a/Dom"], found);
        check(Configured::default(), &[class, "entry a/Dom shared"], "");
        check(Configured::default(), &[class, "entry a/Dom shared", "used org/w3c/dom/Node"], found);
    }
}
