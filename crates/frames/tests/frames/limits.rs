//! Small classes that ask for much time or memory.

use std::collections::HashMap;

use anyhow::Result;
use cortado_classfile::ClassFile;
use cortado_frames::{ErrorKind, StackMapTable, Verdict, Verifier, limits, recompute, verify_class};

use crate::cases::class;

fn is_past_limit(verdict: &Verdict) -> bool {
    matches!(verdict, Verdict::Invalid(error) if error.kind == ErrorKind::Limit)
}

/// A class whose constant 2 is a class with a name of 60 kB.
fn with_long_name(code: &str) -> Result<Vec<u8>> {
    let pool = format!(".const #1 = Utf8 \"{}\"\n.const #2 = Class #1", "x".repeat(60_000));
    let method = format!(".method static m()V\n.limit stack 65535\n.limit locals 0\n{code}\n.end method");
    let drafts = cortado_jasmin::assemble(&format!(".bytecode 61.0\n.class Case\n{pool}\n{method}"))?;
    Ok(drafts[0].finish(&Vec::new())?.bytes)
}

/// The classes `C1` to `C<length>`, each of which extends the one before.
fn chain(length: usize) -> Result<Vec<cortado_jasmin::Draft>> {
    let subclasses: String = (2..=length).map(|n| format!(".class C{n}\n.super C{}\n", n - 1)).collect();
    Ok(cortado_jasmin::assemble(&format!(".class C1\n{subclasses}"))?)
}

fn hierarchy(drafts: &[cortado_jasmin::Draft]) -> HashMap<String, ClassFile<'_>> {
    drafts.iter().map(|draft| (draft.name().to_owned(), draft.outline())).collect()
}

#[test]
fn huge_frames_are_refused() -> Result<()> {
    let jumps: String = (0..1000).map(|label| format!("goto L{label} | L{label}: | ")).collect();
    let source = format!(".limit locals 65535 | iconst_0 | istore 65534 | {jumps}return");
    assert!(is_past_limit(&verify_class(&ClassFile::parse(&class(45, &source)?)?, &Vec::new())));
    let error = recompute(&ClassFile::parse(&class(61, &source)?)?, &Vec::new()).unwrap_err();
    assert_eq!(error.kind, ErrorKind::Limit);
    Ok(())
}

#[test]
fn a_long_name_is_not_spelled_out_for_every_slot() -> Result<()> {
    let bytes = with_long_name(&format!("aconst_null\ncheckcast #2\n{}iadd", "dup\n".repeat(60_000)))?;
    let (class, nothing) = (ClassFile::parse(&bytes)?, Vec::new());
    let Verdict::Invalid(error) = verify_class(&class, &nothing) else { panic!("it was accepted") };
    assert!(error.kind == ErrorKind::Verify && error.slot.is_some() && error.found.is_none());
    assert!(is_past_limit(&Verifier::new(&class, &nothing).trace(&class.methods[0]).1));

    let bytes = with_long_name(&format!(".stack\n{}.end stack\nreturn", "stack Object #2\n".repeat(60_000)))?;
    let class = ClassFile::parse(&bytes)?;
    let code = class.methods[0].code(&class.pool)?.unwrap();
    assert_eq!(StackMapTable::read(&code, &class.pool).unwrap_err().kind, ErrorKind::Limit);
    Ok(())
}

#[test]
fn a_hierarchy_has_a_limit_of_depth() -> Result<()> {
    let drafts = chain(limits::HIERARCHY_DEPTH + 1)?;
    let [.., deepest, too_deep] = &drafts[..] else { panic!("the chain is too short") };
    let classes = hierarchy(&drafts);
    assert_eq!(verify_class(&deepest.outline(), &classes), Verdict::Missing(vec!["java/lang/Object".to_owned()]));
    assert!(is_past_limit(&verify_class(&too_deep.outline(), &classes)));
    Ok(())
}

#[test]
fn searches_of_the_hierarchy_count_as_steps() -> Result<()> {
    // Each of 1,000 jumps has 1,000 slots to take 1,000 classes up.
    let (copies, cases, slots) = ("dup | ".repeat(999), "A | ".repeat(999), "stack Object C1 | ".repeat(1000));
    let source = format!(
        ".method static m(LC1000;)V | .limit stack 1001 | aload_0 | {copies}iconst_0
        tableswitch 0 | {cases}default : A | A: | .stack | {slots}.end stack | return"
    );
    assert!(is_past_limit(&verify_class(&ClassFile::parse(&class(61, &source)?)?, &hierarchy(&chain(1000)?))));
    Ok(())
}

#[test]
fn a_sealed_class_knows_each_of_thousands_of_subclasses() -> Result<()> {
    let count = 20_000;
    let permitted: String = (0..count).map(|n| format!(".permits C{n}\n")).collect();
    let subclasses: String = (0..=count).map(|n| format!(".bytecode 61.0\n.class C{n}\n.super Sealed\n")).collect();
    let drafts = cortado_jasmin::assemble(&format!(".bytecode 61.0\n.class Sealed\n{permitted}{subclasses}"))?;
    let classes = hierarchy(&drafts);
    let is_invalid = |n: &usize| matches!(verify_class(&classes[&format!("C{n}")], &classes), Verdict::Invalid(_));
    assert_eq!((0..=count).filter(is_invalid).collect::<Vec<_>>(), [count]);
    Ok(())
}
