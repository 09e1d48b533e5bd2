//! Finds the classes in descriptors and generic signatures (JVMS 4.7.9.1).

/// Each `.Inner` repeats the name of the class around it, so that a long chain would take quadratic space.
const LONGEST_OUTER_NAME: usize = 1024;

/// The internal names of the classes that `signature` mentions. It need not be well formed.
pub fn class_names(signature: &str) -> Vec<String> {
    let (mut names, mut open, mut outer) = (Vec::new(), Vec::new(), String::new());
    for piece in signature.split_inclusive([';', '<', '>', ':']) {
        let Some((text, delimiter)) = piece.split_at_checked(piece.len() - 1) else { break };
        let text = text.trim_start_matches(|letter| "()^[+-*BCDFIJSZV".contains(letter));
        let name = match text.split_at_checked(1) {
            // The name of a type parameter.
            _ if delimiter == ":" => None,
            Some(("L", name)) => Some(name.replace('.', "$")),
            Some((".", _)) if (1..=LONGEST_OUTER_NAME).contains(&outer.len()) => {
                Some(format!("{outer}{}", text.replace('.', "$")))
            }
            _ => None,
        };
        match delimiter {
            "<" => open.push(name.clone().unwrap_or_default()),
            ">" => outer = open.pop().unwrap_or_default(),
            _ => {}
        }
        names.extend(name);
    }
    names
}

#[cfg(test)]
mod tests {
    use super::class_names;

    #[test]
    fn finds_classes_but_not_type_variables() {
        assert_eq!(class_names("(I[JLa/B;)[La/C;"), ["a/B", "a/C"]);
        assert_eq!(class_names("<L:La/B;List::La/C<-TL;*>;>(TList;)V^La/D;"), ["a/B", "a/C", "a/D"]);
        assert_eq!(
            class_names("La/B<La/C<TT;>;>.Inner<La/D;>.Deep;"),
            ["a/B", "a/C", "a/B$Inner", "a/D", "a/B$Inner$Deep"]
        );
        assert_eq!(class_names(">é"), [""; 0]);
    }

    #[test]
    fn a_long_chain_of_inner_classes_is_cut() {
        assert_eq!(class_names(&format!("La<>{};", ".a<>".repeat(16_000))).len(), 513);
    }
}
