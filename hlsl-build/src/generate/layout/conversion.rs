//! The types of glam and mint that convert to a plain type.

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::reflect::Type;

use super::Plain;
use super::math::mint_matrix;

/// A type that converts to a plain type.
pub(super) struct Conversion {
    /// A vector or a matrix, or an array of one.
    pub(super) source: String,
    /// The method call that converts it, with its dot.
    pub(super) call: String,
}

/// glam's vectors of `lanes` primitives.
fn vectors(primitive: &str, lanes: u32) -> &'static [&'static str] {
    match (primitive, lanes) {
        ("f32", 2) => &["Vec2"],
        ("f32", 3) => &["Vec3", "Vec3A"],
        ("f32", 4) => &["Vec4", "Quat"],
        ("f64", 2) => &["DVec2"],
        ("f64", 3) => &["DVec3"],
        ("f64", 4) => &["DVec4"],
        ("i32", 2) => &["IVec2"],
        ("i32", 3) => &["IVec3"],
        ("i32", 4) => &["IVec4"],
        ("u32", 2) => &["UVec2"],
        ("u32", 3) => &["UVec3"],
        ("u32", 4) => &["UVec4"],
        ("bool", 2) => &["BVec2"],
        ("bool", 3) => &["BVec3"],
        ("bool", 4) => &["BVec4"],
        _ => &[],
    }
}

/// glam's matrices of one shape.
fn matrices(primitive: &str, rows: u32, columns: u32) -> &'static [&'static str] {
    match (primitive, rows, columns) {
        ("f32", 2, 2) => &["Mat2"],
        ("f32", 3, 3) => &["Mat3", "Mat3A"],
        ("f32", 4, 4) => &["Mat4"],
        ("f32", 2, 3) => &["Affine2"],
        ("f32", 3, 4) => &["Affine3A"],
        ("f64", 2, 2) => &["DMat2"],
        ("f64", 3, 3) => &["DMat3"],
        ("f64", 4, 4) => &["DMat4"],
        _ => &[],
    }
}

/// Each glam type, or array of one, that has the shape of `plain`. Those with the fewest arrays come first.
pub(super) fn from_glam(plain: &Plain) -> Vec<Conversion> {
    let Plain::Array { element, length } = plain else { return Vec::new() };
    let mut all = direct_conversions(plain);
    all.push_all(from_glam(element).into_iter().map(|each| each.for_array(*length)));
    all
}

/// The mint type that has the shape of `plain`.
pub(super) fn from_mint(plain: &Plain) -> Option<Conversion> {
    let Plain::Array { element, length: length @ 2..=4 } = plain else { return None };
    let source = match &**element {
        Plain::Primitive(primitive) => format!("::mint::Vector{length}<{primitive}>"),
        Plain::Array { element, length: rows @ 2..=4 } => {
            let Plain::Primitive(primitive) = **element else { return None };
            mint_matrix(primitive, *rows, *length)
        }
        _ => return None,
    };
    Some(Conversion { source, call: ".into()".to_owned() })
}

/// The conversion from glam for a setter of a field of type `ty`.
///
/// Only a matrix or an array gets a setter, as Rust allows no `From` between glam's type and their plain one.
pub(super) fn for_setter(ty: &Type, plain: &Plain) -> Option<Conversion> {
    match ty {
        Type::Matrix(_) | Type::Array { .. } => with_arrays_of(ty, plain),
        _ => None,
    }
}

/// The conversion whose source has the arrays that `ty` has.
fn with_arrays_of(ty: &Type, plain: &Plain) -> Option<Conversion> {
    match (ty, plain) {
        (Type::Array { element, .. }, Plain::Array { element: plain_element, length }) => {
            Some(with_arrays_of(element, plain_element)?.for_array(*length))
        }
        _ => direct_conversions(plain).into_iter().next(),
    }
}

/// The vectors or the matrices that have the shape of `plain`.
fn direct_conversions(plain: &Plain) -> Vec<Conversion> {
    let Plain::Array { element, length } = plain else { return Vec::new() };
    let (names, call) = match &**element {
        Plain::Primitive(primitive) => (vectors(primitive, *length), ".into()"),
        Plain::Array { element, length: rows } => match **element {
            Plain::Primitive(primitive) => (matrices(primitive, *rows, *length), ".to_cols_array_2d()"),
            _ => return Vec::new(),
        },
        Plain::Named(_) | Plain::Math(_) => return Vec::new(),
    };
    names.iter().map(|name| Conversion { source: format!("::glam::{name}"), call: call.to_owned() }).collect_vec()
}

impl Conversion {
    fn for_array(self, length: u32) -> Self {
        Self { source: format!("[{}; {length}]", self.source), call: format!(".map(|each| each{})", self.call) }
    }
}
