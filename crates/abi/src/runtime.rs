//! What compiled code calls in the runtime: failed checks, start-up, formats and the bridge to JavaScript.

use cortado_ir::Fault;

use crate::name::MethodName;

/// What the names of the runtime's own classes start with. Programs cannot find these classes by name.
pub const RUNTIME_PACKAGE: &str = "cortado/runtime/";

/// What the descriptors of the annotations that instruct the linker start with.
pub const LINK_ANNOTATION_PREFIX: &str = "Lcortado/runtime/link/";

/// The static method that receives the arguments of each `@NotesArguments` method of its class.
pub const NOTE_ARGUMENTS: &str = "noteArguments";

names! { RUNTIME_NAMES:
    faults = "cortado/runtime/Faults" {
        method NULL_POINTER = "nullPointer", "()V";
        method INDEX = "index", "(II)V";
        method DIVISION_BY_ZERO = "divisionByZero", "()V";
        method ARRAY_SIZE = "arraySize", "(I)V";
        method CAST = "cast", "(Ljava/lang/Object;Ljava/lang/Class;)V";
    }

    unsupported = "cortado/runtime/Unsupported" {
        method WARN = "warn", "(Ljava/lang/String;)V";
    }

    features = "cortado/runtime/Features" {
        method REQUIRE_HTTP_URLS = "requireHttpUrls", "()V";
    }

    linkage_errors = "cortado/runtime/LinkageErrors" {
        method NO_CLASS_DEF_FOUND = "noClassDefFound", "(Ljava/lang/String;)V";
        method NO_SUCH_FIELD = "noSuchField", "(Ljava/lang/String;)V";
        method NO_SUCH_METHOD = "noSuchMethod", "(Ljava/lang/String;)V";
        method INCOMPATIBLE_CLASS_CHANGE = "incompatibleClassChange", "(Ljava/lang/String;)V";
        method ILLEGAL_ACCESS = "illegalAccess", "(Ljava/lang/String;)V";
        method ABSTRACT_METHOD = "abstractMethod", "(Ljava/lang/String;)V";
        method INSTANTIATION = "instantiation", "(Ljava/lang/String;)V";
        method UNSATISFIED_LINK = "unsatisfiedLink", "(Ljava/lang/String;)V";
        method BOOTSTRAP_METHOD = "bootstrapMethod", "(Ljava/lang/String;)V";
        method COULD_NOT_INITIALIZE = "couldNotInitialize", "(Ljava/lang/String;)V";
        method INITIALIZER_THREW = "initializerThrew", "(Ljava/lang/Throwable;)V";
    }

    ascii = "cortado/runtime/text/Ascii" {
        method UPPER_CASE = "upperCase", "(Ljava/lang/String;)Ljava/lang/String;";
        method LOWER_CASE = "lowerCase", "(Ljava/lang/String;)Ljava/lang/String;";
    }

    type_checks = "cortado/runtime/TypeChecks" {
        method CHECK_CAST = "checkCast", "(Ljava/lang/Object;Ljava/lang/Class;)V";
        method IS_INSTANCE = "isInstance", "(Ljava/lang/Object;Ljava/lang/Class;)Z";
        method CHECK_STORE = "checkStore", "([Ljava/lang/Object;Ljava/lang/Object;)V";
        method REQUIRE_INTERFACE = "requireInterface", "(Z)V";
    }

    limits = "cortado/runtime/Limits" {
        method OVERFLOW_STACK = "overflowStack", "()V";
        method CHECK_ARRAY_LENGTH = "checkArrayLength", "(II)V";
    }

    /// Monitors in a program without threads.
    monitors = "cortado/runtime/Monitors" {
        method ENTER = "enter", "(Ljava/lang/Object;)V";
        method EXIT = "exit", "(Ljava/lang/Object;)V";
        method HOLDS = "holds", "(Ljava/lang/Object;)Z";
    }

    launcher = "cortado/runtime/Launcher" {
        method ARGUMENTS = "arguments", "()[Ljava/lang/String;";
        method UNCAUGHT = "uncaught", "(Ljava/lang/Throwable;)V";
        method FINISH = "finish", "()V";
        method RUN_MAIN = "runMain", "()V";
        method ESCAPED = "escaped", "(Ljava/lang/Throwable;)V";
    }

    threading = "cortado/runtime/threads/Threading" {
        /// A program that reaches this method needs threads.
        method REQUIRE = "require", "()V";
        field HAS_EVENT_LOOP = "hasEventLoop";
        field IS_STRESSED = "isStressed";
    }

    target = "cortado/runtime/Target" {
        field IS_JAVASCRIPT = "isJavaScript";
        field IS_COMPONENT = "isComponent";
        field IS_HANDLER = "isHandler";
        field IS_EMBEDDED = "isEmbedded";
        field HAS_EXPORTS = "hasExports";
        field HAS_BRIDGE = "hasBridge";
        field IS_COMPACT = "isCompact";
        /// A component that reaches this method answers requests, unless its world is given.
        method REQUIRE_HANDLER = "requireHandler", "()V";
    }

    canonical = "cortado/runtime/host/Canonical" {
        /// A component that reaches this method takes lists or strings from its host.
        method ENTER = "enter", "()I";
        method REALLOCATE = "reallocate", "(IIII)I";
        method TRAP = "trap", "()V";
    }

    incoming_handler = "cortado/runtime/http/IncomingHandler" {
        method INITIALIZE = "initialize", "()V";
        method HANDLE = "handle", "(II)V";
    }

    misses = "cortado/runtime/Misses" {
        field ARE_THROWN = "areThrown";
    }

    host = "cortado/runtime/host/Host" {
        method TIME = "time", "(I)J";
    }

    traces = "cortado/runtime/traces/Traces" {
        field MODE = "mode";
        int SHADOW = 1;
        int ENGINE = 2;
        int LOADER = 3;
        method RECORD_CALLERS = "recordCallers", "(Ljava/lang/Throwable;)V";
        method NOTE_INSPECTION = "noteInspection", "()V";
    }

    backtrace = "cortado/runtime/traces/Backtrace" {}

    loader_backtrace = "cortado/runtime/traces/LoaderBacktrace" {
        field HAS_WIDE_NAMES = "hasWideNames";
    }

    frame_classes = "cortado/runtime/traces/FrameClasses" {
        field LINKED = "linked";
    }

    remainders = "cortado/runtime/math/Remainders" {
        method OF_FLOATS = "truncated", "(FF)F";
        method OF_DOUBLES = "truncated", "(DD)D";
    }

    switch_labels = "cortado/runtime/SwitchLabels" {
        method IS_NUMBER = "isNumber", "(Ljava/lang/Object;I)Z";
        method IS_LONG = "isLong", "(Ljava/lang/Object;J)Z";
        method IS_FLOAT = "isFloat", "(Ljava/lang/Object;F)Z";
        method IS_DOUBLE = "isDouble", "(Ljava/lang/Object;D)Z";
        method IS_BOOLEAN = "isBoolean", "(Ljava/lang/Object;Z)Z";
        method CONVERTS_EXACTLY = "convertsExactly", "(Ljava/lang/Object;C)Z";
        method IS_TEXT = "isText", "(Ljava/lang/Object;Ljava/lang/String;)Z";
        method IS_CONSTANT = "isConstant", "(Ljava/lang/Object;Ljava/lang/String;)Z";
    }

    simple_formats = "cortado/runtime/text/SimpleFormats" {
        method TEXT = "text", "(Ljava/lang/Object;)Ljava/lang/String;";
        method HEXADECIMAL = "hexadecimal", "(JIZ)Ljava/lang/String;";
        method PAD = "pad", "(Ljava/lang/String;IZ)Ljava/lang/String;";
        method LOCALIZE = "localize", "(Ljava/lang/String;)Ljava/lang/String;";
    }

    resources = "cortado/runtime/loader/Resources" {}
    jdk_image = "cortado/runtime/jrt/JdkImage" {
        method UNPACK = "unpack", "()Ljava/util/Map;";
    }
    resource_patterns = "cortado/runtime/loader/ResourcePatterns" {
        method MATCH = "match", "(Ljava/lang/String;[Ljava/lang/String;)[Z";
    }

    /// The synthetic methods of exports and imports belong to this class too.
    bridge = "cortado/runtime/Bridge" {
        method CLASS_NAME = "className", "(Ljava/lang/Throwable;)Ljava/lang/String;";
        method FRAMES = "frames", "(Ljava/lang/Throwable;)Ljava/lang/String;";
        method THROWN_VALUE = "thrownValue", "(Ljava/lang/Throwable;)Lcortado/js/JsValue;";
        method THROW_VALUE = "throwValue", "(Ljava/lang/String;Lcortado/js/JsValue;)V";
        method CHARS_OF = "charsOf", "(Ljava/lang/Object;)[C";
        method RETHROW = "rethrow", "(Ljava/lang/Throwable;)V";
    }

    host_references = "cortado/runtime/util/HostReferences" {
        field HAS_WEAK_REFS = "hasWeakRefs";
        /// A program that reaches this method needs the host's `WeakRef`s.
        method TRACK = "track", "(Ljava/lang/ref/Reference;Z)V";
        method PROCESS_REFERENCES = "processReferences", "()V";
    }

    /// Its instances are JavaScript's own values, which only imports make and use.
    host_value = "cortado/runtime/util/HostValue" {}

    js_value = "cortado/js/JsValue" {}
}

/// The method that throws the exception of a failed check.
pub fn fault_thrower(fault: Fault) -> MethodName {
    match fault {
        Fault::NullPointer => faults::NULL_POINTER,
        Fault::Index => faults::INDEX,
        Fault::DivisionByZero => faults::DIVISION_BY_ZERO,
        Fault::ArraySize => faults::ARRAY_SIZE,
        Fault::Cast => faults::CAST,
    }
}
