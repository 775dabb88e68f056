//! Finds the declaration of a name that is spelt right, but is not visible where it is used.

use crate::check::name::scope::{Entity, Kind, ScopeId, Scopes, Space};
use crate::source::{Span, Symbol};
use crate::syntax::ast::{Ast, Item, Name, TypeExprKind};
use crate::typed::{FunctionId, Program, Storage};

/// The declaration that was probably meant.
pub struct OutOfScope {
    pub span: Span,
    /// Why the name does not reach it.
    pub reason: String,
}

/// A declaration of `name`, spelt `text`, in another scope. The name is used in `scope`, and in `function`.
pub fn in_other_scope(
    scopes: &Scopes,
    scope: ScopeId,
    function: Option<FunctionId>,
    name: Symbol,
    text: &str,
    space: Space,
) -> Option<OutOfScope> {
    for declaration in scopes.declarations(name, space).into_iter().rev() {
        let reason = match (scopes.kind(declaration.scope), declaration.entity) {
            (_, Entity::Local(owner, _)) if Some(owner) == function => {
                "this one is visible only in its own block or loop".to_owned()
            }
            (Kind::Block | Kind::Arguments, _) | (_, Entity::Field { .. }) => continue,
            _ if scopes.comes_late(&declaration, scope) => "it is declared only here, after the template".to_owned(),
            _ => format!("this one is called `{}{text}` from here", scopes.prefix(declaration.scope)),
        };
        return Some(OutOfScope { span: declaration.span, reason });
    }
    None
}

/// A global declaration of `name` that comes after this use of it.
pub fn declared_later(ast: &Ast, name: Name, space: Space) -> Option<OutOfScope> {
    let span = ast.items.iter().find_map(|item| declaration_in(ast, item, name.symbol, space))?;
    let reason = "it is declared only here, after its use".to_owned();
    (span.start > name.span.start).then_some(OutOfScope { span, reason })
}

/// A `cbuffer` or a `tbuffer` called `name`.
pub fn buffer(program: &Program, name: Symbol) -> Option<OutOfScope> {
    let block =
        program.globals.iter().find(|global| global.storage == Storage::Block && global.variable.name == name)?;
    let reason = "this names a buffer, whose members are used by their own names alone".to_owned();
    Some(OutOfScope { span: block.variable.span, reason })
}

fn declaration_in(ast: &Ast, item: &Item, symbol: Symbol, space: Space) -> Option<Span> {
    let span_if_same = |name: Name| (name.symbol == symbol).then_some(name.span);
    match (item, space) {
        (Item::Function(function), Space::Values) if function.owner.is_none() => span_if_same(function.name),
        (Item::Variables(variables), Space::Values) | (Item::Typedef(variables), Space::Types) => {
            variables.declarators.iter().find_map(|declarator| span_if_same(declarator.name))
        }
        (Item::Variables(variables), Space::Types) => match &ast[variables.ty].kind {
            TypeExprKind::Struct(definition) => span_if_same(definition.name?),
            TypeExprKind::Enum(definition) => span_if_same(definition.name?),
            _ => None,
        },
        (Item::Buffer(buffer), _) => buffer.members.iter().find_map(|item| declaration_in(ast, item, symbol, space)),
        (Item::Template(_, item), _) => declaration_in(ast, item, symbol, space),
        _ => None,
    }
}
