//! Methods whose code a closure writes, once the analysis or the interpreter asks for it.

use std::rc::Rc;

use cortado_abi::Signature;
use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, FieldId, MethodId};
use cortado_universe::{Fallible, RecipeId, Source, Universe};
use cranelift_entity::PrimaryMap;
use rustc_hash::FxHashMap;

use super::Emitter;

type Recipe<'a> = Rc<dyn Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a>;

#[derive(Default)]
pub struct Recipes<'a> {
    closures: PrimaryMap<RecipeId, Recipe<'a>>,
    /// The field that caches each dynamic constant, by its class, its bootstrap method, and its name and type.
    pub(crate) dynamic_constants: FxHashMap<(ClassId, u16, String), FieldId>,
}

impl<'a> Recipes<'a> {
    /// The source of a method whose code `recipe` writes.
    pub fn source(&mut self, recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a) -> Source<'a> {
        Source::Synthetic(self.closures.push(Rc::new(recipe)))
    }

    /// Adds a static method to `class` that only the compiler can call.
    pub fn synthesize(
        &mut self,
        universe: &mut Universe<'a>,
        class: ClassId,
        signature: Signature<'_>,
        recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a,
    ) -> Fallible<MethodId> {
        universe.define_unlisted(class, signature, MethodFlags::STATIC, self.source(recipe))
    }

    pub(crate) fn get(&self, id: RecipeId) -> Recipe<'a> {
        self.closures[id].clone()
    }
}
