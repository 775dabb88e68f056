//! Declares the variables that stand for a descriptor, and their types.

use super::{Descriptor, legacy_view};

use spirv::{Capability, Decoration, Dim, ImageFormat, Op, StorageClass};

use crate::Stage;
use crate::attribute::Attr;
use crate::diagnostic::Code;
use crate::image_format;
use crate::ir::Id;
use crate::ir::Operand::{Literal, Ref};
use crate::layout::Rule;
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::types::Form;
use crate::reflect::{Count, Dimension};
use crate::types::{BufferKind, ImageKind, Object, Scalar, TypeId};

impl Lowerer<'_> {
    pub(in crate::lower) fn storage_buffer_class(&self) -> (StorageClass, Decoration) {
        match self.spirv_minor() {
            0..3 => (StorageClass::Uniform, Decoration::BufferBlock),
            _ => (StorageClass::StorageBuffer, Decoration::Block),
        }
    }

    pub(in crate::lower) fn block_rule(&self, descriptor: &Descriptor) -> Rule {
        match descriptor.object {
            Object::Constant { texture: true, .. } => Rule::texture_buffer(self.options.layout),
            Object::Constant { .. } if !descriptor.has(Attr::PushConstant) && !descriptor.has(Attr::ShaderRecord) => {
                Rule::uniform(self.options.layout)
            }
            _ => Rule::storage(self.options.layout),
        }
    }

    /// The format that an image is declared with, and whether that is a guess.
    pub(in crate::lower) fn image_format(&self, descriptor: u32) -> (ImageFormat, bool) {
        let Descriptor { object, annotations, .. } = *self.descriptors.get(descriptor);
        let Object::Image(kind, element) = object else { return (ImageFormat::Unknown, false) };
        match annotations.and_then(|it| it.text(Attr::ImageFormat)).and_then(image_format::named) {
            Some(stated) if kind.is_storage() || kind.dimension == Dimension::Buffer => (stated, false),
            _ if !kind.is_storage()
                || self.options.unknown_image_format && !self.facts.has(Fact::AtomicImage(descriptor)) =>
            {
                (ImageFormat::Unknown, false)
            }
            _ => {
                let (scalar, lanes) = self.texel_shape(element);
                // No format has three components, and wgpu needs a format.
                (image_format::guess(scalar, if lanes == 3 && self.is_wgpu() { 4 } else { lanes }), true)
            }
        }
    }

    pub(in crate::lower) fn texel_shape(&self, element: TypeId) -> (Scalar, u32) {
        let mut leaves = Vec::new();
        self.types.leaves(element, &mut leaves);
        (leaves.first().and_then(|leaf| leaf.numeric()).map_or(Scalar::F32, |it| it.0), leaves.len() as u32)
    }

    /// The scalar in which an image gives and takes texels of this element.
    pub(in crate::lower) fn sampled_scalar(&self, element: TypeId) -> Scalar {
        match self.texel_shape(element).0.stored() {
            Scalar::F16 | Scalar::F64 => Scalar::F32,
            Scalar::I16 => Scalar::I32,
            Scalar::U16 => Scalar::U32,
            scalar => scalar,
        }
    }

    /// The type of an image, a sampler or an acceleration structure.
    pub(in crate::lower) fn handle_type(&mut self, object: Object, format: Option<ImageFormat>) -> Id {
        let Object::Image(kind, element) = object else {
            return self.ir.intern(
                if object == Object::AccelerationStructure {
                    Op::TypeAccelerationStructureKHR
                } else {
                    Op::TypeSampler
                },
                &[],
            );
        };
        let dimension = [Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::DimCube, Dim::DimBuffer, Dim::DimSubpassData]
            [kind.dimension as usize];
        let usage = if kind.is_storage() || kind.dimension == Dimension::Subpass { 2 } else { 1 };
        let format = format.unwrap_or(ImageFormat::Unknown) as u32;
        let scalar = self.ir.numeric(self.sampled_scalar(element), 1);
        let [dimension, depth, arrayed, multisampled, usage, format] =
            [dimension as u32, 2, kind.arrayed.into(), kind.multisampled.into(), usage, format].map(Literal);
        let image =
            self.ir.intern(Op::TypeImage, &[Ref(scalar), dimension, depth, arrayed, multisampled, usage, format]);
        if kind.combined { self.ir.intern(Op::TypeSampledImage, &[Ref(image)]) } else { image }
    }

    /// The block around the elements of a structured or a raw buffer, or with `None` around a counter.
    pub(super) fn wrapper_type(&mut self, object: Option<Object>) -> Id {
        if let Some(&id) = self.descriptors.wrappers.get(&object) {
            return id;
        }
        let (kind, element, row_major, rule) = match object {
            Some(Object::Structured { kind, element, row_major }) => {
                (kind, element, row_major, Rule::storage(self.options.layout))
            }
            Some(Object::Raw(kind)) => (kind, TypeId::UINT, false, Rule::Scalar),
            _ => (BufferKind::Write, TypeId::INT, false, Rule::Scalar),
        };
        let mut member = self.stored_type(element, Form::Laid(rule, row_major));
        if object.is_some() {
            member =
                self.ir.array(member, None, Some(self.layouts.element_stride(self.types, element, rule, row_major)));
        }
        let id = self.ir.declare(Op::TypeStruct, Id::NONE, &[Ref(member)]);
        let (_, decoration) = self.storage_buffer_class();
        self.ir.decorate(id, decoration, &[]);
        self.ir.decorate_member(id, 0, Decoration::Offset, &[0]);
        self.decorate_matrix(id, 0, element, rule, row_major);
        if !kind.is_writable() {
            self.ir.decorate_member(id, 0, Decoration::NonWritable, &[]);
        }
        self.descriptors.wrappers.insert(object, id);
        id
    }

    pub(super) fn declare_descriptor(&mut self, class: StorageClass, mut ty: Id, count: Count, name: &str) -> Id {
        match count {
            Count::One => {}
            Count::Array(length) => ty = self.ir.array(ty, Some(length), None),
            Count::Unbounded => ty = self.ir.array(ty, None, None),
        }
        let variable = self.ir.variable(class, ty, None);
        if count == Count::Unbounded {
            self.ir.require(variable, Capability::RuntimeDescriptorArray);
        }
        self.ir.name(variable, name);
        variable
    }

    /// The type that a descriptor has unless it is a Direct3D 9 sampler.
    pub(in crate::lower) fn own_view(&self, descriptor: u32) -> Object {
        let descriptor = self.descriptors.get(descriptor);
        match descriptor.object {
            Object::Image(kind, element) if descriptor.has(Attr::CombinedImageSampler) && kind.has_mips() => {
                Object::Image(ImageKind { combined: true, ..kind }, element)
            }
            Object::LegacySampler(Some(dimension)) => legacy_view(dimension),
            Object::LegacySampler(None) => Object::Sampler { comparison: false },
            object => object,
        }
    }

    pub(in crate::lower) fn descriptor_variable(&mut self, number: u32, view: Object) -> Id {
        let descriptor = self.descriptors.get(number);
        if let Some(known) = descriptor.views.iter().find(|known| known.0 == view) {
            return known.1;
        }
        let (rule, (buffer_class, buffer_block)) = (self.block_rule(descriptor), self.storage_buffer_class());
        let (count, name, annotations) = (descriptor.count, descriptor.name.clone(), descriptor.annotations);
        let (is_coherent, is_ordered) =
            (descriptor.is_coherent(), descriptor.access() == BufferKind::RasterizerOrdered);
        let (class, ty) = match view {
            Object::Constant { element, texture: true } => {
                (buffer_class, self.block_type(element, rule, buffer_block, true))
            }
            Object::Constant { element, .. } => {
                let class = match () {
                    _ if descriptor.has(Attr::PushConstant) => StorageClass::PushConstant,
                    _ if descriptor.has(Attr::ShaderRecord) => StorageClass::ShaderRecordBufferKHR,
                    _ => StorageClass::Uniform,
                };
                (class, self.block_type(element, rule, Decoration::Block, false))
            }
            Object::Structured { .. } | Object::Raw(_) => (buffer_class, self.wrapper_type(Some(view))),
            _ => (StorageClass::UniformConstant, self.handle_type(view, Some(self.image_format(number).0))),
        };
        let variable = self.declare_descriptor(class, ty, count, &name);
        self.descriptors.all[number as usize].views.push((view, variable));
        if is_coherent && !self.facts.has(Fact::VulkanMemoryModel) {
            self.ir.decorate(variable, Decoration::Coherent, &[]);
        }
        if is_ordered {
            self.facts.add(Fact::Interlock);
            self.needs_stage(variable, &[Stage::Pixel], "a rasterizer-ordered view");
        }
        if class == StorageClass::ShaderRecordBufferKHR {
            self.needs_stage(variable, &Stage::ALL[Stage::RayGeneration as usize..], "a shader record");
        }
        if let Object::Image(kind, element) = view {
            self.check_image(variable, number, kind, element);
        }
        annotations.into_iter().for_each(|annotations| self.decorate_inline(variable, None, annotations));
        variable
    }

    /// Tells the driver that a buffer's variables share their memory.
    pub(in crate::lower) fn alias_views(&mut self, descriptor: u32) {
        let descriptor = &mut self.descriptors.all[descriptor as usize];
        if !std::mem::replace(&mut descriptor.is_aliased, true) {
            descriptor.views.iter().for_each(|view| self.ir.decorate(view.1, Decoration::Aliased, &[]));
        }
    }

    fn check_image(&mut self, variable: Id, number: u32, kind: ImageKind, element: TypeId) {
        let descriptor = self.descriptors.get(number);
        let (name, attachment) =
            (descriptor.name.clone(), descriptor.annotations.and_then(|it| it.number(Attr::InputAttachmentIndex)));
        let format = self.image_format(number).0;
        if self.texel_shape(element).0 == Scalar::F64 {
            self.defer(
                variable,
                Code::Unsupported,
                format!("`{name}` has texels of `double`, which Vulkan's images cannot hold"),
            );
        } else if image_format::scalar(format).is_some_and(|scalar| scalar != self.sampled_scalar(element)) {
            self.defer(
                variable,
                Code::Resource,
                format!("the format of `{name}` does not hold texels of `{}`", self.types.name(element)),
            );
        }
        if kind.dimension == Dimension::Subpass {
            self.needs_stage(variable, &[Stage::Pixel], "a subpass input");
            // Without an index, it is the depth or stencil attachment.
            if let Some(index) = attachment {
                self.ir.decorate(variable, Decoration::InputAttachmentIndex, &[index]);
            }
        }
    }

    pub(in crate::lower) fn preserve_bindings(&mut self) {
        for number in (0..self.descriptors.all.len() as u32).filter(|_| self.options.preserve_bindings) {
            if self.descriptors.get(number).views.is_empty() {
                self.descriptor_variable(number, self.own_view(number));
            }
            let variables = self.descriptors.get(number).views.iter().map(|view| view.1);
            self.ir.entry_points.iter_mut().for_each(|entry| entry.kept.extend(variables.clone()));
        }
    }
}
