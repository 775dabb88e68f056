//! Replaces files so that no reader sees half of one, whether the disk fills up or the process is killed.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{fs, io, thread};

/// How long to wait for another program to close a file.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(20);

/// A file's new content, which waits in a temporary file beside it. Dropping it deletes that file.
#[derive(Debug)]
pub struct Replacement {
    path: PathBuf,
    temporary: PathBuf,
    is_committed: bool,
}

impl Replacement {
    /// Writes `bytes` to a file called `temporary_name` beside `path`. Nothing else may be using that name.
    ///
    /// # Errors
    /// If that file cannot be written.
    pub fn prepare(path: &Path, temporary_name: &str, bytes: &[u8]) -> io::Result<Self> {
        let replacement =
            Self { path: path.to_owned(), temporary: path.with_file_name(temporary_name), is_committed: false };
        fs::write(&replacement.temporary, bytes)?;
        Ok(replacement)
    }

    /// The file that is to be replaced.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Puts the new content in place, with the permissions of the old.
    ///
    /// # Errors
    /// If the file cannot be replaced. It is then as it was.
    pub fn commit(&mut self) -> io::Result<()> {
        if cfg!(unix)
            && let Ok(old) = fs::metadata(&self.path)
        {
            // Some file systems have no permissions.
            let _ = fs::set_permissions(&self.temporary, old.permissions());
        }
        retry_while_open(|| fs::rename(&self.temporary, &self.path))?;
        self.is_committed = true;
        Ok(())
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        if !self.is_committed {
            let _ = fs::remove_file(&self.temporary);
        }
    }
}

/// Repeats `action` for a while if Windows refuses it because a game or a virus scanner has the file open.
pub(crate) fn retry_while_open<T>(mut action: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const ACCESS_DENIED: i32 = 5;
    const SHARING_VIOLATION: i32 = 32;
    const LOCK_VIOLATION: i32 = 33;
    let start = Instant::now();
    loop {
        let result = action();
        let code = result.as_ref().err().and_then(io::Error::raw_os_error);
        let is_open = cfg!(windows) && matches!(code, Some(ACCESS_DENIED | SHARING_VIOLATION | LOCK_VIOLATION));
        if !is_open || start.elapsed() > PATIENCE {
            return result;
        }
        thread::sleep(PAUSE);
    }
}

/// Sets the time stamp of the file at `path`.
pub(crate) fn set_modified(path: &Path, time: SystemTime) -> io::Result<()> {
    fs::File::options().write(true).open(path)?.set_modified(time)
}
