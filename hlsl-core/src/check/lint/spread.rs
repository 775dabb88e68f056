//! Follows how far apart the values of an integer lie within a workgroup.
//!
//! In `for (i = thread; i < 256; i += 64)` with 64 threads, `i` is always a multiple of 64 that all share, plus less
//! than 64. So it differs between them, and yet `i < 256` does not.

use super::for_each_operand;
use crate::attribute::{Annotations, Argument, Attr};
use crate::check::constant::Evaluator;
use crate::source::Interner;
use crate::syntax::ast::BinaryOp;
use crate::typed::{EntryPoint, ExprId, ExprKind, Program, Variable};

/// Deeper expressions are not looked into.
const DEEPEST: usize = 12;

/// A value that is the sum of a part that the workgroup shares, and an offset that differs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Spread {
    /// The shared part is a multiple of this. Only zero is a multiple of 0.
    multiple: u64,
    /// The offset is from 0 to this.
    most_offset: u64,
}

/// The spread of each lane of a scalar or a vector, where it is known.
pub type Lanes = [Option<Spread>; 4];

impl Spread {
    const UNIFORM: Self = Self::multiple_of(1);

    const fn multiple_of(multiple: u64) -> Self {
        Self { multiple, most_offset: 0 }
    }

    /// What holds of a variable that has either value. An offset that grows may go on growing, so nothing does then.
    pub fn joined(self, later: Self) -> Option<Self> {
        let multiple = greatest_common_divisor(self.multiple, later.multiple);
        (later.most_offset <= self.most_offset).then_some(Self { multiple, ..self })
    }

    /// That of `self op right`. `constant` is the value of the right operand, if it is known.
    pub fn apply(self, op: BinaryOp, right: Self, constant: Option<u64>) -> Option<Self> {
        let is_right_uniform = right.most_offset == 0;
        let is_uniform = self.most_offset == 0 && is_right_uniform;
        let common = greatest_common_divisor(self.multiple, right.multiple);
        match (op, constant) {
            (BinaryOp::Add, _) => {
                Some(Self { multiple: common, most_offset: self.most_offset.checked_add(right.most_offset)? })
            }
            (BinaryOp::Subtract, _) if is_right_uniform => Some(Self { multiple: common, ..self }),
            (BinaryOp::Multiply, _) if is_uniform => {
                Some(Self::multiple_of(self.multiple.checked_mul(right.multiple)?))
            }
            (BinaryOp::Multiply, Some(factor)) => self.scaled(factor),
            (BinaryOp::ShiftLeft, Some(bits @ 0..32)) => self.scaled(1 << bits),
            (BinaryOp::BitAnd, Some(mask @ 1..)) if is_uniform => Some(Self::multiple_of(1 << mask.trailing_zeros())),
            _ => is_uniform.then_some(Self::UNIFORM),
        }
    }

    fn scaled(self, factor: u64) -> Option<Self> {
        Some(Self { multiple: self.multiple.checked_mul(factor)?, most_offset: self.most_offset.checked_mul(factor)? })
    }

    /// Whether all invocations agree on `self < bound`.
    fn is_on_one_side_of(self, bound: Self) -> bool {
        let step = greatest_common_divisor(self.multiple, bound.multiple);
        bound.most_offset == 0 && (step == 0 || step > self.most_offset)
    }
}

fn greatest_common_divisor(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

/// The system values that number a workgroup's invocations.
#[derive(Clone, Copy)]
pub struct ThreadIds<'p> {
    names: &'p Interner,
    size: Option<[u64; 3]>,
}

impl<'p> ThreadIds<'p> {
    /// Those of an entry point. Nothing is known of them unless its `numthreads` is constant.
    pub fn of(program: &Program, names: &'p Interner, entry: &EntryPoint) -> Self {
        let size_along = |axis: usize| {
            let attribute = program[entry.function].annotations.get(Attr::NumThreads)?;
            let &Argument::Expr(size) = attribute.args.get(axis)? else { return None };
            Evaluator::new(program, &[]).value(size)?.first().copied().filter(|size| (1..=1 << 16).contains(size))
        };
        let size = || Some([size_along(0)?, size_along(1)?, size_along(2)?]);
        Self { names, size: size() }
    }

    /// The spread of an input with these annotations, if its semantic is one of them.
    pub fn input(self, annotations: &Annotations) -> Option<Lanes> {
        let [x, y, z] = self.size?;
        let within = |size: u64| Some(Spread { multiple: 0, most_offset: size - 1 });
        let across = |size: u64| Some(Spread { multiple: size, most_offset: size - 1 });
        match self.names.text(annotations.semantic?.symbol).to_ascii_uppercase().as_str() {
            "SV_GROUPINDEX" => Some([within(x * y * z), None, None, None]),
            "SV_GROUPTHREADID" => Some([within(x), within(y), within(z), None]),
            "SV_DISPATCHTHREADID" => Some([across(x), across(y), across(z), None]),
            _ => None,
        }
    }
}

/// Works out the spreads of expressions, without carrying out what they do.
pub struct Spreads<'a> {
    pub program: &'a Program,
    /// Those of the function that the expressions stand in.
    pub locals: &'a [Variable],
    pub thread_ids: ThreadIds<'a>,
    /// What is known of the variable that an expression names.
    pub variable: &'a dyn Fn(ExprId) -> Known,
}

/// What is known of a variable.
pub struct Known {
    pub lanes: Lanes,
    pub varies: bool,
}

impl Spreads<'_> {
    /// The spread of each lane of an expression. Only integers have any.
    pub fn lanes(&self, expr: ExprId) -> Lanes {
        [0, 1, 2, 3].map(|lane| self.lane(expr, lane, 0))
    }

    /// Whether all invocations get the same result from `left op right`, even if an operand differs.
    pub fn is_uniform_comparison(&self, op: BinaryOp, left: ExprId, right: ExprId) -> bool {
        use BinaryOp::{Greater, GreaterEqual, Less, LessEqual};
        // Each is `low < high`, or the opposite of that.
        let (low, high) = match op {
            Less | GreaterEqual => (left, right),
            Greater | LessEqual => (right, left),
            _ => return false,
        };
        let (Some(low_spread), Some(high_spread)) = (self.lane(low, 0, 0), self.lane(high, 0, 0)) else { return false };
        if self.lane_count(low) != 1 {
            return false;
        }
        if high_spread.most_offset == 0 {
            return low_spread.is_on_one_side_of(high_spread);
        }
        // `low < high` is the opposite of `high < low + 1`.
        let bound = match (self.value(low, 0), &self.program[low].kind) {
            (Some(bits), _) => Some(constant(bits.wrapping_add(1))),
            (_, &ExprKind::Binary(BinaryOp::Subtract, whole, one)) if self.value(one, 0) == Some(1) => {
                self.lane(whole, 0, 0)
            }
            _ => None,
        };
        bound.is_some_and(|bound| high_spread.is_on_one_side_of(bound))
    }

    /// The spread of each lane of `left op right`.
    pub fn combined(&self, op: BinaryOp, left: ExprId, right: ExprId) -> Lanes {
        [0, 1, 2, 3].map(|lane| self.combined_lane(op, left, right, lane, 0))
    }

    fn combined_lane(&self, op: BinaryOp, left: ExprId, right: ExprId, lane: usize, depth: usize) -> Option<Spread> {
        // A constant factor is looked for on the right.
        let is_swapped = op == BinaryOp::Multiply && self.value(left, lane).is_some();
        let (left, right) = if is_swapped { (right, left) } else { (left, right) };
        self.lane(left, lane, depth + 1)?.apply(op, self.lane(right, lane, depth + 1)?, self.value(right, lane))
    }

    /// One lane of an integer constant.
    fn value(&self, expr: ExprId, lane: usize) -> Option<u64> {
        if lane >= self.lane_count(expr) {
            return None;
        }
        Evaluator::new(self.program, self.locals).value(expr)?.get(lane).copied()
    }

    /// The number of lanes of an integer scalar or vector, and 0 for any other type.
    fn lane_count(&self, expr: ExprId) -> usize {
        match self.program[expr].ty.numeric() {
            Some((scalar, shape)) if scalar.is_integer() && shape.grid().is_none() => shape.len() as usize,
            _ => 0,
        }
    }

    fn lane(&self, expr: ExprId, lane: usize, depth: usize) -> Option<Spread> {
        if lane >= self.lane_count(expr) || depth > DEEPEST {
            return None;
        }
        if let Some(bits) = self.value(expr, lane) {
            return Some(constant(bits));
        }
        let program = self.program;
        let inner = |operand: ExprId, lane: usize| self.lane(operand, lane, depth + 1);
        let spread = match program[expr].kind {
            ExprKind::Local(_) | ExprKind::Global(_) => (self.variable)(expr).lanes[lane],
            ExprKind::Field(base, index) => {
                let field = &program.types.fields(program[base].ty)[index as usize];
                self.thread_ids.input(&field.annotations).and_then(|lanes| lanes[lane])
            }
            ExprKind::Swizzle(base, swizzle) => inner(base, swizzle.lanes()[lane].into()),
            ExprKind::Convert(operand) => inner(operand, if self.lane_count(operand) == 1 { 0 } else { lane }),
            ExprKind::Binary(op, left, right) => self.combined_lane(op, left, right, lane, depth),
            _ => None,
        };
        spread.or_else(|| self.is_uniform(expr, depth).then_some(Spread::UNIFORM))
    }

    /// Whether an expression is made only of variables that do not vary.
    fn is_uniform(&self, expr: ExprId, depth: usize) -> bool {
        match self.program[expr].kind {
            ExprKind::Local(_) | ExprKind::Global(_) => !(self.variable)(expr).varies,
            ExprKind::Call(..) | ExprKind::Intrinsic(..) => false,
            _ => {
                let mut is_uniform = depth <= DEEPEST;
                for_each_operand(self.program, expr, &mut |operand| {
                    is_uniform = is_uniform && self.is_uniform(operand, depth + 1);
                });
                is_uniform
            }
        }
    }
}

/// The spread of an integer in `fold`'s form.
fn constant(bits: u64) -> Spread {
    Spread::multiple_of(bits.cast_signed().unsigned_abs())
}
