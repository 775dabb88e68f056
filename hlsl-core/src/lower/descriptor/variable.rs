//! Declares the variables that stand for a descriptor, and their types.

use spirv::{Capability, Decoration, Dim, ImageFormat, Op, StorageClass};

use super::View;
use crate::attribute::Attr;
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::interface::{DescriptorId, Format, Texel};
use crate::ir::Id;
use crate::ir::Operand::{Literal, Ref};
use crate::layout::Rule;
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::types::{BlockType, Form};
use crate::reflect::{Count, Dimension};
use crate::syntax::ast::Modifiers;
use crate::types::{BufferKind, ImageKind, Object, Scalar, TypeId};
use crate::{Stage, image_format};

/// What a storage buffer holds that is not a struct, and so needs a block around it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Contents {
    Elements {
        kind: BufferKind,
        element: TypeId,
        row_major: bool,
    },
    /// Scalars or vectors with no gaps: the words of a raw buffer, or the texels of a typed one.
    Packed(BufferKind, TypeId),
    Counter,
}

/// The `Depth` operand of `OpTypeImage` that says nothing.
const UNKNOWN_DEPTH: u32 = 2;
/// The values of its `Sampled` operand.
const WITH_SAMPLER: u32 = 1;
const WITHOUT_SAMPLER: u32 = 2;

impl Lowerer<'_> {
    /// Storage buffers have a class of their own from SPIR-V 1.3 on.
    fn storage_buffer_class(&self) -> StorageClass {
        if self.spirv_minor() >= 3 { StorageClass::StorageBuffer } else { StorageClass::Uniform }
    }

    /// Before that, a decoration tells them from uniform buffers.
    fn storage_buffer_decoration(&self) -> Decoration {
        if self.spirv_minor() >= 3 { Decoration::Block } else { Decoration::BufferBlock }
    }

    /// The type of an image, a sampler or an acceleration structure.
    pub(in crate::lower) fn handle_type(&mut self, object: Object, format: ImageFormat) -> Id {
        match object {
            Object::Image(kind, element) => self.image_type(kind, element, format),
            Object::AccelerationStructure => self.ir.intern(Op::TypeAccelerationStructureKHR, &[]),
            _ => self.ir.intern(Op::TypeSampler, &[]),
        }
    }

    fn image_type(&mut self, kind: ImageKind, element: TypeId, format: ImageFormat) -> Id {
        let dimension = match kind.dimension {
            Dimension::D1 => Dim::Dim1D,
            Dimension::D2 => Dim::Dim2D,
            Dimension::D3 => Dim::Dim3D,
            Dimension::Cube => Dim::DimCube,
            Dimension::Buffer => Dim::DimBuffer,
            Dimension::Subpass => Dim::DimSubpassData,
        };
        let is_sampled = !kind.is_storage() && kind.dimension != Dimension::Subpass;
        let scalar = self.ir.numeric(Texel::of(self.types, element).sampled_scalar(), 1);
        let operands = [
            Ref(scalar),
            Literal(dimension as u32),
            Literal(UNKNOWN_DEPTH),
            Literal(kind.arrayed.into()),
            Literal(kind.multisampled.into()),
            Literal(if is_sampled { WITH_SAMPLER } else { WITHOUT_SAMPLER }),
            Literal(format as u32),
        ];
        let image = self.ir.intern(Op::TypeImage, &operands);
        if kind.combined && !self.is_wgpu() { self.ir.intern(Op::TypeSampledImage, &[Ref(image)]) } else { image }
    }

    fn block_around(&mut self, contents: Contents) -> Id {
        if let Some(&block) = self.descriptors.blocks.get(&contents) {
            return block;
        }
        let block = match contents {
            Contents::Elements { kind, element, row_major } => {
                self.block_of_elements(kind, element, Rule::storage(self.options.layout), row_major)
            }
            Contents::Packed(kind, element) => self.block_of_elements(kind, element, Rule::Scalar, false),
            Contents::Counter => {
                let int = self.value_type(TypeId::INT);
                self.block_of_one_member(int)
            }
        };
        self.descriptors.blocks.insert(contents, block);
        block
    }

    fn block_of_elements(&mut self, kind: BufferKind, element: TypeId, rule: Rule, row_major: bool) -> Id {
        let stored = self.stored_type(element, Form::Buffer { rule, row_major });
        let stride = self.layouts.element_stride(self.types, element, rule, row_major);
        let array = self.ir.array(stored, None, Some(stride));
        let block = self.block_of_one_member(array);
        self.decorate_matrix(block, 0, element, rule, row_major);
        if !kind.is_writable() {
            self.ir.decorate_member(block, 0, Decoration::NonWritable, &[]);
        }
        block
    }

    fn block_of_one_member(&mut self, member: Id) -> Id {
        let decoration = self.storage_buffer_decoration();
        let block = self.ir.declare(Op::TypeStruct, Id::NONE, &[Ref(member)]);
        self.ir.decorate(block, decoration, &[]);
        self.ir.decorate_member(block, 0, Decoration::Offset, &[0]);
        block
    }

    /// The variable that shows a descriptor as `view`.
    pub(in crate::lower) fn descriptor_variable(&mut self, id: DescriptorId, view: Object) -> Id {
        if let Some(known) = self.descriptors.all[id].views.iter().find(|known| known.object == view) {
            return known.variable;
        }
        let descriptor = self.descriptors.get(id).clone();
        let class = self.view_class(id, view);
        let ty = self.view_type(id, view);
        // A sampler that is a second view goes with the image that is the first.
        let is_beside_image = matches!(view, Object::Sampler { .. }) && !self.descriptors.all[id].views.is_empty();
        let name = if is_beside_image { descriptor.sampler_name() } else { descriptor.name.clone() };
        let variable = self.declare_descriptor(class, ty, descriptor.count, &name);
        let lowered = &mut self.descriptors.all[id];
        lowered.views.push(View { object: view, variable });
        lowered.has_atomics = self.facts.has(Fact::AtomicImage(id));

        if descriptor.access() == BufferKind::RasterizerOrdered {
            self.facts.add(Fact::Interlock);
            self.needs_stage(variable, &[Stage::Pixel], "a rasterizer-ordered view");
        }
        if class == StorageClass::ShaderRecordBufferKHR {
            self.needs_stage(variable, &Stage::ALL[Stage::RayGeneration as usize..], "a shader record");
        }
        if let Object::Image(kind, element) = view {
            self.check_texels(variable, id, element);
            self.relax_variable(variable, element);
            if kind.dimension == Dimension::Subpass {
                self.needs_stage(variable, &[Stage::Pixel], "a subpass input");
                // Without an index, it is the depth or stencil attachment.
                if let Some(index) = descriptor.input_attachment_index() {
                    self.ir.decorate(variable, Decoration::InputAttachmentIndex, &[index]);
                }
            }
        }
        if let Some(annotations) = descriptor.annotations {
            self.decorate_inline(variable, None, annotations);
        }
        variable
    }

    fn view_class(&self, id: DescriptorId, view: Object) -> StorageClass {
        let descriptor = self.descriptors.get(id);
        match view {
            Object::Constant { texture: true, .. } | Object::Structured { .. } | Object::Raw(_) => {
                self.storage_buffer_class()
            }
            Object::Constant { .. } if descriptor.has(Attr::PushConstant) => StorageClass::PushConstant,
            Object::Constant { .. } if descriptor.has(Attr::ShaderRecord) => StorageClass::ShaderRecordBufferKHR,
            Object::Constant { .. } => StorageClass::Uniform,
            _ if Texel::packed(self.input, descriptor).is_some() => self.storage_buffer_class(),
            _ => StorageClass::UniformConstant,
        }
    }

    /// The type of one descriptor, even in an array.
    fn view_type(&mut self, id: DescriptorId, view: Object) -> Id {
        match view {
            Object::Constant { element, texture } => self.block_type(BlockType {
                ty: element,
                rule: self.descriptors.get(id).layout_rule(self.options.layout),
                decoration: if texture { self.storage_buffer_decoration() } else { Decoration::Block },
                is_read_only_storage: texture,
            }),
            Object::Structured { kind, element, row_major } => {
                self.block_around(Contents::Elements { kind, element, row_major })
            }
            Object::Raw(kind) => self.block_around(Contents::Packed(kind, TypeId::UINT)),
            _ => match Texel::packed(self.input, self.descriptors.get(id)) {
                Some(texel) => self.block_around(Contents::Packed(self.descriptors.get(id).access(), texel.ty())),
                None => self.handle_type(view, self.image_format(id).format),
            },
        }
    }

    /// The variable of a structured buffer's counter.
    pub(super) fn counter_variable(&mut self, id: DescriptorId) -> Id {
        if let Some(variable) = self.descriptors.all[id].counter {
            return variable;
        }
        let count = self.descriptors.get(id).count;
        let name = format!("counter.var.{}", self.descriptors.get(id).name);
        let ty = self.block_around(Contents::Counter);
        let variable = self.declare_descriptor(self.storage_buffer_class(), ty, count, &name);
        self.descriptors.all[id].counter = Some(variable);
        self.descriptors.counted.push(id);
        variable
    }

    fn declare_descriptor(&mut self, class: StorageClass, element: Id, count: Count, name: &str) -> Id {
        let ty = match count {
            Count::One => element,
            Count::Array(length) => self.ir.array(element, Some(length), None),
            Count::Unbounded => self.ir.array(element, None, None),
        };
        let variable = self.ir.variable(class, ty, None);
        if count == Count::Unbounded {
            self.ir.require(variable, Capability::RuntimeDescriptorArray);
        }
        self.ir.name(variable, name);
        variable
    }

    /// Refuses an image whose format cannot hold its texels, if it is used.
    fn check_texels(&mut self, variable: Id, id: DescriptorId, element: TypeId) {
        let name = &self.descriptors.get(id).name;
        let texel = Texel::of(self.types, element);
        let format_scalar = image_format::scalar(self.image_format(id).format);
        if texel.scalar == Scalar::F64 {
            let message = format!("`{name}` has texels of `double`, which Vulkan's images cannot hold");
            self.defer(variable, Code::Unsupported, message);
        } else if format_scalar.is_some_and(|scalar| scalar != texel.sampled_scalar()) {
            let message = format!("the format of `{name}` does not hold texels of `{}`", self.types.name(element));
            self.defer(variable, Code::Resource, message);
        } else if self.has_narrow_packed_texels(id, texel) {
            let message = format!(
                "wgpu has no typed buffers of fewer than 32 bits a component: give `{name}` a format such as \
                `rgba32f` with `[[vk::image_format]]`, or unpack the words of a `ByteAddressBuffer`"
            );
            self.defer(variable, Code::Wgpu, message);
        }
    }

    /// Whether a typed buffer that is a storage buffer has a narrower format, or an element type that suggests one.
    fn has_narrow_packed_texels(&self, id: DescriptorId, declared: Texel) -> bool {
        let descriptor = self.descriptors.get(id);
        let scalar = if declared.scalar.is_bool() { Scalar::U32 } else { declared.scalar };
        let stated = Format::stated(self.input, descriptor).filter(|&format| format != ImageFormat::Unknown);
        let is_normalized = descriptor.modifiers().has(Modifiers::NORMALIZED_TEXELS);
        let format = stated.unwrap_or(if is_normalized { ImageFormat::R8 } else { image_format::guess(scalar, 1) });
        Texel::packed(self.input, descriptor).is_some() && image_format::plain_components(format).is_none()
    }

    /// Tells the driver that a buffer's variables share their memory.
    pub(in crate::lower) fn alias_views(&mut self, id: DescriptorId) {
        let lowered = &mut self.descriptors.all[id];
        if lowered.is_aliased {
            return;
        }
        lowered.is_aliased = true;
        for view in &lowered.views {
            self.ir.decorate(view.variable, Decoration::Aliased, &[]);
        }
    }

    /// Gives every descriptor a variable, and keeps those in the module whether they are used or not.
    pub(in crate::lower) fn preserve_bindings(&mut self) {
        for id in self.descriptors.all.handles() {
            if self.descriptors.all[id].views.is_empty() {
                self.descriptor_variable(id, self.descriptors.get(id).own_view());
            }
            for entry_point in &mut self.ir.entry_points {
                entry_point.kept.push_all(self.descriptors.all[id].views.iter().map(|view| view.variable));
            }
        }
    }
}
