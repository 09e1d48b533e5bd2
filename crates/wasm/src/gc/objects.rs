//! Encodes the instructions that allocate, read and write objects and arrays.

use cortado_ir::{ClassId, FieldId, Function, Inst, Kind, Op, Type};

use super::Gc;
use super::layout::{Slot, Struct};
use super::symbols::{Code, Helper};
use super::warm_up;
use crate::analysis::Heat;
use crate::error::{Bug, bug};
use crate::options::Options;
use crate::survey::class_number;

impl Gc<'_> {
    /// Encodes an operation whose operands are on the stack, or whose one operand is in `local`.
    pub(super) fn operation(
        self,
        code: &mut Code,
        inst: &Inst,
        function: &Function,
        local: Option<u32>,
    ) -> Result<(), Bug> {
        let Gc { program, layout, .. } = self;
        let first = inst.args.first().map_or(Type::Void, |&arg| function[arg].ty);
        let receiver = layout.struct_or_object(first);
        let array_kind = program[layout.shape(receiver).class].element_kind();
        match inst.op {
            Op::Construct(class) => _ = code.op().struct_new(layout.struct_of(class).0),
            Op::New(class) => {
                self.push_blank_fields(code, class, layout.fields_of(class))?;
                code.op().struct_new(layout.struct_of(class).0);
            }
            Op::Narrow => cast(code, layout.struct_or_object(inst.ty)),
            Op::InstanceOf(class) => self.instance_of(code, class, first, local)?,
            Op::CastFails(class) => self.cast_fails(code, class, function.as_constant(inst.args[0]), local)?,
            Op::Clone => _ = code.call_helper(array_kind.map_or(Helper::CloneObject(receiver), Helper::CloneArray)),
            Op::GetClass if array_kind == Some(Kind::Reference) => {
                code.op().struct_get(receiver.0, layout.mirror_index());
            }
            Op::GetClass => _ = code.call_helper(Helper::GetClass),
            Op::ClassNumber => get_class_number(code),
            Op::GetField(field) | Op::SetField(field) => {
                let of = layout.struct_of(program[field].class);
                match (inst.op, layout.index_of(field)) {
                    // The field's class has no instances, so the operand is null and a check has thrown.
                    (_, None) => _ = code.op().unreachable(),
                    (Op::GetField(_), Some(index)) => self.get_slot(code, of, index),
                    (_, Some(index)) => _ = code.op().struct_set(of.0, index),
                }
            }
            Op::NewArray(kind) if let (Some(length), Some(array)) = (local, layout.find_array_type(kind)) => {
                self.push_blank_fields(code, ClassId::array_of(kind), layout.fields_of(ClassId::OBJECT))?;
                code.op().local_get(length).array_new_default(array);
                if let Some(mirror) = inst.args.get(1).and_then(|&mirror| function.as_constant(mirror)) {
                    code.constant(mirror, true);
                }
                code.op().struct_new(layout.array_struct(kind).0);
            }
            Op::Length => _ = code.op().array_len(),
            Op::NewArray(kind)
            | Op::Elements(kind)
            | Op::GetElement(kind)
            | Op::SetElement(kind)
            | Op::CopyElements(kind)
            | Op::FillElements(kind) => self.array_operation(code, inst.op, kind),
            op => return Err(bug!("{op:?} has not been lowered")),
        }
        Ok(())
    }

    fn array_operation(self, code: &mut Code, op: Op, kind: Kind) {
        // If the program has no such array, the operand is null and a check has thrown.
        let Some(array) = self.layout.find_array_type(kind) else {
            code.op().unreachable();
            return;
        };
        match op {
            Op::NewArray(_) => _ = code.call_helper(Helper::NewArray(kind)),
            Op::Elements(_) => _ = code.op().struct_get(self.layout.array_struct(kind).0, self.layout.elements_index()),
            Op::GetElement(Kind::Boolean | Kind::Byte | Kind::Short) => _ = code.op().array_get_s(array),
            Op::GetElement(Kind::Char) => _ = code.op().array_get_u(array),
            Op::GetElement(_) => _ = code.op().array_get(array),
            Op::SetElement(_) => _ = code.op().array_set(array),
            Op::CopyElements(_) => _ = code.op().array_copy(array, array),
            _ => _ = code.op().array_fill(array),
        }
    }

    /// Pushes the first operands of `struct.new` for an instance of `class`: its number, and a zero for each field.
    pub(super) fn push_blank_fields(
        self,
        code: &mut Code,
        class: ClassId,
        fields: impl Iterator<Item = FieldId>,
    ) -> Result<(), Bug> {
        code.op().i32_const(class_number(self.program, class)?);
        fields.for_each(|field| _ = code.constant(self.program[field].ty.zero(), false));
        Ok(())
    }

    /// Reads slot `index` of the struct on the stack, extending a packed field to an int.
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
}

/// Whether `inst` makes an array without the helper.
pub fn allocates_in_place(inst: &Inst, function: &Function, heat: Heat, options: Options) -> bool {
    let is_constant = |&value| function.as_constant(value).is_some();
    matches!(inst.op, Op::NewArray(kind) if !warm_up::is_worthwhile(kind, options))
        && heat != Heat::Cold
        && !is_constant(&inst.args[0])
        && inst.args[1..].iter().all(is_constant)
}

/// Replaces the object on the stack by its class number.
pub fn get_class_number(code: &mut Code) {
    code.op().struct_get(Struct::OBJECT.0, 0);
}

/// Casts the reference on the stack, which is known to be null or of that struct.
pub fn cast(code: &mut Code, to: Struct) {
    if to != Struct::OBJECT {
        code.op().ref_cast_nullable(to.heap_type());
    }
}
