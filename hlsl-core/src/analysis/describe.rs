//! Says what the target of a mention is: its declaration, type, comment, value, layout and binding.

use super::declarations::{DeclId, Syntax};
use super::front::Front;
use super::journal::MacroEvent;
use super::memory::Memory;
use super::mentions::{Mentions, Target};
use super::{Symbol, SymbolKind, builtin};
use crate::check::notes::{Entity, block_type};
use crate::source::{self, Token};
use crate::syntax::ast::{Modifiers, Name};
use crate::typed::{BlockField, Storage, Variable};
use crate::types::TypeId;

/// Makes the [`Symbol`]s of one unit.
pub struct Describer<'a> {
    front: &'a Front<'a>,
    mentions: &'a Mentions,
    memory: Memory<'a>,
}

impl<'a> Describer<'a> {
    /// A describer of the targets of `mentions`.
    pub fn new(front: &'a Front<'a>, mentions: &'a Mentions) -> Self {
        Self { front, mentions, memory: Memory::of(front) }
    }

    /// What `name` is where it stands for `target`.
    pub fn symbol(&self, name: source::Symbol, target: Target) -> Symbol {
        let front = self.front;
        let text = front.names.text(name);
        match target {
            Target::Declared(id, entity) => self.declared(id, entity),
            Target::Macro(event) => match &front.journal.macros[event] {
                MacroEvent::Define(tokens) => self.defined_macro(tokens),
                _ => Symbol::new(SymbolKind::Macro, text.to_owned()),
            },
            Target::UndefinedMacro => Symbol::new(SymbolKind::Macro, text.to_owned()),
            Target::MacroParameter(spot) => Symbol {
                definition: front.place(spot, text.len()),
                ..Symbol::new(SymbolKind::MacroParameter, text.to_owned())
            },
            Target::Builtin(which) => builtin::symbol(front, text, which),
            Target::Undeclared(entity) => {
                let (kind, declaration) = match (entity, front.type_of(entity)) {
                    (Entity::Field { .. }, Some(ty)) => {
                        (SymbolKind::Field, format!("{} {text}", front.findings.program.types.name(ty)))
                    }
                    (Entity::Namespace(_), _) => (SymbolKind::Namespace, format!("namespace {text}")),
                    _ => (SymbolKind::Type, text.to_owned()),
                };
                Symbol { is_builtin: true, ..Symbol::new(kind, declaration) }
            }
        }
    }

    fn defined_macro(&self, tokens: &[Token]) -> Symbol {
        let front = self.front;
        let Token { symbol, span, .. } = tokens[0];
        let definition =
            front.spot(Name { symbol, span }).and_then(|spot| front.place(spot, front.names.text(symbol).len()));
        Symbol {
            definition,
            documentation: front.sources.doc_comment(span),
            ..Symbol::new(SymbolKind::Macro, format!("#define {}", front.tokens_text(tokens)))
        }
    }

    fn declared(&self, mentioned: DeclId, entity: Option<Entity>) -> Symbol {
        let front = self.front;
        let id = self.mentions.definition(front, mentioned);
        let decl = &front.declarations.all[id];
        // What the checker knows of a template's parameter is the argument of one instance.
        let entity = if decl.kind == SymbolKind::TemplateParameter { None } else { entity };
        let ty = entity.and_then(|entity| front.type_of(entity));

        let mut symbol = Symbol::new(decl.kind, front.declaration_text(id, ty));
        let length = front.names.text(decl.name.symbol).len();
        symbol.definition = self.mentions.spots[id].and_then(|spot| front.place(spot, length));
        let mut comments = [id, self.mentions.first(id)].into_iter().map(|id| front.comment(id));
        symbol.documentation = comments.find(|comment| !comment.is_empty()).unwrap_or_default();
        symbol.bindings = self.memory.bindings(decl.name.span);
        symbol.is_constant = decl.kind == SymbolKind::Enumerator;
        if let Syntax::Variable(base, declarator) = decl.syntax {
            symbol.is_constant = front.ast[base].modifiers.has(Modifiers::CONST);
            let is_spelled_out = |ty: TypeId| {
                let types = &front.findings.program.types;
                declarator.dimensions.is_empty()
                    && types.name(ty) == front.base_type_text(base, decl.name.span, Some(ty))
            };
            symbol.resolved_type = ty.filter(|&ty| !is_spelled_out(ty)).map(|ty| front.findings.program.types.name(ty));
        }
        if let Some(entity) = entity {
            self.add_value_and_placements(&mut symbol, entity);
        }
        if let Syntax::Buffer(_) = decl.syntax {
            let program = &front.findings.program;
            let mut blocks = program.globals.entries().filter(|(_, global)| global.storage == Storage::Block);
            if let Some((block, _)) = blocks.find(|(_, global)| global.variable.span == decl.name.span) {
                symbol.placements = self.memory.of_struct(block_type(program, block));
            }
        }
        symbol
    }

    fn add_value_and_placements(&self, symbol: &mut Symbol, entity: Entity) {
        let front = self.front;
        let program = &front.findings.program;
        if let Some(Variable { ty, constant: Some(scalars), .. }) = front.variable(entity) {
            symbol.value = Some(front.value_text(*ty, scalars));
        }
        match entity {
            Entity::Constant(ty, bits) => symbol.value = Some(front.value_text(ty, &[bits])),
            Entity::Field { owner, index, bitfield } => {
                symbol.placements = self.memory.of_field(owner, index, bitfield)
            }
            Entity::Type(ty, _) => symbol.placements = self.memory.of_struct(ty),
            Entity::Global(global) => {
                if let Storage::Uniform(Some(BlockField { block, index })) = program[global].storage {
                    symbol.placements = self.memory.of_field(block_type(program, block), index, None);
                    symbol.bindings.extend(self.memory.bindings(program[block].variable.span));
                }
            }
            _ => {}
        }
    }
}

impl Front<'_> {
    /// The type of a value, or the type that a name is. `None` if it is not known.
    pub fn type_of(&self, entity: Entity) -> Option<TypeId> {
        let ty = match entity {
            Entity::Constant(ty, _) | Entity::Type(ty, _) => ty,
            Entity::Field { owner, index, bitfield } => {
                let field = &self.findings.program.types.fields(owner)[index as usize];
                bitfield.map_or(field.ty, |bitfield| field.bitfields[bitfield as usize].ty)
            }
            _ => self.variable(entity)?.ty,
        };
        (!ty.is_error()).then_some(ty)
    }

    /// The comment at a declaration. That above a line is the function's, not its parameters'.
    pub fn comment(&self, id: DeclId) -> String {
        let decl = &self.declarations.all[id];
        let line = |name: Name| self.sources.line(name.span.start);
        if decl.is_local
            && self.declarations.parents(id).next().is_some_and(|parent| line(parent.name) == line(decl.name))
        {
            return String::new();
        }
        self.sources.doc_comment(decl.name.span)
    }

    fn variable(&self, entity: Entity) -> Option<&Variable> {
        let program = &self.findings.program;
        match entity {
            Entity::Local(function, local) => program[function].locals.get(local.0 as usize),
            Entity::Global(global) => Some(&program[global].variable),
            _ => None,
        }
    }
}
