//! What has been exported so far.

use std::collections::VecDeque;

use cortado_ir::api::{Api, Copied, Form};
use cortado_ir::{ClassId, FieldId, MethodId, Program, RootKind};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::generics::Generic;
use crate::members::Described;
use crate::names::name_classes;

#[derive(Default)]
pub(crate) struct Exports {
    pub api: Api,
    /// The types of [`Api::types`], each with the directions in which it crosses.
    pub types: IndexMap<Generic, Vec<Direction>, FxBuildHasher>,
    /// The roots that the analysis has yet to see.
    pub roots: Vec<PendingRoot>,
    pub symbols: FxHashSet<String>,
    /// The Java side of each function that [`Api`] describes, by its symbol.
    pub methods: FxHashMap<String, MethodId>,
    /// For a WASI host, the symbol of each export that the user has asked for, with its method.
    pub plain: Vec<(String, MethodId)>,
    /// Whether the user has asked for any export.
    pub is_library: bool,
    /// The classes that are exported, or are about to be.
    pub classes: FxHashSet<ClassId>,
    /// The types that copying signatures have mentioned, and that may have yet to be exported.
    pub mentioned: VecDeque<Generic>,
    /// The indices of the classes in [`Api::classes`] that have no name yet.
    pub unnamed: Vec<usize>,
    /// Whether the user has not named what is being exported, so that a part that cannot cross is no error.
    pub is_lenient: bool,
    /// While an instantiation is being exported, how deep the arguments of those that it mentions may go.
    pub max_nesting: Option<usize>,
    /// Why a type of the signature that is being described could not be copied.
    pub objection: Option<String>,
    pub has_packets: bool,
    /// The method that writes each type to a packet, or reads it from one.
    pub codecs: FxHashMap<(usize, Direction), MethodId>,
    /// The accessors of each copied record, by the index of its type.
    pub accessors: FxHashMap<usize, Vec<MethodId>>,
    pub uncalled: Vec<UncalledMethod>,
    /// The constants that JavaScript has had no use for so far, each with the index of its class in [`Api::classes`].
    pub idle_constants: Vec<(usize, ConstantField)>,
}

/// A public static final field.
pub struct ConstantField {
    pub field: FieldId,
    pub erased: ClassId,
    pub ty: Generic,
}

/// A method of an interface that JavaScript implements. Its types cross only once the program calls it.
pub struct UncalledMethod {
    pub method: MethodId,
    pub symbol: String,
    pub described: Described,
    /// The index of the interface in [`Api::types`], and that of the method in the interface.
    pub ty: usize,
    pub position: usize,
}

/// A root of the program, with what its caller may pass.
pub struct PendingRoot {
    pub kind: RootKind,
    pub method: MethodId,
    /// The host may pass any value of each type, except null for the first if it is a receiver.
    pub params: Vec<ClassId>,
    pub has_receiver: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Direction {
    /// From JavaScript to Java.
    In,
    Out,
}

impl Direction {
    pub fn reversed(self) -> Direction {
        if self == Direction::In { Direction::Out } else { Direction::In }
    }
}

impl Exports {
    /// The description of the boundary, with the nullability that the finished analysis has found.
    pub fn into_api(self, program: &Program) -> Api {
        let Exports { mut api, types, methods, unnamed, accessors, .. } = self;
        name_classes(&mut api, unnamed);
        for (index, (crossing, (ty, directions))) in api.types.iter_mut().zip(&types).enumerate() {
            crossing.goes_out = directions.contains(&Direction::Out);
            crossing.comes_in = directions.contains(&Direction::In);
            if let Form::Object(handle) = &mut crossing.form
                && handle.is_instantiation
            {
                let fits = |other: &Generic| other.class == ty.class && other.is_related_to(ty, program);
                handle.compatible = types.keys().enumerate().filter(|it| fits(it.1)).map(|it| it.0).collect();
            }
            if let Form::Copied(Copied::Record { components, .. }) = &mut crossing.form {
                for (component, &accessor) in components.iter_mut().zip(&accessors[&index]) {
                    component.is_nullable &=
                        program[accessor].body.is_none() || !program[accessor].result.is_non_null();
                }
            }
            let above = types.keys().enumerate().filter(|(_, other)| program.is_subtype(ty.class, other.class));
            crossing.supertypes = above.map(|(index, _)| index).collect();
        }
        api.imports.retain(|import| program[methods[&import.callable.symbol]].body.is_some());
        api.accessors.retain(|accessor| program[methods[&accessor.callable.symbol]].body.is_some());
        for callable in api.callables_mut() {
            let method = &program[methods[&callable.symbol]];
            callable.result.is_nullable &= !method.result.is_non_null();
            for (slot, ty) in callable.params.iter_mut().rev().zip(method.params.iter().rev()) {
                slot.is_nullable &= !ty.is_non_null();
            }
        }
        api
    }
}
