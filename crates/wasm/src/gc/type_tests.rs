//! `instanceof` and `checkcast`: one `ref.test` where that is exact and fast, else a test of the class number.

use cortado_ir::{ClassId, Constant, Function, Inst, Op, Type};
use wasm_encoder::{BlockType, MemArg, ValType};

use super::Gc;
use super::objects::get_class_number;
use super::symbols::{Code, Helper};
use crate::analysis::Heat;
use crate::error::Bug;
use crate::options::Engine;
use crate::survey::NumberTest;

impl Gc<'_> {
    /// Whether `inst` is a type test that is encoded inline with a separate test for null, which needs a local.
    pub(super) fn tests_local(self, inst: &Inst, function: &Function, heat: Heat) -> bool {
        let (class, is_inline) = match inst.op {
            Op::InstanceOf(class) => (class, heat != Heat::Cold && !function[inst.args[0]].ty.is_non_null()),
            // The cold casts have been outlined already.
            Op::CastFails(class) => (class, true),
            _ => return false,
        };
        is_inline && !self.tests_by_struct(class) && function.as_constant(inst.args[0]).is_none()
    }

    /// Encodes `InstanceOf` for an operand of type `ty`, which is in `local` or else on the stack.
    pub(super) fn instance_of(self, code: &mut Code, class: ClassId, ty: Type, local: Option<u32>) -> Result<(), Bug> {
        match local {
            Some(local) => self.test_nullable(code, local, class, false)?,
            None if self.tests_by_struct(class) => {
                code.op().ref_test_non_null(self.layout.struct_of(class).heap_type());
            }
            None if ty.is_non_null() => self.test_class_number(code, class)?,
            None => _ = code.call_helper(Helper::IsInstance(class)),
        }
        Ok(())
    }

    /// Encodes `CastFails` for an operand that is in `local` or else on the stack, and that may be a `constant`.
    pub(super) fn cast_fails(
        self,
        code: &mut Code,
        class: ClassId,
        constant: Option<Constant>,
        local: Option<u32>,
    ) -> Result<(), Bug> {
        let program = self.program;
        match (local, constant) {
            (Some(local), _) => self.test_nullable(code, local, class, true)?,
            (None, Some(constant)) => {
                let passes = constant.object().is_none_or(|it| program.is_subtype(program.heap[it].class, class));
                code.op().drop().i32_const(passes.into());
            }
            (None, None) => _ = code.op().ref_test_nullable(self.layout.struct_of(class).heap_type()),
        }
        code.op().i32_eqz();
        Ok(())
    }

    /// Whether `ref.test` is exact for `class`, and fast.
    fn tests_by_struct(self, class: ClassId) -> bool {
        let shape = self.layout.shape(self.layout.struct_of(class));
        // Wasmtime calls into its runtime to test for a type that is not final.
        self.program[shape.class].numbers == self.program[class].numbers
            && (shape.is_final || self.options.engine == Engine::V8)
    }

    /// Tests the class number of the reference in `local`. The result for null is `for_null`.
    pub(super) fn test_nullable(self, code: &mut Code, local: u32, class: ClassId, for_null: bool) -> Result<(), Bug> {
        code.op().block(BlockType::Result(ValType::I32)).i32_const(for_null.into()).local_get(local).br_on_null(0);
        self.test_class_number(code, class)?;
        code.op().br(0).end();
        Ok(())
    }

    /// Tests the class number of the object on the stack, which is not null.
    fn test_class_number(self, code: &mut Code, class: ClassId) -> Result<(), Bug> {
        get_class_number(code);
        let mut op = code.op();
        match self.survey.number_test(self.program, class)? {
            NumberTest::Never => op.drop().i32_const(0),
            NumberTest::Equals(number) => op.i32_const(number as i32).i32_eq(),
            NumberTest::InRange { start, count } => {
                op.i32_const(start as i32).i32_sub().i32_const(count as i32).i32_lt_u()
            }
            NumberTest::Table { row, bit } => {
                let offset = u64::from(row) * self.program.numbered.len() as u64;
                op.i32_load8_u(MemArg { offset, align: 0, memory_index: 0 });
                if bit != 0 {
                    op.i32_const(bit as i32).i32_shr_u();
                }
                op.i32_const(1).i32_and()
            }
        };
        Ok(())
    }

    /// The size in bytes of the type tables, which lie at the start of linear memory.
    pub(super) fn type_tables_size(self) -> usize {
        self.survey.type_tables_size(self.program.numbered.len())
    }
}
