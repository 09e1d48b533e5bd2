//! Prints sizes as tables of text.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Sizes;
use crate::census::Group;

type Rows<'s> = BTreeMap<&'s str, usize>;

/// The total, and the `top` rows of each table.
pub fn tables(sizes: &Sizes, top: usize) -> String {
    let total = sizes.tree.bytes;
    let tables = rows(sizes).map(|(heading, rows)| table(heading, &rows, top, total));
    row(total, total, "total") + &tables.concat()
}

/// The same for what is in `whole` and not in `rest`.
pub fn savings(whole: &Sizes, rest: &Sizes, top: usize) -> String {
    let total = whole.tree.bytes;
    let mut text = row(total.saturating_sub(rest.tree.bytes), total, "would go");
    for ((heading, mut rows), (_, kept)) in rows(whole).into_iter().zip(rows(rest)) {
        rows.iter_mut().for_each(|(name, bytes)| *bytes = bytes.saturating_sub(kept.get(name).copied().unwrap_or(0)));
        rows.retain(|_, bytes| *bytes > 0);
        text += &table(heading, &rows, top, total);
    }
    text
}

fn rows(sizes: &Sizes) -> [(&'static str, Rows<'_>); 6] {
    let code = |level| sizes.tree.below(level).into_iter().map(|(name, part)| (name, part.bytes)).collect();
    let data = |key: fn(&Group) -> &str| {
        let mut rows = Rows::new();
        sizes.data.iter().for_each(|(group, bytes)| *rows.entry(key(group)).or_default() += bytes);
        rows
    };
    [
        ("package", code(0)),
        ("class", code(1)),
        ("method", code(2)),
        ("data by class", data(|group| &group.class)),
        ("data by holder", data(|group| &group.holder)),
        ("data by reason", data(|group| &group.reason)),
    ]
}

fn table(heading: &str, rows: &Rows<'_>, top: usize, total: usize) -> String {
    let mut rows: Vec<_> = rows.iter().collect();
    rows.sort_by_key(|&(_, bytes)| Reverse(bytes));
    let (shown, rest) = rows.split_at(top.min(rows.len()));
    let mut text = format!("\n{:>9} {:>6}  {heading}\n", "bytes", "share");
    text.extend(shown.iter().map(|&(name, &bytes)| row(bytes, total, name)));
    if !rest.is_empty() {
        text += &row(rest.iter().map(|&(_, bytes)| bytes).sum(), total, &format!("({} more)", rest.len()));
    }
    text
}

fn row(bytes: usize, total: usize, name: &str) -> String {
    format!("{bytes:>9} {:>5.1}%  {name}\n", 100.0 * bytes as f64 / total as f64)
}
