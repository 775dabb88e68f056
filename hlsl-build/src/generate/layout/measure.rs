//! Sizes and alignments of reflected types, as Rust sees them.

use hlsl_core::reflect::{Struct, Type};

/// The size of its largest scalar.
pub(super) fn alignment(ty: &Type) -> u32 {
    match ty {
        Type::Scalar(scalar) | Type::Vector(scalar, _) => scalar.size(),
        Type::Matrix(matrix) => matrix.scalar.size(),
        Type::Enum(enumeration) => enumeration.scalar.size(),
        Type::Array { element, .. } => alignment(element),
        Type::Struct(inner) => struct_alignment(inner),
        _ => 1,
    }
}

/// The size of the largest scalar in its members.
pub(super) fn struct_alignment(ty: &Struct) -> u32 {
    ty.members.iter().map(|member| alignment(&member.ty)).max().unwrap_or(1)
}

/// The bytes that it takes with all of its padding.
pub(super) fn size(ty: &Type) -> u32 {
    match ty {
        Type::Vector(scalar, lanes) => scalar.size() * lanes,
        Type::Matrix(matrix) => matrix.stride * if matrix.row_major { matrix.rows } else { matrix.columns },
        Type::Array { length, stride, .. } => length.saturating_mul(*stride),
        Type::Struct(inner) => inner.size,
        _ => alignment(ty),
    }
}

/// `ty` as a vertex buffer holds it: without padding, and with matrices by rows, since a location is a row.
pub(in crate::generate) fn tightly_packed(ty: &Type) -> Type {
    let mut ty = ty.clone();
    match &mut ty {
        Type::Matrix(matrix) => {
            matrix.row_major = true;
            matrix.stride = matrix.columns * matrix.scalar.size();
        }
        Type::Array { element, stride, .. } => {
            **element = tightly_packed(element);
            *stride = size(element);
        }
        Type::Struct(inner) => {
            let mut end = 0_u32;
            for member in &mut inner.members {
                member.ty = tightly_packed(&member.ty);
                member.offset = end.next_multiple_of(alignment(&member.ty));
                member.size = size(&member.ty);
                end = member.offset + member.size;
            }
            inner.size = end.next_multiple_of(struct_alignment(inner));
        }
        _ => {}
    }
    ty
}
