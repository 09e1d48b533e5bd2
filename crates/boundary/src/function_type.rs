//! The types of the synthetic functions at the boundary.

use cortado_abi as abi;
use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, MethodId};
use cortado_universe::{Error, Source, Universe};

#[derive(Clone, Copy)]
pub struct FunctionType<'s> {
    pub receiver: Option<ClassId>,
    pub params: &'s [ClassId],
    pub result: ClassId,
}

impl<'s> FunctionType<'s> {
    pub fn function(params: &'s [ClassId], result: ClassId) -> Self {
        FunctionType { receiver: None, params, result }
    }

    pub fn method(receiver: ClassId, params: &'s [ClassId], result: ClassId) -> Self {
        FunctionType { receiver: Some(receiver), params, result }
    }

    pub fn all_params(self) -> Vec<ClassId> {
        [self.receiver.as_slice(), self.params].concat()
    }

    /// Adds a static method of this type to the runtime's class `Bridge`.
    pub fn define<'a>(self, universe: &mut Universe<'a>, name: &str, source: Source<'a>) -> Result<MethodId, Error> {
        let params: String = self.all_params().into_iter().map(|class| universe.descriptor_of(class)).collect();
        let descriptor = format!("({params}){}", universe.descriptor_of(self.result));
        let bridge = universe.class(abi::bridge::CLASS)?;
        Ok(universe.define_unlisted(bridge, (name, &descriptor), MethodFlags::STATIC, source)?)
    }
}
