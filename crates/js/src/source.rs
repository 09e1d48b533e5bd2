//! Cuts the loader's source down to what one module needs.
//!
//! This is no general minifier. It relies on the loader's style: a `//` comment has a line of its own, statements end
//! in semicolons, no literal holds a comment, a regular expression holds no space or quote, and templates do not nest.
//! The files end up in one scope, so an import takes one line and renames nothing.

const REGION: &str = "// #region ";
const END_OF_REGION: &str = "// #endregion";

/// Every name that a `// #region` line lists, except for the kinds of module, which are in parentheses.
pub(crate) fn regions(source: &str) -> impl Iterator<Item = &str> {
    source
        .lines()
        .filter_map(|line| line.trim().strip_prefix(REGION))
        .flat_map(str::split_whitespace)
        .filter(|name| !name.starts_with('('))
}

/// Drops the regions that list none of the `wanted` names. Regions do not nest.
pub(crate) fn select(source: &str, wanted: &[&str]) -> String {
    let mut selected = String::new();
    let mut keep = true;
    for line in source.lines() {
        if let Some(names) = line.trim().strip_prefix(REGION) {
            keep = names.split_whitespace().any(|name| wanted.contains(&name));
        } else if line.trim() == END_OF_REGION {
            keep = true;
        } else if keep {
            selected.extend([line, "\n"]);
        }
    }
    selected
}

/// Drops comments, imports, `export` and needless white space. What began a line at the top level still does.
pub(crate) fn compact(source: &str) -> String {
    let mut compacted = String::new();
    for line in without_block_comments(source).lines() {
        let code = line.trim_start_matches("export ").trim();
        if code.is_empty() || code.starts_with("//") || line.starts_with("import ") {
            continue;
        }
        if line.starts_with(is_word) && !compacted.is_empty() {
            compacted.push('\n');
        }
        push_tight(&mut compacted, code);
    }
    compacted + "\n"
}

fn without_block_comments(source: &str) -> String {
    let mut pieces = source.split("/**");
    let first = pieces.next().unwrap_or_default();
    let rest = pieces.map(|piece| piece.split_once("*/").expect("the loader's comments are closed").1);
    std::iter::once(first).chain(rest).collect()
}

/// Appends a line, keeping a space only inside a literal, or where two tokens would otherwise run together.
fn push_tight(compacted: &mut String, line: &str) {
    let mut quote = None;
    let mut after_space = true;
    let mut escaped = false;
    for next in line.chars() {
        if quote.is_none() && next == ' ' {
            after_space = true;
            continue;
        }
        if after_space && compacted.ends_with(|last| run_together(last, next)) {
            compacted.push(' ');
        }
        after_space = false;
        compacted.push(next);
        match quote {
            None if matches!(next, '"' | '`') => quote = Some(next),
            Some(open) if open == next && !escaped => quote = None,
            _ => {}
        }
        escaped = next == '\\' && !escaped;
    }
}

fn run_together(last: char, next: char) -> bool {
    (is_word(last) && is_word(next)) || (last == next && matches!(last, '+' | '-' | '/'))
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn selects_regions_by_any_of_their_names() {
        let source = "a\r\n  // #region x y\r\nb\r\n  // #endregion\r\n// #region z\r\nc\r\n// #endregion\r\nd\r\n";
        assert_eq!(select(source, &["y"]), "a\nb\nd\n");
        assert_eq!(select(source, &[]), "a\nd\n");
    }

    #[test]
    fn compacts_all_but_literals() {
        let source = r#"
import { h } from "./h.mjs";
/**
 * Doc.
 */
export function f(a) {
  // Why.
  return /** @type {A} */ (a) - -1 + "x \" y" + `a ${b} c`;
}
const g = 1;
"#;
        assert_eq!(compact(source), "function f(a){return(a)- -1+\"x \\\" y\"+`a ${b} c`;}\nconst g=1;\n");
    }
}
