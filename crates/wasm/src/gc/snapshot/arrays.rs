//! How the elements of build-time arrays of numbers get into the module, and out again at start-up.

use cortado_ir::{Constant, Kind, ObjectId, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_encoder::ValType;

use super::writer::Writer;
use crate::Context;
use crate::code::Global;
use crate::gc::layout::Slot;

/// A style other than the plain one needs a loop of its own, so it must save this many bytes among the arrays of a
/// kind.
const WORTH_A_STYLE: usize = 64;
/// What it must save in one array.
const WORTH_TRIMMING: usize = 16;
const WORTH_SHARING: usize = 12;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Style {
    /// The elements come next in the data segment.
    #[default]
    Plain,
    /// The same, less the zeros at the end.
    Trimmed,
    /// They equal those of a plain array, and are copied from where those lie.
    Shared,
}

/// The style of each array that is not plain.
pub fn styles(context: Context<'_>, objects: &[ObjectId]) -> FxHashMap<ObjectId, Style> {
    let program = context.program;
    let mut plain = FxHashSet::default();
    let mut chosen = Vec::new();
    let mut savings: FxHashMap<(Kind, Style), usize> = FxHashMap::default();
    for &id in objects {
        let object = &program.heap[id];
        let Some(kind) = program[object.class].element_kind().filter(|&kind| kind != Kind::Reference) else { continue };
        let (style, saving) = match object.data.len() - significant(&object.data, kind).len() {
            zeros @ WORTH_TRIMMING.. => (Style::Trimmed, zeros),
            _ if object.data.len() >= WORTH_SHARING && !plain.insert(&object.data) => {
                (Style::Shared, object.data.len())
            }
            _ => continue,
        };
        *savings.entry((kind, style)).or_default() += saving;
        chosen.push((id, kind, style));
    }
    let pays = |&(_, kind, style): &(ObjectId, Kind, Style)| savings[&(kind, style)] >= WORTH_A_STYLE;
    chosen.into_iter().filter(pays).map(|(id, _, style)| (id, style)).collect()
}

impl Writer<'_> {
    /// Emits code that makes the elements that [`Writer::write_array`] wrote. References are filled in later.
    pub(super) fn read_array(&mut self, kind: Kind, style: Style) {
        let layout = self.context.layout;
        let array = layout.array_type(kind).unwrap_or_default();
        if kind == Kind::Reference {
            self.read(Slot::Number);
            self.code().op().array_new_default(array);
            return;
        }
        if style == Style::Shared {
            self.read(Slot::Number);
            self.read(Slot::Number);
            self.code().op().array_new_data(array, 0);
            return;
        }
        let count = self.snapshot.start.add_local(ValType::I32);
        if style == Style::Trimmed {
            let elements = self.snapshot.start.add_local(layout.val_type(Type::Elements(kind)).unwrap_or(ValType::I32));
            self.read(Slot::Number);
            self.code().op().array_new_default(array).local_tee(elements).ref_as_non_null();
            self.code().op().local_get(elements).i32_const(0);
        }
        self.code().get(Global::DataOffset);
        self.read(Slot::Number);
        let code = self.code();
        let mut op = code.op();
        op.local_tee(count);
        _ = if style == Style::Trimmed { op.array_init_data(array, 0) } else { op.array_new_data(array, 0) };
        code.get(Global::DataOffset).op().local_get(count).i32_const(kind.size() as i32).i32_mul().i32_add();
        code.set(Global::DataOffset);
    }

    pub(super) fn write_array(&mut self, object: ObjectId, kind: Kind, style: Style) {
        let object = &self.context.program.heap[object];
        if style == Style::Shared {
            self.write(Constant::Int(self.offsets[&*object.data] as i32));
        }
        self.write(Constant::Int(object.length(kind) as i32));
        if style == Style::Trimmed {
            let data = significant(&object.data, kind);
            self.write(Constant::Int((data.len() / kind.size()) as i32));
            self.snapshot.data.extend(data);
        } else if style == Style::Plain && kind != Kind::Reference {
            self.offsets.entry(&object.data).or_insert(self.snapshot.data.len());
            self.snapshot.data.extend(&object.data);
        }
    }
}

/// An array's data without the elements at its end that are zero.
fn significant(data: &[u8], kind: Kind) -> &[u8] {
    let end = data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    &data[..end.next_multiple_of(kind.size())]
}
