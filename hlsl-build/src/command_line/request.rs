//! What a command line asks for.

use std::path::{Path, PathBuf};

use hlsl_core::reflect::flat;
use hlsl_core::{Entry, Options, Select, Stage};

use super::profile::Profile;

/// The flags of one run, after parsing. An output path of `-` is standard output.
#[derive(Debug, Default)]
pub struct Request {
    pub action: Action,
    pub input: Option<PathBuf>,
    pub include_dirs: Vec<PathBuf>,
    pub profile: Option<Profile>,
    pub entry: Option<String>,
    pub options: Options,
    /// `-Gec`, which decides the dialect together with `-HV`, in either order.
    pub legacy: bool,
    /// `-HV`, as it was written.
    pub language_version: Option<String>,

    pub binary: Option<PathBuf>,
    pub listing: Option<PathBuf>,
    pub c_header: Option<PathBuf>,
    pub c_variable: Option<String>,
    pub preprocessed: Option<PathBuf>,
    pub reflection: Option<PathBuf>,
    pub dump_reflection: bool,
    pub flat: flat::Options,
    pub write_depfile: bool,
    pub depfile: Option<PathBuf>,
    pub depfile_target: Option<PathBuf>,

    pub show_includes: bool,
    /// Where the messages about a file go, in place of standard error.
    pub message_file: Option<PathBuf>,
    pub testing: Testing,
    pub messages: Messages,
}

/// How `--test` runs.
#[derive(Clone, Debug, Default)]
pub struct Testing {
    pub filter: Option<String>,
    pub wave_size: Option<u32>,
    pub steps: Option<u32>,
    /// Checks by name, each with whether it is turned on.
    pub checks: Vec<(String, bool)>,
}

/// The one thing that a run does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Action {
    #[default]
    Compile,
    Preprocess,
    ListDependencies,
    Test,
    Help,
    Version,
}

/// How diagnostics are shown.
#[derive(Clone, Debug, Default)]
pub struct Messages {
    pub format: MessageFormat,
    pub colour: When,
    pub progress: When,
    pub hide_warnings: bool,
}

/// The value of `--message-format`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MessageFormat {
    #[default]
    Human,
    Json,
}

/// The value of `--color` or `--progress`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum When {
    /// Only if standard error is a terminal.
    #[default]
    Auto,
    Always,
    Never,
}

impl Request {
    /// The outputs that are named, the main one first.
    pub fn outputs(&self) -> impl Iterator<Item = &Path> {
        let outputs = [&self.binary, &self.c_header, &self.listing, &self.reflection, &self.preprocessed];
        outputs.into_iter().filter_map(Option::as_deref)
    }

    /// The stage that `-T` names.
    pub fn stage(&self) -> Option<Stage> {
        self.profile.and_then(|profile| profile.stage)
    }

    /// The function that `-E` names, or `main`.
    pub fn entry_name(&self) -> &str {
        self.entry.as_deref().unwrap_or("main")
    }

    /// The entry points that `-T` and `-E` choose.
    pub fn select(&self) -> Select {
        match self.profile {
            Some(Profile { stage: None, .. }) => Select::Library,
            _ => Select::Entries(vec![Entry::new(self.entry_name(), self.stage())]),
        }
    }
}
