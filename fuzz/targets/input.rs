//! What the targets that compile share: bytes as a shader with options, and the demands on any diagnostic.

use std::sync::Arc;

use hlsl_core::{Compilation, Dialect, Layout, Options, SourceFile, Target};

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
    options.layout = pick(&[Layout::Default, Layout::Dx, Layout::Gl, Layout::Scalar], language >> 2);
    options.target = pick(Target::ALL, target);
    [options.unoptimized, options.enable_16bit_types, options.row_major, options.debug_info] =
        [1, 2, 4, 8].map(|bit| flags & bit != 0);
    Some((options, SourceFile::new("fuzz.hlsl", String::from_utf8_lossy(text))))
}

/// Each can be shown, and none blames the compiler.
pub fn check_diagnostics(compilation: &Compilation) {
    for diagnostic in &compilation.diagnostics {
        let text = diagnostic.render(false);
        assert_ne!(diagnostic.error_code(), Some(hlsl_core::Code::Internal), "{text}");
    }
}
