//! The build script's entrance.

use std::fmt;
use std::path::{Path, PathBuf};

use hlsl_core::Diagnostic;
use hlsl_core::collect::{CollectVec, PushAll};

use crate::cargo::Workspace;
use crate::style::TypeStyle;
use crate::{Error, Math, Settings, With, cargo, folder};

const DEFAULT_CACHE_LIMIT: u64 = 256 << 20;

/// Compiles every entry point under `folder` to `$OUT_DIR/shaders/`, and writes `$OUT_DIR/shaders.rs`.
///
/// On an error it shows all diagnostics and ends the process, which fails the Cargo build.
/// This is `Build::new(folder).compile()`.
pub fn compile_dir(folder: impl AsRef<Path>) {
    Build::new(folder).compile();
}

/// A compilation of a folder of shaders, with options.
///
/// ```
/// use hlsl_build::{Build, Target};
///
/// # let project = tempfile::tempdir()?;
/// # let (shaders, out) = (project.path().join("shaders"), project.path().join("out"));
/// # std::fs::create_dir_all(shaders.join("post"))?;
/// # std::fs::write(shaders.join("post/blur.hlsl"), "[numthreads(RADIUS, 1, 1)] void main() {}")?;
/// let output = Build::new(shaders)
///     .target(Target::Vulkan1_2)
///     .shift_registers(true)
///     .file("post/*.hlsl", |file| file.define("RADIUS", 4))
/// #   .out_dir(out)
///     .try_compile()?;
/// assert!(output.rust_file.ends_with("shaders.rs"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Build {
    pub(crate) folder: PathBuf,
    pub(crate) name: String,
    pub(crate) settings: Settings,
    pub(crate) overrides: Vec<Override>,
    pub(crate) excluded: Vec<String>,
    pub(crate) programs: Vec<NamedProgram>,
    pub(crate) with: Vec<With>,
    pub(crate) is_reloadable: bool,
    pub(crate) style: TypeStyle,
    pub(crate) library: Option<String>,
    pub(crate) rust_path: Option<String>,
    pub(crate) requires_shaders: bool,
    base_dir: Option<PathBuf>,
    pub(crate) out_dir: Option<PathBuf>,
    pub(crate) cache_dir: Option<PathBuf>,
    pub(crate) cache_limit: u64,
    pub(crate) threads: Option<usize>,
    pub(crate) progress: Progress,
}

/// The arguments of [`Build::program`].
#[derive(Debug)]
pub(crate) struct NamedProgram {
    pub(crate) name: String,
    /// Each is `file` or `file:entry`.
    pub(crate) stages: Vec<String>,
}

/// What is told how many compilations have ended, and how many there are.
pub(crate) struct Progress(pub(crate) Box<dyn Fn(usize, usize) + Sync>);

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}

/// Changes to the settings of the files that a pattern matches.
pub(crate) struct Override {
    pub(crate) pattern: String,
    pub(crate) change: Box<dyn Fn(&mut Settings) -> &mut Settings>,
}

impl fmt::Debug for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Override").field("pattern", &self.pattern).finish_non_exhaustive()
    }
}

/// What a successful [`Build`] made.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Output {
    /// The generated Rust.
    pub rust_file: PathBuf,
    /// The `.spv` or `.wgsl` files, sorted.
    pub spirv_files: Vec<PathBuf>,
    /// The source files that the cache had no answer for, sorted.
    pub compiled: Vec<PathBuf>,
    /// The warnings, those of cached shaders included.
    pub warnings: Vec<Diagnostic>,
}

impl Build {
    /// A build of the shaders under `folder`. A relative path starts from the crate's folder.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        Self {
            folder: folder.as_ref().to_owned(),
            name: "shaders".to_owned(),
            settings: Settings::default(),
            overrides: Vec::new(),
            excluded: Vec::new(),
            programs: Vec::new(),
            with: Vec::new(),
            is_reloadable: false,
            style: TypeStyle::default(),
            library: None,
            rust_path: None,
            requires_shaders: false,
            base_dir: None,
            out_dir: None,
            cache_dir: None,
            cache_limit: DEFAULT_CACHE_LIMIT,
            threads: None,
            progress: Progress(Box::new(|_, _| {})),
        }
    }

    /// Changes the options of the files that `pattern` matches, after all options of the whole build.
    ///
    /// A pattern is a file or a folder under the shader folder, or a glob such as `post/*.hlsl` or `**/*.frag`.
    /// One that matches nothing is an error.
    pub fn file(&mut self, pattern: &str, change: impl Fn(&mut Settings) -> &mut Settings + 'static) -> &mut Self {
        self.overrides.push(Override { pattern: pattern.to_owned(), change: Box::new(change) });
        self
    }

    /// Leaves out the files that `pattern` matches, as in [`Build::file`]. They can still be included.
    pub fn exclude(&mut self, pattern: &str) -> &mut Self {
        self.excluded.push(pattern.to_owned());
        self
    }

    /// Names stages that run together, each as `file` or `file:entry`, under the shader folder.
    ///
    /// The module `name` gets a module for each stage, with inputs matched to outputs by semantic.
    pub fn program(&mut self, name: &str, stages: impl IntoIterator<Item = impl Into<String>>) -> &mut Self {
        let stages = stages.into_iter().map(Into::into).collect_vec();
        self.programs.push(NamedProgram { name: name.to_owned(), stages });
        self
    }

    /// Generates code for use with other crates.
    pub fn with(&mut self, crates: impl IntoIterator<Item = With>) -> &mut Self {
        self.with.push_all(crates);
        self
    }

    /// The types of the vectors and matrices in generated structs. The crate has to depend on glam or mint.
    pub fn math(&mut self, math: Math) -> &mut Self {
        self.style.math = math;
        self
    }

    /// Derives one more trait for every generated struct and enum, by the macro's path, such as `serde::Serialize`.
    pub fn derive(&mut self, path: &str) -> &mut Self {
        self.style.derives.push(path.to_owned());
        self
    }

    /// Adds `BUILD` and `INTERFACE` to `shaders.rs`, which `watch` of the `hot-reload` feature needs.
    pub fn reloadable(&mut self, on: bool) -> &mut Self {
        self.is_reloadable = on;
        self
    }

    /// Makes it an error if the folder gives no module, in place of an empty `shaders.rs`.
    pub fn require_shaders(&mut self, on: bool) -> &mut Self {
        self.requires_shaders = on;
        self
    }

    /// Lets the crates that depend on this one include the folder's files, as `#include <name/file.hlsli>`.
    ///
    /// The crate's manifest needs a `links` key, without which Cargo passes nothing between build scripts.
    pub fn library(&mut self, name: &str) -> &mut Self {
        self.library = Some(name.to_owned());
        self
    }

    /// Says where a [library](Build::library) includes its `shaders.rs`, such as `noise_hlsl::shaders`.
    ///
    /// Its dependents then use its structs and enums in place of copies, wherever they lay them out alike. The path
    /// starts with the crate's name, and every module on it has to be public.
    pub fn rust_path(&mut self, path: &str) -> &mut Self {
        self.rust_path = Some(path.to_owned());
        self
    }

    /// Writes `<name>.rs` and `<name>/` in place of `shaders.rs` and `shaders/`, for a crate with several builds.
    pub fn name(&mut self, name: &str) -> &mut Self {
        name.clone_into(&mut self.name);
        self
    }

    /// Starts relative paths from `folder` in place of the crate's, for a tool that is not a build script.
    pub fn base_dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.base_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// Writes to `folder` in place of `$OUT_DIR`. Only files that a build has written there are replaced or deleted.
    pub fn out_dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.out_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// Keeps the cache in `folder`, which profiles, checkouts and simultaneous builds can share.
    pub fn cache_dir(&mut self, folder: impl AsRef<Path>) -> &mut Self {
        self.cache_dir = Some(folder.as_ref().to_owned());
        self
    }

    /// The most bytes that [`Build::cache_dir`] holds after a build. The default is 256 MiB.
    pub fn cache_limit(&mut self, bytes: u64) -> &mut Self {
        self.cache_limit = bytes;
        self
    }

    /// The most shaders to compile at once. The default is Cargo's number of jobs.
    pub fn threads(&mut self, count: usize) -> &mut Self {
        self.threads = Some(count);
        self
    }

    /// Calls `report(done, total)` after each compilation, one call at a time. Cached shaders do not count.
    pub fn progress(&mut self, report: impl Fn(usize, usize) + Sync + 'static) -> &mut Self {
        self.progress = Progress(Box::new(report));
        self
    }

    /// Runs the build. On an error it shows all diagnostics and ends the process, which fails the Cargo build.
    pub fn compile(&self) -> Output {
        self.try_compile().unwrap_or_else(|error| cargo::fail(&error))
    }

    /// Runs the build. In a build script, it tells Cargo what to watch and passes warnings on.
    ///
    /// # Errors
    /// With the errors of all files. The outputs are then left as they were.
    pub fn try_compile(&self) -> Result<Output, Error> {
        let mut inputs = cargo::Inputs::default();
        let result = folder::build(self, &mut inputs);
        cargo::watch_inputs(&inputs);
        let output = result.map_err(|error| error.shown_in(Workspace::of_build_script(self.base())))?;
        if !output.warnings.is_empty() {
            cargo::warn(&output.warnings, Workspace::of_build_script(self.base()).as_ref());
        }
        cargo::watch_outputs(&output);
        Ok(output)
    }

    /// The folder that relative paths start from.
    pub(crate) fn base(&self) -> PathBuf {
        match &self.base_dir {
            Some(folder) => cargo::crate_dir().join(folder),
            None => cargo::crate_dir(),
        }
    }
}
