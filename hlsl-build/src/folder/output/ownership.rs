//! Tells a build's own files from the user's.
//!
//! Paths cannot do that: links and file systems that ignore letter case give one file many. A module is ours if it
//! has the content that the [`OutputList`] says we wrote, and the Rust file if it has our heading. Where the list is
//! lost, the generated Rust stands in for it.

use std::path::{Path, PathBuf};
use std::{fs, io};

use rustc_hash::FxHashSet;
use walkdir::WalkDir;

use super::list::{Fingerprint, OutputList};
use crate::Error;
use crate::error::cannot;
use crate::files::{Replacement, display, is_absence, retry_while_open};
use crate::generate::RUST_FILE_HEADING;

/// What is known of the files that earlier runs of one build have written.
pub(super) struct Ownership<'a> {
    out_dir: &'a Path,
    name: &'a str,
    pub(super) list: OutputList,
    /// The list's file as it is on disk.
    saved_text: String,
    /// Whether a build has written here without leaving a whole list.
    has_gaps: bool,
    has_read_rust_file: bool,
}

impl<'a> Ownership<'a> {
    /// Reads what the build `name` has left in `out_dir`.
    pub(super) fn read(out_dir: &'a Path, name: &'a str) -> Self {
        let saved = fs::read(list_path(out_dir, name)).ok();
        // Version 0.1.0 keeps no list, but it leaves this file.
        let was_built = saved.is_some() || out_dir.join(format!(".{name}-lock")).exists();
        let saved_text = String::from_utf8_lossy(&saved.unwrap_or_default()).into_owned();
        let parsed = OutputList::parse(&saved_text, name);
        let has_gaps = was_built && !parsed.is_whole;
        let mut ownership = Self { out_dir, name, list: parsed.list, saved_text, has_gaps, has_read_rust_file: false };
        if !parsed.is_whole {
            ownership.learn_from_rust_file();
        }
        ownership
    }

    /// Writes the list, if it has changed.
    pub(super) fn save(&mut self) -> Result<(), Error> {
        let text = self.list.text();
        if text != self.saved_text {
            let path = list_path(self.out_dir, self.name);
            let temporary_name = format!(".{}-hlsl-outputs.tmp", self.name);
            let saved = Replacement::prepare(&path, &temporary_name, text.as_bytes()).and_then(|mut new| new.commit());
            saved.map_err(|why| cannot("write", &path, &why))?;
            self.saved_text = text;
        }
        Ok(())
    }

    /// Whether the file at `path`, which holds `content`, may be overwritten.
    pub(super) fn may_replace(&mut self, path: &str, content: &[u8]) -> bool {
        // An output that is damaged, or that came from another checkout.
        if (self.has_gaps || self.list.has_path(path)) && starts_as_ours(path, content) {
            return true;
        }
        // It may be listed under another spelling of its path.
        let fingerprint = Fingerprint::of(content);
        if !self.list.has_content(&fingerprint) {
            self.learn_from_rust_file();
        }
        self.list.has_content(&fingerprint)
    }

    /// Lists the Rust file, if it is a generated one, and the modules that it embeds.
    fn learn_from_rust_file(&mut self) {
        if std::mem::replace(&mut self.has_read_rust_file, true) {
            return;
        }
        let rust_path = format!("{}.rs", self.name);
        let Ok(Found::File(rust)) = look_at(&self.out_dir.join(&rust_path)) else { return };
        if !rust.starts_with(RUST_FILE_HEADING.as_bytes()) {
            return;
        }
        self.list.add(&rust_path, Fingerprint::of(&rust));
        let literals = module_literals(&String::from_utf8_lossy(&rust), self.name);
        for entry in WalkDir::new(self.out_dir.join(self.name)).into_iter().flatten() {
            let path = display(entry.path().strip_prefix(self.out_dir).unwrap_or(entry.path()));
            if literals.contains(&format!("{path:?}"))
                && !self.list.has_path(&path)
                && let Ok(Found::File(content)) = look_at(entry.path())
                // WGSL has no mark of its writer.
                && (path.ends_with(".wgsl") || starts_as_ours(&path, &content))
            {
                self.list.add(&path, Fingerprint::of(&content));
            }
        }
    }
}

fn list_path(out_dir: &Path, name: &str) -> PathBuf {
    out_dir.join(format!(".{name}-hlsl-outputs"))
}

/// The string literals in `rust` that name a module's file of the build `name`, with their quotes.
fn module_literals(rust: &str, name: &str) -> FxHashSet<String> {
    let start = format!("\"{name}/");
    let mut literals = FxHashSet::default();
    for end in [".spv\"", ".wgsl\""] {
        for piece in rust.split_inclusive(end) {
            if let Some(at) = piece.rfind(&start) {
                literals.insert(piece[at..].to_owned());
            }
        }
    }
    literals
}

/// Whether `content` starts as our files of that kind do, as far as it goes.
fn starts_as_ours(path: &str, content: &[u8]) -> bool {
    const SPIRV_MAGIC: [u8; 4] = 0x0723_0203_u32.to_le_bytes();
    /// Other compilers put their registered number in a module's third word.
    const GENERATOR: [u8; 4] = [0; 4];
    let agrees = |offset: usize, expected: &[u8]| content.iter().skip(offset).zip(expected).all(|(a, b)| a == b);
    if path.ends_with(".spv") {
        agrees(0, &SPIRV_MAGIC) && agrees(8, &GENERATOR)
    } else {
        agrees(0, RUST_FILE_HEADING.as_bytes())
    }
}

/// What is at a path.
pub(super) enum Found {
    Nothing,
    /// A plain file, with its content.
    File(Vec<u8>),
    /// A link, a folder or a device, none of which a build makes.
    Other,
}

/// Looks at `path` itself, not at what it may link to.
pub(super) fn look_at(path: &Path) -> io::Result<Found> {
    match fs::symlink_metadata(path) {
        Ok(metadata) if metadata.is_file() => retry_while_open(|| fs::read(path)).map(Found::File),
        Ok(_) => Ok(Found::Other),
        Err(error) if is_absence(&error) => Ok(Found::Nothing),
        Err(error) => Err(error),
    }
}
