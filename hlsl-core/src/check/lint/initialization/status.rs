//! Tells whether a function's result lets its caller know that an output has not been written, as in
//! `if (missed) return false;`.

use crate::typed::{ExprId, ExprKind, LocalId, Program};
use crate::types::{Scalar, Shape};

/// What one `return` gives.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// A scalar constant, in `fold`'s form.
    Constant(u64),
    /// A `bool` that is computed, or a variable that starts as a constant, such as a count of hits.
    Flag,
    /// Anything else, which is taken to be data, or nothing.
    Data,
}

impl Status {
    /// That of a returned expression. `starts_constant` says which locals have a constant initialiser.
    pub fn of(program: &Program, value: ExprId, starts_constant: &dyn Fn(LocalId) -> bool) -> Self {
        let expr = &program[value];
        let Some((scalar, Shape::Scalar)) = program.types.arithmetic(expr.ty) else { return Self::Data };
        match expr.kind {
            ExprKind::Constant(bits) => Self::Constant(bits),
            ExprKind::Local(local) if starts_constant(local) => Self::Flag,
            ExprKind::Conditional(_, accept, reject) | ExprKind::Select(_, accept, reject)
                if [accept, reject].iter().any(|&choice| matches!(program[choice].kind, ExprKind::Constant(_))) =>
            {
                Self::Flag
            }
            _ if scalar == Scalar::Bool => Self::Flag,
            _ => Self::Data,
        }
    }

    /// Whether a `return` with this status may leave out an output, given the statuses of those that can write it.
    pub fn excuses(self, writing: &[Self]) -> bool {
        match self {
            Self::Data => false,
            Self::Flag => !writing.is_empty(),
            // A function may write an output and then fail all the same.
            Self::Constant(0) => writing.iter().any(|&other| other != self),
            Self::Constant(_) => !writing.is_empty() && !writing.contains(&self),
        }
    }
}
