//! Programs at the limits of the class-file format, too long to keep as files.

use std::ops::Range;

/// Each program's class name and source.
pub fn all() -> Vec<(&'static str, String)> {
    let methods = methods().into_iter().map(|(name, body)| (name, with_method(name, &body)));
    let classes = classes().into_iter().map(|(name, members, main)| (name, program(name, &members, &main)));
    methods.chain(classes).collect()
}

/// The pattern once for each number, with `#` standing for it and `@` for the next.
fn repeat(numbers: Range<u32>, pattern: &str) -> String {
    numbers.map(|n| pattern.replace('#', &n.to_string()).replace('@', &(n + 1).to_string()) + "\n").collect()
}

fn program(name: &str, members: &str, main: &str) -> String {
    format!(
        "public class {name} {{\n{members}\npublic static void main(String[] args) {{
            int n = args.length;\n{main}\nSystem.out.println(n);\n}}\n}}"
    )
}

/// Calls the method often enough for V8 to optimise it.
fn with_method(name: &str, body: &str) -> String {
    let members = format!(
        "static int sum;
        static int step(int x) {{ if (x == 97) throw new IllegalStateException(); return sum += x | 1; }}
        static int huge(int x) {{\n{body}\nreturn x; }}"
    );
    let call = "try { n = n * 31 + huge(i * 97 + args.length); } catch (IllegalStateException e) { n++; }";
    program(name, &members, &format!("for (int i = -3; i < 200; i++) {call}"))
}

/// Bodies for `int huge(int x)`, most of them close to 64 kB.
fn methods() -> Vec<(&'static str, String)> {
    let locals = repeat(0..3000, "int v# = step(x);") + &repeat(0..3000, "x += v#;");
    let loops = repeat(0..600, "for (int i# = 0; i# < (x & 1); i#++)") + "x += 2;";
    let tries = repeat(0..1000, "try { x = step(x);") + &repeat(0..1000, "} catch (RuntimeException e) { x++; }");
    vec![
        ("DenseSwitch", format!("switch (x) {{ {} }}", repeat(0..7000, "case #: return @;"))),
        ("SparseSwitch", format!("switch (x) {{ {} }}", repeat(0..5000, "case # * 97: x += # % 100;"))),
        ("ArrayInitializer", format!("x = new int[] {{ {} }}[x & 4095];", repeat(0..8000, "@,"))),
        ("CallsInOneTry", format!("try {{ {} }} catch (Exception e) {{ x++; }}", repeat(0..10_000, "x = step(x);"))),
        ("ManyTries", repeat(0..3000, "try { x = step(x); } catch (RuntimeException e) { x++; }")),
        ("ManyLocals", locals),
        ("NestedExpression", format!("x = {} x {};", repeat(0..3000, "(step(x) ^"), ")".repeat(3000))),
        ("NestedIfs", repeat(0..2000, "if (step(x) != #) {") + &repeat(0..2000, "x++; }")),
        ("NestedLoops", loops),
        ("NestedTries", tries),
    ]
}

/// The members of a class, and the statements of its `main`, which leave their result in `n`.
fn classes() -> Vec<(&'static str, String, String)> {
    let implementations = format!(
        "interface Step {{ int take(int x); }}\n{}\nstatic Step make(int i) {{ switch (i) {{ {} }} return null; }}",
        repeat(0..3000, "static class C# implements Step { public int take(int x) { return x * # + 1; } }"),
        repeat(0..3000, "case #: return new C#();")
    );
    let wide = format!(
        "static class Wide {{ {} Wide(int x) {{ {} }} int sum() {{ int sum = 0; {} return sum; }} }}
        static Wide early = new Wide(3);",
        repeat(0..5000, "int f#;"),
        repeat(0..5000, "f# = x++;"),
        repeat(0..5000, "sum += f#;")
    );
    let runaways = "static class Endless { static int x; static { while (x >= 0) x = (x + 1) & 255; } }
        static class Greedy { static long[][] x = new long[4000][1 << 20]; }
        static class Huge { static long[] x = new long[Integer.MAX_VALUE - 9]; }
        static class Recursive { static int x = down(0); static int down(int i) { return down(i + 1) + 1; } }
        static class Doubling { static String x = \"ab\"; static { for (int i = 0; i < 40; i++) x += x; } }";
    let list = |length: u32| {
        format!(
            "record Node(Node next, int value) {{}}
            static Node head;
            static {{ for (int i = 0; i < {length}; i++) head = new Node(head, i); }}"
        )
    };
    let walk = "for (Node node = head; node != null; node = node.next) n = n * 31 + node.value;";
    let programs = [
        (
            "HugeEnum",
            format!("enum E {{ {} }}", repeat(0..3000, "C#,")),
            "n = E.values()[n + 2999].name().hashCode() + E.valueOf(\"C\" + (n + 17)).ordinal();",
        ),
        ("ManyImplementations", implementations, "for (int i = 0; i < 3000; i++) n += make(i).take(n);"),
        ("ManyFields", wide, "n = new Wide(n).sum() + early.sum();"),
        (
            "RunawayInitializers",
            runaways.to_owned(),
            "if (n > 0) n = Endless.x + Greedy.x.length + Huge.x.length + Recursive.x + Doubling.x.length();",
        ),
        // The first is small enough to be made at build time.
        ("EarlyList", list(40_000), walk),
        ("LateList", list(100_000), walk),
    ];
    programs.into_iter().map(|(name, members, main)| (name, members, main.to_owned())).collect()
}
