//! Constants as text.

use spirv::Op;

use super::Writer;
use super::expression::Expr;
use crate::collect::PushAll;
use crate::ir::{Id, Inst, Module};
use crate::types::Scalar;

/// The shortest decimal form of a larger `float` can lie beyond the largest, which a browser refuses.
const LARGEST_DECIMAL: f32 = 3.4e38;

impl Writer<'_> {
    /// The text of a constant, or of an undefined value.
    pub(super) fn literal(&mut self, id: Id) -> Expr {
        let module = self.module;
        let Inst { op, ty, scalar, lanes, .. } = *module.inst(id);
        if lanes == 1 {
            return self.scalar_literal(scalar, module.value(id).unwrap_or(0));
        }
        let mut parts = Vec::new();
        if op == Op::ConstantComposite {
            let is_splat = lanes > 1 && module.uniform_value(id).is_some();
            let count = if is_splat { 1 } else { usize::MAX };
            parts.push_all(module.references(id).take(count).map(|part| self.value(part)));
        }
        self.constructor(ty, &parts)
    }

    /// The text of a finite scalar, from `fold`'s form.
    pub(super) fn scalar_literal(&mut self, scalar: Scalar, value: u64) -> Expr {
        let ty = self.numeric_type(scalar, 1);
        let signed = value as i64;
        let float = f64::from_bits(value);
        if scalar.is_float() && !float.is_finite() {
            self.module.note_broken("a constant that is not finite is written as WGSL");
        }
        Expr::primary(match scalar {
            Scalar::Bool => (value != 0).to_string(),
            Scalar::I32 if signed == i64::from(i32::MIN) => format!("i32({signed})"),
            Scalar::I32 => format!("{signed}i"),
            Scalar::U32 => format!("{value}u"),
            Scalar::I64 if signed == i64::MIN => format!("i64({} - 1)", signed + 1),
            Scalar::I64 => format!("{signed}li"),
            Scalar::U64 => format!("{value}lu"),
            Scalar::F16 => format!("{float:?}h"),
            Scalar::F32 => f32_literal(float as f32),
            Scalar::F64 => format!("{float:?}lf"),
            _ => format!("{ty}({signed})"),
        })
    }
}

fn f32_literal(value: f32) -> String {
    if value.abs() < LARGEST_DECIMAL {
        return format!("{value:?}f");
    }
    let sign = if value < 0.0 { "-" } else { "" };
    format!("{sign}0x1.{:06x}p+127f", (value.to_bits() & 0x7f_ffff) << 1)
}

/// The lanes of a scalar or a vector, in `fold`'s form, if its text is a constant expression.
pub fn constant_lanes(module: &Module, id: Id) -> Option<Vec<u64>> {
    match module.op(id) {
        Op::ConstantComposite => module.references(id).map(|lane| module.value(lane)).collect(),
        Op::Undef | Op::ConstantNull => Some(vec![0; module.inst(id).lanes.into()]),
        _ => module.value(id).map(|value| vec![value]),
    }
}

/// Whether a value's text is a constant expression. That of no instruction in a function is.
pub fn is_literal(module: &Module, id: Id) -> bool {
    module.is_constant(id) || module.op(id) == Op::Undef
}
