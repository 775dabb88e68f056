//! Khronos's validator and disassembler, as independent readers of our modules.

use std::io::Write;
use std::process::Command;

use hlsl_core::{Layout, Options};

use crate::Result;

/// Runs `spirv-val` under the rules of the target and the layout that the module was compiled for.
///
/// # Errors
/// With the validator's message, or if it is not installed.
pub fn validate(words: &[u32], options: &Options) -> Result<()> {
    let target = options.target.name().replace("spirv", "spv").replace("universal", "spv").replace("wgpu", "vulkan1.1");
    let mut arguments = vec!["--target-env", &target];
    match options.layout {
        Layout::Dx | Layout::Scalar => arguments.push("--scalar-block-layout"),
        Layout::Gl => {}
        _ => arguments.push("--relax-block-layout"),
    }
    run("spirv-val", &arguments, words).map(drop)
}

/// The text of a module, from `spirv-dis`.
///
/// # Errors
/// If the module is malformed, or the tool is not installed.
pub fn disassemble(words: &[u32]) -> Result<String> {
    run("spirv-dis", &["--no-header", "--no-indent"], words)
}

fn run(tool: &str, arguments: &[&str], words: &[u32]) -> Result<String> {
    let mut module = tempfile::NamedTempFile::new()?;
    module.write_all(&words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<_>>())?;
    let output = Command::new(tool).args(arguments).arg(module.path()).output();
    let output = output.map_err(|why| format!("cannot run {tool}, which `tests/run` installs: {why}"))?;
    if !output.status.success() {
        return Err(format!("{tool}: {}", String::from_utf8_lossy(&output.stderr).trim_end()).into());
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
