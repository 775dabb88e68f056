//! `-H`: prints the files that a shader includes.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, PoisonError};

use hlsl_build::DiskFiles;
use hlsl_core::{Files, SourceFile};

use crate::output;

/// Files that are announced on standard output when they are first opened, in the words that tools expect of DXC.
pub struct ShownIncludes<'a> {
    files: &'a DiskFiles,
    shown: Mutex<HashSet<String>>,
}

impl<'a> ShownIncludes<'a> {
    /// Announces what is included from `files`.
    pub fn new(files: &'a DiskFiles) -> Self {
        Self { files, shown: Mutex::default() }
    }
}

impl Files for ShownIncludes<'_> {
    fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        let file = self.files.include(name, angled, includers)?;
        let mut shown = self.shown.lock().unwrap_or_else(PoisonError::into_inner);
        let position = shown.len();
        if shown.insert(file.path().to_owned()) {
            output::print(format!("Opening file [{}], stack top [{position}]\n", file.path()))
                .map_err(|_| "cannot write to standard output")?;
        }
        Ok(file)
    }
}
