//! Damage, rivals and odd files do not break a build.

use std::fs;

#[cfg(unix)]
use crate::project::names;
use crate::project::{Project, errors, files_under, including, storing};

fn several_shaders() -> Project {
    let project = Project::new(&[]);
    for index in 0..6 {
        project.write(&format!("s{index}.hlsl"), storing(&index.to_string()));
    }
    project
}

#[test]
fn damaged_entries_and_outputs_are_made_again() {
    let project = several_shaders();
    project.compile();
    let sound = project.outputs();
    let damages: [fn(&mut Vec<u8>); 3] = [
        Vec::clear,
        |bytes| bytes.truncate(bytes.len() / 2),
        |bytes| {
            if let Some(last) = bytes.last_mut() {
                *last ^= 1;
            }
        },
    ];
    for (damage, stride) in damages.into_iter().flat_map(|damage| [(damage, 1), (damage, 2)]) {
        for file in files_under(&project.path("out")).iter().step_by(stride) {
            let mut bytes = fs::read(file).unwrap();
            damage(&mut bytes);
            fs::write(file, bytes).unwrap();
        }
        assert!(!project.compile().compiled.is_empty());
        assert_eq!(project.outputs(), sound);
    }
}

#[test]
fn a_cache_folder_that_cannot_be_written_is_only_slow() {
    let project =
        Project::new(&[("a.hlsl", &storing("7001")), ("../occupied", "a file, so no folder can be made here")]);
    for _ in 0..2 {
        assert_eq!(project.build().cache_dir(project.path("occupied/cache")).try_compile().unwrap().compiled.len(), 1);
        assert!(project.has_word("a.main.spv", 7001));
    }
}

#[test]
fn an_output_that_cannot_be_written_is_an_error() {
    let project =
        Project::new(&[("a.hlsl", &storing("1")), ("../out/shaders", "a file, so no folder can be made here")]);
    assert_eq!(errors(project.build().try_compile()), ["io"]);
}

#[test]
fn builds_at_once_give_what_one_thread_does() {
    let project = several_shaders();
    project.build().threads(1).try_compile().unwrap();
    let alone = project.outputs();
    fs::remove_dir_all(project.path("out")).unwrap();
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                project.build().threads(3).cache_dir(project.path("cache")).cache_limit(15_000).try_compile().unwrap()
            });
        }
    });
    assert_eq!(project.outputs(), alone);
}

#[test]
fn every_encoding_gives_the_same_module() {
    let text = format!("// größe\r\n{}", storing("1").replace('\n', "\r\n"));
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let project = Project::new(&[("plain.hlsl", &text), ("bom.hlsl", &format!("\u{feff}{text}"))]);
    project.write("little.hlsl", utf16(u16::to_le_bytes));
    project.write("big.hlsl", utf16(u16::to_be_bytes));
    project.write("latin1.hlsl", text.chars().map(|letter| letter as u8).collect::<Vec<_>>());
    let modules: Vec<_> = project.compile().spirv_files.iter().map(|file| fs::read(file).unwrap()).collect();
    assert_eq!(modules, vec![modules[0].clone(); 5]);
}

#[test]
fn an_empty_file_is_a_header_and_a_binary_one_an_error() {
    let project = Project::new(&[("empty.hlsl", "")]);
    assert!(project.compile().spirv_files.is_empty());
    project.write("model.mesh", (0..=255).cycle().take(4096).collect::<Vec<u8>>());
    assert!(errors(project.build().try_compile())[0].starts_with("model.mesh:"));
}

#[test]
fn a_file_that_includes_itself_is_an_error() {
    let project = Project::new(&[("a.hlsl", &including("a.hlsl"))]);
    assert!(errors(project.build().try_compile()).contains(&"a.hlsl:1".to_owned()));
}

#[cfg(unix)]
#[test]
fn links_are_followed_unless_they_loop_or_dangle() {
    let project = Project::new(&[("sub/a.hlsl", &storing("1")), ("../elsewhere/b.hlsl", &storing("2"))]);
    for (link, target) in
        [("sub/up", ".."), ("self.hlsl", "self.hlsl"), ("gone.hlsl", "nowhere"), ("linked", "../elsewhere")]
    {
        std::os::unix::fs::symlink(target, project.path("shaders").join(link)).unwrap();
    }
    assert_eq!(names(&project.compile().spirv_files), ["b.main.spv", "a.main.spv"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_unicode_still_builds() {
    use std::os::unix::ffi::OsStrExt;
    let project = Project::new(&[]);
    fs::write(project.path("shaders").join(std::ffi::OsStr::from_bytes(b"caf\xe9.hlsl")), storing("1")).unwrap();
    for _ in 0..2 {
        assert_eq!(names(&project.compile().spirv_files), ["caf\u{fffd}.main.spv"]);
    }
}
