//! The file of a profile, with a line for each method.

use std::fmt;

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::{MethodCounts, MethodName, Profile};

const HEADER: &str = "cortado profile 1";
const END: &str = "end";
/// The characters of names that are percent-encoded, besides those beyond ASCII.
const ENCODED: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%');

impl Profile {
    /// The error says what is wrong with the file.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim).zip(1..);
        let mut lines = lines.filter(|(line, _)| !line.is_empty() && !line.starts_with('#'));
        let problem = |problem: &str| format!("{problem}; delete it, and record again if you want a profile");
        if lines.next().is_none_or(|(line, _)| line != HEADER) {
            return Err(problem(&format!("does not start with `{HEADER}`")));
        }
        let mut profile = Profile::default();
        for (line, number) in lines {
            if line == END {
                return Ok(profile);
            }
            let method = parse_method(line).ok_or_else(|| problem(&format!("has no counts in line {number}")))?;
            profile.add(method.0, method.1);
        }
        Err(problem("is cut off"))
    }
}

fn parse_method(line: &str) -> Option<(MethodName, MethodCounts)> {
    let mut words = line.split_whitespace();
    let name =
        MethodName { class: decode(words.next()?)?, name: decode(words.next()?)?, descriptor: decode(words.next()?)? };
    let (last_offset, calls) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
    let mut counts = MethodCounts { calls, last_offset, ..MethodCounts::default() };
    for word in words {
        let (place, count) = word.rsplit_once('=')?;
        match place.split_once(':') {
            Some((offset, class)) => {
                counts.receivers.insert((offset.parse().ok()?, decode(class)?), count.parse().ok()?)
            }
            None => counts.steps.insert(place.parse().ok()?, count.parse().ok()?),
        };
    }
    Some((name, counts))
}

fn decode(name: &str) -> Option<String> {
    percent_decode_str(name).decode_utf8().ok().map(String::from)
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        for (MethodName { class, name, descriptor }, counts) in &self.methods {
            let [class, name, descriptor] = [class, name, descriptor].map(|it| utf8_percent_encode(it, ENCODED));
            write!(f, "{class} {name} {descriptor} {} {}", counts.last_offset, counts.calls)?;
            counts.steps.iter().try_for_each(|(offset, count)| write!(f, " {offset}={count}"))?;
            for ((offset, class), count) in &counts.receivers {
                write!(f, " {offset}:{}={count}", utf8_percent_encode(class, ENCODED))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "{END}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(lines: &str) -> String {
        format!("{HEADER}\n{lines}\n{END}\n")
    }

    #[test]
    fn runs_add_up_unless_the_code_has_changed() {
        let mut profile = Profile::parse(&file("a/B f ()V 9 10 4=2 4:a/C=2\na/B g ()V 5 7")).unwrap();
        profile.merge(Profile::parse(&file("a/B f ()V 9 100 6=50 4:a/C=1\na/B g ()V 6 1")).unwrap());
        assert_eq!(profile.to_string(), file("a/B f ()V 9 110 4=102 6=52 4:a/C=3\na/B g ()V 6 1"));
    }

    #[test]
    fn names_are_percent_encoded() {
        let text = file("a/B add%20%C3%A9 ()V 9 10 4:a/C%25=2");
        let profile = Profile::parse(&text).unwrap();
        assert_eq!(profile.methods.keys().next().unwrap().name, "add é");
        assert_eq!(profile.to_string(), text);
    }

    #[test]
    fn a_damaged_file_is_refused() {
        let whole = file("a/B f ()V 9 10 4=2");
        assert_eq!(Profile::parse(&whole.replace('\n', "\r\n")), Profile::parse(&whole));
        assert!(Profile::parse(&whole[..whole.len() - 4]).unwrap_err().starts_with("is cut off"));
        assert!(Profile::parse(&whole.replace("=2", "=x")).unwrap_err().starts_with("has no counts in line 2"));
    }
}
