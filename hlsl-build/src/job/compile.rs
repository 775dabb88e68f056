//! Compiles one permutation of a job.

use std::path::PathBuf;
use std::sync::Arc;

use hlsl_core::reflect::EntryPoint;
use hlsl_core::{Code, Compilation, Diagnostic, Entry, Module, Options, Select, SourceFile};

use super::stage_name::stage_of;
use super::{Job, Source, program};
use crate::error::{cannot, has_errors, unplaced};
use crate::files::{Store, display};
use crate::permutation::Permutation;
use crate::{DiskFiles, With};

/// The outcome of one permutation.
#[derive(Debug, Default)]
pub(super) struct Compiled {
    /// One for each entry point.
    pub(super) modules: Vec<Module>,
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) inputs: Vec<PathBuf>,
}

/// An open source, ready to be compiled.
pub(super) struct Unit<'a> {
    source: &'a Source,
    file: Arc<SourceFile>,
    files: &'a DiskFiles,
    pub(super) options: Options,
}

/// A module, and the unit that it came from.
pub(super) struct Shader<'a> {
    pub(super) unit: &'a Unit<'a>,
    pub(super) module: Module,
}

impl Shader<'_> {
    pub(super) fn entry(&self) -> &EntryPoint {
        &self.module.reflection.entry_points[0]
    }
}

pub(super) fn compile(job: &Job, permutation: &Permutation<'_>, store: &Arc<Store>) -> Compiled {
    let files: Vec<_> =
        job.sources.iter().map(|source| DiskFiles::sharing(store, source.settings.include_dirs.clone())).collect();
    let mut diagnostics = Vec::new();
    let mut units = Vec::new();
    for (source, files) in job.sources.iter().zip(&files) {
        match Unit::open(source, files, permutation, &job.with) {
            Ok(unit) => units.push(unit),
            Err(error) => diagnostics.push(cannot("read", &source.path, &error)),
        }
    }
    let mut shaders = Vec::new();
    for unit in &units {
        let modules = unit.compile_selected(&mut diagnostics);
        if job.is_program && modules.len() != 1 && !has_errors(&diagnostics) {
            diagnostics.push(program::not_one_stage(&unit.source.path, &modules));
        }
        shaders.extend(modules.into_iter().map(|module| Shader { unit, module }));
    }
    if !has_errors(&diagnostics) {
        program::link(job, &mut shaders, &mut diagnostics);
    }
    let modules = shaders.into_iter().map(|shader| shader.module).collect();
    Compiled { modules, diagnostics, inputs: files.iter().flat_map(DiskFiles::paths_tried).collect() }
}

impl<'a> Unit<'a> {
    fn open(
        source: &'a Source,
        files: &'a DiskFiles,
        permutation: &Permutation<'_>,
        with: &[With],
    ) -> std::io::Result<Self> {
        let file = match &source.inline {
            Some(text) => SourceFile::new(display(&source.path), text),
            None => files.open(&source.path)?,
        };
        let mut options = source.settings.compiler_options(with);
        for choice in &permutation.choices {
            let axis = choice.axis;
            options.defines.retain(|(name, _)| *name != axis.define);
            options.defines.extend(choice.value().map(|value| (axis.define.clone(), value.to_owned())));
        }
        Ok(Self { source, file, files, options })
    }

    pub(super) fn compile(&self, select: &Select) -> Compilation {
        hlsl_core::compile(&self.file, self.files, &self.options, select)
    }

    /// Compiles the entry points that the settings name, or else those that the source shows.
    fn compile_selected(&self, diagnostics: &mut Vec<Diagnostic>) -> Vec<Module> {
        let settings = &self.source.settings;
        let fallback_stage = settings.stage.or_else(|| stage_of(&self.source.path));
        let entries = settings.entries.iter().map(|name| {
            let mut entry = Entry::new(name, settings.stage);
            entry.fallback_stage = fallback_stage;
            entry
        });
        let select = if settings.entries.is_empty() {
            Select::Discover { fallback_stage }
        } else {
            Select::Entries(entries.collect())
        };
        let Compilation { mut modules, diagnostics: found, is_header, .. } = self.compile(&select);
        if !is_header {
            diagnostics.extend(found);
        }
        if let (Some(stage), false) = (settings.stage, modules.is_empty()) {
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
