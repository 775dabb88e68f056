//! Writes HLSL values as Rust expressions of their plain types.

use hlsl_core::collect::CollectVec;
use hlsl_core::reflect::{Matrix, Scalar, Type, Value};

use super::layout::{Plain, plain_scalar};

/// An expression of `plain`, which is the plain form of `ty`. It takes its scalars from the front of `values`.
///
/// There is none for a type that holds a struct.
pub(super) fn expression(ty: &Type, plain: &Plain, values: &mut &[Value]) -> Option<String> {
    match (ty, plain) {
        (Type::Scalar(ty), _) => Some(scalar(*ty, *values.split_off_first()?)),
        (Type::Enum(enumeration), _) => {
            let value = scalar(enumeration.scalar, *values.split_off_first()?);
            Some(if enumeration.name.is_empty() { value } else { format!("{plain}({value})") })
        }
        (Type::Vector(ty, lanes), _) => {
            let lanes = values.split_off(..*lanes as usize)?;
            Some(of_arrays(plain, array(lanes.iter().map(|lane| scalar(*ty, *lane)))))
        }
        (Type::Matrix(matrix), _) => {
            let by_rows = values.split_off(..(matrix.rows * matrix.columns) as usize)?;
            Some(of_arrays(plain, columns(matrix, by_rows)))
        }
        (Type::Array { element, length: length @ 1.., .. }, Plain::Array { element: plain_element, .. }) => {
            let mut elements = Vec::new();
            for _ in 0..*length {
                elements.push(expression(element, plain_element, values)?);
            }
            Some(array(elements.into_iter()))
        }
        _ => None,
    }
}

/// A vector or a matrix of type `plain`, given its arrays.
fn of_arrays(plain: &Plain, arrays: String) -> String {
    match plain {
        Plain::Math(ty) => ty.expression(&arrays),
        _ => arrays,
    }
}

/// The array of a matrix's columns.
fn columns(matrix: &Matrix, by_rows: &[Value]) -> String {
    let width = matrix.columns as usize;
    let column = |index: usize| array(by_rows.chunks(width).map(|row| scalar(matrix.scalar, row[index])));
    array((0..width).map(column))
}

fn array(elements: impl Iterator<Item = String>) -> String {
    format!("[{}]", elements.collect_vec().join(", "))
}

/// A literal that says its own type, so that `From` can take it.
pub(super) fn scalar(scalar: Scalar, value: Value) -> String {
    let ty = plain_scalar(scalar);
    let (integer, float) = match value {
        Value::Bool(value) => (i64::from(value), f64::from(value)),
        Value::Int(value) => (value, value as f64),
        Value::Uint(value) => (value as i64, value as f64),
        Value::Float(value) => (value as i64, value),
    };
    match scalar {
        Scalar::Bool => (float != 0.0).to_string(),
        Scalar::I16 => format!("{}_{ty}", integer as i16),
        Scalar::U16 => format!("{}_{ty}", integer as u16),
        Scalar::I32 => format!("{}_{ty}", integer as i32),
        Scalar::U32 => format!("{}_{ty}", integer as u32),
        Scalar::I64 => format!("{integer}_{ty}"),
        Scalar::U64 => format!("{}_{ty}", integer as u64),
        Scalar::F16 | Scalar::F32 => {
            let single = float as f32;
            non_finite(single.into(), ty).unwrap_or_else(|| format!("{single:?}_{ty}"))
        }
        Scalar::F64 => non_finite(float, ty).unwrap_or_else(|| format!("{float:?}_{ty}")),
    }
}

/// The constant of `ty` for a value that has no literal.
fn non_finite(value: f64, ty: &str) -> Option<String> {
    match value {
        f64::INFINITY => Some(format!("{ty}::INFINITY")),
        f64::NEG_INFINITY => Some(format!("{ty}::NEG_INFINITY")),
        _ if value.is_nan() => Some(format!("{ty}::NAN")),
        _ => None,
    }
}
