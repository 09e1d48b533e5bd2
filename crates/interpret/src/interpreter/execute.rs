//! Executes the IR on the build-time heap.

use std::ops::Range;

use cortado_abi as abi;
use cortado_image::objects;
use cortado_ir::{Block, ClassId, Constant, ExitKind, Function, Inst, Kind, MethodId, ObjectId, Op, Value};
use cortado_universe::Tags;
use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Interpreter;
use crate::stop::Stop;

/// The placeholder result of a void instruction.
const NOTHING: Constant = Constant::Int(0);
/// Allocating or copying this many bytes costs one step.
const BYTES_PER_STEP: usize = 8;
/// Setting up this many values of a new frame costs one step.
const VALUES_PER_STEP: usize = 8;
const ILL_TYPED: Stop = Stop::Refused("it is ill-typed");

type Arguments = SmallVec<[Constant; 6]>;

/// Puts the values of `used` into `buffer`.
#[inline]
fn read<'b>(values: &[Constant], used: &[Value], buffer: &'b mut Arguments) -> &'b [Constant] {
    buffer.clear();
    used.iter().for_each(|value| buffer.push(values[value.index()]));
    buffer
}

impl Interpreter<'_, '_> {
    pub fn call(&mut self, method: MethodId, args: &[Constant]) -> Result<Constant, Stop> {
        let (info, depth) = (&self.front.universe.methods[method], self.calls.len());
        let (tags, service) = (info.tags, info.service);
        self.calls.push(method);
        if tags.contains(Tags::RUNTIMEONLY) {
            return Err(Stop::Refused("it depends on the run"));
        }
        let actor = self.actor;
        self.actor = actor.filter(|_| !tags.intersects(Tags::CACHE | Tags::FOLD));
        let outcome = match service {
            Some(service) => self.serve(service, args),
            None => match self.front.body(method)? {
                Some(function) => self.execute(&function, args),
                None => Err(Stop::Refused("it calls the host")),
            },
        };
        self.actor = actor;
        if outcome.is_ok() {
            self.calls.truncate(depth);
        }
        outcome
    }

    fn execute(&mut self, function: &Function, args: &[Constant]) -> Result<Constant, Stop> {
        self.spend(function.values.len() / VALUES_PER_STEP)?;
        let depth = self.calls.len();
        let initial = |inst: &Inst| if let Op::Const(constant) = inst.op { constant } else { NOTHING };
        let mut values: Vec<Constant> = function.values.values().map(initial).collect();
        let (mut block, mut args, mut landing) = (Block::ENTRY, Arguments::from_slice(args), None);
        loop {
            let data = &function[block];
            self.spend(data.insts.len() + 1)?;
            data.params.iter().zip(&args).for_each(|(param, &arg)| values[param.index()] = arg);

            let outcome = self.run_block(function, block, &mut values, &mut args);
            let arg = data.exit.arg.map_or(NOTHING, |arg| values[arg.index()]);
            let edge = outcome.and_then(|()| match data.exit.kind {
                ExitKind::Jump | ExitKind::Try => Ok(data.exit.edges.first()),
                ExitKind::Branch | ExitKind::Switch(_) => {
                    Ok(Some(&data.exit.edges[data.exit.taken(arg.int().ok_or(ILL_TYPED)?)]))
                }
                ExitKind::Return => Ok(None),
                ExitKind::Throw => Err(Stop::Throw(object(arg)?)),
                ExitKind::Unreachable => Err(ILL_TYPED),
            });
            match (edge, landing.take()) {
                (Ok(None), _) => return Ok(arg),
                (Ok(Some(edge)), _) => {
                    landing = (data.exit.kind == ExitKind::Try).then(|| data.exit.edges[1].target);
                    block = edge.target;
                    read(&values, &edge.args, &mut args);
                }
                (Err(Stop::Throw(exception)), Some(handler)) => {
                    self.calls.truncate(depth);
                    values[function[handler].insts[0].index()] = Constant::Object(exception);
                    block = handler;
                }
                (Err(stop), _) => return Err(stop),
            }
        }
    }

    /// Runs the instructions of a block. `buffer` only saves allocating.
    fn run_block(
        &mut self,
        function: &Function,
        block: Block,
        values: &mut [Constant],
        buffer: &mut Arguments,
    ) -> Result<(), Stop> {
        for &value in &function[block].insts {
            let inst = &function[value];
            let operand = |index: usize| values[inst.args[index].index()];
            // The commonest operations come first, since `operate` costs more to enter than they do to run.
            values[value.index()] = match inst.op {
                Op::Binary(binary) => binary.evaluate(operand(0), operand(1)).ok_or(ILL_TYPED)?,
                Op::Compare(condition) => condition.holds(operand(0), operand(1)).into(),
                Op::Narrow | Op::Elements(_) => operand(0),
                Op::NullCheck if operand(0) != Constant::Null => continue,
                Op::BoundsCheck if is_in_bounds(operand(0), operand(1)) => continue,
                Op::Caught | Op::MonitorEnter | Op::MonitorExit => continue,
                Op::GetField(field) => self.get_field(object(operand(0))?, field)?,
                Op::ArrayLength | Op::Length => self.length(object(operand(0))?)?,
                Op::GetElement(kind) => self.element(object(operand(0))?, kind, operand(1).int().ok_or(ILL_TYPED)?)?,
                _ => self.operate(inst, read(values, &inst.args, buffer))?,
            };
        }
        Ok(())
    }

    fn operate(&mut self, inst: &Inst, args: &[Constant]) -> Result<Constant, Stop> {
        use Constant::{Int, Null};
        match (inst.op, args) {
            (Op::Unary(_) | Op::Select, _) => inst.op.evaluate(args, inst.ty).ok_or(ILL_TYPED),
            (Op::NullCheck, &[value]) => self.require(value != Null, inst.op, &[]),
            (Op::BoundsCheck, &[index, length]) => self.require(is_in_bounds(index, length), inst.op, args),
            (Op::ZeroCheck, &[divisor]) => self.require(!divisor.is_zero(), inst.op, &[]),
            (Op::SizeCheck, &[Int(length)]) => self.require(length >= 0, inst.op, args),
            (Op::Cast(class), &[value, _]) => {
                self.require(value == Null || self.is_instance(value, class), inst.op, args).map(|_| value)
            }
            (Op::StoreCheck, &[array, value]) => {
                let component = self.front.universe.program[self.class_of(array)?].component().ok_or(ILL_TYPED)?;
                if value == Null || self.is_instance(value, component) {
                    Ok(NOTHING)
                } else {
                    Err(Stop::Refused("a store fails"))
                }
            }
            (Op::InstanceOf(class), &[value]) => Ok(self.is_instance(value, class).into()),
            (Op::GetClass, &[value]) => {
                let class = self.class_of(value)?;
                Ok(Constant::Object(self.front.image.mirror(&mut self.front.universe, class)?))
            }
            (Op::SetField(field), &[holder, value]) => self.set_field(object(holder)?, field, value).map(|()| NOTHING),
            (Op::GetStatic(field), _) => self.get_static(field),
            (Op::SetStatic(field), &[value]) => self.set_static(field, value).map(|()| NOTHING),
            (Op::Call(method), _) => self.call(method, args),
            (Op::CallVirtual(selector), _) => {
                let method =
                    self.front.universe.select(self.class_of(args[0])?, self.front.universe.selectors[selector])?;
                self.call(method, args)
            }
            (Op::Initialize(class), _) => self.initialize(class).map(|()| NOTHING),
            (Op::Memory(_) | Op::ClassNumber, _) => Err(Stop::Refused("it depends on the run")),
            (Op::New(class), _) => self.new_object(class),
            (Op::Clone, &[original]) => self.clone_object(object(original)?),
            _ => self.operate_on_array(inst.op, args),
        }
    }

    fn operate_on_array(&mut self, op: Op, args: &[Constant]) -> Result<Constant, Stop> {
        use Constant::{Int, Object};
        match (op, args) {
            (Op::NewArray(kind), &[Int(length), ..]) => {
                let class =
                    args.get(1).map_or(Some(ClassId::array_of(kind)), |&mirror| self.front.image.mirrored(mirror));
                let bytes = usize::try_from(length).map_err(|_| ILL_TYPED)? * kind.size();
                self.spend(bytes / BYTES_PER_STEP)?;
                let array = objects::allocate_array(&mut self.front.universe, class.ok_or(ILL_TYPED)?, vec![0; bytes]);
                return Ok(self.adopt(array));
            }
            (Op::SetElement(kind), &[Object(array), Int(index), value]) => self.fill(array, kind, index, 1, value)?,
            (Op::FillElements(kind), &[Object(array), Int(index), value, Int(count)]) => {
                self.fill(array, kind, index, count, value)?
            }
            (Op::CopyElements(kind), &[Object(target), Int(to), Object(source), Int(from), Int(count)]) => {
                self.check_readable(source)?;
                let (from, to) = (self.bytes(source, kind, from, count)?, self.bytes(target, kind, to, count)?);
                self.before_writing(target, to.clone())?;
                let copied = self.front.universe.program.heap[source].data[from].to_vec();
                self.front.universe.program.heap[target].data[to].copy_from_slice(&copied);
            }
            _ => return Err(ILL_TYPED),
        }
        Ok(NOTHING)
    }

    fn length(&self, array: ObjectId) -> Result<Constant, Stop> {
        let program = &self.front.universe.program;
        let kind = program[program.heap[array].class].element_kind().ok_or(ILL_TYPED)?;
        Ok(Constant::Int(program.heap[array].length(kind) as i32))
    }

    fn element(&mut self, array: ObjectId, kind: Kind, index: i32) -> Result<Constant, Stop> {
        self.check_readable(array)?;
        self.bytes(array, kind, index, 1)?;
        Ok(self.front.universe.program.heap[array].element(kind, index as usize))
    }

    fn fill(&mut self, array: ObjectId, kind: Kind, index: i32, count: i32, mut value: Constant) -> Result<(), Stop> {
        let bytes = self.bytes(array, kind, index, count)?;
        self.before_writing(array, bytes)?;
        let array = &mut self.front.universe.program.heap[array];
        if array.class == ClassId::array_of(Kind::Boolean) {
            value = Constant::Int(value.int().unwrap_or_default() & 1);
        }
        (index..index + count).for_each(|index| array.set_element(kind, index as usize, value));
        Ok(())
    }

    /// Where these elements are in an array's data. Intrinsics leave it to their callers to check that they exist.
    fn bytes(&mut self, array: ObjectId, kind: Kind, index: i32, count: i32) -> Result<Range<usize>, Stop> {
        let [start, size] = [index, count].map(|number| number as u32 as usize * kind.size());
        self.spend(size / BYTES_PER_STEP)?;
        let array = &self.front.universe.program.heap[array];
        let has_kind = self.front.universe.program[array.class].is_reference_array() == (kind == Kind::Reference);
        if has_kind && start + size <= array.data.len() { Ok(start..start + size) } else { Err(ILL_TYPED) }
    }

    pub(super) fn new_object(&mut self, class: ClassId) -> Result<Constant, Stop> {
        let object = objects::allocate(&mut self.front.universe, class);
        self.spend(self.front.universe.program.heap[object].fields.len())?;
        Ok(self.adopt(object))
    }

    fn clone_object(&mut self, original: ObjectId) -> Result<Constant, Stop> {
        self.check_readable(original)?;
        let mut copy = self.front.universe.program.heap[original].clone();
        self.spend(copy.fields.len() + copy.data.len() / BYTES_PER_STEP)?;
        let program = &mut self.front.universe.program;
        program[ClassId::OBJECT]
            .fields
            .iter()
            .zip(&mut copy.fields)
            .for_each(|(&field, slot)| *slot = program[field].ty.zero());
        let copy = program.heap.objects.push(copy);
        Ok(self.adopt(copy))
    }

    /// Throws the exception of `check` unless it `passes`.
    fn require(&mut self, passes: bool, check: Op, args: &[Constant]) -> Result<Constant, Stop> {
        match check.fault().filter(|_| !passes) {
            Some(fault) => {
                let thrower = self.front.universe.known_method(abi::fault_thrower(fault))?;
                self.call(thrower, args)
            }
            None => Ok(NOTHING),
        }
    }

    fn class_of(&self, value: Constant) -> Result<ClassId, Stop> {
        Ok(self.front.universe.program.heap[object(value)?].class)
    }

    pub(super) fn is_instance(&self, value: Constant, class: ClassId) -> bool {
        self.class_of(value).is_ok_and(|own| self.front.universe.program.is_subtype(own, class))
    }
}

fn is_in_bounds(index: Constant, length: Constant) -> bool {
    matches!((index, length), (Constant::Int(index), Constant::Int(length)) if (0..length).contains(&index))
}

fn object(value: Constant) -> Result<ObjectId, Stop> {
    value.object().ok_or(ILL_TYPED)
}
