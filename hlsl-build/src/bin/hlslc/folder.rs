//! Compiles every entry point under a folder, as a build script does.

use std::path::Path;

use hlsl_build::Build;

use crate::output::STDOUT;
use crate::progress;
use crate::report::{Failure, report};
use crate::request::{Action, Request};

pub fn run(request: &Request, input: &Path) -> Result<(), Failure> {
    if let Some(flag) = flag_for_one_file(request) {
        return Err(Failure::usage(format!("`{flag}` applies to one file, but `{}` is a folder", input.display())));
    }
    let output = request.binary.as_deref().filter(|path| *path != Path::new(STDOUT));
    let output =
        output.ok_or_else(|| Failure::usage("a folder of shaders needs an output folder; name it with `-Fo`"))?;

    // A `Build` takes and writes paths from the crate that Cargo is running. A command's are from the current folder.
    // SAFETY: no other thread has been started.
    unsafe { std::env::remove_var("CARGO_MANIFEST_DIR") };
    let mut build = Build::new(input);
    build.out_dir(output).separate_stages(true).options(|options| options.clone_from(&request.options));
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
    let built = build.try_compile().map_err(|error| Failure(error.diagnostics().to_vec()))?;
    report(&built.warnings, &request.messages);
    if built.spirv_files.is_empty() {
        return Err(Failure::usage(format!("the folder `{}` holds no shader with an entry point", input.display())));
    }
    Ok(())
}

fn flag_for_one_file(request: &Request) -> Option<&'static str> {
    let flags = [
        ("-P", request.action == Action::Preprocess),
        ("-M", request.action == Action::ListDependencies),
        ("-MD", request.write_depfile),
        ("-MF", request.depfile.is_some()),
        ("-Fc", request.listing.is_some()),
        ("-Fh", request.c_header.is_some()),
        ("--reflect", request.reflection.is_some()),
        ("--dump-reflection", request.dump_reflection),
        ("-T lib", request.profile.is_some() && request.stage().is_none()),
    ];
    flags.into_iter().find_map(|(flag, given)| given.then_some(flag))
}
