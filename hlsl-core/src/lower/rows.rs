//! Numbers as rows and as scalars. SPIR-V's operators take vectors, so a matrix is worked on row by row.

use super::Lowerer;
use super::value::Value;
use crate::collect::CollectVec;
use crate::ir::{Builder, Id, Lane};
use crate::typed::Swizzle;
use crate::types::{Shape, TypeId};

/// The most operands that [`Lowerer::by_rows`] takes.
pub const MOST_OPERANDS: usize = 4;

/// The rows and columns of a matrix that has several of each. Any other number is held as one vector or scalar.
pub fn grid_of(ty: TypeId) -> Option<(u32, u32)> {
    let (_, shape) = ty.numeric()?;
    shape.grid()
}

/// A number of this shape, from its scalars row by row.
pub fn of_scalars(ir: &mut Builder, scalars: &[Lane], shape: Shape) -> Value {
    let Some((_, columns)) = shape.grid() else { return Value::Id(ir.gather(scalars)) };
    Value::aggregate(scalars.chunks(columns as usize).map(|row| Value::Id(ir.gather(row))).collect_vec())
}

impl Lowerer<'_> {
    /// The scalars of a number, row by row.
    pub(super) fn scalars(&mut self, value: &Value, ty: TypeId) -> Vec<Lane> {
        let mut scalars = Vec::with_capacity(4);
        for row in self.rows(value, ty) {
            for lane in self.ir.lanes(row) {
                scalars.push(lane);
            }
        }
        scalars
    }

    /// The rows of a matrix that has several rows and columns. Any other number is one row.
    pub(super) fn rows(&mut self, value: &Value, ty: TypeId) -> Vec<Id> {
        match grid_of(ty) {
            Some((rows, _)) => (0..rows).map(|row| self.member_id(value, ty, row)).collect_vec(),
            None => vec![self.id(value, ty)],
        }
    }

    /// Applies `work` to each row of the operands. One that is no matrix goes with every row of the first.
    pub(super) fn by_rows(
        &mut self,
        operands: &[(&Value, TypeId)],
        mut work: impl FnMut(&mut Self, &[Id]) -> Id,
    ) -> Value {
        let (_, first_type) = operands[0];
        let mut ids = [Id::NONE; MOST_OPERANDS];
        let ids = &mut ids[..operands.len()];
        let Some((row_count, _)) = grid_of(first_type) else {
            for (id, &(value, ty)) in ids.iter_mut().zip(operands) {
                *id = self.id(value, ty);
            }
            return Value::Id(work(self, ids));
        };
        let split = operands.iter().map(|&(value, ty)| self.rows(value, ty)).collect_vec();
        let mut results = Vec::new();
        for row in 0..row_count as usize {
            for (id, rows) in ids.iter_mut().zip(&split) {
                *id = rows[row % rows.len()];
            }
            results.push(Value::Id(work(self, ids)));
        }
        Value::aggregate(results)
    }

    /// The scalars that a swizzle names, as a vector.
    pub(super) fn swizzle(&mut self, value: &Value, ty: TypeId, swizzle: Swizzle) -> Value {
        let old_len = self.ir.len();
        let grid = grid_of(ty);
        let mut lanes = [Lane::scalar(Id::NONE); 4];
        for (lane, &position) in lanes.iter_mut().zip(swizzle.lanes()) {
            let position = u32::from(position);
            *lane = match grid {
                None => Lane::of(self.id(value, ty), position),
                Some((_, columns)) => Lane::of(self.member_id(value, ty, position / columns), position % columns),
            };
        }
        let vector = self.ir.gather(&lanes[..swizzle.lanes().len()]);
        self.relax(old_len, ty);
        Value::Id(vector)
    }
}
