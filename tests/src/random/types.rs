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

    pub fn is_true(self) -> bool {
        self.number() != 0.0
    }

    pub fn to(self, kind: Kind) -> Self {
        match kind {
            Kind::Bool => Self::Bool(self.is_true()),
            Kind::Int => Self::Int(self.bits() as i32),
            Kind::Uint => Self::Uint(self.bits()),
            Kind::Float => Self::Float(self.number() as f32),
        }
    }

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

    pub fn scalars(self) -> usize {
        match self {
            Self::Vector(length) => length,
            Self::Matrix(rows, columns) => rows * columns,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Numeric(Kind, Shape),
    Array(Box<Type>, usize),
    Struct(Rc<Struct>),
}

/// Its members are called `m0`, `m1` and so on.
#[derive(Debug, PartialEq)]
pub struct Struct {
    pub name: String,
    pub members: Vec<Type>,
}

impl Struct {
    pub fn declaration(&self) -> String {
        let members = self.members.iter().enumerate().map(|(index, ty)| ty.declare(&format!("m{index}")) + "; ");
        format!("struct {} {{ {}}};\n", self.name, members.collect::<String>())
    }
}

impl Type {
    /// The kind of each scalar, in the order of an initialiser.
    pub fn kinds(&self) -> Vec<Kind> {
        match self {
            Self::Numeric(kind, shape) => vec![*kind; shape.scalars()],
            Self::Array(element, length) => element.kinds().repeat(*length),
            Self::Struct(declared) => declared.members.iter().flat_map(Self::kinds).collect(),
        }
    }

    pub fn holds_array(&self) -> bool {
        match self {
            Self::Numeric(..) => false,
            Self::Array(..) => true,
            Self::Struct(declared) => declared.members.iter().any(Self::holds_array),
        }
    }

    /// The declaration of `name`; with no name, the type as a cast writes it.
    pub fn declare(&self, name: &str) -> String {
        match self {
            Self::Numeric(kind, shape) => format!("{} {name}", numeric_name(*kind, *shape)),
            Self::Array(element, length) => element.declare(&format!("{name}[{length}]")),
            Self::Struct(declared) => format!("{} {name}", declared.name),
        }
    }
}

pub fn numeric_name(kind: Kind, shape: Shape) -> String {
    let scalar = ["bool", "int", "uint", "float"][kind as usize];
    match shape {
        Shape::SCALAR => scalar.to_owned(),
        Shape::Vector(length) => format!("{scalar}{length}"),
        Shape::Matrix(rows, columns) => format!("{scalar}{rows}x{columns}"),
    }
}
