//! Wraps a core module in a component, whose world has only what the module imports and exports.

mod core_module;
mod packages;
mod reached;

use wit_component::{ComponentEncoder, StringEncoding, embed_component_metadata};
use wit_parser::{Resolve, WorldId};

pub use self::core_module::{add_to_core_module, core_module};
pub use self::packages::wasi;
use self::reached::reached_world;

/// Why a module cannot become a component.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{origin} is exported as `{name}`, which is not in the component's world; {ADVICE}")]
    UnknownExport { origin: String, name: String },
    #[error("{origin} imports `{name}` from `{module}`, which is not in the component's world; {ADVICE}")]
    UnknownImport { origin: String, module: String, name: String },
    #[error("{origin} does not fit `{symbol}` of the component's world: {problem}\n  {MISFIT_ADVICE}")]
    Misfit { origin: String, symbol: String, problem: String },
    #[error("the program does not fit the component's world: {0}")]
    Mismatch(String),
    #[error("internal error: the core module is malformed: {0}")]
    Malformed(#[from] wasmparser::BinaryReaderError),
}

const ADVICE: &str = "declare it in WIT, and use `cortado bindgen` and --wit, or build with --target wasi";
const MISFIT_ADVICE: &str = "`cortado bindgen` writes Java with the right names and types, for a build with --wit.";

/// The user's Java method behind each export, and behind each import as `MODULE::NAME`.
type Origins = [(String, String)];

impl Error {
    /// The alternate form of the libraries' errors has their causes too.
    fn mismatch(error: impl std::fmt::Display) -> Self {
        Error::Mismatch(format!("{error:#}"))
    }
}

/// Makes a component of a module that follows the canonical ABI. Its world is the user's, if there is one, together
/// with the interfaces of WASI that the module names. The module's own bytes stay as they are.
pub fn encode(module: &[u8], user: Option<(&Resolve, WorldId)>, origins: &Origins) -> Result<Vec<u8>, Error> {
    let (resolve, reached) = reached_world(module, user, origins)?;
    let mut module = module.to_vec();
    // The encoder merges the worlds of all such sections, and drops the imports that the module does not use.
    for (resolve, world) in user.into_iter().chain([(&resolve, reached)]) {
        embed_component_metadata(&mut module, resolve, world, StringEncoding::UTF8).map_err(Error::mismatch)?;
    }
    let encoder = ComponentEncoder::default().validate(true).module(&module);
    encoder.and_then(|mut encoder| encoder.encode()).map_err(|error| {
        // The encoder tells which function is at fault only in its message.
        let message = format!("{error:#}");
        let is_blamed =
            |symbol| ["export", "import"].iter().any(|side| message.contains(&format!("{side} `{symbol}`")));
        match origins.iter().find(|(symbol, _)| is_blamed(symbol)).cloned() {
            Some((symbol, origin)) => Error::Misfit { origin, symbol, problem: error.root_cause().to_string() },
            None => Error::Mismatch(message),
        }
    })
}
