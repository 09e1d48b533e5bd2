//! Chooses the Wasm struct type for each class, and the Wasm array types.

use cortado_abi::host_value;
use cortado_ir::{ClassId, FieldId, Kind, Program, Reference, Type};
use cranelift_entity::SecondaryMap;
use wasm_encoder::{
    ArrayType, CompositeInnerType, CompositeType, FieldType, HeapType, IndirectNameMap, NameMap, RefType, StorageType,
    StructType, SubType, ValType,
};

use crate::code::number_type;
use crate::error::{Bug, Error, bug, within_limit};

/// Engines allow 63 levels of subtyping. A struct this deep is *flattened*: it takes the fields of all subclasses.
const MAX_DEPTH: usize = 60;
const MAX_FIELDS: usize = 10_000;

/// The index of a struct type. A struct comes after its supertype.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Struct(pub u32);

impl Struct {
    pub const OBJECT: Struct = Struct(0);

    pub const fn heap_type(self) -> HeapType {
        HeapType::Concrete(self.0)
    }

    pub const fn val_type(self) -> ValType {
        nullable(self.0)
    }
}

/// The nullable reference to the type of this index.
pub const fn nullable(index: u32) -> ValType {
    ValType::Ref(RefType { nullable: true, heap_type: HeapType::Concrete(index) })
}

/// What a field of a struct holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Slot {
    /// The class number.
    Number,
    Field(FieldId),
    Elements(Kind),
    /// The class object of an array of references.
    Mirror,
}

/// The definition of a struct type.
pub struct Shape {
    /// The class, of those that share the struct, that is nearest to `Object`.
    pub class: ClassId,
    pub slots: Vec<Slot>,
    pub is_final: bool,
    parent: Option<Struct>,
    depth: usize,
}

pub struct Layout {
    shapes: Vec<Shape>,
    /// A class without instances has the struct of `Object`.
    structs: SecondaryMap<ClassId, Struct>,
    indices: SecondaryMap<FieldId, Option<u32>>,
    /// The kinds of array that exist, in the order of their Wasm array types, which follow the structs.
    kinds: Vec<Kind>,
    /// The class that stands for any value of the host, if the program has such values.
    host_value: Option<ClassId>,
}

impl Layout {
    pub fn new(program: &Program) -> Result<Self, Error> {
        let declared = |class: ClassId| program[class].fields.iter().map(|&field| Slot::Field(field));
        let slots = [Slot::Number].into_iter().chain(declared(ClassId::OBJECT)).collect();
        let shapes = vec![Shape { class: ClassId::OBJECT, slots, is_final: true, parent: None, depth: 0 }];
        let host_value = program.numbered.iter().copied().find(|&class| &*program[class].name == host_value::CLASS);
        let mut layout = Layout {
            shapes,
            structs: SecondaryMap::new(),
            indices: SecondaryMap::new(),
            kinds: Vec::new(),
            host_value,
        };

        let mut is_placed = SecondaryMap::new();
        is_placed[ClassId::OBJECT] = true;
        for &instantiated in &program.numbered {
            let lineage: Vec<ClassId> = program.lineage(instantiated).take_while(|&class| !is_placed[class]).collect();
            let Some(&highest) = lineage.last() else { continue };
            let mut parent = program[highest].superclass.map_or(Struct::OBJECT, |class| layout.structs[class]);
            let mut slots = Vec::new();
            for &class in lineage.iter().rev() {
                is_placed[class] = true;
                slots.extend(declared(class));
                if let Some(kind) = program[class].element_kind() {
                    layout.kinds.push(kind);
                    slots.push(Slot::Elements(kind));
                    slots.extend((kind == Kind::Reference).then_some(Slot::Mirror));
                }
                // A class whose instances all belong to one subclass needs no struct of its own.
                if program.tighten(class) == Some(class) {
                    parent = layout.extend(parent, class, std::mem::take(&mut slots));
                    layout.structs[class] = parent;
                }
            }
        }
        for class in program.classes.keys() {
            layout.structs[class] = program.tighten(class).map_or(Struct::OBJECT, |class| layout.structs[class]);
        }
        layout.structs[ClassId::OBJECT] = Struct::OBJECT;
        for shape in &layout.shapes {
            within_limit(shape.slots.len(), MAX_FIELDS, "fields", || program[shape.class].java_name())?;
            for (index, slot) in (0..).zip(&shape.slots) {
                if let Slot::Field(field) = *slot {
                    layout.indices[field] = Some(index);
                }
            }
        }
        Ok(layout)
    }

    /// The struct for `class`, which adds `slots` to `parent`.
    fn extend(&mut self, parent: Struct, class: ClassId, slots: Vec<Slot>) -> Struct {
        let above = &mut self.shapes[parent.0 as usize];
        if slots.is_empty() || above.depth == MAX_DEPTH {
            above.slots.extend(slots);
            return parent;
        }
        above.is_final = false;
        let slots = [&above.slots[..], &slots].concat();
        let shape = Shape { class, slots, is_final: true, parent: Some(parent), depth: above.depth + 1 };
        self.shapes.push(shape);
        Struct(self.shapes.len() as u32 - 1)
    }

    pub fn shape(&self, of: Struct) -> &Shape {
        &self.shapes[of.0 as usize]
    }

    pub fn is_flattened(&self, of: Struct) -> bool {
        self.shape(of).depth == MAX_DEPTH
    }

    /// The fields in the struct of `class`, in their order. They follow the class number.
    pub fn fields_of(&self, class: ClassId) -> impl Iterator<Item = FieldId> {
        self.shape(self.struct_of(class)).slots.iter().filter_map(|slot| match *slot {
            Slot::Field(field) => Some(field),
            _ => None,
        })
    }

    /// The struct that all instances of `class` extend.
    pub fn struct_of(&self, class: ClassId) -> Struct {
        self.structs[class]
    }

    /// The struct of a reference type other than null's.
    pub fn struct_for(&self, ty: Type) -> Option<Struct> {
        ty.reference().map(|Reference { class, .. }| self.structs[class])
    }

    /// The same, with the struct of `Object` for null.
    pub fn struct_or_object(&self, ty: Type) -> Struct {
        self.struct_for(ty).unwrap_or(Struct::OBJECT)
    }

    pub fn extends(&self, sub: Struct, sup: Struct) -> bool {
        std::iter::successors(Some(sub), |&sub| self.shape(sub).parent).any(|above| above == sup)
    }

    /// The index of `field` in the structs that have it. None has it if its class is never instantiated.
    pub fn index_of(&self, field: FieldId) -> Option<u32> {
        self.indices[field]
    }

    /// The index of the Wasm array in the struct of a Java array.
    pub fn elements_index(&self) -> u32 {
        self.shape(Struct::OBJECT).slots.len() as u32
    }

    /// The index of the class object in the struct of an array of references.
    pub fn mirror_index(&self) -> u32 {
        self.elements_index() + 1
    }

    /// The struct around the Wasm array for elements of `kind`.
    pub fn array_struct(&self, kind: Kind) -> Struct {
        self.struct_of(ClassId::array_of(kind))
    }

    /// The Wasm array type for elements of `kind`, unless the program has no such array.
    pub fn find_array_type(&self, kind: Kind) -> Option<u32> {
        self.kinds.iter().position(|&known| known == kind).map(|index| (self.shapes.len() + index) as u32)
    }

    /// The same, where the program must have one.
    pub fn array_type(&self, kind: Kind) -> Result<u32, Bug> {
        self.find_array_type(kind).ok_or_else(|| bug!("{}[] has no Wasm type", kind.name()))
    }

    /// The array type that holds the build-time objects.
    pub fn pool_type(&self) -> u32 {
        (self.shapes.len() + self.kinds.len()) as u32
    }

    /// The Wasm type of the values of `ty`, which is not void.
    pub fn val_type(&self, ty: Type) -> ValType {
        number_type(ty).unwrap_or_else(|| match ty {
            Type::Elements(kind) => nullable(self.elements_type(kind)),
            _ if self.is_host_value(ty) => ValType::Ref(RefType::ANYREF),
            _ => self.struct_or_object(ty).val_type(),
        })
    }

    pub fn is_host_value(&self, ty: Type) -> bool {
        ty.reference().is_some_and(|reference| Some(reference.class) == self.host_value)
    }

    /// If the program has no array of `kind`, a value of this type is never computed, so the pool's type stands in.
    fn elements_type(&self, kind: Kind) -> u32 {
        self.find_array_type(kind).unwrap_or(self.pool_type())
    }

    /// All types, for one recursion group. Being in one group keeps structs with equal fields distinct.
    pub fn types(&self, program: &Program) -> Vec<SubType> {
        let sub_type = |is_final, parent: Option<Struct>, inner| SubType {
            is_final,
            supertype_idx: parent.map(|parent| parent.0),
            composite_type: CompositeType { inner, shared: false, descriptor: None, describes: None },
        };
        let structs = self.shapes.iter().map(|shape| {
            let fields = shape.slots.iter().map(|&slot| self.field_type(slot, program)).collect();
            sub_type(shape.is_final, shape.parent, CompositeInnerType::Struct(StructType { fields }))
        });
        let arrays = self.kinds.iter().chain([&Kind::Reference]).map(|&kind| {
            let element = FieldType { element_type: self.storage(kind, kind.ty()), mutable: true };
            sub_type(true, None, CompositeInnerType::Array(ArrayType(element)))
        });
        structs.chain(arrays).collect()
    }

    fn field_type(&self, slot: Slot, program: &Program) -> FieldType {
        let (element_type, mutable) = match slot {
            Slot::Number => (StorageType::Val(ValType::I32), false),
            Slot::Field(field) => (self.storage(program[field].kind, program[field].ty), true),
            Slot::Elements(kind) => {
                let heap_type = HeapType::Concrete(self.elements_type(kind));
                (StorageType::Val(ValType::Ref(RefType { nullable: false, heap_type })), false)
            }
            Slot::Mirror => (StorageType::Val(Struct::OBJECT.val_type()), true),
        };
        FieldType { element_type, mutable }
    }

    fn storage(&self, kind: Kind, ty: Type) -> StorageType {
        match kind {
            Kind::Boolean | Kind::Byte => StorageType::I8,
            Kind::Char | Kind::Short => StorageType::I16,
            _ => StorageType::Val(self.val_type(ty)),
        }
    }

    pub fn name(&self, of: Struct, program: &Program) -> String {
        let class = &program[self.shape(of).class];
        class.element_kind().map_or_else(|| class.java_name(), |kind| format!("{}.array", kind.name()))
    }

    /// The names of the types, and of the structs' fields.
    pub fn names(&self, program: &Program) -> (NameMap, IndirectNameMap) {
        let (mut types, mut fields) = (NameMap::new(), IndirectNameMap::new());
        for (index, shape) in (0..).zip(&self.shapes) {
            types.append(index, &self.name(Struct(index), program));
            let mut names = NameMap::new();
            for (index, slot) in (0..).zip(&shape.slots) {
                let name = match *slot {
                    Slot::Number => "class.number",
                    Slot::Field(field) => &program[field].name,
                    Slot::Elements(_) => "elements",
                    Slot::Mirror => "class",
                };
                names.append(index, name);
            }
            fields.append(index, &names);
        }
        for (index, kind) in (self.shapes.len() as u32..).zip(&self.kinds) {
            types.append(index, &format!("{}.elements", kind.name()));
        }
        types.append(self.pool_type(), "pool");
        (types, fields)
    }
}
