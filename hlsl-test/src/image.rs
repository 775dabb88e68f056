//! Textures, storage images and typed buffers.

use std::ops::{Index, IndexMut};

use bytemuck::Pod;
use hlsl_core::interpret::{Channel, Format, ImageShape, Memory};
use hlsl_core::reflect::Scalar;

/// A texel: a channel, or an array of up to four.
///
/// `f32`, `i32`, `u32`, `i64` and `u64` are themselves. `u8`, `i8`, `u16` and `i16` are normalised, unless
/// [`Image::channel`] says otherwise.
pub trait Texel: Pod {
    /// How a channel is stored.
    const CHANNEL: Channel;
    /// How many there are.
    const CHANNELS: u32;
}

macro_rules! texels {
    ($($ty:ty = $channel:expr;)*) => {$(
        impl Texel for $ty {
            const CHANNEL: Channel = $channel;
            const CHANNELS: u32 = 1;
        }

        impl<const N: usize> Texel for [$ty; N] {
            const CHANNEL: Channel = $channel;
            const CHANNELS: u32 = N as u32;
        }
    )*};
}

texels! {
    f32 = Channel::Plain(Scalar::F32);
    i32 = Channel::Plain(Scalar::I32);
    u32 = Channel::Plain(Scalar::U32);
    i64 = Channel::Plain(Scalar::I64);
    u64 = Channel::Plain(Scalar::U64);
    u8 = Channel::Unorm8;
    i8 = Channel::Snorm8;
    u16 = Channel::Unorm16;
    i16 = Channel::Snorm16;
}

/// An image's texels, with its shape. `image[(x, y)]` is a texel of its first level and layer.
///
/// ```
/// use hlsl_test::Image;
///
/// let ramp = Image::from_fn(2, 2, |x, y| (x + 2 * y) as f32).level([1.5]);
/// assert_eq!((ramp[(1, 1)], ramp.texels()), (3.0, &[0.0, 1.0, 2.0, 3.0, 1.5][..]));
///
/// let sky = Image::new(1, 1, [[0_u8, 0, 255, 255]; 6]).layers(6);
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Image<T> {
    shape: ImageShape,
    texels: Vec<T>,
}

impl<T: Texel> Image<T> {
    /// An image of these texels: row after row, and then slice after slice or layer after layer.
    /// A typed buffer or a 1D texture has the height 1.
    pub fn new(width: u32, height: u32, texels: impl IntoIterator<Item = T>) -> Self {
        let format = Format { channel: T::CHANNEL, channels: T::CHANNELS };
        Self { shape: ImageShape::new(format, [width, height, 1]), texels: texels.into_iter().collect() }
    }

    /// A 2D image with `texel(x, y)` at each place.
    pub fn from_fn(width: u32, height: u32, mut texel: impl FnMut(u32, u32) -> T) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self::new(width, height, places.map(|(x, y)| texel(x, y)))
    }

    /// A 2D image of zeros.
    pub fn zeroed(width: u32, height: u32) -> Self {
        Self::from_fn(width, height, |_, _| T::zeroed())
    }

    /// Says that its texels are so many slices of a 3D image.
    pub fn depth(mut self, slices: u32) -> Self {
        self.shape.size[2] = slices;
        self
    }

    /// Says that its texels are so many layers. A cube has six, in the order +x, −x, +y, −y, +z, −z.
    pub fn layers(mut self, layers: u32) -> Self {
        self.shape.layers = layers;
        self
    }

    /// Says that so many of its texels in a row are the samples of one.
    pub fn samples(mut self, samples: u32) -> Self {
        self.shape.samples = samples;
        self
    }

    /// Adds the next mip level, of all layers.
    pub fn level(mut self, texels: impl IntoIterator<Item = T>) -> Self {
        self.shape.levels += 1;
        self.texels.extend(texels);
        self
    }

    /// Says how its channels are stored, such as [`Channel::Srgb8`] for `u8`.
    pub fn channel(mut self, channel: Channel) -> Self {
        self.shape.format.channel = channel;
        self
    }

    /// All its texels, level after level.
    pub fn texels(&self) -> &[T] {
        &self.texels
    }

    /// The bytes of its texels, for a run to copy its writes back to.
    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.texels)
    }

    /// A copy of it for the interpreter.
    pub(crate) fn memory(&self) -> Memory {
        Memory::image(bytemuck::cast_slice(&self.texels).to_vec(), self.shape)
    }
}

impl<T> Image<T> {
    #[track_caller]
    fn position(&self, (x, y): (u32, u32)) -> usize {
        let [width, height, _] = self.shape.size;
        assert!(x < width && y < height, "an image of {width}×{height} has no texel ({x}, {y})");
        (y as usize * width as usize + x as usize) * self.shape.samples as usize
    }
}

impl<T> Index<(u32, u32)> for Image<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, place: (u32, u32)) -> &T {
        &self.texels[self.position(place)]
    }
}

impl<T> IndexMut<(u32, u32)> for Image<T> {
    #[track_caller]
    fn index_mut(&mut self, place: (u32, u32)) -> &mut T {
        let position = self.position(place);
        &mut self.texels[position]
    }
}
