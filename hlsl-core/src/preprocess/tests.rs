use super::*;
use crate::{Diagnostic, Dialect, Severity, WarningLevel, limits};

/// Files in memory, by name.
struct Memory(Vec<Arc<SourceFile>>);

impl Files for Memory {
    fn include(&self, name: &str, _: bool, _: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        self.0.iter().find(|file| file.path() == name).cloned().ok_or(format!("cannot find `{name}`\ntry another"))
    }
}

/// The tokens of `main` with a space between each two, and the diagnostics.
fn run(main: &str, headers: &[(&str, &str)], options: &Options) -> (String, Vec<Diagnostic>) {
    let files = Memory(headers.iter().map(|&(name, text)| SourceFile::new(name, text)).collect());
    limits::on_large_stack(|| {
        let mut names = Interner::new();
        let mut reports = Reports::new(options);
        let source = SourceFile::new("main", main);
        let (tokens, sources) = tokens(&source, &files, options, Some(Stage::Compute), &mut names, &mut reports);
        let spellings: Vec<_> = tokens.list.iter().map(|token| names.text(token.symbol)).collect();
        (spellings.join(" ").trim_end().to_owned(), reports.finish(&sources))
    })
}

#[track_caller]
fn expands_with(main: &str, headers: &[(&str, &str)], expected: &str) {
    assert_eq!(run(main, headers, &Options::default()), (expected.to_owned(), Vec::new()));
}

#[track_caller]
fn expands(main: &str, expected: &str) {
    expands_with(main, &[], expected);
}

/// Each diagnostic as `line: code: message`.
fn complaints(main: &str, headers: &[(&str, &str)]) -> Vec<String> {
    let line = |diagnostic: &Diagnostic| diagnostic.location.as_ref().map_or(0, |location| location.line);
    let diagnostics = run(main, headers, &Options::default()).1;
    diagnostics.iter().map(|found| format!("{}: {}: {}", line(found), found.code, found.message)).collect()
}

#[track_caller]
fn complains(main: &str, start: &str) {
    let found = complaints(main, &[]);
    assert!(found.len() == 1 && found[0].starts_with(start), "{found:?}");
}

#[test]
fn a_replacement_is_rescanned_with_what_follows() {
    expands("#define F(a) [a]\n#define G F\nG(1) G\n(2) G + F", "[ 1 ] [ 2 ] F + F");
    expands("#define P(a) a + Q\n#define Q(a) P(a)\nP(1)(2)", "1 + 2 + Q");
    expands("#define OPEN F(1,\n#define F(a, b) b a\nOPEN 2)", "2 1");
}

#[test]
fn a_macro_is_not_expanded_inside_itself() {
    expands("#define A A B\n#define B A\nA", "A A");
    expands("#define X 1 + X\n#define ID(a) a\nID(ID(X))", "1 + X");
    expands("#define F(a) a\nF(F)(1)", "F ( 1 )");
}

#[test]
fn only_a_parenthesis_without_a_space_starts_parameters() {
    expands("#define A (x) x\n#define B() 1\n#define C/**/() 2\nA B() B C", "( x ) x 1 B ( ) 2");
}

#[test]
fn arguments_are_split_at_outer_commas_and_may_be_empty() {
    expands("#define F(a, b) <a|b>\nF((1, 2), [3) F(,)", "< ( 1 , 2 ) | [ 3 > < | >");
}

#[test]
fn a_directive_inside_arguments_is_carried_out() {
    expands("#define F(a) a\nF(\n#if 0\n1\n#else\n2\n#endif\n)", "2");
}

#[test]
fn stringizing_keeps_the_argument_as_written() {
    let macros = "#define S(a) #a\n#define E(a) S(a)\n#define N 4\n";
    expands(&format!("{macros}S( N  +/**/f(1) ) E(N-N) S()"), r#""N + f(1)" "4-4" """#);
    expands(&format!(r#"{macros}S("a\n" '"')"#), r#""\"a\\n\" '\"'""#);
}

#[test]
fn pasting_joins_unexpanded_operands_and_rescans() {
    let macros = "#define J(a, b) a ## b\n#define K(a, b, c) x a ## b ## c\n#define N 4\n#define NN 5\n";
    expands(&format!("{macros}J(N, N) J(float, N) J(1, .5f) J(+, =) J(p q, r s)"), "5 floatN 1.5f += p qr s");
    expands(&format!("{macros}K(,,) K(1,,3) K(,2,3) K(,,N)"), "x x 13 x 23 x 4");
    expands("#define T a ## 1\nT", "a1");
}

#[test]
fn only_the_legacy_dialect_ignores_a_bad_paste() {
    let main = "#define J(a) a ## .x\nJ(v)";
    complains(main, "2: macro: `##` makes `v.`");
    assert_eq!(run(main, &[], &Options { dialect: Dialect::Legacy, ..Options::default() }), ("v . x".into(), vec![]));
}

#[test]
fn variadic_macros_take_the_remaining_arguments() {
    expands("#define F(a, ...) a(__VA_ARGS__) #__VA_ARGS__\nF(f, 1,2) F(g)", r#"f ( 1 , 2 ) "1,2" g ( ) """#);
    expands("#define F(a, rest...) f(a, ## rest)\nF(1) F(1, 2, 3)", "f ( 1 ) f ( 1 , 2 , 3 )");
}

#[test]
fn keywords_can_be_macros_and_macros_can_be_undefined() {
    expands("#define inline\n#define if(a) a\ninline if(1)\n#undef if\nif", "1 if");
}

#[test]
fn one_group_of_a_conditional_is_chosen() {
    expands("#if 0\na\n#if 1\nb\n#else\nc\n#endif\n#elif 1\nd\n#elif 1/0\ne\n#else\nf\n#endif", "d");
    expands("#if 0\nit's @ #nonsense\n#what\n#error\n#endif\n#\n#ifndef A\nx\n#endif", "x");
}

#[test]
fn conditions_follow_cs_arithmetic() {
    for condition in [
        "1 + 2 * 3 == 7 && (1 | 2 ^ 3 & 4) == 3",
        "-1 < 0 && -1 > 0u && ~0u == 18446744073709551615",
        "-7 / 2 == -3 && -7 % 2 == -1 && -8 >> 1 == -4 && 1 << 64 == 0",
        "(0 ? 1u : -1) > 0 && (1 ? 2 : 1 / 0) && (1 || 1 / 0) && !(0 && 1 % 0)",
        "(-9223372036854775807 - 1) / -1 < 0",
        "true && !false && !UNKNOWN && 'a' == 97 && 010 == 8",
        "defined TWO && defined(TWO) && !defined(THREE) && HAS_TWO && TWO == 2",
    ] {
        expands(&format!("#define TWO 2\n#define HAS_TWO defined(TWO)\n#if {condition}\nyes\n#endif"), "yes");
    }
}

#[test]
fn wrong_directives_are_refused_on_their_line() {
    for (main, start) in [
        ("#if\n#endif", "1: directive: expected a value"),
        ("#if 1 2\n#endif", "1: directive: expected an operator"),
        ("#if (1\n#endif", "1: directive: expected `)`"),
        ("#if 1.5\n#endif", "1: directive: expected an integer"),
        ("#if 1 / 0\n#endif", "1: directive: division by zero"),
        ("#if F(1)\n#endif", "1: directive: `F` is not a function-like macro"),
        ("#if defined(\n#endif", "1: directive: expected `defined NAME`"),
        ("\n#if 1\n", "2: directive: this conditional has no `#endif`"),
        ("#endif", "1: directive: `#endif` without `#if`"),
        ("#if 0\n#else\n#elif 1\n#endif", "3: directive: `#elif` after `#else`"),
        ("#ifdef A B\n#endif", "1: extra-tokens"),
        ("#inclde \"a\"", "1: directive: unknown directive"),
        ("#include a", "1: directive: expected `\"file\"`"),
        ("#define 1", "1: directive: expected a macro name"),
        ("#define F(a, a)", "1: macro: the macro already has"),
        ("#define F(a,", "1: macro: expected the name"),
        ("#define F(a) #b", "1: macro: `#` must be followed"),
        ("#define F(a) a ##", "1: macro: `##` needs"),
        ("#define F(a)\nF(1, 2)", "2: macro: the macro `F` takes 1 argument, but is given 2"),
        ("#define F(a)\nF(1\n", "2: macro: this call of the macro `F` has no `)`"),
        ("#define A 1\n#define A  1\n#define A 2", "3: macro-redefined"),
        ("#line x", "1: directive: expected a line number"),
        ("#error don't do  this", "1: user-error: don't do  this"),
        ("#warning \"careful\"", "1: user-warning: careful"),
        ("#define N \"b\"\n#pragma message(\"a\" N)", "2: pragma-message: ab"),
        ("#pragma pack_matrix(diagonal)", "1: ignored-pragma"),
        ("a\n/* b", "2: invalid-token: this comment is never closed"),
    ] {
        complains(main, start);
    }
}

#[test]
fn dxcs_macros_are_predefined() {
    expands("__HLSL_VERSION __spirv__ __SHADER_TARGET_STAGE __SHADER_STAGE_COMPUTE", "2021 1 5 5");
    expands("__COUNTER__ __COUNTER__\n#define L __LINE__\nL __FILE__", "0 1 3 \"main\"");
    expands("__has_feature(hlsl_vk_buffer_pointer) __has_feature(flying) __has_builtin(x)", "1 0 0");
    let defines = vec![("A".into(), "1\n2 \\".into()), ("F(x)".into(), "-x".into())];
    let options = Options { defines, enable_16bit_types: true, ..Options::default() };
    assert_eq!(run("A F(3) __HLSL_ENABLE_16_BIT", &[], &options).0, "1 2 - 3 1");
}

#[test]
fn line_renames_what_follows() {
    expands("#line 40 \"other\"\n__LINE__ __FILE__\n# 7\n\n__LINE__ __FILE__", "40 \"other\" 8 \"other\"");
    assert_eq!(
        complaints("#line 10\n#include \"a\"\n#error b", &[("a", "\n\n#error a")]),
        ["3: user-error: a", "11: user-error: b"]
    );
}

#[test]
fn a_file_name_may_come_from_a_macro() {
    let main = "#define A \"a.h\"\n#define B <a.h>\n#include A\n#include B\n#include <a.h>";
    expands_with(main, &[("a.h", "__INCLUDE_LEVEL__")], "1 1 1");
    expands_with("__has_include(\"a.h\") __has_include(<a.h>) __has_include(<b.h>)", &[("a.h", "")], "1 1 0");
}

#[test]
fn a_file_is_skipped_only_if_reading_it_would_add_nothing() {
    let main = "#include \"a\"\n#include \"a\"\n#undef G\n#include \"a\"";
    for (header, expected) in [
        ("#pragma once\nx", "x"),
        ("_Pragma(\"once\") x", "x"),
        ("#ifndef G\n#define G\nx\n#endif", "x x"),
        ("#if !defined(G)\n#define G\nx\n#else\ny\n#endif", "x y x"),
        ("#ifndef G\n#define G\nx\n#endif\ny", "x y y x y"),
        ("#ifndef G\n#define G\n#endif\n#if 1\ny\n#endif", "y y y"),
    ] {
        expands_with(main, &[("a", header)], expected);
    }
}

#[test]
fn a_missing_file_ends_the_compilation() {
    let (text, diagnostics) = run("a\n#include \"b\"\n#error c", &[], &Options::default());
    assert_eq!((text.as_str(), diagnostics.len()), ("", 1));
    assert_eq!(
        (diagnostics[0].message.as_str(), &diagnostics[0].help[..]),
        ("cannot find `b`", &["try another".into()][..])
    );
}

#[test]
fn an_error_shows_its_macros_and_includes() {
    let header = "#define JOIN(a) a ## +\n#define OUTER JOIN(x)\n  OUTER";
    let expected = "\
error[macro]: `##` makes `x+`, which is not one token
 --> a.h:3:3
  |
3 |   OUTER
  |   ^^^^^
  |
 ::: a.h:1:22
  |
1 | #define JOIN(a) a ## +
  |                      - in this expansion of `JOIN`
  |
 ::: a.h:2:15
  |
2 | #define OUTER JOIN(x)
  |               ---- in this expansion of `OUTER`
  |
 ::: main:2:10
  |
2 | #include \"a.h\"
  |          ----- included here
  |
  = help: remove the `##`; only the legacy dialect ignores it here";
    assert_eq!(run("\n#include \"a.h\"", &[("a.h", header)], &Options::default()).1[0].to_string(), expected);
}

#[test]
fn pragmas_set_the_levels_of_warnings_from_their_place_on() {
    let main = "#pragma warning(push)\n#pragma warning(disable: 1 user-warning)\n#warning a\n\
        #pragma dxc diagnostic error \"-W#warnings\"\n#warning b\n#pragma warning(pop)\n#warning c";
    let levels = |options| run(main, &[], &options).1.iter().map(|found| found.severity).collect::<Vec<_>>();
    assert_eq!(levels(Options::default()), [Severity::Error, Severity::Warning]);
    let warnings = vec![("user-warning".into(), WarningLevel::Allow)];
    assert_eq!(levels(Options { warnings, ..Options::default() }), [Severity::Error]);
}

#[test]
fn a_macro_can_be_saved_and_restored() {
    expands("#define A 1\n#pragma push_macro(\"A\")\n#undef A\nA\n#pragma pop_macro(\"A\")\nA", "A 1");
}

#[test]
fn runaway_input_meets_a_limit() {
    let nest = |before: &str, after: &str, depth| format!("{}x{}", before.repeat(depth), after.repeat(depth));
    complains(&format!("#define F(a) a\n{}", nest("F(", ")", 300)), "2: limit: the nesting of macro calls");
    complains(&format!("#define F(a) a a\n{}", nest("F(", ")", 40)), "2: limit: the number of tokens in macro");
    complains(
        &format!("#define P(a) a##a\n#define F(a) P(a)\n{}", nest("F(", ")", 40)),
        "3: limit: the number of bytes",
    );
    let long = format!("#define L \"{}\"\n#define F(a) a a\n", "x".repeat(100_000));
    complains(&(long + &nest("F(L ", ")", 12)), "3: limit: the number of bytes");
    complains(&format!("#if {}\n#endif", nest("(", ")", 5000)), "1: limit: the nesting of this condition");
    let found = complaints("#include \"a\"", &[("a", "#include \"a\"\n#include \"a\"")]);
    assert_eq!(found, ["1: limit: the nesting of `#include` exceeds the limit of 200"]);
}

#[test]
fn the_text_keeps_places_pragmas_and_token_boundaries() {
    let main =
        "#define NEG -1\n#define F(a, b) b a\n#include \"a\"\n  -NEG;\n\n_Pragma(\"pack_matrix(row_major)\") F(1,\n2)";
    let files = Memory(vec![SourceFile::new("a", "int  a;")]);
    let text = preprocess(&SourceFile::new("main", main), &files, &Options::default(), None).text;
    let expected = "#line 1 \"a\"\nint a;\n#line 4 \"main\"\n  - -1;\n#pragma pack_matrix(row_major)\n\
        #line 7 \"main\"\n2\n#line 6 \"main\"\n1\n";
    assert_eq!(text, expected);
}

#[test]
fn tokens_that_macros_drop_do_not_count_as_their_output() {
    let row = "x ".repeat(1000);
    let rounds = limits::MACRO_TOKENS / 4000 + 100;
    let macros = format!("#define DROP(a)\n#define PASS(a) DROP(a)\n#define ROW PASS({row})\n");
    expands(&format!("{macros}{} end", "ROW ".repeat(rounds)), "end");
}
