//! Finds the names of classes in the program's strings and resources.

use std::collections::BTreeSet;

use cortado_abi as abi;
use cortado_ir::{ClassId, Constant, ObjectId};
use cortado_universe::Error;
use rustc_hash::FxHashSet;

use super::{Evidence, Guesser, Rank};

/// A string that starts the names of more classes than this is taken for a test of a name, not for part of one.
const MAX_COMPLETIONS: usize = 32;

#[derive(Default)]
pub struct Names {
    searched: FxHashSet<ObjectId>,
    input_classes: BTreeSet<String>,
    script_words: FxHashSet<String>,
    /// How many classes the runtime's table of names holds.
    findable: usize,
}

impl Guesser<'_, '_> {
    pub fn rank_named_classes(&mut self, evidence: &Evidence) -> Result<(), Error> {
        if self.exposure.names.searched.is_empty() {
            self.exposure.names.input_classes = self.universe.class_path.input_classes()?.into_iter().collect();
        }
        for &text in evidence.literals.iter().chain(&evidence.resources) {
            if self.exposure.names.searched.insert(text) {
                let string = self.image.text(self.universe, Constant::Object(text));
                string.iter().for_each(|start| self.rank_completions(start));
                let is_resource = string.is_none();
                let bytes = string.map_or_else(|| self.universe.program.heap[text].data.to_vec(), String::into_bytes);
                self.rank_words(&bytes, self.image.is_application_literal(text));
                if is_resource || self.image.is_application_literal(text) {
                    self.exposure.names.script_words.extend(called_names(&bytes));
                }
            }
        }
        Ok(())
    }

    /// Ranks the classes whose binary names are words of a text.
    fn rank_words(&mut self, text: &[u8], is_application_literal: bool) {
        let is_delimiter = |byte: &u8| byte.is_ascii() && !byte.is_ascii_alphanumeric() && !b"._$[".contains(byte);
        let words = text.split(is_delimiter).flat_map(|word| [word].into_iter().chain(after_length(word)));
        let words: Vec<&str> = words.filter_map(|word| str::from_utf8(word).ok()).collect();
        let classes: Vec<ClassId> = words.iter().filter_map(|word| self.class_in_word(word)).collect();
        for &class in &classes {
            self.reflection.mention(class);
            // Libraries name the JDK's larger parts to tell them apart, or to ban them, far more than to make them.
            let is_remote = !self.universe.program[class].is_application && !self.universe.is_in_java_base(class);
            self.raise(class, if is_remote && is_application_literal { Rank::Known } else { Rank::Named });
        }
        // A text that names classes among other things may be a script, whose other words are then members.
        if is_application_literal && words.len() > 1 && !classes.is_empty() {
            let members = words.iter().flat_map(|word| word.split('.')).map(String::from);
            self.exposure.names.script_words.extend(members);
        }
    }

    /// The class that a word names. One of the JDK's may be followed by a member.
    fn class_in_word(&mut self, word: &str) -> Option<ClassId> {
        let word = word.rsplit_once("[L").map_or(word, |(_, element)| element).trim_matches(['.', '[']);
        let mut segments: Vec<&str> = word.split('.').collect();
        if !self.exposure.names.input_classes.contains(&segments.join("/")) {
            let last =
                segments.iter().position(|segment| segment.starts_with(char::is_uppercase)).filter(|&at| at > 0)?;
            segments.truncate(last + 1);
        }
        self.universe.described_class(&segments.join("/"))
    }

    pub fn is_script_word(&self, word: &str) -> bool {
        self.exposure.names.script_words.contains(word)
    }

    /// A library may append a version or a platform to the start of a name. Its user cannot know what to ask for then.
    fn rank_completions(&mut self, start: &str) {
        let (prefix, classes) = (start.replace('.', "/"), &self.exposure.names.input_classes);
        if !start.contains('.') || classes.contains(&prefix) {
            return;
        }
        let completions = classes.range(prefix.clone()..).take_while(|name| name.starts_with(&prefix));
        let completions: Vec<String> = completions.take(MAX_COMPLETIONS + 1).cloned().collect();
        let is_direct =
            |name: &&String| completions.len() <= MAX_COMPLETIONS && !name[prefix.len()..].contains(['/', '$']);
        for name in completions.iter().filter(is_direct) {
            if let Some(class) = self.universe.described_class(name).filter(|&class| !self.is_own(class)) {
                self.reflection.mention(class);
                self.raise(class, Rank::Named);
            }
        }
    }

    /// Gives the runtime the classes that `Class.forName` searches.
    pub fn update_findable(&mut self, evidence: &Evidence) -> Result<(), Error> {
        let mut classes: Vec<_> = evidence.classes.iter().map(|&(class, _)| class).collect();
        classes.retain(|&class| self.is_in_class_file(class));
        if std::mem::replace(&mut self.exposure.names.findable, classes.len()) != classes.len() {
            classes.sort_unstable();
            let array = self.image.class_array(self.universe, &classes)?;
            let field = self.universe.known_field(abi::classes::LINKED)?;
            self.image.set_static(self.universe, field, array);
            self.reflection.changes += 1;
        }
        Ok(())
    }
}

/// In a binary file a name often follows its length, as `writeUTF` leaves it, and that may look like part of it.
fn after_length(word: &[u8]) -> Option<&[u8]> {
    word.split_first().filter(|&(&length, name)| usize::from(length) == name.len()).map(|(_, name)| name)
}

/// The `name` of each `.name(` in a text, which is how templates and expression languages call a method.
fn called_names(text: &[u8]) -> impl Iterator<Item = String> {
    let after_dots = text.split(|&byte| byte == b'.').skip(1);
    let names = after_dots.filter_map(|rest| {
        let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
        rest[length..].starts_with(b"(").then(|| &rest[..length])
    });
    names.map(|name| String::from_utf8_lossy(name).into_owned())
}
