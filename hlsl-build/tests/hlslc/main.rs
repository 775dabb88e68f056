//! The `hlslc` command, run as a user runs it.

mod build_systems;
mod flags;
mod messages;
mod outputs;
mod preprocessing;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

const HLSLC: &str = env!("CARGO_BIN_EXE_hlslc");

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
        files.iter().for_each(|(name, text)| project.write(name, text));
        project
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|why| panic!("{name}: {why}"))
    }

    fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn run(&self, program: &str, arguments: &str) -> Ended {
        let output = Command::new(program).args(arguments.split_whitespace()).current_dir(&self.0).output();
        let output = output.unwrap_or_else(|why| panic!("cannot run {program}: {why}"));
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
