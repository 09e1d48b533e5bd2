//! Finds what the classes that a program has defined need of the compiled ones.
//!
//! Their own names and bytes often differ from run to run, so a recording keeps neither.

use cortado_classfile::{BaseType, ClassFile, ClassFlags, Constant, Dynamic, Instruction, MemberRef, MethodDescriptor};

use super::classes::{Classes, binary_name};
use super::definitions::{Definitions, supertypes};
use crate::format::{Kind, Supplement};

/// The interpreter has the bootstrap methods of these classes built in.
const BUILT_IN: [&str; 4] = [LAMBDA_FACTORY, CONCATENATION, RECORD_METHODS, SWITCHES];
const LAMBDA_FACTORY: &str = "java/lang/invoke/LambdaMetafactory";
const CONCATENATION: &str = "java/lang/invoke/StringConcatFactory";
const RECORD_METHODS: &str = "java/lang/runtime/ObjectMethods";
const SWITCHES: &str = "java/lang/runtime/SwitchBootstraps";

const TO_STRING: &str = "java.lang.Object toString ()Ljava/lang/String;";
const OBJECT_METHODS: [&str; 3] =
    [TO_STRING, "java.lang.Object hashCode ()I", "java.lang.Object equals (Ljava/lang/Object;)Z"];
const HANDLES: [&str; 2] = ["java/lang/invoke/MethodHandle", "java/lang/invoke/VarHandle"];
/// The use that links the interpreter's support for method handles.
const USE_OF_HANDLES: &str = "java.lang.invoke.MethodHandle invoke ([Ljava/lang/Object;)Ljava/lang/Object;";

/// `proxies` has the binary names of each proxy's interfaces.
pub fn of(defined: &Definitions<'_>, proxies: &[Vec<String>], compiled: &Classes<'_>) -> Supplement {
    let mut surface = Surface { defined, compiled, entries: Supplement::default() };
    for file in defined.files() {
        surface.add_supertypes(file);
        surface.add_constants(file);
        surface.add_bootstraps(file);
    }
    // The class of a proxy is a defined one if one of its interfaces is.
    let is_defined = |name: &String| !defined.named(&name.replace('.', "/")).is_empty();
    for interfaces in proxies.iter().filter(|interfaces| interfaces.iter().any(is_defined)) {
        interfaces.iter().for_each(|name| surface.add_class(Kind::Extends, name));
    }
    surface.entries
}

struct Surface<'s, 'd, 'a> {
    defined: &'s Definitions<'d>,
    compiled: &'s Classes<'a>,
    entries: Supplement,
}

impl Surface<'_, '_, '_> {
    fn add_supertypes(&mut self, file: &ClassFile<'_>) {
        supertypes(file).for_each(|name| self.add_class(Kind::Extends, name));
        // A compiled superclass may implement the methods of a defined interface.
        let (defined, compiled) = self.defined.ancestry(&file.name);
        for interface in defined.into_iter().filter(|above| above.flags.contains(ClassFlags::INTERFACE)) {
            for method in &interface.methods {
                compiled.iter().for_each(|class| self.add_member(class, &method.name, &method.descriptor));
            }
        }
    }

    fn add_constants(&mut self, file: &ClassFile<'_>) {
        if loads_handles(file) {
            self.entries.add(Kind::Uses, USE_OF_HANDLES);
        }
        let pool = &file.pool;
        for (index, constant) in pool.iter() {
            match constant {
                Constant::Class(_) => pool.class_name(index).iter().for_each(|name| self.add_class(Kind::Uses, name)),
                Constant::Utf8(_) => pool.utf8(index).iter().for_each(|text| self.add_described(text)),
                Constant::Fieldref(..) => pool.field_ref(index).iter().for_each(|field| self.add_reference(field)),
                Constant::Methodref(..) | Constant::InterfaceMethodref(..) => {
                    let is_needed = |method: &MemberRef<'_>| !is_built_in(method) || is_called(file, index);
                    pool.method_ref(index).ok().filter(is_needed).iter().for_each(|method| self.add_reference(method))
                }
                _ => {}
            }
        }
    }

    fn add_bootstraps(&mut self, file: &ClassFile<'_>) {
        let (pool, bootstraps) = (&file.pool, file.bootstrap_methods().unwrap_or_default());
        for (index, constant) in pool.iter() {
            let (Constant::InvokeDynamic(number, _) | Constant::Dynamic(number, _)) = constant else { continue };
            let Some(bootstrap) = bootstraps.get(usize::from(number)) else { continue };
            let Ok(method) = pool.method_handle(bootstrap.handle) else { continue };
            if method.member.class == LAMBDA_FACTORY {
                let markers = bootstrap.arguments.iter().filter_map(|&argument| pool.class_name(argument).ok());
                markers.for_each(|name| self.add_class(Kind::Extends, &name));
                pool.invoke_dynamic(index).iter().for_each(|site| self.add_functional_interface(&site.descriptor));
            } else if method.member.class == RECORD_METHODS {
                OBJECT_METHODS.iter().for_each(|method| self.entries.add(Kind::Uses, method));
            } else if method.member.class == CONCATENATION {
                let has_objects =
                    |site: Dynamic<'_>| site.descriptor.replace("Ljava/lang/String;", "").contains(['L', '[']);
                if pool.invoke_dynamic(index).is_ok_and(has_objects) {
                    self.entries.add(Kind::Uses, TO_STRING);
                }
            } else if method.member.class != SWITCHES {
                self.entries.add(Kind::Uses, USE_OF_HANDLES);
            }
        }
    }

    fn add_functional_interface(&mut self, factory: &str) {
        let result = MethodDescriptor::parse(factory).ok().and_then(|descriptor| descriptor.result());
        if let Some(BaseType::Class(name)) = result.map(|result| result.base) {
            self.add_class(Kind::Extends, name);
        }
    }

    /// Adds the classes in a descriptor or a generic signature, which reflection would load.
    fn add_described(&mut self, text: &str) {
        let parts = text.split_inclusive([';', '<']).filter_map(|part| part.strip_suffix([';', '<']));
        parts.filter_map(|part| part.split_once('L')).for_each(|(_, name)| self.add_class(Kind::Uses, name));
    }

    fn add_reference(&mut self, member: &MemberRef<'_>) {
        if HANDLES.contains(&&*member.class) {
            self.entries.add(Kind::Uses, USE_OF_HANDLES);
        }
        let owner = if member.class.starts_with('[') { "java/lang/Object" } else { &member.class };
        // The interpreter copies arrays itself.
        if owner != member.class && member.name == "clone" {
            return;
        }
        let is_own = |file: &&ClassFile<'_>| declares(file, &member.name, &member.descriptor);
        if self.compiled.exists(&owner.replace('/', ".")) {
            self.add_member(owner, &member.name, &member.descriptor);
        } else if !self.defined.named(owner).iter().all(is_own) {
            let (_, compiled) = self.defined.ancestry(owner);
            compiled.iter().for_each(|class| self.add_member(class, &member.name, &member.descriptor));
        }
    }

    /// Adds the member that a search from this compiled class finds first.
    fn add_member(&mut self, class: &str, name: &str, descriptor: &str) {
        let searched = self.compiled.with_supertypes(&class.replace('/', "."));
        if let Some(holder) = searched.into_iter().find(|holder| declares(holder, name, descriptor)) {
            self.entries.add(Kind::Uses, &format!("{} {name} {descriptor}", binary_name(holder)));
        }
    }

    fn add_class(&mut self, kind: Kind, name: &str) {
        if let Some(class) = self.compiled.file(&name.replace('/', ".")) {
            self.entries.add(kind, &binary_name(class));
        }
    }
}

fn is_built_in(method: &MemberRef<'_>) -> bool {
    BUILT_IN.contains(&&*method.class) && method.descriptor.contains("Lookup;")
}

/// Whether an instruction calls the method at this index of the pool, which may else be only a bootstrap method.
fn is_called(file: &ClassFile<'_>, index: u16) -> bool {
    has_instruction(file, |instruction| matches!(*instruction, Instruction::Invoke(_, callee) if callee == index))
}

/// The arguments of the built-in bootstrap methods are such constants too, but need no method handles.
fn loads_handles(file: &ClassFile<'_>) -> bool {
    let is_handle = |index| matches!(file.pool.get(index), Ok(Constant::MethodHandle(..) | Constant::MethodType(_)));
    has_instruction(file, |instruction| matches!(*instruction, Instruction::Ldc(index) if is_handle(index)))
}

fn has_instruction(file: &ClassFile<'_>, is_meant: impl Fn(&Instruction<'_>) -> bool) -> bool {
    let bodies = file.methods.iter().filter_map(|method| method.code(&file.pool).ok()?);
    bodies.flat_map(|code| code.instructions().map_while(Result::ok)).any(|(_, instruction)| is_meant(&instruction))
}

fn declares(file: &ClassFile<'_>, name: &str, descriptor: &str) -> bool {
    file.method(name, descriptor).is_some() || file.field(name, descriptor).is_some()
}
