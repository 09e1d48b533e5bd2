//! Numbers the instantiated classes, and fills in what depends on their numbers.

use cortado_abi as abi;
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, FieldId};
use cortado_universe::Error;

use super::Analysis;
use crate::supplier::Supplier;

impl<'a, S: Supplier<'a>> Analysis<S> {
    pub(super) fn number_classes(&mut self) -> Result<(), Error> {
        let universe = self.supplier.universe_mut();
        let mut numbered = self.heap.instantiated.clone();
        // Preorder, with siblings that implement the same interfaces together, so that interfaces get ranges too.
        numbered.sort_by_cached_key(|&class| {
            let mut path: Vec<_> = universe
                .program
                .lineage(class)
                .map(|above| (universe.classes[above].interfaces.clone(), above))
                .collect();
            path.reverse();
            path
        });
        universe.program.assign_numbers(numbered);

        let program = &universe.program;
        let reflected = program
            .numbered
            .iter()
            .map(|&class| program[class].mirror.filter(|_| self.heap.classes[class].is_reflected));
        let mirrors: Vec<Constant> = reflected.map(Constant::from).collect();
        universe.program.mirrors = Some(objects::reference_array(universe, ClassId::OBJECT, &mirrors)?);

        let class = universe.class(abi::class::CLASS)?;
        let late = |&field: &FieldId| {
            let provided = universe.fields[field].provided.filter(|provided| provided.needs_class_numbers())?;
            universe.program[field].is_read.then_some((field, provided))
        };
        for (field, provided) in universe.program[class].fields.iter().filter_map(late).collect::<Vec<_>>() {
            for &mirror in &self.heap.classes[class].objects {
                self.supplier.provide(mirror, field, provided)?;
            }
        }
        Ok(())
    }
}
