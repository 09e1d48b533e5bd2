//! Turns the measurements into Markdown.

use super::large::{Large, Times};
use super::sizes::Sizes;
use super::{Contender, Figures, Results, Row, goals};

/// One table of the report.
struct Table {
    title: &'static str,
    /// It has a column for each of the first so many contenders.
    columns: usize,
    decimals: usize,
    value: fn(&Figures) -> Option<f64>,
}

const TABLES: [Table; 5] = [
    Table { title: "Run time (ms)", columns: 6, decimals: 0, value: |figures| Some(figures.run_ms) },
    Table { title: "Module and loader (kB)", columns: 3, decimals: 1, value: |f| Some(f.build?.bytes as f64 / 1e3) },
    Table { title: "Gzipped (kB)", columns: 3, decimals: 1, value: |f| Some(f.build?.gzipped_bytes as f64 / 1e3) },
    Table { title: "Build time (s)", columns: 3, decimals: 2, value: |f| Some(f.build?.ms / 1e3) },
    Table { title: "Build memory (MB)", columns: 3, decimals: 0, value: |f| Some(f.build?.peak_memory as f64 / 1e6) },
];

/// The tables, and then a list of the failures.
pub(super) fn markdown(results: &Results) -> String {
    let timed = TABLES.iter().filter(|_| !results.programs.is_empty()).map(|table| table.lines(results));
    let sized = (!results.sizes.is_empty()).then(|| size_table(&results.sizes));
    let large = (!results.large.is_empty()).then(|| large_table(&results.large));
    let mut lines = Vec::new();
    for table in [goals::table(results)].into_iter().chain(large).chain(timed).chain(sized) {
        lines.push(String::new());
        lines.extend(table);
    }
    let failures = failures(&results.programs);
    if !failures.is_empty() {
        lines.extend([String::new(), "These have no figures:\n".to_owned()]);
        lines.extend(failures);
    }
    lines.join("\n")
}

impl Table {
    fn lines(&self, results: &Results) -> Vec<String> {
        let rows = &results.programs;
        let value = |row: &Row, column: usize| (self.value)(row.figures(Contender::ALL[column])?);
        let line = |head: &str, cell: &dyn Fn(usize) -> String| {
            format!("| {head} | {} |", (0..self.columns).map(cell).collect::<Vec<_>>().join(" | "))
        };

        let mut lines = vec![
            line(self.title, &|column| Contender::ALL[column].name().to_owned()),
            line("---", &|_| "--:".to_owned()),
        ];
        let own_line = |row: &Row| line(&row.program, &|column| number(value(row, column), self.decimals));
        lines.extend(rows.iter().map(own_line));
        lines
            .push(line("**Geometric mean**", &|column| mean(rows.iter().map(|row| value(row, column)), self.decimals)));
        // A mean of ratios, so that a program on which one side failed is left out on both.
        lines.push(line("**Over cortado's**", &|column| {
            mean(rows.iter().map(|row| Some(value(row, column)? / value(row, 0)?)), 2)
        }));
        lines
    }
}

fn large_table(programs: &[Large]) -> Vec<String> {
    let head = [
        "| Large program | Gzipped (kB) | Recorded (kB) | Build (s) | Build (MB) | First line (ms) | On HotSpot | `run` after an edit (s) | `java` |",
        "| --- | --: | --: | --: | --: | --: | --: | --: | --: |",
    ];
    let line = |Large { program, build, recorded_gzipped_bytes, first_line, run_after_edit }: &Large| {
        let sizes = format!("{} | {}", build.gzipped_bytes / 1000, recorded_gzipped_bytes / 1000);
        let cost = format!("{:.1} | {}", build.ms / 1e3, build.peak_memory / 1_000_000);
        let (Times { ours, java }, edit) = (first_line, run_after_edit);
        let (start, rerun) = (
            format!("{} | {}", ours.as_millis(), java.as_millis()),
            format!("{:.1} | {:.1}", edit.ours.as_secs_f64(), edit.java.as_secs_f64()),
        );
        format!("| {program} | {sizes} | {cost} | {start} | {rerun} |")
    };
    head.into_iter().map(str::to_owned).chain(programs.iter().map(line)).collect()
}

fn size_table(sizes: &[Sizes]) -> Vec<String> {
    let head = [
        "| At `-Os` (bytes) | Module | After `wasm-opt -Oz` | Gzipped, with loader | TeaVM's smallest, the same way |",
        "| --- | --: | --: | --: | --: |",
    ];
    let line = |sizes: &Sizes| {
        let Sizes { program, module, after_wasm_opt, gzipped, teavm_gzipped } = sizes;
        format!("| {program} | {module} | {after_wasm_opt} (-{:.1}%) | {gzipped} | {teavm_gzipped} |", sizes.slack())
    };
    head.into_iter().map(str::to_owned).chain(sizes.iter().map(line)).collect()
}

pub(super) fn geometric_mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value.ln(), count + 1));
    (count > 0).then(|| (sum / f64::from(count)).exp())
}

/// The geometric mean of the values that exist, and their number if some do not.
fn mean(values: impl ExactSizeIterator<Item = Option<f64>>, decimals: usize) -> String {
    let all = values.len();
    let values: Vec<f64> = values.flatten().collect();
    let (count, mean) = (values.len(), number(geometric_mean(values.into_iter()), decimals));
    if count == 0 || count == all { mean } else { format!("{mean} ({count} of {all})") }
}

pub(super) fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or_else(|| "-".to_owned(), |value| format!("{value:.decimals$}"))
}

pub(super) fn failures(rows: &[Row]) -> Vec<String> {
    let mut lines = Vec::new();
    for row in rows {
        for (contender, result) in &row.results {
            if let Err(error) = result {
                let reason = format!("{error:#}").split_whitespace().collect::<Vec<_>>().join(" ");
                lines.push(format!("- {}, {}: {reason:.200}", row.program, contender.name()));
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests {
    use anyhow::Context;

    use super::*;

    fn row(program: &str, times: [Option<f64>; 6]) -> Row {
        let results = times.map(|time| time.map(|run_ms| Figures { build: None, run_ms }).context("wrong\noutput"));
        Row { program: program.to_owned(), results: Contender::ALL.into_iter().zip(results).collect() }
    }

    #[test]
    fn a_failure_leaves_its_program_out_of_both_sides_of_a_ratio() {
        let programs = vec![
            row("A", [Some(10.0), Some(20.0), Some(30.0), None, None, Some(5.0)]),
            row("B", [Some(1000.0), Some(8000.0), None, None, None, Some(500.0)]),
        ];
        let report = markdown(&Results { programs, sizes: Vec::new(), large: Vec::new() });
        let expected = "
| Run time (ms) | cortado | TeaVM strict | TeaVM unchecked | cortado, Wasmtime | Linear, Wasmtime | HotSpot |
| --- | --: | --: | --: | --: | --: | --: |
| A | 10 | 20 | 30 | - | - | 5 |
| B | 1000 | 8000 | - | - | - | 500 |
| **Geometric mean** | 100 | 400 | 30 (1 of 2) | - | - | 50 |
| **Over cortado's** | 1.00 | 4.00 | 3.00 (1 of 2) | - | - | 0.50 |
";
        assert!(report.contains(expected), "{report}");
        assert!(report.contains("| Run time over strict TeaVM's | 0.25 | 0.5 | yes |"), "{report}");
        assert!(report.contains("| Run time over HotSpot's | 2.00 | 1 | **no** |"), "{report}");
        assert!(report.contains("\n- B, TeaVM unchecked: wrong output\n"), "{report}");
    }
}
