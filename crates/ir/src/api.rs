//! The program's interface to JavaScript, as the linker describes it to the generator of the loader.
//!
//! The loader converts all values. It sees Java objects as opaque references, and works on them through small functions
//! that the module exports for each type that crosses the boundary. They are named `VERB#INDEX`, after the type's index
//! in [`Api::types`]. The module's imports from JavaScript are `import#INDEX` and `callback#INDEX`, in the module `js`.

use crate::Kind;

#[derive(Clone, Debug, Default)]
pub struct Api {
    pub has_main: bool,
    /// Whether references cross as handles, because the heap is in linear memory.
    pub has_handles: bool,
    /// Whether the loader must run the module's thread scheduler from the event loop.
    pub has_threads: bool,
    /// Whether the loader must back Java's weak and phantom references with `WeakRef`s.
    pub has_weak_references: bool,
    pub types: Vec<Crossing>,
    pub functions: Vec<Member>,
    pub classes: Vec<ExportedClass>,
    pub imports: Vec<HostFunction>,
}

/// A Java type whose values cross the boundary.
#[derive(Clone, Debug)]
pub struct Crossing {
    /// As in Java source, but with `$` before the name of a nested class.
    pub name: String,
    pub form: Form,
    /// Its supertypes, itself included, as indices into [`Api::types`].
    pub supertypes: Vec<usize>,
}

/// How a Java value is represented in JavaScript.
#[derive(Clone, Debug)]
pub enum Form {
    Void,
    Primitive(Kind),
    Boxed(Kind),
    /// Holds the index of the type `char[]`, through which strings are copied.
    String(usize),
    TypedArray(Kind),
    /// Holds the index of the element type.
    Array(usize),
    /// Any JavaScript value, which Java holds as a `JsValue`.
    Held,
    Object(Box<Handle>),
}

/// A class or interface whose instances are passed by reference.
#[derive(Clone, Debug, Default)]
pub struct Handle {
    /// The subtypes that plain JavaScript values are converted to when they are passed to Java.
    pub takes: Vec<usize>,
    /// The subtypes that are converted to plain JavaScript values when they are passed to JavaScript.
    pub gives: Vec<usize>,
    /// For a functional interface: how Java calls a JavaScript function that stands for it.
    pub callback: Option<Callable>,
    /// For a functional interface: how JavaScript calls an instance.
    pub call: Option<Callable>,
}

/// A function of the module, or one that it imports.
#[derive(Clone, Debug)]
pub struct Callable {
    /// Its name in the module.
    pub symbol: String,
    /// Without the receiver.
    pub params: Vec<Slot>,
    pub result: Slot,
    /// Whether the result comes as a promise.
    pub is_async: bool,
}

/// A parameter or a result.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The parameter's name, if the class file has it.
    pub name: Option<String>,
    pub ty: usize,
    pub is_nullable: bool,
}

/// The overloads of a method. The first that accepts the arguments is called.
#[derive(Clone, Debug)]
pub struct Member {
    pub name: String,
    pub overloads: Vec<Callable>,
}

#[derive(Clone, Debug)]
pub struct ExportedClass {
    pub name: String,
    pub ty: usize,
    pub constructors: Vec<Callable>,
    pub statics: Vec<Member>,
    /// The instance methods, inherited ones included.
    pub methods: Vec<Member>,
}

/// A method with `@Import`.
#[derive(Clone, Debug)]
pub struct HostFunction {
    pub module: String,
    pub name: String,
    /// A JavaScript expression that evaluates to the function.
    pub js: Option<String>,
    /// The Java method, for messages.
    pub method: String,
    pub callable: Callable,
}

impl Api {
    /// Whether the program exports and imports nothing, apart from `main`.
    pub fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.classes.is_empty() && self.imports.is_empty()
    }

    /// All exported and imported functions, callbacks included.
    pub fn callables_mut(&mut self) -> impl Iterator<Item = &mut Callable> {
        fn overloads(members: &mut [Member]) -> impl Iterator<Item = &mut Callable> {
            members.iter_mut().flat_map(|member| &mut member.overloads)
        }
        let of_classes = self.classes.iter_mut().flat_map(|class| {
            class.constructors.iter_mut().chain(overloads(&mut class.statics)).chain(overloads(&mut class.methods))
        });
        let of_types = self.types.iter_mut().flat_map(|ty| match &mut ty.form {
            Form::Object(handle) => [handle.callback.as_mut(), handle.call.as_mut()],
            _ => [None, None],
        });
        let of_imports = self.imports.iter_mut().map(|import| &mut import.callable);
        overloads(&mut self.functions).chain(of_classes).chain(of_types.flatten()).chain(of_imports)
    }
}
