//! Runs each file under `tests/stages` as a test of the back end. `docs/testing.md` describes the files.

use std::collections::BTreeMap;
use std::process::ExitCode;
use std::sync::mpsc;

use anyhow::{Context, Result, anyhow, bail};
use cortado_ir::{Function, MethodId, Program};
use cortado_testkit::{TextTest, workspace_dir};
use cortado_wasm::{Engine, Options};
use libtest_mimic::{Arguments, Trial};

fn main() -> Result<ExitCode> {
    let trial =
        |test: TextTest| Trial::test(test.name.clone(), move || Ok(check(&test).map_err(|it| format!("{it:#}"))?));
    let trials = TextTest::all_in(&workspace_dir().join("tests").join("stages"))?.into_iter().map(trial);
    Ok(libtest_mimic::run(&Arguments::from_args(), trials.collect()).exit_code())
}

fn check(test: &TextTest) -> Result<()> {
    let Settings { options, show, methods } = Settings::of(test)?;
    let program: Program = test.input()?.parse().map_err(|error| anyhow!("{}:{error}", test.path.display()))?;
    for (method, function) in program.functions() {
        function.check(method, &program).map_err(|problem| anyhow!("in {}: {problem}", name_of(&program, method)))?;
    }

    let (sender, dumps) = mpsc::channel();
    let observer = move |stage: &str, program: &Program, method, function: &Function| {
        if stage == show {
            let mut function = function.clone();
            function.renumber();
            sender.send((name_of(program, method), function.display(program))).expect("the receiver outlives `emit`");
        }
    };
    // The whole back end always runs, so each test also shows that its module is valid.
    let module = match (cortado_wasm::emit(program, &Default::default(), options, &observer), show) {
        (Err(error), "error") => return test.check(&format!("{error}\n")),
        (Ok(_), "error") => bail!("the back end did not fail"),
        (module, _) => module?,
    };
    let (dumps, wat): (BTreeMap<_, _>, _) = (dumps.try_iter().collect(), cortado_wasm::text(&module.bytes)?);
    let text_of = |&name: &&str| {
        let text =
            if show == "wasm" { function_in(&wat, name) } else { dumps.get(name).map(|ir| format!("{name}:\n{ir}")) };
        text.with_context(|| format!("the stage `{show}` has no function {name}"))
    };
    test.check(&methods.iter().map(text_of).collect::<Result<Vec<_>>>()?.join("\n"))
}

struct Settings<'a> {
    options: Options,
    /// The name of a stage, or `wasm` or `error`.
    show: &'a str,
    methods: Vec<&'a str>,
}

impl<'a> Settings<'a> {
    fn of(test: &'a TextTest) -> Result<Self> {
        let mut options = Options {
            engine: Engine::Wasmtime,
            is_linear: false,
            stack_limit: None,
            compact: false,
            names: true,
            fold: false,
            lines: false,
            check: true,
        };
        let (mut show, mut methods) = (None, vec!["Main.subject"]);
        for setting in test.settings() {
            match setting {
                ("show", stage) => show = Some(stage),
                ("methods", names) => methods = names.split(", ").collect(),
                ("heap", "linear") => options.is_linear = true,
                ("engine", "v8") => options.engine = Engine::V8,
                ("goal", "size") => options.compact = true,
                (key, value) => bail!("the back end has no setting `{key}: {value}`"),
            }
        }
        Ok(Settings { options, show: show.context("add a line `show: STAGE`")?, methods })
    }
}

/// The name that the method has in a module's name section.
fn name_of(program: &Program, method: MethodId) -> String {
    format!("{}.{}", program[program[method].class].java_name(), program[method].name)
}

/// The text of one function of a module, without the indices and labels that the printer adds as comments.
fn function_in(wat: &str, name: &str) -> Option<String> {
    let header = format!("  (func ${name} ");
    let mut lines = wat.lines().skip_while(|line| !line.starts_with(&header));
    let (_, signature) = lines.next()?.split_once("(type ")?.1.split_once(')')?;
    let code = lines.take_while(|&line| line != "  )").map(|line| {
        let line = line.split_once(" ;; label").map_or(line, |(code, _)| code);
        let parts = line[2..].split(" (;@").map(|part| part.split_once(";)").map_or(part, |(_, rest)| rest));
        parts.chain(["\n"]).collect::<String>()
    });
    Some(format!("func ${name}{signature}\n{}", code.collect::<String>()))
}
