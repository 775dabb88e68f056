//! Scalar types, and the shapes that make vectors and matrices of them.

/// In the order of the usual arithmetic conversions: of two operands, the later one gives the result's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Scalar {
    Bool,
    /// An unsuffixed integer literal, which takes its neighbour's type.
    LiteralInt,
    MinI12,
    MinI16,
    MinU16,
    /// With 16-bit types, the `min` types are 16 bits wide, and overloads can still tell them apart.
    NarrowMinI12,
    NarrowMinI16,
    I16,
    NarrowMinU16,
    U16,
    I32,
    /// `int8_t4_packed`: a `uint` that overloads can tell apart.
    PackedI8,
    PackedU8,
    U32,
    I64,
    U64,
    /// An unsuffixed floating-point literal.
    LiteralFloat,
    MinF10,
    MinF16,
    NarrowMinF10,
    NarrowMinF16,
    F16,
    /// `half` without 16-bit types: a `float` that overloads can tell apart.
    Half,
    F32,
    F64,
}

impl Scalar {
    /// Every scalar, at the index of its discriminant.
    pub const ALL: [Self; 25] = [
        Self::Bool,
        Self::LiteralInt,
        Self::MinI12,
        Self::MinI16,
        Self::MinU16,
        Self::NarrowMinI12,
        Self::NarrowMinI16,
        Self::I16,
        Self::NarrowMinU16,
        Self::U16,
        Self::I32,
        Self::PackedI8,
        Self::PackedU8,
        Self::U32,
        Self::I64,
        Self::U64,
        Self::LiteralFloat,
        Self::MinF10,
        Self::MinF16,
        Self::NarrowMinF10,
        Self::NarrowMinF16,
        Self::F16,
        Self::Half,
        Self::F32,
        Self::F64,
    ];

    /// Its name in the source.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::LiteralInt | Self::I32 => "int",
            Self::MinI12 | Self::NarrowMinI12 => "min12int",
            Self::MinI16 | Self::NarrowMinI16 => "min16int",
            Self::MinU16 | Self::NarrowMinU16 => "min16uint",
            Self::PackedI8 => "int8_t4_packed",
            Self::PackedU8 => "uint8_t4_packed",
            Self::I16 => "int16_t",
            Self::U16 => "uint16_t",
            Self::U32 => "uint",
            Self::I64 => "int64_t",
            Self::U64 => "uint64_t",
            Self::LiteralFloat | Self::F32 => "float",
            Self::MinF10 | Self::NarrowMinF10 => "min10float",
            Self::MinF16 | Self::NarrowMinF16 => "min16float",
            Self::F16 | Self::Half => "half",
            Self::F64 => "double",
        }
    }

    /// Whether it is floating-point, of any width.
    pub fn is_float(self) -> bool {
        self as u8 >= Self::LiteralFloat as u8
    }

    /// Whether it is `bool`.
    pub fn is_bool(self) -> bool {
        matches!(self, Self::Bool)
    }

    /// Whether it is an integer, which `bool` is not.
    pub fn is_integer(self) -> bool {
        !self.is_bool() && !self.is_float()
    }

    /// Whether it is a signed integer.
    pub fn is_signed(self) -> bool {
        use Scalar::*;
        matches!(self, LiteralInt | MinI12 | MinI16 | NarrowMinI12 | NarrowMinI16 | I16 | I32 | I64)
    }

    /// Whether it is that of a literal without a suffix.
    pub fn is_literal(self) -> bool {
        matches!(self, Self::LiteralInt | Self::LiteralFloat)
    }

    /// The width at which constants are folded. Literals keep all their digits until they take a type.
    pub fn bits(self) -> u32 {
        match self {
            Self::I16 | Self::U16 | Self::F16 => 16,
            Self::NarrowMinI12 | Self::NarrowMinI16 | Self::NarrowMinU16 | Self::NarrowMinF10 | Self::NarrowMinF16 => {
                16
            }
            Self::I64 | Self::U64 | Self::F64 | Self::LiteralInt | Self::LiteralFloat => 64,
            _ => 32,
        }
    }

    /// The type that a literal takes when nothing gives it one.
    pub fn concrete(self) -> Self {
        match self {
            Self::LiteralInt => Self::I32,
            Self::LiteralFloat => Self::F32,
            _ => self,
        }
    }

    /// The type that holds it in a module.
    pub fn machine(self) -> Self {
        match self {
            Self::LiteralInt | Self::MinI12 | Self::MinI16 => Self::I32,
            Self::MinU16 | Self::PackedI8 | Self::PackedU8 => Self::U32,
            Self::LiteralFloat | Self::MinF10 | Self::MinF16 | Self::Half => Self::F32,
            Self::NarrowMinI12 | Self::NarrowMinI16 => Self::I16,
            Self::NarrowMinU16 => Self::U16,
            Self::NarrowMinF10 | Self::NarrowMinF16 => Self::F16,
            _ => self,
        }
    }

    /// The type that holds it in a buffer or a stage interface.
    pub fn stored(self) -> Self {
        if self.is_bool() { Self::U32 } else { self.machine() }
    }

    /// Its size in a buffer.
    pub fn bytes(self) -> u32 {
        self.stored().bits() / 8
    }

    /// The unsigned integer of the same width.
    pub fn unsigned(self) -> Self {
        match self.bytes() {
            2 => Self::U16,
            8 => Self::U64,
            _ => Self::U32,
        }
    }

    /// The signed integer of the same width.
    pub fn signed(self) -> Self {
        match self.bytes() {
            2 => Self::I16,
            8 => Self::I64,
            _ => Self::I32,
        }
    }

    /// The type in which an operator works on these two.
    pub fn common(self, other: Self) -> Self {
        let (low, high) = if (self as u8) < other as u8 { (self, other) } else { (other, self) };
        match (low, high) {
            (Self::LiteralInt | Self::LiteralFloat, Self::LiteralFloat) | (Self::LiteralInt, Self::LiteralInt) => high,
            (_, Self::LiteralFloat | Self::LiteralInt) => high.concrete(),
            _ => high,
        }
    }
}

/// How many scalars a numeric type has, and in what arrangement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Scalar,
    Vector(u8),
    /// Rows and columns.
    Matrix(u8, u8),
}

impl Shape {
    /// A scalar, four vectors and sixteen matrices.
    pub const COUNT: u32 = 21;

    /// A scalar for one lane, else a vector.
    pub fn of_lanes(lanes: u32) -> Self {
        if lanes == 1 { Self::Scalar } else { Self::Vector(lanes as u8) }
    }

    /// The number of scalars.
    pub fn len(self) -> u32 {
        match self {
            Self::Scalar => 1,
            Self::Vector(lanes) => lanes as u32,
            Self::Matrix(rows, columns) => rows as u32 * columns as u32,
        }
    }

    /// The rows and columns of a matrix that has several of each. Other matrices are held as vectors or scalars.
    pub fn grid(self) -> Option<(u32, u32)> {
        match self {
            Self::Matrix(rows @ 2.., columns @ 2..) => Some((rows as u32, columns as u32)),
            _ => None,
        }
    }

    /// In a conversion from `source` to this shape, which of its scalars becomes the one at `at`.
    pub fn source_in(self, source: Self, at: u32) -> u32 {
        match (source, self) {
            _ if source.len() == 1 => 0,
            (Self::Matrix(_, source_columns), Self::Matrix(_, columns)) => {
                let row = at / columns as u32;
                let column = at % columns as u32;
                row * source_columns as u32 + column
            }
            _ => at,
        }
    }

    /// A number below [`Self::COUNT`], of which a [`TypeId`](super::TypeId) is made.
    pub(super) const fn index(self) -> u32 {
        match self {
            Self::Scalar => 0,
            Self::Vector(lanes) => lanes as u32,
            Self::Matrix(rows, columns) => rows as u32 * 4 + columns as u32,
        }
    }

    /// The inverse of [`Self::index`].
    pub(super) const fn from_index(index: u32) -> Self {
        match index {
            0 => Self::Scalar,
            1..=4 => Self::Vector(index as u8),
            _ => Self::Matrix(((index - 1) / 4) as u8, ((index - 1) % 4 + 1) as u8),
        }
    }
}
