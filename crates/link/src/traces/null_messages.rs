//! Words the message of a `NullPointerException` as HotSpot does (JEP 358).
//!
//! The message names the instruction that has failed, and rebuilds the expression that was null from the instructions
//! that have pushed its operands.

use cortado_abi::CONSTRUCTOR;
use cortado_classfile::attribute::LocalVariable;
use cortado_classfile::{
    ArrayKind, BaseType, ClassFile, ConstantPool, FieldType, Instruction, Kind, Method, MethodDescriptor, MethodFlags,
};
use cortado_ir::Remark;
use itertools::Itertools;

use super::producers::{self, State};

/// How many fields and arrays an expression may go through.
const MAX_STEPS: usize = 5;
/// The most words that all the states of a method may take. No compiler's output comes near it.
const MAX_WORDS: usize = 1 << 22;

/// The messages of one method.
pub struct NullMessages<'f, 'a> {
    pool: &'f ConstantPool<'a>,
    method: &'f Method<'a>,
    instructions: Vec<(u32, Instruction<'a>)>,
    states: Vec<Option<State>>,
    variables: Vec<LocalVariable>,
}

impl<'f, 'a> NullMessages<'f, 'a> {
    /// For the method of this index in `file`.
    pub fn of(file: &'f ClassFile<'a>, index: usize) -> Option<Self> {
        let (pool, method) = (&file.pool, &file.methods[index]);
        let code = method.code(pool).ok()??;
        let instructions: Vec<_> = code.instructions().try_collect().ok()?;
        if instructions.len() * usize::from(code.max_stack) > MAX_WORDS {
            return None;
        }
        let states = producers::states(&code, &instructions, pool);
        Some(NullMessages { pool, method, instructions, states, variables: code.local_variables(pool).ok()? })
    }

    /// The message for the instruction at `offset`, if that can fail on null.
    pub fn at(&self, offset: u16) -> Option<Remark> {
        let index = self.instructions.binary_search_by_key(&offset.into(), |&(at, _)| at).ok()?;
        let instruction = self.instructions[index].1;
        let action = self.action(instruction)?;
        // The reference is the first operand of each such instruction.
        let depth = producers::stack_effect(instruction, self.pool)?.0.checked_sub(1)?;
        let is_result =
            self.producer(index, depth).is_some_and(|it| matches!(self.instructions[it].1, Instruction::Invoke(..)));
        let subject = if is_result { "the return value of " } else { "" };
        let reason = self.operand(index, depth, MAX_STEPS).map(|it| format!(" because {subject}\"{it}\" is null"));
        Some(Remark::NullMessage { action, reason: reason.unwrap_or_default() })
    }

    fn action(&self, instruction: Instruction<'_>) -> Option<String> {
        Some(match instruction {
            Instruction::ArrayLoad(kind) => format!("Cannot load from {} array", element_name(kind)),
            Instruction::ArrayStore(kind) => format!("Cannot store to {} array", element_name(kind)),
            Instruction::ArrayLength => "Cannot read the array length".to_owned(),
            Instruction::Throw => "Cannot throw exception".to_owned(),
            Instruction::MonitorEnter => "Cannot enter synchronized block".to_owned(),
            Instruction::MonitorExit => "Cannot exit synchronized block".to_owned(),
            Instruction::GetField(field) => format!("Cannot read field \"{}\"", self.pool.field_ref(field).ok()?.name),
            Instruction::PutField(field) => {
                format!("Cannot assign field \"{}\"", self.pool.field_ref(field).ok()?.name)
            }
            Instruction::Invoke(_, method) if self.pool.method_ref(method).ok()?.name != CONSTRUCTOR => {
                format!("Cannot invoke \"{}\"", self.method_name(method)?)
            }
            _ => return None,
        })
    }

    fn producer(&self, consumer: usize, depth: usize) -> Option<usize> {
        self.states[consumer].as_ref()?.producer(depth)
    }

    /// The expression for the word that lies `depth` below the top of the stack before the instruction `consumer`.
    fn operand(&self, consumer: usize, depth: usize, steps: usize) -> Option<String> {
        let producer = self.producer(consumer, depth).filter(|_| steps > 0)?;
        let (offset, instruction) = self.instructions[producer];
        Some(match instruction {
            Instruction::Null => "null".to_owned(),
            Instruction::Int(value) => value.to_string(),
            Instruction::Load(Kind::Int | Kind::Reference, slot) => {
                self.declared_name(slot, offset).or_else(|| self.slot_name(slot, self.states[consumer].as_ref()?))?
            }
            Instruction::ArrayLoad(ArrayKind::Int | ArrayKind::Reference) => self.element(producer, steps),
            Instruction::GetStatic(field) => {
                let field = self.pool.field_ref(field).ok()?;
                format!("{}.{}", class_name(&field.class), field.name)
            }
            Instruction::GetField(field) => {
                let holder = self.operand(producer, 0, steps - 1).map(|holder| holder + ".");
                holder.unwrap_or_default() + &self.pool.field_ref(field).ok()?.name
            }
            Instruction::Invoke(_, method) => self.method_name(method)?,
            _ => return None,
        })
    }

    /// The expression for an array's element. An index costs no step, so a chain of them is followed without recursion.
    fn element(&self, mut load: usize, steps: usize) -> String {
        let is_element = |&it: &usize| matches!(self.instructions[it].1, Instruction::ArrayLoad(ArrayKind::Int));
        let (mut text, mut open) = (String::new(), 0);
        loop {
            (text, open) = (text + self.operand(load, 1, steps - 1).as_deref().unwrap_or("<array>") + "[", open + 1);
            match self.producer(load, 0).filter(is_element) {
                Some(inner) => load = inner,
                None => return text + self.operand(load, 0, steps).as_deref().unwrap_or("...") + &"]".repeat(open),
            }
        }
    }

    fn declared_name(&self, slot: u16, offset: u32) -> Option<String> {
        let is_in_scope =
            |it: &LocalVariable| (it.start.into()..=u32::from(it.start) + u32::from(it.length)).contains(&offset);
        let variable = self.variables.iter().find(|variable| variable.slot == slot && is_in_scope(variable))?;
        self.pool.utf8(variable.name).ok().map(String::from)
    }

    /// The name of a variable that the class file does not declare.
    fn slot_name(&self, slot: u16, state: &State) -> Option<String> {
        let receivers = u16::from(!self.method.flags.contains(MethodFlags::STATIC));
        let parameters = MethodDescriptor::parse(&self.method.descriptor).ok()?.parameters();
        let mut ends = parameters.scan(receivers, |end, ty| {
            *end += ty.kind().slots();
            Some(*end)
        });
        Some(match ends.position(|end| slot < end) {
            _ if state.may_be_assigned(slot) => format!("<local{slot}>"),
            _ if slot < receivers => "this".to_owned(),
            Some(index) => format!("<parameter{}>", index + 1),
            None => format!("<local{slot}>"),
        })
    }

    /// Such as `java.util.Map.get(Object)`.
    fn method_name(&self, index: u16) -> Option<String> {
        let method = self.pool.method_ref(index).ok()?;
        let parameters = MethodDescriptor::parse(&method.descriptor).ok()?.parameters().map(parameter_name).join(", ");
        Some(format!("{}.{}({parameters})", class_name(&method.class), method.name))
    }
}

fn element_name(kind: ArrayKind) -> &'static str {
    match kind {
        ArrayKind::Byte => "byte/boolean",
        ArrayKind::Char => "char",
        ArrayKind::Short => "short",
        ArrayKind::Int => "int",
        ArrayKind::Long => "long",
        ArrayKind::Float => "float",
        ArrayKind::Double => "double",
        ArrayKind::Reference => "object",
    }
}

/// The classes that go without their package.
const SHORTENED: [&str; 2] = ["Object", "String"];

fn class_name(name: &str) -> String {
    name.strip_prefix("java/lang/").filter(|rest| SHORTENED.contains(rest)).unwrap_or(name).replace('/', ".")
}

/// Among parameters, HotSpot also shortens the names that merely start like those, such as `StringBuilder`.
fn parameter_name(ty: FieldType<'_>) -> String {
    let is_shortened = |rest: &&str| SHORTENED.iter().any(|start| rest.starts_with(start));
    let base = match ty.base {
        BaseType::Primitive(primitive) => primitive.name(),
        BaseType::Class(name) => name.strip_prefix("java/lang/").filter(is_shortened).unwrap_or(name),
    };
    base.replace('/', ".") + &"[]".repeat(ty.dimensions.into())
}
