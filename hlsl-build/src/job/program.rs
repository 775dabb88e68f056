//! Joins the stages that run together: matches their varyings by semantic, and checks their bindings.

use std::path::Path;

use hlsl_core::reflect::{Program, StageVariable};
use hlsl_core::{Code, Diagnostic, Entry, Label, Module, Select, Stage, Target};

use super::Job;
use super::compile::Shader;
use crate::With;
use crate::error::{has_errors, unplaced};
use crate::files::display;
use crate::generate::wgpu_clashes;

const SHIFT_HELP: &str = "Direct3D numbers its `b`, `t`, `s` and `u` registers apart, and Vulkan does not: \
    turn on `shift_registers`, or give each resource its own number";
const SHIFTED_HELP: &str = "`shift_registers` leaves room for 100 each of the `b`, `s` and `u` registers: \
    set larger offsets with `shift`, or give each resource its own number";

/// Checks every shader's bindings, and links those that form a program.
pub(super) fn link(job: &Job, shaders: &mut [Shader<'_>], diagnostics: &mut Vec<Diagnostic>) {
    let mut chain: Vec<_> = (0..shaders.len()).filter(|&at| shaders[at].entry().stage <= Stage::Pixel).collect();
    chain.sort_by_key(|&at| shaders[at].entry().stage);
    match broken_link(&chain.iter().map(|&at| &shaders[at]).collect::<Vec<_>>()) {
        Some(error) if job.is_program => return diagnostics.push(error),
        None if job.is_program || !job.sources[0].settings.separate_stages => {}
        _ => chain.clear(),
    }
    for pair in chain.windows(2) {
        let outputs = shaders[pair[0]].entry().outputs.clone();
        feed(&mut shaders[pair[1]], outputs, diagnostics);
        if has_errors(diagnostics) {
            return;
        }
    }

    let together = if job.is_program { (0..shaders.len()).collect() } else { chain };
    let alone = (0..shaders.len()).filter(|at| !together.contains(at)).map(|at| vec![at]);
    for group in alone.chain([together.clone()]) {
        let is_wgpu =
            job.with.contains(&With::Wgpu) || group.iter().any(|&at| shaders[at].unit.options.target == Target::Wgpu);
        let errors = match Program::merge(group.iter().map(|&at| &shaders[at].module.reflection)) {
            Ok(program) if is_wgpu => wgpu_clashes(&program),
            merged => merged.err().unwrap_or_default(),
        };
        for mut error in errors {
            if error.code == "binding-collision" {
                let is_shifted = job.sources.iter().all(|source| source.settings.shift_registers);
                error.help.push(if is_shifted { SHIFTED_HELP } else { SHIFT_HELP }.to_owned());
            }
            diagnostics.push(error);
        }
    }
}

/// Why these graphics shaders, in the order of their stages, are not one pipeline.
fn broken_link(chain: &[&Shader<'_>]) -> Option<Diagnostic> {
    chain.windows(2).find_map(|pair| {
        let (before, after) = (pair[0].entry(), pair[1].entry());
        let follows = match before.stage {
            Stage::Vertex => matches!(after.stage, Stage::Hull | Stage::Geometry | Stage::Pixel),
            Stage::Hull => after.stage == Stage::Domain,
            Stage::Domain => matches!(after.stage, Stage::Geometry | Stage::Pixel),
            Stage::Amplification => after.stage == Stage::Mesh,
            Stage::Geometry | Stage::Mesh => after.stage == Stage::Pixel,
            _ => false,
        };
        // An effect's pass binds arguments that naming the function again would lose.
        if follows && after.variant.is_none() {
            return None;
        }
        let message =
            format!("the {} shader `{}` cannot follow `{}` in a program", after.stage.name(), after.name, before.name);
        let mut error = Diagnostic::error("program", message, Some(after.location.clone()));
        let message = format!("`{}` is a {} shader", before.name, before.stage.name());
        error.labels.push(Label { location: before.location.clone(), message });
        Some(error)
    })
}

/// Gives `shader`'s inputs the locations of `outputs`, which takes a second compilation unless they have them.
fn feed(shader: &mut Shader<'_>, outputs: Vec<StageVariable>, diagnostics: &mut Vec<Diagnostic>) {
    let is_fed = |input: &StageVariable| {
        outputs.iter().any(|output| {
            (&output.semantic, output.semantic_index, output.location, &output.ty)
                == (&input.semantic, input.semantic_index, input.location, &input.ty)
        })
    };
    if shader.entry().inputs.iter().filter(|input| input.builtin.is_none()).all(is_fed) {
        return;
    }
    let mut entry = Entry::new(&shader.entry().name, Some(shader.entry().stage));
    entry.inputs_from = Some(outputs);
    let mut compilation = shader.unit.compile(&Select::Entries(vec![entry]));
    diagnostics.append(&mut compilation.diagnostics);
    if let Some(module) = compilation.modules.pop() {
        shader.module = module;
    }
}

/// A named program's source has to give exactly one entry point.
pub(super) fn not_one_stage(path: &Path, modules: &[Module]) -> Diagnostic {
    let message = format!("a program's stage is one entry point, and `{}` has {}", display(path), modules.len());
    let help = "name one after a colon, as in `lit.hlsl:ps_main`".to_owned();
    let found = (!modules.is_empty()).then(|| format!("its entry points are {}", list(modules)));
    unplaced(Code::Program, message, found.into_iter().chain([help]))
}

/// The modules' entry points, for a message.
pub(super) fn list(modules: &[Module]) -> String {
    let entries = modules.iter().flat_map(|module| &module.reflection.entry_points);
    entries.map(|entry| format!("`{}` ({})", entry.name, entry.stage.name())).collect::<Vec<_>>().join(", ")
}
