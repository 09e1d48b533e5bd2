//! Adds to an error the place that it is about: class, method, source line and the instructions nearby.

use cortado_classfile::{ClassFile, Code, Constant, ConstantPool, Encoded, Loadable, Method, Operands};

use crate::Error;

const INSTRUCTIONS_BEFORE: usize = 4;
const INSTRUCTIONS_AFTER: usize = 2;
/// The most UTF-16 units of a string constant that are shown.
const STRING_LENGTH: usize = 60;

impl Error {
    #[cold]
    pub(crate) fn in_class(mut self, class: &ClassFile<'_>) -> Self {
        self.0.class = Some(class.name.to_string());
        self
    }

    #[cold]
    pub(crate) fn in_method(mut self, class: &ClassFile<'_>, method: &Method<'_>) -> Self {
        self.0.method = Some((method.name.to_string(), method.descriptor.to_string()));
        if let (Some(offset), Ok(Some(code))) = (self.offset, method.code(&class.pool)) {
            let lines = code.line_numbers(&class.pool).unwrap_or_default();
            self.0.line = lines.iter().rfind(|entry| u32::from(entry.start) <= offset).map(|entry| entry.line);
            self.0.instructions = instructions_around(&class.pool, &code, offset);
        }
        self.in_class(class)
    }
}

fn instructions_around(pool: &ConstantPool<'_>, code: &Code<'_>, offset: u32) -> Vec<(u32, String)> {
    let all: Vec<_> = code.encoded_instructions().map_while(Result::ok).collect();
    let position = all.partition_point(|(start, _)| *start < offset);
    let nearby = &all[position.saturating_sub(INSTRUCTIONS_BEFORE)..all.len().min(position + INSTRUCTIONS_AFTER + 1)];
    nearby.iter().map(|(start, encoded)| (*start, instruction(pool, encoded))).collect()
}

fn instruction(pool: &ConstantPool<'_>, Encoded { opcode, operands, .. }: &Encoded<'_>) -> String {
    let constant = |index| constant(pool, index).unwrap_or_else(|_| format!("#{index}"));
    match *operands {
        Operands::None => opcode.to_string(),
        Operands::Immediate(number) => format!("{opcode} {number}"),
        Operands::Local(slot) => format!("{opcode} {slot}"),
        Operands::Increment(slot, amount) => format!("{opcode} {slot} {amount}"),
        Operands::Index(index) | Operands::CallSite { index, .. } => format!("{opcode} {}", constant(index)),
        Operands::InterfaceMethod { index, count, .. } | Operands::MultiArray(index, count) => {
            format!("{opcode} {} {count}", constant(index))
        }
        Operands::ArrayType(element) => format!("{opcode} {}", element.name()),
        Operands::Branch(target) => format!("{opcode} {target}"),
        Operands::Switch(switch) => {
            format!("{opcode} with {} cases, default {}", switch.cases().len(), switch.default())
        }
    }
}

fn constant(pool: &ConstantPool<'_>, index: u16) -> cortado_classfile::Result<String> {
    Ok(match pool.get(index)? {
        Constant::Fieldref(..) => {
            pool.field_ref(index).map(|it| format!("{}.{} {}", it.class, it.name, it.descriptor))?
        }
        Constant::Methodref(..) | Constant::InterfaceMethodref(..) => {
            pool.method_ref(index).map(|it| format!("{}.{}{}", it.class, it.name, it.descriptor))?
        }
        Constant::InvokeDynamic(..) => pool.invoke_dynamic(index).map(|it| format!("{}{}", it.name, it.descriptor))?,
        _ => match pool.loadable(index)? {
            Loadable::Int(number) => number.to_string(),
            Loadable::Long(number) => number.to_string(),
            Loadable::Float(number) => format!("{number:?}"),
            Loadable::Double(number) => format!("{number:?}"),
            Loadable::String(text) if text.len() > STRING_LENGTH => {
                format!("{:?}...", String::from_utf16_lossy(&text[..STRING_LENGTH]))
            }
            Loadable::String(text) => format!("{:?}", String::from_utf16_lossy(&text)),
            Loadable::Class(text) | Loadable::MethodType(text) => text.into_owned(),
            Loadable::MethodHandle(handle) => {
                format!("{:?} {}.{}", handle.kind, handle.member.class, handle.member.name)
            }
            Loadable::Dynamic(constant) => format!("{} {}", constant.name, constant.descriptor),
        },
    })
}
