//! The kinds of error and warning.

use std::fmt::{self, Display, Formatter};

use crate::WarningLevel::{self, Allow, Deny, Warn};

macro_rules! codes {
    ($($variant:ident = $name:literal,)*) => {
        /// A kind of error. `docs/diagnostics.md` says what each means.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Code {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// The name that messages show, such as `unknown-name`.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

codes! {
    Include = "include",
    Directive = "directive",
    Macro = "macro",
    User = "user-error",
    Token = "invalid-token",
    Syntax = "syntax",
    UnknownName = "unknown-name",
    UnknownMember = "unknown-member",
    Redefinition = "redefinition",
    TypeMismatch = "type-mismatch",
    InvalidOperand = "invalid-operand",
    NoOverload = "no-overload",
    AmbiguousCall = "ambiguous-call",
    NotAssignable = "not-assignable",
    NotConstant = "not-constant",
    InvalidType = "invalid-type",
    InvalidDeclaration = "invalid-declaration",
    InvalidStatement = "invalid-statement",
    InvalidAttribute = "invalid-attribute",
    InvalidTemplate = "invalid-template",
    MissingReturn = "missing-return",
    MissingBody = "missing-body",
    Recursion = "recursion",
    OutOfRange = "out-of-range",
    EntryPoint = "entry-point",
    Semantic = "semantic",
    Binding = "binding",
    Layout = "layout",
    WrongStage = "wrong-stage",
    Dialect = "dialect",
    Target = "target",
    Resource = "resource",
    Wgpu = "wgpu",
    Unsupported = "unsupported",
    Limit = "limit",
    Internal = "internal",
    Assert = "assert",
    Race = "race",
    OutOfBounds = "out-of-bounds",
    Uninitialized = "uninitialized",
    DivergentBarrier = "divergent-barrier",
    DivergentWave = "divergent-wave",
    DivisionByZero = "division-by-zero",
    Misaligned = "misaligned",
    StepLimit = "step-limit",
    Nan = "nan",
    UndefinedResult = "undefined-result",
    Unbound = "unbound",
    TestSetup = "test-setup",
    // These come from joining modules.
    Program = "program",
    BindingCollision = "binding-collision",
    StageMismatch = "stage-mismatch",
    // Only the build script, the macros and `hlslc` report these.
    Io = "io",
    CommandLine = "command-line",
    BuildOptions = "build-options",
    NameClash = "name-clash",
    NoEntryPoint = "no-entry-point",
    Permutations = "permutations",
    InterfaceChanged = "interface-changed",
}

impl Display for Code {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

struct Row {
    name: &'static str,
    level: WarningLevel,
    in_dxc: bool,
    /// DXC's `-W` names and FXC's numbers for it.
    aliases: &'static [&'static str],
}

macro_rules! warnings {
    ($($variant:ident = $name:literal, $level:ident, dxc: $in_dxc:literal, $aliases:expr;)*) => {
        /// A kind of warning. `docs/diagnostics.md` says what each means.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Warning {
            $(#[doc = concat!("`", $name, "`")] $variant,)*
        }

        impl Warning {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }

        const ROWS: &[Row] = &[$(Row { name: $name, level: $level, in_dxc: $in_dxc, aliases: &$aliases },)*];
    };
}

warnings! {
    ImplicitTruncation = "implicit-truncation", Warn, dxc: true, ["conversion", "3206"];
    Uninitialized = "uninitialized", Warn, dxc: false, ["4000"];
    MaybeUninitialized = "maybe-uninitialized", Allow, dxc: false, ["sometimes-uninitialized", "conditional-uninitialized", "4000"];
    UnwrittenOutput = "unwritten-output", Warn, dxc: false, ["parameter-usage", "3578"];
    IndexOutOfRange = "index-out-of-range", Warn, dxc: true, ["array-bounds"];
    DivergentGradient = "divergent-gradient", Allow, dxc: false, ["3570", "3595", "4121"];
    DivergentBarrier = "divergent-barrier", Warn, dxc: false, [];
    IgnoredInitializer = "ignored-initializer", Warn, dxc: false, [];
    GroupsharedSize = "groupshared-size", Warn, dxc: false, [];
    UnknownAttribute = "unknown-attribute", Warn, dxc: true, ["unknown-attributes", "ignored-attributes", "3554"];
    ForScope = "for-scope", Warn, dxc: true, ["for-redefinition", "3078"];
    MacroRedefined = "macro-redefined", Warn, dxc: true, ["1519"];
    ExtraTokens = "extra-tokens", Warn, dxc: true, [];
    IgnoredPragma = "ignored-pragma", Warn, dxc: true, ["ignored-pragmas"];
    UnknownPragma = "unknown-pragma", Allow, dxc: false, ["unknown-pragmas", "3568"];
    NoAssertion = "no-assertion", Warn, dxc: false, [];
    Misspelt = "misspelt-setting", Warn, dxc: false, ["unknown-warning-option"];
    User = "user-warning", Warn, dxc: true, ["#warnings"];
    Message = "pragma-message", Warn, dxc: false, ["#pragma-messages"];
    NoModule = "no-module", Warn, dxc: false, [];
    WgpuBackEnd = "wgpu-back-end", Warn, dxc: false, [];
    WgslBackEnd = "wgsl-back-end", Deny, dxc: false, [];
    WgslDivergentWave = "wgsl-divergent-wave", Deny, dxc: false, [];
    MissingReturn = "missing-return", Deny, dxc: true, ["return-type"];
}

impl Display for Warning {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl Warning {
    /// The name that messages show and options take, such as `implicit-truncation`.
    pub fn name(self) -> &'static str {
        ROWS[self as usize].name
    }

    /// Its level where no option or pragma sets one.
    pub fn default_level(self) -> WarningLevel {
        ROWS[self as usize].level
    }

    /// Whether DXC has it too, so that `-WX` makes it an error.
    pub(crate) fn is_in_dxc(self) -> bool {
        ROWS[self as usize].in_dxc
    }

    /// The warnings that an option or a pragma means by `name`. One that is an error by default has to be named.
    pub(crate) fn named(name: &str) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |&warning| {
            (matches!(name, "all" | "everything") && warning.default_level() != Deny)
                || warning.name() == name
                || ROWS[warning as usize].aliases.contains(&name)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_has_an_entry_for_each_kind() {
        let manual = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/diagnostics.md")).unwrap();
        for name in Code::ALL.iter().map(|code| code.name()).chain(Warning::ALL.iter().map(|warning| warning.name())) {
            assert!(manual.contains(&format!("\n| `{name}` |")), "`{name}` has no row");
        }
    }
}
