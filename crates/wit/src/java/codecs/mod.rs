//! Writes the expressions that lift and lower values, and the methods that those call.
//!
//! A type that needs more than an expression gets one method for each direction, in each glue class that uses it. The
//! linker drops the methods that a program does not reach, and the back end folds equal ones.

mod aggregates;
pub mod layout;
mod lists;

use std::collections::{HashMap, VecDeque};

use heck::ToShoutySnakeCase;
use wit_parser::{ResourceIntrinsic, Type, TypeId, WasmImport};

use self::layout::{Form, Layout, at};
use super::code::Code;
use super::file::File;
use super::glue::declare_import;
use crate::plan::Side;
use crate::plan::names::Namespace;
use crate::shape::{Shape, unaliased};

/// The helpers of one glue class. Wherever a method takes `call`, that is the name of a variable of the class `Call`.
pub struct Codecs<'f, 'p> {
    file: &'f File<'p>,
    /// Of all members of the class.
    pub names: Namespace,
    helpers: HashMap<(Helper, String), String>,
    unwritten: VecDeque<(Helper, Type, String)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Helper {
    Load(Layout),
    Store(Layout),
    LiftList,
    LowerList,
    /// The array of an enum's constants.
    Constants,
    /// Makes a handle to an exported resource.
    NewHandle,
    /// Turns an owned handle to an exported resource back into its object.
    TakeObject,
}

impl<'f, 'p> Codecs<'f, 'p> {
    pub fn new(file: &'f File<'p>, names: Namespace) -> Self {
        Codecs { file, names, helpers: HashMap::new(), unwritten: VecDeque::new() }
    }

    /// The core value of a scalar, or the span of a string or list.
    pub fn lower(&mut self, call: &str, ty: Type, value: &str) -> String {
        let file = self.file;
        match file.plan.shape(ty) {
            Shape::Primitive(primitive) => match primitive.ty {
                Type::Bool => format!("{value} ? 1 : 0"),
                Type::U8 => format!("{value} & 0xff"),
                Type::U16 => format!("{value} & 0xffff"),
                Type::Char => format!("{}.lowerChar({value})", self.abi()),
                _ => value.to_owned(),
            },
            Shape::Enum(..) => format!("{value}.ordinal()"),
            Shape::Flags(..) => format!("{}.lowerFlags({value})", self.abi()),
            Shape::Own(id) if self.is_exported(id) => {
                format!("{}({}.add({value}))", self.helper(Helper::NewHandle, ty), file.support("ExportedObjects"))
            }
            Shape::Own(_) => format!("{call}.give({value})"),
            // Only imports take borrows from us, and their resources are imported too.
            Shape::Borrow(_) => format!("{call}.lend({value})"),
            Shape::String => format!("{call}.lowerString({value})"),
            _ if self.is_bytes(ty) => format!("{call}.lowerBytes({value})"),
            _ => format!("{}({call}, {value})", self.helper(Helper::LowerList, ty)),
        }
    }

    /// The Java value for the `core` value of a scalar, or for the address and length of a string or list.
    pub fn lift(&mut self, call: &str, ty: Type, core: &str) -> String {
        let file = self.file;
        let wrap = |id, kind| format!("new {}({}.{kind}({core}))", file.class_of(id), file.support("Handle"));
        match file.plan.shape(ty) {
            Shape::Primitive(primitive) => match primitive.java {
                "boolean" => format!("{core} != 0"),
                narrow @ ("byte" | "short") => format!("({narrow}) {core}"),
                _ => core.to_owned(),
            },
            Shape::Enum(..) => format!("{}[{core}]", self.helper(Helper::Constants, ty)),
            Shape::Flags(..) => format!("{}.liftFlags({core}, {})", self.abi(), self.helper(Helper::Constants, ty)),
            Shape::Own(id) if self.is_exported(id) => format!("{}({core})", self.helper(Helper::TakeObject, ty)),
            Shape::Own(id) => wrap(id, "own"),
            // The owner of a resource is lent the rep itself, and no handle.
            Shape::Borrow(id) if self.is_exported(id) => {
                format!("({}) {}.get({core})", file.class_of(id), file.support("ExportedObjects"))
            }
            Shape::Borrow(id) => format!("{call}.borrow({})", wrap(id, "borrow")),
            Shape::String => format!("{}.liftString({core})", self.abi()),
            _ if self.is_bytes(ty) => format!("{}.liftBytes({core})", self.abi()),
            _ => format!("{}({call}, {core})", self.helper(Helper::LiftList, ty)),
        }
    }

    /// The expression that reads a value of any type.
    pub fn load(&mut self, call: &str, layout: Layout, ty: Type, (base, offset): (&str, usize)) -> String {
        let (plan, address) = (self.file.plan, at(base, offset));
        match Form::of(plan.shape(ty)) {
            Form::Scalar => self.lift(call, ty, &format!("{}.get{}({address})", self.abi(), layout.accessor(plan, ty))),
            Form::Span => {
                let (abi, length) = (self.abi(), at(base, offset + layout.length_offset()));
                self.lift(call, ty, &format!("{abi}.getInt({address}), {abi}.getInt({length})"))
            }
            Form::Aggregate => format!("{}({call}, {address})", self.helper(Helper::Load(layout), ty)),
        }
    }

    /// The statement that writes a value of any type.
    pub fn store(
        &mut self,
        call: &str,
        layout: Layout,
        ty: Type,
        (base, offset): (&str, usize),
        value: &str,
    ) -> String {
        let (plan, address) = (self.file.plan, at(base, offset));
        let accessor = match (Form::of(plan.shape(ty)), layout) {
            // A variant may widen the slot to 64 bits. The specification ignores the high half, but jco reads it.
            (Form::Scalar, Layout::Flat)
                if matches!(unaliased(&plan.resolve, ty), Type::S8 | Type::S16 | Type::S32) =>
            {
                "Long"
            }
            (Form::Scalar, _) => layout.accessor(plan, ty),
            (Form::Span, Layout::Memory) => "Span",
            (Form::Span, Layout::Flat) => "FlatSpan",
            (Form::Aggregate, _) => {
                return format!("{}({call}, {address}, {value});", self.helper(Helper::Store(layout), ty));
            }
        };
        format!("{}.put{accessor}({address}, {});", self.abi(), self.lower(call, ty, value))
    }

    /// Whether lifting and lowering a value need no `Call`.
    pub fn is_plain(&self, ty: Type) -> bool {
        match self.file.plan.shape(ty) {
            Shape::Own(id) | Shape::Borrow(id) => self.is_exported(id),
            shape => Form::of(shape) == Form::Scalar,
        }
    }

    pub fn is_exported(&self, resource: TypeId) -> bool {
        self.file.plan.owner(resource).side == Side::Export
    }

    pub fn abi(&self) -> String {
        self.file.support("Abi")
    }

    /// Writes the helpers that the expressions so far need. Returns the fields, and the methods.
    pub fn finish(mut self) -> (Code, Code) {
        let (mut fields, mut methods) = (Code::default(), Code::default());
        while let Some((helper, ty, name)) = self.unwritten.pop_front() {
            let code = &mut methods;
            match helper {
                Helper::Constants => {
                    let class = self.file.class_of(self.definition(ty));
                    fields.line(format!("private static final {class}[] {name} = {class}.values();"));
                }
                Helper::Load(layout) => self.write_load(code, &name, layout, ty),
                Helper::Store(layout) => self.write_store(code, &name, layout, ty),
                Helper::LiftList => self.write_lift_list(code, &name, ty),
                Helper::LowerList => self.write_lower_list(code, &name, ty),
                Helper::NewHandle => self.declare_intrinsic(code, ty, ResourceIntrinsic::ExportedNew, "int", &name),
                Helper::TakeObject => self.write_take(code, &name, ty),
            }
        }
        (fields, methods)
    }

    fn helper(&mut self, helper: Helper, ty: Type) -> String {
        let plan = self.file.plan;
        let name = self.helpers.entry((helper, plan.key(ty))).or_insert_with(|| {
            let title = plan.title(ty);
            let name = self.names.claim(match helper {
                Helper::Load(Layout::Memory) => format!("load{title}"),
                Helper::Load(Layout::Flat) => format!("loadFlat{title}"),
                Helper::Store(Layout::Memory) => format!("store{title}"),
                Helper::Store(Layout::Flat) => format!("storeFlat{title}"),
                Helper::LiftList => format!("lift{title}"),
                Helper::LowerList => format!("lower{title}"),
                Helper::Constants => format!("{}_VALUES", title.to_shouty_snake_case()),
                Helper::NewHandle => format!("new{title}Handle"),
                Helper::TakeObject => format!("take{title}"),
            });
            self.unwritten.push_back((helper, ty, name.clone()));
            name
        });
        name.clone()
    }

    /// Dropping the handle runs the destructor, which by then finds no object.
    fn write_take(&mut self, code: &mut Code, name: &str, ty: Type) {
        let (class, title, objects) =
            (self.file.ty(ty), self.file.plan.title(ty), self.file.support("ExportedObjects"));
        let (rep, drop) = (self.names.claim(format!("repOf{title}")), self.names.claim(format!("drop{title}Handle")));
        code.gap();
        code.line(format!("private static {class} {name}(int i) {{"));
        code.line(format!("{class} value = ({class}) {objects}.take({rep}(i));"));
        code.line(format!("{drop}(i);"));
        code.line("return value;");
        code.line("}");
        self.declare_intrinsic(code, ty, ResourceIntrinsic::ExportedRep, "int", &rep);
        self.declare_intrinsic(code, ty, ResourceIntrinsic::ExportedDrop, "void", &drop);
    }

    fn declare_intrinsic(&self, code: &mut Code, ty: Type, intrinsic: ResourceIntrinsic, result: &str, name: &str) {
        let resource = self.definition(ty);
        let interface = self.file.plan.owner(resource).key.as_ref();
        let import = WasmImport::ResourceIntrinsic { interface, resource, intrinsic };
        declare_import(self.file, code, import, &format!("private static native {result} {name}(int index)"));
    }

    fn definition(&self, ty: Type) -> TypeId {
        self.file.plan.shape(ty).definition().expect("the type has a class")
    }

    fn is_bytes(&self, ty: Type) -> bool {
        let plan = self.file.plan;
        matches!(plan.shape(ty), Shape::List(it) if matches!(plan.shape(it), Shape::Primitive(it) if it.java == "byte"))
    }
}
