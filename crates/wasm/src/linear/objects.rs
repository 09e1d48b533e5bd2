//! Lowers the operations that allocate, test, read and write objects and arrays.

use cortado_ir::{Binary, ClassId, Condition, Constant, Exit, Kind, Memory, Op, Type, Unary, Value};

use super::expand::Expander;
use super::layout::{ALIGNMENT, shift};
use super::lowering::Lowering;
use super::roots::Safepoint;
use crate::error::Bug;
use crate::survey::{NumberTest, class_number};

/// An object of up to this many bytes is always allocated in the nursery. `heap/Allocator` has the same number.
const ALWAYS_YOUNG: u32 = 1024;
/// Only arrays with fewer elements are allocated inline, so that computing their size cannot overflow.
const MAX_INLINE_LENGTH: i32 = 4096;

impl Expander<'_> {
    pub fn load(&mut self, kind: Kind, base: Value, offset: u32, ty: Type) -> Value {
        self.code.emit(Op::Memory(Memory::LoadAt(kind, offset)), &[base], ty)
    }

    pub fn store(&mut self, kind: Kind, base: Value, offset: u32, value: Value) -> Value {
        self.code.emit(Op::Memory(Memory::StoreAt(kind, offset)), &[base, value], Type::Void)
    }

    /// A store into `holder`, with the write barrier unless it cannot make an old object point to a young one.
    pub fn store_with_barrier(&mut self, kind: Kind, holder: Value, base: Value, offset: u32, value: Value) -> Value {
        let store = self.store(kind, base, offset, value);
        let is_fresh = self.fresh == Some(self.code.function.resolve(holder));
        if kind == Kind::Reference && !is_fresh && self.constant(value).is_none() {
            let slot = self.with_constant(Binary::Add, base, offset);
            if self.is_hot {
                self.barriers.push((self.code.block, self.code.function[self.code.block].insts.len()));
            }
            self.code.effect(Op::Call(self.lowering.runtime.record_store), &[slot, value]);
        }
        store
    }

    /// Applies `binary` to an int or an address and a constant.
    fn with_constant(&mut self, binary: Binary, value: Value, constant: u32) -> Value {
        if constant == 0 && binary != Binary::And {
            return value;
        }
        let constant = self.code.int(constant as i32);
        self.code.emit(Op::Binary(binary), &[value, constant], Type::Int)
    }

    /// The address of an element, as a base value and a constant offset.
    pub fn element(&mut self, kind: Kind, array: Value, index: Value) -> (Value, u32) {
        let first = self.lowering.layout.elements_offset(kind);
        if let Some(index @ 0..MAX_INLINE_LENGTH) = self.constant(index).and_then(Constant::int) {
            return (array, first + ((index as u32) << shift(kind)));
        }
        let scaled = self.with_constant(Binary::Shl, index, shift(kind));
        (self.code.emit(Op::Binary(Binary::Add), &[array, scaled], Type::Int), first)
    }

    fn element_address(&mut self, kind: Kind, array: Value, index: Value) -> Value {
        let (base, offset) = self.element(kind, array, index);
        self.with_constant(Binary::Add, base, offset)
    }

    /// A `GetWide` of the type `ty`, or a `SetWide`.
    pub fn access_wide(&mut self, kind: Kind, args: &[Value], ty: Type) -> Value {
        let (base, offset) = self.element(kind, args[0], args[1]);
        let scalar = |ty| if ty == Type::Long { Kind::Long } else { Kind::Int };
        match args.get(2).map(|&value| (value, self.code.ty(value))) {
            Some((value, Type::Vector)) => self.code.emit(Op::Memory(Memory::StoreVector(offset)), &[base, value], ty),
            Some((value, stored)) => self.store(scalar(stored), base, offset, value),
            None if ty == Type::Vector => self.code.emit(Op::Memory(Memory::LoadVector(offset)), &[base], ty),
            None => self.load(scalar(ty), base, offset, ty),
        }
    }

    pub fn copy_elements(&mut self, kind: Kind, args: &[Value]) -> Value {
        let target = self.element_address(kind, args[0], args[1]);
        let source = self.element_address(kind, args[2], args[3]);
        let bytes = self.with_constant(Binary::Shl, args[4], shift(kind));
        let copy = self.code.emit(Op::Memory(Memory::Copy), &[target, source, bytes], Type::Void);
        self.record_range(kind, target, bytes);
        copy
    }

    pub fn fill_elements(&mut self, kind: Kind, args: &[Value]) -> Value {
        let target = self.element_address(kind, args[0], args[1]);
        let bytes = self.with_constant(Binary::Shl, args[3], shift(kind));
        if self.constant(args[2]).is_some_and(Constant::is_zero) || kind.size() == 1 {
            let byte = if kind.size() == 1 { args[2] } else { self.code.int(0) };
            return self.code.emit(Op::Memory(Memory::Fill), &[target, byte, bytes], Type::Void);
        }
        let convert = |this: &mut Self, unary, value, ty| this.code.emit(Op::Unary(unary), &[value], ty);
        let bits = match kind {
            Kind::Long => args[2],
            Kind::Double => convert(self, Unary::Reinterpret, args[2], Type::Long),
            Kind::Float => {
                let bits = convert(self, Unary::Reinterpret, args[2], Type::Int);
                convert(self, Unary::Convert, bits, Type::Long)
            }
            _ => convert(self, Unary::Convert, args[2], Type::Long),
        };
        let width = self.code.int(kind.size() as i32);
        let fill = self.code.emit(Op::Call(self.lowering.runtime.fill), &[target, bytes, bits, width], Type::Void);
        self.record_range(kind, target, bytes);
        fill
    }

    fn record_range(&mut self, kind: Kind, start: Value, bytes: Value) {
        if kind == Kind::Reference {
            self.code.effect(Op::Call(self.lowering.runtime.record_range), &[start, bytes]);
        }
    }

    pub fn load_class_number(&mut self, object: Value) -> Value {
        self.load(Kind::Int, object, 0, Type::Int)
    }

    fn number_of(&mut self, class: ClassId) -> Result<Value, Bug> {
        Ok(self.code.int(class_number(self.lowering.program, class)?))
    }

    /// The result for null is false, since address zero holds a number that no class has.
    pub fn is_instance(&mut self, object: Value, class: ClassId) -> Result<Value, Bug> {
        let Lowering { program, survey, image, .. } = self.lowering;
        let number = self.load_class_number(object);
        Ok(match survey.number_test(program, class)? {
            NumberTest::Never => self.code.int(0),
            NumberTest::Equals(only) => {
                let only = self.code.int(only as i32);
                self.code.compare(Condition::Eq, number, only)
            }
            NumberTest::InRange { start, count } => {
                let args = [self.with_constant(Binary::Sub, number, start), self.code.int(count as i32)];
                self.code.emit(Op::CompareUnsigned(Condition::Lt), &args, Type::Int)
            }
            NumberTest::Table { row, bit } => {
                let bits = self.load(Kind::Byte, number, image.type_table(row), Type::Int);
                let bits = self.with_constant(Binary::ShrUnsigned, bits, bit);
                self.with_constant(Binary::And, bits, 1)
            }
        })
    }

    /// An array of references carries its class object. The others are in a table, by class number.
    pub fn class_of(&mut self, object: Value, ty: Type) -> Result<Value, Bug> {
        let Lowering { program, layout, image, .. } = self.lowering;
        let arrays = ClassId::array_of(Kind::Reference);
        let class = self.code.ty(object).reference().map_or(ClassId::OBJECT, |reference| reference.class);
        if program[class].is_reference_array() {
            return Ok(self.load(Kind::Reference, object, layout.mirror_offset(), ty));
        }
        let number = self.load_class_number(object);
        let table = image.address_of(program.mirrors.into())? + layout.elements_offset(Kind::Reference);
        let scaled = self.with_constant(Binary::Shl, number, shift(Kind::Reference));
        if !program.is_subtype(arrays, class) || program[arrays].number.is_none() {
            return Ok(self.load(Kind::Reference, scaled, table, ty));
        }
        let (own, shared) = (
            self.with_constant(Binary::Add, object, layout.mirror_offset()),
            self.with_constant(Binary::Add, scaled, table),
        );
        let array_number = self.number_of(arrays)?;
        let is_array = self.code.compare(Condition::Eq, number, array_number);
        let slot = self.code.emit(Op::Select, &[own, shared, is_array], Type::Int);
        Ok(self.load(Kind::Reference, slot, 0, ty))
    }

    pub fn new_object(&mut self, class: ClassId, ty: Type) -> Result<Value, Bug> {
        let size = self.lowering.layout.instance_size(class);
        let (number, bytes) = (self.number_of(class)?, self.code.int(size as i32));
        let object = self.allocate(&[number], self.is_hot.then_some(bytes), None, ty);
        self.fresh = (size <= ALWAYS_YOUNG).then_some(object);
        Ok(object)
    }

    pub fn new_array(&mut self, kind: Kind, args: &[Value], ty: Type) -> Result<Value, Bug> {
        let layout = self.lowering.layout;
        let (number, length) = (self.number_of(ClassId::array_of(kind))?, args[0]);
        let known = self.constant(length).and_then(Constant::int).filter(|it| (0..MAX_INLINE_LENGTH).contains(it));
        let known = known.map(|length| layout.array_size(kind, length as u32));
        let (size, is_long) = match known {
            _ if !self.is_hot => (None, None),
            Some(size) => (Some(self.code.int(size as i32)), None),
            None => {
                let bytes = self.with_constant(Binary::Shl, length, shift(kind));
                let padded = self.with_constant(Binary::Add, bytes, layout.elements_offset(kind) + ALIGNMENT - 1);
                let (size, limit) =
                    (self.with_constant(Binary::And, padded, !(ALIGNMENT - 1)), self.code.int(MAX_INLINE_LENGTH));
                (Some(size), Some(self.code.emit(Op::CompareUnsigned(Condition::Ge), &[length, limit], Type::Int)))
            }
        };
        let array = self.allocate(&[number, length], size, is_long, ty);
        self.fresh = known.filter(|&size| size <= ALWAYS_YOUNG).map(|_| array);
        if let Some(&mirror) = args.get(1) {
            self.store_with_barrier(Kind::Reference, array, array, layout.mirror_offset(), mirror);
        }
        Ok(array)
    }

    /// Allocates an object whose `header` is its class number and, for an array, its length. Given a `size` in bytes,
    /// it tries the nursery inline unless `is_long` holds. The nursery's free part is zero already.
    fn allocate(&mut self, header: &[Value], size: Option<Value>, is_long: Option<Value>, ty: Type) -> Value {
        let Lowering { runtime, layout, .. } = self.lowering;
        let allocator = if header.len() == 1 { runtime.new_object } else { runtime.new_array };
        let Some(size) = size else { return self.call(allocator, header, ty, Safepoint::Usual) };
        let [fast, slow, done] = [(); 3].map(|()| self.code.function.add_block());
        if let Some(is_long) = is_long {
            let short = self.code.function.add_block();
            self.code.exit(Exit::branch(is_long, slow, short));
            self.code.block = short;
        }
        let object = self.code.emit(Op::GetStatic(runtime.top), &[], ty);
        let end = self.code.emit(Op::Binary(Binary::Add), &[object, size], Type::Int);
        let limit = self.code.emit(Op::GetStatic(runtime.limit), &[], Type::Int);
        let fits = self.code.emit(Op::CompareUnsigned(Condition::Le), &[end, limit], Type::Int);
        self.code.exit(Exit::branch(fits, fast, slow));

        self.code.block = fast;
        self.code.effect(Op::SetStatic(runtime.top), &[end]);
        header
            .iter()
            .zip([0, layout.length_offset()])
            .for_each(|(&word, at)| _ = self.store(Kind::Int, object, at, word));
        self.continue_at(done, &[object]);

        self.enter_rare(slow);
        let object = self.call(allocator, header, ty, Safepoint::Rare);
        self.continue_at(done, &[object]);
        self.code.function.add_param(done, ty)
    }
}
