//! The cache is never stale, and recompiles only what a change reaches.

use std::fs;

use hlsl_build::Severity;

use crate::project::{Project, files_under, including, names, storing};

#[test]
fn only_what_a_change_reaches_is_compiled() {
    let project = Project::new(&[
        ("a.hlsl", &including("lib/outer.hlsli")),
        ("b.hlsl", &storing("7001")),
        ("lib/outer.hlsli", "#include \"inner.hlsli\""),
        ("lib/inner.hlsli", "#define VALUE 7001"),
    ]);
    assert_eq!(names(&project.compile().compiled), ["a.hlsl", "b.hlsl"]);
    let first = project.outputs();
    assert!(project.compile().compiled.is_empty());
    assert_eq!(project.outputs(), first);

    project.write("lib/inner.hlsli", "#define VALUE 7002");
    assert_eq!(names(&project.compile().compiled), ["a.hlsl"]);
    assert!(project.has_word("a.main.spv", 7002));
}

#[test]
fn an_edit_that_keeps_size_and_time_is_seen() {
    let project = Project::new(&[("a.hlsl", &storing("7001"))]);
    project.compile();
    let path = project.path("shaders/a.hlsl");
    let time = fs::metadata(&path).unwrap().modified().unwrap();
    project.write("a.hlsl", storing("7002"));
    fs::File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    project.compile();
    assert!(project.has_word("a.main.spv", 7002));
}

#[test]
fn a_new_file_that_shadows_an_include_is_a_change() {
    let project = Project::new(&[("a.hlsl", &including("value.h")), ("../include/value.h", "#define VALUE 7001")]);
    let stored = |word| {
        project.build().include(project.path("include")).try_compile().unwrap();
        project.has_word("a.main.spv", word)
    };
    assert!(stored(7001));
    project.write("value.h", "#define VALUE 7002");
    assert!(stored(7002));
    fs::remove_file(project.path("shaders/value.h")).unwrap();
    assert!(stored(7001));
}

#[test]
fn a_changed_option_is_a_change_for_the_files_that_it_applies_to() {
    let project = Project::new(&[("a.hlsl", &storing("N")), ("b.hlsl", &storing("1"))]);
    project.build().file("a.hlsl", |file| file.define("N", 7001)).try_compile().unwrap();
    let output = project.build().file("a.hlsl", |file| file.define("N", 7002)).try_compile().unwrap();
    assert_eq!(names(&output.compiled), ["a.hlsl"]);
    assert!(project.has_word("a.main.spv", 7002));
}

#[test]
fn an_include_folder_with_and_without_its_root_are_two() {
    let project = Project::new(&[("a.hlsl", &including("value.h")), ("../no-such-root/value.h", "#define VALUE 7001")]);
    let build = |folder| project.build().base_dir(project.path("")).include(folder).try_compile();
    assert!(build("/no-such-root").is_err());
    assert!(build("no-such-root").is_ok());
}

#[test]
fn a_damaged_entry_or_pack_is_a_miss() {
    let project = Project::new(&[("a.hlsl", &storing("7001"))]);
    project.compile();
    let outputs = project.outputs();
    let entries = files_under(&project.path("out/.shaders-cache"));
    assert!(!entries.is_empty());
    for entry in entries {
        fs::write(entry, "damaged").unwrap();
        assert_eq!(names(&project.compile().compiled), ["a.hlsl"]);
        assert!(project.compile().compiled.is_empty());
        assert_eq!(project.outputs(), outputs);
    }
}

#[test]
fn outputs_and_entries_of_a_renamed_shader_go_away() {
    let project = Project::new(&[("old/a.hlsl", &storing("1"))]);
    project.compile();
    let count = files_under(&project.path("out")).len();
    fs::rename(project.path("shaders/old/a.hlsl"), project.path("shaders/b.hlsl")).unwrap();
    assert_eq!(names(&project.compile().spirv_files), ["b.main.spv"]);
    assert!(!project.path("out/shaders/old").exists() && !project.rust().contains("old"));
    assert_eq!(files_under(&project.path("out")).len(), count);
}

#[test]
fn an_error_stays_until_it_is_fixed() {
    let project = Project::new(&[("a.hlsl", &including("value.h"))]);
    let error = project.build().try_compile().unwrap_err();
    assert_eq!(project.build().try_compile().unwrap_err().diagnostics(), error.diagnostics());
    project.write("value.h", "#define VALUE 7001");
    project.compile();
    assert!(project.has_word("a.main.spv", 7001));
}

#[test]
fn a_hit_replays_its_warnings() {
    let project = Project::new(&[("a.hlsl", &storing("uint2(1, 2)"))]);
    let (first, second) = (project.compile(), project.compile());
    assert_eq!(first.warnings.iter().map(|warning| warning.severity).collect::<Vec<_>>(), [Severity::Warning]);
    assert_eq!((second.warnings, second.compiled.len()), (first.warnings, 0));
}

#[test]
fn a_shared_cache_keeps_each_version_of_a_header() {
    let project = Project::new(&[("a.hlsl", &including("value.h"))]);
    let compiled = [7001, 7002, 7001].map(|value| {
        project.write("value.h", format!("#define VALUE {value}"));
        let output = project.build().cache_dir(project.path("cache")).try_compile().unwrap();
        assert!(project.has_word("a.main.spv", value));
        output.compiled.len()
    });
    assert_eq!(compiled, [1, 1, 0]);
}

#[test]
fn a_shared_cache_stays_within_its_limit_and_spares_other_files() {
    let others = ["notes.txt", "backup-hlsl-cache.tar.gz", "old.hlsl-cache", ".mine.hlsl-cache.tmp"];
    let project = Project::new(&[]);
    for name in others {
        project.write(&format!("../cache/{name}"), "mine");
    }
    for value in 0..12 {
        project.write("a.hlsl", storing(&value.to_string()));
        let mut build = project.build();
        build.cache_dir(project.path("cache")).cache_limit(20_000).try_compile().unwrap();
    }
    let files = files_under(&project.path("cache"));
    let size: u64 = files.iter().map(|file| file.metadata().unwrap().len()).sum();
    assert!((100..=20_016).contains(&size) && files.len() < 24 + others.len(), "{size}");
    assert!(others.iter().all(|name| names(&files).contains(name)));
    project.build().cache_dir(project.path("cache")).cache_limit(0).try_compile().unwrap();
    assert_eq!(files_under(&project.path("cache")).len(), others.len());
}
