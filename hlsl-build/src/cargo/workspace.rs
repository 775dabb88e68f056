//! Shows the files of diagnostics from the root of the workspace, as rustc does, so that a terminal can open them.

use std::env;
use std::path::{Component, Path, PathBuf};
use std::process::Command;

use hlsl_core::Diagnostic;

use super::{build_script_out_dir, crate_dir};
use crate::files::display;

/// A folder that diagnostics' paths start from, and the root of the workspace that it is in.
#[derive(Clone, Debug)]
pub(crate) struct Workspace {
    base: PathBuf,
    root: PathBuf,
}

impl Workspace {
    /// The workspace of the crate whose build script this process is, if it is one.
    pub(crate) fn of_build_script(base: PathBuf) -> Option<Self> {
        build_script_out_dir()?;
        let mut cargo = Command::new(env::var_os("CARGO")?);
        cargo.args(["locate-project", "--workspace", "--message-format=plain"]).current_dir(crate_dir());
        let manifest = String::from_utf8(cargo.output().ok()?.stdout).ok()?;
        Some(Self { base, root: Path::new(manifest.trim_end()).parent()?.to_owned() })
    }

    /// The workspace of the crate that calls a macro. Cargo runs rustc in its root.
    pub(crate) fn of_macro(base: PathBuf) -> Option<Self> {
        Some(Self { base, root: env::current_dir().ok()? })
    }

    /// `diagnostic`, with the files that are in the workspace named from its root.
    pub(crate) fn show(&self, diagnostic: &Diagnostic) -> Diagnostic {
        let mut shown = diagnostic.clone();
        let labels = shown.labels.iter_mut().map(|label| &mut label.location);
        for location in labels.chain(&mut shown.location) {
            if let Some(file) = self.path_from_root(&location.file) {
                location.file = file;
            }
        }
        shown
    }

    fn path_from_root(&self, file: &str) -> Option<String> {
        let path = self.base.join(file);
        // `<inline>` and what `#line` names are no files.
        if !path.is_file() {
            return None;
        }
        let mut direct = PathBuf::new();
        for component in path.components() {
            if component == Component::ParentDir && direct.file_name().is_some() && !direct.is_symlink() {
                direct.pop();
            } else {
                direct.push(component);
            }
        }
        direct.strip_prefix(&self.root).ok().map(display)
    }
}
