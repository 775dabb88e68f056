//! Fingerprints the sources of the compiler, for the cache's keys.
//!
//! The version number is not enough for a git or path dependency, whose code changes while its number stays.

use std::hash::{DefaultHasher, Hasher};
use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    hash_folder(Path::new("src"), &mut hasher)?;
    // A published package has no sibling folder, and its version names the compiler that it depends on.
    let compiler = Path::new("../hlsl-core/src");
    if compiler.is_dir() {
        hash_folder(compiler, &mut hasher)?;
    }
    println!("cargo::rustc-env=HLSL_SOURCE_FINGERPRINT={:016x}", hasher.finish());
    Ok(())
}

fn hash_folder(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        paths.push(entry?.path());
    }
    paths.sort();
    for path in paths {
        if path.is_dir() && !path.ends_with("bin") {
            hash_folder(&path, hasher)?;
        } else if path.extension().is_some_and(|extension| extension == "rs") && path.is_file() {
            println!("cargo::rerun-if-changed={}", path.display());
            hasher.write(&fs::read(&path)?);
        }
    }
    Ok(())
}
