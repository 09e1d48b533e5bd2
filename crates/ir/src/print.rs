//! The text form of a function, for dumps and tests.

use std::fmt::{self, Display, Formatter};

use crate::{Block, Constant, ExitKind, Function, Op, Program, Type, Value};

impl Function {
    pub fn display<'a>(&'a self, program: &'a Program) -> impl Display + 'a {
        Printer { function: self, program }
    }
}

struct Printer<'a> {
    function: &'a Function,
    program: &'a Program,
}

impl Display for Printer<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        for (block, data) in self.function.blocks.iter() {
            let params = data.params.iter().map(|&param| format!("{param}: {}", self.ty(self.function[param].ty)));
            writeln!(f, "{block}{}:", parenthesized(params))?;
            for &value in &data.insts {
                let inst = &self.function[value];
                let text = format!("{} {}", self.op(inst.op), self.list(&inst.args));
                match inst.ty {
                    Type::Void => writeln!(f, "    {}", text.trim_end())?,
                    ty => writeln!(f, "    {value}: {} = {}", self.ty(ty), text.trim_end())?,
                }
            }
            writeln!(f, "    {}", self.exit(block))?;
        }
        Ok(())
    }
}

impl Printer<'_> {
    fn ty(&self, ty: Type) -> String {
        match ty {
            Type::Ref(reference) => format!(
                "{}{}{}",
                if reference.exact { "=" } else { "" },
                self.program[reference.class].java_name(),
                if reference.nullable { "?" } else { "" }
            ),
            Type::Elements(kind) => format!("{}s", kind.name()),
            _ => format!("{ty:?}").to_lowercase(),
        }
    }

    fn op(&self, op: Op) -> String {
        let program = self.program;
        let subject = match op {
            Op::Unary(unary) => return format!("{unary:?}"),
            Op::Binary(binary) => return format!("{binary:?}"),
            Op::Compare(condition) => return format!("{condition:?}"),
            Op::Cast(class) | Op::InstanceOf(class) | Op::New(class) | Op::Initialize(class) => {
                program[class].java_name()
            }
            Op::GetField(field) | Op::SetField(field) | Op::GetStatic(field) | Op::SetStatic(field) => {
                program.field_name(field)
            }
            Op::Call(method) => program.method_name(method),
            Op::CallVirtual(dispatch) => match program.dispatches.get(dispatch).map(|dispatch| &dispatch.targets[..]) {
                Some(targets @ [(_, first), ..]) => format!("{} of {}", program[*first].name, targets.len()),
                _ => dispatch.to_string(),
            },
            _ => return format!("{op:?}"),
        };
        let debug = format!("{op:?}");
        format!("{}({subject})", debug.split('(').next().unwrap_or_default())
    }

    fn exit(&self, block: Block) -> String {
        let exit = &self.function[block].exit;
        let edges = exit
            .edges
            .iter()
            .map(|edge| format!("{}{}", edge.target, parenthesized(edge.args.iter().map(|&arg| self.value(arg)))));
        let operands: Vec<String> = exit.arg.map(|arg| self.value(arg)).into_iter().chain(edges).collect();
        let name = match &exit.kind {
            ExitKind::Switch(switch) => format!("Switch{:?}", switch.intervals()),
            kind => format!("{kind:?}"),
        };
        format!("{name} {}", operands.join(", ")).trim_end().to_owned()
    }

    fn list(&self, values: &[Value]) -> String {
        values.iter().map(|&value| self.value(value)).collect::<Vec<_>>().join(", ")
    }

    fn value(&self, value: Value) -> String {
        match self.function.as_constant(value) {
            None => value.to_string(),
            Some(Constant::Int(value)) => value.to_string(),
            Some(Constant::Long(value)) => format!("{value}L"),
            Some(Constant::Float(bits)) => format!("{:?}f", f32::from_bits(bits)),
            Some(Constant::Double(bits)) => format!("{:?}", f64::from_bits(bits)),
            Some(Constant::Null) => "null".to_owned(),
            Some(Constant::Object(object)) => object.to_string(),
        }
    }
}

fn parenthesized(items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.collect();
    if items.is_empty() { String::new() } else { format!("({})", items.join(", ")) }
}
