//! Answers `Reflection.getCallerClass` without a stack.
//!
//! The JDK marks each method that asks as `@CallerSensitive`. Such a method is inlined wherever a call is bound to it,
//! and there the answer is a constant: the class that holds the call.

use std::rc::Rc;

use cortado_ir::{Constant, Function, MethodId, Op};

use super::{Source, World};
use crate::Error;

const REFLECTION: &str = "jdk/internal/reflect/Reflection";
const CALLER_SENSITIVE: &str = "Ljdk/internal/reflect/CallerSensitive;";

impl World<'_> {
    /// The method that `op` calls, if that may ask for its caller.
    pub(super) fn sensitive_callee(&self, op: Op) -> Option<MethodId> {
        let Op::Call(callee) = op else { return None };
        let Source::Bytecode(unit, index) = &self.methods[callee].source else { return None };
        if unit.module().is_none() || unit.is_runtime() || self.methods[callee].is_translating {
            return None;
        }
        let pool = &unit.file.pool;
        let annotations = unit.file.methods[*index].attributes.annotations(pool).ok()?;
        let mut names = annotations.iter().filter_map(|annotation| pool.utf8(annotation.descriptor).ok());
        names.any(|name| name == CALLER_SENSITIVE).then_some(callee)
    }

    /// The code of `callee` with its questions answered, unless it has none.
    pub(super) fn called_from(&mut self, caller: MethodId, callee: MethodId) -> Result<Option<Rc<Function>>, Error> {
        let question = Op::Call(self.known_method(REFLECTION, ("getCallerClass", "()Ljava/lang/Class;"))?);
        let Some(code) = self.function(callee)?.filter(|code| code.insts().any(|inst| inst.op == question)) else {
            return Ok(None);
        };
        let mut code = Function::clone(&code);
        let class = Constant::Object(self.mirror(self.program[caller].class)?);
        let answer = code.constant(class, &self.program.heap);
        for value in code.values.keys().filter(|&value| code[value].op == question).collect::<Vec<_>>() {
            code.replace(value, answer);
        }
        code.clean();
        Ok(Some(Rc::new(code)))
    }
}
