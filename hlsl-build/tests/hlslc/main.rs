//! The `hlslc` command, run as a user runs it.

mod build_systems;
mod debug_information;
mod flags;
mod includes;
#[cfg(target_os = "linux")]
mod memory;
mod messages;
mod output_folders;
mod outputs;
mod preprocessing;
mod random_folders;
#[cfg(feature = "test")]
mod testing;
mod writing;

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

const HLSLC: &str = env!("CARGO_BIN_EXE_hlslc");

/// A compute shader whose workgroup is `width` wide.
fn shader(width: impl std::fmt::Display) -> String {
    format!("[numthreads({width}, 1, 1)] void main() {{}}\n")
}

/// A temporary folder of files, in which commands run.
struct Project(tempfile::TempDir);

struct Ended {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl Project {
    fn new(files: &[(&str, &str)]) -> Self {
        let project = Self(tempfile::tempdir().unwrap());
        for (name, text) in files {
            project.write(name, text);
        }
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn rename(&self, from: &str, to: &str) {
        // Wine ignores a rename of letter case alone.
        fs::rename(self.path(from), self.path("renaming")).unwrap();
        fs::rename(self.path("renaming"), self.path(to)).unwrap();
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.path(name)).unwrap();
    }

    #[cfg(unix)]
    fn link(&self, name: &str, target: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::os::unix::fs::symlink(target, self.path(name)).unwrap();
    }

    /// The files under `folder` by their paths from it, without the build's own hidden ones.
    fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let root = self.path(folder);
        let walk = walkdir::WalkDir::new(&root).into_iter();
        let entries = walk.filter_entry(|entry| !entry.file_name().to_string_lossy().starts_with(".shaders-"));
        let mut files = BTreeMap::new();
        for entry in entries.flatten().filter(|entry| entry.file_type().is_file()) {
            let name = entry.path().strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read(entry.path()).unwrap());
        }
        files
    }

    fn names(&self, folder: &str) -> Vec<String> {
        self.files(folder).into_keys().collect()
    }

    /// Runs `hlslc` after the shell command `setup`, such as a `ulimit`.
    #[cfg(unix)]
    fn hlslc_after(&self, setup: &str, arguments: &str) -> Ended {
        let script = format!("{setup}; exec \"$0\" {arguments}");
        self.finish(Command::new("sh").args(["-c", &script, HLSLC]))
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|why| panic!("{name}: {why}"))
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn run(&self, program: &str, arguments: &str) -> Ended {
        self.finish(Command::new(program).args(arguments.split_whitespace()))
    }

    fn finish(&self, command: &mut Command) -> Ended {
        let output = command.current_dir(&self.0).output();
        let output = output.unwrap_or_else(|why| panic!("cannot run {command:?}: {why}"));
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ended { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// The standard output of a run that has to succeed.
    fn hlslc(&self, arguments: &str) -> String {
        let ended = self.run(HLSLC, arguments);
        assert_eq!(ended.status, Some(0), "{}", ended.stderr);
        ended.stdout
    }

    /// The standard error of a run that has to end with status 1.
    fn refusal(&self, arguments: &str) -> String {
        let ended = self.run(HLSLC, arguments);
        assert_eq!(ended.status, Some(1), "{}", ended.stderr);
        ended.stderr
    }
}
