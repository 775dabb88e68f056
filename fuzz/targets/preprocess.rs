//! Any text preprocesses to text or to errors that can be shown.

#![no_main]

use std::sync::Arc;

use hlsl_core::{Files, Options, SourceFile};

/// Every include is the input itself, which reaches guards, `#pragma once` and the depth limit.
struct Itself;

impl Files for Itself {
    fn include(&self, _: &str, _: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        Ok(Arc::clone(&includers[0]))
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let result = hlsl_core::preprocess(&SourceFile::new("fuzz.hlsl", text), &Itself, &Options::default(), None);
    for diagnostic in &result.diagnostics {
        assert!(!diagnostic.render(false).is_empty());
    }
});
