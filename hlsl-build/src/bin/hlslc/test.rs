//! `--test`: runs the `[test]` functions of a file, or of all the files under a folder.

use std::path::Path;
use std::sync::Arc;

use hlsl_build::DiskFiles;
use hlsl_build::testing::{self, Folder, Loaded};
use hlsl_core::interpret::{Check, Settings, Shader};
use hlsl_core::{Code, Diagnostic};

use crate::command_line::request::Request;
use crate::command_line::values::one_of;
use crate::output::print;
use crate::report::{Failure, report};

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

/// Prints a line for each test, and reports each fault as it is found.
pub fn run(request: &Request, input: &Path) -> Result<(), Failure> {
    let settings = settings(request).map_err(Failure::usage)?;
    let mut tally = Tally::default();
    if input.is_dir() {
        let failure = |error: hlsl_build::Error| Failure { diagnostics: error.diagnostics().to_vec() };
        let record = crate::folder::configure(request, input)?.record().map_err(failure)?;
        for suite in Folder::search(&record, &record.base_dir().join(input)).map_err(failure)?.suites {
            match &suite.loaded {
                Ok(loaded) => run_tests(request, &input.join(&suite.file), loaded, &suite.tests, settings, &mut tally)?,
                Err(diagnostics) => {
                    report(diagnostics, &request.messages);
                    tally.failed += 1;
                }
            }
        }
    } else {
        let loaded = [load_file(request, input)?];
        let names: Vec<_> = testing::test_names(&loaded).into_iter().map(|(name, _)| name).collect();
        run_tests(request, input, &loaded, &names, settings, &mut tally)?;
    }
    if tally.passed + tally.failed == 0 {
        let chosen = match &request.testing.filter {
            Some(text) => format!(" with `{text}` in its name"),
            None => String::new(),
        };
        let message = format!("`{}` has no `[test]` function{chosen}", input.display());
        return Err(Failure { diagnostics: vec![Diagnostic::new(Code::TestSetup, message, None)] });
    }
    print(format!("{} passed, {} failed\n", tally.passed, tally.failed))?;
    if tally.failed == 0 { Ok(()) } else { Err(Failure { diagnostics: Vec::new() }) }
}

fn settings(request: &Request) -> Result<Settings, String> {
    let mut settings = Settings::default();
    if let Some(lanes) = request.testing.wave_size {
        settings = settings.wave_size(lanes);
    }
    if let Some(steps) = request.testing.steps {
        settings = settings.steps(steps.into());
    }
    let checks: Vec<_> = Check::ALL.iter().map(|&check| (check.code().name(), check)).collect();
    for (name, is_on) in &request.testing.checks {
        let check = one_of(name, &checks)?;
        settings = if *is_on { settings.check(check) } else { settings.allow(check) };
    }
    Ok(settings)
}

fn load_file(request: &Request, input: &Path) -> Result<Loaded, Failure> {
    let files = Arc::new(DiskFiles::new(request.include_dirs.clone()));
    let source = files.open(input).map_err(|why| Failure::io(format!("cannot read `{}`: {why}", input.display())))?;
    let shader = Shader::new(&source, files, &request.options, request.stage());
    Ok(Loaded { permutation: String::new(), shader: shader.map_err(|diagnostics| Failure { diagnostics })? })
}

fn run_tests(
    request: &Request,
    file: &Path,
    loaded: &[Loaded],
    names: &[String],
    settings: Settings,
    tally: &mut Tally,
) -> Result<(), Failure> {
    if let Some(first) = loaded.first() {
        report(first.shader.warnings(), &request.messages);
    }
    for name in names {
        let full_name = format!("{}::{name}", file.display());
        if request.testing.filter.as_ref().is_some_and(|text| !full_name.contains(text)) {
            continue;
        }
        let outcome = testing::run(loaded, name, settings);
        let has_failed = outcome.diagnostics.iter().any(Diagnostic::is_error);
        print(format!("{}test {full_name} ... {}\n", outcome.printed, if has_failed { "FAILED" } else { "ok" }))?;
        report(&outcome.diagnostics, &request.messages);
        if has_failed {
            tally.failed += 1;
        } else {
            tally.passed += 1;
        }
    }
    Ok(())
}
