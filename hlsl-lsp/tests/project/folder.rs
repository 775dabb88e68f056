//! Files that no build describes.

use std::{fs, io};

use hlsl_core::SourceFile;
use hlsl_lsp::project::Project;
use serde_json::json;

use crate::session::{Session, width, write};

const INCLUDING: &str = "#include \"lib/width.hlsli\"\n[numthreads(WIDTH, 1, 1)] void main() {}";

#[test]
fn a_folder_lists_its_shaders_as_they_come_and_go() {
    let root = tempfile::tempdir().unwrap();
    write(root.path(), &[("post/a.hlsl", INCLUDING), ("lib/width.hlsli", "#define WIDTH 3"), ("lib/notes.txt", "")]);
    let mut session = Session::open(root.path(), json!(null));
    assert!(session.project.is_loading());
    assert_eq!(width(&session.project.unlisted(&root.path().join("post/a.hlsl"))), Ok(3));
    session.wait_for_width("post/a.hlsl", 3);
    assert_eq!(session.completions("post/a.hlsl", ""), ["lib/", "post/"]);
    assert_eq!(session.completions("post/a.hlsl", "../lib/"), ["width.hlsli"]);

    fs::remove_file(root.path().join("post/a.hlsl")).unwrap();
    session.save("lib/new/b.comp", INCLUDING);
    session.wait_until(|session| session.listed() == ["lib/new/b.comp"]);
}

#[test]
fn includes_come_from_the_callers_reader() {
    let root = tempfile::tempdir().unwrap();
    let shader = Project::default().unlisted(&root.path().join("a.hlsl"));
    let unsaved = root.path().join("lib/width.hlsli");
    let read = |path: &std::path::Path| {
        if path == unsaved {
            Ok(SourceFile::new(path.to_str().unwrap(), "#define WIDTH 1"))
        } else {
            Err(io::ErrorKind::NotFound.into())
        }
    };
    let errors = |text: &str| {
        let source = SourceFile::new(shader.path.to_str().unwrap(), text);
        hlsl_core::check(&source, &shader.files(&read), &shader.options, &shader.select)
    };
    assert_eq!(errors(&INCLUDING.replace("lib/", "./lib/../lib/")), []);
    assert_eq!(errors("#include \"other.h\"")[0].help, ["searched `.`"]);
}
