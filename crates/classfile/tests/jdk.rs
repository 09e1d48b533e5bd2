//! Reads and writes every class of the installed JDKs, whole and damaged.

use cortado_classfile::attribute::*;
use cortado_classfile::{Attribute, Attributes, ClassBuilder, ClassFile, ConstantPool, Result};
use cortado_classpath::Jdk;

fn images() -> Vec<Jdk> {
    let installed = cortado_testkit::Jdk::installed().unwrap();
    installed.iter().map(|jdk| Jdk::locate(Some(&jdk.home)).unwrap()).collect()
}

#[test]
fn writing_what_was_read_gives_the_same_bytes() {
    for jdk in images() {
        let classes: Vec<_> = jdk.entries().into_iter().filter(|entry| entry.class_name().is_some()).collect();
        assert!(classes.len() > 20_000);
        for entry in classes {
            let bytes = entry.read().unwrap().bytes;
            let class = ClassFile::parse(bytes).unwrap();
            assert_eq!(Some(&*class.name), entry.class_name());
            assert!(ClassBuilder::from(&class).to_bytes().unwrap() == bytes, "{entry:?}");
            recode_class(&class).unwrap_or_else(|error| panic!("{entry:?}: {error}"));
        }
    }
}

#[test]
fn damaged_classes_are_refused_or_written_back_unchanged() {
    let jdk = images().pop().unwrap();
    let mut random = fastrand::Rng::with_seed(3);
    let (mut refused, mut accepted) = (0, 0);
    for name in ["java/lang/Deprecated", "java/util/Optional", "java/time/Month", "module-info"] {
        let original = jdk.find_in_module("java.base", &format!("{name}.class")).unwrap().unwrap().bytes;
        for length in 0..original.len() {
            assert!(ClassFile::parse(&original[..length]).unwrap_err().offset().is_some_and(|offset| offset <= length));
        }
        for _ in 0..5_000 {
            let mut bytes = original.to_vec();
            bytes[random.usize(..original.len())] = random.u8(..);
            let Ok(class) = ClassFile::parse(&bytes) else {
                refused += 1;
                continue;
            };
            accepted += 1;
            assert!(ClassBuilder::from(&class).to_bytes().unwrap() == bytes);
            let errors = (0..=class.pool.count()).filter_map(|index| class.pool.loadable(index).err());
            for error in errors.chain(recode_class(&class).err()) {
                assert!(error.offset().is_some_and(|offset| offset <= bytes.len()), "{error}");
            }
        }
    }
    assert!(refused > 1_000 && accepted > 1_000);
}

/// Decodes every attribute and instruction, and checks that each attribute encodes to its own bytes.
fn recode_class(class: &ClassFile<'_>) -> Result<()> {
    let fields = class.fields.iter().map(|field| field.attributes);
    let methods = class.methods.iter().map(|method| method.attributes);
    fields.chain(methods).chain([class.attributes]).try_for_each(|table| recode_table(table, &class.pool))
}

fn recode_table(table: Attributes<'_>, pool: &ConstantPool<'_>) -> Result<()> {
    macro_rules! recode_each {
        ($($type:ident)*) => { for attribute in table.iter() { $(recode::<$type>(&attribute, pool)?;)* } };
    }
    recode_each! {
        AnnotationDefault BootstrapMethods Code ConstantValue Deprecated EnclosingMethod Exceptions InnerClasses
        LineNumberTable LocalVariableTable LocalVariableTypeTable MethodParameters Module ModuleMainClass ModulePackages
        NestHost NestMembers PermittedSubclasses Record RuntimeInvisibleAnnotations RuntimeInvisibleParameterAnnotations
        RuntimeInvisibleTypeAnnotations RuntimeVisibleAnnotations RuntimeVisibleParameterAnnotations
        RuntimeVisibleTypeAnnotations Signature SourceFile Synthetic
    }
    let Some(code) = table.get::<Code>(pool)? else { return Ok(()) };
    code.instructions().try_for_each(|instruction| instruction.map(drop))?;
    recode_table(code.attributes, pool)
}

fn recode<'a, T: Standard<'a>>(attribute: &Attribute<'a>, pool: &ConstantPool<'_>) -> Result<()> {
    if attribute.is_named(pool, T::NAME) {
        assert_eq!(attribute.decode::<T>()?.encode()?, attribute.data, "{}", T::NAME);
    }
    Ok(())
}
