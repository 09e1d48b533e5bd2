//! Gathers evidence for the policies from the analysis and the front end.

use std::rc::Rc;

use cortado_abi::{self as abi, Demands};
use cortado_analysis::Supplier;
use cortado_front::{ClassLiterals, Front};
use cortado_ir::{Constant, ObjectId};
use cortado_reach::{ClassLiteral, Evidence, HeldClass, Site, XML_FACTORIES};
use cortado_universe::{Error, Universe};
use rustc_hash::FxHashSet;

use crate::supplier::{CodeSupplier, ProgramAnalysis};

#[derive(Default)]
pub struct Gatherer {
    pub evidence: Evidence,
    /// How many of the application's literals, and of the loaded classes, have been gathered.
    strings: usize,
    classes: usize,
    resources: FxHashSet<ObjectId>,
}

impl Gatherer {
    /// Brings the evidence up to date. Returns whether the program does any reflection that needs a guess.
    pub fn gather(&mut self, analysis: &mut ProgramAnalysis<'_>) -> Result<bool, Error> {
        self.evidence.demands = demands(analysis)?;
        let sought = &analysis.supplier.front.reflection.sought;
        if self.evidence.demands.is_empty() && sought.is_empty() && !self.evidence.has_open_entries() {
            return Ok(false);
        }
        self.evidence.sought = sought.iter().cloned().collect();
        self.gather_class_literals(&mut analysis.supplier.front);
        self.gather_user_classes(analysis.supplier.universe());
        self.gather_held_classes(analysis);
        self.gather_texts(analysis);
        let mut factories = XML_FACTORIES.iter().filter_map(|name| analysis.supplier.universe().loaded(name));
        self.evidence.has_xml_factory = factories.any(|factory| analysis.has_instantiated_subtype(factory));
        Ok(true)
    }

    /// Whether one of the user's own classes that have been loaded so far refers to this class.
    pub fn is_used_by_user(&mut self, universe: &Universe<'_>, class: &str) -> bool {
        self.gather_user_classes(universe);
        self.evidence.used_by_user.contains(class)
    }

    fn gather_class_literals(&mut self, front: &mut Front<'_>) {
        for literals in front.take_class_literals() {
            let ClassLiterals { method, user, classes, constants, interface_lists, added_interfaces } = literals;
            let (site, is_in_user_code) = (Site::Method(method), front.universe.is_user_class(user));
            let neighbours: Rc<FxHashSet<ObjectId>> = Rc::new(constants.into_iter().collect());
            for (class, escapes) in classes {
                let literal = ClassLiteral { site, is_in_user_code, escapes, neighbours: neighbours.clone() };
                self.evidence.add_class_literal(class, literal);
            }
            for interfaces in interface_lists {
                self.evidence.interface_lists.entry(interfaces).or_insert(method);
            }
            if !added_interfaces.is_empty() {
                self.evidence.added_interfaces.entry(added_interfaces).or_insert(method);
            }
        }
        for (user, class) in std::mem::take(&mut front.reflection.annotation_literals) {
            if !front.universe.is_in_java_base(user) {
                let (site, is_in_user_code) = (Site::Annotation(user), front.universe.is_user_class(user));
                let literal = ClassLiteral { site, is_in_user_code, escapes: true, neighbours: Rc::default() };
                self.evidence.add_class_literal(class, literal);
            }
        }
    }

    fn gather_user_classes(&mut self, universe: &Universe<'_>) {
        let new = universe.classes.iter().skip(std::mem::replace(&mut self.classes, universe.classes.len()));
        for unit in new.filter(|&(class, _)| universe.is_user_class(class)).filter_map(|(_, info)| info.unit.as_ref()) {
            let names = (1..unit.file.pool.count()).filter_map(|index| unit.file.pool.class_name(index).ok());
            self.evidence.used_by_user.extend(names.map(String::from));
        }
    }

    fn gather_held_classes(&mut self, analysis: &ProgramAnalysis<'_>) {
        let CodeSupplier { front, evaluator, .. } = &analysis.supplier;
        let mirrors = front.universe.loaded(abi::class::CLASS).map_or(&[][..], |class| analysis.objects_of(class));
        let classes = mirrors.iter().filter_map(|&mirror| front.image.mirrored(Constant::Object(mirror)));
        let held = classes.map(|class| HeldClass {
            class,
            is_instantiated: analysis.is_instantiated(class),
            is_initialized: evaluator.is_initialized(class) || front.universe.program[class].initializer.is_some(),
        });
        self.evidence.held = held.collect();
    }

    fn gather_texts(&mut self, analysis: &ProgramAnalysis<'_>) {
        let (universe, image) = (analysis.supplier.universe(), analysis.supplier.image());
        let literals = &analysis.literals().of_application;
        for &string in &literals[std::mem::replace(&mut self.strings, literals.len())..] {
            let text = image.text(universe, Constant::Object(string)).unwrap_or_default();
            if !analysis.supplier.is_left_out(|| Some(&text)) {
                self.evidence.add_string(string, &text);
            }
        }
        for (path, array, _) in image.resources().filter(|&(_, array, is_jdks)| !is_jdks && analysis.is_included(array))
        {
            if self.resources.insert(array) && !analysis.supplier.is_left_out(|| Some(path)) {
                self.evidence.add_resource(array, path, &universe.program.heap[array].data);
            }
        }
    }
}

fn demands(analysis: &mut ProgramAnalysis<'_>) -> Result<Demands, Error> {
    let mut demands = Demands::empty();
    if analysis.supplier.universe().loaded(abi::demands::CLASS).is_some() {
        for (demand, signal) in Demands::SIGNALS {
            let method = analysis.supplier.universe_mut().known_method(signal)?;
            demands.set(demand, analysis.is_reached(method));
        }
    }
    Ok(demands)
}
