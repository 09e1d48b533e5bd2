//! Hash tables that iterate in insertion order, so that builds are reproducible.

use indexmap::{IndexMap, IndexSet};
use rustc_hash::FxBuildHasher;

pub type OrderedMap<K, V> = IndexMap<K, V, FxBuildHasher>;
pub type OrderedSet<T> = IndexSet<T, FxBuildHasher>;
