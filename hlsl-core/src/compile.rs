//! The compiler's one entrance: runs the stages in order.

use std::sync::Arc;

use crate::check::Checker;
use crate::diagnostic::Reports;
use crate::lower::{self, Input};
use crate::reflect::{Reflection, StageVariable};
use crate::source::Interner;
use crate::{Diagnostic, Files, Options, Severity, SourceFile, Stage, limits, preprocess, syntax};

/// One entry point to compile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entry {
    /// The function's name.
    pub name: String,
    /// Its stage. `None` takes it from the source, and failing that from [`Entry::fallback_stage`].
    pub stage: Option<Stage>,
    /// The stage where neither [`Entry::stage`] nor the source gives one.
    pub fallback_stage: Option<Stage>,
    /// The outputs of the stage before. Each input then takes the location of the output with its semantic,
    /// and an input that no output feeds is an error.
    pub inputs_from: Option<Vec<StageVariable>>,
}

impl Entry {
    /// The function `name`, as a shader of `stage`.
    pub fn new(name: impl Into<String>, stage: Option<Stage>) -> Self {
        Self { name: name.into(), stage, fallback_stage: None, inputs_from: None }
    }
}

/// Which entry points of a file to compile.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Select {
    /// These, each into a module of its own.
    Entries(Vec<Entry>),
    /// All that the file shows signs of, each into a module of its own. A header gives no module.
    Discover {
        /// The stage of entry points whose source does not give one. With it, `main` needs no other sign.
        fallback_stage: Option<Stage>,
    },
    /// Every function with a `[shader("…")]` attribute, all in one module.
    Library,
}

/// A SPIR-V module and its interface.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Module {
    /// The binary.
    pub words: Vec<u32>,
    /// What a host program has to know to use it.
    pub reflection: Reflection,
}

/// The result of [`compile`].
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Compilation {
    /// The modules, in the order of the request or of the source. Empty if there is any error.
    pub modules: Vec<Module>,
    /// Errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the file was parsed without error and shows no entry point. Only [`Select::Discover`] sets it.
    pub is_header: bool,
}

impl Compilation {
    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error)
    }
}

/// Compiles the selected entry points of `source`, taking the files that it includes from `files`.
pub fn compile(source: &Arc<SourceFile>, files: &dyn Files, options: &Options, select: &Select) -> Compilation {
    compile_observed(source, files, options, select, &mut |_| {})
}

/// [`compile`], for benchmarks. `observer` hears the name of each stage when that stage ends.
#[doc(hidden)]
pub fn compile_observed(
    source: &Arc<SourceFile>,
    files: &dyn Files,
    options: &Options,
    select: &Select,
    observer: &mut (dyn FnMut(&'static str) + Send),
) -> Compilation {
    limits::on_large_stack(|| run_stages(source, files, options, select, observer))
}

fn run_stages(
    source: &Arc<SourceFile>,
    files: &dyn Files,
    options: &Options,
    select: &Select,
    observer: &mut dyn FnMut(&'static str),
) -> Compilation {
    let (mut names, mut reports) = (Interner::new(), Reports::new(options));
    let (tokens, sources) = preprocess::tokens(source, files, options, select.stage(), &mut names, &mut reports);
    observer("preprocess");
    let ast = syntax::parse(tokens, &sources, options, &mut names, &mut reports);
    let is_parsed = !reports.has_errors();
    observer("parse");
    let mut checker = Checker::run(&ast, options, &mut names, &mut reports);
    let is_own = |span| sources.include_chain(span).next().is_none();
    let entries: Vec<_> = match select {
        Select::Entries(entries) => entries.iter().filter_map(|entry| checker.named_entry(entry)).collect(),
        Select::Discover { fallback_stage } => checker.discover(*fallback_stage, is_own),
        Select::Library => checker.library_entries(),
    };
    let is_header = is_parsed && matches!(select, Select::Discover { .. }) && !checker.has_shown_entries();
    let program = checker.finish(&entries, matches!(select, Select::Library));
    observer("check");
    let input =
        Input { program: &program, names: &names, sources: &sources, options, entries: &entries, inputs_from: None };
    let modules = if reports.has_errors() { Vec::new() } else { lower_all(input, select, &mut reports, observer) };
    Compilation { modules, diagnostics: reports.finish(&sources), is_header }
}

impl Select {
    /// The stage that predefined macros report, where there is only one.
    fn stage(&self) -> Option<Stage> {
        match self {
            Self::Entries(entries) => {
                let mut stages = entries.iter().map(|entry| entry.stage.or(entry.fallback_stage));
                stages.next().flatten().filter(|&first| stages.all(|stage| stage == Some(first)))
            }
            Self::Discover { fallback_stage } => *fallback_stage,
            Self::Library => None,
        }
    }
}

/// No module if any has an error.
fn lower_all(
    all: Input,
    select: &Select,
    reports: &mut Reports,
    observer: &mut dyn FnMut(&'static str),
) -> Vec<Module> {
    let size = if matches!(select, Select::Library) { all.entries.len().max(1) } else { 1 };
    let module = |(at, entries): (usize, _)| {
        let inputs_from =
            if let Select::Entries(requests) = select { requests[at].inputs_from.as_deref() } else { None };
        lower::module(Input { entries, inputs_from, ..all }, reports, observer)
    };
    let modules: Vec<_> = all.entries.chunks(size).enumerate().map(module).collect();
    modules.into_iter().collect::<Option<_>>().unwrap_or_default()
}
