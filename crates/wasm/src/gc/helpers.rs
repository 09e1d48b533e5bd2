//! Small functions that the back end writes itself, each only if something calls it.

use cortado_ir::{ClassId, Constant, Fault, Kind, MethodId};
use wasm_encoder::{BlockType, ValType};

use super::Struct;
use super::layout::Slot;
use super::snapshot::{read_number, read_reference};
use crate::Context;
use crate::code::{Body, Code, Global};

const OBJECT: ValType = Struct::OBJECT.val_type();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Helper {
    NewArray(Kind),
    CloneArray(Kind),
    CloneObject,
    GetClass,
    IsInstance(ClassId),
    Cast(ClassId),
    CheckIndex,
    /// The code of a method that was written in Wasm text.
    Text(MethodId),
    /// Takes an index into the pool, and gives that object as this struct.
    Pooled(Struct),
    /// These three decode the pool: see `snapshot`.
    ReadNumber,
    ReadReference,
    Append,
    /// The two halves of the start function, which the snapshot writes.
    Start,
    SetGlobals,
}

impl Context<'_> {
    pub fn helper_name(self, helper: Helper) -> String {
        let program = self.program;
        match helper {
            Helper::NewArray(kind) => format!("cortado.NewArray.{}", kind.name()),
            Helper::CloneArray(kind) => format!("cortado.CloneArray.{}", kind.name()),
            Helper::IsInstance(class) => format!("cortado.IsInstance.{}", program[class].java_name()),
            Helper::Cast(class) => format!("cortado.Cast.{}", program[class].java_name()),
            Helper::Pooled(of) => format!("cortado.Pooled.{}", self.layout.name(of, program)),
            _ => format!("cortado.{helper:?}"),
        }
    }

    pub fn helper(self, helper: Helper) -> Body {
        match helper {
            Helper::NewArray(kind) => self.new_array(kind),
            Helper::CloneArray(kind) => self.clone_array(kind),
            Helper::CloneObject => self.clone_object(),
            Helper::GetClass => self.get_class(),
            Helper::IsInstance(class) => {
                Body::with(&[OBJECT], Some(ValType::I32), |code| self.test_nullable(code, 0, class, false))
            }
            Helper::Cast(class) => Body::with(&[OBJECT], Some(self.layout.struct_of(class).val_type()), |code| {
                self.checked_cast(code, 0, class)
            }),
            Helper::CheckIndex => Body::with(&[ValType::I32; 2], None, |code| {
                code.op().local_get(0).local_get(1).i32_ge_u();
                self.fail_if(code, Fault::Index, |code| _ = code.op().local_get(0).local_get(1));
            }),
            Helper::Pooled(of) => Body::with(&[ValType::I32], Some(of.val_type()), |code| {
                code.get(Global::Pool).op().local_get(0).array_get(self.layout.pool_type());
                self.cast(code, of);
            }),
            Helper::Text(method) => self.text_function(method),
            Helper::ReadNumber => read_number(),
            Helper::ReadReference => read_reference(),
            Helper::Append => Body::with(&[OBJECT], Some(ValType::I32), |code| {
                code.get(Global::Pool).get(Global::Made).op().local_get(0).array_set(self.layout.pool_type());
                code.get(Global::Made).op().i32_const(1).i32_add();
                code.set(Global::Made).get(Global::Made);
            }),
            Helper::Start | Helper::SetGlobals => unreachable!("the snapshot writes {helper:?}"),
        }
    }

    /// Throws `fault` if the int on the stack is not zero.
    pub fn fail_if(self, code: &mut Code, fault: Fault, arguments: impl FnOnce(&mut Code)) {
        code.op().if_(BlockType::Empty);
        if let Some(thrower) = self.program.faults[fault as usize] {
            arguments(code);
            code.call(thrower);
        }
        code.op().unreachable().end();
    }

    /// Pushes `local` as an instance of `class`, and throws unless it is one or is null.
    pub fn checked_cast(self, code: &mut Code, local: u32, class: ClassId) {
        self.test_nullable(code, local, class, true);
        code.op().i32_eqz();
        self.fail_if(code, Fault::Cast, |code| {
            code.op().local_get(local);
            let taken = self.program.faults[Fault::Cast as usize].map(|thrower| self.program[thrower].params[0]);
            self.cast(code, taken.and_then(|ty| self.layout.struct_for(ty)).unwrap_or_default());
            code.constant(self.program[class].mirror.into(), false);
        });
        code.op().local_get(local);
        self.cast(code, self.layout.struct_of(class));
    }

    /// Pushes the slots that all objects have, as a new array of `kind` has them.
    fn array_header(self, code: &mut Code, kind: Kind) {
        code.op().i32_const(self.program[ClassId::array_of(kind)].number.unwrap_or_default() as i32);
        for field in self.fields_of(ClassId::OBJECT) {
            code.constant(self.program[field].ty.zero(), false);
        }
    }

    fn new_array(self, kind: Kind) -> Body {
        let params = &[ValType::I32, OBJECT][..1 + usize::from(kind == Kind::Reference)];
        let wrapper = self.array_struct(kind);
        Body::with(params, Some(wrapper.val_type()), |code| {
            self.array_header(code, kind);
            code.op().local_get(0).array_new_default(self.layout.array_type(kind).unwrap_or_default());
            if kind == Kind::Reference {
                code.op().local_get(1);
            }
            code.op().struct_new(wrapper.0);
        })
    }

    fn clone_array(self, kind: Kind) -> Body {
        let (wrapper, elements) = (self.array_struct(kind), self.layout.elements_index());
        let array = self.layout.array_type(kind).unwrap_or_default();
        let mut body = Body::new(&[wrapper.val_type()], Some(wrapper.val_type()));
        let (length, copy) = (body.add_local(ValType::I32), body.add_local(wrapper.val_type()));
        let code = &mut body.code;
        code.op().local_get(0).struct_get(wrapper.0, elements).array_len().local_tee(length);
        if kind == Kind::Reference {
            code.op().local_get(0).struct_get(wrapper.0, elements + 1);
        }
        code.help(Helper::NewArray(kind)).op().local_tee(copy).struct_get(wrapper.0, elements).i32_const(0);
        code.op().local_get(0).struct_get(wrapper.0, elements).i32_const(0).local_get(length).array_copy(array, array);
        code.op().local_get(copy);
        body
    }

    fn clone_object(self) -> Body {
        let mut structs: Vec<Struct> = self.survey.cloned.iter().map(|&class| self.layout.struct_of(class)).collect();
        structs.sort_unstable();
        structs.dedup();
        let mut body = Body::new(&[OBJECT], Some(OBJECT));
        // Backwards, so that a struct is tried before its supertypes.
        for &of in structs.iter().rev() {
            let shape = self.layout.shape(of);
            let original = body.add_local(of.val_type());
            let code = &mut body.code;
            code.op().local_get(0).ref_test_non_null(of.heap_type()).if_(BlockType::Empty).local_get(0);
            self.cast(code, of);
            if let Some(kind) = self.program[shape.class].element_kind() {
                code.help(Helper::CloneArray(kind));
            } else {
                code.op().local_set(original);
                for (index, &slot) in (0..).zip(&shape.slots) {
                    match slot {
                        Slot::Field(field) if self.program[field].class == ClassId::OBJECT => {
                            code.constant(self.program[field].ty.zero(), false);
                        }
                        _ => {
                            code.op().local_get(original);
                            self.get_slot(code, of, index);
                        }
                    }
                }
                code.op().struct_new(of.0);
            }
            code.op().return_().end();
        }
        body.code.op().unreachable();
        body
    }

    fn get_class(self) -> Body {
        let (wrapper, elements) = (self.array_struct(Kind::Reference), self.layout.elements_index());
        Body::with(&[OBJECT], Some(OBJECT), |code| {
            code.op().local_get(0).ref_test_non_null(wrapper.heap_type()).if_(BlockType::Empty);
            code.op().local_get(0).ref_cast_non_null(wrapper.heap_type()).struct_get(wrapper.0, elements + 1);
            code.op().return_().end();
            code.constant(Constant::from(self.program.mirrors), true).op().struct_get(wrapper.0, elements);
            code.op().local_get(0).struct_get(Struct::OBJECT.0, 0);
            code.op().array_get(self.layout.array_type(Kind::Reference).unwrap_or_default());
        })
    }
}
