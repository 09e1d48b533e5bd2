//! What the API gives beyond a verdict: reports, missing classes, traces, computed frames, and limits.

use anyhow::Result;
use cortado_classfile::ClassFile;
use cortado_frames::{
    Change, ClassPathHierarchy, ErrorKind, Frame, Slot, StackMapEntry, StackMapTable, Type, Verdict, Verifier,
    recompute, verify_class,
};

use crate::cases::class;
use crate::judges;

fn verdict(version: u16, source: &str) -> Result<Verdict> {
    let class_path = judges::class_path(&[])?;
    Ok(verify_class(&ClassFile::parse(&class(version, source)?)?, &ClassPathHierarchy::new(&class_path)))
}

#[test]
fn a_rejection_shows_the_place_and_both_frames() -> Result<()> {
    let source = ".method static m(J)V | .line 7 | lload_0 | ldc \"x\" | .line 8 | lshl | return";
    let Verdict::Invalid(error) = verdict(61, source)? else { panic!("it was accepted") };
    let expected = r#"Case.m(J)V at offset 3, line 8: expected int in stack slot 2, but found java/lang/String
        0: lload_0
        1: ldc "x"
  >     3: lshl
        4: return
  expected: locals [long] stack [long, int]
  found:    locals [long] stack [long, java/lang/String]
  differs:  stack slot 2"#;
    assert_eq!(format!("{error:#}"), expected);
    Ok(())
}

#[test]
fn a_missing_class_is_no_fault_and_hides_none() -> Result<()> {
    for version in [45, 61] {
        let missing = |name: &str| Verdict::Missing(vec![name.to_owned()]);
        assert_eq!(verdict(version, ".method static m(Lno/A;)Lno/A; | aload_0 | areturn")?, Verdict::Valid);
        assert_eq!(verdict(version, ".method static m(Lno/A;)Lno/B; | aload_0 | areturn")?, missing("no/B"));
        assert_eq!(verdict(version, ".method static m(Lno/A;)V | aload_0 | athrow")?, missing("no/A"));
        assert_eq!(verdict(version, ".implements no/I | return")?, missing("no/I"));
        let both = ".method static m(Lno/A;)V | aload_0 | putstatic Case/b Lno/B; | iadd | return";
        assert!(matches!(verdict(version, both)?, Verdict::Invalid(error) if error.offset == Some(4)));
    }
    Ok(())
}

#[test]
fn recomputing_names_the_class_that_it_lacks() -> Result<()> {
    let source = ".method static m(Lno/A;Lno/B;)V | aload_0 | ifnull A | aload_1 | astore_0 | A: | aload_0 | return";
    let error = recompute(&ClassFile::parse(&class(61, source)?)?, &Vec::new()).unwrap_err();
    assert_eq!((error.kind, error.offset), (ErrorKind::Missing, Some(6)));
    assert!(error.message.contains("no/A, no/B"), "{error}");
    // Without frames to write, it needs no class.
    recompute(&ClassFile::parse(&class(49, source)?)?, &Vec::new())?;
    Ok(())
}

#[test]
fn recomputing_gives_exact_limits_and_blanks_dead_code() -> Result<()> {
    let source =
        ".catch all from A to C using C | A: | goto B | sipush 1 | B: | lconst_0 | lstore 5 | return | C: | athrow";
    let bytes = recompute(&ClassFile::parse(&class(61, source)?)?, &Vec::new())?;
    let class = ClassFile::parse(&bytes)?;
    let code = class.methods[0].code(&class.pool)?.unwrap();
    assert_eq!((code.max_stack, code.max_locals, &code.bytecode[3..6]), (2, 7, &[0, 0, 0xBF][..]));
    assert_eq!(code.handlers.iter().map(|it| (it.start, it.end)).collect::<Vec<_>>(), [(0, 3), (6, 10)]);
    let thrown = Frame::from_values([], [Type::reference("java/lang/Throwable")]);
    let frames = StackMapTable::read(&code, &class.pool)?.unwrap().frames(&Frame::default())?;
    assert_eq!(frames, [(3, thrown.clone()), (6, Frame::default()), (10, thrown)]);
    Ok(())
}

#[test]
fn a_trace_goes_as_far_as_the_fault() -> Result<()> {
    for version in [45, 61] {
        let (bytes, nothing) = (class(version, "iconst_0 | istore_1 | fload_1 | return")?, Vec::new());
        let class = ClassFile::parse(&bytes)?;
        let (frames, verdict) = Verifier::new(&class, &nothing).trace(&class.methods[0]);
        let frames: Vec<_> = frames.iter().map(|(offset, frame)| format!("{offset} {frame}")).collect();
        assert_eq!(frames, ["0 locals [] stack []", "1 locals [] stack [int]", "2 locals [top, int] stack []"]);
        assert!(matches!(verdict, Verdict::Invalid(error) if error.slot == Some(Slot::Local(1))));
    }
    Ok(())
}

#[test]
fn a_join_is_an_upper_bound() -> Result<()> {
    let class_path = judges::class_path(&[])?;
    let jdk = ClassPathHierarchy::new(&class_path);
    let mut types = vec![Type::Top, Type::Int, Type::Long, Type::Null, Type::UninitializedThis, Type::Uninitialized(1)];
    types.extend(["[I", "[J", "[[I", "[[J"].map(Type::reference));
    for class in ["java/lang/Object", "java/lang/Long", "java/lang/Float", "java/util/List", "java/io/Serializable"] {
        types.extend([class.to_owned(), format!("[L{class};"), format!("[[L{class};")].map(Type::Reference));
    }
    for (a, b) in types.iter().flat_map(|a| types.iter().map(move |b| (a, b))) {
        let joined = a.join(b, &jdk)?;
        assert_eq!(joined, b.join(a, &jdk)?);
        assert!(a.is_assignable_to(&joined, &jdk)?, "{a} and {b} join to {joined}");
    }
    assert_eq!(Type::reference("[[I").join(&Type::reference("[[J"), &jdk)?, Type::reference("[Ljava/lang/Object;"));
    assert_eq!(Type::reference("no/A").join(&Type::reference("no/B"), &jdk).unwrap_err().kind, ErrorKind::Missing);

    let with_int = Frame::from_values([Type::Int, Type::Long], [Type::Null]);
    let with_float = Frame::from_values([Type::Float, Type::Long, Type::Int], [Type::reference("[I")]);
    let joined = with_int.join(&with_float, &jdk)?.unwrap();
    assert_eq!(joined.to_string(), "locals [top, long] stack [[I]");
    assert_eq!(with_int.first_mismatch(&joined, &jdk)?, None);
    assert_eq!(joined.first_mismatch(&with_int, &jdk)?, Some(Slot::Local(0)));
    assert_eq!(with_int.join(&Frame::from_values([], [Type::Int]), &jdk)?, None);
    Ok(())
}

#[test]
fn each_change_takes_its_shortest_form() -> Result<()> {
    let frame = |locals, stack| Frame::<u16>::from_values(vec![Type::Long; locals], vec![Type::Double; stack]);
    let previous = frame(4, 1);
    for (delta, locals, stack, frame_type) in [
        (63, 4, 0, 63),
        (64, 4, 0, 251),
        (63, 4, 1, 127),
        (64, 4, 1, 247),
        (0, 4, 2, 255),
        (0, 1, 0, 248),
        (0, 0, 0, 255),
        (0, 7, 0, 254),
        (0, 8, 0, 255),
        (0, 5, 1, 255),
    ] {
        let entry = StackMapEntry::shortest(delta, &previous, &frame(locals, stack));
        assert_eq!(entry.frame_type(), Some(frame_type));
        assert_eq!(entry.change.apply(&previous)?, frame(locals, stack));
        let table = StackMapTable { entries: vec![entry] };
        assert_eq!(StackMapTable::decode(&table.encode()?)?, table);
    }
    assert!(Change::Chop(3).apply(&frame(2, 0)).is_err());
    assert!(
        StackMapTable { entries: vec![StackMapEntry { offset_delta: 64, change: Change::Same }] }.encode().is_err()
    );
    Ok(())
}
