//! How well an argument fits a parameter. The overload with the lowest sum wins, as in DXC.

use crate::check::Checker;
use crate::check::expression::cast::Conversion;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, ExprId, FunctionId, Variable};
use crate::types::{Scalar, TypeId};

/// From the cheapest up. Each outweighs any number of those before it.
#[derive(Clone, Copy)]
enum Cost {
    Reshape,
    Splat,
    NarrowPromotion,
    Promotion,
    NarrowSign,
    Sign,
    NarrowCast,
    Cast,
    Truncation,
}

pub type Score = u128;

const fn weight(cost: Cost) -> Score {
    1 << (cost as u32 * 12)
}

/// Whether `to` is a wider type of the same kind.
fn promotes(from: Scalar, to: Scalar) -> bool {
    let width = |scalar: Scalar| match scalar {
        Scalar::MinI12 | Scalar::NarrowMinI12 => 12,
        Scalar::MinI16 | Scalar::MinU16 | Scalar::NarrowMinI16 | Scalar::NarrowMinU16 => 15,
        Scalar::PackedI8 | Scalar::PackedU8 => 31,
        _ => scalar.bits(),
    };
    match (from.is_float(), to.is_float()) {
        _ if from.is_literal() || from.is_bool() => false,
        (true, true) => from < to,
        (false, false) => width(from) < width(to) && (from.bits() < to.bits() || width(from) < 16 || to == Scalar::U32),
        _ => false,
    }
}

fn scalar_score(from: Scalar, to: Scalar) -> Score {
    let step = |from: Scalar, to: Scalar, [promotion, sign, cast]: [Cost; 3]| match (from, to) {
        _ if from == to => 0,
        (Scalar::LiteralInt, _) if to.is_integer() => 0,
        (Scalar::LiteralFloat, _) if to.is_float() => 0,
        _ if promotes(from, to) => weight(promotion),
        _ if from.is_integer() && to.is_integer() && from.bits() == to.bits() => weight(sign),
        _ => weight(cast),
    };
    let common = from.common(to);
    // A literal fits any type of its kind, but prefers the one that it would have on its own.
    let preference = Score::from(from.is_literal() && to != from.concrete()) * weight(Cost::Reshape) * 16;
    preference
        + step(from, common, [Cost::Promotion, Cost::Sign, Cost::Cast])
        + step(to, common, [Cost::NarrowPromotion, Cost::NarrowSign, Cost::NarrowCast])
}

impl Checker<'_> {
    /// `None` if there is no conversion.
    pub fn conversion_score(&self, from: TypeId, to: TypeId) -> Option<Score> {
        Some(match self.conversion(from, to, false)? {
            Conversion::Identity => 0,
            Conversion::Numeric => {
                let ((source, wide), (target, narrow)) = (self.types().arithmetic(from)?, self.types().arithmetic(to)?);
                let shape = match wide.len().cmp(&narrow.len()) {
                    std::cmp::Ordering::Less => weight(Cost::Splat),
                    std::cmp::Ordering::Equal => {
                        Score::from(wide != narrow || !from.is_numeric()) * weight(Cost::Reshape)
                    }
                    std::cmp::Ordering::Greater => weight(Cost::Truncation),
                };
                shape + scalar_score(source, target)
            }
            Conversion::ToBase => weight(Cost::Promotion) * self.types().path_to_base(from, to)?.len() as Score,
            Conversion::Unwrap | Conversion::Handle => weight(Cost::Splat),
            Conversion::Flatten => weight(Cost::Cast),
        })
    }

    pub fn argument_score(&self, arg: ExprId, param: TypeId, direction: Direction) -> Option<Score> {
        let ty = self.type_of(arg);
        match direction {
            _ if ty == param => Some(Score::from(direction != Direction::In && !self.is_writable(arg))),
            Direction::In => self.conversion_score(ty, param),
            // An object of a derived class can stand for its base, though nothing converts back to it.
            _ if self.types().path_to_base(ty, param).is_some() => self.conversion_score(ty, param),
            Direction::Out => self.conversion_score(param, ty),
            Direction::InOut => Some(self.conversion_score(ty, param)? + self.conversion_score(param, ty)?),
            Direction::Reference => None,
        }
    }

    pub fn function_score(&self, id: FunctionId, args: &[ExprId]) -> Option<Score> {
        let function = &self.program[id];
        let params = function.params();
        if args.len() > params.len() || function.defaults[args.len()..].iter().any(Option::is_none) {
            return None;
        }
        let mut total = 0;
        for (&arg, param) in args.iter().zip(params) {
            total += self.parameter_score(arg, param)?;
        }
        Some(total)
    }

    pub fn parameter_score(&self, arg: ExprId, param: &Variable) -> Option<Score> {
        let ty = self.type_of(arg);
        if ty != param.ty && !self.is_legacy() {
            // A `groupshared` parameter is the caller's variable. No other is splatted over its argument, or cut to fit it.
            let lanes = |ty: TypeId| ty.numeric().map(|(_, shape)| shape.len());
            let is_resized = lanes(ty).zip(lanes(param.ty)).is_some_and(|(given, own)| given > 1 && given != own);
            if param.has(Modifiers::GROUPSHARED) || (param.has(Modifiers::OUT) && is_resized) {
                return None;
            }
        }
        self.argument_score(arg, param.ty, param.direction())
    }
}
