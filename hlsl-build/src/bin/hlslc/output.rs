//! Writes results to files or to standard output.

use std::io::{self, Write};
use std::path::Path;

use crate::report::Failure;

/// The path that means standard output.
pub const STDOUT: &str = "-";

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Failure> {
    let result = if path == Path::new(STDOUT) {
        let mut stdout = io::stdout().lock();
        stdout.write_all(contents.as_ref()).and_then(|()| stdout.flush())
    } else {
        std::fs::write(path, contents)
    };
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::io(format!("cannot write `{}`: {error}", path.display())))
        }
        _ => Ok(()),
    }
}
