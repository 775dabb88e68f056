//! Works out what a module needs of a wgpu device.

use spirv::{Capability, Decoration, ExecutionMode, Op, StorageClass};

use crate::Stage;
use crate::collect::{CollectVec, PushAll};
use crate::ir::Operand::Literal;
use crate::ir::{Id, Liveness, Module};
use crate::reflect::{Count, Image, Resource, ResourceKind, WgpuNeeds};
use crate::sort;
use crate::target::{Output, workgroup_size};
use crate::types::Scalar;

/// Constants of `wgpu::Features`, some more than once.
type Names = Vec<&'static str>;

/// The formats that every device both reads and writes in one shader.
const READ_WRITE_FORMATS: [&str; 3] = ["R32f", "R32i", "R32ui"];
/// The other formats that every device reads, or writes.
#[rustfmt::skip]
const STORAGE_FORMATS: [&str; 13] = [
    "Rgba8", "Rgba8Snorm", "Rgba8i", "Rgba8ui", "Rg32f", "Rg32i", "Rg32ui",
    "Rgba16f", "Rgba16i", "Rgba16ui", "Rgba32f", "Rgba32i", "Rgba32ui",
];
/// Those that come with `TEXTURE_FORMAT_16BIT_NORM`.
const NORM16_FORMATS: [&str; 6] = ["R16", "R16Snorm", "Rg16", "Rg16Snorm", "Rgba16", "Rgba16Snorm"];

/// The needs of a module that has been written for one of wgpu's targets.
pub(super) fn needs(ir: &Module, stage: Stage, resources: &[Resource], output: &Output) -> WgpuNeeds {
    let mut names = Names::new();
    names.push_all(output.features.capabilities.iter().filter_map(|&capability| of_capability(capability)));
    if stage == Stage::Vertex && names.contains(&"SUBGROUP") {
        names.push("SUBGROUP_VERTEX");
    }
    add_for_declarations(&mut names, ir, &output.live);
    for resource in resources.iter().filter(|resource| resource.used) {
        add_for_resource(&mut names, resource, stage);
    }
    WgpuNeeds {
        features: sort::distinct(names).into_iter().map(str::to_owned).collect_vec(),
        workgroup_storage: workgroup_storage(ir, &output.live),
        workgroup_width: workgroup_size(ir).map_or(0, |[width, ..]| width),
    }
}

fn of_capability(capability: Capability) -> Option<&'static str> {
    use Capability::*;
    Some(match capability {
        ClipDistance => "CLIP_DISTANCES",
        FragmentBarycentricKHR => "SHADER_BARYCENTRICS",
        Geometry => "PRIMITIVE_INDEX",
        GroupNonUniform => "SUBGROUP",
        GroupNonUniformVote | GroupNonUniformArithmetic | GroupNonUniformBallot | GroupNonUniformQuad => "SUBGROUP",
        GroupNonUniformShuffle | GroupNonUniformShuffleRelative => "SUBGROUP",
        Int64Atomics => "SHADER_INT64_ATOMIC_ALL_OPS",
        MeshShadingEXT => "EXPERIMENTAL_MESH_SHADER",
        MultiView => "MULTIVIEW",
        RayQueryKHR => "EXPERIMENTAL_RAY_QUERY",
        _ => return None,
    })
}

/// What types, decorations and execution modes need.
fn add_for_declarations(names: &mut Names, ir: &Module, live: &Liveness) {
    for &id in ir.globals.iter().filter(|&&id| live.has(id)) {
        if matches!(ir.op(id), Op::TypeInt | Op::TypeFloat) {
            names.push_all(of_scalar(ir.inst(id).scalar));
        }
    }
    for annotation in &ir.annotations {
        if annotation.op != Op::Decorate || !live.has(annotation.target) {
            continue;
        }
        if annotation.operands[0] == Literal(Decoration::Index as u32) {
            names.push("DUAL_SOURCE_BLENDING");
        } else if annotation.operands[0] == Literal(Decoration::Coherent as u32) {
            names.push("MEMORY_DECORATION_COHERENT");
        }
    }
    for mode in ir.entry_points.iter().flat_map(|entry| &entry.modes) {
        if mode[0] == Literal(ExecutionMode::EarlyFragmentTests as u32) {
            names.push("SHADER_EARLY_DEPTH_TEST");
        } else if mode[0] == Literal(ExecutionMode::OutputPoints as u32) {
            names.push("EXPERIMENTAL_MESH_SHADER_POINTS");
        }
    }
}

fn of_scalar(scalar: Scalar) -> Option<&'static str> {
    match scalar {
        Scalar::F16 => Some("SHADER_F16"),
        Scalar::F64 => Some("SHADER_F64"),
        Scalar::I16 | Scalar::U16 => Some("SHADER_I16"),
        Scalar::I64 | Scalar::U64 => Some("SHADER_INT64"),
        _ => None,
    }
}

fn add_for_resource(names: &mut Names, resource: &Resource, stage: Stage) {
    let is_writable = match &resource.kind {
        ResourceKind::StructuredBuffer { writable, .. } | ResourceKind::RawBuffer { writable } => *writable,
        ResourceKind::Image(image) => image.access.written || image.access.atomic,
        _ => false,
    };
    if is_writable && stage == Stage::Vertex {
        names.push("VERTEX_WRITABLE_STORAGE");
    }
    if resource.count != Count::One {
        names.extend_from_slice(of_array(&resource.kind));
    }
    match &resource.kind {
        ResourceKind::PushConstants(_) => names.push("IMMEDIATES"),
        ResourceKind::AccelerationStructure => names.push("EXPERIMENTAL_RAY_QUERY"),
        ResourceKind::Image(image) if image.storage => add_for_storage_texture(names, image),
        _ => {}
    }
}

/// naga decides for itself which indices vary, whatever the source says, so any array may need that too.
fn of_array(kind: &ResourceKind) -> &'static [&'static str] {
    const VARYING_INDEX: &str = "SAMPLED_TEXTURE_AND_STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING";
    match kind {
        ResourceKind::Image(image) if image.storage => {
            &["TEXTURE_BINDING_ARRAY", "STORAGE_RESOURCE_BINDING_ARRAY", "STORAGE_TEXTURE_ARRAY_NON_UNIFORM_INDEXING"]
        }
        ResourceKind::Image(_) | ResourceKind::Sampler { .. } => &["TEXTURE_BINDING_ARRAY", VARYING_INDEX],
        ResourceKind::AccelerationStructure => &["ACCELERATION_STRUCTURE_BINDING_ARRAY"],
        _ => &["BUFFER_BINDING_ARRAY", "STORAGE_RESOURCE_BINDING_ARRAY", VARYING_INDEX],
    }
}

fn add_for_storage_texture(names: &mut Names, image: &Image) {
    let Some(format) = image.format.as_deref() else { return };
    if image.access.atomic {
        names.push("TEXTURE_ATOMIC");
    }
    let is_norm16 = NORM16_FORMATS.contains(&format);
    if is_norm16 {
        names.push("TEXTURE_FORMAT_16BIT_NORM");
    }
    let is_one_way = !(image.access.read && image.access.written);
    let is_one_way_format = is_norm16 || STORAGE_FORMATS.contains(&format);
    let is_guaranteed = READ_WRITE_FORMATS.contains(&format) || (is_one_way && is_one_way_format);
    if !is_guaranteed {
        names.push("TEXTURE_ADAPTER_SPECIFIC_FORMAT_FEATURES");
    }
}

/// WebGPU counts each `groupshared` variable at its size in WGSL, rounded up to 16 bytes.
fn workgroup_storage(ir: &Module, live: &Liveness) -> u32 {
    let mut total = 0;
    for &id in &ir.globals {
        if live.has(id) && ir.op(id) == Op::Variable && ir.storage_class(id) == Some(StorageClass::Workgroup) {
            total += Extent::of(ir, ir.pointee(id)).size.next_multiple_of(16);
        }
    }
    u32::try_from(total).unwrap_or(u32::MAX)
}

/// The bytes that WGSL gives a type without explicit offsets.
struct Extent {
    size: u64,
    align: u64,
}

impl Extent {
    fn of(ir: &Module, ty: Id) -> Self {
        let Some(count) = ir.member_count(ty) else {
            let size = u64::from(ir.inst(ty).scalar.stored().bits() / 8);
            return Self { size, align: size };
        };
        if ir.op(ty) == Op::TypeStruct {
            return Self::of_struct(ir, ty, count);
        }
        let element = Self::of(ir, ir.member_type(ty, 0));
        let size = element.size.next_multiple_of(element.align) * u64::from(count);
        let lanes = if ir.op(ty) == Op::TypeVector { count.next_power_of_two() } else { 1 };
        Self { size, align: element.align * u64::from(lanes) }
    }

    fn of_struct(ir: &Module, ty: Id, members: u32) -> Self {
        let mut end: u64 = 0;
        let mut align = 1;
        for index in 0..members {
            let member = Self::of(ir, ir.member_type(ty, index));
            end = end.next_multiple_of(member.align) + member.size;
            align = align.max(member.align);
        }
        Self { size: end.next_multiple_of(align), align }
    }
}
