//! Writes `shaders.rs` and the `.spv` or `.wgsl` files, and removes those of shaders that are gone.

mod list;
mod ownership;
mod update;

use std::path::{Path, PathBuf};

use hlsl_core::Code;
use hlsl_core::collect::CollectVec;
use hlsl_core::sort;
use rustc_hash::FxHashMap;

use super::{Finished, walk};
use crate::digest::digest;
use crate::error::unplaced;
use crate::generate::{FileModule, RUST_FILE_HEADING, RustFile};
use crate::library::{self, Library};
use crate::{Build, Error, Record, cargo};
use update::{OutputFile, OutputFolder};

/// The paths of a build's outputs.
pub(super) struct Written {
    pub(super) rust_file: PathBuf,
    /// Sorted.
    pub(super) spirv_files: Vec<PathBuf>,
}

/// Brings the outputs under `out_dir` up to date.
pub(super) fn write(
    out_dir: &Path,
    build: &Build,
    finished: &[Finished<'_>],
    rust: &RustFile<'_>,
) -> Result<Written, Error> {
    let mut files = module_files(finished)?;
    let mut spirv_files = files.iter().map(|file| out_dir.join(file.path)).collect_vec();
    sort::ascending(&mut spirv_files);

    // It comes last, so that it never names a module that is not there.
    let rust_path = format!("{}.rs", build.name);
    let rust = rust.render();
    files.push(OutputFile { path: &rust_path, bytes: rust.as_bytes(), digest: digest(RUST_FILE_HEADING) });

    let is_scratch = build.out_dir.is_none() || cargo::is_in_out_dir(out_dir);
    OutputFolder { path: out_dir, name: &build.name, is_scratch }.update(&files)?;
    Ok(Written { rust_file: out_dir.join(rust_path), spirv_files })
}

/// The module files of all jobs. `a.b.hlsl`, and `a.hlsl` with the entry point `b`, can ask for one path.
fn module_files<'a>(finished: &'a [Finished<'_>]) -> Result<Vec<OutputFile<'a>>, Error> {
    let mut files = Vec::new();
    let mut owners = FxHashMap::default();
    for each in finished {
        let Some(generated) = &each.product.generated else { continue };
        for binary in &generated.binaries {
            if let Some(other) = owners.insert(&binary.path, each.planned) {
                let message =
                    format!("{} and {} would both write `{}`", other.describe(), each.planned.describe(), binary.path);
                return Err(unplaced(Code::NameClash, message, ["rename one of them".to_owned()]).into());
            }
            files.push(OutputFile { path: &binary.path, bytes: &binary.bytes, digest: binary.digest });
        }
    }
    Ok(files)
}

/// What goes into `shaders.rs`.
pub(super) fn rust_file<'a>(
    build: &Build,
    record: &'a Record,
    libraries: &'a [Library],
    finished: &'a [Finished<'_>],
) -> RustFile<'a> {
    let mut shaders = Vec::new();
    for each in finished {
        if let Some(generated) = &each.product.generated {
            shaders.push(FileModule { names: &each.planned.names, origin: each.planned.describe(), generated });
        }
    }
    RustFile {
        folder: record.folder.as_deref().unwrap_or(Path::new("")),
        module_name: walk::module_name,
        shaders,
        headers: finished.iter().filter_map(|each| each.product.header.as_ref()).collect_vec(),
        record: build.is_reloadable.then(|| record.to_text(&cargo::crate_dir())),
        imports: library::imports(libraries, &build.with, &build.style),
        is_imported: build.rust_path.is_some(),
    }
}
