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

impl Builtin {
    fn takes_argument(self) -> bool {
        matches!(self, Self::Pragma | Self::HasInclude | Self::HasFeature | Self::HasNothing)
    }
}

const BUILTINS: [(&str, Builtin); 16] = [
    ("__LINE__", Builtin::Line),
    ("__FILE__", Builtin::File),
    ("__BASE_FILE__", Builtin::BaseFile),
    ("__INCLUDE_LEVEL__", Builtin::IncludeLevel),
    ("__COUNTER__", Builtin::Counter),
    ("__DATE__", Builtin::Text("Jan  1 1970")),
    ("__TIME__", Builtin::Text("00:00:00")),
    ("__TIMESTAMP__", Builtin::Text("Thu Jan  1 00:00:00 1970")),
    ("_Pragma", Builtin::Pragma),
    ("__has_include", Builtin::HasInclude),
    ("__has_feature", Builtin::HasFeature),
    ("__has_extension", Builtin::HasFeature),
    ("__has_builtin", Builtin::HasNothing),
    ("__has_attribute", Builtin::HasNothing),
    ("__has_cpp_attribute", Builtin::HasNothing),
    ("__has_warning", Builtin::HasNothing),
];

/// What `__has_feature` says yes to.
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

/// The path of the [`prelude`].
pub const PREDEFINED_PATH: &str = "<predefined>";

/// The definitions of the predefined macros and the options' macros, as a file.
pub fn prelude(options: &Options, stage: Option<Stage>) -> Arc<SourceFile> {
    let version = match options.dialect {
        Dialect::Legacy | Dialect::Hlsl2018 => 2018,
        Dialect::Hlsl2021 => 2021,
        Dialect::Hlsl202x => 2029,
    };
    let stage_number = STAGES.iter().find(|&&(_, listed, _)| listed == stage).map_or(LIBRARY, |&(_, _, number)| number);
    let numbers = [
        ("__hlsl_dx_compiler", 1),
        ("__DXC_VERSION_MAJOR", 1),
        ("__DXC_VERSION_MINOR", 9),
        ("__DXC_VERSION_RELEASE", 0),
        ("__DXC_VERSION_COMMITS", 0),
        ("__HLSL_VERSION", version),
        ("__SHADER_TARGET_STAGE", stage_number),
        ("__SHADER_TARGET_MAJOR", options.shader_model.major.into()),
        ("__SHADER_TARGET_MINOR", options.shader_model.minor.into()),
        ("__spirv__", 1),
        ("__SPIRV_MAJOR_VERSION__", 1),
        ("__SPIRV_MINOR_VERSION__", options.target.spirv_minor_version().into()),
    ];
    let mut text = String::new();
    // Writing to a string cannot fail.
    for (name, number) in numbers {
        let _ = writeln!(text, "#define {name} {number}");
    }
    if options.enable_16bit_types {
        text += "#define __HLSL_ENABLE_16_BIT 1\n";
    }
    for (name, _, number) in STAGES {
        let _ = writeln!(text, "#define __SHADER_STAGE_{name} {number}");
    }
    for (name, value) in &options.defines {
        // The blank line keeps a final backslash from joining two definitions.
        let _ = writeln!(text, "{}\n", format!("#define {name} {value}").replace(['\r', '\n'], " "));
    }
    for path in &options.forced_includes {
        let _ = writeln!(text, "#include \"{}\"", path.replace(['\r', '\n', '"'], " "));
    }
    SourceFile::new(PREDEFINED_PATH, text)
}

impl Preprocessor<'_> {
    /// Adds the macros whose replacement is computed.
    pub(super) fn define_builtins(&mut self) {
        for (name, builtin) in BUILTINS {
            let parameters = builtin.takes_argument().then_some(1);
            let definition = Macro { parameters, builtin: Some(builtin), ..Macro::default() };
            self.macros.insert(self.names.intern(name), definition);
        }
    }

    /// `_Pragma` in a macro's argument takes effect where the argument lands.
    pub(super) fn defers(&self, builtin: Builtin) -> bool {
        builtin == Builtin::Pragma && self.expansions.is_nested()
    }

    /// Puts the value of `builtin` in place of its call, which starts with `name`.
    pub(super) fn call_builtin(&mut self, builtin: Builtin, name: Token, arguments: &Arguments) {
        let number = |value: u32| (TokenKind::Number, value.to_string());
        let string = |value: &str| (TokenKind::String, literal::quote(value));
        // The end of a macro call decides its line, as in clang.
        let line = || self.input.sources.line(name.span.end - 1).unwrap_or_default();
        let (kind, text) = match builtin {
            Builtin::Line => number(line().number),
            Builtin::File => string(line().file),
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
        if self.spend_bytes(text.len(), name.span).is_ok() {
            let symbol = self.names.intern(&text);
            self.expansions.unread(Token { kind, symbol, ..name });
        }
    }

    fn has_include(&mut self, name: Token, operand: &[Token]) -> bool {
        let operand = self.expand_list(operand);
        if let Some((file, [])) = self.file_name(&operand) {
            return self.find_file(&file).is_ok();
        }
        self.reports.error(Code::Directive, name.span, "expected `\"file\"` or `<file>` in `__has_include`");
        false
    }
}
