//! A shader gets what it gets alone, whichever shaders were compiled before it.
//!
//! `HLSL_SEEDS=0..600` tries more orders, and every shader test.

use std::fs;
use std::path::Path;

use hlsl_build::{Build, DiskFiles};
use hlsl_core::{Batch, Options, Select, SourceFile, Stage, Target, Unit};
use hlsl_tests::{seeds, shader};

const ORDERS: u64 = 4;
const TARGET: Target = Target::Vulkan1_1;

/// A header, and the values that its shaders return, one each.
struct Family {
    header: &'static str,
    values: &'static [&'static str],
}

const TABLE_READS: &[&str] = &["x", "table[1]", "table[int(x)]"];

const FAMILIES: &[Family] = &[
    // Functions that only some of the shaders reach, each in another way.
    Family {
        header: "float leaf(float x) { return x + 1; }
            int leaf(int x) { return x * 2; }
            float branch(float x) { return leaf(x); }
            float given(float x = branch(3)) { return x; }
            namespace space { float inner(float x) { return x * 3; } }
            struct S { float v; float get() { return v; } S operator+(S other) { S s = { v * other.v }; return s; } };
            template<typename T> T late(T x) { return space::inner(x); }",
        values: &["x", "branch(x)", "given()", "late(x)", "((S)x + (S)2).get()"],
    },
    // In the others nothing calls `unused`, but checking it leaves a mark outside its body.
    Family {
        header: "static float table[20] = (float[20])1;
            uint unused(int i) { return sizeof(table[i]); }",
        values: &["table[1]", "(table[2] = x, table[2])", "(table[3] += x, table[1])"],
    },
    Family {
        header: "#define LITERAL(n) vk::Literal<vk::integral_constant<uint, n> >
            using Byte = vk::SpirvType<21, 1, 1, LITERAL(8), LITERAL(0)>;
            template<class To, class From> [[vk::ext_instruction(113)]] To resize(From value);
            void unused() {
                using Marked [[vk::ext_extension(\"SPV_KHR_8bit_storage\")]] =
                    vk::SpirvType<21, 1, 1, LITERAL(8), LITERAL(0)>;
            }",
        values: &["resize<uint>(resize<Byte>(uint(x)))", "resize<uint>(resize<Byte>(uint(x) + 1))"],
    },
    Family {
        header: "static float table[20] = (float[20])1; void unused(int i) { table[i] = 2; }",
        values: TABLE_READS,
    },
    Family {
        header: "static float table[2] = { 1, 2 }; float unused(int i) { return table[i]; }",
        values: TABLE_READS,
    },
    Family { header: "float unused() { static float n; return n++; } float table[2];", values: TABLE_READS },
    Family {
        header: "template<typename T> T twice(T x) { return x + x; }
            float unused() { return twice(1.0); }
            float table[2];",
        values: TABLE_READS,
    },
    Family {
        header: "float unused() {
            #pragma pack_matrix(row_major)
                return 1;
            }
            float2x3 rows;",
        values: &["rows[1].x", "rows[0].z"],
    },
];

/// Writes each family's header into `folder`, and returns the text of every shader.
fn write_headers(folder: &Path) -> Vec<String> {
    let mut shaders = Vec::new();
    for (number, family) in FAMILIES.iter().enumerate() {
        fs::write(folder.join(format!("header{number}.hlsli")), family.header).unwrap();
        for value in family.values {
            shaders.push(format!(
                "#include \"header{number}.hlsli\"\nfloat4 main(float x : X) : SV_Target {{ return {value}; }}"
            ));
        }
    }
    shaders
}

fn compile_alone(folder: &Path, text: &str) -> Vec<u8> {
    let files = DiskFiles::new(vec![folder.to_owned()]);
    let select = Select::Discover { fallback_stage: None };
    let mut options = Options::default();
    options.target = TARGET;
    let compilation = hlsl_core::compile(&SourceFile::new("alone.hlsl", text), &files, &options, &select);
    assert!(!compilation.has_errors(), "{text}\n{:#?}", compilation.diagnostics);
    compilation.modules[0].words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn a_folders_modules_are_those_of_single_compiles_in_any_order() {
    for seed in 0..ORDERS {
        let folder = tempfile::tempdir().unwrap();
        let mut shaders = write_headers(folder.path());
        // A build takes its files in the order of their names.
        fastrand::Rng::with_seed(seed).shuffle(&mut shaders);
        for (position, text) in shaders.iter().enumerate() {
            fs::write(folder.path().join(format!("shader{position:03}.hlsl")), text).unwrap();
        }

        let out = tempfile::tempdir().unwrap();
        let threads = if seed % 2 == 0 { 1 } else { 3 };
        let output =
            Build::new(folder.path()).out_dir(out.path()).target(TARGET).threads(threads).try_compile().unwrap();

        assert_eq!(output.spirv_files.len(), shaders.len());
        for (text, module) in shaders.iter().zip(&output.spirv_files) {
            assert!(fs::read(module).unwrap() == compile_alone(folder.path(), text), "seed {seed}:\n{text}");
        }
    }
}

/// A header in which all that a shader can set before it, or declare after it, makes a difference.
const COMMON: &str = r#"#pragma once
    #pragma warning(disable: for-scope)
    struct Pair { float2x3 rows; float get() { return rows[0].y; } };
    cbuffer Frame { Pair pair; float3 sun; };
    static const float ZERO = SIGN 0.0;
    static float table[20] = (float[20])1;
    float early : register(vs, c3);
    float narrow(float3 v) { float x = v; return x; }
    float declared(float x);
    float calls_later(float x) { return declared(x) + table[1]; }
    template<typename T> struct Box { T v; };
    template<typename T> T twice(T x) { return adjust(x) + x.v; }
    float nested(Box<Box<float>> box) { return box.v.v; }
    void bump(inout uint n);
    void forward(inout uint n) { bump(n); }
    namespace space { float inner(float x) { return x * __SHADER_TARGET_STAGE; } }
    #ifdef WIDE
    typedef float4 Value;
    #else
    typedef float Value;
    #endif
    static const int LINE = __LINE__ + __COUNTER__;
    Value scale(Value v) { return v * LEVEL; }
    float last() { return 1; }"#;

const BEFORE: &[&str] = &[
    "",
    "// A comment moves all that follows.",
    "#define UNRELATED 1",
    "#define WIDE",
    "#undef LEVEL\n#define LEVEL 3",
    "#undef SIGN\n#define SIGN -",
    "#pragma pack_matrix(row_major)",
    "#pragma dxc diagnostic ignored \"-Wconversion\"",
    "#pragma dxc diagnostic error \"-Wconversion\"",
    "#warning first",
    "static const int FIRST = __COUNTER__;",
];

/// What follows the header, and the value of the shader.
const AFTER: &[(&str, &str)] = &[
    ("", "pair.get() + scale(x).x + ZERO"),
    ("", "narrow(sun) + space::inner(x) + LINE"),
    ("float declared(float x) { return table[int(x)] = x; }", "calls_later(x)"),
    ("float declared(float x) { return 2; }", "calls_later(x)"),
    ("", "calls_later(x)"),
    ("float late : register(ps, c3);", "early + late"),
    ("float loose; namespace space { float inner(int x) { return 7; } }", "space::inner(1) + loose + early"),
    ("struct Own { float v; Own operator+(Own o) { return o; } };", "((Own)x + (Own)2).v"),
    ("template<> struct Box<int> { float w; };", "((Box<int>)x).w + nested((Box<Box<float> >)x)"),
    ("RWStructuredBuffer<uint> b; void bump(inout uint n) { InterlockedAdd(n, 1); }", "(forward(b[0]), x)"),
    ("#pragma extra\nfloat own(float2 v) { return v; }", "own(x)"),
    ("", "narow(sun)"),
    ("float missing_semicolon", "x"),
];

/// Compiles `units` in one batch and alone. Returns how many tokens the batch did not check again.
fn assert_batch_agrees(units: &[(String, Options, Select)], folder: &Path) -> usize {
    let shared = DiskFiles::new(vec![folder.to_owned()]);
    Batch::run(|batch| {
        for (text, options, select) in units {
            let source = SourceFile::new("unit.hlsl", text);
            let alone = Unit::new(&source, &DiskFiles::new(vec![folder.to_owned()]), options, select).compile();
            let batched = batch.compile(Unit::new(&source, &shared, options, select));
            assert!(format!("{batched:?}") == format!("{alone:?}"), "{text}\n{batched:#?}\n{alone:#?}");
        }
        batch.resumed_tokens()
    })
}

#[test]
fn a_batch_gives_the_modules_reflection_and_messages_of_single_compiles() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("common.hlsli"), COMMON).unwrap();
    fs::write(folder.path().join("outer.hlsli"), "// Through another file.\n#include \"common.hlsli\"").unwrap();
    for seed in seeds(0..2) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut units = Vec::new();
        for _ in 0..60 {
            let before = BEFORE[rng.usize(..BEFORE.len())];
            let (after, value) = AFTER[rng.usize(..AFTER.len())];
            let header = if rng.bool() { "common" } else { "outer" };
            let text = format!(
                "{before}\n#include \"{header}.hlsli\"\n{after}\nfloat4 main(float x : X) : SV_Target {{ return {value}; }}"
            );
            let mut options = Options::default();
            options.defines = vec![("LEVEL".into(), "2".into()), ("SIGN".into(), "+".into())];
            options.debug_info = seed % 2 == 1;
            options.row_major = rng.u8(..8) == 0;
            units.push((text, options, Select::Discover { fallback_stage: rng.bool().then_some(Stage::Pixel) }));
        }
        assert!(assert_batch_agrees(&units, folder.path()) > 2000, "seed {seed} shares too little");
    }
}

/// A space before a line makes a unit differ from there on, so the batch stops and goes on near each such line.
#[test]
fn a_batch_can_go_on_from_any_item_of_the_shader_tests() {
    let paths = shader::paths();
    let mut units = Vec::new();
    for seed in seeds(0..24) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let path = &paths[(seed as usize * 211) % paths.len()];
        let (options, source) = shader::options_and_source(&fs::read_to_string(path).unwrap()).unwrap();
        for _ in 0..4 {
            let mut lines: Vec<_> = source.lines().map(str::to_owned).collect();
            let line = rng.usize(..lines.len());
            lines[line].insert(0, ' ');
            units.push((lines.join("\n"), options.clone(), Select::Discover { fallback_stage: None }));
        }
    }
    for units in units.chunks(96) {
        assert!(assert_batch_agrees(units, Path::new(shader::FOLDER)) > 0);
    }
}

#[test]
fn a_shaders_rust_is_the_same_beside_others_that_declare_its_names_differently() {
    let header = "static const float ZERO = SIGN 0.0; struct Item { Value v; }; StructuredBuffer<Item> items;
        cbuffer Frame { Item first; float tint = SIGN 0.0; };";
    let shaders = [("+", "float", "tint"), ("-", "float", "first.v"), ("+", "int", "items[0].v"), ("+", "float", "1")];
    let rust_of = |indices: &[usize]| {
        let folder = tempfile::tempdir().unwrap();
        let out = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("header.hlsli"), header).unwrap();
        for &index in indices {
            let (sign, ty, value) = shaders[index];
            let text = format!(
                "#define SIGN {sign}\n#define Value {ty}\n#include \"header.hlsli\"
                float4 main() : SV_Target {{ return {value}; }}"
            );
            fs::write(folder.path().join(format!("s{index}.hlsl")), text).unwrap();
        }
        let output = Build::new(".").base_dir(folder.path()).out_dir(out.path()).try_compile().unwrap();
        fs::read_to_string(output.rust_file).unwrap()
    };
    let together = rust_of(&[0, 1, 2, 3]);
    for index in 0..shaders.len() {
        let alone = rust_of(&[index]);
        let module = &alone[alone.find(&format!("pub mod s{index} ")).unwrap()..];
        assert!(together.contains(&module[..module.find("\n}").unwrap()]), "s{index}");
    }
}

/// A file's declarations, and bodies for its entry points. Some take a binding of their own or number the resources.
const DECLARATIONS: &str = "static const uint LIMIT = 4;
    struct Pair { Texture2D<uint> first, second; };
    cbuffer Settings { uint scale; };
    Pair pair;
    AppendStructuredBuffer<uint> log;
    [[vk::counter_binding(1)]] RWStructuredBuffer<uint> counted;
    RWStructuredBuffer<uint> a, b;
    uint loose;";
const BODIES: &[&str] = &[
    "a[0] = LIMIT;",
    "b[0] = scale + loose;",
    "b[0] = pair.second[uint2(0, 0)];",
    "log.Append(1);",
    "b[b.IncrementCounter()] = 1;",
    "a[counted.IncrementCounter()] = 1;",
    "RWStructuredBuffer<uint> chosen = a; if (scale) chosen = b; chosen[0] = 1;",
    "RWStructuredBuffer<uint> any = ResourceDescriptorHeap[0]; any[0] = 1;",
];

#[test]
fn a_files_modules_are_the_same_whichever_entry_point_comes_first() {
    for first in 0..BODIES.len() {
        let mut text = DECLARATIONS.to_owned();
        for position in 0..BODIES.len() {
            let body = BODIES[(first + position) % BODIES.len()];
            text += &format!("\n[numthreads(1, 1, 1)] void entry{position}() {{ {body} }}");
        }
        let folder = tempfile::tempdir().unwrap();
        let out = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("many.hlsl"), &text).unwrap();
        let output = Build::new(folder.path()).out_dir(out.path()).target(TARGET).try_compile().unwrap();

        let mut options = Options::default();
        options.target = TARGET;
        let select = Select::Discover { fallback_stage: None };
        let full = hlsl_core::compile(&SourceFile::new("many.hlsl", &text), &hlsl_core::NoIncludes, &options, &select);
        assert_eq!(output.spirv_files.len(), BODIES.len());
        for (path, module) in output.spirv_files.iter().zip(&full.modules) {
            let bytes: Vec<u8> = module.words.iter().flat_map(|word| word.to_le_bytes()).collect();
            assert!(fs::read(path).unwrap() == bytes, "{}:\n{text}", path.display());
        }
    }
}
