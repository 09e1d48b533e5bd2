//! Tells the runtime if a stack trace or a message may need more than Latin-1.
//!
//! A small program otherwise goes without the JDK's code for strings in UTF-16.

use cortado_abi as abi;
use cortado_analysis::Supplier;
use cortado_classfile::ConstantPool;
use cortado_universe::Error;

use crate::supplier::ProgramAnalysis;

/// The least byte with which modified UTF-8 starts a character beyond Latin-1.
const FIRST_WIDE_BYTE: u8 = 0xc4;

#[derive(Default)]
pub struct WideNames {
    are_found: bool,
    /// How many of the loaded classes have been searched.
    seen: usize,
}

impl WideNames {
    /// Searches the new classes of the class path. Returns whether one of them is the first to have such a text.
    pub fn search(&mut self, analysis: &mut ProgramAnalysis<'_>) -> Result<bool, Error> {
        let (universe, image) = analysis.supplier.parts_mut();
        if self.are_found || universe.loaded(abi::loader_backtrace::CLASS).is_none() {
            return Ok(false);
        }
        let new = universe.classes.values().skip(std::mem::replace(&mut self.seen, universe.classes.len()));
        let mut units = new.filter_map(|class| class.unit.as_ref()).filter(|unit| unit.module().is_none());
        self.are_found = units.any(|unit| has_wide_text(&unit.file.pool));
        if self.are_found {
            let field = universe.known_field(abi::loader_backtrace::HAS_WIDE_NAMES)?;
            image.set_static(universe, field, true.into());
        }
        Ok(self.are_found)
    }
}

fn has_wide_text(pool: &ConstantPool<'_>) -> bool {
    (1..pool.count()).filter_map(|index| pool.utf8_bytes(index).ok()).flatten().any(|&byte| byte >= FIRST_WIDE_BYTE)
}
