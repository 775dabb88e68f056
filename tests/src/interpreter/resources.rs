//! A job's memories and descriptors, as the interpreter takes them.

use hlsl_core::Slot;
use hlsl_core::interpret::{self, Address, Compare, Data, ImageShape, Number, Resources};
use hlsl_core::reflect::{Reflection, Resource, ResourceKind};

use crate::device::{Binding, Job, Memory, Sampler, Shape, interpreted_format};

/// The samples of a multisampled test image.
const SAMPLES: u32 = 4;

/// The resources of one job.
pub struct Bound {
    pub resources: Resources,
    /// For each of the job's memories.
    memories: Vec<interpret::MemoryId>,
}

impl Bound {
    /// Binds the memories of `job` under the names that `stages` have for their slots.
    pub fn new(job: &Job, stages: &[&Reflection]) -> Self {
        let mut resources = Resources::default();
        let memories: Vec<_> = job.memories.iter().map(|memory| resources.add(convert(memory))).collect();
        for (memory, &id) in job.memories.iter().zip(&memories) {
            for &(offset, pointee) in &memory.addresses {
                resources.bytes_mut(id)[offset..offset + 8].copy_from_slice(&memories[pointee].address().to_le_bytes());
            }
        }
        let mut bound = Self { resources, memories };
        let mut names = Vec::new();
        for resource in stages.iter().flat_map(|stage| &stage.resources) {
            if !names.contains(&&resource.name) {
                names.push(&resource.name);
                bound.bind(resource, job);
            }
        }
        for constant in stages.iter().flat_map(|stage| &stage.spec_constants) {
            if let Some((_, bytes)) = job.specialization.iter().find(|(id, _)| *id == constant.id) {
                let bits = bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                bound.resources.set(&constant.name, Data::Number(Number::from_bits(constant.scalar, bits)));
            }
        }
        bound
    }

    fn bind(&mut self, resource: &Resource, job: &Job) {
        if matches!(resource.kind, ResourceKind::PushConstants(_)) {
            let memory = self.resources.add(interpret::Memory::buffer(job.push_constants.clone()));
            return self.resources.bind(&resource.name, memory.into());
        }
        let at = |slot: Option<Slot>| job.bindings.iter().find(|binding| Some(binding.slot) == slot);
        let Some(own) = at(resource.slot) else { return };
        for index in 0..own.memories.len().max(own.samplers.len()) {
            let memory = |binding: &Binding| binding.memories.get(index).map(|&memory| self.memories[memory]);
            let mut binding = interpret::Binding::default();
            binding.memory = memory(own);
            binding.counter = at(resource.counter).and_then(memory);
            binding.sampler = own.samplers.get(index).map(convert_sampler);
            self.resources.bind(array_name(&resource.name), binding);
        }
    }

    /// Replaces the bytes of the job's memories with those that the run has left.
    pub fn read_back(&self, job: &mut Job) {
        for (memory, &id) in job.memories.iter_mut().zip(&self.memories) {
            if !matches!(memory.shape, Shape::Image(texture) if texture.multisampled) {
                self.resources.bytes(id).clone_into(&mut memory.bytes);
            }
        }
    }
}

/// An option gives each element of an array a binding of its own. The interpreter takes them in order, under one name.
fn array_name(mut name: &str) -> &str {
    while let Some((array, _)) = name.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
        name = array;
    }
    name
}

fn convert(memory: &Memory) -> interpret::Memory {
    let bytes = memory.bytes.clone();
    match memory.shape {
        Shape::Buffer | Shape::Scene => interpret::Memory::buffer(bytes),
        Shape::Texels(format) => {
            let format = interpreted_format(format);
            let length = bytes.len() as u32 / format.size();
            interpret::Memory::image(bytes, ImageShape::new(format, [length, 1, 1]))
        }
        Shape::Image(texture) => {
            let mut shape = ImageShape::new(interpreted_format(texture.format), texture.extent);
            shape.layers = texture.layers;
            shape.levels = texture.levels;
            if !texture.multisampled {
                return interpret::Memory::image(bytes, shape);
            }
            shape.samples = SAMPLES;
            let first = &bytes[..shape.format.size() as usize];
            interpret::Memory::image(first.repeat(shape.texels_before(1) as usize), shape)
        }
    }
}

fn convert_sampler(sampler: &Sampler) -> interpret::Sampler {
    let filtered = if sampler.linear { interpret::Sampler::linear() } else { interpret::Sampler::nearest() };
    let addressed = filtered.address(if sampler.wrap { Address::Wrap } else { Address::Clamp });
    if sampler.compare { addressed.compare(Compare::Less) } else { addressed }
}
