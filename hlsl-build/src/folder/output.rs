//! Writes `shaders.rs` and the `.spv` files, and removes those of shaders that are gone.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Finished;
use crate::error::cannot;
use crate::files::write_if_changed;
use crate::generate::{self, FileModule};
use crate::{Build, Error};

/// The paths of a build's outputs.
pub(super) struct Written {
    pub(super) rust_file: PathBuf,
    /// Sorted.
    pub(super) spirv_files: Vec<PathBuf>,
}

/// Brings the outputs under `out_dir` up to date.
pub(super) fn write(out_dir: &Path, build: &Build, finished: &[Finished<'_>]) -> Result<Written, Error> {
    let name = &build.name;
    // Builds take turns here, so a temporary file is that of one that was killed.
    let _turn = take_turn(out_dir, name);

    let mut modules = Vec::new();
    let mut spirv_files = BTreeSet::new();
    for each in finished {
        let Some(generated) = &each.product.generated else { continue };
        for binary in &generated.binaries {
            let path = out_dir.join(&binary.path);
            write_file(&path, &binary.bytes)?;
            spirv_files.insert(path);
        }
        modules.push(FileModule { names: &each.planned.names, origin: each.planned.describe(), generated });
    }
    let rust_file = out_dir.join(format!("{name}.rs"));
    write_file(&rust_file, generate::shaders_rs(&modules, build.is_reloadable).as_bytes())?;
    remove_other_modules(&out_dir.join(name), &spirv_files);
    Ok(Written { rust_file, spirv_files: spirv_files.into_iter().collect() })
}

/// Waits for other builds of `name`, and keeps them waiting until the file is dropped. Not every file system can.
fn take_turn(out_dir: &Path, name: &str) -> Option<fs::File> {
    fs::create_dir_all(out_dir).ok()?;
    let file = fs::File::create(out_dir.join(format!(".{name}-lock"))).ok()?;
    file.lock().ok()?;
    Some(file)
}

fn write_file(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_if_changed(path, bytes).map_err(|why| cannot("write", path, &why).into())
}

fn remove_other_modules(folder: &Path, kept: &BTreeSet<PathBuf>) {
    for entry in WalkDir::new(folder).contents_first(true).min_depth(1).into_iter().flatten() {
        if entry.file_type().is_dir() {
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(entry.path());
        } else if is_module_file(entry.path()) && !kept.contains(entry.path()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

/// A module, or the temporary file that one is first written to.
fn is_module_file(path: &Path) -> bool {
    [".spv", ".spv.tmp"].iter().any(|end| path.as_os_str().as_encoded_bytes().ends_with(end.as_bytes()))
}
