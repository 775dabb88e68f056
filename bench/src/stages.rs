//! The lines a second of each stage of the compiler.

use std::time::Duration;

use cpu_time::ProcessTime;
use hlsl_build::DiskFiles;
use hlsl_core::{Entry, Options, Select};

use crate::Result;
use crate::shader::Shader;

/// All shaders are compiled again until they have taken this long.
const LEAST_TIME: Duration = Duration::from_secs(2);

#[derive(Default)]
struct Totals {
    lines: usize,
    /// In the order in which the stages run.
    stages: Vec<(&'static str, Duration)>,
}

impl Totals {
    fn time(&self) -> Duration {
        self.stages.iter().map(|&(_, time)| time).sum()
    }

    fn add_time(&mut self, stage: &'static str, time: Duration) {
        match self.stages.iter_mut().find(|(name, _)| *name == stage) {
            Some((_, total)) => *total += time,
            None => self.stages.push((stage, time)),
        }
    }

    /// Each compilation reads its files anew, since a file that was lexed once stays lexed.
    fn add_compilation(&mut self, shader: &Shader) -> Result<()> {
        let files = DiskFiles::new(Vec::new());
        let source = files.open(&shader.path)?;
        let select = Select::Entries(vec![Entry::new("main", Some(shader.stage))]);
        let mut start = ProcessTime::now();
        let compilation = hlsl_core::compile_observed(&source, &files, &Options::default(), &select, &mut |stage| {
            self.add_time(stage, start.elapsed());
            start = ProcessTime::now();
        });
        self.add_time("clean up", start.elapsed());
        if compilation.has_errors() {
            return Err(compilation.diagnostics.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n").into());
        }
        for path in files.paths_read() {
            self.lines += std::fs::read(path)?.iter().filter(|&&byte| byte == b'\n').count();
        }
        Ok(())
    }
}

/// Prints a row for each stage, summed over `shaders`.
pub fn report(shaders: &[Shader]) -> Result<()> {
    let mut totals = Totals::default();
    while totals.time() < LEAST_TIME {
        for shader in shaders {
            totals.add_compilation(shader)?;
        }
    }
    println!("{:<24}{:>16}{:>8}", "stage", "lines a second", "share");
    for &(name, time) in totals.stages.iter().chain(&[("all", totals.time())]) {
        let speed = totals.lines as f64 / time.as_secs_f64();
        println!("{name:<24}{speed:>16.0}{:>7.0}%", 100.0 * time.div_duration_f64(totals.time()));
    }
    Ok(())
}
