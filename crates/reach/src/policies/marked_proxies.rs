//! Code that wraps an object in a proxy often adds *markers*, interfaces of its own, to those of the object.

use cortado_abi::{Demands, MemberKind};
use cortado_ir::ClassId;
use cortado_universe::Error;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::configured::grant;
use super::{Input, Policy};
use crate::configuration::Subject;
use crate::reason::{Finding, Reason};
use crate::request::Request;

type Lists = IndexSet<Vec<ClassId>, FxBuildHasher>;

pub struct MarkedProxies;

impl Policy for MarkedProxies {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        if !input.demands(Demands::PROXIES) {
            return Ok(());
        }
        let (evidence, lists) = (input.evidence, users_interface_lists(input));
        for (markers, &site) in &evidence.added_interfaces {
            let reason = Finding::InterfaceList(site).into();
            request_each(input, &[], &lists, markers, &reason);
            request_each(input, markers, &lists, &[], &reason);
            request_tabled(input, input.facts.declaring_class(site), markers, &reason)?;
        }
        // A proxy that `--reflect` asks for stands for all that have the same markers.
        let is_flagged = |name: &String| {
            evidence.entries.iter().any(|it| matches!(&it.subject, Subject::Open(open) if open == name))
        };
        for entry in &evidence.entries {
            let Subject::Proxy(names) = &entry.subject else { continue };
            let interfaces = names.iter().map(|name| input.facts.loaded(name).filter(|_| is_flagged(name)));
            let Some(interfaces) = interfaces.collect::<Option<Vec<_>>>() else { continue };
            let reason = Finding::Configured(entry.source.clone()).into();
            let rests = lists.iter().filter_map(|list| interfaces.strip_prefix(list.as_slice()));
            rests.for_each(|markers| request_each(input, &[], &lists, markers, &reason));
            let rests = lists.iter().filter_map(|list| interfaces.strip_suffix(list.as_slice()));
            rests.for_each(|markers| request_each(input, markers, &lists, &[], &reason));
        }
        Ok(())
    }
}

/// Each of the user's interfaces by itself, and the interfaces of each of the user's classes that has instances.
fn users_interface_lists(input: &mut Input<'_>) -> Lists {
    let lists = input.evidence.held.iter().filter_map(|held| {
        let class = Some(input.facts.class(held.class)).filter(|class| class.is_users())?;
        if class.is_interface() {
            Some(vec![held.class])
        } else {
            held.is_instantiated.then(|| class.interfaces.clone())
        }
    });
    lists.filter(|list| !list.is_empty()).collect()
}

/// The class that adds the markers may have a table of the interfaces that it wraps, whose calls it passes on.
fn request_tabled(input: &mut Input<'_>, wrapper: ClassId, markers: &[ClassId], reason: &Reason) -> Result<(), Error> {
    for (table, &site) in &input.evidence.interface_lists {
        if input.facts.declaring_class(site) == wrapper {
            for &interface in table.iter().filter(|interface| !markers.contains(interface)) {
                input.request(Request::Proxy([&[interface], markers].concat()), reason.clone());
                grant(input, interface, MemberKind::Method, |it| it.is_public() && !it.is_static(), reason)?;
            }
        }
    }
    Ok(())
}

fn request_each(input: &mut Input<'_>, before: &[ClassId], lists: &Lists, after: &[ClassId], reason: &Reason) {
    for list in lists.iter().filter(|list| !before.iter().chain(after).any(|marker| list.contains(marker))) {
        input.request(Request::Proxy([before, list, after].concat()), reason.clone());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    const CLASSES: &str = "
        class a/Mark dependency interface
        class a/Api user interface
        class j/Task java-base interface
        class a/Service user implements=j/Task
        held a/Api
        held a/Service instantiated
        demands PROXIES";

    #[test]
    fn markers_join_each_interface_of_a_table() {
        let scenario = "
            class a/Mark dependency interface
            class j/Shape java-base interface
            class j/Task java-base interface
              public abstract run ()V
            demands PROXIES
            array j/Shape j/Task
            added a/Mark";
        let expected = "
            a proxy may implement j.Shape & a.Mark
            a proxy may implement j.Task & a.Mark
            reflection may use j.Task.run()V";
        check(MarkedProxies, &[scenario], expected);
    }

    #[test]
    fn table() {
        for (evidence, expected) in [
            ("", &[][..]),
            ("added a/Mark", &["a.Api & a.Mark", "j.Task & a.Mark", "a.Mark & a.Api", "a.Mark & j.Task"]),
            ("added a/Api", &["j.Task & a.Api", "a.Api & j.Task"]),
            ("entry a/Api&a/Mark", &[]),
            ("entry a/Api&a/Mark\n entry a/Api open\n entry a/Mark open", &["a.Api & a.Mark", "j.Task & a.Mark"]),
        ] {
            let expected: String = expected.iter().map(|list| format!("a proxy may implement {list}\n")).collect();
            check(MarkedProxies, &[CLASSES, evidence], &expected);
        }
    }
}
