//! How well an argument fits a parameter. The overload with the lowest sum wins, as in DXC.

use std::cmp::Ordering;

use crate::Dialect;
use crate::check::conversion::{Conversion, Conversions};
use crate::check::lvalue::Lvalues;
use crate::handle::Table;
use crate::syntax::ast::Modifiers;
use crate::typed::{Direction, ExprId, Function, LocalId, Program, Variable};
use crate::types::{Scalar, TypeId};

/// A sum of weighted costs. Zero is an exact fit.
pub type Score = u128;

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

const fn weight(cost: Cost) -> Score {
    1 << (cost as u32 * 12)
}

/// A literal fits any type of its kind, but prefers the one that it would have on its own.
const LITERAL_IN_OTHER_TYPE: Score = weight(Cost::Reshape) * 16;

/// What each way from a scalar to the common type of two costs.
struct StepCosts {
    promotion: Cost,
    sign: Cost,
    cast: Cost,
}

const FROM_ARGUMENT: StepCosts = StepCosts { promotion: Cost::Promotion, sign: Cost::Sign, cast: Cost::Cast };
const FROM_PARAMETER: StepCosts =
    StepCosts { promotion: Cost::NarrowPromotion, sign: Cost::NarrowSign, cast: Cost::NarrowCast };

/// Scores the arguments of the calls in one function. A score of `None` means that the argument does not fit.
pub struct Ranking<'p> {
    pub program: &'p Program,
    pub locals: &'p Table<LocalId, Variable>,
    pub dialect: Dialect,
}

impl Ranking<'_> {
    /// The score of a call of a declared function.
    pub fn function(&self, function: &Function, args: &[ExprId]) -> Option<Score> {
        let params = function.params();
        if args.len() > params.len() || function.defaults[args.len()..].iter().any(Option::is_none) {
            return None;
        }
        let mut total = 0;
        for (&arg, param) in args.iter().zip(params) {
            total += self.parameter(arg, param)?;
        }
        Some(total)
    }

    /// The score of an argument of a declared function.
    pub fn parameter(&self, arg: ExprId, param: &Variable) -> Option<Score> {
        let ty = self.program[arg].ty;
        if ty != param.ty && self.dialect != Dialect::Legacy {
            // A `groupshared` parameter is the caller's variable. An `out` one is not splatted over its argument, or cut
            // to fit it.
            if param.has(Modifiers::GROUPSHARED) || (param.has(Modifiers::OUT) && is_resized(ty, param.ty)) {
                return None;
            }
        }
        self.argument(arg, param.ty, param.direction())
    }

    /// The score of an argument for a parameter of type `param`, of a function or of an intrinsic.
    pub fn argument(&self, arg: ExprId, param: TypeId, direction: Direction) -> Option<Score> {
        let ty = self.program[arg].ty;
        if ty == param {
            // Of two overloads that differ only in `out`, a value that cannot be written chooses the other.
            let lvalues =
                Lvalues { program: self.program, locals: self.locals, dialect: self.dialect, ignores_const: false };
            let suits_direction = direction == Direction::In || lvalues.is_assignable(arg);
            return Some(if suits_direction { 0 } else { weight(Cost::Reshape) });
        }
        match direction {
            Direction::In => self.conversion(ty, param),
            // An object of a derived class can stand for its base, though nothing converts back to it.
            _ if self.program.types.path_to_base(ty, param).is_some() => self.conversion(ty, param),
            // The callee works on the object as an interface, and lowering sees to it that the class stays the same.
            Direction::InOut if self.program.types.is_interface(param) => self.conversion(ty, param),
            Direction::Out => self.conversion(param, ty),
            Direction::InOut => Some(self.conversion(ty, param)? + self.conversion(param, ty)?),
            Direction::Reference => None,
        }
    }

    fn conversion(&self, from: TypeId, to: TypeId) -> Option<Score> {
        let types = &self.program.types;
        let conversions = Conversions { types, dialect: self.dialect };
        let score = match conversions.implicit(from, to)? {
            Conversion::Identity => 0,
            Conversion::Numeric => {
                let (source, from_shape) = types.arithmetic(from)?;
                let (target, to_shape) = types.arithmetic(to)?;
                let shape_score = match from_shape.len().cmp(&to_shape.len()) {
                    Ordering::Less => weight(Cost::Splat),
                    Ordering::Equal if from_shape == to_shape && from.is_numeric() => 0,
                    Ordering::Equal => weight(Cost::Reshape),
                    Ordering::Greater => weight(Cost::Truncation),
                };
                shape_score + scalar_score(source, target)
            }
            Conversion::ToBase => weight(Cost::Promotion) * types.path_to_base(from, to)?.len() as Score,
            Conversion::Unwrap | Conversion::Handle => weight(Cost::Splat),
            Conversion::Flatten => weight(Cost::Cast),
        };
        Some(score)
    }
}

fn is_resized(argument: TypeId, param: TypeId) -> bool {
    let Some((_, given)) = argument.numeric() else { return false };
    let Some((_, wanted)) = param.numeric() else { return false };
    given.len() > 1 && given.len() != wanted.len()
}

fn scalar_score(argument: Scalar, param: Scalar) -> Score {
    let common = argument.common(param);
    let score = step_score(argument, common, &FROM_ARGUMENT) + step_score(param, common, &FROM_PARAMETER);
    if argument.is_literal() && param != argument.concrete() { score + LITERAL_IN_OTHER_TYPE } else { score }
}

fn step_score(from: Scalar, to: Scalar, costs: &StepCosts) -> Score {
    match from {
        _ if from == to => 0,
        Scalar::LiteralInt if to.is_integer() => 0,
        Scalar::LiteralFloat if to.is_float() => 0,
        _ if promotes(from, to) => weight(costs.promotion),
        _ if from.is_integer() && to.is_integer() && from.bits() == to.bits() => weight(costs.sign),
        _ => weight(costs.cast),
    }
}

/// Whether `to` is a wider type of the same kind.
fn promotes(from: Scalar, to: Scalar) -> bool {
    if from.is_literal() || from.is_bool() || from.is_float() != to.is_float() {
        return false;
    }
    if from.is_float() {
        return from < to;
    }
    let width = ranked_width(from);
    width < ranked_width(to) && (from.bits() < to.bits() || width < 16 || to == Scalar::U32)
}

/// An integer's bits, with the minimum-precision and packed types just below the plain ones.
fn ranked_width(scalar: Scalar) -> u32 {
    match scalar {
        Scalar::MinI12 | Scalar::NarrowMinI12 => 12,
        Scalar::MinI16 | Scalar::MinU16 | Scalar::NarrowMinI16 | Scalar::NarrowMinU16 => 15,
        Scalar::PackedI8 | Scalar::PackedU8 => 31,
        _ => scalar.bits(),
    }
}
