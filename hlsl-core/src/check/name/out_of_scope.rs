//! Finds the declaration of a name that is spelt right, but is not visible where it is used.

use crate::check::Checker;
use crate::check::name::scope::{Entity, Kind, Space};
use crate::source::{Span, Symbol};
use crate::syntax::ast::{Item, Name, TypeExprKind};
use crate::typed::Storage;

impl Checker<'_> {
    /// The declaration that was probably meant, and why the name does not reach it.
    pub fn whereabouts(&self, name: Name, space: Space) -> Option<(Span, String)> {
        let text = self.text(name.symbol);
        let hidden = |(scope, entity, span)| match (self.scopes.kind(scope), entity) {
            (_, Entity::Local(serial, _)) if serial == self.body.serial => {
                Some((span, "this one is visible only in its own block or loop".to_owned()))
            }
            (Kind::Block | Kind::Arguments, _) | (_, Entity::Field { .. }) => None,
            _ => Some((span, format!("this one is called `{}{text}` from here", self.scopes.prefix(scope)))),
        };
        let later = || {
            let span =
                self.declaration_in(&self.ast.items, name.symbol, space).filter(|it| it.start > name.span.start)?;
            Some((span, "it is declared only here, after its use".to_owned()))
        };
        let buffer = || {
            let mut blocks = self.program.globals.iter().filter(|global| global.storage == Storage::Block);
            let span = blocks.find(|block| block.variable.name == name.symbol)?.variable.span;
            Some((span, "this names a buffer, whose members are used by their own names alone".to_owned()))
        };
        self.scopes.declarations(name.symbol, space).into_iter().rev().find_map(hidden).or_else(later).or_else(buffer)
    }

    fn declaration_in(&self, items: &[Item], symbol: Symbol, space: Space) -> Option<Span> {
        let place = |name: Name| (name.symbol == symbol).then_some(name.span);
        items.iter().find_map(|item| match (item, space) {
            (Item::Function(function), Space::Values) if function.owner.is_none() => place(function.name),
            (Item::Variables(variables), Space::Values) | (Item::Typedef(variables), Space::Types) => {
                variables.declarators.iter().find_map(|declarator| place(declarator.name))
            }
            (Item::Variables(variables), Space::Types) => match &self.ast[variables.ty].kind {
                TypeExprKind::Struct(definition) => place(definition.name?),
                TypeExprKind::Enum(definition) => place(definition.name?),
                _ => None,
            },
            (Item::Buffer(buffer), _) => self.declaration_in(&buffer.members, symbol, space),
            (Item::Template(_, item), _) => self.declaration_in(std::slice::from_ref(item), symbol, space),
            _ => None,
        })
    }
}
