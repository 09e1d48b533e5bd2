//! The examples at the end of each `--help`.

macro_rules! examples {
    ($($line:literal),+ $(,)?) => { concat!("Examples:", $("\n  ", $line),+) };
}

pub const OVERVIEW: &str = examples!["cortado run Hello.java", "cortado build app.jar", "cortado help build"];
pub const BUILD: &str = examples![
    "cortado build app.jar",
    "cortado build Main.java --watch",
    "cortado build @arguments.txt app.jar",
    "cortado build classes lib.jar --main com.example.Main --target wasi -o app.wasm",
    "cortado build org.commonmark:commonmark:0.33.0 --export org.commonmark.parser.Parser --npm md -o md/md.wasm",
];
#[cfg(feature = "run")]
pub const RUN: &str = examples![
    "cortado run Hello.java",
    "cortado run app.jar --dir data -- first second",
    "cortado run app.wasm --timeout 10s --max-heap 256m",
    "cortado run Client.java --allow-net example.com:443",
];
#[cfg(feature = "run")]
pub const SERVE: &str = examples![
    "cortado serve Server.java",
    "cortado serve app.jar --addr 0.0.0.0:80 --allow-net db.example.com:5432",
    "cortado serve app.wasm --instances 8 --timeout 5s --max-heap 256m",
];
pub const RECORD: &str =
    examples!["cortado record app.jar -- first second", "cortado record Main.java -o recording --timeout 1m"];
pub const WHY: &str = examples!["cortado why java.util.HashMap app.jar", "cortado why java.lang.String.format app.jar"];
pub const SIZE: &str = examples!["cortado size app.jar --top 10", "cortado size app.jar -Os --html size.html"];
pub const BINDGEN: &str =
    examples!["cortado bindgen plugin.wit -o generated", "cortado bindgen wit --world plugin -o src/main/java"];
pub const API: &str = examples!["cortado api -o lib/cortado-api.jar"];
pub const VERIFY: &str =
    examples!["cortado verify app.jar --classpath lib.jar", "cortado verify junit:junit:4.13.2 --format json"];
pub const FRAMES: &str = examples!["cortado frames Main.class", "cortado frames app.jar --recompute -o fixed.jar"];
pub const DISASM: &str = examples!["cortado disasm Main.class", "cortado disasm app.jar -o sources"];
pub const ASM: &str = examples!["cortado asm Main.j -o classes", "cortado asm sources -o classes --classpath lib.jar"];
pub const COMPLETIONS: &str = examples![
    "cortado completions bash > ~/.local/share/bash-completion/completions/cortado",
    "cortado completions fish > ~/.config/fish/completions/cortado.fish",
];

#[cfg(all(test, feature = "run"))]
mod tests {
    use clap::{CommandFactory, Parser};

    use crate::cli::Cli;

    #[test]
    fn every_command_has_examples_that_parse() {
        for command in Cli::command().get_subcommands() {
            let examples = command.get_after_help().unwrap_or_else(|| panic!("{command} has none")).to_string();
            for example in examples.lines().skip(1) {
                let words = example.split_whitespace().take_while(|&word| word != ">");
                assert_eq!(words.clone().nth(1), Some(command.get_name()));
                assert!(Cli::try_parse_from(words).is_ok(), "{example}");
            }
        }
    }
}
