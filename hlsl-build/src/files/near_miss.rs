//! Guesses which file was meant by a path that leads nowhere.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::store::display;

/// A line of help that names the file under one of `folders` that `name` most likely means.
pub(crate) fn help(folders: &[PathBuf], name: &Path) -> Option<String> {
    let wanted = display(name);
    let found = folders.iter().filter_map(|folder| nearest_path(folder, name)).map(|path| display(&path));
    let best = found.filter(|found| *found != wanted).min_by_key(|found| distance(found, &wanted))?;
    Some(if distance(&best, &wanted) == 0 {
        format!("the letter case is wrong, which this file system does not forgive: write `{best}`")
    } else {
        format!("did you mean `{best}`?")
    })
}

fn nearest_path(folder: &Path, name: &Path) -> Option<PathBuf> {
    let mut path = PathBuf::new();
    for component in name.components() {
        let parent = Path::new(".").join(folder).join(&path);
        match component {
            Component::Normal(part) if !parent.join(part).exists() => {
                let entries = fs::read_dir(parent).ok()?.flatten();
                let mut names: Vec<_> = entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
                names.sort();
                path.push(nearest(&part.to_string_lossy(), names.iter().map(String::as_str))?);
            }
            _ => path.push(component),
        }
    }
    folder.join(&path).is_file().then_some(path)
}

/// The candidate that `word` is most likely a misspelling of.
pub(crate) fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let limit = (word.len() / 3).clamp(1, 3);
    let scored = candidates.into_iter().map(|candidate| (distance(candidate, word), candidate));
    scored.filter(|(distance, _)| *distance <= limit).min_by_key(|(distance, _)| *distance).map(|(_, best)| best)
}

fn distance(a: &str, b: &str) -> usize {
    strsim::osa_distance(&a.to_lowercase(), &b.to_lowercase())
}
