//! Which names the option `exports` asks for.

use super::Options;

impl Options {
    /// Whether a pattern of [`Options::exports`] matches `name`, with its namespaces or without.
    pub(crate) fn exports_name(&self, name: &str) -> bool {
        self.exports.iter().any(|pattern| {
            let unqualified = name.rsplit("::").next().unwrap_or(name);
            is_match(pattern.as_bytes(), name.as_bytes()) || is_match(pattern.as_bytes(), unqualified.as_bytes())
        })
    }
}

/// Whether `pattern` matches all of `name`. `*` stands for any text, and `?` for one byte.
fn is_match(pattern: &[u8], name: &[u8]) -> bool {
    // `matched[n]` says whether the pattern so far matches the first `n` bytes.
    let mut matched = vec![false; name.len() + 1];
    matched[0] = true;
    for &wanted in pattern {
        if wanted == b'*' {
            for end in 1..=name.len() {
                matched[end] |= matched[end - 1];
            }
        } else {
            for end in (1..=name.len()).rev() {
                matched[end] = matched[end - 1] && (wanted == b'?' || wanted == name[end - 1]);
            }
            matched[0] = false;
        }
        if !matched.contains(&true) {
            return false;
        }
    }
    matched[name.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pattern_matches_a_whole_name_with_or_without_its_namespaces() {
        let options =
            Options { exports: vec!["MAX_*_COUNT".into(), "Mode?".into(), "fx::*".into()], ..Options::default() };
        for name in ["MAX_LIGHT_COUNT", "MAX__COUNT", "MAX_A_COUNT_COUNT", "gfx::Mode2", "fx::Any"] {
            assert!(options.exports_name(name), "{name}");
        }
        for name in ["MAX_COUNT", "MAX_LIGHT_COUNTS", "Mode", "gfx::Any", ""] {
            assert!(!options.exports_name(name), "{name}");
        }
    }
}
