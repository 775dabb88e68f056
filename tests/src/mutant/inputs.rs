//! Makes up the inputs of a compute shader from its reflection: small numbers, so that most indices stay in bounds.

use ash::vk::{DescriptorType, ImageUsageFlags, ImageViewType};
use fastrand::Rng;
use hlsl_core::Slot;
use hlsl_core::interpret::{Format, Number};
use hlsl_core::reflect::{Count, Dimension, Image, Reflection, Resource, ResourceKind, Scalar, Type};

use crate::device::{Binding, Job, Memory, Sampler, Shape, Texture, Work, interpreted_format, texel_format};

/// The elements of a buffer, and the texels along a side of a 2D image.
const LENGTH: u32 = 1024;
const SIDE: u32 = 32;
/// Every made-up integer is below this, which is also the length of an array without one.
const INTEGERS: u32 = 8;

struct Maker {
    job: Job,
    random: Rng,
}

/// One workgroup's job. `None` if the shader uses what cannot be made up.
pub fn made_up(reflection: &Reflection, seed: u64) -> Option<Job> {
    let mut maker = Maker { job: Job::new(Vec::new(), Work::Dispatch([1; 3])), random: Rng::with_seed(seed) };
    for resource in reflection.resources.iter().filter(|resource| resource.used || resource.named) {
        maker.add(resource)?;
    }
    Some(maker.job)
}

impl Maker {
    fn add(&mut self, resource: &Resource) -> Option<()> {
        let (kind, memory) = match &resource.kind {
            ResourceKind::PushConstants(block) => {
                self.job.push_constants = self.bytes(&Type::Struct(block.ty.clone()), block.ty.size, 1);
                // Vulkan promises only 128 bytes of them.
                return (block.ty.size <= 128).then_some(());
            }
            ResourceKind::UniformBuffer(block) => {
                let bytes = self.bytes(&Type::Struct(block.ty.clone()), block.ty.size.next_multiple_of(16), 1);
                (DescriptorType::UNIFORM_BUFFER, Some(Memory::bytes(bytes)))
            }
            ResourceKind::StructuredBuffer { element, stride, .. } => {
                (DescriptorType::STORAGE_BUFFER, Some(Memory::bytes(self.bytes(element, *stride, LENGTH))))
            }
            ResourceKind::RawBuffer { .. } => (
                DescriptorType::STORAGE_BUFFER,
                Some(Memory::bytes(self.bytes(&Type::Scalar(Scalar::U32), 4, 4 * LENGTH))),
            ),
            ResourceKind::Sampler { combined: false, .. } => (DescriptorType::SAMPLER, None),
            ResourceKind::Image(image) => self.image(image).map(|(kind, memory)| (kind, Some(memory)))?,
            _ => return None,
        };
        let count = match resource.count {
            Count::One => 1,
            Count::Array(length) => length,
            Count::Unbounded => INTEGERS,
        };
        let compare = matches!(resource.kind, ResourceKind::Sampler { comparison: true, .. });
        // lavapipe blends texels of 32-bit floats exactly enough.
        let sampler =
            memory.is_none().then(|| Sampler { linear: self.random.bool(), wrap: self.random.bool(), compare });
        self.bind(resource.slot?, kind, memory, sampler, count)?;
        match resource.counter {
            Some(slot) => self.bind(slot, kind, Some(Memory::bytes((LENGTH / 2).to_le_bytes().into())), None, count),
            None => Some(()),
        }
    }

    /// All the elements of an array share one memory.
    fn bind(
        &mut self,
        slot: Slot,
        kind: DescriptorType,
        memory: Option<Memory>,
        sampler: Option<Sampler>,
        count: u32,
    ) -> Option<()> {
        if count > 64 || slot.set >= 8 || self.job.bindings.iter().any(|binding| binding.slot == slot) {
            return None;
        }
        let memories = Vec::from_iter(memory.map(|memory| self.job.add(memory))).repeat(count as usize);
        let samplers = Vec::from_iter(sampler).repeat(count as usize);
        self.job.bindings.push(Binding { slot, kind, memories, samplers });
        Some(())
    }

    fn image(&mut self, image: &Image) -> Option<(DescriptorType, Memory)> {
        let widest = match image.scalar {
            Scalar::U16 | Scalar::U32 => "Rgba32ui",
            Scalar::I16 | Scalar::I32 => "Rgba32i",
            _ => "Rgba32f",
        };
        let format =
            texel_format(if image.access.compared { "Depth" } else { image.format.as_deref().unwrap_or(widest) })?;
        if image.dimension == Dimension::Buffer {
            let kind =
                if image.storage { DescriptorType::STORAGE_TEXEL_BUFFER } else { DescriptorType::UNIFORM_TEXEL_BUFFER };
            let bytes = self.texels(interpreted_format(format), LENGTH as usize);
            return Some((kind, Memory { shape: Shape::Texels(format), bytes, addresses: Vec::new() }));
        }
        let (view, extent, layers) = match (image.dimension, image.arrayed) {
            _ if image.multisampled || image.combined => return None,
            (Dimension::D1, false) => (ImageViewType::TYPE_1D, [LENGTH, 1, 1], 1),
            (Dimension::D2, false) => (ImageViewType::TYPE_2D, [SIDE, SIDE, 1], 1),
            (Dimension::D2, true) => (ImageViewType::TYPE_2D_ARRAY, [SIDE, SIDE, 1], INTEGERS),
            (Dimension::D3, _) => (ImageViewType::TYPE_3D, [SIDE / 2; 3], 1),
            (Dimension::Cube, false) => (ImageViewType::CUBE, [SIDE / 4, SIDE / 4, 1], 6),
            _ => return None,
        };
        let (kind, usage) = if image.storage {
            (DescriptorType::STORAGE_IMAGE, ImageUsageFlags::STORAGE)
        } else {
            (DescriptorType::SAMPLED_IMAGE, ImageUsageFlags::SAMPLED)
        };
        let texture = Texture { view, format, usage, extent, layers, levels: 1, multisampled: false };
        let format = interpreted_format(format);
        let bytes = self.texels(format, texture.size() / format.size() as usize);
        Some((kind, Memory { shape: Shape::Image(texture), bytes, addresses: Vec::new() }))
    }

    fn texels(&mut self, format: Format, count: usize) -> Vec<u8> {
        let mut bytes = vec![0; count * format.size() as usize];
        let kind = format.load(&bytes)[0].kind();
        for texel in bytes.chunks_mut(format.size() as usize) {
            format.store(&[(); 4].map(|()| self.number(kind)), texel);
        }
        bytes
    }

    fn number(&mut self, kind: Scalar) -> Number {
        match kind {
            Scalar::F16 | Scalar::F32 | Scalar::F64 => Number::from(0.05 + 0.9 * self.random.f64()).convert(kind),
            Scalar::Bool => self.random.bool().into(),
            _ => Number::from(self.random.u32(1..INTEGERS)).convert(kind),
        }
    }

    fn bytes(&mut self, ty: &Type, stride: u32, count: u32) -> Vec<u8> {
        let mut bytes = vec![0; (stride * count) as usize];
        for element in bytes.chunks_mut(stride.max(1) as usize) {
            self.fill(ty, element);
        }
        bytes
    }

    fn fill(&mut self, ty: &Type, bytes: &mut [u8]) {
        let mut repeat = |part: &Type, count: u32, stride: u32| {
            for index in 0..count {
                self.fill(part, &mut bytes[(index * stride) as usize..]);
            }
        };
        match ty {
            &Type::Vector(scalar, length) => repeat(&Type::Scalar(scalar), length, scalar.size()),
            Type::Matrix(matrix) if matrix.row_major => {
                repeat(&Type::Vector(matrix.scalar, matrix.columns), matrix.rows, matrix.stride)
            }
            Type::Matrix(matrix) => repeat(&Type::Vector(matrix.scalar, matrix.rows), matrix.columns, matrix.stride),
            Type::Array { element, length, stride } => repeat(element, *length, *stride),
            Type::Struct(structure) => {
                for member in &structure.members {
                    self.fill(&member.ty, &mut bytes[member.offset as usize..]);
                }
            }
            &Type::Scalar(scalar) => {
                let size = scalar.size() as usize;
                bytes[..size].copy_from_slice(&self.number(scalar).to_bits().to_le_bytes()[..size]);
            }
            _ => {}
        }
    }
}
