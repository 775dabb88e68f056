//! Tests that are one HLSL file each: compiled, validated, run on the software device and compared.
//!
//! `//!` lines say what to bind and start, and a `//=` comment says what its line shows or why it is refused.

mod case;
mod diagnostics;
mod interpreted;
mod log;
mod memory;
mod options;
mod value;

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use hlsl_build::DiskFiles;
use hlsl_core::{Compilation, DebugKind, Diagnostic, Entry, Module, Options, Select, Slot, SourceFile, Stage, Target};
use hlsl_core::{Unit, Warning, WarningLevel};
use walkdir::WalkDir;

use crate::device::{Device, Job, MemoryId, Needs, Shader};
use crate::{BackEnds, Result, disassemble, through_naga, validate};
use case::Case;
pub use interpreted::{expects_values, run_interpreted, subject};
pub(crate) use log::read as shown;
pub(crate) use options::apply as apply_option;
pub(crate) use value::Value;

/// The folder of the test files and their prelude.
pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/shaders");

/// What comes before the text of a test that expects values.
const PRELUDE: &str = "#include <prelude.hlsli>\n#line 1\n";

/// The test files, sorted.
///
/// # Panics
/// If the folder cannot be read.
pub fn paths() -> Vec<PathBuf> {
    let entries = WalkDir::new(FOLDER).sort_by_file_name().into_iter();
    let paths = entries.map(|entry| entry.expect("the folder can be read").into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "hlsl")).collect()
}

/// How a test that did not fail ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Everything that it expects holds.
    Passed,
    /// Its modules are valid, but for this reason the device cannot run them.
    OnlyValidated(String),
    /// It uses this, which the interpreter does not run.
    NotInterpreted(String),
}

/// The ways in which each test is compiled. All must give the expected values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Variant {
    /// The prelude's `I`, `U`, `F` and `B` hide their values, so the device does the arithmetic.
    RunTime,
    /// They do not, so the compiler does it.
    Folded,
    /// As `RunTime`, with `-Od` and the newest target.
    Unoptimized,
}

impl Variant {
    fn options(self, case: &Case) -> Options {
        let mut options = case.options.clone();
        match self {
            Self::RunTime => {}
            Self::Folded => options.defines.push(("TEST_FOLDED".into(), "1".into())),
            Self::Unoptimized => {
                options.unoptimized = true;
                options.debug_kinds.push(DebugKind::VulkanWithSource);
                options.target = Target::Vulkan1_3;
            }
        }
        options
    }
}

/// Runs the test `text`, as if it were the file at `path`.
///
/// # Errors
/// With what differs from the file's expectations, or what is wrong with the file.
pub fn run(path: &Path, text: &str) -> Result<Outcome> {
    let case = Case::parse(text)?;
    let variants: &[_] =
        if case.runs() { &[Variant::RunTime, Variant::Folded, Variant::Unoptimized] } else { &[Variant::RunTime] };
    let mut outcome = Outcome::Passed;
    for &variant in variants {
        let ended = run_variant(&case, path, text, variant).map_err(|why| format!("{variant:?}: {why}"))?;
        if ended != Outcome::Passed {
            outcome = ended;
        }
    }
    Ok(outcome)
}

/// The options and the whole source of the test `text`, for other checks than its own.
///
/// # Errors
/// If its directives are wrong.
pub fn options_and_source(text: &str) -> Result<(Options, String)> {
    let case = Case::parse(text)?;
    let source = if case.runs() { format!("{PRELUDE}{text}") } else { text.to_owned() };
    Ok((case.options, source))
}

/// Whether the test `text` expects a module, which [`run_for_wgpu`] needs.
pub fn expects_a_module(text: &str) -> bool {
    Case::parse(text).is_ok_and(|case| !case.expects_an_error())
}

/// Runs the test `text` as wgpu would: what runs is the module that naga makes of ours, which is for `target`.
///
/// # Errors
/// If naga refuses a module, a value differs, or the compiler's errors are not the refusals that the test expects.
pub fn run_for_wgpu(path: &Path, text: &str, target: Target) -> Result<Outcome> {
    let mut case = Case::parse(text)?;
    memory::bind_as_wgpu_does(&mut case.job);
    let mut options = case.options.clone();
    options.target = target;
    options.warnings.push((Warning::WgslBackEnd.name().into(), WarningLevel::Warn));
    let mut compilation = compile(&case, path, text, &options);
    let refusals = if target.is_wgsl() { &case.wgsl_refusals } else { &case.wgpu_refusals };
    diagnostics::check_wgpu_refusals(refusals, &compilation.diagnostics)?;
    if compilation.has_errors() {
        return Ok(Outcome::Passed);
    }
    let is_of_back_ends = |it: &Diagnostic| matches!(it.warning(), Some(Warning::WgpuBackEnd | Warning::WgslBackEnd));
    let back_ends = if compilation.diagnostics.iter().any(is_of_back_ends) { BackEnds::Vulkan } else { BackEnds::All };
    for module in &mut compilation.modules {
        if module.wgsl.is_none() {
            validate(&module.words, &options)?;
        }
        module.words = through_naga(module, &case.job.specialization, back_ends)?;
    }
    if case.runs() { execute(&case, &compilation.modules) } else { Ok(Outcome::Passed) }
}

/// Compiles the test `text` for another target than its own.
///
/// # Errors
/// If its directives are wrong.
pub fn compile_for(path: &Path, text: &str, target: Target) -> Result<Compilation> {
    let case = Case::parse(text)?;
    let mut options = case.options.clone();
    options.target = target;
    Ok(compile(&case, path, text, &options))
}

fn run_variant(case: &Case, path: &Path, text: &str, variant: Variant) -> Result<Outcome> {
    let options = variant.options(case);
    let compilation = compile(case, path, text, &options);
    if variant == Variant::RunTime || compilation.has_errors() {
        diagnostics::check(&case.diagnostics, &compilation.diagnostics)?;
    }
    if compilation.has_errors() {
        return Ok(Outcome::Passed);
    }
    if compilation.modules.is_empty() {
        return Err("the compiler gave neither a module nor an error".into());
    }
    for module in &compilation.modules {
        validate(&module.words, &options)?;
    }
    if variant == Variant::RunTime {
        check_disassembly(case, &compilation.modules)?;
    }
    if Needs::are_enforced() && options.target != Target::Universal1_5 {
        return execute_strictly(case, &compilation.modules, options.target);
    }
    if case.runs() { execute(case, &compilation.modules) } else { Ok(Outcome::Passed) }
}

fn compile(case: &Case, path: &Path, text: &str, options: &Options) -> Compilation {
    let select = match &case.entries[..] {
        [] => Select::Library,
        entries => Select::Entries(entries.iter().map(|(stage, name)| Entry::new(name, Some(*stage))).collect()),
    };
    let source = source(case, path, text);
    if case.is_program {
        return hlsl_core::compile_program(&[Unit::new(&source, &*files(), options, &select)]).units.remove(0);
    }
    hlsl_core::compile(&source, &*files(), options, &select)
}

fn source(case: &Case, path: &Path, text: &str) -> Arc<SourceFile> {
    let text = if case.runs() { [PRELUDE, text].concat() } else { text.to_owned() };
    SourceFile::new(path.to_string_lossy(), text)
}

fn files() -> Arc<DiskFiles> {
    static FILES: LazyLock<Arc<DiskFiles>> = LazyLock::new(|| Arc::new(DiskFiles::new(vec![FOLDER.into()])));
    FILES.clone()
}

fn check_disassembly(case: &Case, modules: &[Module]) -> Result<()> {
    if case.spirv.is_empty() {
        return Ok(());
    }
    let text: String = modules.iter().map(|module| disassemble(&module.words)).collect::<Result<_>>()?;
    for pattern in &case.spirv {
        let is_found = text.lines().any(|line| pattern.text.split(" ... ").all(|part| line.contains(part)));
        if is_found != pattern.is_wanted {
            let verb = if is_found { "has" } else { "lacks" };
            return Err(format!("the module {verb} `{}`:\n{text}", pattern.text).into());
        }
    }
    Ok(())
}

/// A capability or an extension that the modules need, and the device lacks.
fn lacking<'a>(device: &Device, modules: &'a [Module]) -> Option<&'a String> {
    let needs = modules.iter().flat_map(|module| [&module.reflection.capabilities, &module.reflection.extensions]);
    needs.flatten().find(|name| device.lacks(name))
}

/// Whether the device has all that `module` needs, and `job` binds all that it uses.
pub(crate) fn can_run(job: &Job, module: &Module) -> Result<bool> {
    let modules = std::slice::from_ref(module);
    Ok(lacking(Device::shared()?, modules).is_none() && check_bindings(job, modules).is_ok())
}

fn execute(case: &Case, modules: &[Module]) -> Result<Outcome> {
    let device = Device::shared()?;
    if let Some(name) = lacking(device, modules) {
        return Ok(Outcome::OnlyValidated(format!("valid, but {} lacks {name}", device.name())));
    }
    run_and_compare(device, case, modules)
}

/// Under the validation layers, on a device with only what reflection lists. Modules that do not run are still loaded.
fn execute_strictly(case: &Case, modules: &[Module], target: Target) -> Result<Outcome> {
    let needs = Needs::of(target, modules.iter().map(|module| &module.reflection));
    let lacked = lacking(Device::shared()?, modules);
    let ran = needs.enforce(|device| {
        if case.runs() && lacked.is_none() {
            return run_and_compare(device, case, modules);
        }
        for module in modules {
            device.load(&module.words)?;
        }
        match lacked {
            Some(name) if case.runs() => Ok(Outcome::OnlyValidated(format!("valid, but the device cannot run {name}"))),
            _ => Ok(Outcome::Passed),
        }
    })?;
    Ok(ran.unwrap_or_else(|| Outcome::OnlyValidated(format!("valid, but the device lacks one of {needs:?}"))))
}

fn run_and_compare(device: &Device, case: &Case, modules: &[Module]) -> Result<Outcome> {
    let shader = |(module, (stage, _)): (&Module, &(Stage, String))| Shader {
        stage: *stage,
        words: module.words.clone(),
        entry: module.reflection.entry_points[0].name.clone(),
    };
    let mut job = case.job.clone();
    job.shaders = modules.iter().zip(&case.entries).map(shader).collect();
    let log = log::bind(&mut job);
    check_bindings(&job, modules)?;
    device.run(&mut job)?;
    check_values(case, &job, log)
}

/// Compares what a run has shown and written with the file's expectations.
fn check_values(case: &Case, job: &Job, log: MemoryId) -> Result<Outcome> {
    let mut faults = log::check(&case.shown, &job.memories[log].bytes)?;
    for expected in &case.contents {
        if let Err(why) = value::compare_bytes(&expected.values, &job.memories[expected.memory].bytes) {
            faults.push(format!("line {}: {why}", expected.line));
        }
    }
    verdict(&faults)?;
    Ok(Outcome::Passed)
}

/// An error that lists `faults`, if there are any.
fn verdict(faults: &[String]) -> Result<()> {
    if faults.is_empty() { Ok(()) } else { Err(faults.join("\n").into()) }
}

/// The driver crashes on a descriptor that is not there, and takes every other test with it.
fn check_bindings(job: &Job, modules: &[Module]) -> Result<()> {
    for resource in modules.iter().flat_map(|module| &module.reflection.resources) {
        for (slot, is_used) in [(resource.slot, resource.used), (resource.counter, resource.counter_used)] {
            if let Some(slot) = slot
                && is_used
                && !job.bindings.iter().any(|bound| bound.slot == slot)
            {
                let Slot { set, binding } = slot;
                return Err(format!("`{}` needs binding {set}.{binding}, which is not bound", resource.name).into());
            }
        }
    }
    Ok(())
}
