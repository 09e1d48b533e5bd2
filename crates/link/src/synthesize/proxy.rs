//! Proxy classes, one for each list of interfaces, whose methods call their superclass's `dispatch`. They serve
//! `java.lang.reflect.Proxy`, and `LambdaMetafactory` when it is called at run time. A method is written when selected.

use cortado_classfile::{ClassFlags, MethodFlags};
use cortado_ir::{ClassId, Constant, Kind, MethodId, Op, Value};
use itertools::Itertools;

use crate::emitter::Emitter;
use crate::error::{Error, Fallible, optional};
use crate::names::CLASS;
use crate::reflect::{Demands, Member};
use crate::world::World;

const PROXY: &str = "java/lang/reflect/Proxy";
const LAMBDA: &str = "cortado/runtime/invoke/HandleLambda";

impl World<'_> {
    /// Defines the kinds of proxy class that the program demands.
    pub fn define_proxies(&mut self, interfaces: &[ClassId], demands: Demands) -> Result<(), Error> {
        if demands.contains(Demands::PROXIES) {
            let base = self.class(PROXY)?;
            self.proxy_class(base, interfaces)?;
        }
        if demands.contains(Demands::LAMBDAS) && !interfaces.is_empty() {
            let base = self.class(LAMBDA)?;
            self.proxy_class(base, interfaces)?;
            self.proxy_class(base, &[interfaces, &[ClassId::SERIALIZABLE]].concat())?;
        }
        Ok(())
    }

    /// `None` if no proxy can implement these.
    pub fn proxy_class(&mut self, base: ClassId, interfaces: &[ClassId]) -> Result<Option<ClassId>, Error> {
        let key = (base, interfaces.to_vec());
        if let Some(&class) = self.reflection.proxies.get(&key) {
            return Ok(Some(class));
        }
        if !interfaces.iter().all(|&class| self.is_interface(class)) || !interfaces.iter().all_unique() {
            return Ok(None);
        }
        let first = interfaces.first().copied();
        let class = self.define_hidden(first.unwrap_or(base), "Proxy", base, interfaces.to_vec());
        // Unlike the compiler's other classes, it starts with zeros in its fields.
        self.classes[class].flags = ClassFlags::PUBLIC | ClassFlags::FINAL;
        self.classes[class].is_proxy = true;
        self.reflection.proxies.insert(key, class);
        self.update_mirror(class, "forwardsCalls", true.into())?;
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
            let is_final = self.methods[own].flags.contains(MethodFlags::FINAL);
            return Ok(Some(own).filter(|_| !is_final && self.extends_proxy(proxy)));
        }
        for interface in self.classes[proxy].interfaces.clone() {
            let found = optional(self.find_method(interface, (&name, &descriptor)))?;
            if let Some(found) = found.filter(|&found| !self.is_static(found)) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Whether this is a class of `java.lang.reflect.Proxy`, and not one of a lambda.
    pub fn extends_proxy(&self, class: ClassId) -> bool {
        self.classes[class].is_proxy && self.program[class].superclass == self.loaded(PROXY)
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
        let descriptor = "(Ljava/lang/reflect/Method;[Ljava/lang/Object;)Ljava/lang/Object;";
        let base = if self.world.extends_proxy(self.class) { PROXY } else { LAMBDA };
        let result = self.call_known(base, ("dispatch", descriptor), &args)?;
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
