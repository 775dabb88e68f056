//! Dependency files: one Make rule, as Make, Ninja, Bazel and Buck2 read it.

use std::path::{Path, PathBuf};

/// The rule that `target` depends on `inputs`.
pub fn rule(target: &Path, inputs: &[PathBuf]) -> Result<String, String> {
    let mut rule = escape(target)? + ":";
    for input in inputs {
        rule += " \\\n  ";
        rule += &escape(input)?;
    }
    Ok(rule + "\n")
}

fn escape(path: &Path) -> Result<String, String> {
    let mut text = path.to_string_lossy().into_owned();
    // Make can take a backslash for an escape. Only a path that starts with `\\?\` needs them.
    if cfg!(windows) && !text.starts_with(r"\\?\") {
        text = text.replace('\\', "/");
    }
    // Make and Ninja share no way to quote these.
    if text.contains(['\n', '\r', '\t', ';', '|']) || text.ends_with('\\') {
        return Err(format!("a dependency file cannot hold the path {text:?}"));
    }
    let mut escaped = String::new();
    let mut backslashes = 0;
    for (index, character) in text.char_indices() {
        match character {
            // Backslashes are literal except in front of a space.
            ' ' => escaped += &"\\".repeat(backslashes + 1),
            '#' => escaped.push('\\'),
            ':' if !(cfg!(windows) && index == 1) => escaped.push('\\'),
            '$' => escaped.push('$'),
            _ => {}
        }
        escaped.push(character);
        backslashes = if character == '\\' { backslashes + 1 } else { 0 };
    }
    Ok(escaped)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(windows)]
    #[test]
    fn a_drive_keeps_its_colon_and_folders_get_forward_slashes() {
        assert_eq!(
            rule(Path::new(r"out\a.spv"), &[r"C:\my sky\#1.h".into()]).unwrap(),
            "out/a.spv: \\\n  C:/my\\ sky/\\#1.h\n"
        );
    }

    #[cfg(unix)]
    #[test]
    fn special_characters_stay_part_of_the_path() {
        let inputs = ["my sky#1.hlsl".into(), "$(cost): b.h".into(), r"a\ b\c.h".into()];
        let expected = "out.spv: \\\n  my\\ sky\\#1.hlsl \\\n  $$(cost)\\:\\ b.h \\\n  a\\\\\\ b\\c.h\n";
        assert_eq!(rule(Path::new("out.spv"), &inputs).unwrap(), expected);
    }

    #[test]
    fn a_line_break_in_a_path_is_refused() {
        assert!(rule(Path::new("out.spv"), &["a\nb: c".into()]).unwrap_err().contains("cannot hold"));
    }
}
