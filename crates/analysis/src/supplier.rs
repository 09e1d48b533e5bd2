//! What the analysis asks of the rest of the linker.

use std::rc::Rc;

use cortado_abi::Provided;
use cortado_image::Image;
use cortado_ir::{ClassId, Constant, FieldId, Function, Initializer, MethodId, ObjectId, Program};
use cortado_universe::{Error, Universe};

/// Supplies code, and runs code at build time. Any of these calls may load classes and add to the build-time heap.
pub trait Supplier<'a> {
    fn universe(&self) -> &Universe<'a>;

    fn image(&self) -> &Image;

    fn parts_mut(&mut self) -> (&mut Universe<'a>, &mut Image);

    /// The method's code. An import has none.
    fn body(&mut self, method: MethodId) -> Result<Option<Rc<Function>>, Error>;

    /// Drops the supplier's copy of the code, which the analysis is about to rewrite.
    fn release_body(&mut self, method: MethodId);

    /// Initialises the class at build time if possible. Otherwise returns the code that does so at run time.
    fn initialize(&mut self, class: ClassId) -> Result<Option<Initializer>, Error>;

    /// The result of a call with constant arguments, if it can run at build time.
    fn fold(&mut self, method: MethodId, args: &[Constant]) -> Result<Option<Constant>, Error>;

    /// What a build-time object holds in a field; `None` if that depends on class numbers, or it has no such field.
    fn read_field(&mut self, object: ObjectId, field: FieldId) -> Result<Option<Constant>, Error>;

    /// Gives a `@Provided` field of a class object its value, now that classes have their numbers.
    fn provide(&mut self, mirror: ObjectId, field: FieldId, provided: Provided) -> Result<(), Error>;

    fn universe_mut(&mut self) -> &mut Universe<'a> {
        self.parts_mut().0
    }

    fn program<'s>(&'s self) -> &'s Program
    where
        'a: 's,
    {
        &self.universe().program
    }

    fn program_mut<'s>(&'s mut self) -> &'s mut Program
    where
        'a: 's,
    {
        &mut self.universe_mut().program
    }

    fn mirror(&mut self, class: ClassId) -> Result<ObjectId, Error> {
        let (universe, image) = self.parts_mut();
        image.mirror(universe, class)
    }

    fn read_static(&mut self, field: FieldId) -> Result<Constant, Error> {
        let (universe, image) = self.parts_mut();
        image.read_static(universe, field)
    }
}
