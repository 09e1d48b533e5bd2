//! The text form of a program, for dumps and tests. `docs/ir.md` has the grammar.
//!
//! `Program` implements `Display` and `FromStr`. Parsing a printed program gives an equal one, except that its
//! functions have been through [`crate::Function::renumber`]. What follows from the rest is not written but computed
//! again: field slots, indirect supertypes, and each class's range of numbers.
//!
//! ```
//! let text = "\
//! class Main
//!
//! method Main.twice(x: int): int {
//!     sum: int = Add x, x
//!     Return sum
//! }
//!
//! export \"twice\" Main.twice
//! ";
//! let program: cortado_ir::Program = text.parse()?;
//! assert_eq!(program.to_string(), text);
//! # Ok::<(), cortado_ir::ParseError>(())
//! ```

mod labels;
mod literals;
mod parse;
mod parse_body;
mod prelude;
mod print;
mod print_body;
mod reader;
mod syntax;
mod tokens;

pub use print::Printer;
pub use tokens::ParseError;
