//! The instructions that make, read and write objects and arrays.

use cortado_ir::{ClassId, FieldId, Function, Inst, Kind, Op, Reference, Type};

use super::layout::Slot;
use super::{Helper, Struct};
use crate::Context;
use crate::code::Code;

impl Context<'_> {
    /// Emits a heap operation whose operands are on the stack.
    pub fn heap_operation(self, code: &mut Code, inst: &Inst, function: &Function) {
        let layout = self.layout;
        let first = inst.args.first().map_or(Type::Void, |&arg| function[arg].ty);
        let receiver = layout.struct_for(first).unwrap_or(Struct::OBJECT);
        let array_kind = self.program[layout.shape(receiver).class].element_kind();
        match inst.op {
            Op::New(class) => _ = code.op().struct_new(layout.struct_of(class).0),
            Op::Narrow => self.cast(code, layout.struct_for(inst.ty).unwrap_or(Struct::OBJECT)),
            Op::Clone => _ = code.help(array_kind.map_or(Helper::CloneObject, Helper::CloneArray)),
            Op::GetClass if array_kind == Some(Kind::Reference) => {
                code.op().struct_get(receiver.0, layout.elements_index() + 1);
            }
            Op::GetClass => _ = code.help(Helper::GetClass),
            Op::ClassNumber => _ = code.op().struct_get(Struct::OBJECT.0, 0),
            Op::GetField(field) => self.get_field(code, field),
            Op::SetField(field) => match layout.index_of(field) {
                Some(index) => _ = code.op().struct_set(layout.struct_of(self.program[field].class).0, index),
                None => _ = code.op().unreachable(),
            },
            Op::Length => _ = code.op().array_len(),
            op => self.array_operation(code, op),
        }
    }

    fn array_operation(self, code: &mut Code, op: Op) {
        use Op::{CopyElements, Elements, FillElements, GetElement, NewArray, SetElement};
        let (NewArray(kind) | Elements(kind) | GetElement(kind) | SetElement(kind) | CopyElements(kind)
        | FillElements(kind)) = op
        else {
            unreachable!("{op:?} is lowered before the back end");
        };
        // With no such array in the program, the operand is null and a check has thrown.
        let Some(array) = self.layout.array_type(kind) else {
            code.op().unreachable();
            return;
        };
        match op {
            NewArray(_) => _ = code.help(Helper::NewArray(kind)),
            Elements(_) => _ = code.op().struct_get(self.array_struct(kind).0, self.layout.elements_index()),
            GetElement(Kind::Boolean | Kind::Byte | Kind::Short) => _ = code.op().array_get_s(array),
            GetElement(Kind::Char) => _ = code.op().array_get_u(array),
            GetElement(_) => _ = code.op().array_get(array),
            SetElement(_) => _ = code.op().array_set(array),
            CopyElements(_) => _ = code.op().array_copy(array, array),
            _ => _ = code.op().array_fill(array),
        }
    }

    fn get_field(self, code: &mut Code, field: FieldId) {
        match self.layout.index_of(field) {
            Some(index) => self.get_slot(code, self.layout.struct_of(self.program[field].class), index),
            None => _ = code.op().unreachable(),
        }
    }

    pub(super) fn get_slot(self, code: &mut Code, of: Struct, index: u32) {
        let kind = match self.layout.shape(of).slots[index as usize] {
            Slot::Field(field) => self.program[field].kind,
            _ => Kind::Reference,
        };
        match kind {
            Kind::Boolean | Kind::Byte | Kind::Short => code.op().struct_get_s(of.0, index),
            Kind::Char => code.op().struct_get_u(of.0, index),
            _ => code.op().struct_get(of.0, index),
        };
    }

    pub(super) fn cast(self, code: &mut Code, to: Struct) {
        if to != Struct::OBJECT {
            code.op().ref_cast_nullable(to.heap_type());
        }
    }

    pub(super) fn array_struct(self, kind: Kind) -> Struct {
        self.layout.struct_of(ClassId::array_of(kind))
    }

    /// The fields that `struct.new` takes for an instance of `class`, after its number.
    pub fn fields_of(self, class: ClassId) -> impl Iterator<Item = FieldId> {
        self.layout.shape(self.layout.struct_of(class)).slots.iter().filter_map(|slot| match *slot {
            Slot::Field(field) => Some(field),
            _ => None,
        })
    }

    /// The type that the Wasm code for `inst` needs as operand `index`, if it needs more than any object.
    pub fn operand_type(self, inst: &Inst, index: usize) -> Option<Type> {
        let instance = |class| Type::Ref(Reference::subtype_of(class));
        let program = self.program;
        match (inst.op, index) {
            (Op::GetField(field) | Op::SetField(field), 0) => Some(instance(program[field].class)),
            (Op::SetField(field), 1) | (Op::SetStatic(field), 0) => Some(program[field].ty),
            (Op::New(class), 1..) => match self.layout.shape(self.layout.struct_of(class)).slots[index] {
                Slot::Field(field) => Some(program[field].ty),
                _ => None,
            },
            (Op::Elements(kind), 0) => Some(instance(ClassId::array_of(kind))),
            (Op::Call(method), _) => Some(program[method].params[index]),
            (Op::Select, 0 | 1) => Some(inst.ty),
            _ => None,
        }
    }

    /// The type that the Wasm code for `inst` gives, which may say less than the IR knows.
    pub fn result_type(self, inst: &Inst, function: &Function) -> Type {
        match inst.op {
            Op::GetField(field) | Op::GetStatic(field) => self.program[field].ty,
            Op::Call(method) => self.program[method].result,
            Op::Caught | Op::GetClass | Op::GetElement(Kind::Reference) => Type::OBJECT,
            Op::New(class) | Op::Cast(class) => Type::Ref(Reference::subtype_of(class)),
            Op::NewArray(kind) => Type::Ref(Reference::subtype_of(ClassId::array_of(kind))),
            Op::Narrow => function[inst.args[0]].ty,
            Op::Clone => {
                let original = function[inst.args[0]].ty;
                let shape = self.layout.shape(self.layout.struct_for(original).unwrap_or(Struct::OBJECT));
                if self.program[shape.class].element_kind().is_some() { original } else { Type::OBJECT }
            }
            _ => inst.ty,
        }
    }
}
