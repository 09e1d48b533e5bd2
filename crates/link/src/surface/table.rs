//! Writes the surface into the build-time heap, as one of the runtime's `OpenClass`es for each class.
//!
//! A class's members are the *rows* of one string. A row is a letter for its sort, a character for its flags, the name,
//! a dot, the descriptor and another dot. The rows take the class's ports in turn:
//!
//! | Sort | Is | Ports |
//! |---|---|---|
//! | `m` | A method or a constructor | A call |
//! | `s` | One that a defined subtype inherits, or may call on itself | A call without dispatch |
//! | `r`, `w` | A field, final or not | A read, and perhaps a write |
//! | `x` | A member that is not opened, but that a search must not pass by | None |

use cortado_abi::{self as abi, FieldName, MemberKind};
use cortado_classfile::MethodFlags;
use cortado_front::{Front, Port, define_ports, define_shell};
use cortado_image::objects;
use cortado_ir::{ClassId, Constant, MethodId};
use cortado_universe::{Error, Member, Selector, Source, Universe};
use rustc_hash::FxHashSet;

use super::{Openness, Surface, VISIBLE, is_offered, is_sealed, members_of};

/// With the bit for `abstract`, these fit into a character of Latin-1.
const ROW_FLAGS: MethodFlags = VISIBLE
    .union(MethodFlags::PRIVATE)
    .union(MethodFlags::STATIC)
    .union(MethodFlags::FINAL)
    .union(MethodFlags::VARARGS);

#[derive(Default)]
struct Rows {
    text: String,
    ports: Vec<Port>,
    /// Whether a member that a program could use has no row, so that one which is not found may still exist.
    has_gaps: bool,
}

impl Surface {
    /// No code may have been written yet, since type tests depend on the shells.
    pub fn install(&self, front: &mut Front<'_>, checks_assertions: bool) -> Result<(), Error> {
        for class in self.supertypes() {
            if front.universe.is_interface(class) {
                front.universe.claim(class);
            }
        }
        let classes = self.classes.keys().map(|&class| self.describe(front, class)).collect::<Result<Vec<_>, _>>()?;
        let Front { universe, image, .. } = front;
        let component = universe.class(abi::open_class::CLASS)?;
        let is_polymorphic = |member: &Member| matches!(*member, Member::Method(it) if universe.is_polymorphic(it));
        let statics = [
            (abi::surface::HAS_HANDLES, self.members.iter().any(is_polymorphic).into()),
            (abi::surface::CHECKS_ASSERTIONS, checks_assertions.into()),
            (abi::surface::CLASSES, Constant::Object(objects::reference_array(universe, component, &classes)?)),
        ];
        for (name, value) in statics {
            let field = universe.known_field(name)?;
            image.set_static(universe, field, value);
        }
        Ok(())
    }

    /// Makes the class's `OpenClass`.
    fn describe(&self, front: &mut Front<'_>, class: ClassId) -> Result<Constant, Error> {
        front.reflector().prepare_annotation_type(class)?;
        let is_extensible = self.extensible.contains(&class);
        let mut rows = self.declared_rows(&mut front.universe, class)?;
        if is_extensible {
            for method in self.super_calls(&mut front.universe, class)? {
                rows.add(&front.universe, 's', Member::Method(method), &[Port::SuperCall(method)]);
            }
        }
        let has_shell = is_extensible && !front.universe.is_interface(class);
        let shell = has_shell.then(|| define_shell(front, class)).transpose()?;
        let allocator = shell.map(|shell| front.reflector().allocator_action(shell)).transpose()?;
        let has_default_method = is_extensible && !has_shell && has_default_method(&mut front.universe, class)?;
        // A class that is only named needs no initialiser.
        let is_used = has_shell || has_default_method || !rows.ports.is_empty();
        let initializer = if is_used { front.reflector().initializer_action(class)? } else { None };
        let ports = (!rows.ports.is_empty()).then(|| define_ports(front, class, rows.ports)).transpose()?;

        let Front { universe, image, .. } = front;
        let values: [(FieldName, Constant); 9] = [
            (abi::open_class::TYPE, Constant::Object(image.mirror(universe, class)?)),
            (abi::open_class::IS_WHOLE, (!rows.has_gaps).into()),
            (abi::open_class::IS_EXTENSIBLE, is_extensible.into()),
            (abi::open_class::IS_SEALED, is_sealed(universe, class).into()),
            (abi::open_class::HAS_DEFAULT_METHOD, has_default_method.into()),
            (abi::open_class::ALLOCATOR, allocator.into()),
            (abi::open_class::INITIALIZER, initializer.into()),
            (abi::open_class::ROWS, Constant::Object(image.symbol(universe, &rows.text)?)),
            (abi::open_class::PORTS, ports.map(|ports| objects::allocate(universe, ports)).into()),
        ];
        let kind = universe.class(abi::open_class::CLASS)?;
        let object = objects::allocate(universe, kind);
        for (field, value) in values {
            objects::set_named(universe, object, field, value)?;
        }
        Ok(Constant::Object(object))
    }

    fn declared_rows(&self, universe: &mut Universe<'_>, class: ClassId) -> Result<Rows, Error> {
        let mut rows = Rows::default();
        // A superclass's method goes before the default method of a defined interface.
        let is_superclass = !universe.is_interface(class) && self.is_inherited_from(universe, class);
        for member in members_of(universe, class)? {
            let flags = universe.declaration(member).0;
            match member {
                Member::Method(method) if universe.is_polymorphic(method) => {}
                _ if !self.has_port(universe, member)? => {
                    let (hides, is_virtual) =
                        (self.hidden_by(universe, member)?.is_some(), is_virtual(universe, member));
                    let is_usable = is_offered(universe, member);
                    let is_listed = self.classes[&class] == Openness::Whole || is_superclass && is_virtual && !hides;
                    if is_usable && is_listed || hides && !is_virtual {
                        rows.add(universe, 'x', member, &[]);
                    } else {
                        rows.has_gaps |= is_usable && !hides;
                    }
                }
                Member::Method(method) => rows.add(universe, 'm', member, &[Port::Call(method)]),
                Member::Field(field) if flags.contains(MethodFlags::FINAL) => {
                    rows.add(universe, 'r', member, &[Port::Read(field)])
                }
                Member::Field(field) => rows.add(universe, 'w', member, &[Port::Read(field), Port::Write(field)]),
            }
        }
        Ok(rows)
    }

    /// An override is reached through the opened method that it overrides. It needs a port of its own if it gives more
    /// access, or if a defined subtype may have to choose between it and a default method, or may not override it.
    fn has_port(&self, universe: &mut Universe<'_>, member: Member) -> Result<bool, Error> {
        if self.members.contains(&member) {
            return Ok(true);
        }
        let Some(above) = self.hidden_by(universe, member)?.filter(|_| is_virtual(universe, member)) else {
            return Ok(false);
        };
        let [own, overridden] = [member, above].map(|it| universe.declaration(it).0);
        let affects_subtypes = universe.is_interface(universe.member_class(above)) || own.contains(MethodFlags::FINAL);
        Ok(own & VISIBLE != overridden & VISIBLE
            || affects_subtypes && self.is_inherited_from(universe, universe.member_class(member)))
    }

    fn is_inherited_from(&self, universe: &Universe<'_>, class: ClassId) -> bool {
        self.supertypes().any(|it| it == class || universe.program[it].supertypes.contains(&class))
    }

    /// An opened member of a supertype that has the same name and descriptor. Constructors are not inherited.
    fn hidden_by(&self, universe: &mut Universe<'_>, member: Member) -> Result<Option<Member>, Error> {
        for above in universe.program[universe.member_class(member)].supertypes.clone() {
            let found = match member {
                Member::Method(method) if universe.program[method].is_constructor() => None,
                Member::Method(method) => {
                    let (name, descriptor) = universe.signature_of(method);
                    universe.declared_method(above, (&name, &descriptor))?.map(Member::Method)
                }
                Member::Field(_) => {
                    let (name, descriptor) = universe.member_signature(member);
                    universe.declared_field(above, name, Some(descriptor)).map(Member::Field)
                }
            };
            if found.is_some_and(|found| self.members.contains(&found)) {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// What `super` may run in a subtype: a class's opened constructors, and its code for each opened method.
    fn super_calls(&self, universe: &mut Universe<'_>, class: ClassId) -> Result<Vec<MethodId>, Error> {
        let is_interface = universe.is_interface(class);
        let inherited = if is_interface { &[] } else { &universe.program[class].supertypes[..] };
        let (mut methods, mut signatures) = (Vec::new(), FxHashSet::default());
        for holder in [&[class], inherited].concat() {
            for member in members_of(universe, holder)? {
                let Member::Method(method) = member else { continue };
                let target = match universe.program[method].is_constructor() {
                    _ if !self.has_port(universe, member)? => continue,
                    true if holder != class => continue,
                    false if !universe.can_override(method) => continue,
                    false if !is_interface => universe.select(class, Selector { class: holder, method })?,
                    _ => method,
                };
                let has_code =
                    !universe.is_abstract(target) && !matches!(universe.methods[target].source, Source::Throws(_));
                if has_code && signatures.insert(universe.signature_of(target)) {
                    methods.push(target);
                }
            }
        }
        Ok(methods)
    }
}

fn is_virtual(universe: &Universe<'_>, member: Member) -> bool {
    matches!(member, Member::Method(it) if universe.can_override(it) && !universe.program[it].is_constructor())
}

/// Such an interface is initialised with each class that implements it (JVMS 5.5).
fn has_default_method(universe: &mut Universe<'_>, interface: ClassId) -> Result<bool, Error> {
    let methods = universe.members_of(interface, MemberKind::Method)?;
    Ok(methods.iter().any(|&it| !universe.declaration(it).0.intersects(MethodFlags::ABSTRACT | MethodFlags::STATIC)))
}

impl Rows {
    fn add(&mut self, universe: &Universe<'_>, sort: char, member: Member, ports: &[Port]) {
        let ((name, descriptor), flags) = (universe.member_signature(member), universe.declaration(member).0);
        let is_abstract = matches!(member, Member::Method(_)) && flags.contains(MethodFlags::ABSTRACT);
        let packed =
            (flags & ROW_FLAGS).bits() as u8 | if is_abstract { abi::open_class::PACKED_ABSTRACT as u8 } else { 0 };
        self.text.extend([sort, char::from(packed)]);
        self.text.extend([name, ".", descriptor, "."]);
        self.ports.extend(ports);
    }
}
