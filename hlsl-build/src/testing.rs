//! Finds and runs the `[test]` functions of shaders, for `hlslc --test` and `hlsl-test`. It is not a stable interface.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_core::interpret::{Resources, Settings, Shader, TEST_MACRO};
use hlsl_core::{Code, Diagnostic, Select};

use crate::error::{cannot, unplaced};
use crate::files::Store;
use crate::folder::walk;
use crate::{Build, DiskFiles, Error, Record, RecordedShader};

/// The record of the build that has `path`, a file or a folder. Without one, that of a build with the default options.
///
/// # Errors
/// If a record cannot be read, or the folder cannot be listed.
pub fn record_for(crate_dir: &Path, out_dir: Option<&Path>, path: &Path) -> Result<Record, Error> {
    let path = crate_dir.join(path);
    let canonical = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut records = match out_dir {
        Some(out_dir) => Record::in_out_dir(out_dir)?,
        None => Vec::new(),
    };
    let has_path =
        |record: &Record| record.folder().is_some_and(|folder| canonical(&path).starts_with(canonical(&folder)));
    match records.iter().position(has_path) {
        Some(index) => Ok(records.swap_remove(index)),
        // Tests in a folder of their own include the shaders of the build, and need its options.
        None if records.len() == 1 => Ok(records.swap_remove(0)),
        None => {
            let folder = if path.is_file() { path.parent().unwrap_or(crate_dir) } else { &path };
            Build::new(folder).base_dir(crate_dir).record()
        }
    }
}

/// A Rust identifier for a file's or a function's name.
pub fn identifier(name: &str) -> String {
    crate::generate::identifier(name)
}

/// The shaders and headers under `folder`, from there, sorted.
///
/// # Errors
/// If it cannot be listed.
pub fn sources(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    walk::files(folder, |path| walk::is_shader(path) || walk::is_header(path), &[], &Store::default())
}

/// A file in one of its permutations.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The permutation's defines. Empty if the file has no others.
    pub permutation: String,
    /// The file, ready to run.
    pub shader: Shader,
}

/// Checks each permutation of a file.
///
/// # Errors
/// With the diagnostics of the first that does not compile.
pub fn load(recorded: &RecordedShader) -> Result<Vec<Loaded>, Vec<Diagnostic>> {
    load_with(recorded, &Arc::new(recorded.files()))
}

fn load_with(recorded: &RecordedShader, files: &Arc<DiskFiles>) -> Result<Vec<Loaded>, Vec<Diagnostic>> {
    let source =
        recorded.open(files).map_err(|why| vec![cannot("read", &recorded.path().unwrap_or_default(), &why)])?;
    let stage = match recorded.select() {
        Select::Discover { fallback_stage } => fallback_stage,
        Select::Entries(entries) => entries.first().and_then(|entry| entry.stage.or(entry.fallback_stage)),
        _ => None,
    };
    let mut loaded = Vec::new();
    for permutation in recorded.permutations() {
        let shader = Shader::new(&source, files.clone(), &permutation.options, stage)?;
        loaded.push(Loaded { permutation: permutation.description, shader });
    }
    Ok(loaded)
}

/// How a test has ended.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// What `printf` has printed.
    pub printed: String,
    /// Its fault, or a warning, or nothing.
    pub diagnostics: Vec<Diagnostic>,
}

/// Runs the test `name` in each permutation that has it, until it fails in one.
pub fn run(permutations: &[Loaded], name: &str, settings: Settings) -> Outcome {
    let mut outcome = Outcome::default();
    // For each permutation that has run the test, its warning if it has one.
    let mut warnings = Vec::new();
    for Loaded { permutation, shader } in permutations {
        let Some(test) = shader.tests().iter().find(|test| test.name == name) else { continue };
        let mut resources = Resources::default();
        let mut runner = shader.runner(&mut resources, settings);
        let ended = runner.test(test);
        outcome.printed += runner.printed();
        match ended {
            Ok(warning) => warnings.push(warning),
            Err(mut fault) => {
                if !permutation.is_empty() {
                    fault.help.push(format!("this is with {permutation}"));
                }
                outcome.diagnostics.push(*fault);
                return outcome;
            }
        }
    }
    if warnings.is_empty() {
        outcome.diagnostics.push(unplaced(Code::TestSetup, format!("there is no test called `{name}`"), []));
    } else if warnings.iter().all(Option::is_some) {
        // A test may have something to assert in only some permutations, so it is warned of only if all warn.
        outcome.diagnostics.extend(warnings.swap_remove(0));
    }
    outcome
}

/// The names of the tests that a file declares or includes in any permutation, each with the file that declares it.
pub fn test_names(permutations: &[Loaded]) -> Vec<(String, PathBuf)> {
    let mut names: Vec<(String, PathBuf)> = Vec::new();
    for test in permutations.iter().flat_map(|loaded| loaded.shader.tests()) {
        if names.iter().all(|(name, _)| *name != test.name) {
            names.push((test.name.clone(), PathBuf::from(&test.location.file)));
        }
    }
    names
}

/// The tests that one file declares. Paths start from the folder.
#[derive(Debug)]
pub struct Suite {
    /// The file.
    pub file: PathBuf,
    /// The file to load for them: the same, or one that includes it if it does not compile alone.
    pub host: PathBuf,
    /// That file's permutations, or its errors.
    pub loaded: Result<Vec<Loaded>, Vec<Diagnostic>>,
    /// Empty if there are errors.
    pub tests: Vec<String>,
}

/// The tests under a folder.
#[derive(Debug)]
pub struct Folder {
    /// Its shaders and headers, from there.
    pub files: Vec<PathBuf>,
    /// One for each file that has tests.
    pub suites: Vec<Suite>,
    /// The full path of each file that the search has read.
    pub read: BTreeSet<PathBuf>,
}

impl Folder {
    /// Loads the files under `folder` that speak of tests, with the options of `record`.
    ///
    /// # Errors
    /// If the folder cannot be listed, or a file cannot be read.
    pub fn search(record: &Record, folder: &Path) -> Result<Self, Error> {
        let files = sources(folder)?;
        let shared = record.shader(folder).files();
        let search = Search { record, folder, files: &files, shared: &shared };
        let mut suites = Vec::new();
        for file in &files {
            let path = folder.join(file);
            let source = shared.open(&path).map_err(|why| cannot("read", &path, &why))?;
            if source.text().contains(TEST_MACRO)
                || source.text().to_ascii_lowercase().replace([' ', '\t'], "").contains("[test]")
            {
                suites.extend(search.suite(file));
            }
        }
        let read = shared.paths_read().into_iter().map(|path| record.base_dir().join(path)).collect();
        Ok(Self { files, suites, read })
    }
}

struct Search<'a> {
    record: &'a Record,
    folder: &'a Path,
    files: &'a [PathBuf],
    /// Every file is read once.
    shared: &'a DiskFiles,
}

impl Search<'_> {
    fn suite(&self, file: &Path) -> Option<Suite> {
        let alone = self.suite_in(file, file);
        if alone.loaded.is_ok() {
            return if alone.tests.is_empty() { None } else { Some(alone) };
        }
        let mut hosted = self.files.iter().filter(|host| *host != file).map(|host| self.suite_in(file, host));
        Some(hosted.find(|suite| !suite.tests.is_empty()).unwrap_or(alone))
    }

    /// The tests of `file`, as `host` has them.
    fn suite_in(&self, file: &Path, host: &Path) -> Suite {
        let recorded = self.record.shader(&self.folder.join(host));
        let loaded = load_with(&recorded, &Arc::new(recorded.files_sharing(self.shared)));
        let is_own = |declaring: &Path| {
            same_file::is_same_file(self.record.base_dir().join(declaring), self.folder.join(file))
                .unwrap_or(file == host)
        };
        let names = test_names(loaded.as_deref().unwrap_or_default()).into_iter();
        let tests = names.filter(|(_, declaring)| is_own(declaring)).map(|(name, _)| name).collect();
        Suite { file: file.to_owned(), host: host.to_owned(), loaded, tests }
    }
}
