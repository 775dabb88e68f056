//! `hlslc`: compiles HLSL to SPIR-V, with the command line of `dxc -spirv`.

mod alias;
#[cfg(not(feature = "editor"))]
#[path = "../../command_line/mod.rs"]
mod command_line;
mod depfile;
#[cfg(feature = "disassemble")]
mod disassemble;
mod file;
mod folder;
mod formats;
mod help;
mod includes;
mod output;
mod progress;
mod report;
#[cfg(feature = "test")]
mod test;

use std::process::ExitCode;

use command_line::parse;
use command_line::request::{Action, MessageFormat, Messages, Request};
#[cfg(feature = "editor")]
use hlsl_build::command_line;
use report::{Failure, report};

fn main() -> ExitCode {
    let arguments = match arguments() {
        Ok(arguments) => arguments,
        Err(failure) => return fail(&failure, &Messages::default()),
    };
    let request = match parse::parse(&arguments) {
        Ok(request) => request,
        Err(message) => return fail(&Failure::usage(message), &parse::messages(&arguments)),
    };
    match run(&request) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => fail(&failure, &request.messages),
    }
}

fn arguments() -> Result<Vec<String>, Failure> {
    let mut arguments = Vec::new();
    for argument in std::env::args_os().skip(1) {
        match argument.into_string() {
            Ok(text) => arguments.push(text),
            Err(bytes) => return Err(Failure::usage(format!("`{}` is not UTF-8", bytes.display()))),
        }
    }
    Ok(arguments)
}

fn run(request: &Request) -> Result<(), Failure> {
    match request.action {
        Action::Help => return output::print(help::text()),
        Action::Version => return output::print(concat!("hlslc ", env!("CARGO_PKG_VERSION"), "\n")),
        Action::Compile | Action::Preprocess | Action::ListDependencies | Action::Test => {}
    }
    if request.messages.format == MessageFormat::Json && !cfg!(feature = "json") {
        return Err(formats::built_without("json", "`--message-format=json`"));
    }
    let Some(input) = &request.input else {
        return Err(Failure::usage("there is no input file; `--help` shows the usage"));
    };
    if request.action == Action::Test {
        #[cfg(feature = "test")]
        return test::run(request, input);
        #[cfg(not(feature = "test"))]
        return Err(formats::built_without("test", "`--test`"));
    }
    if input.is_dir() { folder::run(request, input) } else { file::run(request, input) }
}

fn fail(failure: &Failure, messages: &Messages) -> ExitCode {
    report(&failure.diagnostics, messages);
    ExitCode::FAILURE
}
