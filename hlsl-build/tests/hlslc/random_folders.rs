//! Random edits, renames and builds among a user's files, none of which may change.

use std::collections::BTreeMap;
use std::fs;

use fastrand::Rng;

use crate::{HLSLC, Project, shader};

const SEEDS: u64 = 12;
const STEPS: usize = 30;

const SHADER_FOLDERS: &[&str] = &["shaders", "shaders/post", "shaders/Post", "shaders/prebuilt", "docs"];
const SHADER_NAMES: &[&str] = &["a", "A", "blur", "Blur"];
const INPUTS: &[&str] = &["shaders", "shaders", "./shaders/", "Shaders", ".", "docs", "shaders/post"];
const OUTPUTS: &[&str] = &["out", "out", ".", "src", "shaders", "docs/..", "out/../src", "linked"];
/// What a user may keep in an output folder, in places that a build might take for its own.
const USERS_FILES: &[&str] = &[
    "shaders.rs",
    "shaders/prebuilt/vendor.spv",
    "shaders/a.main.spv",
    "shaders/post/Blur.main.spv",
    "shaders/post/notes.spv.tmp",
    "shaders/shaders/blur.main.spv",
    ".shaders-cache/backup-hlsl-cache.tar.gz",
];

struct World {
    project: Project,
    rng: Rng,
    /// The sources too, by the paths at which they were written.
    users_files: BTreeMap<String, Vec<u8>>,
    successes: usize,
}

impl World {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.rng.usize(..choices.len())]
    }

    /// The user writes a file, over whatever is there, by whatever spelling.
    fn write(&mut self, name: &str, contents: Vec<u8>) {
        self.project.write(name, &contents);
        self.users_files.insert(name.to_owned(), contents);
        self.remember();
    }

    /// Takes the files as they are after the user's own change, which may have reached one through another spelling.
    fn remember(&mut self) {
        self.users_files.retain(|name, contents| {
            let Ok(now) = fs::read(self.project.path(name)) else { return false };
            *contents = now;
            true
        });
    }

    fn shader_path(&mut self) -> String {
        format!("{}/{}.hlsl", self.pick(SHADER_FOLDERS), self.pick(SHADER_NAMES))
    }

    fn step(&mut self) {
        match self.rng.u8(..12) {
            0..=2 => {
                let path = self.shader_path();
                let text = if self.rng.u8(..12) == 0 { "void main( {".to_owned() } else { shader(self.rng.u8(1..4)) };
                self.write(&path, text.into());
            }
            3 => self.rename_or_remove_shader(),
            4 => {
                let path = format!("{}/{}", self.pick(&["out", "src", "."]), self.pick(USERS_FILES));
                let contents = format!("the user's file {}", self.rng.u32(..));
                self.write(&path, contents.into());
            }
            5 => {
                let folder = self.pick(&["out", "src", "."]);
                let list = self.project.path(folder).join(".shaders-hlsl-outputs");
                if let Ok(text) = fs::read(&list) {
                    fs::write(list, &text[..self.rng.usize(..=text.len())]).unwrap();
                }
            }
            _ => self.build(),
        }
    }

    fn rename_or_remove_shader(&mut self) {
        let shaders: Vec<_> = self.users_files.keys().filter(|name| name.ends_with(".hlsl")).cloned().collect();
        let Some(old) = self.rng.choice(shaders) else { return };
        let contents = self.project.read(&old);
        self.project.remove(&old);
        self.remember();
        if self.rng.bool() {
            let new = self.shader_path();
            self.write(&new, contents);
        }
    }

    fn build(&mut self) {
        let input = self.pick(INPUTS);
        let output = self.pick(OUTPUTS);
        let command = format!("{input} -Fo {output}");
        let before = self.project.names("");
        let ended = self.project.run(HLSLC, &command);
        for (name, contents) in &self.users_files {
            assert_eq!(fs::read(self.project.path(name)).ok().as_ref(), Some(contents), "{command} changed {name}");
        }
        match ended.status {
            Some(0) => self.check_embedded_modules(output),
            Some(1) => assert_eq!(self.project.names(""), before, "{command} failed: {}", ended.stderr),
            _ => panic!("{command}: {}", ended.stderr),
        }
    }

    fn check_embedded_modules(&mut self, output: &str) {
        let rust = self.project.text(&format!("{output}/shaders.rs"));
        let modules: Vec<_> = rust.split('"').filter(|piece| piece.ends_with(".spv")).collect();
        assert!(!modules.is_empty());
        for module in modules {
            assert_eq!(self.project.read(&format!("{output}/{module}"))[..4], [3, 2, 0x23, 7]);
        }
        self.successes += 1;
    }
}

#[test]
fn no_file_of_the_users_changes() {
    let mut successes = 0;
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let project = Project::new(&[]);
        #[cfg(unix)]
        project.link("linked", ".");
        let mut world = World { project, rng: Rng::with_seed(seed), users_files: BTreeMap::new(), successes: 0 };
        world.write("shaders/post/a.hlsl", shader(1).into());
        for name in ["shaders/prebuilt/vendor.spv", "docs/readme.md", "out/readme.md"] {
            world.write(name, b"the user's own".into());
        }
        for _ in 0..STEPS {
            world.step();
        }
        successes += world.successes;
    }
    assert!(successes > 4 * SEEDS as usize, "only {successes} builds succeeded");
}
