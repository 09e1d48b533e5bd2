//! The one list of instructions (JVMS 6.5): number, mnemonic and the shape of the operands.

use std::fmt;

/// What follows an opcode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Nothing.
    None,
    /// A signed byte.
    Byte,
    /// A signed 16-bit number.
    Short,
    /// The slot of a local variable: one byte, or two after `wide`.
    Local,
    /// A slot and a signed amount: one byte each, or two after `wide`.
    Increment,
    /// The one-byte index of a loadable constant.
    NarrowConstant,
    /// The index of a loadable constant.
    Constant,
    /// The index of a class.
    Class,
    /// The index of a field reference.
    Field,
    /// The index of a method reference.
    Method,
    /// The index of an interface method reference, a count of argument words, and a zero byte.
    InterfaceMethod,
    /// The index of a dynamic call site, and two zero bytes.
    CallSite,
    /// The code of a primitive type.
    ArrayType,
    /// The index of an array class, and a count of dimensions.
    MultiArray,
    /// A 16-bit distance.
    Branch,
    /// A 32-bit distance.
    WideBranch,
    /// A jump table.
    TableSwitch,
    /// Pairs of key and distance.
    LookupSwitch,
    /// Another instruction, with wider operands.
    Wide,
}

macro_rules! opcodes {
    ($($number:literal $name:ident $mnemonic:literal $shape:ident,)*) => {
        /// The first byte of an instruction. `opcode as u8` is its number.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(u8)]
        pub enum Opcode {
            $(#[doc = concat!("`", $mnemonic, "`")] $name = $number,)*
        }

        impl Opcode {
            /// The opcode with this number.
            #[inline]
            pub const fn from_byte(byte: u8) -> Option<Self> {
                match byte {
                    $($number => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// The opcode with this name in the specification.
            pub fn from_mnemonic(mnemonic: &str) -> Option<Self> {
                match mnemonic {
                    $($mnemonic => Some(Self::$name),)*
                    _ => None,
                }
            }

            /// Its name in the specification.
            #[inline]
            pub const fn mnemonic(self) -> &'static str {
                match self {
                    $(Self::$name => $mnemonic,)*
                }
            }

            /// What follows it.
            #[inline]
            pub const fn shape(self) -> Shape {
                match self {
                    $(Self::$name => Shape::$shape,)*
                }
            }
        }
    };
}

impl fmt::Display for Opcode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.mnemonic())
    }
}

opcodes! {
    0 Nop "nop" None,
    1 AconstNull "aconst_null" None,
    2 IconstM1 "iconst_m1" None,
    3 Iconst0 "iconst_0" None,
    4 Iconst1 "iconst_1" None,
    5 Iconst2 "iconst_2" None,
    6 Iconst3 "iconst_3" None,
    7 Iconst4 "iconst_4" None,
    8 Iconst5 "iconst_5" None,
    9 Lconst0 "lconst_0" None,
    10 Lconst1 "lconst_1" None,
    11 Fconst0 "fconst_0" None,
    12 Fconst1 "fconst_1" None,
    13 Fconst2 "fconst_2" None,
    14 Dconst0 "dconst_0" None,
    15 Dconst1 "dconst_1" None,
    16 Bipush "bipush" Byte,
    17 Sipush "sipush" Short,
    18 Ldc "ldc" NarrowConstant,
    19 LdcW "ldc_w" Constant,
    20 Ldc2W "ldc2_w" Constant,
    21 Iload "iload" Local,
    22 Lload "lload" Local,
    23 Fload "fload" Local,
    24 Dload "dload" Local,
    25 Aload "aload" Local,
    26 Iload0 "iload_0" None,
    27 Iload1 "iload_1" None,
    28 Iload2 "iload_2" None,
    29 Iload3 "iload_3" None,
    30 Lload0 "lload_0" None,
    31 Lload1 "lload_1" None,
    32 Lload2 "lload_2" None,
    33 Lload3 "lload_3" None,
    34 Fload0 "fload_0" None,
    35 Fload1 "fload_1" None,
    36 Fload2 "fload_2" None,
    37 Fload3 "fload_3" None,
    38 Dload0 "dload_0" None,
    39 Dload1 "dload_1" None,
    40 Dload2 "dload_2" None,
    41 Dload3 "dload_3" None,
    42 Aload0 "aload_0" None,
    43 Aload1 "aload_1" None,
    44 Aload2 "aload_2" None,
    45 Aload3 "aload_3" None,
    46 Iaload "iaload" None,
    47 Laload "laload" None,
    48 Faload "faload" None,
    49 Daload "daload" None,
    50 Aaload "aaload" None,
    51 Baload "baload" None,
    52 Caload "caload" None,
    53 Saload "saload" None,
    54 Istore "istore" Local,
    55 Lstore "lstore" Local,
    56 Fstore "fstore" Local,
    57 Dstore "dstore" Local,
    58 Astore "astore" Local,
    59 Istore0 "istore_0" None,
    60 Istore1 "istore_1" None,
    61 Istore2 "istore_2" None,
    62 Istore3 "istore_3" None,
    63 Lstore0 "lstore_0" None,
    64 Lstore1 "lstore_1" None,
    65 Lstore2 "lstore_2" None,
    66 Lstore3 "lstore_3" None,
    67 Fstore0 "fstore_0" None,
    68 Fstore1 "fstore_1" None,
    69 Fstore2 "fstore_2" None,
    70 Fstore3 "fstore_3" None,
    71 Dstore0 "dstore_0" None,
    72 Dstore1 "dstore_1" None,
    73 Dstore2 "dstore_2" None,
    74 Dstore3 "dstore_3" None,
    75 Astore0 "astore_0" None,
    76 Astore1 "astore_1" None,
    77 Astore2 "astore_2" None,
    78 Astore3 "astore_3" None,
    79 Iastore "iastore" None,
    80 Lastore "lastore" None,
    81 Fastore "fastore" None,
    82 Dastore "dastore" None,
    83 Aastore "aastore" None,
    84 Bastore "bastore" None,
    85 Castore "castore" None,
    86 Sastore "sastore" None,
    87 Pop "pop" None,
    88 Pop2 "pop2" None,
    89 Dup "dup" None,
    90 DupX1 "dup_x1" None,
    91 DupX2 "dup_x2" None,
    92 Dup2 "dup2" None,
    93 Dup2X1 "dup2_x1" None,
    94 Dup2X2 "dup2_x2" None,
    95 Swap "swap" None,
    96 Iadd "iadd" None,
    97 Ladd "ladd" None,
    98 Fadd "fadd" None,
    99 Dadd "dadd" None,
    100 Isub "isub" None,
    101 Lsub "lsub" None,
    102 Fsub "fsub" None,
    103 Dsub "dsub" None,
    104 Imul "imul" None,
    105 Lmul "lmul" None,
    106 Fmul "fmul" None,
    107 Dmul "dmul" None,
    108 Idiv "idiv" None,
    109 Ldiv "ldiv" None,
    110 Fdiv "fdiv" None,
    111 Ddiv "ddiv" None,
    112 Irem "irem" None,
    113 Lrem "lrem" None,
    114 Frem "frem" None,
    115 Drem "drem" None,
    116 Ineg "ineg" None,
    117 Lneg "lneg" None,
    118 Fneg "fneg" None,
    119 Dneg "dneg" None,
    120 Ishl "ishl" None,
    121 Lshl "lshl" None,
    122 Ishr "ishr" None,
    123 Lshr "lshr" None,
    124 Iushr "iushr" None,
    125 Lushr "lushr" None,
    126 Iand "iand" None,
    127 Land "land" None,
    128 Ior "ior" None,
    129 Lor "lor" None,
    130 Ixor "ixor" None,
    131 Lxor "lxor" None,
    132 Iinc "iinc" Increment,
    133 I2l "i2l" None,
    134 I2f "i2f" None,
    135 I2d "i2d" None,
    136 L2i "l2i" None,
    137 L2f "l2f" None,
    138 L2d "l2d" None,
    139 F2i "f2i" None,
    140 F2l "f2l" None,
    141 F2d "f2d" None,
    142 D2i "d2i" None,
    143 D2l "d2l" None,
    144 D2f "d2f" None,
    145 I2b "i2b" None,
    146 I2c "i2c" None,
    147 I2s "i2s" None,
    148 Lcmp "lcmp" None,
    149 Fcmpl "fcmpl" None,
    150 Fcmpg "fcmpg" None,
    151 Dcmpl "dcmpl" None,
    152 Dcmpg "dcmpg" None,
    153 Ifeq "ifeq" Branch,
    154 Ifne "ifne" Branch,
    155 Iflt "iflt" Branch,
    156 Ifge "ifge" Branch,
    157 Ifgt "ifgt" Branch,
    158 Ifle "ifle" Branch,
    159 IfIcmpeq "if_icmpeq" Branch,
    160 IfIcmpne "if_icmpne" Branch,
    161 IfIcmplt "if_icmplt" Branch,
    162 IfIcmpge "if_icmpge" Branch,
    163 IfIcmpgt "if_icmpgt" Branch,
    164 IfIcmple "if_icmple" Branch,
    165 IfAcmpeq "if_acmpeq" Branch,
    166 IfAcmpne "if_acmpne" Branch,
    167 Goto "goto" Branch,
    168 Jsr "jsr" Branch,
    169 Ret "ret" Local,
    170 Tableswitch "tableswitch" TableSwitch,
    171 Lookupswitch "lookupswitch" LookupSwitch,
    172 Ireturn "ireturn" None,
    173 Lreturn "lreturn" None,
    174 Freturn "freturn" None,
    175 Dreturn "dreturn" None,
    176 Areturn "areturn" None,
    177 Return "return" None,
    178 Getstatic "getstatic" Field,
    179 Putstatic "putstatic" Field,
    180 Getfield "getfield" Field,
    181 Putfield "putfield" Field,
    182 Invokevirtual "invokevirtual" Method,
    183 Invokespecial "invokespecial" Method,
    184 Invokestatic "invokestatic" Method,
    185 Invokeinterface "invokeinterface" InterfaceMethod,
    186 Invokedynamic "invokedynamic" CallSite,
    187 New "new" Class,
    188 Newarray "newarray" ArrayType,
    189 Anewarray "anewarray" Class,
    190 Arraylength "arraylength" None,
    191 Athrow "athrow" None,
    192 Checkcast "checkcast" Class,
    193 Instanceof "instanceof" Class,
    194 Monitorenter "monitorenter" None,
    195 Monitorexit "monitorexit" None,
    196 Wide "wide" Wide,
    197 Multianewarray "multianewarray" MultiArray,
    198 Ifnull "ifnull" Branch,
    199 Ifnonnull "ifnonnull" Branch,
    200 GotoW "goto_w" WideBranch,
    201 JsrW "jsr_w" WideBranch,
}
