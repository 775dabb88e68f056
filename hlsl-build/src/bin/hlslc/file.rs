//! Compiles or preprocesses one file, and writes what the request asks for.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_build::DiskFiles;
use hlsl_core::reflect::flat;
use hlsl_core::{Code, Diagnostic, Files, Module, Severity, SourceFile};

use crate::command_line::request::{Action, Messages, Request, When};
use crate::includes::ShownIncludes;
use crate::output::{Outputs, STDOUT};
use crate::report::{self, Failure, report};
use crate::{alias, depfile, formats};

/// Does what `request` asks for with the file `input`.
pub fn run(request: &Request, input: &Path) -> Result<(), Failure> {
    let files = DiskFiles::new(request.include_dirs.clone());
    let mut diagnostics = Vec::new();
    let result = produce(request, input, &files, &mut diagnostics);
    let has_failed = result.is_err();
    if let Err(failure) = result {
        diagnostics.extend(failure.diagnostics);
    }
    match &request.message_file {
        Some(path) => write_messages(&diagnostics, &request.messages, path, &files.paths_read())?,
        None => report(&diagnostics, &request.messages),
    }
    if has_failed { Err(Failure { diagnostics: Vec::new() }) } else { Ok(()) }
}

/// Writes every output but the messages.
fn produce(request: &Request, input: &Path, files: &DiskFiles, warnings: &mut Vec<Diagnostic>) -> Result<(), Failure> {
    let source = files.open(input).map_err(|why| Failure::io(format!("cannot read `{}`: {why}", input.display())))?;
    let shown_files = ShownIncludes::new(files);
    let includes: &dyn Files = if request.show_includes { &shown_files } else { files };
    let mut outputs = Outputs::default();
    if request.action == Action::Compile {
        let module = compile(request, &source, includes, warnings)?;
        add_module(request, &module, &mut outputs)?;
    } else {
        let result = hlsl_core::preprocess(&source, includes, &request.options, request.stage());
        if result.has_errors() {
            return Err(Failure { diagnostics: result.diagnostics });
        }
        warnings.extend(result.diagnostics);
        if request.action == Action::Preprocess {
            outputs.add(request.preprocessed.as_deref().unwrap_or(Path::new(STDOUT)), result.text);
        }
    }
    let sources = files.paths_read();
    add_dependencies(request, input, &sources, &mut outputs, warnings)?;
    outputs.write(&sources)
}

/// Writes the file of `-Fe`. If that fails, the messages go to standard error after all.
fn write_messages(
    diagnostics: &[Diagnostic],
    messages: &Messages,
    path: &Path,
    sources: &[PathBuf],
) -> Result<(), Failure> {
    let colour = if messages.colour == When::Auto { When::Never } else { messages.colour };
    let mut outputs = Outputs::default();
    outputs.add(path, report::text(diagnostics, &Messages { colour, ..*messages }));
    outputs.write(sources).inspect_err(|_| report(diagnostics, messages))
}

fn compile(
    request: &Request,
    source: &Arc<SourceFile>,
    files: &dyn Files,
    warnings: &mut Vec<Diagnostic>,
) -> Result<Module, Failure> {
    let select = request.select();
    let compilation = hlsl_core::compile(source, files, &request.options, &select);
    if compilation.has_errors() {
        return Err(Failure { diagnostics: compilation.diagnostics });
    }
    warnings.extend(compilation.diagnostics);
    compilation.modules.into_iter().next().ok_or_else(|| Failure::usage("the file has no entry point"))
}

fn add_module(request: &Request, module: &Module, outputs: &mut Outputs) -> Result<(), Failure> {
    if let Some(path) = &request.binary {
        outputs.add(path, module.to_bytes());
    }
    if let Some(path) = &request.listing {
        outputs.add(path, formats::listing(module)?);
    }
    if let Some(path) = &request.c_header {
        let variable = request.c_variable.clone().unwrap_or_else(|| format!("g_{}", request.entry_name()));
        outputs.add(path, formats::c_header(module, &variable)?);
    }
    if let Some(path) = &request.reflection {
        outputs.add(path, formats::reflection_json(&module.reflection)?);
    }
    if request.dump_reflection {
        let program = flat::Program::new([&module.reflection], &request.flat)
            .map_err(|error| Failure { diagnostics: vec![*error] })?;
        outputs.add(STDOUT, program.to_string());
    } else if (cfg!(feature = "disassemble") || module.wgsl.is_some()) && request.outputs().next().is_none() {
        outputs.add(STDOUT, formats::listing(module)?);
    }
    Ok(())
}

fn add_dependencies(
    request: &Request,
    input: &Path,
    sources: &[PathBuf],
    outputs: &mut Outputs,
    warnings: &mut Vec<Diagnostic>,
) -> Result<(), Failure> {
    let output = match request.outputs().find(|path| *path != Path::new(STDOUT)) {
        Some(path) => path.to_owned(),
        None => input.with_extension(if request.options.target.is_wgsl() { "wgsl" } else { "spv" }),
    };
    let destination = match &request.depfile {
        Some(path) => path.clone(),
        None if request.action == Action::ListDependencies => PathBuf::from(STDOUT),
        None if request.write_depfile => output.with_extension("d"),
        None => return Ok(()),
    };
    let mut listed = sources.to_vec();
    if destination != Path::new(STDOUT) {
        for source in &mut listed {
            match alias::readable_by_ninja(source, &destination) {
                Ok(path) => *source = path,
                Err(why) => warnings.push(unreadable_by_ninja(source, &why)),
            }
        }
    }
    let target = request.depfile_target.as_ref().unwrap_or(&output);
    outputs.add(destination, depfile::rule(target, &listed).map_err(Failure::io)?);
    Ok(())
}

fn unreadable_by_ninja(source: &Path, why: &io::Error) -> Diagnostic {
    let message = format!("Ninja may not read the path `{}`, and then runs this in every build", source.display());
    let mut warning = Diagnostic::new(Code::Io, message, None);
    warning.severity = Severity::Warning;
    warning.help.push(format!("it has a character such as `'` or `&`, and no link can stand in for it: {why}"));
    warning
}
