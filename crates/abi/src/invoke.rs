//! Method handles, `VarHandle`s and bootstrap methods.

names! { INVOKE_NAMES:
    method_handle = "java/lang/invoke/MethodHandle" {
        field TYPE = "type";
        method CALL = "call", "(Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/Object;";
        method CALL_EXACTLY = "callExactly", "(Ljava/lang/invoke/MethodType;[Ljava/lang/Object;)Ljava/lang/Object;";
        method APPLY = "apply", "([Ljava/lang/Object;)Ljava/lang/Object;";
        /// Signature-polymorphic: each call site has a descriptor of its own.
        method INVOKE_EXACT = "invokeExact", "([Ljava/lang/Object;)Ljava/lang/Object;";
    }

    method_type = "java/lang/invoke/MethodType" {
        field PARAMETERS = "ptypes";
        field RESULT = "rtype";
        method CONSTANT = "constant", "(Ljava/lang/Class;[Ljava/lang/Class;)Ljava/lang/invoke/MethodType;";
    }

    serialized_lambda = "java/lang/invoke/SerializedLambda" {
        method NEW = "<init>", "(Ljava/lang/Class;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;I\
                                Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;Ljava/lang/String;\
                                [Ljava/lang/Object;)V";
    }

    bootstraps = "cortado/runtime/invoke/Bootstraps" {
        method CALL_SITE = "callSite", "(Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;Ljava/lang/String;\
                                        Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;";
        method CONSTANT = "constant", "(Ljava/lang/Class;Ljava/lang/invoke/MethodHandle;Ljava/lang/String;\
                                       Ljava/lang/Object;[Ljava/lang/Object;)Ljava/lang/Object;";
        method VALUE = "value", "(Ljava/lang/Object;)Ljava/lang/Object;";
    }

    direct_handle = "cortado/runtime/invoke/Direct" {
        field KIND = "kind";
        field MEMBER = "member";
        method OF = "of", "(ILjava/lang/reflect/Member;Ljava/lang/Class;)Ljava/lang/invoke/MethodHandle;";
    }

    identity_handle = "cortado/runtime/invoke/Identity" {}

    varargs_handle = "cortado/runtime/invoke/Varargs" {
        field TARGET = "target";
    }

    converted_handle = "cortado/runtime/invoke/Converted" {
        field TARGET = "target";
        field IS_EXPLICIT = "isExplicit";
        method IMPLICITLY = "implicitly", "(Ljava/lang/Object;Ljava/lang/Class;)Ljava/lang/Object;";
    }

    arranged_handle = "cortado/runtime/invoke/Arranged" {
        field TARGET = "target";
        field SOURCES = "sources";
        field CONSTANTS = "constants";
    }

    filtered_handle = "cortado/runtime/invoke/Filtered" {
        field TARGET = "target";
        field FILTER = "filter";
        field POSITION = "position";
        field CONSUMED = "consumed";
    }

    guarded_handle = "cortado/runtime/invoke/Guarded" {
        field TEST = "test";
        field TARGET = "target";
        field FALLBACK = "fallback";
    }

    var_handle = "java/lang/invoke/VarHandle" {}

    variable_handle = "cortado/runtime/invoke/VariableHandle" {
        field COORDINATES = "coordinates";
        field TYPE = "type";
        field IS_READ_ONLY = "isReadOnly";
        method WRONG_TYPE = "wrongType", "()V";
        method UNSUPPORTED_MODE = "unsupportedMode", "()V";
    }

    exact_variable = "cortado/runtime/invoke/ExactVariable" {
        method CHECK_CALL = "checkCall", "(ILjava/lang/invoke/MethodType;)Ljava/lang/invoke/VarHandle;";
    }

    access_modes =  "cortado/runtime/invoke/AccessModes" {
        method ACCESS = "access", "(Lcortado/runtime/invoke/VariableHandle;I[Ljava/lang/Object;)Ljava/lang/Object;";
        int GET = 0;
        int SET = 1;
        int COMPARE_AND_SET = 2;
        int COMPARE_AND_EXCHANGE = 3;
        int GET_AND_SET = 4;
        int ADD = 5;
        int OR = 6;
        int AND = 7;
        int XOR = 8;
    }

    byte_views = "cortado/runtime/invoke/ByteViews" {
        method LOAD_FROM_ARRAY = "load", "([BIIZ)J";
        method LOAD_FROM_BUFFER = "load", "(Ljava/nio/ByteBuffer;IIZ)J";
        method STORE_IN_ARRAY = "store", "([BIIZJ)V";
        method STORE_IN_BUFFER = "store", "(Ljava/nio/ByteBuffer;IIZJ)V";
    }
}
