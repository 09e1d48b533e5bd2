//! Gets the code of a method, on first demand.

use std::rc::Rc;

use cortado_classfile::MethodFlags;
use cortado_frames::{Verdict, verify_class};
use cortado_ir::{Block, Cfg, ClassId, Constant, Exit, ExitKind, Function, MethodId, Op, Position, Type};

use super::{Source, Tags, Unit, World};
use crate::emitter::Emitter;
use crate::error::LinkageKind::{AbstractMethod, NoClass, UnsatisfiedLink};
use crate::error::{Error, Failure, Fallible};
use crate::names::CLASS_INITIALIZER;
use crate::translate::translate;

impl World<'_> {
    /// The method's code, with all types erased. An import has none.
    pub fn function(&mut self, method: MethodId) -> Result<Option<Rc<Function>>, Error> {
        let info = &mut self.methods[method];
        if info.function.is_none() && !matches!(info.source, Source::Import) {
            info.is_translating = true;
            let mut function = self.write_code(method)?;
            self.call_factories(method, &mut function)?;
            function.reducify();
            if self.methods[method].flags.contains(MethodFlags::SYNCHRONIZED) {
                self.synchronize(method, &mut function)?;
            }
            if function.insts().any(|inst| self.is_format(inst.op)) {
                function.clean();
                self.simplify_formats(method, &mut function)?;
            }
            self.inline_calls(&mut function, Self::sensitive_callee, |world, callee| {
                world.called_from(method, callee)
            })?;
            self.inline_calls(&mut function, Self::tagged_callee, Self::function)?;
            function.clean();
            let info = &mut self.methods[method];
            (info.function, info.is_translating) = (Some(Rc::new(function)), false);
        }
        Ok(self.methods[method].function.clone())
    }

    /// Gives up the world's copy of the code, when linking is over.
    pub fn release_function(&mut self, method: MethodId) {
        self.methods[method].function = None;
    }

    fn write_code(&mut self, method: MethodId) -> Result<Function, Error> {
        let (source, flags) = (self.methods[method].source.clone(), self.methods[method].flags);
        let name = |emitter: &Emitter<'_, '_>| emitter.world.program.method_name(method);
        let mut emitter = Emitter::new(self, method);
        let written = match &source {
            Source::Bytecode(unit, index) => {
                emitter.world.verify(unit)?;
                translate(&mut emitter, unit, *index).map_err(|failure| match failure {
                    Failure::Malformed(problem) => unit.error(format!("in {}: {problem}", name(&emitter))).into(),
                    failure => failure,
                })
            }
            Source::Synthetic(recipe) => recipe(&mut emitter),
            _ if emitter.world.only_prepares_jni(method) => {
                emitter.exit(Exit::ret(None));
                Ok(())
            }
            _ if flags.contains(MethodFlags::NATIVE) => Err(UnsatisfiedLink.because(name(&emitter))),
            _ => Err(AbstractMethod.because(name(&emitter))),
        };
        emitter.recover(written)?;
        let Emitter { builder, class, class_literals, .. } = emitter;
        if self.program[class].is_application {
            let constants =
                builder.function.values.keys().filter_map(|value| builder.function.as_constant(value)?.object());
            constants.for_each(|constant| self.note_application_constant(constant));
        }
        self.note_literals(class, &class_literals, Some(&builder.function));
        Ok(builder.function)
    }

    /// Whether this is one of the JDK's natives that only look up what their class's other natives need.
    fn only_prepares_jni(&self, method: MethodId) -> bool {
        let declared = &self.program[method];
        self.methods[method].flags.contains(MethodFlags::NATIVE | MethodFlags::STATIC)
            && !self.program[declared.class].is_application
            && matches!((&*declared.name, &*declared.descriptor), ("initIDs" | "initNative" | "registerNatives", "()V"))
    }

    /// A class whose verification needs a missing class fails to link (JVMS 5.4.1), so initialising it throws. One in
    /// which the user has replaced methods is let through, since the missing class may be what they removed.
    pub(super) fn check_linkable(&mut self, class: ClassId, unit: &Unit<'_>) -> Fallible<()> {
        if unit.is_verified.get() || !self.classes[class].methods.is_empty() {
            return Ok(());
        }
        let missing = match verify_class(&unit.file, &self.hierarchy) {
            Verdict::Invalid(_) => return Ok(()),
            Verdict::Valid => None,
            // The verifier sees neither the runtime's classes nor the user's stand-ins.
            Verdict::Missing(names) => {
                names.into_iter().find(|name| self.patches.class(name).is_none() && self.overlay.stand_in(name) == name)
            }
        };
        unit.is_verified.set(true);
        if let Some(name) = missing {
            let source = Source::synthetic(move |_| Err(NoClass.because(&name)));
            self.define_method(class, CLASS_INITIALIZER, MethodFlags::STATIC, source)?;
            self.classes[class].has_initializers = true;
        }
        Ok(())
    }

    /// An invalid class stops the build only once its code is needed.
    fn verify(&self, unit: &Unit<'_>) -> Result<(), Error> {
        if !unit.is_verified.replace(true)
            && let Verdict::Invalid(error) = verify_class(&unit.file, &self.hierarchy)
        {
            return Err(unit.error(error));
        }
        Ok(())
    }

    /// Holds the monitor of the receiver, or of the class, around all of the function.
    fn synchronize(&mut self, method: MethodId, function: &mut Function) -> Result<(), Error> {
        let lock = match self.is_static(method) {
            true => function.constant(Constant::Object(self.mirror(self.program[method].class)?), &self.program.heap),
            false => function.params()[0],
        };
        let start = function.split(Block::ENTRY, 0);
        function.append(Block::ENTRY, Op::MonitorEnter, &[lock], Type::Void, Position::START);
        function.blocks[Block::ENTRY].exit = Exit::jump(start);
        let cfg = Cfg::new(function);
        let landing = function.add_block();
        let exception = function.append(landing, Op::Caught, &[], Type::OBJECT, Position::START);
        function.append(landing, Op::MonitorExit, &[lock], Type::Void, Position::START);
        function.blocks[landing].exit = Exit::throw(exception);
        for &block in &cfg.order[1..] {
            if function[block].exit.kind == ExitKind::Return {
                let leaving = function.split(block, function[block].insts.len());
                function.append(leaving, Op::MonitorExit, &[lock], Type::Void, Position::START);
                function.blocks[block].exit = Exit::jump(leaving);
            }
            if cfg.landing(block).is_none() && function.may_throw(block) {
                function.guard(block, landing);
            }
        }
        Ok(())
    }

    /// The method that `op` calls, if that is to be inlined before the analysis, which then judges each use by itself.
    fn tagged_callee(&self, op: Op) -> Option<MethodId> {
        let Op::Call(callee) = op else { return None };
        let info = &self.methods[callee];
        (info.tags & (Tags::INLINE | Tags::FOLD) == Tags::INLINE && !info.is_translating).then_some(callee)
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
                    function.inline(block, index, cfg.landing(block), &callee, &self.program);
                }
            }
        }
        Ok(())
    }
}
