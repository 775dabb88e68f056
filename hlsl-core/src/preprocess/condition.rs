//! Evaluates the expression of an `#if`, in C's 64-bit arithmetic.

use super::Preprocessor;
use crate::diagnostic::Code;
use crate::limits;
use crate::source::literal::{self, IntSuffix, Number};
use crate::source::words::{self, *};
use crate::source::{Interner, Span, Symbol, Token, TokenKind};

impl Preprocessor<'_> {
    /// Whether the condition of an `#if` or `#elif` holds. One with an error is false.
    pub(super) fn condition(&mut self, keyword: Token, operands: &[Token]) -> bool {
        let errors = self.reports.error_count();
        let mut tokens = self.expand_condition(operands);
        if self.reports.error_count() > errors {
            return false;
        }
        tokens.push(Token::new(TokenKind::End, Symbol::EMPTY, operands.last().unwrap_or(&keyword).span.after()));
        let mut evaluator = Evaluator { tokens: &tokens, at: 0, depth: 0, names: self.names };
        match evaluator.whole() {
            Ok(value) => value.bits != 0,
            Err(Fault { code, span, message }) => {
                self.reports.error(code, span, message);
                false
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Value {
    bits: u64,
    unsigned: bool,
}

impl Value {
    fn truth(value: bool) -> Self {
        Self { bits: value.into(), unsigned: false }
    }
}

/// What is wrong with a condition.
struct Fault {
    code: Code,
    span: Span,
    message: String,
}

type Outcome<T = Value> = Result<T, Fault>;

struct Evaluator<'a> {
    tokens: &'a [Token],
    at: usize,
    depth: u32,
    names: &'a Interner,
}

/// In each method, `live` is false in an operand that short-circuiting leaves unevaluated.
impl Evaluator<'_> {
    fn whole(&mut self) -> Outcome {
        let value = self.ternary(true)?;
        if self.tokens[self.at].is_end() { Ok(value) } else { Err(self.expected("an operator")) }
    }

    fn expected(&self, what: &str) -> Fault {
        let token = self.tokens[self.at];
        let found =
            if token.is_end() { "the end of the line".into() } else { format!("`{}`", self.names.text(token.symbol)) };
        let message = format!("expected {what} in the condition, found {found}");
        Fault { code: Code::Directive, span: token.span, message }
    }

    fn expect(&mut self, word: Symbol) -> Outcome<()> {
        if !self.tokens[self.at].is(word) {
            return Err(self.expected(&format!("`{}`", self.names.text(word))));
        }
        self.at += 1;
        Ok(())
    }

    /// Applies `rule` one level deeper.
    fn nested(&mut self, rule: fn(&mut Self, bool) -> Outcome, live: bool) -> Outcome {
        if limits::SYNTAX_DEPTH.is_exceeded_by(self.depth as usize + 1) {
            let message = format!("the nesting of this condition exceeds the limit of {}", limits::SYNTAX_DEPTH);
            return Err(Fault { code: Code::Limit, span: self.tokens[self.at].span, message });
        }
        self.depth += 1;
        let value = rule(self, live);
        self.depth -= 1;
        value
    }

    fn ternary(&mut self, live: bool) -> Outcome {
        let condition = self.binary(1, live)?;
        if !self.tokens[self.at].is(QUESTION) {
            return Ok(condition);
        }
        self.at += 1;
        let chosen = condition.bits != 0;
        let yes = self.nested(Self::ternary, live && chosen)?;
        self.expect(COLON)?;
        let no = self.nested(Self::ternary, live && !chosen)?;
        Ok(Value { bits: if chosen { yes.bits } else { no.bits }, unsigned: yes.unsigned || no.unsigned })
    }

    /// The operators whose precedence is at least `weakest`.
    fn binary(&mut self, weakest: u8, live: bool) -> Outcome {
        let mut left = self.unary(live)?;
        loop {
            let operator = self.tokens[self.at];
            let precedence = words::precedence(operator.symbol);
            if precedence < weakest {
                return Ok(left);
            }
            self.at += 1;
            let decided = (operator.is(AND_AND) && left.bits == 0) || (operator.is(BAR_BAR) && left.bits != 0);
            let right = self.binary(precedence + 1, live && !decided)?;
            if live && right.bits == 0 && matches!(operator.symbol, SLASH | PERCENT) {
                let message = "division by zero in the condition".to_owned();
                return Err(Fault { code: Code::Directive, span: operator.span, message });
            }
            left = apply(operator.symbol, left, right);
        }
    }

    fn unary(&mut self, live: bool) -> Outcome {
        let token = self.tokens[self.at];
        if !matches!(token.symbol, PLUS | MINUS | TILDE | BANG) {
            return self.primary(live);
        }
        self.at += 1;
        let value = self.nested(Self::unary, live)?;
        Ok(match token.symbol {
            MINUS => Value { bits: value.bits.wrapping_neg(), ..value },
            TILDE => Value { bits: !value.bits, ..value },
            BANG => Value::truth(value.bits == 0),
            _ => value,
        })
    }

    fn primary(&mut self, live: bool) -> Outcome {
        let token = self.tokens[self.at];
        let text = self.names.text(token.symbol);
        let invalid = |message| Fault { code: Code::Token, span: token.span, message };
        let value = match token.kind {
            TokenKind::Name if self.tokens[self.at + 1].is(OPEN_PAREN) => {
                let message = format!("`{text}` is not a function-like macro");
                return Err(Fault { code: Code::Directive, span: token.span, message });
            }
            TokenKind::Name | TokenKind::Keyword => Value::truth(token.is(TRUE)),
            TokenKind::Character => Value { bits: literal::character(text).map_err(invalid)?, unsigned: false },
            TokenKind::Number => match literal::number(text, false).map_err(invalid)? {
                Number::Int { value, suffix, .. } => {
                    let unsigned = matches!(suffix, IntSuffix::U | IntSuffix::Ul) || value > i64::MAX as u64;
                    Value { bits: value, unsigned }
                }
                Number::Float(..) => return Err(self.expected("an integer")),
            },
            _ if token.is(OPEN_PAREN) => {
                self.at += 1;
                let value = self.nested(Self::ternary, live)?;
                self.expect(CLOSE_PAREN)?;
                return Ok(value);
            }
            _ => return Err(self.expected("a value")),
        };
        self.at += 1;
        Ok(value)
    }
}

/// The value of a binary operator.
fn apply(operator: Symbol, left: Value, right: Value) -> Value {
    let unsigned = left.unsigned || right.unsigned;
    let widen = |value: Value, unsigned| if unsigned { i128::from(value.bits) } else { i128::from(value.bits as i64) };
    let a = widen(left, unsigned);
    let b = widen(right, unsigned);
    let shift = right.bits.min(64);
    let result = match operator {
        SHIFT_LEFT => return Value { bits: (u128::from(left.bits) << shift) as u64, ..left },
        SHIFT_RIGHT => return Value { bits: (widen(left, left.unsigned) >> shift) as u64, ..left },
        AND_AND => return Value::truth(a != 0 && b != 0),
        BAR_BAR => return Value::truth(a != 0 || b != 0),
        EQUAL_EQUAL => return Value::truth(a == b),
        BANG_EQUAL => return Value::truth(a != b),
        LESS => return Value::truth(a < b),
        LESS_EQUAL => return Value::truth(a <= b),
        GREATER => return Value::truth(a > b),
        GREATER_EQUAL => return Value::truth(a >= b),
        PLUS => a + b,
        MINUS => a - b,
        STAR => a.wrapping_mul(b),
        // Only an operand that is not evaluated gets here with a zero divisor.
        SLASH => a.checked_div(b).unwrap_or(0),
        PERCENT => a.checked_rem(b).unwrap_or(0),
        AMPERSAND => a & b,
        BAR => a | b,
        _ => a ^ b,
    };
    Value { bits: result as u64, unsigned }
}
