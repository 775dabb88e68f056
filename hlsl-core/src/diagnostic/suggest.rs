//! Guesses which name was meant.

/// Nobody misspells a longer name, and comparing takes quadratic time.
const LONGEST_NAME: usize = 128;

/// The candidate that `name` is most likely a misspelling of. Of equally near ones, the first in the alphabet.
pub fn suggest<'a>(name: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > LONGEST_NAME {
        return None;
    }
    let limit = (name.len() / 3).min(3);
    let lower = name.to_lowercase();
    candidates
        .filter(|&candidate| candidate != name && candidate.len().abs_diff(name.len()) <= limit)
        .map(|candidate| (strsim::osa_distance(&lower, &candidate.to_lowercase()), candidate))
        .filter(|&(distance, _)| distance <= limit)
        .min()
        .map(|(_, candidate)| candidate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_near_names_are_suggested() {
        let nearest = |name| suggest(name, ["normalize", "lerp", "UV", "x"].into_iter());
        assert_eq!(nearest("normalise"), Some("normalize"));
        assert_eq!(nearest("lrep"), Some("lerp"));
        assert_eq!(nearest("uv"), Some("UV"));
        assert_eq!(nearest("y"), None);
        assert_eq!(nearest("lerp"), None);
    }
}
