//! Describes what the host binds.

use spirv::ImageFormat;

use super::Describer;
use super::types::stored_scalar;
use crate::RegisterClass;
use crate::attribute::Attr;
use crate::collect::PushAll;
use crate::interface::{DescriptorId, Format, Texel};
use crate::lower::{LoweredDescriptor, View};
use crate::reflect::{Access, Block, Image, Resource, ResourceKind};
use crate::typed::Storage;
use crate::types::{ImageKind, Object, TypeId};

impl Describer<'_> {
    /// One for each descriptor, and after those the samplers that have been parted from their textures.
    pub(super) fn resources(&self) -> Vec<Resource> {
        let mut resources = Vec::new();
        let mut samplers = Vec::new();
        for id in self.lowered.descriptors.all.handles() {
            let resource = self.resource(id);
            samplers.push_all(self.separated_sampler(id, &resource));
            resources.push(resource);
        }
        resources.append(&mut samplers);
        resources
    }

    /// One descriptor. A view of a heap has no declaration, and is placed at the entry point.
    fn resource(&self, id: DescriptorId) -> Resource {
        let program = self.input.program;
        let lowered = &self.lowered.descriptors.all[id];
        let descriptor = &lowered.descriptor;
        let view = lowered.live_view(&self.lowered.live);
        let span = descriptor.global.map_or(self.interface.span(), |global| program[global].variable.span);
        let is_declared = descriptor.global.is_some() && descriptor.global != program.loose_uniforms;
        Resource {
            name: descriptor.name.clone(),
            kind: self.resource_kind(lowered, view),
            slot: self.linked.bindings[id].slot,
            register_class: descriptor.register_class(),
            count: descriptor.count,
            counter: self.linked.bindings[id].counter,
            used: view.is_some(),
            counter_used: lowered.live_counter(&self.lowered.live).is_some(),
            named: descriptor.global.is_none_or(|global| self.lowered.named_globals[global]),
            doc: if is_declared { self.input.sources.doc_comment(span) } else { String::new() },
            declared_at: self.input.location(span),
            sampler_of: None,
        }
    }

    /// The sampler that wgpu has apart from a combined image sampler, which is described as `texture`.
    fn separated_sampler(&self, id: DescriptorId, texture: &Resource) -> Option<Resource> {
        let slot = self.linked.bindings[id].sampler?;
        let lowered = &self.lowered.descriptors.all[id];
        let view = lowered.views.iter().find(|view| view.is_sampler() && self.lowered.live.has(view.variable));
        let comparison = view.is_some_and(|view| self.usage.compares_with(view.variable));
        Some(Resource {
            name: lowered.descriptor.sampler_name(),
            kind: ResourceKind::Sampler { comparison, combined: false },
            slot: Some(slot),
            register_class: RegisterClass::S,
            used: view.is_some(),
            sampler_of: Some(texture.name.clone()),
            ..texture.clone()
        })
    }

    fn resource_kind(&self, lowered: &LoweredDescriptor, view: Option<View>) -> ResourceKind {
        let descriptor = &lowered.descriptor;
        let object = match Texel::packed(self.input, descriptor) {
            Some(texel) => Object::Structured { kind: descriptor.access(), element: texel.ty(), row_major: false },
            None => lowered.seen_as(&self.lowered.live),
        };
        let rule = descriptor.layout_rule(self.input.options.layout);
        let reached = view.and_then(|view| self.usage.buffer(view.variable));
        match object {
            Object::Constant { element, texture } => {
                let storage = descriptor.global.map(|global| self.input.program[global].storage);
                let ty = self.types.structure(element, rule, reached);
                let block = Block { ty, anonymous: storage == Some(Storage::Block) };
                if descriptor.has(Attr::PushConstant) {
                    ResourceKind::PushConstants(block)
                } else if descriptor.has(Attr::ShaderRecord) {
                    ResourceKind::ShaderRecord(block)
                } else if texture {
                    ResourceKind::TextureBuffer(block)
                } else {
                    ResourceKind::UniformBuffer(block)
                }
            }
            Object::Structured { kind, element, row_major } => {
                // The elements are the only member of the buffer's block.
                let reached = reached.and_then(|block| block.member(0));
                ResourceKind::StructuredBuffer {
                    element: self.types.laid_out(element, rule, row_major, reached),
                    stride: self.types.element_stride(element, rule, row_major),
                    writable: kind.is_writable(),
                }
            }
            Object::Raw(kind) => ResourceKind::RawBuffer { writable: kind.is_writable() },
            Object::Image(kind, element) => {
                let access = view.map_or(Access::default(), |view| self.usage.image(view.variable));
                ResourceKind::Image(self.image(lowered, kind, element, access))
            }
            // wgpu goes by a sampler's use, which the legacy dialect does not tie to its type.
            Object::Sampler { comparison } if self.input.is_wgpu() => {
                let comparison = view.map_or(comparison, |view| self.usage.compares_with(view.variable));
                ResourceKind::Sampler { comparison, combined: false }
            }
            Object::Sampler { comparison } => {
                ResourceKind::Sampler { comparison, combined: descriptor.has(Attr::CombinedImageSampler) }
            }
            _ => ResourceKind::AccelerationStructure,
        }
    }

    fn image(&self, lowered: &LoweredDescriptor, kind: ImageKind, element: TypeId, access: Access) -> Image {
        let texel = Texel::of(&self.input.program.types, element);
        let Format { format, is_guessed } = Format::of(self.input, &lowered.descriptor, lowered.has_atomics);
        let has_format = format != ImageFormat::Unknown;
        Image {
            dimension: kind.dimension,
            arrayed: kind.arrayed,
            multisampled: kind.multisampled,
            storage: kind.is_storage(),
            combined: kind.combined && !self.input.is_wgpu(),
            scalar: stored_scalar(texel.scalar),
            components: texel.components,
            format: has_format.then(|| format!("{format:?}")),
            format_is_guessed: has_format && is_guessed,
            input_attachment_index: lowered.descriptor.input_attachment_index(),
            access,
        }
    }
}
