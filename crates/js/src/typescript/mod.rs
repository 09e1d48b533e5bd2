//! Writes the TypeScript types of a module's exports and imports.

mod copies;
mod names;

use std::collections::{BTreeMap, HashSet};

use cortado_ir::Kind;
use cortado_ir::api::{Api, Callable, Copied, Form, Handle, HostFunction, Implemented, Member, Nullness, Origin, Slot};

use self::names::{Names, is_identifier, is_keyword};
use crate::description::literal;
use crate::features::iterator_among;
use crate::javadoc::Comments;

/// The functions through which the runtime's iterations cross are no part of a program's types.
const RUNTIME_PACKAGE: &str = "cortado.runtime.";

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// From JavaScript to Java.
    In,
    Out,
    /// Out, in a record that may come in again, so that its containers are read-only.
    Both,
}

pub(crate) struct Writer<'a> {
    api: &'a Api,
    comments: Comments<'a>,
    names: Names,
    /// The name of each exported class whose instances are handles, by its Java name.
    classes: BTreeMap<&'a str, String>,
    /// The same for the instantiations of generic classes, and for records, enums and sealed types, by their types.
    instantiations: BTreeMap<usize, String>,
    values: BTreeMap<usize, String>,
    /// The names of what Java takes for those values, where that is more than it gives.
    inputs: BTreeMap<usize, String>,
    /// The names of the function types that each functional interface has on its way in and out.
    functions: BTreeMap<(usize, bool), String>,
    /// The name of the type of the JavaScript objects that implement each interface.
    objects: BTreeMap<usize, String>,
}

impl<'a> Writer<'a> {
    pub fn new(api: &'a Api, comments: Comments<'a>) -> Self {
        let (mut names, mut classes, mut values) = (Names::default(), BTreeMap::new(), BTreeMap::new());
        let is_declared =
            |form: &Form| matches!(form, Form::Copied(Copied::Record { .. } | Copied::Enum(_) | Copied::Union(_)));
        for class in &api.classes {
            match &api.types[class.ty].form {
                form if is_declared(form) => _ = values.insert(class.ty, names.fresh(&class.name)),
                Form::Copied(_) | Form::Iterator { .. } | Form::Iterable { .. } | Form::Promise(_) => {}
                _ => _ = classes.insert(&*api.types[class.ty].name, names.fresh(&class.name)),
            }
        }
        for (index, ty) in api.types.iter().enumerate().filter(|(_, ty)| is_declared(&ty.form)) {
            values.entry(index).or_insert_with(|| names.fresh(&ty.title));
        }
        let instantiations =
            api.instantiations.iter().map(|it| (it.ty, names.fresh(&api.types[it.ty].title))).collect();
        let mut fresh = |wish: &str| names.fresh(wish);
        let (mut functions, mut objects) = (BTreeMap::new(), BTreeMap::new());
        for (index, ty) in api.types.iter().enumerate().filter(|(_, ty)| !ty.name.starts_with(RUNTIME_PACKAGE)) {
            let Form::Object(handle) = &ty.form else { continue };
            let simple = ty.name.rsplit(['.', '$']).next().unwrap_or_default();
            for (is_in, prefix, function) in [(true, "Js", &handle.callback), (false, "Java", &handle.call)] {
                functions.extend(function.as_ref().map(|_| ((index, is_in), fresh(&format!("{prefix}{simple}")))));
            }
            if !handle.methods.is_empty() {
                let suffix = if handle.callback.is_some() { "Object" } else { "" };
                objects.insert(index, fresh(&format!("Js{simple}{suffix}")));
            }
        }
        let inputs = BTreeMap::new();
        let mut writer = Writer { api, comments, names, classes, instantiations, values, inputs, functions, objects };
        writer.name_inputs();
        writer
    }

    /// The members of `Library`, one a line.
    pub fn library(&self) -> String {
        let classes = self.api.classes.iter().map(|class| {
            let ty = &self.api.types[class.ty];
            let handle = self.classes.get(&*ty.name);
            let instance = handle.cloned().unwrap_or_else(|| self.union(class.ty, Way::Out, false));
            let mut body = String::new();
            for constructor in &class.constructors {
                body += &self.signatures("new ", constructor, &instance, "    ");
            }
            for (name, getter) in class.constants.iter().map(|constant| (&constant.name, &constant.overloads[0])) {
                let (comment, ty) = (self.comment(getter.origin.as_ref(), "    "), self.result(getter, Way::Out));
                body += &format!("{comment}    readonly {}: {ty};\n", property(name));
            }
            body += &self.members(&class.statics, "    ");
            if let Some(name) = handle {
                // The properties of an `Error` hide the methods that have their names.
                let error =
                    class.is_exception.then(|| format!("JavaError & Omit<{name}, keyof JavaError | \"cause\">"));
                body += &format!(
                    "    [Symbol.hasInstance](value: unknown): value is {};\n",
                    error.as_ref().unwrap_or(name)
                );
            }
            format!("{}  {}: {{\n{body}  }};\n", self.comment(ty.origin.as_ref(), "  "), property(&class.name))
        });
        self.members(&self.api.functions, "  ") + &classes.collect::<String>()
    }

    /// The members of `Imports`. Each is optional, since an inline or global function may stand in.
    pub fn imports(&self) -> String {
        let mut modules: BTreeMap<&str, BTreeMap<&str, Vec<&HostFunction>>> = BTreeMap::new();
        for import in &self.api.imports {
            modules.entry(&import.module).or_default().entry(&import.name).or_default().push(import);
        }
        let mut text = String::new();
        for (module, functions) in modules {
            text += &format!("  {}?: {{\n", property(module));
            for (name, overloads) in functions {
                let types = overloads.iter().map(|import| format!("({})", self.arrow(&import.callable, Way::Out)));
                text += &self.comment(overloads[0].callable.origin.as_ref(), "    ");
                text += &format!("    {}?: {};\n", property(name), types.collect::<Vec<_>>().join(" & "));
            }
            text += "  };\n";
        }
        text
    }

    /// The types of the exported classes, of copied values, and of functions and objects that implement interfaces.
    pub fn types(&self) -> String {
        let functions = self.functions.iter().filter_map(|(&(index, is_in), name)| {
            let Form::Object(handle) = &self.api.types[index].form else { return None };
            let Handle { callback, call, .. } = &**handle;
            let arrow =
                if is_in { self.arrow(callback.as_ref()?, Way::Out) } else { self.arrow(call.as_ref()?, Way::In) };
            Some(format!("\nexport type {name} = {arrow};\n"))
        });
        let objects = self.objects.iter().filter_map(|(&index, name)| {
            let Form::Object(handle) = &self.api.types[index].form else { return None };
            Some(format!("\nexport interface {name} {{\n{}}}\n", self.implemented(handle)))
        });
        let classes = self.api.classes.iter().filter_map(|class| {
            Some(self.interface(self.classes.get(&*self.api.types[class.ty].name)?, class.ty, &class.methods))
        });
        let applied =
            self.api.instantiations.iter().map(|it| self.interface(&self.instantiations[&it.ty], it.ty, &it.methods));
        let values = self.values.keys().map(|&index| self.value_declarations(index));
        classes.chain(applied).chain(values).chain(functions).chain(objects).collect::<String>() + &self.names.aliases
    }

    /// The members of a JavaScript object that implements an interface.
    fn implemented(&self, handle: &Handle) -> String {
        let mut by_name: BTreeMap<&str, Vec<&Implemented>> = BTreeMap::new();
        handle.methods.iter().for_each(|method| by_name.entry(&method.name).or_default().push(method));
        // Any function has `apply` and `call`, and so would pass for an object with such a method.
        let bars_functions =
            ["apply", "call"].iter().any(|name| by_name.contains_key(name)) && !by_name.contains_key("bind");
        let members = by_name.into_iter().map(|(name, overloads)| {
            let called = overloads.iter().filter_map(|method| method.callable.as_ref());
            let types: Vec<String> = called.map(|callable| format!("({})", self.arrow(callable, Way::Out))).collect();
            let is_required = overloads.iter().any(|method| method.callable.is_some() && !method.is_optional);
            let (name, mark) = (property(name), if is_required { "" } else { "?" });
            if types.is_empty() {
                format!("  /** The program never calls this. */\n  {name}?: (...args: any[]) => unknown;\n")
            } else {
                format!("  {name}{mark}: {};\n", types.join(" & "))
            }
        });
        members.chain(bars_functions.then(|| "  bind?: never;\n".to_owned())).collect()
    }

    fn interface(&self, name: &str, index: usize, methods: &[Member]) -> String {
        let ty = &self.api.types[index];
        let (comment, brand) = (self.comment(ty.origin.as_ref(), ""), self.brand(&ty.supertypes));
        let mut body = self.members(methods, "  ");
        if self.instantiations.contains_key(&index) {
            body += &format!("  {};\n", self.arguments_brand(index, &[index]));
        }
        if let Some(iterator) = iterator_among(self.api, methods) {
            body += &format!("  [Symbol.iterator](): {};\n", self.union(iterator, Way::Out, false));
        }
        format!("\n{comment}export interface {name} extends {brand} {{\n{body}}}\n")
    }

    fn members(&self, members: &[Member], indent: &str) -> String {
        let overloads = members.iter().flat_map(|member| member.overloads.iter().map(|it| (&member.name, it)));
        overloads.map(|(name, it)| self.signatures(&property(name), it, &self.result(it, Way::Out), indent)).collect()
    }

    /// The signature of an overload, and another with a rest parameter if it is variadic.
    fn signatures(&self, name: &str, callable: &Callable, result: &str, indent: &str) -> String {
        let comment = self.comment(callable.origin.as_ref(), indent);
        let lists = [self.params(callable, Way::In)].into_iter().chain(self.rest_params(callable));
        lists.map(|params| format!("{comment}{indent}{name}({params}): {result};\n")).collect()
    }

    /// The Javadoc of a declaration as it is written, with a mark if it is deprecated.
    fn comment(&self, origin: Option<&Origin>, indent: &str) -> String {
        let Some(origin) = origin else { return String::new() };
        // A Markdown comment may have what would end this one.
        let mut text = self.comments.of(origin).join("\n").trim().replace("*/", "*\\/");
        if origin.is_deprecated && !text.contains("@deprecated") {
            text += if text.is_empty() { "@deprecated" } else { "\n@deprecated" };
        }
        let line = |line: &str| format!("{indent} * {line}").trim_end().to_owned() + "\n";
        match text.lines().count() {
            0 => String::new(),
            1 => format!("{indent}/** {text} */\n"),
            _ => format!("{indent}/**\n{}{indent} */\n", text.lines().map(line).collect::<String>()),
        }
    }

    /// The type of a function whose arguments go `way`.
    fn arrow(&self, callable: &Callable, way: Way) -> String {
        let back = if way == Way::In { Way::Out } else { Way::In };
        format!("({}) => {}", self.params(callable, way), self.result(callable, back))
    }

    fn result(&self, callable: &Callable, way: Way) -> String {
        let value = self.slot(&callable.result, way);
        match (callable.is_async, way) {
            (false, _) => value,
            (true, Way::Out | Way::Both) if value.starts_with("Promise<") => format!("Promise<Awaited<{value}>>"),
            (true, Way::Out | Way::Both) => format!("Promise<{value}>"),
            // A function for a `void` method may give anything.
            (true, Way::In) if value == "void" => "unknown".to_owned(),
            (true, Way::In) => format!("{value} | PromiseLike<{value}>"),
        }
    }

    fn params(&self, callable: &Callable, way: Way) -> String {
        let params = param_names(callable).into_iter().zip(&callable.params);
        params.map(|(name, param)| format!("{name}: {}", self.slot(param, way))).collect::<Vec<_>>().join(", ")
    }

    fn rest_params(&self, callable: &Callable) -> Option<String> {
        let (last, fixed) = callable.params.split_last().filter(|_| callable.is_variadic)?;
        let element = match &self.api.types[last.ty].form {
            Form::Array(element) => self.slot(element, Way::In),
            Form::Copied(Copied::List(element)) => self.element(element, Way::In),
            &Form::TypedArray(kind) => primitive(kind, Way::In).to_owned(),
            _ => primitive(Kind::Byte, Way::In).to_owned(),
        };
        let names = param_names(callable);
        let fixed = names.iter().zip(fixed).map(|(name, param)| format!("{name}: {}, ", self.slot(param, Way::In)));
        Some(format!("{}...{}: {}[]", fixed.collect::<String>(), names.last()?, grouped(element)))
    }

    /// Unless an annotation says otherwise, Java takes null for any reference. But the compiler often knows that it never
    /// gives one.
    fn slot(&self, slot: &Slot, way: Way) -> String {
        let is_nullable = match slot.nullness {
            Nullness::Nullable => true,
            Nullness::NonNull => false,
            Nullness::Unstated if way == Way::In => {
                !matches!(self.api.types[slot.ty].form, Form::Void | Form::Primitive(_))
            }
            Nullness::Unstated => slot.is_nullable,
        };
        self.union(slot.ty, way, is_nullable)
    }

    fn union(&self, ty: usize, way: Way, is_nullable: bool) -> String {
        let choices = distinct(self.choices(ty, way).into_iter().chain(is_nullable.then(|| "null".to_owned())));
        if choices.iter().any(|choice| choice == "unknown") { "unknown".to_owned() } else { choices.join(" | ") }
    }

    fn choices(&self, ty: usize, way: Way) -> Vec<String> {
        let only = match &self.api.types[ty].form {
            Form::Void => "void",
            Form::Held => "unknown",
            Form::String(_) => "string",
            &Form::Primitive(kind) | &Form::Boxed(kind) => primitive(kind, way),
            Form::TypedArray(Kind::Byte) | Form::Bytes if way == Way::In => "Int8Array | Uint8Array",
            Form::Bytes => "Uint8Array",
            &Form::TypedArray(kind) => typed_array(kind),
            Form::Array(element) => {
                let modifier = if way == Way::Out { "" } else { "readonly " };
                return vec![format!("{modifier}{}[]", grouped(self.slot(element, way)))];
            }
            Form::Copied(copied) => return self.copied(ty, copied, way),
            Form::Iterator { element, .. } if way == Way::In => {
                return ["Iterable", "Iterator"].map(|name| format!("{name}<{}>", self.element(element, way))).into();
            }
            Form::Iterator { element, .. } => return vec![format!("IterableIterator<{}>", self.element(element, way))],
            Form::Iterable { element, .. } => return vec![format!("Iterable<{}>", self.element(element, way))],
            Form::Promise(promise) => {
                let (name, source) =
                    if way == Way::In { ("PromiseLike", &promise.outcome) } else { ("Promise", &promise.open) };
                let value = source.as_ref().map_or("unknown".to_owned(), |source| self.slot(&source.result, way));
                return vec![format!("{name}<{}>", if way == Way::In && value == "void" { "unknown" } else { &value })];
            }
            Form::Object(handle) => {
                let values = if way == Way::In { &handle.takes } else { &handle.gives };
                let copies = handle.copies.iter().filter(|_| way == Way::In);
                let values = values.iter().chain(copies).flat_map(|&value| self.choices(value, way));
                return self.object(ty, way).into_iter().chain(values).collect();
            }
        };
        vec![only.to_owned()]
    }

    fn object(&self, ty: usize, way: Way) -> Vec<String> {
        let supertypes = &self.api.types[ty].supertypes;
        let class_of = |ty: usize| self.classes.get(&*self.api.types[ty].name);
        let function = self.functions.get(&(ty, way == Way::In));
        if way == Way::In {
            let handle = match &self.api.types[ty].form {
                Form::Object(handle) if handle.is_instantiation => {
                    format!("{} & {{ {} }}", self.brand(&[ty]), self.arguments_brand(ty, &handle.compatible))
                }
                _ => class_of(ty).cloned().unwrap_or_else(|| self.brand(&[ty])),
            };
            return [handle].into_iter().chain(function.into_iter().chain(self.objects.get(&ty)).cloned()).collect();
        }
        let is_exported = self.api.classes.iter().any(|class| class.ty == ty);
        if let Some(name) = self.instantiations.get(&ty).or(function.filter(|_| !is_exported)).or(class_of(ty)) {
            return vec![name.clone()];
        }
        let classes = distinct(supertypes.iter().filter_map(|&above| class_of(above).cloned()));
        vec![[self.brand(supertypes)].into_iter().chain(classes).collect::<Vec<_>>().join(" & ")]
    }

    /// A property that no handle has. It tells instantiations apart, and is optional so that a raw handle fits any.
    fn arguments_brand(&self, ty: usize, instantiations: &[usize]) -> String {
        let names = instantiations.iter().filter_map(|it| self.instantiations.get(it));
        let names: Vec<String> = names.map(|name| literal(&name.as_str().into())).collect();
        let key = literal(&format!("type of {}", self.api.types[ty].name).into());
        format!("readonly {key}?: {}", if names.is_empty() { "never".to_owned() } else { names.join(" | ") })
    }

    /// The type of the handles that are instances of all these.
    fn brand(&self, types: &[usize]) -> String {
        let names = types.iter().map(|&ty| &*self.api.types[ty].name).filter(|&name| name != "java.lang.Object");
        let names = distinct(names.map(|name| literal(&name.into())));
        format!("JavaObject<{}>", if names.is_empty() { "never".to_owned() } else { names.join(" | ") })
    }
}

fn distinct(types: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = HashSet::new();
    types.filter(|ty| seen.insert(ty.clone())).collect()
}

fn param_names(callable: &Callable) -> Vec<String> {
    let names: HashSet<&str> = callable.params.iter().filter_map(|param| param.name.as_deref()).collect();
    let are_usable = names.len() == callable.params.len() && names.iter().all(|name| is_identifier(name));
    let name = |(index, param): (usize, &Slot)| match param.name.as_deref().filter(|_| are_usable) {
        Some(name) if is_keyword(name) => format!("{name}${index}"),
        Some(name) => name.to_owned(),
        None => format!("arg{index}"),
    };
    callable.params.iter().enumerate().map(name).collect()
}

/// A type in a form that `[]` may follow.
fn grouped(ty: String) -> String {
    if ty.contains(" | ") || ty.contains(" & ") || ty.starts_with("readonly ") { format!("({ty})") } else { ty }
}

fn primitive(kind: Kind, way: Way) -> &'static str {
    match kind {
        Kind::Boolean => "boolean",
        Kind::Long => integer(way),
        _ => "number",
    }
}

fn integer(way: Way) -> &'static str {
    if way == Way::In { "bigint | number" } else { "bigint" }
}

fn typed_array(kind: Kind) -> &'static str {
    match kind {
        Kind::Boolean => "Uint8Array",
        Kind::Byte => "Int8Array",
        Kind::Char => "Uint16Array",
        Kind::Short => "Int16Array",
        Kind::Int => "Int32Array",
        Kind::Long => "BigInt64Array",
        Kind::Float => "Float32Array",
        Kind::Double | Kind::Reference => "Float64Array",
    }
}

/// Unquoted, `new` would declare a constructor.
fn property(name: &str) -> String {
    if is_identifier(name) && name != "new" { name.to_owned() } else { literal(&name.into()) }
}
