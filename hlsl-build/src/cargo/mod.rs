//! What a build script says to Cargo. A directive is one line, so no text of the user's may break it.

mod watch_list;
mod workspace;

use std::path::{Component, Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use hlsl_core::Diagnostic;

use crate::error::cannot;
use crate::files::set_modified;
use crate::{Error, Output};
pub(crate) use watch_list::Inputs;
use watch_list::watch_list;
pub(crate) use workspace::Workspace;

/// The folder of the crate that is being built, or else the current one.
pub(crate) fn crate_dir() -> PathBuf {
    match env::var_os("CARGO_MANIFEST_DIR") {
        Some(folder) => folder.into(),
        None => env::current_dir().unwrap_or_default(),
    }
}

/// `$OUT_DIR`, if this process is a build script.
pub(crate) fn build_script_out_dir() -> Option<PathBuf> {
    // Cargo sets `OUT_DIR` for tests and `cargo run` too, but `NUM_JOBS` only for build scripts.
    env::var_os("NUM_JOBS")?;
    env::var_os("OUT_DIR").map(PathBuf::from)
}

/// Whether `path` is in the folder that Cargo has given this build script.
pub(crate) fn is_in_out_dir(path: &Path) -> bool {
    build_script_out_dir().is_some_and(|out_dir| path.starts_with(out_dir) && !has_way_up(path))
}

fn has_way_up(path: &Path) -> bool {
    path.components().any(|part| part == Component::ParentDir)
}

/// Asks for a rerun when one of `inputs` changes.
pub(crate) fn watch_inputs(inputs: &Inputs) {
    let Some(out_dir) = build_script_out_dir() else { return };
    for path in watch_list(inputs, &crate_dir(), &out_dir) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

/// Asks for a rerun when one of the script's own outputs is damaged or deleted.
///
/// Cargo takes a file that is newer than the start of the script for a changed one, so they are dated back.
pub(crate) fn watch_outputs(output: &Output) {
    let Some(out_dir) = build_script_out_dir() else { return };
    let an_hour_ago = SystemTime::now() - Duration::from_secs(3600);
    for path in output.spirv_files.iter().chain([&output.rust_file]) {
        if !path.starts_with(&out_dir) || !is_printable(path) {
            continue;
        }
        let modified = fs::metadata(path).and_then(|file| file.modified());
        let is_old = modified.is_ok_and(|time| time <= an_hour_ago);
        if is_old || set_modified(path, an_hour_ago).is_ok() {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
}

/// Has Cargo give `path` to the build scripts of the crate's direct dependents.
pub(crate) fn set_metadata(key: &str, path: &Path) -> Result<(), Error> {
    if !is_printable(path) {
        return Err(cannot("tell Cargo of", path, &std::io::ErrorKind::InvalidFilename.into()).into());
    }
    println!("cargo::metadata={key}={}", path.display());
    Ok(())
}

/// Has Cargo show `warnings`.
pub(crate) fn warn(warnings: &[Diagnostic], workspace: Option<&Workspace>) {
    if build_script_out_dir().is_none() {
        return;
    }
    for warning in warnings {
        let text = match workspace {
            Some(workspace) => workspace.show(warning).to_string(),
            None => warning.to_string(),
        };
        // Cargo starts each line with `warning:` itself.
        let text = text.strip_prefix("warning").unwrap_or(&text);
        for line in text.trim_end().split(['\n', '\r']) {
            println!("cargo::warning={line}");
        }
    }
}

/// Shows `error` and fails the build.
pub(crate) fn fail(error: &Error) -> ! {
    if build_script_out_dir().is_some() {
        for diagnostic in &error.shown_diagnostics() {
            if diagnostic.is_error() {
                println!("cargo::error={}", one_line(diagnostic));
            }
        }
    }
    eprintln!("{error}");
    std::process::exit(1)
}

fn one_line(diagnostic: &Diagnostic) -> String {
    let text = match &diagnostic.location {
        Some(at) => format!("{}:{}:{}: {}", at.file, at.line, at.column, diagnostic.message),
        None => diagnostic.message.clone(),
    };
    text.replace(['\n', '\r'], " ")
}

/// Whether a directive can hold `path`. Cargo reads lines of UTF-8, and trims them.
fn is_printable(path: &Path) -> bool {
    path.to_str().is_some_and(|text| !text.contains(['\n', '\r']) && text == text.trim())
}
