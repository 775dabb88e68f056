//! The harness of `tests/shaders` fails the tests that it should.

use std::path::Path;

use hlsl_core::Target;
use hlsl_tests::shader::{Outcome, run, run_for_wgpu};

fn shader(directives: &str, body: &str) -> String {
    format!("{directives}\nRWStructuredBuffer<int> data;\n[numthreads(1, 1, 1)] void main() {{\n{body}\n}}\n")
}

fn outcome(directives: &str, body: &str) -> Result<Outcome, String> {
    run(Path::new("test.hlsl"), &shader(directives, body)).map_err(|why| why.to_string())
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

#[test]
fn a_refusal_for_wgpu_passes_only_as_the_file_states_it() {
    let outcome = |directive: &str, body| {
        let text = shader(&format!("//! has OpReturn\n{directive}"), body);
        run_for_wgpu(Path::new("test.hlsl"), &text, Target::Wgpu).map_err(|why| why.to_string())
    };
    let refused = "data[0] = int(vk::ReadClock(vk::SubgroupScope));";
    assert_eq!(outcome("//! wgpu-refuses wgpu", refused), Ok(Outcome::Passed));
    for (directive, body, reason) in [
        ("", refused, "no `//! wgpu-refuses` line expects"),
        ("//! wgpu-refuses geometry", refused, "no `//! wgpu-refuses` line expects"),
        ("//! wgpu-refuses wgpu", "data[0] = 1;", "no refusal for wgpu says `wgpu`"),
        ("//! wgpu-refuses wgpu", "wgpu();", "unexpected error"),
        ("//! wgpu-refuses", refused, "a part of the message must follow"),
    ] {
        let why = outcome(directive, body).expect_err(directive);
        assert!(why.contains(reason), "{why}");
    }
}
