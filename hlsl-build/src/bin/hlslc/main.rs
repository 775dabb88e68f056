//! `hlslc`: compiles HLSL to SPIR-V, with the command line of `dxc -spirv`.

mod depfile;
mod file;
mod flags;
mod folder;
mod formats;
mod heap;
mod help;
mod output;
mod parse;
mod profile;
mod progress;
mod report;
mod request;
mod spelling;
mod values;

use std::path::Path;
use std::process::ExitCode;

use report::{Failure, report};
use request::{Action, Messages, Request};

#[global_allocator]
static HEAP: heap::Heap = heap::Heap::new();

fn main() -> ExitCode {
    let (outcome, messages) = match arguments() {
        Ok(arguments) => match parse::parse(&arguments) {
            Ok(request) => (run(&request), request.messages),
            Err(message) => (Err(Failure::usage(message)), parse::messages(&arguments)),
        },
        Err(message) => (Err(Failure::usage(message)), Messages::default()),
    };
    let Err(Failure(diagnostics)) = outcome else { return ExitCode::SUCCESS };
    report(&diagnostics, &messages);
    ExitCode::FAILURE
}

fn arguments() -> Result<Vec<String>, String> {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.into_string());
    arguments.collect::<Result<_, _>>().map_err(|argument| format!("`{}` is not UTF-8", argument.display()))
}

fn run(request: &Request) -> Result<(), Failure> {
    let stdout = Path::new(output::STDOUT);
    match (request.action, &request.input) {
        (Action::Help, _) => output::write(stdout, help::text()),
        (Action::Version, _) => output::write(stdout, concat!("hlslc ", env!("CARGO_PKG_VERSION"), "\n")),
        _ if request.messages.json && !cfg!(feature = "json") => {
            Err(formats::built_without("json", "`--message-format=json`"))
        }
        (_, None) => Err(Failure::usage("there is no input file; `--help` shows the usage")),
        (_, Some(input)) if input.is_dir() => folder::run(request, input),
        (_, Some(input)) => file::run(request, input),
    }
}
