//! `cortado why`

use crate::sandbox::{Sandbox, own_program};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.add_classes("classes", &own_program("NeedsHelper"));
    sandbox
}

#[test]
fn shows_the_path_from_main() {
    let sandbox = sandbox();
    for name in ["NeedsHelper$Helper.help", "NeedsHelper$Helper"] {
        let path = sandbox.succeeds(&format!("why {name} classes"));
        let step = |text: &str| path.lines().position(|line| line.contains(text)).unwrap_or_else(|| panic!("{path}"));
        assert!(step("NeedsHelper.main") < step("NeedsHelper.delegate"), "{path}");
        assert!(step("NeedsHelper.delegate") < step(name), "{path}");
    }
}

#[test]
fn says_what_is_not_reached() {
    let sandbox = sandbox();
    sandbox.fails("why NeedsHelper.neverCalled classes", &["does not reach NeedsHelper.neverCalled"]);
    sandbox.fails("why java.util.zip.ZipFile classes", &["does not reach java.util.zip.ZipFile"]);
}
