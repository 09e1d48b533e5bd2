//! The `equals`, `hashCode` and `toString` of records, as `ObjectMethods` makes them.

use cortado_classfile::{HandleKind, Loadable};
use cortado_ir::{Binary, ClassId, Condition, Constant, FieldId, Kind, Op, Type, Value};

use super::adapt::box_name;
use super::call_sites::wrong_arguments;
use super::concat::Piece;
use crate::emitter::Emitter;
use crate::error::Fallible;
use crate::names::CLASS;

const OBJECTS: &str = "java/util/Objects";

impl<'a> Emitter<'_, 'a> {
    pub fn record_method(&mut self, name: &str, arguments: &[Loadable<'a>]) -> Fallible<()> {
        let [Loadable::Class(class), Loadable::String(names), getters @ ..] = arguments else {
            return Err(wrong_arguments());
        };
        let class = self.world.class(class)?;
        let fields = getters.iter().map(|getter| match getter {
            Loadable::MethodHandle(handle) if handle.kind == HandleKind::GetField => {
                self.world.resolve_field(&handle.member, false)
            }
            _ => Err(wrong_arguments()),
        });
        let fields = fields.collect::<Fallible<Vec<_>>>()?;
        let (params, method) = (self.params(), &self.world.program[self.method]);
        match (name, &method.params[..], method.result) {
            ("equals", [Type::OBJECT, Type::OBJECT], Type::Int) => {
                self.record_equals(class, &fields, params[0], params[1])
            }
            ("hashCode", [Type::OBJECT], Type::Int) => self.record_hash(&fields, params[0]),
            ("toString", [Type::OBJECT], Type::OBJECT) => self.record_text(class, &fields, names, params[0]),
            _ => Err(wrong_arguments()),
        }
    }

    fn record_equals(&mut self, class: ClassId, fields: &[FieldId], this: Value, other: Value) -> Fallible<()> {
        let (no, yes) = (self.int(0), self.int(1));
        let is_same = self.compare(Condition::Eq, this, other);
        self.leave_if(is_same, |builder| builder.ret(yes));
        let mut is_equal = self.emit(Op::InstanceOf(class), &[other], Type::Int);
        // HotSpot compares the last component first, which components' own `equals` can tell.
        for &field in fields.iter().rev() {
            let differs = self.compare(Condition::Eq, is_equal, no);
            self.leave_if(differs, |builder| builder.ret(no));
            let other = self.cast(other, class)?;
            let pair = [this, other].map(|record| self.get(field, Some(record)));
            is_equal = match self.world.program[field].kind {
                Kind::Reference => {
                    self.call_known(OBJECTS, ("equals", "(Ljava/lang/Object;Ljava/lang/Object;)Z"), &pair)?
                }
                kind @ (Kind::Float | Kind::Double) => {
                    let order =
                        self.call_known(&box_name(kind), ("compare", &format!("({0}{0})I", kind.letter())), &pair)?;
                    self.compare(Condition::Eq, order, no)
                }
                _ => self.compare(Condition::Eq, pair[0], pair[1]),
            };
        }
        self.ret(is_equal);
        Ok(())
    }

    fn record_hash(&mut self, fields: &[FieldId], this: Value) -> Fallible<()> {
        let (mut hash, factor) = (self.int(0), self.int(31));
        for &field in fields {
            let value = self.get(field, Some(this));
            let own = match self.world.program[field].kind {
                Kind::Reference => self.call_known(OBJECTS, ("hashCode", "(Ljava/lang/Object;)I"), &[value])?,
                kind => self.call_known(&box_name(kind), ("hashCode", &format!("({})I", kind.letter())), &[value])?,
            };
            let scaled = self.binary(Binary::Mul, hash, factor);
            hash = self.binary(Binary::Add, scaled, own);
        }
        self.ret(hash);
        Ok(())
    }

    fn record_text(&mut self, class: ClassId, fields: &[FieldId], names: &[u16], this: Value) -> Fallible<()> {
        let (mirror, simple_name) = (self.world.mirror(class)?, self.world.known_field(CLASS, "simpleBinaryName")?);
        let nested = self.world.read_field(mirror, simple_name)?.unwrap_or(Constant::Null);
        let top_level =
            || self.world.program[class].name.rsplit('/').next().unwrap_or_default().encode_utf16().collect();
        let mut text: Vec<u16> = self.world.units(nested).unwrap_or_else(top_level);
        text.push(b'['.into());
        let mut pieces = Vec::new();
        for (&field, name) in fields.iter().zip(names.split(|&unit| unit == u16::from(b';'))) {
            text.extend(
                if pieces.is_empty() { "" } else { ", " }
                    .encode_utf16()
                    .chain(name.iter().copied())
                    .chain([b'='.into()]),
            );
            let value = Piece::Value(self.get(field, Some(this)), self.world.fields[field].descriptor.to_string());
            pieces.extend([Piece::Text(std::mem::take(&mut text)), value]);
        }
        text.push(b']'.into());
        pieces.push(Piece::Text(text));
        self.return_concatenation(pieces)
    }
}
