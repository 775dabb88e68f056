//! Plans a rename, and proves it harmless: each unit has to read the same with the new name as with the old.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use super::index::fingerprint;
use super::tokens::FileTokens;
use super::usages::{Node, Unread};
use super::{Index, Place, SymbolKind, Usages, builtin};
use crate::{Files, SourceFile, Unit};

/// Why a name cannot be renamed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Refusal {
    /// A sentence for the user.
    pub message: String,
    /// The place that it is about.
    pub place: Option<Place>,
}

impl Refusal {
    /// A refusal that is about `place`, or about no one place.
    pub(super) fn new(message: String, place: Option<Place>) -> Self {
        Self { message, place }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        match &self.place {
            Some(Place { file, range }) => write!(f, " ({}:{})", file.path(), file.line_at(range.start) + 1),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Refusal {}

/// The edits of a rename. It is safe once each unit that reaches an edited file has passed [`Rename::check`].
pub struct Rename {
    old: String,
    new: String,
    places: Vec<Place>,
    /// By path, with the new name.
    edited: FxHashMap<String, Arc<SourceFile>>,
}

impl Usages {
    /// Refuses a name that no new name could replace, as far as the units so far show.
    ///
    /// # Errors
    /// If it is built in, the options define it, a macro pastes it together, or the compiler does not read it.
    pub fn check_renameable(&self) -> Result<(), Refusal> {
        let name = &self.name;
        let group = self.connected();
        if self.nodes[0].meanings.iter().all(|meaning| meaning.is_uncertain) {
            return Err(Refusal::new(format!("it is not known what `{name}` stands for here"), None));
        }
        for &id in &group {
            let node = &self.nodes[id];
            if self.is_predefined(id) {
                return Err(Refusal::new(format!("the build's options or the compiler define `{name}`"), None));
            } else if node.is_pasted {
                return Err(Refusal::new(format!("a macro builds the name `{name}`"), Some(self.place(id))));
            } else if node.is_builtin() {
                return Err(Refusal::new(format!("`{name}` is built into the language"), Some(self.place(id))));
            }
        }
        if !group.iter().any(|&node| self.nodes[node].is_declaration()) {
            return Err(Refusal::new(format!("no file declares `{name}`"), None));
        }
        Ok(())
    }

    /// The edits that give the name under the cursor the spelling `new`.
    ///
    /// # Errors
    /// As [`Usages::check_renameable`]; if `new` is no name; or if code that no unit reads might change its meaning.
    pub fn rename(&self, new: &str) -> Result<Rename, Refusal> {
        self.check_renameable()?;
        let old = &self.name;
        let spelled = SourceFile::new("", new);
        let is_name = matches!(FileTokens::of(&spelled).all(), [only] if only.is_name() && only.span.start == 0 && only.span.end as usize == new.len());
        if !is_name || new.contains('\\') {
            return Err(Refusal::new(format!("`{new}` cannot be a name"), None));
        }
        let mut group = self.connected();
        let unread = match self.unread(&group) {
            Unread::Certain(unread) => unread,
            Unread::Doubtful(node) => {
                let message = format!(
                    "no shader shows what another `{old}` stands for: it is in an inactive branch, an unused macro or \
                     template, or code with an error"
                );
                return Err(Refusal::new(message, Some(self.place(node))));
            }
        };
        if new != old {
            self.check_unread_clashes(&group, !unread.is_empty(), new)?;
        }
        self.check_unread_macro_calls(&group)?;
        group.extend(unread);
        let places = self.places(&group);
        if let Some(split) = places.iter().find(|place| place.file.text().get(place.range.clone()) != Some(old)) {
            return Err(Refusal::new(format!("a backslash splits `{old}` over two lines"), Some(split.clone())));
        }
        let edited = places.chunk_by(|one, other| one.file.path() == other.file.path());
        let edited = edited.map(|places| (places[0].file.path().to_owned(), with_name(places, new))).collect();
        Ok(Rename { old: old.clone(), new: new.to_owned(), places, edited })
    }

    /// Refuses where the function of a local has a call that no unit reads, of a macro that may name the local.
    fn check_unread_macro_calls(&self, group: &[usize]) -> Result<(), Refusal> {
        let Some(local) = self.reach_of_local(group) else { return Ok(()) };
        let is_left =
            |(id, node): &(usize, &Node)| !group.contains(id) && !node.has_kind(&[SymbolKind::MacroParameter]);
        let left = self.nodes.iter().enumerate().filter(is_left).map(|(_, node)| node);
        let mut macros: Vec<_> = left.filter_map(|node| self.tokens(node).macro_that_names(node.token?)).collect();
        let mut seen = FxHashSet::default();
        while let Some(name) = macros.pop() {
            if !seen.insert(name) {
                continue;
            }
            for (id, searched) in self.files.iter().enumerate() {
                let tokens = FileTokens::of(&searched.file);
                for at in tokens.named(name) {
                    let start = tokens.all()[at].span.start as usize;
                    if id == local.file && local.range.contains(&start) && !searched.reads(start) {
                        let message = format!("`{name}` may name `{}` in code that no shader compiles", self.name);
                        return Err(Refusal::new(message, Some(searched.place(start..start + name.len()))));
                    }
                    macros.extend(tokens.macro_that_names(at));
                }
            }
        }
        Ok(())
    }

    /// What no unit reads cannot be checked afterwards, so there the old name and the new one must not meet.
    fn check_unread_clashes(&self, group: &[usize], has_unread: bool, new: &str) -> Result<(), Refusal> {
        let local = self.reach_of_local(group);
        if has_unread && builtin::is_name(new) {
            return Err(Refusal::new(format!("`{new}` is built into the language"), None));
        }
        for (id, searched) in self.files.iter().enumerate() {
            let tokens = FileTokens::of(&searched.file);
            for at in tokens.named(new).into_iter().filter(|&at| tokens.may_be_symbol(at)) {
                let offset = tokens.all()[at].span.start as usize;
                let is_in_reach = local
                    .as_ref()
                    .is_none_or(|local| id == local.file && local.range.contains(&offset) && !tokens.follows_dot(at));
                let is_read = searched.reads(offset);
                let is_inactive_macro = !is_read && tokens.before(at, 1) == crate::source::words::DEFINE;
                if is_inactive_macro || (is_in_reach && (has_unread || !is_read)) {
                    let message = format!("`{new}` is in use, and may clash in code that no shader compiles");
                    let place = searched.place(offset..offset + new.len());
                    return Err(Refusal::new(message, Some(place)));
                }
            }
        }
        Ok(())
    }
}

/// The file of `places`, with `name` at each.
fn with_name(places: &[Place], name: &str) -> Arc<SourceFile> {
    let file = &places[0].file;
    let mut text = String::with_capacity(file.text().len());
    let mut copied = 0;
    for place in places {
        text += &file.text()[copied..place.range.start];
        text += name;
        copied = place.range.end;
    }
    text += &file.text()[copied..];
    file.with_text(text)
}

impl Rename {
    /// Where to write the new name, in the order of paths and offsets.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Units with the same number read both names alike, so one of them can be checked for all.
    /// That holds only if the caller has shared their equal [`FileIndex`](super::FileIndex)es.
    pub fn likeness(&self, index: &Index) -> u64 {
        let mut hasher = FxHasher::default();
        for reading in &index.files {
            let tokens = FileTokens::of(&reading.file);
            if tokens.has(&self.old)
                || tokens.has(&self.new)
                || reading.pasted.iter().any(|(name, _)| *name == self.new)
            {
                Arc::as_ptr(reading).hash(&mut hasher);
            }
        }
        index.outside_names.contains(&self.old).hash(&mut hasher);
        hasher.finish()
    }

    /// Runs the front end on `unit` before and after the edits.
    ///
    /// # Errors
    /// If it would read differently in any way but the name.
    pub fn check(&self, unit: Unit) -> Result<(), Refusal> {
        let Self { old, new, .. } = self;
        let files = Edited { files: unit.files, edited: &self.edited };
        let source = files.edited(unit.source);
        let renamed = Unit { source: &source, files: &files, ..unit };
        let path = unit.source.path();
        if unit.options.image_formats.iter().any(|(resource, _)| resource.split('.').any(|name| name == old)) {
            return Err(Refusal::new(format!("the options of `{path}` name `{old}`"), None));
        }
        if fingerprint(unit, [old, new]) == fingerprint(renamed, [old, new]) {
            return Ok(());
        }
        let errors = |unit| super::diagnose(unit).diagnostics.into_iter().filter(crate::Diagnostic::is_error);
        let known: Vec<_> = errors(unit).map(|error| error.message).collect();
        let message = match errors(renamed).find(|error| !known.contains(&error.message)) {
            Some(error) => format!("`{new}` would break `{path}`: {}", error.message),
            None => format!(
                "`{new}` would change `{path}`: a name would stand for something else, a macro builds on `{old}`, or an \
                 entry point is known by it"
            ),
        };
        Err(Refusal::new(message, None))
    }
}

/// Some files in place of those with their paths.
pub(super) struct Edited<'a> {
    pub files: &'a dyn Files,
    pub edited: &'a FxHashMap<String, Arc<SourceFile>>,
}

impl Edited<'_> {
    /// What stands for `file`.
    pub fn edited(&self, file: &Arc<SourceFile>) -> Arc<SourceFile> {
        Arc::clone(self.edited.get(file.path()).unwrap_or(file))
    }
}

impl Files for Edited<'_> {
    fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        Ok(self.edited(&self.files.include(name, angled, includers)?))
    }
}
