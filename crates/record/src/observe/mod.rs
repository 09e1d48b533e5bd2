//! Turns the log of one run into a recording.
//!
//! The log has whatever the program passed to the JDK. A recording has only the names of what the class path and the
//! JDK hold, so neither the program's data nor the machine's paths get into it.

mod classes;
mod event;
mod reflection;
mod resources;

use std::collections::BTreeSet;

use cortado_classfile::ClassFile;
use cortado_classpath::{ClassPath, Result};

use self::classes::Classes;
use self::event::{Event, Origin};
use self::reflection::Reflection;
use self::resources::Resources;
use crate::format::{Kind, Recording};

/// Every module has the data of English and of the root locale.
const STANDARD_LOCALES: [&str; 2] = ["en", "und"];

/// The files under `java.home` that a module holds on request. It reads the JDK's settings at build time.
const HOME_FILES: [&str; 2] = ["lib/ct.sym", "lib/jrt-fs.jar"];

/// What one run has shown.
#[derive(Debug, Default)]
pub struct Observation {
    /// Whether the JVM got as far as loading the main class.
    pub has_started: bool,
    pub recording: Recording,
    /// The classes that the program has defined at run time. Their names often differ from run to run.
    pub defined_classes: BTreeSet<String>,
    /// The resources that the program has asked for, and that are left out since they may be secrets.
    pub secrets: BTreeSet<String>,
}

pub fn observe(log: &str, class_path: &ClassPath) -> Result<Observation> {
    let with_inner_jars = open_inner_jars(log, class_path);
    let class_path = with_inner_jars.as_ref().unwrap_or(class_path);
    let classes = Classes::new(class_path);
    let (mut reflection, mut resources) = (Reflection::new(&classes), Resources::new(class_path)?);
    let mut observation = Observation::default();
    for (origin, event) in event::parse(log) {
        match event {
            Event::Start => observation.has_started = true,
            Event::Class(name) => reflection.find(origin, name),
            Event::Load(name, site) => reflection.load(origin, name, &site),
            Event::Type(subject) => reflection.add_type(origin, subject),
            Event::Allocate(subject) => reflection.allocate(origin, subject),
            Event::Serialize(subject) => reflection.serialize(origin, subject),
            Event::Method(start, name, parameters) => reflection.use_method(origin, start, name, parameters),
            Event::Field(start, name) => reflection.use_field(origin, start, name),
            Event::Define(name) if classes.is_jdk(name) => {}
            Event::Define(name) => match class_path.inner_jar_of(&name.replace('.', "/"))? {
                Some(jar) => observation.recording.supplement.add(Kind::Classes, jar),
                None => _ = observation.defined_classes.insert(name.to_owned()),
            },
            Event::DefineBytes(bytes) => {
                observation.defined_classes.extend(ClassFile::parse(&bytes).map(|class| class.name.replace('/', ".")));
            }
            Event::Resource(name) => resources.find(origin, name)?,
            Event::ModuleResource(module, path) => resources.find_in_module(origin, module, path),
            Event::Bundle(base_name, tag) => {
                if resources.find_bundle(origin, base_name)? {
                    observation.add_part(origin, Kind::Locale, tag);
                }
            }
            Event::ReadImage(_) if origin != Origin::Program => {}
            Event::ReadImage(path) => resources.read_image(path),
            Event::ListImage(path) => resources.list_image(path),
            Event::WalkImage(path) => resources.walk_image(path),
            Event::Part(kind, name) => observation.add_part(origin, kind, name),
        }
    }
    let (of_resources, secrets) = resources.finish();
    observation.recording.merge(of_resources);
    observation.recording.merge(reflection.finish(class_path.jdk()));
    Ok(Observation { secrets, ..observation })
}

/// The class path with the JARs that the program has read as resources. `None` if there are none, or one is damaged.
fn open_inner_jars(log: &str, class_path: &ClassPath) -> Option<ClassPath> {
    let jar = |(_, event)| match event {
        Event::Resource(name) if name.ends_with(".jar") => Some(name),
        _ => None,
    };
    let jars: BTreeSet<&str> = event::parse(log).filter_map(jar).collect();
    (!jars.is_empty()).then(|| class_path.with_inner_jars(jars).ok())?
}

impl Observation {
    fn add_part(&mut self, origin: Origin, kind: Kind, name: &str) {
        let is_linked = kind == Kind::Locale && STANDARD_LOCALES.contains(&name);
        // The runtime has its own way to the providers and files that `java.base` needs.
        let is_replaced = matches!(kind, Kind::Home | Kind::Provider) && origin != Origin::Program
            || kind == Kind::Home && !HOME_FILES.contains(&name);
        if !is_linked && !is_replaced {
            self.recording.supplement.add(kind, name);
        }
    }
}
