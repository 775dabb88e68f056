//! Finds what one name stands for across units.
//!
//! Each unit links every name that it reads to a declaration. The links of all units form a graph over places in files,
//! so a header that two shaders read differently has the meanings of both.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::index::{Entry, FileIndex};
use super::tokens::FileTokens;
use super::{Index, Place, SymbolKind, builtin};
use crate::SourceFile;

/// The places where a name is spelled like the one under the cursor, in the units that have been added.
pub struct Usages {
    pub(super) name: String,
    /// The first is the one under the cursor.
    pub(super) nodes: Vec<Node>,
    pub(super) files: Vec<SearchedFile>,
    file_ids: FxHashMap<String, usize>,
    node_ids: FxHashMap<(usize, u32), usize>,
    /// The addresses of the indices in `files`.
    added: FxHashSet<usize>,
}

/// A file that a unit reaches.
pub(super) struct SearchedFile {
    pub file: Arc<SourceFile>,
    /// One for each way in which units read it.
    pub readings: Vec<Arc<FileIndex>>,
    /// The nodes of its tokens.
    nodes: Vec<usize>,
}

impl SearchedFile {
    /// Whether some unit knows what the name at byte `offset` stands for.
    pub fn reads(&self, offset: usize) -> bool {
        self.readings.iter().any(|reading| reading.entries_at(offset as u32).next().is_some())
    }

    /// These bytes of it.
    pub fn place(&self, range: Range<usize>) -> Place {
        Place { file: Arc::clone(&self.file), range }
    }
}

/// One place of the name.
#[derive(Default)]
pub(super) struct Node {
    pub file: usize,
    pub offset: u32,
    /// Its index among the file's tokens. A name in a string, or a pasted one, has none.
    pub token: Option<usize>,
    pub is_pasted: bool,
    /// What units have found it to be. None has if it is in an inactive branch, or depends on a template's argument.
    pub meanings: Vec<Entry>,
    /// The declarations that it stands for.
    pub targets: Vec<usize>,
}

impl Node {
    /// Whether some unit has found it to declare the name.
    pub fn is_declaration(&self) -> bool {
        self.meanings.iter().any(|meaning| meaning.is_declaration)
    }

    /// Whether some unit has found it to stand for something built in.
    pub fn is_builtin(&self) -> bool {
        self.meanings.iter().any(|meaning| meaning.target.is_none())
    }

    fn is_local(&self) -> bool {
        !self.meanings.is_empty() && self.meanings.iter().all(|meaning| meaning.is_local)
    }

    /// Whether some unit has found it to be of one of these kinds.
    pub fn has_kind(&self, kinds: &[SymbolKind]) -> bool {
        self.meanings.iter().any(|meaning| kinds.contains(&meaning.kind))
    }
}

/// The kinds that stand after a dot.
const MEMBERS: [SymbolKind; 2] = [SymbolKind::Field, SymbolKind::Method];

/// The names that no unit has read, and that may stand for the same as those of a group.
pub(super) enum Unread {
    /// These do, since nothing else could be meant.
    Certain(Vec<usize>),
    /// This one may stand for something else.
    Doubtful(usize),
}

impl Usages {
    /// A search for the name at `place`, in no unit yet.
    pub fn new(place: &Place) -> Self {
        let mut usages = Self {
            name: place.file.text().get(place.range.clone()).unwrap_or_default().to_owned(),
            nodes: Vec::new(),
            files: Vec::new(),
            file_ids: FxHashMap::default(),
            node_ids: FxHashMap::default(),
            added: FxHashSet::default(),
        };
        usages.node(0, place.range.start as u32);
        usages.add_file(&place.file);
        usages
    }

    /// Adds what one more unit says.
    pub fn add(&mut self, index: &Index) {
        let ids: Vec<_> = index.files.iter().map(|reading| self.add_file(&reading.file)).collect();
        for (reading, file) in index.files.iter().zip(ids) {
            if !self.added.insert(Arc::as_ptr(reading).addr()) {
                continue;
            }
            self.files[file].readings.push(Arc::clone(reading));
            for node in self.files[file].nodes.clone() {
                for entry in reading.entries_at(self.nodes[node].offset) {
                    self.add_meaning(node, entry, reading);
                }
            }
            for (name, entry) in &reading.pasted {
                if *name != self.name {
                    continue;
                }
                let node = self.node(file, entry.offset);
                self.nodes[node].is_pasted = true;
                self.add_meaning(node, entry, reading);
            }
        }
    }

    /// The paths of the files that declare what the name stands for, as far as is known. Any unit that reaches one
    /// may have more references. There are none for a local, which one unit has all of.
    pub fn declaring_files(&self) -> Vec<&str> {
        let mut shared = self.declarations();
        shared.retain(|&node| !self.nodes[node].is_local());
        self.paths_of(&shared)
    }

    /// The paths of the files that a rename would change, as far as is known. It needs every unit that reaches one.
    pub fn renamed_files(&self) -> Vec<&str> {
        let mut nodes = self.connected();
        if let Unread::Certain(unread) = self.unread(&nodes) {
            nodes.extend(unread);
        }
        self.paths_of(&nodes)
    }

    /// The places that stand for the same as the name under the cursor, in the order of paths and offsets.
    pub fn references(&self, with_declarations: bool) -> Vec<Place> {
        let declarations: FxHashSet<_> = self.declarations().into_iter().collect();
        let refers = |&node: &usize| self.nodes[node].targets.iter().any(|target| declarations.contains(target));
        let mut found: Vec<_> = (0..self.nodes.len()).filter(refers).collect();
        if let Unread::Certain(unread) = self.unread(&found) {
            found.extend(unread);
        }
        found.retain(|&node| with_declarations || !self.nodes[node].is_declaration());
        self.places(&found)
    }

    /// The places of `nodes`, sorted. The predefined macros have none.
    pub(super) fn places(&self, nodes: &[usize]) -> Vec<Place> {
        let mut places: Vec<_> =
            nodes.iter().filter(|&&node| !self.is_predefined(node)).map(|&node| self.place(node)).collect();
        places.sort_by(|one, other| (one.file.path(), one.range.start).cmp(&(other.file.path(), other.range.start)));
        places
    }

    /// A pasted name's place is empty.
    pub(super) fn place(&self, node: usize) -> Place {
        let Node { file, offset, is_pasted, .. } = self.nodes[node];
        let start = offset as usize;
        let end = if is_pasted { start } else { start + self.name.len() };
        self.files[file].place(start..end)
    }

    /// Whether it is in the options' `-D`, or among the compiler's own macros.
    pub(super) fn is_predefined(&self, node: usize) -> bool {
        self.files[self.nodes[node].file].file.path() == crate::preprocess::PREDEFINED_PATH
    }

    fn paths_of(&self, nodes: &[usize]) -> Vec<&str> {
        let files: FxHashSet<_> = nodes.iter().map(|&node| self.nodes[node].file).collect();
        files.into_iter().map(|file| self.files[file].file.path()).collect()
    }

    fn add_file(&mut self, file: &Arc<SourceFile>) -> usize {
        if let Some(&id) = self.file_ids.get(file.path()) {
            return id;
        }
        let id = self.files.len();
        self.file_ids.insert(file.path().to_owned(), id);
        self.files.push(SearchedFile { file: Arc::clone(file), readings: Vec::new(), nodes: Vec::new() });
        if file.path() == crate::preprocess::PREDEFINED_PATH {
            return id;
        }
        let tokens = FileTokens::of(file);
        let mut nodes = Vec::new();
        for at in tokens.named(&self.name) {
            let node = self.node(id, tokens.all()[at].span.start);
            self.nodes[node].token = Some(at);
            nodes.push(node);
        }
        for at in tokens.named(&format!("\"{}\"", self.name)) {
            nodes.push(self.node(id, tokens.all()[at].span.start + 1));
        }
        self.files[id].nodes = nodes;
        id
    }

    fn node(&mut self, file: usize, offset: u32) -> usize {
        *self.node_ids.entry((file, offset)).or_insert_with(|| {
            self.nodes.push(Node { file, offset, ..Node::default() });
            self.nodes.len() - 1
        })
    }

    fn add_meaning(&mut self, node: usize, entry: &Entry, reading: &FileIndex) {
        if !self.nodes[node].meanings.contains(entry) {
            self.nodes[node].meanings.push(*entry);
        }
        if let Some(link) = entry.target
            && let Some(&file) = self.file_ids.get(&reading.paths[link.path as usize])
        {
            let target = self.node(file, link.offset);
            if !self.nodes[node].targets.contains(&target) {
                self.nodes[node].targets.push(target);
            }
        }
    }

    /// The declarations of what the name under the cursor stands for.
    fn declarations(&self) -> Vec<usize> {
        self.reach(self.nodes[0].targets.clone(), Node::is_declaration)
    }

    /// All that has to keep one spelling with the name under the cursor. A use that stands for two things, as in a
    /// template, ties those together.
    pub(super) fn connected(&self) -> Vec<usize> {
        self.reach(vec![0], |node| !node.meanings.iter().all(|meaning| meaning.is_uncertain))
    }

    /// `starts`, and what they lead to by the links, in either direction, of the nodes that `joins`.
    fn reach(&self, starts: Vec<usize>, joins: impl Fn(&Node) -> bool) -> Vec<usize> {
        let mut neighbours = vec![Vec::new(); self.nodes.len()];
        for (id, node) in self.nodes.iter().enumerate().filter(|(_, node)| joins(node)) {
            for &target in &node.targets {
                neighbours[id].push(target);
                neighbours[target].push(id);
            }
        }
        let mut seen: FxHashSet<_> = starts.iter().copied().collect();
        let mut found = starts;
        let mut next = 0;
        while let Some(&node) = found.get(next) {
            found.extend(neighbours[node].iter().filter(|&&neighbour| seen.insert(neighbour)));
            next += 1;
        }
        found
    }

    /// Where code can name what `group` stands for, if that is a local. `None` means anywhere.
    pub(super) fn reach_of_local(&self, group: &[usize]) -> Option<LocalReach> {
        let file = self.nodes[*group.first()?].file;
        let declaration = group.iter().map(|&node| &self.nodes[node]).find(|node| node.is_declaration())?;
        if declaration.file != file || !group.iter().all(|&node| self.nodes[node].is_local()) {
            return None;
        }
        let SearchedFile { file: source, readings, .. } = &self.files[file];
        let tokens = FileTokens::of(source);
        if declaration.has_kind(&[SymbolKind::MacroParameter]) {
            return Some(LocalReach { file, range: 0..0, sees_members: false });
        }
        // A local that a macro's body declares is named wherever the macro is called.
        if tokens.directive_of(declaration.token?).is_some() {
            return None;
        }
        let bodies = readings.iter().flat_map(|reading| &reading.bodies);
        let around = bodies.filter(|body| body.range.contains(&(declaration.offset as usize)));
        let body = around.min_by_key(|body| body.range.len())?;
        // A function may have another head, or another end, in an inactive branch.
        let mut range = body.range.clone();
        for conditional in tokens.conditionals() {
            if body.range.contains(&conditional.start) != body.range.contains(&conditional.end) {
                range = range.start.min(conditional.start)..range.end.max(conditional.end);
            }
        }
        Some(LocalReach { file, range, sees_members: body.sees_members })
    }

    /// Decides about the names that no unit has read, and the calls whose overload is not known.
    pub(super) fn unread(&self, group: &[usize]) -> Unread {
        let members: FxHashSet<_> = group.iter().copied().collect();
        let local = self.reach_of_local(group);
        let is_member = group.iter().any(|&node| self.nodes[node].has_kind(&MEMBERS));
        let is_macro = group.iter().any(|&node| self.nodes[node].has_kind(&[SymbolKind::Macro]));
        let mut unread = Vec::new();
        let mut others = Vec::new();
        for (id, node) in self.nodes.iter().enumerate().filter(|(id, _)| !members.contains(id)) {
            let is_in_reach = local.as_ref().is_none_or(|local| local.has(node));
            let may_be_call = node.meanings.iter().all(|meaning| meaning.is_uncertain)
                && node.targets.iter().any(|target| members.contains(target));
            if may_be_call {
                return Unread::Doubtful(id);
            }
            if !node.meanings.is_empty() {
                others.push(node);
            } else if is_in_reach && node.token.is_some_and(|at| self.tokens(node).may_be_symbol(at)) {
                unread.push(id);
            }
        }
        if group.iter().all(|&node| self.nodes[node].meanings.is_empty()) {
            return Unread::Certain(Vec::new());
        }
        let token_passes = |node: usize, test: fn(FileTokens, usize) -> bool| {
            self.nodes[node].token.is_some_and(|at| test(self.tokens(&self.nodes[node]), at))
        };
        let follows_dot = |&node: &usize| token_passes(node, |tokens, at| tokens.follows_dot(at));
        if !is_macro {
            unread.retain(|&node| !token_passes(node, |tokens, at| tokens.is_register(at)));
            if let Some(&semantic) =
                unread.iter().find(|&&node| token_passes(node, |tokens, at| tokens.may_be_semantic(at)))
            {
                return Unread::Doubtful(semantic);
            }
        }
        // Where an unread name has no dot, it may declare the member that one after a dot stands for.
        let are_all_members = unread.iter().all(follows_dot);
        if !is_member && !is_macro && (are_all_members || local.is_some()) {
            unread.retain(|node| !follows_dot(node));
        }
        let may_be_meant = |other: &&Node| match &local {
            _ if other.has_kind(&[SymbolKind::MacroParameter, SymbolKind::Semantic]) => false,
            Some(local) if other.has_kind(&MEMBERS) => local.sees_members || is_member,
            Some(local) => local.has(other) || !other.is_local(),
            None if are_all_members => other.has_kind(&MEMBERS),
            None => true,
        };
        let is_builtin =
            builtin::is_name(&self.name) || (unread.iter().any(follows_dot) && builtin::is_member(&self.name));
        match unread.first() {
            Some(&first) if is_builtin || others.iter().any(may_be_meant) => Unread::Doubtful(first),
            _ => Unread::Certain(unread),
        }
    }

    /// The tokens of the file that a node is in.
    pub(super) fn tokens(&self, node: &Node) -> FileTokens<'_> {
        FileTokens::of(&self.files[node.file].file)
    }
}

/// The part of a file in which a local can be named.
pub(super) struct LocalReach {
    pub file: usize,
    pub range: Range<usize>,
    sees_members: bool,
}

impl LocalReach {
    fn has(&self, node: &Node) -> bool {
        node.file == self.file && self.range.contains(&(node.offset as usize))
    }
}
