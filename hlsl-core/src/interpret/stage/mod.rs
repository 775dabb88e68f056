//! Starts invocations: of a test, a function, or an entry point of each stage.

mod compute;
mod entry;
mod function;
mod geometry;
mod pixel;
mod raster;
mod signature;
mod vertex;

pub use geometry::Stream;

/// How lanes form quads. A lane's *place* in its quad is 0 to 3, row after row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quads {
    /// There are no derivatives. Quad operations take each four lanes.
    None,
    /// Each four lanes are one.
    Linear,
    /// Each square of two by two is one, in rows of this many lanes.
    Grid(usize),
    /// A lone invocation stands for its whole quad, so nothing changes across it.
    Alone,
}

impl Quads {
    /// The place of `lane` in its quad.
    pub fn place(self, lane: usize) -> usize {
        match self {
            Self::Grid(width) => lane / width % 2 * 2 + lane % 2,
            _ => lane % 4,
        }
    }

    /// The lane at `place` in the quad of `lane`.
    pub fn member(self, lane: usize, place: usize) -> usize {
        match self {
            Self::Grid(width) => (lane / width / 2 * 2 + place / 2) * width + lane % width / 2 * 2 + place % 2,
            Self::Alone => lane,
            Self::None | Self::Linear => lane / 4 * 4 + place,
        }
    }
}
