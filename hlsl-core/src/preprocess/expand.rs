//! Finds macro calls and rescans their replacements.
//!
//! A replacement goes on a stack of pending tokens, above a marker. Its macro is not expanded until the marker is
//! popped, which is C's rule against recursion.

use std::rc::Rc;

use super::macros::{Macro, MacroId};
use super::{PastLimit, Preprocessor};
use crate::diagnostic::Code;
use crate::limits;
use crate::source::words::*;
use crate::source::{Span, Symbol, Token, TokenKind};

/// Copying a token is cheap, but whatever reads it pays for each byte. Those past this length are counted.
const LONG_TOKEN: usize = 128;

/// The steps that a call takes beside those of its tokens.
const CALL_STEPS: usize = 8;

/// The macro expansions that are under way.
#[derive(Default)]
pub struct Expansions {
    /// Tokens to read before the file's, the next one last.
    pending: Vec<Token>,
    /// How many lists are being expanded on their own.
    depth: usize,
    /// `defined` is an operator.
    in_condition: bool,
    /// The tokens that have come out of macros, and those that open calls and lists hold, without the pending ones.
    held_tokens: usize,
    /// The work that has been done so far, and the bytes that have been made.
    steps: usize,
    bytes: usize,
}

impl Expansions {
    /// Whether the next token comes from the file.
    #[inline(always)]
    pub fn is_idle(&self) -> bool {
        self.pending.is_empty()
    }

    /// Whether a directive's operands or a macro's argument are being expanded.
    pub fn is_nested(&self) -> bool {
        self.depth > 0
    }

    /// Makes `token` the next to be read.
    pub fn unread(&mut self, token: Token) {
        self.pending.push(token);
    }

    fn unread_all(&mut self, tokens: &[Token]) {
        let mut at = tokens.len();
        while at > 0 {
            at -= 1;
            self.pending.push(tokens[at]);
        }
    }
}

/// The arguments of a macro call, as written.
#[derive(Default)]
pub struct Arguments {
    /// All that is between the parentheses.
    pub tokens: Vec<Token>,
    /// Where each argument ends. A comma follows each but the last.
    ends: Vec<usize>,
    pub close: Span,
}

impl Arguments {
    /// The argument at `position`. Empty if it is a variadic macro's and left out.
    pub fn get(&self, position: usize) -> &[Token] {
        let Some(&end) = self.ends.get(position) else { return &[] };
        let start = if position == 0 { 0 } else { self.ends[position - 1] + 1 };
        &self.tokens[start..end]
    }
}

impl Preprocessor<'_> {
    /// The next token, not expanded, and the macro that it calls, if any.
    fn next_with_macro(&mut self) -> (Token, Option<MacroId>) {
        let mut token = loop {
            match self.expansions.pending.pop() {
                Some(Token { kind: TokenKind::EndOfMacro, symbol, .. }) => {
                    self.macros.set_active(MacroId(symbol.0), false);
                }
                Some(token) => break token,
                None => break self.next_in_file(),
            }
        };
        if !token.is_word() || token.frozen {
            return (token, None);
        }
        let Some(id) = self.macros.names().get(token.symbol) else { return (token, None) };
        token.frozen = self.macros.is_active(id) || self.reports.is_full();
        if token.frozen { (token, None) } else { (token, Some(id)) }
    }

    fn next_unexpanded(&mut self) -> Token {
        self.next_with_macro().0
    }

    /// The next token that is not a macro call.
    pub(super) fn next_expanded(&mut self) -> Token {
        loop {
            let (token, called) = self.next_with_macro();
            if let Some(id) = called
                && self.call_and_release(token, id)
            {
                continue;
            }
            if self.expansions.in_condition && token.is(DEFINED) {
                return self.defined(token);
            }
            self.expansions.held_tokens += 1;
            return token;
        }
    }

    /// If the file's next token is a macro without parameters whose replacement names no macro, as most are, puts that
    /// into the output. It is what [`Self::next_expanded`] would give, with the same counts.
    pub(super) fn copy_plain_macro(&mut self) -> bool {
        #[cfg(feature = "analysis")]
        if self.reports.has_journal() {
            return false;
        }
        let Some(name) = self.input.peek_text(self.names) else { return false };
        let defined = self.macros.names();
        let Some(id) = defined.get(name.symbol) else { return false };
        let definition = &**self.macros.get(id);
        let mut body = definition.body.as_slice();
        let steps = self.expansions.steps + CALL_STEPS + body.len();
        let held_tokens = self.expansions.held_tokens + body.len();
        let is_simple = definition.is_plain && definition.parameters.is_none() && !body.is_empty();
        let is_within_limits = steps <= limits::MACRO_STEPS && held_tokens <= limits::MACRO_TOKENS;
        if !is_simple || !is_within_limits {
            return false;
        }
        let mut unseen = body;
        while let [token, later @ ..] = unseen {
            if defined.has(token.symbol) || self.names.length(token.symbol) > LONG_TOKEN {
                return false;
            }
            unseen = later;
        }

        self.input.skip_token();
        self.expansions.steps = steps;
        self.expansions.held_tokens = held_tokens;
        let mut span = name.span;
        span.origin = self.input.sources.add_expansion(definition.definition, body.len(), name.span);
        let mut spaced = Some(name.spaced);
        while let [token, later @ ..] = body {
            self.output.list.push(Token { span, spaced: spaced.unwrap_or(token.spaced), ..*token });
            spaced = None;
            span.origin += 1;
            body = later;
        }
        true
    }

    /// [`Self::call`]. Once that is over, all that is left of its tokens is pending.
    #[inline(always)]
    fn call_and_release(&mut self, name: Token, id: MacroId) -> bool {
        let held_tokens = self.expansions.held_tokens;
        self.expansions.steps += CALL_STEPS;
        let is_call = self.call(name, id);
        self.expansions.held_tokens = held_tokens;
        is_call
    }

    /// Expands `tokens` as if nothing followed them.
    pub(super) fn expand_list(&mut self, tokens: &[Token]) -> Vec<Token> {
        let mut expanded = Vec::with_capacity(tokens.len());
        if limits::MACRO_DEPTH.is_exceeded_by(self.expansions.depth + 1) {
            let span = tokens.first().map(|token| token.span).unwrap_or_default();
            self.past_limit(span, "the nesting of macro calls", limits::MACRO_DEPTH);
            return expanded;
        }
        let held_tokens = self.expansions.held_tokens;
        self.expansions.depth += 1;
        self.expansions.unread(Token::new(TokenKind::End, Symbol::EMPTY, Span::default()));
        self.expansions.unread_all(tokens);
        loop {
            match self.next_expanded() {
                Token { kind: TokenKind::End, .. } => break,
                token => expanded.push(token),
            }
        }
        self.expansions.depth -= 1;
        self.expansions.held_tokens = held_tokens;
        expanded
    }

    /// [`Self::expand_list`], with `defined` as an operator.
    pub(super) fn expand_condition(&mut self, tokens: &[Token]) -> Vec<Token> {
        self.expansions.in_condition = true;
        let expanded = self.expand_list(tokens);
        self.expansions.in_condition = false;
        expanded
    }

    /// Reads the operand of `defined`, and gives `1` or `0`.
    fn defined(&mut self, keyword: Token) -> Token {
        let parenthesised = self.take_open_paren();
        let name = self.next_unexpanded();
        let last = if parenthesised && name.is_word() { self.next_unexpanded() } else { name };
        if !name.is_word() || (parenthesised && !last.is(CLOSE_PAREN)) {
            self.reports.error(Code::Directive, keyword.span, "expected `defined NAME` or `defined(NAME)`");
            self.expansions.unread(last);
        }
        let value = if self.macros.names().has(name.symbol) { ONE } else { ZERO };
        Token::new(TokenKind::Number, value, keyword.span)
    }

    /// Replaces the call that starts with `name`. False if there is no call, because no `(` follows.
    fn call(&mut self, name: Token, id: MacroId) -> bool {
        let definition = Rc::clone(self.macros.get(id));
        if definition.builtin.is_some_and(|builtin| self.defers(builtin)) {
            return false;
        }
        let arguments = match definition.parameters {
            None => Arguments::default(),
            Some(_) if !self.take_open_paren() => return false,
            Some(count) => match self.arguments(name, &definition, count) {
                Some(arguments) => arguments,
                None => return true,
            },
        };
        #[cfg(feature = "analysis")]
        self.note_macro_call(name, &definition, arguments.close);
        if let Some(builtin) = definition.builtin {
            self.call_builtin(builtin, name, &arguments);
            return true;
        }
        let mut replacement = self.replace(name, &definition, &arguments);
        if let [first, ..] = replacement.as_mut_slice() {
            first.spaced = name.spaced;
            self.expansions.unread(Token::new(TokenKind::EndOfMacro, Symbol(id.0), Span::default()));
            self.expansions.unread_all(&replacement);
            self.macros.set_active(id, true);
        }
        true
    }

    /// Takes the next token if it is `(`, even past the ends of replacements.
    fn take_open_paren(&mut self) -> bool {
        while let Some(&Token { kind: TokenKind::EndOfMacro, symbol, .. }) = self.expansions.pending.last() {
            self.macros.set_active(MacroId(symbol.0), false);
            self.expansions.pending.pop();
        }
        let found = match self.expansions.pending.last() {
            Some(token) => token.is(OPEN_PAREN),
            None => self.input.at_open_paren(),
        };
        if found {
            self.next_unexpanded();
        }
        found
    }

    /// Reads a call from after its `(`. `None` after an error.
    fn arguments(&mut self, name: Token, definition: &Macro, count: usize) -> Option<Arguments> {
        let mut arguments = Arguments::default();
        let mut depth = 0_usize;
        loop {
            let (token, _) = self.next_with_macro();
            match token.symbol {
                OPEN_PAREN => depth += 1,
                CLOSE_PAREN if depth == 0 => {
                    arguments.close = token.span;
                    break;
                }
                CLOSE_PAREN => depth -= 1,
                COMMA if depth == 0 && !(definition.variadic && arguments.ends.len() + 1 == count) => {
                    arguments.ends.push(arguments.tokens.len());
                }
                _ if token.is_end() => {
                    let message = format!("this call of the macro `{}` has no `)`", self.names.text(name.symbol));
                    self.reports.fatal(Code::Macro, name.span, message);
                    self.expansions.unread(token);
                    return None;
                }
                _ => {}
            }
            arguments.tokens.push(token);
        }
        arguments.ends.push(arguments.tokens.len());

        if !self.check_argument_count(name, definition, count, &arguments) {
            return None;
        }
        self.spend_tokens(&arguments.tokens, name.span).ok()?;
        Some(arguments)
    }

    /// Whether `arguments` fit a macro with `count` parameters. Reports it if not.
    fn check_argument_count(&mut self, name: Token, definition: &Macro, count: usize, arguments: &Arguments) -> bool {
        let given = if count == 0 && arguments.tokens.is_empty() { 0 } else { arguments.ends.len() };
        let least = count - usize::from(definition.variadic);
        if given >= least && given <= count {
            return true;
        }
        let text = self.names.text(name.symbol);
        let bound = if definition.variadic { "at least " } else { "" };
        let plural = if least == 1 { "" } else { "s" };
        let message = format!("the macro `{text}` takes {bound}{least} argument{plural}, but is given {given}");
        let report = self.reports.fatal(Code::Macro, name.span.to(arguments.close), message);
        report.label(definition.name, "the macro is defined here");
        false
    }

    /// Counts the copying of `tokens` against the limits on macros.
    pub(super) fn spend_tokens(&mut self, tokens: &[Token], span: Span) -> Result<(), PastLimit> {
        if self.names.longest() > LONG_TOKEN {
            let spelled = tokens.iter().filter(|token| token.kind != TokenKind::Parameter);
            let bytes = spelled.map(|token| self.names.length(token.symbol).saturating_sub(LONG_TOKEN)).sum();
            self.spend_bytes(bytes, span)?;
        }
        self.expansions.steps += tokens.len();
        if self.expansions.steps > limits::MACRO_STEPS {
            self.past_limit(span, "the number of steps of macro expansion", limits::MACRO_STEPS);
            return Err(PastLimit);
        }
        self.expansions.held_tokens += tokens.len();
        if self.expansions.held_tokens + self.expansions.pending.len() > limits::MACRO_TOKENS {
            self.past_limit(span, "the number of tokens in macro expansions", limits::MACRO_TOKENS);
            return Err(PastLimit);
        }
        Ok(())
    }

    /// Counts `count` bytes of new text against the limit on macros.
    pub(super) fn spend_bytes(&mut self, count: usize, span: Span) -> Result<(), PastLimit> {
        self.expansions.bytes += count;
        if self.expansions.bytes > limits::MACRO_BYTES {
            self.past_limit(span, "the number of bytes that macros make", limits::MACRO_BYTES);
            return Err(PastLimit);
        }
        Ok(())
    }
}
