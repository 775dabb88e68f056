//! The functions of whole vectors and matrices.

use spirv::GlslStd450Op as Glsl;

use super::Call;
use crate::interpret::values::cells::Cells;
use crate::interpret::values::convert::to_kind;
use crate::interpret::values::scalar::{Kind, from_real, to_real};
use crate::interpret::values::{Value, arithmetic};
use crate::intrinsics::MatrixOp;
use crate::syntax::ast::BinaryOp;
use crate::types::{Shape, TypeId};

/// Works out `cells` floats at each position from all the arguments' floats there, laid end to end.
pub fn combine_reals(call: &Call, cells: usize, work: impl Fn(&[f64], &mut [f64])) -> Value {
    let kind = call.args[0].kind;
    let mut reals = [0.0; 16];
    let mut results = [0.0; 4];
    Value::combine(&call.values(), cells, |inputs, outputs| {
        let mut index = 0;
        while index < inputs.len() {
            reals[index] = to_real(kind, inputs[index]);
            index += 1;
        }
        work(&reals[..inputs.len()], &mut results[..cells]);
        index = 0;
        while index < cells {
            outputs[index] = from_real(kind, results[index]);
            index += 1;
        }
    })
}

fn dot_of(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(x, y)| x * y).sum()
}

/// The dot product, rounded after each step.
pub fn dot(kind: Kind, left: Value, right: &Value) -> Value {
    arithmetic::reduce(BinaryOp::Add, kind, &arithmetic::binary(BinaryOp::Multiply, kind, left, right))
}

/// `None` for an instruction of another family.
pub fn geometry(op: Glsl, call: &Call) -> Option<Value> {
    let kind = call.args[0].kind;
    let size = call.args[0].value.cells();
    // The square is rounded as on a device, so that a tiny vector has the length 0 and a huge one no finite length.
    let length =
        |vector: &Value| dot(kind, vector.clone(), vector).map(|square| from_real(kind, to_real(kind, square).sqrt()));
    Some(match op {
        Glsl::Length => length(&call.args[0].value),
        Glsl::Distance => length(&arithmetic::binary(BinaryOp::Subtract, kind, call.value(0), &call.args[1].value)),
        Glsl::Normalize => {
            arithmetic::binary(BinaryOp::Divide, kind, call.value(0), &length(&call.args[0].value).repeat(size))
        }
        Glsl::Cross => {
            let turned = |index: usize, order: [usize; 3]| call.args[index].value.pick(order);
            let ahead = arithmetic::binary(BinaryOp::Multiply, kind, turned(0, [1, 2, 0]), &turned(1, [2, 0, 1]));
            let behind = arithmetic::binary(BinaryOp::Multiply, kind, turned(0, [2, 0, 1]), &turned(1, [1, 2, 0]));
            arithmetic::binary(BinaryOp::Subtract, kind, ahead, &behind)
        }
        Glsl::FaceForward => combine_reals(call, size, |all, result| {
            let sign = if dot_of(&all[size..2 * size], &all[2 * size..]) < 0.0 { 1.0 } else { -1.0 };
            for (index, component) in result.iter_mut().enumerate() {
                *component = sign * all[index];
            }
        }),
        Glsl::Reflect => combine_reals(call, size, |all, result| {
            let (incident, normal) = all.split_at(size);
            for (index, component) in result.iter_mut().enumerate() {
                *component = incident[index] - 2.0 * dot_of(incident, normal) * normal[index];
            }
        }),
        Glsl::Refract => combine_reals(call, size, refract),
        _ => return None,
    })
}

fn refract(all: &[f64], result: &mut [f64]) {
    let (incident, rest) = all.split_at(result.len());
    let normal = &rest[..result.len()];
    let ratio = rest[result.len()];
    let cosine = dot_of(incident, normal);
    let square = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    for (index, component) in result.iter_mut().enumerate() {
        let refracted = ratio * incident[index] - (ratio * cosine + square.sqrt()) * normal[index];
        *component = if square < 0.0 { 0.0 } else { refracted };
    }
}

fn shape_of(ty: TypeId) -> Shape {
    ty.numeric().map_or(Shape::Scalar, |(_, shape)| shape)
}

/// `mul`, `transpose` or `determinant`.
pub fn matrix(op: MatrixOp, call: &Call, cells: &Cells) -> Value {
    match (op, shape_of(call.args[0].ty)) {
        (MatrixOp::Mul, _) => product(call, cells.count(call.result)),
        (MatrixOp::Transpose, Shape::Matrix(rows, columns)) => {
            let (rows, columns) = (usize::from(rows), usize::from(columns));
            call.args[0].value.pick((0..rows * columns).map(|cell| cell % rows * columns + cell / rows))
        }
        (MatrixOp::Determinant, Shape::Matrix(size, _)) => combine_reals(call, 1, |all, result| {
            result[0] = determinant(all, size.into(), &[0, 1, 2, 3][..size.into()]);
        }),
        _ => call.value(0),
    }
}

fn product(call: &Call, cells: usize) -> Value {
    let kind = call.kind;
    let [left, right] = [0, 1].map(|index| to_kind(call.value(index), call.args[index].kind, kind));
    let (inner, columns) = match (shape_of(call.args[0].ty), shape_of(call.args[1].ty)) {
        (Shape::Scalar, _) => return arithmetic::binary(BinaryOp::Multiply, kind, left.repeat(cells), &right),
        (_, Shape::Scalar) => return arithmetic::binary(BinaryOp::Multiply, kind, left, &right.repeat(cells)),
        (_, Shape::Matrix(inner, columns)) => (usize::from(inner), usize::from(columns)),
        (_, Shape::Vector(inner)) => (usize::from(inner), 1),
    };
    let term = |step: usize| {
        let across = left.pick((0..cells).map(|cell| cell / columns * inner + step));
        let down = right.pick((0..cells).map(|cell| step * columns + cell % columns));
        arithmetic::binary(BinaryOp::Multiply, kind, across, &down)
    };
    (1..inner).fold(term(0), |sum, step| arithmetic::binary(BinaryOp::Add, kind, sum, &term(step)))
}

/// Of these columns of the last rows of a square matrix, by expansion along the first of those rows.
fn determinant(matrix: &[f64], size: usize, columns: &[usize]) -> f64 {
    if columns.is_empty() {
        return 1.0;
    }
    let row = size - columns.len();
    let term = |(index, &column): (usize, &usize)| {
        let others = [&columns[..index], &columns[index + 1..]].concat();
        let sign = if index % 2 == 0 { 1.0 } else { -1.0 };
        sign * matrix[row * size + column] * determinant(matrix, size, &others)
    };
    columns.iter().enumerate().map(term).sum()
}
