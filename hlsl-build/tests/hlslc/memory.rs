//! `hlslc` works in a small address space, as batch systems and build farms give.

use crate::{Project, shader};

fn nested(depth: usize) -> String {
    format!("static int x = {}1{};\n{}", "(".repeat(depth), ")".repeat(depth), shader(1))
}

#[test]
fn a_small_address_space_gives_the_same_module() {
    let project = Project::new(&[("a.hlsl", &nested(100))]);
    project.hlslc("a.hlsl -Fo free.spv");
    for limit in ["-v 400000", "-v 100000", "-d 100000"] {
        let ended = project.hlslc_after(&format!("ulimit {limit}"), "a.hlsl -Fo limited.spv");
        assert_eq!(ended.status, Some(0), "{limit}: {}", ended.stderr);
        assert_eq!(project.read("limited.spv"), project.read("free.spv"));
    }
}

#[test]
fn the_limits_shrink_with_it_and_the_refusal_is_not_cached() {
    let project = Project::new(&[("shaders/a.hlsl", &nested(3000))]);
    let ended = project.hlslc_after("ulimit -v 400000", "shaders -Fo out");
    assert!(ended.status == Some(1) && ended.stderr.contains("the limit of 1562 levels"), "{}", ended.stderr);
    project.hlslc("shaders -Fo out");
}

#[test]
fn many_threads_share_it() {
    let project = Project::new(&[]);
    for width in 1..=32 {
        project.write(&format!("shaders/s{width}.hlsl"), nested(1000 + width));
    }
    project.hlslc("shaders -Fo free");
    // This is how Cargo tells a build script the number of threads.
    for (folder, limit) in [("large", 4_000_000), ("small", 400_000)] {
        let setup = format!("ulimit -v {limit}; export NUM_JOBS=8; unset CARGO_MAKEFLAGS MAKEFLAGS");
        let ended = project.hlslc_after(&setup, &format!("shaders -Fo {folder}"));
        assert_eq!(ended.status, Some(0), "{limit}: {}", ended.stderr);
        assert!(project.files(folder) == project.files("free"));
    }
}
