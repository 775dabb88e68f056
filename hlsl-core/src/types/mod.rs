//! HLSL's types, interned. They carry no offsets: `layout` works those out.

mod names;
mod object;
mod scalar;

pub use names::{BuiltinType, builtin_type, vk_type};
pub use object::{BufferKind, ImageKind, Object};
pub use scalar::{Scalar, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TypeId(u32);
