//! Holds the runtime's patches, and the names in `cortado-abi`, to the JDKs that they are meant for.

use std::path::Path;

use anyhow::Result;
use cortado_abi::{Name, Provided, Service};
use cortado_classfile::Loadable;
use cortado_classpath::{ClassPath, Jdk};
use cortado_universe::{Settings, Universe, optional};

/// Runs `check` on each JDK, with and without threads and defined classes. It returns the faults that it finds.
fn check_each_jdk(check: impl Fn(Universe<'_>) -> Result<Vec<String>>) -> Result<()> {
    for jdk in cortado_testkit::Jdk::installed()?.into_iter().chain(cortado_testkit::Jdk::sampled()?) {
        let class_path = ClassPath::new(Jdk::locate(Some(&jdk.home))?, [] as [&Path; 0])?;
        for variant @ (has_threads, defines_classes) in [(false, false), (true, false), (false, true), (true, true)] {
            let settings = Settings { has_threads, defines_classes, is_component: true, ..Settings::default() };
            let faults = check(Universe::new(&class_path, settings)?)?;
            assert_eq!(faults, [""; 0], "on JDK {}, with threads and defined classes {variant:?}", jdk.version);
        }
    }
    Ok(())
}

#[test]
fn every_patch_finds_its_target() -> Result<()> {
    check_each_jdk(|mut universe| Ok(universe.unmatched_patches()?))
}

#[test]
fn every_name_resolves() -> Result<()> {
    check_each_jdk(|mut universe| {
        let mut faults = Vec::new();
        for (class, name) in cortado_abi::all_names(universe.has_threads) {
            if !resolves(&mut universe, class, name)? {
                faults.push(format!("{class}: {name:?}"));
            }
        }
        Ok(faults)
    })
}

#[test]
fn a_wrong_name_does_not_resolve() -> Result<()> {
    let method = cortado_abi::MethodName { descriptor: "(J)V", ..cortado_abi::faults::ARRAY_SIZE };
    let field = cortado_abi::FieldName { name: "absent", ..cortado_abi::string::VALUE };
    let wrong = [
        ("cortado/runtime/Absent", Name::Class),
        (method.class, Name::Method(method)),
        (field.class, Name::Field(field)),
        (cortado_abi::exposure::CLASS, Name::Int("METHODS", 7)),
    ];
    check_each_jdk(|mut universe| {
        let resolved =
            wrong.iter().filter(|&&(class, name)| !matches!(resolves(&mut universe, class, name), Ok(false)));
        Ok(resolved.map(|wrong| format!("{wrong:?}")).collect())
    })
}

#[test]
fn the_runtime_imports_every_builtin() -> Result<()> {
    check_each_jdk(|mut universe| {
        universe.unmatched_patches()?;
        let imports: Vec<_> = universe.program.methods.values().filter_map(|method| method.import.as_ref()).collect();
        let is_imported = |builtin: &&(&str, &str)| imports.iter().any(|it| (&*it.module, &*it.name) == **builtin);
        Ok(cortado_abi::BUILTINS.iter().filter(|builtin| !is_imported(builtin)).map(|it| format!("{it:?}")).collect())
    })
}

#[test]
fn the_runtime_uses_every_service_and_provided_field() -> Result<()> {
    check_each_jdk(|mut universe| {
        universe.unmatched_patches()?;
        let has_method = |service| universe.methods.values().any(|method| method.service == Some(service));
        let has_field = |provided| universe.fields.values().any(|field| field.provided == Some(provided));
        let services = Service::ALL.iter().filter(|&&service| !has_method(service)).map(|it| format!("{it:?}"));
        // Some of these fields exist only on newer JDKs.
        let is_newest = universe.class_path.jdk().feature_version() >= 25;
        let fields = Provided::ALL.iter().filter(|&&field| is_newest && !has_field(field)).map(|it| format!("{it:?}"));
        Ok(services.chain(fields).collect())
    })
}

fn resolves(universe: &mut Universe<'_>, class: &str, name: Name) -> Result<bool> {
    let Some(class) = optional(universe.class(class))? else { return Ok(false) };
    Ok(match name {
        Name::Class => true,
        Name::Method(method) => optional(universe.find_method(class, method.signature()))?.is_some(),
        Name::Field(field) => universe.find_field(class, field.name, None).is_some(),
        Name::Int(name, value) => {
            let file = universe.classes[class].unit.as_ref().map(|unit| &unit.file);
            let constant = file.and_then(|file| file.field(name, "I")?.constant_value(&file.pool).ok()?);
            matches!(constant, Some(Loadable::Int(actual)) if actual == value)
        }
    })
}
