//! The list of the files that a build has written, which it keeps beside them.
//!
//! It is text: a heading, a line with a digest and a path for each file, and a last line that shows it to be whole.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use crate::digest::{Digest, digest, hex};

const HEADING: &str = "# The files that hlsl-build has written here, and may replace or delete. Version 1.";
const END: &str = "# End.";

/// Tells one content of a file from another.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fingerprint(String);

impl Fingerprint {
    const DIGITS: usize = 2 * size_of::<Digest>();

    /// That of a file with these bytes.
    pub(super) fn of(bytes: &[u8]) -> Self {
        Self::from_digest(&digest(bytes))
    }

    /// That of a file whose bytes have `digest`.
    pub(super) fn from_digest(digest: &Digest) -> Self {
        Self(hex(digest))
    }

    fn parse(text: &str) -> Option<Self> {
        let is_valid = text.len() == Self::DIGITS && text.bytes().all(|digit| digit.is_ascii_hexdigit());
        is_valid.then(|| Self(text.to_owned()))
    }
}

/// What was written at each path under the output folder. After a build that was cut short, a path has two contents.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct OutputList {
    files: BTreeMap<String, Vec<Fingerprint>>,
}

/// What could be read of a list.
pub(super) struct Parsed {
    pub(super) list: OutputList,
    pub(super) is_whole: bool,
}

impl OutputList {
    /// Reads the list of the build `name`. A line that is damaged, or that names another build's path, is left out.
    pub(super) fn parse(text: &str, name: &str) -> Parsed {
        let mut list = Self::default();
        let mut is_whole = text.lines().next() == Some(HEADING) && text.lines().last() == Some(END);
        for line in text.lines().filter(|line| ![HEADING, END].contains(line)) {
            let (digits, escaped) = line.split_once(' ').unwrap_or_default();
            let path = escaped.replace("%0A", "\n").replace("%0D", "\r").replace("%25", "%");
            match Fingerprint::parse(digits) {
                Some(fingerprint) if is_output_path(&path, name) => list.add(&path, fingerprint),
                _ => is_whole = false,
            }
        }
        Parsed { list, is_whole }
    }

    /// What [`OutputList::parse`] reads.
    pub(super) fn text(&self) -> String {
        let mut text = format!("{HEADING}\n");
        for (path, fingerprints) in &self.files {
            let escaped = path.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
            for Fingerprint(digits) in fingerprints {
                text += &format!("{digits} {escaped}\n");
            }
        }
        text + END + "\n"
    }

    /// Notes that this content was written at `path`, beside any other that is listed there.
    pub(super) fn add(&mut self, path: &str, fingerprint: Fingerprint) {
        let written = self.files.entry(path.to_owned()).or_default();
        if let Err(position) = written.binary_search(&fingerprint) {
            written.insert(position, fingerprint);
        }
    }

    /// Every listed path, sorted.
    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    /// Whether anything was written at `path`.
    pub(super) fn has_path(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// Whether this content was written at `path`.
    pub(super) fn has(&self, path: &str, fingerprint: &Fingerprint) -> bool {
        self.files.get(path).is_some_and(|written| written.contains(fingerprint))
    }

    /// Whether this content was written at any path.
    pub(super) fn has_content(&self, fingerprint: &Fingerprint) -> bool {
        self.files.values().any(|written| written.contains(fingerprint))
    }
}

/// Whether `path` is `name.rs` or the like, or below the folder `name`, with no way out of the output folder.
fn is_output_path(path: &str, name: &str) -> bool {
    let is_plain = Path::new(path).components().all(|part| matches!(part, Component::Normal(_)));
    is_plain && path.strip_prefix(name).is_some_and(|rest| rest.starts_with(['/', '.']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_comes_back_as_it_went_in() {
        let mut list = OutputList::default();
        for path in ["s.rs", "s/two words .spv", "s/a\nb\r.spv", "s/100%0A%25.spv"] {
            list.add(path, Fingerprint::of(path.as_bytes()));
        }
        for text in [list.text(), list.text().replace('\n', "\r\n")] {
            let parsed = OutputList::parse(&text, "s");
            assert!(parsed.is_whole);
            assert_eq!(parsed.list, list);
        }
    }
}
