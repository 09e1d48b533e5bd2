//! Turns the measurements into Markdown.

use super::{Contender, Figures, Row};

/// One table of the report.
struct Table {
    title: &'static str,
    /// It has a column for each of the first so many contenders.
    columns: usize,
    decimals: usize,
    value: fn(&Figures) -> Option<f64>,
}

const TABLES: [Table; 5] = [
    Table { title: "Run time (ms)", columns: 5, decimals: 0, value: |figures| Some(figures.run_ms) },
    Table { title: "Module and loader (kB)", columns: 3, decimals: 1, value: |f| Some(f.build?.bytes as f64 / 1e3) },
    Table { title: "Gzipped (kB)", columns: 3, decimals: 1, value: |f| Some(f.build?.gzipped_bytes as f64 / 1e3) },
    Table { title: "Build time (s)", columns: 3, decimals: 2, value: |f| Some(f.build?.ms / 1e3) },
    Table { title: "Build memory (MB)", columns: 3, decimals: 0, value: |f| Some(f.build?.peak_memory as f64 / 1e6) },
];

/// The tables, and then a list of the failures.
pub(super) fn markdown(rows: &[Row]) -> String {
    let mut lines = Vec::new();
    for table in &TABLES {
        lines.push(String::new());
        lines.extend(table.lines(rows));
    }
    let failures = failures(rows);
    if !failures.is_empty() {
        lines.extend([String::new(), "These have no figures:\n".to_owned()]);
        lines.extend(failures);
    }
    lines.join("\n")
}

impl Table {
    fn lines(&self, rows: &[Row]) -> Vec<String> {
        let value = |row: &Row, column: usize| (self.value)(row.results[column].as_ref().ok()?);
        let line = |head: &str, cell: &dyn Fn(usize) -> String| {
            format!("| {head} | {} |", (0..self.columns).map(cell).collect::<Vec<_>>().join(" | "))
        };

        let mut lines = vec![
            line(self.title, &|column| Contender::ALL[column].name().to_owned()),
            line("---", &|_| "--:".to_owned()),
        ];
        for row in rows {
            lines.push(line(&row.program, &|column| number(value(row, column), self.decimals)));
        }
        lines
            .push(line("**Geometric mean**", &|column| mean(rows.iter().map(|row| value(row, column)), self.decimals)));
        // A mean of ratios, so that a program on which one side failed is left out on both.
        lines.push(line("**Over cortado's**", &|column| {
            mean(rows.iter().map(|row| Some(value(row, column)? / value(row, 0)?)), 2)
        }));
        lines
    }
}

/// The geometric mean of the values that exist, and their number if some do not.
fn mean(values: impl ExactSizeIterator<Item = Option<f64>>, decimals: usize) -> String {
    let all = values.len();
    let logarithms: Vec<f64> = values.flatten().map(f64::ln).collect();
    let count = logarithms.len();
    let mean = number((count > 0).then(|| (logarithms.iter().sum::<f64>() / count as f64).exp()), decimals);
    if count == 0 || count == all { mean } else { format!("{mean} ({count} of {all})") }
}

fn number(value: Option<f64>, decimals: usize) -> String {
    value.map_or_else(|| "-".to_owned(), |value| format!("{value:.decimals$}"))
}

fn failures(rows: &[Row]) -> Vec<String> {
    let mut lines = Vec::new();
    for row in rows {
        for (contender, result) in Contender::ALL.iter().zip(&row.results) {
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

    fn row(program: &str, times: [Option<f64>; 5]) -> Row {
        let results = times.map(|time| time.map(|run_ms| Figures { build: None, run_ms }).context("wrong\noutput"));
        Row { program: program.to_owned(), results }
    }

    #[test]
    fn a_failure_leaves_its_program_out_of_both_sides_of_a_ratio() {
        let rows = [
            row("A", [Some(10.0), Some(20.0), Some(30.0), None, Some(5.0)]),
            row("B", [Some(1000.0), Some(8000.0), None, None, Some(500.0)]),
        ];
        let report = markdown(&rows);
        let expected = "
| Run time (ms) | cortado | TeaVM strict | TeaVM unchecked | cortado, Wasmtime | HotSpot |
| --- | --: | --: | --: | --: | --: |
| A | 10 | 20 | 30 | - | 5 |
| B | 1000 | 8000 | - | - | 500 |
| **Geometric mean** | 100 | 400 | 30 (1 of 2) | - | 50 |
| **Over cortado's** | 1.00 | 4.00 | 3.00 (1 of 2) | - | 0.50 |
";
        assert!(report.starts_with(expected), "{report}");
        assert!(report.contains("\n- B, TeaVM unchecked: wrong output\n"), "{report}");
    }
}
