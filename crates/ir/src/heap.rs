//! The objects that exist before the program starts.

use std::ops::{Index, IndexMut};

use cranelift_entity::PrimaryMap;

use crate::{ClassId, Constant, Kind, ObjectId, Reference, Type};

#[derive(Default, PartialEq)]
pub struct Heap {
    pub objects: PrimaryMap<ObjectId, Object>,
}

#[derive(Clone, PartialEq)]
pub struct Object {
    pub class: ClassId,
    /// Indexed by [`crate::Field::slot`].
    pub fields: Box<[Constant]>,
    /// An array's elements, little-endian. A reference is its object's index plus one, or zero for null.
    pub data: Box<[u8]>,
}

impl Heap {
    pub fn type_of(&self, constant: Constant) -> Type {
        match constant {
            Constant::Int(_) => Type::Int,
            Constant::Long(_) => Type::Long,
            Constant::Float(_) => Type::Float,
            Constant::Double(_) => Type::Double,
            Constant::Null => Type::Null,
            Constant::Object(object) => Type::Ref(Reference::instance(self[object].class)),
        }
    }
}

impl Object {
    #[inline]
    pub fn length(&self, kind: Kind) -> usize {
        self.data.len() / kind.size()
    }

    #[inline]
    pub fn element(&self, kind: Kind, index: usize) -> Constant {
        let bits = match kind.size() {
            1 => self.data[index].into(),
            2 => u16::from_le_bytes(self.data.as_chunks().0[index]).into(),
            4 => u32::from_le_bytes(self.data.as_chunks().0[index]).into(),
            _ => u64::from_le_bytes(self.data.as_chunks().0[index]),
        };
        match kind {
            Kind::Long => Constant::Long(bits as i64),
            Kind::Float => Constant::Float(bits as u32),
            Kind::Double => Constant::Double(bits),
            Kind::Reference => (bits as u32).checked_sub(1).map(ObjectId::from_u32).into(),
            _ => kind.truncate(Constant::Int(bits as i32)),
        }
    }

    pub fn elements(&self, kind: Kind) -> impl Iterator<Item = Constant> + '_ {
        (0..self.length(kind)).map(move |index| self.element(kind, index))
    }

    pub fn set_element(&mut self, kind: Kind, index: usize, value: Constant) {
        let bits = match value {
            Constant::Int(value) => value as u64,
            Constant::Long(value) => value as u64,
            Constant::Float(bits) => bits.into(),
            Constant::Double(bits) => bits,
            Constant::Null => 0,
            Constant::Object(object) => u64::from(object.as_u32()) + 1,
        };
        self.data[index * kind.size()..][..kind.size()].copy_from_slice(&bits.to_le_bytes()[..kind.size()]);
    }
}

impl Index<ObjectId> for Heap {
    type Output = Object;

    #[inline]
    fn index(&self, object: ObjectId) -> &Object {
        &self.objects[object]
    }
}

impl IndexMut<ObjectId> for Heap {
    #[inline]
    fn index_mut(&mut self, object: ObjectId) -> &mut Object {
        &mut self.objects[object]
    }
}
