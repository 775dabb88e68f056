//! `assert`, which shows both sides of the comparison that fails.

use crate::diagnostic::Code;
use crate::interpret::evaluate::show;
use crate::interpret::fault::Run;
use crate::interpret::machine::Machine;
use crate::interpret::values::Value;
use crate::intrinsics::{Formula, Intrinsic};
use crate::source::Span;
use crate::typed::{ExprId, ExprKind};

impl Machine<'_> {
    /// Fails unless every component of `condition` is true in every active lane.
    pub(super) fn assert(&mut self, condition: ExprId, span: Span) -> Run<()> {
        self.assertions += 1;
        let program = self.program;
        match program[condition].kind {
            // `a && b` is two assertions, so that the message can show the one that fails.
            ExprKind::Conditional(first, second, otherwise)
                if matches!(program[otherwise].kind, ExprKind::Constant(0)) =>
            {
                self.descend(span)?;
                self.assert(first, span)?;
                self.assert(second, span)?;
                self.depth -= 1;
                Ok(())
            }
            ExprKind::Intrinsic(_, Intrinsic::Formula(Formula::All), ref args) => self.assert(args[0].expr, span),
            ExprKind::Binary(op, left, right) if op.is_comparison() => {
                let sides = [self.eval(left)?, self.eval(right)?];
                let holds = self.binary(op, sides[0].clone(), &sides[1], program[left].ty, span)?;
                let Some(at) = self.first_failure(&holds, span)? else { return Ok(()) };
                let kind = self.cells.kind(program[left].ty);
                let message = match self.cells.types.arithmetic(program[left].ty) {
                    Some(_) => {
                        let [left, right] = sides.map(|side| show(&side, kind, at));
                        format!("assertion failed: {left} {} {right}", op.spelling())
                    }
                    None => "assertion failed".to_owned(),
                };
                Err(self.lane_fault(Code::Assert, span, at, message))
            }
            _ => {
                let holds = self.eval(condition)?;
                match self.first_failure(&holds, span)? {
                    Some(at) => Err(self.lane_fault(Code::Assert, span, at, "assertion failed")),
                    None => Ok(()),
                }
            }
        }
    }

    fn first_failure(&self, holds: &Value, span: Span) -> Run<Option<usize>> {
        self.require_defined(holds, span, "decides an assertion")?;
        if !holds.bits.contains(&0) {
            return Ok(None);
        }
        Ok((0..holds.width).find(|&at| !self.is_helper(at) && holds.lane(at).contains(&0)))
    }
}
