//! Serialises the elements of build-time primitive arrays into the data segment, and writes the code that reads them.

use cortado_ir::{Constant, Kind, ObjectId, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_encoder::ValType;

use super::writer::Writer;
use crate::error::{Bug, bug};
use crate::gc::Gc;
use crate::gc::symbols::Variable;

/// An encoding other than the plain one needs a loop of its own, so it must save this many bytes over all arrays of a
/// kind.
const WORTH_AN_ENCODING: usize = 64;
/// The bytes that trimming and sharing must save in one array.
const WORTH_TRIMMING: usize = 16;
const WORTH_SHARING: usize = 12;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Encoding {
    /// The elements come next in the data segment.
    #[default]
    Plain,
    /// The same, without the trailing zeros.
    Trimmed,
    /// The elements equal those of a plain array, and are copied from that array's place in the segment.
    Shared,
}

/// The encoding of each array that is not plain.
pub fn encodings(gc: Gc<'_>, objects: &[ObjectId]) -> FxHashMap<ObjectId, Encoding> {
    let program = gc.program;
    let mut plain = FxHashSet::default();
    let mut chosen = Vec::new();
    let mut savings: FxHashMap<(Kind, Encoding), usize> = FxHashMap::default();
    for &id in objects {
        let object = &program.heap[id];
        let Some(kind) = program[object.class].element_kind().filter(|&kind| kind != Kind::Reference) else { continue };
        let (encoding, saving) = match object.data.len() - trimmed(&object.data, kind).len() {
            zeros @ WORTH_TRIMMING.. => (Encoding::Trimmed, zeros),
            _ if object.data.len() >= WORTH_SHARING && !plain.insert(&object.data) => {
                (Encoding::Shared, object.data.len())
            }
            _ => continue,
        };
        *savings.entry((kind, encoding)).or_default() += saving;
        chosen.push((id, kind, encoding));
    }
    let pays = |&(_, kind, encoding): &(ObjectId, Kind, Encoding)| savings[&(kind, encoding)] >= WORTH_AN_ENCODING;
    chosen.into_iter().filter(pays).map(|(id, _, encoding)| (id, encoding)).collect()
}

impl Writer<'_> {
    /// Emits code that allocates the Wasm array that [`Writer::write_array`] wrote. References are filled in later.
    pub(super) fn read_array(&mut self, kind: Kind, encoding: Encoding) -> Result<(), Bug> {
        let layout = self.gc.layout;
        let array = layout.array_type(kind)?;
        if kind == Kind::Reference {
            self.read(Type::Int);
            self.code().op().array_new_default(array);
            return Ok(());
        }
        if encoding == Encoding::Shared {
            self.read(Type::Int);
            self.read(Type::Int);
            self.code().op().array_new_data(array, 0);
            return Ok(());
        }
        let count = self.start.add_local(ValType::I32);
        if encoding == Encoding::Trimmed {
            let elements = self.start.add_local(layout.val_type(Type::Elements(kind)));
            self.read(Type::Int);
            self.code().op().array_new_default(array).local_tee(elements).ref_as_non_null();
            self.code().op().local_get(elements).i32_const(0);
        }
        self.code().load(Variable::DataOffset);
        self.read(Type::Int);
        let code = self.code();
        let mut op = code.op();
        op.local_tee(count);
        _ = if encoding == Encoding::Trimmed { op.array_init_data(array, 0) } else { op.array_new_data(array, 0) };
        code.load(Variable::DataOffset).op().local_get(count).i32_const(kind.size() as i32).i32_mul().i32_add();
        code.store(Variable::DataOffset);
        Ok(())
    }

    pub(super) fn write_array(&mut self, object: ObjectId, kind: Kind, encoding: Encoding) -> Result<(), Bug> {
        let object = &self.gc.program.heap[object];
        if encoding == Encoding::Shared {
            let offset = self.offsets.get(&*object.data).ok_or_else(|| bug!("a shared array precedes its original"))?;
            self.write(Constant::Int(*offset as i32))?;
        }
        self.write(Constant::Int(object.length(kind) as i32))?;
        if encoding == Encoding::Trimmed {
            let data = trimmed(&object.data, kind);
            self.write(Constant::Int((data.len() / kind.size()) as i32))?;
            self.snapshot.data.extend(data);
        } else if encoding == Encoding::Plain && kind != Kind::Reference {
            self.offsets.entry(&object.data).or_insert(self.snapshot.data.len());
            self.snapshot.data.extend(&object.data);
        }
        Ok(())
    }
}

/// An array's data without its trailing zero elements.
fn trimmed(data: &[u8], kind: Kind) -> &[u8] {
    let end = data.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    &data[..end.next_multiple_of(kind.size())]
}
