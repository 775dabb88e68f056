//! Compiles or preprocesses one file, and writes what the request asks for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_build::DiskFiles;
use hlsl_core::reflect::flat;
use hlsl_core::{Module, SourceFile};

use crate::output::{STDOUT, write};
use crate::report::{Failure, report};
use crate::request::{Action, Request};
use crate::{depfile, formats};

pub fn run(request: &Request, input: &Path) -> Result<(), Failure> {
    let files = DiskFiles::new(request.include_dirs.clone());
    let source = files.open(input).map_err(|why| Failure::io(format!("cannot read `{}`: {why}", input.display())))?;
    match request.action {
        Action::Compile => compile(request, &source, &files)?,
        _ => preprocess(request, &source, &files)?,
    }
    write_dependencies(request, input, &files)
}

fn compile(request: &Request, source: &Arc<SourceFile>, files: &DiskFiles) -> Result<(), Failure> {
    let compilation = hlsl_core::compile(source, files, &request.options, &request.select());
    if compilation.has_errors() {
        return Err(Failure(compilation.diagnostics));
    }
    report(&compilation.diagnostics, &request.messages);
    write_module(request, compilation.modules.first().ok_or_else(|| Failure::usage("the file has no entry point"))?)
}

fn preprocess(request: &Request, source: &Arc<SourceFile>, files: &DiskFiles) -> Result<(), Failure> {
    let result = hlsl_core::preprocess(source, files, &request.options, request.stage());
    if result.has_errors() {
        return Err(Failure(result.diagnostics));
    }
    report(&result.diagnostics, &request.messages);
    match request.action {
        Action::Preprocess => write(request.preprocessed.as_deref().unwrap_or(Path::new(STDOUT)), result.text),
        _ => Ok(()),
    }
}

fn write_module(request: &Request, module: &Module) -> Result<(), Failure> {
    if let Some(path) = &request.binary {
        write(path, formats::binary(&module.words))?;
    }
    if let Some(path) = &request.listing {
        write(path, formats::disassembly(&module.words)?)?;
    }
    if let Some(path) = &request.c_header {
        let default = format!("g_{}", request.entry.as_deref().unwrap_or("main"));
        write(path, formats::c_header(&module.words, request.c_variable.as_ref().unwrap_or(&default))?)?;
    }
    if let Some(path) = &request.reflection {
        write(path, formats::reflection_json(&module.reflection)?)?;
    }
    if request.dump_reflection {
        let program = flat::Program::new([&module.reflection], &request.flat).map_err(|error| Failure(vec![*error]))?;
        write(Path::new(STDOUT), program.to_string())?;
    } else if cfg!(feature = "disassemble") && request.outputs().next().is_none() {
        write(Path::new(STDOUT), formats::disassembly(&module.words)?)?;
    }
    Ok(())
}

fn write_dependencies(request: &Request, input: &Path, files: &DiskFiles) -> Result<(), Failure> {
    let output = request.outputs().find(|path| *path != Path::new(STDOUT));
    let output = output.map_or_else(|| input.with_extension("spv"), Path::to_path_buf);
    let destination = match &request.depfile {
        Some(path) => path.clone(),
        None if request.action == Action::ListDependencies => PathBuf::from(STDOUT),
        None if request.write_depfile => output.with_extension("d"),
        None => return Ok(()),
    };
    let target = request.depfile_target.as_ref().unwrap_or(&output);
    write(&destination, depfile::rule(target, &files.paths_read()).map_err(Failure::io)?)
}
