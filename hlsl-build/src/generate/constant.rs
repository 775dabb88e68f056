//! Writes HLSL values as Rust expressions of their plain types.

use hlsl_core::reflect::{Constant, Scalar, Type, Value};

use super::layout::{Role, Types, plain_scalar};
use super::names::identifier;
use super::shared::Definition;
use super::text::{code, doc};

/// A `static const` variable, unless it holds a struct.
pub(super) fn define(constant: &Constant, types: &mut Types<'_, '_>) -> Option<Definition> {
    types.role = Role::Value;
    let (ty, value) = plain_value(&constant.ty, &mut &constant.values[..], types)?;
    let name = identifier(&constant.name);
    let doc = doc(&constant.doc, &format!("The shader's {}.", code(&constant.name)));
    Some(types.shared.define(&name, "", &format!("{doc}pub const {name}: {ty} = {value};")))
}

/// The plain form of `ty`, and an expression of it that takes its scalars from the front of `values`.
pub(super) fn plain_value(ty: &Type, values: &mut &[Value], types: &mut Types<'_, '_>) -> Option<(String, String)> {
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    Some(match ty {
        Type::Scalar(scalar) => (plain_scalar(*scalar).to_owned(), literal(*scalar, *values.split_off_first()?)),
        Type::Enum(enumeration) => {
            let (rust, value) =
                (types.enumeration(enumeration).rust, literal(enumeration.scalar, *values.split_off_first()?));
            (rust.clone(), if enumeration.name.is_empty() { value } else { format!("{rust}({value})") })
        }
        Type::Vector(scalar, lanes) => {
            let lanes = values.split_off(..*lanes as usize)?;
            let value = list(lanes.iter().map(|lane| literal(*scalar, *lane)).collect());
            (format!("[{}; {}]", plain_scalar(*scalar), lanes.len()), value)
        }
        Type::Matrix(matrix) => {
            let (rows, columns) = (matrix.rows as usize, matrix.columns as usize);
            let by_rows = values.split_off(..rows * columns)?;
            let column = |at| list((0..rows).map(|row| literal(matrix.scalar, by_rows[row * columns + at])).collect());
            (
                format!("[[{}; {rows}]; {columns}]", plain_scalar(matrix.scalar)),
                list((0..columns).map(column).collect()),
            )
        }
        Type::Array { element, length, .. } => {
            let elements = (0..*length).map(|_| plain_value(element, values, types));
            let (plain, elements): (Vec<_>, Vec<_>) = elements.collect::<Option<_>>()?;
            (format!("[{}; {length}]", plain.first()?), list(elements))
        }
        _ => return None,
    })
}

/// A literal that says its own type, so that `From` can take it.
pub(super) fn literal(scalar: Scalar, value: Value) -> String {
    let ty = plain_scalar(scalar);
    let (integer, float) = match value {
        Value::Bool(value) => (i64::from(value), f64::from(u8::from(value))),
        Value::Int(value) => (value, value as f64),
        Value::Uint(value) => (value as i64, value as f64),
        Value::Float(value) => (value as i64, value),
    };
    let number = match scalar {
        Scalar::Bool => return (float != 0.0).to_string(),
        Scalar::I16 => (integer as i16).to_string(),
        Scalar::U16 => (integer as u16).to_string(),
        Scalar::I32 => (integer as i32).to_string(),
        Scalar::U32 => (integer as u32).to_string(),
        Scalar::I64 => integer.to_string(),
        Scalar::U64 => (integer as u64).to_string(),
        Scalar::F16 | Scalar::F32 => format!("{:?}", float as f32),
        Scalar::F64 => format!("{float:?}"),
    };
    match number.as_str() {
        "NaN" => format!("{ty}::NAN"),
        "inf" => format!("{ty}::INFINITY"),
        "-inf" => format!("{ty}::NEG_INFINITY"),
        _ => format!("{number}_{ty}"),
    }
}
