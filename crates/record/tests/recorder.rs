//! The recorder fits each JDK.

use cortado_classfile::{ClassFile, Constant};
use cortado_classpath::ClassPath;
use cortado_frames::{ClassPathHierarchy, Verdict, verify_class};
use cortado_record::Recorder;
use cortado_testkit::Jdk;

#[test]
fn every_hook_finds_its_methods_and_leaves_valid_classes() {
    for jdk in Jdk::installed().unwrap().into_iter().chain(Jdk::sampled().unwrap()) {
        let jdk = cortado_classpath::Jdk::locate(Some(&jdk.home)).unwrap();
        let class_path = ClassPath::new(jdk, &[] as &[&str]).unwrap();
        let Recorder { modules, unmatched } = Recorder::new(&class_path).unwrap();
        assert_eq!(unmatched, [""; 0], "{:?}", class_path.jdk());
        assert!(modules.keys().eq(["java.base", "java.logging", "java.xml", "jdk.unsupported"]));

        let classes = modules.values().flat_map(|classes| classes.values());
        let classes: Vec<ClassFile<'_>> = classes.map(|bytes| ClassFile::parse(bytes).unwrap()).collect();
        let hierarchy = (classes.clone(), ClassPathHierarchy::new(&class_path));
        for class in &classes {
            assert_eq!(verify_class(class, &hierarchy), Verdict::Valid, "{}", class.name);
            let has_call_sites = class.pool.iter().any(|(_, constant)| matches!(constant, Constant::InvokeDynamic(..)));
            assert!(!has_call_sites || !class.name.starts_with("cortado/"), "{} has a lambda", class.name);
        }
    }
}
