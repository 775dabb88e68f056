//! Which variables, types and specialization constants wgpu can declare.

use spirv::{BuiltIn, Decoration, Dim, ExecutionModel, ImageFormat, Op, StorageClass};

use super::{Audit, refuse_buffer_pointers};
use crate::ir::Operand::Literal;
use crate::ir::{Id, ImageType};
use crate::target::wgpu::image;
use crate::target::wgpu::layout::Rows;
use crate::target::wgpu::refusal::{FOR_VULKAN, Verdict, refuse};

impl Audit<'_> {
    /// The verdict on something that is declared outside functions.
    pub(super) fn declaration(&self, id: Id) -> Verdict {
        match self.module.op(id) {
            Op::Variable => self.variable(id),
            Op::SpecConstantOp | Op::SpecConstantComposite => {
                refuse("specialization constants in a workgroup's size", "use a define")
            }
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => self.spec_constant(id),
            Op::TypePointer if self.module.operands(id)[0] == Literal(StorageClass::PhysicalStorageBuffer as u32) => {
                refuse_buffer_pointers()
            }
            Op::TypeRayQueryKHR => refuse("way to take ray queries from SPIR-V", FOR_VULKAN),
            _ => Ok(()),
        }
    }

    fn spec_constant(&self, id: Id) -> Verdict {
        if self.survey.decoration(id, Decoration::SpecId).is_some_and(|number| number > u16::MAX.into()) {
            return refuse("specialization constant with so high a number", "use one below 65,536");
        }
        let scalar = self.module.inst(id).scalar;
        if scalar.is_integer() && scalar.bits() != 32 {
            return refuse("specialization constants of this type", "use `int`, `uint`, `float` or `bool`");
        }
        Ok(())
    }

    fn variable(&self, variable: Id) -> Verdict {
        use StorageClass::*;
        let descriptor = image::descriptor_type(self.module, variable);
        let is_array = descriptor != self.module.pointee(variable);
        match self.module.storage_class(variable) {
            Some(Uniform | StorageBuffer) if is_array => {
                refuse("arrays of buffers in SPIR-V", "bind each buffer by itself, or merge them")
            }
            Some(Private | Workgroup | PushConstant | Uniform | StorageBuffer) => Ok(()),
            Some(Input | Output) => self.stage_variable(variable),
            _ => self.handle(descriptor, is_array),
        }
    }

    fn handle(&self, ty: Id, is_in_array: bool) -> Verdict {
        if let Some(image) = self.module.image_type(ty) {
            return self.image(image, is_in_array);
        }
        match self.module.op(ty) {
            Op::TypeSampler => Ok(()),
            Op::TypeSampledImage => refuse(
                "combined image samplers",
                "declare a texture and a `SamplerState`, and call the texture's `Sample`",
            ),
            _ => refuse("way to take such a variable from SPIR-V", FOR_VULKAN),
        }
    }

    fn image(&self, image: ImageType, is_in_array: bool) -> Verdict {
        match image.dimension {
            Dim::DimBuffer => return refuse("typed buffers", "use a `StructuredBuffer` or a `RWStructuredBuffer`"),
            Dim::DimSubpassData => return refuse("subpass inputs", "load from a `Texture2D`"),
            Dim::Dim1D if image.is_arrayed => return refuse("arrays of 1D textures", "use a `Texture2DArray`"),
            _ => {}
        }
        if image.is_multisampled && (image.is_arrayed || image.is_storage) {
            return refuse("multisampled texture of this kind", "use a `Texture2DMS`");
        }
        if image.is_storage && is_in_array {
            return refuse("arrays of storage textures in SPIR-V", "bind each by itself");
        }
        if image.is_storage && image.format == ImageFormat::Unknown {
            return refuse("storage textures without a format", "name one with `[[vk::image_format]]`");
        }
        if self.module.inst(image.component).scalar.bits() != 32 {
            return refuse("64-bit texels", "use a buffer");
        }
        Ok(())
    }

    fn stage_variable(&self, variable: Id) -> Verdict {
        if let Some(builtin) = self.survey.decoration(variable, Decoration::BuiltIn) {
            return self.builtin(BuiltIn::from_u32(builtin));
        }
        if self.survey.decoration(variable, Decoration::PerVertexKHR).is_some() {
            return refuse("`GetAttributeAtVertex`", "read the vertices from a buffer");
        }
        let rows = Rows::of(self.module, self.module.pointee(variable));
        let row = self.module.inst(rows.ty);
        if row.lanes == 0 || row.scalar.bits() > 32 {
            return refuse("64-bit inputs or outputs", "pass two `uint`s");
        }
        Ok(())
    }

    fn builtin(&self, builtin: Option<BuiltIn>) -> Verdict {
        use BuiltIn::*;
        let is_vertex_shader = self.entry.model == ExecutionModel::Vertex;
        match builtin {
            Some(BaryCoordNoPerspKHR) if self.survey.builtin(BaryCoordKHR).is_some() => {
                refuse("way to read both kinds of barycentrics", "use one of them")
            }
            Some(Position | FragCoord | ViewIndex | InstanceIndex | VertexIndex | PointSize | FragDepth) => Ok(()),
            Some(FrontFacing | PrimitiveId | BaryCoordKHR | BaryCoordNoPerspKHR | SampleId) => Ok(()),
            Some(GlobalInvocationId | LocalInvocationId | LocalInvocationIndex | WorkgroupId | NumWorkgroups) => Ok(()),
            Some(NumSubgroups | SubgroupSize) if !is_vertex_shader => Ok(()),
            Some(SubgroupId | SubgroupLocalInvocationId) => self.lane_order(),
            Some(ClipDistance) if is_vertex_shader => Ok(()),
            Some(ClipDistance) => {
                refuse("clip distances in a pixel shader", "pass the distance under another semantic too")
            }
            Some(CullDistance) => refuse("cull distances", "use `SV_ClipDistance`"),
            Some(BaseVertex | BaseInstance | DrawIndex) => refuse("draw parameters", "pass them as push constants"),
            Some(Layer | ViewportIndex) => {
                refuse("way to choose a layer or a viewport", "draw to each, or use `SV_ViewID`")
            }
            _ => refuse("way to take this system value from SPIR-V", "do without it, or compile for a Vulkan target"),
        }
    }
}
