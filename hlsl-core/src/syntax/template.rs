//! Template declarations and template arguments.

use super::Parser;
use super::ast::{Attribute, Item, TemplateArg, TemplateParam};
use super::item::Place;
use super::scope::Meaning;
use crate::diagnostic::Code;
use crate::source::words::*;

impl Parser<'_> {
    /// `template<…>` and its item. `None` for an explicit instantiation, which changes nothing.
    pub(super) fn template(&mut self, attributes: Vec<Attribute>, place: Place) -> Option<Item> {
        let keyword = self.advance();
        self.require_2021(keyword, "templates");
        if place == Place::Block {
            self.fail(Code::InvalidTemplate, keyword, "a template cannot be declared in a function");
        }
        let outer = self.scopes.open_template();
        let params = self.at(LESS).then(|| self.angled(Self::template_param));
        let item = self.item(attributes, place);
        self.scopes.go_to(outer);
        let (Some(params), Some(item)) = (params, item) else { return None };
        if let Item::Function(function) = &item
            && function.template_args.is_some()
            && !params.is_empty()
        {
            let message = "a function template cannot be partly specialised; overload it";
            self.error(Code::InvalidTemplate, function.name.span, message);
        }
        Some(Item::Template(params, Box::new(item)))
    }

    fn template_param(&mut self) -> TemplateParam {
        let is_template = self.at(TEMPLATE) && self.peek(1).is(LESS);
        if is_template {
            self.advance();
            let outer = self.scopes.open_template();
            self.angled(Self::template_param);
            self.scopes.go_to(outer);
        }
        let is_type = (self.at(CLASS) || self.at(TYPENAME)) && !matches!(self.peek(2).symbol, COLON_COLON | LESS);
        let ty = if is_type {
            self.advance();
            None
        } else {
            Some(self.type_name())
        };
        if self.at(ELLIPSIS) {
            self.fail(Code::InvalidTemplate, self.token.span, "HLSL has no variadic templates");
        }
        let name = self.optional_name();
        let default = if !self.eat(EQUAL) {
            None
        } else if is_type {
            Some(TemplateArg::Type(self.type_name()))
        } else {
            Some(TemplateArg::Value(self.conditional()))
        };
        if let Some(name) = name {
            let meaning = if is_type { Meaning::Type { members: None, template: is_template } } else { Meaning::Value };
            self.scopes.declare_template_parameter(name.symbol, meaning);
        }
        TemplateParam { name, ty, is_template, default }
    }

    /// The arguments that the current `<` opens.
    pub(super) fn template_args(&mut self) -> Vec<TemplateArg> {
        self.angled(Self::template_arg)
    }

    fn template_arg(&mut self) -> TemplateArg {
        if self.at_type_name() { TemplateArg::Type(self.type_name()) } else { TemplateArg::Value(self.conditional()) }
    }

    /// A list between `<` and `>`.
    fn angled<T>(&mut self, element: fn(&mut Self) -> T) -> Vec<T> {
        let open = self.advance();
        let peak = self.descend();
        let was_inside = std::mem::replace(&mut self.in_template_args, true);
        let mut list = Vec::new();
        if !self.eat_greater() {
            list.push(element(self));
            while self.eat(COMMA) {
                list.push(element(self));
            }
            self.close(GREATER, open);
        }
        self.in_template_args = was_inside;
        self.ascend(peak);
        list
    }
}
