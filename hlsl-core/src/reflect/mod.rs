//! What a host program has to know about a module: its resources, their layouts, and its entry points.
//!
//! Everything that the source declares is listed; `used` says what the module's entry points reach.

mod alike;
mod declarations;
mod describe;
pub mod flat;
mod program;
mod tree;

pub use declarations::{Declarations, StructParameter};
pub(crate) use describe::{TypeDescriber, Usage, declarations, describe};
pub use program::{Binding, DescriptorType, Program, PushConstantRange, StageMask};
pub use tree::*;
