//! Turns a build's options and its folder's listing into jobs.

use std::path::Path;

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::{Code, Diagnostic};

use super::walk::{self, Pattern};
use crate::builder::{NamedProgram, Override};
use crate::error::unplaced;
use crate::files::{Store, display, near_miss_help};
use crate::generate::Embedding;
use crate::job::{EntrySearch, Job, Source, split_stage};
use crate::{Build, Error, Record, Settings};

/// A job, and its place in the tree of modules.
#[derive(Clone, Debug)]
pub(crate) struct Planned {
    pub(crate) job: Job,
    /// The folders' names, then the file's without `.hlsl`. They are not identifiers yet.
    pub(crate) names: Vec<String>,
}

impl Planned {
    /// The file or the program, as a message names it.
    pub(super) fn describe(&self) -> String {
        if self.job.is_program {
            format!("the program `{}`", self.names.join("/"))
        } else {
            format!("`{}`", display(&self.job.sources[0].path))
        }
    }
}

/// A job for each shader file under `folder`, then one for each named program.
pub(crate) fn plan(build: &Build, defaults: &Settings, folder: &Path, store: &Store) -> Result<Vec<Planned>, Error> {
    let excluded = build.excluded.iter().map(|pattern| Pattern::new(pattern)).collect_vec();
    let rules = build.overrides.iter().map(FileRule::new).collect_vec();
    let mut planner = Planner { build, defaults, folder, store, rules };
    let mut jobs = Vec::new();
    for file in walk::files(folder, walk::is_shader, &excluded, store)? {
        jobs.push(planner.file(&file));
    }
    let mut errors = build.style.errors();
    for program in &build.programs {
        if is_well_formed(program) {
            jobs.push(planner.program(program));
        } else {
            let help = "a program needs a name such as `sky` or `post/bloom`, and at least one stage".to_owned();
            errors.push(unplaced(Code::BuildOptions, format!("cannot make the program `{}`", program.name), [help]));
        }
    }
    errors.push_all(planner.unmatched_patterns());
    Error::check(errors)?;
    Ok(jobs)
}

/// A job for each header in the folder of `record`, if the whole build exports anything.
pub(super) fn plan_headers(build: &Build, record: &Record, store: &Store) -> Result<Vec<Planned>, Error> {
    let Some(folder) = &record.folder else { return Ok(Vec::new()) };
    if record.defaults.options.exports.is_empty() {
        return Ok(Vec::new());
    }
    let excluded = build.excluded.iter().map(|pattern| Pattern::new(pattern)).collect_vec();
    let rules = build.overrides.iter().map(FileRule::new).collect_vec();
    let mut planner = Planner { build, defaults: &record.defaults, folder, store, rules };
    let mut jobs = Vec::new();
    for file in walk::files(folder, walk::is_header, &excluded, store)? {
        let mut planned = planner.file(&file);
        planned.job.entry_search = EntrySearch::None;
        jobs.push(planned);
    }
    Ok(jobs)
}

/// Whether the program has a stage, and a name that stays under the output folder.
fn is_well_formed(program: &NamedProgram) -> bool {
    let is_plain = |part: &str| !part.is_empty() && !part.starts_with('.') && !part.contains(['\\', ':']);
    !program.stages.is_empty() && program.name.split('/').all(is_plain)
}

/// A call of [`Build::file`], and whether it has applied to any file yet.
struct FileRule<'a> {
    call: &'a Override,
    pattern: Pattern<'a>,
    has_matched: bool,
}

impl<'a> FileRule<'a> {
    fn new(call: &'a Override) -> Self {
        Self { call, pattern: Pattern::new(&call.pattern), has_matched: false }
    }
}

struct Planner<'a> {
    build: &'a Build,
    /// The settings before any rule has changed them.
    defaults: &'a Settings,
    folder: &'a Path,
    store: &'a Store,
    rules: Vec<FileRule<'a>>,
}

impl Planner<'_> {
    fn file(&mut self, file: &Path) -> Planned {
        let folders = file.parent().into_iter().flatten().map(|name| name.to_string_lossy().into_owned());
        let names = folders.chain([walk::module_name(file)]).collect_vec();
        let source = self.source(file);
        self.planned(names, vec![source])
    }

    fn program(&mut self, program: &NamedProgram) -> Planned {
        let names = program.name.split('/').map(str::to_owned).collect_vec();
        let mut sources = Vec::new();
        for stage in &program.stages {
            let (file, entry) = split_stage(stage);
            sources.push(self.source(file).narrowed_to(entry));
        }
        let mut planned = self.planned(names, sources);
        planned.job.is_program = true;
        planned
    }

    /// The file at `file` under the folder, with the build's settings as its rules change them.
    fn source(&mut self, file: &Path) -> Source {
        let mut settings = self.defaults.clone();
        for rule in &mut self.rules {
            if rule.pattern.matches(file) {
                (rule.call.change)(&mut settings);
                rule.has_matched = true;
            }
        }
        Source::new(self.store.relative(&self.folder.join(file)), settings, self.store)
    }

    fn planned(&self, names: Vec<String>, sources: Vec<Source>) -> Planned {
        let job = Job {
            sources,
            is_program: false,
            entry_search: EntrySearch::Own,
            with: self.build.with.clone(),
            style: self.build.style.clone(),
            is_reloadable: self.build.is_reloadable,
            embedding: Embedding::Files { stem: format!("{}/{}", self.build.name, names.join("/")) },
        };
        Planned { job, names }
    }

    /// An error for each rule that has applied to no file.
    fn unmatched_patterns(&self) -> Vec<Diagnostic> {
        let mut errors = Vec::new();
        for rule in self.rules.iter().filter(|rule| !rule.has_matched) {
            let pattern = &rule.call.pattern;
            let message = format!("no shader in `{}` matches `{pattern}`", display(self.folder));
            let guess = near_miss_help(&[self.store.locate(self.folder)], Path::new(pattern));
            errors.push(unplaced(Code::BuildOptions, message, guess));
        }
        errors
    }
}
