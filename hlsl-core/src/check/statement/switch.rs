//! `switch` statements and their labels.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::Checker;
use crate::check::statement::Breakable;
use crate::diagnostic::{Code, Reports};
use crate::handle::Handle;
use crate::source::Span;
use crate::syntax::ast::{self, StmtId, StmtKind};
use crate::typed::{Case, ExprId, ExprKind, LocalId, Program, Stmt, Switch};
use crate::types::{Scalar, TypeId};
use crate::{fold, limits};

/// What a label stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Label {
    Case(u64),
    Default,
}

/// The cases so far.
struct Cases {
    /// The type of the selector and the labels.
    scalar: Scalar,
    list: Vec<Case>,
    labels: FxHashMap<Label, Span>,
    /// What stands before the first label.
    unreachable: Vec<Stmt>,
    /// One for each label.
    progress: Vec<Progress>,
}

/// How many expressions and locals there were when the checker got to a label.
struct Progress {
    exprs: usize,
    locals: usize,
}

impl Cases {
    fn add_label(&mut self, label: Label, span: Span, reports: &mut Reports) {
        if let Some(earlier) = self.labels.insert(label, span) {
            reports.error(Code::InvalidStatement, span, "this `switch` has that label already").label(earlier, "here");
        } else if self.labels.len() == limits::SWITCH_CASES + 1 {
            reports.error(Code::Limit, span, format!("a `switch` has at most {} labels", limits::SWITCH_CASES));
        }
        // Labels with no statement between them share a case.
        let mut case = self.list.pop_if(|last| last.body.is_empty()).unwrap_or_default();
        match label {
            Label::Case(value) => case.values.push(value),
            Label::Default => case.is_default = true,
        }
        self.list.push(case);
    }

    /// The locals that are named after a label that follows their declaration.
    fn named_across_labels(&self, program: &Program) -> FxHashSet<LocalId> {
        let mut named = FxHashSet::default();
        let mut end = program.exprs.len();
        for label in self.progress.iter().rev() {
            for expr in label.exprs..end {
                if let ExprKind::Local(local) = program[ExprId::from_index(expr)].kind
                    && local.index() < label.locals
                {
                    named.insert(local);
                }
            }
            end = label.exprs;
        }
        named
    }

    /// Where the next statement goes.
    fn current_body(&mut self) -> &mut Vec<Stmt> {
        match self.list.last_mut() {
            Some(case) => &mut case.body,
            None => &mut self.unreachable,
        }
    }
}

impl<'a> Checker<'a> {
    /// Checks a `switch` in the current scope.
    pub fn switch(&mut self, syntax: &'a ast::Stmt, selector: ast::ExprId, body: &'a [StmtId]) -> Stmt {
        let hint = self.flow_control(syntax);
        let mut selector = self.expr(selector);
        let ty = self.type_of(selector);
        let mut scalar = Scalar::I32;
        match self.types().arithmetic(ty) {
            Some((own, shape)) if shape.len() == 1 => {
                scalar = if own.is_integer() { own.machine() } else { Scalar::I32 };
                selector = self.numeric_conversion(selector, TypeId::scalar(scalar));
            }
            _ if ty.is_error() => {}
            _ => {
                let message = format!("a `switch` chooses by an integer, not by `{}`", self.type_name(ty));
                self.error(Code::TypeMismatch, self.span_of(selector), message);
            }
        }
        let mut cases = Cases {
            scalar,
            list: Vec::new(),
            labels: FxHashMap::default(),
            unreachable: Vec::new(),
            progress: Vec::new(),
        };
        self.body.breakables.push(Breakable::default());
        self.cases(body, &mut cases);
        self.body.breakables.pop();
        let named_later = cases.named_across_labels(&self.program);
        let mut locals = Vec::new();
        for statement in cases.list.iter().flat_map(|case| &case.body).chain(&cases.unreachable) {
            if let &Stmt::Declare(local, _) = statement
                && named_later.contains(&local)
            {
                self.body.locals[local].written = true;
                locals.push(local);
            }
        }
        Stmt::Switch(Box::new(Switch { selector, locals, cases: cases.list, hint }))
    }

    fn cases(&mut self, body: &'a [StmtId], cases: &mut Cases) {
        for &id in body {
            let statement = &self.ast[id];
            if matches!(statement.kind, StmtKind::Default | StmtKind::Case(_)) {
                cases.progress.push(Progress { exprs: self.program.exprs.len(), locals: self.body.locals.len() });
            }
            match &statement.kind {
                StmtKind::Default => cases.add_label(Label::Default, statement.span, self.reports),
                &StmtKind::Case(value) => {
                    if let Some(value) = self.integer_constant(value, "a `case` label") {
                        let label = Label::Case(fold::integer(cases.scalar, value as u64));
                        cases.add_label(label, statement.span, self.reports);
                    }
                }
                StmtKind::Block(inner) => self.in_block(|checker| checker.cases(inner, cases)),
                _ => self.statement(id, cases.current_body()),
            }
        }
    }
}
