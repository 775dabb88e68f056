//! What wgpu does to a module before a Vulkan driver sees it: naga reads it, validates it and writes it again.

use std::panic::catch_unwind;

use naga::back::{PipelineConstants, pipeline_constants, spv as writer};
use naga::front::spv as reader;
use naga::valid::{Capabilities, ValidationFlags, Validator};
use naga::{Module, Scalar};

use crate::Result;

/// The module that naga makes of `words`, with the bytes of `specialization` built in by id.
///
/// # Errors
/// If naga refuses the module or panics on it.
pub fn through_naga(words: &[u32], specialization: &[(u32, Vec<u8>)]) -> Result<Vec<u32>> {
    catch_unwind(|| rewrite(words, specialization))
        .map_err(|_| "naga panics")?
        .map_err(|why| format!("naga: {why:?}").into())
}

fn rewrite(words: &[u32], specialization: &[(u32, Vec<u8>)]) -> Result<Vec<u32>> {
    let options = reader::Options { adjust_coordinate_space: false, strict_capabilities: true, ..Default::default() };
    let module = reader::Frontend::new(words.iter().copied(), &options).parse()?;
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module)?;
    let (module, info) =
        pipeline_constants::process_overrides(&module, &info, None, &constants(&module, specialization)?)?;
    let options = writer::Options { lang_version: (1, 3), flags: writer::WriterFlags::empty(), ..Default::default() };
    Ok(writer::write_vec(&module, &info, &options, None)?)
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
