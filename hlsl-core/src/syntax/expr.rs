//! Expressions, by precedence climbing.

use super::Parser;
use super::ast::{BinaryOp, Expr, ExprId, ExprKind, TemplateArg, TypeExprId, TypeExprKind, UnaryOp};
use super::path::PathUse;
use crate::diagnostic::Code;
use crate::source::literal::{self, IntSuffix, Number};
use crate::source::words::*;
use crate::source::{Span, Symbol, TokenKind};

/// How many tokens ahead the end of a `typename` is looked for.
const LONGEST_TYPE_NAME: usize = 64;

/// The operator of a binary expression or of a compound assignment.
fn operator(symbol: Symbol) -> Option<BinaryOp> {
    Some(match symbol {
        PLUS | PLUS_EQUAL => BinaryOp::Add,
        MINUS | MINUS_EQUAL => BinaryOp::Subtract,
        STAR | STAR_EQUAL => BinaryOp::Multiply,
        SLASH | SLASH_EQUAL => BinaryOp::Divide,
        PERCENT | PERCENT_EQUAL => BinaryOp::Remainder,
        SHIFT_LEFT | SHIFT_LEFT_EQUAL => BinaryOp::ShiftLeft,
        SHIFT_RIGHT | SHIFT_RIGHT_EQUAL => BinaryOp::ShiftRight,
        AMPERSAND | AMPERSAND_EQUAL => BinaryOp::BitAnd,
        BAR | BAR_EQUAL => BinaryOp::BitOr,
        CARET | CARET_EQUAL => BinaryOp::BitXor,
        AND_AND => BinaryOp::And,
        BAR_BAR => BinaryOp::Or,
        EQUAL_EQUAL => BinaryOp::Equal,
        BANG_EQUAL => BinaryOp::NotEqual,
        LESS => BinaryOp::Less,
        LESS_EQUAL => BinaryOp::LessEqual,
        GREATER => BinaryOp::Greater,
        GREATER_EQUAL => BinaryOp::GreaterEqual,
        _ => return None,
    })
}

impl Parser<'_> {
    /// Adds an expression that ends with the last token.
    pub(super) fn add_expr(&mut self, kind: ExprKind, start: Span) -> ExprId {
        self.ast.exprs.push(Expr { kind, span: start.to(self.previous) });
        ExprId(self.ast.first_expr + self.ast.exprs.len() as u32 - 1)
    }

    /// An expression that may have commas.
    pub(super) fn expression(&mut self) -> ExprId {
        let start = self.token.span;
        let mut left = self.assignment();
        while self.eat(COMMA) {
            let right = self.assignment();
            self.deepen();
            left = self.add_expr(ExprKind::Comma(left, right), start);
        }
        left
    }

    /// An expression without commas, as an argument is written.
    pub(super) fn assignment(&mut self) -> ExprId {
        let start = self.token.span;
        let target = self.conditional();
        if !is_assignment(self.token.symbol) {
            return target;
        }
        let operator = operator(self.take_name().symbol);
        let peak = self.descend();
        let value = self.assignment();
        self.ascend(peak);
        self.deepen();
        self.add_expr(ExprKind::Assign(operator, target, value), start)
    }

    /// An expression without assignment, as a constant is written.
    pub(super) fn conditional(&mut self) -> ExprId {
        let start = self.token.span;
        let peak = self.descend();
        let mut expr = self.binary(1);
        if self.eat(QUESTION) {
            let yes = self.expression();
            self.expect(COLON);
            let no = self.assignment();
            self.deepen();
            expr = self.add_expr(ExprKind::Conditional(expr, yes, no), start);
        }
        self.ascend(peak);
        expr
    }

    /// The operators whose precedence is at least `weakest`.
    fn binary(&mut self, weakest: u8) -> ExprId {
        let start = self.token.span;
        let mut left = self.unary();
        loop {
            let symbol = self.token.symbol;
            let precedence = precedence(symbol);
            if precedence < weakest || (self.in_template_args && matches!(symbol, GREATER | SHIFT_RIGHT)) {
                return left;
            }
            let Some(operator) = operator(symbol) else { return left };
            self.advance();
            let right = self.binary(precedence + 1);
            self.deepen();
            left = self.add_expr(ExprKind::Binary(operator, left, right), start);
        }
    }

    fn unary(&mut self) -> ExprId {
        let start = self.token.span;
        let symbol = self.token.symbol;
        let operator = match symbol {
            PLUS => UnaryOp::Plus,
            MINUS => UnaryOp::Negate,
            BANG => UnaryOp::Not,
            TILDE => UnaryOp::Complement,
            PLUS_PLUS | MINUS_MINUS => {
                self.advance();
                let target = self.operand();
                let kind = ExprKind::Step { target, increment: symbol.0 == PLUS_PLUS.0, postfix: false };
                return self.add_expr(kind, start);
            }
            SIZEOF => return self.size_of(),
            OPEN_PAREN => return self.cast_or_group(),
            // The commonest operand is a variable's name.
            _ if self.at_plain_name() && !self.peek(1).is(OPEN_PAREN) => {
                self.advance();
                let name = self.add_expr(ExprKind::Name(symbol), start);
                return self.postfix(name, start);
            }
            _ => {
                let primary = self.primary();
                return self.postfix(primary, start);
            }
        };
        self.advance();
        let kind = ExprKind::Unary(operator, self.operand());
        self.add_expr(kind, start)
    }

    /// What a prefix operator or a cast applies to.
    fn operand(&mut self) -> ExprId {
        let peak = self.descend();
        let operand = self.unary();
        self.ascend(peak);
        operand
    }

    /// `(T)x` or `(x)`.
    fn cast_or_group(&mut self) -> ExprId {
        let open = self.advance();
        let was_inside = self.in_template_args;
        self.in_template_args = false;
        if self.at_cast_type() {
            let ty = self.type_name();
            self.close(CLOSE_PAREN, open);
            self.in_template_args = was_inside;
            let operand = if self.at(OPEN_BRACE) { self.initializer() } else { self.operand() };
            return self.add_expr(ExprKind::Cast(ty, operand), open);
        }
        let inner = self.expression();
        self.close(CLOSE_PAREN, open);
        self.in_template_args = was_inside;
        self.postfix(inner, open)
    }

    /// A name that is not known as a type is taken for one in `(name) x`, where nothing else makes sense.
    fn at_cast_type(&mut self) -> bool {
        if self.at_type_keyword() {
            return !self.at(TYPENAME) || !self.is_constructor_call();
        }
        if !self.at_path() {
            return false;
        }
        let (meaning, end) = self.peek_path();
        match self.tokens[end].symbol {
            CLOSE_PAREN => {
                meaning.is_type() || matches!(self.tokens[end + 1].kind, TokenKind::Name | TokenKind::Number)
            }
            OPEN_PAREN => false,
            _ => meaning.is_type(),
        }
    }

    /// Whether the `typename` that is next starts `typename T::U(…)`.
    fn is_constructor_call(&self) -> bool {
        let mut symbols = (1..LONGEST_TYPE_NAME).map(|ahead| self.peek(ahead).symbol);
        symbols.find(|symbol| matches!(*symbol, OPEN_PAREN | CLOSE_PAREN)) == Some(OPEN_PAREN)
    }

    fn size_of(&mut self) -> ExprId {
        let start = self.advance();
        let operand = match self.parenthesised_type() {
            Some(ty) => TemplateArg::Type(ty),
            None => TemplateArg::Value(self.operand()),
        };
        let size = self.add_expr(ExprKind::SizeOf(operand), start);
        self.postfix(size, start)
    }

    /// Takes `(T)`, if that is next.
    fn parenthesised_type(&mut self) -> Option<TypeExprId> {
        if !self.at(OPEN_PAREN) {
            return None;
        }
        let before = self.at;
        let open = self.advance();
        if !self.at_type_name() {
            if !self.has_failed() {
                self.seek(before);
            }
            return None;
        }
        let ty = self.type_name();
        self.close(CLOSE_PAREN, open);
        Some(ty)
    }

    /// `expr`, with the members, calls, subscripts and steps that follow it.
    fn postfix(&mut self, mut expr: ExprId, start: Span) -> ExprId {
        loop {
            let kind = match self.token.symbol {
                DOT => self.member(expr),
                OPEN_PAREN => ExprKind::Call(expr, self.arguments()),
                OPEN_BRACKET if !self.peek(1).is(OPEN_BRACKET) => ExprKind::Index(expr, self.bracketed(CLOSE_BRACKET)),
                PLUS_PLUS | MINUS_MINUS => {
                    let increment = self.at(PLUS_PLUS);
                    self.advance();
                    ExprKind::Step { target: expr, increment, postfix: true }
                }
                ARROW => {
                    self.error(Code::Syntax, self.token.span, "HLSL has no `->`; members are reached with `.`");
                    self.member(expr)
                }
                _ => return expr,
            };
            self.deepen();
            expr = self.add_expr(kind, start);
        }
    }

    fn member(&mut self, object: ExprId) -> ExprKind {
        self.advance();
        if self.at_plain_name() {
            return ExprKind::Member(object, self.take_name());
        }
        let (path, _) = self.path(PathUse::Member);
        match path.as_name() {
            Some(name) => ExprKind::Member(object, name),
            None => ExprKind::MemberPath(object, Box::new(path)),
        }
    }

    /// The expression between the current bracket and `close`.
    pub(super) fn bracketed(&mut self, close: Symbol) -> ExprId {
        let open = self.advance();
        let was_inside = self.in_template_args;
        self.in_template_args = false;
        let expr = self.expression();
        self.in_template_args = was_inside;
        self.close(close, open);
        expr
    }

    /// The list that the current `(` opens.
    pub(super) fn arguments(&mut self) -> Vec<ExprId> {
        let open = self.advance();
        let was_inside = self.in_template_args;
        if self.eat(CLOSE_PAREN) {
            return Vec::new();
        }
        let mut arguments = Vec::with_capacity(4);
        self.in_template_args = false;
        arguments.push(self.assignment());
        while self.eat(COMMA) {
            arguments.push(self.assignment());
        }
        self.in_template_args = was_inside;
        self.close(CLOSE_PAREN, open);
        arguments
    }

    /// An expression or a list in braces.
    pub(super) fn initializer(&mut self) -> ExprId {
        if !self.at(OPEN_BRACE) {
            return self.assignment();
        }
        let open = self.advance();
        let peak = self.descend();
        let mut elements = Vec::new();
        while !self.at(CLOSE_BRACE) {
            elements.push(self.initializer());
            if !self.eat(COMMA) {
                break;
            }
        }
        self.close(CLOSE_BRACE, open);
        self.ascend(peak);
        self.add_expr(ExprKind::List(elements), open)
    }

    fn primary(&mut self) -> ExprId {
        let start = self.token.span;
        let kind = match (self.token.kind, self.token.symbol) {
            (TokenKind::Name, _) | (_, COLON_COLON | OPERATOR) => self.named(),
            (TokenKind::Number | TokenKind::Character, _) => self.number(),
            (TokenKind::String, _) => ExprKind::String(self.strings()),
            (_, TRUE | FALSE) => ExprKind::Bool(self.take_name().symbol == TRUE),
            (_, THIS) => {
                self.advance();
                ExprKind::This
            }
            (_, STATIC_CAST) => self.static_cast(),
            (_, TYPENAME | DECLTYPE | UNSIGNED | SNORM | UNORM) => {
                let ty = self.type_name();
                ExprKind::Construct(ty, self.constructor_arguments())
            }
            (_, OPEN_BRACE) if self.is_legacy() => return self.initializer(),
            _ => {
                self.expected("an expression");
                ExprKind::Error
            }
        };
        self.add_expr(kind, start)
    }

    /// A name, or a constructor call.
    fn named(&mut self) -> ExprKind {
        let start = self.token.span;
        let first = self.at;
        let ty = if self.at_plain_name() {
            let name = self.take_name().symbol;
            if !self.at(OPEN_PAREN) || !self.scopes.find(name).is_type() {
                return ExprKind::Name(name);
            }
            TypeExprKind::Name(name)
        } else {
            let (path, meaning) = self.path(PathUse::Expression);
            match path.as_name() {
                Some(name) => return ExprKind::Name(name.symbol),
                None if meaning.is_type() && self.at(OPEN_PAREN) => TypeExprKind::Path(Box::new(path)),
                None => return ExprKind::Path(Box::new(path)),
            }
        };
        let ty = self.add_type(ty, self.matrix_packing(first), start);
        ExprKind::Construct(ty, self.arguments())
    }

    fn constructor_arguments(&mut self) -> Vec<ExprId> {
        if !self.at(OPEN_PAREN) {
            self.expected("`(` after a type");
        }
        self.arguments()
    }

    fn static_cast(&mut self) -> ExprKind {
        self.advance();
        let open = self.token.span;
        let peak = self.descend();
        self.expect(LESS);
        let ty = self.type_name();
        self.close(GREATER, open);
        self.ascend(peak);
        if !self.at(OPEN_PAREN) {
            self.expected("`(`");
        }
        ExprKind::Cast(ty, self.bracketed(CLOSE_PAREN))
    }

    fn number(&mut self) -> ExprKind {
        let value = match self.token.kind {
            TokenKind::Number => literal::number(self.text(), self.is_legacy()),
            _ => literal::character(self.text()).map(|value| Number::Int {
                value,
                suffix: IntSuffix::None,
                decimal: true,
            }),
        };
        let span = self.advance();
        match value {
            Ok(Number::Int { value, suffix, decimal }) => ExprKind::Int { value, suffix, decimal },
            Ok(Number::Float(value, suffix)) => ExprKind::Float(value, suffix),
            Err(message) => {
                self.error(Code::Token, span, message);
                ExprKind::Error
            }
        }
    }

    /// Adjacent string literals, joined.
    pub(super) fn strings(&mut self) -> String {
        let mut value = String::new();
        while self.token.kind == TokenKind::String {
            value += &literal::unquote(self.text());
            self.advance();
        }
        value
    }
}
