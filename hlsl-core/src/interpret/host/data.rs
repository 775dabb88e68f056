//! Values of any type, as a caller passes them.

use super::Number;

/// An argument, a result, or the value of a uniform.
///
/// Where the shader gives a value, the caller supplies a `Data` of the shape that it expects, which is then filled in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Data {
    /// A scalar or an enum. An `f32` also stands for a 16-bit float.
    Number(Number),
    /// A vector's components, a matrix's columns, an array's elements, or a struct's members. Empty for `void`.
    List(Vec<Data>),
    /// A struct's members by name, those of its base classes included.
    Struct(Vec<(String, Data)>),
    /// A value as a buffer holds it. The number of bytes tells which layout is meant.
    Bytes(Vec<u8>),
    /// The resource that is bound under this name.
    Resource(String),
}

impl Data {
    /// For messages: "a list of 3".
    pub(in crate::interpret) fn describe(&self) -> String {
        match self {
            Self::Number(number) => format!("`{}`", format!("{:?}", number.kind).to_lowercase()),
            Self::List(items) if items.is_empty() => "`()`".to_owned(),
            Self::List(items) => format!("an array or a tuple of {}", items.len()),
            Self::Struct(members) => format!("a struct of {} fields", members.len()),
            Self::Bytes(bytes) => format!("a struct of {} bytes", bytes.len()),
            Self::Resource(_) => "a resource".to_owned(),
        }
    }
}

/// What a function is called with.
#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// Its value. The call changes it, if it is for an `out` or `inout` parameter.
    pub data: Data,
    /// Whether it is meant for such a parameter. A method's object may be either.
    pub is_output: bool,
}
