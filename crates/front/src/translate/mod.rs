//! Translates verified bytecode into SSA form.
//!
//! `graph` finds the blocks and what is live in each. A block with several predecessors then gets a parameter for each
//! live variable and stack entry, so blocks can be translated in any order; `Function::clean` removes the parameters
//! that turn out to have one value. Every reference has the type `Object` here: the analysis finds better ones.
//!
//! `jsr` pushes a number and `ret` switches on it, so subroutines are not copied. Locals that a subroutine leaves alone
//! may then hold different kinds of value at its several calls, which is why a variable is a slot *and* a kind.

mod arithmetic;
mod graph;
mod instructions;
mod members;
mod narrowing;

use std::ops::Range;
use std::rc::Rc;

use cortado_classfile::attribute::{LineNumber, LocalVariable};
use cortado_classfile::{Code, Instruction, Kind as Category, MethodDescriptor};
use cortado_ir::{Block, Edge, Exit, Op, Origin, Type, Value, Values};
use cortado_universe::{Failure, Fallible, Unit, optional};
use rustc_hash::FxHashMap;

use self::graph::{Graph, Node, Variable};
use crate::emitter::Emitter;

/// Translates the method of this index in `unit`. With `keeps_names`, values get the names of their local variables.
pub fn translate<'a>(
    emitter: &mut Emitter<'_, 'a>,
    unit: &Rc<Unit<'a>>,
    index: usize,
    keeps_names: bool,
) -> Fallible<()> {
    let (member, pool) = (&unit.file.methods[index], &unit.file.pool);
    let code = member.code(pool)?.ok_or_else(|| malformed("it has no code"))?;
    let graph = Graph::new(&code)?;
    let names = if keeps_names { code.local_variables(pool)? } else { Vec::new() };
    let mut translator = Translator {
        emitter,
        unit,
        name: &member.name,
        code: &code,
        graph: &graph,
        lines: code.line_numbers(pool)?,
        names,
        blocks: vec![None; graph.nodes.len()],
        pending: Vec::new(),
        variables: vec![None; graph.variable_count],
        stack: Vec::new(),
        handlers: None,
        is_guarded: false,
        orders: FxHashMap::default(),
        subroutines: FxHashMap::default(),
    };
    translator.enter(&member.descriptor)?;
    while let Some(entry) = translator.pending.pop() {
        translator.translate_node(entry)?;
    }
    if !emitter.universe.is_in_java_base(emitter.class) {
        narrowing::narrow_small_integers(emitter);
    }
    Ok(())
}

fn malformed(problem: &str) -> Failure {
    Failure::Malformed(problem.to_owned())
}

/// A node that has been reached but not translated, and the values that it starts with.
struct Entry {
    node: usize,
    block: Block,
    /// One for each live variable, then the stack.
    values: Vec<Value>,
}

struct Translator<'t, 'w, 'a> {
    emitter: &'t mut Emitter<'w, 'a>,
    unit: &'t Rc<Unit<'a>>,
    /// The name that the method has in its class file.
    name: &'t str,
    code: &'t Code<'a>,
    graph: &'t Graph<'a>,
    lines: Vec<LineNumber>,
    names: Vec<LocalVariable>,
    blocks: Vec<Option<Block>>,
    pending: Vec<Entry>,
    variables: Vec<Option<Value>>,
    stack: Vec<Value>,
    /// The node that dispatches the current node's exceptions to their handlers.
    handlers: Option<usize>,
    /// Whether the current block is the body of a `Try` whose landing pad has the current values of the variables.
    is_guarded: bool,
    /// The operands of each three-way comparison, so that a branch on it can compare them itself.
    orders: FxHashMap<Value, arithmetic::Order>,
    /// The subroutine that each return address belongs to.
    subroutines: FxHashMap<Value, u32>,
}

impl Translator<'_, '_, '_> {
    fn enter(&mut self, descriptor: &str) -> Fallible<()> {
        for &variable in &self.graph.nodes[0].live {
            self.variables[variable.index()] = Some(self.emitter.function.zero(variable.ty()));
        }
        let categories = MethodDescriptor::parse(descriptor)?.parameters().map(|ty| ty.kind());
        let params = self.emitter.params();
        let receiver = (params.len() > categories.clone().count()).then_some(Category::Reference);
        let mut slot = 0;
        for (&param, category) in params.iter().zip(receiver.into_iter().chain(categories)) {
            self.store(Variable::new(slot, category), param, 0)?;
            slot += category.slots();
        }
        let edge = self.edge(0)?;
        self.emitter.exit(Exit::jump(edge));
        Ok(())
    }

    fn translate_node(&mut self, Entry { node, block, values }: Entry) -> Fallible<()> {
        let data = &self.graph.nodes[node];
        let (live, stack) = values.split_at(data.live.len());
        data.live.iter().zip(live).for_each(|(variable, &value)| self.variables[variable.index()] = Some(value));
        self.stack = stack.to_vec();
        self.emitter.block = block;
        (self.handlers, self.is_guarded) = (data.handlers, false);
        match &data.kind {
            Node::Handlers(handlers) => self.dispatch_exception(handlers),
            Node::Code(range) => self.translate_code(node, range.clone()),
        }
    }

    fn translate_code(&mut self, node: usize, range: Range<usize>) -> Fallible<()> {
        let instructions = &self.graph.instructions[range];
        for &(offset, ref instruction) in instructions {
            self.locate(offset, instruction);
            let step = self.instruction(offset, instruction, node);
            if let Err(Failure::Malformed(problem)) = step {
                return Err(Failure::Malformed(format!("at offset {offset}: {problem}")));
            }
            if !self.emitter.recover(step)? {
                return Ok(());
            }
        }
        if instructions.last().is_some_and(|(_, last)| !graph::ends_block(last)) {
            let edge = self.edge(self.graph.after(node)?)?;
            self.emitter.exit(Exit::jump(edge));
        }
        Ok(())
    }

    /// Sets the position for the code of `instruction`. Most instructions share one with the rest of their line.
    fn locate(&mut self, offset: u32, instruction: &Instruction<'_>) {
        use Instruction::*;
        let after = self.lines.partition_point(|line| u32::from(line.start) <= offset);
        let line = after.checked_sub(1).map_or(0, |index| self.lines[index].line.into());
        let may_have_remark = matches!(
            instruction,
            ArrayLoad(_)
                | ArrayStore(_)
                | ArrayLength
                | GetField(_)
                | PutField(_)
                | Invoke(..)
                | Throw
                | MonitorEnter
                | MonitorExit
        );
        let builder = &mut self.emitter.builder;
        if may_have_remark || builder.function.origins[builder.position].line != line {
            let origin = Origin { method: self.emitter.method, line, offset: offset as u16, caller: None };
            builder.position = builder.function.origins.push(origin);
        }
    }

    /// Sends the exception on the stack to the first handler that takes it, or on to the caller.
    fn dispatch_exception(&mut self, handlers: &[usize]) -> Fallible<()> {
        let exception = self.stack[0];
        for handler in handlers.iter().map(|&index| &self.code.handlers[index]) {
            let node = self.graph.node_at(handler.handler.into())?;
            let Some(name) = self.unit.file.pool.optional_class_name(handler.catch_type)? else {
                let edge = self.edge(node)?;
                self.emitter.exit(Exit::jump(edge));
                return Ok(());
            };
            // Nothing can throw an instance of a missing class.
            if let Some(class) = optional(self.emitter.universe.class(&self.unit.class_name(name)))? {
                let matches = self.emitter.emit(Op::InstanceOf(class), &[exception], Type::Int);
                let (edge, next) = (self.edge(node)?, self.emitter.function.add_block());
                self.emitter.exit(Exit::branch(matches, edge, next));
                self.emitter.block = next;
            }
        }
        self.emitter.exit(Exit::throw(exception));
        Ok(())
    }

    /// Starts a `Try` if needed, so that exceptions of the next instructions reach the current handlers.
    fn guard(&mut self) -> Fallible<()> {
        let Some(handlers) = self.handlers.filter(|_| !self.is_guarded) else { return Ok(()) };
        let (body, landing) = self.emitter.attempt();
        self.emitter.block = landing;
        let exception = self.emitter.emit(Op::Caught, &[], Type::OBJECT);
        let stack = std::mem::replace(&mut self.stack, vec![exception]);
        let edge = self.edge(handlers)?;
        self.emitter.exit(Exit::jump(edge));
        (self.stack, self.emitter.block, self.is_guarded) = (stack, body, true);
        Ok(())
    }

    /// An edge from here to `node`, which is queued if this is the first.
    fn edge(&mut self, node: usize) -> Fallible<Edge> {
        let data = &self.graph.nodes[node];
        let live = data.live.iter().map(|&variable| self.load(variable));
        let args: Values = live.chain(self.stack.iter().copied().map(Ok)).collect::<Fallible<_>>()?;
        let function = &mut self.emitter.builder.function;
        if let Some(target) = self.blocks[node] {
            let erased = |&value: &Value| function[value].ty.erased();
            if !args.iter().map(erased).eq(function[target].params.iter().map(erased)) {
                return Err(malformed("the stack differs between two paths that meet"));
            }
            return Ok(Edge { target, args });
        }
        let block = function.add_block();
        self.blocks[node] = Some(block);
        if !data.is_merge {
            self.pending.push(Entry { node, block, values: args.into_vec() });
            return Ok(block.into());
        }
        let values: Vec<Value> = args.iter().map(|&arg| function.add_param(block, function[arg].ty.erased())).collect();
        for (arg, &param) in args.iter().zip(&values) {
            if let Some(&subroutine) = self.subroutines.get(arg) {
                self.subroutines.insert(param, subroutine);
            }
        }
        if let Node::Code(range) = &data.kind {
            let offset = self.graph.instructions[range.start].0;
            data.live.iter().zip(&values).for_each(|(&variable, &param)| self.name(variable, param, offset));
        }
        self.pending.push(Entry { node, block, values });
        Ok(Edge { target: block, args })
    }

    fn load(&self, variable: Variable) -> Fallible<Value> {
        self.variables.get(variable.index()).copied().flatten().ok_or_else(|| malformed("a local has no value"))
    }

    /// Sets a variable, whose scope in the source includes `offset`.
    fn store(&mut self, variable: Variable, value: Value, offset: u32) -> Fallible<()> {
        *self.variables.get_mut(variable.index()).ok_or_else(|| malformed("a local is beyond max_locals"))? =
            Some(value);
        self.is_guarded &=
            self.handlers.is_some_and(|node| self.graph.nodes[node].live.binary_search(&variable).is_err());
        self.name(variable, value, offset);
        Ok(())
    }

    fn name(&mut self, variable: Variable, value: Value, offset: u32) {
        let declared = self.names.iter().find(|local| {
            let start = u32::from(local.start);
            local.slot == variable.slot() && (start..start + u32::from(local.length)).contains(&offset)
        });
        if let Some(name) = declared.and_then(|local| self.unit.file.pool.utf8(local.name).ok()) {
            self.emitter.function.names.entry(value).or_insert_with(|| name.into());
        }
    }

    fn pop_any(&mut self) -> Fallible<Value> {
        self.stack.pop().ok_or_else(|| malformed("the stack is empty"))
    }

    fn pop(&mut self, ty: Type) -> Fallible<Value> {
        let value = self.pop_any()?;
        if self.emitter.ty(value).erased() == ty { Ok(value) } else { Err(malformed("an operand has the wrong type")) }
    }

    /// Pops values of these types, the last first.
    fn pop_all(&mut self, types: &[Type]) -> Fallible<Values> {
        let mut values = types.iter().rev().map(|&ty| self.pop(ty)).collect::<Fallible<Values>>()?;
        values.reverse();
        Ok(values)
    }

    /// Pushes a result, unless it is void.
    fn push(&mut self, value: Value) {
        if self.emitter.ty(value) != Type::Void {
            self.stack.push(value);
        }
    }
}

fn type_of(category: Category) -> Type {
    match category {
        Category::Int => Type::Int,
        Category::Long => Type::Long,
        Category::Float => Type::Float,
        Category::Double => Type::Double,
        Category::Reference => Type::OBJECT,
    }
}
