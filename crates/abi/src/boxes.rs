//! The classes that box primitive values.

use cortado_ir::Kind;

use crate::name::MethodName;

/// The box of one primitive kind, and the methods that convert to and from it.
pub struct BoxNames {
    pub class: &'static str,
    pub value_of: MethodName,
    /// Such as `Integer.intValue`.
    pub unbox: MethodName,
    /// Such as `Number.intValue`. For `boolean` and `char`, which are no numbers, the same as `unbox`.
    pub unbox_any: MethodName,
    pub compare: MethodName,
    pub hash_code: MethodName,
    /// Unboxes an argument of a reflective call, and widens it to this kind.
    pub widen: MethodName,
}

macro_rules! boxes {
    ($($class:literal, $unboxer:literal, $keyword:literal, $letter:literal, $widen:literal;)*) => {
        /// In the order of [`Kind::PRIMITIVES`].
        const BOXES: [BoxNames; 8] = [$(BoxNames {
            class: $class,
            value_of: method($class, "valueOf", concat!("(", $letter, ")L", $class, ";")),
            unbox: method($class, concat!($keyword, "Value"), concat!("()", $letter)),
            unbox_any: method($unboxer, concat!($keyword, "Value"), concat!("()", $letter)),
            compare: method($class, "compare", concat!("(", $letter, $letter, ")I")),
            hash_code: method($class, "hashCode", concat!("(", $letter, ")I")),
            widen: method("cortado/runtime/reflect/Widening", $widen, concat!("(Ljava/lang/Object;)", $letter)),
        }),*];
    };
}

boxes! {
    "java/lang/Boolean", "java/lang/Boolean", "boolean", "Z", "toBoolean";
    "java/lang/Byte", "java/lang/Number", "byte", "B", "toByte";
    "java/lang/Character", "java/lang/Character", "char", "C", "toChar";
    "java/lang/Short", "java/lang/Number", "short", "S", "toShort";
    "java/lang/Integer", "java/lang/Number", "int", "I", "toInt";
    "java/lang/Long", "java/lang/Number", "long", "J", "toLong";
    "java/lang/Float", "java/lang/Number", "float", "F", "toFloat";
    "java/lang/Double", "java/lang/Number", "double", "D", "toDouble";
}

const fn method(class: &'static str, name: &'static str, descriptor: &'static str) -> MethodName {
    MethodName { class, name, descriptor }
}

impl BoxNames {
    /// `kind` must be primitive.
    pub const fn of(kind: Kind) -> &'static BoxNames {
        &BOXES[kind as usize]
    }

    pub(crate) fn methods(&self) -> [MethodName; 6] {
        [self.value_of, self.unbox, self.unbox_any, self.compare, self.hash_code, self.widen]
    }
}
