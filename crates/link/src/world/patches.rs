//! Applies the runtime's patches to the JDK's classes. The annotations in `cortado.runtime.link` say what each means.

use std::rc::Rc;

use cortado_classfile::attribute::{Annotation, ElementValue};
use cortado_classfile::{Attributes, ClassFile, ConstantPool, FieldFlags, Loadable, MemberRef, MethodFlags};
use cortado_ir::{ClassId, Import, MethodId, Role};
use rustc_hash::FxHashMap;

use super::unit::{Provenance, Renames};
use super::{Provided, Source, Unit, World};
use crate::error::{Error, Failure, Fallible, optional};
use crate::interpret::Service;
use crate::synthesize::intrinsic;

bitflags::bitflags! {
    /// The annotations without elements, under their names in capitals.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Tags: u8 {
        const INLINE = 1;
        const FOLD = 1 << 1;
        const CACHE = 1 << 2;
        const RUNTIMEONLY = 1 << 3;
        const FROZEN = 1 << 4;
        const WITHCALLER = 1 << 5;
        const COLD = 1 << 6;
        const NOTESARGUMENTS = 1 << 7;
    }
}

pub struct Patches<'a> {
    jdk: u16,
    /// The runtime's own classes, by name.
    classes: FxHashMap<String, Rc<Unit<'a>>>,
    /// The patch classes that apply to this JDK, by the name of their target.
    by_target: FxHashMap<String, Vec<Rc<Unit<'a>>>>,
    unmatched: Vec<String>,
    literal_hooks: Vec<Hook>,
}

/// A method that wants to see constants.
#[derive(Clone)]
pub struct Hook {
    pub method: MethodId,
    /// The name of the field that it fills.
    pub table: String,
    pub skips_jdk: bool,
}

impl<'a> Patches<'a> {
    pub fn read(jdk: u16, has_threads: bool, stand_in: Option<&'a [Vec<u8>]>) -> Result<Self, Error> {
        let runtime = stand_in.map_or(cortado_runtime::CLASSES.to_vec(), |all| all.iter().map(Vec::as_slice).collect());
        let mut files = Vec::new();
        let mut renames = Renames::default();
        for bytes in runtime {
            let file = ClassFile::parse(bytes).map_err(Failure::from)?;
            let notes = Notes::read(&file.attributes, &file.pool)?;
            if let Some(target) = notes.text("Patch", "value") {
                renames.insert(file.name.to_string(), target);
            }
            if notes.applies_to(jdk) && notes.suits(has_threads) {
                files.push((notes.has("WithThreads"), file));
            }
        }
        // The patches for threads go on top of the others.
        files.sort_by_key(|&(is_for_threads, _)| is_for_threads);
        let renames = Rc::new(renames);
        let (mut classes, mut by_target) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for (_, file) in files {
            let unit = Rc::new(Unit::new(file, Provenance::Runtime(renames.clone())));
            match renames.get(&*unit.file.name) {
                Some(target) => by_target.entry(target.clone()).or_default().push(unit),
                None => _ = classes.insert(unit.file.name.to_string(), unit),
            }
        }
        Ok(Patches { jdk, classes, by_target, unmatched: Vec::new(), literal_hooks: Vec::new() })
    }

    pub fn class(&self, name: &str) -> Option<Rc<Unit<'a>>> {
        self.classes.get(name).cloned()
    }
}

impl<'a> World<'a> {
    pub fn literal_hooks(&self) -> &[Hook] {
        &self.patches.literal_hooks
    }

    /// Loads every patched class, and gives what the patches name in vain.
    pub fn unmatched_patches(mut self) -> Result<Vec<String>, Error> {
        let mut targets: Vec<String> =
            self.patches.by_target.keys().chain(self.patches.classes.keys()).cloned().collect();
        targets.sort_unstable();
        for target in targets {
            let unmatched = optional(self.class(&target))?.map_or(vec![target], |class| self.unused_redirects(class));
            self.patches.unmatched.extend(unmatched);
        }
        Ok(self.patches.unmatched)
    }

    /// Like [`World::unmatched_patches`], but loads nothing, and so checks the members of loaded classes only.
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

    /// What the code of `class` calls in place of `member`, if a patch says so.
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

    /// Merges the patches of a newly loaded class into it. The runtime's own classes are their own patches.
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
            let for_all = Notes::read(&unit.file.attributes, &unit.file.pool)?.tags();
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
        let notes = Notes::read(&member.attributes, &unit.file.pool)?;
        let descriptor = unit.descriptor(member.descriptor.clone());
        let field = match self.declared_field(class, &member.name, Some(&descriptor)) {
            _ if !notes.applies_to(self.patches.jdk) => return Ok(()),
            Some(field) if is_own || notes.has("Alias") => field,
            None if !notes.has("Alias") => self.define_field(class, &member.name, &descriptor, member.flags)?,
            _ => {
                self.patches.unmatched.push(format!("{}.{} {descriptor}", self.program[class].name, member.name));
                return Ok(());
            }
        };
        let info = &mut self.fields[field];
        info.tags |= notes.tags();
        if info.tags.contains(Tags::RUNTIMEONLY) {
            info.flags.remove(FieldFlags::FINAL);
        }
        info.provided = notes.has("Provided").then(|| Provided::named(&member.name)).transpose()?;
        Ok(())
    }

    fn patch_method(&mut self, class: ClassId, unit: &Rc<Unit<'a>>, index: usize, is_own: bool) -> Fallible<()> {
        let member = &unit.file.methods[index];
        let notes = Notes::read(&member.attributes, &unit.file.pool)?;
        let is_linked = notes.has("Replace") || notes.has("Alias") || notes.has("Original");
        // A patch class has a constructor whether it wants one or not.
        if !notes.applies_to(self.patches.jdk) || member.name.starts_with('<') && !is_own && !is_linked {
            return Ok(());
        }
        let descriptor = unit.descriptor(member.descriptor.clone());
        if let Some(owner) = notes.text("Redirect", "value") {
            let source = Source::Bytecode(unit.clone(), index);
            let method = self.define_unlisted(class, (&member.name, &descriptor), member.flags, source)?;
            self.classes[class].redirects.push((owner, method));
            return self.annotate(method, &notes);
        }
        let renamed = notes.text("Replace", "value").or_else(|| notes.text("Original", "value"));
        let name = renamed.as_deref().unwrap_or(&member.name);
        let existing = self.declared_method(class, (name, &descriptor))?;
        if existing.is_some() != is_linked
            || existing.is_some_and(|method| self.is_static(method) != member.flags.contains(MethodFlags::STATIC))
        {
            self.patches.unmatched.push(format!("{}.{name}{descriptor}", self.program[class].name));
            return Ok(());
        }
        let source = match notes.text("Intrinsic", "value") {
            Some(name) => Source::Synthetic(intrinsic(&name)?),
            None if notes.has("Import") => Source::Import,
            None => Source::of(unit, index),
        };
        let method = match existing {
            Some(method) if notes.has("Alias") => method,
            Some(_) if notes.has("Original") => {
                let target = self.classes[class].unit.clone();
                let original = target.and_then(|unit| Some(Source::of(&unit, unit.method_index((name, &descriptor))?)));
                let flags = member.flags - MethodFlags::NATIVE;
                self.define_method(class, (&member.name, &descriptor), flags, original.unwrap_or(source))?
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
        self.annotate(method, &notes)
    }

    fn annotate(&mut self, method: MethodId, notes: &Notes<'_, 'a>) -> Fallible<()> {
        self.tag(method, notes.tags() | if notes.has("Intrinsic") { Tags::INLINE } else { Tags::empty() });
        if let Some(name) = notes.text("BuildTime", "value") {
            self.methods[method].service = Some(Service::named(&name)?);
        }
        if let (Some(module), Some(name)) = (notes.text("Import", "module"), notes.text("Import", "name")) {
            self.program.methods[method].import = Some(Import::new(&module, &name));
        }
        if let Some(table) = notes.text("ForEachConstant", "value") {
            let skips_jdk = notes.number("ForEachConstant", "skipsJdk") == Some(1);
            self.patches.literal_hooks.push(Hook { method, table, skips_jdk });
        }
        Ok(())
    }
}

/// The runtime's annotations on a class or member.
struct Notes<'p, 'a> {
    pool: &'p ConstantPool<'a>,
    annotations: Vec<(String, Annotation)>,
}

impl<'p, 'a> Notes<'p, 'a> {
    fn read(attributes: &Attributes<'a>, pool: &'p ConstantPool<'a>) -> Fallible<Self> {
        let ours = attributes.annotations(pool)?.into_iter().filter_map(|annotation| {
            let descriptor = pool.utf8(annotation.descriptor).ok()?;
            Some((descriptor.strip_prefix("Lcortado/runtime/link/")?.strip_suffix(';')?.to_owned(), annotation))
        });
        Ok(Notes { pool, annotations: ours.collect() })
    }

    fn has(&self, name: &str) -> bool {
        self.annotations.iter().any(|(have, _)| have == name)
    }

    fn element(&self, name: &str, element: &str) -> Option<&ElementValue> {
        self.annotations.iter().find(|(have, _)| have == name)?.1.element(self.pool, element)
    }

    fn text(&self, name: &str, element: &str) -> Option<String> {
        let ElementValue::String(index) = self.element(name, element)? else { return None };
        self.pool.utf8(*index).ok().map(String::from)
    }

    fn number(&self, name: &str, element: &str) -> Option<i32> {
        let ElementValue::Primitive(_, index) = self.element(name, element)? else { return None };
        let Ok(Loadable::Int(number)) = self.pool.loadable(*index) else { return None };
        Some(number)
    }

    fn applies_to(&self, jdk: u16) -> bool {
        (self.number("Jdk", "since").unwrap_or(0)..=self.number("Jdk", "until").unwrap_or(i32::MAX))
            .contains(&jdk.into())
    }

    fn suits(&self, has_threads: bool) -> bool {
        !self.has(if has_threads { "WithoutThreads" } else { "WithThreads" })
    }

    fn tags(&self) -> Tags {
        self.annotations.iter().filter_map(|(name, _)| Tags::from_name(&name.to_uppercase())).collect()
    }
}
