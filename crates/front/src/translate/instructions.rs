//! What each instruction does to the stack and the variables, and the IR that it becomes.

use cortado_classfile::{ArrayKind, Instruction, Kind as Category, Switch as Cases};
use cortado_ir::{ClassId, Condition, Constant, Exit, Kind, Op, Switch, Type, Value, Values};
use cortado_universe::{Failure, Fallible, kind_of};

use super::graph::Variable;
use super::{Translator, arithmetic, malformed, type_of};
use crate::synthesize::new_nested_arrays;

impl<'a> Translator<'_, '_, 'a> {
    pub(super) fn instruction(&mut self, offset: u32, instruction: &Instruction<'a>, node: usize) -> Fallible<()> {
        use Instruction::*;
        match *instruction {
            Nop => {}
            Null => self.push_constant(Constant::Null),
            Int(value) => self.push_constant(Constant::Int(value)),
            Long(value) => self.push_constant(Constant::Long(value)),
            Float(value) => self.push_constant(value.into()),
            Double(value) => self.push_constant(value.into()),

            Load(category, slot) => self.stack.push(self.load(Variable::new(slot, category))?),
            Store(category, slot) => self.store_local(category, slot, offset)?,
            Increment(slot, amount) => {
                let variable = Variable::new(slot, Category::Int);
                let (old, amount) = (self.load(variable)?, self.emitter.int(amount.into()));
                let new = self.emitter.binary(cortado_ir::Binary::Add, old, amount);
                self.store(variable, new, offset)?;
            }

            Pop => _ = self.pop_words(1)?,
            Pop2 => _ = self.pop_words(2)?,
            Dup => self.duplicate(1, 0)?,
            DupX1 => self.duplicate(1, 1)?,
            DupX2 => self.duplicate(1, 2)?,
            Dup2 => self.duplicate(2, 0)?,
            Dup2X1 => self.duplicate(2, 1)?,
            Dup2X2 => self.duplicate(2, 2)?,
            Swap => {
                let swapped = [self.pop_any()?, self.pop_any()?];
                self.stack.extend(swapped);
            }

            Binary(category, op) => self.binary(op, type_of(category))?,
            Negate(category) => self.negate(type_of(category))?,
            Convert(from, to) => {
                let value = self.pop(type_of(from))?;
                self.stack.push(self.emitter.convert(value, kind_of(to)));
            }
            CompareLong => self.order(Type::Long, None)?,
            CompareFloat(nan) => self.order(Type::Float, Some(nan))?,
            CompareDouble(nan) => self.order(Type::Double, Some(nan))?,

            If(condition, target) => {
                let value = self.pop(Type::Int)?;
                let (condition, holds) = self.compare_with_zero(arithmetic::condition(condition), value);
                self.branch(condition, holds, target, node)?;
            }
            IfInts(condition, target) => self.branch_on(arithmetic::condition(condition), Type::Int, target, node)?,
            IfSame(target) => self.branch_on(Condition::Eq, Type::OBJECT, target, node)?,
            IfNotSame(target) => self.branch_on(Condition::Ne, Type::OBJECT, target, node)?,
            IfNull(target) | IfNonNull(target) => {
                self.push_constant(Constant::Null);
                let condition = if matches!(instruction, IfNull(_)) { Condition::Eq } else { Condition::Ne };
                self.branch_on(condition, Type::OBJECT, target, node)?;
            }
            Goto(target) => self.jump(target)?,
            Jsr(target) => {
                let address = self.emitter.int(node as i32 + 1);
                // A fresh value, since the constant may have other uses.
                let address = self.emitter.binary(cortado_ir::Binary::Or, address, address);
                self.subroutines.insert(address, target);
                self.stack.push(address);
                self.jump(target)?;
            }
            Ret(slot) => self.return_from_subroutine(slot)?,
            Switch(ref cases) => self.switch(cases)?,
            Return(category) => {
                let value = category.map(|category| self.pop(type_of(category))).transpose()?;
                if category.map_or(Type::Void, type_of) != self.emitter.universe.program[self.emitter.method].result {
                    return Err(malformed("the return does not match the descriptor"));
                }
                self.emitter.exit(Exit::ret(value));
            }
            _ => {
                self.guard()?;
                self.throwing_instruction(instruction)?;
            }
        }
        Ok(())
    }

    fn throwing_instruction(&mut self, instruction: &Instruction<'a>) -> Fallible<()> {
        use Instruction::*;
        let result = match *instruction {
            Ldc(index) | Ldc2(index) => self.load_constant(index)?,
            ArrayLoad(kind) => {
                let (kind, args) = (element_kind(kind), self.pop_all(&[Type::OBJECT, Type::Int])?);
                let elements = self.emitter.checked_elements(kind, args[0], args[1]);
                self.emitter.emit(Op::GetElement(kind), &[elements, args[1]], kind.ty())
            }
            ArrayStore(kind) => {
                let kind = element_kind(kind);
                let args = self.pop_all(&[Type::OBJECT, Type::Int, kind.ty()])?;
                self.emitter.store_element(kind, args[0], args[1], args[2])
            }
            ArrayLength => {
                let array = self.pop(Type::OBJECT)?;
                self.emitter.require_non_null(array);
                self.emitter.emit(Op::ArrayLength, &[array], Type::Int)
            }
            NewArray(primitive) => {
                let length = self.pop(Type::Int)?;
                self.emitter.new_array(ClassId::array_of(kind_of(primitive)), length)?
            }
            NewReferenceArray(index) => {
                let (length, component) = (self.pop(Type::Int)?, self.class(index)?);
                let class = self.emitter.universe.array_of(component)?;
                self.emitter.new_array(class, length)?
            }
            NewMultiArray(index, dimensions) => {
                let (lengths, class) = (self.pop_all(&vec![Type::Int; dimensions.into()])?, self.class(index)?);
                new_nested_arrays(self.emitter, class, &lengths)?
            }
            New(index) => {
                let class = self.class(index)?;
                self.emitter.new_object(class)?
            }
            CheckCast(index) | InstanceOf(index) => self.type_test(index, matches!(instruction, CheckCast(_)))?,
            GetStatic(index) => self.access_field(index, true, false)?,
            PutStatic(index) => self.access_field(index, true, true)?,
            GetField(index) => self.access_field(index, false, false)?,
            PutField(index) => self.access_field(index, false, true)?,
            Invoke(kind, index) => self.invoke(kind, index)?,
            InvokeDynamic(index) => self.invoke_dynamic(index)?,
            _ => {
                let object = self.pop(Type::OBJECT)?;
                self.emitter.require_non_null(object);
                match instruction {
                    MonitorEnter => self.emitter.effect(Op::MonitorEnter, &[object]),
                    MonitorExit => self.emitter.effect(Op::MonitorExit, &[object]),
                    _ => self.emitter.exit(Exit::throw(object)),
                }
                return Ok(());
            }
        };
        self.push(result);
        Ok(())
    }

    /// A JVM resolves the class only if the reference is not null, so a missing one need not be an error.
    fn type_test(&mut self, index: u16, is_cast: bool) -> Fallible<Value> {
        let object = self.pop(Type::OBJECT)?;
        match self.class(index) {
            Ok(class) if is_cast => Ok(self.emitter.cast(object, class)?),
            Ok(class) => Ok(self.emitter.instance_of(object, class)?),
            Err(Failure::Linkage(linkage)) => {
                let signature = ("requireNull", "(Ljava/lang/Object;)V");
                let check = self.emitter.synthesize(signature, move |emitter| {
                    let (object, null) = (emitter.params()[0], emitter.null());
                    let is_null = emitter.compare(Condition::Eq, object, null);
                    emitter.leave_if(is_null, |builder| builder.exit(Exit::ret(None)));
                    Err(Failure::Linkage(linkage.clone()))
                })?;
                self.emitter.emit(Op::Call(check), &[object], Type::Void);
                Ok(if is_cast { self.emitter.null() } else { self.emitter.int(0) })
            }
            Err(failure) => Err(failure),
        }
    }

    fn push_constant(&mut self, constant: Constant) {
        self.stack.push(self.emitter.constant(constant));
    }

    fn store_local(&mut self, category: Category, slot: u16, offset: u32) -> Fallible<()> {
        // A variable's scope starts after the store that first sets it.
        let instructions = &self.graph.instructions;
        let next =
            instructions.get(instructions.partition_point(|&(at, _)| at <= offset)).map_or(offset, |&(at, _)| at);
        if category != Category::Reference || self.graph.calls.is_empty() {
            let value = self.pop(type_of(category))?;
            return self.store(Variable::new(slot, category), value, next);
        }
        let is_address = self.stack.last().is_some_and(|top| self.subroutines.contains_key(top));
        let (address, reference) = match is_address {
            true => (self.pop(Type::Int)?, self.emitter.null()),
            false => (self.emitter.int(0), self.pop(Type::OBJECT)?),
        };
        self.store(Variable::return_address(slot), address, next)?;
        self.store(Variable::new(slot, category), reference, next)
    }

    /// Pops values that fill this many of the JVM's words.
    fn pop_words(&mut self, mut words: u8) -> Fallible<Values> {
        let mut values = Values::new();
        while words > 0 {
            let value = self.pop_any()?;
            let size = 1 + u8::from(matches!(self.emitter.ty(value), Type::Long | Type::Double));
            words = words.checked_sub(size).ok_or_else(|| malformed("a long or double is split"))?;
            values.insert(0, value);
        }
        Ok(values)
    }

    /// `..., under, top` becomes `..., top, under, top`.
    fn duplicate(&mut self, top: u8, under: u8) -> Fallible<()> {
        let (top, under) = (self.pop_words(top)?, self.pop_words(under)?);
        self.stack.extend(top.iter().chain(&under).chain(&top));
        Ok(())
    }

    fn jump(&mut self, target: u32) -> Fallible<()> {
        let edge = self.edge(self.graph.node_at(target)?)?;
        self.emitter.exit(Exit::jump(edge));
        Ok(())
    }

    fn branch_on(&mut self, condition: Condition, ty: Type, target: u32, node: usize) -> Fallible<()> {
        let operands = self.pop_all(&[ty, ty])?;
        let condition = self.emitter.compare(condition, operands[0], operands[1]);
        self.branch(condition, true, target, node)
    }

    /// Jumps to `target` if `condition` has the truth value `holds`, and otherwise falls through.
    fn branch(&mut self, condition: Value, holds: bool, target: u32, node: usize) -> Fallible<()> {
        let (taken, next) = (self.edge(self.graph.node_at(target)?)?, self.edge(self.graph.after(node)?)?);
        self.emitter.exit(if holds {
            Exit::branch(condition, taken, next)
        } else {
            Exit::branch(condition, next, taken)
        });
        Ok(())
    }

    fn switch(&mut self, cases: &Cases<'_>) -> Fallible<()> {
        let value = self.pop(Type::Int)?;
        if !cases.cases().is_sorted_by(|a, b| a.0 < b.0) {
            return Err(malformed("the keys of a switch are out of order"));
        }
        let mut targets: Vec<u32> = cases.cases().map(|(_, target)| target).chain([cases.default()]).collect();
        targets.sort_unstable();
        targets.dedup();
        let index = |target| targets.partition_point(|&other| other < target) as u32;
        let switch =
            Switch::with_default(cases.cases().map(|(key, target)| (key, index(target))), index(cases.default()));
        let edges =
            targets.iter().map(|&target| self.edge(self.graph.node_at(target)?)).collect::<Fallible<Vec<_>>>()?;
        self.emitter.exit(Exit::switch(value, switch, edges));
        Ok(())
    }

    fn return_from_subroutine(&mut self, slot: u16) -> Fallible<()> {
        let address = self.load(Variable::return_address(slot))?;
        let subroutine = self.subroutines.get(&address).copied();
        let calls = self.graph.calls.iter().filter(|&&(called, _)| Some(called) == subroutine);
        let nodes: Vec<usize> = calls.map(|&(_, node)| node).collect();
        if nodes.is_empty() {
            return Err(malformed("ret has no return address"));
        }
        let edges = nodes.iter().map(|&node| self.edge(node)).collect::<Fallible<Vec<_>>>()?;
        self.emitter.exit(Exit::switch(address, Switch::new(nodes.iter().map(|&node| node as i32).zip(0..)), edges));
        Ok(())
    }
}

/// `baload` and `bastore` serve boolean arrays too, which therefore share the storage of byte arrays.
fn element_kind(kind: ArrayKind) -> Kind {
    match kind {
        ArrayKind::Byte => Kind::Byte,
        ArrayKind::Char => Kind::Char,
        ArrayKind::Short => Kind::Short,
        ArrayKind::Int => Kind::Int,
        ArrayKind::Long => Kind::Long,
        ArrayKind::Float => Kind::Float,
        ArrayKind::Double => Kind::Double,
        ArrayKind::Reference => Kind::Reference,
    }
}
