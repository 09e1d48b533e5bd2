//! The mapping files of ProGuard and R8, read backwards: from obfuscated names to the originals.

use cortado_classfile::{ClassFile, Primitive};
use proguard::{LineMapping, ProguardRecord};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Error;

/// The original names of obfuscated classes and members.
///
/// ```
/// let mapping = cortado_jasmin::Mapping::parse("shop.Cart -> a.a:\n    int total(shop.Cart) -> b\n")?;
/// assert_eq!(mapping.class("a/a"), Some("shop/Cart"));
/// assert_eq!(mapping.member("a/a", "b", "(La/a;)I"), Some("total"));
/// # Ok::<(), cortado_jasmin::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Mapping {
    classes: FxHashMap<String, Class>,
    supertypes: FxHashMap<String, Vec<String>>,
}

#[derive(Debug, Default)]
struct Class {
    original: String,
    members: FxHashMap<String, Vec<Member>>,
}

#[derive(Debug)]
struct Member {
    original: String,
    /// With original class names, unless it is residual.
    descriptor: String,
    /// Whether R8 changed the member's type, and `descriptor` is that of the obfuscated class file.
    is_residual: bool,
    lines: Option<LineMapping>,
}

impl Mapping {
    /// Reads the text of a mapping file.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let mut classes: Vec<(String, Class)> = Vec::new();
        let mut last_member = "";
        let mut offset = 0;
        for whole_line in text.split_inclusive(['\n', '\r']) {
            let line = whole_line.trim_start_matches('\u{FEFF}');
            let fault = |message: &str| Error::new(offset..offset + whole_line.trim_end().len(), message);
            let class = classes.last_mut().map(|(_, class)| class);
            if let Some(comment) = line.trim().strip_prefix('#') {
                class.into_iter().for_each(|class| class.apply_comment(last_member, comment));
            } else if !line.trim().is_empty() {
                // The parser knows a member by its indentation, which must be four spaces.
                let indent = if line.trim_end().ends_with(':') { "" } else { "    " };
                let tidy = [indent, line.trim()].concat();
                let record = ProguardRecord::try_parse(tidy.as_bytes());
                match record.map_err(|_| fault("expected `original -> obfuscated`, as ProGuard and R8 write it"))? {
                    ProguardRecord::Class { original, obfuscated } => {
                        classes
                            .push((internal(obfuscated), Class { original: internal(original), ..Class::default() }));
                    }
                    member => class.ok_or_else(|| fault("a member comes before the first class"))?.add(member),
                }
                last_member = line.trim().rsplit(' ').next().unwrap_or_default();
            }
            offset += whole_line.len();
        }
        Ok(Self { classes: classes.into_iter().collect(), supertypes: FxHashMap::default() })
    }

    /// Notes the supertypes of an obfuscated class, so that the members it inherits are found too.
    pub fn add_supertypes(&mut self, class: &ClassFile<'_>) {
        let supertypes = class.super_name.iter().chain(&class.interfaces).map(|name| name.to_string());
        self.supertypes.entry(class.name.to_string()).or_insert_with(|| supertypes.collect());
    }

    /// The original of a class's internal name.
    pub fn class(&self, name: &str) -> Option<&str> {
        self.classes.get(name).map(|class| class.original.as_str())
    }

    /// The original name of a field or method, which the class declares or inherits.
    pub fn member(&self, class: &str, name: &str, descriptor: &str) -> Option<&str> {
        let restored = self.signature(descriptor);
        let matches =
            |member: &&Member| member.descriptor.starts_with(if member.is_residual { descriptor } else { &restored });
        let (mut pending, mut seen) = (vec![class], FxHashSet::default());
        while let Some(class) = pending.pop() {
            let members = self.classes.get(class).and_then(|class| class.members.get(name));
            if let Some(member) = members.into_iter().flatten().find(matches) {
                return Some(&member.original);
            }
            let supertypes = self.supertypes.get(class).into_iter().flatten().rev();
            pending.extend(supertypes.map(String::as_str).filter(|&name| seen.insert(name)));
        }
        None
    }

    /// The original name of a nested class, without that of its outer class.
    pub(crate) fn simple_name(&self, class: &str) -> Option<&str> {
        let last_part = self.class(class).filter(|&original| original != class)?.rsplit(['$', '/']).next()?;
        Some(last_part.trim_start_matches(|c: char| c.is_ascii_digit())).filter(|name| !name.is_empty())
    }

    /// Restores the class names in a descriptor or a generic signature (JVMS 4.7.9.1).
    pub(crate) fn signature(&self, signature: &str) -> String {
        let mut restored = String::with_capacity(signature.len());
        // The class types whose arguments are open, and the one that a `.` would continue.
        let (mut open, mut current) = (Vec::new(), String::new());
        let mut rest = signature;
        while let Some(first) = rest.chars().next() {
            let (name, after) = rest.split_at(rest.find([';', '<', '>', '.', ':', '(', ')']).unwrap_or(rest.len()));
            let is_type_parameter = after.starts_with(':');
            if is_type_parameter && !name.is_empty() || first == 'T' {
                restored.push_str(name);
                rest = after;
                continue;
            }
            restored.push(first);
            rest = &rest[first.len_utf8()..];
            match first {
                '<' => open.push(std::mem::take(&mut current)),
                '>' => current = open.pop().unwrap_or_default(),
                'L' | '.' => {
                    let (name, after) = rest.split_at(rest.find([';', '<', '.']).unwrap_or(rest.len()));
                    current = if first == 'L' { name.to_owned() } else { current + "$" + name };
                    let original = if first == 'L' { self.class(name) } else { self.simple_name(&current) };
                    restored.push_str(original.unwrap_or(name));
                    rest = after;
                }
                _ => {}
            }
        }
        restored
    }
}

impl Class {
    fn add(&mut self, record: ProguardRecord<'_>) {
        let (original, obfuscated, descriptor, lines) = match record {
            ProguardRecord::Field { ty, original, obfuscated } => (original, obfuscated, descriptor_of(ty), None),
            ProguardRecord::Method { ty, original, obfuscated, arguments, line_mapping, .. } => {
                let parameters: String = arguments.split_terminator(',').map(descriptor_of).collect();
                (original, obfuscated, format!("({parameters}){}", descriptor_of(ty)), line_mapping)
            }
            _ => return,
        };
        let members = self.members.entry(obfuscated.to_owned()).or_default();
        members.pop_if(|previous| previous.is_inlined_into(lines));
        // A member that was moved here keeps the name of its old class in front.
        let original = original.rsplit('.').next().unwrap_or(original).to_owned();
        members.push(Member { original, descriptor, is_residual: false, lines });
    }

    /// R8 says in a comment when the member on the line before has a new type.
    fn apply_comment(&mut self, member: &str, comment: &str) {
        if let Some(member) = self.members.get_mut(member).and_then(|members| members.last_mut())
            && let Ok(note) = serde_json::from_str::<serde_json::Value>(comment)
            && note["id"] == "com.android.tools.r8.residualsignature"
            && let Some(descriptor) = note["signature"].as_str()
        {
            (member.descriptor, member.is_residual) = (descriptor.to_owned(), true);
        }
    }
}

impl Member {
    /// Inlined calls are listed before their caller, with the same range of obfuscated lines.
    fn is_inlined_into(&self, next: Option<LineMapping>) -> bool {
        self.lines.zip(next).is_some_and(|(this, next)| {
            this.startline.is_some()
                && this.original_startline.is_some()
                && (this.startline, this.endline) == (next.startline, next.endline)
        })
    }
}

fn internal(name: &str) -> String {
    name.replace('.', "/")
}

/// The descriptor of a type as Java writes it.
fn descriptor_of(java_type: &str) -> String {
    let element = java_type.trim().trim_end_matches("[]");
    let brackets = "[".repeat((java_type.trim().len() - element.len()) / 2);
    match Primitive::ALL.into_iter().find(|primitive| primitive.name() == element) {
        Some(primitive) => format!("{brackets}{}", char::from(primitive.letter())),
        None if element == "void" => "V".to_owned(),
        None => format!("{brackets}L{};", internal(element)),
    }
}
