//! Runs a [`Job`] on the interpreter in place of the device. Reflection gives the names of its slots and locations.

mod draw;
mod resources;

use hlsl_core::interpret::{Settings, Shader};
use hlsl_core::reflect::Reflection;
use hlsl_core::{Code, Diagnostic};

use crate::device::{Job, Work};

/// How a run ends: well, or at its first fault.
pub type Outcome<T> = Result<T, Box<Diagnostic>>;

/// Runs `job`, and replaces the bytes of its memories with the final ones. `stages` are in pipeline order.
///
/// # Errors
/// With the fault. One of the code `unsupported` says that the interpreter lacks a stage or an operation.
pub fn run(shader: &Shader, stages: &[&Reflection], job: &mut Job, settings: Settings) -> Outcome<()> {
    let mut bound = resources::Bound::new(job, stages);
    let mut runner = shader.runner(&mut bound.resources, settings);
    match job.work.clone() {
        Work::Dispatch(groups) => {
            runner.dispatch(&stages[0].entry_points[0].function, groups)?;
            bound.read_back(job);
        }
        Work::Draw(draw) => {
            let pictures = draw::run(&mut runner, stages, job, &draw)?;
            bound.read_back(job);
            for picture in &pictures {
                draw::write_targets(picture, job, &draw);
            }
        }
    }
    Ok(())
}

fn unsupported(what: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Code::Unsupported, format!("{what} cannot be run on the CPU"), None))
}
