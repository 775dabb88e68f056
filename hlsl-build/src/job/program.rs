//! Checks that the stages that run together can share one pipeline layout.

use std::path::Path;

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::reflect::Program;
use hlsl_core::sort;
use hlsl_core::{Code, Diagnostic, Module, Stage};

use super::Job;
use super::compile::Shader;
use crate::With;
use crate::error::unplaced;
use crate::files::display;
use crate::generate::wgpu_clashes;

const SHIFT_HELP: &str = "Direct3D numbers its `b`, `t`, `s` and `u` registers apart, and Vulkan does not: \
    turn on `shift_registers`, or give each resource its own number";
const SHIFTED_HELP: &str = "`shift_registers` leaves room for 100 each of the `b`, `s` and `u` registers: \
    set larger offsets with `shift`, or give each resource its own number";

/// Checks the bindings of a job's shaders. Those of a named program run together, and so do those of a file's
/// graphics stages if they `are_pipeline`. Any other shader runs alone.
pub(super) fn check_bindings(job: &Job, shaders: &[Shader], are_pipeline: bool, diagnostics: &mut Vec<Diagnostic>) {
    let mut together = Vec::new();
    for shader in shaders {
        if job.is_program || (are_pipeline && shader.stage() <= Stage::Pixel) {
            together.push(shader);
        } else {
            diagnostics.push_all(clashes(job, &[shader]));
        }
    }
    if !job.is_program {
        sort::by_key(&mut together, |shader| shader.stage());
    }
    diagnostics.push_all(clashes(job, &together));
}

/// Why one pipeline layout cannot serve these shaders.
fn clashes(job: &Job, shaders: &[&Shader]) -> Vec<Diagnostic> {
    let is_wgpu = With::Wgpu.is_in(&job.with) || shaders.iter().any(|shader| shader.target.is_wgpu());
    let mut errors = match Program::merge(shaders.iter().map(|shader| &shader.module.reflection)) {
        Ok(program) if is_wgpu => wgpu_clashes(&program),
        Ok(_) => Vec::new(),
        Err(errors) => errors,
    };
    let is_shifted = job.sources.iter().all(|source| source.settings.shift_registers);
    for error in &mut errors {
        if error.error_code() == Some(Code::BindingCollision) {
            error.help.push(if is_shifted { SHIFTED_HELP } else { SHIFT_HELP }.to_owned());
        }
    }
    errors
}

/// A named program's source has to give exactly one entry point.
pub(super) fn not_one_stage(path: &Path, modules: &[Module]) -> Diagnostic {
    let message = format!("a program's stage is one entry point, and `{}` has {}", display(path), modules.len());
    let mut help = Vec::new();
    if !modules.is_empty() {
        help.push(format!("its entry points are {}", list(modules)));
    }
    help.push("name one after a colon, as in `lit.hlsl:ps_main`".to_owned());
    unplaced(Code::Program, message, help)
}

/// The modules' entry points, for a message.
pub(super) fn list(modules: &[Module]) -> String {
    let entries = modules.iter().flat_map(|module| &module.reflection.entry_points);
    entries.map(|entry| format!("`{}` ({})", entry.name, entry.stage.name())).collect_vec().join(", ")
}
