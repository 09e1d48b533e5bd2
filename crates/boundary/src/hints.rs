//! Tells the user of results that JavaScript can do nothing with but pass back.

use cortado_ir::api::{Api, Callable, Form};
use indexmap::IndexSet;

const LISTED: usize = 5;

/// A warning about the results of exports that are handles without methods.
pub fn bare_handles(api: &Api) -> Option<String> {
    let is_related = |a: usize, b: usize| api.types[a].supertypes.contains(&b) || api.types[b].supertypes.contains(&a);
    let is_bare = |&ty: &usize| {
        matches!(&api.types[ty].form, Form::Object(handle) if handle.call.is_none() && handle.gives.is_empty())
            && api.classes.iter().all(|class| !is_related(class.ty, ty))
    };
    // An `Error` has its stack already.
    let is_own = |callable: &&Callable| callable.origin.as_ref().is_none_or(|origin| origin.class != "Throwable");
    let results = api.exported_callables().filter(is_own).map(|callable| match &api.types[callable.result.ty].form {
        Form::Array(element) => element.ty,
        _ => callable.result.ty,
    });
    let names: IndexSet<&str> = results.filter(is_bare).map(|ty| &*api.types[ty].name).collect();
    let more = if names.len() > LISTED { format!(" and {} more", names.len() - LISTED) } else { String::new() };
    let listed = names.iter().take(LISTED).copied().collect::<Vec<_>>().join(", ");
    let advice = "Add --copy-values to get records, enums and collections as plain values, and to export the classes \
        that signatures mention. Or give one class its methods with --export CLASS.";
    (!names.is_empty()).then(|| format!("JavaScript gets handles without methods for {listed}{more}\n  {advice}"))
}
