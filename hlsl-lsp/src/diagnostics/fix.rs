//! Turns a diagnostic's suggestion into an edit.

use std::ops::Range;

use hlsl_core::{Code, Diagnostic};

/// How the compiler's help leads up to the word that it suggests.
const LEADS: [&str; 3] = ["did you mean `", "HLSL has `", ": write `"];

/// The bytes of `text` to replace, and by what. `marked` are those that the diagnostic marks.
pub fn suggested(diagnostic: &Diagnostic, text: &str, marked: Range<usize>) -> Option<(Range<usize>, String)> {
    if marked.is_empty() && diagnostic.message.starts_with("expected `;`") {
        return Some((marked, ";".to_owned()));
    }
    let mut helps = diagnostic.help.iter();
    let (_, after_lead) = helps.find_map(|help| LEADS.iter().find_map(|lead| help.split_once(lead)))?;
    let (meant, _) = after_lead.split_once('`')?;
    let written = &text[marked.clone()];
    if diagnostic.error_code() == Some(Code::Include) {
        let is_quoted = written.len() > 2 && written.starts_with(['"', '<']) && written.ends_with(['"', '>']);
        return is_quoted.then(|| (marked.start + 1..marked.end - 1, meant.to_owned()));
    }
    let is_in_name = |character: char| character.is_alphanumeric() || character == '_';
    let meant = meant.trim_start_matches('#');
    let word = &written[written.trim_end_matches(is_in_name).len()..];
    // What a macro makes is marked at its call, where the wrong word is not.
    let is_the_wrong_word =
        diagnostic.message.split(|character| !is_in_name(character)).any(|quoted| quoted.eq_ignore_ascii_case(word));
    if word.is_empty() || !is_the_wrong_word || !meant.chars().all(is_in_name) {
        return None;
    }
    // GLSL's `mod` has the sign of the divisor, and `fmod` that of the dividend.
    if word == "mod" {
        return None;
    }
    // A semantic keeps its index.
    let index = if meant.starts_with("SV_") {
        &word[word.trim_end_matches(|last: char| last.is_ascii_digit()).len()..]
    } else {
        ""
    };
    Some((marked.end - word.len()..marked.end, format!("{meant}{index}")))
}
