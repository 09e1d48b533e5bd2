//! The flags `--reflect`, `--open` and `--resource`. A pattern that matches nothing is an error, as it is likely a slip.

use std::rc::Rc;

use cortado_abi::{CONSTRUCTOR, MemberKind};
use cortado_ir::ClassId;
use cortado_universe::Error;

use super::{Conditional, Configuration, Entry, MemberName, RequestedText, Subject, Uses, matching_glob};
use crate::facts::ClassFacts;

impl Configuration {
    pub fn add_reflect_flag(&mut self, facts: &mut dyn ClassFacts, pattern: &str) -> Result<(), Error> {
        let names: Vec<String> = pattern.split('&').map(|name| name.trim().replace('.', "/")).collect();
        let subjects = if pattern.contains('*') {
            matching_classes(facts, &names.concat())?
        } else if names.iter().all(|name| facts.find(name).is_some()) {
            let proxy = (names.len() > 1).then(|| Subject::Proxy(names.clone()));
            names.into_iter().map(Subject::Open).chain(proxy).collect()
        } else {
            Vec::new()
        };
        if subjects.is_empty() {
            return Err(matches_nothing("--reflect", pattern));
        }
        let source: Rc<str> = format!("--reflect '{pattern}'").into();
        // Logging, bundles and XML find classes in tables of their own, which literals fill.
        for subject in &subjects {
            if let Subject::Open(name) = subject {
                let text = name.replace('/', ".");
                self.add_text(RequestedText { text, source: source.clone(), allows_secrets: false });
            }
        }
        let entries = subjects.into_iter().map(|subject| Entry { source: source.clone(), is_shared: false, subject });
        self.entries.extend(entries.map(|request| Conditional { condition: None, request }));
        Ok(())
    }

    /// Lets the program list the members of a class, as it may on its way up from a subclass that it has defined.
    pub fn add_listing(&mut self, name: String, source: Rc<str>) {
        let request = Entry { source, is_shared: false, subject: Subject::Class(name, Uses::default()) };
        self.entries.push(Conditional { condition: None, request });
    }

    /// Lets the program find a class, and call its constructor that has no parameters.
    pub fn add_instantiation(&mut self, name: String, source: Rc<str>) {
        let constructor =
            MemberName { kind: MemberKind::Constructor, name: CONSTRUCTOR.into(), parameters: "()".into() };
        let subject = Subject::Class(name, Uses { members: vec![constructor], ..Uses::default() });
        self.entries.push(Conditional { condition: None, request: Entry { source, is_shared: false, subject } });
    }

    /// The `other_paths`, of class files and folders, count only if the glob matches none of the `resources`.
    pub fn add_resource_flag(&mut self, glob: &str, resources: &[String], other_paths: &[String]) -> Result<(), Error> {
        let source: Rc<str> = format!("--resource '{glob}'").into();
        for paths in [resources, other_paths] {
            let matched = matching_glob(glob, paths).map_err(|problem| Error::Flag("--resource", problem))?;
            if !matched.is_empty() {
                // A program that walks a tree needs its folders too.
                let folders = matching_glob(glob, other_paths).unwrap_or_default().into_iter();
                let is_folder = |path: &String| !path.ends_with(".class") && resources.binary_search(path).is_err();
                for text in matched.into_iter().chain(folders.filter(|it| glob.ends_with("**") && is_folder(it))) {
                    self.add_text(RequestedText { text, source: source.clone(), allows_secrets: true });
                }
                return Ok(());
            }
        }
        Err(Error::Flag("--resource", format!("`{glob}` matches no resource of the inputs")))
    }
}

/// The classes that a pattern of `--open` stands for.
pub fn opened_classes(facts: &mut dyn ClassFacts, pattern: &str) -> Result<Vec<ClassId>, Error> {
    let glob = pattern.trim().replace('.', "/");
    let names = match glob.contains('*') {
        true => matching_names(facts, "--open", &glob)?.0,
        false => vec![glob],
    };
    let classes: Vec<ClassId> = names.iter().filter_map(|name| facts.find(name)).collect();
    if classes.is_empty() { Err(matches_nothing("--open", pattern)) } else { Ok(classes) }
}

fn matching_classes(facts: &mut dyn ClassFacts, glob: &str) -> Result<Vec<Subject>, Error> {
    let (usable, closed) = matching_names(facts, "--reflect", glob)?;
    // A JVM refuses the members of a class that is not public, so a program can only find and serialize it.
    let closed = closed.into_iter().map(|name| Subject::Class(name, Uses { is_serialized: true, ..Uses::default() }));
    Ok(usable.into_iter().map(Subject::Open).chain(closed).collect())
}

/// The matching classes that a program can use, and those of the JDK that are not public. The JDK's classes count only
/// if the glob matches none on the class path, so that `com.**` leaves out `com.sun`.
fn matching_names(
    facts: &mut dyn ClassFacts,
    flag: &'static str,
    glob: &str,
) -> Result<(Vec<String>, Vec<String>), Error> {
    let matching = |names: &[String]| matching_glob(glob, names).map_err(|problem| Error::Flag(flag, problem));
    let on_class_path = matching(&facts.class_path_names()?)?;
    if !on_class_path.is_empty() {
        return Ok((on_class_path, Vec::new()));
    }
    let in_jdk = matching(&facts.jdk_class_names())?;
    Ok(in_jdk.into_iter().partition(|name| facts.find(name).is_some_and(|class| facts.class(class).is_public())))
}

fn matches_nothing(flag: &'static str, pattern: &str) -> Error {
    let advice = "write names like com.example.Outer$Inner or com.example.**";
    Error::Flag(flag, format!("`{pattern}` matches no class; {advice}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::Scenario;

    #[test]
    fn a_pattern_reaches_the_jdk_only_if_the_class_path_has_no_match() {
        let classes = "class com/app/A user\n class com/sun/B other-jdk\n class com/sun/C other-jdk hidden";
        let subjects = |pattern| {
            let mut configuration = Configuration::default();
            configuration.add_reflect_flag(&mut Scenario::parse(&[classes]).classes, pattern).ok()?;
            Some(configuration.entries.into_iter().map(|entry| entry.request.subject).collect::<Vec<_>>())
        };
        let serialized = Subject::Class("com/sun/C".into(), Uses { is_serialized: true, ..Uses::default() });
        assert_eq!(subjects("com.**").unwrap(), [Subject::Open("com/app/A".into())]);
        assert_eq!(subjects("com.sun.*").unwrap(), [Subject::Open("com/sun/B".into()), serialized]);
        assert_eq!(subjects("org.**"), None);
    }
}
