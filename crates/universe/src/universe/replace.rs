//! Applies the user's `@Replace`, `@Partial`, `@Import` and `@WasmTextCode` to classes as they load.

use std::rc::Rc;

use cortado_abi::{self as abi, CONSTRUCTOR};
use cortado_classfile::MethodFlags;
use cortado_ir::{ClassId, MethodId};

use super::Universe;
use crate::declarations::{Declaration, DeclarationId, Declarations, Directive, split_method};
use crate::error::{Error, Fallible, optional};
use crate::info::{Foreign, Source};
use crate::jwebassembly::{DOM_STRING, TO_DOM_STRING};
use crate::unit::Unit;

impl<'a> Universe<'a> {
    pub fn declarations(&self) -> Rc<Declarations> {
        self.overlay.declarations.clone()
    }

    pub fn annotated_class(&mut self, declaration: &Declaration) -> Fallible<ClassId> {
        let name = self.overlay.renamed(&declaration.class).to_owned();
        self.class(&name)
    }

    pub fn annotated_method(&mut self, declaration: &Declaration) -> Fallible<MethodId> {
        let class = self.annotated_class(declaration)?;
        let (unit, index) = self.annotated_code(declaration)?;
        let member = &unit.file.methods[index];
        self.find_method(class, (&member.name, &unit.descriptor(member.descriptor.clone())))
    }

    /// Whether any constructor is replaced by a static factory method.
    pub fn has_factories(&self) -> bool {
        !self.overlay.factories.is_empty() || !self.views.is_empty()
    }

    /// The static method that `@Replace` or `@JsConstructor` puts in the place of `new` with this constructor.
    pub fn factory_for(&mut self, constructor: MethodId) -> Fallible<Option<MethodId>> {
        match self.overlay.factories.get(&constructor) {
            Some(&id) => self.annotated_method(&self.declarations()[id]).map(Some),
            None => self.view_factory(constructor),
        }
    }

    /// The class file of an annotated method, and its index there.
    fn annotated_code(&self, declaration: &Declaration) -> Fallible<(Unit<'a>, usize)> {
        let unit = self.read(&declaration.class)?;
        let index = declaration.method.as_ref().and_then(|method| {
            unit.file.methods.iter().position(|have| have.name == method.name && have.descriptor == method.descriptor)
        });
        Ok((unit, index.ok_or_else(|| declaration.error("the method is not in its class"))?))
    }

    /// Loads the targets of all replacements, so that one that matches nothing is an error even if nothing uses it.
    pub fn check_overlay(&mut self) -> Result<(), Error> {
        for declaration in self.declarations().values() {
            let (Directive::Replace(target) | Directive::Partial(target)) = &declaration.directive else { continue };
            let class = split_method(target).map_or_else(|| target.replace('.', "/"), |(class, _)| class);
            let exists = self.class_path.find_class(&class)?.is_some();
            if !exists || optional(self.class(&class))?.is_none() {
                return Err(declaration.error(format!("its target {target} matches nothing: {class} cannot be loaded")));
            }
        }
        Ok(())
    }

    /// Applies the user's annotations to a newly loaded class.
    pub(super) fn apply_overlay(&mut self, class: ClassId) -> Fallible<()> {
        let declarations = self.declarations();
        for index in self.overlay.by_target.get(&*self.program[class].name).cloned().unwrap_or_default() {
            let declaration = &declarations[index];
            match &declaration.directive {
                Directive::Partial(_) => self.merge(class, declaration)?,
                Directive::Replace(target) => self.replace(class, target, index)?,
                _ => {
                    let method = self.annotated_method(declaration)?;
                    self.set_source(method, Source::Foreign(Foreign::Declared(index)));
                }
            }
        }
        Ok(())
    }

    /// The interface that a class implements besides those in its class file.
    pub(super) fn jwebassembly_interface(&mut self, class: &str) -> Fallible<Option<ClassId>> {
        let interface = if class == abi::string::CLASS { optional(self.class(DOM_STRING))? } else { None };
        Ok(interface.filter(|&interface| self.is_interface(interface)))
    }

    /// Replaces `JSObject.domString` if that is in the newly loaded class.
    pub(super) fn adapt_jwebassembly(&mut self, class: ClassId) -> Fallible<()> {
        if &*self.program[class].name == TO_DOM_STRING.class
            && let Some(method) = self.declared_method(class, TO_DOM_STRING.signature())?
            && self.is_static(method)
        {
            self.methods[method].source = Source::Identity;
        }
        Ok(())
    }

    fn merge(&mut self, class: ClassId, declaration: &Declaration) -> Fallible<()> {
        let unit = Rc::new(self.read(&declaration.class)?);
        for field in &unit.file.fields {
            let descriptor = unit.descriptor(field.descriptor.clone());
            if self.declared_field(class, &field.name, Some(&descriptor)).is_none() {
                self.define_field(class, &field.name, &descriptor, field.flags)?;
            }
        }
        for (index, member) in unit.file.methods.iter().enumerate().filter(|(_, m)| !m.name.starts_with('<')) {
            let signature = (&*member.name, &*unit.descriptor(member.descriptor.clone()));
            let source = Source::of(&unit, index);
            match self.declared_method(class, signature)? {
                Some(method) if self.is_static(method) != member.flags.contains(MethodFlags::STATIC) => {
                    let target = self.program.method_name(method);
                    return Err(declaration
                        .error(format!("only one of {} and {target} is static", member.name))
                        .into());
                }
                Some(_) if matches!(source, Source::Absent) => {}
                Some(method) => self.set_source(method, source),
                None => _ = self.define_method(class, signature, member.flags, source)?,
            }
        }
        Ok(())
    }

    fn replace(&mut self, class: ClassId, target: &str, index: DeclarationId) -> Fallible<()> {
        let declaration = self.overlay.declarations[index].clone();
        let unmatched = || declaration.error(format!("its target {target} matches nothing: there is no such method"));
        let (_, signature) = split_method(target).ok_or_else(unmatched)?;
        let method = self.declared_method(class, signature)?.ok_or_else(unmatched)?;
        let (mut unit, member) = self.annotated_code(&declaration)?;
        let is_static = unit.file.methods[member].flags.contains(MethodFlags::STATIC);
        let own = unit.descriptor(unit.file.methods[member].descriptor.clone());
        let receiver = self.descriptor_of(class);
        let is_factory = is_static && signature.0 == CONSTRUCTOR && !own.ends_with(")V");
        let expected = match (is_static, self.is_static(method)) {
            _ if is_factory => signature.1.replace(")V", &format!("){receiver}")),
            (true, false) => signature.1.replacen('(', &format!("({receiver}"), 1),
            (false, true) => return Err(declaration.error(format!("to replace {target}, it must be static")).into()),
            _ => signature.1.to_owned(),
        };
        if own != expected {
            return Err(declaration.error(format!("to replace {target}, it must have the type {expected}")).into());
        }
        if is_factory {
            self.overlay.factories.insert(method, index);
        } else if is_static {
            self.set_source(method, Source::Replaced(index));
        } else {
            // In the replacement's code, `this` is an instance of the target class.
            let renames = Rc::make_mut(unit.renames.get_or_insert_default());
            renames.insert(declaration.class.clone(), self.program[class].name.to_string());
            self.set_source(method, Source::Bytecode(Rc::new(unit), member));
        }
        Ok(())
    }

    fn set_source(&mut self, method: MethodId, source: Source<'a>) {
        let info = &mut self.methods[method];
        (info.source, info.service) = (source, None);
        info.flags -= MethodFlags::NATIVE | MethodFlags::ABSTRACT;
    }
}
