//! The types of numeric literals. Before HLSL 202x, one without a suffix has a type of its own, which adapts to its use.

use crate::syntax::ast::{FloatSuffix, IntSuffix};
use crate::types::Scalar;
use crate::{Dialect, Options};

/// The type of an integer literal.
pub fn integer_type(value: u64, suffix: IntSuffix, is_decimal: bool, dialect: Dialect) -> Scalar {
    let fits_uint = value <= u32::MAX as u64;
    match suffix {
        IntSuffix::None if dialect != Dialect::Hlsl202x => Scalar::LiteralInt,
        IntSuffix::None if i32::try_from(value).is_ok() => Scalar::I32,
        IntSuffix::None if fits_uint && !is_decimal => Scalar::U32,
        IntSuffix::L if dialect == Dialect::Legacy && fits_uint => Scalar::LiteralInt,
        IntSuffix::Ul if dialect == Dialect::Legacy && fits_uint => Scalar::U32,
        IntSuffix::None | IntSuffix::L if i64::try_from(value).is_ok() => Scalar::I64,
        IntSuffix::U if fits_uint => Scalar::U32,
        _ => Scalar::U64,
    }
}

/// The type of a floating-point literal.
pub fn float_type(suffix: FloatSuffix, options: &Options) -> Scalar {
    match suffix {
        FloatSuffix::None if options.dialect != Dialect::Hlsl202x => Scalar::LiteralFloat,
        FloatSuffix::None | FloatSuffix::F => Scalar::F32,
        FloatSuffix::H if options.enable_16bit_types => Scalar::F16,
        FloatSuffix::H => Scalar::Half,
        FloatSuffix::L => Scalar::F64,
    }
}
