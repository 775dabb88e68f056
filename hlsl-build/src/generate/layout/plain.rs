//! Plain types: the ordinary Rust types that stored values convert from and to.

use std::fmt;

use hlsl_core::reflect::Scalar;

use super::math::MathType;

/// A type that a user's code works with, whatever arrangement its value is stored in.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::generate) enum Plain {
    /// A number or a `bool`, by its name.
    Primitive(&'static str),
    /// A generated struct or enum, by its path.
    Named(String),
    /// Another crate's vector or matrix.
    Math(MathType),
    /// An array, a vector, or a matrix's columns.
    Array { element: Box<Plain>, length: u32 },
}

impl Plain {
    /// The plain type of `scalar`.
    pub(super) fn scalar(scalar: Scalar) -> Self {
        Self::Primitive(plain_scalar(scalar))
    }

    /// `length` of these.
    pub(super) fn array(&self, length: u32) -> Self {
        Self::Array { element: Box::new(self.clone()), length }
    }
}

impl fmt::Display for Plain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Primitive(name) => f.write_str(name),
            Self::Named(path) => f.write_str(path),
            Self::Math(ty) => f.write_str(&ty.path),
            Self::Array { element, length } => write!(f, "[{element}; {length}]"),
        }
    }
}

/// The name of the plain type of `scalar`.
pub(in crate::generate) fn plain_scalar(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "bool",
        Scalar::I16 => "i16",
        Scalar::U16 => "u16",
        Scalar::I32 => "i32",
        Scalar::U32 => "u32",
        Scalar::I64 => "i64",
        Scalar::U64 => "u64",
        Scalar::F16 | Scalar::F32 => "f32",
        Scalar::F64 => "f64",
    }
}
