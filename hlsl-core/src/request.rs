//! What a caller asks the compiler for.

use std::sync::Arc;

use crate::reflect::StageVariable;
use crate::{Files, Options, SourceFile, Stage};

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
    /// As [`Select::Discover`], but the functions of included files count as the file's own.
    ///
    /// This is for a file that only sets some macros and includes its entry points.
    DiscoverIncluded {
        /// As for [`Select::Discover`].
        fallback_stage: Option<Stage>,
    },
    /// Every function with a `[shader("…")]` attribute, all in one module.
    ///
    /// If there is none, the module has the `export` functions, for a SPIR-V linker, and no entry point.
    Library,
}

impl Select {
    /// The stage that predefined macros report, where there is only one.
    pub(crate) fn stage(&self) -> Option<Stage> {
        match self {
            Self::Entries(entries) => {
                let stage_of = |entry: &Entry| entry.stage.or(entry.fallback_stage);
                let first = stage_of(entries.first()?);
                if entries.iter().all(|entry| stage_of(entry) == first) { first } else { None }
            }
            Self::Discover { fallback_stage } | Self::DiscoverIncluded { fallback_stage } => *fallback_stage,
            Self::Library => None,
        }
    }
}

/// One file of a program, and how to compile it. See [`compile_program`](crate::compile_program).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Unit<'a> {
    /// The file.
    pub source: &'a Arc<SourceFile>,
    /// Supplies the files that it includes.
    pub files: &'a dyn Files,
    /// How to compile it.
    pub options: &'a Options,
    /// Which of its entry points to compile.
    pub select: &'a Select,
    /// If set, only an entry point of this stage is a part of the program. The others are compiled on their own.
    pub stage: Option<Stage>,
    /// Lets all but the first module of each stage be [abridged](crate::Module::is_abridged). Their code is the same,
    /// and a file of many entry points and many declarations takes far less time and memory.
    pub abridges: bool,
}

impl<'a> Unit<'a> {
    /// A unit of which every selected entry point is a part of the program.
    pub fn new(source: &'a Arc<SourceFile>, files: &'a dyn Files, options: &'a Options, select: &'a Select) -> Self {
        Self { source, files, options, select, stage: None, abridges: false }
    }
}
