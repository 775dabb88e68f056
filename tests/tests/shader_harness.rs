//! The harness of `tests/shaders` fails the tests that it should.

use std::path::Path;

use hlsl_tests::shader::{Outcome, run};

fn outcome(directives: &str, body: &str) -> Result<Outcome, String> {
    let text =
        format!("{directives}\nRWStructuredBuffer<int> data;\n[numthreads(1, 1, 1)] void main() {{\n{body}\n}}\n");
    run(Path::new("test.hlsl"), &text).map_err(|why| why.to_string())
}

#[test]
fn right_expectations_pass() {
    assert_eq!(outcome("//! storage 0 = 1 -> 2", "show(++data[0]); //= 2"), Ok(Outcome::Passed));
}

#[test]
fn each_kind_of_wrong_expectation_fails() {
    for (directives, body, reason) in [
        ("", "show(I(1)); //= 2", "line 4: expected [2], but got [1]"),
        ("", "show(I(1)); //= 1u", "expected [1u]"),
        ("", "show(I(1)); //= never", "expected []"),
        ("", "show(I(1)); //~ 1, 2", "expected [1, 2]"),
        ("", "show(I(1)); //= 1\nshow(I(2));", "line 5: expected nothing"),
        ("", "#ifndef TEST_FOLDED\nshow(I(1)); //= 1\n#endif", "Folded: line 5"),
        ("//! storage 0 = 1 -> 1", "data[0] = 2;", "but got 2"),
        ("//! storage 1 -> 1", "data[0] = 1;", "`data` needs binding 0.0"),
        ("//! has OpFAdd", "", "lacks `OpFAdd`"),
        ("//! lacks OpReturn", "", "has `OpReturn`"),
        ("", "int x; //= error: syntax", "no Error says `syntax`"),
        ("", "a(); //= error: unknown-name\nb();", "unexpected error"),
        ("//! storrage 0 -> 1", "", "no such directive"),
        ("", "", "expects nothing"),
    ] {
        let why = outcome(directives, body).expect_err(body);
        assert!(why.contains(reason), "{why}");
    }
}
