//! Compiles or preprocesses one file, and writes what the request asks for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use hlsl_build::DiskFiles;
use hlsl_core::reflect::flat;
use hlsl_core::{Module, SourceFile};

use crate::output::{STDOUT, print, write};
use crate::report::{Failure, report};
use crate::request::{Action, Request};
use crate::{depfile, formats};

/// Does what `request` asks for with the file `input`.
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
        return Err(Failure { diagnostics: compilation.diagnostics });
    }
    report(&compilation.diagnostics, &request.messages);
    let Some(module) = compilation.modules.first() else {
        return Err(Failure::usage("the file has no entry point"));
    };
    write_module(request, module)
}

fn preprocess(request: &Request, source: &Arc<SourceFile>, files: &DiskFiles) -> Result<(), Failure> {
    let result = hlsl_core::preprocess(source, files, &request.options, request.stage());
    if result.has_errors() {
        return Err(Failure { diagnostics: result.diagnostics });
    }
    report(&result.diagnostics, &request.messages);
    if request.action == Action::ListDependencies {
        return Ok(());
    }
    match &request.preprocessed {
        Some(path) => write(path, result.text),
        None => print(result.text),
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
        let variable = request.c_variable.clone().unwrap_or_else(|| format!("g_{}", request.entry_name()));
        write(path, formats::c_header(&module.words, &variable)?)?;
    }
    if let Some(path) = &request.reflection {
        write(path, formats::reflection_json(&module.reflection)?)?;
    }
    if request.dump_reflection {
        let program = flat::Program::new([&module.reflection], &request.flat)
            .map_err(|error| Failure { diagnostics: vec![*error] })?;
        print(program.to_string())?;
    } else if cfg!(feature = "disassemble") && request.outputs().next().is_none() {
        print(formats::disassembly(&module.words)?)?;
    }
    Ok(())
}

fn write_dependencies(request: &Request, input: &Path, files: &DiskFiles) -> Result<(), Failure> {
    let output = match request.outputs().find(|path| *path != Path::new(STDOUT)) {
        Some(path) => path.to_owned(),
        None => input.with_extension("spv"),
    };
    let destination = match &request.depfile {
        Some(path) => path.clone(),
        None if request.action == Action::ListDependencies => PathBuf::from(STDOUT),
        None if request.write_depfile => output.with_extension("d"),
        None => return Ok(()),
    };
    let target = request.depfile_target.as_ref().unwrap_or(&output);
    let rule = depfile::rule(target, &files.paths_read()).map_err(Failure::io)?;
    write(&destination, rule)
}
