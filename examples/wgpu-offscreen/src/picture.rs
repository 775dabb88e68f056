//! Pictures in memory and as PNG.

use std::io::Cursor;

use crate::Result;

/// 8-bit RGB, row after row.
pub struct Picture {
    pub size: [u32; 2],
    pub pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// Reads what [`Picture::to_png`] wrote.
    pub fn from_png(file: &[u8]) -> Result<Self> {
        let mut reader = png::Decoder::new(Cursor::new(file)).read_info()?;
        let size @ [width, height] = reader.info().size().into();
        let mut pixels = vec![[0; 3]; (width * height) as usize];
        reader.next_frame(pixels.as_flattened_mut())?;
        Ok(Self { size, pixels })
    }

    /// The bytes of a PNG file.
    pub fn to_png(&self) -> Result<Vec<u8>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(self.pixels.as_flattened())?;
        Ok(file)
    }

    /// The share of pixels in which a channel is more than `tolerance` away from `other`'s.
    pub fn share_that_differs(&self, other: &Self, tolerance: u8) -> f32 {
        assert_eq!(self.size, other.size);
        let differs = |(one, other): &(&[u8; 3], &[u8; 3])| (0..3).any(|at| one[at].abs_diff(other[at]) > tolerance);
        self.pixels.iter().zip(&other.pixels).filter(differs).count() as f32 / self.pixels.len() as f32
    }
}
