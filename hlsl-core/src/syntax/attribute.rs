//! `[attribute]`, `[[namespace::attribute]]` and glslang's `layout(…)`.

use super::Parser;
use super::ast::{Attribute, ExprKind, Name};
use crate::diagnostic::Code;
use crate::source::words::*;

/// How many tokens ahead the `)` of a `layout(…)` is looked for.
const LONGEST_LAYOUT: usize = 64;

impl Parser<'_> {
    /// Whether an attribute is next, in any of its forms.
    #[inline(always)]
    pub(super) fn at_attribute(&self) -> bool {
        self.at(OPEN_BRACKET) || (self.at(LAYOUT) && self.at_layout())
    }

    /// `layout` may also be a function, but no word follows a call.
    fn at_layout(&self) -> bool {
        if !self.peek(1).is(OPEN_PAREN) || !self.peek(2).is_word() {
            return false;
        }
        match self.peek(3).symbol {
            EQUAL => true,
            COMMA | CLOSE_PAREN => {
                let is_end = |ahead: &usize| matches!(self.peek(*ahead).symbol, CLOSE_PAREN | SEMICOLON | NOTHING);
                let end = (2..LONGEST_LAYOUT).find(is_end).unwrap_or(LONGEST_LAYOUT);
                let after = self.peek(end + 1);
                after.is_word() || after.is(OPEN_BRACE)
            }
            _ => false,
        }
    }

    /// The attributes that are next, if any.
    #[inline(always)]
    pub(super) fn attributes(&mut self) -> Vec<Attribute> {
        let mut attributes = Vec::new();
        if self.at_attribute() {
            self.attributes_into(&mut attributes);
        }
        attributes
    }

    /// Adds the attributes that are next. A broken list adds none.
    pub(super) fn attributes_into(&mut self, attributes: &mut Vec<Attribute>) {
        while self.at_attribute() {
            let before = attributes.len();
            if self.at(LAYOUT) {
                self.layout(attributes);
            } else {
                self.attribute_list(attributes);
            }
            if self.has_failed() {
                attributes.truncate(before);
            }
        }
    }

    fn attribute_list(&mut self, attributes: &mut Vec<Attribute>) {
        let open = self.advance();
        let is_double = self.eat(OPEN_BRACKET);
        while !self.at(CLOSE_BRACKET) {
            let mut namespace = None;
            let mut name = self.word("the name of an attribute");
            if self.eat(COLON_COLON) {
                namespace = Some(name.symbol);
                name = self.word("the name of an attribute");
            }
            let args = if self.at(OPEN_PAREN) { self.arguments() } else { Vec::new() };
            attributes.push(Attribute { namespace, name, args });
            if !self.eat(COMMA) {
                break;
            }
        }
        self.close(CLOSE_BRACKET, open);
        if is_double {
            self.close(CLOSE_BRACKET, open);
        }
    }

    /// A name, which here may be a keyword.
    fn word(&mut self, what: &str) -> Name {
        if self.token.is_word() { self.take_name() } else { self.name(what) }
    }

    /// Each qualifier becomes the `vk::` attribute of its name, except that `set` joins `binding`.
    fn layout(&mut self, attributes: &mut Vec<Attribute>) {
        let keyword = self.advance();
        let open = self.advance();
        self.require_legacy(keyword, "`layout(…)`, which is glslang's form of the `[[vk::…]]` attributes");
        // The place and the value of `set`.
        let mut set = None;
        // The index of `binding` among the attributes.
        let mut binding = None;
        loop {
            let mut name = self.word("a layout qualifier");
            let mut args = if self.eat(EQUAL) { vec![self.conditional()] } else { Vec::new() };
            let text = self.names.text(name.symbol).to_ascii_lowercase();
            let is_format = text.starts_with('r') && text.contains(|character: char| character.is_ascii_digit());
            name.symbol = self.intern(if is_format { "image_format" } else { &text });
            match text.as_str() {
                "set" => set = args.pop().map(|value| (name.span, value)),
                "binding" => binding = Some(attributes.len()),
                _ if is_format => args.push(self.add_expr(ExprKind::String(text.clone()), name.span)),
                _ => {}
            }
            if text != "set" {
                attributes.push(Attribute { namespace: Some(VK), name, args });
            }
            if !self.eat(COMMA) {
                break;
            }
        }
        self.close(CLOSE_PAREN, open);
        match (set, binding) {
            (Some((_, set)), Some(binding)) => attributes[binding].args.push(set),
            (Some((span, _)), None) => self.error(Code::InvalidAttribute, span, "`set` needs a `binding` beside it"),
            (None, _) => {}
        }
    }
}
