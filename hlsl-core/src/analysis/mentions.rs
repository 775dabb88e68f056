//! Joins the journal and the declarations into one list: each name, where it is written, and what it stands for.

use rustc_hash::{FxHashMap, FxHashSet};

use super::declarations::{DeclId, Syntax};
use super::front::{Front, Spot};
use super::journal::{Builtin, MacroEvent, Meaning, Use};
use crate::attribute::Attr;
use crate::check::notes::{Callee, Entity, ScopeId, Space};
use crate::handle::Table;
use crate::source::words::{CLOSE_PAREN, OPEN_PAREN};
use crate::source::{Span, Symbol, Token};
use crate::syntax::ast::{ExprKind, Name};

/// A name in the source. One in a macro's body or in a template has a mention for each time that it is read.
#[derive(Clone, Copy, Debug)]
pub struct Mention {
    pub spot: Spot,
    pub symbol: Symbol,
    pub target: Target,
    pub role: Role,
}

/// What a mention stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    /// With what the checker has made of the declaration here, which differs among a template's instances.
    Declared(DeclId, Option<Entity>),
    /// The macro that the journal's event with this index defines.
    Macro(usize),
    /// A name that a directive tests and the unit has not defined by then, or a macro that is computed.
    UndefinedMacro,
    /// With the name in the macro's list of parameters.
    MacroParameter(Spot),
    Builtin(Builtin),
    /// A member of a built-in struct, or the like.
    Undeclared(Entity),
}

/// What a mention does with its target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Declares,
    Uses,
    /// A call that is wrong, or waits for a template's arguments, has this among several overloads.
    MayCall,
    /// A call of a macro, over these offsets of the unit.
    Expands {
        start: u32,
        end: u32,
    },
}

/// The mentions of a unit, and which of its declarations declare one thing.
pub struct Mentions {
    pub all: Vec<Mention>,
    /// For each declaration, an earlier one of the same thing, or itself.
    earlier: Table<DeclId, DeclId>,
    /// By the first declaration of something, its definition.
    definitions: FxHashMap<DeclId, DeclId>,
    /// Where each declaration's name is written.
    pub spots: Table<DeclId, Option<Spot>>,
}

impl Mentions {
    /// Those of the whole unit.
    pub fn of(front: &Front) -> Self {
        let declarations = &front.declarations.all;
        let mut mentions = Self {
            all: Vec::with_capacity(front.journal.uses.len() + declarations.len() + front.journal.macros.len()),
            earlier: declarations.handles().collect(),
            definitions: FxHashMap::default(),
            spots: declarations.iter().map(|decl| front.spot(decl.name)).collect(),
        };
        mentions.add_uses(front);
        mentions.add_declarations(front);
        mentions.add_functions_of_stages(front);
        mentions.add_macros(front);
        for &name in &front.declarations.semantics {
            mentions.add(front, name, Target::Builtin(Builtin::Semantic), Role::Uses);
        }
        for attribute in &front.declarations.attributes {
            mentions.add(front, attribute.name, Target::Builtin(Builtin::Attribute), Role::Uses);
        }
        mentions
    }

    /// The first declaration of what `id` declares.
    pub fn first(&self, mut id: DeclId) -> DeclId {
        while self.earlier[id] != id {
            id = self.earlier[id];
        }
        id
    }

    /// `id` if it is a definition, or else the definition of what it declares, if there is one.
    pub fn definition(&self, front: &Front, id: DeclId) -> DeclId {
        if front.declarations.all[id].is_definition() {
            return id;
        }
        self.definitions.get(&self.first(id)).copied().unwrap_or(id)
    }

    fn add(&mut self, front: &Front, name: Name, target: Target, role: Role) {
        if let Some(spot) = front.spot(name) {
            self.all.push(Mention { spot, symbol: name.symbol, target, role });
        }
    }

    fn join(&mut self, front: &Front, one: Span, other: Span) {
        if let (Some(one), Some(other)) = (front.declarations.at(one), front.declarations.at(other)) {
            let firsts = [self.first(one), self.first(other)];
            let first = firsts[0].min(firsts[1]);
            for id in [one, other].into_iter().chain(firsts) {
                self.earlier[id] = first;
            }
        }
    }

    fn add_uses(&mut self, front: &Front) {
        let Front { journal, findings, declarations, .. } = front;
        let is_call = |each: &&Use| matches!(each.meaning, Meaning::Called(_));
        let called: FxHashSet<Span> = journal.uses.iter().filter(is_call).map(|each| each.name.span).collect();
        for &Use { name, ref meaning } in &journal.uses {
            let target = match *meaning {
                Meaning::Redeclares(earlier) => {
                    self.join(front, name.span, earlier);
                    continue;
                }
                Meaning::Candidates { .. } if called.contains(&name.span) => continue,
                Meaning::Candidates { is_intrinsic: true, .. } => Target::Builtin(Builtin::Function),
                Meaning::Candidates { ref callees, .. } => {
                    self.add_candidates(front, name, callees);
                    continue;
                }
                Meaning::Declared(declaration) => match (declaration.entity, declarations.at(declaration.span)) {
                    (Entity::Functions(_), _) if called.contains(&name.span) => continue,
                    (Entity::Functions(set), _) => {
                        self.add_candidates(front, name, findings.scopes.overloads(set));
                        continue;
                    }
                    (entity, Some(id)) => Target::Declared(id, Some(entity)),
                    (entity, None) => Target::Undeclared(entity),
                },
                Meaning::Called(function) => {
                    let Some(id) = declarations.at(findings.program[function].span) else { continue };
                    Target::Declared(id, None)
                }
                Meaning::Builtin(builtin) => Target::Builtin(builtin),
            };
            match target {
                Target::Declared(id, _) if is_using(front, name) => {
                    self.join(front, name.span, declarations.all[id].name.span);
                }
                _ => self.add(front, name, target, Role::Uses),
            }
        }
        for each in &findings.program.overrides {
            self.join(front, findings.program[each.method].span, findings.program[each.implementation].span);
        }
    }

    fn add_candidates(&mut self, front: &Front, name: Name, callees: &[Callee]) {
        let role = if callees.len() == 1 { Role::Uses } else { Role::MayCall };
        for &callee in callees {
            let span = callee_span(front, callee);
            if is_using(front, name) {
                self.join(front, name.span, span);
            } else if let Some(id) = front.declarations.at(span) {
                self.add(front, name, Target::Declared(id, None), role);
            }
        }
    }

    fn add_declarations(&mut self, front: &Front) {
        // Of a template's instances, the first has the lowest scope.
        let mut entities = Table::filled(None, self.spots.len());
        for declaration in front.findings.scopes.all_declarations() {
            let scope = crate::handle::Handle::index(declaration.scope);
            if let Some(id) = front.declarations.at(declaration.span)
                && entities[id].is_none_or(|(lowest, _)| scope < lowest)
            {
                entities[id] = Some((scope, declaration.entity));
            }
        }
        for (id, decl) in front.declarations.all.entries() {
            if decl.is_definition() {
                self.definitions.entry(self.first(id)).or_insert(id);
            }
            if let Some(spot) = self.spots[id] {
                let target = Target::Declared(id, entities[id].map(|(_, entity)| entity));
                self.all.push(Mention { spot, symbol: decl.name.symbol, target, role: Role::Declares });
            }
        }
    }

    /// The functions that an effect's pass or a `[patchconstantfunc]` names.
    fn add_functions_of_stages(&mut self, front: &Front) {
        let mut names: Vec<Name> = front.ast.pass_shaders.iter().map(|shader| shader.function).collect();
        for attribute in &front.declarations.attributes {
            if let &[arg] = &attribute.args[..]
                && let ExprKind::String(text) = &front.ast[arg].kind
                && super::builtin::attribute(front.names.text(attribute.name.symbol))
                    .is_some_and(|row| row.kind == Attr::PatchConstantFunc)
                && let Some(symbol) = front.names.find(text)
                && let Span { start, end, origin: 0 } = front.ast[arg].span
            {
                names.push(Name { symbol, span: Span { start: start + 1, end: end - 1, origin: 0 } });
            }
        }
        let scopes = &front.findings.scopes;
        for name in names {
            if let Some(Entity::Functions(set)) = scopes.own(ScopeId::GLOBAL, name.symbol, Space::Values) {
                self.add_candidates(front, name, scopes.overloads(set));
            }
        }
    }

    fn add_macros(&mut self, front: &Front) {
        let mut current = FxHashMap::default();
        let mut by_span = FxHashMap::default();
        let target = |event: Option<&usize>| event.map_or(Target::UndefinedMacro, |&event| Target::Macro(event));
        for (index, event) in front.journal.macros.iter().enumerate() {
            match *event {
                MacroEvent::Define(ref tokens) => {
                    current.insert(tokens[0].symbol, index);
                    by_span.insert(tokens[0].span, index);
                    self.add(front, name_of(tokens[0]), Target::Macro(index), Role::Declares);
                    self.add_macro_parameters(front, tokens);
                }
                MacroEvent::Undefine(name) => {
                    self.add(front, name_of(name), target(current.remove(&name.symbol).as_ref()), Role::Uses);
                }
                MacroEvent::Test(name) => self.add(front, name_of(name), target(current.get(&name.symbol)), Role::Uses),
                MacroEvent::Call { name, definition, end } => {
                    let role =
                        if name.span.origin == 0 { Role::Expands { start: name.span.start, end } } else { Role::Uses };
                    self.add(front, name_of(name), target(by_span.get(&definition)), role);
                }
            }
        }
    }

    fn add_macro_parameters(&mut self, front: &Front, definition: &[Token]) {
        let Some(list) = macro_parameters(definition) else { return };
        let mut spots = FxHashMap::default();
        for (position, &token) in definition.iter().enumerate().skip(2).filter(|(_, token)| token.is_word()) {
            let is_in_list = position < 2 + list.len();
            if is_in_list && let Some(spot) = front.spot(name_of(token)) {
                spots.insert(token.symbol, spot);
            }
            if let Some(&spot) = spots.get(&token.symbol) {
                let role = if is_in_list { Role::Declares } else { Role::Uses };
                self.add(front, name_of(token), Target::MacroParameter(spot), role);
            }
        }
    }
}

/// The tokens between the parentheses of a function-like macro, of which `definition` is all after `#define`.
pub fn macro_parameters(definition: &[Token]) -> Option<&[Token]> {
    let [_, open, rest @ ..] = definition else { return None };
    if !open.is(OPEN_PAREN) || open.spaced {
        return None;
    }
    Some(&rest[..rest.iter().position(|token| token.is(CLOSE_PAREN))?])
}

/// The name in the definition of an overload.
pub fn callee_span(front: &Front, callee: Callee) -> Span {
    match callee {
        Callee::Function(function) => front.findings.program[function].span,
        Callee::Template(template) => front.findings.templates[template],
    }
}

/// Whether `name` ends a `using` declaration, where it is looked up and declared at once.
fn is_using(front: &Front, name: Name) -> bool {
    front.declarations.at(name.span).is_some_and(|id| matches!(front.declarations.all[id].syntax, Syntax::Forward))
}

fn name_of(token: Token) -> Name {
    Name { symbol: token.symbol, span: token.span }
}
