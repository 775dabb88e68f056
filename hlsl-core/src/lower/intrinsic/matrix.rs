//! `mul`, `transpose` and `determinant`. An HLSL row is a SPIR-V column, so products swap their operands.

use spirv::{GlslStd450Op, Op};

use super::{Call, number};
use crate::collect::CollectVec;
use crate::intrinsics::MatrixOp;
use crate::ir::Lane;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::arithmetic::dot;
use crate::lower::rows::{grid_of, of_scalars};
use crate::lower::value::Value;
use crate::syntax::ast::BinaryOp;
use crate::types::{Shape, TypeId};

/// The sizes in a product of a matrix of `rows` by `inner` and one of `inner` by `columns`.
#[derive(Clone, Copy)]
struct ProductSize {
    rows: u8,
    inner: u8,
    columns: u8,
}

impl ProductSize {
    /// A vector is a row on the left, and a column on the right. `None` if either side is a scalar.
    fn of(left: Shape, right: Shape) -> Option<Self> {
        match (left, right) {
            (Shape::Scalar, _) | (_, Shape::Scalar) => None,
            (Shape::Matrix(rows, inner), Shape::Matrix(_, columns)) => Some(Self { rows, inner, columns }),
            (Shape::Matrix(rows, inner), Shape::Vector(_)) => Some(Self { rows, inner, columns: 1 }),
            (Shape::Vector(_), Shape::Matrix(inner, columns)) => Some(Self { rows: 1, inner, columns }),
            (Shape::Vector(_), Shape::Vector(inner)) => Some(Self { rows: 1, inner, columns: 1 }),
        }
    }
}

impl Lowerer<'_> {
    /// One of the three functions.
    pub(super) fn matrix(&mut self, op: MatrixOp, call: &Call) -> Value {
        let operand = &call.args[0];
        match op {
            MatrixOp::Mul => self.product(call),
            // A matrix with one row or one column is held as the same vector either way.
            _ if grid_of(operand.ty).is_none() => operand.value.clone(),
            MatrixOp::Transpose => self.transpose(&operand.value, operand.ty, call.result),
            MatrixOp::Determinant => {
                let matrix = self.arg(call, 0);
                let ty = self.value_type(call.result);
                Value::Id(self.ir.glsl(GlslStd450Op::Determinant, ty, &[matrix]))
            }
        }
    }

    /// Transposes a matrix that has several rows and columns.
    pub(super) fn transpose(&mut self, matrix: &Value, ty: TypeId, result: TypeId) -> Value {
        let (scalar, Shape::Matrix(rows, columns)) = number(ty) else { return self.bug("this is no matrix") };
        if scalar.is_float() && !self.is_constant(matrix) {
            let matrix = self.id(matrix, ty);
            let result = self.value_type(result);
            return Value::Id(self.ir.pure(Op::Transpose, result, &[Ref(matrix)]));
        }
        let scalars = self.scalars(matrix, ty);
        let mut transposed = Vec::with_capacity(scalars.len());
        for column in 0..columns {
            for row in 0..rows {
                transposed.push(scalars[usize::from(row * columns + column)]);
            }
        }
        of_scalars(&mut self.ir, &transposed, Shape::Matrix(columns, rows))
    }

    fn is_constant(&self, number: &Value) -> bool {
        match number {
            &Value::Id(id) => self.ir.is_constant(id),
            Value::Aggregate(rows) => rows.iter().all(|row| self.is_constant(row)),
            _ => false,
        }
    }

    fn product(&mut self, call: &Call) -> Value {
        let left = &call.args[0];
        let right = &call.args[1];
        let (_, left_shape) = number(left.ty);
        let (_, right_shape) = number(right.ty);
        let Some(size) = ProductSize::of(left_shape, right_shape) else {
            let a = self.convert(left.value.clone(), left.ty, call.result);
            let b = self.convert(right.value.clone(), right.ty, call.result);
            return self.binary(BinaryOp::Multiply, &a, &b, call.result);
        };
        let (scalar, _) = number(call.result);
        if !scalar.is_float() || size.inner == 1 || (self.is_constant(&left.value) && self.is_constant(&right.value)) {
            return self.product_by_dots(call, size);
        }
        let op = match (size.rows, size.columns) {
            (1, 1) => Op::Dot,
            (1, _) => Op::MatrixTimesVector,
            (_, 1) => Op::VectorTimesMatrix,
            _ => Op::MatrixTimesMatrix,
        };
        let a = self.arg(call, 0);
        let b = self.arg(call, 1);
        let ty = self.value_type(call.result);
        Value::Id(self.ir.pure(op, ty, &[Ref(b), Ref(a)]))
    }

    /// For the products that SPIR-V has no instruction for, and for those that fold.
    fn product_by_dots(&mut self, call: &Call, size: ProductSize) -> Value {
        let left = self.scalars(&call.args[0].value, call.args[0].ty);
        let right = self.scalars(&call.args[1].value, call.args[1].ty);
        let mut columns = Vec::new();
        for first in 0..usize::from(size.columns) {
            let lanes = right[first..].iter().copied().step_by(size.columns.into()).collect_vec();
            columns.push(self.ir.gather(&lanes));
        }
        let mut scalars = Vec::new();
        for row in left.chunks(size.inner.into()) {
            let row = self.ir.gather(row);
            for &column in &columns {
                scalars.push(Lane::scalar(dot(&mut self.ir, row, column)));
            }
        }
        let (_, shape) = number(call.result);
        of_scalars(&mut self.ir, &scalars, shape)
    }
}
