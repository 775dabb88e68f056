//! Merges the modules that run together into one pipeline layout, and finds where they clash.

use rustc_hash::FxHashMap;

use super::{Count, Dimension, Member, Reflection, Resource, ResourceKind, SpecConstant, Struct, Type};
use crate::collect::CollectVec;
use crate::sort;
use crate::{Code, Diagnostic, Label, Location, Slot, Stage};

/// A set of stages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct StageMask(u32);

impl StageMask {
    /// The stages of a module's entry points.
    pub(super) fn of(module: &Reflection) -> Self {
        module.entry_points.iter().fold(Self::default(), |stages, entry| stages | entry.stage.into())
    }

    /// The set as a `VkShaderStageFlags` value.
    pub fn bits(self) -> u32 {
        self.0
    }

    /// Whether `stage` is in the set.
    pub fn contains(self, stage: Stage) -> bool {
        self.0 & Self::from(stage).0 != 0
    }

    /// The stages in the set, the graphics ones in pipeline order.
    pub fn iter(self) -> impl Iterator<Item = Stage> {
        Stage::ALL.iter().copied().filter(move |&stage| self.contains(stage))
    }
}

impl From<Stage> for StageMask {
    fn from(stage: Stage) -> Self {
        Self(match stage {
            Stage::Vertex => 0x1,
            Stage::Hull => 0x2,
            Stage::Domain => 0x4,
            Stage::Geometry => 0x8,
            Stage::Pixel => 0x10,
            Stage::Compute => 0x20,
            Stage::Amplification => 0x40,
            Stage::Mesh => 0x80,
            Stage::RayGeneration => 0x100,
            Stage::AnyHit => 0x200,
            Stage::ClosestHit => 0x400,
            Stage::Miss => 0x800,
            Stage::Intersection => 0x1000,
            Stage::Callable => 0x2000,
        })
    }
}

impl std::ops::BitOr for StageMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// A `VkDescriptorType`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DescriptorType {
    /// A sampler.
    Sampler,
    /// A texture with its sampler.
    CombinedImageSampler,
    /// A read-only texture.
    SampledImage,
    /// A writable texture.
    StorageImage,
    /// A `Buffer<T>`.
    UniformTexelBuffer,
    /// An `RWBuffer<T>`.
    StorageTexelBuffer,
    /// A constant buffer.
    UniformBuffer,
    /// A structured or byte-address buffer, a `tbuffer` or a counter.
    StorageBuffer,
    /// A subpass input.
    InputAttachment,
    /// A ray-tracing acceleration structure.
    AccelerationStructure,
}

impl DescriptorType {
    /// The type of descriptor that a resource takes. Push constants and shader records take none.
    pub fn of(kind: &ResourceKind) -> Option<Self> {
        Some(match kind {
            ResourceKind::PushConstants(_) | ResourceKind::ShaderRecord(_) => return None,
            ResourceKind::UniformBuffer(_) => Self::UniformBuffer,
            ResourceKind::TextureBuffer(_) | ResourceKind::StructuredBuffer { .. } | ResourceKind::RawBuffer { .. } => {
                Self::StorageBuffer
            }
            ResourceKind::Image(image) => match (image.dimension, image.storage) {
                (Dimension::Subpass, _) => Self::InputAttachment,
                (Dimension::Buffer, false) => Self::UniformTexelBuffer,
                (Dimension::Buffer, true) => Self::StorageTexelBuffer,
                (_, true) => Self::StorageImage,
                _ if image.combined => Self::CombinedImageSampler,
                _ => Self::SampledImage,
            },
            ResourceKind::Sampler { combined: true, .. } => Self::CombinedImageSampler,
            ResourceKind::Sampler { .. } => Self::Sampler,
            ResourceKind::AccelerationStructure => Self::AccelerationStructure,
        })
    }

    /// Its name in the Vulkan specification's prose, such as `uniform buffer`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sampler => "sampler",
            Self::CombinedImageSampler => "combined image sampler",
            Self::SampledImage => "sampled image",
            Self::StorageImage => "storage image",
            Self::UniformTexelBuffer => "uniform texel buffer",
            Self::StorageTexelBuffer => "storage texel buffer",
            Self::UniformBuffer => "uniform buffer",
            Self::StorageBuffer => "storage buffer",
            Self::InputAttachment => "input attachment",
            Self::AccelerationStructure => "acceleration structure",
        }
    }

    /// The one type of descriptor that serves both, if there is one.
    fn shared_with(self, other: Self) -> Option<Self> {
        let combines = |ty| matches!(ty, Self::Sampler | Self::SampledImage | Self::CombinedImageSampler);
        if self == other {
            Some(self)
        } else {
            (combines(self) && combines(other)).then_some(Self::CombinedImageSampler)
        }
    }
}

/// One binding of a descriptor set layout.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Binding<'a> {
    /// Where it is.
    pub slot: Slot,
    /// The type of its descriptors.
    pub descriptor_type: DescriptorType,
    /// The most descriptors that a resource on it takes.
    pub count: Count,
    /// The stages that use it.
    pub stages: StageMask,
    /// The resources on it, or whose counter is, each with the stages of its module.
    pub resources: Vec<(&'a Resource, StageMask)>,
}

/// The push constants that some stages read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PushConstantRange {
    /// The stages. No stage is in two ranges.
    pub stages: StageMask,
    /// The first byte, a multiple of 4.
    pub offset: u32,
    /// The number of bytes, a multiple of 4.
    pub size: u32,
}

/// What a set of modules that run together asks of the host. Only what the modules use is listed.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Program<'a> {
    /// The stages of all the modules.
    pub stages: StageMask,
    /// The bindings, sorted by set and binding.
    pub bindings: Vec<Binding<'a>>,
    /// The push-constant ranges.
    pub push_constants: Vec<PushConstantRange>,
    /// The specialization constants, sorted by id.
    pub spec_constants: Vec<(&'a SpecConstant, StageMask)>,
}

impl<'a> Program<'a> {
    /// Merges the interfaces of `modules`. One module alone is checked against itself.
    ///
    /// # Errors
    /// One for each clash, showing both places: `binding-collision` where one binding needs two types of
    /// descriptor, and `stage-mismatch` where two modules disagree about a constant buffer or a constant id.
    pub fn merge(modules: impl IntoIterator<Item = &'a Reflection>) -> Result<Self, Vec<Diagnostic>> {
        let mut merger = Merger::default();
        for module in modules {
            merger.add(module);
        }
        let Merger { mut program, bindings, spec_constants, errors } = merger;
        program.bindings = bindings.into_values().collect_vec();
        sort::by_key(&mut program.bindings, |binding| binding.slot);
        program.spec_constants = spec_constants.into_values().map(|used| (used.constant, used.stages)).collect_vec();
        sort::by_key(&mut program.spec_constants, |(constant, _)| constant.id);
        if errors.is_empty() { Ok(program) } else { Err(errors) }
    }
}

#[derive(Default)]
struct Merger<'a> {
    program: Program<'a>,
    bindings: FxHashMap<Slot, Binding<'a>>,
    /// By their ids.
    spec_constants: FxHashMap<u32, UsedConstant<'a>>,
    errors: Vec<Diagnostic>,
}

/// A specialization constant, as the first module that uses its id declares it.
struct UsedConstant<'a> {
    constant: &'a SpecConstant,
    module: &'a Reflection,
    /// The stages of all the modules that use the id.
    stages: StageMask,
}

impl<'a> Merger<'a> {
    fn add(&mut self, module: &'a Reflection) {
        let stages = StageMask::of(module);
        self.program.stages = self.program.stages | stages;
        for resource in &module.resources {
            if resource.used
                && let Some(slot) = resource.slot
                && let Some(ty) = DescriptorType::of(&resource.kind)
            {
                self.check_contents(slot, resource, module);
                self.bind(slot, ty, resource, stages);
            }
            if resource.counter_used
                && let Some(slot) = resource.counter
            {
                self.bind(slot, DescriptorType::StorageBuffer, resource, stages);
            }
            if resource.used
                && let ResourceKind::PushConstants(block) = &resource.kind
            {
                self.add_push_constants(&block.ty, stages);
            }
        }
        for constant in module.spec_constants.iter().filter(|constant| constant.used) {
            self.add_spec_constant(constant, stages, module);
        }
    }

    fn bind(&mut self, slot: Slot, descriptor_type: DescriptorType, resource: &'a Resource, stages: StageMask) {
        let empty = Binding { slot, descriptor_type, count: resource.count, stages, resources: Vec::new() };
        let binding = self.bindings.entry(slot).or_insert(empty);
        let Some(shared) = binding.descriptor_type.shared_with(descriptor_type) else {
            let first = binding.resources[0].0;
            let message = format!("`{}` and `{}` are both on {}", first.name, resource.name, place(slot));
            let label = format!("`{}` is declared here", first.name);
            let mut error = clash(Code::BindingCollision, message, &resource.declared_at, &first.declared_at, label);
            let one = binding.descriptor_type.name();
            let other = descriptor_type.name();
            error.help.push(format!("a Vulkan binding has one descriptor type, and these need two: {one} and {other}"));
            return self.report(error);
        };
        binding.descriptor_type = shared;
        binding.stages = binding.stages | stages;
        binding.count = std::cmp::max_by_key(binding.count, resource.count, |count| match *count {
            Count::One => 0,
            Count::Array(length) => length,
            Count::Unbounded => u32::MAX,
        });
        binding.resources.push((resource, stages));
    }

    /// Direct3D gives each stage its own `b0`, and Vulkan gives all of them the same one.
    /// Two buffers that one source puts on one binding alias on purpose.
    fn check_contents(&mut self, slot: Slot, resource: &Resource, module: &Reflection) {
        let ResourceKind::UniformBuffer(block) = &resource.kind else { return };
        let Some(binding) = self.bindings.get(&slot) else { return };
        let differs = |first: &&Resource| match &first.kind {
            ResourceKind::UniformBuffer(other) => !agree(&block.ty.members, &other.ty.members),
            _ => false,
        };
        let is_alias = |first: &&Resource| {
            first.name != resource.name && module.resources.iter().any(|own| own.declared_at == first.declared_at)
        };
        let mut earlier = binding.resources.iter().map(|&(first, _)| first);
        let Some(first) = earlier.find(|first| differs(first) && !is_alias(first)) else { return };
        let message = format!("two stages expect different contents in the constant buffer on {}", place(slot));
        let label = format!("another stage reads it as this `{}`", first.name);
        let mut error = clash(Code::StageMismatch, message, &resource.declared_at, &first.declared_at, label);
        error.help.push("the stages of a pipeline share their bindings: give each buffer its own register".into());
        self.report(error);
    }

    fn add_push_constants(&mut self, block: &Struct, mut stages: StageMask) {
        let mut offset = block.members.iter().map(|member| member.offset).min().unwrap_or(0) / 4 * 4;
        let mut end = block.size.next_multiple_of(4);
        // Vulkan wants each stage in one range, and a push has to name every stage whose range it touches.
        let ranges = &mut self.program.push_constants;
        while let Some(index) = ranges.iter().position(|range| {
            range.stages.0 & stages.0 != 0 || (range.offset < end && offset < range.offset + range.size)
        }) {
            let range = ranges.remove(index);
            stages = stages | range.stages;
            offset = offset.min(range.offset);
            end = end.max(range.offset + range.size);
        }
        ranges.push(PushConstantRange { stages, offset, size: end - offset });
        sort::by_key(ranges, |range| range.offset);
    }

    fn add_spec_constant(&mut self, constant: &'a SpecConstant, stages: StageMask, module: &'a Reflection) {
        let used = self.spec_constants.entry(constant.id).or_insert(UsedConstant { constant, module, stages });
        used.stages = used.stages | stages;
        let first = used.constant;
        if first.scalar != constant.scalar
            && let Some(here) = module.entry_points.first()
            && let Some(there) = used.module.entry_points.first()
        {
            let message =
                format!("`{}` and `{}` have constant id {} but differ in type", first.name, constant.name, first.id);
            let label = format!("this entry point uses `{}`", first.name);
            self.report(clash(Code::StageMismatch, message, &here.location, &there.location, label));
        }
    }

    fn report(&mut self, error: Diagnostic) {
        if !self.errors.contains(&error) {
            self.errors.push(error);
        }
    }
}

/// Whether one list of members is laid out as the other, or as its beginning.
fn agree(one: &[Member], other: &[Member]) -> bool {
    one.iter().zip(other).all(|(a, b)| (a.offset, a.bits) == (b.offset, b.bits) && alike(&a.ty, &b.ty))
}

fn alike(one: &Type, other: &Type) -> bool {
    match (one, other) {
        (Type::Struct(a), Type::Struct(b)) => agree(&a.members, &b.members),
        (Type::Array { element: a, stride, .. }, Type::Array { element: b, stride: other_stride, .. }) => {
            stride == other_stride && alike(a, b)
        }
        _ => one == other,
    }
}

fn place(slot: Slot) -> String {
    format!("binding {} of set {}", slot.binding, slot.set)
}

fn clash(code: Code, message: String, here: &Location, there: &Location, label: String) -> Diagnostic {
    let mut error = Diagnostic::new(code, message, Some(here.clone()));
    error.labels.push(Label { location: there.clone(), message: label });
    error
}
