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
/// The kinds of node that the grammar takes, and an expression in a module cannot have.
const FORBIDDEN: [&str; 7] = [
    "decorator",
    "export_statement",
    "html_comment",
    "import_statement",
    "jsx_element",
    "jsx_self_closing_element",
    "with_statement",
];
/// The reserved words of a module that the grammar always takes for names.
const RESERVED: [&str; 7] = ["enum", "implements", "interface", "package", "private", "protected", "public"];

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
    let tree = parser.parse(masked(&source), None).ok_or("its `js` cannot be parsed")?;
    let fault = descendants(tree.root_node()).find_map(|node| Some((node, fault_in(node, &source)?)));
    if let Some((node, problem)) = fault {
        return Err(format!("its `js` has {problem} {}", place(expression, node.start_byte().saturating_sub(1))));
    }
    let whole = tree.root_node().named_child(0).and_then(|statement| statement.named_child(0));
    let whole = whole.filter(|it| it.kind() == "parenthesized_expression" && it.byte_range() == (0..source.len()));
    let whole = whole.ok_or("its `js` closes a parenthesis that it has not opened")?;
    if children(whole).into_iter().any(is_data) {
        return Err("its `js` does not give a function; write one, such as `(a, b) => a + b`".to_owned());
    }
    Ok(())
}

/// Changes the valid text that the parser would refuse, and keeps every offset.
fn masked(source: &str) -> String {
    let mut text = source.to_owned();
    // A tagged template may have any escape.
    if text.contains('`') {
        text = text.replace(r"\u", "_u").replace(r"\x", "_x");
    }
    // The parser inserts no semicolon before a name such as `in_use`, which it takes for the operator.
    for operator in ["in", "instanceof"] {
        for next in ('0'..='9').chain(['_', '$']) {
            text = text.replace(&format!("{operator}{next}"), &format!("{}{next}", operator.to_uppercase()));
        }
    }
    text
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

/// The grammar has extensions, and few of the language's early errors. This adds the likeliest of those.
fn fault_in(node: Node<'_>, source: &str) -> Option<&'static str> {
    let (text, lacks) = (&source[node.byte_range()], |field| node.child_by_field_name(field).is_none());
    match node.kind() {
        _ if node.is_error() || node.is_missing() => Some("a syntax error"),
        kind if FORBIDDEN.contains(&kind) => Some("a syntax error"),
        "try_statement" if lacks("handler") && lacks("finalizer") => Some("`try` without `catch` or `finally`"),
        "identifier" if RESERVED.contains(&text) => Some("a reserved word as a name"),
        "identifier" if is_redeclared(node, source) => Some("a name that is declared twice"),
        "number" if matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]) => Some("a number with a leading zero"),
        "binary_expression" if mixes_coalescing(node) => Some("`??` beside `||` or `&&` without parentheses"),
        "await" if !is_in_async_function(node) => Some("`await` outside an `async` function"),
        _ => None,
    }
}

fn is_in_async_function(node: Node<'_>) -> bool {
    let function = successors(node.parent(), Node::parent).find(|outer| FUNCTIONS.contains(&outer.kind()));
    function.is_some_and(|function| function.children(&mut function.walk()).any(|token| token.kind() == "async"))
}

/// Whether `let` or `const` declares this name, which an earlier one in its block or a parameter has too.
fn is_redeclared(name: Node<'_>, source: &str) -> bool {
    let declaration = name.parent().and_then(|it| it.parent()).filter(|&it| declared_by(it).contains(&name));
    let Some(block) = declaration.and_then(|it| it.parent()).filter(|it| it.kind() == "statement_block") else {
        return false;
    };
    let list = block.parent().and_then(|function| function.child_by_field_name("parameters"));
    let mut names = list.into_iter().flat_map(children).chain(children(block).into_iter().flat_map(declared_by));
    names.any(|it| it.start_byte() < name.start_byte() && source[it.byte_range()] == source[name.byte_range()])
}

/// The names and patterns of a statement, if it is a `let` or a `const`.
fn declared_by(statement: Node<'_>) -> Vec<Node<'_>> {
    if statement.kind() != "lexical_declaration" {
        return Vec::new();
    }
    children(statement).into_iter().filter_map(|it| it.child_by_field_name("name")).collect()
}

fn mixes_coalescing(expression: Node<'_>) -> bool {
    children(expression).into_iter().any(|operand| {
        let operators = binary_operator(expression).zip(binary_operator(operand));
        matches!(operators, Some(("??", "||" | "&&") | ("||" | "&&", "??")))
    })
}

fn is_data(expression: Node<'_>) -> bool {
    DATA.contains(&expression.kind()) || binary_operator(expression).is_some_and(|it| !matches!(it, "&&" | "||" | "??"))
}

fn binary_operator(expression: Node<'_>) -> Option<&str> {
    let operator = expression.child_by_field_name("operator").filter(|_| expression.kind() == "binary_expression");
    operator.map(|it| it.kind())
}

fn children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).collect()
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
            r"() => String.raw`C:\users\xavier`",
            "(a) => { let b = a\n in_use = b\n in1 = b\n instanceof$ = b in a }",
            "(a) => { let b = a; { let a = b } for (let b;;) return { public: (a.package ?? 0.1) || 0 } }",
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
            ("() => { import a from 'b' }", "a syntax error"),
            ("() => { try {} }", "`try` without"),
            ("(package) => 1", "a reserved word as a name in line 1, at `package) => 1`"),
            ("(a) => { let a = 1 }", "declared twice in line 1, at `a = 1 }`"),
            ("() => { const b = 1\n const b = 2 }", "declared twice in line 2"),
            ("() => 010", "a leading zero"),
            ("(a) => a ?? b || c", "without parentheses"),
            ("a + b", "does not give a function"),
            ("{ f() {} }", "does not give a function"),
        ] {
            let message = check_expression(js).expect_err(js);
            assert!(message.contains(problem), "{js}: {message}");
        }
    }
}
