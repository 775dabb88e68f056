//! Finds another name for a file whose path Ninja cannot read from a dependency file.
//!
//! Ninja 1.11 ends a path at characters such as `'` and `&`, and has no escape for them. It then waits for files that
//! do not exist, and so runs the command in every build.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

const UNREADABLE: [char; 9] = ['\'', '&', '"', '`', '^', '*', '?', '<', '>'];
/// It lies beside the dependency file.
const LINKS_FOLDER: &str = ".hlslc-links";

/// A path to `input` for the dependency file `depfile`: its own, a relative one, or that of a link made for it.
pub fn readable_by_ninja(input: &Path, depfile: &Path) -> io::Result<PathBuf> {
    if is_readable(input) {
        return Ok(input.to_owned());
    }
    // Most often the character is in the project's own path, as in `C:\Users\O'Brien`.
    let relative = path_from(Path::new("."), input)?;
    if is_readable(&relative) {
        return Ok(relative);
    }
    let link = make_link(&depfile.with_file_name(LINKS_FOLDER), input)?;
    if is_readable(&link) {
        return Ok(link);
    }
    let relative = path_from(Path::new("."), &link)?;
    if is_readable(&relative) { Ok(relative) } else { Err(io::Error::other("the dependency file's path has one too")) }
}

fn is_readable(path: &Path) -> bool {
    !path.to_string_lossy().contains(UNREADABLE)
}

/// Makes a symbolic link in `folder` to `file`. It is relative, so a copy of the project has links to its own files.
fn make_link(folder: &Path, file: &Path) -> io::Result<PathBuf> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_file as symlink;

    fs::create_dir_all(folder)?;
    let target = path_from(folder, file)?;
    let mut hasher = DefaultHasher::new();
    target.hash(&mut hasher);
    let link = folder.join(format!("{:016x}", hasher.finish()));
    let made = symlink(&target, &link);
    // Another run may have made it.
    if !link.is_file() {
        return Err(made.err().unwrap_or_else(|| io::ErrorKind::Unsupported.into()));
    }
    Ok(link)
}

/// The relative path from `folder` to `file`, or the absolute one if they are on two drives.
///
/// Links on the way to `file` stay in it, so that it follows one that is pointed elsewhere.
fn path_from(folder: &Path, file: &Path) -> io::Result<PathBuf> {
    // `..` leads out of the real folder on Unix, and out of the written one on Windows.
    let folder = if cfg!(unix) { fs::canonicalize(folder)? } else { std::path::absolute(folder)? };
    let file = std::path::absolute(file)?;
    let mut way_up = PathBuf::new();
    for ancestor in folder.ancestors() {
        if let Ok(way_down) = file.strip_prefix(ancestor) {
            return Ok(way_up.join(way_down));
        }
        way_up.push(Component::ParentDir);
    }
    Ok(file)
}
