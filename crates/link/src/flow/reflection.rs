//! Shows reflection what the analysis has found, whenever that has come to rest.

use cortado_ir::{Constant, ObjectId};

use super::Flow;
use super::fact::Fact;
use crate::error::Error;
use crate::names::CLASS;
use crate::reflect::{Demands, Evidence};

impl Flow<'_> {
    /// Says whether anything came of it.
    pub(super) fn expose_members(&mut self) -> Result<bool, Error> {
        let texts = self.world.take_requested_texts()?;
        texts.iter().for_each(|&text| self.add_requested_literal(text));
        let (demands, changes) = (self.demands()?, self.world.reflection.changes);
        if !demands.is_empty() || !self.world.reflection.sought.is_empty() {
            let evidence = self.evidence(demands)?;
            self.world.follow_evidence(&evidence)?;
        }
        let mut has_included = false;
        for class in self.world.reflection.mentioned.clone().into_iter().filter(|_| demands.contains(Demands::NAMES)) {
            let mirror = self.world.mirror(class)?;
            has_included |= !self.heap.is_included[mirror];
            self.include(Fact::Constant(Constant::Object(mirror)));
        }
        Ok(!texts.is_empty() || has_included || self.world.reflection.changes != changes)
    }

    /// The names of the final fields that initialisers have read at build time, but that may change at run time.
    pub(super) fn changed_finals(&self) -> Vec<String> {
        let trusted = self.world.ledger.trusted_finals.iter().copied();
        let changed = trusted
            .filter(|&field| self.heap.fields[field].updates != Fact::Never && self.world.is_changed_on_purpose(field));
        let names = changed.map(|field| self.world.program.field_name(field));
        names.filter(|name| !self.world.ledger.changed_finals.contains(name)).collect()
    }

    fn demands(&mut self) -> Result<Demands, Error> {
        let Some(class) = self.world.loaded("cortado/runtime/reflect/Demands") else { return Ok(Demands::empty()) };
        let mut demands = Demands::empty();
        for (name, demand) in Demands::all().iter_names() {
            let method = self.world.find_method(class, (&name.to_lowercase(), "()V"))?;
            demands.set(demand, self.methods[method].is_some());
        }
        Ok(demands)
    }

    fn evidence(&mut self, demands: Demands) -> Result<Evidence, Error> {
        let mirrors = &self.heap.classes[self.world.class(CLASS)?].objects;
        let classes = mirrors.iter().filter_map(|&mirror| self.world.mirrored(Constant::Object(mirror)));
        let resources = self.world.resource_contents().filter(|&contents| self.heap.is_included[contents]);
        Ok(Evidence {
            demands,
            classes: classes.map(|class| (class, self.heap.classes[class].is_instantiated)).collect(),
            literals: self.literals.all.iter().copied().collect(),
            resources: resources.collect::<Vec<ObjectId>>(),
        })
    }
}
