//! The vectors and matrices of other crates that a field can be.

use hlsl_core::reflect::Scalar;

use super::plain_scalar;
use crate::Math;

/// A type of another crate's that has the bytes of a vector, or of a matrix by columns.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::generate) struct MathType {
    pub(super) path: String,
    /// The greatest alignment that it has on any processor.
    pub(super) align: u32,
    /// Whether it is one of glam's matrices, which are not `From` their arrays.
    is_glam_matrix: bool,
}

impl MathType {
    /// The type that `math` has for a vector.
    pub(super) fn vector(math: Math, scalar: Scalar, lanes: u32) -> Option<Self> {
        if !(2..=4).contains(&lanes) || matches!(scalar, Scalar::Bool | Scalar::F16) {
            return None;
        }
        let path = match math {
            Math::Arrays => return None,
            Math::Glam => format!("::glam::{}Vec{lanes}", glam_prefix(scalar)),
            Math::Mint => format!("::mint::Vector{lanes}<{}>", plain_scalar(scalar)),
        };
        let is_simd = math == Math::Glam && scalar == Scalar::F32 && lanes == 4;
        Some(Self { path, align: if is_simd { 16 } else { scalar.size() }, is_glam_matrix: false })
    }

    /// The type that `math` has for a matrix whose columns have no padding.
    pub(super) fn matrix(math: Math, scalar: Scalar, rows: u32, columns: u32) -> Option<Self> {
        if rows < 2 || columns < 2 || matches!(scalar, Scalar::Bool | Scalar::F16) {
            return None;
        }
        match math {
            Math::Glam if rows == columns && matches!(scalar, Scalar::F32 | Scalar::F64) => {
                let is_simd = scalar == Scalar::F32 && rows != 3;
                let path = format!("::glam::{}Mat{rows}", glam_prefix(scalar));
                Some(Self { path, align: if is_simd { 16 } else { scalar.size() }, is_glam_matrix: true })
            }
            Math::Mint => {
                let path = mint_matrix(plain_scalar(scalar), rows, columns);
                Some(Self { path, align: scalar.size(), is_glam_matrix: false })
            }
            Math::Glam | Math::Arrays => None,
        }
    }

    /// glam's `float3x3` whose columns are padded to 16 bytes, the last one too.
    pub(super) fn padded_glam_matrix() -> Self {
        Self { path: "::glam::Mat3A".to_owned(), align: 16, is_glam_matrix: true }
    }

    /// An expression of this type, given one of its arrays.
    pub(in crate::generate) fn expression(&self, arrays: &str) -> String {
        let path = &self.path;
        if self.is_glam_matrix {
            format!("{path}::from_cols_array_2d(&{arrays})")
        } else {
            format!("<{path} as ::core::convert::From<_>>::from({arrays})")
        }
    }
}

/// The path of mint's matrix that is stored by columns.
pub(super) fn mint_matrix(primitive: &str, rows: u32, columns: u32) -> String {
    let shape = if rows == columns { rows.to_string() } else { format!("{rows}x{columns}") };
    format!("::mint::ColumnMatrix{shape}<{primitive}>")
}

fn glam_prefix(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Bool => "B",
        Scalar::I16 => "I16",
        Scalar::U16 => "U16",
        Scalar::I32 => "I",
        Scalar::U32 => "U",
        Scalar::I64 => "I64",
        Scalar::U64 => "U64",
        Scalar::F16 | Scalar::F32 => "",
        Scalar::F64 => "D",
    }
}
