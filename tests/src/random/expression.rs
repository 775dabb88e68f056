//! Expressions without side effects.

use std::rc::Rc;

use super::operator::{self, Binary, COMPARISONS, INTEGER_OPERATORS};
use super::place::swizzle;
use super::types::{BitRange, Kind, Scalar, Shape, Type, numeric_name};
use super::{Generator, INPUTS_PER_LANE, LANE, Machine};

type Evaluate = Rc<dyn Fn(&Machine) -> Vec<Scalar>>;

/// Its text can be the operand of a binary operator as it is.
#[derive(Clone)]
pub struct Expression {
    pub text: String,
    /// Its scalars, matrices by rows.
    pub evaluate: Evaluate,
}

impl Expression {
    /// `text`, whose value `evaluate` works out.
    pub fn new(text: String, evaluate: impl Fn(&Machine) -> Vec<Scalar> + 'static) -> Self {
        Self { text, evaluate: Rc::new(evaluate) }
    }

    /// A bare literal, which has no fixed type.
    pub fn constant(value: Scalar) -> Self {
        Self::new(value.literal(), move |_| vec![value])
    }

    /// The value of an expression of one scalar.
    pub fn scalar(&self, machine: &Machine) -> Scalar {
        (self.evaluate)(machine)[0]
    }

    /// `pattern` with each `#` replaced by an operand, and `apply` of the operands' scalars.
    pub fn combine(
        pattern: &str,
        operands: Vec<Self>,
        apply: impl Fn(&[Vec<Scalar>]) -> Vec<Scalar> + 'static,
    ) -> Self {
        let text = operands.iter().fold(pattern.to_owned(), |text, operand| text.replacen('#', &operand.text, 1));
        Self::new(text, move |machine| {
            apply(&operands.iter().map(|operand| (operand.evaluate)(machine)).collect::<Vec<_>>())
        })
    }

    /// `pattern` with this in place of its `#`, and `apply` of each scalar.
    pub fn map(self, pattern: &str, apply: impl Fn(Scalar) -> Scalar + 'static) -> Self {
        Self::combine(pattern, vec![self], move |values| values[0].iter().copied().map(&apply).collect())
    }

    /// A scalar on the right is splatted.
    pub fn zip(self, right: Self, pattern: &str, apply: impl Fn(Scalar, Scalar) -> Scalar + 'static) -> Self {
        Self::combine(pattern, vec![self, right], move |values| {
            values[0].iter().zip(values[1].iter().cycle()).map(|(&a, &b)| apply(a, b)).collect()
        })
    }

    fn binary(self, right: Self, kind: Kind, (pattern, apply): Binary) -> Self {
        self.zip(right, pattern, move |a, b| operator::result(kind, apply(a.number(), b.number())))
    }

    /// A cast, after whatever keeps the value in the range of `to`.
    pub fn convert(self, from: Kind, to: Kind, shape: Shape) -> Self {
        let safe = match (from, to) {
            (Kind::Int | Kind::Uint, Kind::Float) => {
                self.map("(# % 256)", move |a| operator::result(from, a.number() % 256.0))
            }
            (Kind::Float, Kind::Uint) => self.map("abs(#)", |a| Scalar::Float(a.number().abs() as f32)),
            _ => self,
        };
        safe.map(&format!("(({})#)", numeric_name(to, shape)), move |value| value.to(to))
    }
}

impl Generator {
    /// A number of this kind and shape, with at most `depth` levels of operators.
    pub(super) fn expression(&mut self, kind: Kind, shape: Shape, depth: u32) -> Expression {
        let Some(depth) = depth.checked_sub(1) else { return self.leaf(kind, shape, 0) };
        let is_integer = matches!(kind, Kind::Int | Kind::Uint);
        match self.rng.u32(..14) {
            0 => {
                let (pattern, apply) = self.pick(operator::unaries(kind));
                self.expression(kind, shape, depth).map(pattern, move |a| operator::result(kind, apply(a.number())))
            }
            1..4 if is_integer => {
                let name = self.pick(INTEGER_OPERATORS);
                let left = self.expression(kind, shape, depth);
                let right = self.right_operand(kind, shape, depth);
                left.zip(right, &format!("(# {name} #)"), move |a, b| operator::integer_operator(name, kind, a, b))
            }
            1..4 if kind == Kind::Bool => {
                let compared = self.kind();
                let left = self.expression(compared, shape, depth);
                left.binary(self.right_operand(compared, shape, depth), kind, self.pick(COMPARISONS))
            }
            1..6 => {
                let left = self.expression(kind, shape, depth);
                left.binary(self.expression(kind, shape, depth), kind, self.pick(operator::binaries(kind)))
            }
            6 => {
                let from = self.kind();
                self.expression(from, shape, depth).convert(from, kind, shape)
            }
            7 => self.choice(kind, shape, depth),
            8 => self.constructor(kind, shape, depth),
            9 => self.rearrangement(kind, shape, depth),
            10 if kind != Kind::Bool => self.product(kind, shape, depth),
            10 if shape == Shape::SCALAR => self.logic(depth),
            _ => self.leaf(kind, shape, depth + 1),
        }
    }

    /// The other operand of an operator: of the same shape, a scalar, or a literal.
    pub(super) fn right_operand(&mut self, kind: Kind, shape: Shape, depth: u32) -> Expression {
        match self.rng.u32(..4) {
            0 => Expression::constant(self.value(kind)),
            1 => self.expression(kind, Shape::SCALAR, depth),
            _ => self.expression(kind, shape, depth),
        }
    }

    /// A value of any type: a copy of a place, or a scalar cast to it.
    pub(super) fn of_type(&mut self, ty: &Type, depth: u32) -> Expression {
        if let Some((kind, shape)) = ty.number() {
            return self.expression(kind, shape, depth);
        }
        if let Some(place) = self.place(false, depth, |found| found == ty) {
            return place.read();
        }
        let cells = ty.cells();
        let scalar = if ty.kinds().contains(&Kind::Float) {
            self.expression(Kind::Float, Shape::SCALAR, depth).map("abs(#)", |a| Scalar::Float(a.number().abs() as f32))
        } else {
            self.expression(Kind::Uint, Shape::SCALAR, depth)
        };
        Expression::combine(&format!("(({})#)", ty.declare("")), vec![scalar], move |values| {
            cells.iter().map(|cell| cell.hold_cast(values[0][0])).collect()
        })
    }

    /// A constant expression of any type but an array or a struct.
    pub(super) fn literal(&mut self, kind: Kind, shape: Shape) -> Expression {
        construct(kind, shape, (0..shape.scalars()).map(|_| Expression::constant(self.value(kind))).collect())
    }

    /// The word that holds the bitfields at the start of some struct.
    fn bitfield_word(&mut self, depth: u32) -> Option<Expression> {
        let place = self.place(false, depth, |ty| ty.number().is_none() && ty.cells()[0].bits.is_some())?;
        let cells = place.ty.cells();
        Some(Expression::combine("((uint)#)", vec![place.read()], move |values| {
            let mut word = 0;
            for (cell, value) in cells.iter().zip(&values[0]) {
                let Some(BitRange { first, width }) = cell.bits else { break };
                word |= (value.bits() & (u32::MAX >> (32 - width))) << first;
                if first + width == 32 {
                    break;
                }
            }
            vec![Scalar::Uint(word)]
        }))
    }

    fn value(&mut self, kind: Kind) -> Scalar {
        match kind {
            Kind::Bool => Scalar::Bool(self.rng.bool()),
            Kind::Float => Scalar::Float(self.rng.i32(-40..=40) as f32 / 4.0),
            // The smallest `int` is not a literal, but the negation of one that is too large.
            Kind::Int => Scalar::Int((self.interesting_bits() as i32).max(-i32::MAX)),
            Kind::Uint => Scalar::Uint(self.interesting_bits()),
        }
    }

    fn leaf(&mut self, kind: Kind, shape: Shape, depth: u32) -> Expression {
        if shape == Shape::SCALAR
            && self.one_in(12)
            && let Some(word) = self.bitfield_word(depth)
        {
            return word.convert(Kind::Uint, kind, shape);
        }
        if !self.one_in(4)
            && let Some(place) = self.place(false, depth, |ty| ty.number().is_some_and(|(_, found)| found == shape))
        {
            let cell = place.ty.cells()[0];
            // A bitfield is always cast, so that nothing depends on how it is promoted.
            if cell.kind == kind && cell.bits.is_none() {
                return place.read();
            }
            let own = place.read().convert(cell.kind, cell.kind, shape);
            return if cell.kind == kind { own } else { own.convert(cell.kind, kind, shape) };
        }
        let part = |_| {
            if self.rng.bool() {
                Expression::constant(self.value(kind))
            } else {
                self.input().convert(Kind::Uint, kind, Shape::SCALAR)
            }
        };
        construct(kind, shape, (0..shape.scalars()).map(part).collect())
    }

    /// One of the invocation's inputs.
    pub(super) fn input(&mut self) -> Expression {
        let index = self.rng.usize(..INPUTS_PER_LANE);
        Expression::new(format!("input[lane * {INPUTS_PER_LANE} + {index}]"), move |machine| {
            vec![Scalar::Uint(machine.input[machine.word(LANE) as usize * INPUTS_PER_LANE + index])]
        })
    }

    fn choice(&mut self, kind: Kind, shape: Shape, depth: u32) -> Expression {
        let (pattern, mask) = self.pick(&[("(# ? # : #)", Shape::SCALAR), ("select(#, #, #)", shape)]);
        let operands = [(Kind::Bool, mask), (kind, shape), (kind, shape)];
        let operands = operands.into_iter().map(|(kind, shape)| self.expression(kind, shape, depth)).collect();
        Expression::combine(pattern, operands, |values| {
            let choose = |(index, condition): (usize, &Scalar)| values[if condition.is_true() { 1 } else { 2 }][index];
            values[0].iter().cycle().take(values[1].len()).enumerate().map(choose).collect()
        })
    }

    fn logic(&mut self, depth: u32) -> Expression {
        let kind = self.kind();
        let shape = self.shape();
        if self.rng.bool() {
            let left = self.expression(Kind::Bool, Shape::SCALAR, depth);
            let operator = self.pick::<Binary>(&[("(# && #)", f64::min), ("(# || #)", f64::max)]);
            return left.binary(self.expression(Kind::Bool, Shape::SCALAR, depth), Kind::Bool, operator);
        }
        let (pattern, sought) = self.pick(&[("any(#)", true), ("all(#)", false)]);
        Expression::combine(pattern, vec![self.expression(kind, shape, depth)], move |values| {
            vec![Scalar::Bool(values[0].iter().any(|value| value.is_true() == sought) == sought)]
        })
    }

    fn constructor(&mut self, kind: Kind, shape: Shape, depth: u32) -> Expression {
        construct(kind, shape, self.pieces(&Type::Numeric(kind, shape).kinds(), depth))
    }

    /// Scalars and vectors whose scalars, in order, have these kinds.
    pub(super) fn pieces(&mut self, mut kinds: &[Kind], depth: u32) -> Vec<Expression> {
        let mut pieces = Vec::new();
        while let Some(&kind) = kinds.first() {
            let length = self.rng.usize(1..=kinds.iter().take(4).take_while(|&&next| next == kind).count());
            pieces.push(self.expression(kind, Shape::Vector(length), depth));
            kinds = &kinds[length..];
        }
        pieces
    }

    /// A swizzle, which may repeat components, or a transposition.
    fn rearrangement(&mut self, kind: Kind, shape: Shape, depth: u32) -> Expression {
        let (source, pattern, indices): (_, _, Vec<_>) = match shape {
            Shape::Vector(length) => {
                let source = self.shape();
                let indices: Vec<_> = (0..length).map(|_| self.rng.usize(..source.scalars())).collect();
                (source, format!("(#){}", swizzle(source, &indices)), indices)
            }
            Shape::Matrix(rows, columns) => {
                let indices = (0..rows * columns).map(|index| index % columns * rows + index / columns);
                (Shape::Matrix(columns, rows), "transpose(#)".to_owned(), indices.collect())
            }
        };
        let operand = self.expression(kind, source, depth);
        Expression::combine(&pattern, vec![operand], move |values| indices.iter().map(|&at| values[0][at]).collect())
    }

    /// `mul` or `dot`: a matrix of `rows` by `inner` times one of `inner` by `columns`, either of which may be a vector.
    fn product(&mut self, kind: Kind, shape: Shape, depth: u32) -> Expression {
        let inner = self.rng.usize(2..=3);
        let (name, left, right, columns) = match shape {
            Shape::SCALAR => (self.pick(&["dot", "mul"]), Shape::Vector(inner), Shape::Vector(inner), 1),
            Shape::Vector(rows) if self.rng.bool() => ("mul", Shape::Matrix(rows, inner), Shape::Vector(inner), 1),
            Shape::Vector(columns) => ("mul", Shape::Vector(inner), Shape::Matrix(inner, columns), columns),
            Shape::Matrix(rows, columns) => ("mul", Shape::Matrix(rows, inner), Shape::Matrix(inner, columns), columns),
        };
        let operands = vec![self.expression(kind, left, depth), self.expression(kind, right, depth)];
        let product = Expression::combine(&format!("{name}(#, #)"), operands, move |values| {
            let element = |index: usize| {
                let row = index / columns;
                let column = index % columns;
                let terms = (0..inner).map(|k| (values[0][row * inner + k], values[1][k * columns + column]));
                match kind {
                    Kind::Float => Scalar::Float(terms.map(|(a, b)| a.number() * b.number()).sum::<f64>() as f32),
                    _ => Scalar::from_bits(
                        kind,
                        terms.fold(0, |sum, (a, b)| a.bits().wrapping_mul(b.bits()).wrapping_add(sum)),
                    ),
                }
            };
            (0..shape.scalars()).map(element).collect()
        });
        match kind {
            Kind::Float => product.map("(trunc(#) % 256)", |a| Scalar::Float((a.number().trunc() % 256.0) as f32)),
            _ => product,
        }
    }
}

fn construct(kind: Kind, shape: Shape, parts: Vec<Expression>) -> Expression {
    let pattern = format!("{}({})", numeric_name(kind, shape), vec!["#"; parts.len()].join(", "));
    Expression::combine(&pattern, parts, <[_]>::concat)
}
