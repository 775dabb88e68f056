//! Finds the flag that an argument spells, or misspells.

use std::path::Path;

use crate::flags::{Flag, SECTIONS};

/// A name without its `-` and `=`, after its first letter and before its flag.
type Name = (u8, &'static str, &'static Flag);

/// The table's names, taken apart at compile time: doing it for each argument was a fifth of a small compilation.
const NAMES: &[Name] = &{
    let mut names = [(0, "", &SECTIONS[0].flags[0]); list_names(&mut [])];
    list_names(&mut names);
    names
};

/// Fills `names` as far as it has room, and gives the number of all names.
const fn list_names(names: &mut [Name]) -> usize {
    let (mut count, mut section) = (0, 0);
    while section < SECTIONS.len() {
        let mut flags = SECTIONS[section].flags;
        while let [flag, later @ ..] = flags {
            let mut rest = flag.names;
            while !rest.is_empty() {
                let name = take_name(&mut rest);
                if count < names.len() {
                    names[count] = (name.as_bytes()[0], name, flag);
                }
                count += 1;
            }
            flags = later;
        }
        section += 1;
    }
    count
}

const fn take_name(rest: &mut &'static str) -> &'static str {
    let bytes = rest.as_bytes();
    let (start, mut end) = ((bytes[0] == b'-') as usize, 0);
    while end < bytes.len() && bytes[end] != b' ' {
        end += 1;
    }
    let (word, after) = rest.split_at(end);
    *rest = after.trim_ascii_start();
    word.split_at(end - (bytes[end - 1] == b'=') as usize).0.split_at(start).1
}

/// The flag with the longest name that fits, and the value joined to it.
pub fn recognise(argument: &str) -> Option<(&'static Flag, Option<&str>)> {
    let text = argument.strip_prefix("--").or_else(|| argument.strip_prefix(['-', '/']))?;
    let mut best: Option<(usize, &Flag, Option<&str>)> = None;
    let first = *text.as_bytes().first()?;
    for &(_, name, flag) in NAMES.iter().filter(|row| row.0 == first) {
        let Some(tail) = text.strip_prefix(name) else { continue };
        let joined = match tail.strip_prefix('=') {
            _ if tail.is_empty() => None,
            _ if flag.values.is_empty() => continue,
            Some(value) => Some(value),
            // Build scripts pass `"-HV 2021"` as one argument, and DXC takes it.
            None if tail.starts_with(' ') => Some(tail.trim_start()),
            // A long name runs on into other long names: `--reflect-all` is not `--reflect` with a file.
            None if name.len() > 2 && !name.ends_with('-') => continue,
            None => Some(tail),
        };
        if best.is_none_or(|(length, ..)| name.len() > length) {
            best = Some((name.len(), flag, joined));
        }
    }
    // `/Data/sky.hlsl` could be a path or a definition.
    best.filter(|_| !(argument.starts_with('/') && Path::new(argument).exists()))
        .map(|(_, flag, joined)| (flag, joined))
}

/// The name that `argument` is most likely a misspelling of.
pub fn nearest_flag(argument: &str) -> Option<&'static str> {
    let given = argument.split('=').next()?.trim_start_matches('-').to_lowercase();
    let names = SECTIONS.iter().flat_map(|section| section.flags).flat_map(|flag| flag.names.split(' '));
    let distance = |name: &str| strsim::osa_distance(&given, &name.trim_matches(['-', '=']).to_lowercase());
    let (distance, name) = names.map(|name| (distance(name), name)).min()?;
    (distance <= (given.len() / 4).min(2)).then_some(name)
}
