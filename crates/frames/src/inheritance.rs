//! Whether a class fits its supertypes (JVMS 5.3.5, and the rules on `final` of 4.10.1).

use cortado_classfile::{ClassFile, ClassFlags, Method, MethodFlags};
use rustc_hash::FxHashSet;

use crate::error::require;
use crate::lattice::Name;
use crate::limits::HIERARCHY_DEPTH;
use crate::symbols::Symbols;
use crate::{Result, syntax, versions};

pub(crate) fn check(symbols: &mut Symbols<'_>) -> Result<()> {
    let class = symbols.class;
    check_cycles(symbols)?;
    let superclass = (class.super_index != 0).then_some((class.super_index, false));
    for (index, is_implemented) in class.interface_indices.iter().map(|&index| (index, true)).chain(superclass) {
        let name = symbols.class(index)?;
        let Some((parent, _)) = symbols.lattice.load(name) else { continue };
        let is_interface = parent.flags.contains(ClassFlags::INTERFACE);
        if is_implemented {
            require!(is_interface, Inheritance, "it implements {}, which is not an interface", parent.name);
        } else {
            require!(!is_interface, Inheritance, "it extends {}, which is an interface", parent.name);
            let is_final = parent.flags.contains(ClassFlags::FINAL);
            require!(!is_final, Inheritance, "it extends {}, which is final", parent.name);
        }
        let is_visible = parent.flags.contains(ClassFlags::PUBLIC) || shares_package(parent, class);
        require!(is_visible, Inheritance, "{} is in another package, and is not public", parent.name);
        require!(permits(parent, class), Inheritance, "{} is sealed, and does not permit it", parent.name);
    }
    check_overrides(symbols)
}

fn shares_package(a: &ClassFile<'_>, b: &ClassFile<'_>) -> bool {
    syntax::package(&a.name) == syntax::package(&b.name)
}

fn permits(parent: &ClassFile<'_>, child: &ClassFile<'_>) -> bool {
    parent.version.major < versions::JAVA_17 || parent.permits(&child.name).unwrap_or(true)
}

/// Visits all supertypes, as loading the class would.
fn check_cycles(symbols: &mut Symbols<'_>) -> Result<()> {
    let (mut pending, mut seen) = (vec![(symbols.this, 0)], FxHashSet::default());
    while let Some((name, depth)) = pending.pop() {
        require!(depth <= HIERARCHY_DEPTH, Limit, "the class hierarchy is more than {HIERARCHY_DEPTH} deep");
        let Some((class, super_name)) = symbols.lattice.load(name) else { continue };
        let interfaces =
            class.interface_indices.iter().filter_map(|&index| syntax::class_name(&class.pool, index).ok());
        for parent in interfaces.map(|text| symbols.lattice.intern(text)).chain(super_name).collect::<Vec<Name>>() {
            require!(parent != symbols.this, Inheritance, "it is its own supertype, by way of {}", class.name);
            pending.extend(seen.insert(parent).then_some((parent, depth + 1)));
        }
    }
    Ok(())
}

fn check_overrides(symbols: &mut Symbols<'_>) -> Result<()> {
    let class = symbols.class;
    let is_virtual = |method: &&Method<'_>| !method.flags.intersects(MethodFlags::PRIVATE | MethodFlags::STATIC);
    let own: FxHashSet<_> = class.methods.iter().filter(is_virtual).map(|it| (&*it.name, &*it.descriptor)).collect();
    for name in symbols.lattice.ancestry(symbols.this).skip(1).collect::<Vec<_>>() {
        let Some((ancestor, _)) = symbols.lattice.load(name) else { break };
        for method in ancestor.methods.iter().filter(|it| it.flags.contains(MethodFlags::FINAL)).filter(is_virtual) {
            let is_visible = method.flags.intersects(MethodFlags::PUBLIC | MethodFlags::PROTECTED)
                || shares_package(ancestor, class);
            let (name, descriptor) = (&*method.name, &*method.descriptor);
            let overrides = is_visible && own.contains(&(name, descriptor));
            require!(!overrides, Inheritance, "it overrides {}.{name}{descriptor}, which is final", ancestor.name);
        }
    }
    Ok(())
}
