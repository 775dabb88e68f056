//! What a build script says to Cargo. A directive is one line, so no text of the user's may break it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use hlsl_core::Diagnostic;

use crate::files::set_modified;
use crate::{Error, Output};

/// The folder of the crate that is being built, or else the current one.
pub(crate) fn crate_dir() -> PathBuf {
    match env::var_os("CARGO_MANIFEST_DIR") {
        Some(folder) => folder.into(),
        None => env::current_dir().unwrap_or_default(),
    }
}

/// `$OUT_DIR`, if this process is a build script.
fn build_script_out_dir() -> Option<PathBuf> {
    // Cargo sets `OUT_DIR` for tests and `cargo run` too, but `NUM_JOBS` only for build scripts.
    env::var_os("NUM_JOBS")?;
    env::var_os("OUT_DIR").map(PathBuf::from)
}

/// Asks for a rerun when anything changes at one of `paths`.
pub(crate) fn watch_inputs(paths: &[PathBuf]) {
    let Some(out_dir) = build_script_out_dir() else { return };
    for path in watch_list(paths, &out_dir) {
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

/// Has Cargo show `warnings`.
pub(crate) fn warn(warnings: &[Diagnostic]) {
    if build_script_out_dir().is_none() {
        return;
    }
    for warning in warnings {
        let text = warning.to_string();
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
        for diagnostic in error.diagnostics() {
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

/// The fewest paths that tell Cargo of a change at any of `paths`, without making it rerun every time.
///
/// It would do that for a path that does not exist, and for a folder that holds its own output.
fn watch_list(paths: &[PathBuf], out_dir: &Path) -> Vec<PathBuf> {
    let out_dir = fs::canonicalize(out_dir).unwrap_or_else(|_| out_dir.to_owned());
    // In this order, a folder comes before what it holds.
    let sorted: BTreeSet<_> = paths.iter().collect();
    let mut list = BTreeSet::new();
    for path in sorted {
        if is_covered(path, &list) {
            continue;
        }
        let Some(nearest) = path.ancestors().find(|each| is_printable(each) && each.exists()) else { continue };
        if fs::canonicalize(nearest).is_ok_and(|real| !out_dir.starts_with(real)) {
            list.insert(nearest.to_owned());
        }
    }
    list.into_iter().collect()
}

/// Whether `list` has `path`, or a folder above it that no `..` leads out of.
fn is_covered(mut path: &Path, list: &BTreeSet<PathBuf>) -> bool {
    while !list.contains(path) {
        match path.parent() {
            Some(parent) if path.file_name().is_some() => path = parent,
            _ => return false,
        }
    }
    true
}

/// Whether a directive can hold `path`. Cargo reads lines of UTF-8, and trims them.
fn is_printable(path: &Path) -> bool {
    path.to_str().is_some_and(|text| !text.contains(['\n', '\r']) && text == text.trim())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn watched(files: &[&str], paths: &[&str]) -> Vec<String> {
        let root = tempfile::tempdir().unwrap();
        for file in files.iter().chain(&["target/out/x"]).map(|file| root.path().join(file)) {
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, "").unwrap();
        }
        let paths: Vec<_> = paths.iter().map(|path| root.path().join(path)).collect();
        let list = watch_list(&paths, &root.path().join("target/out"));
        list.iter().map(|path| crate::files::display(path.strip_prefix(root.path()).unwrap())).collect()
    }

    #[test]
    fn a_folder_covers_its_files_but_not_those_reached_through_its_parent() {
        assert_eq!(watched(&["s/a", "b"], &["s/a", "s", "s/../b"]), ["s", "s/../b"]);
    }

    #[test]
    fn a_missing_file_is_watched_through_its_folder() {
        assert_eq!(watched(&["inc/a"], &["inc/sub/missing.h"]), ["inc"]);
    }

    #[test]
    fn a_folder_that_holds_the_output_is_not_watched() {
        assert_eq!(watched(&["a"], &["", "a", "missing.h"]), ["a"]);
    }

    #[cfg(unix)]
    #[test]
    fn a_name_that_would_break_the_line_is_watched_through_its_folder() {
        assert_eq!(watched(&["x/a\ncargo::error=b", "y/c "], &["x/a\ncargo::error=b", "y/c "]), ["x", "y"]);
    }
}
