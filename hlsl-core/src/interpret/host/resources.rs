//! The buffers, images, samplers and constants that a shader is run with.

use super::{Data, Format, Sampler};

/// Memories, and the names under which a shader finds them. Names are those of reflection.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    pub(in crate::interpret) memories: Vec<Memory>,
    pub(in crate::interpret) bindings: Vec<(String, Binding)>,
    pub(in crate::interpret) values: Vec<(String, Data)>,
}

impl Resources {
    /// Adds a buffer or an image.
    pub fn add(&mut self, memory: Memory) -> MemoryId {
        self.memories.push(memory);
        MemoryId(self.memories.len() - 1)
    }

    /// Binds a resource. Naming it again binds the next element of an array, or of a descriptor heap.
    pub fn bind(&mut self, name: &str, binding: Binding) {
        self.bindings.push((name.to_owned(), binding));
    }

    /// Sets a uniform variable, a push-constant struct or a specialization constant.
    pub fn set(&mut self, name: &str, value: Data) {
        self.values.push((name.to_owned(), value));
    }

    /// A memory's contents.
    pub fn bytes(&self, memory: MemoryId) -> &[u8] {
        &self.memories[memory.0].bytes
    }

    /// A memory's contents, to change.
    pub fn bytes_mut(&mut self, memory: MemoryId) -> &mut [u8] {
        &mut self.memories[memory.0].bytes
    }
}

/// One of the memories of a [`Resources`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MemoryId(pub(in crate::interpret) usize);

impl MemoryId {
    /// The device address of its first byte, for buffer pointers.
    pub fn address(self) -> u64 {
        (self.0 as u64 + 1) << 32
    }
}

/// A buffer or an image, with its contents.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    pub(in crate::interpret) bytes: Vec<u8>,
    pub(in crate::interpret) image: Option<ImageShape>,
    pub(in crate::interpret) element_size: Option<u32>,
}

impl Memory {
    /// A constant, structured or raw buffer.
    pub fn buffer(bytes: Vec<u8>) -> Self {
        Self { bytes, ..Self::default() }
    }

    /// A buffer of elements of `element_size` bytes. A structured buffer whose stride does not suit that is an error.
    pub fn elements(bytes: Vec<u8>, element_size: u32) -> Self {
        Self { bytes, image: None, element_size: Some(element_size) }
    }

    /// An image or a typed buffer: level after level, then layers, slices, rows, texels and samples.
    pub fn image(bytes: Vec<u8>, shape: ImageShape) -> Self {
        Self { bytes, image: Some(shape), element_size: None }
    }
}

/// The form of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageShape {
    /// How its texels are stored.
    pub format: Format,
    /// The width, height and depth of its first level.
    pub size: [u32; 3],
    /// Its layers. A cube has six, in the order +x, −x, +y, −y, +z, −z.
    pub layers: u32,
    /// Its mip levels.
    pub levels: u32,
    /// The samples of a texel.
    pub samples: u32,
}

impl ImageShape {
    /// An image of one layer, one level and one sample.
    pub fn new(format: Format, size: [u32; 3]) -> Self {
        Self { format, size, layers: 1, levels: 1, samples: 1 }
    }

    /// The width, height and depth of a level.
    pub fn level_size(&self, level: u32) -> [u32; 3] {
        let [width, height, depth] = self.size;
        if level == 0 {
            return self.size;
        }
        let halved = |side: u32| side.checked_shr(level).unwrap_or(0).max(1);
        [halved(width), halved(height), halved(depth)]
    }

    /// How many texels lie before a level, each sample counted.
    pub fn texels_before(&self, level: u32) -> u64 {
        let mut texels: u64 = 0;
        let mut earlier = 0;
        while earlier < level {
            let factors = self.level_size(earlier).into_iter().chain([self.layers, self.samples]);
            texels = texels.saturating_add(factors.map(u64::from).fold(1, u64::saturating_mul));
            earlier += 1;
        }
        texels
    }
}

/// What one descriptor holds.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Binding {
    /// Its buffer or image.
    pub memory: Option<MemoryId>,
    /// A structured buffer's counter: a buffer of one `int`.
    pub counter: Option<MemoryId>,
    /// Its sampler. A combined image sampler has both.
    pub sampler: Option<Sampler>,
}

impl From<MemoryId> for Binding {
    fn from(memory: MemoryId) -> Self {
        Self { memory: Some(memory), ..Self::default() }
    }
}

impl From<Sampler> for Binding {
    fn from(sampler: Sampler) -> Self {
        Self { sampler: Some(sampler), ..Self::default() }
    }
}
