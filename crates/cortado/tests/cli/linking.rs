//! Unusual code that the linker must take, or must refuse.

use crate::sandbox::Sandbox;

#[test]
fn an_export_may_take_an_array_of_many_dimensions() {
    let (sandbox, brackets) = (Sandbox::new(), "[]".repeat(64));
    sandbox.add_members(&format!(
        "@Export public static int count(int{brackets} deep) {{ return deep.length; }}
        @Export public static int count(int flat) {{ return flat; }}"
    ));
    sandbox.succeeds("build A.java -o a.wasm");
    sandbox.write("use.mjs", "import { load } from './a.mjs'; console.log((await load()).count([[], []]));");
    assert_eq!(sandbox.node("use.mjs").text(), "2\n");
}

/// `switch (args) { case int i -> ... }`, as javac writes it with `--enable-preview`.
const PRIMITIVE_PATTERN: &str = "
.bytecode 61.0
.class public A
.super java/lang/Object
.bootstrap Primitive invokestatic java/lang/invoke/ConstantBootstraps/primitiveClass\
(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;)Ljava/lang/Class;
.end bootstrap
.bootstrap Labels invokestatic java/lang/runtime/SwitchBootstraps/typeSwitch\
(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)\
Ljava/lang/invoke/CallSite;
    dynamic I Ljava/lang/Class; Primitive
.end bootstrap
.method public static main([Ljava/lang/String;)V
    aload_0
    iconst_0
    invokedynamic typeSwitch(Ljava/lang/Object;I)I Labels
    pop
    return
.end method
";

#[test]
fn a_primitive_type_in_a_pattern_switch_is_reported() {
    let sandbox = Sandbox::new();
    sandbox.write("A.j", PRIMITIVE_PATTERN);
    sandbox.succeeds("asm A.j -o classes");
    let built = sandbox.cortado("build classes -o a.wasm --deny-missing");
    assert!(built.status == 1 && built.stderr.contains("primitive types in a pattern switch"), "{built:?}");
}
