//! A loader at work on a folder, as the server runs it.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use hlsl_lsp::project::{Config, Loader, Project, Shader, read_file};
use serde_json::Value;

/// Long enough for Cargo to build the compiler on a busy machine.
const PATIENCE: Duration = Duration::from_secs(900);

pub struct Session {
    pub root: PathBuf,
    pub project: Project,
    pub loader: Loader,
    loads: Receiver<Project>,
}

pub fn write(root: &Path, files: &[(&str, &str)]) {
    for (name, text) in files {
        let path = root.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

/// The workgroup's width, or the first error.
pub fn width(shader: &Shader) -> Result<u32, String> {
    let source = read_file(&shader.path).unwrap();
    let compilation = hlsl_core::compile(&source, &shader.files(&read_file), &shader.options, &shader.select);
    if let Some(error) = compilation.diagnostics.iter().find(|each| each.is_error()) {
        return Err(error.message.clone());
    }
    Ok(compilation.modules[0].reflection.entry_points[0].workgroup_size.unwrap()[0])
}

impl Session {
    pub fn open(root: &Path, options: Value) -> Self {
        Self::start(root, Config::new(vec![root.to_owned()], Some(&options)))
    }

    pub fn start(root: &Path, config: Config) -> Self {
        let (sender, loads) = mpsc::channel();
        let (loader, project) = Loader::start(config, move |project| drop(sender.send(project)));
        Self { root: root.to_owned(), project, loader, loads }
    }

    /// Writes a file, as the editor does.
    pub fn save(&self, name: &str, text: &str) {
        write(&self.root, &[(name, text)]);
        self.loader.notice(&self.root.join(name));
    }

    #[track_caller]
    pub fn wait_until(&mut self, is_ready: impl Fn(&Self) -> bool) {
        while !is_ready(self) {
            let Ok(loaded) = self.loads.recv_timeout(PATIENCE) else { panic!("{:#?}", self.project) };
            self.project.update(loaded);
        }
    }

    /// Waits for the listed shader `name` to compile, with a workgroup of this width.
    #[track_caller]
    pub fn wait_for_width(&mut self, name: &str, expected: u32) {
        self.wait_until(|session| session.width(name) == Ok(expected));
    }

    pub fn width(&self, name: &str) -> Result<u32, String> {
        width(self.project.shader(&self.root.join(name)).ok_or("it is not listed")?)
    }

    pub fn listed(&self) -> Vec<String> {
        let name = |path: &Path| path.strip_prefix(&self.root).unwrap().to_str().unwrap().replace('\\', "/");
        self.project.shaders().map(|shader| name(&shader.path)).collect()
    }

    pub fn labels(&self, name: &str) -> Vec<&str> {
        self.project.permutations(&self.root.join(name)).iter().map(|shader| shader.label.as_str()).collect()
    }

    /// The completions of an `#include` in `name`, with a slash after each folder.
    pub fn completions(&self, name: &str, typed: &str) -> Vec<String> {
        let path = self.root.join(name);
        let names = self.project.shader(&path).unwrap().include_completions(typed, &path);
        names.into_iter().map(|each| each.name + if each.is_folder { "/" } else { "" }).collect()
    }
}
