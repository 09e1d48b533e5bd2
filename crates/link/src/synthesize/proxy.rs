//! The classes of `java.lang.reflect.Proxy`: one for each list of interfaces. A method is written when selected.

use cortado_classfile::{ClassFlags, MethodFlags};
use cortado_ir::{ClassId, Constant, Kind, MethodId, Op, Value};
use itertools::Itertools;

use crate::emitter::Emitter;
use crate::error::{Error, Fallible, optional};
use crate::names::CLASS;
use crate::reflect::Member;
use crate::world::World;

impl World<'_> {
    /// `None` if no proxy can implement these.
    pub fn proxy_class(&mut self, interfaces: &[ClassId]) -> Result<Option<ClassId>, Error> {
        if let Some(&class) = self.reflection.proxies.get(interfaces) {
            return Ok(Some(class));
        }
        if !interfaces.iter().all(|&class| self.is_interface(class)) || !interfaces.iter().all_unique() {
            return Ok(None);
        }
        let (base, first) = (self.class("java/lang/reflect/Proxy")?, interfaces.first().copied());
        let class = self.define_hidden(first.unwrap_or(base), "Proxy", base, interfaces.to_vec());
        // Unlike the compiler's other classes, it starts with zeros in its fields.
        self.classes[class].flags = ClassFlags::PUBLIC | ClassFlags::FINAL;
        self.classes[class].is_proxy = true;
        self.reflection.proxies.insert(interfaces.to_vec(), class);
        self.grant_allocator(class)?;

        // The class objects of the proxies that start with one interface form a list, which that interface heads.
        let (head, field) = (self.mirror(first.unwrap_or(base))?, self.known_field(CLASS, "nextProxy")?);
        let (mirror, rest) = (self.mirror(class)?, self.program.field_value(head, field));
        self.write_field(mirror, field, rest.unwrap_or(Constant::Null));
        self.update_mirror(first.unwrap_or(base), "nextProxy", Constant::Object(mirror))?;
        Ok(Some(class))
    }

    /// The method that the handler of `proxy` is told of when a call resolves to `method`, if it is told at all.
    pub fn proxied_method(&mut self, proxy: ClassId, method: MethodId) -> Result<Option<MethodId>, Error> {
        let (name, descriptor) = self.signature_of(method);
        if let Some(own) = self.declared_method(ClassId::OBJECT, (&name, &descriptor))?
            && self.methods[own].flags.contains(MethodFlags::PUBLIC)
        {
            return Ok(Some(own).filter(|&own| !self.methods[own].flags.contains(MethodFlags::FINAL)));
        }
        for interface in self.classes[proxy].interfaces.clone() {
            let found = optional(self.find_method(interface, (&name, &descriptor)))?;
            if let Some(found) = found.filter(|&found| !self.is_static(found)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

impl Emitter<'_, '_> {
    pub fn call_handler(&mut self, method: MethodId) -> Fallible<()> {
        // Handlers pass calls on with `Method.invoke` and `invokeDefault`.
        self.world.grant_all(Member::Method(method))?;
        let (params, ty) = (self.params(), self.world.type_of_method(method)?);
        let root = self.world.root(Member::Method(method))?;
        let arguments = if ty.params.is_empty() { self.null() } else { self.boxed_array(&params[1..], &ty.params)? };
        let args = [params[0], self.constant(Constant::Object(root)), arguments];
        let descriptor = "(Ljava/lang/reflect/Proxy;Ljava/lang/reflect/Method;[Ljava/lang/Object;)Ljava/lang/Object;";
        let result = self.call_known("cortado/runtime/reflect/Proxies", ("call", descriptor), &args)?;
        let result = self.unbox_exactly(result, ty.result)?;
        self.return_as(result, ty.result, ty.result)
    }

    /// A new `Object[]` of these values, which have these types.
    pub fn boxed_array(&mut self, values: &[Value], types: &[ClassId]) -> Fallible<Value> {
        let length = self.int(values.len() as i32);
        let array = self.new_array(ClassId::array_of(Kind::Reference), length)?;
        let elements = self.elements(Kind::Reference, array);
        for (index, (&value, &ty)) in (0..).zip(values.iter().zip(types)) {
            let args = [elements, self.int(index), self.adapt(value, ty, ClassId::OBJECT)?];
            self.effect(Op::SetElement(Kind::Reference), &args);
        }
        Ok(array)
    }
}
