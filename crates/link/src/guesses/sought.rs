//! Lookups of a constant name, which any class may be asked.

use cortado_abi::MemberKind;
use cortado_classfile::MethodFlags;
use cortado_ir::ClassId;
use cortado_universe::Error;

use super::{Guesser, Rank};

/// How far a class has been searched.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    names: usize,
    /// Static members would link code that nothing else hints at, so only those of a named class are granted.
    grants_statics: bool,
}

impl Guesser<'_, '_> {
    pub fn expose_sought(&mut self, class: ClassId) -> Result<(), Error> {
        let Some(unit) = self.universe.classes[class].unit.clone().filter(|unit| !unit.is_runtime()) else {
            return Ok(());
        };
        let grants_statics = self.rank_of(class) >= Some(Rank::Named) || self.has_literal(class);
        let progress = Progress { names: self.reflection.sought.len(), grants_statics };
        let before = self.exposure.searches.insert(class, progress).unwrap_or_default();
        let first = if before.grants_statics == grants_statics { before.names } else { 0 };
        for index in first..progress.names {
            let (sort, name) = self.reflection.sought[index].clone();
            // Looking at the class file first saves loading the types of all its members.
            let fields = unit.file.fields.iter().map(|field| &field.name);
            if fields.chain(unit.file.methods.iter().map(|method| &method.name)).any(|have| *have == name) {
                self.expose_name(class, sort, &name, grants_statics)?;
            }
        }
        Ok(())
    }

    fn expose_name(&mut self, class: ClassId, sort: MemberKind, name: &str, grants_statics: bool) -> Result<(), Error> {
        self.reflector()
            .list(class, sort, |world, declared| world.universe.member_signature(declared.member).0 == name)?;
        for declared in self.reflector().declared(class, sort)?.iter() {
            let is_wanted = self.name_of(declared.member) == name
                && (grants_statics || !declared.flags.contains(MethodFlags::STATIC));
            if is_wanted && self.reflector().is_accessible(class, declared) {
                self.reflector().grant_all(declared.member)?;
            }
        }
        Ok(())
    }
}
