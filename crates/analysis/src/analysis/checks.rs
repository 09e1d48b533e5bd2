//! Decides checks and type tests from facts, and links the runtime's code for those that stay undecided.

use cortado_abi as abi;
use cortado_ir::{ClassId, Constant, DispatchId, MethodId, Op};
use cortado_universe::Error;

use super::Analysis;
use super::calls::Facts;
use crate::fact::{Classes, Fact};
use crate::method_flow::Site;
use crate::supplier::Supplier;

impl<'a, S: Supplier<'a>> Analysis<S> {
    /// `Some(true)` if a check always passes, and `Some(false)` if it always fails.
    pub(super) fn verdict(&mut self, check: Op, args: &[Fact]) -> Option<bool> {
        let integer = |index: usize| args[index].constant().and_then(Constant::integer);
        let program = self.supplier.program();
        match check {
            Op::NullCheck if args[0] == Fact::NULL => Some(false),
            Op::NullCheck => (!args[0].is_nullable()).then_some(true),
            Op::BoundsCheck => Some((0..integer(1)?).contains(&integer(0)?)),
            Op::ZeroCheck => Some(integer(0)? != 0),
            Op::SizeCheck => Some(integer(0)? >= 0),
            // A cast without a class object is one that the front end knows to pass.
            Op::Cast(_) if args[1] == Fact::NULL => Some(true),
            Op::Cast(class) => self.sets.conforms(program, args[0], class).then_some(true),
            _ if args[1] == Fact::NULL => Some(true),
            _ => {
                let arrays = self.sets.classes(program, args[0])?;
                let takes = |&array: &ClassId| {
                    let is_exact = matches!(arrays, Classes::Exact(_)) || self.supplier.universe().is_final(array);
                    is_exact
                        && program[array]
                            .component()
                            .filter(|&component| !self.supplier.universe().is_claimed(component))
                            .is_some_and(|component| self.sets.conforms(program, args[1], component))
                };
                self.array_classes(arrays).iter().all(takes).then_some(true)
            }
        }
    }

    pub(super) fn check(&mut self, check: Op, args: &[Fact]) -> Result<Fact, Error> {
        let verdict = self.verdict(check, args);
        if verdict != Some(true) {
            args.iter().for_each(|&arg| self.include(arg));
            let in_java =
                if matches!(check, Op::Cast(_) | Op::StoreCheck) { self.reference_array_check(check)? } else { None };
            match (in_java, check.fault()) {
                (Some(method), _) => self.enter_type_check(method, args)?,
                (None, Some(fault)) => {
                    let thrower = self.supplier.universe_mut().known_method(abi::fault_thrower(fault))?;
                    self.supplier.program_mut().faults[fault as usize] = Some(thrower);
                    // The optimiser moves and merges checks, so the thrower must not be specialised to the constants of
                    // one.
                    let general: Facts = args.iter().map(|&arg| self.without_constant(arg)).collect();
                    self.enter_type_check(thrower, if fault.takes_arguments() { &general } else { &[] })?;
                }
                (None, None) => {}
            }
        }
        Ok(if verdict == Some(false) { Fact::Never } else { Fact::Any })
    }

    fn without_constant(&mut self, fact: Fact) -> Fact {
        self.sets.classes(self.supplier.program(), fact).map_or(Fact::Any, |classes| Fact::of(Some(classes), false))
    }

    /// What is left of `fact` after a cast to `class`.
    pub(super) fn filter(&mut self, site: Site, fact: Fact, class: ClassId) -> Fact {
        let program = self.supplier.program();
        let classes = match fact {
            _ if self.sets.conforms(program, fact, class) => return fact,
            Fact::Objects { classes: Classes::Exact(set), .. } => {
                let mut members = self.sets.members(set).to_vec();
                members.retain(|&member| program.is_subtype(member, class));
                self.sets.exact(&members)
            }
            Fact::Objects { classes: Classes::Subtypes(bound), .. } => {
                let is_open =
                    |class| self.supplier.universe().is_interface(class) || program[class].is_reference_array();
                let may_overlap = program.is_subtype(class, bound) || is_open(bound) || is_open(class);
                if may_overlap { self.instances_of(site, class) } else { None }
            }
            _ => None,
        };
        Fact::of(classes, fact.is_nullable())
    }

    pub(super) fn instance_of(&mut self, site: Site, class: ClassId, fact: Fact) -> Result<Fact, Error> {
        if self.filter(site, fact, class).non_null() == Fact::Never {
            return Ok(Fact::Constant(false.into()));
        }
        if self.sets.conforms(self.supplier.program(), fact, class) {
            return Ok(if fact.is_nullable() { Fact::Any } else { Fact::Constant(true.into()) });
        }
        if let Some(method) = self.reference_array_check(Op::InstanceOf(class))? {
            let mirror = Fact::Constant(Constant::Object(self.supplier.mirror(class)?));
            self.include(mirror);
            self.enter_type_check(method, &[fact, mirror])?;
        }
        Ok(Fact::Any)
    }

    /// Whether an interface call needs an explicit check, since a receiver may not implement the interface and then has
    /// no target.
    pub(super) fn may_lack_interface(&self, receivers: Classes, selector: DispatchId) -> bool {
        let class = self.supplier.universe().selectors[selector].class;
        self.supplier.universe().is_interface(class)
            && matches!(receivers, Classes::Subtypes(bound) if !self.supplier.program().is_subtype(bound, class))
    }

    pub(super) fn interface_check(&mut self) -> Result<MethodId, Error> {
        self.supplier.universe_mut().known_method(abi::type_checks::REQUIRE_INTERFACE)
    }

    /// The runtime's method for a check on arrays of references, whose classes have no numbers to test.
    pub(super) fn reference_array_check(&mut self, op: Op) -> Result<Option<MethodId>, Error> {
        let name = match op {
            Op::Cast(class) | Op::InstanceOf(class) if self.supplier.program().numbered_as(class) == class => {
                return Ok(None);
            }
            Op::Cast(_) => abi::type_checks::CHECK_CAST,
            Op::InstanceOf(_) => abi::type_checks::IS_INSTANCE,
            _ => abi::type_checks::CHECK_STORE,
        };
        self.supplier.universe_mut().known_method(name).map(Some)
    }
}
