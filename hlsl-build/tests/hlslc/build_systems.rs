//! What other build systems need: dependency files, modules that do not depend on the folder, and whole folders.

use std::fs::File;
use std::time::{Duration, SystemTime};

use crate::{HLSLC, Project};

const SOURCES: &[(&str, &str)] = &[
    ("shaders/post/blur.hlsl", "#include \"../my $ize#.h\"\n[numthreads(SIZE, 1, 1)] void main() {}\n"),
    ("shaders/my $ize#.h", "#define SIZE 8\n"),
    ("shaders/clear.hlsl", "[numthreads(1, 1, 1)] void main() {}\n"),
];

/// The standard output of a run of Ninja that has to succeed.
fn ninja(project: &Project) -> String {
    let ended = project.run("ninja", "");
    assert_eq!(ended.status, Some(0), "{}{}", ended.stdout, ended.stderr);
    ended.stdout
}

/// Makes a file newer than every output, however coarse the file system's clock is.
fn touch(project: &Project, name: &str) {
    let file = File::options().write(true).open(project.path(name)).unwrap();
    file.set_modified(SystemTime::now() + Duration::from_secs(60)).unwrap();
}

#[test]
fn ninja_recompiles_only_the_shaders_that_a_header_reaches() {
    let project = Project::new(SOURCES);
    let command = format!("\"{}\" -T cs_6_0 -Fo $out -MF $out.d $in", HLSLC.replace('$', "$$"));
    let rule =
        format!("rule hlsl\n  command = {command}\n  depfile = $out.d\n  deps = gcc\n  description = made $out\n");
    let builds = "build blur.spv: hlsl shaders/post/blur.hlsl\nbuild clear.spv: hlsl shaders/clear.hlsl\n";
    project.write("build.ninja", rule + builds);
    let made = || {
        let log = ninja(&project);
        ["blur", "clear"].map(|name| log.contains(&format!("made {name}.spv")))
    };
    assert_eq!(made(), [true, true]);
    assert_eq!(made(), [false, false]);

    let before = project.read("blur.spv");
    project.write("shaders/my $ize#.h", "#define SIZE 16\n");
    touch(&project, "shaders/my $ize#.h");
    assert_eq!(made(), [true, false]);
    assert_ne!(project.read("blur.spv"), before);
}

#[cfg(unix)]
#[test]
fn ninja_settles_whatever_a_headers_path_holds() {
    for header in ["it's.h", "R&D/a.h", "a^b`c*?.h", "<\"quoted\"/a.h"] {
        let source = format!("#include <{header}>\n{}", crate::shader("SIZE"));
        let project = Project::new(&[("a.hlsl", &source), (header, "#define SIZE 8\n")]);
        let command = format!("\"{}\" -T cs_6_0 -I \"$$PWD\" -Fo $out -MF $out.d $in", HLSLC.replace('$', "$$"));
        let rule = format!("rule hlsl\n  command = {command}\n  depfile = $out.d\n  deps = gcc\n");
        project.write("build.ninja", rule + "build out/a.spv: hlsl a.hlsl\n");
        let has_work = || !ninja(&project).contains("no work to do");
        assert_eq!([has_work(), has_work()], [true, false], "{header}");
        touch(&project, header);
        assert!(has_work(), "{header}");
    }
}

#[test]
fn a_quote_in_the_projects_own_path_stays_out_of_the_rule() {
    let project = Project::new(&[("O'Brien/a.hlsl", &crate::shader(1))]);
    let mut hlslc = std::process::Command::new(HLSLC);
    let folder = std::fs::canonicalize(project.path("O'Brien")).unwrap();
    let folder = if cfg!(windows) { project.path("O'Brien") } else { folder };
    hlslc.current_dir(&folder).args(["-MD", "-Fo", "a.spv"]).arg(folder.join("a.hlsl"));
    assert!(hlslc.status().unwrap().success());
    assert_eq!(project.text("O'Brien/a.d"), "a.spv: \\\n  a.hlsl\n");
}

#[test]
fn the_module_does_not_depend_on_the_folder() {
    let compile = || {
        let project = Project::new(SOURCES);
        project.hlslc("-T cs_6_0 -Zi -Fo a.spv -MD shaders/post/blur.hlsl");
        project.hlslc("shaders -Zi -Fo out");
        ["a.spv", "a.d", "out/shaders/post/blur.main.spv", "out/shaders.rs"].map(|name| project.read(name))
    };
    assert_eq!(compile(), compile());
}

#[test]
fn a_folder_gives_the_modules_that_its_files_give() {
    let project = Project::new(SOURCES);
    project.hlslc("shaders -Fo out -fspv-target-env=vulkan1.2");
    for (source, module) in [("post/blur.hlsl", "post/blur.main.spv"), ("clear.hlsl", "clear.main.spv")] {
        project.hlslc(&format!("shaders/{source} -Fo one.spv -fspv-target-env=vulkan1.2"));
        assert_eq!(project.read(&format!("out/shaders/{module}")), project.read("one.spv"));
    }
}

#[test]
fn a_folder_reports_the_errors_of_all_its_files() {
    let shader = |name| format!("[numthreads(1, 1, 1)] void main() {{ {name}(); }}\n");
    let project = Project::new(&[("shaders/a.hlsl", &shader("first")), ("shaders/b.hlsl", &shader("second"))]);
    let message = project.refusal("shaders -Fo out");
    assert!(message.contains("`first`") && message.contains("`second`"), "{message}");
}

#[test]
fn a_folder_without_shaders_is_refused() {
    let message = Project::new(&[("shaders/light.hlsli", "struct Light { float3 to; };")]).refusal("shaders -Fo out");
    assert!(message.contains("holds no shader"), "{message}");
}

#[test]
fn a_progress_bar_counts_the_shaders_that_are_not_cached() {
    let project = Project::new(SOURCES);
    let drawn = |arguments| project.run(HLSLC, arguments).stderr;
    assert_eq!(drawn("shaders -Fo piped"), "");
    let bar = drawn("shaders -Fo out --progress=always");
    let steps: Vec<_> = bar.split_terminator('\r').skip(1).map(|line| line.rsplit(' ').next().unwrap()).collect();
    assert_eq!(steps, ["1/2", "2/2", ""], "{bar:?}");
    assert_eq!(drawn("shaders -Fo out --progress=always"), "");
}
