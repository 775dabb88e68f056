//! Prints how fast the compiler is on the shaders that the arguments name. `bench/run` runs it at both opt-levels.

mod growth;
mod processes;
mod shader;
mod stages;

use std::process::ExitCode;

use shader::Shader;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let Err(why) = run() else { return ExitCode::SUCCESS };
    eprintln!("error: {why}");
    ExitCode::FAILURE
}

fn run() -> Result<()> {
    let shaders: Vec<_> = std::env::args_os().skip(1).map(|path| Shader::new(path.into())).collect::<Result<_>>()?;
    if shaders.is_empty() {
        return Err("name at least one shader".into());
    }
    // A child's peak memory starts from its parent's, so the children run while this process is small.
    processes::report(&shaders)?;
    println!();
    growth::report()?;
    println!();
    stages::report(&shaders)
}
