//! What copies values to and from JavaScript.

names! { VALUE_NAMES:
    packet_writer = "cortado/runtime/values/PacketWriter" {
        method CREATE = "create", "()Lcortado/runtime/values/PacketWriter;";
        method PUT_INT = "putInt", "(I)V";
        method PUT_LONG = "putLong", "(J)V";
        method PUT_DOUBLE = "putDouble", "(D)V";
        method PUT_CONSTANT = "putConstant", "(Ljava/lang/Enum;)V";
        method PUT_STRING = "putString", "(Ljava/lang/String;)V";
        method PUT_OBJECT = "putObject", "(Ljava/lang/Object;)V";
        method PUT_PRESENCE = "putPresence", "(Ljava/lang/Object;)Z";
        method ENTER = "enter", "(Ljava/lang/Object;)Z";
        method LEAVE = "leave", "()V";
        method FINISH = "finish", "()[I";
        method TAKE_OBJECT = "takeObject", "()Ljava/lang/Object;";
    }

    packet_reader = "cortado/runtime/values/PacketReader" {
        method CREATE = "create", "([II)Lcortado/runtime/values/PacketReader;";
        method ADD_OBJECT = "addObject", "(Ljava/lang/Object;)V";
        method GET_INT = "getInt", "()I";
        method GET_LONG = "getLong", "()J";
        method GET_DOUBLE = "getDouble", "()D";
        method GET_STRING = "getString", "()Ljava/lang/String;";
        method GET_OBJECT = "getObject", "()Ljava/lang/Object;";
        method START_PARSING = "startParsing", "()Ljava/lang/String;";
        method END_PARSING = "endParsing", "()V";
        method POSITION = "position", "()I";
        method REQUIRE_DISTINCT = "requireDistinct", "(ZI)V";
        method REFUSED_AT = "refusedAt", "()I";
    }

    containers = "cortado/runtime/values/Containers" {
        method ITEMS_OF_COLLECTION = "itemsOf", "(Ljava/util/Collection;)[Ljava/lang/Object;";
        method ITEMS_OF_MAP = "itemsOf", "(Ljava/util/Map;)[Ljava/lang/Object;";
        method ITEMS_OF_ENTRY = "itemsOf", "(Ljava/util/Map$Entry;)[Ljava/lang/Object;";
        method FILL_COLLECTION = "fill", "(Ljava/util/Collection;[Ljava/lang/Object;)Z";
        method FILL_MAP = "fill", "(Ljava/util/Map;[Ljava/lang/Object;)Z";
        method ENTRY_OF = "entryOf", "([Ljava/lang/Object;)Ljava/util/Map$Entry;";
        method CONTENT = "contentOf", "(Ljava/util/Optional;)Ljava/lang/Object;";
        method INT_CONTENT = "contentOf", "(Ljava/util/OptionalInt;)Ljava/lang/Integer;";
        method LONG_CONTENT = "contentOf", "(Ljava/util/OptionalLong;)Ljava/lang/Long;";
        method DOUBLE_CONTENT = "contentOf", "(Ljava/util/OptionalDouble;)Ljava/lang/Double;";
        method OPTIONAL = "optionalOf", "(Ljava/lang/Object;)Ljava/util/Optional;";
        method OPTIONAL_INT = "optionalOf", "(Ljava/lang/Integer;)Ljava/util/OptionalInt;";
        method OPTIONAL_LONG = "optionalOf", "(Ljava/lang/Long;)Ljava/util/OptionalLong;";
        method OPTIONAL_DOUBLE = "optionalOf", "(Ljava/lang/Double;)Ljava/util/OptionalDouble;";
    }

    /// Its methods are found by the name of the class that they parse or print.
    texts = "cortado/runtime/values/Texts" {}

    stepper = "cortado/runtime/values/Stepper" {}
    current = "cortado/runtime/values/Current" {}

    java_iteration = "cortado/runtime/values/JavaIteration" {
        method OF_ITERATOR = "of", "(Ljava/util/Iterator;)Lcortado/runtime/values/JavaIteration;";
        method OF_STREAM = "of", "(Ljava/util/stream/BaseStream;)Lcortado/runtime/values/JavaIteration;";
        method OPENER_OF = "openerOf", "(Ljava/lang/Iterable;)Lcortado/runtime/values/Current;";
    }

    js_iteration = "cortado/runtime/values/JsIteration" {
        method ITERABLE = "iterable", "(Lcortado/runtime/values/Current;)Ljava/lang/Iterable;";
        method ITERATOR = "iterator",
            "(Lcortado/runtime/values/Stepper;Lcortado/runtime/values/Current;)Ljava/util/Iterator;";
        method STREAM = "stream",
            "(Lcortado/runtime/values/Stepper;Lcortado/runtime/values/Current;)Ljava/util/stream/Stream;";
        method INT_STREAM = "intStream",
            "(Lcortado/runtime/values/Stepper;Lcortado/runtime/values/Current;)Ljava/util/stream/IntStream;";
        method LONG_STREAM = "longStream",
            "(Lcortado/runtime/values/Stepper;Lcortado/runtime/values/Current;)Ljava/util/stream/LongStream;";
        method DOUBLE_STREAM = "doubleStream",
            "(Lcortado/runtime/values/Stepper;Lcortado/runtime/values/Current;)Ljava/util/stream/DoubleStream;";
    }

    bulk = "cortado/runtime/values/Bulk" {
        method LOAD = "load", "([BII)V";
        method STORE = "store", "([BII)V";
        method BYTES_OF = "bytesOf", "(Ljava/lang/String;)[B";
        method OF_BYTES = "ofBytes", "([BZ)Ljava/lang/String;";
    }

    /// Only for the linear heap.
    array_bytes = "cortado/runtime/heap/ArrayBytes" {
        method LOAD = "load", "(Ljava/lang/Object;III)V";
        method STORE = "store", "(Ljava/lang/Object;III)V";
    }

    object_methods = "java/lang/Object" {
        method TO_STRING = "toString", "()Ljava/lang/String;";
    }
    big_integer = "java/math/BigInteger" {}
    iterable = "java/lang/Iterable" {}
    iterator = "java/util/Iterator" {}
    collection = "java/util/Collection" {}
    set = "java/util/Set" {}
    map = "java/util/Map" {}
    map_entry = "java/util/Map$Entry" {}

    enum_set = "java/util/EnumSet" {
        method NONE_OF = "noneOf", "(Ljava/lang/Class;)Ljava/util/EnumSet;";
    }
    enum_map = "java/util/EnumMap" {
        method NEW = "<init>", "(Ljava/lang/Class;)V";
    }
}

/// The classes that JavaScript's containers become in Java. The first that has the declared type is taken.
pub const CONTAINER_CLASSES: [&str; 11] = [
    "java/util/ArrayList",
    "java/util/LinkedList",
    "java/util/ArrayDeque",
    "java/util/LinkedHashSet",
    "java/util/TreeSet",
    enum_set::CLASS,
    "java/util/LinkedHashMap",
    "java/util/TreeMap",
    "java/util/concurrent/ConcurrentHashMap",
    "java/util/concurrent/ConcurrentSkipListMap",
    enum_map::CLASS,
];
