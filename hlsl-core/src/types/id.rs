//! What a [`TypeId`] says by itself. The ids of scalars, vectors and matrices are computed, so they need no table.

use super::{Scalar, Shape, Type, TypeId};

/// The ids below this one are those of scalars, vectors and matrices.
pub const NUMERIC_TYPES: u32 = Scalar::ALL.len() as u32 * Shape::COUNT;

/// The scalar and the shape of each numeric type.
const NUMERICS: &[(Scalar, Shape); NUMERIC_TYPES as usize] = &{
    let mut all = [(Scalar::Bool, Shape::Scalar); NUMERIC_TYPES as usize];
    let mut id = 0;
    while id < NUMERIC_TYPES {
        all[id as usize] = (Scalar::ALL[(id / Shape::COUNT) as usize], Shape::from_index(id % Shape::COUNT));
        id += 1;
    }
    all
};

/// The same, as types.
pub const NUMERIC_FORMS: &[Type; NUMERIC_TYPES as usize] = &{
    let mut all = [Type::Error; NUMERIC_TYPES as usize];
    let mut id = 0;
    while id < all.len() {
        all[id] = Type::Numeric(NUMERICS[id].0, NUMERICS[id].1);
        id += 1;
    }
    all
};

impl TypeId {
    pub const ERROR: Self = Self(NUMERIC_TYPES);
    pub const VOID: Self = Self(NUMERIC_TYPES + 1);
    pub const STRING: Self = Self(NUMERIC_TYPES + 2);
    pub const BOOL: Self = Self::scalar(Scalar::Bool);
    pub const INT: Self = Self::scalar(Scalar::I32);
    pub const UINT: Self = Self::scalar(Scalar::U32);
    pub const UINT64: Self = Self::scalar(Scalar::U64);
    pub const FLOAT: Self = Self::scalar(Scalar::F32);

    /// A scalar, a vector or a matrix.
    pub const fn new(scalar: Scalar, shape: Shape) -> Self {
        Self(scalar as u32 * Shape::COUNT + shape.index())
    }

    /// A single scalar.
    pub const fn scalar(scalar: Scalar) -> Self {
        Self(scalar as u32 * Shape::COUNT)
    }

    /// A scalar for one lane, else a vector.
    pub fn lanes(scalar: Scalar, lanes: u32) -> Self {
        Self::new(scalar, Shape::of_lanes(lanes))
    }

    /// Whether it is a scalar, a vector or a matrix.
    #[inline(always)]
    pub fn is_numeric(self) -> bool {
        self.0 < NUMERIC_TYPES
    }

    /// Whether it stands for a type that has been reported as wrong.
    #[inline(always)]
    pub fn is_error(self) -> bool {
        self.0 == NUMERIC_TYPES
    }

    /// The scalar and the shape of a numeric type.
    #[inline(always)]
    pub fn numeric(self) -> Option<(Scalar, Shape)> {
        if self.0 < NUMERIC_TYPES { Some(NUMERICS[self.0 as usize]) } else { None }
    }

    /// The same shape of another scalar. Other types stay as they are.
    pub fn with_scalar(self, scalar: Scalar) -> Self {
        if self.is_numeric() { Self(scalar as u32 * Shape::COUNT + self.0 % Shape::COUNT) } else { self }
    }

    /// The type that a literal takes when nothing gives it one.
    pub fn concrete(self) -> Self {
        self.numeric().map_or(self, |(scalar, _)| self.with_scalar(scalar.concrete()))
    }
}
