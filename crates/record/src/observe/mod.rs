//! Turns the log of one run into a recording.
//!
//! The log has whatever the program passed to the JDK. A recording has only the names of what the class path and the
//! JDK hold, so neither the program's data nor the machine's paths get into it.

mod classes;
mod definitions;
mod event;
mod reflection;
mod resources;
mod surface;

use std::collections::BTreeSet;

use cortado_classfile::ClassFile;
use cortado_classpath::{ClassPath, Result};

use self::classes::{Classes, declares_field, declares_method};
use self::definitions::Definitions;
use self::event::{Event, Origin};
use self::reflection::Reflection;
use self::resources::Resources;
use crate::format::{Kind, Recording, Type};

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
    /// The resources that the program has asked for, and that are left out since they may be secrets.
    pub secrets: BTreeSet<String>,
}

pub fn observe(log: &str, class_path: &ClassPath) -> Result<Observation> {
    let with_inner_jars = open_inner_jars(log, class_path);
    let class_path = with_inner_jars.as_ref().unwrap_or(class_path);
    let classes = Classes::new(class_path);
    let (mut reflection, mut resources) = (Reflection::new(&classes), Resources::new(class_path)?);
    let (mut observation, mut proxies) = (Observation::default(), Vec::new());
    let (defined_bytes, mut defined) = (defined_bytes(log), Vec::new());
    for file in defined_bytes.iter().filter_map(|bytes| ClassFile::parse(bytes).ok()) {
        match class_path.inner_jar_of(&file.name)? {
            Some(jar) => observation.recording.supplement.add(Kind::Classes, jar),
            None => defined.push(file),
        }
    }
    let definitions = Definitions::new(&defined);
    for (origin, event) in event::parse(log) {
        match event {
            Event::Start => observation.has_started = true,
            Event::Class(name) => reflection.find(origin, name),
            Event::Load(name, site) => reflection.load(origin, name, &site),
            Event::Type(subject) => {
                if let Type::Proxy { proxy } = &subject {
                    proxies.push(proxy.clone());
                }
                reflection.add_type(origin, subject)
            }
            Event::Allocate(subject) => reflection.allocate(origin, subject),
            Event::Serialize(subject) => {
                // Reading an instance of a defined class runs a constructor of a compiled one.
                for above in definitions.compiled_above(&subject, |_| false) {
                    reflection.use_method(origin, above, "<init>", "()");
                }
                reflection.serialize(origin, subject)
            }
            Event::Method(start, name, parameters) => {
                let declares = |file: &ClassFile<'_>| name == "<init>" || declares_method(file, name, parameters);
                for start in definitions.compiled_above(&start, declares).into_iter().chain([start]) {
                    reflection.use_method(origin, start, name, parameters);
                }
            }
            Event::Field(start, name) => {
                let declares = |file: &ClassFile<'_>| declares_field(file, name);
                for start in definitions.compiled_above(&start, declares).into_iter().chain([start]) {
                    reflection.use_field(origin, start, name);
                }
            }
            Event::Define(_) => {}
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
    observation.recording.supplement.merge(surface::of(&definitions, &proxies, &classes));
    let (of_resources, secrets) = resources.finish();
    observation.recording.merge(of_resources);
    observation.recording.merge(reflection.finish(class_path.jdk()));
    Ok(Observation { secrets, ..observation })
}

fn defined_bytes(log: &str) -> Vec<Vec<u8>> {
    let bytes = |(_, event)| match event {
        Event::Define(digits) => event::parse_hexadecimal(digits),
        _ => None,
    };
    event::parse(log).filter_map(bytes).collect()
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
