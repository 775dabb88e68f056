//! How texels are stored.

use super::Number;
use crate::interpret::values::scalar;
use crate::reflect::Scalar;

/// The format of an image or a typed buffer: one to four channels of one kind, in the order red, green, blue, alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    /// How each is stored.
    pub channel: Channel,
    /// How many there are.
    pub channels: u32,
}

/// How one channel of a texel is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Channel {
    /// As this scalar.
    Plain(Scalar),
    /// As an unsigned byte.
    Uint8,
    /// As a signed byte.
    Sint8,
    /// 0 to 1, in a byte.
    Unorm8,
    /// −1 to 1, in a byte.
    Snorm8,
    /// 0 to 1, in two bytes.
    Unorm16,
    /// −1 to 1, in two bytes.
    Snorm16,
    /// 0 to 1, in a byte, on the sRGB curve. Alpha is linear.
    Srgb8,
}

const ALPHA: usize = 3;

impl Channel {
    /// Its size in bytes.
    pub fn size(self) -> u32 {
        match self {
            Self::Plain(kind) => kind.size(),
            Self::Uint8 | Self::Sint8 | Self::Unorm8 | Self::Snorm8 | Self::Srgb8 => 1,
            Self::Unorm16 | Self::Snorm16 => 2,
        }
    }

    /// The type of what is read from it.
    pub(in crate::interpret) fn kind(self) -> Scalar {
        match self {
            Self::Plain(kind) => kind,
            Self::Uint8 => Scalar::U32,
            Self::Sint8 => Scalar::I32,
            _ => Scalar::F32,
        }
    }

    fn decode(self, stored: u64) -> u64 {
        let real = match self {
            Self::Plain(kind) => return scalar::from_stored(kind, stored),
            Self::Uint8 => return stored,
            Self::Sint8 => return stored as i8 as u64,
            Self::Unorm8 => stored as f64 / 255.0,
            Self::Snorm8 => (f64::from(stored as i8) / 127.0).max(-1.0),
            Self::Unorm16 => stored as f64 / 65535.0,
            Self::Snorm16 => (f64::from(stored as i16) / 32767.0).max(-1.0),
            Self::Srgb8 => match stored as f64 / 255.0 {
                dark @ ..=0.04045 => dark / 12.92,
                light => ((light + 0.055) / 1.055).powf(2.4),
            },
        };
        scalar::from_real(Scalar::F32, real)
    }

    fn encode(self, bits: u64) -> u64 {
        let real = || scalar::to_real(Scalar::F32, bits);
        let scaled = match self {
            Self::Plain(_) => return bits,
            Self::Uint8 => return bits.min(255),
            Self::Sint8 => return (bits as i64).clamp(-128, 127) as u64,
            Self::Unorm8 => real().clamp(0.0, 1.0) * 255.0,
            Self::Snorm8 => real().clamp(-1.0, 1.0) * 127.0,
            Self::Unorm16 => real().clamp(0.0, 1.0) * 65535.0,
            Self::Snorm16 => real().clamp(-1.0, 1.0) * 32767.0,
            Self::Srgb8 => match real().clamp(0.0, 1.0) {
                dark @ ..=0.003_130_8 => dark * 12.92 * 255.0,
                light => (1.055 * light.powf(1.0 / 2.4) - 0.055) * 255.0,
            },
        };
        scaled.round_ties_even() as i64 as u64
    }
}

impl Format {
    /// The size of a texel in bytes.
    pub fn size(self) -> u32 {
        self.channel.size() * self.channels
    }

    /// The channels of the texel at the start of `bytes`.
    ///
    /// # Panics
    /// If `bytes` is shorter than a texel.
    pub fn load(self, bytes: &[u8]) -> Vec<Number> {
        let channels = self.read(bytes, 0).into_iter().take(self.channels as usize);
        channels.map(|bits| Number { kind: self.channel.kind(), bits }).collect()
    }

    /// Stores `numbers` as the texel at the start of `bytes`. Missing channels become zero.
    ///
    /// # Panics
    /// If `bytes` is shorter than a texel.
    pub fn store(self, numbers: &[Number], bytes: &mut [u8]) {
        let mut texel = [0; 4];
        for (bits, number) in texel.iter_mut().zip(numbers) {
            *bits = number.convert(self.channel.kind()).bits;
        }
        self.write(&texel, bytes, 0);
    }

    /// The texel at byte `start`, in the channel's kind. Missing colours are 0, and a missing alpha is 1.
    pub(in crate::interpret) fn read(self, bytes: &[u8], start: usize) -> [u64; 4] {
        let size = self.channel.size() as usize;
        let mut texel = [0; 4];
        let mut index = 0;
        while index < self.channels as usize {
            texel[index] = self.channel_at(index).decode(scalar::read(bytes, start + index * size, size));
            index += 1;
        }
        if index <= ALPHA {
            texel[ALPHA] = scalar::convert(Scalar::U32, self.channel.kind(), 1);
        }
        texel
    }

    /// The reverse of [`read`](Self::read).
    pub(in crate::interpret) fn write(self, texel: &[u64; 4], bytes: &mut [u8], start: usize) {
        let size = self.channel.size() as usize;
        let mut index = 0;
        while index < self.channels as usize {
            scalar::write(bytes, start + index * size, size, self.channel_at(index).encode(texel[index]));
            index += 1;
        }
    }

    #[inline(always)]
    fn channel_at(self, index: usize) -> Channel {
        if index == ALPHA && matches!(self.channel, Channel::Srgb8) { Channel::Unorm8 } else { self.channel }
    }
}
