//! The notation in which the tables give signatures.
//!
//! `|` separates overloads. Each is the result and then the parameters, separated by spaces; those after `?` are
//! optional. A pattern is a direction (`>` out, `<` in and out, `&` the place itself), a [`Component`], an
//! [`Extent`], and `:` with a [`Role`].

use crate::types::{Direction, Scalar, Shape};

/// The generic components of one signature all stand for the same scalar type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Component {
    /// `b`, `i`, `u`, `f`, `d`; `s`, `w`, `h` of 16 bits; `l`, `q` of 64.
    Exactly(Scalar),
    /// `F`: floating-point up to 32 bits.
    Float,
    /// `G`: any floating-point.
    AnyFloat,
    /// `N`: any but `bool`.
    Number,
    /// `I`
    Integer,
    /// `A`
    Any,
    /// `B` and `H`: any of 32 bits, and of 16.
    Wide(u32),
    /// `t`: the scalar of the object's element.
    Texel,
    /// `E`: the object's element.
    Element,
    /// `K`: the template argument.
    Given,
    /// `S`, `C`, and `Z` for either.
    Sampler(Option<bool>),
    /// `L`
    LegacySampler,
    /// `X`
    AccelerationStructure,
    /// `R`
    Ray,
    /// `_`: the argument as it is.
    Unchanged,
    /// `.`: any number of arguments, as they are.
    Rest,
    /// `-`
    Void,
}

impl Component {
    /// Whether the arguments decide its scalar type.
    pub fn is_generic(self) -> bool {
        matches!(self, Self::Float | Self::AnyFloat | Self::Number | Self::Integer | Self::Any | Self::Wide(_))
    }
}

/// The shape of a result or a parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Nothing for a scalar, `3` for a vector, `34` for a matrix.
    Exactly(Shape),
    /// `*`: the shape that all such arguments have in common.
    Any,
    /// `v`: the same, but no matrix.
    Vector,
    /// `c`: the lanes of the image's coordinate.
    Coordinate,
    /// `m`: those and a mip level.
    CoordinateAndLevel,
    /// `o`: those without the layer.
    Spatial,
    /// `z`: a scalar parameter for each lane of the image's size.
    Size,
}

/// What an argument of an image's method is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    None,
    Sampler,
    /// `p`
    Position,
    /// `r`
    Reference,
    /// `b`
    Bias,
    /// `l`
    Level,
    /// `g`
    Gradient,
    /// `o`. A cube has no such parameter.
    Offset,
    /// `c`
    Clamp,
    /// `n`
    Sample,
    /// `s`
    Status,
}

/// The result or one parameter of an overload.
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub direction: Direction,
    pub component: Component,
    pub extent: Extent,
    pub role: Role,
    pub optional: bool,
}

/// Reads the overloads of one row, one at a time.
pub struct Signatures {
    rest: &'static [u8],
    patterns: Vec<Pattern>,
}

impl Signatures {
    /// A reader of the signatures `text`.
    pub fn new(text: &'static str) -> Self {
        Self { rest: text.as_bytes(), patterns: Vec::with_capacity(12) }
    }

    /// The next overload's patterns, the result first. The caller may change them.
    pub fn next_overload(&mut self) -> Option<&mut Vec<Pattern>> {
        self.patterns.clear();
        let mut optional = false;
        while let [first, tail @ ..] = self.rest {
            match first {
                b' ' => self.rest = tail,
                b'?' => {
                    optional = true;
                    self.rest = tail;
                }
                b'|' => {
                    self.rest = tail;
                    break;
                }
                _ => self.patterns.push(pattern(&mut self.rest, optional)),
            }
        }
        if self.patterns.is_empty() { None } else { Some(&mut self.patterns) }
    }
}

/// Takes the pattern that `text` starts with.
fn pattern(text: &mut &[u8], optional: bool) -> Pattern {
    let (direction, rest) = match *text {
        [b'>', rest @ ..] => (Direction::Out, rest),
        [b'<', rest @ ..] => (Direction::InOut, rest),
        [b'&', rest @ ..] => (Direction::Reference, rest),
        rest => (Direction::In, rest),
    };
    let component = component(rest[0]);
    let (extent, rest) = match &rest[1..] {
        [rows @ b'1'..=b'4', columns @ b'1'..=b'4', rest @ ..] => {
            (Extent::Exactly(Shape::Matrix(rows - b'0', columns - b'0')), rest)
        }
        [lanes @ b'1'..=b'4', rest @ ..] => (Extent::Exactly(Shape::Vector(lanes - b'0')), rest),
        [b'*', rest @ ..] => (Extent::Any, rest),
        [b'v', rest @ ..] => (Extent::Vector, rest),
        [b'c', rest @ ..] => (Extent::Coordinate, rest),
        [b'm', rest @ ..] => (Extent::CoordinateAndLevel, rest),
        [b'o', rest @ ..] => (Extent::Spatial, rest),
        [b'z', rest @ ..] => (Extent::Size, rest),
        rest => (Extent::Exactly(Shape::Scalar), rest),
    };
    let (role, rest) = match rest {
        [b':', letter, rest @ ..] => (role(*letter), rest),
        _ if matches!(component, Component::Sampler(_)) => (Role::Sampler, rest),
        _ => (Role::None, rest),
    };
    *text = rest;
    Pattern { direction, component, extent, role, optional }
}

fn component(letter: u8) -> Component {
    match letter {
        b'b' => Component::Exactly(Scalar::Bool),
        b'i' => Component::Exactly(Scalar::I32),
        b'u' => Component::Exactly(Scalar::U32),
        b'f' => Component::Exactly(Scalar::F32),
        b'd' => Component::Exactly(Scalar::F64),
        b's' => Component::Exactly(Scalar::I16),
        b'w' => Component::Exactly(Scalar::U16),
        b'h' => Component::Exactly(Scalar::F16),
        b'l' => Component::Exactly(Scalar::I64),
        b'q' => Component::Exactly(Scalar::U64),
        b'F' => Component::Float,
        b'G' => Component::AnyFloat,
        b'N' => Component::Number,
        b'I' => Component::Integer,
        b'A' => Component::Any,
        b'B' => Component::Wide(32),
        b'H' => Component::Wide(16),
        b't' => Component::Texel,
        b'E' => Component::Element,
        b'K' => Component::Given,
        b'S' => Component::Sampler(Some(false)),
        b'C' => Component::Sampler(Some(true)),
        b'Z' => Component::Sampler(None),
        b'L' => Component::LegacySampler,
        b'X' => Component::AccelerationStructure,
        b'R' => Component::Ray,
        b'_' => Component::Unchanged,
        b'.' => Component::Rest,
        _ => Component::Void,
    }
}

fn role(letter: u8) -> Role {
    match letter {
        b'p' => Role::Position,
        b'r' => Role::Reference,
        b'b' => Role::Bias,
        b'l' => Role::Level,
        b'g' => Role::Gradient,
        b'o' => Role::Offset,
        b'c' => Role::Clamp,
        b'n' => Role::Sample,
        b's' => Role::Status,
        _ => Role::None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::intrinsics::{FUNCTIONS, METHODS, VULKAN_FUNCTIONS};

    #[test]
    fn no_parameter_in_the_tables_is_an_unknown_letter() {
        let functions = FUNCTIONS.iter().chain(VULKAN_FUNCTIONS).map(|row| (row.name, row.signatures));
        for (name, text) in functions.chain(METHODS.iter().map(|row| (row.name, row.signatures))) {
            let mut signatures = Signatures::new(text);
            while let Some(overload) = signatures.next_overload() {
                assert!(overload.iter().filter(|pattern| pattern.extent == Extent::Size).count() <= 1, "{name}");
                assert!(overload[1..].iter().all(|pattern| pattern.component != Component::Void), "{name}");
            }
        }
    }
}
