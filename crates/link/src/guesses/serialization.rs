//! What `ObjectStreamClass` asks of a serializable class.

use cortado_abi::{self as abi, CONSTRUCTOR, MemberKind, NO_ARG_CONSTRUCTOR};
use cortado_classfile::{ClassFlags, FieldFlags, MethodFlags};
use cortado_ir::{ClassId, Shape};
use cortado_reflect::Access;
use cortado_universe::{Error, Member};

use super::{Guesser, Rank};

const HOOKS: [&str; 5] = ["writeObject", "readObject", "readObjectNoData", "writeReplace", "readResolve"];

impl Guesser<'_, '_> {
    pub fn expose_serial_form(&mut self, class: ClassId, is_instantiated: bool) -> Result<(), Error> {
        let is_wanted = is_instantiated || self.rank_of(class) >= Some(Rank::Named);
        if !is_wanted || !self.is_serializable(class) || self.universe.program[class].shape != Shape::Instance {
            return Ok(());
        }
        // Enums are written by name, and strings and classes in forms of their own.
        let is_enum = self.universe.classes[class].flags.contains(ClassFlags::ENUM);
        if is_enum || !self.exposure.serialized.insert(class) {
            return Ok(());
        }
        let has_own_form = matches!(&*self.universe.program[class].name, abi::string::CLASS | abi::class::CLASS);
        if !has_own_form {
            self.reflector().grant_allocator(class)?;
            self.expose_serial_constructors(class)?;
        }
        for above in self.universe.program.lineage(class).collect::<Vec<_>>() {
            for hook in HOOKS {
                self.reflector().expose(above, MemberKind::Method, Some(hook), false)?;
            }
            self.reflector().update_mirror(above, abi::class::HAS_SERIAL_HOOKS_LISTED, true.into())?;
            if self.is_serializable(above) {
                self.expose_serial_fields(above, has_own_form)?;
            }
        }
        Ok(())
    }

    fn is_serializable(&self, class: ClassId) -> bool {
        self.universe.program.is_subtype(class, ClassId::SERIALIZABLE)
    }

    fn expose_serial_constructors(&mut self, class: ClassId) -> Result<(), Error> {
        let base =
            self.universe.program.lineage(class).find(|&above| !self.is_serializable(above)).unwrap_or(ClassId::OBJECT);
        let is_external = self
            .universe
            .loaded("java/io/Externalizable")
            .is_some_and(|it| self.universe.program.is_subtype(class, it));
        if &*self.universe.program[base].name == "java/lang/Record" {
            return self.reflector().expose(class, MemberKind::Constructor, Some(CONSTRUCTOR), false);
        }
        let (owner, access) = if is_external { (class, Access::Invoke) } else { (base, Access::Special) };
        self.reflector().list_all(owner, MemberKind::Constructor)?;
        let constructor = self.universe.declared_method(owner, NO_ARG_CONSTRUCTOR)?;
        constructor.map_or(Ok(()), |constructor| self.reflector().grant(Member::Method(constructor), access))
    }

    fn expose_serial_fields(&mut self, class: ClassId, has_own_form: bool) -> Result<(), Error> {
        self.reflector().list_all(class, MemberKind::Field)?;
        for declared in self.reflector().declared(class, MemberKind::Field)?.iter() {
            // `serialPersistentFields` may name a transient field.
            let is_skipped = FieldFlags::from_bits_retain(declared.flags.bits()).contains(FieldFlags::TRANSIENT)
                && self.universe.declared_field(class, "serialPersistentFields", None).is_none();
            if self.name_of(declared.member).starts_with("serial") && declared.flags.contains(MethodFlags::STATIC) {
                self.reflector().grant(declared.member, Access::Read)?;
            } else if !declared.flags.contains(MethodFlags::STATIC) && !is_skipped && !has_own_form {
                self.reflector().grant_all(declared.member)?;
            }
        }
        // The default identifier is a digest of all members.
        if self.universe.declared_field(class, "serialVersionUID", None).is_none() {
            self.reflector().list_all(class, MemberKind::Method)?;
            self.reflector().list_all(class, MemberKind::Constructor)?;
        }
        Ok(())
    }
}
