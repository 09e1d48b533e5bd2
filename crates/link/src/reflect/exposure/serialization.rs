//! What `ObjectStreamClass` asks of a serializable class.

use cortado_classfile::{ClassFlags, FieldFlags, MethodFlags};
use cortado_ir::{ClassId, Shape};

use super::Rank;
use crate::error::Error;
use crate::names::{CLASS, CONSTRUCTOR, PLAIN_CONSTRUCTOR, STRING};
use crate::reflect::{Access, Member, Sort};
use crate::world::World;

const HOOKS: [&str; 5] = ["writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve"];

impl World<'_> {
    pub(super) fn expose_serial_form(&mut self, class: ClassId, is_instantiated: bool) -> Result<(), Error> {
        let is_wanted = is_instantiated || self.rank_of(class) >= Some(Rank::Named);
        if !is_wanted || !self.is_serializable(class) || self.program[class].shape != Shape::Instance {
            return Ok(());
        }
        // Enums are written by name, and strings and classes in forms of their own.
        let is_enum = self.classes[class].flags.contains(ClassFlags::ENUM);
        if is_enum || !self.reflection.exposure.serialized.insert(class) {
            return Ok(());
        }
        let has_own_form = matches!(&*self.program[class].name, STRING | CLASS);
        if !has_own_form {
            self.grant_allocator(class)?;
            self.expose_serial_constructors(class)?;
        }
        for above in self.program.lineage(class).collect::<Vec<_>>() {
            for hook in HOOKS {
                self.expose(above, Sort::Methods, Some(hook), false)?;
            }
            self.update_mirror(above, "hasSerialHooksListed", true.into())?;
            if self.is_serializable(above) {
                self.expose_serial_fields(above, has_own_form)?;
            }
        }
        Ok(())
    }

    fn is_serializable(&self, class: ClassId) -> bool {
        self.program.is_subtype(class, ClassId::SERIALIZABLE)
    }

    fn expose_serial_constructors(&mut self, class: ClassId) -> Result<(), Error> {
        let base = self.program.lineage(class).find(|&above| !self.is_serializable(above)).unwrap_or(ClassId::OBJECT);
        let is_external = self.loaded("java/io/Externalizable").is_some_and(|it| self.program.is_subtype(class, it));
        if &*self.program[base].name == "java/lang/Record" {
            return self.expose(class, Sort::Constructors, Some(CONSTRUCTOR), false);
        }
        let (owner, access) = if is_external { (class, Access::Invoke) } else { (base, Access::Special) };
        self.list_all(owner, Sort::Constructors)?;
        let constructor = self.declared_method(owner, PLAIN_CONSTRUCTOR)?;
        constructor.map_or(Ok(()), |constructor| self.grant(Member::Method(constructor), access))
    }

    fn expose_serial_fields(&mut self, class: ClassId, has_own_form: bool) -> Result<(), Error> {
        self.list_all(class, Sort::Fields)?;
        for declared in self.declared(class, Sort::Fields)?.iter() {
            // `serialPersistentFields` may name a transient field.
            let is_skipped = FieldFlags::from_bits_retain(declared.flags.bits()).contains(FieldFlags::TRANSIENT)
                && self.declared_field(class, "serialPersistentFields", None).is_none();
            if self.name_of(declared.member).starts_with("serial") && declared.flags.contains(MethodFlags::STATIC) {
                self.grant(declared.member, Access::Read)?;
            } else if !declared.flags.contains(MethodFlags::STATIC) && !is_skipped && !has_own_form {
                self.grant_all(declared.member)?;
            }
        }
        // The default identifier is a digest of all members.
        if self.declared_field(class, "serialVersionUID", None).is_none() {
            self.list_all(class, Sort::Methods)?;
            self.list_all(class, Sort::Constructors)?;
        }
        Ok(())
    }
}
