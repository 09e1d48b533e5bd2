//! Hot counted loops over long arrays, which the optimiser vectorises, or copies without their bounds checks.
//!
//! Each is called with arrays that are too short, null or the same, and with bounds at the ends of the ints.

use super::Generator;
use super::types::{Base, INT, LONG, Type};

/// The counter is `i`. Each header goes up by one, as those of vectorised loops do.
const ASCENDING: [&str; 7] = [
    "i = from; i < to; i++",
    "i = from; i < to; i++",
    "i = 0; i < a.length; i++",
    "i = from; i <= to; i++",
    "i = from; i != to; i++",
    "i = from; to > i + 2; i++",
    "i = from; i < b.length - 1; i++",
];
const OTHERS: [&str; 6] = [
    "i = to - 1; i >= from; i--",
    "i = to; i > from; i -= 2",
    "i = to; i != from; i--",
    "i = from; i < to; i += 3",
    "i = from; i <= to; i += 2",
    "i = from; from != to; i++",
];
/// `j` is a second counter.
const ADJACENT: [&str; 9] = ["i", "i", "i", "i", "i + 1", "i - 1", "i + shift", "i - shift", "j"];
const STRIDED: [&str; 5] = ["2 * i", "3 * i + 1", "to - i", "shift - 2 * i", "i + j"];

/// The values of `from`, `to` and `shift`. A loop that starts at one end of the ints soon fails, or wraps around.
const BOUNDS: &str = "{0, 70, 0}, {0, 64, 1}, {3, 40, -3}, {17, 53, 16}, {1, 33, 3}, {20, 69, -15}, {4, 99, 4}, \
    {-1, 40, 2}, {9, 9, 0}, {30, 2, 1}, {5, 21, 7}, {2, 0x7fffffff, 2}, {0x80000000, 30, 0x80000000}, \
    {0x7fffffd0, 0x7fffffff, 0x80000030}, {0x80000000, 0x80000029, 0x80000001}";

/// What the statements of one loop have in common.
struct Kernel {
    /// The elements of the arrays `a`, `b` and `c`.
    elements: [Type; 3],
    is_adjacent: bool,
    /// Whether it keeps to the operations that narrow lanes have.
    is_plain: bool,
}

impl Generator {
    /// The methods `kernel` and `drive` with this number. The second calls the first, and sees all that it has done.
    pub(super) fn kernel(&mut self, number: usize) -> String {
        let first = self.element_type();
        let elements = [first; 3].map(|same| if self.chance(75) { same } else { self.element_type() });
        let kernel = Kernel { elements, is_adjacent: self.chance(65), is_plain: self.chance(35) };
        let header = if kernel.is_adjacent { self.pick(&ASCENDING) } else { self.pick(&OTHERS) };
        let total = if self.chance(20) { LONG } else { INT };
        // The first access ends every loop, whatever its bounds.
        let mut body = format!("{} e = a[{}];\n", elements[0], self.pick(&["i", "i", "i + shift"]));
        body.extend((0..self.rng.usize(1..4)).map(|_| self.kernel_statement(&kernel, total)));
        let [a, b, c] = elements;
        format!(
            "static long kernel{number}({a}[] a, {b}[] b, {c}[] c, int from, int to, int shift) {{\n\
             {total} total = shift;\nint i, j = shift;\nfor ({header}, j++) {{\n{body}}}\n\
             return total * 31L + j;\n}}\n{}",
            self.kernel_driver(number, elements)
        )
    }

    fn element_type(&mut self) -> Type {
        use Base::*;
        Type::of(self.pick(&[Byte, Byte, Char, Short, Int, Int, Int, Long, Float, Double]))
    }

    fn kernel_driver(&mut self, number: usize, elements: [Type; 3]) -> String {
        let (mut arrays, mut fills, mut sights) = (String::new(), String::new(), String::new());
        for (name, ty) in ["a", "b", "c"].into_iter().zip(elements) {
            let (length, factor, edge) = (self.pick(&[70, 70, 71, 64, 37]), self.rng.i32(..), self.literal(ty));
            let scale = if ty.is_integral() { ">> k % 29" } else { "/ 1e6" };
            arrays += &format!("{ty}[] {name} = new {ty}[{length}];\n");
            fills += &format!(
                "for (int k = 0; k < {length}; k++)\n\
                 {name}[k] = ({ty}) (k % 7 == 3 ? {edge} : (k + round) * {factor} {scale});\n"
            );
            sights += &format!("for ({ty} each : {name}) see(each);\n");
        }
        let [b, c] = [1, 2].map(|index| if elements[index] == elements[0] { "a" } else { "null" });
        let call = format!(
            "see(kernel{number}(a, round == 1 ? {b} : b, round == 2 ? {c} : round == 3 ? null : c, \
             it[0], it[1], it[2]));\n"
        );
        // A method with one caller is inlined, which puts its loop under the handler.
        let call = if self.chance(70) { format!("{call}{}", call.replace("it[2]", "round")) } else { call };
        format!(
            "static void drive{number}() {{\n{arrays}for (int[] it : new int[][] {{{BOUNDS}}}) {{\n\
             for (int round = 0; round < 4; round++) {{\n{fills}try {{\n{call}}} catch (RuntimeException thrown) {{\n\
             see(thrown instanceof NullPointerException ? null : thrown.getMessage());\n}}\n{sights}}}\n}}\n}}\n"
        )
    }

    fn kernel_statement(&mut self, kernel: &Kernel, total: Type) -> String {
        let value = self.lane(kernel, 2);
        match self.rng.u32(..if kernel.is_plain { 7 } else { 13 }) {
            0..7 => {
                let (element, ty) = self.kernel_element(kernel);
                format!("{element} = ({ty}) {value};\n")
            }
            7..9 => format!("total {}= ({total}) {value};\n", self.word("+ + + - ^ | & *")),
            9 => format!("total = Math.{}(total, ({total}) {value});\n", self.word("min max")),
            10 => format!("if ({value} {} e) total{};\n", self.word("< >= == !="), self.word("++ -- +=i ^=5")),
            11 if !kernel.is_adjacent => format!("if ({value} == 3) {};\n", self.pick(&["break", "return total + i"])),
            _ => format!("total += (int) {value};\n"),
        }
    }

    fn kernel_element(&mut self, kernel: &Kernel) -> (String, Type) {
        let array = self.rng.usize(..3);
        let index = match self.rng.u32(..20) {
            0 => "shift",
            1..7 if !kernel.is_adjacent => self.pick(&STRIDED),
            _ => self.pick(&ADJACENT),
        };
        (format!("{}[{index}]", ["a", "b", "c"][array]), kernel.elements[array])
    }

    /// An expression of some numeric type.
    fn lane(&mut self, kernel: &Kernel, depth: u32) -> String {
        let ty = self.pick(&kernel.elements);
        if depth == 0 || self.chance(20) {
            return match self.rng.u32(..10) {
                0..5 => self.kernel_element(kernel).0,
                5..7 => "e".to_owned(),
                7 => self.word(if kernel.is_plain { "shift" } else { "shift i j" }).to_owned(),
                _ => self.literal(ty),
            };
        }
        let [left, right] = [(); 2].map(|()| self.lane(kernel, depth - 1));
        match self.rng.u32(..if kernel.is_plain { 6 } else { 10 }) {
            0..3 => format!("({left} {} {right})", self.word("+ - *")),
            3..5 if ty.is_integral() => format!("(({ty}) {left} {} ({ty}) {right})", self.word("& | ^")),
            5..7 if ty.is_integral() => {
                format!("(({ty}) {left} {} {})", self.word("<< << >> >>>"), self.word("1 3 7 8 15 16 33 shift"))
            }
            3..5 => format!("(({ty}) {left} / {right})"),
            5..7 => format!("Math.{}({left})", self.word("abs sqrt floor rint")),
            7 => format!("Math.{}({left}, {right})", self.word("min max")),
            8 => format!("({left} {} e ? {right} : -e)", self.word("< <= > == !=")),
            _ => format!("(({}) {left})", self.element_type()),
        }
    }
}
