//! One source of a job, and what the compiler is given for it.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use hlsl_core::collect::CollectVec;
use hlsl_core::{Diagnostic, Entry, Options, Select, Severity, SourceFile, Warning, WarningLevel};

use super::EntrySearch;
use super::stage_name::stage_of;
use crate::files::{Store, display};
use crate::permutation::Permutation;
use crate::{DiskFiles, Settings, With};

/// A file, and how to compile it.
#[derive(Clone, Debug)]
pub(crate) struct Source {
    pub(crate) path: PathBuf,
    /// The text, where it is not on disk.
    pub(crate) inline: Option<String>,
    pub(crate) settings: Settings,
}

impl Source {
    /// The file at `path`. The settings' paths become relative, so that the key does not depend on where the crate is.
    pub(crate) fn new(path: PathBuf, mut settings: Settings, store: &Store) -> Self {
        for folder in &mut settings.include_dirs {
            *folder = store.relative(folder);
        }
        for header in &mut settings.options.forced_includes {
            *header = display(&store.relative(header.as_ref()));
        }
        Self { path, inline: None, settings }
    }

    /// With `entry`, if there is one, in place of the entry points that the settings name.
    pub(crate) fn narrowed_to(mut self, entry: Option<&str>) -> Self {
        if let Some(entry) = entry {
            self.settings.entries = vec![entry.to_owned()];
        }
        self
    }

    /// The files of `store`, searched as the settings say.
    pub(crate) fn files(&self, store: &Arc<Store>) -> DiskFiles {
        DiskFiles::sharing(store, self.settings.include_dirs.clone(), self.settings.libraries.clone())
    }

    /// A warning of the build's at the level that the settings give it, or nothing if they allow it.
    pub(crate) fn warning(&self, kind: Warning, message: String) -> Option<Diagnostic> {
        let name = kind.name();
        let mut warning = Diagnostic::error(name, message, None);
        // Only its own name makes it an error, since the shaders compile.
        let applies = |(setting, level): &&(String, WarningLevel)| {
            setting == name || (*level == WarningLevel::Allow && matches!(setting.as_str(), "all" | "everything"))
        };
        match self.settings.options.warnings.iter().rfind(applies) {
            Some((_, WarningLevel::Allow)) => return None,
            Some((_, WarningLevel::Deny)) => {}
            Some((_, WarningLevel::Warn)) | None => warning.severity = Severity::Warning,
        }
        Some(warning)
    }

    /// Its text.
    pub(crate) fn open(&self, files: &DiskFiles) -> io::Result<Arc<SourceFile>> {
        match &self.inline {
            Some(text) => Ok(SourceFile::new(display(&self.path), text)),
            None => files.open(&self.path),
        }
    }

    /// The compiler's options for one permutation.
    pub(crate) fn options(&self, with: &[With], permutation: &Permutation<'_>) -> Options {
        let mut options = self.settings.compiler_options(with);
        for choice in &permutation.choices {
            let define = &choice.axis.define;
            options.defines.retain(|(name, _)| name != define);
            if let Some(value) = choice.value() {
                options.defines.push((define.clone(), value.to_owned()));
            }
        }
        options
    }

    /// The entry points that the settings name, or else those that `search` finds.
    pub(crate) fn select(&self, search: EntrySearch) -> Select {
        let settings = &self.settings;
        let fallback_stage = settings.stage.or_else(|| stage_of(&self.path));
        match search {
            EntrySearch::None => return Select::Entries(Vec::new()),
            EntrySearch::Own if settings.entries.is_empty() => return Select::Discover { fallback_stage },
            EntrySearch::Included | EntrySearch::OnlyIncluded if settings.entries.is_empty() => {
                return Select::DiscoverIncluded { fallback_stage };
            }
            EntrySearch::Own | EntrySearch::Included | EntrySearch::OnlyIncluded => {}
        }
        let entries = settings.entries.iter().map(|name| {
            let mut entry = Entry::new(name, settings.stage);
            entry.fallback_stage = fallback_stage;
            entry
        });
        Select::Entries(entries.collect_vec())
    }
}
