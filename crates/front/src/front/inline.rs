//! Inlines two kinds of call before the analysis sees them.
//!
//! The analysis keeps one fact per parameter, so a method with `@Inline` is inlined to keep each caller's constants
//! apart. A `@CallerSensitive` method of the JDK is inlined so that `Reflection.getCallerClass` needs no stack: in the
//! inlined copy its answer is a constant, the class that holds the call.

use std::rc::Rc;

use cortado_abi as abi;
use cortado_ir::{Cfg, Constant, Function, MethodId, Op};
use cortado_universe::{Error, Source, Tags};

use super::Front;

impl Front<'_> {
    pub(super) fn inline_early(&mut self, method: MethodId, function: &mut Function) -> Result<(), Error> {
        self.inline_calls(function, Self::sensitive_callee, |front, callee| front.called_from(method, callee))?;
        self.inline_calls(function, Self::tagged_callee, Self::body)
    }

    /// The method that `op` calls, if it has `@Inline`.
    fn tagged_callee(&self, op: Op) -> Option<MethodId> {
        let Op::Call(callee) = op else { return None };
        let is_tagged = self.universe.methods[callee].tags & (Tags::INLINE | Tags::FOLD) == Tags::INLINE;
        (is_tagged && !self.is_being_written(callee)).then_some(callee)
    }

    /// Replaces each call that has a `wanted` callee by the `code` for that, if there is any.
    fn inline_calls(
        &mut self,
        function: &mut Function,
        wanted: impl Fn(&Self, Op) -> Option<MethodId>,
        code: impl Fn(&mut Self, MethodId) -> Result<Option<Rc<Function>>, Error>,
    ) -> Result<(), Error> {
        if !function.insts().any(|inst| wanted(self, inst.op).is_some()) {
            return Ok(());
        }
        let cfg = Cfg::new(function);
        for &block in &cfg.order {
            for index in (0..function[block].insts.len()).rev() {
                if let Some(callee) = wanted(self, function[function[block].insts[index]].op)
                    && let Some(callee) = code(self, callee)?
                {
                    function.inline(block, index, cfg.landing(block), &callee, &self.universe.program);
                }
            }
        }
        Ok(())
    }

    /// The method that `op` calls, if it is `@CallerSensitive`.
    fn sensitive_callee(&self, op: Op) -> Option<MethodId> {
        let Op::Call(callee) = op else { return None };
        let Source::Bytecode(unit, index) = &self.universe.methods[callee].source else { return None };
        if unit.module().is_none() || unit.is_runtime() || self.is_being_written(callee) {
            return None;
        }
        let pool = &unit.file.pool;
        let annotations = unit.file.methods[*index].attributes.annotations(pool).ok()?;
        let mut names = annotations.iter().filter_map(|annotation| pool.utf8(annotation.descriptor).ok());
        names
            .any(|name| {
                name.strip_prefix('L').and_then(|name| name.strip_suffix(';')) == Some(abi::caller_sensitive::CLASS)
            })
            .then_some(callee)
    }

    /// The code of `callee`, with each call of `getCallerClass` replaced by the caller's class; `None` if it has no
    /// such call.
    fn called_from(&mut self, caller: MethodId, callee: MethodId) -> Result<Option<Rc<Function>>, Error> {
        let question = Op::Call(self.universe.known_method(abi::jdk_reflection::GET_CALLER_CLASS)?);
        let Some(code) = self.body(callee)?.filter(|code| code.insts().any(|inst| inst.op == question)) else {
            return Ok(None);
        };
        let mut code = Function::clone(&code);
        if self.universe.is_port(caller) {
            let answer = Op::Call(self.universe.known_method(abi::ports::CALLER)?);
            code.values.values_mut().filter(|inst| inst.op == question).for_each(|inst| inst.op = answer);
            return Ok(Some(Rc::new(code)));
        }
        let class = Constant::Object(self.mirror_of(caller)?);
        let answer = code.constant(class, &self.universe.program.heap);
        for value in code.values.keys().filter(|&value| code[value].op == question).collect::<Vec<_>>() {
            code.replace(value, answer);
        }
        code.clean();
        Ok(Some(Rc::new(code)))
    }
}
