//! The figures that the project holds itself to, each beside what was measured.

use super::large::Large;
use super::report::geometric_mean;
use super::sizes::Sizes;
use super::{Contender, Figures, Results};
use cortado_testkit::Host;

const NODE: Contender = Contender::Cortado(Host::Node);
const WASMTIME: Contender = Contender::Cortado(Host::Wasmtime);
const STRICT: Contender = Contender::TeaVm { strict: true };
const UNCHECKED: Contender = Contender::TeaVm { strict: false };

/// A table with a row for each goal that the results have figures for.
pub(super) fn table(results: &Results) -> Vec<String> {
    let ratios = |ours, theirs, value: fn(&Figures) -> Option<f64>| {
        let programs = results.programs.iter();
        programs.filter_map(move |row| Some(value(row.figures(ours)?)? / value(row.figures(theirs)?)?))
    };
    let times = |ours, theirs| ratios(ours, theirs, |figures| Some(figures.run_ms));
    let builds = |value| geometric_mean(ratios(NODE, STRICT, value));
    let largest = |value: fn(&Sizes) -> f64| results.sizes.iter().map(value).reduce(f64::max);
    let gzipped = |figures: &Figures| Some(figures.build?.gzipped_bytes as f64);
    let slowest = |value: fn(&Large) -> f64| results.large.iter().map(value).reduce(f64::max);
    let hello = results.sizes.iter().find(|sizes| sizes.program == "Hello");
    let goals = [
        ("Run time over strict TeaVM's", geometric_mean(times(NODE, STRICT)), 0.5),
        ("The same, for the worst program", times(NODE, STRICT).reduce(f64::max), 1.1),
        ("Run time over unchecked TeaVM's", geometric_mean(times(NODE, UNCHECKED)), 0.85),
        ("Run time over HotSpot's", geometric_mean(times(NODE, Contender::HotSpot)), 1.0),
        ("Run time on Wasmtime over HotSpot's", geometric_mean(times(WASMTIME, Contender::HotSpot)), 5.0),
        ("With the linear heap, over WasmGC's there", geometric_mean(times(Contender::Linear, WASMTIME)), 0.6),
        ("With the linear heap, over HotSpot's", geometric_mean(times(Contender::Linear, Contender::HotSpot)), 2.0),
        ("`Hello` at `-Os`, in kB", hello.map(|sizes| sizes.module as f64 / 1e3), 4.0),
        (
            "Gzipped size at `-Os` over TeaVM's smallest, at worst",
            largest(|sizes| sizes.gzipped as f64 / sizes.teavm_gzipped as f64),
            1.0,
        ),
        ("The same for the timed programs at `-O2`", ratios(NODE, UNCHECKED, gzipped).reduce(f64::max), 1.0),
        ("Percent that `wasm-opt -Oz` takes off, at most", largest(Sizes::slack), 8.0),
        ("Build time over strict TeaVM's", builds(|figures| Some(figures.build?.ms)), 0.1),
        ("Build memory over strict TeaVM's", builds(|figures| Some(figures.build?.peak_memory as f64)), 0.25),
        ("Large programs: time to the first line over HotSpot's, at worst", slowest(|it| it.first_line.ratio()), 1.0),
        ("Large programs: `run` after an edit over `java`, at worst", slowest(|it| it.run_after_edit.ratio()), 2.5),
    ];
    let rows = goals.into_iter().filter_map(|(name, measured, limit): (&str, Option<f64>, f64)| {
        let verdict = if measured? <= limit { "yes" } else { "**no**" };
        Some(format!("| {name} | {:.2} | {limit} | {verdict} |", measured?))
    });
    let head = ["| Goal | Measured | Limit | Met |", "| --- | --: | --: | --- |"];
    head.into_iter().map(str::to_owned).chain(rows).collect()
}
