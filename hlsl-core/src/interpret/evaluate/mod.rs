//! Walks the typed tree, with all the invocations of a batch in step.

mod access;
mod call;
mod conversion;
mod expression;
mod global;
mod interface;
mod numerics;
mod place;
mod resource;
mod shared;
mod statement;
mod texel;

pub use call::{Frame, Passed};
pub use global::Globals;
pub use interface::Instance;
pub use numerics::show;
pub use place::{Place, Root};
pub use statement::Turns;
pub use texel::TexelIndex;
