//! Writes `shaders.rs` and the `.spv` files, and removes those of shaders that are gone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use hlsl_core::Diagnostic;
use walkdir::WalkDir;

use super::plan::Planned;
use crate::error::{cannot, unplaced};
use crate::files::{display, write_if_changed};
use crate::generate::{self, FileModule, identifier};
use crate::job::Product;
use crate::{Build, Error};

/// An error for each two files, folders or programs whose names give one identifier.
pub(super) fn name_clashes(planned: &[Planned], products: &[Product]) -> Vec<Diagnostic> {
    let (mut owners, mut errors) = (BTreeMap::new(), Vec::new());
    for (each, _) in planned.iter().zip(products).filter(|(_, product)| product.generated.is_some()) {
        let identifiers: Vec<_> = each.names.iter().map(|name| identifier(name)).collect();
        for depth in 1..=identifiers.len() {
            let is_folder = depth < identifiers.len();
            let owner =
                if is_folder { format!("the folder `{}`", each.names[..depth].join("/")) } else { describe(each) };
            let module = identifiers[..depth].join("::");
            let Some(first) = owners.get(&module) else {
                owners.insert(module, owner);
                continue;
            };
            if *first != owner || !is_folder {
                let message = format!("{first} and {owner} would both be the module `{module}`");
                errors.push(unplaced("name-clash", message, ["rename one of them, or `exclude` it".to_owned()]));
                break;
            }
        }
    }
    errors
}

fn describe(planned: &Planned) -> String {
    if planned.job.is_program {
        format!("the program `{}`", planned.names.join("/"))
    } else {
        format!("`{}`", display(&planned.job.sources[0].path))
    }
}

/// Returns the paths of the Rust file and of the `.spv` files.
pub(super) fn write(
    out_dir: &Path,
    build: &Build,
    planned: &[Planned],
    products: &[Product],
) -> Result<(PathBuf, Vec<PathBuf>), Error> {
    let write = |path: PathBuf, bytes: &[u8]| match write_if_changed(&path, bytes) {
        Ok(()) => Ok(path),
        Err(why) => Err(Error::from(cannot("write", &path, &why))),
    };
    let name = &build.name;
    // Builds take turns here, so a temporary file is that of one that was killed. Not every file system has locks.
    let turn = fs::create_dir_all(out_dir).and_then(|()| fs::File::create(out_dir.join(format!(".{name}-lock"))));
    let _ = turn.as_ref().map(fs::File::lock);

    let (mut modules, mut written) = (Vec::new(), BTreeSet::new());
    for (each, product) in planned.iter().zip(products) {
        let Some(generated) = &product.generated else { continue };
        for binary in &generated.binaries {
            written.insert(write(out_dir.join(&binary.path), &binary.bytes)?);
        }
        modules.push(FileModule { names: &each.names, origin: describe(each), generated });
    }
    let rust_file =
        write(out_dir.join(format!("{name}.rs")), generate::shaders_rs(&modules, build.is_reloadable).as_bytes())?;

    for entry in WalkDir::new(out_dir.join(name)).contents_first(true).min_depth(1).into_iter().flatten() {
        if entry.file_type().is_dir() {
            // This fails, as it should, unless the folder is empty.
            let _ = fs::remove_dir(entry.path());
        } else if is_module_file(entry.path()) && !written.contains(entry.path()) {
            let _ = fs::remove_file(entry.path());
        }
    }
    Ok((rust_file, written.into_iter().collect()))
}

/// A module, or the temporary file that one is first written to.
fn is_module_file(path: &Path) -> bool {
    [".spv", ".spv.tmp"].iter().any(|end| path.as_os_str().as_encoded_bytes().ends_with(end.as_bytes()))
}
