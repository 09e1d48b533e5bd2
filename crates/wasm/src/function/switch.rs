//! Emits a switch as branch tables where its cases are dense, and as a binary search between them.

use wasm_encoder::{BlockType, InstructionSink};

/// Engines refuse more than 65,520 targets.
const MAX_TABLE: i64 = 60_000;
/// Up to this many intervals are tested one by one.
const FEW: usize = 4;

/// The least value of an interval, and the depth of the label that it goes to.
pub type Interval = (i32, u32);

/// The most `br_table` entries to spend per interval, in a switch with this many intervals.
///
/// V8 makes a block of each entry, and runs out of memory optimising a function that has hundreds of thousands.
pub fn sparseness(intervals: usize, is_compact: bool) -> i64 {
    match intervals {
        ..=500 if !is_compact => 24,
        ..=2000 => 6,
        _ => 2,
    }
}

pub struct SwitchEncoder<'a> {
    pub op: InstructionSink<'a>,
    /// The local that holds the switch's operand.
    pub local: u32,
    /// The most table entries to spend per interval.
    pub sparseness: i64,
}

impl SwitchEncoder<'_> {
    /// Branches to the label of the operand's interval. `nesting` counts the `if`s that the binary search has opened.
    pub fn emit(&mut self, intervals: &[Interval], nesting: u32) {
        let (first, last) = (intervals[0], intervals[intervals.len() - 1]);
        let span = intervals.get(1).map_or(0, |second| i64::from(last.0) - i64::from(second.0));
        if intervals.len() <= FEW {
            self.linear_search(intervals, nesting);
        } else if span <= MAX_TABLE.min(self.sparseness * intervals.len() as i64) {
            let low = intervals[1].0;
            if first.1 != last.1 {
                self.op.local_get(self.local).i32_const(low).i32_lt_s().br_if(first.1 + nesting);
            }
            let targets =
                intervals[1..].windows(2).flat_map(|pair| (pair[0].0..pair[1].0).map(|_| pair[0].1 + nesting));
            self.op.local_get(self.local);
            if low != 0 {
                self.op.i32_const(low).i32_sub();
            }
            self.op.br_table(targets.collect::<Vec<_>>(), last.1 + nesting);
        } else {
            let (low, high) = intervals.split_at(intervals.len() / 2);
            self.op.local_get(self.local).i32_const(high[0].0).i32_lt_s().if_(BlockType::Empty);
            self.emit(low, nesting + 1);
            self.op.end();
            self.emit(high, nesting);
        }
    }

    fn linear_search(&mut self, intervals: &[Interval], nesting: u32) {
        match *intervals {
            [(_, around), (key, target), (after, again), ..] if around == again && after - 1 == key => {
                self.op.local_get(self.local).i32_const(key).i32_eq().br_if(target + nesting);
                self.linear_search(&intervals[2..], nesting);
            }
            [(_, target), (end, _), ..] => {
                self.op.local_get(self.local).i32_const(end).i32_lt_s().br_if(target + nesting);
                self.linear_search(&intervals[1..], nesting);
            }
            _ => _ = self.op.br(intervals[0].1 + nesting),
        }
    }
}
