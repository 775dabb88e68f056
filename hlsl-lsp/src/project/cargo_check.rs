//! Runs `cargo check`, so that build scripts leave their records.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, BufReader, Read};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::{env, thread};

use cargo_metadata::diagnostic::DiagnosticLevel;
use cargo_metadata::{Message, PackageId};

/// A running Cargo. Dropping it ends the process.
pub(super) struct CargoCheck(Child);

/// What Cargo has said.
#[derive(Debug, Default)]
pub(super) struct Outcome {
    /// The `$OUT_DIR` of each build script that succeeded.
    pub(super) out_dirs: HashMap<PackageId, PathBuf>,
    pub(super) first_error: Option<String>,
}

impl CargoCheck {
    /// Checks `packages` of the workspace at `root`, and calls `on_end` from another thread.
    pub(super) fn start(
        root: &Path,
        packages: &BTreeSet<&PackageId>,
        on_end: impl FnOnce(Outcome) + Send + 'static,
    ) -> io::Result<Self> {
        let (output, writer) = io::pipe()?;
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.current_dir(root).args(["check", "--quiet", "--keep-going", "--color=never", "--message-format=json"]);
        // A package's id holds its path as it was spelt, so the manifest has to be spelt in the same way.
        cargo.arg("--manifest-path").arg(root.join(super::workspace::MANIFEST));
        for package in packages {
            cargo.args(["--package", &package.repr]);
        }
        let child = cargo.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer).spawn()?;
        thread::spawn(move || on_end(read_messages(output)));
        Ok(Self(child))
    }
}

impl Drop for CargoCheck {
    fn drop(&mut self) {
        // It has usually ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn read_messages(output: impl Read) -> Outcome {
    let mut outcome = Outcome::default();
    for message in Message::parse_stream(BufReader::new(output)).flatten() {
        match message {
            Message::BuildScriptExecuted(script) => {
                outcome.out_dirs.insert(script.package_id, script.out_dir.into());
            }
            Message::CompilerMessage(rustc) if rustc.message.level == DiagnosticLevel::Error => {
                outcome.first_error.get_or_insert(rustc.message.message);
            }
            Message::TextLine(line) => {
                if let Some(error) = line.strip_prefix("error: ") {
                    outcome.first_error.get_or_insert_with(|| error.to_owned());
                }
            }
            _ => {}
        }
    }
    outcome
}
