//! Class objects, which the compiler calls *mirrors*. `cortado-reflect` fills in their fields.

use cortado_abi as abi;
use cortado_ir::{ClassId, Constant, ObjectId};
use cortado_universe::{Error, Universe};
use rustc_hash::FxHashMap;

use super::{Image, Write};
use crate::objects;

#[derive(Default)]
pub(super) struct Mirrors {
    classes: FxHashMap<ObjectId, ClassId>,
    arrays: FxHashMap<Vec<ClassId>, ObjectId>,
}

impl Image {
    pub fn mirror(&mut self, universe: &mut Universe<'_>, class: ClassId) -> Result<ObjectId, Error> {
        if let Some(mirror) = universe.program[class].mirror {
            return Ok(mirror);
        }
        let mirror_class = universe.class(abi::class::CLASS)?;
        let mirror = objects::allocate(universe, mirror_class);
        universe.program.classes[class].mirror = Some(mirror);
        self.mirrors.classes.insert(mirror, class);
        // `Class.arrayType` must find this class object at run time, and not create a second one.
        if let Some(component) = universe.program[class].component() {
            let (component, field) =
                (self.mirror(universe, component)?, universe.known_field(abi::class::ARRAY_CLASS)?);
            objects::write_field(universe, component, field, Constant::Object(mirror));
            self.log(Write::Field(component, field));
        }
        Ok(mirror)
    }

    /// The class that a class object stands for.
    pub fn mirrored(&self, mirror: Constant) -> Option<ClassId> {
        self.mirrors.classes.get(&mirror.object()?).copied()
    }

    /// The one `Class[]` with these elements.
    pub fn class_array(&mut self, universe: &mut Universe<'_>, classes: &[ClassId]) -> Result<Constant, Error> {
        if let Some(&array) = self.mirrors.arrays.get(classes) {
            return Ok(Constant::Object(array));
        }
        let mirrors: Result<Vec<_>, _> =
            classes.iter().map(|&class| self.mirror(universe, class).map(Constant::Object)).collect();
        let component = universe.class(abi::class::CLASS)?;
        let array = objects::reference_array(universe, component, &mirrors?)?;
        self.mirrors.arrays.insert(classes.to_vec(), array);
        Ok(Constant::Object(array))
    }
}
