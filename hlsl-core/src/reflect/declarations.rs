//! What a source declares for the host beyond the interfaces of its modules.

use std::collections::BTreeMap;

use super::{Constant, Enum, Struct};

/// The types and constants that a host program shares with a source, where no resource shows them.
///
/// They belong to the source and not to an entry point, so a header has them too.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Declarations {
    /// The structs that a byte-address buffer's `Load<T>` or `Store<T>` takes, laid out as those do it.
    pub raw_structs: Vec<Struct>,
    /// The structs behind a `vk::BufferPointer`, `vk::RawBufferLoad` or `vk::RawBufferStore`.
    pub pointee_structs: Vec<Struct>,
    /// The structs that [`Options::exports`](crate::Options::exports) names, as elements of a structured buffer.
    pub exported_structs: Vec<Struct>,
    /// The enums that it names.
    pub exported_enums: Vec<Enum>,
    /// The constants, the macros with a constant value, and the enumerators of unnamed enums that it names.
    pub exported_constants: Vec<Constant>,
    /// The structs that vertex shaders take as parameters.
    pub vertex_parameters: Vec<StructParameter>,
    /// The file that declares each enum and each constant, by its name with namespaces.
    pub files: BTreeMap<String, String>,
}

/// A parameter of an entry point whose type is a struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StructParameter {
    /// The name of the entry point's function.
    pub function: String,
    /// The parameter's name.
    pub name: String,
    /// The struct's name, with namespaces.
    pub struct_name: String,
    /// The file that declares the struct.
    pub file: String,
}
