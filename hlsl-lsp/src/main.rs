//! The program: a language server on standard input and output.

use std::io::{self, BufReader};
use std::process::ExitCode;

const USAGE: &str = "\
A language server for HLSL. An editor starts it, and speaks to it on standard input and output.

Usage: hlsl-lsp [--stdio] [--version] [--help]";

fn main() -> ExitCode {
    for argument in std::env::args_os().skip(1) {
        match argument.to_string_lossy().as_ref() {
            "--stdio" => continue,
            // VS Code adds it.
            flag if flag.starts_with("--clientProcessId") => continue,
            "--version" | "-V" => println!("hlsl-lsp {}", env!("CARGO_PKG_VERSION")),
            "--help" | "-h" => println!("{USAGE}"),
            unknown => {
                eprintln!("error: unknown argument `{unknown}`\n\n{USAGE}");
                return ExitCode::from(2);
            }
        }
        return ExitCode::SUCCESS;
    }
    hlsl_lsp::serve(BufReader::new(io::stdin()), io::stdout())
}
