//! Numbers the instantiated classes, and fills in what depends on their numbers.

use cortado_ir::{ClassId, Constant};

use super::Flow;
use crate::error::Error;
use crate::names::CLASS;

impl Flow<'_> {
    pub(super) fn number_classes(&mut self) -> Result<(), Error> {
        let world = &mut self.world;
        let mut numbered = self.heap.instantiated.clone();
        // Preorder, with siblings that implement the same interfaces together, so that interfaces get ranges too.
        numbered.sort_by_cached_key(|&class| {
            let mut path: Vec<_> =
                world.program.lineage(class).map(|above| (world.classes[above].interfaces.clone(), above)).collect();
            path.reverse();
            path
        });
        world.program.assign_numbers(numbered);

        let program = &world.program;
        let reflected = program
            .numbered
            .iter()
            .map(|&class| program[class].mirror.filter(|_| self.heap.classes[class].is_reflected));
        let mirrors: Vec<Constant> = reflected.map(Constant::from).collect();
        world.program.mirrors = Some(world.reference_array(ClassId::OBJECT, &mirrors)?);

        let class = world.class(CLASS)?;
        for field in world.program[class].fields.clone() {
            if let Some(provided) =
                world.fields[field].provided.filter(|provided| provided.is_late() && world.program[field].is_read)
            {
                self.heap.classes[class]
                    .objects
                    .iter()
                    .try_for_each(|&mirror| world.provide(mirror, field, provided))?;
            }
        }
        Ok(())
    }
}
