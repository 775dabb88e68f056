//! Values in all active lanes at once, and the arithmetic on them. Nothing here knows of variables or of control flow.

pub mod arithmetic;
pub mod cells;
pub mod convert;
pub mod lanes;
pub mod mark;
pub mod scalar;
mod value;

pub use value::Value;
