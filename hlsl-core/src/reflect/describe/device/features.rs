//! The members of the `VkPhysicalDevice…Features` structs that a module needs.

use spirv::{BuiltIn, Capability as C, Decoration, Dim, ExecutionMode, Op, Scope, StorageClass};

use super::Written;
use super::tables::{CAPABILITY_FEATURES, EXTENSION_FEATURES};
use crate::interface::Signature;
use crate::ir::{Id, Module, opcode};
use crate::reflect::ResourceKind;
use crate::{Layout, Stage, sort};

/// Features, by their names.
#[derive(Default)]
struct Names(Vec<String>);

impl Names {
    fn insert(&mut self, name: &str) {
        if !self.0.iter().any(|known| known == name) {
            self.0.push(name.to_owned());
        }
    }

    fn extend(&mut self, names: impl IntoIterator<Item = impl AsRef<str>>) {
        for name in names {
            self.insert(name.as_ref());
        }
    }
}

/// All that a module needs, sorted.
pub fn of(module: Written) -> Vec<String> {
    let mut names = Names::default();
    add_declared(module, &mut names);
    add_resources(module, &mut names);
    for signature in &module.interface.signatures {
        add_stage(module, signature, &mut names);
    }
    for id in module.ir.ids() {
        if module.output.live.has(id) {
            add_instruction(module.ir, id, &mut names);
        }
    }
    sort::distinct(names.0)
}

/// For the module's capabilities, extensions and execution modes.
fn add_declared(module: Written, names: &mut Names) {
    let declared = &module.output.features;
    for capability in &declared.capabilities {
        if let Some(&(_, name)) = CAPABILITY_FEATURES.iter().find(|(allowed, _)| allowed == capability) {
            names.insert(name);
        }
    }
    for extension in &declared.extensions {
        if let Some(&(_, name)) = EXTENSION_FEATURES.iter().find(|(allowed, _)| allowed == extension) {
            names.insert(name);
        }
    }
    // `rayQuery` allows this capability too, but not to a pipeline's rays.
    if declared.has(C::RayTraversalPrimitiveCullingKHR) && declared.has(C::RayTracingKHR) {
        names.insert("rayTraversalPrimitiveCulling");
    }
    // 06434
    let mut modes = module.ir.entry_points.iter().flat_map(|entry| &entry.modes);
    if modes.any(|mode| mode[0].word() == ExecutionMode::LocalSizeId as u32) {
        names.insert("maintenance4");
    }
}

fn add_resources(module: Written, names: &mut Names) {
    let used = || module.resources.iter().filter(|resource| resource.used);
    if matches!(module.options.layout, Layout::Dx | Layout::Scalar) {
        let has_blocks = used().any(|resource| has_members(&resource.kind));
        if has_blocks || module.output.features.has(C::PhysicalStorageBufferAddresses) {
            names.insert("scalarBlockLayout");
        }
    }
    // 09558
    if module.output.features.has(C::InputAttachment) && has_attachment_without_index(module) {
        names.insert("dynamicRenderingLocalRead");
    }
}

fn has_attachment_without_index(module: Written) -> bool {
    let ir = module.ir;
    let has_index = |variable: Id| {
        let mut own = ir.annotations.iter().filter(|annotation| annotation.target == variable);
        own.any(|annotation| annotation.values_of(Decoration::InputAttachmentIndex).is_some())
    };
    ir.globals.iter().any(|&id| {
        let is_attachment = ir.image_type_of_variable(id).is_some_and(|image| image.dimension == Dim::DimSubpassData);
        is_attachment && module.output.live.has(id) && !has_index(id)
    })
}

fn is_writable(kind: &ResourceKind) -> bool {
    match kind {
        ResourceKind::StructuredBuffer { writable, .. } | ResourceKind::RawBuffer { writable } => *writable,
        ResourceKind::Image(image) => image.storage,
        _ => false,
    }
}

/// Whether the layout rules apply to what it holds.
fn has_members(kind: &ResourceKind) -> bool {
    matches!(
        kind,
        ResourceKind::UniformBuffer(_)
            | ResourceKind::TextureBuffer(_)
            | ResourceKind::PushConstants(_)
            | ResourceKind::ShaderRecord(_)
            | ResourceKind::StructuredBuffer { .. }
    )
}

fn add_stage(module: Written, signature: &Signature, names: &mut Names) {
    let stage = signature.entry.stage;
    // 06340, 06341
    let mut resources = module.resources.iter();
    let may_write = resources.any(|resource| (resource.used || resource.counter_used) && is_writable(&resource.kind));
    names.extend(match stage {
        Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry if may_write => {
            Some("vertexPipelineStoresAndAtomics")
        }
        Stage::Pixel if may_write => Some("fragmentStoresAndAtomics"),
        Stage::Amplification => Some("taskShader"),
        Stage::Mesh => Some("meshShader"),
        _ => None,
    });
    let declared = &module.output.features;
    for builtin in signature.varyings.iter().filter_map(|varying| varying.builtin()) {
        let needed: &[_] = match builtin {
            // Any feature of the extension allows the capability, and each device that has one has this one.
            BuiltIn::ShadingRateKHR if declared.has(C::FragmentShadingRateKHR) => &["pipelineFragmentShadingRate"],
            BuiltIn::PrimitiveShadingRateKHR if stage == Stage::Mesh => {
                &["primitiveFragmentShadingRate", "primitiveFragmentShadingRateMeshShader"]
            }
            BuiltIn::PrimitiveShadingRateKHR => &["primitiveFragmentShadingRate"],
            BuiltIn::ViewIndex if declared.has(C::MultiView) => match stage {
                Stage::Hull | Stage::Domain => &["multiviewTessellationShader"],
                Stage::Geometry => &["multiviewGeometryShader"],
                Stage::Mesh => &["multiviewMeshShader"],
                _ => &[],
            },
            _ => &[],
        };
        names.extend(needed);
    }
}

/// What an instruction needs, where its capability does not tell.
#[inline(always)]
fn add_instruction(ir: &Module, id: Id, names: &mut Names) {
    match ir.op(id) {
        Op::TypeAccelerationStructureKHR => names.insert("accelerationStructure"),
        // Most instructions end here.
        op if (op as u32) < Op::AtomicLoad as u32 => {}
        Op::ReadClockKHR => names.extend(clock_feature(ir, id)),
        Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT => names.extend(atomic_feature(ir, id)),
        op if opcode::is_atomic(op) => names.extend(atomic_feature(ir, id)),
        op if opcode::is_wave(op) || op == Op::GroupNonUniformPartitionEXT => add_wave_operation(ir, id, names),
        _ => {}
    }
}

/// 06267, 06268
fn clock_feature(ir: &Module, id: Id) -> Option<&'static str> {
    let scope = ir.references(id).next()?;
    Some(if ir.value(scope) == Some(Scope::Subgroup as u64) { "shaderSubgroupClock" } else { "shaderDeviceClock" })
}

/// 06275, 06276, 06277
fn add_wave_operation(ir: &Module, id: Id, names: &mut Names) {
    let is_extended = |value: Id| {
        let inst = ir.inst(value);
        let is_wide_integer = inst.scalar.bits() == 64 && inst.scalar.is_integer();
        inst.lanes > 0 && (inst.scalar.bits() == 16 || is_wide_integer)
    };
    if ir.references(id).any(is_extended) {
        names.insert("shaderSubgroupExtendedTypes");
    }
    let is_broadcast = matches!(ir.op(id), Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast);
    if is_broadcast && ir.references(id).last().is_some_and(|lane| !ir.is_global(lane)) {
        names.insert("subgroupBroadcastDynamicId");
    }
}

/// The feature of an atomic operation on anything but a 32-bit integer, by the memory that it works on.
fn atomic_feature(ir: &Module, id: Id) -> Option<String> {
    let pointer = ir.references(id).next()?;
    let class = ir.storage_class(pointer)?;
    let scalar = ir.inst(ir.pointee(pointer)).scalar;
    if !scalar.is_float() && scalar.bits() != 64 {
        return None;
    }
    let memory = match class {
        StorageClass::Workgroup | StorageClass::TaskPayloadWorkgroupEXT => "Shared",
        StorageClass::Image => "Image",
        _ => "Buffer",
    };
    let kind = if scalar.is_float() { "Float" } else { "Int" };
    let operation = match ir.op(id) {
        Op::AtomicFAddEXT => "AtomicAdd",
        Op::AtomicFMinEXT | Op::AtomicFMaxEXT => "AtomicMinMax",
        _ => "Atomics",
    };
    Some(format!("shader{memory}{kind}{}{operation}", scalar.bits()))
}
