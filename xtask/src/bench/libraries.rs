//! Times workloads on real libraries, with and without a profile.

use std::num::NonZeroUsize;

use anyhow::{Result, ensure};
use cortado_testkit::{Host, Program};

use super::build::Toolchain;
use super::report::{failures, geometric_mean, number};
use super::{Contender, Repeat, Row, measure};

const CONTENDERS: [Contender; 5] = [
    Contender::HotSpot,
    Contender::Cortado(Host::Node),
    Contender::Profiled(Host::Node),
    Contender::Profiled(Host::Wasmtime),
    Contender::TeaVm { strict: true },
];

/// Measures the workloads, and returns the table.
pub(super) fn run(toolchain: &Toolchain, workloads: &[Program], runs: NonZeroUsize) -> Result<String> {
    let rows: Vec<Row> =
        workloads.iter().map(|program| measure(toolchain, program, &CONTENDERS, runs, Repeat::Run)).collect();
    let ours_ran = |row: &Row| CONTENDERS[..4].iter().all(|&contender| row.figures(contender).is_some());
    ensure!(rows.iter().all(ours_ran), "cortado failed on some workloads:\n{}", failures(&rows).join("\n"));
    Ok(table(&rows))
}

fn table(rows: &[Row]) -> String {
    let ratio = |row: &Row, contender| Some(row.figures(contender)?.run_ms / row.figures(Contender::HotSpot)?.run_ms);
    let size = |row: &Row, contender| Some(row.figures(contender)?.build?.bytes as f64 / 1e3);
    let mut lines = vec![
        "| Time over HotSpot's | HotSpot (ms) | Node | With a profile | Linear, Wasmtime, with a profile | TeaVM strict | Size (kB) | With a profile |".to_owned(),
        "| --- | --: | --: | --: | --: | --: | --: | --: |".to_owned(),
    ];
    // A mean needs a figure for each of its rows.
    let line = |head: &str, rows: &[Row]| {
        let mean = |value: &dyn Fn(&Row) -> Option<f64>| {
            geometric_mean(rows.iter().map(value).collect::<Option<Vec<f64>>>()?.into_iter())
        };
        let hotspot = number(mean(&|row| Some(row.figures(Contender::HotSpot)?.run_ms)), 0);
        let times = CONTENDERS[1..].iter().map(|&contender| number(mean(&|row| ratio(row, contender)), 2));
        let sizes = CONTENDERS[1..3].iter().map(|&contender| number(mean(&|row| size(row, contender)), 0));
        format!("| {head} | {hotspot} | {} |", times.chain(sizes).collect::<Vec<_>>().join(" | "))
    };
    lines.extend(rows.chunks(1).map(|row| line(&row[0].program, row)));
    lines.push(line("**Geometric mean**", rows));
    lines.join("\n")
}
