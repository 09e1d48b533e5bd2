//! Finds the conversions and members that a module uses, so that its loader has the code for no others.

use cortado_ir::api::{Api, Form, Member};

use crate::specialized::direct_callables;

/// The regions of the loader that they need.
pub(crate) fn regions(api: &Api) -> impl Iterator<Item = &'static str> {
    let has_form = |test: fn(&Form) -> bool| api.types.iter().any(|ty| test(&ty.form));
    let features = [
        ("(exports)", !api.functions.is_empty() || !api.classes.is_empty()),
        ("(host-functions)", !api.imports.is_empty()),
        ("(bytes)", has_form(|form| matches!(form, Form::Bytes))),
        ("(copies)", has_form(|form| matches!(form, Form::Copied(_)))),
        ("(iterations)", has_form(|form| matches!(form, Form::Iterator { .. }))),
        ("(text)", has_form(|form| matches!(form, Form::Object(handle) if handle.text.is_some()))),
        ("(bulk)", api.string_bytes.is_some()),
        ("(direct)", direct_callables(api).next().is_some()),
        ("(overloads)", has_overloads(api)),
        ("(varargs)", api.exported_callables().any(|callable| callable.is_variadic)),
        ("(constants)", api.classes.iter().any(|class| !class.constants.is_empty())),
        ("(errors)", api.classes.iter().any(|class| class.is_exception)),
        ("(instantiations)", !api.instantiations.is_empty()),
    ];
    features.into_iter().filter_map(|(region, is_used)| is_used.then_some(region))
}

fn has_overloads(api: &Api) -> bool {
    let of_classes = api.classes.iter().flat_map(|class| class.statics.iter().chain(&class.methods));
    let mut members = of_classes.chain(api.instantiations.iter().flat_map(|it| &it.methods)).chain(&api.functions);
    members.any(|member| member.overloads.len() > 1) || api.classes.iter().any(|class| class.constructors.len() > 1)
}

/// If these methods make a handle iterable, the type of the iterator that one of them gives.
pub(crate) fn iterator_among(api: &Api, methods: &[Member]) -> Option<usize> {
    let overloads = &methods.iter().find(|method| method.name == "iterator")?.overloads;
    let result = overloads.iter().find(|it| it.params.is_empty() && !it.is_async)?.result.ty;
    matches!(api.types[result].form, Form::Iterator { .. }).then_some(result)
}
