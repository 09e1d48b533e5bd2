//! Damages real classes at random, and compares our verdict with HotSpot's.
//!
//! `CORTADO_MUTANTS` sets how many there are, and `CORTADO_SEED` chooses others.

use std::collections::BTreeMap;
use std::env;

use anyhow::Result;
use cortado_classfile::{ClassFile, Code, Constant, Encoded, Opcode, Operands, Shape};
use cortado_frames::ClassPathHierarchy;
use fastrand::Rng;

use crate::judges::{self, Outcome};

#[test]
fn verdicts_are_those_of_hotspot() -> Result<()> {
    let setting = |name, default| env::var(name).map_or(Ok(default), |value| value.parse::<u64>());
    let (count, seed) = (setting("CORTADO_MUTANTS", 2000)?, setting("CORTADO_SEED", 1)?);
    let libraries = judges::libraries()?;
    let class_path = judges::class_path(&libraries)?;
    let mut originals = Vec::new();
    for library in class_path.inputs().take(4) {
        let mut entries = library.entries()?;
        entries.retain(|entry| entry.class_name().is_some_and(|name| !name.ends_with("module-info")));
        originals.push(entries);
    }
    let mut rng = Rng::with_seed(seed);
    let mut mutants = Vec::new();
    for entries in originals.iter().cycle().take(count as usize) {
        mutants.push(loop {
            if let Some(mutant) = mutate(entries[rng.usize(..entries.len())].read()?.bytes, &mut rng) {
                break mutant;
            }
        });
    }

    let hierarchy = ClassPathHierarchy::new(&class_path);
    let mut tally = BTreeMap::new();
    for (mutant, (expected, their_reason)) in mutants.iter().zip(judges::hotspot(&mutants, &libraries)?) {
        let (found, our_reason) = judges::ours(mutant, &hierarchy);
        *tally.entry((expected, found)).or_insert(0) += 1;
        if found != expected && (expected != Outcome::Other || found == Outcome::Ok) {
            println!("HotSpot: {their_reason}\ncortado: {found:?} {our_reason}\n");
        }
    }
    println!("(HotSpot, cortado): {tally:#?}");
    let sum = |wanted: fn(Outcome, Outcome) -> bool| -> u64 {
        tally.iter().filter(|((expected, found), _)| wanted(*expected, *found)).map(|(_, count)| count).sum()
    };
    let judged = sum(|expected, _| expected != Outcome::Other);
    let differences = sum(|expected, found| expected != Outcome::Other && expected != found);
    assert!(3 * sum(|expected, _| expected == Outcome::VerifyError) >= count, "too few mutants reach the verifier");
    assert!(1000 * differences <= judged, "{differences} of {judged} verdicts differ");
    assert_eq!(
        sum(|expected, found| expected == Outcome::VerifyError && found == Outcome::Ok),
        0,
        "unsafe code passed"
    );
    Ok(())
}

/// One change to a class, or `None` if the chosen kind of change does not apply to it.
fn mutate(original: &[u8], rng: &mut Rng) -> Option<Vec<u8>> {
    let class = ClassFile::parse(original).unwrap();
    let code = rng.choice(&class.methods)?.code(&class.pool).unwrap()?;
    let mut mutant = Mutant { bytes: original.to_vec(), rng };
    match mutant.rng.u8(..100) {
        0..25 => mutant.swap_opcode(&code)?,
        25..45 => mutant.change_operand(&class, &code)?,
        45..57 => mutant.damage(code.file_offset, code.bytecode.len())?,
        57..69 => {
            let table = code.attributes.find(&class.pool, "StackMapTable")?;
            mutant.damage(table.file_offset, table.data.len())?;
        }
        // The two limits come before the code's length, and the handlers after the code and their count.
        69..73 => mutant.damage(code.file_offset - 8, 4)?,
        73..77 => mutant.damage(code.file_offset + code.bytecode.len() + 2, 8 * code.handlers.len())?,
        77..80 => {
            // An older version has other rules, and before 50 another verifier.
            let major = mutant.rng.u16(45..=52);
            mutant.set(6, major);
            mutant.swap_opcode(&code)?;
        }
        80..86 => mutant.flip_flag(&class)?,
        _ => mutant.damage(0, original.len())?,
    }
    (mutant.bytes != original).then_some(mutant.bytes)
}

struct Mutant<'r> {
    bytes: Vec<u8>,
    rng: &'r mut Rng,
}

impl Mutant<'_> {
    fn set(&mut self, position: usize, value: u16) {
        self.bytes[position..position + 2].copy_from_slice(&value.to_be_bytes());
    }

    /// Changes one byte of a range: by a little, by one bit, or to anything.
    fn damage(&mut self, start: usize, length: usize) -> Option<()> {
        let byte = &mut self.bytes[self.rng.choice(start..start + length)?];
        *byte = match self.rng.u8(..3) {
            0 => byte.wrapping_add_signed(self.rng.i8(-2..=2)),
            1 => *byte ^ 1 << self.rng.u8(..8),
            _ => self.rng.u8(..),
        };
        Some(())
    }

    fn pick_instruction<'a>(&mut self, code: &Code<'a>) -> Option<(usize, Encoded<'a>)> {
        let instructions: Vec<_> = code.encoded_instructions().map(Result::unwrap).collect();
        self.rng.choice(instructions).map(|(offset, encoded)| (offset as usize, encoded))
    }

    /// Puts another opcode with the same operands in the place of one.
    fn swap_opcode(&mut self, code: &Code<'_>) -> Option<()> {
        let (offset, old) = self.pick_instruction(code)?;
        let is_near = self.rng.bool();
        let fits = |new: &Opcode| {
            new.shape() == old.opcode.shape() && (!is_near || (*new as u8).abs_diff(old.opcode as u8) < 5)
        };
        let candidates: Vec<_> = (0..=u8::MAX).filter_map(Opcode::from_byte).filter(fits).collect();
        self.bytes[code.file_offset + offset] = self.rng.choice(candidates)? as u8;
        Some(())
    }

    /// Points an instruction at another local, instruction, or constant of the same kind.
    fn change_operand(&mut self, class: &ClassFile<'_>, code: &Code<'_>) -> Option<()> {
        let (offset, old) = self.pick_instruction(code)?;
        let position = code.file_offset + offset + 1;
        match (old.opcode.shape(), old.operands) {
            (Shape::Local | Shape::Increment, _) => self.bytes[position] = self.rng.u16(..=code.max_locals) as u8,
            (Shape::NarrowConstant, _) => self.bytes[position] = self.rng.u16(..class.pool.count()) as u8,
            (Shape::Branch, _) => {
                let (target, _) = self.pick_instruction(code)?;
                self.set(position, target.wrapping_sub(offset) as u16);
            }
            (
                _,
                Operands::Index(index) | Operands::InterfaceMethod { index, .. } | Operands::CallSite { index, .. },
            ) => {
                let kind = class.pool.get(index).unwrap().kind_name();
                let others: Vec<(u16, Constant<'_>)> =
                    class.pool.iter().filter(|(_, it)| it.kind_name() == kind).collect();
                let (other, _) = self.rng.choice(others)?;
                self.set(position, other);
            }
            _ => return None,
        }
        Some(())
    }

    /// Flips one access flag of a field or method. Its flags lie 14 bytes before the contents of its first attribute.
    fn flip_flag(&mut self, class: &ClassFile<'_>) -> Option<()> {
        let tables = class.fields.iter().map(|it| it.attributes).chain(class.methods.iter().map(|it| it.attributes));
        let first = self.rng.choice(tables.collect::<Vec<_>>())?.iter().next()?;
        self.bytes[first.file_offset - 14 + self.rng.usize(..2)] ^= 1 << self.rng.u8(..8);
        Some(())
    }
}
