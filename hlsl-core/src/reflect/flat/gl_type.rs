//! OpenGL's enums for types.

use crate::reflect::{Dimension, Image, Matrix, Scalar, Type};

/// What glslang gives a type that GL does not have.
pub const NONE: u32 = 0;

/// The enum of a basic type, or of the element of an array of one.
pub fn of_type(ty: &Type) -> u32 {
    match ty {
        Type::Scalar(scalar) => of_vector(*scalar, 1),
        Type::Enum(enumeration) => of_vector(enumeration.scalar, 1),
        Type::Vector(scalar, length) => of_vector(*scalar, *length),
        Type::Matrix(matrix) => of_matrix(matrix),
        Type::Array { element, .. } => of_type(element),
        Type::Struct(_) => NONE,
    }
}

fn of_vector(scalar: Scalar, length: u32) -> u32 {
    // The enums of the vectors of 2, 3 and 4 follow each other.
    let (alone, pair) = match scalar {
        Scalar::Bool => (0x8b56, 0x8b57),
        Scalar::I16 => (0x8fe4, 0x8fe5),
        Scalar::U16 => (0x8ff0, 0x8ff1),
        Scalar::I32 => (0x1404, 0x8b53),
        Scalar::U32 => (0x1405, 0x8dc6),
        Scalar::I64 => (0x140e, 0x8fe9),
        Scalar::U64 => (0x140f, 0x8ff5),
        Scalar::F16 => (0x8ff8, 0x8ff9),
        Scalar::F32 => (0x1406, 0x8b50),
        Scalar::F64 => (0x140a, 0x8ffc),
    };
    if length < 2 { alone } else { pair + length - 2 }
}

/// An HLSL row is a GL column, so `float3x4` is `GL_FLOAT_MAT3x4`.
fn of_matrix(matrix: &Matrix) -> u32 {
    let (mat2, mat2x3) = match matrix.scalar {
        Scalar::F16 => (0x91c5, 0x91c8),
        Scalar::F32 => (0x8b5a, 0x8b65),
        Scalar::F64 => (0x8f46, 0x8f49),
        _ => return NONE,
    };
    const OBLONG: [(u32, u32); 6] = [(2, 3), (2, 4), (3, 2), (3, 4), (4, 2), (4, 3)];
    match (matrix.rows, matrix.columns) {
        (side @ 2..=4, columns) if columns == side => mat2 + side - 2,
        shape => OBLONG.iter().position(|&oblong| oblong == shape).map_or(NONE, |index| mat2x3 + index as u32),
    }
}

/// The enums of one shape of image.
struct Shape {
    /// The dimension, whether it is arrayed, and whether it is multisampled.
    key: (Dimension, bool, bool),
    /// The samplers of floats, of signed and of unsigned integers.
    samplers: [u32; 3],
    shadow: Option<u32>,
    /// The storage image of floats.
    image: u32,
}

/// From an `image…` enum to its `iimage…`, and from that to its `uimage…`.
const IMAGE_STEP: u32 = 11;

#[rustfmt::skip]
const SHAPES: &[Shape] = {
    use Dimension::{Buffer, Cube, D1, D2, D3};
    &[
        Shape { key: (D1, false, false),     samplers: [0x8b5d, 0x8dc9, 0x8dd1], shadow: Some(0x8b61), image: 0x904c },
        Shape { key: (D2, false, false),     samplers: [0x8b5e, 0x8dca, 0x8dd2], shadow: Some(0x8b62), image: 0x904d },
        Shape { key: (D3, false, false),     samplers: [0x8b5f, 0x8dcb, 0x8dd3], shadow: None,         image: 0x904e },
        Shape { key: (Cube, false, false),   samplers: [0x8b60, 0x8dcc, 0x8dd4], shadow: Some(0x8dc5), image: 0x9050 },
        Shape { key: (Buffer, false, false), samplers: [0x8dc2, 0x8dd0, 0x8dd8], shadow: None,         image: 0x9051 },
        Shape { key: (D1, true, false),      samplers: [0x8dc0, 0x8dce, 0x8dd6], shadow: Some(0x8dc3), image: 0x9052 },
        Shape { key: (D2, true, false),      samplers: [0x8dc1, 0x8dcf, 0x8dd7], shadow: Some(0x8dc4), image: 0x9053 },
        Shape { key: (Cube, true, false),    samplers: [0x900c, 0x900e, 0x900f], shadow: Some(0x900d), image: 0x9054 },
        Shape { key: (D2, false, true),      samplers: [0x9108, 0x9109, 0x910a], shadow: None,         image: 0x9055 },
        Shape { key: (D2, true, true),       samplers: [0x910b, 0x910c, 0x910d], shadow: None,         image: 0x9056 },
    ]
};

/// The enum of a texture or a typed buffer. One that is sampled with a comparison is a shadow sampler.
pub fn of_image(image: &Image) -> u32 {
    let key = (image.dimension, image.arrayed, image.multisampled);
    let Some(shape) = SHAPES.iter().find(|shape| shape.key == key) else { return NONE };
    let kind = match image.scalar {
        Scalar::F16 | Scalar::F32 | Scalar::F64 => 0,
        Scalar::I16 | Scalar::I32 | Scalar::I64 => 1,
        Scalar::Bool | Scalar::U16 | Scalar::U32 | Scalar::U64 => 2,
    };
    match shape.shadow {
        _ if image.storage => shape.image + IMAGE_STEP * kind,
        Some(shadow) if image.access.compared => shadow,
        _ => shape.samplers[kind as usize],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_keeps_its_hlsl_dimensions() {
        let matrix = |scalar, rows, columns| of_matrix(&Matrix { scalar, rows, columns, row_major: false, stride: 16 });
        assert_eq!(matrix(Scalar::F32, 3, 4), 0x8b68);
        assert_eq!(matrix(Scalar::F32, 4, 4), 0x8b5c);
        assert_eq!(matrix(Scalar::F64, 4, 3), 0x8f4e);
        assert_eq!(matrix(Scalar::F32, 1, 3), NONE);
        assert_eq!(matrix(Scalar::I32, 2, 2), NONE);
    }
}
