//! What native wgpu takes as WGSL, and a browser does not.

use spirv::{BuiltIn, Decoration, Dim, ExecutionMode, ExecutionModel, ImageFormat, Op, StorageClass};

use super::Audit;
use crate::ir::{Id, opcode};
use crate::target::wgpu::image;
use crate::target::wgpu::refusal::{FOR_WGSL, Verdict, refuse_in_browsers as refuse};
use crate::types::Scalar;

/// The formats of storage textures that every browser has.
#[rustfmt::skip]
const STORAGE_FORMATS: &[ImageFormat] = {
    use ImageFormat::*;
    &[
        Rgba8, Rgba8Snorm, Rgba8ui, Rgba8i, Rgba16ui, Rgba16i, Rgba16f,
        R32ui, R32i, R32f, Rg32ui, Rg32i, Rg32f, Rgba32ui, Rgba32i, Rgba32f,
    ]
};

impl Audit<'_> {
    /// The verdict on the entry point's stage and modes.
    pub(super) fn stage_in_browsers(&self) -> Verdict {
        if matches!(self.entry.model, ExecutionModel::MeshEXT | ExecutionModel::TaskEXT) {
            return refuse("mesh shaders", FOR_WGSL);
        }
        if self.has_mode(ExecutionMode::EarlyFragmentTests) && self.depends_on_time_of_tests() {
            return refuse("`[earlydepthstencil]` in a shader that discards, or writes memory or coverage", FOR_WGSL);
        }
        Ok(())
    }

    /// Whether it can be seen if the depth and stencil tests come before the shader or after it.
    fn depends_on_time_of_tests(&self) -> bool {
        let module = self.module;
        let is_seen_outside = |&id: &Id| match module.op(id) {
            Op::Store => module.storage_class(module.operand(id, 0)) == Some(StorageClass::StorageBuffer),
            op => opcode::is_atomic(op) || matches!(op, Op::ImageWrite | Op::DemoteToHelperInvocation),
        };
        self.survey.code.iter().any(is_seen_outside)
            || self.survey.builtin(BuiltIn::FragDepth).is_some()
            || self.survey.builtin(BuiltIn::SampleMask).is_some()
    }

    /// The verdict on something that is declared outside functions.
    pub(super) fn declaration_in_browsers(&self, id: Id) -> Verdict {
        let inst = self.module.inst(id);
        match inst.op {
            Op::TypeInt | Op::TypeFloat if inst.scalar.bits() == 64 => refuse("64-bit numbers", "use 32 bits"),
            Op::TypeInt if matches!(inst.scalar, Scalar::I16 | Scalar::U16) => {
                refuse("16-bit integers", "use `int` or `uint`, or `min16int` without 16-bit types")
            }
            Op::TypeRayQueryKHR => refuse("ray queries", FOR_WGSL),
            Op::Variable => self.variable_in_browsers(id),
            _ => Ok(()),
        }
    }

    fn variable_in_browsers(&self, variable: Id) -> Verdict {
        use BuiltIn::*;
        let module = self.module;
        let has = |decoration| self.survey.decoration(variable, decoration).is_some();
        let is_vertex_shader = self.entry.model == ExecutionModel::Vertex;
        match self.survey.decoration(variable, Decoration::BuiltIn).and_then(BuiltIn::from_u32) {
            Some(ViewIndex) => return refuse("`SV_ViewID`", "draw each view by itself"),
            Some(BaryCoordKHR | BaryCoordNoPerspKHR) => return refuse("barycentrics", "pass them as a varying"),
            Some(NumSubgroups | SubgroupId) => return refuse("index or number of a group's waves", FOR_WGSL),
            _ => {}
        }
        let ty = image::descriptor_type(module, variable);
        if has(Decoration::Binding) && ty != module.pointee(variable) {
            return refuse("arrays of resources", "bind each by itself, or use a `Texture2DArray`");
        }
        match module.storage_class(variable) {
            Some(StorageClass::PushConstant) => refuse("push constants", "use a constant buffer"),
            Some(StorageClass::StorageBuffer) if has(Decoration::Coherent) => {
                refuse("`globallycoherent` buffers", "share data between groups by atomics, or in two dispatches")
            }
            Some(StorageClass::StorageBuffer)
                if is_vertex_shader && self.survey.member_decoration(ty, 0, Decoration::NonWritable).is_none() =>
            {
                refuse("writable buffers in a vertex shader", "declare it without `RW`")
            }
            _ => match module.image_type(ty) {
                Some(image) if image.is_storage && !STORAGE_FORMATS.contains(&image.format) => refuse(
                    "storage textures of this format",
                    "name one with four components, or with 32 bits for each, in `[[vk::image_format]]`",
                ),
                _ => Ok(()),
            },
        }
    }

    /// The verdict on an instruction.
    pub(super) fn instruction_in_browsers(&self, id: Id) -> Verdict {
        let op = self.module.op(id);
        let is_vertex_shader = self.entry.model == ExecutionModel::Vertex;
        let is_1d = || image::accessed_by(self.module, id).is_some_and(|image| image.dimension == Dim::Dim1D);
        match op {
            Op::ImageTexelPointer => refuse("atomics on textures", "use a `RWStructuredBuffer`"),
            Op::ImageWrite if is_vertex_shader => refuse("writes to textures in a vertex shader", FOR_WGSL),
            Op::ImageSampleExplicitLod if is_1d() && self.has_gradients(id) => {
                refuse("`SampleGrad` of a 1D texture", "use a `Texture2D`")
            }
            _ if opcode::is_wave(op) && is_vertex_shader => refuse("wave operations in a vertex shader", FOR_WGSL),
            _ => Ok(()),
        }
    }

    fn has_gradients(&self, sample: Id) -> bool {
        image::OptionalOperands::of(self.module, sample).mask.contains(spirv::ImageOperands::GRAD)
    }
}
