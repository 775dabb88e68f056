//! Any text compiles to valid modules or to errors that can be shown.

#![no_main]

mod input;
#[allow(dead_code)]
#[path = "../../tests/src/spirv_tools.rs"]
mod spirv_tools;

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Mutex;

use hlsl_core::reflect::flat;
use hlsl_core::{NoIncludes, Select};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Most mutations leave the module as it was, and the validator is slower than the compiler.
static VALIDATED: Mutex<BTreeSet<u64>> = Mutex::new(BTreeSet::new());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((options, source)) = input::read(bytes) else { return };
    let compilation = hlsl_core::compile(&source, &NoIncludes, &options, &Select::Discover { fallback_stage: None });
    input::check_diagnostics(&compilation);
    // Inline SPIR-V is emitted as it is written, so its author answers for whether it is valid.
    let is_inline = |word: &[u8]| bytes.windows(word.len()).any(|window| window == word);
    let is_ours = !is_inline(b"ext_") && !is_inline(b"Spirv");
    for module in &compilation.modules {
        let mut hasher = DefaultHasher::new();
        module.words.hash(&mut hasher);
        if is_ours
            && VALIDATED.lock().unwrap().insert(hasher.finish())
            && let Err(why) = spirv_tools::validate(&module.words, &options)
        {
            panic!("{why}");
        }
        if let Ok(program) = flat::Program::new([&module.reflection], &flat::Options::default()) {
            assert!(program.to_string().starts_with("Uniform reflection:"));
        }
    }
});
