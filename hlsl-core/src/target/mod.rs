//! Turns finished IR into what the options' target loads.

mod spirv;
mod wgpu;
mod wgsl;

pub use self::spirv::Features;
pub use self::wgpu::workgroup_size;
pub use self::wgsl::Wgsl;
use crate::Options;
use crate::diagnostic::{Code, Reports};
use crate::ir::{Id, Liveness, Module, Requirement};
use crate::source::{Sources, Span};

/// What [`generate`] reads beside the module.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub options: &'a Options,
    /// For line numbers and embedded source.
    pub sources: &'a Sources,
    /// The first entry point's function, where an error goes that no instruction is to blame for.
    pub span: Span,
    pub wider_inputs: &'a [WiderInput],
    /// The output whose semantic is Direct3D 9's `POSITION`.
    pub plain_position: Option<Id>,
}

/// A stage input with fewer lanes than the output that feeds it.
#[derive(Clone, Copy)]
pub struct WiderInput {
    pub variable: Id,
    /// The lanes of the output.
    pub lanes: u32,
}

/// A written module, and what reflection needs to know of it.
pub struct Output {
    /// Empty if the target is WGSL.
    pub words: Vec<u32>,
    pub wgsl: Option<Wgsl>,
    pub features: Features,
    /// What was written. It differs from what was live before only if the target had the module rewritten.
    pub live: Liveness,
}

/// Rewrites `module` as its target needs, checks that the target has its features, and writes it.
///
/// The module has its bindings and locations, and was built without errors. `None` has been reported.
pub fn generate(module: &mut Module, live: &Liveness, input: Input, reports: &mut Reports) -> Option<Output> {
    let errors = reports.error_count();
    let target = input.options.target;
    let live = if target.is_wgpu() {
        wgpu::adapt(module, live, input, reports)?
    } else {
        spirv::adapt(module, live, input.wider_inputs, input.options)
    };
    let features = Features::of(module, &live, input.options);
    if target.is_wgpu() {
        wgpu::check_features(&features, target, input.span, reports);
    } else {
        check_extensions(module, &features, input, reports);
    }
    let wgsl = target.is_wgsl().then(|| wgsl::write(module, &live, input, reports));
    if reports.error_count() > errors {
        return None;
    }
    let words = match wgsl {
        Some(_) => Some(Vec::new()),
        None => spirv::write(module, &live, &features, input.options, input.sources),
    };
    if let Err(problem) = check_invariants(module, &live) {
        reports.error(Code::Internal, input.span, problem).help("this is a bug in the compiler, not in the shader");
        return None;
    }
    let Some(words) = words else {
        reports.error(Code::Limit, input.span, "this shader needs an instruction of more than 65,535 words");
        return None;
    };
    Some(Output { words, wgsl, features, live })
}

/// Whether a module may use a SPIR-V extension: the options allow it, or the shader itself names it.
pub fn allows_extension(options: &Options, module: &Module, extension: &str) -> bool {
    if options.target.is_wgpu() {
        return false;
    }
    let covers = |allowed: &String| allowed == extension || (allowed == "KHR" && extension.starts_with("SPV_KHR_"));
    if options.extensions.is_empty() || options.extensions.iter().any(covers) {
        return true;
    }
    let mut requirements = module.requirements.iter();
    requirements.any(|(_, requirement)| matches!(requirement, Requirement::Extension(named) if named == extension))
}

fn check_extensions(module: &Module, features: &Features, input: Input, reports: &mut Reports) {
    for extension in &features.extensions {
        if !allows_extension(input.options, module, extension) {
            let message = format!("this shader needs `{extension}`, which is not among the allowed extensions");
            let help = format!("add it to the `extensions` option, or pass `-fspv-extension={extension}` to hlslc");
            reports.error(Code::Target, input.span, message).help(help);
        }
    }
}

/// Fails if something that built or read the module met a broken invariant, or if the verifier finds one.
#[cfg_attr(not(feature = "verify"), expect(unused_variables))]
fn check_invariants(module: &Module, live: &Liveness) -> Result<(), String> {
    if let Some(invariant) = module.broken_invariant() {
        return Err(invariant.to_owned());
    }
    #[cfg(feature = "verify")]
    crate::ir::verify(module, live)?;
    Ok(())
}
