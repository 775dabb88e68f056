//! Writes results to files or to standard output.

use std::io::{self, Write};
use std::path::Path;

use crate::report::Failure;

/// The path that means standard output.
pub const STDOUT: &str = "-";

/// Writes `contents` to the file at `path`, or to standard output if that is [`STDOUT`].
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    if path == Path::new(STDOUT) {
        return print(contents);
    }
    std::fs::write(path, contents).map_err(|error| Failure::io(format!("cannot write `{}`: {error}", path.display())))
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
