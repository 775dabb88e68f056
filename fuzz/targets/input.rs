//! What the targets that compile share: bytes as a shader with options, and the demands on any diagnostic.

use std::sync::Arc;

use hlsl_core::{Code, Compilation, DebugKind, Dialect, Layout, Options, SourceFile, Target};

/// The first three bytes choose the options, so that mutation covers those too.
pub fn read(bytes: &[u8]) -> Option<(Options, Arc<SourceFile>)> {
    fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
        choices[usize::from(byte) % choices.len()]
    }
    // A stack overflow kills libFuzzer before it can save the input.
    std::fs::write(std::env::temp_dir().join(format!("hlsl-fuzz-{}", std::process::id())), bytes).unwrap();
    let (&[language, target, flags], text) = bytes.split_first_chunk()?;
    let mut options = Options::default();
    options.dialect = pick(&[Dialect::Hlsl2021, Dialect::Legacy, Dialect::Hlsl2018, Dialect::Hlsl202x], language);
    options.layout = pick(Layout::ALL, language >> 2);
    options.target = pick(Target::ALL, target);
    options.unoptimized = flags & 1 != 0;
    options.enable_16bit_types = flags & 2 != 0;
    options.row_major = flags & 4 != 0;
    options.debug_info = flags & 8 != 0;
    if flags & 16 != 0 {
        options.debug_kinds.push(DebugKind::VulkanWithSource);
    }
    options.flatten_resource_arrays = flags & 32 != 0;
    Some((options, SourceFile::new("fuzz.hlsl", String::from_utf8_lossy(text))))
}

/// Each can be shown, and none blames the compiler.
pub fn check_diagnostics(compilation: &Compilation) {
    for diagnostic in &compilation.diagnostics {
        let text = diagnostic.render(false);
        assert_ne!(diagnostic.error_code(), Some(Code::Internal), "{text}");
    }
}
