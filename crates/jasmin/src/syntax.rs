//! The vocabulary that the disassembler and the assembler share.

use cortado_classfile::{Code, Kind, Opcode};

/// Keywords for the bits of a set of flags.
pub(crate) type FlagWords = &'static [(&'static str, u16)];

const PUBLIC: (&str, u16) = ("public", 0x0001);
const PRIVATE: (&str, u16) = ("private", 0x0002);
const PROTECTED: (&str, u16) = ("protected", 0x0004);
const STATIC: (&str, u16) = ("static", 0x0008);
const FINAL: (&str, u16) = ("final", 0x0010);
const ABSTRACT: (&str, u16) = ("abstract", 0x0400);
const SYNTHETIC: (&str, u16) = ("synthetic", 0x1000);
const ENUM: (&str, u16) = ("enum", 0x4000);
const MANDATED: (&str, u16) = ("mandated", 0x8000);

pub(crate) const CLASS_FLAGS: FlagWords = &[
    PUBLIC,
    PRIVATE,
    PROTECTED,
    STATIC,
    FINAL,
    ("super", 0x0020),
    ("interface", 0x0200),
    ABSTRACT,
    SYNTHETIC,
    ("annotation", 0x2000),
    ENUM,
    ("module", 0x8000),
];
pub(crate) const FIELD_FLAGS: FlagWords =
    &[PUBLIC, PRIVATE, PROTECTED, STATIC, FINAL, ("volatile", 0x0040), ("transient", 0x0080), SYNTHETIC, ENUM];
pub(crate) const METHOD_FLAGS: FlagWords = &[
    PUBLIC,
    PRIVATE,
    PROTECTED,
    STATIC,
    FINAL,
    ("synchronized", 0x0020),
    ("bridge", 0x0040),
    ("varargs", 0x0080),
    ("native", 0x0100),
    ABSTRACT,
    ("fpstrict", 0x0800),
    SYNTHETIC,
];
pub(crate) const PARAMETER_FLAGS: FlagWords = &[FINAL, SYNTHETIC, MANDATED];
pub(crate) const MODULE_FLAGS: FlagWords = &[("open", 0x0020), SYNTHETIC, MANDATED];
pub(crate) const REQUIRES_FLAGS: FlagWords = &[("transitive", 0x0020), ("static", 0x0040), SYNTHETIC, MANDATED];
pub(crate) const PACKAGE_FLAGS: FlagWords = &[SYNTHETIC, MANDATED];
/// Jasmin takes the access keyword of any kind of declaration on every other.
pub(crate) const ACCESS_FLAGS: &[FlagWords] = &[CLASS_FLAGS, FIELD_FLAGS, METHOD_FLAGS, &[("strictfp", 0x0800)]];

/// The kinds of method handle, from number 1.
pub(crate) const HANDLE_KINDS: [&str; 9] = [
    "getfield",
    "getstatic",
    "putfield",
    "putstatic",
    "invokevirtual",
    "invokestatic",
    "invokespecial",
    "newinvokespecial",
    "invokeinterface",
];

/// The targets of type annotations (JVMS tables 4.7.20-A and B).
pub(crate) const TYPE_TARGETS: [(&str, u8); 22] = [
    ("class_type_parameter", 0x00),
    ("method_type_parameter", 0x01),
    ("supertype", 0x10),
    ("class_type_parameter_bound", 0x11),
    ("method_type_parameter_bound", 0x12),
    ("field", 0x13),
    ("return", 0x14),
    ("receiver", 0x15),
    ("parameter", 0x16),
    ("throws", 0x17),
    ("local", 0x40),
    ("resource", 0x41),
    ("catch", 0x42),
    ("instanceof", 0x43),
    ("new", 0x44),
    ("constructor_reference", 0x45),
    ("method_reference", 0x46),
    ("cast", 0x47),
    ("constructor_call_argument", 0x48),
    ("method_call_argument", 0x49),
    ("constructor_reference_argument", 0x4A),
    ("method_reference_argument", 0x4B),
];
/// Targets from this one on lie in a method's code.
pub(crate) const FIRST_CODE_TARGET: u8 = 0x40;
/// The kinds of step in a type path, from number 0. The last takes the position of the argument.
pub(crate) const PATH_STEPS: [&str; 4] = ["array", "nested", "wildcard", "argument"];
pub(crate) const ARGUMENT_STEP: u8 = 3;

/// The first major version whose methods carry a `StackMapTable`.
pub(crate) const FRAMES_VERSION: u16 = 50;

/// What kind of constant a place takes. It decides the type of a number without a suffix.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Expected {
    /// The operand of `ldc`.
    OneWord,
    /// The operand of `ldc2_w`.
    TwoWords,
    /// The value of a field or annotation element.
    Value(Kind),
    /// The argument of a bootstrap method.
    Anything,
}

impl Expected {
    pub fn admits(self, kind: Kind) -> bool {
        match self {
            Self::OneWord => kind.slots() == 1,
            Self::TwoWords => kind.slots() == 2,
            Self::Value(wanted) => kind == wanted,
            Self::Anything => true,
        }
    }

    pub fn describe(self) -> &'static str {
        match self {
            Self::OneWord => "an int, float, string or class (a long or double needs `ldc2_w`)",
            Self::TwoWords => "a long or double (other constants need `ldc`)",
            Self::Value(Kind::Int) => "an int",
            Self::Value(Kind::Long) => "a long",
            Self::Value(Kind::Float) => "a float",
            Self::Value(Kind::Double) => "a double",
            Self::Value(Kind::Reference) => "a string",
            Self::Anything => "a constant",
        }
    }
}

/// Whether a name that stands alone must be quoted, for this assembler or for Jasmin 2.4.
pub(crate) fn is_reserved(word: &str) -> bool {
    const KEYWORDS: [&str; 36] = [
        "Infinity",
        "NaN",
        "all",
        "at",
        "bytes",
        "class",
        "default",
        "dynamic",
        "field",
        "from",
        "inner",
        "invisible",
        "invisibleparam",
        "invokenonvirtual",
        "is",
        "locals",
        "mandated",
        "method",
        "methodhandle",
        "methodtype",
        "nosuper",
        "offset",
        "open",
        "outer",
        "path",
        "signature",
        "stack",
        "strictfp",
        "to",
        "transitive",
        "use",
        "using",
        "version",
        "visible",
        "visibleparam",
        "with",
    ];
    KEYWORDS.contains(&word)
        || ACCESS_FLAGS.iter().any(|words| words.iter().any(|&(flag, _)| flag == word))
        || Opcode::from_mnemonic(word.strip_suffix("_w").unwrap_or(word)).is_some()
}

/// Whether the type checker would want a frame anywhere in the code. The assembler then computes them unasked.
pub(crate) fn needs_frames(code: &Code<'_>) -> bool {
    let mut instructions = code.instructions().map_while(Result::ok).peekable();
    while let Some((_, instruction)) = instructions.next() {
        if instruction.targets().next().is_some() || (!instruction.falls_through() && instructions.peek().is_some()) {
            return true;
        }
    }
    !code.handlers.is_empty()
}
