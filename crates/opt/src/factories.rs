//! Moves an allocation and its constructor's call into a shared *factory*, where size counts.
//!
//! An allocation spells out the class number and a zero for each field, and its caller needs a local of that class. A
//! factory has no source, and so no frame in stack traces.

use std::collections::BTreeMap;

use cortado_ir::{Builder, ClassId, Function, Method, MethodId, Op, Program, Reference, Role, Type, Value};
use cranelift_entity::SecondaryMap;

use crate::{Goal, Tuning, for_each_function};

/// A factory pays for itself from this many uses on.
const LEAST_USES: usize = 2;

/// A class, and a constructor of it or of a superclass.
type Recipe = (ClassId, MethodId);

pub fn add_factories(program: &mut Program, tuning: Tuning) {
    if tuning.goal != Goal::Size {
        return;
    }
    let mut uses: BTreeMap<Recipe, (usize, bool)> = BTreeMap::new();
    for (_, function) in program.functions() {
        for (recipe, _) in constructions(program, function) {
            uses.entry(recipe).or_insert((0, function.allocation_throws)).0 += 1;
        }
    }
    uses.retain(|_, &mut (count, _)| count >= LEAST_USES);
    let first = program.methods.len() as u32;
    let factories: BTreeMap<Recipe, MethodId> = uses.keys().copied().zip((first..).map(MethodId::from_u32)).collect();
    for_each_function(program, |program, _, function| {
        let mut has_changed = false;
        for (recipe, call) in constructions(program, function) {
            let Some(&factory) = factories.get(&recipe) else { continue };
            let object = function.values[call].args.remove(0);
            (function.values[call].op, function.values[call].ty) = (Op::Call(factory), function[object].ty);
            function.replace(object, call);
            has_changed = true;
        }
        if has_changed {
            function.clean();
        }
    });
    uses.into_iter().for_each(|(recipe, (_, allocation_throws))| add_factory(program, recipe, allocation_throws));
}

/// The calls of constructors that are the first use of an object that the same block allocates.
fn constructions(program: &Program, function: &Function) -> Vec<(Recipe, Value)> {
    let mut found = Vec::new();
    let mut unused: SecondaryMap<Value, Option<ClassId>> = SecondaryMap::new();
    for data in function.blocks.values() {
        for &value in &data.insts {
            let inst = &function[value];
            if let Op::New(class) = inst.op {
                unused[value] = Some(class);
            }
            let Some((&receiver, others)) = inst.args.split_first() else { continue };
            others.iter().for_each(|&arg| unused[arg] = None);
            if let (Some(class), Op::Call(callee)) = (unused[receiver].take(), inst.op)
                && program[callee].is_constructor()
            {
                found.push(((class, callee), value));
            }
        }
        data.insts.iter().for_each(|&value| unused[value] = None);
    }
    found
}

fn add_factory(program: &mut Program, (class, constructor): Recipe, allocation_throws: bool) {
    let (params, result) = (program[constructor].params[1..].to_vec(), Type::Ref(Reference::instance(class)));
    let mut builder = Builder::new(program.methods.next_key(), &params);
    builder.function.allocation_throws = allocation_throws;
    let object = builder.emit(Op::New(class), &[], result);
    builder.effect(Op::Call(constructor), &[&[object], &builder.params()[..]].concat());
    builder.ret(object);
    program.methods.push(Method {
        class,
        name: "factory".into(),
        descriptor: program[constructor].descriptor.clone(),
        params,
        result,
        body: Some(builder.function),
        import: None,
        role: if program[constructor].role == Role::Cold { Role::Cold } else { Role::Ordinary },
    });
}
