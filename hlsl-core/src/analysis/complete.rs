//! What can be written at a position.
//!
//! The word there is replaced by a name of our own, and the checker notes where it looks for that.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::declarations::{DeclId, Syntax};
use super::front::{self, CURSOR, Front};
use super::journal::{Lookup, MacroEvent};
use super::mentions::callee_span;
use super::rename::Edited;
use super::tokens::FileTokens;
use super::{SymbolKind, builtin};
use crate::check::notes::{Declaration, Entity, ScopeId, ScopeKind};
use crate::source::Symbol;
use crate::source::words::*;
use crate::{SourceFile, Unit};

/// The most readings of the cursor's name whose scopes are listed. A template has one for each instance.
const MOST_LOOKUPS: usize = 8;
/// The most tokens of a macro's definition that an item shows.
const MOST_MACRO_TOKENS: usize = 32;

/// What [`complete`] offers.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Completions {
    /// The bytes that an item replaces.
    pub range: Range<usize>,
    /// The nearest first. They are not filtered by what has been typed.
    pub items: Vec<Completion>,
    /// Other items are offered as more is typed, as for a swizzle.
    pub is_incomplete: bool,
    /// In an `#include`, the folders that have been typed, such as `noise/`. The caller lists the files.
    pub include_folder: Option<String>,
}

/// A name that can be written.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// What to write.
    pub name: String,
    /// What it stands for.
    pub kind: SymbolKind,
    /// Its declaration as HLSL, or empty.
    pub detail: String,
    /// The comment at its declaration, or a built-in's description.
    pub documentation: String,
}

impl Completion {
    /// An item without a detail or documentation.
    pub(super) fn new(name: impl Into<String>, kind: SymbolKind) -> Self {
        Self { name: name.into(), kind, detail: String::new(), documentation: String::new() }
    }
}

/// Whether a name can have this character.
pub(super) fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$')
}

/// What can be written at byte `offset` of `file`.
pub fn complete(unit: Unit, file: &SourceFile, offset: usize) -> Completions {
    let text = file.text();
    let Some((before, after)) = text.split_at_checked(offset) else { return Completions::default() };
    if let Some(completions) = in_include(before, after) {
        return completions;
    }
    let start = before.trim_end_matches(is_in_name).len();
    let end = text.len() - after.trim_start_matches(is_in_name).len();
    let typed = &text[start..offset];
    let mut completions = Completions { range: start..offset, ..Completions::default() };

    let marked = file.with_text([&text[..start], CURSOR, &text[end..]].concat());
    let tokens = FileTokens::of(&marked);
    let at = tokens.from(start);
    // It is no token of its own in a comment, a string or a number.
    let is_token =
        tokens.all().get(at).is_some_and(|token| token.span.start as usize == start) && tokens.text(at) == CURSOR;
    if !is_token || typed.starts_with(|first: char| first.is_ascii_digit()) {
        return completions;
    }
    let directive = tokens.directive_of(at);
    if directive.as_ref().is_some_and(|directive| at == directive.start + 1) {
        completions.items = builtin::directives();
        return completions;
    }

    let edited = FxHashMap::from_iter([(file.path().to_owned(), Arc::clone(&marked))]);
    let files = Edited { files: unit.files, edited: &edited };
    let source = files.edited(unit.source);
    front::run(Unit { source: &source, files: &files, ..unit }, |front| {
        let mut list = List { front, completions, seen: FxHashSet::default(), cursor: cursor_offset(front) };
        match directive.map(|directive| (tokens.keyword_of(&directive), at - directive.start)) {
            Some((IF | IFDEF | IFNDEF | ELIF | UNDEF, _)) => list.add_macros(),
            None | Some((DEFINE, 3..)) if front.journal.lookups.is_empty() => list.add_by_tokens(tokens, at),
            None | Some((DEFINE, 3..)) => list.add_lookups(typed),
            Some(_) => {}
        }
        list.completions
    })
}

/// What to complete if the cursor, between `before` and `after`, is in the operand of an `#include`.
fn in_include(before: &str, after: &str) -> Option<Completions> {
    let line = before.rsplit(['\n', '\r']).next()?;
    let operand = line.trim_start().strip_prefix('#')?.trim_start().strip_prefix("include")?.trim_start();
    let typed = operand.strip_prefix(['"', '<']).filter(|typed| !typed.contains(['"', '>']))?;
    let (folder, name) = typed.split_at(typed.rfind(['/', '\\']).map_or(0, |slash| slash + 1));
    let rest = after.find(['"', '>', '/', '\\', '\r', '\n']).unwrap_or(after.len());
    let range = before.len() - name.len()..before.len() + rest;
    Some(Completions { range, include_folder: Some(folder.to_owned()), ..Completions::default() })
}

/// The cursor's offset in the unit. If the compiler does not read that place, all that is declared comes before it.
fn cursor_offset(front: &Front) -> u32 {
    let cursor = front.tokens.iter().find(|token| Some(token.symbol) == front.journal.cursor);
    cursor.map_or(u32::MAX, |cursor| cursor.span.end)
}

/// The items so far, and the names among them.
struct List<'a> {
    front: &'a Front<'a>,
    completions: Completions,
    seen: FxHashSet<String>,
    cursor: u32,
}

impl List<'_> {
    /// Adds those of `items` whose names no nearer one hides.
    fn add(&mut self, items: impl IntoIterator<Item = Completion>) {
        let is_new = |item: &Completion| item.name != CURSOR && self.seen.insert(item.name.clone());
        self.completions.items.extend(items.into_iter().filter(is_new));
    }

    fn add_lookups(&mut self, typed: &str) {
        let front = self.front;
        let scopes = &front.findings.scopes;
        let mut lookups = front.journal.lookups.clone();
        // A template's last reading is the one without arguments, which knows least.
        lookups.dedup();
        lookups.truncate(MOST_LOOKUPS);
        for lookup in lookups {
            match lookup {
                Lookup::Outwards(scope) => self.add_visible(scope),
                Lookup::Within(scope) => {
                    self.add_scopes(&scopes.with_imports(scope), |_| true);
                    if scope == ScopeId::VULKAN {
                        self.add(builtin::vulkan_names(front));
                    }
                }
                Lookup::Member(ty) => {
                    let members = scopes.of_type(ty).map(|scope| scopes.with_imports(scope)).unwrap_or_default();
                    self.add_scopes(&members, |entity| !matches!(entity, Entity::Type(..) | Entity::Template(_)));
                    self.add(builtin::members(front, ty, typed));
                    self.completions.is_incomplete |= ty.is_numeric();
                }
            }
        }
    }

    /// Where the checker has not looked for the cursor's name: it is no symbol's, or the parser has dropped it.
    fn add_by_tokens(&mut self, tokens: FileTokens, at: usize) {
        let front = self.front;
        let is_declared = front.declarations.all.iter().any(|decl| Some(decl.name.symbol) == front.journal.cursor);
        match [3, 2, 1].map(|count| tokens.before(at, count)) {
            [OPEN_BRACKET, VK, COLON_COLON] => self.add(builtin::attributes(Some(""))),
            [_, OPEN_BRACKET, OPEN_BRACKET] => self.add(builtin::attributes(Some("vk::"))),
            [_, _, OPEN_BRACKET] => self.add(builtin::attributes(None)),
            _ if tokens.may_be_semantic(at) => self.add(builtin::semantics()),
            [_, _, DOT | COLON_COLON] => {}
            _ if is_declared => {}
            _ => {
                self.add_locals_before(tokens.all()[at].span.start as usize);
                self.add_visible(ScopeId::GLOBAL);
            }
        }
    }

    /// The locals that are declared before byte `offset`, in the function that has the cursor's name there.
    fn add_locals_before(&mut self, offset: usize) {
        let front = self.front;
        let has_cursor =
            |file: usize| front.sources.file(file).text().get(offset..).is_some_and(|rest| rest.starts_with(CURSOR));
        let Some(body) = front.bodies().filter(|body| body.range.contains(&offset) && has_cursor(body.file)).last()
        else {
            return;
        };
        for (id, decl) in front.declarations.all.entries().rev().filter(|(_, decl)| decl.is_local) {
            if let Some((file, name)) = front.range(decl.name.span)
                && file == body.file
                && (body.range.start..offset).contains(&name.start)
            {
                self.add([self.declared(id, None)]);
            }
        }
    }

    fn add_visible(&mut self, scope: ScopeId) {
        let scopes = &self.front.findings.scopes;
        let visible: Vec<_> = scopes.chain(scope).flat_map(|outer| scopes.with_imports(outer)).collect();
        self.add_scopes(&visible, |_| true);
        self.add_macros();
        self.add(builtin::global_names(self.front));
    }

    /// What `visible` declare, in their order. Only a struct's members can be named before their declarations.
    fn add_scopes(&mut self, visible: &[ScopeId], is_wanted: impl Fn(Entity) -> bool) {
        let front = self.front;
        let scopes = &front.findings.scopes;
        let distances: FxHashMap<ScopeId, usize> = visible.iter().copied().zip(0..visible.len()).rev().collect();
        let is_declared_yet = |declaration: &Declaration| {
            declaration.span.start < self.cursor || matches!(scopes.kind(declaration.scope), ScopeKind::Members(_))
        };
        let mut declarations: Vec<_> =
            scopes.all_declarations().filter(|each| distances.contains_key(&each.scope)).collect();
        declarations.retain(|declaration| is_declared_yet(declaration) && is_wanted(declaration.entity));
        declarations
            .sort_by_key(|declaration| (distances[&declaration.scope], declaration.span.start, declaration.name));
        for &Declaration { name, mut span, entity, .. } in declarations {
            if let Entity::Functions(set) = entity {
                span = callee_span(front, scopes.overloads(set)[0]);
            }
            let text = front.names.text(name);
            let item = match (front.declarations.at(span), entity) {
                _ if !text.chars().all(is_in_name) => continue,
                (Some(id), _) => self.declared(id, Some(entity)),
                (None, Entity::Namespace(_)) => Completion::new(text, SymbolKind::Namespace),
                (None, _) => Completion::new(text, SymbolKind::Field),
            };
            self.add([item]);
        }
    }

    fn declared(&self, id: DeclId, entity: Option<Entity>) -> Completion {
        let front = self.front;
        let decl = &front.declarations.all[id];
        let ty = entity.and_then(|entity| front.type_of(entity));
        Completion {
            detail: if matches!(decl.syntax, Syntax::Forward) { String::new() } else { front.declaration_text(id, ty) },
            documentation: front.comment(id),
            ..Completion::new(front.names.text(decl.name.symbol), decl.kind)
        }
    }

    fn add_macros(&mut self) {
        let front = self.front;
        let mut undefined: FxHashSet<Symbol> = FxHashSet::default();
        for event in front.journal.macros.iter().rev() {
            match event {
                MacroEvent::Undefine(name) if name.span.start < self.cursor => {
                    undefined.insert(name.symbol);
                }
                MacroEvent::Define(tokens)
                    if tokens[0].span.start < self.cursor && !undefined.contains(&tokens[0].symbol) =>
                {
                    self.add([Completion {
                        detail: format!(
                            "#define {}",
                            front.tokens_text(&tokens[..tokens.len().min(MOST_MACRO_TOKENS)])
                        ),
                        documentation: front.sources.doc_comment(tokens[0].span),
                        ..Completion::new(front.names.text(tokens[0].symbol), SymbolKind::Macro)
                    }]);
                }
                _ => {}
            }
        }
    }
}
