//! Statements.

use super::Parser;
use super::ast::{Attribute, ExprId, ExprKind, Item, Stmt, StmtId, StmtKind, UnaryOp, Variables};
use super::item::Place;
use crate::diagnostic::Code;
use crate::source::Span;
use crate::source::words::*;

/// A condition, and the declaration that makes it, as in `if (int x = f())`.
struct Condition {
    value: ExprId,
    declaration: Option<StmtId>,
}

impl Parser<'_> {
    /// Adds a statement that ends with the last token.
    fn add_stmt(&mut self, kind: StmtKind, attributes: Vec<Attribute>, start: Span) -> StmtId {
        self.ast.stmts.push(Stmt { kind, attributes, span: start.to(self.previous) });
        StmtId(self.ast.first_stmt + self.ast.stmts.len() as u32 - 1)
    }

    /// [`Self::add_stmt`], without attributes.
    fn add_plain(&mut self, kind: StmtKind, start: Span) -> StmtId {
        self.add_stmt(kind, Vec::new(), start)
    }

    fn broken_statement(&mut self, start: Span) -> StmtId {
        let error = self.add_expr(ExprKind::Error, start);
        self.add_plain(StmtKind::Expr(error), start)
    }

    /// A block that stands for one that could not be parsed.
    pub(super) fn broken_block(&mut self, start: Span) -> StmtId {
        let broken = self.broken_statement(start);
        self.add_plain(StmtKind::Block(vec![broken]), start)
    }

    /// The block that the current `{` opens.
    pub(super) fn block(&mut self) -> StmtId {
        let start = self.token.span;
        let statements = self.braced_statements();
        self.add_plain(StmtKind::Block(statements), start)
    }

    fn braced_statements(&mut self) -> Vec<StmtId> {
        let open = self.advance();
        let outer = self.scopes.open_block();
        let mut statements = Vec::with_capacity(8);
        while !self.at(CLOSE_BRACE) && !self.at_end() {
            statements.push(self.statement());
        }
        self.close(CLOSE_BRACE, open);
        if self.has_failed() {
            statements.push(self.broken_statement(open));
        }
        self.scopes.go_to(outer);
        statements
    }

    /// A broken statement becomes an error expression, unless it declares names.
    fn statement(&mut self) -> StmtId {
        let first = self.attempt();
        let peak = self.descend();
        let was_broken = self.has_failed();
        let mut attributes = self.attributes();
        let start = self.token.span;
        let kind = self.statement_kind(&mut attributes);
        self.ascend(peak);
        // A failure from before this statement is for the statement around it to recover from.
        if was_broken {
            return self.broken_statement(start);
        }
        let has_failed = self.recover(first);
        // An editor has a use for the names in what there is of it.
        if has_failed && !matches!(kind, StmtKind::Item(_)) && !self.reports.has_journal() {
            return self.broken_statement(start);
        }
        self.add_stmt(kind, attributes, start)
    }

    /// The body of a branch or a loop, which is a scope even without braces.
    fn substatement(&mut self) -> StmtId {
        if self.at(CLOSE_BRACE) {
            self.expected("a statement");
        }
        let outer = self.scopes.open_block();
        let statement = self.statement();
        self.scopes.go_to(outer);
        statement
    }

    /// Takes those of `attributes` that belong to something inside the statement.
    fn statement_kind(&mut self, attributes: &mut Vec<Attribute>) -> StmtKind {
        let first = self.token.symbol;
        let kind = match first {
            OPEN_BRACE => return StmtKind::Block(self.braced_statements()),
            IF | SWITCH | FOR | WHILE => {
                let outer = self.scopes.open_block();
                let kind =
                    if self.at(IF) || self.at(SWITCH) { self.branch(attributes) } else { self.top_tested_loop() };
                self.scopes.go_to(outer);
                return kind;
            }
            CASE | DEFAULT => return self.label(),
            DO => self.do_while(),
            SEMICOLON => StmtKind::Empty,
            BREAK | CONTINUE | DISCARD => match self.take_name().symbol {
                BREAK => StmtKind::Break,
                CONTINUE => StmtKind::Continue,
                _ => StmtKind::Discard,
            },
            RETURN => {
                self.advance();
                StmtKind::Return(if self.at(SEMICOLON) { None } else { Some(self.expression()) })
            }
            ELSE => {
                self.fail(Code::Syntax, self.token.span, "this `else` follows no `if`");
                StmtKind::Empty
            }
            _ if self.at_declaration() => return self.local_item(std::mem::take(attributes)),
            _ => StmtKind::Expr(self.expression()),
        };
        self.semicolon();
        kind
    }

    fn local_item(&mut self, attributes: Vec<Attribute>) -> StmtKind {
        match self.item(attributes, Place::Block) {
            Some(item) => StmtKind::Item(Box::new(item)),
            None => StmtKind::Empty,
        }
    }

    /// Two names in a row are a declaration even if the first is not known as a type.
    fn at_declaration(&mut self) -> bool {
        if matches!(self.token.symbol, TYPEDEF | USING | TEMPLATE | NAMESPACE)
            || self.at_static_assertion()
            || self.at_type_keyword()
        {
            return true;
        }
        if !self.at_path() {
            return false;
        }
        let (meaning, end) = self.peek_path();
        let next = &self.tokens[end];
        next.is_name() || (meaning.is_type() && !matches!(next.symbol, OPEN_PAREN | DOT))
    }

    fn label(&mut self) -> StmtKind {
        let kind = if self.take_name().symbol == CASE { StmtKind::Case(self.conditional()) } else { StmtKind::Default };
        if !self.eat(COLON) {
            self.expected_after("`:`");
        }
        kind
    }

    fn condition(&mut self) -> Condition {
        // Here two names in a row are more often a missing operator than an unknown type.
        let lacks_value = self.at_plain_name() && self.peek(1).is_name() && !self.peek(2).is(EQUAL);
        if (lacks_value && !self.at_type_name()) || !self.at_declaration() {
            return Condition { value: self.expression(), declaration: None };
        }
        let start = self.token.span;
        let mut attributes = Vec::new();
        let specifiers = self.specifiers(&mut attributes);
        let head = self.declared_name(Place::Block);
        let name = head.name;
        if !self.at(EQUAL) {
            self.expected("`=`");
        }
        let mut variables = Variables { attributes, ty: specifiers.ty, declarators: Vec::new() };
        self.declarators(&mut variables, &specifiers, head, Place::Block);
        if let Some(second) = variables.declarators.get(1) {
            self.error(Code::Syntax, second.name.span, "a condition can declare only one variable");
        }
        let declaration = Some(self.add_plain(StmtKind::Item(Box::new(Item::Variables(variables))), start));
        Condition { value: self.add_expr(ExprKind::Name(name.symbol), name.span), declaration }
    }

    fn parenthesised_condition(&mut self) -> Condition {
        let open = self.token.span;
        self.expect(OPEN_PAREN);
        let condition = self.condition();
        self.close(CLOSE_PAREN, open);
        condition
    }

    /// `if` or `switch`.
    fn branch(&mut self, attributes: &mut Vec<Attribute>) -> StmtKind {
        let keyword = self.take_name();
        let Condition { value, declaration } = self.parenthesised_condition();
        let kind = if keyword.symbol.0 == IF.0 {
            let then = self.substatement();
            let otherwise = if self.eat(ELSE) { Some(self.substatement()) } else { None };
            StmtKind::If(value, then, otherwise)
        } else {
            StmtKind::Switch(value, self.switch_body())
        };
        let Some(declaration) = declaration else { return kind };
        let branch = self.add_stmt(kind, std::mem::take(attributes), keyword.span);
        StmtKind::Block(vec![declaration, branch])
    }

    fn switch_body(&mut self) -> Vec<StmtId> {
        if self.at(OPEN_BRACE) {
            return self.braced_statements();
        }
        let mut statements = Vec::new();
        while self.at(CASE) || self.at(DEFAULT) {
            statements.push(self.statement());
        }
        statements.push(self.substatement());
        statements
    }

    /// `for` or `while`.
    fn top_tested_loop(&mut self) -> StmtKind {
        let mut init = None;
        let mut step = None;
        let is_while = self.at(WHILE);
        self.advance();
        let condition = if is_while {
            Some(self.parenthesised_condition())
        } else {
            let open = self.token.span;
            self.expect(OPEN_PAREN);
            init = self.loop_init();
            let condition = if self.at(SEMICOLON) { None } else { Some(self.condition()) };
            self.expect(SEMICOLON);
            if !self.at(CLOSE_PAREN) {
                step = Some(self.expression());
            }
            self.close(CLOSE_PAREN, open);
            condition
        };
        let start = self.token.span;
        let body = self.substatement();
        let Some(Condition { value, declaration: Some(declaration) }) = condition else {
            return StmtKind::For { init, condition: condition.map(|condition| condition.value), step, body };
        };
        // The variable is declared anew in each round: `{ declaration; if (!name) break; body }`.
        let span = self.ast[value].span;
        let is_over = self.add_expr(ExprKind::Unary(UnaryOp::Not, value), span);
        let leave = self.add_plain(StmtKind::Break, span);
        let test = self.add_plain(StmtKind::If(is_over, leave, None), span);
        let body = self.add_plain(StmtKind::Block(vec![declaration, test, body]), start);
        StmtKind::For { init, condition: None, step, body }
    }

    fn loop_init(&mut self) -> Option<StmtId> {
        if self.eat(SEMICOLON) {
            return None;
        }
        let start = self.token.span;
        let kind = if self.at_declaration() {
            self.local_item(Vec::new())
        } else {
            let kind = StmtKind::Expr(self.expression());
            self.expect(SEMICOLON);
            kind
        };
        Some(self.add_plain(kind, start))
    }

    fn do_while(&mut self) -> StmtKind {
        self.advance();
        let body = self.substatement();
        self.expect(WHILE);
        if !self.at(OPEN_PAREN) {
            self.expected("`(`");
        }
        StmtKind::DoWhile(body, self.bracketed(CLOSE_PAREN))
    }
}
