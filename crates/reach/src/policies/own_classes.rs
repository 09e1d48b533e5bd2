//! A program that calls `Class.forName` with computed names can find each of the user's own classes.

use cortado_abi::Demands;
use cortado_universe::Error;

use super::{Input, Policy};
use crate::reason::Finding;
use crate::request::Request;

#[derive(Default)]
pub struct OwnClasses {
    is_done: bool,
}

impl Policy for OwnClasses {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        if input.demands(Demands::NAMES) && !std::mem::replace(&mut self.is_done, true) {
            for name in input.facts.user_class_names()? {
                // The JDK or an earlier input may have a class of the same name.
                if let Some(class) = input.facts.find(&name).filter(|&class| input.facts.class(class).is_users()) {
                    input.request(Request::MakeFindable(class), Finding::UserClass(class));
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    #[test]
    fn table() {
        let classes = "class app/Plugin user\n class lib/Codec dependency";
        check(OwnClasses::default(), &[classes, "demands NAMES"], "Class.forName may find app.Plugin");
        check(OwnClasses::default(), &[classes, "demands MENTIONED_NAMES|FIELDS"], "");
    }
}
