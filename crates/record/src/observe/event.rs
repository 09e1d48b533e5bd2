//! Reads the lines of the recorder's log. `Log.java` writes them.

use crate::format::{Kind, Type};

/// On whose behalf a lookup was made. `Origin.java` explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Program,
    Base,
    Setting,
}

#[derive(Debug, PartialEq)]
pub enum Event<'a> {
    /// The JVM is about to load the main class.
    Start,
    /// A lookup by a name in the form that `Class.forName` takes.
    Class(&'a str),
    /// A call of `loadClass`, by the program or by the JVM.
    Load(&'a str, Site<'a>),
    Type(Type),
    Allocate(Type),
    Serialize(Type),
    /// The type in which the search starts, a name, and the part of a descriptor in parentheses.
    Method(Type, &'a str, &'a str),
    Field(Type, &'a str),
    /// The file of a class that the program defines, in hexadecimal.
    Define(&'a str),
    Resource(&'a str),
    /// A module of the JDK, and a path in it.
    ModuleResource(&'a str, &'a str),
    /// A base name and a locale.
    Bundle(&'a str, &'a str),
    /// A path of the `jrt:` file system.
    ReadImage(&'a str),
    ListImage(&'a str),
    /// The same for a folder and all below it.
    WalkImage(&'a str),
    /// A part of the JDK, which the recorder has found to exist.
    Part(Kind, &'a str),
}

#[derive(Debug, PartialEq)]
pub struct Site<'a> {
    pub class: &'a str,
    pub method: &'a str,
    pub offset: u32,
}

/// A JVM that is killed may leave part of a line at the end, which is passed over.
pub fn parse(log: &str) -> impl Iterator<Item = (Origin, Event<'_>)> {
    log.split_inclusive('\n').filter_map(|line| parse_line(line.strip_suffix('\n')?))
}

fn parse_line(line: &str) -> Option<(Origin, Event<'_>)> {
    let fields: Vec<&str> = line.split('\t').collect();
    let origin = match fields[0] {
        "PROGRAM" => Origin::Program,
        "BASE" => Origin::Base,
        "SETTING" => Origin::Setting,
        _ => return None,
    };
    let event = match fields[1..] {
        ["start"] => Event::Start,
        ["class", name] => Event::Class(name),
        ["load", name, class, method, offset] => {
            Event::Load(name, Site { class, method, offset: offset.parse().ok()? })
        }
        ["type", subject] => Event::Type(parse_type(subject)?),
        ["allocate", subject] => Event::Allocate(parse_type(subject)?),
        ["serialize", subject] => Event::Serialize(parse_type(subject)?),
        ["method", holder, name, parameters] => Event::Method(parse_type(holder)?, name, parameters),
        ["field", holder, name] => Event::Field(parse_type(holder)?, name),
        ["define", digits] => Event::Define(digits),
        ["resource", path] => Event::Resource(path),
        ["module-resource", module, path] => Event::ModuleResource(module, path),
        ["bundle", base_name, tag] => Event::Bundle(base_name, tag),
        ["jrt-read", path] => Event::ReadImage(path),
        ["jrt-list", path] => Event::ListImage(path),
        ["jrt-walk", path] => Event::WalkImage(path),
        ["algorithm", name] => Event::Part(Kind::Algorithm, name),
        ["charset", name] => Event::Part(Kind::Charset, name),
        ["feature", name] => Event::Part(Kind::Feature, name),
        ["home-file", path] => Event::Part(Kind::Home, path),
        ["locale", tag] => Event::Part(Kind::Locale, tag),
        ["provider", name] => Event::Part(Kind::Provider, name),
        _ => return None,
    };
    Some((origin, event))
}

/// `Types.java` describes the form.
fn parse_type(text: &str) -> Option<Type> {
    let mut parts = text.split(';').map(str::to_owned);
    match (parts.next()?.as_str(), text.contains(';')) {
        ("proxy", true) => Some(Type::Proxy { proxy: parts.collect() }),
        ("lambda", true) => Some(Type::lambda(parts.next()?, parts.collect())),
        _ => Some(Type::Named(text.to_owned())),
    }
}

pub fn parse_hexadecimal(digits: &str) -> Option<Vec<u8>> {
    (0..digits.len()).step_by(2).map(|at| u8::from_str_radix(digits.get(at..at + 2)?, 16).ok()).collect()
}
