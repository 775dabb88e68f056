//! Loads and stores of any place, and those of an invocation's own variables.

use super::{Place, Root};
use crate::diagnostic::Code;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::memory::region::NOWHERE;
use crate::interpret::values::Value;
use crate::interpret::values::cells::Cells;
use crate::interpret::values::mark::DEFINED;
use crate::source::Span;

/// Which entries of a value a place names.
struct Selection<'a> {
    place: &'a Place,
    cells: usize,
    /// For each position, the one that it has in the value.
    columns: &'a [usize],
    /// Those are all of the value's, in order.
    is_every_column: bool,
}

impl<'a> Selection<'a> {
    fn new(place: &'a Place, cells: &Cells, columns: &'a [usize], whole: &Value) -> Self {
        let is_every_column = columns.len() == whole.width && !matches!(place.root, Root::Constant(_));
        let cells = place.picked.as_ref().map_or_else(|| cells.count(place.ty), Vec::len);
        Self { place, cells, columns, is_every_column }
    }

    /// The cell of the value that is the place's `cell`, before each position's own offset.
    #[inline(always)]
    fn row(&self, cell: usize) -> usize {
        self.place.base as usize + self.place.picked.as_ref().map_or(cell, |picked| picked[cell] as usize)
    }

    /// Whether each of its cells is all the entries of one cell of the value, and so can be copied as a slice.
    fn is_whole_rows(&self) -> bool {
        self.is_every_column && self.place.offsets.is_empty()
    }

    /// Calls `copy` with the index of each entry in the place's value and in the whole, which is `stride` wide.
    #[inline(always)]
    fn each(&self, stride: usize, mut copy: impl FnMut(usize, usize)) {
        let columns = self.columns;
        let offsets = self.place.offsets.as_slice();
        let has_offsets = !offsets.is_empty();
        let mut cell = 0;
        while cell < self.cells {
            let row = self.row(cell);
            let mut at = 0;
            while at < columns.len() {
                let offset = if has_offsets { offsets[at] } else { 0 };
                if offset != NOWHERE {
                    copy(cell * columns.len() + at, (row + offset as usize) * stride + columns[at]);
                }
                at += 1;
            }
            cell += 1;
        }
    }

    fn gather(&self, whole: &Value) -> Value {
        if self.is_whole_rows() {
            return match self.place.picked {
                None => whole.slice(self.row(0), self.cells),
                Some(_) => whole.pick((0..self.cells).map(|cell| self.row(cell))),
            };
        }
        let mut part = Value::zeros(self.cells, self.columns.len());
        let bits = part.bits.as_mut_slice();
        let all = whole.bits.as_slice();
        self.each(whole.width, |own, index| bits[own] = all[index]);
        if whole.has_marks() {
            let marks = part.marks_mut();
            let all = whole.marks.as_slice();
            self.each(whole.width, |own, index| marks[own] = all[index]);
            part.settle();
        }
        part
    }

    fn scatter(&self, whole: &mut Value, part: &Value) {
        let stride = whole.width;
        if self.is_whole_rows() && self.place.picked.is_none() {
            let start = self.row(0) * stride;
            whole.bits[start..start + part.bits.len()].copy_from_slice(&part.bits);
            if part.bits.len() == whole.bits.len() {
                return whole.marks.clone_from(&part.marks);
            }
        } else {
            let all = whole.bits.as_mut_slice();
            let bits = part.bits.as_slice();
            self.each(stride, |own, index| all[index] = bits[own]);
        }
        if whole.has_marks() || part.has_marks() {
            let all = whole.marks_mut();
            let marks = part.marks.as_slice();
            self.each(stride, |own, index| all[index] = if own < marks.len() { marks[own] } else { DEFINED });
        }
    }
}

impl Machine<'_> {
    /// What `place` holds in each active lane. `span` is blamed for a fault.
    pub(in crate::interpret) fn load(&mut self, place: &Place, span: Span) -> Run<Value> {
        let value = self.load_cells(place, span)?;
        let Some(range) = place.bits else { return Ok(value) };
        let kind = self.cells.kind(place.ty);
        Ok(value.map(|unit| range.extract(unit, kind)))
    }

    /// Of a bitfield, it gives the whole integer.
    fn load_cells(&mut self, place: &Place, span: Span) -> Run<Value> {
        let width = self.mask.width();
        match &place.root {
            &Root::Variable(number) => {
                let whole = &self.variables[number];
                Ok(Selection::new(place, &self.cells, &self.mask.active, whole).gather(whole))
            }
            Root::Temporary(whole) => {
                Ok(Selection::new(place, &self.cells, &all_positions(width), whole).gather(whole))
            }
            Root::Constant(whole) => {
                self.cells_of(place.ty, span)?;
                Ok(Selection::new(place, &self.cells, &vec![0; width], whole).gather(whole))
            }
            &Root::Memory { form, .. } => self.load_shared(place, form, span),
            Root::Texels { element, addresses } => {
                let whole = self.load_texels(addresses, *element, span)?;
                if place.ty == *element && place.picked.is_none() {
                    return Ok(whole);
                }
                Ok(Selection::new(place, &self.cells, &all_positions(width), &whole).gather(&whole))
            }
        }
    }

    /// Writes `value` to `place` in each active lane.
    pub(in crate::interpret) fn store(&mut self, place: &Place, value: &Value, span: Span) -> Run<()> {
        let Some(range) = place.bits else { return self.store_cells(place, value, span) };
        // One mark serves all the bitfields of an integer, so the last one that is written decides it.
        let units = self.load_cells(place, span)?;
        let units = Value::of_cell(units.bits).zip(value, |unit, bits| range.insert(unit, bits));
        self.store_cells(place, &units, span)
    }

    fn store_cells(&mut self, place: &Place, value: &Value, span: Span) -> Run<()> {
        match &place.root {
            &Root::Variable(number) => {
                let whole = &mut self.variables[number];
                Selection::new(place, &self.cells, &self.mask.active, whole).scatter(whole, value);
                Ok(())
            }
            &Root::Memory { form, is_writable: true } => self.store_shared(place, form, value, span),
            Root::Texels { element, addresses } => {
                if place.ty == *element && place.picked.is_none() {
                    return self.store_texels(addresses, *element, value, span);
                }
                let mut whole = self.load_texels(addresses, *element, span)?;
                Selection::new(place, &self.cells, &all_positions(value.width), &whole).scatter(&mut whole, value);
                self.store_texels(addresses, *element, &whole, span)
            }
            _ => Err(self.fault(Code::NotAssignable, span, "this cannot be written to")),
        }
    }
}

/// The numbers from 0 to before `width`.
fn all_positions(width: usize) -> Vec<usize> {
    let mut positions = vec![0; width];
    let slots = positions.as_mut_slice();
    let mut at = 0;
    while at < width {
        slots[at] = at;
        at += 1;
    }
    positions
}
