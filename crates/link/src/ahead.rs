//! Does on a second core what the linker is likely to need soon.
//!
//! The work only fills caches whose contents depend on nothing but the class path, so how far it gets cannot change the
//! module.

use std::sync::Arc;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

use cortado_classpath::{ClassPath, Input};
use cortado_universe::Verdicts;

/// Runs `link`, and meanwhile verifies the classes of the inputs and lists the JDK's files.
pub fn with_work_ahead<'a, T>(class_path: &'a ClassPath, link: impl FnOnce(&Arc<Verdicts<'a>>) -> T) -> T {
    let verdicts = &Arc::new(Verdicts::new(class_path));
    // A program without a JAR is mostly linked before the work would pay.
    if rayon::current_num_threads() == 1 || !class_path.elements().iter().any(Input::is_archive) {
        return link(verdicts);
    }
    let (linking, linked) = mpsc::channel::<()>();
    thread::scope(|scope| {
        // Without the thread, the linker does the work itself.
        _ = thread::Builder::new().spawn_scoped(scope, move || {
            let is_wanted = || linked.try_recv() == Err(TryRecvError::Empty);
            let names = class_path.input_classes().unwrap_or_default();
            names.iter().take_while(|_| is_wanted()).for_each(|name| verdicts.prepare(name));
            if is_wanted() {
                class_path.jdk().entries();
            }
        });
        let _linking = linking;
        link(verdicts)
    })
}
