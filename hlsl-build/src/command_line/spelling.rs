//! Finds the flag that an argument spells, or misspells.

use std::path::Path;
use std::sync::LazyLock;

use super::flags::{Flag, SECTIONS};

/// One of a flag's names.
struct Spelling {
    /// As the table has it, such as `-target=`.
    written: &'static str,
    /// Without its `-` and `=`, such as `target`.
    bare: &'static str,
    flag: &'static Flag,
}

static SPELLINGS: LazyLock<Vec<Spelling>> = LazyLock::new(|| {
    let mut spellings = Vec::new();
    for flag in SECTIONS.iter().flat_map(|section| section.flags) {
        for written in flag.names.split_ascii_whitespace() {
            let bare = written.strip_prefix("-").unwrap_or(written);
            let bare = bare.strip_suffix("=").unwrap_or(bare);
            spellings.push(Spelling { written, bare, flag });
        }
    }
    spellings
});

/// An argument that is a flag.
pub struct Recognised<'a> {
    pub flag: &'static Flag,
    /// The first value, if it is in the same argument.
    pub joined_value: Option<&'a str>,
}

impl Spelling {
    /// What `text`, an argument without its `-` or `/`, means if it starts with this name.
    fn read<'a>(&self, text: &'a str) -> Option<Recognised<'a>> {
        let tail = text.strip_prefix(self.bare)?;
        if tail.is_empty() {
            return Some(Recognised { flag: self.flag, joined_value: None });
        }
        if self.flag.values.is_empty() {
            return None;
        }
        let value = if let Some(value) = tail.strip_prefix('=') {
            value
        } else if tail.starts_with(' ') {
            // Build scripts pass `"-HV 2021"` as one argument, and DXC takes it.
            tail.trim_start()
        } else if self.bare.len() <= 2 || self.bare.ends_with('-') {
            tail
        } else {
            // A long name runs on into other long names: `--reflect-all` is not `--reflect` with a file.
            return None;
        };
        Some(Recognised { flag: self.flag, joined_value: Some(value) })
    }
}

/// The flag with the longest name that fits `argument`.
pub fn recognise(argument: &str) -> Option<Recognised<'_>> {
    let text = argument.strip_prefix("--").or_else(|| argument.strip_prefix(['-', '/']))?;
    let first_letter = *text.as_bytes().first()?;
    let mut best = None;
    let mut best_length = 0;
    for spelling in SPELLINGS.iter() {
        if spelling.bare.as_bytes()[0] == first_letter
            && spelling.bare.len() > best_length
            && let Some(recognised) = spelling.read(text)
        {
            best = Some(recognised);
            best_length = spelling.bare.len();
        }
    }
    best.filter(|recognised| !is_absolute_path(argument, recognised))
}

/// Whether `argument`, which reads as a flag, is a path all the same, as `/Data/sky.hlsl` is no definition.
fn is_absolute_path(argument: &str, recognised: &Recognised<'_>) -> bool {
    if !argument.starts_with('/') {
        return false;
    }
    // The text of a macro, after its `=`, can be anything.
    let has_slash = recognised.joined_value.is_some_and(|value| value.split('=').next().unwrap_or(value).contains('/'));
    (has_slash && !recognised.flag.takes_path()) || Path::new(argument).exists()
}

/// The name that `argument` is most likely a misspelling of.
pub fn nearest_flag(argument: &str) -> Option<&'static str> {
    let given = argument.split('=').next()?.trim_start_matches('-').to_lowercase();
    let scored = SPELLINGS.iter().map(|spelling| {
        let name = spelling.bare.trim_end_matches('-').to_lowercase();
        (strsim::osa_distance(&given, &name), spelling.written)
    });
    let (distance, name) = scored.min()?;
    let most_edits = (given.len() / 4).min(2);
    (distance <= most_edits).then_some(name)
}
