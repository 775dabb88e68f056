//! Operators, conversions and built-in functions.

use spirv::{GlslStd450Op as Glsl, Op};

use super::Writer;
use super::expression::Expr;
use super::literal::{constant_lanes, is_literal};
use crate::collect::CollectVec;
use crate::ir::{Id, Inst, opcode};
use crate::types::Scalar;

/// The type in which an operation reads its integers. SPIR-V's opcodes say that, and WGSL's operands.
#[derive(Clone, Copy)]
enum Reading {
    /// That of the first operand.
    Own,
    Signed,
    Unsigned,
}

fn binary_operator(op: Op) -> Option<(&'static str, Reading)> {
    use Op::*;
    use Reading::*;
    Some(match op {
        IAdd | FAdd => ("+", Own),
        ISub | FSub => ("-", Own),
        IMul | FMul | VectorTimesScalar | MatrixTimesScalar => ("*", Own),
        VectorTimesMatrix | MatrixTimesVector | MatrixTimesMatrix => ("*", Own),
        FDiv => ("/", Own),
        SDiv => ("/", Signed),
        UDiv => ("/", Unsigned),
        FRem => ("%", Own),
        SRem => ("%", Signed),
        UMod => ("%", Unsigned),
        // `&&` and `||` would branch.
        BitwiseAnd | LogicalAnd => ("&", Own),
        BitwiseOr | LogicalOr => ("|", Own),
        BitwiseXor => ("^", Own),
        ShiftLeftLogical => ("<<", Own),
        ShiftRightArithmetic => (">>", Signed),
        ShiftRightLogical => (">>", Unsigned),
        IEqual | FOrdEqual | LogicalEqual => ("==", Own),
        INotEqual | LogicalNotEqual => ("!=", Own),
        FOrdLessThan => ("<", Own),
        SLessThan => ("<", Signed),
        ULessThan => ("<", Unsigned),
        FOrdLessThanEqual => ("<=", Own),
        SLessThanEqual => ("<=", Signed),
        ULessThanEqual => ("<=", Unsigned),
        FOrdGreaterThan => (">", Own),
        SGreaterThan => (">", Signed),
        UGreaterThan => (">", Unsigned),
        FOrdGreaterThanEqual => (">=", Own),
        SGreaterThanEqual => (">=", Signed),
        UGreaterThanEqual => (">=", Unsigned),
        _ => return None,
    })
}

fn function_of(op: Op) -> Option<&'static str> {
    use Op::*;
    Some(match op {
        Any => "any",
        All => "all",
        Dot => "dot",
        Transpose => "transpose",
        BitReverse => "reverseBits",
        BitCount => "countOneBits",
        DPdx => "dpdx",
        DPdy => "dpdy",
        Fwidth => "fwidth",
        DPdxFine => "dpdxFine",
        DPdyFine => "dpdyFine",
        FwidthFine => "fwidthFine",
        DPdxCoarse => "dpdxCoarse",
        DPdyCoarse => "dpdyCoarse",
        FwidthCoarse => "fwidthCoarse",
        _ => return None,
    })
}

#[rustfmt::skip]
const GLSL_FUNCTIONS: &[(Glsl, &str)] = {
    use Glsl::*;
    &[
        (Round, "round"), (RoundEven, "round"), (Trunc, "trunc"), (Floor, "floor"), (Ceil, "ceil"), (Fract, "fract"),
        (FAbs, "abs"), (SAbs, "abs"), (FSign, "sign"), (SSign, "sign"), (Radians, "radians"), (Degrees, "degrees"),
        (Sin, "sin"), (Cos, "cos"), (Tan, "tan"), (Asin, "asin"), (Acos, "acos"), (Atan, "atan"), (Atan2, "atan2"),
        (Sinh, "sinh"), (Cosh, "cosh"), (Tanh, "tanh"), (Asinh, "asinh"), (Acosh, "acosh"), (Atanh, "atanh"),
        (Pow, "pow"), (Exp, "exp"), (Log, "log"), (Exp2, "exp2"), (Log2, "log2"), (Ldexp, "ldexp"),
        (Sqrt, "sqrt"), (InverseSqrt, "inverseSqrt"), (Determinant, "determinant"),
        (FMin, "min"), (NMin, "min"), (SMin, "min"), (UMin, "min"),
        (FMax, "max"), (NMax, "max"), (SMax, "max"), (UMax, "max"),
        (FClamp, "clamp"), (NClamp, "clamp"), (SClamp, "clamp"), (UClamp, "clamp"),
        (FMix, "mix"), (Step, "step"), (SmoothStep, "smoothstep"), (Fma, "fma"),
        (Length, "length"), (Distance, "distance"), (Cross, "cross"), (Normalize, "normalize"),
        (FaceForward, "faceForward"), (Reflect, "reflect"), (Refract, "refract"),
        (FindILsb, "firstTrailingBit"), (FindSMsb, "firstLeadingBit"), (FindUMsb, "firstLeadingBit"),
        (PackHalf2x16, "pack2x16float"), (UnpackHalf2x16, "unpack2x16float"),
    ]
};

impl Writer<'_> {
    /// The expression for an instruction that computes with numbers, if WGSL has one.
    pub(super) fn arithmetic(&mut self, id: Id) -> Option<Expr> {
        use Op::*;
        let module = self.module;
        let op = module.op(id);
        if let Some((operator, reading)) = binary_operator(op) {
            return Some(self.binary(id, operator, reading));
        }
        if op == ExtInst {
            return self.glsl_call(id);
        }
        let operands = module.references(id).collect_vec();
        let operand = module.inst(*operands.first()?).scalar;
        let Inst { scalar, lanes, .. } = *module.inst(id);
        let mut arguments = self.arguments(&operands);
        if let Some(function) = function_of(op) {
            self.needs_derivatives |= opcode::is_derivative(op);
            return Some(self.as_result(id, Expr::call(function, &arguments), operand));
        }
        let first = arguments.swap_remove(0);
        Some(match op {
            FNegate | SNegate => self.as_result(id, Expr::prefix("-", &first), operand),
            Not => self.as_result(id, Expr::prefix("~", &first), operand),
            LogicalNot => Expr::prefix("!", &first),
            Select if lanes > 0 => Expr::call("select", &[arguments[0].clone(), arguments[1].clone(), first]),
            FConvert => self.converted(first, scalar, lanes),
            ConvertFToS => self.converted_through(first, operand, scalar.signed(), id),
            ConvertFToU => self.converted_through(first, operand, scalar.unsigned(), id),
            ConvertSToF | SConvert => self.converted_through(first, operand, operand.signed(), id),
            ConvertUToF | UConvert => self.converted_through(first, operand, operand.unsigned(), id),
            Bitcast if operand.is_integer() && scalar.is_integer() => self.converted(first, scalar, lanes),
            Bitcast => Expr::call(&format!("bitcast<{}>", self.numeric_type(scalar, lanes)), &[first]),
            // Those of narrower floats have become tests of bits.
            IsNan | IsInf => {
                let value = self.held(first);
                let tested = if op == IsNan { value.clone() } else { Expr::binary(&value, "-", &value) };
                let is_nan = Expr::prefix("!", &Expr::binary(&tested, "==", &tested));
                if op == IsNan { is_nan } else { Expr::binary(&is_nan, "&", &Expr::binary(&value, "==", &value)) }
            }
            _ => return None,
        })
    }

    /// The texts of an operation's operands. WGSL computes one on constants itself, and refuses it if the result is
    /// not finite, so there the first goes through a variable.
    pub(super) fn arguments(&mut self, operands: &[Id]) -> Vec<Expr> {
        let mut arguments = operands.iter().map(|&operand| self.value(operand)).collect_vec();
        if !operands.is_empty() && operands.iter().all(|&operand| is_literal(self.module, operand)) {
            arguments[0] = self.in_temporary("var", &arguments[0]);
        }
        arguments
    }

    /// An expression that computes integers of type `computed`, with the sign of the instruction's result.
    fn as_result(&mut self, id: Id, value: Expr, computed: Scalar) -> Expr {
        let Inst { scalar, lanes, .. } = *self.module.inst(id);
        if scalar.is_integer() && computed.is_integer() && scalar != computed && lanes > 0 {
            self.converted(value, scalar, lanes)
        } else {
            value
        }
    }

    /// A conversion from `from` to the instruction's type, by way of `middle`, which is often one of those.
    fn converted_through(&mut self, mut value: Expr, from: Scalar, middle: Scalar, id: Id) -> Expr {
        let Inst { scalar, lanes, .. } = *self.module.inst(id);
        if middle != from && middle != scalar {
            value = self.converted(value, middle, lanes);
        }
        self.converted(value, scalar, lanes)
    }

    fn binary(&mut self, id: Id, operator: &str, reading: Reading) -> Expr {
        let module = self.module;
        let operands = [module.operand(id, 0), module.operand(id, 1)];
        let own = module.inst(operands[0]).scalar;
        let working = match reading {
            Reading::Own => own,
            Reading::Signed => own.signed(),
            Reading::Unsigned => own.unsigned(),
        };
        let is_shift = matches!(operator, "<<" | ">>");
        let mut arguments = self.arguments(&operands);
        if working.is_integer()
            && let Some(lanes) = constant_lanes(module, operands[1])
        {
            let is_division = matches!(operator, "/" | "%");
            let is_refused = |&lane: &u64| (is_shift && lane >= own.bits().into()) || (is_division && lane == 0);
            if lanes.iter().any(is_refused) {
                arguments[1] = self.in_temporary("var", &arguments[1]);
            }
        }
        for (position, wanted) in [working, if is_shift { Scalar::U32 } else { working }].into_iter().enumerate() {
            let Inst { scalar, lanes, .. } = *module.inst(operands[position]);
            if scalar.is_integer() && scalar != wanted {
                arguments[position] = self.converted(arguments[position].clone(), wanted, lanes);
            }
        }
        self.as_result(id, Expr::binary(&arguments[0], operator, &arguments[1]), working)
    }

    fn glsl_call(&mut self, id: Id) -> Option<Expr> {
        let module = self.module;
        let function = module.glsl_function(id)?;
        let &(_, name) = GLSL_FUNCTIONS.iter().find(|(listed, _)| *listed == function)?;
        let operands = module.references(id).skip(1).collect_vec();
        let Inst { scalar, lanes, .. } = *module.inst(*operands.first()?);
        let mut arguments = self.arguments(&operands);
        let constant = |position: usize| constant_lanes(module, operands[position]);
        let is_all = |position: usize, value: f64| module.uniform_value(operands[position]) == Some(value.to_bits());
        // WGSL refuses constant bounds that are out of order, and a constant exponent that is too large.
        let refused_argument = match name {
            "clamp" if scalar.is_float() && is_all(1, 0.0) && is_all(2, 1.0) => {
                return Some(Expr::call("saturate", &arguments[..1]));
            }
            "clamp" => are_misordered(scalar, constant(1), constant(2)).then_some(1),
            "smoothstep" => are_misordered(scalar, constant(0), constant(1)).then_some(0),
            "ldexp" if constant(1).is_some() => Some(1),
            _ => None,
        };
        if let Some(position) = refused_argument {
            arguments[position] = self.in_temporary("var", &arguments[position]);
        }
        if function == Glsl::Ldexp && module.inst(operands[1]).scalar != Scalar::I32 {
            arguments[1] = self.converted(arguments[1].clone(), Scalar::I32, lanes);
        } else if function == Glsl::UnpackHalf2x16 && scalar != Scalar::U32 {
            arguments[0] = self.converted(arguments[0].clone(), Scalar::U32, 1);
        }
        let computed = if function == Glsl::PackHalf2x16 { Scalar::U32 } else { scalar };
        Some(self.as_result(id, Expr::call(name, &arguments), computed))
    }
}

/// Whether two bounds are constants, and in some lane the low one is not below the high one.
fn are_misordered(scalar: Scalar, low: Option<Vec<u64>>, high: Option<Vec<u64>>) -> bool {
    let (Some(low), Some(high)) = (low, high) else { return false };
    low.into_iter().zip(high).any(|(low, high)| match scalar {
        _ if scalar.is_float() => f64::from_bits(low) >= f64::from_bits(high),
        _ if scalar.is_signed() => low as i64 >= high as i64,
        _ => low >= high,
    })
}
