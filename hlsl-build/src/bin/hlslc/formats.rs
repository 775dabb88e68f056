//! The forms in which a module, its reflection and diagnostics are written.

use hlsl_core::reflect::Reflection;
use hlsl_core::{Diagnostic, Module};

use crate::report::Failure;

/// A byte array as DXC's `-Fh` writes it, aligned so that Vulkan can take it as words.
pub fn c_header(module: &Module, variable: &str) -> Result<String, Failure> {
    let is_identifier = variable.starts_with(|first: char| !first.is_ascii_digit())
        && variable.chars().all(|character| character.is_ascii_alphanumeric() || character == '_');
    if !is_identifier {
        return Err(Failure::usage(format!("`{variable}` is not a C identifier; name the array with `-Vn`")));
    }
    let alignment = "#ifdef __cplusplus\nalignas(4)\n#else\n_Alignas(4)\n#endif";
    let mut text = format!("{alignment}\nconst unsigned char {variable}[] = {{\n");
    for line in module.to_bytes().chunks(16) {
        let bytes: Vec<_> = line.iter().map(|byte| format!("{byte:#04x},")).collect();
        text += &format!("    {}\n", bytes.join(" "));
    }
    Ok(text + "};\n")
}

/// The module as text: WGSL as it is, and SPIR-V as one instruction a line.
pub fn listing(module: &Module) -> Result<String, Failure> {
    match &module.wgsl {
        Some(text) => Ok(text.clone()),
        None => disassembly(&module.words),
    }
}

#[cfg(feature = "disassemble")]
fn disassembly(words: &[u32]) -> Result<String, Failure> {
    Ok(crate::disassemble::module(words))
}

#[cfg(not(feature = "disassemble"))]
fn disassembly(_: &[u32]) -> Result<String, Failure> {
    Err(built_without("disassemble", "`-Fc`"))
}

/// The reflection as indented JSON.
#[cfg(feature = "json")]
pub fn reflection_json(reflection: &Reflection) -> Result<String, Failure> {
    let json = serde_json::to_string_pretty(reflection).map_err(|why| Failure::io(why.to_string()))?;
    Ok(json + "\n")
}

#[cfg(not(feature = "json"))]
pub fn reflection_json(_: &Reflection) -> Result<String, Failure> {
    Err(built_without("json", "`--reflect`"))
}

/// The diagnostic's fields and `rendered`, its text for people, on one line.
#[cfg(feature = "json")]
pub fn diagnostic_json(diagnostic: &Diagnostic) -> Result<String, Failure> {
    let mut object = serde_json::to_value(diagnostic).map_err(|why| Failure::io(why.to_string()))?;
    object["rendered"] = diagnostic.to_string().into();
    Ok(object.to_string())
}

#[cfg(not(feature = "json"))]
pub fn diagnostic_json(_: &Diagnostic) -> Result<String, Failure> {
    Err(built_without("json", "`--message-format=json`"))
}

/// The failure of a `flag` that needs a Cargo feature which this build lacks.
pub fn built_without(feature: &str, flag: &str) -> Failure {
    Failure::usage(format!("{flag} needs the `{feature}` feature; install hlslc with `--all-features`"))
}
