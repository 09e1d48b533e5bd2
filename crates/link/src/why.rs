//! Explains why a linked program holds a class or method.

use std::collections::VecDeque;

use cortado_ir::{ClassId, Constant, MethodId, Op, Program};
use cranelift_entity::SecondaryMap;

/// The shortest chain of calls from an export to `name`: a class, or a method with or without its descriptor.
pub fn why(program: &Program, name: &str) -> Option<Vec<String>> {
    let name = name.replace('/', ".");
    let is_class = |class: ClassId| program[class].java_name() == name;
    let mut callers: SecondaryMap<MethodId, Option<MethodId>> = SecondaryMap::new();
    let mut queue: VecDeque<MethodId> = program.root_methods().collect();
    queue.iter().for_each(|&root| callers[root] = Some(root));
    while let Some(method) = queue.pop_front() {
        let full = program.method_name(method).replace('/', ".");
        let is_named = is_class(program[method].class) || full == name || full.split('(').next() == Some(&name);
        let function = program[method].body.as_ref();
        let makes = function.iter().flat_map(|function| function.values.values()).any(|inst| match inst.op {
            Op::New(class) => is_class(class),
            Op::Const(Constant::Object(object)) => is_class(program.heap[object].class),
            _ => false,
        });
        if is_named || makes {
            let chain =
                std::iter::successors(Some(method), |&callee| callers[callee].filter(|&caller| caller != callee));
            let mut steps: Vec<String> = chain.map(|method| program.method_name(method)).collect();
            steps.reverse();
            steps.extend((!is_named).then(|| format!("an instance of {name}")));
            return Some(steps);
        }
        for callee in function.iter().flat_map(|function| program.callees(function)) {
            if callers[callee].is_none() {
                callers[callee] = Some(method);
                queue.push_back(callee);
            }
        }
    }
    let in_heap = program.numbered.iter().any(|&class| is_class(class));
    in_heap.then(|| vec![format!("an instance of {name} that was made at build time")])
}
