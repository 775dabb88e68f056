//! What becomes of the files that nothing includes. That is known only once every shader has been compiled.
//!
//! Such a file has the entry points of the files that it includes, if it declares none. If it is a header, it is
//! checked on its own for what it exports. If it gives nothing at all, it gets a warning.

use hlsl_core::collect::PushAll;
use hlsl_core::{Diagnostic, Warning};
use rustc_hash::FxHashSet;

use super::plan::plan_headers;
use super::{Finished, Planned, clashes, headers};
use crate::files::{FileId, Store, display};
use crate::job::EntrySearch;
use crate::{Build, Error, Record};

/// The files that some job has included.
pub(super) struct Included<'s> {
    files: FxHashSet<FileId>,
    store: &'s Store,
}

impl<'s> Included<'s> {
    /// What the jobs of `finished` have included.
    pub(super) fn by(finished: &[Finished<'_>], store: &'s Store) -> Self {
        Self { files: finished.iter().flat_map(|each| headers::includes(each, store)).collect(), store }
    }

    fn has(&self, planned: &Planned) -> bool {
        planned.job.is_program
            || self.store.load(&planned.job.sources[0].path).is_ok_and(|file| self.files.contains(&file.id))
    }

    /// The jobs to run in a second round: for included entry points, and for the exports of headers.
    pub(super) fn further_jobs(
        &self,
        build: &Build,
        record: &Record,
        finished: &[Finished<'_>],
    ) -> Result<Vec<Planned>, Error> {
        let mut jobs = Vec::new();
        let mut modules = None;
        for each in finished.iter().filter(|each| each.product.includes_more_entries && !self.has(each.planned)) {
            let modules = modules.get_or_insert_with(|| clashes::Modules::of(finished));
            // A new module must not clash with one that the build has without it.
            if each.product.generated.is_some() || modules.claim(each.planned).is_none() {
                let mut planned = each.planned.clone();
                let is_idle = each.product.generated.is_none() && each.product.diagnostics.is_empty();
                planned.job.entry_search = if is_idle { EntrySearch::OnlyIncluded } else { EntrySearch::Included };
                jobs.push(planned);
            }
        }
        jobs.push_all(plan_headers(build, record, self.store)?.into_iter().filter(|header| !self.has(header)));
        Ok(jobs)
    }

    /// Puts the outcomes of the second round in the place of those of the first, or after them.
    pub(super) fn merge<'a>(&self, finished: &mut Vec<Finished<'a>>, further: Vec<Finished<'a>>) {
        for mut each in further {
            let path = &each.planned.job.sources[0].path;
            match finished.iter_mut().find(|first| first.planned.job.sources[0].path == *path) {
                Some(first) if each.planned.job.entry_search.has_included() => {
                    each.was_cached &= first.was_cached;
                    *first = each;
                }
                _ => finished.push(each),
            }
        }
        // An includer exports what a header declares, with the macros that the header is meant to see.
        for each in finished.iter_mut().filter(|each| each.product.header.is_some() && self.has(each.planned)) {
            each.product.header = None;
        }
    }

    /// A warning for each shader file that gives nothing, is not included, and has no other message.
    pub(super) fn warnings(&self, finished: &[Finished<'_>]) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for Finished { planned, product, .. } in finished {
            let source = &planned.job.sources[0];
            let is_idle = product.generated.is_none() && product.header.is_none() && product.diagnostics.is_empty();
            if !is_idle || self.has(planned) || planned.job.entry_search == EntrySearch::None {
                continue;
            }
            let has_tests =
                self.store.load(&source.path).is_ok_and(|file| file.source().text().contains("__HLSL_TEST__"));
            let message = format!("`{}` gives no module, and nothing includes it", display(&source.path));
            if !has_tests && let Some(mut warning) = source.warning(Warning::NoModule, message) {
                warning.help.push(if product.includes_more_entries {
                    "it includes entry points, but its module would have the name of another: rename it".to_owned()
                } else {
                    "name its entry point with `entry`, or `exclude` it, or give a header the extension `.hlsli`"
                        .to_owned()
                });
                warnings.push(warning);
            }
        }
        warnings
    }
}
