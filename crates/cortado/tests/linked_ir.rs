//! Real programs survive being printed as IR text and parsed again, before and after the optimiser.

use cortado::ClassPath;
use cortado_ir::{Function, Program};
use cortado_link::{LinearHeap, Options, Traces};
use cortado_opt::{Goal, Tuning};
use cortado_testkit::{Jdk, workspace_dir};

#[test]
fn a_program_with_threads_round_trips() {
    let linear_heap = Some(LinearHeap { limit: 1 << 30, is_stressed: false });
    let program = link("threads/StartAndJoin.java", Options { linear_heap, ..Options::default() });
    assert!(program.threads.is_some());
    check_before_and_after_optimizing(program);
}

#[test]
fn a_program_with_reflection_and_debugging_information_round_trips() {
    let options = Options { names: true, traces: Traces::Shadow, ..Options::default() };
    check_before_and_after_optimizing(link("reflection/MemberAccess.java", options));
}

fn link(path: &str, options: Options) -> Program {
    let source = cortado_testkit::Program::open(&workspace_dir().join("tests/programs").join(path)).unwrap();
    let jdk = Jdk::newest().unwrap();
    let inputs = source.class_path(&jdk).unwrap();
    let class_path = ClassPath::new(cortado::Jdk::locate(Some(&jdk.home)).unwrap(), inputs).unwrap();
    cortado_link::link(&class_path, &Options { main_class: Some(source.name), ..options }).unwrap().program
}

fn check_before_and_after_optimizing(mut program: Program) {
    let mut parsed = round_trip(&mut program);
    let tuning = Tuning { goal: Goal::Speed, has_tiers: true, has_vectors: false };
    let options = cortado_opt::Options { tuning, check: true, skip: Vec::new(), dump: None, timings: false };
    cortado_opt::optimize(&mut parsed, &options).unwrap();
    round_trip(&mut parsed);
}

fn round_trip(program: &mut Program) -> Program {
    let text = program.to_string();
    let parsed: Program = text
        .parse()
        .unwrap_or_else(|error: cortado_ir::ParseError| panic!("{error}\n{:?}", text.lines().nth(error.line - 1)));
    let again = parsed.to_string();
    assert_eq!(text.lines().zip(again.lines()).find(|(before, after)| before != after), None);

    program.methods.values_mut().filter_map(|method| method.body.as_mut()).for_each(Function::renumber);
    // These name the first difference, which the comparison of the whole cannot.
    let class = program.classes.iter().find(|&(id, class)| *class != parsed[id]);
    assert_eq!(class.map(|(_, class)| &class.name), None);
    let field = program.fields.keys().find(|&id| program[id] != parsed[id]);
    assert_eq!(field.map(|id| program.field_name(id)), None);
    let method = program.methods.keys().find(|&id| program[id] != parsed[id]);
    assert_eq!(method.map(|id| program.method_name(id)), None);
    let object = program.heap.objects.iter().find(|&(id, object)| *object != parsed.heap[id]);
    assert_eq!(object.map(|(id, object)| (id, &program[object.class].name)), None);
    assert!(parsed == *program);
    parsed
}
