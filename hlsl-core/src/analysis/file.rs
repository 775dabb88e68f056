//! All that an editor shows of one file while that does not change.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::declarations::{DeclId, Syntax};
use super::describe::Describer;
use super::front::{self, Front, Spot};
use super::mentions::{Mention, Mentions, Role, Target};
use super::tokens::FileTokens;
use super::{Place, Symbol, SymbolKind};
use crate::source::{self, Span};
use crate::{SourceFile, Unit};

/// The most things that one name is said to stand for.
const MOST_MEANINGS: usize = 32;

/// One file, as one shader reads it. All ranges are bytes of that file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Analysis {
    /// In the order of the file. A name that stands for several things, as in a macro's body, is listed for each.
    pub names: Vec<Name>,
    /// What it declares outside functions. A parent comes before its children.
    pub outline: Vec<OutlineItem>,
    /// The offsets of members and the bindings of resources, at their declarations.
    pub hints: Vec<Hint>,
    /// What `#if` and its like skip.
    pub inactive: Vec<Range<usize>>,
}

/// A name in the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Name {
    /// Where it is.
    pub range: Range<usize>,
    /// What it stands for.
    pub symbol: Arc<Symbol>,
    /// It declares that.
    pub is_declaration: bool,
    /// The compiler has not read it, as in an inactive branch, so its meaning is that of a name spelt like it.
    pub is_guess: bool,
    /// What a macro's call is replaced by in the end.
    pub expansion: Option<String>,
}

/// A declaration in the outline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OutlineItem {
    /// Its name.
    pub name: String,
    /// What it declares.
    pub kind: SymbolKind,
    /// Its declaration as HLSL.
    pub detail: String,
    /// The whole declaration.
    pub range: Range<usize>,
    /// Its name, within `range`.
    pub name_range: Range<usize>,
    /// The index of the item that it stands in.
    pub parent: Option<usize>,
}

/// A note that belongs after a declaration.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hint {
    /// The byte after the declaration.
    pub offset: usize,
    /// What is declared there. It has placements or bindings.
    pub symbol: Arc<Symbol>,
}

impl Analysis {
    /// The meanings of the name that has byte `offset`, or ends there.
    pub fn names_at(&self, offset: usize) -> &[Name] {
        let end = self.names.partition_point(|name| name.range.start <= offset);
        match self.names[..end].last() {
            Some(last) if offset <= last.range.end => {
                &self.names[self.names.partition_point(|name| name.range.start < last.range.start)..end]
            }
            _ => &[],
        }
    }
}

/// Analyses `file` as `unit` reads it. The result is empty if `unit` does not read it.
pub fn analyze(unit: Unit, file: &SourceFile) -> Analysis {
    front::run(unit, |front| {
        let Some(file) = front.file_index(file) else { return Analysis::default() };
        let mentions = Mentions::of(front);
        let mut builder = Builder {
            front,
            file,
            mentions: &mentions,
            describer: Describer::new(front, &mentions),
            symbols: FxHashMap::default(),
            analysis: Analysis::default(),
        };
        builder.add_names();
        builder.add_inactive();
        builder.add_guesses();
        builder.add_includes();
        builder.add_outline();
        builder.analysis.names.sort_by_key(|name| name.range.start);
        builder.analysis
    })
}

struct Builder<'a> {
    front: &'a Front<'a>,
    file: usize,
    mentions: &'a Mentions,
    describer: Describer<'a>,
    /// By name, and by declaration if there is one.
    symbols: FxHashMap<(source::Symbol, Option<DeclId>), Vec<Described>>,
    analysis: Analysis,
}

struct Described {
    target: Target,
    symbol: Arc<Symbol>,
}

impl Builder<'_> {
    fn symbol(&mut self, mention: &Mention) -> Arc<Symbol> {
        let known = self.symbols.entry((mention.symbol, mention.declaration())).or_default();
        if let Some(Described { symbol, .. }) =
            known.iter().rev().take(MOST_MEANINGS).find(|known| known.target == mention.target)
        {
            return Arc::clone(symbol);
        }
        let symbol = Arc::new(self.describer.symbol(mention.symbol, mention.target));
        known.push(Described { target: mention.target, symbol: Arc::clone(&symbol) });
        symbol
    }

    fn name(&mut self, mention: &Mention, offset: usize) -> Name {
        Name {
            range: offset..offset + self.front.names.text(mention.symbol).len(),
            symbol: self.symbol(mention),
            is_declaration: mention.role == Role::Declares,
            is_guess: false,
            expansion: None,
        }
    }

    fn add_names(&mut self) {
        let mentions = self.mentions;
        let mut own: Vec<_> = mentions.all.iter().filter(|mention| mention.spot.file == self.file).collect();
        own.sort_by_key(|mention| (mention.spot, mention.role != Role::Declares));
        let mut expanded_until = 0;
        for same_spot in own.chunk_by(|one, other| one.spot == other.spot) {
            let mut distinct: Vec<&Mention> = Vec::new();
            for &mention in same_spot {
                if distinct.len() < MOST_MEANINGS && !distinct.iter().any(|known| known.has_meaning_of(mention)) {
                    distinct.push(mention);
                }
            }
            for mention in distinct {
                let mut name = self.name(mention, mention.spot.offset);
                if name.is_declaration {
                    self.add_hint(mention.spot, &name.symbol);
                }
                // The tokens of a call in another's arguments cannot be told from those of the outer one.
                if let Role::Expands { start, end } = mention.role
                    && name.range.start >= expanded_until
                {
                    expanded_until = name.range.start + (end - start) as usize;
                    name.expansion = self.expansion(start..end);
                }
                if !mention.spot.is_pasted {
                    self.analysis.names.push(name);
                }
            }
        }
    }

    /// The preprocessed tokens that lie in these offsets of the unit. A call in a directive has none.
    fn expansion(&self, call: Range<u32>) -> Option<String> {
        let tokens = self.front.tokens;
        let first = tokens.partition_point(|token| token.span.start < call.start);
        let count = tokens[first..].partition_point(|token| token.span.start < call.end);
        (count > 0).then(|| self.front.tokens_text(&tokens[first..first + count]))
    }

    fn add_hint(&mut self, spot: Spot, symbol: &Arc<Symbol>) {
        let has_hint = !symbol.bindings.is_empty() || symbol.placements.iter().any(|placed| placed.offset.is_some());
        let tokens = FileTokens::of(self.front.sources.file(self.file));
        if has_hint && let Some(offset) = tokens.end_of_declarator(spot.offset) {
            self.analysis.hints.push(Hint { offset, symbol: Arc::clone(symbol) });
        }
    }

    /// A file that is read twice may skip a branch only once.
    fn add_inactive(&mut self) {
        let names = &self.analysis.names;
        for skipped in &self.front.journal.skipped {
            let Some((file, range)) = self.front.range(Span { start: skipped.start, end: skipped.end, origin: 0 })
            else {
                continue;
            };
            let next_name = names.get(names.partition_point(|name| name.range.start < range.start));
            if file == self.file && next_name.is_none_or(|name| name.range.start >= range.end) {
                self.analysis.inactive.push(range);
            }
        }
        self.analysis.inactive.sort_by_key(|range| range.start);
        self.analysis.inactive.dedup_by(|later, earlier| later.start < earlier.end);
    }

    /// Gives a name that was not read the meaning of the local before it, or else of the only other thing of its name.
    fn add_guesses(&mut self) {
        let front = self.front;
        let tokens = FileTokens::of(front.sources.file(self.file));
        let mut unread: FxHashMap<source::Symbol, Vec<usize>> = FxHashMap::default();
        for (at, token) in tokens.all().iter().enumerate() {
            if tokens.may_be_symbol(at)
                && self.analysis.names_at(token.span.start as usize).is_empty()
                && let Some(symbol) = front.names.find(tokens.text(at))
            {
                unread.entry(symbol).or_default().push(at);
            }
        }
        let mut declared: FxHashMap<source::Symbol, Vec<&Mention>> = FxHashMap::default();
        for mention in &self.mentions.all {
            if mention.role == Role::Declares && unread.contains_key(&mention.symbol) {
                declared.entry(mention.symbol).or_default().push(mention);
            }
        }
        let mut bodies: Vec<_> = front.bodies().filter(|body| body.file == self.file).map(|body| body.range).collect();
        bodies.sort_by_key(|body| body.start);
        for (symbol, candidates) in declared {
            let candidates = &candidates[candidates.len().saturating_sub(4 * MOST_MEANINGS)..];
            for &at in &unread[&symbol] {
                let offset = tokens.all()[at].span.start as usize;
                let before = &bodies[..bodies.partition_point(|body| body.start <= offset)];
                let visible = before.last().filter(|body| offset < body.end).map_or(0..0, |body| body.start..offset);
                if let Some(guess) = self.guess(candidates, visible, tokens.follows_dot(at)) {
                    let name = Name { is_guess: true, is_declaration: false, ..self.name(guess, offset) };
                    self.analysis.names.push(name);
                }
            }
        }
    }

    /// `visible` is the part of the function before the name.
    fn guess<'m>(&self, candidates: &[&'m Mention], visible: Range<usize>, is_member: bool) -> Option<&'m Mention> {
        let mut local = None;
        let mut others = Vec::new();
        for &candidate in candidates {
            let decl = candidate.declaration().map(|id| &self.front.declarations.all[id]);
            let declares_member = decl.is_some_and(|decl| matches!(decl.kind, SymbolKind::Field | SymbolKind::Method));
            if declares_member != is_member || matches!(candidate.target, Target::MacroParameter(_)) {
                continue;
            }
            if !decl.is_some_and(|decl| decl.is_local) {
                others.push(candidate);
            } else if candidate.spot.file == self.file && visible.contains(&candidate.spot.offset) {
                local = Some(candidate);
            }
        }
        match others[..] {
            [only] => local.or(Some(only)),
            _ => local,
        }
    }

    fn add_includes(&mut self) {
        for include in &self.front.journal.includes {
            if let Some((file, range)) = self.front.range(include.span)
                && file == self.file
                && include.span.origin == 0
            {
                let definition = Some(Place { file: Arc::clone(&include.file), range: 0..0 });
                let symbol = Symbol { definition, ..Symbol::new(SymbolKind::File, include.file.path().to_owned()) };
                let symbol = Arc::new(symbol);
                self.analysis.names.push(Name {
                    range,
                    symbol,
                    is_declaration: false,
                    is_guess: false,
                    expansion: None,
                });
            }
        }
    }

    fn add_outline(&mut self) {
        let front = self.front;
        let outline = &mut self.analysis.outline;
        let mut positions = FxHashMap::default();
        let mut by_name = FxHashMap::default();
        for (id, decl) in front.declarations.all.entries() {
            let Some((file, name_range)) = front.range(decl.name.span) else { continue };
            if file != self.file || decl.is_local || matches!(decl.syntax, Syntax::Forward) {
                continue;
            }
            // A file that is read twice declares everything twice.
            let position = *by_name.entry((name_range.start, decl.name.symbol)).or_insert(outline.len());
            positions.insert(id, position);
            if position == outline.len() {
                let extent = front.range(decl.extent).map_or(name_range.clone(), |(_, extent)| extent);
                outline.push(OutlineItem {
                    name: front.names.text(decl.name.symbol).to_owned(),
                    kind: decl.kind,
                    detail: front.declaration_text(id, None),
                    range: extent.start.min(name_range.start)..extent.end.max(name_range.end),
                    name_range,
                    parent: decl.parent.and_then(|parent| positions.get(&parent).copied()).filter(|&at| at < position),
                });
            }
        }
        let text = front.sources.file(self.file).text();
        for name in
            self.analysis.names.iter().filter(|name| name.is_declaration && name.symbol.kind == SymbolKind::Macro)
        {
            outline.push(OutlineItem {
                name: text[name.range.clone()].to_owned(),
                kind: SymbolKind::Macro,
                detail: name.symbol.declaration.clone(),
                range: name.range.clone(),
                name_range: name.range.clone(),
                parent: None,
            });
        }
    }
}

impl Mention {
    fn declaration(&self) -> Option<DeclId> {
        if let Target::Declared(id, _) = self.target { Some(id) } else { None }
    }

    /// The instances of one declaration count as one meaning, and so do a member's for any type.
    fn has_meaning_of(&self, other: &Self) -> bool {
        match (self.target, other.target) {
            (Target::Declared(one, _), Target::Declared(another, _)) => one == another,
            (Target::Builtin(_), Target::Builtin(_)) => true,
            (Target::Macro(_) | Target::MacroParameter(_), _) if self.role == Role::Declares => {
                self.symbol == other.symbol
            }
            (one, another) => one == another && self.symbol == other.symbol,
        }
    }
}
