//! The transfer functions: the fact of each instruction's result, from the facts of its operands.

use cortado_abi as abi;
use cortado_ir::{ClassId, Condition, Constant, Function, Inst, Kind, MethodId, Op, Value};
use cortado_universe::{Error, Tags};
use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Analysis;
use super::calls::Facts;
use crate::fact::{Classes, Fact};
use crate::method_flow::Site;
use crate::supplier::Supplier;

impl<'a, S: Supplier<'a>> Analysis<S> {
    pub(super) fn transfer(&mut self, site: Site, value: Value, function: &Function) -> Result<Fact, Error> {
        let inst = &function[value];
        let state = self.state(site.method);
        let args: Facts = inst.args.iter().map(|arg| state.facts[arg.index()]).collect();
        // A cast needs its class object only if it can fail.
        args.iter()
            .take(if matches!(inst.op, Op::Cast(_)) { 1 } else { usize::MAX })
            .for_each(|&arg| self.include(arg));
        let fact = match inst.op {
            Op::Compare(condition) if function[inst.args[0]].ty.is_reference() => {
                self.compare_references(condition, args[0], args[1])
            }
            Op::Unary(_) | Op::Binary(_) | Op::Compare(_) => {
                let constants = constants(&args);
                constants.and_then(|constants| inst.op.evaluate(&constants, inst.ty)).map_or(Fact::Any, Fact::Constant)
            }
            Op::Caught => Fact::subtypes(self.supplier.universe_mut().class(abi::throwable::CLASS)?, false),
            Op::Narrow => args[0],
            Op::Elements(_) => args[0].non_null(),
            Op::NullCheck | Op::BoundsCheck | Op::ZeroCheck | Op::SizeCheck | Op::StoreCheck => {
                self.check(inst.op, &args)?
            }
            Op::Cast(class) => {
                self.check(inst.op, &args)?;
                let cast = self.filter(site, args[0], class);
                self.pour_widened([args[0]], cast)
            }
            Op::InstanceOf(class) => self.instance_of(site, class, args[0])?,
            Op::Call(method) => self.call_or_fold(site, method, &args)?,
            Op::CallVirtual(selector) => self.call_virtual(site, selector, &args)?,
            Op::Initialize(class) => self.initialize(site, class)?,
            Op::New(class) => {
                let assigned = self.definitely_assigned(site.method, value, class, function)?;
                self.allocate(class, assigned);
                self.sets.instance(class)
            }
            _ => self.access(site, inst, &args, function)?,
        };
        self.include(fact);
        Ok(fact)
    }

    fn access(&mut self, site: Site, inst: &Inst, args: &[Fact], function: &Function) -> Result<Fact, Error> {
        let first = args.first().copied().unwrap_or(Fact::Any);
        let (object, classes) =
            (first.constant().and_then(Constant::object), self.sets.classes(self.supplier.program(), first));
        Ok(match (inst.op, object) {
            (Op::GetField(field), Some(object)) => {
                let fact = self.load_from(site, object, field)?;
                // The read stays if the interpreter has changed the field since the last look.
                let earlier = self.state(site.method).facts[function[site.block].insts[site.index as usize].index()];
                if earlier == Fact::Never || earlier == fact { fact } else { self.load(site, field)? }
            }
            (Op::GetField(field) | Op::GetStatic(field), _) => self.load(site, field)?,
            (Op::SetField(field), _) => {
                let holder = inst.args[0];
                self.heap.fields[field].is_stored = true;
                let is_constructed =
                    self.supplier.program()[site.method].is_constructor() && holder == function.params()[0];
                self.store(field, args[1], !is_constructed && !matches!(function[holder].op, Op::New(_)));
                Fact::Any
            }
            (Op::SetStatic(field), _) => {
                self.store(field, first, true);
                Fact::Any
            }
            (Op::NewArray(kind), _) => {
                self.allocate(ClassId::array_of(kind), 0);
                let class = args
                    .get(1)
                    .map_or(Some(ClassId::array_of(kind)), |mirror| self.supplier.image().mirrored(mirror.constant()?));
                class.map_or(Fact::subtypes(ClassId::array_of(kind), false), |class| self.sets.instance(class))
            }
            (Op::Clone, _) => {
                let fields = self.supplier.program()[ClassId::OBJECT].fields.clone();
                fields.into_iter().for_each(|field| {
                    self.store(field, Fact::Constant(self.supplier.program()[field].ty.zero()), false)
                });
                Fact::of(classes, false)
            }
            (Op::GetClass, _) => classes.map_or(Ok(Fact::Never), |classes| self.class_object(classes))?,
            (Op::ArrayLength | Op::Length, Some(array)) => {
                let array = &self.supplier.program().heap[array];
                self.supplier.program()[array.class]
                    .element_kind()
                    .map_or(Fact::Any, |kind| Fact::Constant(Constant::Int(array.length(kind) as i32)))
            }
            (Op::GetElement(Kind::Reference), _) => classes.map_or(Fact::Never, |arrays| self.elements(site, arrays)),
            (Op::SetElement(Kind::Reference) | Op::FillElements(Kind::Reference), _) => {
                self.store_element(first, args[2]);
                Fact::Any
            }
            (Op::CopyElements(Kind::Reference), _) => {
                let sources = self.sets.classes(self.supplier.program(), args[2]);
                let elements = sources.map_or(Fact::Never, |arrays| self.elements(site, arrays));
                self.store_element(first, elements);
                Fact::Any
            }
            // The runtime's code for monitors may get the object.
            (Op::MonitorEnter, _) => {
                self.pour(first, ClassId::OBJECT);
                Fact::Any
            }
            _ => Fact::Any,
        })
    }

    fn class_object(&mut self, classes: Classes) -> Result<Fact, Error> {
        if let Some(class) = self.sets.only_class(classes) {
            return Ok(Fact::Constant(Constant::Object(self.supplier.mirror(class)?)));
        }
        self.reflect_all(classes);
        // The table of class objects is an `Object[]`.
        self.instantiate(ClassId::array_of(Kind::Reference));
        self.reflect(ClassId::array_of(Kind::Reference));
        let class = self.supplier.universe_mut().class(abi::class::CLASS)?;
        Ok(self.sets.instance(class))
    }

    pub(super) fn array_classes(&self, arrays: Classes) -> Vec<ClassId> {
        match arrays {
            Classes::Exact(set) => self.sets.members(set).to_vec(),
            Classes::Subtypes(bound) => vec![bound],
        }
    }

    /// An element is any member of the component type's pool.
    fn elements(&mut self, site: Site, arrays: Classes) -> Fact {
        self.array_classes(arrays).into_iter().fold(Fact::NULL, |so_far, array| {
            let instances =
                self.instances_of(site, self.supplier.program()[array].component().unwrap_or(ClassId::OBJECT));
            self.join(so_far, Fact::of(instances, true))
        })
    }

    fn compare_references(&mut self, condition: Condition, left: Fact, right: Fact) -> Fact {
        let program = self.supplier.program();
        let excludes = |flow: &Self, fact: Fact, constant: Fact| match (fact, constant.constant()) {
            (Fact::Objects { nullable, .. }, Some(Constant::Null)) => !nullable,
            (Fact::Objects { classes: Classes::Exact(set), .. }, Some(Constant::Object(object))) => {
                !flow.sets.members(set).contains(&program.heap[object].class)
            }
            _ => false,
        };
        match (left.constant(), right.constant()) {
            (Some(left), Some(right)) => Fact::Constant(condition.holds(left, right).into()),
            _ if excludes(self, left, right) || excludes(self, right, left) => {
                Fact::Constant((condition == Condition::Ne).into())
            }
            _ => Fact::Any,
        }
    }

    /// The result of a call of a `@Fold` method, if its arguments are constants and it can run at build time.
    pub(super) fn folded(&mut self, method: MethodId, args: &[Fact]) -> Result<Option<Constant>, Error> {
        let constants = constants(args).filter(|_| self.supplier.universe().methods[method].tags.contains(Tags::FOLD));
        constants.map_or(Ok(None), |constants| self.supplier.fold(method, &constants))
    }

    pub(super) fn call_or_fold(&mut self, site: Site, method: MethodId, args: &[Fact]) -> Result<Fact, Error> {
        match self.folded(method, args)? {
            Some(result) => Ok(Fact::Constant(result)),
            None => self.call(site, method, args),
        }
    }

    fn initialize(&mut self, site: Site, class: ClassId) -> Result<Fact, Error> {
        if let Some(initializer) = self.supplier.initialize(class)? {
            self.load(site, initializer.started)?;
            self.enter(initializer.method, &[])?;
        }
        // Scanning now lets the next read of a static field see the initialiser's value as a constant, and not joined
        // with zero.
        self.scan_heap()?;
        Ok(Fact::Any)
    }
}

fn constants(facts: &[Fact]) -> Option<SmallVec<[Constant; 6]>> {
    facts.iter().map(|fact| fact.constant()).collect()
}
