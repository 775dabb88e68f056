//! Guesses which file was meant by a path that leads nowhere.

use std::fs;
use std::path::{Component, Path, PathBuf};

use hlsl_core::sort;

use super::store::display;

/// A line of help that names the file under one of `folders` that `name` most likely means.
pub(crate) fn help(folders: &[PathBuf], name: &Path) -> Option<String> {
    let wanted = display(name);
    let guesses = folders.iter().filter_map(|folder| nearest_path(folder, name)).map(|path| display(&path));
    let best = guesses.filter(|guess| *guess != wanted).min_by_key(|guess| distance(guess, &wanted))?;
    if distance(&best, &wanted) == 0 {
        return Some(format!("the letter case is wrong, which this file system does not forgive: write `{best}`"));
    }
    Some(format!("did you mean `{best}`?"))
}

/// The file under `folder` that `name` leads to once each of its misspelt parts is corrected.
fn nearest_path(folder: &Path, name: &Path) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for component in name.components() {
        let parent = Path::new(".").join(folder).join(&path);
        match component {
            Component::Normal(part) if !parent.join(part).exists() => {
                path.push(nearest_entry(&parent, &part.to_string_lossy(), |_| true)?);
            }
            _ => path.push(component),
        }
    }
    folder.join(&path).is_file().then_some(path)
}

/// The name in `folder` that `word` is most likely a misspelling of, among the paths that are `wanted`.
pub(crate) fn nearest_entry(folder: &Path, word: &str, wanted: impl Fn(&Path) -> bool) -> Option<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder).ok()?.flatten() {
        if wanted(&entry.path())
            && let Ok(name) = entry.file_name().into_string()
        {
            names.push(name);
        }
    }
    sort::ascending(&mut names);
    nearest(word, names.iter().map(String::as_str)).map(str::to_owned)
}

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let most_edits = (word.len() / 3).clamp(1, 3);
    let best = candidates.into_iter().min_by_key(|candidate| distance(candidate, word))?;
    (distance(best, word) <= most_edits).then_some(best)
}

/// The number of edits between two words, letter case aside.
fn distance(a: &str, b: &str) -> usize {
    strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase())
}
