//! Finds counted loops whose counter runs past the end of something that it indexes.

use super::for_each_operand;
use crate::diagnostic::{Reports, Warning};
use crate::syntax::ast::BinaryOp;
use crate::typed::{Effect, ExprId, ExprKind, Function, LocalId, Loop, Program, Stmt, Storage};
use crate::types::Scalar;

/// A loop's counter, and the value that it has in the last round.
#[derive(Clone, Copy)]
struct Counter {
    local: LocalId,
    last: i64,
    condition: ExprId,
}

struct Search<'p> {
    program: &'p Program,
    function: &'p Function,
    /// Those of the loops that surely run the current statement in every round.
    counters: Vec<Counter>,
    reports: &'p mut Reports,
}

/// Loops that are nested deeper are not looked at, which keeps the search linear.
const DEEPEST: usize = 8;

/// Warns of each such subscript in `function`.
pub fn check(program: &Program, function: &Function, reports: &mut Reports) {
    if let Some(body) = &function.body
        && reports.wants(Warning::IndexOutOfRange)
    {
        Search { program, function, counters: Vec::new(), reports }.statements(body, 0);
    }
}

impl Search<'_> {
    fn statements(&mut self, statements: &[Stmt], depth: usize) {
        let mut before = None;
        for statement in statements {
            match statement {
                &Stmt::Expr(expr) | &Stmt::Declare(_, Some(expr)) if !self.counters.is_empty() => self.expr(expr),
                Stmt::If { accept, reject, .. } => {
                    self.guarded(accept, depth);
                    self.guarded(reject, depth);
                }
                Stmt::Switch(switch) => {
                    for case in &switch.cases {
                        self.guarded(&case.body, depth);
                    }
                }
                Stmt::Loop(looped) if depth < DEEPEST => match before.and_then(|before| self.counter(before, looped)) {
                    Some(counter) => {
                        self.counters.push(counter);
                        self.statements(&looped.body, depth + 1);
                        self.counters.pop();
                    }
                    None => self.guarded(&looped.body, depth + 1),
                },
                _ => {}
            }
            before = Some(statement);
        }
    }

    /// Statements under a condition, which may keep the counters around them in range.
    fn guarded(&mut self, statements: &[Stmt], depth: usize) {
        let outer = std::mem::take(&mut self.counters);
        self.statements(statements, depth);
        self.counters = outer;
    }

    /// The counter of `for (int i = a; i < b; i++)`, if nothing else changes it and nothing cuts a round short.
    fn counter(&self, before: &Stmt, looped: &Loop) -> Option<Counter> {
        let Stmt::Declare(local, Some(first)) = *before else { return None };
        let condition = looped.condition?;
        let ExprKind::Binary(op, tested, bound) = self.program[condition].kind else { return None };
        let ExprKind::Compound { op: BinaryOp::Add, target, value, .. } = self.program[looped.step?].kind else {
            return None;
        };
        let last = match op {
            BinaryOp::Less => self.integer(bound)? - 1,
            BinaryOp::LessEqual => self.integer(bound)?,
            _ => return None,
        };
        if self.local(tested)? != local || self.local(target)? != local || self.integer(value)? != 1 {
            return None;
        }
        if looped.has_break || looped.has_continue || self.function.returns_early || self.integer(first)? > last {
            return None;
        }
        let effects = &self.function.effects[looped.effects.clone()];
        let writes = effects.iter().filter(|&&effect| effect == Effect::WriteLocal(local)).count();
        (writes <= 1).then_some(Counter { local, last, condition })
    }

    fn integer(&self, expr: ExprId) -> Option<i64> {
        let bits = match self.program[expr].kind {
            ExprKind::Constant(bits) => bits,
            ExprKind::Convert(operand) => return self.integer(operand),
            ExprKind::Global(id) if matches!(self.program[id].storage, Storage::Static) => {
                *self.program[id].variable.constant.as_ref()?.first()?
            }
            ExprKind::Local(local) => *self.function.local(local).constant.as_ref()?.first()?,
            _ => return None,
        };
        let (scalar, _) = self.program[expr].ty.numeric()?;
        matches!(scalar, Scalar::I32 | Scalar::U32).then_some(bits as i64)
    }

    fn local(&self, expr: ExprId) -> Option<LocalId> {
        match self.program[expr].kind {
            ExprKind::Local(local) => Some(local),
            ExprKind::Convert(operand) => self.local(operand),
            _ => None,
        }
    }

    fn expr(&mut self, expr: ExprId) {
        match self.program[expr].kind {
            ExprKind::Conditional(condition, ..) | ExprKind::Select(condition, ..) => return self.expr(condition),
            ExprKind::Index(base, index) => self.subscript(base, index),
            _ => {}
        }
        for_each_operand(self.program, expr, &mut |operand| self.expr(operand));
    }

    fn subscript(&mut self, base: ExprId, index: ExprId) {
        let program = self.program;
        let Some(local) = self.local(index) else { return };
        let length = i64::from(program.types.member_count(program[base].ty));
        let overruns = |counter: &&Counter| counter.local == local && length > 0 && counter.last >= length;
        let Some(&Counter { last, condition, .. }) = self.counters.iter().find(overruns) else { return };
        let message = format!("`{}` has no element {last}", program.types.name(program[base].ty));
        self.reports
            .warning(Warning::IndexOutOfRange, program[index].span, message)
            .label(program[condition].span, format!("the counter reaches {last}"));
    }
}
