//! What wgpu does to a module before a Vulkan driver sees it: naga reads it, validates it and writes it again.

use std::thread;

use naga::back::{PipelineConstants, hlsl, msl, pipeline_constants, spv as writer};
use naga::front::spv as reader;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, Scalar};

use crate::Result;

/// naga's writers recurse once for each operator in a chain, with large frames at opt-level 0.
const STACK_BYTES: usize = 256 << 20;

/// The back ends that a module has to load on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BackEnds {
    /// The compiler has warned of the others.
    Vulkan,
    /// Vulkan, Metal and Direct3D 12.
    All,
}

/// The SPIR-V that naga makes of our SPIR-V or WGSL, with the bytes of `specialization` built in by id.
///
/// # Errors
/// If naga refuses the module or panics on it.
pub fn through_naga(
    ours: &hlsl_core::Module,
    specialization: &[(u32, Vec<u8>)],
    back_ends: BackEnds,
) -> Result<Vec<u32>> {
    let text = ours.wgsl.as_deref().unwrap_or_default();
    let work = || rewrite(ours, specialization, back_ends).map_err(|why| format!("naga: {why:?}\n{text}"));
    thread::scope(|scope| {
        let naga = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        Ok(naga.join().map_err(|_| format!("naga panics\n{text}"))??)
    })
}

fn rewrite(ours: &hlsl_core::Module, specialization: &[(u32, Vec<u8>)], back_ends: BackEnds) -> Result<Vec<u32>> {
    let options = reader::Options { adjust_coordinate_space: false, strict_capabilities: true, ..Default::default() };
    let module = match &ours.wgsl {
        Some(text) => naga::front::wgsl::parse_str(text)?,
        None => reader::Frontend::new(ours.words.iter().copied(), &options).parse()?,
    };
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    let (module, info) =
        pipeline_constants::process_overrides(&module, &info, None, &constants(&module, specialization)?)?;
    if back_ends == BackEnds::All {
        write_for_metal_and_direct3d(&module, &info)?;
    }
    let has_meshes = ours.wgsl.as_ref().is_some_and(|text| text.contains("enable wgpu_mesh_shader;"));
    let lang_version = if has_meshes { (1, 4) } else { (1, 3) };
    let options = writer::Options { lang_version, flags: writer::WriterFlags::empty(), ..Default::default() };
    Ok(writer::write_vec(&module, &info, &options, None)?)
}

fn write_for_metal_and_direct3d(module: &Module, info: &ModuleInfo) -> Result<()> {
    let options = msl::Options { lang_version: (3, 1), fake_missing_bindings: true, ..Default::default() };
    let (_, translation) = msl::write_string(module, info, &options, &msl::PipelineOptions::default())?;
    for name in translation.entry_point_names {
        name?;
    }
    let immediates_target = Some(hlsl::BindTarget::default());
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V6_6, immediates_target, ..Default::default() };
    hlsl::Writer::new(&mut String::new(), &options, &hlsl::PipelineOptions::default()).write(module, info, None)?;
    Ok(())
}

/// wgpu takes every constant as an `f64`.
fn constants(module: &Module, specialization: &[(u32, Vec<u8>)]) -> Result<PipelineConstants> {
    let mut constants = PipelineConstants::default();
    for (id, bytes) in specialization {
        let declared = module.overrides.iter().find(|(_, constant)| constant.id.map(u32::from) == Some(*id));
        let Some((_, declared)) = declared else { continue };
        let value = match module.types[declared.ty].inner.scalar() {
            Some(Scalar::F32) => f32::from_le_bytes(bytes[..].try_into()?).into(),
            Some(Scalar::I32) => i32::from_le_bytes(bytes[..].try_into()?).into(),
            _ => u32::from_le_bytes(bytes[..].try_into()?).into(),
        };
        constants.insert(id.to_string(), value);
    }
    Ok(constants)
}
