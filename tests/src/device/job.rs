//! One dispatch or draw, as plain data.

use ash::vk;
use hlsl_core::{Slot, Stage};

/// Shaders, the memory that they work on, and the command that starts them.
#[derive(Clone, Debug)]
pub struct Job {
    /// One compute shader, or the stages of one graphics pipeline.
    pub shaders: Vec<Shader>,
    /// The command.
    pub work: Work,
    /// Every buffer and image. A run replaces their bytes with the final ones.
    pub memories: Vec<Memory>,
    /// The descriptors.
    pub bindings: Vec<Binding>,
    /// The push constants of all stages.
    pub push_constants: Vec<u8>,
    /// The bytes of specialization constants, by id.
    pub specialization: Vec<(u32, Vec<u8>)>,
}

impl Job {
    /// A job that binds nothing yet.
    pub fn new(shaders: Vec<Shader>, work: Work) -> Self {
        Self {
            shaders,
            work,
            memories: Vec::new(),
            bindings: Vec::new(),
            push_constants: Vec::new(),
            specialization: Vec::new(),
        }
    }

    /// Adds a buffer or an image.
    pub fn add(&mut self, memory: Memory) -> MemoryId {
        self.memories.push(memory);
        self.memories.len() - 1
    }
}

/// An index into [`Job::memories`].
pub type MemoryId = usize;

/// One stage's code.
#[derive(Clone, Debug)]
pub struct Shader {
    /// The stage.
    pub stage: Stage,
    /// The module.
    pub words: Vec<u32>,
    /// The entry point's name in it.
    pub entry: String,
}

/// The command of a [`Job`].
#[derive(Clone, Debug)]
pub enum Work {
    /// So many compute workgroups.
    Dispatch([u32; 3]),
    /// One draw.
    Draw(Draw),
}

/// A draw without culling or blending. Clockwise is the front, as in Direct3D, and depth always passes.
#[derive(Clone, Debug, Default)]
pub struct Draw {
    /// How vertices form primitives.
    pub topology: vk::PrimitiveTopology,
    /// The vertices of a patch.
    pub control_points: u32,
    /// The vertices to draw.
    pub vertices: std::ops::Range<u32>,
    /// The instances to draw.
    pub instances: std::ops::Range<u32>,
    /// The workgroups of a mesh pipeline.
    pub groups: [u32; 3],
    /// The vertex inputs.
    pub attributes: Vec<Attribute>,
    /// The colour targets, by location.
    pub targets: Vec<MemoryId>,
    /// The input attachments, by index.
    pub input_attachments: Vec<MemoryId>,
    /// The depth buffer, whose size is the size of the picture.
    pub depth: MemoryId,
}

/// One location of vertex input.
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    /// The location.
    pub location: u32,
    /// Its format.
    pub format: vk::Format,
    /// The buffer.
    pub memory: MemoryId,
    /// Where it starts within a vertex.
    pub offset: u32,
    /// The bytes from one vertex to the next.
    pub stride: u32,
}

/// One binding of a descriptor set.
#[derive(Clone, Debug)]
pub struct Binding {
    /// Where it is.
    pub slot: Slot,
    /// The type of its descriptors.
    pub kind: vk::DescriptorType,
    /// The memory of each descriptor, if the type has any.
    pub memories: Vec<MemoryId>,
    /// The sampler of each descriptor, if the type has any.
    pub samplers: Vec<Sampler>,
}

/// A buffer or an image, with its contents.
#[derive(Clone, Debug)]
pub struct Memory {
    /// What it is.
    pub shape: Shape,
    /// For an image: level after level, and in each level layer after layer.
    pub bytes: Vec<u8>,
    /// Byte offsets at which the device address of another buffer is written before the run.
    pub addresses: Vec<(usize, MemoryId)>,
}

impl Memory {
    /// A plain buffer.
    pub fn bytes(bytes: Vec<u8>) -> Self {
        Self { shape: Shape::Buffer, bytes, addresses: Vec::new() }
    }
}

/// The kinds of [`Memory`].
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A plain buffer.
    Buffer,
    /// A buffer of texels.
    Texels(vk::Format),
    /// An image.
    Image(Texture),
    /// An acceleration structure, from floats: a 3×4 transform, a box's two corners, then three corners a triangle.
    /// Instance 0 holds the triangles and instance 1 the box. Their ids are 10 and 11, their hit groups 20 and 21.
    Scene,
}

/// The form of an image.
#[derive(Clone, Copy, Debug)]
pub struct Texture {
    /// How shaders see it.
    pub view: vk::ImageViewType,
    /// Its format.
    pub format: vk::Format,
    /// Its one use beside transfers.
    pub usage: vk::ImageUsageFlags,
    /// The size of its first level.
    pub extent: [u32; 3],
    /// Its layers; a cube has six.
    pub layers: u32,
    /// Its mip levels.
    pub levels: u32,
    /// Whether it has four samples a texel. It is then filled with its first texel, and not read back.
    pub multisampled: bool,
}

impl Texture {
    /// The extent of a level.
    pub fn level_extent(&self, level: u32) -> [u32; 3] {
        self.extent.map(|side| (side >> level).max(1))
    }

    /// The bytes of a level.
    pub fn level_size(&self, level: u32) -> usize {
        (self.level_extent(level).iter().product::<u32>() * self.layers * super::texel_size(self.format)) as usize
    }

    /// The bytes of all levels.
    pub fn size(&self) -> usize {
        (0..self.levels).map(|level| self.level_size(level)).sum()
    }
}

/// How a texture is sampled.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sampler {
    /// Whether it blends texels and levels.
    pub linear: bool,
    /// Whether coordinates wrap; otherwise they are clamped.
    pub wrap: bool,
    /// Whether it compares, passing where the reference is less than the texel.
    pub compare: bool,
}
