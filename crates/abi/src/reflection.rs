//! Class objects, the objects that describe members, and the runtime's side of reflection.

use crate::name::{FieldName, MethodName};

names! { REFLECTION_NAMES:
    class = "java/lang/Class" {
        field ARRAY_CLASS = "arrayClass";
        field LISTED_FIELDS = "listedFields";
        field LISTED_METHODS = "listedMethods";
        field LISTED_CONSTRUCTORS = "listedConstructors";
        /// Has the bit `1 << kind` set if all members of that kind are listed.
        field COMPLETE_KINDS = "completeSorts";
        field UNLISTED_METHODS = "unlistedMethods";
        field GRANTED_INITIALIZER = "grantedInitializer";
        field ALLOCATOR = "allocator";
        field ANNOTATION_CONSTANTS = "annotationConstants";
        field NEXT_PROXY = "nextProxy";
        field FORWARDS_CALLS = "forwardsCalls";
        field HAS_SERIAL_HOOKS_LISTED = "hasSerialHooksListed";
        field MISSING_MEMBER_CLASS = "missingMemberClass";
        field MISSING_IN_FIELDS = "missingInFields";
        field MISSING_IN_METHODS = "missingInMethods";
        field MISSING_IN_CONSTRUCTORS = "missingInConstructors";
        field MISSING_IN_PUBLIC_FIELDS = "missingInPublicFields";
        field MISSING_IN_PUBLIC_METHODS = "missingInPublicMethods";
        field MISSING_IN_PUBLIC_CONSTRUCTORS = "missingInPublicConstructors";
    }

    /// The bits of the field `traits` of `Class`.
    class_traits = "cortado/runtime/lang/ClassTraits" {
        int PRIMITIVE = 1;
        int HIDDEN = 2;
        int RECORD = 4;
        int LOCAL_OR_ANONYMOUS = 8;
        int COMPARABLE_TO_ITSELF = 16;
        int ASSERTIONS = 32;
        int APPLICATION = 64;
        int OWN_INITIALIZER = 128;
        int ANY_INITIALIZER = 256;
        int SIMPLE_NAME_IS_SUFFIX = 512;
    }

    class_signatures = "cortado/runtime/reflect/ClassSignatures" {
        int OBJECT = 0;
        int ESCAPE = 31;
    }

    declaration = "java/lang/reflect/Field" | "java/lang/reflect/Method" | "java/lang/reflect/Constructor"
        | "java/lang/reflect/RecordComponent" {
        field DECLARING_CLASS = "clazz";
        field SIGNATURE = "signature";
    }

    member_attributes = "cortado/runtime/reflect/MemberAttributes" {}

    annotated = "java/lang/reflect/Field" | "java/lang/reflect/Method" | "java/lang/reflect/Constructor"
        | "java/lang/reflect/RecordComponent" | "cortado/runtime/reflect/MemberAttributes" {
        field ANNOTATIONS = "annotations";
        field TYPE_ANNOTATIONS = "typeAnnotations";
    }

    member = "java/lang/reflect/Field" | "java/lang/reflect/Method" | "java/lang/reflect/Constructor" {
        field MODIFIERS = "modifiers";
    }

    named_member = "java/lang/reflect/Field" | "java/lang/reflect/Method" {
        field NAME = "name";
    }

    executable = "java/lang/reflect/Method" | "java/lang/reflect/Constructor" {
        field PARAMETER_TYPES = "parameterTypes";
        field EXCEPTION_TYPES = "exceptionTypes";
    }

    parameters = "java/lang/reflect/Method" | "java/lang/reflect/Constructor"
        | "cortado/runtime/reflect/MemberAttributes" {
        field ANNOTATIONS = "parameterAnnotations";
        field NAMES = "parameterNames";
        field FLAGS = "parameterFlags";
    }

    invocable = "java/lang/reflect/Executable" {
        field INVOKER = "invoker";
        field SPECIAL_INVOKER = "specialInvoker";
    }

    accessible_object = "java/lang/reflect/AccessibleObject" {}

    field = "java/lang/reflect/Field" {
        field TYPE = "type";
        field READER = "reader";
        field WRITER = "writer";
    }

    method = "java/lang/reflect/Method" {
        field RETURN_TYPE = "returnType";
    }

    /// An element of an annotation type.
    element = "java/lang/reflect/Method" | "cortado/runtime/reflect/MemberAttributes" {
        field DEFAULT = "annotationDefault";
    }

    constructor = "java/lang/reflect/Constructor" {}

    record_component = "java/lang/reflect/RecordComponent" {
        field NAME = "name";
        field TYPE = "type";
        field ACCESSOR = "accessor";
    }

    proxy = "java/lang/reflect/Proxy" {
        method DISPATCH = "dispatch", "(Ljava/lang/reflect/Method;[Ljava/lang/Object;)Ljava/lang/Object;";
    }
    /// The superclass of what `LambdaMetafactory` makes when it is called at run time.
    handle_lambda = "cortado/runtime/invoke/HandleLambda" {
        method DISPATCH = "dispatch", "(Ljava/lang/reflect/Method;[Ljava/lang/Object;)Ljava/lang/Object;";
    }

    field_reader = "cortado/runtime/reflect/FieldReader" {
        method READ = "read", "(Ljava/lang/Object;)Ljava/lang/Object;";
    }
    field_writer = "cortado/runtime/reflect/FieldWriter" {
        method WRITE = "write", "(Ljava/lang/Object;Ljava/lang/Object;)V";
    }
    invoker = "cortado/runtime/reflect/Invoker" {
        method INVOKE = "invoke", "(Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;";
    }
    class_action = "cortado/runtime/ClassAction" {
        method RUN = "run", "()Ljava/lang/Object;";
    }

    member_table = "cortado/runtime/reflect/MemberTable" {
        field BYTES = "bytes";
        field HOLDERS = "holders";
        field TYPES = "types";
        field STRINGS = "strings";
        field ROOTS = "roots";
        field ATTRIBUTES = "attributes";
        field SWITCHES = "switches";
        method UNPACK_FIELDS = "unpackFields", "(Ljava/lang/Class;)V";
        method UNPACK_METHODS = "unpackMethods", "(Ljava/lang/Class;)V";
        method UNPACK_CONSTRUCTORS = "unpackConstructors", "(Ljava/lang/Class;)V";
        int ANY_TYPE = 1;
        int FIRST_OWN_TYPE = 2;
        int FIRST_CHARACTER = 32;
    }
    member_rows = "cortado/runtime/reflect/MemberRows" {
        int HAS_FIRST_ACCESSOR = 1;
        int HAS_SECOND_ACCESSOR = 2;
        int IS_ROOT = 4;
        int MODIFIERS_SHIFT = 3;
    }
    switch = "cortado/runtime/reflect/Switches$Switch" {}
    readers = "cortado/runtime/reflect/Switches$Readers" {
        method READ = "read", "(ILjava/lang/Object;)Ljava/lang/Object;";
    }
    writers = "cortado/runtime/reflect/Switches$Writers" {
        method WRITE = "write", "(ILjava/lang/Object;Ljava/lang/Object;)V";
    }
    invokers = "cortado/runtime/reflect/Switches$Invokers" {
        method INVOKE = "invoke", "(ILjava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;";
    }

    classes = "cortado/runtime/loader/Classes" {
        /// The classes that `Class.forName` searches at run time.
        field LINKED = "linked";
    }

    exposure = "cortado/runtime/reflect/Exposure" {
        int FIELDS = 0;
        int METHODS = 1;
        int CONSTRUCTORS = 2;
    }

    /// Empty methods. A program reaches one if it does that kind of reflection on a class that is not a constant.
    demands = "cortado/runtime/reflect/Demands" {
        method FIELDS = "fields", "()V";
        method METHODS = "methods", "()V";
        method CONSTRUCTORS = "constructors", "()V";
        method NAMES = "names", "()V";
        method MENTIONED_NAMES = "mentionedNames", "()V";
        method ALLOCATION = "allocation", "()V";
        method PROXIES = "proxies", "()V";
        method SERIALIZATION = "serialization", "()V";
        method LOOKUPS = "lookups", "()V";
        method ANNOTATIONS = "annotations", "()V";
        method LAMBDAS = "lambdas", "()V";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MemberKind {
    Field,
    Method,
    Constructor,
}

impl MemberKind {
    pub const ALL: [MemberKind; 3] = [MemberKind::Field, MemberKind::Method, MemberKind::Constructor];

    pub fn noun(self) -> &'static str {
        match self {
            MemberKind::Field => "field",
            MemberKind::Method => "method",
            MemberKind::Constructor => "constructor",
        }
    }

    /// The number by which the runtime knows this kind.
    pub fn number(self) -> i32 {
        match self {
            MemberKind::Field => exposure::FIELDS,
            MemberKind::Method => exposure::METHODS,
            MemberKind::Constructor => exposure::CONSTRUCTORS,
        }
    }

    /// The class of the objects that describe members of this kind.
    pub fn class(self) -> &'static str {
        match self {
            MemberKind::Field => field::CLASS,
            MemberKind::Method => method::CLASS,
            MemberKind::Constructor => constructor::CLASS,
        }
    }

    /// The fields of `Class` that name a missing class in the type of a member of this kind: of any, and of a public
    /// one.
    pub fn missing_class(self) -> (FieldName, FieldName) {
        match self {
            MemberKind::Field => (class::MISSING_IN_FIELDS, class::MISSING_IN_PUBLIC_FIELDS),
            MemberKind::Method => (class::MISSING_IN_METHODS, class::MISSING_IN_PUBLIC_METHODS),
            MemberKind::Constructor => (class::MISSING_IN_CONSTRUCTORS, class::MISSING_IN_PUBLIC_CONSTRUCTORS),
        }
    }

    /// The field of `Class` that holds the listed members of this kind.
    pub fn list(self) -> FieldName {
        match self {
            MemberKind::Field => class::LISTED_FIELDS,
            MemberKind::Method => class::LISTED_METHODS,
            MemberKind::Constructor => class::LISTED_CONSTRUCTORS,
        }
    }

    /// The method that takes a class's members of this kind from the member table.
    pub fn unpacker(self) -> MethodName {
        match self {
            MemberKind::Field => member_table::UNPACK_FIELDS,
            MemberKind::Method => member_table::UNPACK_METHODS,
            MemberKind::Constructor => member_table::UNPACK_CONSTRUCTORS,
        }
    }

    /// The ways to use a member of this kind.
    pub fn accesses(self) -> [Access; 2] {
        match self {
            MemberKind::Field => [Access::Read, Access::Write],
            MemberKind::Method | MemberKind::Constructor => [Access::Invoke, Access::Special],
        }
    }
}

/// A way in which reflection uses a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    Read,
    Write,
    /// Calls a method as Java source would, or makes an object with a constructor.
    Invoke,
    /// Runs just this method or constructor on a given object.
    Special,
}

impl Access {
    pub const ALL: [Access; 4] = [Access::Read, Access::Write, Access::Invoke, Access::Special];

    /// The method that a switch over many members overrides.
    pub fn switch(self) -> MethodName {
        match self {
            Access::Read => readers::READ,
            Access::Write => writers::WRITE,
            Access::Invoke | Access::Special => invokers::INVOKE,
        }
    }

    /// The field of the member's object that holds the accessor, and the method that the accessor overrides.
    pub fn accessor(self) -> (FieldName, MethodName) {
        match self {
            Access::Read => (field::READER, field_reader::READ),
            Access::Write => (field::WRITER, field_writer::WRITE),
            Access::Invoke => (invocable::INVOKER, invoker::INVOKE),
            Access::Special => (invocable::SPECIAL_INVOKER, invoker::INVOKE),
        }
    }
}

bitflags::bitflags! {
    /// The kinds of reflection that a program does on classes that are not constants.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Demands: u16 {
        /// Lists fields, or looks one up by a computed name.
        const FIELDS = 1;
        /// Lists methods.
        const METHODS = 1 << 1;
        const CONSTRUCTORS = 1 << 2;
        /// Calls `Class.forName` with a computed name.
        const NAMES = 1 << 3;
        /// Makes instances without a constructor.
        const ALLOCATION = 1 << 4;
        const PROXIES = 1 << 5;
        const SERIALIZATION = 1 << 6;
        /// Looks a method up by a computed name, which needs no list of the other methods.
        const LOOKUPS = 1 << 7;
        const ANNOTATIONS = 1 << 8;
        /// Calls `LambdaMetafactory` at run time.
        const LAMBDAS = 1 << 9;
        /// Finds the classes that signatures and annotations mention, by their names.
        const MENTIONED_NAMES = 1 << 10;
    }
}

impl Demands {
    /// Each demand, with the method whose reachability signals it.
    pub const SIGNALS: [(Demands, MethodName); 11] = [
        (Demands::FIELDS, demands::FIELDS),
        (Demands::METHODS, demands::METHODS),
        (Demands::CONSTRUCTORS, demands::CONSTRUCTORS),
        (Demands::NAMES, demands::NAMES),
        (Demands::ALLOCATION, demands::ALLOCATION),
        (Demands::PROXIES, demands::PROXIES),
        (Demands::SERIALIZATION, demands::SERIALIZATION),
        (Demands::LOOKUPS, demands::LOOKUPS),
        (Demands::ANNOTATIONS, demands::ANNOTATIONS),
        (Demands::LAMBDAS, demands::LAMBDAS),
        (Demands::MENTIONED_NAMES, demands::MENTIONED_NAMES),
    ];

    /// The kinds of member that the program lists or looks up.
    pub fn member_kinds(self) -> impl Iterator<Item = MemberKind> {
        MemberKind::ALL.into_iter().filter(move |kind| match kind {
            MemberKind::Field => self.contains(Demands::FIELDS),
            MemberKind::Method => self.intersects(Demands::METHODS | Demands::LOOKUPS),
            MemberKind::Constructor => self.contains(Demands::CONSTRUCTORS),
        })
    }
}
