//! Writes results to files or to standard output.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hlsl_build::Replacement;

use crate::report::Failure;

/// The path that means standard output.
pub const STDOUT: &str = "-";

/// Everything that a run writes. No file is replaced before all are on the disk.
#[derive(Default)]
pub struct Outputs {
    files: Vec<Output>,
}

struct Output {
    path: PathBuf,
    contents: Vec<u8>,
}

impl Outputs {
    /// Adds a file, or something for standard output if `path` is [`STDOUT`].
    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        self.files.push(Output { path: path.into(), contents: contents.into() });
    }

    /// Writes them all, unless one would overwrite one of `sources`.
    pub fn write(&self, sources: &[PathBuf]) -> Result<(), Failure> {
        let mut replacements = Vec::new();
        let mut in_place = Vec::new();
        for (index, output) in self.files.iter().enumerate() {
            refuse_source(&output.path, sources)?;
            let Some(file) = replaceable_file(&output.path) else {
                in_place.push(output);
                continue;
            };
            // A process id would not do: commands that run side by side in containers share theirs.
            let temporary_name = format!(".{:016x}.hlsl-tmp", RandomState::new().hash_one(index));
            match Replacement::prepare(&file, &temporary_name, &output.contents) {
                Ok(replacement) => replacements.push(replacement),
                // A folder that takes no new files may still have this one.
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => in_place.push(output),
                Err(error) => return Err(cannot_write(&output.path, &error)),
            }
        }
        for output in in_place {
            if output.path == Path::new(STDOUT) {
                print(&output.contents)?;
            } else {
                write_in_place(output).map_err(|error| cannot_write(&output.path, &error))?;
            }
        }
        for mut replacement in replacements {
            replacement.commit().map_err(|error| cannot_write(replacement.path(), &error))?;
        }
        Ok(())
    }
}

fn refuse_source(path: &Path, sources: &[PathBuf]) -> Result<(), Failure> {
    if path == Path::new(STDOUT) || !path.is_file() {
        return Ok(());
    }
    match sources.iter().find(|source| same_file::is_same_file(path, source).unwrap_or(false)) {
        Some(source) => {
            let message = format!("the output `{}` would overwrite the source `{}`", path.display(), source.display());
            Err(Failure::usage(message))
        }
        None => Ok(()),
    }
}

/// The plain file that `path` leads to, or will. A device, a pipe or a write-protected file is not to be replaced.
fn replaceable_file(path: &Path) -> Option<PathBuf> {
    // `/dev/stdout` may lead to a plain file, which its reader already has open.
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|name| path.starts_with(name));
    if path == Path::new(STDOUT) || is_descriptor || is_windows_device(path) {
        return None;
    }
    match fs::metadata(path) {
        Ok(file) if !file.is_file() || file.permissions().readonly() => None,
        _ if path.is_symlink() => fs::canonicalize(path).ok(),
        _ => Some(path.to_owned()),
    }
}

fn write_in_place(output: &Output) -> io::Result<()> {
    // Not every device can be truncated.
    let is_plain = output.path.is_file() && !is_windows_device(&output.path);
    fs::File::options().write(true).create(true).truncate(is_plain).open(&output.path)?.write_all(&output.contents)
}

/// Such as `NUL` or `CON`.
fn is_windows_device(path: &Path) -> bool {
    cfg!(windows) && std::path::absolute(path).is_ok_and(|full| full.to_string_lossy().starts_with(r"\\.\"))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    Failure::io(format!("cannot write `{}`: {error}", path.display()))
}

/// Writes `contents` to standard output. A reader that stops early, as `head` does, is no error.
pub fn print(contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    match stdout.write_all(contents.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::io(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}
