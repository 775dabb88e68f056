//! Finds the `#include` lines that mean one file, to list them or to give the file another name.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::tokens::FileTokens;
use super::{FileIndex, Index, Place, Refusal};
use crate::SourceFile;
use crate::preprocess::PREDEFINED_PATH;

/// The includes of one file, in some units.
pub struct Includers<'a> {
    path: &'a str,
    readings: Vec<&'a FileIndex>,
}

/// The bytes of the file's name, without folders, in the operand of an `#include`. `None` if a macro gives that.
pub fn file_name_in(Place { file, range }: &Place) -> Option<Range<usize>> {
    let quoted = file.text().get(range.clone())?.strip_prefix(['"', '<'])?.strip_suffix(['"', '>'])?;
    Some(range.end - 1 - last_part(quoted).len()..range.end - 1)
}

fn last_part(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

impl<'a> Includers<'a> {
    /// Those of `file` in the units of `indices`.
    pub fn new(file: &'a SourceFile, indices: impl Iterator<Item = &'a Index>) -> Self {
        let mut seen = FxHashSet::default();
        let distinct = indices.flat_map(|index| &index.files).filter(|reading| seen.insert(Arc::as_ptr(reading)));
        Self { path: file.path(), readings: distinct.map(|reading| &**reading).collect() }
    }

    /// The operands that some unit takes for the file, in the order of paths and offsets.
    pub fn references(&self) -> Vec<Place> {
        let mut places = self.operands(|path| path == self.path);
        places.retain(|place| place.file.path() != PREDEFINED_PATH);
        places
    }

    /// Where to write `new` so that the includes follow the file when it gets that name, in the same folder.
    ///
    /// # Errors
    /// If the options or a macro name the file, or a shader reads another file of the old or the new name where
    /// that could be mistaken for this one.
    pub fn rename(&self, new: &str) -> Result<Vec<Place>, Refusal> {
        let old = last_part(self.path);
        let refuse = |message: String, place: Option<&Place>| Err(Refusal::new(message, place.cloned()));
        if new.trim_matches(['.', ' ']).is_empty()
            || new.contains(|each: char| each.is_control() || r#"/\"<>:*?|"#.contains(each))
        {
            return refuse(format!("`{new}` cannot be a file's name"), None);
        }
        let mut others = self.readings.iter().map(|reading| reading.file.path()).filter(|path| *path != self.path);
        if let Some(other) = others.clone().find(|other| last_part(other).eq_ignore_ascii_case(new)) {
            return refuse(format!("shaders already read `{other}`"), None);
        }
        let is_ambiguous = others.any(|other| last_part(other).eq_ignore_ascii_case(old));

        let mut operands = self.operands(|path| path == self.path);
        let names_it =
            |place: &Place| file_name_in(place).is_some_and(|name| place.file.text()[name].eq_ignore_ascii_case(old));
        for unread in self.unread_operands().into_iter().filter(names_it) {
            if is_ambiguous {
                return refuse(format!("no shader shows which `{old}` an inactive branch includes"), Some(&unread));
            }
            operands.push(unread);
        }
        for operand in &mut operands {
            match file_name_in(operand) {
                _ if operand.file.path() == PREDEFINED_PATH => {
                    return refuse(format!("the build's options name `{old}`"), None);
                }
                Some(name) if names_it(operand) => operand.range = name,
                _ => return refuse(format!("a macro or a link gives the name of `{old}`"), Some(operand)),
            }
        }
        Ok(in_order(operands))
    }

    /// The operands that mean a file whose path is `wanted`.
    fn operands(&self, wanted: impl Fn(&str) -> bool) -> Vec<Place> {
        let mut places = Vec::new();
        for FileIndex { file, includes, .. } in &self.readings {
            let ranges = includes.iter().filter(|(_, path)| wanted(path)).map(|(range, _)| range.clone());
            places.extend(ranges.map(|range| Place { file: Arc::clone(file), range }));
        }
        in_order(places)
    }

    /// The operands that no unit has found a file for.
    fn unread_operands(&self) -> Vec<Place> {
        let read = self.operands(|_| true);
        let read: FxHashSet<_> = read.iter().map(|place| (place.file.path(), place.range.start)).collect();
        let mut places = Vec::new();
        for FileIndex { file, .. } in &self.readings {
            let tokens = FileTokens::of(file);
            let ranges = tokens
                .include_operands()
                .map(|at| tokens.all()[at].span)
                .map(|span| span.start as usize..span.end as usize);
            let unread =
                ranges.filter(|range| file.path() != PREDEFINED_PATH && !read.contains(&(file.path(), range.start)));
            places.extend(unread.map(|range| Place { file: Arc::clone(file), range }));
        }
        in_order(places)
    }
}

/// Each place once, by path and offset.
fn in_order(places: Vec<Place>) -> Vec<Place> {
    let keyed = places.into_iter().map(|place| ((place.file.path().to_owned(), place.range.start), place));
    keyed.collect::<BTreeMap<_, _>>().into_values().collect()
}
