//! What a caller gives the interpreter and gets back: plain data, with no part of the typed tree in it.

mod data;
mod format;
mod number;
mod resources;
mod sampler;
mod settings;
mod varyings;

pub use data::{Argument, Data};
pub use format::{Channel, Format};
pub use number::Number;
pub use resources::{Binding, ImageShape, Memory, MemoryId, Resources};
pub use sampler::{Address, Compare, Filter, Sampler};
pub use settings::{Check, Settings};
pub use varyings::{Draw, Picture, Primitives, Semantic, Topology, Varyings};
