//! Draws sizes as nested rectangles, in a page without scripts.

use super::Part;

const STYLE: &str = "body{margin:0;font:12px system-ui,sans-serif}h1{height:36px;margin:0 8px;font:18px/36px system-ui}\
    main{position:absolute;inset:36px 0 0}section{position:absolute;inset:16px 2px 2px}\
    div{position:absolute;box-sizing:border-box;overflow:hidden;white-space:nowrap;text-indent:3px;\
    border:1px solid #0004;background:#fff5}main>div{background:hsl(var(--hue) 55% 72%)}div:hover{border-color:#000}";
/// The shape that the layout aims at: that of a screen.
const PAGE: [f64; 2] = [1600.0, 900.0];

/// In percent of the enclosing one. Each pair is across, then down.
#[derive(Clone, Copy)]
struct Rectangle {
    start: [f64; 2],
    size: [f64; 2],
}

pub fn treemap(tree: &Part) -> String {
    let title = format!("{} bytes", tree.bytes);
    let head = format!("<!doctype html><meta charset=utf-8><title>{title}</title><style>{STYLE}</style>");
    format!("{head}<h1>{title}</h1><main>{}</main>\n", boxes(tree, "", PAGE))
}

/// The boxes inside that of `whole`, whose size on the page is about `pixels`.
fn boxes(whole: &Part, prefix: &str, pixels: [f64; 2]) -> String {
    let parts = whole.below(0);
    let mut places = Vec::new();
    let weights: Vec<usize> = parts.iter().map(|(_, part)| part.bytes).collect();
    divide(&weights, Rectangle { start: [0.0; 2], size: [100.0; 2] }, pixels, &mut places);
    let draw = |(index, ((name, part), Rectangle { start, size })): (usize, ((&str, &Part), Rectangle))| {
        let inner = boxes(part, &format!("{name}."), [0, 1].map(|axis| pixels[axis] * size[axis] / 100.0));
        let (label, [left, top], [width, height]) = (escape(name.strip_prefix(prefix).unwrap_or(name)), start, size);
        let place = format!("left:{left:.2}%;top:{top:.2}%;width:{width:.2}%;height:{height:.2}%");
        let (title, hue) = (format!("{}: {} bytes", escape(name), part.bytes), index * 47 % 360);
        format!("<div title=\"{title}\" style=\"{place};--hue:{hue}\">{label}<section>{inner}</section></div>")
    };
    parts.into_iter().zip(places).enumerate().map(draw).collect()
}

/// Cuts the longer side where that best halves the weights, which are descending.
fn divide(weights: &[usize], place: Rectangle, pixels: [f64; 2], places: &mut Vec<Rectangle>) {
    if weights.len() < 2 {
        return places.extend(weights.iter().map(|_| place));
    }
    let total: usize = weights.iter().sum();
    let (mut count, mut weight) = (1, weights[0]);
    while count + 1 < weights.len() && 2 * weight + weights[count] <= total {
        weight += weights[count];
        count += 1;
    }
    let axis = usize::from(place.size[1] * pixels[1] > place.size[0] * pixels[0]);
    let (mut first, mut second) = (place, place);
    first.size[axis] *= weight as f64 / total.max(1) as f64;
    second.start[axis] += first.size[axis];
    second.size[axis] -= first.size[axis];
    divide(&weights[..count], first, pixels, places);
    divide(&weights[count..], second, pixels, places);
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn areas_follow_bytes_and_names_stay_text() {
        let mut tree = Part::default();
        tree.add(&["a"], 75);
        tree.add(&["<b \"&"], 25);
        let page = treemap(&tree);
        assert!(page.contains(r#"title="a: 75 bytes" style="left:0.00%;top:0.00%;width:75.00%;height:100.00%"#));
        assert!(page.contains(r#"title="&lt;b &quot;&amp;: 25 bytes" style="left:75.00%;top:0.00%;width:25.00%"#));
    }
}
