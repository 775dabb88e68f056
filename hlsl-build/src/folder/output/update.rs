//! Brings an output folder up to date, without harm to any file that a build did not write.
//!
//! The steps are in an order that leaves the folder usable wherever they stop: look at every path; list what is about
//! to be written; write it under temporary names; rename it; and only then delete what is out of date.

use std::fs;
use std::path::Path;

use hlsl_core::collect::CollectVec;
use hlsl_core::{Code, Diagnostic};
use rustc_hash::FxHashMap;

use super::list::{Fingerprint, OutputList};
use super::ownership::{Found, Ownership, look_at};
use crate::Error;
use crate::digest::{Digest, digest, hex};
use crate::error::{cannot, unplaced};
use crate::files::{Replacement, display, retry_while_open};

/// A file that a build gives.
pub(super) struct OutputFile<'a> {
    /// From the output folder, with forward slashes. It starts with the build's name.
    pub(super) path: &'a str,
    pub(super) bytes: &'a [u8],
    /// What a later build knows it by: the digest of a module, or of the heading of the Rust file, which is slow to hash.
    pub(super) digest: Digest,
}

/// Where the outputs of one build go.
pub(super) struct OutputFolder<'a> {
    pub(super) path: &'a Path,
    /// The build's name.
    pub(super) name: &'a str,
    /// Whether it is in Cargo's `$OUT_DIR`, where users keep nothing, so that any file may be overwritten.
    pub(super) is_scratch: bool,
}

impl OutputFolder<'_> {
    /// Makes `files`, in their order, the outputs in this folder. A file that is already right keeps its time stamp.
    pub(super) fn update(&self, files: &[OutputFile<'_>]) -> Result<(), Error> {
        fs::create_dir_all(self.path).map_err(|why| cannot("make", self.path, &why))?;
        let _turn = self.take_turn();
        let mut ownership = Ownership::read(self.path, self.name);
        let changed = self.changed_files(files, &mut ownership)?;

        let mut current = OutputList::default();
        for file in files {
            let fingerprint = Fingerprint::from_digest(&file.digest);
            ownership.list.add(file.path, fingerprint.clone());
            current.add(file.path, fingerprint);
        }
        ownership.save()?;
        self.write(&changed)?;
        self.check_distinct(files)?;

        if self.remove_stale(&ownership.list, &mut current) {
            // Where letter case is ignored, a stale path can be a current file's old spelling.
            let missing = files.iter().filter(|file| !self.path.join(file.path).exists()).collect_vec();
            self.write(&missing)?;
        }
        ownership.list = current;
        ownership.save()
    }

    /// Waits for other runs of this build, and keeps them waiting until the file is dropped. Not every file system can.
    fn take_turn(&self) -> Option<fs::File> {
        let path = self.path.join(format!(".{}-hlsl-lock", self.name));
        let file = fs::File::options().write(true).create(true).truncate(false).open(path).ok()?;
        file.lock().ok()?;
        Some(file)
    }

    /// The files that have to be written, unless one of the user's is in the way of any.
    fn changed_files<'f>(
        &self,
        files: &'f [OutputFile<'f>],
        ownership: &mut Ownership<'_>,
    ) -> Result<Vec<&'f OutputFile<'f>>, Error> {
        let mut changed = Vec::new();
        let mut errors = Vec::new();
        for file in files {
            let path = self.path.join(file.path);
            let is_free = match look_at(&path).map_err(|why| cannot("read", &path, &why))? {
                Found::File(content) if content == file.bytes => continue,
                Found::File(content) => self.is_scratch || ownership.may_replace(file.path, &content),
                Found::Other => self.is_scratch,
                Found::Nothing => true,
            };
            if is_free {
                changed.push(file);
            } else {
                errors.push(not_ours(&path));
            }
        }
        Error::check(errors)?;
        Ok(changed)
    }

    /// Replaces no file before all are on the disk.
    fn write(&self, files: &[&OutputFile<'_>]) -> Result<(), Error> {
        let mut replacements = Vec::new();
        for file in files {
            let path = self.path.join(file.path);
            let folder = path.parent().unwrap_or(self.path);
            let prepared = fs::create_dir_all(folder)
                .and_then(|()| Replacement::prepare(&path, &temporary_name(file.path), file.bytes));
            replacements.push(prepared.map_err(|why| cannot("write", &path, &why))?);
        }
        for mut replacement in replacements {
            replacement.commit().map_err(|why| cannot("write", replacement.path(), &why))?;
        }
        Ok(())
    }

    /// Fails if the file system takes two outputs whose paths differ in letter case for one file.
    fn check_distinct(&self, files: &[OutputFile<'_>]) -> Result<(), Error> {
        let is_intact = |file: &OutputFile<'_>| fs::read(self.path.join(file.path)).is_ok_and(|now| now == file.bytes);
        let mut by_folded_path = FxHashMap::default();
        for file in files {
            if let Some(other) = by_folded_path.insert(file.path.to_lowercase(), file)
                && !(is_intact(file) && is_intact(other))
            {
                let message = format!("`{}` and `{}` are one file in `{}`", other.path, file.path, display(self.path));
                let help = "rename one of the shaders, by more than its letter case".to_owned();
                return Err(unplaced(Code::NameClash, message, [help]).into());
            }
        }
        Ok(())
    }

    /// Deletes the files that were `written` and are not `current`, and returns whether there were any.
    ///
    /// One that cannot be deleted is added to `current`, so that the next build tries again.
    fn remove_stale(&self, written: &OutputList, current: &mut OutputList) -> bool {
        let mut has_removed = false;
        for path in written.paths() {
            let location = self.path.join(path);
            // Only a build that was killed leaves this.
            let _ = fs::remove_file(location.with_file_name(temporary_name(path)));
            if current.has_path(path) {
                continue;
            }
            if let Ok(Found::File(content)) = look_at(&location) {
                let fingerprint = Fingerprint::of(&content);
                // Otherwise the user has put a file of their own there.
                if written.has(path, &fingerprint) || current.has_content(&fingerprint) {
                    match retry_while_open(|| fs::remove_file(&location)) {
                        Ok(()) => has_removed = true,
                        Err(_) => current.add(path, fingerprint),
                    }
                }
            }
            self.remove_empty_folders_above(Path::new(path));
        }
        has_removed
    }

    /// The modules' own folder stays.
    fn remove_empty_folders_above(&self, path: &Path) {
        for folder in path.ancestors().skip(1).take_while(|folder| folder.components().count() > 1) {
            let location = self.path.join(folder);
            // On Windows, `remove_dir` would delete a link to a folder.
            if location.is_symlink() || fs::remove_dir(location).is_err() {
                break;
            }
        }
    }
}

/// It follows from the path, so that a later build can find it. Builds take turns, so no two use it at once.
fn temporary_name(path: &str) -> String {
    format!(".{}.hlsl-tmp", hex(&digest(path)[..8]))
}

fn not_ours(path: &Path) -> Diagnostic {
    let message = format!("cannot write `{}`: a file is there that this build did not write", display(path));
    let help = "choose another output folder, or move the file away".to_owned();
    unplaced(Code::Io, message, [help])
}
