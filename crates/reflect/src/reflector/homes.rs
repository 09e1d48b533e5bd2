//! Names the module and the class loader of a class, as HotSpot does in the message of a failed cast.

use cortado_abi::{self as abi, CLASS_INITIALIZER};
use cortado_classfile::{Instruction, Loadable};
use cortado_universe::{Error, Unit, Universe, optional};

/// Such as `module java.base of loader 'bootstrap'`, for a class of this module of the JDK, or of the class path.
pub fn home_in(universe: &mut Universe<'_>, module: Option<&str>) -> Result<String, Error> {
    let loader = match module {
        None => return Ok("unnamed module of loader 'app'".to_owned()),
        Some("java.base") => "bootstrap",
        Some(module) => {
            let class = optional(universe.class(abi::module_loaders::CLASS))?;
            let set = class.and_then(|class| set_that_lists(universe.classes[class].unit.as_ref()?, module));
            match set.as_deref() {
                Some(name) if name == abi::module_loaders::BOOT.name => "bootstrap",
                Some(name) if name == abi::module_loaders::PLATFORM.name => "platform",
                _ => "app",
            }
        }
    };
    Ok(format!("module {} of loader '{loader}'", module.unwrap_or_default()))
}

/// The JDK keeps the modules of each loader in a static set of literals. This gives the first field that has `module`.
fn set_that_lists(unit: &Unit<'_>, module: &str) -> Option<String> {
    let (pool, (name, descriptor)) = (&unit.file.pool, CLASS_INITIALIZER);
    let code = unit.file.method(name, descriptor)?.code(pool).ok()??;
    let is_name = |index| matches!(pool.loadable(index), Ok(Loadable::String(text)) if module.encode_utf16().eq(text.iter().copied()));
    let instructions = code.instructions().map_while(Result::ok).map(|(_, instruction)| instruction);
    instructions.skip_while(|it| !matches!(*it, Instruction::Ldc(index) if is_name(index))).find_map(|it| match it {
        Instruction::PutStatic(index) => Some(pool.field_ref(index).ok()?.name.into_owned()),
        _ => None,
    })
}
