//! Small functions that the back end writes itself, each only if something calls it.

use cortado_ir::{ClassId, Constant, Fault, Kind, MethodId};
use wasm_encoder::{BlockType, MemArg, ValType};

use super::Struct;
use super::layout::Slot;
use crate::Context;
use crate::code::{Body, Code, Global};

const OBJECT: ValType = ValType::Ref(wasm_encoder::RefType {
    nullable: true,
    heap_type: wasm_encoder::HeapType::Concrete(Struct::OBJECT.0),
});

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
        let subject = match helper {
            Helper::NewArray(kind) | Helper::CloneArray(kind) => kind.name().to_owned(),
            Helper::IsInstance(class) | Helper::Cast(class) => self.program[class].java_name(),
            Helper::Pooled(of) => self.layout.name(of, self.program),
            _ => return format!("cortado.{helper:?}"),
        };
        format!("cortado.{}.{subject}", format!("{helper:?}").split('(').next().unwrap_or_default())
    }

    pub fn helper(self, helper: Helper) -> Body {
        match helper {
            Helper::NewArray(kind) => self.new_array(kind),
            Helper::CloneArray(kind) => self.clone_array(kind),
            Helper::CloneObject => self.clone_object(),
            Helper::GetClass => self.get_class(),
            Helper::IsInstance(class) => {
                write(&[OBJECT], Some(ValType::I32), |code| self.test_nullable(code, 0, class, false))
            }
            Helper::Cast(class) => write(&[OBJECT], Some(self.layout.struct_of(class).val_type()), |code| {
                self.checked_cast(code, 0, class)
            }),
            Helper::CheckIndex => write(&[ValType::I32; 2], None, |code| {
                code.op().local_get(0).local_get(1).i32_ge_u();
                self.fail_if(code, Fault::Index, |code| _ = code.op().local_get(0).local_get(1));
            }),
            Helper::Pooled(of) => write(&[ValType::I32], Some(of.val_type()), |code| {
                code.get(Global::Pool).op().local_get(0).array_get(self.layout.pool_type());
                self.cast(code, of);
            }),
            Helper::Text(method) => self.text_function(method),
            Helper::ReadNumber => read_number(),
            Helper::ReadReference => read_reference(),
            Helper::Append => write(&[OBJECT], Some(ValType::I32), |code| {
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
        write(params, Some(wrapper.val_type()), |code| {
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
        write(&[OBJECT], Some(OBJECT), |code| {
            code.op().local_get(0).ref_test_non_null(wrapper.heap_type()).if_(BlockType::Empty);
            code.op().local_get(0).ref_cast_non_null(wrapper.heap_type()).struct_get(wrapper.0, elements + 1);
            code.op().return_().end();
            code.constant(Constant::from(self.program.mirrors), true).op().struct_get(wrapper.0, elements);
            code.op().local_get(0).struct_get(Struct::OBJECT.0, 0);
            code.op().array_get(self.layout.array_type(Kind::Reference).unwrap_or_default());
        })
    }
}

fn write(params: &[ValType], result: Option<ValType>, write: impl FnOnce(&mut Code)) -> Body {
    let mut body = Body::new(params, result);
    write(&mut body.code);
    body
}

/// Reads a number in base 128, highest digit first, whose last byte is the one with its top bit clear.
fn read_number() -> Body {
    let mut body = Body::new(&[], Some(ValType::I64));
    let (number, byte) = (body.add_local(ValType::I64), body.add_local(ValType::I64));
    let code = &mut body.code;
    code.op().loop_(BlockType::Empty).local_get(number).i64_const(7).i64_shl();
    code.get(Global::Cursor).op().i64_load8_s(MemArg { offset: 0, align: 0, memory_index: 0 }).local_tee(byte);
    code.op().i64_const(0x7f).i64_and().i64_or().local_set(number);
    code.get(Global::Cursor).op().i32_const(1).i32_add();
    code.set(Global::Cursor).op().local_get(byte).i64_const(0).i64_lt_s().br_if(0).end().local_get(number);
    body
}

/// Reads zero for null, or one more than the zigzag distance in the pool from the object that was read before.
fn read_reference() -> Body {
    let mut body = Body::new(&[], Some(OBJECT));
    let zigzag = body.add_local(ValType::I32);
    let code = &mut body.code;
    code.help(Helper::ReadNumber).op().i32_wrap_i64().local_tee(zigzag).if_(BlockType::Result(OBJECT));
    code.op().local_get(zigzag).i32_const(1).i32_sub().local_tee(zigzag).i32_const(1).i32_shr_u();
    code.op().i32_const(0).local_get(zigzag).i32_const(1).i32_and().i32_sub().i32_xor();
    code.get(Global::Previous).op().i32_add();
    code.set(Global::Previous).get(Global::Previous).help(Helper::Pooled(Struct::OBJECT)).op().else_();
    code.constant(Constant::Null, false).op().end();
    body
}
