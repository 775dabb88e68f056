//! The macros that are defined before the first line.

use std::fmt::Write;
use std::sync::Arc;

use super::Preprocessor;
use super::expand::Arguments;
use super::macros::Macro;
use crate::diagnostic::Code;
use crate::source::{Token, TokenKind, literal};
use crate::{Dialect, Options, SourceFile, Stage};

/// A macro whose replacement is computed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Builtin {
    Line,
    File,
    BaseFile,
    IncludeLevel,
    Counter,
    /// A string that is fixed, so that builds are reproducible.
    Text(&'static str),
    Pragma,
    HasInclude,
    HasFeature,
    /// A question about clang's extensions, to which the answer is no.
    HasNothing,
}

/// Each with whether it takes an argument.
const BUILTINS: [(&str, Builtin, bool); 16] = [
    ("__LINE__", Builtin::Line, false),
    ("__FILE__", Builtin::File, false),
    ("__BASE_FILE__", Builtin::BaseFile, false),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel, false),
    ("__COUNTER__", Builtin::Counter, false),
    ("__DATE__", Builtin::Text("Jan  1 1970"), false),
    ("__TIME__", Builtin::Text("00:00:00"), false),
    ("__TIMESTAMP__", Builtin::Text("Thu Jan  1 00:00:00 1970"), false),
    ("_Pragma", Builtin::Pragma, true),
    ("__has_include", Builtin::HasInclude, true),
    ("__has_feature", Builtin::HasFeature, true),
    ("__has_extension", Builtin::HasFeature, true),
    ("__has_builtin", Builtin::HasNothing, true),
    ("__has_attribute", Builtin::HasNothing, true),
    ("__has_cpp_attribute", Builtin::HasNothing, true),
    ("__has_warning", Builtin::HasNothing, true),
];

const FEATURES: [&str; 1] = ["hlsl_vk_buffer_pointer"];

/// DXC's names and numbers. It compiles every stage that is not listed as a library.
const STAGES: [(&str, Option<Stage>, u32); 9] = [
    ("PIXEL", Some(Stage::Pixel), 0),
    ("VERTEX", Some(Stage::Vertex), 1),
    ("GEOMETRY", Some(Stage::Geometry), 2),
    ("HULL", Some(Stage::Hull), 3),
    ("DOMAIN", Some(Stage::Domain), 4),
    ("COMPUTE", Some(Stage::Compute), 5),
    ("LIBRARY", None, LIBRARY),
    ("MESH", Some(Stage::Mesh), 13),
    ("AMPLIFICATION", Some(Stage::Amplification), 14),
];
const LIBRARY: u32 = 6;

/// The definitions of the predefined macros and the options' macros, as a file.
pub fn prelude(options: &Options, stage: Option<Stage>) -> Arc<SourceFile> {
    let version = match options.dialect {
        Dialect::Legacy | Dialect::Hlsl2018 => 2018,
        Dialect::Hlsl2021 => 2021,
        Dialect::Hlsl202x => 2029,
    };
    let numbers = [
        ("__hlsl_dx_compiler", 1),
        ("__DXC_VERSION_MAJOR", 1),
        ("__DXC_VERSION_MINOR", 9),
        ("__DXC_VERSION_RELEASE", 0),
        ("__DXC_VERSION_COMMITS", 0),
        ("__HLSL_VERSION", version),
        ("__SHADER_TARGET_STAGE", STAGES.iter().find(|row| row.1 == stage).map_or(LIBRARY, |row| row.2)),
        ("__SHADER_TARGET_MAJOR", options.shader_model.major.into()),
        ("__SHADER_TARGET_MINOR", options.shader_model.minor.into()),
        ("__spirv__", 1),
        ("__SPIRV_MAJOR_VERSION__", 1),
        ("__SPIRV_MINOR_VERSION__", options.target.spirv_minor_version().into()),
    ];
    let mut text = String::new();
    // Writing to a string cannot fail.
    for (name, number) in numbers.into_iter().chain(options.enable_16bit_types.then_some(("__HLSL_ENABLE_16_BIT", 1))) {
        let _ = writeln!(text, "#define {name} {number}");
    }
    for (name, _, number) in STAGES {
        let _ = writeln!(text, "#define __SHADER_STAGE_{name} {number}");
    }
    for (name, value) in &options.defines {
        // The blank line keeps a final backslash from joining two definitions.
        let _ = writeln!(text, "{}\n", format!("#define {name} {value}").replace(['\r', '\n'], " "));
    }
    SourceFile::new("<predefined>", text)
}

impl Preprocessor<'_> {
    pub(super) fn define_builtins(&mut self) {
        for (name, builtin, has_argument) in BUILTINS {
            let definition =
                Macro { parameters: has_argument.then_some(1), builtin: Some(builtin), ..Macro::default() };
            self.macros.insert(self.names.intern(name), definition);
        }
    }

    /// `_Pragma` in a macro's argument takes effect where the argument lands.
    pub(super) fn defers(&self, builtin: Builtin) -> bool {
        builtin == Builtin::Pragma && self.expansions.is_nested()
    }

    pub(super) fn call_builtin(&mut self, builtin: Builtin, name: Token, arguments: &Arguments) {
        let number = |value: u32| (TokenKind::Number, value.to_string());
        let string = |value: &str| (TokenKind::String, literal::quote(value));
        // The end of a macro call decides its line, as in clang.
        let place = || self.input.sources.line(name.span.end - 1).unwrap_or_default();
        let (kind, text) = match builtin {
            Builtin::Line => number(place().1),
            Builtin::File => string(place().0),
            Builtin::BaseFile => string(self.input.open_files()[0].path()),
            Builtin::IncludeLevel => number(self.input.depth() as u32 - 1),
            Builtin::Counter => {
                self.counter += 1;
                number(self.counter - 1)
            }
            Builtin::Text(text) => string(text),
            Builtin::HasInclude => number(self.has_include(name, &arguments.tokens).into()),
            Builtin::HasFeature => number(FEATURES.contains(&self.spell(&arguments.tokens).trim_matches('_')).into()),
            Builtin::HasNothing => number(0),
            Builtin::Pragma => return self.pragma_operator(name, &arguments.tokens),
        };
        if self.spend_bytes(text.len(), name.span) {
            let symbol = self.names.intern(&text);
            self.expansions.unread(Token { kind, symbol, ..name });
        }
    }

    fn has_include(&mut self, name: Token, operand: &[Token]) -> bool {
        let operand = self.expand_list(operand);
        if let Some((file, [])) = self.file_name(&operand) {
            return self.find(&file).is_ok();
        }
        self.reports.error(Code::Directive, name.span, "expected `\"file\"` or `<file>` in `__has_include`");
        false
    }
}
