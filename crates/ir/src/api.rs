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
    pub instantiations: Vec<Instantiation>,
    pub imports: Vec<HostFunction>,
    /// `JsValue` and its subclasses, each after its parent. Empty if the program uses only `JsValue` itself.
    pub views: Vec<View>,
    pub accessors: Vec<Accessor>,
    /// The index of the type `byte[]`, if long strings are copied through that.
    pub string_bytes: Option<usize>,
    /// What the user should know about how the types cross.
    pub warnings: Vec<String>,
}

/// A Java type whose values cross the boundary.
#[derive(Clone, Debug)]
pub struct Crossing {
    /// As in Java source, but with `$` before the name of a nested class.
    pub name: String,
    /// Its simple name with those of its type arguments, such as `PageOfUser`.
    pub title: String,
    pub form: Form,
    pub origin: Option<Origin>,
    /// Whether any of its values go from Java to JavaScript.
    pub goes_out: bool,
    pub comes_in: bool,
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
    /// A `byte[]` as a `Uint8Array`.
    Bytes,
    /// Holds the element.
    Array(Slot),
    /// A value that crosses whole, flattened into a packet.
    Copied(Copied),
    /// An iterator or a stream. It crosses as two functions, of the types `stepper` and `current`.
    Iterator {
        element: Slot,
        stepper: usize,
        current: usize,
    },
    /// It crosses as a function of the type `opener`, which gives an iterator.
    Iterable {
        element: Slot,
        opener: usize,
    },
    /// Any JavaScript value, which Java holds as a `JsValue` or through a view.
    Held,
    Promise(Box<Promise>),
    Object(Box<Handle>),
}

/// The plain JavaScript value that stands for a copied one.
#[derive(Clone, Debug)]
pub enum Copied {
    /// It has a `tag` if it is a variant of a sealed type.
    Record {
        tag: Option<String>,
        components: Vec<Slot>,
    },
    /// Holds the names of the constants.
    Enum(Vec<String>),
    /// Holds the records and enums of a sealed type, each named by its tag.
    Union(Vec<Slot>),
    List(Slot),
    Set(Slot),
    /// Holds the key and the value, as do the next two.
    Map([Slot; 2]),
    /// A map whose keys JavaScript would compare by identity, as an array of pairs.
    Entries([Slot; 2]),
    Entry([Slot; 2]),
    /// Holds the content. An empty one is null.
    Optional(Slot),
    Text,
    BigInteger,
}

/// A class or interface whose instances are passed by reference.
#[derive(Clone, Debug, Default)]
pub struct Handle {
    /// The subtypes that plain JavaScript values are converted to when they are passed to Java.
    pub takes: Vec<usize>,
    /// The records and enums whose copies may be passed as this type, with larger records before smaller ones.
    pub copies: Vec<usize>,
    /// The subtypes that are converted to plain JavaScript values when they are passed to JavaScript.
    pub gives: Vec<usize>,
    /// For a functional interface: how Java calls a JavaScript function that stands for it.
    pub callback: Option<Callable>,
    /// For a functional interface: how JavaScript calls an instance.
    pub call: Option<Callable>,
    /// How JavaScript calls an instance's `toString`.
    pub text: Option<Callable>,
    /// Whether the type has type arguments that its methods depend on.
    pub is_instantiation: bool,
    /// For an instantiation, those of its class whose type arguments are subtypes or supertypes of its own.
    pub compatible: Vec<usize>,
    /// For an interface that a JavaScript object may implement.
    pub methods: Vec<Implemented>,
}

/// A method of an interface, as a JavaScript object implements it.
#[derive(Clone, Debug)]
pub struct Implemented {
    pub name: String,
    /// Whether the interface has a default for it.
    pub is_optional: bool,
    /// Absent if the program never calls it.
    pub callable: Option<Callable>,
}

/// A future that crosses as a promise.
#[derive(Clone, Debug, Default)]
pub struct Promise {
    /// On the way in: the export that completes a future, and the import from which that gets the value or the error.
    pub settle: Option<Callable>,
    pub outcome: Option<Callable>,
    /// On the way out: the export that gives the value of a future that is done, or throws its exception.
    pub open: Option<Callable>,
}

/// A class whose instances stand for JavaScript objects.
#[derive(Clone, Debug)]
pub struct View {
    pub ty: usize,
    /// An index into [`Api::views`].
    pub parent: Option<usize>,
    /// The path of the JavaScript class, such as `Intl.Collator`.
    pub class: Option<String>,
}

/// A member of a view that the program uses.
#[derive(Clone, Debug)]
pub struct Accessor {
    /// An index into [`Api::types`].
    pub view: usize,
    pub access: Access,
    /// The name in JavaScript. Without one, a property's key is the first argument.
    pub name: Option<String>,
    /// Without a receiver, the member is that of the view's class, or else of the global object.
    pub has_receiver: bool,
    /// Whether the last argument is an array of further ones.
    pub is_variadic: bool,
    pub callable: Callable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Get,
    Set,
    Call,
    New,
    /// Gives the receiver as the view whose name is the argument.
    View,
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
    /// Whether the elements of the last parameter may be given one by one.
    pub is_variadic: bool,
    pub origin: Option<Origin>,
}

/// A parameter, a result, or a part of a value.
#[derive(Clone, Debug)]
pub struct Slot {
    /// The name of a parameter or a component, if the class file has it.
    pub name: Option<String>,
    pub ty: usize,
    /// Whether Java may give null, as far as the compiler knows.
    pub is_nullable: bool,
    pub nullness: Nullness,
}

/// What annotations say about null.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Nullness {
    #[default]
    Unstated,
    Nullable,
    NonNull,
}

/// The declaration of a class or a member in Java's source.
#[derive(Clone, Debug)]
pub struct Origin {
    /// Such as `com/example/Shop.java`, if the class file names it.
    pub file: Option<String>,
    /// The class's name without its package, such as `Shop$Order`.
    pub class: String,
    pub member: Option<String>,
    /// For a method or constructor, the simple names of its parameters' erased types, such as `int[]`.
    pub params: Option<Vec<String>>,
    pub is_deprecated: bool,
}

/// The overloads of a method. The loader prefers the earlier of two that accept the arguments equally well.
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
    /// The public static final fields, each with the one function that reads it.
    pub constants: Vec<Member>,
    pub is_exception: bool,
}

/// The instance methods of a generic class, for one list of type arguments.
#[derive(Clone, Debug)]
pub struct Instantiation {
    pub ty: usize,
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
        self.functions.is_empty() && self.classes.is_empty() && !self.calls_javascript()
    }

    pub fn calls_javascript(&self) -> bool {
        !self.imports.is_empty() || !self.accessors.is_empty()
    }

    pub fn has_promises(&self) -> bool {
        self.types.iter().any(|ty| matches!(ty.form, Form::Promise(_)))
    }

    /// Whether JavaScript objects may implement some interface.
    pub fn has_implementations(&self) -> bool {
        self.types.iter().any(|ty| matches!(&ty.form, Form::Object(handle) if !handle.methods.is_empty()))
    }

    /// The exported functions, and the constructors and members of the exported classes.
    pub fn exported_callables(&self) -> impl Iterator<Item = &Callable> {
        let of_classes = self.classes.iter().flat_map(|class| [&class.statics, &class.methods, &class.constants]);
        let lists = of_classes.chain(self.instantiations.iter().map(|it| &it.methods)).chain([&self.functions]);
        let constructors = self.classes.iter().flat_map(|class| &class.constructors);
        lists.flatten().flat_map(|member| &member.overloads).chain(constructors)
    }

    /// All exported and imported functions, callbacks included.
    pub fn callables_mut(&mut self) -> impl Iterator<Item = &mut Callable> {
        fn overloads(members: &mut [Member]) -> impl Iterator<Item = &mut Callable> {
            members.iter_mut().flat_map(|member| &mut member.overloads)
        }
        let of_classes = self.classes.iter_mut().flat_map(|class| {
            let members = [&mut class.statics, &mut class.methods, &mut class.constants];
            class.constructors.iter_mut().chain(members.into_iter().flat_map(|members| overloads(members)))
        });
        let of_classes = of_classes.chain(self.instantiations.iter_mut().flat_map(|it| overloads(&mut it.methods)));
        let of_types = self.types.iter_mut().flat_map(|ty| match &mut ty.form {
            Form::Object(handle) => {
                let methods = handle.methods.iter_mut().map(|method| &mut method.callable);
                [&mut handle.callback, &mut handle.call].into_iter().chain(methods).collect()
            }
            Form::Promise(promise) => vec![&mut promise.outcome, &mut promise.open],
            _ => Vec::new(),
        });
        let of_imports = self.imports.iter_mut().map(|import| &mut import.callable);
        let of_views = self.accessors.iter_mut().map(|accessor| &mut accessor.callable);
        overloads(&mut self.functions).chain(of_classes).chain(of_types.flatten()).chain(of_imports).chain(of_views)
    }
}
