//! What the analysis knows of classes, fields and build-time objects.
//!
//! A build-time object is part of the program once code uses it, or a field that code reads holds it. Its class is then
//! instantiated, and what it holds in such fields is added to their facts.

use cortado_abi as abi;
use cortado_image::Write;
use cortado_ir::{ClassId, Constant, FieldId, Kind, ObjectId};
use cortado_universe::Error;
use cranelift_entity::SecondaryMap;

use super::flows::Place;
use super::{Analysis, constructors};
use crate::fact::{Classes, Fact};
use crate::method_flow::{GroupId, Site, Watchers};
use crate::supplier::Supplier;

#[derive(Default)]
pub struct Heap {
    pub classes: SecondaryMap<ClassId, ClassFlow>,
    pub fields: SecondaryMap<FieldId, FieldFlow>,
    /// All arrays of references count as `Object[]`.
    pub instantiated: Vec<ClassId>,
    pub is_included: SecondaryMap<ObjectId, bool>,
    work: Vec<Scan>,
}

#[derive(Clone, Default)]
pub struct ClassFlow {
    /// The class's instantiated subtypes.
    pub instances: Vec<ClassId>,
    /// The groups of calls that wait for more members of the class's pool.
    pub groups: Vec<GroupId>,
    /// Whether `getClass` may be called on an instance.
    pub is_reflected: bool,
    /// Whether `getClass` may be called on any member of the class's pool.
    pub reflects_subtypes: bool,
    pub is_instantiated: bool,
    /// The sites that wait for a first instance.
    watchers: Watchers,
    /// The build-time instances of exactly this class that are part of the program.
    pub objects: Vec<ObjectId>,
}

#[derive(Clone, Default)]
pub struct FieldFlow {
    /// The fact of any read of the field.
    pub all: Fact,
    /// The values that code may store into an object that is already constructed.
    pub updates: Fact,
    /// Whether code stores to the field at all, even if only into a new object.
    pub is_stored: bool,
    readers: Watchers,
}

enum Scan {
    Object(ObjectId),
    Field(ObjectId, FieldId),
    Mirror(ClassId),
}

impl<'a, S: Supplier<'a>> Analysis<S> {
    pub(super) fn include(&mut self, fact: Fact) {
        if let Fact::Constant(Constant::Object(object)) = fact
            && !std::mem::replace(&mut self.heap.is_included[object], true)
        {
            let class = self.supplier.program().heap[object].class;
            self.instantiate(class);
            self.heap.classes[self.supplier.program().numbered_as(class)].objects.push(object);
            self.heap.work.push(Scan::Object(object));
        }
    }

    pub(super) fn instantiate(&mut self, class: ClassId) {
        let class = self.supplier.program().numbered_as(class);
        if std::mem::replace(&mut self.heap.classes[class].is_instantiated, true) {
            return;
        }
        self.heap.instantiated.push(class);
        for above in [&self.supplier.program()[class].supertypes[..], &[class]].concat() {
            let state = &mut self.heap.classes[above];
            state.instances.push(class);
            let watchers = state.watchers.take();
            self.wake(watchers);
            // The arrays of references share one class, so each pool that may have one has it.
            if class == ClassId::array_of(Kind::Reference) {
                self.pools.add(self.supplier.program(), class, above);
            }
            // The collector passes the references that it finds to the runtime.
            if &*self.supplier.program()[above].name == abi::reference::CLASS {
                self.pools.add(self.supplier.program(), class, ClassId::OBJECT);
            }
        }
    }

    /// An instance is made at run time, with zeros in all fields but the `assigned`.
    pub(super) fn allocate(&mut self, class: ClassId, assigned: constructors::Slots) {
        self.instantiate(class);
        let program = self.supplier.program();
        let fields = program.lineage(class).flat_map(|above| &program[above].fields).copied();
        for field in fields.filter(|&field| assigned & constructors::bit(program[field].slot) == 0).collect::<Vec<_>>()
        {
            self.store(field, Fact::Constant(self.supplier.program()[field].ty.zero()), false);
        }
    }

    /// All instances of `class`, or `None` while it has none.
    pub(super) fn instances_of(&mut self, site: Site, class: ClassId) -> Option<Classes> {
        let state = &mut self.heap.classes[self.supplier.program().numbered_as(class)];
        if state.instances.is_empty() {
            state.watchers.add(site);
            return None;
        }
        // An array class may be made at run time, so it need not be among the instantiated.
        let is_leaf = self.supplier.universe().is_final(class) && !self.supplier.program()[class].is_reference_array();
        if is_leaf { self.sets.exact(&[class]) } else { Some(Classes::Subtypes(class)) }
    }

    /// `getClass` may be called on an instance of these classes.
    pub(super) fn reflect_all(&mut self, classes: Classes) {
        match classes {
            Classes::Exact(set) => self.sets.members(set).iter().for_each(|&class| self.reflect(class)),
            Classes::Subtypes(bound) => {
                if !std::mem::replace(&mut self.heap.classes[bound].reflects_subtypes, true) {
                    self.pools.members(bound).to_vec().into_iter().for_each(|class| self.reflect(class));
                }
            }
        }
    }

    pub(super) fn reflect(&mut self, class: ClassId) {
        if !std::mem::replace(&mut self.heap.classes[class].is_reflected, true) {
            self.heap.work.push(Scan::Mirror(class));
        }
    }

    pub(super) fn store(&mut self, field: FieldId, fact: Fact, is_update: bool) {
        let kind = self.supplier.program()[field].kind;
        let fact = fact.constant().map_or(fact, |constant| Fact::Constant(kind.truncate(constant)));
        let FieldFlow { all, updates, .. } = self.heap.fields[field];
        let new_all = self.join_declared(all, fact, Place::Field(field));
        let new_updates = if is_update { self.join_unread(updates, fact, Place::Field(field)) } else { updates };
        if (new_all, new_updates) != (all, updates) {
            let state = &mut self.heap.fields[field];
            (state.all, state.updates) = (new_all, new_updates);
            let readers = state.readers.take();
            self.wake(readers);
        }
    }

    /// What `site` may read from `field`: a static one, or one of any object.
    pub(super) fn load(&mut self, site: Site, field: FieldId) -> Result<Fact, Error> {
        self.heap.fields[field].readers.add(site);
        if !std::mem::replace(&mut self.supplier.program_mut().fields[field].is_read, true) {
            if self.supplier.program()[field].slot.is_none() {
                self.scan_static(field)?;
            } else {
                let holders = self.heap.classes[self.supplier.program()[field].class].instances.iter();
                let objects = holders.flat_map(|&class| &self.heap.classes[class].objects);
                self.heap.work.extend(objects.map(|&object| Scan::Field(object, field)));
            }
        }
        Ok(self.heap.fields[field].all)
    }

    /// What `site` may read from `field` of one build-time object.
    pub(super) fn load_from(&mut self, site: Site, object: ObjectId, field: FieldId) -> Result<Fact, Error> {
        if let Some(value) = self.supplier.read_field(object, field)?
            && [Fact::Never, Fact::Constant(value)].contains(&self.heap.fields[field].updates)
        {
            self.heap.fields[field].readers.add(site);
            return Ok(Fact::Constant(value));
        }
        self.load(site, field)
    }

    fn scan_static(&mut self, field: FieldId) -> Result<(), Error> {
        let value = Fact::Constant(self.supplier.read_static(field)?);
        self.include(value);
        self.store(field, value, false);
        Ok(())
    }

    /// Catches up with new objects, newly read fields, and what the interpreter has changed.
    pub(super) fn scan_heap(&mut self) -> Result<(), Error> {
        loop {
            for write in self.supplier.parts_mut().1.take_writes() {
                self.rescan(write)?;
            }
            self.follow_pools();
            match self.heap.work.pop() {
                Some(Scan::Object(object)) => self.scan_object(object),
                Some(Scan::Field(object, field)) => self.scan_field(object, field)?,
                Some(Scan::Mirror(class)) => {
                    let mirror = self.supplier.mirror(class)?;
                    self.include(Fact::Constant(Constant::Object(mirror)));
                }
                None => return Ok(()),
            }
        }
    }

    fn rescan(&mut self, write: Write) -> Result<(), Error> {
        match write {
            Write::Static(field) if self.supplier.program()[field].is_read => self.scan_static(field)?,
            Write::Field(object, field) if self.heap.is_included[object] => {
                let readers = self.heap.fields[field].readers.take();
                self.wake(readers);
                self.heap.work.extend(self.supplier.program()[field].is_read.then_some(Scan::Field(object, field)));
            }
            Write::Elements(array) if self.heap.is_included[array] => self.scan_elements(array),
            _ => {}
        }
        Ok(())
    }

    fn scan_object(&mut self, object: ObjectId) {
        let program = self.supplier.program();
        let fields = program.lineage(program.heap[object].class).flat_map(|class| &program[class].fields);
        self.heap.work.extend(fields.filter(|&&field| program[field].is_read).map(|&field| Scan::Field(object, field)));
        if self.supplier.image().is_literal(object) {
            self.add_literal(object);
        }
        self.scan_elements(object);
    }

    fn scan_elements(&mut self, object: ObjectId) {
        let array = &self.supplier.program().heap[object];
        if self.supplier.program()[array.class].is_reference_array() {
            let (class, elements) = (array.class, array.elements(Kind::Reference).collect::<Vec<_>>());
            for element in elements.into_iter().map(Fact::Constant) {
                self.include(element);
                self.pour(element, self.supplier.program()[class].component().unwrap_or(ClassId::OBJECT));
            }
            self.reflect(class);
        }
    }

    fn scan_field(&mut self, object: ObjectId, field: FieldId) -> Result<(), Error> {
        let fact = match self.supplier.read_field(object, field)? {
            Some(value) => Fact::Constant(value),
            None if self.supplier.program()[field].kind != Kind::Reference => Fact::Any,
            None => {
                let bytes = ClassId::array_of(Kind::Byte);
                self.instantiate(bytes);
                Fact::of(self.sets.exact(&[bytes]), true)
            }
        };
        self.include(fact);
        self.store(field, fact, false);
        Ok(())
    }
}
