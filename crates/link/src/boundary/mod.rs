//! The boundary between the program and its host: exports, imports, and the types that cross.
//!
//! All code at the boundary is synthetic methods, which the analysis and the optimiser treat like any other. An
//! import's types are looked at only once the program reaches it, so the list of exports grows during the analysis.

mod annotations;
mod collector;
mod conversions;
mod exports;
mod generics;
mod imports;
mod members;
mod references;
mod text;
mod threads;
mod types;

use cortado_ir::api::Api;
use cortado_ir::{ClassId, Condition, Exit, Kind, MethodId, Op, RootKind, Value};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

pub use self::annotations::{Declaration, Directive, scan};
pub use self::collector::LinearHeap;
use self::generics::Generic;
use self::types::Way;
use crate::emitter::Emitter;
use crate::error::{Error, Fallible};
use crate::world::World;

/// The class that the boundary's methods belong to.
const BRIDGE: &str = "cortado/runtime/Bridge";

#[derive(Default)]
pub struct Boundary {
    api: Api,
    /// The types of [`Api::types`], each with the ways that it crosses.
    types: IndexMap<Generic, Vec<Way>, FxBuildHasher>,
    /// The exports that the analysis has yet to see.
    roots: Vec<Root>,
    symbols: FxHashSet<String>,
    /// The Java side of each function that [`Api`] describes, by its symbol.
    methods: FxHashMap<String, MethodId>,
    exports_reference_hook: bool,
}

/// A root of the program, with what its caller may pass.
pub struct Root {
    pub kind: RootKind,
    pub method: MethodId,
    /// The host may pass any value of each type, except null for the first if it is a receiver.
    pub params: Vec<ClassId>,
    pub has_receiver: bool,
}

/// The types of an export.
#[derive(Clone, Copy)]
struct Shape<'s> {
    receiver: Option<ClassId>,
    params: &'s [ClassId],
    result: ClassId,
}

impl<'s> Shape<'s> {
    fn function(params: &'s [ClassId], result: ClassId) -> Self {
        Shape { receiver: None, params, result }
    }

    fn method(receiver: ClassId, params: &'s [ClassId], result: ClassId) -> Self {
        Shape { receiver: Some(receiver), params, result }
    }

    fn all_params(self) -> Vec<ClassId> {
        [self.receiver.as_slice(), self.params].concat()
    }
}

impl<'a> World<'a> {
    /// Makes the exports that the program starts from.
    pub fn open_boundary(&mut self) -> Result<(), Error> {
        self.check_overlay()?;
        self.configure_host_references()?;
        let main_class = self.export_declared()?;
        self.boundary.api.has_main = main_class.is_some();
        self.describe_target()?;
        if let Some(main_class) = main_class {
            let method = self.entry_point(main_class)?;
            let root = Root { kind: RootKind::Start, method, params: Vec::new(), has_receiver: false };
            self.boundary.roots.insert(0, root);
        } else if self.boundary.symbols.is_empty() {
            let problem = "no input declares a main method, has a manifest with a Main-Class, or exports anything";
            return Err(Error::MainClass(format!("no main class: {problem}")));
        } else if !self.options.for_javascript {
            // The module's start function has done all that there is to do.
            self.export("_initialize", Shape::function(&[], ClassId::VOID), |emitter| {
                emitter.exit(Exit::ret(None));
                Ok(())
            })?;
        }
        self.open_threads()
    }

    /// Sets the fields of the runtime's `Target`, once the declared exports are known.
    fn describe_target(&mut self) -> Result<(), Error> {
        let facts = [
            ("isJavaScript", self.options.for_javascript),
            ("isEmbedded", self.options.traces == crate::Traces::Host),
            ("hasExports", !self.boundary.symbols.is_empty()),
        ];
        for (name, value) in facts {
            let field = self.known_field("cortado/runtime/Target", name)?;
            self.program.fields[field].value = value.into();
        }
        Ok(())
    }

    /// The exports that are new since the last call. Those that describe exceptions come once there can be any.
    pub fn take_roots(&mut self, has_exceptions: bool) -> Result<Vec<Root>, Error> {
        if has_exceptions && self.options.for_javascript && !self.boundary.symbols.is_empty() {
            self.export_exceptions()?;
        }
        self.link_handles()?;
        Ok(std::mem::take(&mut self.boundary.roots))
    }

    /// The description of the boundary, with what the finished analysis knows.
    pub fn close_boundary(&mut self) -> Api {
        self.close_threads();
        let Boundary { mut api, types, methods, .. } = std::mem::take(&mut self.boundary);
        let program = &self.program;
        for (crossing, ty) in api.types.iter_mut().zip(types.keys()) {
            let above = types.keys().enumerate().filter(|(_, other)| program.is_subtype(ty.class, other.class));
            crossing.supertypes = above.map(|(index, _)| index).collect();
        }
        api.imports.retain(|import| program[methods[&import.callable.symbol]].body.is_some());
        for callable in api.callables_mut() {
            let method = &program[methods[&callable.symbol]];
            callable.result.is_nullable &= !method.result.is_non_null();
            for (slot, ty) in callable.params.iter_mut().rev().zip(method.params.iter().rev()) {
                slot.is_nullable &= !ty.is_non_null();
            }
        }
        api
    }

    /// Exports the function that `recipe` writes, unless `symbol` is exported already.
    fn export(
        &mut self,
        symbol: &str,
        shape: Shape<'_>,
        recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a,
    ) -> Result<(), Error> {
        if self.boundary.symbols.insert(symbol.to_owned()) {
            let method = self.bridge_method(symbol, shape, recipe)?;
            let (params, has_receiver) = (shape.all_params(), shape.receiver.is_some());
            self.boundary.roots.push(Root { kind: RootKind::Export(symbol.to_owned()), method, params, has_receiver });
            self.boundary.methods.insert(symbol.to_owned(), method);
        }
        Ok(())
    }

    fn bridge_method(
        &mut self,
        name: &str,
        shape: Shape<'_>,
        recipe: impl Fn(&mut Emitter<'_, 'a>) -> Fallible<()> + 'a,
    ) -> Result<MethodId, Error> {
        let params: String = shape.all_params().into_iter().map(|class| self.descriptor_of(class)).collect();
        let descriptor = format!("({params}){}", self.descriptor_of(shape.result));
        let bridge = self.class(BRIDGE)?;
        Ok(self.synthesize(bridge, (name, &descriptor), recipe)?)
    }
}

impl Emitter<'_, '_> {
    /// Calls an import, and makes its result a proper value of the type `result`.
    fn call_host(&mut self, import: MethodId, args: &[Value], result: ClassId) -> Value {
        let ty = self.world.program[import].result;
        let value = self.emit(Op::Call(import), args, ty);
        self.admit(value, result)
    }

    /// The host may pass any int for a narrower type.
    fn admit(&mut self, value: Value, class: ClassId) -> Value {
        match self.world.program[class].kind() {
            Some(Kind::Boolean) => {
                let zero = self.int(0);
                self.compare(Condition::Ne, value, zero)
            }
            Some(kind) => self.convert(value, kind),
            None => value,
        }
    }
}
