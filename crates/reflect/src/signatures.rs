//! Abbreviates the generic signatures of classes, which mostly repeat the names of their supertypes. Many are then equal.
//!
//! The runtime's `ClassSignatures` restores them.

use cortado_abi::class_signatures::{ESCAPE, OBJECT};

/// Replaces each `L` and name of one of `known` by a control character: the first by `OBJECT`, and so on. `known` has
/// `Object`, the superclass and the interfaces.
pub fn abbreviate(signature: &str, known: &[&str]) -> String {
    let (mut short, mut rest) = (String::new(), signature);
    while let Some(next) = rest.chars().next() {
        let after = |name: &str| rest.strip_prefix('L')?.strip_prefix(name).filter(|it| it.starts_with([';', '<']));
        if let Some((code, after)) = (OBJECT..ESCAPE).zip(known).find_map(|(code, name)| Some((code, after(name)?))) {
            short.push(char::from(code as u8));
            rest = after;
        } else {
            short.extend((next as i32 <= ESCAPE).then_some(char::from(ESCAPE as u8)).into_iter().chain([next]));
            rest = &rest[next.len_utf8()..];
        }
    }
    short
}

#[cfg(test)]
mod tests {
    use super::abbreviate;

    #[test]
    fn only_whole_names_are_replaced() {
        let known = ["java/lang/Object", "a/B", "a/C"];
        assert_eq!(abbreviate("<T:Ljava/lang/Object;>La/B<La/Bs;>;La/C;", &known), "<T:\0;>\u{1}<La/Bs;>;\u{2};");
    }

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(abbreviate("Lé\u{1}\u{1f};", &[]), "Lé\u{1f}\u{1}\u{1f}\u{1f};");
    }
}
