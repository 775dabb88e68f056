//! Value noise for shaders: `#include <noise/fractal.hlsli>`.

/// The types and constants of the headers.
pub mod shaders {
    include!(concat!(env!("OUT_DIR"), "/shaders.rs"));
}

use shaders::fractal::{MAX_OCTAVES, Octave};

/// Octaves that each have twice the frequency and half the amplitude of the one before.
pub fn halving_octaves(frequency: f32) -> Vec<Octave> {
    let octave = |index| Octave { frequency: frequency * 2_f32.powi(index), amplitude: 0.5_f32.powi(index + 1) };
    (0..MAX_OCTAVES).map(octave).collect()
}
