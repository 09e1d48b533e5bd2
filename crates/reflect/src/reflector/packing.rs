//! Puts lists into the member table, and their accessors into switches, once the program can use them.

use cortado_abi::{self as abi, Access, FieldName, MemberKind};
use cortado_classfile::MethodFlags;
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, Kind, MethodId, ObjectId, Role};
use cortado_universe::{Error, Member, Source, class_names};
use itertools::Itertools;

use super::Reflector;
use crate::packing::{Entry, List, Switch, holder_order};
use crate::reflection::Stub;
use crate::table::{Shape, Table, Token, is_plain};

/// From about this many members on, the table saves more than the code that decodes it takes.
const WORTH_A_TABLE: usize = 400;
/// Engines compile a function as a whole on its first call.
const MAX_CASES: usize = 256;

impl Reflector<'_, '_> {
    /// Gives the program a member table if that pays, now that policies are about to complete these lists.
    pub fn expect_lists(&mut self, lists: impl IntoIterator<Item = List>) -> Result<(), Error> {
        if self.reflection.packing.is_on {
            return Ok(());
        }
        let mut count = self.reflection.guessed_members;
        for (class, kind) in lists {
            count += self.declared(class, kind)?.len();
        }
        if count >= WORTH_A_TABLE {
            self.reflection.packing.is_on = true;
            // An empty table lets the analysis reach the code that decodes it.
            self.set_switches()?;
            self.set_table(self.reflection.table(&self.universe.program, |_| false))?;
        }
        Ok(())
    }

    /// Adds generic signatures to the table, from the next packing of each list on.
    pub fn pack_signatures(&mut self) {
        let packing = &mut self.reflection.packing;
        if !std::mem::replace(&mut packing.has_signatures, true) {
            packing.entries.clear();
            packing.waiting_lists.extend(packing.lists.keys().copied());
        }
    }

    /// Puts the listed members of a waiting list into the table. Returns the objects that the new ones refer to.
    pub fn pack_list(&mut self, list @ (class, kind): List) -> Result<Vec<ObjectId>, Error> {
        let (mut members, mut referents) = (Vec::new(), Vec::new());
        for (position, declared) in self.declared(class, kind)?.iter().enumerate() {
            let member = declared.member;
            members.extend(self.is_listed(declared).then_some(member));
            if !self.is_listed(declared) || self.reflection.packing.entries.contains_key(&member) {
                continue;
            }
            let shape = self.shape(member)?;
            match &shape {
                Some(shape) => {
                    referents.push(shape.attributes);
                    for class in shape.classes() {
                        referents.push(self.image.mirror(self.universe, class)?);
                    }
                }
                None => referents.push(self.root(member)?),
            }
            let packing = &mut self.reflection.packing;
            let shape = shape.map(|shape| packing.shapes.insert_full(shape).0);
            let entry = Entry { position, modifiers: declared.flags.bits(), name: declared.name, shape };
            packing.entries.insert(member, entry);
        }
        self.reflection.packing.lists.insert(list, members);
        self.reflection.packing.waiting_lists.swap_remove(&list);
        self.reflection.changes += 1;
        Ok(referents)
    }

    /// `None` if the table cannot describe the member.
    fn shape(&mut self, member: Member) -> Result<Option<Shape>, Error> {
        let (class, (_, attributes)) = (self.universe.member_class(member), self.universe.declaration(member));
        let signature = self.universe.signature_text(class, attributes);
        let is_plain = is_plain(self.universe.member_signature(member).0) && signature.as_deref().is_none_or(is_plain);
        let types = self.universe.member_types(member).filter(|_| is_plain);
        let Some((&ty, parameters)) = types.as_ref().and_then(|types| types.split_last()) else { return Ok(None) };
        let signature = signature.filter(|_| self.reflection.packing.has_signatures).unwrap_or_default();
        Ok(Some(Shape {
            ty,
            parameters: parameters.to_vec(),
            thrown: self.thrown_classes(class, attributes),
            attributes: self.attributes_object(class, attributes)?,
            signature: self.tokens(&signature),
        }))
    }

    fn tokens(&mut self, signature: &str) -> Vec<Token> {
        let (mut tokens, mut rest) = (Vec::new(), signature);
        for name in class_names(signature) {
            let Some(class) = self.universe.described_class(&name) else { continue };
            self.reflection.mention(class);
            if let Some((before, after)) = rest.split_once(&format!("L{}", self.universe.program[class].name)) {
                tokens.extend(before.bytes().map(Token::Character).chain([Token::Class(class)]));
                rest = after;
            }
        }
        tokens.extend(rest.bytes().map(Token::Character));
        tokens
    }

    /// Gives a case to each waiting grant of a member in the table, if it is for one of these ways of access.
    pub fn pack_grants(&mut self, used: &[Access]) -> Result<(), Error> {
        let (universe, packing) = (&*self.universe, &mut self.reflection.packing);
        let is_due = |(member, access): &mut _| used.contains(access) && packing.entries.contains_key(member);
        let mut due: Vec<(Member, Access)> = packing.waiting_grants.extract_if(.., is_due).collect();
        if due.is_empty() {
            return Ok(());
        }
        due.sort_by_cached_key(|&(member, _)| {
            let holder = holder_order(&universe.program, universe.member_class(member));
            (holder, universe.member_kind(member).map(MemberKind::number), packing.entries[&member].position)
        });
        for &access in used {
            let members = due.iter().filter(|grant| grant.1 == access).map(|grant| grant.0).collect_vec();
            members.chunks(MAX_CASES).try_for_each(|members| self.define_switch(access, members))?;
        }
        self.set_switches()
    }

    fn define_switch(&mut self, access: Access, members: &[Member]) -> Result<(), Error> {
        let (index, overridden) = (self.reflection.packing.switches.len(), access.switch());
        let base = self.universe.class(overridden.class)?;
        let object = self.stub_object(base, overridden, Stub::Switch(index))?;
        let mut cases = Vec::new();
        for &member in members {
            let method = self.define_case(self.universe.program.heap[object].class, member, access)?;
            self.reflection.packing.cases.insert((member, access), (index, method));
            cases.push((member, method));
        }
        self.reflection.packing.switches.push(Switch { object, access, cases });
        Ok(())
    }

    /// A case takes the receiver and the operand of its switch, and leaves its result for the switch to box.
    fn define_case(&mut self, switch: ClassId, member: Member, access: Access) -> Result<MethodId, Error> {
        let types = self.universe.member_types(member).unwrap_or_default();
        let result = match (access, types.last()) {
            (Access::Write, _) => ClassId::VOID,
            (Access::Invoke, _) if self.universe.member_kind(member) == Some(MemberKind::Constructor) => {
                ClassId::OBJECT
            }
            (_, Some(&ty)) if self.universe.program[ty].kind() != Some(Kind::Reference) => ty,
            _ => ClassId::OBJECT,
        };
        let descriptor = format!("(Ljava/lang/Object;Ljava/lang/Object;){}", self.universe.descriptor_of(result));
        let source = Source::Stub(self.reflection.stubs.push(Stub::Case(member, access)));
        let method = self.universe.define_unlisted(switch, ("use", &descriptor), MethodFlags::STATIC, source)?;
        self.universe.program.methods[method].role = Role::Cold;
        Ok(method)
    }

    fn set_switches(&mut self) -> Result<(), Error> {
        let switches = self.reflection.packing.switches.iter().map(|switch| switch.object).collect_vec();
        self.set_objects(abi::member_table::SWITCHES, abi::switch::CLASS, &switches)
    }

    /// Gives the program this table in place of the one that it has. Returns whether the two differ.
    pub fn set_table(&mut self, table: Table) -> Result<bool, Error> {
        if table == self.reflection.packing.written {
            return Ok(false);
        }
        for (field, classes) in [(abi::member_table::HOLDERS, &table.holders), (abi::member_table::TYPES, &table.types)]
        {
            let array = self.image.class_array(self.universe, classes)?;
            self.set_static(field, array)?;
        }
        self.set_objects(abi::member_table::STRINGS, abi::string::CLASS, &table.strings)?;
        self.set_objects(abi::member_table::ROOTS, abi::accessible_object::CLASS, &table.roots)?;
        self.set_objects(abi::member_table::ATTRIBUTES, abi::member_attributes::CLASS, &table.attributes)?;
        let bytes = objects::byte_array(self.universe, table.bytes.clone());
        self.set_static(abi::member_table::BYTES, bytes)?;
        self.reflection.packing.written = table;
        Ok(true)
    }

    fn set_objects(&mut self, field: FieldName, component: &str, elements: &[ObjectId]) -> Result<(), Error> {
        let (component, elements) = (self.universe.class(component)?, elements.iter().copied().map(Constant::Object));
        let array = objects::reference_array(self.universe, component, &elements.collect_vec())?;
        self.set_static(field, Constant::Object(array))
    }
}
