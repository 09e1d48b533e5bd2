//! Gives the analysis its code, by joining the front end to the interpreter.

use std::rc::Rc;

use cortado_abi::Provided;
use cortado_analysis::{Analysis, Supplier};
use cortado_front::Front;
use cortado_image::Image;
use cortado_interpret::Evaluator;
use cortado_ir::{ClassId, Constant, FieldId, Function, Initializer, MethodId, ObjectId};
use cortado_universe::{Error, Universe};

pub struct CodeSupplier<'a> {
    pub front: Front<'a>,
    pub evaluator: Evaluator,
    /// The names that `cortado size --without` gives.
    pub left_out: &'a [String],
}

impl<'a> Supplier<'a> for CodeSupplier<'a> {
    fn universe(&self) -> &Universe<'a> {
        &self.front.universe
    }

    fn image(&self) -> &Image {
        &self.front.image
    }

    fn parts_mut(&mut self) -> (&mut Universe<'a>, &mut Image) {
        (&mut self.front.universe, &mut self.front.image)
    }

    fn body(&mut self, method: MethodId) -> Result<Option<Rc<Function>>, Error> {
        let program = &self.front.universe.program;
        let is_left_out = self.is_left_out(|| Some(program[program[method].class].java_name()));
        // A function without instructions never returns, so what follows its calls goes too.
        let empty = is_left_out.then(|| Rc::new(Function::new(method, &program[method].params)));
        Ok(self.front.body(method)?.map(|function| empty.unwrap_or(function)))
    }

    fn release_body(&mut self, method: MethodId) {
        self.front.release_body(method);
    }

    fn initialize(&mut self, class: ClassId) -> Result<Option<Initializer>, Error> {
        let is_initialized = self.evaluator.initialize(&mut self.front, class)?;
        (!is_initialized).then(|| self.front.run_time_initializer(class)).transpose()
    }

    fn fold(&mut self, method: MethodId, args: &[Constant]) -> Result<Option<Constant>, Error> {
        self.evaluator.fold(&mut self.front, method, args)
    }

    fn read_field(&mut self, object: ObjectId, field: FieldId) -> Result<Option<Constant>, Error> {
        self.front.reflector().read_field(object, field)
    }

    fn provide(&mut self, mirror: ObjectId, field: FieldId, provided: Provided) -> Result<(), Error> {
        self.front.reflector().provide(mirror, field, provided)
    }
}

impl CodeSupplier<'_> {
    /// Whether `--without` names this class, string or resource. An ordinary build never computes the name.
    pub fn is_left_out<T: AsRef<str>>(&self, name: impl FnOnce() -> Option<T>) -> bool {
        !self.left_out.is_empty() && name().is_some_and(|name| self.left_out.iter().any(|it| it == name.as_ref()))
    }
}

pub type ProgramAnalysis<'a> = Analysis<CodeSupplier<'a>>;
