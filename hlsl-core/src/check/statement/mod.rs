//! Statements. Blocks leave no trace: their statements join the list around them.

pub mod flow;
pub mod switch;

use crate::attribute::{Annotations, Attr, subject};
use crate::check::Checker;
use crate::check::name::scope::Kind;
use crate::collect::CollectVec;
use crate::diagnostic::Code;
use crate::source::{Span, Symbol};
use crate::syntax::ast::{self, Item, StmtId, StmtKind};
use crate::typed::{ExprId, ExprKind, FlowControl, Loop, Stmt, Swizzle, Variable};
use crate::types::{Shape, TypeId};

/// A loop or a `switch` around the current statement.
#[derive(Clone, Default)]
pub struct Breakable {
    is_loop: bool,
    has_break: bool,
    has_continue: bool,
}

impl<'a> Checker<'a> {
    /// Checks a block's statements in the current scope.
    pub fn statements_of(&mut self, id: StmtId, into: &mut Vec<Stmt>) {
        match &self.ast[id].kind {
            StmtKind::Block(statements) => {
                for &statement in statements {
                    self.statement(statement, into);
                }
            }
            _ => self.statement(id, into),
        }
    }

    /// Runs `work` in a new scope.
    pub fn in_block<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.scopes.add(Kind::Block, self.scope, "");
        self.in_scope(scope, work)
    }

    fn branch(&mut self, id: StmtId) -> Vec<Stmt> {
        let mut statements = Vec::new();
        match self.ast[id].kind {
            // An `if` declares nothing, and a scope for each `else if` would lengthen every look-up after it.
            StmtKind::If(..) => self.statement(id, &mut statements),
            _ => self.in_block(|checker| checker.statements_of(id, &mut statements)),
        }
        statements
    }

    /// What the attributes before a branch or a loop ask for.
    pub fn flow_control(&mut self, syntax: &'a ast::Stmt) -> FlowControl {
        match self.attributes(&syntax.attributes, subject::STATEMENT).first().map(|attribute| attribute.kind) {
            Some(Attr::Unroll | Attr::Flatten) => FlowControl::Flatten,
            Some(_) => FlowControl::Keep,
            None => FlowControl::None,
        }
    }

    /// Checks a statement, and adds what it becomes to `into`.
    pub fn statement(&mut self, id: StmtId, into: &mut Vec<Stmt>) {
        let syntax = &self.ast[id];
        let span = syntax.span;
        let statement = match &syntax.kind {
            StmtKind::Empty => return,
            StmtKind::Expr(expr) if self.is_legacy() && self.assign_to_constructor(*expr, into) => return,
            StmtKind::Expr(expr) => Stmt::Expr(self.expr(*expr)),
            StmtKind::Item(item) => match &**item {
                Item::Variables(variables) => return self.local_variables(variables, into),
                // The parser has reported it.
                Item::Function(function) if function.body.is_some() => return,
                item => return self.item(item),
            },
            StmtKind::Block(_) => return self.in_block(|checker| checker.statements_of(id, into)),
            StmtKind::If(condition, accept, reject) => Stmt::If {
                hint: self.flow_control(syntax),
                condition: self.condition(*condition),
                accept: self.branch(*accept),
                reject: reject.map_or(Vec::new(), |reject| self.branch(reject)),
            },
            &StmtKind::For { init, condition, step, body } => {
                let outer = self.scope;
                self.scope = self.scopes.add(Kind::Block, outer, "");
                if let Some(init) = init {
                    self.statement(init, into);
                    if !self.is_2021() {
                        self.leak_loop_variables(init, outer);
                    }
                }
                let statement = self.loop_statement(syntax, condition, step, body);
                self.scope = outer;
                statement
            }
            &StmtKind::DoWhile(body, condition) => self.loop_statement(syntax, Some(condition), None, body),
            StmtKind::Switch(selector, body) => self.in_block(|checker| checker.switch(syntax, *selector, body)),
            StmtKind::Case(_) | StmtKind::Default => {
                let message = "a label has to stand in a `switch`, outside any branch or loop in it";
                self.error(Code::InvalidStatement, span, message);
                return;
            }
            StmtKind::Break => match self.body.breakables.last_mut() {
                Some(target) => {
                    target.has_break = true;
                    Stmt::Break
                }
                None => Stmt::Expr(self.fail(Code::InvalidStatement, span, "`break` outside a loop or a `switch`")),
            },
            StmtKind::Continue => match self.body.breakables.iter_mut().rfind(|target| target.is_loop) {
                Some(target) => {
                    target.has_continue = true;
                    Stmt::Continue
                }
                None => Stmt::Expr(self.fail(Code::InvalidStatement, span, "`continue` outside a loop")),
            },
            StmtKind::Discard => Stmt::Discard(span),
            StmtKind::Return(value) => Stmt::Return { value: self.return_value(*value, span), last: false },
        };
        into.push(statement);
    }

    fn loop_statement(
        &mut self,
        syntax: &'a ast::Stmt,
        condition: Option<ast::ExprId>,
        step: Option<ast::ExprId>,
        body: StmtId,
    ) -> Stmt {
        let hint = self.flow_control(syntax);
        let first_effect = self.body.effects.len();
        let first_local = self.body.locals.len() as u32;
        let tests_first = !matches!(syntax.kind, StmtKind::DoWhile(..));
        // The parts are checked in the order of the source.
        let mut test = None;
        if tests_first {
            test = condition.map(|condition| self.condition(condition));
        }
        let step = step.map(|step| self.expr(step));
        self.body.breakables.push(Breakable { is_loop: true, ..Breakable::default() });
        let body = self.branch(body);
        let Breakable { has_break, has_continue, .. } = self.body.breakables.pop().expect("it was pushed above");
        if !tests_first {
            test = condition.map(|condition| self.condition(condition));
        }
        let effects = first_effect..self.body.effects.len();
        Stmt::Loop(Box::new(Loop {
            condition: test,
            tests_first,
            step,
            body,
            hint,
            effects,
            first_local,
            has_break,
            has_continue,
            span: syntax.span,
        }))
    }

    fn condition(&mut self, syntax: ast::ExprId) -> ExprId {
        let condition = self.expr(syntax);
        let ty = self.type_of(condition);
        if ty.numeric().is_some_and(|(_, shape)| shape.len() > 1) && !self.is_legacy() {
            let span = self.span_of(condition);
            let message = format!("a condition is a scalar, not `{}`", self.type_name(ty));
            self.error(Code::TypeMismatch, span, message).help("`any(…)` or `all(…)` makes it one");
            return self.poison(span);
        }
        self.convert_to_bool(condition, Shape::Scalar)
    }

    fn return_value(&mut self, value: Option<ast::ExprId>, span: Span) -> Option<ExprId> {
        let result = self.program[self.current_function()].result;
        let Some(value) = value else {
            if result != TypeId::VOID && !result.is_error() {
                self.error(Code::MissingReturn, span, format!("this function returns `{}`", self.type_name(result)));
            }
            return None;
        };
        if result != TypeId::VOID {
            return Some(self.initializer(result, value));
        }
        let value = self.expr(value);
        if !matches!(self.type_of(value), TypeId::VOID | TypeId::ERROR) {
            self.error(Code::TypeMismatch, span, "a `void` function cannot return a value");
        }
        Some(value)
    }

    /// FXC's `float4(a, b) = value;`. Returns whether the expression has that form.
    fn assign_to_constructor(&mut self, expr: ast::ExprId, into: &mut Vec<Stmt>) -> bool {
        let ast = self.ast;
        let span = ast[expr].span;
        let ast::ExprKind::Assign(None, target, value) = ast[expr].kind else { return false };
        let ast::ExprKind::Construct(ty, parts) = &ast[target].kind else { return false };
        let ty = self.plain_type(*ty);
        let Some((scalar, Shape::Vector(lanes))) = ty.numeric() else { return false };
        let local = self.body.locals.push(Variable::new(Symbol::EMPTY, span, ty, Annotations::default()));
        into.push(Stmt::Declare(local, Some(self.initializer(ty, value))));
        let parts = parts.iter().map(|&part| self.expr(part)).collect_vec();
        if self.count_leaves(&parts) != u64::from(lanes) {
            self.error(Code::TypeMismatch, ast[target].span, format!("`{}` has {lanes} scalars", self.type_name(ty)));
            return true;
        }
        let mut next = 0;
        for part in parts {
            let whole = self.add(ExprKind::Local(local), ty, span);
            let count = self.count_leaves(&[part]) as u32;
            let share = self.swizzled(whole, scalar, Swizzle::new(next..next + count), span);
            let share = self.convert(share, self.type_of(part));
            self.write(part);
            into.push(Stmt::Expr(self.add(ExprKind::Assign(part, share), self.type_of(part), span)));
            next += count;
        }
        true
    }
}
