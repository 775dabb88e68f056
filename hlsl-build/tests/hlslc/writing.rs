//! How the outputs of one file reach the disk.

use crate::{Project, shader};

fn project() -> Project {
    Project::new(&[("a.hlsl", &format!("#include \"a.h\"\n{}", shader(1))), ("a.h", ""), ("a.spv", "old")])
}

#[test]
fn an_output_that_is_a_source_is_refused() {
    let project = project();
    let before = project.files("");
    for flags in ["-Fo ./a.hlsl", "-Fo a.spv -Fh a.h", "-P -Fi a.hlsl", "-M -MF a.h"] {
        assert!(project.refusal(&format!("a.hlsl {flags}")).contains("would overwrite the source"), "{flags}");
        assert_eq!(project.files(""), before);
    }
}

#[test]
fn one_output_that_cannot_be_written_leaves_the_others_as_they_were() {
    let project = project();
    let before = project.files("");
    assert!(project.refusal("a.hlsl -Fo a.spv -Fh absent/b.h").contains("cannot write `absent/b.h`"));
    assert_eq!(project.files(""), before);
}

#[test]
fn the_null_device_takes_an_output() {
    let project = project();
    let before = project.files("");
    project.hlslc(if cfg!(windows) { "a.hlsl -Fo NUL" } else { "a.hlsl -Fo /dev/null" });
    assert_eq!(project.files(""), before);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_no_truncated_file() {
    let project = project();
    project.write("a.h", format!("// {}\n", "long ".repeat(1000)));
    let before = project.files("");
    for output in ["a.spv", "new.spv"] {
        let ended = project.hlslc_after("trap '' XFSZ; ulimit -f 1", &format!("a.hlsl -Zi -Fo {output}"));
        assert!(ended.status == Some(1) && ended.stderr.contains("cannot write"), "{}", ended.stderr);
        assert_eq!(project.files(""), before);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_permissions_stay() {
    use std::os::unix::fs::PermissionsExt;
    let project = project();
    project.link("link.spv", "a.spv");
    std::fs::set_permissions(project.path("a.spv"), PermissionsExt::from_mode(0o640)).unwrap();
    project.hlslc("a.hlsl -Fo link.spv");
    assert!(project.path("link.spv").is_symlink());
    assert_eq!(project.read("a.spv")[..4], [3, 2, 0x23, 7]);
    assert_eq!(project.path("a.spv").metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(windows)]
#[test]
fn a_module_that_another_program_has_open_is_replaced_once_it_is_closed() {
    use std::os::windows::fs::OpenOptionsExt;
    const SHARE_READ: u32 = 1;
    let project = Project::new(&[("shaders/a.hlsl", &shader(1))]);
    for (command, folder, module) in
        [("shaders -Fo out", "out/shaders", "out/shaders/a.main.spv"), ("shaders/a.hlsl -Fo a.spv", "", "a.spv")]
    {
        project.write("shaders/a.hlsl", shader(1));
        project.hlslc(command);
        let old = project.read(module);
        project.write("shaders/a.hlsl", shader(2));
        let open = std::fs::File::options().read(true).share_mode(SHARE_READ).open(project.path(module)).unwrap();
        assert!(project.refusal(command).contains("cannot write"));
        assert_eq!(project.read(module), old);

        std::thread::scope(|scope| {
            let build = scope.spawn(|| project.hlslc(command));
            let is_waiting = || {
                let mut entries = std::fs::read_dir(project.path(folder)).unwrap().flatten();
                entries.any(|entry| entry.file_name().to_string_lossy().ends_with(".hlsl-tmp"))
            };
            while !build.is_finished() && !is_waiting() {}
            std::thread::sleep(std::time::Duration::from_millis(100));
            drop(open);
        });
        assert_ne!(project.read(module), old);
    }
}
