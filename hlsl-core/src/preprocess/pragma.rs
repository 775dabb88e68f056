//! `#pragma` and `_Pragma`.

use super::Preprocessor;
use crate::diagnostic::{Code, Warning, suggest};
use crate::source::words::*;
use crate::source::{Span, Token, TokenKind, lexer, literal};
use crate::{Dialect, WarningLevel};

const PRAGMAS: [&str; 6] = ["once", "pack_matrix", "message", "warning", "push_macro", "pop_macro"];

impl Preprocessor<'_> {
    pub(super) fn pragma_operator(&mut self, name: Token, operand: &[Token]) {
        let operand = self.expand_list(operand);
        let [Token { kind: TokenKind::String, symbol, .. }] = operand[..] else {
            self.reports.error(Code::Directive, name.span, "expected one string in `_Pragma`");
            return;
        };
        let text = literal::unquote(self.names.text(symbol));
        if self.spend_bytes(text.len(), name.span) {
            let lexed = lexer::lex(&text);
            let import = |token: &Token| Token {
                symbol: self.names.import(&lexed.names, token.symbol),
                span: name.span,
                ..*token
            };
            let tokens: Vec<_> = lexed.tokens.iter().map(import).collect();
            self.pragma(name.span, &tokens);
        }
    }

    pub(super) fn pragma(&mut self, keyword: Span, tokens: &[Token]) {
        let [name, operands @ ..] = tokens else { return };
        let span = keyword.to(tokens[tokens.len() - 1].span);
        let (understood, form) = match self.names.text(name.symbol) {
            "once" => return self.pragma_once(),
            "pack_matrix" => (self.pack_matrix(operands), "pack_matrix(row_major)` or `pack_matrix(column_major)"),
            "message" => (self.message(span, operands), "message(\"text\")"),
            "warning" => (self.fxc_warning(span, operands), "warning(disable: name)"),
            "push_macro" => (self.save_macro(operands, true), "push_macro(\"NAME\")"),
            "pop_macro" => (self.save_macro(operands, false), "pop_macro(\"NAME\")`, after a `push_macro"),
            "dxc" | "clang" | "GCC" if operands.first().is_some_and(|word| self.is_spelled(word, "diagnostic")) => {
                (self.diagnostic(span, &operands[1..]), "dxc diagnostic ignored \"-Wname\"")
            }
            other => {
                let (message, meant) = (format!("unknown pragma `{other}`"), suggest(other, PRAGMAS.into_iter()));
                let kind = if meant.is_some() { Warning::Misspelt } else { Warning::UnknownPragma };
                let report = self.reports.warning(kind, name.span, message);
                if let Some(meant) = meant {
                    report.help(format!("did you mean `{meant}`?"));
                }
                (Some(()), "")
            }
        };
        if understood.is_none() {
            self.reports
                .warning(Warning::IgnoredPragma, span, "this pragma is ignored")
                .help(format!("write `{form}`"));
        }
        if !matches!(self.names.text(name.symbol), "push_macro" | "pop_macro" | "message") {
            self.output.pragmas.push((self.output.list.len(), self.spell(tokens)));
        }
    }

    fn is_spelled(&self, token: &Token, text: &str) -> bool {
        self.names.text(token.symbol) == text
    }

    fn string(&self, token: &Token) -> Option<String> {
        (token.kind == TokenKind::String).then(|| literal::unquote(self.names.text(token.symbol)))
    }

    fn pack_matrix(&mut self, operands: &[Token]) -> Option<()> {
        let operands = self.expand_list(operands);
        let [order] = parenthesised(&operands)? else { return None };
        let order = self.names.text(order.symbol).to_ascii_lowercase();
        let row_major = ["column_major", "row_major"].iter().position(|&known| known == order)? == 1;
        self.output.pack_matrix.push((self.output.list.len(), row_major));
        Some(())
    }

    fn message(&mut self, span: Span, operands: &[Token]) -> Option<()> {
        let operands = self.expand_list(operands);
        let parts = parenthesised(&operands).unwrap_or(&operands);
        self.spend_bytes(parts.iter().map(|part| self.names.text(part.symbol).len()).sum(), span).then_some(())?;
        let text: String = parts.iter().map(|part| self.string(part)).collect::<Option<_>>()?;
        self.reports.warning(Warning::Message, span, text);
        Some(())
    }

    fn save_macro(&mut self, operands: &[Token], push: bool) -> Option<()> {
        let [name] = parenthesised(operands)? else { return None };
        let name = self.string(name).filter(|name| !name.is_empty())?;
        let name = self.names.intern(&name);
        if !push {
            return self.macros.restore(name);
        }
        self.macros.save(name);
        Some(())
    }

    /// `warning(disable: 3206 for-scope; error: 3578)`, `warning(push)` or `warning(pop)`.
    fn fxc_warning(&mut self, span: Span, operands: &[Token]) -> Option<()> {
        for clause in parenthesised(operands)?.split(|token| token.is(SEMICOLON)) {
            let [action, rest @ ..] = clause else { continue };
            let level = match self.names.text(action.symbol) {
                "push" | "pop" => return self.diagnostic(span, &clause[..1]),
                "disable" => Some(WarningLevel::Allow),
                "error" => Some(WarningLevel::Deny),
                "once" | "enable" => Some(WarningLevel::Warn),
                "default" => None,
                _ => return None,
            };
            let (_, names) = rest.split_first().filter(|(colon, _)| colon.is(COLON))?;
            for name in self.spell(names).split([' ', ',']) {
                // DXC ignores this pragma, so a shader written for it must not fail by one of FXC's numbers.
                let is_fxc = name.starts_with(|first: char| first.is_ascii_digit());
                if !is_fxc || level != Some(WarningLevel::Deny) || self.options.dialect == Dialect::Legacy {
                    self.set_level(span, name, level);
                }
            }
        }
        Some(())
    }

    /// What follows `dxc diagnostic`: `push`, `pop`, or a level and an option such as `"-Wconversion"`.
    fn diagnostic(&mut self, span: Span, operands: &[Token]) -> Option<()> {
        let level = match self.names.text(operands.first()?.symbol) {
            "push" => {
                self.saved_levels.push(self.reports.levels_at(span));
                return Some(());
            }
            "pop" => return self.saved_levels.pop().map(|levels| self.reports.set_levels(span, levels)),
            "ignored" => WarningLevel::Allow,
            "warning" => WarningLevel::Warn,
            "error" | "fatal" => WarningLevel::Deny,
            _ => return None,
        };
        let option = self.string(operands.get(1)?)?;
        self.set_level(span, option.strip_prefix("-W")?, Some(level));
        Some(())
    }

    /// `None` is the options' level. A name of another compiler's warning changes nothing.
    fn set_level(&mut self, span: Span, name: &str, level: Option<WarningLevel>) {
        self.reports.check_warning_name(name, span);
        let (initial, mut levels) = (self.reports.levels_at(Span::default()), self.reports.levels_at(span));
        for warning in Warning::named(name) {
            levels[warning as usize] = level.unwrap_or(initial[warning as usize]);
        }
        self.reports.set_levels(span, levels);
    }
}

fn parenthesised(tokens: &[Token]) -> Option<&[Token]> {
    match tokens {
        [open, inner @ .., close] if open.is(OPEN_PAREN) && close.is(CLOSE_PAREN) => Some(inner),
        _ => None,
    }
}
