//! The operators, entry by entry.

use super::Value;
use super::mark::DEFINED;
use super::scalar::{Kind, from_real, is_float, is_signed, to_real, width, wrap};
use crate::syntax::ast::{BinaryOp, UnaryOp};

/// The operand is of `kind`.
pub fn unary(op: UnaryOp, kind: Kind, value: Value) -> Value {
    let sign = 1 << (width(kind) - 1);
    match op {
        UnaryOp::Plus => value,
        UnaryOp::Negate if is_float(kind) => value.map(|x| x ^ sign),
        UnaryOp::Negate => value.map(|x| wrap(kind, x.wrapping_neg())),
        UnaryOp::Not => value.map(|x| x ^ 1),
        UnaryOp::Complement => value.map(|x| wrap(kind, !x)),
    }
}

/// Both operands are of `kind`. An integer that is divided by zero gives all ones, as in Direct3D.
pub fn binary(op: BinaryOp, kind: Kind, left: Value, right: &Value) -> Value {
    match op {
        _ if is_float(kind) => on_floats(op, kind, left, right),
        BinaryOp::And | BinaryOp::Or => logical(matches!(op, BinaryOp::Or), left, right),
        _ => on_integers(op, kind, left, right),
    }
}

/// An `f64` is wide enough that rounding its result again gives the correctly rounded narrower float.
fn on_floats(op: BinaryOp, kind: Kind, left: Value, right: &Value) -> Value {
    macro_rules! arithmetic {
        ($op:tt) => { left.zip(right, |a, b| from_real(kind, to_real(kind, a) $op to_real(kind, b))) };
    }
    macro_rules! comparison {
        ($op:tt) => { left.zip(right, |a, b| (to_real(kind, a) $op to_real(kind, b)) as u64) };
    }
    match op {
        BinaryOp::Add => arithmetic!(+),
        BinaryOp::Subtract => arithmetic!(-),
        BinaryOp::Multiply => arithmetic!(*),
        BinaryOp::Divide => arithmetic!(/),
        BinaryOp::Remainder => arithmetic!(%),
        BinaryOp::Equal => comparison!(==),
        BinaryOp::Less => comparison!(<),
        BinaryOp::LessEqual => comparison!(<=),
        BinaryOp::Greater => comparison!(>),
        BinaryOp::GreaterEqual => comparison!(>=),
        // The checker gives the other operators no floats.
        _ => comparison!(!=),
    }
}

fn on_integers(op: BinaryOp, kind: Kind, left: Value, right: &Value) -> Value {
    let signed = is_signed(kind);
    // With its top bit flipped, a signed number is ordered as an unsigned one.
    let flip = if signed { 1 << 63 } else { 0 };
    let count_mask = u64::from(width(kind) - 1);
    let all_ones = wrap(kind, u64::MAX);
    match op {
        BinaryOp::Add => left.zip(right, |a, b| wrap(kind, a.wrapping_add(b))),
        BinaryOp::Subtract => left.zip(right, |a, b| wrap(kind, a.wrapping_sub(b))),
        BinaryOp::Multiply => left.zip(right, |a, b| wrap(kind, a.wrapping_mul(b))),
        BinaryOp::Divide => left.zip(right, |a, b| match b {
            0 => all_ones,
            _ if signed => wrap(kind, (a as i64).wrapping_div(b as i64) as u64),
            _ => a / b,
        }),
        BinaryOp::Remainder => left.zip(right, |a, b| match b {
            0 => all_ones,
            _ if signed => (a as i64).wrapping_rem(b as i64) as u64,
            _ => a % b,
        }),
        BinaryOp::ShiftLeft => left.zip(right, |a, b| wrap(kind, a << (b & count_mask))),
        BinaryOp::ShiftRight if signed => left.zip(right, |a, b| ((a as i64) >> (b & count_mask)) as u64),
        BinaryOp::ShiftRight => left.zip(right, |a, b| a >> (b & count_mask)),
        BinaryOp::BitAnd | BinaryOp::And => left.zip(right, |a, b| a & b),
        BinaryOp::BitOr | BinaryOp::Or => left.zip(right, |a, b| a | b),
        BinaryOp::BitXor => left.zip(right, |a, b| a ^ b),
        BinaryOp::Equal => left.zip(right, |a, b| (a == b) as u64),
        BinaryOp::NotEqual => left.zip(right, |a, b| (a != b) as u64),
        BinaryOp::Less => left.zip(right, |a, b| ((a ^ flip) < (b ^ flip)) as u64),
        BinaryOp::LessEqual => left.zip(right, |a, b| ((a ^ flip) <= (b ^ flip)) as u64),
        BinaryOp::Greater => left.zip(right, |a, b| ((a ^ flip) > (b ^ flip)) as u64),
        BinaryOp::GreaterEqual => left.zip(right, |a, b| ((a ^ flip) >= (b ^ flip)) as u64),
    }
}

/// `&&` and `||` that evaluate both sides. One side that is `deciding` makes the result defined, whatever the other is.
fn logical(deciding: bool, left: Value, right: &Value) -> Value {
    let mut result = left.clone().zip(right, |a, b| if deciding { a | b } else { a & b });
    if result.has_marks() {
        for cell in 0..result.cells() {
            for at in 0..result.width {
                let decides = |side: &Value| side.mark(cell, at) == DEFINED && (side.get(cell, at) != 0) == deciding;
                if decides(&left) || decides(right) {
                    result.set_mark(cell, at, DEFINED);
                }
            }
        }
    }
    result
}

/// Chooses entry by entry. A condition of one cell chooses for all.
pub fn select(condition: &Value, mut accept: Value, reject: &Value) -> Value {
    let is_one = condition.cells() == 1;
    for cell in 0..accept.cells() {
        let own = if is_one { 0 } else { cell };
        for at in 0..accept.width {
            if condition.get(own, at) == 0 {
                accept.copy_entry(cell, at, reject, cell, at);
            }
            if condition.mark(own, at) != DEFINED {
                accept.set_mark(cell, at, condition.mark(own, at));
            }
        }
    }
    accept.settle();
    accept
}

/// Joins all the cells of each position with an operator, from the left.
pub fn reduce(op: BinaryOp, kind: Kind, value: &Value) -> Value {
    (1..value.cells()).fold(value.slice(0, 1), |total, cell| binary(op, kind, total, &value.slice(cell, 1)))
}
