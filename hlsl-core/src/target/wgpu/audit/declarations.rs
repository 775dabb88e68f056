//! Which variables, types and specialization constants wgpu can declare.

use spirv::{BuiltIn, Decoration, Dim, ExecutionModel, ImageFormat, Op, StorageClass};

use super::{Audit, refuse_buffer_pointers};
use crate::fold;
use crate::ir::Operand::Literal;
use crate::ir::{Id, ImageType, Liveness};
use crate::target::wgpu::layout::Rows;
use crate::target::wgpu::refusal::{FOR_VULKAN, FOR_WGSL, Verdict, refuse};
use crate::target::wgpu::{image, interface};

impl Audit<'_> {
    /// The verdict on something that is declared outside functions.
    pub(super) fn declaration(&self, id: Id, live: &Liveness) -> Verdict {
        match self.module.op(id) {
            Op::Variable => self.variable(id),
            Op::SpecConstantOp | Op::SpecConstantComposite if !self.target.is_wgsl() => {
                refuse("specialization constants in a workgroup's size in SPIR-V", "use a define, or the `wgsl` target")
            }
            Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse => self.spec_constant(id, live),
            Op::TypePointer if self.module.operands(id)[0] == Literal(StorageClass::PhysicalStorageBuffer as u32) => {
                refuse_buffer_pointers()
            }
            Op::TypeRayQueryKHR if !self.target.is_wgsl() => refuse("way to take ray queries from SPIR-V", FOR_WGSL),
            Op::TypeArray
                if self.target.is_wgsl() && self.module.op(self.module.member_type(id, 0)) == Op::TypeRayQueryKHR =>
            {
                refuse("arrays of ray queries", "declare each by itself")
            }
            _ => Ok(()),
        }
    }

    fn spec_constant(&self, id: Id, live: &Liveness) -> Verdict {
        let module = self.module;
        let number = self.survey.decoration(id, Decoration::SpecId);
        let has_its_number =
            |&other: &Id| live.has(other) && self.survey.decoration(other, Decoration::SpecId) == number;
        let first = module.globals.iter().copied().find(has_its_number).unwrap_or(id);
        let is_like_first = module.op(first) == module.op(id)
            && module.type_of(first) == module.type_of(id)
            && module.operands(first) == module.operands(id);
        if !is_like_first {
            return refuse("two different specialization constants with one id", "give each its own `constant_id`");
        }
        if number.is_some_and(|number| number > u16::MAX.into()) {
            return refuse("specialization constant with so high a number", "use one below 65,536");
        }
        let scalar = self.module.inst(id).scalar;
        let stored = module.operands(id).iter().rev().fold(0, |high, word| high << 32 | u64::from(word.word()));
        if scalar.is_float() && !f64::from_bits(fold::decode(scalar, stored)).is_finite() {
            return refuse("specialization constants that are not finite", "use the largest finite number");
        }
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
            Some(Uniform) if is_array => {
                refuse("arrays of constant buffers", "put an array in one, or bind each by itself")
            }
            Some(StorageBuffer) if is_array && !self.target.is_wgsl() => refuse(
                "arrays of buffers in SPIR-V",
                "bind each buffer by itself, merge them, or use the `wgsl` target",
            ),
            Some(Workgroup | PushConstant | Uniform | StorageBuffer) if self.holds_opaque(descriptor) => {
                refuse("such type in a buffer or in `groupshared` memory", FOR_VULKAN)
            }
            Some(Private | Workgroup | PushConstant | Uniform | StorageBuffer | TaskPayloadWorkgroupEXT) => Ok(()),
            Some(Input | Output) => self.stage_variable(variable),
            _ if self.shares_texels(variable) => refuse(
                "`globallycoherent` textures that one shader both reads and writes",
                "share the texels between groups in a `globallycoherent` buffer, or in two dispatches",
            ),
            _ if self.module.op(descriptor) == Op::TypeSampler && self.compares_only_at_times(variable) => refuse(
                "sampler that is used both with and without a comparison",
                "use a `SamplerComparisonState` for the one and a `SamplerState` for the other",
            ),
            _ => self.handle(descriptor, is_array),
        }
    }

    /// Whether a type has a part that is no number. Inline SPIR-V can put one anywhere.
    fn holds_opaque(&self, ty: Id) -> bool {
        match self.module.op(ty) {
            Op::TypeStruct => self.module.references(ty).any(|member| self.holds_opaque(member)),
            Op::TypeArray | Op::TypeRuntimeArray | Op::TypeMatrix => self.holds_opaque(self.module.member_type(ty, 0)),
            // A buffer pointer is refused where it is declared.
            op => op != Op::TypePointer && self.module.inst(ty).lanes == 0,
        }
    }

    /// Whether groups may read from an image what others have written. Otherwise its coherence changes nothing.
    fn shares_texels(&self, variable: Id) -> bool {
        let is_used_by = |ops: &[Op]| image::images_in(self.module, self.survey, ops).contains(&variable);
        self.survey.decoration(variable, Decoration::Coherent).is_some()
            && is_used_by(&[Op::ImageRead])
            && is_used_by(&[Op::ImageWrite, Op::ImageTexelPointer])
    }

    /// Whether a sampler has both kinds of use, as that of a combined image sampler can.
    fn compares_only_at_times(&self, sampler: Id) -> bool {
        let module = self.module;
        let uses_it = |&&id: &&Id| image::sampler_of(module, id) == Some(sampler);
        let mut compares =
            self.survey.code.iter().filter(uses_it).map(|&id| image::COMPARISONS.contains(&module.op(id)));
        compares.next().is_some_and(|first| compares.any(|other| other != first))
    }

    fn handle(&self, ty: Id, is_in_array: bool) -> Verdict {
        if let Some(image) = self.module.image_type(ty) {
            return self.image(image, is_in_array);
        }
        match self.module.op(ty) {
            Op::TypeSampler => Ok(()),
            Op::TypeAccelerationStructureKHR if self.target.is_wgsl() => Ok(()),
            Op::TypeAccelerationStructureKHR => refuse("way to take such a variable from SPIR-V", FOR_WGSL),
            _ => refuse("way to take such a variable", FOR_VULKAN),
        }
    }

    fn image(&self, image: ImageType, is_in_array: bool) -> Verdict {
        match image.dimension {
            // Only inline SPIR-V still declares one.
            Dim::DimBuffer => return refuse("way to take such a variable", FOR_VULKAN),
            Dim::DimSubpassData => return refuse("subpass inputs", "load from a `Texture2D`"),
            Dim::Dim1D if image.is_arrayed => return refuse("arrays of 1D textures", "use a `Texture2DArray`"),
            _ => {}
        }
        if image.is_multisampled && (image.is_arrayed || image.is_storage) {
            return refuse("multisampled texture of this kind", "use a `Texture2DMS`");
        }
        if image.is_storage && is_in_array && !self.target.is_wgsl() {
            return refuse("arrays of storage textures in SPIR-V", "bind each by itself, or use the `wgsl` target");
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
            return self.builtin(variable, BuiltIn::from_u32(builtin));
        }
        if self.survey.decoration(variable, Decoration::PerVertexKHR).is_some() {
            return refuse("`GetAttributeAtVertex`", "read the vertices from a buffer");
        }
        let ty = self.module.pointee(variable);
        if self.entry.model == ExecutionModel::MeshEXT {
            let element = self.module.inst(self.module.member_type(ty, 0));
            if element.lanes == 0 || element.scalar.bits() != 32 {
                return refuse("such output of a mesh shader", "use scalars and vectors of 32 bits");
            }
        }
        let rows = Rows::of(self.module, ty);
        let row = self.module.inst(rows.ty);
        if row.lanes == 0 || row.scalar.bits() > 32 {
            return refuse("64-bit inputs or outputs", "pass two `uint`s");
        }
        Ok(())
    }

    fn builtin(&self, variable: Id, builtin: Option<BuiltIn>) -> Verdict {
        use BuiltIn::*;
        let is_vertex_shader = self.entry.model == ExecutionModel::Vertex;
        let is_wgsl = self.target.is_wgsl();
        match builtin {
            Some(PointSize)
                if is_wgsl && !(is_vertex_shader && interface::is_always_one(self.module, self.survey, variable)) =>
            {
                refuse("point size but 1 in WGSL", "draw quads")
            }
            Some(SampleMask | CullPrimitiveEXT | PrimitiveLineIndicesEXT | PrimitiveTriangleIndicesEXT) if is_wgsl => {
                Ok(())
            }
            Some(SampleMask) => refuse("way to take this system value from SPIR-V", FOR_WGSL),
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
            _ => refuse("way to take this system value", "do without it, or compile for a Vulkan target"),
        }
    }
}
