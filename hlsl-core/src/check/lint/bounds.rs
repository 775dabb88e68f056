//! Finds counted loops whose counter runs past the end of something that it indexes.

use super::operands;
use crate::check::Checker;
use crate::diagnostic::Warning;
use crate::syntax::ast::BinaryOp;
use crate::typed::{Effect, ExprId, ExprKind, Function, FunctionId, LocalId, Loop, Program, Stmt, Storage};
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
    /// Each subscript that is out of range, with its counter.
    found: Vec<(ExprId, Counter)>,
}

/// Loops that are nested deeper are not looked at, which keeps the search linear.
const DEEPEST: usize = 8;

impl Checker<'_> {
    pub(super) fn lint_bounds(&mut self, id: FunctionId) {
        let function = &self.program[id];
        let Some(body) = function.body.as_ref().filter(|_| self.reports.wants(Warning::IndexOutOfRange)) else {
            return;
        };
        let mut search = Search { program: &self.program, function, counters: Vec::new(), found: Vec::new() };
        search.statements(body, 0);
        for (subscript, Counter { last, condition, .. }) in search.found {
            let ExprKind::Index(base, index) = self.program[subscript].kind else { continue };
            let message = format!("`{}` has no element {last}", self.type_name(self.type_of(base)));
            let (span, condition) = (self.span_of(index), self.span_of(condition));
            self.reports
                .warning(Warning::IndexOutOfRange, span, message)
                .label(condition, format!("the counter reaches {last}"));
        }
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
                Stmt::Switch(switch) => switch.cases.iter().for_each(|case| self.guarded(&case.body, depth)),
                Stmt::Loop(it) if depth < DEEPEST => match before.and_then(|before| self.counter(before, it)) {
                    Some(counter) => {
                        self.counters.push(counter);
                        self.statements(&it.body, depth + 1);
                        self.counters.pop();
                    }
                    None => self.guarded(&it.body, depth + 1),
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
    fn counter(&self, before: &Stmt, it: &Loop) -> Option<Counter> {
        let (&Stmt::Declare(local, Some(first)), Some(condition), Some(step)) = (before, it.condition, it.step) else {
            return None;
        };
        let ExprKind::Binary(op, tested, bound) = self.program[condition].kind else { return None };
        let ExprKind::Compound { op: BinaryOp::Add, target, value, .. } = self.program[step].kind else { return None };
        let last = match op {
            BinaryOp::Less => self.integer(bound)? - 1,
            BinaryOp::LessEqual => self.integer(bound)?,
            _ => return None,
        };
        let counts =
            self.local(tested) == Some(local) && self.local(target) == Some(local) && self.integer(value)? == 1;
        let mut writes =
            self.function.effects[it.effects.clone()].iter().filter(|&&it| it == Effect::WriteLocal(local));
        let is_whole = !it.has_break && !it.has_continue && !self.function.returns_early;
        (counts && is_whole && self.integer(first)? <= last && writes.nth(1).is_none()).then_some(Counter {
            local,
            last,
            condition,
        })
    }

    fn integer(&self, expr: ExprId) -> Option<i64> {
        let bits = match self.program[expr].kind {
            ExprKind::Constant(bits) => bits,
            ExprKind::Convert(operand) => return self.integer(operand),
            ExprKind::Global(id) if matches!(self.program[id].storage, Storage::Static) => {
                *self.program[id].variable.constant.as_ref()?.first()?
            }
            ExprKind::Local(local) => *self.function.locals[local.0 as usize].constant.as_ref()?.first()?,
            _ => return None,
        };
        matches!(self.program[expr].ty.numeric()?.0, Scalar::I32 | Scalar::U32).then_some(bits as i64)
    }

    fn local(&self, expr: ExprId) -> Option<LocalId> {
        match self.program[expr].kind {
            ExprKind::Local(local) => Some(local),
            ExprKind::Convert(operand) => self.local(operand),
            _ => None,
        }
    }

    fn expr(&mut self, expr: ExprId) {
        let program = self.program;
        match program[expr].kind {
            ExprKind::Conditional(condition, ..) | ExprKind::Select(condition, ..) => return self.expr(condition),
            ExprKind::Index(base, index) => {
                let (local, length) = (self.local(index), program.types.member_count(program[base].ty));
                let overruns = |it: &&Counter| Some(it.local) == local && length > 0 && it.last >= length.into();
                self.found.extend(self.counters.iter().find(overruns).map(|&counter| (expr, counter)));
            }
            _ => {}
        }
        operands(program, expr, &mut |operand| self.expr(operand));
    }
}
