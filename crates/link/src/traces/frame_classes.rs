//! Links the class objects that a `StackWalker` may be asked for.

use cortado_abi as abi;
use cortado_analysis::Supplier;
use cortado_ir::ClassId;
use cortado_universe::Error;
use indexmap::IndexSet;

use super::has_frames;
use crate::supplier::ProgramAnalysis;

#[derive(Default)]
pub struct FrameClasses {
    classes: IndexSet<ClassId>,
    /// How many of the reachable methods have been seen.
    seen: usize,
}

impl FrameClasses {
    /// Lists the class of each reachable method, if the program reads that list. Returns whether it has grown.
    pub fn extend(&mut self, analysis: &mut ProgramAnalysis<'_>) -> Result<bool, Error> {
        if analysis.supplier.universe().loaded(abi::frame_classes::CLASS).is_none() {
            return Ok(false);
        }
        let list = analysis.supplier.universe_mut().known_field(abi::frame_classes::LINKED)?;
        let (reached, universe) = (analysis.reached(), analysis.supplier.universe());
        if !universe.program[list].is_read {
            return Ok(false);
        }
        let (before, new) = (self.classes.len(), &reached[std::mem::replace(&mut self.seen, reached.len())..]);
        self.classes.extend(new.iter().filter(|&&it| has_frames(universe, it)).map(|&it| universe.program[it].class));
        if self.classes.len() == before {
            return Ok(false);
        }
        let (universe, image) = analysis.supplier.parts_mut();
        let array = image.class_array(universe, &self.classes.iter().copied().collect::<Vec<_>>())?;
        image.set_static(universe, list, array);
        Ok(true)
    }
}
