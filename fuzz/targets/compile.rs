//! Any text compiles to valid modules or to errors that can be shown.

#![no_main]

use hlsl_core::reflect::flat;
use hlsl_core::{Dialect, Layout, NoIncludes, Options, Select, SourceFile, Target};

/// The first three bytes choose the options, so that mutation covers those too.
fn options([language, target, flags]: [u8; 3]) -> Options {
    fn pick<T: Copy>(choices: &[T], byte: u8) -> T {
        choices[usize::from(byte) % choices.len()]
    }
    let mut options = Options::default();
    options.dialect = pick(&[Dialect::Hlsl2021, Dialect::Legacy, Dialect::Hlsl2018, Dialect::Hlsl202x], language);
    options.layout = pick(&[Layout::Default, Layout::Dx, Layout::Gl, Layout::Scalar], language >> 2);
    options.target = pick(Target::ALL, target);
    [options.unoptimized, options.enable_16bit_types, options.row_major, options.debug_info] =
        [1, 2, 4, 8].map(|bit| flags & bit != 0);
    options
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&head, text)) = input.split_first_chunk() else { return };
    let (options, source) = (options(head), SourceFile::new("fuzz.hlsl", String::from_utf8_lossy(text)));
    let compilation = hlsl_core::compile(&source, &NoIncludes, &options, &Select::Discover { fallback_stage: None });
    for diagnostic in &compilation.diagnostics {
        let text = diagnostic.render(false);
        assert_ne!(diagnostic.code, "internal", "{text}");
    }
    for module in &compilation.modules {
        if let Err(why) = hlsl_tests::validate(&module.words, &options) {
            panic!("{why}");
        }
        if let Ok(program) = flat::Program::new([&module.reflection], &flat::Options::default()) {
            assert!(program.to_string().starts_with("Uniform reflection:"));
        }
    }
});
