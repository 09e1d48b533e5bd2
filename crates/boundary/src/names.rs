//! Names the classes that are exported without a name of the user's choice.

use cortado_ir::api::Api;
use rustc_hash::{FxHashMap, FxHashSet};

/// Gives each of these classes the shortest of `Inner`, `Outer$Inner` and `a_b_Outer$Inner` that is its alone.
pub fn name_classes(api: &mut Api, mut unnamed: Vec<usize>) {
    let named = api.functions.iter().map(|it| it.name.clone()).chain(api.classes.iter().map(|it| it.name.clone()));
    let mut taken: FxHashSet<String> = named.chain(["main", "then"].map(String::from)).collect();
    for attempt in 0.. {
        if unnamed.is_empty() {
            break;
        }
        let mut wishes: FxHashMap<String, Vec<usize>> = FxHashMap::default();
        for index in unnamed.drain(..) {
            let name = &api.types[api.classes[index].ty].name;
            let wish = match attempt {
                0 => name.rsplit(['.', '$']).take(1).collect(),
                1 => name.rsplit('.').take(1).collect(),
                2 => name.replace('.', "_"),
                _ => format!("{}{}_{index}", name.replace('.', "_"), "_".repeat(attempt - 3)),
            };
            wishes.entry(wish).or_default().push(index);
        }
        for (wish, classes) in wishes {
            match classes[..] {
                [only] if taken.insert(wish.clone()) => api.classes[only].name = wish,
                _ => unnamed.extend(classes),
            }
        }
    }
}
