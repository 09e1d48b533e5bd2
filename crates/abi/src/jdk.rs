//! The JDK's own classes, with the members that the runtime's patches add to them.

names! { JDK_NAMES:
    object = "java/lang/Object" {}
    cloneable = "java/lang/Cloneable" {}
    serializable = "java/io/Serializable" {}
    externalizable = "java/io/Externalizable" {}
    object_input_stream = "java/io/ObjectInputStream" {}
    object_output_stream = "java/io/ObjectOutputStream" {}
    public_unsafe = "sun/misc/Unsafe" {}
    record = "java/lang/Record" {}
    number = "java/lang/Number" {}

    unsupported_encoding_exception = "java/io/UnsupportedEncodingException" {}
    no_such_algorithm_exception = "java/security/NoSuchAlgorithmException" {}
    key_store_exception = "java/security/KeyStoreException" {}
    certificate_exception = "java/security/cert/CertificateException" {}

    string = "java/lang/String" {
        field VALUE = "value";
        field CODER = "coder";
        field HASH = "hash";
        method OF_CHAR = "valueOf", "(C)Ljava/lang/String;";
        method OF_CHARS = "valueOf", "([C)Ljava/lang/String;";
    }

    /// What the interpreter has shortcuts for.
    string_methods = "java/lang/String" {
        method LENGTH = "length", "()I";
        method CHAR_AT = "charAt", "(I)C";
        method EQUALS = "equals", "(Ljava/lang/Object;)Z";
        method COMPARE_TO = "compareTo", "(Ljava/lang/String;)I";
        method STARTS_WITH = "startsWith", "(Ljava/lang/String;I)Z";
        method ENDS_WITH = "endsWith", "(Ljava/lang/String;)Z";
        method INDEX_OF = "indexOf", "(I)I";
        method INDEX_OF_FROM = "indexOf", "(II)I";
        method INDEX_OF_STRING = "indexOf", "(Ljava/lang/String;)I";
        method LAST_INDEX_OF = "lastIndexOf", "(I)I";
        method SUBSTRING = "substring", "(II)Ljava/lang/String;";
        method CONCAT = "concat", "(Ljava/lang/String;)Ljava/lang/String;";
        method REPLACE = "replace", "(CC)Ljava/lang/String;";
    }

    string_latin1 = "java/lang/StringLatin1" {
        method HASH_CODE = "hashCode", "([B)I";
    }

    string_builder = "java/lang/StringBuilder" {
        method WITH_CAPACITY = "<init>", "(I)V";
        method APPEND_BOOLEAN = "append", "(Z)Ljava/lang/StringBuilder;";
        method APPEND_CHAR = "append", "(C)Ljava/lang/StringBuilder;";
        method APPEND_INT = "append", "(I)Ljava/lang/StringBuilder;";
        method APPEND_LONG = "append", "(J)Ljava/lang/StringBuilder;";
        method APPEND_FLOAT = "append", "(F)Ljava/lang/StringBuilder;";
        method APPEND_DOUBLE = "append", "(D)Ljava/lang/StringBuilder;";
        method APPEND_STRING = "append", "(Ljava/lang/String;)Ljava/lang/StringBuilder;";
        method APPEND_OBJECT = "append", "(Ljava/lang/Object;)Ljava/lang/StringBuilder;";
        method TO_STRING = "toString", "()Ljava/lang/String;";
    }

    integer = "java/lang/Integer" {
        method TO_STRING = "toString", "(I)Ljava/lang/String;";
    }

    long = "java/lang/Long" {
        method TO_STRING = "toString", "(J)Ljava/lang/String;";
    }

    enumeration = "java/lang/Enum" {
        method VALUE_OF = "valueOf", "(Ljava/lang/Class;Ljava/lang/String;)Ljava/lang/Enum;";
    }

    objects = "java/util/Objects" {
        method EQUALS = "equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z";
        method HASH_CODE = "hashCode", "(Ljava/lang/Object;)I";
    }

    throwable = "java/lang/Throwable" {
        method GET_MESSAGE = "getMessage", "()Ljava/lang/String;";
        method GET_CAUSE = "getCause", "()Ljava/lang/Throwable;";
        method FILL_IN_STACK_TRACE = "fillInStackTrace", "()Ljava/lang/Throwable;";
        method GET_STACK_TRACE = "getStackTrace", "()[Ljava/lang/StackTraceElement;";
    }
    exception = "java/lang/Exception" {}
    module_loaders = "jdk/internal/module/ModuleLoaderMap$Modules" {
        field BOOT = "bootModules";
        field PLATFORM = "platformModules";
    }
    error = "java/lang/Error" {}
    virtual_machine_error = "java/lang/VirtualMachineError" {}
    stack_overflow_error = "java/lang/StackOverflowError" {}
    out_of_memory_error = "java/lang/OutOfMemoryError" {}

    reference = "java/lang/ref/Reference" {
        field REFERENT = "referent";
    }
    weak_reference = "java/lang/ref/WeakReference" {}
    phantom_reference = "java/lang/ref/PhantomReference" {}
    thread_local_entry = "java/lang/ThreadLocal$ThreadLocalMap$Entry" {}
    soft_reference =  "java/lang/ref/SoftReference" {}

    caller_sensitive = "jdk/internal/reflect/CallerSensitive" {}
    jdk_reflection = "jdk/internal/reflect/Reflection" {
        method GET_CALLER_CLASS = "getCallerClass", "()Ljava/lang/Class;";
    }
}
