//! A whole program: its classes, fields and methods, and the heap that it starts with.

use std::ops::{Index, Range};

use cranelift_entity::{PrimaryMap, SecondaryMap};

use crate::{
    ClassId, Constant, DispatchId, Fault, FieldId, Function, Heap, Hook, Kind, MethodId, ObjectId, Op, Profile,
    Reference, Root, RootKind, Threads, Type,
};

#[derive(Default, PartialEq)]
pub struct Program {
    pub classes: PrimaryMap<ClassId, Class>,
    pub fields: PrimaryMap<FieldId, Field>,
    pub methods: PrimaryMap<MethodId, Method>,
    pub dispatches: PrimaryMap<DispatchId, Dispatch>,
    pub heap: Heap,
    /// Bytes that stay in a passive data segment, so that they cost nothing until the runtime copies some of them.
    pub packed_data: Vec<u8>,
    /// The instantiated classes, indexed by class number. All arrays of references share the number of `Object[]`, and
    /// each holds its own class object.
    pub numbered: Vec<ClassId>,
    /// The table for `GetClass`: an array of class objects indexed by class number, with null where none is needed.
    pub mirrors: Option<ObjectId>,
    pub roots: Vec<Root>,
    /// The source file of each method, for stack traces and source maps. A method without one has no frames in traces.
    pub sources: SecondaryMap<MethodId, Option<SourceFile>>,
    /// Whether the module exports its exception tag, so that the host can catch and inspect Java exceptions.
    pub exports_exceptions: bool,
    /// The method that throws each [`Fault`], if a check for it can fail.
    pub faults: [Option<MethodId>; Fault::COUNT],
    /// Set if the program has threads.
    pub threads: Option<Threads>,
    /// Set if deep recursion must throw `StackOverflowError`, until the pass `depth` has added the checks.
    pub stack_limit: Option<StackLimit>,
    pub profile: Option<Profile>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct StackLimit {
    /// The estimated stack size at which a recursion overflows.
    pub bytes: i32,
    /// Throws `StackOverflowError`. It is a root as long as nothing calls it.
    pub thrower: MethodId,
}

/// The classes that every program has, at fixed indices.
impl ClassId {
    pub const OBJECT: ClassId = ClassId(0);
    pub const VOID: ClassId = ClassId(9);
    pub const CLONEABLE: ClassId = ClassId(10);
    pub const SERIALIZABLE: ClassId = ClassId(11);

    /// The primitive type of this kind, or `Object`.
    pub const fn of(kind: Kind) -> ClassId {
        ClassId((kind as u32 + 1) % 9)
    }

    /// The array of [`ClassId::of`] this kind.
    pub const fn array_of(kind: Kind) -> ClassId {
        ClassId(kind as u32 + 12)
    }
}

#[derive(PartialEq)]
pub struct Class {
    /// As in a class file: `java/lang/String`, `[I`; or the keyword of a primitive type.
    pub name: Box<str>,
    pub shape: Shape,
    /// `Object` for interfaces and arrays; `None` for `Object` and the primitive types.
    pub superclass: Option<ClassId>,
    /// All its proper supertypes, sorted by index. Covariant array types are not listed.
    pub supertypes: Box<[ClassId]>,
    /// The instance fields that it declares.
    pub fields: Vec<FieldId>,
    /// Whether it comes from the class path, and not from the JDK or the runtime.
    pub is_on_class_path: bool,
    /// The class object, if one was made.
    pub mirror: Option<ObjectId>,
    /// Set if the class is initialised at run time.
    pub initializer: Option<Initializer>,
    /// The class numbers of its instantiated subtypes. Numbering is in preorder, so only an interface can have several
    /// ranges.
    pub numbers: Vec<Range<u32>>,
    /// Its own number, if it is instantiated.
    pub number: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Instance,
    Interface,
    Array {
        component: ClassId,
        kind: Kind,
    },
    /// `void` has no kind.
    Primitive(Option<Kind>),
}

#[derive(Clone, Copy, PartialEq)]
pub struct Initializer {
    /// A static flag that is set when initialisation starts, and cleared if it fails.
    pub started: FieldId,
    pub method: MethodId,
}

#[derive(PartialEq)]
pub struct Field {
    pub class: ClassId,
    pub name: Box<str>,
    pub kind: Kind,
    pub ty: Type,
    /// The index into [`crate::Object::fields`]; `None` for a static field.
    pub slot: Option<u32>,
    /// The value of a static field when the program starts.
    pub value: Constant,
    /// Whether the program may read the field. If not, build-time objects may hold values there that do not fit `ty`.
    pub is_read: bool,
    /// Whether stores to it stay even if nothing reads it, because weak references show what it keeps alive.
    pub is_retaining: bool,
    /// Whether code may store to the field other than a constructor of its object, or the function that allocates it.
    pub is_mutable: bool,
}

#[derive(PartialEq)]
pub struct Method {
    pub class: ClassId,
    pub name: Box<str>,
    pub descriptor: Box<str>,
    /// With the receiver first, if there is one.
    pub params: Vec<Type>,
    pub result: Type,
    /// `None` for an import, and for a method that is never called.
    pub body: Option<Function>,
    pub import: Option<Import>,
    pub role: Role,
}

#[derive(Clone, PartialEq, Eq)]
pub struct SourceFile {
    /// Such as `java/lang/String.java`, if the class file has a `SourceFile` attribute.
    pub path: Option<Box<str>>,
    /// The JDK module that it belongs to.
    pub module: Option<Box<str>>,
}

/// How a method is used, which decides how it is optimised and called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Ordinary,
    /// Runs once or on the way to an exception, so its size matters more than its speed.
    Cold,
    /// Interprets code that the compiler cannot see, so no estimate or profile shows how hot it is.
    Kernel,
    /// Switches on the receiver's class for virtual calls. It ends in tail calls, so it takes no stack.
    Dispatcher,
    /// An outlined loop of another method. It iterates by calling itself, so that call must be a tail call.
    Loop,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Import {
    pub module: Box<str>,
    pub name: Box<str>,
    /// A Wasm module that defines the function, if the back end is to link it in rather than import it.
    pub code: Option<Box<[u8]>>,
}

impl Import {
    pub fn new(module: &str, name: &str) -> Self {
        Import { module: module.into(), name: name.into(), code: None }
    }
}

/// The method that a virtual call selects for each possible class of receiver.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Dispatch {
    /// Pairs of a class number and its target, sorted by number.
    pub targets: Vec<(u32, MethodId)>,
}

impl Field {
    /// A static field that starts as zero, and that code both reads and writes.
    pub fn new(class: ClassId, name: &str, kind: Kind, ty: Type) -> Self {
        Field {
            class,
            name: name.into(),
            kind,
            ty,
            slot: None,
            value: ty.zero(),
            is_read: true,
            is_retaining: false,
            is_mutable: true,
        }
    }
}

impl Method {
    pub fn is_constructor(&self) -> bool {
        &*self.name == "<init>"
    }
}

impl Class {
    /// A class without members, whose direct supertypes are already in `program`.
    pub fn new(
        program: &Program,
        name: &str,
        shape: Shape,
        superclass: Option<ClassId>,
        interfaces: &[ClassId],
    ) -> Self {
        let direct = superclass.iter().chain(interfaces);
        let mut supertypes: Vec<ClassId> =
            direct.flat_map(|class| program[*class].supertypes.iter().chain([class])).copied().collect();
        supertypes.sort_unstable();
        supertypes.dedup();
        Class {
            name: name.into(),
            shape,
            superclass,
            supertypes: supertypes.into(),
            fields: Vec::new(),
            is_on_class_path: false,
            mirror: None,
            initializer: None,
            numbers: Vec::new(),
            number: None,
        }
    }

    pub fn element_kind(&self) -> Option<Kind> {
        match self.shape {
            Shape::Array { kind, .. } => Some(kind),
            _ => None,
        }
    }

    pub fn component(&self) -> Option<ClassId> {
        match self.shape {
            Shape::Array { component, .. } => Some(component),
            _ => None,
        }
    }

    pub fn is_lambda(&self) -> bool {
        self.name.contains("$$Lambda$")
    }

    pub fn is_reference_array(&self) -> bool {
        self.element_kind() == Some(Kind::Reference)
    }

    /// How a variable of this type is stored; `None` for `void`.
    pub fn kind(&self) -> Option<Kind> {
        match self.shape {
            Shape::Primitive(kind) => kind,
            _ => Some(Kind::Reference),
        }
    }

    /// The name that `Class.getName` gives.
    pub fn java_name(&self) -> String {
        self.name.replace('/', ".")
    }

    #[inline]
    pub fn covers(&self, number: u32) -> bool {
        let after = self.numbers.partition_point(|range| range.end <= number);
        self.numbers.get(after).is_some_and(|range| range.contains(&number))
    }
}

impl Program {
    pub fn is_subtype(&self, mut sub: ClassId, mut sup: ClassId) -> bool {
        while let (Some(inner_sub), Some(inner_sup)) = (self[sub].component(), self[sup].component()) {
            (sub, sup) = (inner_sub, inner_sup);
        }
        sub == sup || self[sub].supertypes.binary_search(&sup).is_ok()
    }

    /// The class and its superclasses, up to `Object`.
    pub fn lineage(&self, class: ClassId) -> impl Iterator<Item = ClassId> + '_ {
        std::iter::successors(Some(class), |&class| self[class].superclass)
    }

    /// The fields of the class's instances, inherited ones too, in the order of their slots.
    pub fn instance_fields(&self, class: ClassId) -> Vec<FieldId> {
        let lineage: Vec<ClassId> = self.lineage(class).collect();
        lineage.into_iter().rev().flat_map(|class| &self[class].fields).copied().collect()
    }

    /// A common supertype: one of the two if possible, else their nearest common superclass.
    pub fn common_supertype(&self, a: ClassId, b: ClassId) -> ClassId {
        if self.is_subtype(a, b) {
            b
        } else if self[a].is_reference_array() && self[b].is_reference_array() && !self.is_subtype(b, a) {
            ClassId::array_of(Kind::Reference)
        } else {
            self.lineage(a).find(|&class| self.is_subtype(b, class)).unwrap_or(ClassId::OBJECT)
        }
    }

    /// The union of two types, or a supertype of it.
    pub fn join(&self, a: Type, b: Type) -> Type {
        match (a, b) {
            (Type::Ref(a), Type::Ref(b)) => Type::Ref(Reference {
                class: self.common_supertype(a.class, b.class),
                exact: a.exact && b.exact && a.class == b.class,
                nullable: a.nullable || b.nullable,
            }),
            (ty @ Type::Ref(_), Type::Null) | (Type::Null, ty @ Type::Ref(_)) => ty.nullable(),
            _ => a,
        }
    }

    /// The intersection of two types, or a supertype of it. If neither class is more precise, `b`'s is taken.
    pub fn meet(&self, a: Type, b: Type) -> Type {
        let (Type::Ref(left), Type::Ref(right)) = (a, b) else { return a };
        let is_left = if left.exact == right.exact { self.is_subtype(left.class, right.class) } else { left.exact };
        Type::Ref(Reference { nullable: left.nullable && right.nullable, ..if is_left { left } else { right } })
    }

    /// The most specific superclass of all instances of `class`; `None` if it has no instances.
    pub fn tighten(&self, class: ClassId) -> Option<ClassId> {
        let numbers = &self[self.numbered_as(class)].numbers;
        // In preorder, a superclass of the first and the last class is a superclass of all between.
        let [first, last] = [numbers.first()?.start, numbers.last()?.end - 1].map(|n| self.numbered[n as usize]);
        self.lineage(first).find(|&above| self.is_subtype(last, above))
    }

    /// Numbers the instantiated classes in this order, which must be a preorder of the class tree.
    pub fn assign_numbers(&mut self, numbered: Vec<ClassId>) {
        for (number, &class) in (0..).zip(&numbered) {
            self.classes[class].number = Some(number);
            for above in [&self[class].supertypes[..], &[class]].concat() {
                let numbers = &mut self.classes[above].numbers;
                match numbers.last_mut() {
                    Some(range) if range.end == number => range.end += 1,
                    _ => numbers.push(number..number + 1),
                }
            }
        }
        self.numbered = numbered;
    }

    /// The class whose number the instances of `class` carry: itself, or `Object[]` for an array of references.
    pub fn numbered_as(&self, class: ClassId) -> ClassId {
        if self[class].is_reference_array() { ClassId::array_of(Kind::Reference) } else { class }
    }

    /// The method that an instruction calls, or may call, directly.
    #[inline]
    pub fn callee(&self, op: Op) -> Option<MethodId> {
        match op {
            Op::Call(method) | Op::CallIf(method) => Some(method),
            Op::Initialize(class) => self[class].initializer.map(|initializer| initializer.method),
            _ => self.faults[op.fault()? as usize],
        }
    }

    /// All methods that a function may call directly or virtually, with repeats.
    pub fn callees<'a>(&'a self, function: &'a Function) -> impl Iterator<Item = MethodId> + 'a {
        function.insts().flat_map(|inst| {
            let targets = match inst.op {
                Op::CallVirtual(dispatch) => &self[dispatch].targets[..],
                _ => &[],
            };
            self.callee(inst.op).into_iter().chain(targets.iter().map(|&(_, target)| target))
        })
    }

    pub fn root_methods(&self) -> impl Iterator<Item = MethodId> + '_ {
        self.roots.iter().map(|root| root.method)
    }

    /// The functions that the module exports, with their names.
    pub fn exports(&self) -> impl Iterator<Item = (&str, MethodId)> {
        self.roots.iter().filter_map(|root| Some((root.export_name()?, root.method)))
    }

    /// The roots and the methods that failed checks call. Their signatures must not change.
    pub fn entry_points(&self) -> impl Iterator<Item = MethodId> + '_ {
        self.root_methods().chain(self.faults.into_iter().flatten())
    }

    /// The method that the linear heap's back end knows by this name.
    pub fn heap_hook(&self, name: &str) -> Option<MethodId> {
        let is_named = |root: &&Root| matches!(&root.kind, RootKind::Runtime(Hook::Heap(own)) if own == name);
        self.roots.iter().find(is_named).map(|root| root.method)
    }

    /// Makes ordinary methods of these runtime roots, once all calls to them have been written.
    pub fn release_hooks(&mut self, hooks: &[MethodId]) {
        self.roots.retain(|root| !(matches!(root.kind, RootKind::Runtime(_)) && hooks.contains(&root.method)));
    }

    /// The methods that have a body, each with that body.
    pub fn functions(&self) -> impl Iterator<Item = (MethodId, &Function)> {
        self.methods.iter().filter_map(|(id, method)| Some((id, method.body.as_ref()?)))
    }

    /// Such as `java.lang.String.charAt(I)C`.
    pub fn method_name(&self, method: MethodId) -> String {
        let method = &self[method];
        format!("{}.{}{}", self[method.class].java_name(), method.name, method.descriptor)
    }

    /// Such as `java.lang.String.value`.
    pub fn field_name(&self, field: FieldId) -> String {
        format!("{}.{}", self[self[field].class].java_name(), self[field].name)
    }

    /// The value of an instance field of a build-time object; `None` if the object has no such field.
    #[inline]
    pub fn field_value(&self, object: ObjectId, field: FieldId) -> Option<Constant> {
        let (object, field) = (&self.heap[object], &self[field]);
        let has_field = object.class == field.class || self.is_subtype(object.class, field.class);
        has_field.then(|| Some(object.fields[field.slot? as usize]))?
    }

    /// The value that the module must give that field at start-up: zero if the program never reads it.
    pub fn initial_value(&self, object: ObjectId, field: FieldId) -> Constant {
        self.field_value(object, field).filter(|_| self[field].is_read).unwrap_or(self[field].ty.zero())
    }
}

macro_rules! tables {
    ($($table:ident: $key:ty => $entry:ty;)*) => {$(
        impl Index<$key> for Program {
            type Output = $entry;

            #[inline]
            fn index(&self, key: $key) -> &$entry {
                &self.$table[key]
            }
        }
    )*};
}

tables! {
    classes: ClassId => Class;
    fields: FieldId => Field;
    methods: MethodId => Method;
    dispatches: DispatchId => Dispatch;
}
