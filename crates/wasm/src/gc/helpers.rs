//! Writes the code of the helper functions.

use cortado_ir::{ClassId, Constant, Fault, Kind, Type};
use wasm_encoder::{BlockType, ValType};

use super::Gc;
use super::layout::{Slot, Struct};
use super::objects::{cast, get_class_number};
use super::snapshot::{append, read_number, read_reference};
use super::symbols::{Bodies, Body, Helper, Symbol, Variable};
use super::warm_up;
use crate::code::{Callee, Relocation, Signature};
use crate::error::{Bug, bug};
use crate::traces::Frame;

const OBJECT: ValType = Struct::OBJECT.val_type();

impl Gc<'_> {
    /// Adds each helper that `bodies` call, directly or through other helpers.
    pub(super) fn add_helpers(self, bodies: &mut Bodies) -> Result<(), Bug> {
        let mut next = 0;
        while let Some((_, body)) = bodies.get_index(next) {
            next += 1;
            let called = body.code.relocations.iter().filter_map(|(_, relocation)| match *relocation {
                Relocation::Call(Callee::Heap(Symbol::Helper(helper))) => Some(helper),
                _ => None,
            });
            for helper in called.collect::<Vec<_>>() {
                if !bodies.contains_key(&helper.callee()) {
                    let body = self.helper(helper).map_err(|Bug(why)| bug!("{}: {why}", self.helper_name(helper)))?;
                    bodies.insert(helper.callee(), body);
                }
            }
        }
        Ok(())
    }

    pub(super) fn helper_name(self, helper: Helper) -> String {
        let program = self.program;
        match helper {
            Helper::NewArray(kind) => format!("cortado.NewArray.{}", kind.name()),
            Helper::CloneArray(kind) => format!("cortado.CloneArray.{}", kind.name()),
            Helper::CloneObject(of) => format!("cortado.CloneObject.{}", self.layout.name(of, program)),
            Helper::Wrap(kind) => format!("cortado.Wrap.{}", kind.name()),
            Helper::Unwrap(kind) => format!("cortado.Unwrap.{}", kind.name()),
            Helper::IsInstance(class) => format!("cortado.IsInstance.{}", program[class].java_name()),
            Helper::NonNull(of) => format!("cortado.NonNull.{}", self.layout.name(of, program)),
            Helper::Pooled(of) => format!("cortado.Pooled.{}", self.layout.name(of, program)),
            _ => format!("cortado.{helper:?}"),
        }
    }

    fn helper(self, helper: Helper) -> Result<Body, Bug> {
        match helper {
            Helper::NewArray(kind) => self.new_array(kind),
            Helper::CloneArray(kind) => self.clone_array(kind),
            Helper::Wrap(kind) => self.wrap(kind),
            Helper::Unwrap(kind) => Ok(self.unwrap(kind)),
            Helper::CloneObject(of) => Ok(self.clone_object(of)),
            Helper::GetClass => self.get_class(),
            Helper::IsInstance(class) => {
                let mut body = Body::new(Signature::new(&[OBJECT], Some(ValType::I32)));
                self.test_nullable(&mut body.code, 0, class, false)?;
                Ok(body)
            }
            Helper::NonNull(of) => self.non_null(of),
            Helper::Pooled(of) => {
                let mut body = Body::new(Signature::new(&[ValType::I32], Some(of.val_type())));
                body.code.load(Variable::Pool).op().local_get(0).array_get(self.layout.pool_type());
                cast(&mut body.code, of);
                Ok(body)
            }
            Helper::ReadNumber => Ok(read_number()),
            Helper::ReadReference => Ok(read_reference()),
            Helper::Append => Ok(append(self.layout.pool_type())),
            Helper::Start | Helper::SetGlobals => Err(bug!("it is called before the snapshot has written it")),
        }
    }

    fn non_null(self, of: Struct) -> Result<Body, Bug> {
        let thrower = self.program.faults[Fault::NullPointer as usize].ok_or_else(|| bug!("null has no thrower"))?;
        let mut body = Body::new(Signature::new(&[of.val_type()], Some(of.val_type())));
        body.code.op().local_get(0).br_on_non_null(0);
        body.code
            .relocation(Relocation::Site { frame: Frame::NONE, is_guarded: false })
            .call(thrower)
            .op()
            .unreachable();
        Ok(body)
    }

    /// Takes the length, and for an array of references its class object.
    fn new_array(self, kind: Kind) -> Result<Body, Bug> {
        let params = &[ValType::I32, OBJECT][..1 + usize::from(kind == Kind::Reference)];
        let wrapper = self.layout.array_struct(kind);
        let mut body = Body::new(Signature::new(params, Some(wrapper.val_type())));
        let code = &mut body.code;
        if warm_up::is_worthwhile(kind, self.options) {
            warm_up::warm_up(code, kind, 0);
        }
        self.push_blank_fields(code, ClassId::array_of(kind), self.layout.fields_of(ClassId::OBJECT))?;
        code.op().local_get(0).array_new_default(self.layout.array_type(kind)?);
        if kind == Kind::Reference {
            code.op().local_get(1);
        }
        code.op().struct_new(wrapper.0);
        Ok(body)
    }

    fn wrap(self, kind: Kind) -> Result<Body, Bug> {
        let mut body = Body::new(Signature::new(&[self.layout.val_type(Type::Elements(kind))], Some(OBJECT)));
        let code = &mut body.code;
        if self.layout.find_array_type(kind).is_some() {
            code.op().block(BlockType::Empty);
            self.push_blank_fields(code, ClassId::array_of(kind), self.layout.fields_of(ClassId::OBJECT))?;
            code.op().local_get(0).br_on_null(0);
            if kind == Kind::Reference {
                code.constant(Constant::Null, false);
            }
            code.op().struct_new(self.layout.array_struct(kind).0).return_().end();
        }
        code.constant(Constant::Null, false);
        Ok(body)
    }

    fn unwrap(self, kind: Kind) -> Body {
        let mut body = Body::new(Signature::new(&[OBJECT], Some(self.layout.val_type(Type::Elements(kind)))));
        let code = &mut body.code;
        if self.layout.find_array_type(kind).is_some() {
            let wrapper = self.layout.array_struct(kind);
            code.op().block(BlockType::Empty).local_get(0).br_on_null(0);
            cast(code, wrapper);
            code.op().struct_get(wrapper.0, self.layout.elements_index()).return_().end();
        }
        code.constant(Constant::Null, false);
        body
    }

    fn clone_array(self, kind: Kind) -> Result<Body, Bug> {
        let layout = self.layout;
        let (wrapper, elements, array) = (layout.array_struct(kind), layout.elements_index(), layout.array_type(kind)?);
        let mut body = Body::new(Signature::new(&[wrapper.val_type()], Some(wrapper.val_type())));
        let (length, copy) = (body.add_local(ValType::I32), body.add_local(wrapper.val_type()));
        let code = &mut body.code;
        code.op().local_get(0).struct_get(wrapper.0, elements).array_len().local_tee(length);
        if kind == Kind::Reference {
            code.op().local_get(0).struct_get(wrapper.0, layout.mirror_index());
        }
        code.call_helper(Helper::NewArray(kind)).op().local_tee(copy).struct_get(wrapper.0, elements).i32_const(0);
        code.op().local_get(0).struct_get(wrapper.0, elements).i32_const(0).local_get(length).array_copy(array, array);
        code.op().local_get(copy);
        Ok(body)
    }

    /// Tests the object for each struct that may be cloned. The copy does not get the fields of `Object`.
    fn clone_object(self, base: Struct) -> Body {
        let mut structs: Vec<Struct> = self.survey.cloned.iter().map(|&class| self.layout.struct_of(class)).collect();
        structs.retain(|&of| self.layout.extends(of, base));
        structs.sort_unstable();
        structs.dedup();
        let mut body = Body::new(Signature::new(&[base.val_type()], Some(base.val_type())));
        // Backwards, so that a struct is tried before its supertypes.
        for &of in structs.iter().rev() {
            let shape = self.layout.shape(of);
            let original = body.add_local(of.val_type());
            let code = &mut body.code;
            code.op().local_get(0).ref_test_non_null(of.heap_type()).if_(BlockType::Empty).local_get(0);
            cast(code, of);
            if let Some(kind) = self.program[shape.class].element_kind() {
                code.call_helper(Helper::CloneArray(kind));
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

    /// An array of references carries its class object. The others are in a table, by class number.
    fn get_class(self) -> Result<Body, Bug> {
        let layout = self.layout;
        let wrapper = layout.array_struct(Kind::Reference);
        let mut body = Body::new(Signature::new(&[OBJECT], Some(OBJECT)));
        let code = &mut body.code;
        code.op().local_get(0).ref_test_non_null(wrapper.heap_type()).if_(BlockType::Empty);
        code.op().local_get(0).ref_cast_non_null(wrapper.heap_type()).struct_get(wrapper.0, layout.mirror_index());
        code.op().return_().end();
        code.constant(Constant::from(self.program.mirrors), true);
        code.op().struct_get(wrapper.0, layout.elements_index()).local_get(0);
        get_class_number(code);
        code.op().array_get(layout.array_type(Kind::Reference)?);
        Ok(body)
    }
}
