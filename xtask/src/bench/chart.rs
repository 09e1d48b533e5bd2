//! Draws the run times as an SVG bar chart.

use super::{Contender, Row};

/// In the order of [`Contender::ALL`]. Ours are blue, and TeaVM's orange.
const COLORS: [&str; 6] = ["#0b5cad", "#d9730d", "#f2c08a", "#8fbfe8", "#2aa1b3", "#8a8f98"];
const NAMESPACE: &str = "http://www.w3.org/2000/svg";
const WIDTH: usize = 760;
const LABEL_WIDTH: usize = 90;
/// The length of the longest bar, which leaves room for its number.
const LONGEST: f64 = 610.0;
const BAR_HEIGHT: usize = 11;
const GROUP_HEIGHT: usize = (COLORS.len() + 1) * BAR_HEIGHT;
const TOP: usize = 62;
const LEGEND_SPACING: usize = 122;

pub(super) fn svg(rows: &[&Row]) -> String {
    let times = |row: &Row| Contender::ALL.map(|contender| row.figures(contender).map(|figures| figures.run_ms));
    let slowest = rows.iter().flat_map(|row| times(row)).flatten().fold(1.0, f64::max);
    let height = TOP + rows.len() * GROUP_HEIGHT;
    let mut parts = vec![
        format!(r#"<svg xmlns="{NAMESPACE}" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" font-family="sans-serif">"#),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        text(LABEL_WIDTH as f64, 22, 15, "Run time in milliseconds; shorter is better"),
    ];
    for (index, (contender, color)) in Contender::ALL.into_iter().zip(COLORS).enumerate() {
        let x = 10 + index * LEGEND_SPACING;
        parts.extend([bar(x, 36, 12.0, color), text(x as f64 + 16.0, 45, 12, contender.name())]);
    }
    for (index, row) in rows.iter().enumerate() {
        let top = TOP + index * GROUP_HEIGHT;
        parts.push(text(10.0, top + GROUP_HEIGHT / 2, 13, &row.program));
        for (place, (time, color)) in times(row).into_iter().zip(COLORS).enumerate() {
            let (y, length) = (top + place * BAR_HEIGHT, time.unwrap_or_default() / slowest * LONGEST);
            let label = time.map_or_else(|| "failed".to_owned(), |time| format!("{time:.0}"));
            parts.extend([
                bar(LABEL_WIDTH, y, length, color),
                text(LABEL_WIDTH as f64 + length + 4.0, y + 9, 10, &label),
            ]);
        }
    }
    parts.join("\n") + "\n</svg>\n"
}

fn bar(x: usize, y: usize, length: f64, color: &str) -> String {
    format!(r#"<rect x="{x}" y="{y}" width="{length:.1}" height="{}" fill="{color}"/>"#, BAR_HEIGHT - 1)
}

/// The content needs no escapes: it is a number, or the name of a contender or of a class.
fn text(x: f64, y: usize, size: usize, content: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y}" font-size="{size}">{content}</text>"#)
}
