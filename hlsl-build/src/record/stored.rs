//! The records that build scripts leave under Cargo's `target` folder.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use walkdir::{DirEntry, WalkDir};

use super::Record;
use crate::error::cannot;
use crate::parallel::lock;
use crate::rows::Rows;
use crate::{Error, cargo};

/// The folder in `$OUT_DIR`. It has a file for each build, named `0`, `1` and so on.
const FOLDER: &str = ".hlsl-records";

/// How far below `target` that folder can be, as in `<triple>/<profile>/build/<package>/<hash>/out/<folder>`.
const DEEPEST: usize = 7;

/// Cargo's folders that are large, and hold no `$OUT_DIR`.
const UNSEARCHED: [&str; 5] = [".fingerprint", "deps", "doc", "examples", "incremental"];

impl Record {
    /// The records of the build script that wrote to `out_dir`, in the order of its builds.
    ///
    /// There are none if the script has no [`Build`](crate::Build). Cargo gives the folder as `$OUT_DIR` to the
    /// crate's macros and tests, and in its JSON messages to other programs.
    ///
    /// # Errors
    /// If a record cannot be read, or has an option that this version does not know.
    pub fn in_out_dir(out_dir: &Path) -> Result<Vec<Self>, Error> {
        Self::read_all(out_dir, None)
    }

    /// As [`Record::in_out_dir`], for a crate that is now in `crate_dir`.
    ///
    /// Cargo does not run a build script again when its workspace has moved, or is reached through a link.
    ///
    /// # Errors
    /// As for [`Record::in_out_dir`].
    pub fn of_crate(crate_dir: &Path, out_dir: &Path) -> Result<Vec<Self>, Error> {
        Self::read_all(out_dir, Some(crate_dir))
    }

    fn read_all(out_dir: &Path, present_dir: Option<&Path>) -> Result<Vec<Self>, Error> {
        let mut records = Vec::new();
        loop {
            let path = Self::folder_in(out_dir).join(records.len().to_string());
            if !path.is_file() {
                return Ok(records);
            }
            let StoredRecord { crate_dir, text } = StoredRecord::read(&path)?;
            records.push(Self::from_text(&text, present_dir.unwrap_or(&crate_dir))?);
        }
    }

    /// The `$OUT_DIR` under `target_dir` to which the build script of the crate in `crate_dir` last wrote a record.
    ///
    /// This finds the records of a script that failed too, of which Cargo's messages say nothing.
    pub fn find_out_dir(crate_dir: &Path, target_dir: &Path) -> Option<PathBuf> {
        let crate_dir = fs::canonicalize(crate_dir).ok()?;
        let is_searched = |entry: &DirEntry| !UNSEARCHED.iter().any(|name| entry.file_name() == *name);
        let mut found = Vec::new();
        for entry in WalkDir::new(target_dir).max_depth(DEEPEST).into_iter().filter_entry(is_searched).flatten() {
            let first = entry.path().join("0");
            if entry.file_name() == FOLDER
                && let Ok(stored) = StoredRecord::read(&first)
                && fs::canonicalize(stored.crate_dir).is_ok_and(|owner| owner == crate_dir)
                && let Ok(written) = fs::metadata(&first).and_then(|file| file.modified())
            {
                found.push((written, entry.into_path()));
            }
        }
        let (_, newest) = found.into_iter().max()?;
        newest.parent().map(Path::to_owned)
    }

    /// The folder of the records in `out_dir`. It changes each time that the build script runs.
    pub fn folder_in(out_dir: &Path) -> PathBuf {
        out_dir.join(FOLDER)
    }

    /// Leaves the record in `$OUT_DIR`, if this process is a build script.
    pub(crate) fn store(&self) -> Result<(), Error> {
        static STORED_COUNT: Mutex<usize> = Mutex::new(0);
        let Some(out_dir) = cargo::build_script_out_dir() else { return Ok(()) };
        let folder = Self::folder_in(&out_dir);
        let mut count = lock(&STORED_COUNT);
        if *count == 0 {
            // An earlier run of the script may have had more builds. There is no folder before the first run.
            let _ = fs::remove_dir_all(&folder);
        }
        let path = folder.join(count.to_string());
        *count += 1;

        let crate_dir = cargo::crate_dir();
        let mut rows = Rows::default();
        rows.push("crate", &[&crate_dir.display()]);
        rows.text += &self.to_text(&crate_dir);
        let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, rows.text));
        written.map_err(|why| cannot("write", &path, &why).into())
    }
}

/// A record's file: a row that says whose it is, then the record.
struct StoredRecord {
    crate_dir: PathBuf,
    text: String,
}

impl StoredRecord {
    fn read(path: &Path) -> Result<Self, Error> {
        let contents = fs::read_to_string(path).map_err(|why| cannot("read", path, &why))?;
        let (first_line, text) = contents.split_once('\n').unwrap_or_default();
        let crate_dir = crate::rows::parse(first_line).next().and_then(|row| row.get(0));
        let crate_dir = crate_dir.ok_or_else(|| cannot("read", path, &std::io::ErrorKind::InvalidData.into()))?;
        Ok(Self { crate_dir, text: text.to_owned() })
    }
}
