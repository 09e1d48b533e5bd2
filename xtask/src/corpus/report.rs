//! Turns the trials into Markdown.

use super::trial::{Build, Trial};

pub struct Row {
    pub kind: String,
    pub name: String,
    /// The coordinates of the program's first dependency.
    pub library: String,
    pub defines_classes: bool,
    pub trial: Trial,
}

/// A summary, a table of the rows that are shown, and then a list of the failures.
pub fn markdown(rows: &[Row], is_shown: fn(&Row) -> bool) -> String {
    let mut lines = vec![
        summary(rows),
        String::new(),
        "| Kind | Program | Library | Result | Size (kB) | Gzipped (kB) | Build (CPU s) |".to_owned(),
        "| --- | --- | --- | --- | --: | --: | --: |".to_owned(),
    ];
    lines.extend(rows.iter().filter(|row| is_shown(row)).map(Row::table_line));
    if !rows.iter().all(Row::passes) {
        lines.push("\nThe failures:\n".to_owned());
        lines.extend(rows.iter().filter_map(Row::failure_line));
    }
    lines.join("\n")
}

fn summary(rows: &[Row]) -> String {
    let count = |test: fn(&Row) -> bool| rows.iter().filter(|row| test(row)).count();
    let mut summary = format!(
        "**{} of {} programs pass**, and {} of the {} that define no class.",
        count(Row::passes),
        rows.len(),
        count(|row| row.passes() && !row.defines_classes),
        count(|row| !row.defines_classes),
    );
    let builds: Vec<[f64; 3]> =
        rows.iter().filter(|row| row.passes()).filter_map(|row| row.trial.build).map(figures).collect();
    let medians = [0, 1, 2].map(|column| median(builds.iter().map(|build| build[column]).collect()));
    if let [Some(size), Some(gzipped), Some(seconds)] = medians {
        summary += &format!(
            "\nThe medians of those that pass are {size:.0} kB, **{gzipped:.0} kB gzipped**, and {seconds:.1} s to build."
        );
    }
    summary
}

impl Row {
    fn passes(&self) -> bool {
        self.trial.failure.is_none()
    }

    /// A line for the terminal.
    pub fn progress(&self) -> String {
        let [_, gzipped, seconds] = self.cells();
        let Row { kind, name, .. } = self;
        match &self.trial.failure {
            None => format!("ok    {kind}/{name}: {gzipped} kB gzipped, built in {seconds} s"),
            Some(failure) => format!("FAIL  {kind}/{name}{}: {failure:.300}", self.remark()),
        }
    }

    fn table_line(&self) -> String {
        let Row { kind, name, library, .. } = self;
        let program = format!("[{name}](../tests/corpus/{kind}/{name}.java)");
        let library = library.split(':').skip(1).collect::<Vec<_>>().join(" ");
        let result = if self.passes() { "passes" } else { "**fails**" };
        format!("| {kind} | {program} | {library} | {result}{} | {} |", self.remark(), self.cells().join(" | "))
    }

    fn failure_line(&self) -> Option<String> {
        Some(format!("- {}: `{:.200}`", self.name, self.trial.failure.as_ref()?.replace('`', "'")))
    }

    fn remark(&self) -> &'static str {
        if self.defines_classes { " (defines classes)" } else { "" }
    }

    fn cells(&self) -> [String; 3] {
        match self.trial.build.map(figures) {
            Some([size, gzipped, seconds]) => [format!("{size:.0}"), format!("{gzipped:.0}"), format!("{seconds:.1}")],
            None => ["-"; 3].map(String::from),
        }
    }
}

/// In the order and the units of the table's columns.
fn figures(Build { size, cpu_time }: Build) -> [f64; 3] {
    [size.bytes as f64 / 1e3, size.gzipped_bytes as f64 / 1e3, cpu_time.as_secs_f64()]
}

fn median(mut values: Vec<f64>) -> Option<f64> {
    values.sort_by(f64::total_cmp);
    Some(values[values.len().checked_sub(1)? / 2].midpoint(values[values.len() / 2]))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::size::Size;

    fn row(name: &str, kilobytes: Option<usize>, failure: Option<&str>, defines_classes: bool) -> Row {
        let build = kilobytes.map(|kilobytes| Build {
            size: Size { bytes: kilobytes * 3000, gzipped_bytes: kilobytes * 1000 },
            cpu_time: Duration::from_secs(2),
        });
        let trial = Trial { build, failure: failure.map(String::from) };
        Row { kind: "text".into(), name: name.into(), library: "org.lib:words:1.0".into(), defines_classes, trial }
    }

    #[test]
    fn failures_are_listed_and_count_towards_no_median() {
        let rows = [
            row("A", Some(100), None, false),
            row("B", Some(300), None, true),
            row("C", Some(9000), Some("no `x`"), false),
            row("D", None, Some("the build fails"), true),
        ];
        let report = markdown(&rows, |_| true);
        for expected in [
            "**2 of 4 programs pass**, and 1 of the 2 that define no class.",
            "600 kB, **200 kB gzipped**, and 2.0 s",
            "| text | [A](../tests/corpus/text/A.java) | words 1.0 | passes | 300 | 100 | 2.0 |",
            "| **fails** (defines classes) | - | - | - |",
            "- C: `no 'x'`\n- D: `the build fails`",
        ] {
            assert!(report.contains(expected), "{expected}\n{report}");
        }
        let part = markdown(&rows, |row| row.defines_classes);
        assert!(part.contains("**2 of 4 programs pass**") && part.contains("[B]") && !part.contains("[A]"), "{part}");
    }
}
