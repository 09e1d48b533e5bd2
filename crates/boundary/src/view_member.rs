//! What a native method or a constructor of a view does in JavaScript.

use cortado_abi as abi;
use cortado_classfile::MethodFlags;
use cortado_ir::api::Access;
use cortado_ir::{ClassId, Kind, MethodId};
use cortado_universe::{Error, Universe};

use crate::members::{Described, describe};

pub struct ViewMember {
    pub view: ClassId,
    pub access: Access,
    /// The name in JavaScript. Without one, a property's key is the first argument.
    pub name: Option<String>,
    pub has_receiver: bool,
    pub is_variadic: bool,
    /// Whether the Java method gives its receiver, so that calls can be chained.
    pub is_chained: bool,
    /// The types in which the values cross.
    pub crossing: Described,
}

impl ViewMember {
    pub fn of(universe: &mut Universe<'_>, method: MethodId) -> Result<Self, Error> {
        let (view, flags) = (universe.program[method].class, universe.methods[method].flags);
        let mut crossing = describe(universe, method)?;
        let (access, name) = access_of(universe, &crossing).map_err(|problem| Error::Class {
            origin: universe.program.method_name(method),
            problem: problem.into(),
        })?;
        let is_chained = access == Access::Set && crossing.result.class != ClassId::VOID;
        match access {
            Access::New => crossing.result = view.into(),
            Access::Set => crossing.result = ClassId::VOID.into(),
            _ => {}
        }
        // JavaScript's own APIs take their large integers as numbers, and refuse a bigint.
        for param in crossing.params.iter_mut().filter(|param| param.class == ClassId::of(Kind::Long)) {
            *param = ClassId::of(Kind::Double).into();
        }
        Ok(ViewMember {
            view,
            access,
            name,
            has_receiver: access != Access::New && !flags.contains(MethodFlags::STATIC),
            is_variadic: flags.contains(MethodFlags::VARARGS),
            is_chained,
            crossing: crossing.copying(),
        })
    }

    /// The name of its import.
    pub fn symbol(&self) -> String {
        format!("member#{}", self.crossing.method.as_u32())
    }
}

fn access_of(universe: &Universe<'_>, described: &Described) -> Result<(Access, Option<String>), &'static str> {
    let (method, count) = (&universe.program[described.method], described.params.len());
    let annotation = |class| universe.view_annotation(described.method, class);
    let named = |name: String| Some(if name.is_empty() { method.name.to_string() } else { name });
    let result = described.result.class;
    let can_chain = !universe.is_static(described.method) && universe.program.is_subtype(method.class, result);
    let property = |keys: usize| match count.checked_sub(keys) {
        Some(0) if result != ClassId::VOID => Some(Access::Get),
        Some(1) if result == ClassId::VOID || can_chain => Some(Access::Set),
        _ => None,
    };
    match [abi::js_method::CLASS, abi::js_property::CLASS, abi::js_index::CLASS].map(annotation) {
        _ if method.is_constructor() && count > 0 && universe.javascript_class(method.class).is_none() => {
            Err("@JsConstructor with parameters needs a @JsClass on its view, to name the constructor")
        }
        _ if method.is_constructor() => Ok((Access::New, None)),
        _ if *universe.program[method.class].name == *abi::any_view::VIEWED_AS.class => Ok((Access::View, None)),
        [name, None, None] => Ok((Access::Call, named(name.unwrap_or_default()))),
        [None, Some(name), None] => property(0).map(|access| (access, named(name))).ok_or(
            "@JsProperty needs a method that takes nothing and gives the value, or takes the value and gives void or \
             the view",
        ),
        [None, None, Some(_)] => property(1).map(|access| (access, None)).ok_or(
            "@JsIndex needs a method that takes a key and gives the value, or takes both and gives void or the view",
        ),
        _ => Err("a method can have only one of @JsMethod, @JsProperty and @JsIndex"),
    }
}
