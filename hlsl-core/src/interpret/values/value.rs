//! One value in each active lane.
//!
//! The loops that run once a scalar index slices by hand: `cargo test` builds without optimisation, where a step of an
//! iterator costs more than the arithmetic.

use super::mark::{DEFINED, Mark};

/// A value's cells, one after another, each with an entry for every active lane.
///
/// A cell is a scalar in [`scalar`](super::scalar)'s form, or a handle. Matrices lie by rows. An entry's *position* is
/// its lane's place among the active ones, so arithmetic needs no mask.
#[derive(Clone, Debug)]
pub struct Value {
    /// The number of positions.
    pub width: usize,
    pub bits: Vec<u64>,
    /// One for each of `bits`, or none where all are defined.
    pub marks: Vec<Mark>,
}

impl Value {
    /// So many cells, zero and defined at every position.
    pub fn zeros(cells: usize, width: usize) -> Self {
        Self { width, bits: vec![0; cells * width], marks: Vec::new() }
    }

    /// A value of no cells: `void`, or one that is yet to be appended to.
    pub fn empty(width: usize) -> Self {
        Self { width, bits: Vec::new(), marks: Vec::new() }
    }

    /// One cell, with an entry for each position.
    pub fn of_cell(bits: Vec<u64>) -> Self {
        Self { width: bits.len(), bits, marks: Vec::new() }
    }

    /// The same cells at every position.
    pub fn uniform(cells: &[u64], width: usize) -> Self {
        let mut value = Self::zeros(cells.len(), width);
        let bits = value.bits.as_mut_slice();
        let mut index = 0;
        while index < bits.len() {
            bits[index] = cells[index / width];
            index += 1;
        }
        value
    }

    /// Zeros that all have `mark`.
    pub fn undefined(cells: usize, width: usize, mark: Mark) -> Self {
        let marks = if mark == DEFINED { Vec::new() } else { [mark].repeat(cells * width) };
        Self { marks, ..Self::zeros(cells, width) }
    }

    /// How many cells it has.
    #[inline(always)]
    pub fn cells(&self) -> usize {
        self.bits.len() / self.width
    }

    /// The entry of `cell` at position `at`.
    #[inline(always)]
    pub fn get(&self, cell: usize, at: usize) -> u64 {
        self.bits.as_slice()[cell * self.width + at]
    }

    /// Changes one entry, and leaves its mark.
    #[inline(always)]
    pub fn set(&mut self, cell: usize, at: usize, bits: u64) {
        self.bits.as_mut_slice()[cell * self.width + at] = bits;
    }

    /// The cells at one position.
    pub fn lane(&self, at: usize) -> Vec<u64> {
        (0..self.cells()).map(|cell| self.get(cell, at)).collect()
    }

    /// Whether any entry may be undefined.
    #[inline(always)]
    pub fn has_marks(&self) -> bool {
        !self.marks.is_empty()
    }

    /// The mark of one entry.
    pub fn mark(&self, cell: usize, at: usize) -> Mark {
        if self.has_marks() { self.marks.as_slice()[cell * self.width + at] } else { DEFINED }
    }

    /// A mark of any cell at one position.
    pub fn any_mark(&self, at: usize) -> Mark {
        if !self.has_marks() {
            return DEFINED;
        }
        self.marks[at..].iter().step_by(self.width).copied().max().unwrap_or(DEFINED)
    }

    /// Changes the mark of one entry.
    pub fn set_mark(&mut self, cell: usize, at: usize, mark: Mark) {
        if mark != DEFINED || self.has_marks() {
            let index = cell * self.width + at;
            self.marks_mut()[index] = mark;
        }
    }

    /// Gives `mark` to every cell at one position, unless it is [`DEFINED`].
    pub fn taint(&mut self, at: usize, mark: Mark) {
        if mark != DEFINED {
            for cell in 0..self.cells() {
                self.set_mark(cell, at, mark);
            }
        }
    }

    /// The marks, one for each of `bits`.
    pub fn marks_mut(&mut self) -> &mut [Mark] {
        if self.marks.is_empty() {
            self.marks = vec![DEFINED; self.bits.len()];
        }
        &mut self.marks
    }

    /// Drops the marks if all are [`DEFINED`], so that what follows takes the quick way.
    pub fn settle(&mut self) {
        if self.has_marks() && self.marks == vec![DEFINED; self.marks.len()] {
            self.marks = Vec::new();
        }
    }

    /// Copies one entry of `source`, with its mark.
    pub fn copy_entry(&mut self, cell: usize, at: usize, source: &Self, source_cell: usize, source_at: usize) {
        self.set(cell, at, source.get(source_cell, source_at));
        self.set_mark(cell, at, source.mark(source_cell, source_at));
    }

    /// Adds `count` cells of `source` at the end, from its cell `first` on.
    pub fn append_cells(&mut self, source: &Self, first: usize, count: usize) {
        let range = first * self.width..(first + count) * self.width;
        if source.has_marks() {
            self.marks_mut();
            self.marks.extend_from_slice(&source.marks[range.clone()]);
        } else if self.has_marks() {
            self.marks.extend_from_slice(&vec![DEFINED; range.len()]);
        }
        self.bits.extend_from_slice(&source.bits[range]);
    }

    /// Adds all the cells of `source` at the end.
    pub fn append(&mut self, source: &Self) {
        self.append_cells(source, 0, source.cells());
    }

    /// `count` cells from `first` on.
    pub fn slice(&self, first: usize, count: usize) -> Self {
        let mut part = Self::empty(self.width);
        part.append_cells(self, first, count);
        part.settle();
        part
    }

    /// These cells, in this order.
    pub fn pick(&self, cells: impl IntoIterator<Item = usize>) -> Self {
        let mut picked = Self::empty(self.width);
        for cell in cells {
            picked.append_cells(self, cell, 1);
        }
        picked.settle();
        picked
    }

    /// Its cells, `count` times over.
    pub fn repeat(&self, count: usize) -> Self {
        Self { width: self.width, bits: self.bits.repeat(count), marks: self.marks.repeat(count) }
    }

    /// The entries at these positions.
    pub fn narrow(&self, positions: &[usize]) -> Self {
        let mut narrow = Self::zeros(self.cells(), positions.len());
        for cell in 0..self.cells() {
            for (at, &from) in positions.iter().enumerate() {
                narrow.copy_entry(cell, at, self, cell, from);
            }
        }
        narrow
    }

    /// The reverse of [`narrow`](Self::narrow): puts the entries of `part` at these positions.
    pub fn merge(&mut self, positions: &[usize], part: &Self) {
        for cell in 0..part.cells() {
            for (from, &at) in positions.iter().enumerate() {
                self.copy_entry(cell, at, part, cell, from);
            }
        }
    }

    /// Applies `work` to each entry.
    pub fn map(mut self, work: impl Fn(u64) -> u64) -> Self {
        let bits = self.bits.as_mut_slice();
        let mut index = 0;
        while index < bits.len() {
            bits[index] = work(bits[index]);
            index += 1;
        }
        self
    }

    /// Applies `work` to each entry and the same one of `other`.
    pub fn zip(mut self, other: &Self, work: impl Fn(u64, u64) -> u64) -> Self {
        let bits = self.bits.as_mut_slice();
        let others = other.bits.as_slice();
        let mut index = 0;
        while index < bits.len() {
            bits[index] = work(bits[index], others[index]);
            index += 1;
        }
        self.inherit_marks(other);
        self
    }

    /// Applies `work` to each entry and the same ones of two other values.
    pub fn zip3(mut self, second: &Self, third: &Self, work: impl Fn(u64, u64, u64) -> u64) -> Self {
        let bits = self.bits.as_mut_slice();
        let seconds = second.bits.as_slice();
        let thirds = third.bits.as_slice();
        let mut index = 0;
        while index < bits.len() {
            bits[index] = work(bits[index], seconds[index], thirds[index]);
            index += 1;
        }
        self.inherit_marks(second);
        self.inherit_marks(third);
        self
    }

    fn inherit_marks(&mut self, other: &Self) {
        if other.has_marks() {
            for (own, &mark) in self.marks_mut().iter_mut().zip(&other.marks) {
                *own = mark.max(*own);
            }
        }
    }

    /// Works out `cells` cells at each position from all the cells of `operands` there, laid end to end.
    /// The result is undefined where any operand is.
    pub fn combine(operands: &[&Self], cells: usize, mut work: impl FnMut(&[u64], &mut [u64])) -> Self {
        let width = operands[0].width;
        let mut all = Self::empty(width);
        for operand in operands {
            all.append(operand);
        }
        let mut result = Self::zeros(cells, width);
        let mut scratch = vec![0; all.cells() + cells];
        let (inputs, outputs) = scratch.split_at_mut(all.cells());
        for at in 0..width {
            let mut cell = 0;
            while cell < inputs.len() {
                inputs[cell] = all.get(cell, at);
                cell += 1;
            }
            work(inputs, outputs);
            cell = 0;
            while cell < cells {
                result.set(cell, at, outputs[cell]);
                cell += 1;
            }
            result.taint(at, all.any_mark(at));
        }
        result
    }
}
