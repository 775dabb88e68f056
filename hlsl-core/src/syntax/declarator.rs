//! The names that a declaration declares, each with its dimensions, semantic and initialiser.

use super::Parser;
use super::ast::{Attribute, Declarator, ExprId, ExprKind, Name, Path, TemplateArg, Variables};
use super::item::Place;
use super::path::PathUse;
use super::scope::{Meaning, ScopeId};
use super::specifiers::Specifiers;
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::source::words::*;

/// The name in a declaration: `f`, `S::f` or `f<int>`.
pub struct DeclaredName {
    pub name: Name,
    pub owner: Option<Box<Path>>,
    pub owner_scope: Option<ScopeId>,
    pub template_args: Option<Vec<TemplateArg>>,
}

impl Declarator {
    /// Just `name`.
    pub(super) fn new(name: Name) -> Self {
        Self {
            name,
            owner: None,
            template_args: None,
            dimensions: Vec::new(),
            semantic: None,
            registers: Vec::new(),
            pack_offset: None,
            bit_width: None,
            init: None,
        }
    }
}

impl Parser<'_> {
    /// The name that a declaration declares. It is empty if it is missing.
    pub(super) fn declared_name(&mut self, place: Place) -> DeclaredName {
        let mut head = DeclaredName { name: self.no_name(), owner: None, owner_scope: None, template_args: None };
        if self.at_plain_name() {
            head.name = self.simple_declared_name();
        } else if self.at_name() || self.at(OPERATOR) {
            let (mut path, _) = self.path(PathUse::Declarator);
            if let Some(last) = path.segments.pop() {
                head.name = last.name;
                head.template_args = last.args;
            }
            head.owner_scope = self.scope_of(&path);
            if !path.segments.is_empty() {
                head.owner = Some(Box::new(path));
            }
        } else {
            let is_unnamed_bitfield = self.at(COLON) && place == Place::Struct;
            if !is_unnamed_bitfield {
                self.missing_name(place);
            }
        }
        head
    }

    /// A declared name without a qualifier or arguments.
    pub(super) fn simple_declared_name(&mut self) -> Name {
        if !matches!(self.token.symbol, VOID | BOOL | INT | FLOAT | DOUBLE) || self.is_legacy() {
            return self.take_name();
        }
        let name = self.no_name();
        if let Some(report) = self.expected("a name") {
            report.help("only the legacy dialect (`-Gec`) allows a scalar type's name as a name");
        }
        name
    }

    /// The struct or namespace that `path` names.
    pub(super) fn scope_of(&mut self, path: &Path) -> Option<ScopeId> {
        let (first, rest) = path.segments.split_first()?;
        let scope = self.scopes.find_qualifier(first.name.symbol).members()?;
        rest.iter().try_fold(scope, |scope, segment| self.scopes.find_in(scope, segment.name.symbol).members())
    }

    /// Fails where a declaration's name should be, with the likely cause.
    pub(super) fn missing_name(&mut self, place: Place) {
        let message = match self.token.symbol {
            STAR => "HLSL has no pointers",
            AMPERSAND | AND_AND => "HLSL has no references; an `inout` parameter passes changes back",
            OPEN_BRACKET => "an array's dimensions go after its name",
            OPEN_PAREN if place == Place::Struct => "a method needs a result type; HLSL has no constructors",
            OPEN_PAREN if place == Place::File => "a function needs a result type",
            _ => {
                self.expected("a name");
                return;
            }
        };
        self.fail(Code::Syntax, self.token.span, message);
    }

    /// The declarators of a declaration, of which the first name has been read.
    pub(super) fn declarators(
        &mut self,
        variables: &mut Variables,
        specifiers: &Specifiers,
        first: DeclaredName,
        place: Place,
    ) {
        let meaning = if specifiers.is_typedef {
            Meaning::Type { members: specifiers.meaning.members(), template: false }
        } else if self.scopes.in_template_head() {
            Meaning::Template
        } else {
            Meaning::Value
        };
        let mut head = first;
        while !self.has_failed() {
            if head.owner.is_none() {
                self.scopes.declare(head.name.symbol, meaning);
            }
            let mut declarator =
                Declarator { owner: head.owner, template_args: head.template_args, ..Declarator::new(head.name) };
            declarator.dimensions = self.dimensions();
            self.annotations(&mut declarator, &mut variables.attributes, place);
            if !self.skip_effect_value(specifiers.ty, head.name) && self.eat(EQUAL) {
                declarator.init = Some(self.initializer());
            }
            if self.has_failed() && place != Place::Struct && !specifiers.is_typedef {
                // An editor has a use for the names in what there is of the initialiser.
                if declarator.init.is_none() || !self.reports.has_journal() {
                    declarator.init = Some(self.add_expr(ExprKind::Error, head.name.span));
                }
            }
            variables.declarators.push(declarator);
            if !self.eat(COMMA) {
                return;
            }
            head = self.declared_name(place);
        }
    }

    /// The `[2][]` that is next. A broken dimension is an error expression.
    pub(super) fn dimensions(&mut self) -> Vec<Option<ExprId>> {
        let mut dimensions = Vec::new();
        while self.at(OPEN_BRACKET) && !self.peek(1).is(OPEN_BRACKET) {
            if self.peek(1).is(CLOSE_BRACKET) {
                self.seek(self.at + 2);
                dimensions.push(None);
            } else {
                let mut size = self.bracketed(CLOSE_BRACKET);
                if self.has_failed() && !self.reports.has_journal() {
                    size = self.add_expr(ExprKind::Error, self.previous);
                }
                dimensions.push(Some(size));
            }
        }
        dimensions
    }

    /// All that may follow a name and its dimensions, short of a value.
    pub(super) fn annotations(&mut self, declarator: &mut Declarator, attributes: &mut Vec<Attribute>, place: Place) {
        loop {
            match self.token.symbol {
                COLON => self.after_colon(declarator, attributes, place),
                LESS if place != Place::Block => self.skip_effect_annotations(),
                OPEN_BRACKET if self.peek(1).is(OPEN_BRACKET) => self.attributes_into(attributes),
                _ => return,
            }
        }
    }

    /// A `:` and what it introduces: a semantic, a register, an offset or a bitfield's width.
    fn after_colon(&mut self, declarator: &mut Declarator, attributes: &mut Vec<Attribute>, place: Place) {
        self.advance();
        let has_arguments = self.peek(1).is(OPEN_PAREN);
        match self.token.symbol {
            REGISTER => declarator.registers.push_all(self.register()),
            PACKOFFSET => declarator.pack_offset = self.pack_offset(),
            LAYOUT if has_arguments => self.attributes_into(attributes),
            // A ray payload's access qualifiers are hints that SPIR-V has no place for.
            _ if has_arguments && matches!(self.text(), "read" | "write") => {
                self.advance();
                self.skip_brackets(CLOSE_PAREN);
            }
            _ if self.at_name() => declarator.semantic = Some(self.take_name()),
            _ if place == Place::Struct && !self.at(SEMICOLON) => {
                self.require_2021(self.token.span, "bitfields");
                declarator.bit_width = Some(self.conditional());
            }
            _ => {
                self.expected("a semantic, `register` or `packoffset`");
            }
        }
    }
}
