//! Compiles every entry point under a folder, as a build script does.

use std::path::Path;

use hlsl_build::Build;

use crate::command_line::request::{Action, Request};
use crate::output::STDOUT;
use crate::progress;
use crate::report::{Failure, report};

/// Compiles the folder `input` into the one that `-Fo` names.
pub fn run(request: &Request, input: &Path) -> Result<(), Failure> {
    if let Some(flag) = flag_for_one_file(request) {
        return Err(Failure::usage(format!("`{flag}` applies to one file, but `{}` is a folder", input.display())));
    }
    let out_dir = match &request.binary {
        Some(path) if path != Path::new(STDOUT) => path,
        _ => return Err(Failure::usage("a folder of shaders needs an output folder; name it with `-Fo`")),
    };
    let built = configure(request, input)?.out_dir(out_dir).try_compile();
    let output = built.map_err(|error| Failure { diagnostics: error.diagnostics().to_vec() })?;
    report(&output.warnings, &request.messages);
    Ok(())
}

/// The build of the folder `input` with the request's options.
pub fn configure(request: &Request, input: &Path) -> Result<Build, Failure> {
    let current_dir =
        std::env::current_dir().map_err(|why| Failure::io(format!("cannot find the current folder: {why}")))?;
    let mut build = Build::new(input);
    build.base_dir(current_dir).separate_stages(true).require_shaders(true);
    build.options(|options| options.clone_from(&request.options));
    for folder in &request.include_dirs {
        build.include(folder);
    }
    if let Some(entry) = &request.entry {
        build.entry(entry);
    }
    if let Some(stage) = request.stage() {
        build.stage(stage);
    }
    if progress::is_wanted(&request.messages) {
        build.progress(progress::draw);
    }
    Ok(build)
}

/// The first flag of the request that makes no sense for a folder.
fn flag_for_one_file(request: &Request) -> Option<&'static str> {
    let flags = [
        ("-P", request.action == Action::Preprocess),
        ("-M", request.action == Action::ListDependencies),
        ("-MD", request.write_depfile),
        ("-MF", request.depfile.is_some()),
        ("-Fc", request.listing.is_some()),
        ("-Fh", request.c_header.is_some()),
        ("-Fe", request.message_file.is_some()),
        ("-H", request.show_includes),
        ("--reflect", request.reflection.is_some()),
        ("--dump-reflection", request.dump_reflection),
        ("-T lib", request.profile.is_some() && request.stage().is_none()),
    ];
    flags.into_iter().find_map(|(flag, given)| given.then_some(flag))
}
