//! Defines proxy classes, one for each list of interfaces. They serve `java.lang.reflect.Proxy`, and
//! `LambdaMetafactory` when it is called at run time.

use cortado_abi as abi;
use cortado_classfile::ClassFlags;
use cortado_image::objects;
use cortado_ir::{ClassId, Constant};
use cortado_universe::Error;
use itertools::Itertools;

use super::Reflector;

impl Reflector<'_, '_> {
    /// Defines the class that `Proxy` instantiates for these interfaces, if there can be one.
    pub fn define_proxy(&mut self, interfaces: &[ClassId]) -> Result<(), Error> {
        let base = self.universe.class(abi::proxy::CLASS)?;
        self.proxy_class(base, interfaces).map(drop)
    }

    /// Defines the classes that `LambdaMetafactory` instantiates for these interfaces, serializable or not.
    pub fn define_lambda_classes(&mut self, interfaces: &[ClassId]) -> Result<(), Error> {
        if !interfaces.is_empty() {
            let base = self.universe.class(abi::handle_lambda::CLASS)?;
            self.proxy_class(base, interfaces)?;
            self.proxy_class(base, &[interfaces, &[ClassId::SERIALIZABLE]].concat())?;
        }
        Ok(())
    }

    /// The subclass of `base` that implements these interfaces; `None` if no class can.
    pub fn proxy_class(&mut self, base: ClassId, interfaces: &[ClassId]) -> Result<Option<ClassId>, Error> {
        let key = (base, interfaces.to_vec());
        if let Some(&class) = self.reflection.proxies.get(&key) {
            return Ok(Some(class));
        }
        if !interfaces.iter().all(|&class| self.universe.is_interface(class)) || !interfaces.iter().all_unique() {
            return Ok(None);
        }
        let first = interfaces.first().copied();
        let class = self.universe.define_hidden(first.unwrap_or(base), "Proxy", base, interfaces.to_vec());
        // A proxy is not `SYNTHETIC`, since the analysis assumes that such a class has all its fields assigned at once.
        self.universe.classes[class].flags = ClassFlags::PUBLIC | ClassFlags::FINAL;
        self.universe.classes[class].is_proxy = true;
        self.reflection.proxies.insert(key, class);
        self.update_mirror(class, abi::class::FORWARDS_CALLS, true.into())?;
        self.grant_allocator(class)?;

        // The proxy classes with the same first interface form a linked list, which starts in that interface's class
        // object.
        let (head, field) = (
            self.image.mirror(self.universe, first.unwrap_or(base))?,
            self.universe.known_field(abi::class::NEXT_PROXY)?,
        );
        let (mirror, rest) = (self.image.mirror(self.universe, class)?, self.universe.program.field_value(head, field));
        objects::write_field(self.universe, mirror, field, rest.unwrap_or(Constant::Null));
        self.update_mirror(first.unwrap_or(base), abi::class::NEXT_PROXY, Constant::Object(mirror))?;
        Ok(Some(class))
    }
}
