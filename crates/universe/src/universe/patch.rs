//! Applies the runtime's patches to the JDK's classes. The annotations in `cortado.runtime.link` say what each means.

use std::rc::Rc;

use cortado_abi::{self as abi, Provided, Service};
use cortado_classfile::{FieldFlags, MemberRef, MethodFlags};
use cortado_ir::{ClassId, Import, MethodId, Role};

use super::Universe;
use crate::error::{Error, Failure, Fallible, optional};
use crate::info::{MethodInfo, Source};
use crate::link_annotations::{LinkAnnotations, Tags};
use crate::patches::ConstantHook;
use crate::unit::Unit;

impl<'a> Universe<'a> {
    pub fn literal_hooks(&self) -> &[ConstantHook] {
        &self.patches.literal_hooks
    }

    /// Loads every patched class, and returns the classes and members that patches name but the JDK lacks.
    pub fn unmatched_patches(&mut self) -> Result<Vec<String>, Error> {
        let mut targets: Vec<String> =
            self.patches.by_target.keys().chain(self.patches.classes.keys()).cloned().collect();
        targets.sort_unstable();
        for target in targets {
            let unmatched = optional(self.class(&target))?.map_or(vec![target], |class| self.unused_redirects(class));
            self.patches.unmatched.extend(unmatched);
        }
        Ok(std::mem::take(&mut self.patches.unmatched))
    }

    /// Like [`Universe::unmatched_patches`], but loads nothing, and so checks the members of loaded classes only.
    pub fn unmatched_patches_so_far(&self) -> Result<Vec<String>, Error> {
        let mut unmatched = self.patches.unmatched.clone();
        let (mut absent, mut packages) = (Vec::new(), Vec::new());
        let package = |class: &str| class.rsplit_once('/').map(|(package, _)| package.to_owned());
        for target in self.patches.by_target.keys() {
            unmatched.extend(self.loaded(target).into_iter().flat_map(|class| self.unused_redirects(class)));
            match self.class_path.jdk().find_class(target)? {
                Some(_) => packages.push(package(target)),
                None => absent.push(target.clone()),
            }
        }
        // An image that `jlink` has made may lack whole modules.
        unmatched.extend(absent.into_iter().filter(|target| packages.contains(&package(target))));
        unmatched.sort_unstable();
        Ok(unmatched)
    }

    fn unused_redirects(&self, class: ClassId) -> Vec<String> {
        let unit = self.classes[class].unit.iter().filter(|_| !self.classes[class].redirects.is_empty());
        let pools = unit.map(|unit| &unit.file.pool);
        let calls = pools.flat_map(|pool| (1..pool.count()).filter_map(|index| pool.method_ref(index).ok()));
        let used: Vec<MethodId> = calls.filter_map(|member| self.redirect(class, &member)).collect();
        let unused = self.classes[class].redirects.iter().filter(|(_, method)| !used.contains(method));
        unused.map(|(owner, method)| format!("{} for {owner}", self.program.method_name(*method))).collect()
    }

    /// The `@Redirect` method that code of `class` calls in place of `member`, if any.
    pub fn redirect(&self, class: ClassId, member: &MemberRef<'_>) -> Option<MethodId> {
        let mut redirects = self.classes[class].redirects.iter();
        let &(_, method) = redirects.find(|(owner, method)| {
            let method = &self.program[*method];
            let with_receiver = || member.descriptor.replacen('(', &format!("(L{owner};"), 1);
            *owner == member.class
                && *method.name == member.name
                && (*method.descriptor == member.descriptor || *method.descriptor == with_receiver())
        })?;
        Some(method)
    }

    /// Merges the patches of a newly loaded class into it. The runtime's own classes take the same path, so that their
    /// annotations are read.
    pub(super) fn apply_patches(&mut self, class: ClassId) -> Fallible<()> {
        let own = self.classes[class].unit.clone().filter(|unit| unit.is_runtime());
        let patches = self.patches.by_target.get(&*self.program[class].name).cloned().unwrap_or_default();
        for (unit, is_own) in
            own.map(|unit| (unit, true)).into_iter().chain(patches.into_iter().map(|unit| (unit, false)))
        {
            for index in 0..unit.file.fields.len() {
                self.patch_field(class, &unit, index, is_own)?;
            }
            for index in 0..unit.file.methods.len() {
                self.patch_method(class, &unit, index, is_own)?;
            }
            let for_all = LinkAnnotations::read(&unit.file.attributes, &unit.file.pool)?.tags();
            if !for_all.is_empty() {
                self.tag_all_methods(class, for_all)?;
            }
        }
        Ok(())
    }

    fn tag_all_methods(&mut self, class: ClassId, tags: Tags) -> Fallible<()> {
        if let Some(unit) = self.classes[class].unit.clone() {
            for method in &unit.file.methods {
                self.declared_method(class, (&method.name, &method.descriptor))?;
            }
        }
        for method in self.classes[class].methods.clone() {
            self.tag(method, tags);
        }
        Ok(())
    }

    fn tag(&mut self, method: MethodId, tags: Tags) {
        self.methods[method].tags |= tags;
        if tags.contains(Tags::COLD) {
            self.program.methods[method].role = Role::Cold;
        }
    }

    fn patch_field(&mut self, class: ClassId, unit: &Unit<'a>, index: usize, is_own: bool) -> Fallible<()> {
        let member = &unit.file.fields[index];
        let annotations = LinkAnnotations::read(&member.attributes, &unit.file.pool)?;
        let descriptor = unit.descriptor(member.descriptor.clone());
        let field = match self.declared_field(class, &member.name, Some(&descriptor)) {
            _ if !annotations.applies_to(self.patches.jdk) => return Ok(()),
            Some(field) if is_own || annotations.has("Alias") => field,
            None if !annotations.has("Alias") => self.define_field(class, &member.name, &descriptor, member.flags)?,
            _ => {
                self.patches.unmatched.push(format!("{}.{} {descriptor}", self.program[class].name, member.name));
                return Ok(());
            }
        };
        let info = &mut self.fields[field];
        info.tags |= annotations.tags();
        if info.tags.contains(Tags::RUNTIMEONLY) {
            info.flags.remove(FieldFlags::FINAL);
        }
        if annotations.has("Provided") {
            info.provided = Some(known("provided field", &member.name, Provided::named)?);
        }
        Ok(())
    }

    fn patch_method(&mut self, class: ClassId, unit: &Rc<Unit<'a>>, index: usize, is_own: bool) -> Fallible<()> {
        let member = &unit.file.methods[index];
        let annotations = LinkAnnotations::read(&member.attributes, &unit.file.pool)?;
        let is_linked = ["Replace", "Alias", "Original", "Previous"].iter().any(|name| annotations.has(name));
        // javac gives every patch class a constructor, which must not be added to the target.
        let is_implicit = member.name.starts_with('<') && !is_own && !is_linked && !annotations.has("Inline");
        if !annotations.applies_to(self.patches.jdk) || is_implicit {
            return Ok(());
        }
        let descriptor = unit.descriptor(member.descriptor.clone());
        if let Some(owner) = annotations.text("Redirect", "value") {
            let source = Source::Bytecode(unit.clone(), index);
            let method = self.define_unlisted(class, (&member.name, &descriptor), member.flags, source)?;
            let (program, redirects) = (&self.program, &mut self.classes[class].redirects);
            let is_same =
                |earlier: MethodId| *program[earlier].name == member.name && *program[earlier].descriptor == descriptor;
            redirects.retain(|(other, earlier)| *other != owner || !is_same(*earlier));
            redirects.push((owner, method));
            return self.annotate(method, &annotations);
        }
        let renamed = ["Replace", "Original", "Previous"].iter().find_map(|name| annotations.text(name, "value"));
        let name = renamed.as_deref().unwrap_or(&member.name);
        let existing = self.declared_method(class, (name, &descriptor))?;
        if existing.is_some() != is_linked
            || existing.is_some_and(|method| self.is_static(method) != member.flags.contains(MethodFlags::STATIC))
        {
            self.patches.unmatched.push(format!("{}.{name}{descriptor}", self.program[class].name));
            return Ok(());
        }
        let source = match annotations.text("Intrinsic", "value") {
            Some(name) => Source::Intrinsic(known("intrinsic", &name, abi::intrinsic)?),
            None if annotations.has("Import") => Source::Import,
            None => Source::of(unit, index),
        };
        let method = match existing {
            Some(method) if annotations.has("Alias") => method,
            Some(_) if annotations.has("Original") => {
                let target = self.classes[class].unit.clone();
                let original = target.and_then(|unit| Some(Source::of(&unit, unit.method_index((name, &descriptor))?)));
                let flags = member.flags - MethodFlags::NATIVE;
                self.define_method(class, (&member.name, &descriptor), flags, original.unwrap_or(source))?
            }
            Some(method) if annotations.has("Previous") => {
                let MethodInfo { flags, tags, source, .. } = &self.methods[method];
                let flags = (member.flags - MethodFlags::NATIVE) | (*flags & MethodFlags::SYNCHRONIZED);
                let (tags, source) = (*tags, source.clone());
                let copy = self.define_method(class, (&member.name, &descriptor), flags, source)?;
                self.tag(copy, tags);
                copy
            }
            Some(method) => {
                let info = &mut self.methods[method];
                info.source = source;
                info.flags -= MethodFlags::NATIVE | MethodFlags::SYNCHRONIZED | MethodFlags::ABSTRACT;
                info.flags |= member.flags & MethodFlags::SYNCHRONIZED;
                method
            }
            None => self.define_method(class, (name, &descriptor), member.flags, source)?,
        };
        self.annotate(method, &annotations)
    }

    fn annotate(&mut self, method: MethodId, annotations: &LinkAnnotations<'_, 'a>) -> Fallible<()> {
        self.tag(method, annotations.tags() | if annotations.has("Intrinsic") { Tags::INLINE } else { Tags::empty() });
        if annotations.has("Kernel") {
            self.program.methods[method].role = Role::Kernel;
        }
        if let Some(name) = annotations.text("BuildTime", "value") {
            self.methods[method].service = Some(known("build-time service", &name, Service::named)?);
        }
        if let (Some(module), Some(name)) = (annotations.text("Import", "module"), annotations.text("Import", "name")) {
            self.program.methods[method].import = Some(Import::new(&module, &name));
        }
        if let Some(table) = annotations.text("ForEachConstant", "value") {
            let skips_jdk = annotations.number("ForEachConstant", "skipsJdk") == Some(1);
            let is_guess = annotations.number("ForEachConstant", "isGuess") != Some(0);
            let parts = annotations.texts("ForEachConstant", "containing");
            self.patches.literal_hooks.push(ConstantHook { method, table, skips_jdk, is_guess, parts });
        }
        Ok(())
    }
}

/// Looks up the intrinsic, service or provided field that one of the runtime's annotations names.
fn known<T>(what: &str, name: &str, find: fn(&str) -> Option<T>) -> Fallible<T> {
    find(name).ok_or_else(|| Failure::Malformed(format!("the compiler has no {what} `{name}`")))
}
