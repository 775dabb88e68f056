//! A temporary folder with `shaders` and `out` in it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use hlsl_build::{Build, Error, Output};

pub struct Project(tempfile::TempDir);

/// A compute shader that stores `value`.
pub fn storing(value: &str) -> String {
    format!("RWStructuredBuffer<uint> data;\n[numthreads(1, 1, 1)] void main() {{ data[0] = {value}; }}\n")
}

/// As [`storing`] `VALUE`, which `header` has to define.
pub fn including(header: &str) -> String {
    format!("#include \"{header}\"\n{}", storing("VALUE"))
}

/// Each diagnostic of a failed build as `FILE:LINE`, or as its code if it has no place.
pub fn errors(result: Result<Output, Error>) -> Vec<String> {
    let error = result.expect_err("the build should fail");
    let places = error.diagnostics().iter().map(|each| match &each.location {
        Some(at) => format!("{}:{}", at.file.rsplit('/').next().unwrap(), at.line),
        None => each.code.clone(),
    });
    places.collect()
}

/// The paths' last parts.
pub fn names(paths: &[PathBuf]) -> Vec<&str> {
    paths.iter().map(|path| path.file_name().unwrap().to_str().unwrap()).collect()
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        fs::create_dir(project.path("shaders")).unwrap();
        for (path, text) in files {
            project.write(path, text);
        }
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file, whose path starts from `shaders`.
    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path("shaders").join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn build(&self) -> Build {
        let mut build = Build::new(self.path("shaders"));
        build.out_dir(self.path("out"));
        build
    }

    pub fn compile(&self) -> Output {
        self.build().try_compile().unwrap()
    }

    pub fn rust(&self) -> String {
        fs::read_to_string(self.path("out/shaders.rs")).unwrap()
    }

    /// Whether a module has `word` in it, as it does a constant that it stores.
    pub fn has_word(&self, module: &str, word: u32) -> bool {
        fs::read(self.path("out/shaders").join(module)).unwrap().as_chunks().0.contains(&word.to_le_bytes())
    }

    /// The Rust and the modules, by path.
    pub fn outputs(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = files_under(&self.path("out/shaders")).into_iter().chain([self.path("out/shaders.rs")]);
        paths.map(|path| (path.strip_prefix(self.path("out")).unwrap().to_owned(), fs::read(&path).unwrap())).collect()
    }
}
