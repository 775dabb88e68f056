//! The glam types that convert to a plain type.

use hlsl_core::reflect::Type;

const VECTOR: &str = ".into()";
const MATRIX: &str = ".to_cols_array_2d()";

/// A plain type, the glam types of its shape, and the method call that converts them.
const SHAPES: &[(&str, &[&str], &str)] = &[
    ("[f32; 2]", &["Vec2"], VECTOR),
    ("[f32; 3]", &["Vec3", "Vec3A"], VECTOR),
    ("[f32; 4]", &["Vec4", "Quat"], VECTOR),
    ("[f64; 2]", &["DVec2"], VECTOR),
    ("[f64; 3]", &["DVec3"], VECTOR),
    ("[f64; 4]", &["DVec4"], VECTOR),
    ("[i32; 2]", &["IVec2"], VECTOR),
    ("[i32; 3]", &["IVec3"], VECTOR),
    ("[i32; 4]", &["IVec4"], VECTOR),
    ("[u32; 2]", &["UVec2"], VECTOR),
    ("[u32; 3]", &["UVec3"], VECTOR),
    ("[u32; 4]", &["UVec4"], VECTOR),
    ("[bool; 2]", &["BVec2"], VECTOR),
    ("[bool; 3]", &["BVec3"], VECTOR),
    ("[bool; 4]", &["BVec4"], VECTOR),
    ("[[f32; 2]; 2]", &["Mat2"], MATRIX),
    ("[[f32; 3]; 3]", &["Mat3", "Mat3A"], MATRIX),
    ("[[f32; 4]; 4]", &["Mat4"], MATRIX),
    ("[[f32; 2]; 3]", &["Affine2"], MATRIX),
    ("[[f32; 3]; 4]", &["Affine3A"], MATRIX),
    ("[[f64; 2]; 2]", &["DMat2"], MATRIX),
    ("[[f64; 3]; 3]", &["DMat3"], MATRIX),
    ("[[f64; 4]; 4]", &["DMat4"], MATRIX),
];

/// Each glam type, or array of one, that has the shape of `plain`, with the method call that converts it.
pub(super) fn sources(plain: &str) -> Vec<(String, String)> {
    let rows = SHAPES.iter().filter(|(shape, ..)| *shape == plain);
    let mut sources: Vec<_> = rows
        .flat_map(|(_, names, call)| names.iter().map(|name| (format!("::glam::{name}"), (*call).to_owned())))
        .collect();
    if let Some((element, length)) = plain.strip_prefix('[').and_then(|array| array.rsplit_once("; ")) {
        let arrays = self::sources(element).into_iter();
        sources
            .extend(arrays.map(|(source, call)| (format!("[{source}; {length}"), format!(".map(|each| each{call})"))));
    }
    sources
}

/// The one of [`sources`] that a matrix or an array field gets a method for, as no `From` can exist for its plain type.
pub(super) fn source(ty: &Type, plain: &str) -> Option<(String, String)> {
    let depth =
        std::iter::successors(Some(ty), |ty| if let Type::Array { element, .. } = ty { Some(element) } else { None })
            .count()
            - 1;
    let is_wanted = depth > 0 || matches!(ty, Type::Matrix(_));
    sources(plain).into_iter().find(|(source, _)| is_wanted && source.matches('[').count() == depth)
}
