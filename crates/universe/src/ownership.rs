//! Decides whose a class is.

use cortado_classpath::Origin;

use crate::info::Owner;
use crate::unit::{Provenance, Unit};

pub(crate) struct Ownership {
    entry_classes: Vec<String>,
}

impl Ownership {
    pub fn new(entry_classes: Vec<String>) -> Self {
        Ownership { entry_classes }
    }

    pub fn owner(&self, name: &str, unit: &Unit<'_>) -> Owner {
        fn root(name: &str) -> impl Iterator<Item = &str> {
            name.rsplit_once('/').map_or("", |(package, _)| package).split('/').take(2)
        }
        match (unit.module(), &unit.provenance) {
            (Some("java.base"), _) => Owner::JavaBase,
            (Some(_), _) => Owner::OtherJdk,
            (None, Provenance::ClassPath(Origin::File(_))) => Owner::User,
            _ if self.entry_classes.iter().any(|entry| root(entry).eq(root(name))) => Owner::User,
            _ => Owner::Dependency,
        }
    }
}
