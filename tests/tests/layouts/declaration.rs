//! Random buffer declarations.

use fastrand::Rng;
use hlsl_build::{Layout, Math};

#[derive(Clone, Copy)]
pub struct Scalar {
    pub hlsl: &'static str,
    /// The plain Rust type that fills it.
    pub rust: &'static str,
    pub bits: u32,
}

const SCALARS: [Scalar; 10] = [
    Scalar { hlsl: "float", rust: "f32", bits: 32 },
    Scalar { hlsl: "int", rust: "i32", bits: 32 },
    Scalar { hlsl: "uint", rust: "u32", bits: 32 },
    Scalar { hlsl: "bool", rust: "bool", bits: 32 },
    Scalar { hlsl: "double", rust: "f64", bits: 64 },
    Scalar { hlsl: "int64_t", rust: "i64", bits: 64 },
    Scalar { hlsl: "uint64_t", rust: "u64", bits: 64 },
    Scalar { hlsl: "float16_t", rust: "f32", bits: 16 },
    Scalar { hlsl: "int16_t", rust: "i16", bits: 16 },
    Scalar { hlsl: "uint16_t", rust: "u16", bits: 16 },
];
/// So many of the first scalars are 32 bits wide.
const USUAL_SCALARS: usize = 4;

pub enum Type {
    Scalar(Scalar),
    Vector(Scalar, u32),
    Matrix {
        scalar: Scalar,
        rows: u32,
        columns: u32,
        order: &'static str,
    },
    Array(Box<Type>, u32),
    Struct(String, Vec<Type>),
    /// A `uint` of so many bits.
    Bits(u32),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Cbuffer,
    /// A `cbuffer` whose members have a `packoffset` each, last one first.
    Packoffset,
    Tbuffer,
    Globals,
    ConstantBuffer,
    PushConstants,
    Structured,
    /// The struct of a byte-address buffer's `Load<T>`.
    Raw,
}

pub struct Declaration {
    pub kind: Kind,
    pub layout: Layout,
    pub math: Math,
    /// Whether matrices without a qualifier are `row_major`.
    pub row_major: bool,
    /// Whether the shader copies each member to a local before it reads the scalars.
    pub copies: bool,
    pub members: Vec<Type>,
}

impl Declaration {
    pub fn generate(seed: u64) -> Self {
        use Kind::*;
        let kinds = [Cbuffer, Packoffset, Tbuffer, Globals, ConstantBuffer, PushConstants, Structured, Raw];
        let kind = kinds[seed as usize % 8];
        let layout = Layout::ALL[seed as usize / 8 % 4];
        let math = [Math::Arrays, Math::Glam][seed as usize / 32 % 2];
        let mut rng = Rng::with_seed(seed);
        let scalars = &SCALARS[..if rng.bool() { USUAL_SCALARS } else { SCALARS.len() }];
        let row_major = rng.u8(..4) == 0;
        let copies = rng.bool();
        let mut generator = Generator { rng, scalars, structs: 0 };
        // The device has 256 bytes of push constants.
        let most_registers = if kind == PushConstants { 16 } else { 300 };
        loop {
            let members: Vec<_> = (0..generator.rng.u32(1..=6)).map(|_| generator.ty(3)).collect();
            if members.iter().map(Type::registers).sum::<u32>() <= most_registers {
                return Self { kind, layout, math, row_major, copies, members };
            }
        }
    }
}

impl Type {
    /// A number of 16-byte registers that holds it in every layout, with the padding before it.
    pub fn registers(&self) -> u32 {
        let width = |scalar: &Scalar| if scalar.bits == 64 { 2 } else { 1 };
        match self {
            Self::Scalar(_) | Self::Bits(_) => 1,
            Self::Vector(scalar, _) => 2 * width(scalar) - 1,
            Self::Matrix { scalar, rows, columns, .. } => (rows.max(columns) + 1) * width(scalar) - 1,
            Self::Array(element, length) => element.registers() * length,
            Self::Struct(_, members) => members.iter().map(Self::registers).sum::<u32>() + 2,
        }
    }
}

struct Generator {
    rng: Rng,
    scalars: &'static [Scalar],
    structs: u32,
}

impl Generator {
    fn ty(&mut self, depth: u32) -> Type {
        let scalar = self.scalars[self.rng.usize(..self.scalars.len())];
        let choices = if depth == 0 { 7 } else { 11 };
        match self.rng.u8(..choices) {
            0..=2 => Type::Scalar(scalar),
            3..=5 => Type::Vector(scalar, self.rng.u32(1..=4)),
            6 => {
                let order = ["", "row_major ", "column_major "][self.rng.usize(..3)];
                let rows = self.rng.u32(1..=4);
                // Most real matrices are square, and glam has only those.
                let columns = if self.rng.bool() { rows } else { self.rng.u32(1..=4) };
                Type::Matrix { scalar, rows, columns, order }
            }
            7..=8 => Type::Array(Box::new(self.ty(depth - 1)), self.rng.u32(1..=3)),
            _ => {
                self.structs += 1;
                let name = format!("S{}", self.structs);
                Type::Struct(name, (0..self.rng.u32(1..=4)).map(|_| self.member(depth - 1)).collect())
            }
        }
    }

    fn member(&mut self, depth: u32) -> Type {
        if self.rng.u8(..8) == 0 { Type::Bits(self.rng.u32(1..=20)) } else { self.ty(depth) }
    }
}
