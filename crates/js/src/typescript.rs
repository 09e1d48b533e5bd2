//! Writes the TypeScript types of a module's exports and imports.

use std::collections::{BTreeMap, HashSet};

use cortado_ir::Kind;
use cortado_ir::api::{Api, Callable, ExportedClass, Form, Handle, HostFunction, Implemented, Member, Slot};

use crate::description::literal;

/// What cannot name a type or a parameter: keywords, and the types that the declarations use.
const RESERVED: &str = "any arguments as await bigint boolean break case catch class const continue debugger default \
    delete do else enum eval export extends false finally for function if implements import in infer instanceof \
    interface keyof let never new null number object package private protected public readonly return static string \
    super switch symbol this throw true try typeof undefined unique unknown var void while with yield Array \
    Awaited BigInt64Array BufferSource Error Float32Array Float64Array Imports Int16Array Int32Array Int8Array JavaError \
    JavaObject Library LoadOptions Map ModuleSource Promise PromiseLike Record Response URL Uint16Array \
    Uint8Array WebAssembly";

#[derive(Clone, Copy, PartialEq)]
enum Way {
    /// From JavaScript to Java.
    In,
    Out,
}

pub(crate) struct Writer<'a> {
    api: &'a Api,
    /// The name of each exported class, by its type.
    classes: BTreeMap<usize, String>,
    /// The names of the function types that each functional interface has on its way in and out.
    functions: BTreeMap<(usize, bool), String>,
    /// The name of the type of the JavaScript objects that implement each interface.
    objects: BTreeMap<usize, String>,
}

impl<'a> Writer<'a> {
    pub fn new(api: &'a Api) -> Self {
        let mut taken = HashSet::new();
        let mut fresh = |wish: &str| {
            let mut name = if is_identifier(wish) { wish.to_owned() } else { "Java".to_owned() };
            let stem = name.clone();
            for number in 2.. {
                if !is_reserved(&name) && taken.insert(name.clone()) {
                    break;
                }
                name = format!("{stem}{number}");
            }
            name
        };
        let classes = api.classes.iter().map(|class| (class.ty, fresh(&class.name))).collect();
        let (mut functions, mut objects) = (BTreeMap::new(), BTreeMap::new());
        for (index, ty) in api.types.iter().enumerate() {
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
        Writer { api, classes, functions, objects }
    }

    /// The members of `Library`, one a line.
    pub fn library(&self) -> String {
        let classes = self.api.classes.iter().map(|class| {
            let constructors = class.constructors.iter().map(|constructor| {
                format!("    new ({}): {};\n", self.params(constructor, Way::In), self.classes[&class.ty])
            });
            let (constructors, statics) = (constructors.collect::<String>(), self.members(&class.statics, "    "));
            let test = format!("    [Symbol.hasInstance](value: unknown): value is {};\n", self.classes[&class.ty]);
            format!("  {}: {{\n{constructors}{statics}{test}  }};\n", property(&class.name))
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
                text += &format!("    {}?: {};\n", property(name), types.collect::<Vec<_>>().join(" & "));
            }
            text += "  };\n";
        }
        text
    }

    /// The interfaces of the exported classes, and the function types.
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
        self.api.classes.iter().map(|class| self.interface(class)).chain(functions).chain(objects).collect()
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

    fn interface(&self, class: &ExportedClass) -> String {
        let (name, brand) = (&self.classes[&class.ty], self.brand(&self.api.types[class.ty].supertypes));
        format!("\nexport interface {name} extends {brand} {{\n{}}}\n", self.members(&class.methods, "  "))
    }

    fn members(&self, members: &[Member], indent: &str) -> String {
        let overloads = members.iter().flat_map(|member| member.overloads.iter().map(|it| (&member.name, it)));
        let line = |(name, callable): (&String, &Callable)| {
            let (params, result) = (self.params(callable, Way::In), self.result(callable, Way::Out));
            format!("{indent}{}({params}): {result};\n", property(name))
        };
        overloads.map(line).collect()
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
            (true, Way::Out) if value.starts_with("Promise<") => format!("Promise<Awaited<{value}>>"),
            (true, Way::Out) => format!("Promise<{value}>"),
            // A function for a `void` method may give anything.
            (true, Way::In) if value == "void" => "unknown".to_owned(),
            (true, Way::In) => format!("{value} | PromiseLike<{value}>"),
        }
    }

    fn params(&self, callable: &Callable, way: Way) -> String {
        let names: HashSet<&str> = callable.params.iter().filter_map(|param| param.name.as_deref()).collect();
        let are_usable = names.len() == callable.params.len() && names.iter().all(|name| is_identifier(name));
        let param = |(index, param): (usize, &Slot)| {
            let name = match param.name.as_deref().filter(|_| are_usable) {
                Some(name) if is_reserved(name) => format!("{name}${index}"),
                Some(name) => name.to_owned(),
                None => format!("arg{index}"),
            };
            format!("{name}: {}", self.slot(param, way))
        };
        callable.params.iter().enumerate().map(param).collect::<Vec<_>>().join(", ")
    }

    /// Java takes null for any reference, but the compiler often knows that it never gives one.
    fn slot(&self, slot: &Slot, way: Way) -> String {
        let is_reference = !matches!(self.api.types[slot.ty].form, Form::Void | Form::Primitive(_));
        self.union(slot.ty, way, if way == Way::In { is_reference } else { slot.is_nullable })
    }

    fn union(&self, ty: usize, way: Way, is_nullable: bool) -> String {
        let mut choices = self.choices(ty, way);
        choices.extend(is_nullable.then(|| "null".to_owned()));
        let mut seen = HashSet::new();
        choices.retain(|choice| seen.insert(choice.clone()));
        if seen.contains("unknown") { "unknown".to_owned() } else { choices.join(" | ") }
    }

    fn choices(&self, ty: usize, way: Way) -> Vec<String> {
        let only = match &self.api.types[ty].form {
            Form::Void => "void",
            Form::Held => "unknown",
            Form::String(_) => "string",
            Form::Primitive(Kind::Boolean) | Form::Boxed(Kind::Boolean) => "boolean",
            Form::Primitive(Kind::Long) | Form::Boxed(Kind::Long) => "bigint",
            Form::Primitive(_) | Form::Boxed(_) => "number",
            Form::TypedArray(Kind::Byte) if way == Way::In => "Int8Array | Uint8Array",
            &Form::TypedArray(kind) => typed_array(kind),
            &Form::Array(element) => {
                let modifier = if way == Way::In { "readonly " } else { "" };
                return vec![format!("{modifier}({})[]", self.union(element, way, true))];
            }
            Form::Promise(promise) => {
                let (name, source) =
                    if way == Way::In { ("PromiseLike", &promise.outcome) } else { ("Promise", &promise.open) };
                let value = source.as_ref().map_or("unknown".to_owned(), |source| self.slot(&source.result, way));
                return vec![format!("{name}<{}>", if way == Way::In && value == "void" { "unknown" } else { &value })];
            }
            Form::Object(handle) => {
                let values = if way == Way::In { &handle.takes } else { &handle.gives };
                let values = values.iter().flat_map(|&value| self.choices(value, way));
                return self.object(ty, way).into_iter().chain(values).collect();
            }
        };
        vec![only.to_owned()]
    }

    fn object(&self, ty: usize, way: Way) -> Vec<String> {
        let supertypes = &self.api.types[ty].supertypes;
        let (class, function) = (self.classes.get(&ty), self.functions.get(&(ty, way == Way::In)));
        match (way, class, function) {
            (Way::In, ..) => {
                let own = function.into_iter().chain(self.objects.get(&ty)).cloned();
                [class.cloned().unwrap_or_else(|| self.brand(&[ty]))].into_iter().chain(own).collect()
            }
            (Way::Out, Some(name), _) | (Way::Out, _, Some(name)) => vec![name.clone()],
            (Way::Out, None, None) => {
                let classes = supertypes.iter().filter_map(|above| self.classes.get(above).cloned());
                vec![[self.brand(supertypes)].into_iter().chain(classes).collect::<Vec<_>>().join(" & ")]
            }
        }
    }

    /// The type of the handles that are instances of all these.
    fn brand(&self, types: &[usize]) -> String {
        let names = types.iter().map(|&ty| &*self.api.types[ty].name).filter(|&name| name != "java.lang.Object");
        let names: Vec<String> = names.map(|name| literal(&name.into())).collect();
        format!("JavaObject<{}>", if names.is_empty() { "never".to_owned() } else { names.join(" | ") })
    }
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

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|character| character.is_ascii_alphanumeric() || matches!(character, '_' | '$'))
}

fn is_reserved(name: &str) -> bool {
    RESERVED.split(' ').any(|word| word == name)
}
