//! Applies the user's annotations that change classes: `@Replace`, `@Partial`, `@Import` and `@WasmTextCode`.
//!
//! A class with `@Partial` or `@Replace` ceases to exist: wherever the inputs name it, they mean its target.

use std::rc::Rc;

use cortado_classfile::MethodFlags;
use cortado_classpath::ClassPath;
use cortado_ir::{ClassId, Function, Kind, MethodId, Op, Type};
use rustc_hash::FxHashMap;

use super::unit::Renames;
use super::{Source, Unit, World};
use crate::boundary::{Declaration, Directive, scan};
use crate::emitter::Emitter;
use crate::error::{Error, Fallible, optional};
use crate::names::{CONSTRUCTOR, Signature};

#[derive(Default)]
pub struct Overlay {
    declarations: Rc<[Declaration]>,
    /// The indices of the declarations that change each class, in the order in which they apply.
    by_target: FxHashMap<String, Vec<usize>>,
    pub(super) renames: Option<Rc<Renames>>,
    /// The class whose file is read for each replaced one.
    stand_ins: FxHashMap<String, String>,
    /// The declaration of the factory that replaces each constructor.
    factories: FxHashMap<MethodId, usize>,
}

/// The changes to one class, in the order in which they are made.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Merge,
    Import,
    Replace,
}

/// The parts of `a/B.m(I)V`.
pub fn split_method(target: &str) -> Option<(String, Signature<'_>)> {
    let (path, descriptor) = target.split_at(target.find('(')?);
    let (class, name) = path.rsplit_once('.')?;
    Some((class.replace('.', "/"), (name, descriptor)))
}

impl Overlay {
    pub fn read(class_path: &ClassPath) -> Result<Self, Error> {
        let declarations: Rc<[Declaration]> = scan(class_path)?.into();
        let mut overlay = Overlay { declarations: declarations.clone(), ..Overlay::default() };
        let mut renames = Renames::default();
        let mut replaced = FxHashMap::default();
        for declaration in declarations.iter() {
            if let Directive::Replace(target) = &declaration.directive
                && let Some(other) = replaced.insert(target, declaration)
            {
                return Err(declaration.error(format!("{target} is replaced by {} too", other.subject())));
            }
            if let (Directive::Replace(target) | Directive::Partial(target), None) =
                (&declaration.directive, &declaration.method)
            {
                renames.insert(declaration.class.clone(), target.replace('.', "/"));
            }
        }
        overlay.renames = (!renames.is_empty()).then(|| Rc::new(renames));
        let mut changes = Vec::new();
        for (index, declaration) in declarations.iter().enumerate() {
            let own = overlay.renamed(&declaration.class).to_owned();
            match (&declaration.directive, &declaration.method) {
                (Directive::Replace(_), None) => _ = overlay.stand_ins.insert(own, declaration.class.clone()),
                (Directive::Partial(_), _) => changes.push((Step::Merge, own, index)),
                (Directive::Import { .. } | Directive::Text(_), _) => changes.push((Step::Import, own, index)),
                (Directive::Replace(target), _) => {
                    let malformed =
                        || declaration.error(format!("@Replace needs a method like a/B.m(I)V, not {target}"));
                    changes.push((Step::Replace, split_method(target).ok_or_else(malformed)?.0, index));
                }
                _ => {}
            }
        }
        changes.sort();
        changes.into_iter().for_each(|(_, target, index)| overlay.by_target.entry(target).or_default().push(index));
        Ok(overlay)
    }

    fn renamed<'n>(&'n self, class: &'n str) -> &'n str {
        self.renames.as_ref().and_then(|renames| renames.get(class)).map_or(class, String::as_str)
    }

    /// The class whose file is read for `class`.
    pub fn stand_in<'n>(&'n self, class: &'n str) -> &'n str {
        self.stand_ins.get(class).map_or(class, String::as_str)
    }

    /// Whether the class may hold code that was written in another, and so has that one's rights too.
    pub fn mixes(&self, class: &str) -> bool {
        let moves_code = |&index: &usize| {
            matches!(self.declarations[index].directive, Directive::Replace(_) | Directive::Partial(_))
        };
        self.stand_ins.contains_key(class) || self.by_target.get(class).is_some_and(|all| all.iter().any(moves_code))
    }
}

impl<'a> World<'a> {
    pub fn declarations(&self) -> Rc<[Declaration]> {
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
        for declaration in self.declarations().iter() {
            let (Directive::Replace(target) | Directive::Partial(target)) = &declaration.directive else { continue };
            let class = split_method(target).map_or_else(|| target.replace('.', "/"), |(class, _)| class);
            let exists = self.class_path.find_class(&class)?.is_some();
            if !exists || optional(self.class(&class))?.is_none() {
                return Err(declaration.error(format!("its target {target} matches nothing: {class} cannot be loaded")));
            }
        }
        Ok(())
    }

    /// Changes a newly loaded class.
    pub(super) fn apply_overlay(&mut self, class: ClassId) -> Fallible<()> {
        let declarations = self.declarations();
        for index in self.overlay.by_target.get(&*self.program[class].name).cloned().unwrap_or_default() {
            let declaration = &declarations[index];
            match &declaration.directive {
                Directive::Partial(_) => self.merge(class, declaration)?,
                Directive::Replace(target) => self.replace(class, target, index)?,
                _ => {
                    let (method, declaration) = (self.annotated_method(declaration)?, declaration.clone());
                    self.set_source(method, Source::synthetic(move |code| code.call_declared(&declaration)));
                }
            }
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

    fn replace(&mut self, class: ClassId, target: &str, index: usize) -> Fallible<()> {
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
            let forward = move |emitter: &mut Emitter<'_, 'a>| {
                let (replacement, args) = (emitter.world.annotated_method(&declaration)?, emitter.params());
                let result = emitter.call_static(replacement, &args);
                emitter.ret(result);
                Ok(())
            };
            self.set_source(method, Source::synthetic(forward));
        } else {
            // In its code, `this` is an instance of the target.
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

    /// Turns each `new` of `method` whose constructor has a factory into a call of that, except in the factory itself.
    pub(super) fn call_factories(&mut self, method: MethodId, function: &mut Function) -> Result<(), Error> {
        if self.overlay.factories.is_empty() {
            return Ok(());
        }
        function.clean();
        let mut constructions: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (block, data) in function.blocks.iter() {
            for &call in &data.insts {
                if matches!(function[call].op, Op::Call(callee) if self.program[callee].is_constructor()) {
                    constructions.entry(function[call].args[0]).or_default().push((block, call));
                }
            }
        }
        for (new, calls) in constructions {
            // With two calls of constructors, neither is on all paths to the object's uses. No Java compiler does that.
            let (Op::New(_), &[(block, call)]) = (function[new].op, &calls[..]) else { continue };
            let Op::Call(constructor) = function[call].op else { continue };
            let Some(&index) = self.overlay.factories.get(&constructor) else { continue };
            let factory = self.annotated_method(&self.declarations()[index])?;
            if factory != method {
                let (args, position) = (function[call].args.clone(), function[call].position);
                let initialize = Op::Initialize(self.program[factory].class);
                let made = function.add_inst(Op::Call(factory), &args[1..], Kind::Reference.ty(), position);
                let before = function.add_inst(initialize, &[], Type::Void, position);
                let after = function.add_inst(Op::NullCheck, &[made], Type::Void, position);
                let insts = &mut function.blocks[block].insts;
                let place = insts.iter().position(|&inst| inst == call).unwrap_or_default();
                insts.splice(place..=place, [before, made, after]);
                function.replace(new, made);
            }
        }
        Ok(())
    }
}
