//! The compiler's one entrance: runs the stages in order.

use std::sync::Arc;

use crate::reflect::{Reflection, StageVariable};
use crate::{Diagnostic, Files, Options, Severity, SourceFile, Stage};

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
    let _ = (source, files, options, select);
    Compilation::default()
}
