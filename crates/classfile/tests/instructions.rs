//! The decoder and the normal form.

use cortado_classfile::{BinaryOp, Code, Instruction, Kind, NanOrder, Opcode, Primitive, Shape};

fn decode(bytecode: &[u8]) -> Result<Vec<(u32, Instruction<'_>)>, String> {
    Code { bytecode, ..Code::default() }
        .instructions()
        .collect::<Result<_, _>>()
        .map_err(|error| error.message().into())
}

/// The mnemonics that an instruction can have, by the naming rules of the specification.
fn spellings(instruction: Instruction<'_>) -> Vec<String> {
    use Instruction::*;
    let lower = |value: &dyn std::fmt::Debug| format!("{value:?}").to_lowercase();
    let letter = |value: &dyn std::fmt::Debug| lower(value)[..1].replace('r', "a");
    let nan = |order| if order == NanOrder::Less { 'l' } else { 'g' };
    let local = |kind: Kind, verb, slot| format!("{0}{verb} {0}{verb}_{slot}", letter(&kind));
    let words = match instruction {
        Null => "aconst_null".into(),
        Int(value) => format!("iconst_{value} bipush sipush").replace('-', "m"),
        Long(value) => format!("lconst_{value}"),
        Float(value) => format!("fconst_{value}"),
        Double(value) => format!("dconst_{value}"),
        Ldc(_) => "ldc ldc_w".into(),
        Ldc2(_) => "ldc2_w".into(),
        Load(kind, slot) => local(kind, "load", slot),
        Store(kind, slot) => local(kind, "store", slot),
        Increment(..) => "iinc".into(),
        ArrayLoad(kind) => letter(&kind) + "aload",
        ArrayStore(kind) => letter(&kind) + "astore",
        Binary(kind, operation) => letter(&kind) + &lower(&operation),
        Negate(kind) => letter(&kind) + "neg",
        Convert(from, to) => letter(&from) + "2" + &letter(&to),
        CompareLong => "lcmp".into(),
        CompareFloat(order) => format!("fcmp{}", nan(order)),
        CompareDouble(order) => format!("dcmp{}", nan(order)),
        If(condition, _) => format!("if{}", lower(&condition)),
        IfInts(condition, _) => format!("if_icmp{}", lower(&condition)),
        IfSame(_) => "if_acmpeq".into(),
        IfNotSame(_) => "if_acmpne".into(),
        Goto(_) => "goto goto_w".into(),
        Jsr(_) => "jsr jsr_w".into(),
        Switch(switch) => if switch.is_table() { "tableswitch" } else { "lookupswitch" }.into(),
        Return(kind) => kind.map_or(String::new(), |kind| letter(&kind)) + "return",
        Invoke(kind, _) => format!("invoke{}", lower(&kind)),
        NewReferenceArray(_) => "anewarray".into(),
        NewMultiArray(..) => "multianewarray".into(),
        Throw => "athrow".into(),
        DupX1 | DupX2 | Dup2X1 | Dup2X2 => lower(&instruction).replace('x', "_x"),
        _ => lower(&instruction).split('(').take(1).collect(),
    };
    words.split(' ').map(str::to_owned).collect()
}

#[test]
fn every_normal_form_agrees_with_its_mnemonic() {
    let opcodes: Vec<_> = (0..=u8::MAX).filter_map(Opcode::from_byte).collect();
    assert_eq!(opcodes.len(), 202);
    for opcode in opcodes.into_iter().filter(|&opcode| opcode != Opcode::Wide) {
        let mut bytecode = [0; 24];
        bytecode[0] = opcode as u8;
        if opcode.shape() == Shape::ArrayType {
            bytecode[1] = Primitive::Int as u8;
        }
        let (_, instruction) = decode(&bytecode).unwrap()[0];
        assert!(spellings(instruction).contains(&opcode.to_string()), "{opcode} became {instruction:?}");
        assert_eq!(Opcode::from_mnemonic(opcode.mnemonic()), Some(opcode));
    }
}

#[test]
fn operands_are_signed_widened_and_made_absolute() {
    let bytecode = [16, 0xFF, 196, 22, 1, 0, 196, 132, 0, 2, 0xFF, 0, 125, 167, 0xFF, 0xF5];
    let expected = [
        (0, Instruction::Int(-1)),
        (2, Instruction::Load(Kind::Long, 256)),
        (6, Instruction::Increment(2, -256)),
        (12, Instruction::Binary(Kind::Long, BinaryOp::Ushr)),
        (13, Instruction::Goto(2)),
    ];
    assert_eq!(decode(&bytecode).unwrap(), expected);
}

fn switch(opcode: Opcode, words: &[i32]) -> Vec<u8> {
    [0, opcode as u8, 0, 0].into_iter().chain(words.iter().flat_map(|word| word.to_be_bytes())).collect()
}

#[test]
fn both_switches_give_keys_and_targets() {
    let table = switch(Opcode::Tableswitch, &[-1, i32::MAX - 1, i32::MAX, 3, 4]);
    let lookup = switch(Opcode::Lookupswitch, &[-1, 2, i32::MAX - 1, 3, i32::MAX, 4]);
    for bytecode in [table, lookup] {
        let (1, Instruction::Switch(switch)) = decode(&bytecode).unwrap()[1] else { panic!("no switch") };
        assert_eq!((switch.default(), switch.cases().collect()), (0, vec![(i32::MAX - 1, 4), (i32::MAX, 5)]));
    }
}

#[test]
fn malformed_instructions_are_errors() {
    let cases = [
        (vec![0, 202], "offset 1: unknown opcode 202"),
        (vec![17, 1], "offset 0: the data ends too early"),
        (vec![196, 96], "`wide` cannot precede `iadd`"),
        (vec![188, 3], "unknown array type"),
        (vec![167, 0xFF, 0xFF], "the jump to -1 leaves the code"),
        (vec![167, 0, 3], "the jump to 3 leaves the code"),
        (switch(Opcode::Tableswitch, &[0, 1, 0]), "above its highest"),
        (switch(Opcode::Tableswitch, &[0, i32::MIN, i32::MAX]), "ends too early"),
        (switch(Opcode::Lookupswitch, &[0, -1]), "impossible size"),
        (switch(Opcode::Lookupswitch, &[0, 1, 7, 99]), "the jump to 100 leaves the code"),
    ];
    for (bytecode, expected) in cases {
        let message = decode(&bytecode).unwrap_err();
        assert!(message.ends_with(expected), "{message}");
    }
}
