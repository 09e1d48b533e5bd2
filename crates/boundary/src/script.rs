//! Checks the `js` expression of an import. It is copied into the loader, where a mistake would break all of that.

use std::iter::successors;

use cortado_universe::{Declaration, Directive, Error, Universe};
use tree_sitter::{Node, Parser};

/// How many characters of the text an error quotes.
const QUOTED: usize = 24;
const FUNCTIONS: [&str; 6] = [
    "arrow_function",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
];
/// The kinds of expression whose value is never a function.
const DATA: [&str; 10] =
    ["array", "false", "null", "number", "object", "regex", "string", "template_string", "true", "unary_expression"];

/// Checks the imports of the user's own classes, called or not. Those of a library matter only once they are reached.
pub fn check_own_scripts(universe: &Universe<'_>) -> Result<(), Error> {
    for declaration in universe.declarations().values() {
        if let Err(error) = check_script(declaration)
            && universe.user_class_names()?.contains(&declaration.class)
        {
            return Err(error);
        }
    }
    Ok(())
}

pub fn check_script(declaration: &Declaration) -> Result<(), Error> {
    let Directive::Import { js: Some(js), .. } = &declaration.directive else { return Ok(()) };
    check_expression(js).map_err(|problem| declaration.error(problem))
}

/// Says what is wrong, unless the text is one expression that may give a function.
fn check_expression(js: &str) -> Result<(), String> {
    // As in the loader. The line break ends a comment that the expression may end in.
    let expression = js.trim_end().trim_end_matches(';');
    let source = format!("({expression}\n)");
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_javascript::LANGUAGE.into()).map_err(|error| error.to_string())?;
    let tree = parser.parse(&source, None).ok_or("its `js` cannot be parsed")?;
    if let Some((node, problem)) = descendants(tree.root_node()).find_map(|node| Some((node, fault_in(node)?))) {
        return Err(format!("its `js` has {problem} {}", place(expression, node.start_byte().saturating_sub(1))));
    }
    let whole = tree.root_node().named_child(0).and_then(|statement| statement.named_child(0));
    let whole = whole.filter(|it| it.kind() == "parenthesized_expression" && it.byte_range() == (0..source.len()));
    let whole = whole.ok_or("its `js` closes a parenthesis that it has not opened")?;
    if whole.named_children(&mut whole.walk()).any(is_data) {
        return Err("its `js` does not give a function; write one, such as `(a, b) => a + b`".to_owned());
    }
    Ok(())
}

/// A node and all below it, in the order of the text.
fn descendants(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = root.walk();
    successors(Some(root), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                cursor.goto_parent().then_some(())?;
            }
        }
        Some(cursor.node())
    })
}

/// The grammar also takes JSX, and ignores where `await` may stand and what a module forbids.
fn fault_in(node: Node<'_>) -> Option<&'static str> {
    match node.kind() {
        _ if node.is_error() || node.is_missing() => Some("a syntax error"),
        "jsx_element" | "jsx_self_closing_element" | "with_statement" => Some("a syntax error"),
        "await" if !is_in_async_function(node) => Some("`await` outside an `async` function"),
        _ => None,
    }
}

fn is_in_async_function(node: Node<'_>) -> bool {
    let function = successors(node.parent(), Node::parent).find(|outer| FUNCTIONS.contains(&outer.kind()));
    function.is_some_and(|function| function.children(&mut function.walk()).any(|token| token.kind() == "async"))
}

fn is_data(expression: Node<'_>) -> bool {
    let operator = expression.child_by_field_name("operator").filter(|_| expression.kind() == "binary_expression");
    DATA.contains(&expression.kind()) || operator.is_some_and(|it| !matches!(it.kind(), "&&" | "||" | "??"))
}

fn place(text: &str, offset: usize) -> String {
    let (before, after) = text.split_at_checked(offset).unwrap_or((text, ""));
    let quoted: String = after.trim_start().lines().take(1).flat_map(str::chars).take(QUOTED).collect();
    if quoted.is_empty() {
        return "at its end".to_owned();
    }
    format!("in line {}, at `{quoted}`", before.matches('\n').count() + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_what_engines_take() {
        for js in [
            "Math.hypot",
            "(a, b) => a * b;\r\n",
            "function (é) { return /[)]\\//v.test(`${é}😀`) } // why",
            "async (url) => { for await (const { a = 1n, ...rest } of (await fetch(url)).body) x ??= a?.[0] }",
            "globalThis.f ?? (() => import('./a.mjs', { with: {} }).then(async function* () { yield await 1_0 }))",
            "() => new (class { static #a = import.meta.url; static {} async b() { await this.await } })",
            "(() => { let count = 0\n return () => count++ })()",
        ] {
            assert_eq!(check_expression(js), Ok(()), "{js}");
        }
    }

    #[test]
    fn says_what_is_wrong_and_where() {
        for (js, problem) in [
            ("(a, b) => a *", "a syntax error"),
            ("(a) => {\n  f(a;\n}", "a syntax error in line 2"),
            ("() => 'open", "a syntax error"),
            ("() => 1 /* open", "a syntax error"),
            ("(a: number) => a", "a syntax error in line 1, at `a: number) => a`"),
            ("return f", "a syntax error"),
            ("f; g", "a syntax error"),
            (" ", "a syntax error"),
            ("() => <b>é</b>", "a syntax error in line 1, at `<b>é</b>`"),
            ("f) + (g", "closes a parenthesis"),
            ("f); (g", "closes a parenthesis"),
            ("async () => () => await f()", "`await` outside an `async` function in line 1, at `await f()`"),
            ("a + b", "does not give a function"),
            ("{ f() {} }", "does not give a function"),
        ] {
            let message = check_expression(js).expect_err(js);
            assert!(message.contains(problem), "{js}: {message}");
        }
    }
}
