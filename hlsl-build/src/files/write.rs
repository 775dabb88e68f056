//! Writes files so that no reader sees half of one, whether the build is killed or another runs beside it.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::SystemTime;
use std::{fs, io, process};

pub(crate) fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    static NEXT: AtomicU32 = AtomicU32::new(0);
    let extension = path.extension().unwrap_or_default().display();
    let temporary =
        path.with_file_name(format!(".{}-{}.{extension}.tmp", process::id(), NEXT.fetch_add(1, Ordering::Relaxed)));
    fs::write(&temporary, bytes).and_then(|()| fs::rename(&temporary, path)).inspect_err(|_| {
        let _ = fs::remove_file(&temporary);
    })
}

/// Leaves alone a file that is already right, so that its time stamp triggers nothing.
pub(crate) fn write_if_changed(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    write_atomically(path, bytes)
}

pub(crate) fn set_modified(path: &Path, time: SystemTime) -> io::Result<()> {
    fs::File::options().write(true).open(path)?.set_modified(time)
}
