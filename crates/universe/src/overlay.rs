//! An index of the user's annotations that change classes: `@Replace`, `@Partial`, `@Import` and `@WasmTextCode`.
//!
//! A class with `@Partial` or `@Replace` ceases to exist: wherever the inputs name it, they mean its target.

use std::rc::Rc;

use cortado_classpath::ClassPath;
use cortado_ir::MethodId;
use rustc_hash::FxHashMap;

use crate::declarations::{DeclarationId, Declarations, Directive, scan, split_method};
use crate::error::Error;
use crate::unit::Renames;

#[derive(Default)]
pub(crate) struct Overlay {
    pub declarations: Rc<Declarations>,
    /// The declarations that change each class, in the order in which they apply.
    pub by_target: FxHashMap<String, Vec<DeclarationId>>,
    pub renames: Option<Rc<Renames>>,
    /// Maps each class that `@Replace` replaces whole to the class whose file is loaded instead.
    stand_ins: FxHashMap<String, String>,
    /// The declaration of the factory that replaces each constructor.
    pub factories: FxHashMap<MethodId, DeclarationId>,
}

/// The changes to one class, in the order in which they are made.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Step {
    Merge,
    Import,
    Replace,
}

impl Overlay {
    pub fn read(class_path: &ClassPath) -> Result<Self, Error> {
        let declarations = Rc::new(scan(class_path)?);
        let mut overlay = Overlay { declarations: declarations.clone(), ..Overlay::default() };
        let mut renames = Renames::default();
        let mut replaced = FxHashMap::default();
        for declaration in declarations.values() {
            if let Directive::Replace(target) = &declaration.directive
                && let Some(other) = replaced.insert(target, declaration)
            {
                return Err(declaration.error(format!("{target} is replaced by {} too", other.subject())));
            }
            if let (Directive::Replace(target) | Directive::Partial(target), None) =
                (&declaration.directive, &declaration.method)
            {
                renames.insert(declaration.class.clone(), target.replace('.', "/"));
            }
        }
        overlay.renames = (!renames.is_empty()).then(|| Rc::new(renames));
        let mut changes = Vec::new();
        for (index, declaration) in declarations.iter() {
            let own = overlay.renamed(&declaration.class).to_owned();
            match (&declaration.directive, &declaration.method) {
                (Directive::Replace(_), None) => _ = overlay.stand_ins.insert(own, declaration.class.clone()),
                (Directive::Partial(_), _) => changes.push((Step::Merge, own, index)),
                (Directive::Import { .. } | Directive::Text(_), _) => changes.push((Step::Import, own, index)),
                (Directive::Replace(target), _) => {
                    let malformed =
                        || declaration.error(format!("@Replace needs a method like a/B.m(I)V, not {target}"));
                    changes.push((Step::Replace, split_method(target).ok_or_else(malformed)?.0, index));
                }
                _ => {}
            }
        }
        changes.sort();
        changes.into_iter().for_each(|(_, target, index)| overlay.by_target.entry(target).or_default().push(index));
        Ok(overlay)
    }

    pub fn renamed<'n>(&'n self, class: &'n str) -> &'n str {
        self.renames.as_ref().and_then(|renames| renames.get(class)).map_or(class, String::as_str)
    }

    /// The class whose file is loaded for `class`: its replacement, or else itself.
    pub fn stand_in<'n>(&'n self, class: &'n str) -> &'n str {
        self.stand_ins.get(class).map_or(class, String::as_str)
    }

    /// Whether `@Replace` or `@Partial` moves code into the class. That code keeps the access rights of its old class.
    pub fn moves_code_into(&self, class: &str) -> bool {
        let moves_code = |&index: &DeclarationId| {
            matches!(self.declarations[index].directive, Directive::Replace(_) | Directive::Partial(_))
        };
        self.stand_ins.contains_key(class) || self.by_target.get(class).is_some_and(|all| all.iter().any(moves_code))
    }
}
