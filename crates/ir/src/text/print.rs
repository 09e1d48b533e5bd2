//! Prints the declarations of a program.
//!
//! Structs are taken apart without `..`, so that a new field cannot be forgotten here.

use std::fmt::{self, Display, Formatter};

use super::labels::{Labels, comma_separated};
use super::literals::print_constant;
use super::prelude::is_predeclared;
use super::print_body::{BodyPrinter, flag};
use super::syntax::{Syntax, print_entry};
use crate::{
    Block, Class, ClassId, Constant, Counts, DispatchId, Fault, Field, FieldId, Function, Hook, Import, Initializer,
    Kind, Method, MethodId, Object, ObjectId, Program, Role, Root, RootKind, Shape, SourceFile, StackLimit, Threads,
    Type,
};

impl Display for Program {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let declarations = Printer::new(self).declarations();
        let is_block = |declaration: &String| declaration.contains('\n');
        for (index, declaration) in declarations.iter().enumerate() {
            let is_apart = index > 0 && (is_block(declaration) || is_block(&declarations[index - 1]));
            writeln!(f, "{}{declaration}", if is_apart { "\n" } else { "" })?;
        }
        Ok(())
    }
}

impl Function {
    /// Short for [`Printer::function`], where only one function is to be shown.
    pub fn display(&self, program: &Program) -> String {
        Printer::new(program).function(self)
    }
}

/// Prints parts of one program. Making it takes time in proportion to the program's size.
pub struct Printer<'a> {
    program: &'a Program,
    labels: Labels,
    shows_positions: bool,
}

impl<'a> Printer<'a> {
    pub fn new(program: &'a Program) -> Self {
        Printer { program, labels: Labels::new(program), shows_positions: true }
    }

    /// Leaves out source positions, for text that is only to be read.
    pub fn without_positions(self) -> Self {
        Printer { shows_positions: false, ..self }
    }

    /// The blocks of a function, with the value numbers that the checker's messages use. It may be invalid.
    pub fn function(&self, function: &Function) -> String {
        BodyPrinter::new(&self.labels, function, self.shows_positions).blocks(true)
    }

    /// The text of the whole program, one declaration at a time and without final line ends.
    pub fn declarations(&self) -> Vec<String> {
        let Program {
            classes,
            fields,
            methods,
            dispatches,
            heap,
            packed_data,
            numbered,
            mirrors,
            roots,
            sources: _,
            exports_exceptions,
            faults,
            threads,
            stack_limit,
            profile,
        } = self.program;
        let labels = &self.labels;
        let mut all: Vec<String> = classes.keys().filter_map(|class| self.class(class)).collect();
        all.extend((!numbered.is_empty()).then(|| format!("instantiated {}", self.classes(numbered))));
        all.extend(fields.keys().map(|field| self.field(field)));
        all.extend(heap.objects.keys().map(|object| self.object(object)));
        all.extend(dispatches.keys().map(|dispatch| self.dispatch(dispatch)));
        all.extend(methods.keys().map(|method| self.method(method)));
        all.extend(roots.iter().map(|root| self.root(root)));
        for fault in Fault::ALL {
            let thrower = faults[fault as usize];
            all.extend(thrower.map(|thrower| format!("fault {} {}", fault.print(labels), labels.methods[thrower])));
        }
        all.extend(mirrors.map(|array| format!("mirrors {}", print_object(array))));
        let packed_bytes = || comma_separated(packed_data.iter().map(u8::to_string));
        all.extend((!packed_data.is_empty()).then(|| format!("packed [{}]", packed_bytes())));
        all.extend(exports_exceptions.then(|| "exports-exceptions".to_owned()));
        all.extend(
            stack_limit.map(|StackLimit { bytes, thrower }| format!("stack-limit {bytes} {}", labels.methods[thrower])),
        );
        all.extend(threads.as_ref().map(|threads| self.threads(threads)));
        let counted = profile.iter().flat_map(|profile| profile.methods.iter());
        all.extend(counted.filter_map(|(method, counts)| Some(self.counts(method, counts.as_ref()?))));
        all
    }

    fn counts(&self, method: MethodId, Counts { calls, steps, receivers }: &Counts) -> String {
        let steps = steps.iter().map(|(offset, count)| format!("{offset}: {count}"));
        let receivers =
            receivers.iter().map(|&(offset, class, count)| format!("{offset} {}: {count}", self.classes(&[class])));
        format!("counts {} {calls} [{}]", self.labels.methods[method], comma_separated(steps.chain(receivers)))
    }

    /// `None` for a predeclared class with nothing to add.
    fn class(&self, id: ClassId) -> Option<String> {
        let Class {
            name: _,
            shape,
            superclass,
            supertypes,
            fields: _,
            is_on_class_path,
            mirror,
            initializer,
            numbers: _,
            number: _,
        } = &self.program[id];
        let mut attributes = String::new();
        if !is_predeclared(id) && matches!(shape, Shape::Instance | Shape::Interface) {
            let superclass = superclass.filter(|&superclass| superclass != ClassId::OBJECT);
            attributes.extend(superclass.map(|superclass| format!(" extends {}", self.labels.classes[superclass])));
            let is_implied = |class| supertypes.iter().any(|&other| self.program[other].supertypes.contains(&class));
            let is_direct = |&class: &ClassId| self.program[class].shape == Shape::Interface && !is_implied(class);
            let interfaces: Vec<ClassId> = supertypes.iter().copied().filter(is_direct).collect();
            attributes += &flag(!interfaces.is_empty(), &format!("implements {}", self.classes(&interfaces)));
        }
        attributes += &flag(*is_on_class_path, "application");
        attributes.extend(mirror.map(|mirror| format!(" mirror {}", print_object(mirror))));
        attributes.extend(initializer.map(|Initializer { started, method }| {
            format!(" initializer {} started {}", self.labels.methods[method], self.labels.fields[started])
        }));
        let keyword = if *shape == Shape::Interface { "interface" } else { "class" };
        (!is_predeclared(id) || !attributes.is_empty())
            .then(|| format!("{keyword} {}{attributes}", self.labels.classes[id]))
    }

    fn classes(&self, classes: &[ClassId]) -> String {
        comma_separated(classes.iter().map(|class| class.print(&self.labels)))
    }

    fn field(&self, id: FieldId) -> String {
        let Field { class: _, name: _, kind, ty, slot, value, is_read, is_retaining, is_mutable } = self.program[id];
        let storage = if kind == Kind::Reference { self.labels.ty(ty) } else { kind.name().to_owned() };
        [
            format!("{} {}: {storage}", if slot.is_some() { "field" } else { "static" }, self.labels.fields[id]),
            flag(value != ty.zero(), &format!("= {}", print_constant(value))),
            flag(!is_mutable, "immutable"),
            flag(!is_read, "unread"),
            flag(is_retaining, "retaining"),
            flag(self.program.threads.as_ref().is_some_and(|threads| threads.volatile.contains(&id)), "volatile"),
        ]
        .concat()
    }

    fn object(&self, id: ObjectId) -> String {
        let object @ Object { class, fields: _, data: _ } = &self.program.heap[id];
        let mut text = format!("object {}: {}", print_object(id), self.labels.classes[*class]);
        if let Some(kind) = self.program[*class].element_kind() {
            text += &format!(" = [{}]", comma_separated(object.elements(kind).map(print_constant)));
        }
        let stored = self.program.instance_fields(*class).into_iter().zip(&object.fields);
        let stored = stored.filter(|&(field, &value)| value != self.program[field].ty.zero());
        let stored = comma_separated(
            stored.map(|(field, &value)| format!("{}: {}", self.labels.fields[field], print_constant(value))),
        );
        text + &flag(!stored.is_empty(), &format!("{{ {stored} }}"))
    }

    fn dispatch(&self, id: DispatchId) -> String {
        let case = |&(number, target): &(u32, MethodId)| {
            format!("{}: {}", self.labels.classes[self.program.numbered[number as usize]], self.labels.methods[target])
        };
        let cases = comma_separated(self.program[id].targets.iter().map(case));
        format!("dispatch {} {{ {cases} }}", self.labels.dispatches[id])
    }

    fn method(&self, id: MethodId) -> String {
        let Method { class: _, name: _, descriptor: _, params, result, body, import: _, role: _ } = &self.program[id];
        let types = || comma_separated(params.iter().map(|&ty| self.labels.ty(ty)));
        let header = |params: String| {
            let result = if *result == Type::Void { String::new() } else { format!(": {}", self.labels.ty(*result)) };
            format!("method {}({params}){result}{}", self.labels.methods[id], self.method_attributes(id))
        };
        let Some(mut function) = body.clone() else { return header(types()) };
        function.renumber();
        let printer = BodyPrinter::new(&self.labels, &function, self.shows_positions).with_names();
        let has_same_types = function.params().iter().map(|&param| &function[param].ty).eq(params);
        let labels_entry = !has_same_types || function[Block::ENTRY].is_rare;
        format!(
            "{}{} {{\n{}{}}}",
            header(if labels_entry { types() } else { printer.params(Block::ENTRY) }),
            flag(function.allocation_throws, "allocation-throws"),
            printer.blocks(labels_entry),
            printer.origins(id),
        )
    }

    fn method_attributes(&self, id: MethodId) -> String {
        let mut text = match self.program[id].role {
            Role::Ordinary => String::new(),
            Role::Cold => " cold".to_owned(),
            Role::Kernel => " kernel".to_owned(),
            Role::Dispatcher => " dispatcher".to_owned(),
            Role::Loop => " loop".to_owned(),
        };
        if let Some(Import { module, name, code }) = &self.program[id].import {
            text += &format!(" import {module:?} {name:?}");
            let hex = |code: &[u8]| code.iter().map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().concat();
            text.extend(code.as_ref().map(|code| format!(" code \"{}\"", hex(code))));
        }
        if let Some(SourceFile { path, module }) = &self.program.sources[id] {
            text += " source";
            text.extend(path.as_ref().map(|path| format!(" {path:?}")));
            text.extend(module.as_ref().map(|module| format!(" module {module:?}")));
        }
        if let Some(threads) = &self.program.threads {
            text += &flag(threads.listeners.contains(&id), "listener");
            if let Some(locked) = threads.locked.get(&id) {
                let types = locked.iter().map(|&reference| self.labels.ty(Type::Ref(reference)));
                text += &format!(" locks({})", comma_separated(types));
            }
            text += &flag(threads.suspending.contains(&id), "suspends");
            text.extend(threads.resumable.get(&id).map(|number| format!(" resumable {number}")));
        }
        text
    }

    fn root(&self, Root { kind, method }: &Root) -> String {
        let kind = match kind {
            RootKind::Start => "start".to_owned(),
            RootKind::Export(name) => format!("export {name:?}"),
            RootKind::Runtime(Hook::Heap(name)) => format!("hook heap {name:?}"),
            RootKind::Runtime(Hook::Threads) => "hook threads".to_owned(),
            RootKind::Runtime(Hook::StackOverflow) => "hook stack-overflow".to_owned(),
        };
        format!("{kind} {}", self.labels.methods[*method])
    }

    /// The sets of fields and methods are printed as attributes of their members.
    fn threads(&self, threads: &Threads) -> String {
        let Threads {
            switching,
            first_root,
            suspend,
            resume,
            holds,
            volatile: _,
            listeners: _,
            locked: _,
            suspending: _,
            resumable: _,
            is_stressed,
            locking,
            entries,
            frames,
        } = threads;
        let labels = &self.labels;
        let methods = [("suspend", suspend), ("resume", resume), ("holds", holds)];
        format!(
            "threads{} {{\n{}{}{}{}{}}}",
            flag(*is_stressed, "stressed"),
            [("switching", switching), ("first_root", first_root)]
                .map(|(key, it)| print_entry(key, it, labels))
                .concat(),
            methods.map(|(key, method)| print_entry(key, method, labels)).concat(),
            locking.print(labels),
            entries.print(labels),
            frames.print(labels),
        )
    }
}

fn print_object(object: ObjectId) -> String {
    print_constant(Constant::Object(object))
}
