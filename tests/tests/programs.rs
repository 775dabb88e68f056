//! The compiler's entrances beside `compile`: matching the stages of a program, and checking without generating code.

use hlsl_core::reflect::EntryPoint;
use hlsl_core::{Code, Compilation, Entry, NoIncludes, Options, ProgramCompilation, Select, SourceFile, Stage, Unit};

const DISCOVER: Select = Select::Discover { fallback_stage: None };

const VERTEX: &str = "struct Out { float4 position : SV_Position; float2 uv : UV; float4 tint : TINT; };
                      Out vertex() { return (Out)1; }";
const PIXEL: &str = "float4 pixel(float3 tint : TINT, float2 uv : UV) : SV_Target { return float4(tint, uv.x); }";

fn compile(text: &str, select: &Select) -> Compilation {
    hlsl_core::compile(&SourceFile::new("shader.hlsl", text), &NoIncludes, &Options::default(), select)
}

fn compile_program(texts: &[&str]) -> ProgramCompilation {
    let options = Options::default();
    let sources: Vec<_> = texts.iter().map(|&text| SourceFile::new("shader.hlsl", text)).collect();
    let units: Vec<_> = sources.iter().map(|source| Unit::new(source, &NoIncludes, &options, &DISCOVER)).collect();
    hlsl_core::compile_program(&units)
}

fn entry_point(compilation: &Compilation) -> &EntryPoint {
    &compilation.modules[0].reflection.entry_points[0]
}

fn input_locations(compilation: &Compilation) -> Vec<Option<u32>> {
    entry_point(compilation).inputs.iter().map(|input| input.location).collect()
}

#[test]
fn inputs_follow_the_stage_before_in_any_order_of_units() {
    assert_eq!(input_locations(&compile_program(&[VERTEX, PIXEL]).units[1]), [Some(1), Some(0)]);
    assert_eq!(input_locations(&compile_program(&[PIXEL, VERTEX]).units[0]), [Some(1), Some(0)]);
}

#[test]
fn given_outputs_make_the_same_module_as_a_program() {
    let mut entry = Entry::new("pixel", Some(Stage::Pixel));
    entry.inputs_from = Some(entry_point(&compile(VERTEX, &DISCOVER)).outputs.clone());
    let alone = compile(PIXEL, &Select::Entries(vec![entry]));
    assert_eq!(input_locations(&alone), [Some(1), Some(0)]);
    assert_eq!(alone.modules, compile_program(&[VERTEX, PIXEL]).units[1].modules);
}

#[test]
fn an_input_without_an_output_is_an_error_of_its_own_unit() {
    let program = compile_program(&[VERTEX, "float4 pixel(float4 normal : NORMAL) : SV_Target { return normal; }"]);
    assert_eq!(program.units[0].modules.len(), 1);
    assert!(program.units[1].modules.is_empty());
    assert!(program.units[1].diagnostics[0].message.contains("`NORMAL`"));
}

#[test]
fn stages_that_are_no_pipeline_are_compiled_on_their_own() {
    let program = compile_program(&[VERTEX, PIXEL, PIXEL]);
    assert_eq!(program.broken_pipeline.unwrap().error_code(), Some(Code::Program));
    assert_eq!(program.units[1].modules, compile(PIXEL, &DISCOVER).modules);
}

#[test]
fn checking_reports_what_compiling_does() {
    let text = "[maxvertexcount(3)] void main(float4 p[3] : SV_Position, inout PointStream<float4> s : SV_Depth) {}";
    let found = hlsl_core::check(&SourceFile::new("shader.hlsl", text), &NoIncludes, &Options::default(), &DISCOVER);
    let codes: Vec<_> = found.iter().map(|diagnostic| diagnostic.error_code()).collect();
    assert_eq!(codes, [Some(Code::EntryPoint), Some(Code::Semantic)]);
    assert_eq!(found, compile(text, &DISCOVER).diagnostics);
}
