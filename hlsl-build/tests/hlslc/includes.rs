//! `#pragma once` knows a header under any of its names.

use std::process::Command;

use crate::{HLSLC, Project, shader};

const HEADER: &str = "#pragma once\nstruct Light { float3 to; };\n";

fn including(first: &str, second: &str) -> Project {
    let source = format!("#include {first}\n#include {second}\n{}", shader(1));
    Project::new(&[("shaders/a.hlsl", &source), ("shaders/lib/light.h", HEADER)])
}

#[test]
fn an_absolute_and_a_relative_path_are_one_header() {
    let project = including("\"lib/light.h\"", "<light.h>");
    let mut hlslc = Command::new(HLSLC);
    let ended = project.finish(hlslc.args(["shaders/a.hlsl", "-Fo", "a.spv", "-I"]).arg(project.path("shaders/lib")));
    assert_eq!(ended.status, Some(0), "{}", ended.stderr);
}

#[cfg(any(windows, target_os = "macos"))]
#[test]
fn two_letter_cases_are_one_header() {
    including("\"lib/light.h\"", "\"LIB/Light.h\"").hlslc("shaders/a.hlsl -Fo a.spv");
}

#[cfg(unix)]
#[test]
fn a_link_is_the_header_that_it_leads_to() {
    for (link, target, path) in
        [("shaders/alias.h", "lib/light.h", "alias.h"), ("shaders/alias", "lib", "alias/light.h")]
    {
        let project = including("\"lib/light.h\"", &format!("\"{path}\""));
        project.link(link, target);
        project.hlslc("shaders/a.hlsl -Fo a.spv");
    }
}

#[test]
fn a_copy_is_another_header_and_the_cache_knows_it() {
    let project = including("\"lib/light.h\"", "\"alias.h\"");
    std::fs::hard_link(project.path("shaders/lib/light.h"), project.path("shaders/alias.h")).unwrap();
    project.hlslc("shaders -Fo out");
    project.remove("shaders/alias.h");
    project.write("shaders/alias.h", HEADER);
    assert!(project.refusal("shaders -Fo out").contains("redefinition"));
}
