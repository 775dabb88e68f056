//! The spellings that the front end knows. Each has the same [`Symbol`] in every interner, so it can be matched on.

use super::Symbol;

macro_rules! words {
    ($($name:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Position { $($name,)* }
        $(pub const $name: Symbol = Symbol(Position::$name as u32);)*
        pub(super) const SPELLINGS: &[&str] = &[$($text,)*];
    };
}

// The order matters: the functions below test for ranges of it.
words! {
    NOTHING = "",

    // Punctuators.
    OPEN_PAREN = "(", CLOSE_PAREN = ")", OPEN_BRACKET = "[", CLOSE_BRACKET = "]", OPEN_BRACE = "{", CLOSE_BRACE = "}",
    COMMA = ",", SEMICOLON = ";", COLON = ":", COLON_COLON = "::", QUESTION = "?", DOT = ".", ELLIPSIS = "...",
    ARROW = "->", HASH = "#", HASH_HASH = "##", TILDE = "~", BANG = "!", PLUS_PLUS = "++", MINUS_MINUS = "--",
    PLUS = "+", MINUS = "-", STAR = "*", SLASH = "/", PERCENT = "%", SHIFT_LEFT = "<<", SHIFT_RIGHT = ">>",
    AMPERSAND = "&", BAR = "|", CARET = "^", AND_AND = "&&", BAR_BAR = "||", EQUAL_EQUAL = "==", BANG_EQUAL = "!=",
    LESS = "<", LESS_EQUAL = "<=", GREATER = ">", GREATER_EQUAL = ">=",
    EQUAL = "=", PLUS_EQUAL = "+=", MINUS_EQUAL = "-=", STAR_EQUAL = "*=", SLASH_EQUAL = "/=", PERCENT_EQUAL = "%=",
    SHIFT_LEFT_EQUAL = "<<=", SHIFT_RIGHT_EQUAL = ">>=", AMPERSAND_EQUAL = "&=", BAR_EQUAL = "|=", CARET_EQUAL = "^=",

    // Keywords, which are never names.
    BREAK = "break", CASE = "case", CLASS = "class", CONTINUE = "continue", DEFAULT = "default", DISCARD = "discard",
    DO = "do", ELSE = "else", ENUM = "enum", FALSE = "false", FOR = "for", IF = "if", NAMESPACE = "namespace",
    OPERATOR = "operator", REGISTER = "register", RETURN = "return", SIZEOF = "sizeof", STATIC_CAST = "static_cast",
    STRUCT = "struct", SWITCH = "switch", TEMPLATE = "template", THIS = "this", TRUE = "true", TYPEDEF = "typedef",
    TYPENAME = "typename", USING = "using", WHILE = "while", STATIC_ASSERT = "_Static_assert",
    PACKOFFSET = "packoffset", CONST = "const", STATIC = "static", UNIFORM = "uniform", EXTERN = "extern",
    GROUPSHARED = "groupshared", VOLATILE = "volatile", INLINE = "inline", EXPORT = "export", IN = "in", OUT = "out",
    INOUT = "inout", ROW_MAJOR = "row_major", COLUMN_MAJOR = "column_major", SNORM = "snorm", UNORM = "unorm",
    UNSIGNED = "unsigned", NOINTERPOLATION = "nointerpolation", NOPERSPECTIVE = "noperspective",
    CENTROID = "centroid", DECLTYPE = "__decltype",

    // Names that are keywords in some places.
    PRECISE = "precise", SHARED = "shared", GLOBALLYCOHERENT = "globallycoherent", REORDERCOHERENT = "reordercoherent",
    LINEAR = "linear", SAMPLE = "sample", CENTER = "center", POINT = "point", LINE = "line", TRIANGLE = "triangle",
    LINEADJ = "lineadj", TRIANGLEADJ = "triangleadj", VERTICES = "vertices", INDICES = "indices",
    PRIMITIVES = "primitives", PAYLOAD = "payload", CBUFFER = "cbuffer", TBUFFER = "tbuffer", INTERFACE = "interface",
    PUBLIC = "public", PROTECTED = "protected", PRIVATE = "private", LAYOUT = "layout",
    SAMPLER_STATE = "sampler_state", COMPILE = "compile", ASM = "asm", COMPILE_SHADER = "CompileShader",
    VOID = "void", BOOL = "bool", INT = "int", FLOAT = "float", DOUBLE = "double", VK = "vk", LOAD = "Load",
    STORE = "Store", AUTO = "auto", MAIN = "main", CPP_STATIC_ASSERT = "static_assert",

    // C++'s keywords, which are names here.
    CONSTEXPR = "constexpr", SIGNED = "signed", VIRTUAL = "virtual", MUTABLE = "mutable", UNION = "union",

    // The preprocessor's names.
    DEFINE = "define", UNDEF = "undef", INCLUDE = "include", IFDEF = "ifdef", IFNDEF = "ifndef", ELIF = "elif",
    ENDIF = "endif", ERROR = "error", WARNING = "warning", PRAGMA = "pragma", DEFINED = "defined",
    VA_ARGS = "__VA_ARGS__", VA_OPT = "__VA_OPT__", ZERO = "0", ONE = "1",
}

/// Only punctuators and keywords come before this symbol.
pub const FIRST_NAME: u32 = PRECISE.0;

/// Whether `symbol` can never be a name.
#[inline(always)]
pub fn is_keyword(symbol: Symbol) -> bool {
    symbol.0 >= BREAK.0 && symbol.0 < FIRST_NAME
}

/// Whether `symbol` is one of these spellings, and so the same in every interner.
#[inline(always)]
pub fn is_known(symbol: Symbol) -> bool {
    symbol.0 < COUNT
}

/// Whether `symbol` is `=`, or a compound assignment such as `+=`.
#[inline(always)]
pub fn is_assignment(symbol: Symbol) -> bool {
    symbol.0 >= EQUAL.0 && symbol.0 <= CARET_EQUAL.0
}

/// Whether `symbol` is a prefix, postfix, binary or assignment operator.
pub fn is_operator(symbol: Symbol) -> bool {
    (TILDE..=CARET_EQUAL).contains(&symbol)
}

/// How tightly a binary operator binds, from 1 for `||`; 0 for any other symbol.
#[inline(always)]
pub fn precedence(symbol: Symbol) -> u8 {
    match symbol {
        BAR_BAR => 1,
        AND_AND => 2,
        BAR => 3,
        CARET => 4,
        AMPERSAND => 5,
        EQUAL_EQUAL | BANG_EQUAL => 6,
        LESS | LESS_EQUAL | GREATER | GREATER_EQUAL => 7,
        SHIFT_LEFT | SHIFT_RIGHT => 8,
        PLUS | MINUS => 9,
        STAR | SLASH | PERCENT => 10,
        _ => 0,
    }
}

/// How many symbols every interner starts with.
pub const COUNT: u32 = SPELLINGS.len() as u32;
