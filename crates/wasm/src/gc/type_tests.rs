//! `instanceof` and `checkcast`: one `ref.test` where that is exact and fast, else a test of the class number.

use cortado_ir::ClassId;
use wasm_encoder::{BlockType, MemArg, ValType};

use super::Struct;
use crate::code::Code;
use crate::{Context, Engine};

impl Context<'_> {
    /// Whether [`Context::test_non_null`] also copes with null, giving false.
    pub fn tests_by_struct(self, class: ClassId) -> bool {
        let shape = self.layout.shape(self.layout.struct_of(class));
        // Wasmtime calls into its runtime to test for a type that is not final.
        self.program[shape.class].numbers == self.program[class].numbers
            && (shape.is_final || self.options.engine == Engine::V8)
    }

    /// Tests the reference on the stack.
    pub fn test_non_null(self, code: &mut Code, class: ClassId) {
        if self.tests_by_struct(class) {
            code.op().ref_test_non_null(self.layout.struct_of(class).heap_type());
            return;
        }
        code.op().struct_get(Struct::OBJECT.0, 0);
        match (&self.program[class].numbers[..], self.survey.scattered.get_index_of(&class)) {
            (_, Some(index)) => {
                let offset = (index / 8 * self.program.numbered.len()) as u64;
                code.op().i32_load8_u(MemArg { offset, align: 0, memory_index: 0 });
                if index % 8 != 0 {
                    code.op().i32_const(index as i32 % 8).i32_shr_u();
                }
                code.op().i32_const(1).i32_and()
            }
            ([range], _) if range.len() == 1 => code.op().i32_const(range.start as i32).i32_eq(),
            ([range], _) => code.op().i32_const(range.start as i32).i32_sub().i32_const(range.len() as i32).i32_lt_u(),
            _ => code.op().drop().i32_const(0),
        };
    }

    /// Tests the reference in `local`, giving `for_null` if it is null.
    pub fn test_nullable(self, code: &mut Code, local: u32, class: ClassId, for_null: bool) {
        if self.tests_by_struct(class) {
            let heap_type = self.layout.struct_of(class).heap_type();
            let mut op = code.op();
            op.local_get(local);
            _ = if for_null { op.ref_test_nullable(heap_type) } else { op.ref_test_non_null(heap_type) };
            return;
        }
        code.op().block(BlockType::Result(ValType::I32)).i32_const(for_null.into()).local_get(local).br_on_null(0);
        self.test_non_null(code, class);
        code.op().br(0).end();
    }

    /// The start of linear memory.
    pub fn type_tables(self) -> Vec<u8> {
        self.survey.type_tables(self.program, self.program.numbered.len())
    }

    pub fn type_tables_size(self) -> usize {
        (self.survey.scattered.len().div_ceil(8) * self.program.numbered.len()).next_multiple_of(8)
    }
}
