//! `--test` runs the `[test]` functions of a file or a folder, and reports on each.

use crate::{HLSLC, Project};

const TESTS: &str = r#"
    [test] void passes() { printf("%d%% of %5.2f is %v2u, %04x", -7, 1.5, uint2(1, 2), 255); assert(N == 4); }
    [test] void fails() { assert(N + 1 == 4); }
    [test] void idle() {}
    [test] [numthreads(64, 1, 1)] void waves() { assert(WaveActiveSum(1) == 32); }"#;

#[test]
fn each_test_gets_a_line_and_a_failure_gives_status_1() {
    let project = Project::new(&[("a.hlsl", TESTS)]);
    let ended = project.run(HLSLC, "--test -DN=4 a.hlsl");
    let expected = "-7% of  1.50 is 1, 2, 00ff\ntest a.hlsl::passes ... ok\ntest a.hlsl::fails ... FAILED\n\
        test a.hlsl::idle ... ok\ntest a.hlsl::waves ... ok\n3 passed, 1 failed\n";
    assert_eq!((ended.status, &*ended.stdout), (Some(1), expected));
    assert!(ended.stderr.contains("error[assert]: assertion failed: 5 == 4\n --> a.hlsl:3:"), "{}", ended.stderr);
    assert!(ended.stderr.contains("warning[no-assertion]: `idle` runs no assertion"), "{}", ended.stderr);
}

#[test]
fn flags_choose_the_tests_and_the_settings() {
    let project =
        Project::new(&[("a.hlsl", TESTS), ("nan.hlsl", "[test] void t() { float x = -1; assert(isnan(sqrt(x))); }")]);
    let status = |arguments: &str| project.run(HLSLC, arguments).status;
    assert_eq!(status("--test -DN=4 --filter=waves a.hlsl"), Some(0));
    assert_eq!(status("--test -DN=4 --filter=waves --wave-size=8 a.hlsl"), Some(1));
    assert_eq!([status("--test nan.hlsl"), status("--test --check=nan nan.hlsl")], [Some(0), Some(1)]);
    assert!(project.run(HLSLC, "--test --allow=races nan.hlsl").stderr.contains("race"));
}

#[test]
fn a_run_without_any_test_fails() {
    let project = Project::new(&[("a.hlsl", TESTS), ("empty/b.hlsl", "void f() {}")]);
    for arguments in ["--test empty", "--test empty/b.hlsl", "--test -DN=4 --filter=none a.hlsl"] {
        let ended = project.run(HLSLC, arguments);
        assert!(ended.status == Some(1) && ended.stderr.contains("has no `[test]` function"), "{}", ended.stderr);
    }
}

#[test]
fn a_folder_runs_a_headers_tests_once_and_goes_on_past_a_file_with_errors() {
    let user = "#define N 1\n#include \"lib/n.hlsli\"";
    let project = Project::new(&[
        ("s/a.hlsl", user),
        ("s/b.hlsl", user),
        ("s/broken.hlsl", "[test] void t() { assert(missing); }"),
        ("s/lib/n.hlsli", "#ifdef __HLSL_TEST__\n[test] void one() { assert(N == 1); }\n#endif"),
    ]);
    let ended = project.run(HLSLC, "--test s");
    assert_eq!(ended.stdout.replace('\\', "/"), "test s/lib/n.hlsli::one ... ok\n1 passed, 1 failed\n");
    assert!(ended.status == Some(1) && ended.stderr.contains("cannot find `missing`"), "{}", ended.stderr);
}

#[test]
fn assert_exists_only_in_tests() {
    let project = Project::new(&[("a.hlsl", "[numthreads(1, 1, 1)] void main() { assert(true); }")]);
    assert!(project.run(HLSLC, "-T cs_6_0 -Fo a.spv a.hlsl").stderr.contains("error[unknown-name]"));
}
