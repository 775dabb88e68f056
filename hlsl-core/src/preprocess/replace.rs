//! Builds the replacement of one macro call: arguments, `#` and `##`.

use super::expand::Arguments;
use super::macros::{Macro, optional_group};
use super::{PastLimit, Preprocessor};
use crate::Dialect;
use crate::diagnostic::Code;
use crate::source::lexer::{self, Lexeme};
use crate::source::words::{COMMA, HASH, HASH_HASH, VA_OPT};
use crate::source::{Span, Token, TokenKind, literal};

impl Preprocessor<'_> {
    /// The tokens that stand for the call that starts with `name`. Empty once a limit is passed.
    pub(super) fn replace(&mut self, name: Token, definition: &Macro, arguments: &Arguments) -> Vec<Token> {
        let mut call = name.span.to(arguments.close);
        if self.spend_tokens(&definition.body, call).is_err() || definition.body.is_empty() {
            return Vec::new();
        }
        call.origin = self.input.sources.add_expansion(definition.definition, definition.body.len(), name.span);
        let mut body = definition.body.clone();
        let tokens = body.as_mut_slice();
        let mut at = 0;
        while at < tokens.len() {
            tokens[at].span = Span { origin: call.origin + at as u32, ..call };
            at += 1;
        }
        if definition.has_optional {
            body = self.resolve_optional(&body, definition, arguments);
        }
        if definition.is_plain { body } else { self.substitute(&body, definition, arguments).unwrap_or_default() }
    }

    /// Keeps the tokens in each `__VA_OPT__(…)` if the variable arguments expand to anything.
    fn resolve_optional(&mut self, mut body: &[Token], definition: &Macro, arguments: &Arguments) -> Vec<Token> {
        let variable_arguments = arguments.get(definition.parameters.unwrap_or(1) - 1);
        let has_arguments = !self.expand_list(variable_arguments).is_empty();
        let mut result: Vec<Token> = Vec::with_capacity(body.len());
        while let Some(&token) = body.first() {
            let group = if token.is(VA_OPT) { optional_group(body) } else { None };
            let Some(group) = group else {
                result.push(token);
                body = &body[1..];
                continue;
            };
            // The keyword and the two parentheses go with the group.
            body = &body[group.len() + 3..];
            if has_arguments && !group.is_empty() {
                result.extend_from_slice(group);
            } else if result.last().is_some_and(|last| last.is(HASH_HASH)) {
                // Nothing is left to paste, so one `##` beside the group goes too.
                result.pop();
            } else if body.first().is_some_and(|next| next.is(HASH_HASH)) {
                body = &body[1..];
            }
        }
        result
    }

    /// `body`, with the arguments in place of the parameters, and `#` and `##` carried out.
    fn substitute(
        &mut self,
        body: &[Token],
        definition: &Macro,
        arguments: &Arguments,
    ) -> Result<Vec<Token>, PastLimit> {
        let count = definition.parameters.unwrap_or(0);
        // Each argument is expanded once, when it is first needed.
        let mut expanded: Vec<Option<Vec<Token>>> = vec![None; count];
        let mut result = Vec::with_capacity(body.len() + arguments.tokens.len());
        // Where the left operand of `##` starts in the result. It is empty if that is the end.
        let mut left = 0;
        let mut at = 0;
        let mut pasting = false;
        while at < body.len() {
            let token = body[at];
            at += 1;
            if token.is(HASH_HASH) {
                pasting = true;
                continue;
            }
            let start = result.len();
            if let TokenKind::Parameter = token.kind {
                let position = token.symbol.index();
                let mut argument = arguments.get(position);
                let is_operand = pasting || (at < body.len() && body[at].is(HASH_HASH));
                if (!is_operand || self.expands_operands()) && self.may_expand(argument) {
                    argument = expanded[position].get_or_insert_with(|| self.expand_list(argument));
                }
                self.spend_tokens(argument, token.span)?;
                result.extend_from_slice(argument);
                // GNU's `, ## __VA_ARGS__` pastes nothing, and drops the comma if there are no arguments.
                let follows_comma = pasting && at > 2 && body[at - 3].is(COMMA);
                if follows_comma && definition.variadic && position + 1 == count {
                    if argument.is_empty() {
                        result.truncate(start - 1);
                    }
                    left = result.len();
                    pasting = false;
                    continue;
                }
                if start < result.len() {
                    result[start].spaced = token.spaced;
                }
            } else if token.is(HASH) && definition.parameters.is_some() {
                result.push(self.stringize(token, arguments.get(body[at].symbol.index()))?);
                at += 1;
            } else {
                result.push(token);
            }
            if !pasting {
                left = start;
            } else if left < start && start < result.len() {
                self.paste(&mut result, start, token.span)?;
            }
            pasting = false;
        }
        Ok(result)
    }

    /// FXC and glslang expand the operands of `##` too.
    fn expands_operands(&self) -> bool {
        self.options.legacy_macro_expansion || self.options.dialect == Dialect::Legacy
    }

    fn may_expand(&self, tokens: &[Token]) -> bool {
        let names = self.macros.names();
        tokens.iter().any(|token| names.has(token.symbol))
    }

    /// The string that `#` makes of `argument`.
    fn stringize(&mut self, hash: Token, argument: &[Token]) -> Result<Token, PastLimit> {
        let bytes = argument.iter().map(|token| 1 + self.names.text(token.symbol).len()).sum();
        self.spend_bytes(bytes, hash.span)?;
        let symbol = self.names.intern(&literal::quote(&self.spell(argument)));
        Ok(Token { kind: TokenKind::String, symbol, ..hash })
    }

    /// Joins the token at `right` to the one before it.
    fn paste(&mut self, tokens: &mut Vec<Token>, right: usize, span: Span) -> Result<(), PastLimit> {
        let text = [self.names.text(tokens[right - 1].symbol), self.names.text(tokens[right].symbol)].concat();
        self.spend_bytes(text.len(), span)?;
        let Lexeme { kind, symbol, end } = lexer::token(&text, 0, self.names);
        if end == text.len() && kind != TokenKind::Stray {
            tokens[right - 1] = Token { kind, symbol, span, frozen: false, ..tokens[right - 1] };
            tokens.remove(right);
        } else if self.options.dialect != Dialect::Legacy {
            let report = self.reports.error(Code::Macro, span, format!("`##` makes `{text}`, which is not one token"));
            report.help("remove the `##`; only the legacy dialect ignores it here");
        }
        Ok(())
    }
}
