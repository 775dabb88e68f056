//! A crate of a user's, which Cargo builds. All share one target folder, so the compiler is built once.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

/// The start of the program. `width` reads the workgroup width from a module.
const MAIN: &str = r#"
#![allow(dead_code)]
fn width(words: &[u32]) -> u32 {
    const LOCAL_SIZE: (u32, u32) = (6 << 16 | 16, 17);
    words.windows(4).find(|it| (it[0], it[2]) == LOCAL_SIZE).unwrap()[3]
}
"#;

/// How a crate gets its shaders.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Script,
    Macro,
}

pub struct UserCrate {
    name: String,
    folder: PathBuf,
}

/// A compute shader whose workgroup is `width` wide.
pub fn shader(width: impl std::fmt::Display) -> String {
    format!("[numthreads({width}, 1, 1)] void main() {{}}\n")
}

/// A [`shader`] that takes `WIDTH` from `header`.
pub fn including(header: &str) -> String {
    format!("#include \"{header}\"\n{}", shader("WIDTH"))
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn scratch() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("cargo")
}

/// The standard output and the standard error of a command that has to succeed.
#[track_caller]
pub fn succeed(command: &mut Command) -> (String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&stderr).into_owned();
    assert!(status.success(), "{command:?} failed:\n{stderr}");
    (String::from_utf8(stdout).unwrap(), stderr)
}

pub fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    entries.filter(|entry| entry.file_type().is_file()).map(walkdir::DirEntry::into_path).collect()
}

impl UserCrate {
    /// A crate that prints the workgroup width of `shaders/a.hlsl`, which is 1.
    pub fn new(name: &str, way: Way) -> Self {
        let name = format!("{name}-{way:?}").to_lowercase();
        let this = Self { folder: scratch().join(format!("Zoë's {name}")), name };
        let _ = fs::remove_dir_all(&this.folder);
        this.depend(|name| format!("{{ path = {:?} }}", repository().join(name)), "");
        this.write("Cargo.lock", fs::read(repository().join("Cargo.lock")).unwrap());
        this.write("shaders/a.hlsl", shader(1));
        match way {
            Way::Script => {
                this.script(r#"hlsl_build::compile_dir("shaders");"#);
                this.print_width("shaders::a::main::SPIRV");
            }
            Way::Macro => this.print_width(r#"hlsl_macros::include_hlsl_words!("a.hlsl")"#),
        }
        succeed(this.cargo("clean").args(["-p", &this.name]));
        this
    }

    /// Writes the manifest. `source` says where one of our crates comes from.
    pub fn depend(&self, source: impl Fn(&str) -> String, rest: &str) {
        let (name, build, macros) = (&self.name, source("hlsl-build"), source("hlsl-macros"));
        let manifest = format!(
            "[package]\nname = {name:?}\nedition = \"2021\"\n[workspace]\n[profile.dev]\ndebug = false\n\
             incremental = false\n[dependencies]\nhlsl-macros = {macros}\n[build-dependencies]\nhlsl-build = {build}\n{rest}"
        );
        self.write("Cargo.toml", manifest);
    }

    /// Makes `body` the build script's `main`.
    pub fn script(&self, body: &str) {
        self.write("build.rs", format!("fn main() {{\n{body}\n}}\n"));
    }

    /// Makes the program print the workgroup width of the module `words`.
    pub fn print_width(&self, words: &str) {
        self.program(&format!("print!(\"{{}}\", width({words}));"));
    }

    /// Makes `body` the program's `main`.
    pub fn program(&self, body: &str) {
        let shaders = r#"mod shaders { include!(concat!(env!("OUT_DIR"), "/shaders.rs")); }"#;
        let shaders = if self.path("build.rs").exists() { shaders } else { "" };
        self.write("src/main.rs", format!("{MAIN}{shaders}\nfn main() {{\n{body}\n}}\n"));
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.join(path)
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub fn cargo(&self, verb: &str) -> Command {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.arg(verb).current_dir(&self.folder).env("CARGO_TARGET_DIR", scratch().join("target"));
        cargo.env("CARGO_NET_OFFLINE", "true").env("CARGO_TERM_COLOR", "never").env("CARGO_TERM_QUIET", "false");
        cargo
    }

    /// What the program prints.
    #[track_caller]
    pub fn run(&self) -> String {
        succeed(&mut self.cargo("run")).0
    }

    /// What Cargo says of a build that has to fail.
    #[track_caller]
    pub fn errors(&self) -> String {
        let output = self.cargo("build").output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(!output.status.success() && !errors.contains("panicked"), "{errors}");
        errors
    }

    #[track_caller]
    pub fn assert_fresh(&self) {
        let (_, log) = succeed(self.cargo("build").arg("-v"));
        assert!(log.contains(&format!("Fresh {} ", self.name)), "{log}");
    }

    /// The build script's `OUT_DIR`, after a build.
    pub fn out_dir(&self) -> PathBuf {
        let folders = fs::read_dir(scratch().join("target/debug/build")).unwrap().map(|entry| entry.unwrap());
        let own = folders.filter(|entry| entry.file_name().to_string_lossy().starts_with(&format!("{}-", self.name)));
        own.map(|entry| entry.path().join("out")).find(|out| out.exists()).unwrap()
    }
}
