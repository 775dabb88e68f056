//! Compilations that share their checked bodies give what each gives alone.

use std::sync::Arc;

use hlsl_build::DiskFiles;
use hlsl_core::{CheckedBodies, Dialect, Entry, Files, Options, Select, SourceFile, Stage};

struct Sharing(DiskFiles, CheckedBodies);

impl Files for Sharing {
    fn include(&self, name: &str, angled: bool, includers: &[Arc<SourceFile>]) -> Result<Arc<SourceFile>, String> {
        self.0.include(name, angled, includers)
    }

    fn checked_bodies(&self) -> Option<&CheckedBodies> {
        Some(&self.1)
    }
}

const DISCOVER: Select = Select::Discover { fallback_stage: None };

/// Compiles each text twice, in order, so that every one also comes after all the others.
#[track_caller]
fn assert_alike(texts: &[(String, Options)], select: &Select) {
    let files = Sharing(DiskFiles::new(vec![hlsl_tests::shader::FOLDER.into()]), CheckedBodies::default());
    let source = |text: &str| SourceFile::new("shader.hlsl", text);
    let alone: Vec<_> =
        texts.iter().map(|(text, options)| hlsl_core::compile(&source(text), &files.0, options, select)).collect();
    for ((text, options), alone) in texts.iter().zip(&alone).cycle().take(2 * texts.len()) {
        let shared = hlsl_core::compile(&source(text), &files, options, select);
        assert_eq!(shared.diagnostics, alone.diagnostics, "{text}");
        assert!(shared.modules == alone.modules && shared.is_header == alone.is_header, "{text}");
    }
}

/// A pixel shader for each of `values`, after `header`.
fn returning(header: &str, values: &[&str]) -> Vec<(String, Options)> {
    let text = |value| format!("{header}\nfloat4 main(float x : X) : SV_Target {{ return {value}; }}");
    values.iter().map(|value| (text(value), Options::default())).collect()
}

#[test]
fn a_body_stays_where_anything_can_reach_it() {
    let header = "float leaf(float x) { return x + 1; } int leaf(int x) { return x * 2; }
        float branch(float x) { return leaf(x); }
        float given(float x = branch(3)) { return x; }
        namespace space { float inner(float x) { return x * 3; } }
        struct S { float v; float get() { return v; } S operator+(S other) { S s = { v * other.v }; return s; } };
        template<typename T> T late(T x) { return space::inner(x); }";
    assert_alike(&returning(header, &["x", "branch(x)", "given()", "late(x)", "((S)x + (S)2).get()"]), &DISCOVER);
}

#[test]
fn a_body_that_leaves_a_trace_stays() {
    for header in [
        "float2 f(float3 v) { return v; } static float g[2] = { 1, 2 };",
        "static float g[20] = (float[20])1; void f(int i) { g[i] = 2; }",
        "static float g[2] = { 1, 2 }; float f(int i) { return g[i]; }",
        "float f() { static float n; return n++; } float g[2];",
        "template<typename T> T t(T x) { return x.xyz; } float2 f() { return t(1.0.xx); } float g[2];",
        "float4 vs() : SV_Position { return 1; } float4 f() { return vs(); } float g[2];",
    ] {
        assert_alike(&returning(header, &["g[1]", "g[int(x)]"]), &DISCOVER);
    }
}

#[test]
fn a_body_is_checked_again_after_other_tokens_pragmas_or_options() {
    let function = "float2 f(T v) { return v; } bool2 both(bool2 a) { return a CHOICE a; }";
    let starts = [
        "#define T float2\n#define CHOICE &",
        "#define T float3\n#define CHOICE &\n#pragma dxc diagnostic ignored \"-Wconversion\"",
        "#define T float3\n#define CHOICE &",
        "#define T float2x2\n#define CHOICE &",
        "#define T float2\n#define CHOICE &&",
    ];
    let mut texts: Vec<_> =
        starts.iter().flat_map(|start| returning(&format!("{start}\n{function}"), &["x"])).collect();
    let mut older = texts[4].clone();
    older.1.dialect = Dialect::Hlsl2018;
    texts.insert(0, older);
    assert_alike(&texts, &DISCOVER);
}

#[test]
fn a_matrix_order_holds_from_the_same_declaration_on() {
    let header = "float f() { return 1; } float2x3 a;\n#pragma pack_matrix(row_major)\nfloat2x3 b;
        float g() {\n#pragma pack_matrix(column_major)\nreturn 2; } float2x3 c;";
    assert_alike(&returning(header, &["a[1].x + b[1].x + c[1].x"]), &DISCOVER);
}

#[test]
fn an_entry_point_without_signs_is_kept_and_suggested() {
    let texts = [("namespace a { void idle() {} } void other() {}".to_owned(), Options::default())];
    for name in ["a::idle", "othr"] {
        assert_alike(&texts, &Select::Entries(vec![Entry::new(name, Some(Stage::Pixel))]));
    }
}

#[test]
fn every_shader_test_compiles_alike() {
    let files = walkdir::WalkDir::new(hlsl_tests::shader::FOLDER).sort_by_file_name().into_iter().map(Result::unwrap);
    let texts = files.filter(|file| file.path().extension().is_some_and(|extension| extension == "hlsl")).map(|file| {
        (format!("#include <prelude.hlsli>\n{}", std::fs::read_to_string(file.path()).unwrap()), Options::default())
    });
    assert_alike(&texts.collect::<Vec<_>>(), &DISCOVER);
}
