//! The CPU time and peak memory of one process a shader, for `hlslc` and for glslang in turn.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use wait4::Wait4;

use crate::Result;
use crate::shader::Shader;

const RUNS: u32 = 10;

/// What some runs of one command have taken.
#[derive(Default)]
pub struct Cost {
    runs: u32,
    time: Duration,
    pub peak_bytes: u64,
}

impl Cost {
    /// Runs the command once more. It has to succeed.
    pub fn add_run(&mut self, command: &mut Command) -> Result<()> {
        let mut child =
            command.stdout(Stdio::null()).spawn().map_err(|why| format!("cannot run {command:?}: {why}"))?;
        let ended = child.wait4()?;
        if !ended.status.success() {
            return Err(format!("{command:?} failed").into());
        }
        self.runs += 1;
        self.time += ended.rusage.utime + ended.rusage.stime;
        self.peak_bytes = self.peak_bytes.max(ended.rusage.maxrss);
        Ok(())
    }

    /// The CPU time of one run.
    pub fn mean_time(&self) -> Duration {
        self.time / self.runs
    }

    /// The time and the memory, as two columns.
    pub fn cells(&self) -> String {
        let milliseconds = self.mean_time().as_secs_f64() * 1000.0;
        format!("{milliseconds:>9.2} ms {:>6.1} MiB", self.peak_bytes as f64 / f64::from(1 << 20))
    }
}

/// The compiler that was built with this benchmark's profile.
pub fn hlslc() -> Result<PathBuf> {
    Ok(std::env::current_exe()?.with_file_name("hlslc"))
}

/// Prints a row for each shader.
pub fn report(shaders: &[Shader]) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let output = folder.path().join("out.spv");
    println!("{:<24}{:>23}{:>23}", "one process", "hlslc", "glslang");
    for shader in shaders {
        let mut ours = Command::new(hlslc()?);
        ours.args(["-T", shader.profile, "-Fo"]).arg(&output).arg(&shader.path);
        let mut peer = Command::new("glslang");
        peer.args(["--quiet", "-D", "-V", "--amb", "-e", "main", "-o"]).arg(&output).arg(&shader.path);
        let mut our_cost = Cost::default();
        let mut peer_cost = Cost::default();
        for _ in 0..RUNS {
            our_cost.add_run(&mut ours)?;
            peer_cost.add_run(&mut peer)?;
        }
        println!("{:<24}{}{}", shader.name, our_cost.cells(), peer_cost.cells());
    }
    Ok(())
}
