//! What registering a bean costs a program that never looks into one.

use crate::sandbox::{Sandbox, program};

#[test]
fn registering_beans_links_no_introspection() {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &program("platform/RegisteredBeans"));
    sandbox.succeeds("build classes -Os -o app.wasm");
    let size = sandbox.read("app.wasm").len();
    assert!(size < 120_000, "{size} bytes");
}

#[test]
fn an_interface_that_is_not_compliant_is_refused_all_the_same() {
    let sandbox = Sandbox::new();
    sandbox.add_members(
        r#"public interface OddMXBean { Object getValue(); }
        public static void main(String[] args) throws Exception {
            OddMXBean bean = () -> 1;
            java.lang.management.ManagementFactory.getPlatformMBeanServer()
                    .registerMBean(bean, new javax.management.ObjectName("a:b=c"));
        }"#,
    );
    sandbox.succeeds("build A.java -o A.wasm");
    let outcome = sandbox.node("A.mjs");
    assert!(outcome.status == 1 && outcome.stderr.contains("NotCompliantMBeanException"), "{}", outcome.stderr);
}
