//! Shows the program's constants to the runtime's `@ForEachConstant` hooks, which link what those may name.

use cortado_abi as abi;
use cortado_analysis::Supplier;
use cortado_ir::{Constant, ObjectId};
use cortado_universe::{ConstantHook, Error, Universe};

use crate::supplier::ProgramAnalysis;

#[derive(Default)]
pub struct ConstantHooks {
    /// How many constants each hook has seen.
    offered: Vec<usize>,
}

impl ConstantHooks {
    /// Shows new constants to the hooks whose tables the program reads. Returns whether there were any.
    pub fn offer(&mut self, analysis: &mut ProgramAnalysis<'_>) -> Result<bool, Error> {
        for string in analysis.supplier.front.image.take_promoted_symbols() {
            if analysis.is_included(string) {
                analysis.add_literal(string);
            }
        }
        let hooks = analysis.supplier.universe().literal_hooks().to_vec();
        self.offered.resize(hooks.len(), 0);
        let mut has_offered = false;
        for (hook, offered) in hooks.iter().zip(&mut self.offered) {
            if is_table_read(analysis.supplier.universe(), hook) {
                while let Some(constant) = constant_for(analysis, hook, *offered) {
                    *offered += 1;
                    analysis.supplier.fold(hook.method, &[Constant::Object(constant)])?;
                    has_offered = true;
                }
            }
        }
        Ok(has_offered)
    }
}

/// Counts a text from the command line, or from reachability metadata, among the application's literals.
pub fn add_requested_text(analysis: &mut ProgramAnalysis<'_>, text: &str) -> Result<(), Error> {
    let (universe, image) = analysis.supplier.parts_mut();
    let string = image.string(universe, text)?;
    image.note_application_constant(string);
    analysis.add_literal(string);
    Ok(())
}

fn is_table_read(universe: &Universe<'_>, hook: &ConstantHook) -> bool {
    let table = universe.declared_field(universe.program[hook.method].class, &hook.table, None);
    table.is_some_and(|table| universe.program[table].is_read)
}

/// One of the string literals, or of the build-time objects of whichever other class the hook takes.
fn constant_for(analysis: &ProgramAnalysis<'_>, hook: &ConstantHook, index: usize) -> Option<ObjectId> {
    let universe = analysis.supplier.universe();
    let class = universe.declared_type(hook.method, Some(0))?;
    match &*universe.program[class].name {
        abi::string::CLASS if hook.skips_jdk => analysis.literals().of_application.get_index(index).copied(),
        abi::string::CLASS => analysis.literals().all.get_index(index).copied(),
        _ => analysis.objects_of(class).get(index).copied(),
    }
}
