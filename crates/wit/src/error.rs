//! Why a world cannot be read, turned into Java, or linked.

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The parser's message, with the line at fault.
    #[error("{0}")]
    Wit(String),
    #[error("{place}: {item} {problem}")]
    Unsupported { place: String, item: String, problem: String },
    /// The classes do not match the world.
    #[error("{0}")]
    Mismatch(String),
    #[error(transparent)]
    ClassPath(#[from] cortado_classpath::Error),
}
