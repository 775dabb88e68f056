//! Tests that are one HLSL file each: compiled, validated, run on the software device and compared.
//!
//! `//!` lines say what to bind and start, and a `//=` comment says what its line shows or why it is refused.

mod case;
mod diagnostics;
mod log;
mod memory;
mod options;
mod value;

use std::path::Path;

use hlsl_build::DiskFiles;
use hlsl_core::{Compilation, Entry, Module, Options, Select, Slot, SourceFile, Stage, Target};

use crate::device::{Device, Job, Shader};
use crate::{Result, disassemble, through_naga, validate};
use case::Case;

/// The folder of the test files and their prelude.
pub const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/shaders");

/// How a test that did not fail ended.
#[derive(Debug, PartialEq, Eq)]
pub enum Outcome {
    /// Everything that it expects holds.
    Passed,
    /// Its modules are valid, but for this reason the device cannot run them.
    OnlyValidated(String),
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
    /// As `RunTime`, for wgpu. What runs is the module that naga makes of ours.
    Wgpu,
}

impl Variant {
    fn options(self, case: &Case) -> Options {
        let mut options = case.options.clone();
        match self {
            Self::RunTime => {}
            Self::Folded => options.defines.push(("TEST_FOLDED".into(), "1".into())),
            Self::Unoptimized => {
                options.unoptimized = true;
                options.target = Target::Vulkan1_3;
            }
            Self::Wgpu => options.target = Target::Wgpu,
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

/// Whether the test `text` expects a module, which [`run_for_wgpu`] needs.
pub fn expects_a_module(text: &str) -> bool {
    Case::parse(text).is_ok_and(|case| !case.expects_an_error())
}

/// Runs the test `text` as wgpu would.
///
/// # Errors
/// If naga refuses a module, a value differs, or the compiler's errors are not the refusals that the test expects.
pub fn run_for_wgpu(path: &Path, text: &str) -> Result<Outcome> {
    let case = Case::parse(text)?;
    let options = Variant::Wgpu.options(&case);
    let mut compilation = compile(&case, path, text, &options);
    diagnostics::check_wgpu_refusals(&case.wgpu_refusals, &compilation.diagnostics)?;
    if compilation.has_errors() {
        return Ok(Outcome::Passed);
    }
    for module in &mut compilation.modules {
        validate(&module.words, &options)?;
        module.words = through_naga(&module.words, &case.job.specialization)?;
    }
    if case.runs() { execute(&case, &compilation.modules) } else { Ok(Outcome::Passed) }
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
    if case.runs() { execute(case, &compilation.modules) } else { Ok(Outcome::Passed) }
}

fn compile(case: &Case, path: &Path, text: &str, options: &Options) -> Compilation {
    let text = if case.runs() { format!("#include <prelude.hlsli>\n#line 1\n{text}") } else { text.to_owned() };
    let select = match &case.entries[..] {
        [] => Select::Library,
        entries => Select::Entries(entries.iter().map(|(stage, name)| Entry::new(name, Some(*stage))).collect()),
    };
    let source = SourceFile::new(path.to_string_lossy(), text);
    hlsl_core::compile(&source, &DiskFiles::new(vec![FOLDER.into()]), options, &select)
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

fn execute(case: &Case, modules: &[Module]) -> Result<Outcome> {
    let device = Device::shared()?;
    let needs = modules.iter().flat_map(|module| [&module.reflection.capabilities, &module.reflection.extensions]);
    if let Some(name) = needs.flatten().find(|name| device.lacks(name)) {
        return Ok(Outcome::OnlyValidated(format!("valid, but {} lacks {name}", device.name())));
    }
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
