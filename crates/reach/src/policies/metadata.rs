//! What any class whose class object the program holds gets, whatever its rank.

use cortado_abi::{Demands, MemberKind};
use cortado_classfile::ClassFlags;
use cortado_universe::Error;

use super::{Input, Policy};
use crate::reason::Finding;
use crate::request::Request;

pub struct Metadata;

impl Policy for Metadata {
    fn decide(&mut self, input: &mut Input<'_>) -> Result<(), Error> {
        for held in &input.evidence.held {
            let (class, description) = (held.class, input.facts.class(held.class));
            // The JDK reads an annotation type's elements even if nothing has that annotation.
            if input.demands(Demands::ANNOTATIONS) && description.flags.contains(ClassFlags::ANNOTATION) {
                input.request(Request::ListAll(class, MemberKind::Method), Finding::AnnotationType(class));
                for element in input.facts.members(class, MemberKind::Method)?.iter().filter(|it| it.is_accessible) {
                    input.request(Request::GrantAll(element.member), Finding::AnnotationType(class));
                }
            }
            // This links no code that the program lacks, and lets `Class.forName` initialise the class on time.
            if held.is_initialized && description.is_on_class_path() {
                input.request(Request::GrantInitializer(class), Finding::Initialized(class));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scenario::check;

    const CLASSES: &str = "
        class a/Tag dependency interface annotation
          public abstract value ()I
        class a/Driver dependency";

    #[test]
    fn table() {
        for (evidence, expected) in [
            (
                "demands ANNOTATIONS\n held a/Tag",
                "reflection may list the methods of a.Tag\n reflection may use a.Tag.value()I",
            ),
            ("demands FIELDS\n held a/Tag", ""),
            ("demands ANNOTATIONS\n held a/Driver", ""),
            ("held a/Driver initialized", "Class.forName may initialise a.Driver"),
        ] {
            check(Metadata, &[CLASSES, evidence], expected);
        }
    }
}
