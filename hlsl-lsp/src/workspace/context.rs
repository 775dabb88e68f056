//! Chooses the shader in which a file is checked: its own, or for a header one that includes it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use hlsl_core::analysis::{self, TEST_MACRO};
use hlsl_core::{Select, SourceFile};

use super::{Answer, Snapshot, lock};
use crate::project::Shader;

/// The most shaders that are tried for one header. More would matter only where each skips its `#include`.
const MOST_TRIED: usize = 64;

/// The choices so far, which last while the user types.
#[derive(Default)]
pub struct Contexts {
    shaders: Mutex<HashMap<PathBuf, PathBuf>>,
}

impl Contexts {
    /// The shader that has been chosen for a file.
    pub fn shader_of(&self, file: &Path) -> Option<PathBuf> {
        lock(&self.shaders).get(file).cloned()
    }
}

impl Snapshot {
    /// The chosen permutation of the shader in which `file` is checked.
    pub fn context(&self, file: &SourceFile) -> Answer<Arc<Shader>> {
        let path = Path::new(file.path());
        if let Some(known) = self.contexts.shader_of(path).map(|shader| self.shader_at(&shader))
            && (known.path == path || self.reaches(&known, file)?)
        {
            return Ok(known);
        }
        let is_shader = match self.project.shader(path) {
            Some(listed) if matches!(listed.select, Select::Discover { .. }) => {
                self.with_unit(listed, analysis::survey)?.is_shader
            }
            listed => listed.is_some(),
        };
        let includer = if is_shader { None } else { self.includer(file)? };
        let shader = includer.unwrap_or_else(|| self.shader_at(path));
        lock(&self.contexts.shaders).insert(path.to_owned(), shader.path.clone());
        Ok(shader)
    }

    /// [`Self::context`], with the file's tests if it has any.
    pub fn context_with_tests(&self, file: &SourceFile) -> Answer<Arc<Shader>> {
        let shader = self.context(file)?;
        Ok(if analysis::has_tests(file) { with_tests(&shader) } else { shader })
    }

    /// Whether `shader` may read `file`.
    pub fn reaches(&self, shader: &Shader, file: &SourceFile) -> Answer<bool> {
        Ok(self.reach(shader)?.iter().any(|reached| reached.path() == file.path()))
    }

    fn shader_at(&self, path: &Path) -> Arc<Shader> {
        self.project.shader(path).cloned().unwrap_or_else(|| self.project.unlisted(path))
    }

    /// A shader that reads `header`, an open one if possible. Failing that, the header around it that reads the most.
    fn includer(&self, header: &SourceFile) -> Answer<Option<Arc<Shader>>> {
        let open = self.documents.keys().map(|path| self.shader_at(path));
        let mut outermost = None;
        let mut most_files = 0;
        let mut tried = 0;
        for shader in open.chain(self.project.shaders().cloned()) {
            if tried == MOST_TRIED {
                break;
            }
            if shader.path == Path::new(header.path()) || !self.reaches(&shader, header)? {
                continue;
            }
            tried += 1;
            let survey = self.with_unit(&shader, analysis::survey)?;
            if survey.files.iter().all(|file| file.path() != header.path()) {
                continue;
            }
            if survey.is_shader || !matches!(shader.select, Select::Discover { .. }) {
                return Ok(Some(shader));
            }
            if survey.files.len() > most_files {
                most_files = survey.files.len();
                outermost = Some(shader);
            }
        }
        Ok(outermost)
    }
}

/// `shader` as its tests see it. It has no entry points, so the target has no say.
pub fn with_tests(shader: &Shader) -> Arc<Shader> {
    let mut tested = shader.clone();
    tested.label += "\0with tests";
    tested.options.defines.push((TEST_MACRO.to_owned(), "1".to_owned()));
    tested.select = Select::Entries(Vec::new());
    Arc::new(tested)
}
