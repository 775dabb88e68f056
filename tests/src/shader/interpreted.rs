//! Runs a test on the interpreter, which shares nothing with lowering.

use std::path::Path;

use hlsl_core::interpret::{Settings, Shader};
use hlsl_core::{Code, Diagnostic, Stage};

use super::case::Case;
use super::{Outcome, PRELUDE, check_values, compile, files, log, source};
use crate::mutant::Subject;
use crate::{Result, interpreter};

/// All that the interpreter may refuse.
const OUT_OF_SCOPE: &[&str] = &["ray tracing", "a ray query", "tessellation", "a mesh stage", "inline SPIR-V"];

/// Whether the test `text` expects values, which [`run_interpreted`] needs.
pub fn expects_values(text: &str) -> bool {
    Case::parse(text).is_ok_and(|case| case.runs())
}

/// Runs the test `text` on the interpreter, with its checks on.
///
/// # Errors
/// If a value differs, or the faults are not those that the test expects.
pub fn run_interpreted(path: &Path, text: &str) -> Result<Outcome> {
    let case = Case::parse(text)?;
    // Only the reflection is used, to find the names of what the test binds by number.
    let compilation = compile(&case, path, text, &case.options);
    let stages: Vec<_> = compilation.modules.iter().map(|module| &module.reflection).collect();
    let shader = match load(&case, path, text) {
        Ok(shader) if !stages.is_empty() => shader,
        _ => return Err("the shader does not compile".into()),
    };
    let mut settings = Settings::default();
    let mut to_find = case.failed_checks.clone();
    loop {
        let mut job = case.job.clone();
        let log = log::bind(&mut job);
        let Err(fault) = interpreter::run(&shader, &stages, &mut job, settings) else {
            return match to_find.first() {
                Some(check) => Err(format!("the interpreter finds no `{}`", check.code().name()).into()),
                None => check_values(&case, &job, log),
            };
        };
        if fault.error_code() == Some(Code::Unsupported)
            && OUT_OF_SCOPE.iter().any(|what| fault.message.starts_with(what))
        {
            return Ok(Outcome::NotInterpreted(fault.message));
        }
        let Some(expected) = to_find.iter().position(|check| fault.error_code() == Some(check.code())) else {
            return Err(fault.to_string().into());
        };
        settings = settings.allow(to_find.swap_remove(expected));
    }
}

/// Checks the test `text` for the interpreter.
fn load(case: &Case, path: &Path, text: &str) -> std::result::Result<Shader, Vec<Diagnostic>> {
    let stage = if let [(only, _)] = case.entries[..] { Some(only) } else { None };
    Shader::new(&source(case, path, text), files(), &case.options, stage)
}

/// The test `text` as a subject of mutants, if it is a compute shader that expects values.
pub fn subject(path: &Path, text: &str) -> Option<Subject> {
    let mut case = Case::parse(text).ok().filter(Case::runs)?;
    let [(Stage::Compute, entry)] = &case.entries[..] else { return None };
    let log = log::bind(&mut case.job);
    Some(Subject {
        path: path.to_owned(),
        text: text.to_owned(),
        prelude: PRELUDE,
        entry: entry.clone(),
        options: case.options,
        files: files(),
        inputs: Some((case.job, log)),
    })
}
