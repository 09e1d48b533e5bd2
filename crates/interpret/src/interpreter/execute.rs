//! Executes the IR on the build-time heap.

use std::ops::{Index, IndexMut, Range};
use std::rc::Rc;

use cortado_abi as abi;
use cortado_image::objects;
use cortado_ir::{Block, ClassId, Constant, ExitKind, Function, Inst, Kind, MethodId, ObjectId, Op, Value};
use cortado_universe::Tags;
use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Interpreter;
use crate::code::{Code, NOTHING, Step};
use crate::ledger::State;
use crate::shortcut::{Answer, Operand, Shortcut};
use crate::stop::Stop;

/// Allocating or copying this many bytes costs one step.
const BYTES_PER_STEP: usize = 8;
/// Setting up this many values of a new frame costs one step.
const VALUES_PER_STEP: usize = 8;
const ILL_TYPED: Stop = Stop::Refused("it is ill-typed");

type Arguments = SmallVec<[Constant; 6]>;

/// The values of one call.
struct Frame(Box<[Constant]>);

impl Frame {
    /// Puts the values of `used` into `buffer`.
    #[inline]
    fn read<'b>(&self, used: &[Value], buffer: &'b mut Arguments) -> &'b [Constant] {
        buffer.clear();
        used.iter().for_each(|&value| buffer.push(self[value]));
        buffer
    }

    fn set_all(&mut self, params: &[Value], args: &[Constant]) {
        params.iter().zip(args).for_each(|(&param, &arg)| self[param] = arg);
    }
}

impl Index<Value> for Frame {
    type Output = Constant;

    fn index(&self, value: Value) -> &Constant {
        &self.0[value.index()]
    }
}

impl IndexMut<Value> for Frame {
    fn index_mut(&mut self, value: Value) -> &mut Constant {
        &mut self.0[value.index()]
    }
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
                Some(function) => self.execute(method, &function, args),
                None => Err(Stop::Refused("it calls the host")),
            },
        };
        self.actor = actor;
        if outcome.is_ok() {
            self.calls.truncate(depth);
        }
        outcome
    }

    fn execute(&mut self, method: MethodId, function: &Function, args: &[Constant]) -> Result<Constant, Stop> {
        let prepare = || Rc::new(Code::new(function, Shortcut::of(&self.front.universe, method)));
        let code = self.ledger.code[method].get_or_insert_with(prepare).clone();
        if let Some((answer, bytes)) = code.shortcut.and_then(|shortcut| self.take_shortcut(shortcut, args)) {
            self.spend(1 + bytes / BYTES_PER_STEP)?;
            return match answer {
                Answer::Value(value) => Ok(value),
                Answer::String(latin1) => self.new_string(latin1),
                Answer::Receiver => Ok(args[0]),
            };
        }
        self.spend(function.values.len() / VALUES_PER_STEP)?;
        let (depth, mut frame, mut block) = (self.calls.len(), Frame(code.frame.clone()), Block::ENTRY);
        frame.set_all(function.params(), args);
        loop {
            match (self.run(function, &code, &mut frame, &mut block), code.blocks[block].landing) {
                (Err(Stop::Throw(exception)), Some(landing)) => {
                    self.calls.truncate(depth);
                    frame[function[landing].insts[0]] = Constant::Object(exception);
                    block = landing;
                }
                (outcome, _) => return outcome,
            }
        }
    }

    fn take_shortcut(&self, shortcut: Shortcut, args: &[Constant]) -> Option<(Answer, usize)> {
        let (universe, image) = (&self.front.universe, &self.front.image);
        let mut operands = [Operand::Int(0); 3];
        for (operand, &arg) in operands.iter_mut().zip(args) {
            *operand = match (shortcut, arg) {
                (_, Constant::Int(number)) => Operand::Int(number),
                (Shortcut::Hash, _) => Operand::Text(&universe.program.heap[arg.object()?].data),
                _ => Operand::Text(image.contents(universe, arg).filter(|&(_, is_latin1)| is_latin1)?.0),
            };
        }
        shortcut.evaluate(operands.get(..args.len())?)
    }

    /// Runs from `block` until the function returns or stops, and leaves in `block` where that was.
    fn run(
        &mut self,
        function: &Function,
        code: &Code,
        frame: &mut Frame,
        block: &mut Block,
    ) -> Result<Constant, Stop> {
        let mut buffer = Arguments::new();
        loop {
            let start = code.blocks[*block];
            self.spend(start.cost as usize)?;
            for step in &code.steps[start.step as usize..] {
                match *step {
                    Step::Binary(to, binary, left, right) => match binary.evaluate(frame[left], frame[right]) {
                        // This keeps the commonest result in a register.
                        Some(Constant::Int(result)) => frame[to] = Constant::Int(result),
                        result => frame[to] = result.ok_or(ILL_TYPED)?,
                    },
                    Step::Compare(to, condition, left, right) => {
                        frame[to] = condition.holds(frame[left], frame[right]).into()
                    }
                    Step::Copy(to, from) => frame[to] = frame[from],
                    Step::GetField(to, field, holder) => frame[to] = self.get_field(object(frame[holder])?, field)?,
                    Step::Length(to, array) => frame[to] = self.length(object(frame[array])?)?,
                    Step::GetElement(to, kind, array, index) => {
                        frame[to] = self.element(object(frame[array])?, kind, frame[index].int().ok_or(ILL_TYPED)?)?
                    }
                    Step::NullCheck(_, value) if frame[value] != Constant::Null => {}
                    Step::BoundsCheck(_, index, length) if is_in_bounds(frame[index], frame[length]) => {}
                    Step::Call(to, method) => {
                        frame[to] = self.call(method, frame.read(&function[to].args, &mut buffer))?
                    }
                    Step::CallVirtual(to, selector) => {
                        let args = frame.read(&function[to].args, &mut buffer);
                        let (class, universe) = (self.class_of(args[0])?, &mut self.front.universe);
                        let method = universe.select(class, universe.selectors[selector])?;
                        frame[to] = self.call(method, args)?;
                    }
                    Step::Initialize(class) if self.ledger.state(class) == State::Initialized => {}
                    Step::Initialize(class) => self.initialize(class)?,
                    Step::GetStatic(to, field) => frame[to] = self.get_static(field)?,
                    Step::NullCheck(to, _) | Step::BoundsCheck(to, ..) | Step::Other(to) => {
                        frame[to] = self.operate(&function[to], frame.read(&function[to].args, &mut buffer))?
                    }
                    Step::Jump(target) => {
                        *block = target;
                        break;
                    }
                    Step::Branch(condition, if_true, if_false) => {
                        *block = if frame[condition].int().ok_or(ILL_TYPED)? != 0 { if_true } else { if_false };
                        break;
                    }
                    Step::Return(value) => return Ok(value.map_or(NOTHING, |value| frame[value])),
                    Step::Exit => {
                        *block = leave(function, *block, frame, &mut buffer)?;
                        break;
                    }
                }
            }
        }
    }

    #[inline(never)]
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
            (Op::SetStatic(field), &[value]) => self.set_static(field, value).map(|()| NOTHING),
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

    #[inline]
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
    #[inline]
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

    fn new_string(&mut self, latin1: Vec<u8>) -> Result<Constant, Stop> {
        let (string, bytes) = self.front.image.new_string(&mut self.front.universe, latin1, false)?;
        self.adopt(bytes);
        self.ledger.births[bytes].is_frozen = true;
        self.spend(self.front.universe.program.heap[string].fields.len())?;
        Ok(self.adopt(string))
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

/// Takes a branch or a switch, and returns its target; or throws.
fn leave(function: &Function, block: Block, frame: &mut Frame, buffer: &mut Arguments) -> Result<Block, Stop> {
    let exit = &function[block].exit;
    let arg = frame[exit.arg.ok_or(ILL_TYPED)?];
    if exit.kind == ExitKind::Throw {
        return Err(Stop::Throw(object(arg)?));
    }
    let edge = &exit.edges[exit.taken(arg.int().ok_or(ILL_TYPED)?)];
    let args = frame.read(&edge.args, buffer);
    frame.set_all(&function[edge.target].params, args);
    Ok(edge.target)
}

fn is_in_bounds(index: Constant, length: Constant) -> bool {
    matches!((index, length), (Constant::Int(index), Constant::Int(length)) if (0..length).contains(&index))
}

fn object(value: Constant) -> Result<ObjectId, Stop> {
    value.object().ok_or(ILL_TYPED)
}
