//! Names come back from the mappings of ProGuard and R8.

use cortado_classfile::ClassFile;
use cortado_jasmin::{Mapping, Options};

use crate::{assert_lines, class_of, text_with};

const MAPPING: &str = r#"# compiler: R8
# {"id":"com.android.tools.r8.mapping","version":"2.2"}
shop.Cart -> a.a:
# {"id":"sourceFile","fileName":"Cart.java"}
    shop.Cart$Line[] lines -> a
    int count -> a
    1:3:void add(shop.Cart$Line):20:22 -> a
    4:4:int shop.Tax.rate(int):7:7 -> a
    4:4:int total(int):30 -> a
    long weight(int,long):41:41 -> b
      # {"id":"com.android.tools.r8.residualsignature","signature":"(La/a;)J"}
shop.Cart$Line -> a.a$a:
shop.BigCart -> a.b:
shop.Rule -> a.c:
    boolean applies(java.lang.Object) -> a
    int level() -> b
"#;

const OBFUSCATED: &str = r#"
.class a/b
.super a/a
.signature "<L:La/c;Ta:Ljava/lang/Object;>La/a<TL;>.a<[La/c;>;"
.annotation visible La/c;
    b I = 1
.end annotation
.inner class a inner a/a$a outer a/a
.method a(I)I
    .limit stack 9
    .limit locals 9
    getfield a/b/a I
    getfield a/a/a [La/a$a;
    invokevirtual a/b/a(La/a$a;)V
    invokevirtual a/b/b(La/a;)J
    invokevirtual a/b/a(J)V
    checkcast [[La/a;
    ldc "a/a"
    invokedynamic a()La/c; Lambda
.end method
.bootstrap Lambda invokestatic java/lang/invoke/LambdaMetafactory/metafactory()V
    methodtype (Ljava/lang/Object;)Z
.end bootstrap
"#;

const RESTORED: &str = r#".class shop/BigCart
.super shop/Cart
.signature "<L:Lshop/Rule;Ta:Ljava/lang/Object;>Lshop/Cart<TL;>.Line<[Lshop/Rule;>;"
.annotation visible Lshop/Rule;
    level I = 1
.end annotation
.inner class Line inner shop/Cart$Line outer shop/Cart

.method total(I)I
    .limit stack 9
    .limit locals 9
    getfield shop/BigCart/count I
    getfield shop/Cart/lines [Lshop/Cart$Line;
    invokevirtual shop/BigCart/add(Lshop/Cart$Line;)V
    invokevirtual shop/BigCart/weight(Lshop/Cart;)J
    invokevirtual shop/BigCart/a(J)V
    checkcast [[Lshop/Cart;
    ldc "a/a"
    invokedynamic applies()Lshop/Rule; B0"#;

#[test]
fn classes_members_and_signatures_are_restored() {
    let bytes = class_of(OBFUSCATED);
    for text in [MAPPING.to_owned(), format!("\u{FEFF}{}", MAPPING.replace('\n', "\r\n").replace("    ", "\t"))] {
        let mut mapping = Mapping::parse(&text).unwrap();
        mapping.add_supertypes(&ClassFile::parse(&bytes).unwrap());
        let mut options = Options::default();
        options.mapping = Some(&mapping);
        assert_lines(&text_with(&bytes, &options), RESTORED);
        options.method = Some("total");
        assert_lines(&text_with(&bytes, &options), ".method total(I)I");
    }
}

#[test]
fn a_line_that_is_no_mapping_is_pointed_at() {
    for (text, line) in [("a.B -> a:\n    what is this\n", "    what is this"), ("    int x -> a\n", "    int x -> a")]
    {
        assert_eq!(&text[Mapping::parse(text).unwrap_err().span()], line);
    }
}
