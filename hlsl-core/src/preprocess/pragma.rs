//! `#pragma` and `_Pragma`.

use super::{PackMatrix, Pragma, Preprocessor};
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Warning, suggest};
use crate::source::words::*;
use crate::source::{Span, Symbol, Token, TokenKind, lexer, literal};
use crate::{Dialect, WarningLevel};

const PRAGMAS: [&str; 6] = ["once", "pack_matrix", "message", "warning", "push_macro", "pop_macro"];

/// A known pragma has a wrong form.
struct Malformed;

impl Preprocessor<'_> {
    /// `_Pragma("…")`.
    pub(super) fn pragma_operator(&mut self, name: Token, operand: &[Token]) {
        let operand = self.expand_list(operand);
        let [Token { kind: TokenKind::String, symbol, .. }] = operand[..] else {
            self.reports.error(Code::Directive, name.span, "expected one string in `_Pragma`");
            return;
        };
        let text = literal::unquote(self.names.text(symbol));
        if self.spend_bytes(text.len(), name.span).is_ok() {
            let lexed = lexer::lex(&text);
            let import = |token: &Token| Token {
                symbol: self.names.import(&lexed.names, token.symbol),
                span: name.span,
                ..*token
            };
            let tokens = lexed.tokens.iter().map(import).collect_vec();
            self.pragma(name.span, &tokens);
        }
    }

    /// Carries out the pragma whose words, after the `pragma` at `keyword`, are `tokens`.
    pub(super) fn pragma(&mut self, keyword: Span, tokens: &[Token]) {
        let [name, operands @ ..] = tokens else { return };
        let span = keyword.to(tokens[tokens.len() - 1].span);
        let (outcome, form) = match self.names.text(name.symbol) {
            "once" => return self.pragma_once(),
            "pack_matrix" => (self.pack_matrix(operands), "`pack_matrix(row_major)` or `pack_matrix(column_major)`"),
            "message" => (self.message(span, operands), "`message(\"text\")`"),
            "warning" => (self.fxc_warning(span, operands), "`warning(disable: name)`"),
            "push_macro" => (self.push_macro(operands), "`push_macro(\"NAME\")`"),
            "pop_macro" => (self.pop_macro(operands), "`pop_macro(\"NAME\")`, after a `push_macro`"),
            "dxc" | "clang" | "GCC" if operands.first().is_some_and(|word| self.is_spelled(word, "diagnostic")) => {
                (self.diagnostic(span, &operands[1..]), "`dxc diagnostic ignored \"-Wname\"`")
            }
            _ => {
                self.unknown_pragma(name);
                return self.keep_pragma(tokens);
            }
        };
        if outcome.is_err() {
            self.reports.warning(Warning::IgnoredPragma, span, "this pragma is ignored").help(format!("write {form}"));
        }
        if !matches!(self.names.text(name.symbol), "push_macro" | "pop_macro" | "message") {
            self.keep_pragma(tokens);
        }
    }

    /// Keeps a pragma for the preprocessed text, whose compilation needs it too.
    fn keep_pragma(&mut self, tokens: &[Token]) {
        self.output.pragmas.push(Pragma { next_token: self.output.list.len(), text: self.spell(tokens) });
    }

    fn unknown_pragma(&mut self, name: &Token) {
        let text = self.names.text(name.symbol);
        let message = format!("unknown pragma `{text}`");
        if let Some(meant) = suggest(text, PRAGMAS.into_iter()) {
            self.reports.warning(Warning::Misspelt, name.span, message).help(format!("did you mean `{meant}`?"));
        } else {
            self.reports.warning(Warning::UnknownPragma, name.span, message);
        }
    }

    fn is_spelled(&self, token: &Token, text: &str) -> bool {
        self.names.text(token.symbol) == text
    }

    fn string(&self, token: &Token) -> Result<String, Malformed> {
        if token.kind == TokenKind::String {
            Ok(literal::unquote(self.names.text(token.symbol)))
        } else {
            Err(Malformed)
        }
    }

    fn pack_matrix(&mut self, operands: &[Token]) -> Result<(), Malformed> {
        let operands = self.expand_list(operands);
        let [order] = parenthesised(&operands)? else { return Err(Malformed) };
        let row_major = match self.names.text(order.symbol).to_ascii_lowercase().as_str() {
            "row_major" => true,
            "column_major" => false,
            _ => return Err(Malformed),
        };
        self.output.pack_matrix.push(PackMatrix { next_token: self.output.list.len(), row_major });
        Ok(())
    }

    fn message(&mut self, span: Span, operands: &[Token]) -> Result<(), Malformed> {
        let operands = self.expand_list(operands);
        let parts = parenthesised(&operands).unwrap_or(&operands);
        let bytes = parts.iter().map(|part| self.names.text(part.symbol).len()).sum();
        if self.spend_bytes(bytes, span).is_ok() {
            let text: String = parts.iter().map(|part| self.string(part)).collect::<Result<_, _>>()?;
            self.reports.warning(Warning::Message, span, text);
        }
        Ok(())
    }

    fn push_macro(&mut self, operands: &[Token]) -> Result<(), Malformed> {
        let name = self.quoted_macro_name(operands)?;
        self.macros.save(name);
        Ok(())
    }

    fn pop_macro(&mut self, operands: &[Token]) -> Result<(), Malformed> {
        let name = self.quoted_macro_name(operands)?;
        if self.macros.restore(name) { Ok(()) } else { Err(Malformed) }
    }

    /// `("NAME")`
    fn quoted_macro_name(&mut self, operands: &[Token]) -> Result<Symbol, Malformed> {
        let [name] = parenthesised(operands)? else { return Err(Malformed) };
        let name = self.string(name)?;
        if name.is_empty() { Err(Malformed) } else { Ok(self.names.intern(&name)) }
    }

    /// `warning(disable: 3206 for-scope; error: 3578)`, `warning(push)` or `warning(pop)`.
    fn fxc_warning(&mut self, span: Span, operands: &[Token]) -> Result<(), Malformed> {
        for clause in parenthesised(operands)?.split(|token| token.is(SEMICOLON)) {
            let [action, rest @ ..] = clause else { continue };
            let level = match self.names.text(action.symbol) {
                "push" | "pop" => return self.diagnostic(span, &clause[..1]),
                "disable" => Some(WarningLevel::Allow),
                "error" => Some(WarningLevel::Deny),
                "once" | "enable" => Some(WarningLevel::Warn),
                "default" => None,
                _ => return Err(Malformed),
            };
            let names = match rest {
                [colon, names @ ..] if colon.is(COLON) => self.spell(names),
                _ => return Err(Malformed),
            };
            for name in names.split([' ', ',']) {
                // DXC ignores this pragma, so a shader written for it must not fail by one of FXC's numbers.
                let is_fxc = name.starts_with(|first: char| first.is_ascii_digit());
                if !is_fxc || level != Some(WarningLevel::Deny) || self.options.dialect == Dialect::Legacy {
                    self.set_level(span, name, level);
                }
            }
        }
        Ok(())
    }

    /// What follows `dxc diagnostic`: `push`, `pop`, or a level and an option such as `"-Wconversion"`.
    fn diagnostic(&mut self, span: Span, operands: &[Token]) -> Result<(), Malformed> {
        let [action, rest @ ..] = operands else { return Err(Malformed) };
        let level = match self.names.text(action.symbol) {
            "push" => {
                self.saved_levels.push(self.reports.levels_at(span));
                return Ok(());
            }
            "pop" => {
                let levels = self.saved_levels.pop().ok_or(Malformed)?;
                self.reports.set_levels(span, levels);
                return Ok(());
            }
            "ignored" => WarningLevel::Allow,
            "warning" => WarningLevel::Warn,
            "error" | "fatal" => WarningLevel::Deny,
            _ => return Err(Malformed),
        };
        let option = self.string(rest.first().ok_or(Malformed)?)?;
        let name = option.strip_prefix("-W").ok_or(Malformed)?;
        self.set_level(span, name, Some(level));
        Ok(())
    }

    /// `None` is the options' level. A name of another compiler's warning changes nothing.
    fn set_level(&mut self, span: Span, name: &str, level: Option<WarningLevel>) {
        self.reports.check_warning_name(name, span);
        let initial = self.reports.levels_at(Span::default());
        let mut levels = self.reports.levels_at(span);
        for warning in Warning::named(name) {
            levels[warning as usize] = level.unwrap_or(initial[warning as usize]);
        }
        self.reports.set_levels(span, levels);
    }
}

fn parenthesised(tokens: &[Token]) -> Result<&[Token], Malformed> {
    match tokens {
        [open, inner @ .., close] if open.is(OPEN_PAREN) && close.is(CLOSE_PAREN) => Ok(inner),
        _ => Err(Malformed),
    }
}
