//! A shader or a header, for a test in Rust.

use std::sync::{Arc, OnceLock};

use hlsl_build::DiskFiles;
use hlsl_core::interpret::{self, Settings};
use hlsl_core::{Options, SourceFile};

use crate::{Arguments, Error, Run, Value};

/// A file with its options. [`shader!`](crate::shader) gives one.
///
/// It is checked when it is first run, and its errors are those of that run. Threads can share it, so one in a
/// `static LazyLock` is checked once for all the cases of a property test.
#[derive(Clone, Debug)]
#[must_use]
pub struct Shader {
    source: Arc<SourceFile>,
    files: Arc<DiskFiles>,
    options: Options,
    settings: Settings,
    checked: OnceLock<Result<interpret::Shader, Error>>,
}

impl Shader {
    /// A shader with the default settings, which has not been checked yet.
    pub(crate) fn new(source: Arc<SourceFile>, files: Arc<DiskFiles>, options: Options) -> Self {
        Self { source, files, options, settings: Settings::default(), checked: OnceLock::new() }
    }

    /// The shader with this text, and the default options. Its includes start from the current folder.
    pub fn from_source(text: impl Into<String>) -> Self {
        Self::new(SourceFile::new("source.hlsl", text), Arc::new(DiskFiles::new(Vec::new())), Options::default())
    }

    /// Defines a macro, in place of any earlier definition of it.
    pub fn define(self, name: &str, value: impl ToString) -> Self {
        self.options(|options| {
            options.defines.retain(|(other, _)| other != name);
            options.defines.push((name.to_owned(), value.to_string()));
        })
    }

    /// Changes the compiler's options.
    pub fn options(mut self, change: impl FnOnce(&mut Options)) -> Self {
        change(&mut self.options);
        Self { checked: OnceLock::new(), ..self }
    }

    /// Sets the wave size and the checks of all its runs.
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Starts a run, which is then given its resources and told what to do.
    pub fn run(&self) -> Run<'_> {
        Run::new(self, self.settings)
    }

    /// Calls a function that needs no resources. This is `self.run().call(function, arguments)`.
    ///
    /// # Errors
    /// If the shader does not compile, the types do not fit, or a check fails.
    pub fn call<R: Value + Default>(&self, function: &str, arguments: impl Arguments) -> Result<R, Error> {
        self.run().call(function, arguments)
    }

    /// The interpreter's form of it. The first call checks it.
    pub(crate) fn checked(&self) -> Result<&interpret::Shader, Error> {
        let check =
            || interpret::Shader::new(&self.source, self.files.clone(), &self.options, None).map_err(Error::new);
        self.checked.get_or_init(check).as_ref().map_err(Clone::clone)
    }
}
