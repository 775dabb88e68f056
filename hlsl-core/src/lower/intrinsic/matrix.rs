//! `mul`, `transpose` and `determinant`. An HLSL row is a SPIR-V column, so products swap their operands.

use spirv::{GlslStd450Op, Op};

use super::Call;
use crate::intrinsics::MatrixOp;
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::value::Value;
use crate::syntax::ast::BinaryOp;
use crate::types::{Shape, TypeId};

fn shape(ty: TypeId) -> Shape {
    ty.numeric().map_or(Shape::Scalar, |it| it.1)
}

impl Lowerer<'_> {
    pub(super) fn matrix(&mut self, op: MatrixOp, call: &Call) -> Value {
        let operand = &call.args[0];
        match op {
            MatrixOp::Mul => self.product(call),
            _ if shape(operand.ty).grid().is_none() => operand.value.clone(),
            MatrixOp::Transpose => self.transpose(&operand.value, operand.ty, call.result),
            MatrixOp::Determinant => {
                let (matrix, ty) = (self.arg(call, 0), self.value_type(call.result));
                Value::Id(self.ir.glsl(GlslStd450Op::Determinant, ty, &[matrix]))
            }
        }
    }

    pub(super) fn transpose(&mut self, matrix: &Value, ty: TypeId, result: TypeId) -> Value {
        let Some((scalar, Shape::Matrix(rows, columns))) = ty.numeric() else { return Value::Undefined };
        if scalar.is_float() {
            let (matrix, ty) = (self.id(matrix, ty), self.value_type(result));
            return Value::Id(self.ir.pure(Op::Transpose, ty, &[Ref(matrix)]));
        }
        let (scalars, rows, columns) = (self.scalars(matrix, ty), usize::from(rows), usize::from(columns));
        let turned: Vec<_> = (0..scalars.len()).map(|at| scalars[at % rows * columns + at / rows]).collect();
        self.of_scalars(&turned, shape(result))
    }

    fn product(&mut self, call: &Call) -> Value {
        let (left, right, scalar) = (&call.args[0], &call.args[1], call.result_scalar());
        let (rows, inner, columns) = match (shape(left.ty), shape(right.ty)) {
            (Shape::Scalar, _) | (_, Shape::Scalar) => {
                let [a, b] = [left, right].map(|operand| self.convert(operand.value.clone(), operand.ty, call.result));
                return self.binary(BinaryOp::Multiply, &a, &b, call.result);
            }
            (Shape::Matrix(rows, inner), Shape::Matrix(_, columns)) => (rows, inner, columns),
            (Shape::Matrix(rows, inner), _) => (rows, inner, 1),
            (_, Shape::Matrix(inner, columns)) => (1, inner, columns),
            (_, Shape::Vector(inner)) => (1, inner, 1),
        };
        let op = match (rows, columns) {
            _ if !scalar.is_float() || inner == 1 => return self.product_by_dots(call, inner.into(), columns.into()),
            (1, 1) => Op::Dot,
            (1, _) => Op::MatrixTimesVector,
            (_, 1) => Op::VectorTimesMatrix,
            _ => Op::MatrixTimesMatrix,
        };
        let (a, b, ty) = (self.arg(call, 0), self.arg(call, 1), self.value_type(call.result));
        Value::Id(self.ir.pure(op, ty, &[Ref(b), Ref(a)]))
    }

    fn product_by_dots(&mut self, call: &Call, inner: usize, columns: usize) -> Value {
        let [left, right] = [0, 1].map(|at| self.scalars(&call.args[at].value, call.args[at].ty));
        let column = |at: usize| self.ir.gather(&right[at..].iter().copied().step_by(columns).collect::<Vec<_>>());
        let columns: Vec<Id> = (0..columns).map(column).collect();
        let mut scalars = Vec::new();
        for row in left.chunks(inner) {
            let row = self.ir.gather(row);
            scalars.extend(columns.iter().map(|&column| (self.dot(row, column), 0)));
        }
        self.of_scalars(&scalars, shape(call.result))
    }
}
