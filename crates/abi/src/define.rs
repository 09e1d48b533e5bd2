//! The interpreter of classes that are defined at run time.

names! { DEFINE_NAMES:
    activation = "cortado/runtime/define/Activation" {
        /// Marks the place of interpreted frames in a stack trace.
        method RUN = "run", "(Lcortado/runtime/define/DefinedMethod;Lcortado/runtime/define/Frame;)V";
    }

    interpreted_frame = "cortado/runtime/define/Frame" {
        method CALL = "call", "()V";
        method GET_INT = "getInt", "(I)I";
        method GET_LONG = "getLong", "(I)J";
        method GET_FLOAT = "getFloat", "(I)F";
        method GET_DOUBLE = "getDouble", "(I)D";
        method GET_REFERENCE = "getReference", "(I)Ljava/lang/Object;";
        method SET_INT = "setInt", "(II)V";
        method SET_LONG = "setLong", "(IJ)V";
        method SET_FLOAT = "setFloat", "(IF)V";
        method SET_DOUBLE = "setDouble", "(ID)V";
        method SET_REFERENCE = "setReference", "(ILjava/lang/Object;)V";
    }

    defined_instance = "cortado/runtime/define/Instance" {}

    shell = "cortado/runtime/define/Shell" {
        method INSTANCE = "instance", "()Lcortado/runtime/define/Instance;";
        method HOLD = "hold", "(Lcortado/runtime/define/Instance;)V";
    }

    shells = "cortado/runtime/define/Shells" {
        method ADMITS = "admits", "(Ljava/lang/Object;Ljava/lang/Class;)Z";
        method CHECK_CAST = "checkCast", "(Ljava/lang/Object;Ljava/lang/Class;)V";
        method IS_INSTANCE = "isInstance", "(Lcortado/runtime/define/Shell;Ljava/lang/Class;)Z";
        method ENTER =
            "enter",
            "(Lcortado/runtime/define/Shell;ILjava/lang/String;Ljava/lang/Class;Z)Lcortado/runtime/define/Frame;";
        method LACKS = "lacks", "(Lcortado/runtime/define/Shell;Ljava/lang/String;)V";
    }

    ports = "cortado/runtime/define/Ports" {
        method USE = "use", "(ILcortado/runtime/define/Frame;)V";
        method CALLER = "caller", "()Ljava/lang/Class;";
    }

    open_class = "cortado/runtime/define/OpenClass" {
        field TYPE = "type";
        field IS_WHOLE = "isWhole";
        field IS_EXTENSIBLE = "isExtensible";
        field IS_SEALED = "isSealed";
        field HAS_DEFAULT_METHOD = "hasDefaultMethod";
        field ALLOCATOR = "allocator";
        field INITIALIZER = "initializer";
        field ROWS = "rows";
        field PORTS = "ports";
        int PACKED_ABSTRACT = 0x20;
    }

    xml_engines = "cortado/runtime/xml/Engines" {
        /// A program that reaches this method compiles stylesheets.
        method NO_STYLESHEETS = "noStylesheets", "()Ljavax/xml/transform/TransformerConfigurationException;";
    }

    surface = "cortado/runtime/define/Surface" {
        field CLASSES = "classes";
        field HAS_HANDLES = "hasHandles";
        field CHECKS_ASSERTIONS = "checksAssertions";
    }
}
