//! One buffer, image or `groupshared` variable, and addresses in it.

use super::clock::Scope;
use super::history::History;
use crate::interpret::values::mark::Mark;
use crate::interpret::{ImageShape, Memory};

/// A region's number in the high half, and a byte in it in the low half. Buffer pointers have this form too.
pub type Address = u64;

/// The address or the offset of a lane whose index was out of bounds, where that is no fault. Adding to it saturates.
pub const NOWHERE: u64 = u64::MAX;

/// The address of a region's first byte. Region 0 is empty, so that a null pointer leads nowhere.
pub fn start_of(region: usize) -> Address {
    (region as u64) << 32
}

/// The number of an address's region.
#[inline(always)]
pub fn region_of(address: Address) -> usize {
    (address >> 32) as usize
}

/// The byte of an address within its region.
#[inline(always)]
pub fn offset_of(address: Address) -> usize {
    address as u32 as usize
}

/// The bytes of one memory, with what the checks keep about them.
pub struct Region {
    pub name: String,
    pub bytes: Vec<u8>,
    pub image: Option<ImageShape>,
    pub scope: Scope,
    /// The bytes that are told apart by `marks` and `history`: the smallest scalar, or a texel.
    pub unit: usize,
    /// The bytes of an element, where messages can name elements.
    pub stride: Option<usize>,
    /// One for each unit of `groupshared` memory. Nothing undefined may be written to other memory.
    pub marks: Vec<Mark>,
    /// `None` where there can be no race.
    pub history: Option<History>,
}

impl Region {
    /// A region whose races are not looked for yet. `unit` is the size of the smallest scalar type.
    pub fn new(name: String, memory: Memory, scope: Scope, unit: usize) -> Self {
        let unit = memory.image.map_or(unit, |image| image.format.size() as usize);
        let Memory { bytes, image, .. } = memory;
        Self { name, bytes, image, scope, unit, stride: None, marks: Vec::new(), history: None }
    }

    /// How many units it has, a partial last one included.
    pub fn units(&self) -> usize {
        self.bytes.len().div_ceil(self.unit)
    }

    /// Starts to look for races, and forgets earlier accesses.
    pub fn watch(&mut self, is_coherent: bool) {
        self.history = Some(History::new(self.units(), self.scope, is_coherent));
    }

    /// For messages: "`sums[3]`".
    pub fn describe(&self, offset: usize) -> String {
        let name = &self.name;
        if let Some(image) = self.image {
            let texel = offset / self.unit / image.samples as usize;
            let [width, height, _] = image.size.map(|side| side as usize);
            return match (texel % width, texel / width % height, texel / (width * height)) {
                (x, 0, 0) if height == 1 => format!("texel {x} of `{name}`"),
                (x, y, 0) => format!("texel ({x}, {y}) of `{name}`"),
                (x, y, z) => format!("texel ({x}, {y}, {z}) of `{name}`"),
            };
        }
        match self.stride {
            Some(stride) => format!("`{name}[{}]`", offset / stride),
            None if self.bytes.len() <= 4 => format!("`{name}`"),
            None => format!("byte {offset} of `{name}`"),
        }
    }
}
