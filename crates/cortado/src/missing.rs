//! What a program can reach, but its class path lacks.

use cortado_link::Hole;

/// A warning lists this many places.
const LISTED: usize = 5;

/// A place where the program throws a linkage error, if it gets there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Missing {
    /// Such as `missing class a/B`.
    pub problem: String,
    /// The method, in a form that [`why`](crate::why) takes.
    pub method: String,
    /// Its source file, such as `com/example/Main.java`, if the class file tells.
    pub file: Option<String>,
    /// The line in that file, if the class file tells.
    pub line: Option<u32>,
}

impl Missing {
    pub(crate) fn new(Hole { problem, method, file, line }: Hole) -> Self {
        Self { problem, method, file, line }
    }
}

/// One message for all the places.
pub(crate) fn describe(places: &[Missing]) -> Option<String> {
    let first = places.first()?;
    let mut text = "the program throws a linkage error if it gets to any of these:".to_owned();
    text.extend(places.iter().take(LISTED).map(|place| format!("\n  {}, in {}", place.problem, place.method)));
    text.extend(places.len().checked_sub(LISTED + 1).map(|more| format!("\n  and {} more", more + 1)));
    Some(format!("{text}\n  To see how it might, run `cortado why '{}'` on the same inputs.", first.method))
}
