//! Names for the offsets that a method's code and tables refer to.

use super::Printer;

/// What is at one offset of the code.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// The middle of an instruction.
    Inside,
    /// The start of an instruction, or the end of the code.
    Boundary,
    Label(u32),
}

/// The labels of one method, numbered in the order of the code so that they do not depend on its encoding.
#[derive(Default)]
pub(super) struct Labels(Vec<Mark>);

impl Labels {
    /// Gives a label to each wanted offset that is a boundary.
    pub fn new(length: usize, starts: impl Iterator<Item = u32>, wanted: &mut [u32]) -> Self {
        let mut marks = vec![Mark::Inside; length + 1];
        starts.for_each(|offset| marks[offset as usize] = Mark::Boundary);
        marks[length] = Mark::Boundary;
        wanted.sort_unstable();
        let mut count = 0;
        for &offset in &*wanted {
            if let Some(mark @ Mark::Boundary) = marks.get_mut(offset as usize) {
                *mark = Mark::Label(count);
                count += 1;
            }
        }
        Self(marks)
    }

    #[inline]
    pub fn at(&self, offset: u32) -> Option<u32> {
        if let Mark::Label(number) = *self.0.get(offset as usize)? { Some(number) } else { None }
    }

    pub fn is_boundary(&self, offset: u32) -> bool {
        self.0.get(offset as usize).is_some_and(|&mark| mark != Mark::Inside)
    }
}

impl Printer<'_> {
    /// The label at an offset, or else the offset itself, which holds only while no instruction changes its size.
    pub(super) fn place(&mut self, labels: &Labels, offset: u32) -> &mut Self {
        let label = labels.at(offset);
        self.needs_exact |= label.is_none();
        match label {
            Some(number) => self.out.word("L").glue_number(number),
            None => self.out.number(offset),
        };
        self
    }

    pub(super) fn range(&mut self, labels: &Labels, start: u16, length: u16) {
        self.word("from").place(labels, start.into()).word("to").place(labels, u32::from(start) + u32::from(length));
    }
}
