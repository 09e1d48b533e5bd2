//! Connects the generated bindings of a WIT world to the classes that serve its exports.

use cortado_abi::NO_ARG_CONSTRUCTOR;
use cortado_front::Invocation;
use cortado_ir::{ClassId, MethodId};
use cortado_universe::{Error, Fallible};
use rustc_hash::FxHashMap;

use super::Glue;
use super::declared::explain;
use crate::settings::Implementation;

impl Glue<'_, '_> {
    /// Gives each factory its code.
    pub fn define_implementations(&mut self) -> Result<(), Error> {
        let mut getters = FxHashMap::default();
        for implementation in &self.settings.implementations {
            let defined = self.define_factory(implementation, &mut getters);
            defined.map_err(|failure| explain(failure, implementation.class.replace('/', ".")))?;
        }
        Ok(())
    }

    /// A class that serves several exports has one instance, which the first of them keeps. `getters` has its method.
    fn define_factory(&mut self, wanted: &Implementation, getters: &mut FxHashMap<ClassId, MethodId>) -> Fallible<()> {
        let class = self.universe.class(&wanted.class)?;
        let constructor = self.universe.find_method(class, NO_ARG_CONSTRUCTOR)?;
        let (factory, getter) = (self.static_method(&wanted.factory)?, self.static_method(&wanted.getter)?);
        let keeper = *getters.entry(class).or_insert(getter);
        self.universe.methods[factory].source = self.recipes.source(move |emitter| {
            let instance = if keeper == getter {
                emitter.invoke(constructor, Invocation::New(class), &[])?
            } else {
                let shared = emitter.call_static(keeper, &[]);
                emitter.cast(shared, class)?
            };
            emitter.ret(instance);
            Ok(())
        });
        Ok(())
    }
}
