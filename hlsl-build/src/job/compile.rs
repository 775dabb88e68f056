//! Compiles one permutation of a job.

use std::path::PathBuf;
use std::sync::Arc;

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::reflect::Declarations;
use hlsl_core::{Batch, Code, Compilation, Diagnostic, Files, Module, Options, Select, SourceFile, Stage, Target};

use super::included_entries::{self, IncludedEntries};
use super::{EntrySearch, Job, Source, program};
use crate::error::{cannot, has_errors, unplaced};
use crate::files::{Store, display};
use crate::permutation::Permutation;
use crate::{DiskFiles, With};

/// The outcome of one permutation.
#[derive(Debug, Default)]
pub(crate) struct Compiled {
    /// One for each entry point.
    pub(super) modules: Vec<Module>,
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(super) inputs: Vec<PathBuf>,
    /// One for each source.
    pub(super) declarations: Vec<Declarations>,
    pub(super) includes_more_entries: bool,
    /// What comes of those, if the job asks for them.
    pub(super) included: Option<Box<IncludedEntries>>,
}

/// An open source, ready to be compiled.
struct Unit<'a> {
    source: &'a Source,
    file: Arc<SourceFile>,
    files: &'a dyn Files,
    options: Options,
    select: Select,
    /// Whether the first module of each stage is sure to be kept, so that it can describe the file for the others.
    abridges: bool,
}

/// A module, and what it was compiled for.
pub(super) struct Shader {
    pub(super) module: Module,
    pub(super) target: Target,
}

impl Shader {
    /// The stage of its one entry point.
    pub(super) fn stage(&self) -> Stage {
        self.module.reflection.entry_points[0].stage
    }
}

/// Compiles a job's sources with one permutation's defines, and checks that their shaders fit together.
pub(super) fn compile(job: &Job, permutation: &Permutation<'_>, store: &Arc<Store>, batch: &mut Batch<'_>) -> Compiled {
    if job.entry_search == EntrySearch::OnlyIncluded
        && let Some(compiled) = included_entries::compile_alone(job, permutation, store, batch)
    {
        return compiled;
    }
    let search = if job.entry_search == EntrySearch::None { EntrySearch::None } else { EntrySearch::Own };
    let mut compiled = compile_with(job, search, permutation, store, batch);
    if job.entry_search.has_included() && compiled.includes_more_entries {
        compiled.included = Some(Box::new(included_entries::compile(job, permutation, &compiled, store, batch)));
    }
    compiled
}

/// As [`compile`], for just the entry points that `search` finds.
pub(super) fn compile_with(
    job: &Job,
    search: EntrySearch,
    permutation: &Permutation<'_>,
    store: &Arc<Store>,
    batch: &mut Batch<'_>,
) -> Compiled {
    let files = job.sources.iter().map(|source| source.files(store)).collect_vec();
    let opened = job.sources.iter().zip(&files).map(|(source, files)| Opened { file: source.open(files), files });
    let mut compiled = compile_opened(job, search, permutation, opened.collect_vec(), batch);
    compiled.inputs = files.iter().flat_map(DiskFiles::paths_tried).collect_vec();
    compiled
}

/// A source's text, and what supplies its includes.
pub(crate) struct Opened<'a> {
    pub(crate) file: std::io::Result<Arc<SourceFile>>,
    pub(crate) files: &'a dyn Files,
}

/// As [`compile_with`], from `opened`, which has one for each of the job's sources.
pub(crate) fn compile_opened(
    job: &Job,
    search: EntrySearch,
    permutation: &Permutation<'_>,
    opened: Vec<Opened<'_>>,
    batch: &mut Batch<'_>,
) -> Compiled {
    let mut diagnostics = Vec::new();
    let mut units = Vec::new();
    for (source, opened) in job.sources.iter().zip(opened) {
        match Unit::open(source, opened, permutation, &job.with, search) {
            Ok(unit) => units.push(unit),
            Err(error) => diagnostics.push(cannot("read", &source.path, &error)),
        }
    }

    let matches_stages = job.is_program || job.sources.iter().all(|source| !source.settings.separate_stages);
    let mut broken_pipeline = None;
    let compilations = if matches_stages {
        let program = batch.compile_program(&units.iter().map(Unit::as_request).collect_vec());
        broken_pipeline = program.broken_pipeline;
        program.units
    } else {
        units.iter().map(|unit| batch.compile(unit.as_request())).collect_vec()
    };

    let mut shaders = Vec::new();
    let mut declarations = Vec::new();
    let mut includes_more_entries = false;
    for (unit, mut compilation) in units.iter().zip(compilations) {
        declarations.push(std::mem::take(&mut compilation.declarations));
        includes_more_entries |= compilation.includes_more_entries && !job.is_program;
        let modules = unit.take_modules(compilation, &mut diagnostics);
        if job.is_program && modules.len() != 1 && !has_errors(&diagnostics) {
            diagnostics.push(program::not_one_stage(&unit.source.path, &modules));
        }
        shaders.push_all(modules.into_iter().map(|module| Shader { module, target: unit.options.target }));
    }
    if !has_errors(&diagnostics) {
        match broken_pipeline {
            Some(error) if job.is_program => diagnostics.push(error),
            _ => program::check_bindings(job, &shaders, matches_stages && broken_pipeline.is_none(), &mut diagnostics),
        }
    }
    let mut modules = shaders.into_iter().map(|shader| shader.module).collect_vec();
    if With::Bevy.is_in(&job.with) {
        modules.iter_mut().for_each(adapt_to_bevy);
    }
    Compiled { modules, diagnostics, inputs: Vec::new(), declarations, includes_more_entries, included: None }
}

/// Bevy's naga 29 has these extensions without a directive, and refuses the one that naga 31 needs.
fn adapt_to_bevy(module: &mut Module) {
    if let Some(text) = &mut module.wgsl {
        for directive in ["enable wgpu_binding_array;\n", "enable wgpu_f64;\n"] {
            *text = text.replacen(directive, "", 1);
        }
    }
}

impl<'a> Unit<'a> {
    fn open(
        source: &'a Source,
        Opened { file, files }: Opened<'a>,
        permutation: &Permutation<'_>,
        with: &[With],
        search: EntrySearch,
    ) -> std::io::Result<Self> {
        let file = file?;
        let options = source.options(with, permutation);
        Ok(Self { source, file, files, options, select: source.select(search), abridges: search == EntrySearch::Own })
    }

    fn as_request(&self) -> hlsl_core::Unit<'_> {
        let mut request = hlsl_core::Unit::new(&self.file, self.files, &self.options, &self.select);
        request.stage = self.source.settings.stage;
        request.abridges = self.abridges;
        request
    }

    /// The modules that the settings want of this unit's compilation.
    fn take_modules(&self, compilation: Compilation, diagnostics: &mut Vec<Diagnostic>) -> Vec<Module> {
        let Compilation { mut modules, diagnostics: found, is_header, .. } = compilation;
        // A header is checked on its own only for what it exports. Its includers report what is wrong with it.
        if !is_header && self.select != Select::Entries(Vec::new()) {
            diagnostics.push_all(found);
        }
        if let Some(stage) = self.source.settings.stage
            && !modules.is_empty()
        {
            let names = program::list(&modules);
            modules.retain(|module| module.reflection.entry_points[0].stage == stage);
            if modules.is_empty() {
                let message = format!("`{}` has no {} shader", display(&self.source.path), stage.name());
                diagnostics.push(unplaced(Code::NoEntryPoint, message, [format!("its entry points are {names}")]));
            }
        }
        modules
    }
}
