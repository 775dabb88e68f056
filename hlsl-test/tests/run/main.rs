//! `hlsl-test`, as a user's tests call it.

mod barriers;
mod calls;
mod checks;
mod graphics;
mod resources;

use hlsl_test::{Code, Error, Settings};

hlsl_test::tests!("tests/shaders", Settings::default().wave_size(8));

/// Requires that `error` is of this kind, on the line that ends in `// here`, and has each of `words` in its text.
#[track_caller]
fn assert_fault(error: &Error, code: Code, words: &[&str]) {
    let text = error.to_string();
    assert_eq!(error.code(), Some(code), "{text}");
    let location = error.diagnostics()[0].location.as_ref();
    assert!(location.is_some_and(|location| location.text.ends_with("// here")), "{text}");
    for word in words {
        assert!(text.contains(word), "`{word}` is not in:\n{text}");
    }
}
