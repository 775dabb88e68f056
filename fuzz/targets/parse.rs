//! Any text parses and type-checks, or gives errors that can be shown.

#![no_main]

mod input;

use hlsl_core::{NoIncludes, Select};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((options, source)) = input::read(bytes) else { return };
    // With no entry point to compile, the compiler stops after its front end.
    input::check_diagnostics(&hlsl_core::compile(&source, &NoIncludes, &options, &Select::Entries(Vec::new())));
});
