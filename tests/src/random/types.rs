//! The types of random programs, and scalar values with HLSL's conversions.

use std::rc::Rc;

/// The largest magnitude of a float.
pub const FLOAT_LIMIT: f32 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Bool,
    Int,
    Uint,
    Float,
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Scalar {
    Bool(bool),
    Int(i32),
    Uint(u32),
    Float(f32),
}

impl Scalar {
    /// An integer of `kind` with these bits.
    pub fn from_bits(kind: Kind, bits: u32) -> Self {
        Self::Uint(bits).to(kind)
    }

    /// The bits of an integer.
    pub fn bits(self) -> u32 {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value as u32,
            Self::Uint(value) => value,
            Self::Float(value) => value as i32 as u32,
        }
    }

    /// The exact value.
    pub fn number(self) -> f64 {
        match self {
            Self::Bool(value) => u8::from(value).into(),
            Self::Int(value) => value.into(),
            Self::Uint(value) => value.into(),
            Self::Float(value) => value.into(),
        }
    }

    /// Its value as a condition.
    pub fn is_true(self) -> bool {
        self.number() != 0.0
    }

    /// It, converted as a cast does.
    pub fn to(self, kind: Kind) -> Self {
        match kind {
            Kind::Bool => Self::Bool(self.is_true()),
            Kind::Int => Self::Int(self.bits() as i32),
            Kind::Uint => Self::Uint(self.bits()),
            Kind::Float => Self::Float(self.number() as f32),
        }
    }

    /// It as HLSL writes it.
    pub fn literal(self) -> String {
        match self {
            Self::Bool(value) => value.to_string(),
            Self::Int(value) => value.to_string(),
            Self::Uint(value) => format!("{value}u"),
            Self::Float(value) => format!("{value:?}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A scalar is a vector of one.
    Vector(usize),
    Matrix(usize, usize),
}

impl Shape {
    pub const SCALAR: Self = Self::Vector(1);

    /// How many scalars it has.
    pub fn scalars(self) -> usize {
        match self {
            Self::Vector(length) => length,
            Self::Matrix(rows, columns) => rows * columns,
        }
    }
}

/// Where a bitfield lies in its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitRange {
    pub first: u32,
    pub width: u32,
}

/// The type of one scalar of a variable.
#[derive(Clone, Copy)]
pub struct Cell {
    pub kind: Kind,
    pub bits: Option<BitRange>,
}

impl Cell {
    /// What it holds after `value` has been assigned to it.
    pub fn hold(self, value: Scalar) -> Scalar {
        let Some(BitRange { width, .. }) = self.bits else { return value.to(self.kind) };
        let unused = 32 - width;
        match self.kind {
            Kind::Int => Scalar::Int((value.bits() << unused) as i32 >> unused),
            _ => Scalar::Uint(value.bits() << unused >> unused),
        }
    }

    /// What it holds after `value` has been cast to the struct around it. A cast fills a bitfield's whole word.
    pub fn hold_cast(self, value: Scalar) -> Scalar {
        match self.bits {
            Some(bits) => self.hold(Scalar::Uint(value.bits() >> bits.first)),
            None => self.hold(value),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Numeric(Kind, Shape),
    /// Only a member has this type.
    Bitfield(Kind, BitRange),
    Array(Box<Type>, usize),
    Struct(Rc<Struct>),
}

#[derive(Debug, PartialEq)]
pub struct Struct {
    pub name: String,
    pub base: Option<Rc<Struct>>,
    /// Those of its base come first. They are called `m0`, `m1` and so on.
    pub members: Vec<Type>,
}

impl Struct {
    /// The definition of a struct that has no base and no methods.
    pub fn declaration(&self) -> String {
        format!("struct {} {{ {}}};\n", self.name, self.member_declarations())
    }

    /// The declarations of the members that it does not inherit.
    pub fn member_declarations(&self) -> String {
        let inherited = self.base.as_ref().map_or(0, |base| base.members.len());
        let own = self.members.iter().enumerate().skip(inherited);
        own.map(|(index, ty)| ty.declare(&format!("m{index}")) + "; ").collect()
    }
}

impl Type {
    /// Its scalars, in the order of an initialiser.
    pub fn cells(&self) -> Vec<Cell> {
        match *self {
            Self::Numeric(kind, shape) => vec![Cell { kind, bits: None }; shape.scalars()],
            Self::Bitfield(kind, bits) => vec![Cell { kind, bits: Some(bits) }],
            Self::Array(ref element, length) => element.cells().repeat(length),
            Self::Struct(ref declared) => declared.members.iter().flat_map(Self::cells).collect(),
        }
    }

    /// The kind of each scalar.
    pub fn kinds(&self) -> Vec<Kind> {
        self.cells().iter().map(|cell| cell.kind).collect()
    }

    /// The kind and the shape of a number. A bitfield is a scalar.
    pub fn number(&self) -> Option<(Kind, Shape)> {
        match *self {
            Self::Numeric(kind, shape) => Some((kind, shape)),
            Self::Bitfield(kind, _) => Some((kind, Shape::SCALAR)),
            Self::Array(..) | Self::Struct(_) => None,
        }
    }

    /// Whether `ancestor` is its base, or its base's base, and so on.
    pub fn derives_from(&self, ancestor: &Self) -> bool {
        let Self::Struct(declared) = self else { return false };
        let Some(base) = declared.base.clone().map(Self::Struct) else { return false };
        base == *ancestor || base.derives_from(ancestor)
    }

    /// Whether it is an array, or has one at any depth.
    pub fn holds_array(&self) -> bool {
        match self {
            Self::Numeric(..) | Self::Bitfield(..) => false,
            Self::Array(..) => true,
            Self::Struct(declared) => declared.members.iter().any(Self::holds_array),
        }
    }

    /// The declaration of `name`; with no name, the type as a cast writes it.
    pub fn declare(&self, name: &str) -> String {
        match self {
            Self::Numeric(kind, shape) => format!("{} {name}", numeric_name(*kind, *shape)),
            Self::Bitfield(kind, bits) => format!("{} {name} : {}", numeric_name(*kind, Shape::SCALAR), bits.width),
            Self::Array(element, length) => element.declare(&format!("{name}[{length}]")),
            Self::Struct(declared) => format!("{} {name}", declared.name),
        }
    }
}

/// Such as `float3x2`.
pub fn numeric_name(kind: Kind, shape: Shape) -> String {
    let scalar = ["bool", "int", "uint", "float"][kind as usize];
    match shape {
        Shape::SCALAR => scalar.to_owned(),
        Shape::Vector(length) => format!("{scalar}{length}"),
        Shape::Matrix(rows, columns) => format!("{scalar}{rows}x{columns}"),
    }
}
