//! Verifies the classes of the class path (JVMS 5.4.1). As on HotSpot, the JDK's are not verified.

use cortado_abi::CLASS_INITIALIZER;
use cortado_classfile::MethodFlags;
use cortado_frames::Verdict;
use cortado_ir::ClassId;

use super::Universe;
use crate::error::LinkageKind::NoClass;
use crate::error::{Error, Fallible, Linkage};
use crate::info::Source;
use crate::unit::Unit;

impl Universe<'_> {
    /// A class whose verification needs a missing class fails to link (JVMS 5.4.1), so initialising it throws. One in
    /// which the user has replaced methods is let through, since the missing class may be what they removed.
    pub(super) fn check_linkable(&mut self, class: ClassId, unit: &Unit<'_>) -> Fallible<()> {
        if unit.is_verified.get() || !self.classes[class].methods.is_empty() {
            return Ok(());
        }
        let missing = match self.verdicts.of(&unit.file) {
            Verdict::Invalid(_) => return Ok(()),
            Verdict::Valid => None,
            // The verifier sees neither the runtime's classes nor the user's stand-ins.
            Verdict::Missing(names) => {
                names.into_iter().find(|name| self.patches.class(name).is_none() && self.overlay.stand_in(name) == name)
            }
        };
        unit.is_verified.set(true);
        if let Some(name) = missing {
            self.classes[class].missing_for_linking = Some(name.as_str().into());
            let source = Source::Throws(Linkage { kind: NoClass, message: name });
            self.define_method(class, CLASS_INITIALIZER, MethodFlags::STATIC, source)?;
            self.classes[class].has_initializers = true;
        }
        Ok(())
    }

    /// The missing class that keeps this one, or one of its supertypes, from being linked.
    pub fn missing_for_linking(&self, class: ClassId) -> Option<&str> {
        let mut with_supertypes = self.program[class].supertypes.iter().chain([&class]);
        with_supertypes.find_map(|&class| self.classes[class].missing_for_linking.as_deref())
    }

    /// An invalid class stops the build only once its code is needed.
    pub fn verify(&self, unit: &Unit<'_>) -> Result<(), Error> {
        if !unit.is_verified.replace(true)
            && let Verdict::Invalid(error) = self.verdicts.of(&unit.file)
        {
            return Err(unit.error(error));
        }
        Ok(())
    }
}
