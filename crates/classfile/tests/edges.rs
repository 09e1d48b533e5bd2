//! Texts, descriptors and limits at their edges.

use cortado_classfile::attribute::{AnnotationDefault, SourceFile};
use cortado_classfile::{
    Attribute, ClassBuilder, ClassFile, Constant, Error, FieldType, Loadable, MethodDescriptor, PoolBuilder, Version,
    limits, mutf8,
};

fn empty_class() -> ClassBuilder<'static> {
    let mut builder = ClassBuilder::new(Version { major: 61, minor: 0 });
    builder.class_index = builder.pool.class("Empty").unwrap();
    builder
}

#[test]
fn errors_are_one_word_and_classes_can_be_shared() {
    fn compiles_if_shareable<T: Send + Sync>() {}
    compiles_if_shareable::<(Error, ClassFile<'_>)>();
    assert_eq!(size_of::<Error>(), size_of::<usize>());
}

#[test]
fn every_utf16_unit_survives_and_malformed_text_is_refused() {
    let units: Vec<u16> = (0..=u16::MAX).rev().collect();
    assert_eq!(mutf8::decode_utf16(&mutf8::encode_utf16(units.clone())), Some(units));
    assert_eq!(*mutf8::encode("é😀"), *b"\xC3\xA9\xED\xA0\xBD\xED\xB8\x80");
    assert_eq!(mutf8::decode(b"\xC3\xA9\xED\xA0\xBD\xED\xB8\x80").unwrap(), "é😀");
    for malformed in [&b"\0"[..], b"\x80", b"\xC3", b"\xE2\x82", b"\xC3A", "😀".as_bytes()] {
        assert_eq!(mutf8::decode(malformed), None, "{malformed:?}");
    }
}

#[test]
fn constants_are_checked_for_their_kind() {
    let mut builder = empty_class();
    let long = builder.pool.intern(Constant::Long(-2)).unwrap();
    let text = builder.pool.intern(Constant::Utf8(b"\xED\xB0\x80")).unwrap();
    let string = builder.pool.intern(Constant::String(text)).unwrap();
    let bytes = builder.to_bytes().unwrap();
    let pool = ClassFile::parse(&bytes).unwrap().pool;

    assert_eq!(pool.loadable(long), Ok(Loadable::Long(-2)));
    assert_eq!(pool.string(string), Ok(vec![0xDC00]));
    assert_eq!(pool.get(long + 1).unwrap_err().message(), "constant #4 does not exist");
    let wrong = pool.class_name(long).unwrap_err();
    assert_eq!(wrong.to_string(), "constant #3 should be Class, but is Long (at byte 21 of the class file)");
}

#[test]
fn descriptors_are_parsed_strictly() {
    let deepest = "[".repeat(limits::ARRAY_DIMENSIONS) + "I";
    for valid in ["Z", "[[J", "La);", "Lé;", &deepest] {
        assert_eq!(FieldType::parse(valid).unwrap().to_string(), valid);
    }
    for invalid in ["", "V", "[", "[V", "L;", "La", "II", "é", &format!("[{deepest}")] {
        assert!(FieldType::parse(invalid).is_err(), "{invalid}");
    }
    for invalid in ["", "()", "(V)V", "(I", "I)V", "()VV", "()[V", "(La)V"] {
        assert!(MethodDescriptor::parse(invalid).is_err(), "{invalid}");
    }
    assert_eq!(MethodDescriptor::parse("(La)b;D)La)c;").unwrap().parameter_slots(), 3);
}

#[test]
fn annotation_values_nest_up_to_the_limit() {
    let decode = |arrays: usize| {
        let data = [b"[\0\x01".repeat(arrays), b"s\0\x01".to_vec()].concat();
        Attribute { name_index: 0, data: &data, file_offset: 0 }.decode::<AnnotationDefault>()
    };
    assert!(decode(limits::ANNOTATION_DEPTH - 1).is_ok());
    assert!(decode(1_000_000).unwrap_err().message().ends_with("nest more than 100 deep"));
}

#[test]
fn annotations_have_a_limit_of_size() {
    let decode = |arrays: u8| {
        let array = [b"[\xFF\xFF".to_vec(), b"s\0\x01".repeat(65_535)].concat();
        let data = [vec![b'[', 0, arrays], array.repeat(arrays.into())].concat();
        Attribute { name_index: 0, data: &data, file_offset: 0 }.decode::<AnnotationDefault>().map(drop)
    };
    assert_eq!(decode(21), Ok(()));
    assert!(decode(22).is_err_and(|error| error.is_past_limit() && error.message().ends_with("4 MiB")));
}

#[test]
fn a_long_name_counts_at_each_use() {
    let parse = |uses: usize| {
        let mut builder = empty_class();
        builder.interface_indices = vec![builder.pool.class(&"x".repeat(1 << 15)).unwrap(); uses];
        ClassFile::parse(&builder.to_bytes().unwrap()).map(drop)
    };
    assert_eq!(parse(2048), Ok(()));
    assert!(parse(2049).is_err_and(|error| error.is_past_limit() && error.message().ends_with("64 MiB")));
}

#[test]
fn the_pool_refuses_what_the_format_cannot_hold() {
    let mut pool = PoolBuilder::default();
    assert_eq!(pool.utf8(&"x".repeat(limits::UTF8_LENGTH)), Ok(1));
    assert!(pool.utf8(&"\0".repeat(limits::UTF8_LENGTH / 2 + 1)).is_err());
    (2..65_534).for_each(|index| assert_eq!(pool.intern(Constant::Integer(index.into())), Ok(index)));
    assert!(pool.intern(Constant::Long(0)).is_err());
    assert_eq!(pool.intern(Constant::Float(0)), Ok(65_534));
    assert!(pool.intern(Constant::Float(1)).is_err());
    assert_eq!(pool.intern(Constant::Integer(2)), Ok(2));
}

#[test]
fn an_attribute_is_replaced_even_if_its_name_is_in_the_pool_twice() {
    let mut builder = empty_class();
    let first = builder.pool.utf8("SourceFile").unwrap();
    let second = builder.pool.push(Constant::Utf8(b"SourceFile")).unwrap();
    builder.attributes.push(second, &first.to_be_bytes()).unwrap();
    let bytes = builder.to_bytes().unwrap();

    let mut builder = ClassBuilder::from(&ClassFile::parse(&bytes).unwrap());
    let name = builder.pool.utf8("Empty.java").unwrap();
    builder.attributes.set(&mut builder.pool, &SourceFile { name }).unwrap();
    let bytes = builder.to_bytes().unwrap();
    let class = ClassFile::parse(&bytes).unwrap();
    assert_eq!((class.attributes.iter().count(), class.source_file()), (1, Ok(Some("Empty.java".into()))));
}
