//! Shows the program's constants to the runtime's `@ForEachConstant` hooks, which link what those may name.

use std::rc::Rc;

use cortado_abi as abi;
use cortado_analysis::Supplier;
use cortado_front::Front;
use cortado_ir::{Constant, ObjectId};
use cortado_reach::{Finding, Reason, TextSource};
use cortado_universe::{ConstantHook, Error, Universe};

use crate::causes::{Cause, Causes};
use crate::supplier::{CodeSupplier, ProgramAnalysis};

pub struct ConstantHooks {
    /// If false, a hook that guesses sees none of the application's literals.
    guesses: bool,
    /// How many constants each hook has seen.
    offered: Vec<usize>,
}

impl ConstantHooks {
    pub fn new(guesses: bool) -> Self {
        ConstantHooks { guesses, offered: Vec::new() }
    }

    /// Shows new constants to the hooks whose tables the program reads. Returns whether there were any.
    pub fn offer(&mut self, analysis: &mut ProgramAnalysis<'_>, causes: &mut Causes) -> Result<bool, Error> {
        for string in analysis.supplier.front.image.take_promoted_literals() {
            if analysis.is_included(string) {
                analysis.add_literal(string);
            }
        }
        let hooks = analysis.supplier.universe().literal_hooks().to_vec();
        self.offered.resize(hooks.len(), 0);
        let mut has_offered = false;
        for (hook, offered) in hooks.iter().zip(&mut self.offered) {
            if is_table_read(analysis.supplier.universe(), hook) {
                while let Some(constant) = constant_for(analysis, hook, self.guesses, *offered) {
                    *offered += 1;
                    let text = || literal_text(&analysis.supplier.front, constant);
                    if !is_of_interest(hook, text) || analysis.supplier.is_left_out(text) {
                        continue;
                    }
                    let first_object = analysis.supplier.program().heap.objects.next_key();
                    let CodeSupplier { front, evaluator, .. } = &mut analysis.supplier;
                    evaluator.call(front, hook.method, &[Constant::Object(constant)])?;
                    let source = causes.source_of_text(constant);
                    causes.record(&front.universe.program, first_object, || cause(front, hook, constant, source));
                    has_offered = true;
                }
            }
        }
        Ok(has_offered)
    }
}

/// Counts a text from the command line, or from reachability metadata, among the application's literals.
pub fn add_requested_text(
    analysis: &mut ProgramAnalysis<'_>,
    causes: &mut Causes,
    text: &str,
    source: Rc<str>,
) -> Result<(), Error> {
    let (universe, image) = analysis.supplier.parts_mut();
    let string = image.string(universe, text)?;
    image.note_application_constant(string);
    image.note_lookup_name(string);
    analysis.add_literal(string);
    causes.record_requested_text(string, source);
    Ok(())
}

/// Why a hook has linked something. `source` is the flag or file that the constant came from, if any.
fn cause(front: &Front<'_>, hook: &ConstantHook, constant: ObjectId, source: Option<Rc<str>>) -> Cause {
    let finding = match front.image.text(&front.universe, Constant::Object(constant)) {
        Some(text) => Finding::MatchedByHook(TextSource::String(constant, text.into()), hook.method),
        None => Finding::ShownToHook(constant, hook.method),
    };
    let reason = match source {
        Some(source) => Reason::from(Finding::Configured(source)).and(finding),
        None => finding.into(),
    };
    Cause { reason, request: None }
}

/// The characters of a constant that is a string literal.
fn literal_text(front: &Front<'_>, constant: ObjectId) -> Option<String> {
    front.image.is_literal(constant).then(|| front.image.text(&front.universe, Constant::Object(constant)))?
}

fn is_of_interest(hook: &ConstantHook, text: impl FnOnce() -> Option<String>) -> bool {
    hook.parts.is_empty() || text().is_none_or(|text| hook.parts.iter().any(|part| text.contains(part)))
}

fn is_table_read(universe: &Universe<'_>, hook: &ConstantHook) -> bool {
    let table = universe.declared_field(universe.program[hook.method].class, &hook.table, None);
    table.is_some_and(|table| universe.program[table].is_read)
}

/// One of the string literals, or of the build-time objects of whichever other class the hook takes.
fn constant_for(analysis: &ProgramAnalysis<'_>, hook: &ConstantHook, guesses: bool, index: usize) -> Option<ObjectId> {
    let universe = analysis.supplier.universe();
    let class = universe.declared_type(hook.method, Some(0))?;
    if &*universe.program[class].name != abi::string::CLASS {
        return analysis.objects_of(class).get(index).copied();
    }
    let literals = analysis.literals();
    let shown = match (guesses || !hook.is_guess, hook.skips_jdk) {
        (true, false) => &literals.all,
        (true, true) => &literals.of_application,
        (false, false) => &literals.requested_or_of_jdk,
        (false, true) => &literals.requested,
    };
    shown.get_index(index).copied()
}
