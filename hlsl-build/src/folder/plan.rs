//! Turns a build's options and its folder's listing into jobs.

use std::path::Path;

use super::walk::{self, Pattern, is_hlsl_extension};
use crate::error::unplaced;
use crate::files::{Store, display, near_miss_help};
use crate::generate::Embedding;
use crate::job::{Job, Source, split_stage};
use crate::{Build, Error};

/// A job, and its place in the tree of modules.
pub(crate) struct Planned {
    pub(crate) job: Job,
    /// The folders' names, then the file's without `.hlsl`. They are not identifiers yet.
    pub(crate) names: Vec<String>,
}

pub(crate) fn plan(build: &Build, folder: &Path, store: &Store) -> Result<Vec<Planned>, Error> {
    let excluded: Vec<_> = build.excluded.iter().map(|pattern| Pattern::new(pattern)).collect();
    let patterns: Vec<_> = build.overrides.iter().map(|each| Pattern::new(&each.pattern)).collect();
    let mut unmatched = vec![true; patterns.len()];
    let mut source = |file: &Path| {
        let mut settings = build.settings.clone();
        for (index, _) in patterns.iter().enumerate().filter(|(_, pattern)| pattern.matches(file)) {
            (build.overrides[index].change)(&mut settings);
            unmatched[index] = false;
        }
        Source::new(store.relative(&folder.join(file)), settings, store)
    };
    let planned = |names: Vec<String>, sources, is_program| {
        let embedding = Embedding::Files { stem: format!("{}/{}", build.name, names.join("/")) };
        Planned {
            job: Job { sources, is_program, with: build.with.clone(), is_reloadable: build.is_reloadable, embedding },
            names,
        }
    };

    let (mut jobs, mut errors) = (Vec::new(), Vec::new());
    for file in walk::shaders(folder, &excluded, store)? {
        let keeps_extension =
            !file.extension().is_some_and(|extension| is_hlsl_extension(&extension.to_string_lossy()));
        let stem = if keeps_extension { file.clone() } else { file.with_extension("") };
        let names = stem.iter().map(|name| name.to_string_lossy().into_owned()).collect();
        jobs.push(planned(names, vec![source(&file)], false));
    }
    for (name, stages) in &build.programs {
        let names: Vec<_> = name.split('/').map(str::to_owned).collect();
        if stages.is_empty()
            || names.iter().any(|name| name.is_empty() || name.starts_with('.') || name.contains(['\\', ':']))
        {
            let help = "a program needs a name such as `sky` or `post/bloom`, and at least one stage".to_owned();
            errors.push(unplaced("build-options", format!("cannot make the program `{name}`"), [help]));
            continue;
        }
        let sources = stages.iter().map(|stage| {
            let (file, entry) = split_stage(stage);
            source(file).narrowed_to(entry)
        });
        jobs.push(planned(names, sources.collect(), true));
    }
    for (each, _) in build.overrides.iter().zip(unmatched).filter(|(_, is_unmatched)| *is_unmatched) {
        let message = format!("no shader in `{}` matches `{}`", display(folder), each.pattern);
        errors.push(unplaced(
            "build-options",
            message,
            near_miss_help(&[store.locate(folder)], Path::new(&each.pattern)),
        ));
    }
    Error::check(errors).map(|_| jobs)
}
