//! A compact record of what each name of a unit stands for, which outlasts the unit's trees.

use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHasher};

use super::declarations::Syntax;
use super::front::{self, Front, Spot};
use super::journal::MacroEvent;
use super::mentions::{Mention, Mentions, Role, Target};
use super::{Place, SymbolKind, reachable_files};
use crate::{SourceFile, Unit};

/// The names of one unit.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Index {
    /// The predefined macros, each file that the unit reads, and each that an inactive `#include` names.
    /// Most units read a header alike, so a caller who keeps many can share those that are equal.
    pub files: Vec<Arc<FileIndex>>,
    /// The functions that are entry points, and the resources that the options name.
    pub(super) outside_names: Vec<String>,
}

/// The names of one file, as one unit reads it.
#[derive(Debug)]
pub struct FileIndex {
    pub(super) file: Arc<SourceFile>,
    /// In the order of the file.
    pub(super) entries: Vec<Entry>,
    /// The names that macros paste together, at their calls.
    pub(super) pasted: Vec<(String, Entry)>,
    /// The paths of the files that the entries lead to.
    pub(super) paths: Vec<String>,
    /// The functions and templates, outside which their locals cannot be named.
    pub(super) bodies: Vec<Body>,
    /// The operand of each `#include`, and the path of the file that it means.
    pub(super) includes: Vec<(Range<usize>, String)>,
}

/// One meaning of one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Entry {
    pub offset: u32,
    /// `None` for what is built in.
    pub target: Option<Link>,
    pub kind: SymbolKind,
    pub is_local: bool,
    pub is_declaration: bool,
    /// It may as well be another overload.
    pub is_uncertain: bool,
}

/// The first declaration of something.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Link {
    /// An index of [`FileIndex::paths`].
    pub path: u32,
    pub offset: u32,
}

/// A function or a template.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Body {
    pub range: Range<usize>,
    /// Code in it names members without a dot.
    pub sees_members: bool,
}

/// A [`Body`] with the index of its file.
pub(super) struct BodyInFile {
    pub file: usize,
    pub range: Range<usize>,
    sees_members: bool,
}

impl FileIndex {
    fn empty(file: &Arc<SourceFile>) -> Self {
        Self {
            file: Arc::clone(file),
            entries: Vec::new(),
            pasted: Vec::new(),
            paths: Vec::new(),
            bodies: Vec::new(),
            includes: Vec::new(),
        }
    }

    /// The file.
    pub fn file(&self) -> &Arc<SourceFile> {
        &self.file
    }

    /// The name and kind of each thing that it declares outside functions.
    pub fn symbols(&self) -> impl Iterator<Item = (Place, SymbolKind)> {
        self.entries.iter().filter(|entry| entry.is_declaration && !entry.is_local).map(|entry| {
            let start = entry.offset as usize;
            let rest = self.file.text()[start..].trim_start_matches(super::complete::is_in_name);
            (Place { file: Arc::clone(&self.file), range: start..self.file.text().len() - rest.len() }, entry.kind)
        })
    }

    /// The meanings of the name at `offset`.
    pub(super) fn entries_at(&self, offset: u32) -> impl Iterator<Item = &Entry> {
        let first = self.entries.partition_point(|entry| entry.offset < offset);
        self.entries[first..].iter().take_while(move |entry| entry.offset == offset)
    }
}

impl PartialEq for FileIndex {
    fn eq(&self, other: &Self) -> bool {
        let Self { file, entries, pasted, paths, bodies, includes } = self;
        Arc::ptr_eq(file, &other.file)
            && *entries == other.entries
            && *pasted == other.pasted
            && *paths == other.paths
            && *bodies == other.bodies
            && *includes == other.includes
    }
}

impl Eq for FileIndex {}

impl Hash for FileIndex {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (Arc::as_ptr(&self.file), self.entries.len(), self.pasted.len()).hash(state);
    }
}

/// Indexes the names of `unit`.
pub fn index(unit: Unit) -> Index {
    let mut index = front::run(unit, |front| {
        let mut files: Vec<_> =
            (0..=front.sources.files().len()).map(|file| FileIndex::empty(front.sources.file(file))).collect();
        add_entries(front, &mut files);
        for BodyInFile { file, range, sees_members } in front.bodies() {
            files[file].bodies.push(Body { range, sees_members });
        }
        for include in &front.journal.includes {
            if let Some((file, range)) = front.range(include.span) {
                files[file].includes.push((range, include.file.path().to_owned()));
            }
        }
        let entries = front.entries.iter().map(|entry| front.names.text(front.findings.program[entry.function].name));
        let resources = front.options.image_formats.iter().flat_map(|(path, _)| path.split('.'));
        let outside_names = entries.chain(resources).map(str::to_owned).collect();
        Index { files: files.into_iter().map(Arc::new).collect(), outside_names }
    });
    for file in reachable_files(unit) {
        if index.files.iter().all(|known| known.file.path() != file.path()) {
            index.files.push(Arc::new(FileIndex::empty(&file)));
        }
    }
    index
}

fn add_entries(front: &Front, files: &mut [FileIndex]) {
    let mentions = Mentions::of(front);
    let first_definitions = first_definitions(front, &mentions);
    let mut by_file = vec![Vec::new(); files.len()];
    for mention in &mentions.all {
        by_file[mention.spot.file].push(mention);
    }
    for (file, mut own) in files.iter_mut().zip(by_file) {
        own.sort_by_key(|mention| mention.spot.offset);
        let mut paths = FxHashMap::default();
        for mention in own {
            let Meaning { first, kind, is_local } = meaning(front, &mentions, &first_definitions, mention);
            let target = first.map(|first| {
                let path = *paths.entry(first.file).or_insert_with(|| {
                    file.paths.push(front.sources.file(first.file).path().to_owned());
                    file.paths.len() as u32 - 1
                });
                // Units have different predefined macros, which are told apart by their names alone.
                Link { path, offset: if first.file == front::PREDEFINED { 0 } else { first.offset as u32 } }
            });
            let offset = mention.spot.offset as u32;
            let is_declaration = mention.role == Role::Declares;
            let entry =
                Entry { offset, target, kind, is_local, is_declaration, is_uncertain: mention.role == Role::MayCall };
            if mention.spot.is_pasted {
                file.pasted.push((front.names.text(mention.symbol).to_owned(), entry));
            } else if !ends_with_entry(&file.entries, &entry) {
                file.entries.push(entry);
            }
        }
        file.pasted.dedup();
        file.entries.shrink_to_fit();
    }
}

/// Whether `entry` is among the last of `entries` that have its offset.
fn ends_with_entry(entries: &[Entry], entry: &Entry) -> bool {
    /// Keeps the search short where a name in a macro or a template has very many meanings.
    const MOST_COMPARED: usize = 64;
    let same_offset = entries.iter().rev().take_while(|known| known.offset == entry.offset);
    same_offset.take(MOST_COMPARED).any(|known| known == entry)
}

/// What a mention stands for, in terms that all units share.
struct Meaning {
    first: Option<Spot>,
    kind: SymbolKind,
    is_local: bool,
}

/// Where each macro is first defined, or failing that first tested. All the macros of one name in a unit count as one,
/// since `#ifdef` and `#undef` tie them together.
fn first_definitions(front: &Front, mentions: &Mentions) -> FxHashMap<crate::source::Symbol, Spot> {
    let mut firsts = FxHashMap::default();
    let is_definition =
        |mention: &&Mention| matches!(mention.target, Target::Macro(_)) && mention.role == Role::Declares;
    let is_test = |mention: &&Mention| mention.target == Target::UndefinedMacro;
    for mention in mentions.all.iter().filter(is_definition).chain(mentions.all.iter().filter(is_test)) {
        firsts.entry(mention.symbol).or_insert(mention.spot);
    }
    for event in &front.journal.macros {
        if let MacroEvent::Call { name, definition, .. } = event
            && definition.start == 0
        {
            firsts.remove(&name.symbol);
        }
    }
    firsts
}

fn meaning(
    front: &Front,
    mentions: &Mentions,
    first_definitions: &FxHashMap<crate::source::Symbol, Spot>,
    mention: &Mention,
) -> Meaning {
    match mention.target {
        Target::Declared(id, _) => {
            let decl = &front.declarations.all[mentions.definition(front, id)];
            Meaning { first: mentions.spots[mentions.first(id)], kind: decl.kind, is_local: decl.is_local }
        }
        Target::Macro(_) | Target::UndefinedMacro => {
            Meaning { first: first_definitions.get(&mention.symbol).copied(), kind: SymbolKind::Macro, is_local: false }
        }
        Target::MacroParameter(spot) => Meaning { first: Some(spot), kind: SymbolKind::MacroParameter, is_local: true },
        Target::Builtin(builtin) => Meaning { first: None, kind: builtin.kind(), is_local: false },
        Target::Undeclared(_) => Meaning { first: None, kind: SymbolKind::Field, is_local: false },
    }
}

/// A digest of all that decides what `unit` compiles to, in which the names `aliases` are one: its tokens, which
/// declaration each name means, its entry points and its errors.
pub(super) fn fingerprint(unit: Unit, aliases: [&str; 2]) -> u64 {
    front::run(unit, |front| {
        let mut hasher = FxHasher::default();
        for token in front.tokens {
            let text = front.names.text(token.symbol);
            let text = if aliases.contains(&text.trim_matches('"')) { aliases[0] } else { text };
            text.hash(&mut hasher);
        }
        for mention in Mentions::of(front).all {
            std::mem::discriminant(&mention.target).hash(&mut hasher);
            match mention.target {
                Target::Declared(id, _) => id.hash(&mut hasher),
                Target::Macro(event) => event.hash(&mut hasher),
                Target::Builtin(builtin) => builtin.hash(&mut hasher),
                Target::UndefinedMacro | Target::MacroParameter(_) | Target::Undeclared(_) => {}
            }
        }
        for entry in &front.entries {
            (entry.function, entry.stage, entry.patch_function).hash(&mut hasher);
        }
        front.error_count.hash(&mut hasher);
        hasher.finish()
    })
}

impl Front<'_> {
    /// The functions and templates of all files.
    pub(super) fn bodies(&self) -> impl Iterator<Item = BodyInFile> {
        let has_locals =
            |decl: &&super::declarations::Decl| matches!(decl.syntax, Syntax::Function(_)) || decl.template.is_some();
        self.declarations.all.iter().filter(has_locals).filter_map(|decl| {
            let (file, range) = self.range(decl.extent)?;
            Some(BodyInFile { file, range, sees_members: decl.kind != SymbolKind::Function })
        })
    }
}
