//! A shader of a folder gets the module that it gets alone, whichever shaders were compiled before it.

use std::fs;
use std::path::Path;

use hlsl_build::{Build, DiskFiles};
use hlsl_core::{Options, Select, SourceFile, Target};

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
