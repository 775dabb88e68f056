//! What the sources of a project are gathered into.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use hlsl_build::Error;
use hlsl_build::editor::shader_files;

use super::Shader;
use super::stamps::Stamps;

/// The shaders that have been found so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Listing {
    pub(super) shaders: BTreeMap<PathBuf, Vec<Shader>>,
    pub(super) models: Vec<Model>,
    pub(super) problems: Vec<String>,
    /// What it was made from.
    pub(super) stamps: Stamps,
}

/// Options to lend to the files nearby that no build lists.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Model {
    /// Only files under this folder get them.
    pub(super) scope: PathBuf,
    /// Its path may be a folder's.
    pub(super) shader: Shader,
}

impl Model {
    /// How many leading components its path shares with `path`.
    pub(super) fn nearness(&self, path: &Path) -> usize {
        self.shader.path.iter().zip(path).take_while(|(own, other)| own == other).count()
    }
}

impl Listing {
    /// Adds a permutation. The stage of a program joins the one that has its options, if there is one.
    pub(super) fn add(&mut self, shader: Shader) {
        let permutations = self.shaders.entry(shader.path.clone()).or_default();
        if let [task] = &shader.tasks[..]
            && task.is_program()
            && let Some(alike) = permutations.iter_mut().find(|other| other.options == shader.options)
        {
            if !alike.tasks.iter().any(|other| other.has_job_of(task)) {
                alike.tasks.push(task.clone());
            }
            return;
        }
        permutations.push(shader);
    }

    /// Adds something for the user to know of, unless it is listed already.
    pub(super) fn report(&mut self, problem: String) {
        if !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
    }

    /// Reports each diagnostic of `error` on one line, with its help.
    pub(super) fn report_error(&mut self, error: &Error) {
        for diagnostic in error.diagnostics() {
            self.report([std::slice::from_ref(&diagnostic.message), &diagnostic.help].concat().join("; "));
        }
    }

    /// Lends the default options to the files under `folder`.
    pub(super) fn add_default_model(&mut self, folder: &Path) {
        self.models.push(Model { scope: folder.to_owned(), shader: Shader::with_defaults(folder, folder) });
    }

    /// Adds the shaders under `folder` that are not listed yet, with the default options.
    pub(super) fn add_plain_folder(&mut self, folder: &Path) {
        self.stamps.watch(folder);
        let files = match shader_files(folder) {
            Ok(files) => files,
            Err(error) => return self.report_error(&error),
        };
        for file in files {
            let path = folder.join(file);
            self.stamps.watch_folders(folder, &path);
            if !self.shaders.contains_key(&path) {
                self.add(Shader::with_defaults(&path, folder));
            }
        }
    }
}
