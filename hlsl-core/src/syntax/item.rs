//! Declarations: what can stand in a file, a namespace, a struct or a block.

use super::Parser;
use super::ast::{Attribute, Buffer, Declarator, ExprKind, Item, Modifiers, Name, TypeExprKind, Variables};
use super::path::PathUse;
use super::scope::Meaning;
use super::specifiers::Specifiers;
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::source::TokenKind;
use crate::source::words::*;

/// What a declaration is written in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// Also a namespace or a buffer.
    File,
    Struct,
    Block,
}

impl Parser<'_> {
    /// Adds the items that start before the token `end` to the tree. Returns the index of the token after each.
    pub(super) fn file(&mut self, end: usize) -> Vec<usize> {
        let mut items = Vec::with_capacity(16);
        let mut item_ends = Vec::new();
        while self.at < end && !self.at_end() {
            if self.at(CLOSE_BRACE) {
                let start = self.attempt();
                self.fail(Code::Syntax, self.token.span, "this `}` closes nothing");
                self.recover_item(start);
            } else {
                self.add_item(&mut items, Place::File);
            }
            item_ends.push(self.at);
        }
        self.ast.items = items;
        item_ends
    }

    /// `{ items }`.
    pub(super) fn braced_items(&mut self, place: Place) -> Vec<Item> {
        let open = self.token.span;
        let mut items = Vec::with_capacity(8);
        if self.token.is_word() {
            self.error(Code::Syntax, open, format!("expected `{{`, found `{}`", self.text()));
        } else {
            self.expect(OPEN_BRACE);
        }
        while !self.at(CLOSE_BRACE) && !self.at_end() {
            self.add_item(&mut items, place);
        }
        self.close(CLOSE_BRACE, open);
        items
    }

    /// Adds what the next declaration gives.
    fn add_item(&mut self, items: &mut Vec<Item>, place: Place) {
        let start = self.attempt();
        if self.eat(SEMICOLON) || (place == Place::Struct && self.access_specifier()) {
            return;
        }
        match self.item(Vec::new(), place) {
            // An unnamed namespace only hides names from other translation units.
            Some(Item::Namespace(Name { symbol: NOTHING, .. }, members)) => items.push_all(members),
            Some(item) => items.push(item),
            None => {}
        }
        self.recover_item(start);
    }

    /// Skips `public:` or the like, if it is next.
    fn access_specifier(&mut self) -> bool {
        let found = matches!(self.token.symbol, PUBLIC | PROTECTED | PRIVATE) && self.peek(1).is(COLON);
        if found {
            self.seek(self.at + 2);
        }
        found
    }

    /// `None` if it declares nothing that the compiler needs. A broken item keeps the names that it declares.
    pub(super) fn item(&mut self, mut attributes: Vec<Attribute>, place: Place) -> Option<Item> {
        let peak = self.descend();
        self.attributes_into(&mut attributes);
        let in_file = matches!(place, Place::File);
        let first = self.token.symbol;
        let item = match first {
            TEMPLATE => self.template(attributes, place),
            USING => self.using(attributes),
            _ if self.at_static_assertion() => self.static_assertion(),
            NAMESPACE if self.peek(1).is_name() && self.peek(2).is(EQUAL) => Some(self.namespace_alias()),
            NAMESPACE if in_file => Some(self.namespace()),
            STRUCT | CLASS | INTERFACE if self.peek(1).is_name() && self.peek(2).is(SEMICOLON) => {
                Some(self.forward_struct())
            }
            _ if in_file && self.at_buffer() => Some(self.buffer(attributes)),
            _ if in_file && self.skip_effect_item() => None,
            _ if self.at_path() || self.at(TYPEDEF) || self.at(OPERATOR) || self.at_type_keyword() => {
                self.declaration(attributes, place)
            }
            _ => {
                self.expected("a declaration");
                None
            }
        };
        self.ascend(peak);
        item
    }

    fn forward_struct(&mut self) -> Item {
        self.advance();
        let name = self.take_name();
        self.declare_type(Some(name));
        self.semicolon();
        Item::ForwardStruct(name)
    }

    /// From `namespace`, or from the `::` of `namespace a::b`.
    fn namespace(&mut self) -> Item {
        self.advance();
        let Some(name) = self.optional_name() else {
            return Item::Namespace(self.no_name(), self.braced_items(Place::File));
        };
        let members = self.scopes.redeclared(name.symbol).members().unwrap_or_else(|| self.scopes.create());
        self.scopes.declare(name.symbol, Meaning::Namespace(members));
        let outer = self.scopes.open(members);
        let peak = self.descend();
        let is_nested = self.at(COLON_COLON) && self.peek(1).is_name();
        let items = if is_nested { vec![self.namespace()] } else { self.braced_items(Place::File) };
        self.ascend(peak);
        self.scopes.go_to(outer);
        Item::Namespace(name, items)
    }

    fn namespace_alias(&mut self) -> Item {
        self.advance();
        let name = self.take_name();
        self.advance();
        let (path, meaning) = self.path(PathUse::Type);
        self.scopes.declare(name.symbol, meaning);
        self.semicolon();
        if self.has_failed() { self.placeholder(name) } else { Item::NamespaceAlias(name, path) }
    }

    /// `using namespace a;`, `using A = B;` or `using a::b;`.
    fn using(&mut self, mut attributes: Vec<Attribute>) -> Option<Item> {
        self.advance();
        let item = if self.eat(NAMESPACE) {
            let (path, meaning) = self.path(PathUse::Type);
            if let Some(members) = meaning.members() {
                self.scopes.import(members);
            }
            Item::UsingNamespace(path)
        } else if self.at_name() && matches!(self.peek(1).symbol, EQUAL | OPEN_BRACKET) {
            let name = self.take_name();
            self.attributes_into(&mut attributes);
            self.expect(EQUAL);
            let (ty, meaning) = self.type_name_and_meaning();
            let template = self.scopes.in_template_head();
            self.scopes.declare(name.symbol, Meaning::Type { members: meaning.members(), template });
            Item::Typedef(Variables { attributes, ty, declarators: vec![Declarator::new(name)] })
        } else {
            let is_type = self.eat(TYPENAME);
            let (path, meaning) = self.path(PathUse::Type);
            let name = path.segments.last()?.name.symbol;
            self.scopes.declare(name, if is_type && !meaning.is_type() { Meaning::OPAQUE_TYPE } else { meaning });
            Item::Using(path)
        };
        self.semicolon();
        // A broken alias still declares its name.
        if self.has_failed() && !matches!(item, Item::Typedef(_)) {
            return None;
        }
        Some(item)
    }

    /// Whether `_Static_assert` or `static_assert(` is next.
    pub(super) fn at_static_assertion(&self) -> bool {
        self.at(STATIC_ASSERT) || (self.at(CPP_STATIC_ASSERT) && self.peek(1).is(OPEN_PAREN))
    }

    fn static_assertion(&mut self) -> Option<Item> {
        self.advance();
        let open = self.token.span;
        self.expect(OPEN_PAREN);
        let condition = self.conditional();
        let mut message = None;
        if self.eat(COMMA) {
            if self.token.kind != TokenKind::String {
                self.expected("a string");
            }
            message = Some(self.strings());
        }
        self.close(CLOSE_PAREN, open);
        self.semicolon();
        (!self.has_failed()).then_some(Item::StaticAssert(condition, message))
    }

    /// Modifiers before `cbuffer` have no effect.
    fn at_buffer(&self) -> bool {
        match self.token.symbol {
            CBUFFER | TBUFFER => true,
            SHARED | UNIFORM | CONST | ROW_MAJOR | COLUMN_MAJOR => matches!(self.peek(1).symbol, CBUFFER | TBUFFER),
            _ => false,
        }
    }

    fn buffer(&mut self, mut attributes: Vec<Attribute>) -> Item {
        if !matches!(self.token.symbol, CBUFFER | TBUFFER) {
            self.advance();
        }
        let is_texture_buffer = self.at(TBUFFER);
        let keyword = self.advance();
        let name = self.optional_name().unwrap_or(Name { symbol: NOTHING, span: keyword });
        if name.symbol == NOTHING {
            self.require_legacy(keyword, "a buffer without a name");
        }
        let mut header = Declarator::new(name);
        self.annotations(&mut header, &mut attributes, Place::File);
        if let Some(offset) = header.pack_offset {
            self.require_legacy(offset.span, "`packoffset` on a buffer itself");
        }
        if let Some(register) = header.registers.iter().find(|register| register.profile.is_some()) {
            self.require_legacy(register.span, "a profile in a buffer's register");
        }
        let members = self.braced_items(Place::File);
        Item::Buffer(Buffer { attributes, is_texture_buffer, name, registers: header.registers, members })
    }

    /// Variables, a typedef, a type or a function.
    fn declaration(&mut self, mut attributes: Vec<Attribute>, place: Place) -> Option<Item> {
        let specifiers = self.specifiers(&mut attributes);
        if self.lacks_declarator(&specifiers, place) {
            self.semicolon();
            return Some(Item::Variables(Variables { attributes, ty: specifiers.ty, declarators: Vec::new() }));
        }
        let head = self.declared_name(place);
        if !specifiers.is_typedef && (self.at(OPEN_PAREN) || head.name.symbol == OPERATOR) {
            if self.defines_type(&specifiers) {
                self.require_legacy(self.ast[specifiers.ty].span, "a type to be defined in a function's result");
            }
            return self.function(attributes, specifiers.ty, head, place);
        }
        // Declarators are large, and there is seldom a second.
        let mut variables = Variables { attributes, ty: specifiers.ty, declarators: Vec::with_capacity(1) };
        self.declarators(&mut variables, &specifiers, head, place);
        self.semicolon();
        if self.has_failed() && variables.declarators.is_empty() && !self.defines_type(&specifiers) {
            return None;
        }
        Some(if specifiers.is_typedef { Item::Typedef(variables) } else { Item::Variables(variables) })
    }

    fn defines_type(&self, specifiers: &Specifiers) -> bool {
        matches!(self.ast[specifiers.ty].kind, TypeExprKind::Struct(_) | TypeExprKind::Enum(_))
    }

    /// Whether the declaration ends after its type, even if its `;` is missing.
    fn lacks_declarator(&mut self, specifiers: &Specifiers, place: Place) -> bool {
        if self.at(SEMICOLON) {
            return true;
        }
        if !self.defines_type(specifiers) {
            return false;
        }
        // Whatever looks like the start of the next declaration is taken for that.
        let is_type = self.at_name() && self.scopes.find(self.token.symbol).is_type();
        !self.at_name()
            || self.peek(1).is_word()
            || (is_type && self.peek(1).is(LESS))
            || (place == Place::File && self.at_buffer())
    }

    /// What stands for a declaration whose type is not known, so that uses of its name cause no more errors.
    pub(super) fn placeholder(&mut self, name: Name) -> Item {
        let ty = self.add_type(TypeExprKind::Error, Modifiers::STATIC, name.span);
        let init = Some(self.add_expr(ExprKind::Error, name.span));
        Item::Variables(Variables {
            attributes: Vec::new(),
            ty,
            declarators: vec![Declarator { init, ..Declarator::new(name) }],
        })
    }
}
