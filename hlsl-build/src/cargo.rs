//! What a build script says to Cargo. A directive is one line, so no text of the user's may break it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs};

use hlsl_core::{Diagnostic, Severity};

use crate::files::set_modified;
use crate::{Error, Output};

/// The folder of the crate that is being built, or else the current one.
pub(crate) fn crate_dir() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from).or_else(|| env::current_dir().ok()).unwrap_or_default()
}

/// Cargo sets `OUT_DIR` for tests and `cargo run` too, but `NUM_JOBS` only for build scripts.
fn build_script_out_dir() -> Option<PathBuf> {
    env::var_os("NUM_JOBS").and(env::var_os("OUT_DIR")).map(PathBuf::from)
}

/// Asks for a rerun when anything changes at one of `paths`, and passes `warnings` on.
pub(crate) fn report(paths: &[PathBuf], warnings: &[Diagnostic]) {
    let Some(out_dir) = build_script_out_dir() else { return };
    for path in watch_list(paths, &out_dir) {
        println!("cargo::rerun-if-changed={}", path.display());
    }
    for warning in warnings {
        let text = warning.to_string();
        // Cargo starts each line with `warning:` itself.
        for line in text.strip_prefix("warning").unwrap_or(&text).trim_end().split(['\n', '\r']) {
            println!("cargo::warning={line}");
        }
    }
}

/// Asks for a rerun when one of the script's own outputs is damaged or deleted.
///
/// Cargo takes a file that is newer than the start of the script for a changed one, so they are dated back.
pub(crate) fn guard(output: &Output) {
    let Some(out_dir) = build_script_out_dir() else { return };
    let past = SystemTime::now() - Duration::from_secs(3600);
    for path in output.spirv_files.iter().chain([&output.rust_file]).filter(|path| path.starts_with(&out_dir)) {
        let is_old = fs::metadata(path).and_then(|file| file.modified()).is_ok_and(|time| time <= past);
        if is_printable(path) && (is_old || set_modified(path, past).is_ok()) {
            println!("cargo::rerun-if-changed={}", path.display());
        }
    }
}

/// Shows `error` and fails the build.
pub(crate) fn fail(error: &Error) -> ! {
    let errors = error.diagnostics().iter().filter(|each| each.severity == Severity::Error);
    for error in errors.filter(|_| build_script_out_dir().is_some()) {
        let place = error.location.as_ref().map(|at| format!("{}:{}:{}: ", at.file, at.line, at.column));
        println!(
            "cargo::error={}",
            format!("{}{}", place.unwrap_or_default(), error.message).replace(['\n', '\r'], " ")
        );
    }
    eprintln!("{error}");
    std::process::exit(1)
}

/// The fewest paths that tell Cargo of a change at any of `paths`, without making it rerun every time.
///
/// It would do that for a path that does not exist, and for a folder that holds its own output.
fn watch_list(paths: &[PathBuf], out_dir: &Path) -> Vec<PathBuf> {
    let out_dir = fs::canonicalize(out_dir).unwrap_or_else(|_| out_dir.to_owned());
    let is_watchable = |path: &Path| fs::canonicalize(path).is_ok_and(|real| !out_dir.starts_with(real));
    let mut list = BTreeSet::<PathBuf>::new();
    // Folders come before what they hold, which they cover unless `..` leads out of them.
    for path in paths.iter().collect::<BTreeSet<_>>() {
        let mut inside = path.ancestors().take_while(|ancestor| ancestor.file_name().is_some());
        if inside.any(|ancestor| list.contains(ancestor) || ancestor.parent().is_some_and(|up| list.contains(up))) {
            continue;
        }
        let nearest = path.ancestors().find(|ancestor| is_printable(ancestor) && ancestor.exists());
        list.extend(nearest.filter(|nearest| is_watchable(nearest)).map(Path::to_owned));
    }
    list.into_iter().collect()
}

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
