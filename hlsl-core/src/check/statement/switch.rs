//! `switch` statements and their labels.

use rustc_hash::FxHashMap;

use crate::check::Checker;
use crate::check::statement::Breakable;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::syntax::ast::{self, StmtId, StmtKind};
use crate::typed::{Case, Stmt, Switch};
use crate::types::{Scalar, TypeId};
use crate::{fold, limits};

/// The cases so far.
struct Cases {
    scalar: Scalar,
    list: Vec<Case>,
    /// `None` is `default`.
    labels: FxHashMap<Option<u64>, Span>,
    /// What stands before the first label.
    unreachable: Vec<Stmt>,
}

impl<'a> Checker<'a> {
    pub fn switch(&mut self, syntax: &'a ast::Stmt, selector: ast::ExprId, body: &'a [StmtId]) -> Stmt {
        let (hint, mut selector) = (self.hint(syntax), self.expr(selector));
        let (ty, mut scalar) = (self.type_of(selector), Scalar::I32);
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
        let mut cases = Cases { scalar, list: Vec::new(), labels: FxHashMap::default(), unreachable: Vec::new() };
        self.body.breakables.push(Breakable::default());
        self.cases(body, &mut cases);
        self.body.breakables.pop();
        let mut locals = Vec::new();
        for statement in cases.list.iter().flat_map(|case| &case.body).chain(&cases.unreachable) {
            if let &Stmt::Declare(local, _) = statement {
                self.body.locals[local.0 as usize].written = true;
                locals.push(local);
            }
        }
        Stmt::Switch(Box::new(Switch { selector, locals, cases: cases.list, hint }))
    }

    fn cases(&mut self, body: &'a [StmtId], cases: &mut Cases) {
        for &id in body {
            let statement = &self.ast[id];
            match &statement.kind {
                StmtKind::Default => self.label(None, statement.span, cases),
                &StmtKind::Case(value) => {
                    if let Some(value) = self.integer_constant(value, "a `case` label") {
                        self.label(Some(fold::integer(cases.scalar, value as u64)), statement.span, cases);
                    }
                }
                StmtKind::Block(inner) => self.in_block(|checker| checker.cases(inner, cases)),
                _ => self.statement(id, cases.list.last_mut().map_or(&mut cases.unreachable, |case| &mut case.body)),
            }
        }
    }

    fn label(&mut self, value: Option<u64>, span: Span, cases: &mut Cases) {
        if let Some(earlier) = cases.labels.insert(value, span) {
            self.error(Code::InvalidStatement, span, "this `switch` has that label already").label(earlier, "here");
        } else if cases.labels.len() == limits::SWITCH_CASES + 1 {
            self.error(Code::Limit, span, format!("a `switch` has at most {} labels", limits::SWITCH_CASES));
        }
        if cases.list.last().is_none_or(|case| !case.body.is_empty()) {
            cases.list.push(Case::default());
        }
        if let Some(case) = cases.list.last_mut() {
            case.values.extend(value);
            case.is_default |= value.is_none();
        }
    }
}
