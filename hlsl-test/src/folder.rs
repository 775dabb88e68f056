//! What `tests!` and `shader!` expand to.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use hlsl_build::Record;
use hlsl_build::testing::{self, Loaded};
use hlsl_core::interpret::Settings;

use crate::{Error, Shader};

/// Where a crate's files are.
#[derive(Clone, Copy, Debug)]
pub struct Crate {
    /// The folder of its `Cargo.toml`.
    pub folder: &'static str,
    /// Its `$OUT_DIR`, if it has a build script.
    pub out_dir: Option<&'static str>,
}

impl Crate {
    fn record_for(self, path: &Path) -> Result<Record, Error> {
        let found = testing::record_for(Path::new(self.folder), self.out_dir.map(Path::new), path);
        found.map_err(|error| Error::new(error.diagnostics().to_vec()))
    }

    /// The shader at `path`, which starts from the crate's folder.
    ///
    /// # Panics
    /// If the file cannot be read.
    #[track_caller]
    pub fn shader(self, path: impl AsRef<Path>) -> Shader {
        let path = Path::new(self.folder).join(path);
        let recorded = self.record_for(&path).unwrap_or_else(|error| panic!("{error}")).shader(&path);
        let files = recorded.files();
        match recorded.open(&files) {
            Ok(source) => Shader::new(source, Arc::new(files), recorded.options()),
            Err(why) => panic!("cannot read `{}`: {why}", path.display()),
        }
    }
}

/// Each permutation of a file, or why one does not compile.
type Permutations = Result<Vec<Loaded>, Error>;

/// The tests of one folder. Each file is checked once, by the first test that needs it.
pub struct Tests {
    owner: Crate,
    folder: &'static str,
    settings: fn() -> Settings,
    loaded: Mutex<BTreeMap<&'static str, Arc<OnceLock<Permutations>>>>,
}

impl Tests {
    /// `folder` starts from the crate's.
    pub const fn new(owner: Crate, folder: &'static str, settings: fn() -> Settings) -> Self {
        Self { owner, folder, settings, loaded: Mutex::new(BTreeMap::new()) }
    }

    /// The test of a file that did not compile when the macro looked.
    ///
    /// # Panics
    /// If the file `host` of the folder does not compile.
    #[track_caller]
    pub fn compile(&self, host: &'static str) {
        self.load(host);
    }

    #[track_caller]
    fn load(&self, host: &'static str) -> Vec<Loaded> {
        let cell = self.loaded.lock().unwrap_or_else(PoisonError::into_inner).entry(host).or_default().clone();
        let loaded = cell.get_or_init(|| {
            let folder = Path::new(self.owner.folder).join(self.folder);
            testing::load(&self.owner.record_for(&folder)?.shader(&folder.join(host))).map_err(Error::new)
        });
        match loaded {
            Ok(permutations) => permutations.clone(),
            Err(error) => panic!("{error}"),
        }
    }

    /// Runs one `[test]` function.
    ///
    /// # Panics
    /// If the test `name`, which `host` declares or includes, fails in any permutation.
    #[track_caller]
    pub fn run(&self, host: &'static str, name: &str) {
        let outcome = testing::run(&self.load(host), name, (self.settings)());
        print!("{}", outcome.printed);
        for warning in outcome.diagnostics.iter().filter(|diagnostic| !diagnostic.is_error()) {
            // The harness hides what a passing test prints with `eprintln!`.
            let _ = std::io::Write::write_all(&mut std::io::stderr(), format!("\n{warning}\n").as_bytes());
        }
        if let Some(fault) = outcome.diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            panic!("{fault}");
        }
    }

    /// The test `no_file_is_new`.
    ///
    /// # Panics
    /// If the folder has gained or lost files since the macro looked, and found `count`.
    #[track_caller]
    pub fn require_files(&self, count: usize) {
        let files = testing::sources(&Path::new(self.owner.folder).join(self.folder));
        let is_current = files.is_ok_and(|files| files.len() == count);
        assert!(
            is_current,
            "`{}` has a new file: save the Rust file that calls `tests!`, so that Cargo sees it",
            self.folder
        );
    }
}
