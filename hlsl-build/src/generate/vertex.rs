//! The structs that vertex buffers hold, and their attributes.

use hlsl_core::reflect::{EntryPoint, Scalar, StageVariable, Type};
use hlsl_core::{Code, Diagnostic};
use indoc::{formatdoc, indoc};

use super::definitions::{Definition, Definitions};
use super::layout::{Field, StructLayout, Types, tightly_packed};
use super::module::Module;
use super::names::{Scope, type_identifier};
use super::text::Lines;
use super::{Result, ash, wgpu};
use crate::With;

const ATTRIBUTE_STRUCT: &str = indoc! {"
    /// One location of vertex input.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct VertexAttribute {
        /// The location.
        pub location: u32,
        /// Where it starts in an element.
        pub offset: u32,
        /// Its `VkFormat`.
        pub format: i32,
        /// Its semantic with the index, such as `TEXCOORD0`.
        pub semantic: &'static str,
    }
"};

/// One location of vertex input.
pub(super) struct Attribute {
    pub(super) location: u32,
    pub(super) offset: u32,
    pub(super) scalar: Scalar,
    pub(super) lanes: u32,
    /// With its index.
    semantic: String,
}

impl Attribute {
    /// The `VkFormat`.
    pub(super) fn vulkan_format(&self) -> u32 {
        // Formats of one size run UINT, SINT, SFLOAT, and those of one more lane follow at a fixed distance.
        let (one_lane, step) = match self.scalar {
            Scalar::U16 => (74, 7),
            Scalar::I16 => (75, 7),
            Scalar::F16 => (76, 7),
            Scalar::Bool | Scalar::U32 => (98, 3),
            Scalar::I32 => (99, 3),
            Scalar::F32 => (100, 3),
            Scalar::U64 => (110, 3),
            Scalar::I64 => (111, 3),
            Scalar::F64 => (112, 3),
        };
        one_lane + step * (self.lanes - 1)
    }
}

/// Adds `VertexInput`, which has every input, and a struct for each struct parameter, to be a buffer of its own.
pub(super) fn add_inputs(module: &mut Module, entry: &EntryPoint, definitions: &mut Definitions<'_>) -> Result<()> {
    let inputs: Vec<_> = entry.inputs.iter().filter(|input| input.location.is_some()).collect();
    if inputs.is_empty() {
        return Ok(());
    }
    let parameters: Vec<_> = inputs.chunk_by(|one, other| parameter_name(one) == parameter_name(other)).collect();
    let mut structs = Vec::new();
    for members in &parameters {
        if let Some(name) = struct_name(members) {
            structs.push(define(name, members, definitions)?);
        }
    }
    let all = match &structs[..] {
        [only] if parameters.len() == 1 => only.clone(),
        _ => define("VertexInput", &inputs, definitions)?,
    };
    structs.retain(|each| *each != all || each.name != "VertexInput");

    let mut scope = Scope::of_module();
    module.export(&module.unused_name("VertexInput", &mut scope), &all);
    for each in &structs {
        module.export(&module.unused_name(&each.name, &mut scope), each);
    }
    Ok(())
}

fn parameter_name(input: &StageVariable) -> &str {
    input.name.split_once('.').map_or(&input.name, |(parameter, _)| parameter)
}

/// The name of the struct parameter that `members` come from.
fn struct_name<'a>(members: &[&'a StageVariable]) -> Option<&'a str> {
    // The outermost struct is the parent of the member with the shortest way to it.
    let nearest = members.iter().min_by_key(|member| member.name.matches('.').count())?;
    nearest.parent.as_deref().filter(|name| !name.is_empty())
}

/// Defines a struct with a field for each of `inputs`.
fn define(name: &str, inputs: &[&StageVariable], definitions: &mut Definitions<'_>) -> Result<Definition> {
    let declared_at = &inputs[0].declared_at;
    let packed_types: Vec<_> = inputs.iter().map(|input| tightly_packed(&input.ty)).collect();
    let mut fields = Vec::new();
    for (input, ty) in inputs.iter().zip(&packed_types) {
        let member = input.name.split_once('.').map_or(input.name.as_str(), |(_, member)| member);
        fields.push(Field::new(member, ty, &input.doc));
    }
    let mut layout = StructLayout::packed(&type_identifier(name), fields, declared_at);
    layout.summary = "One element of a vertex buffer.".to_owned();

    let mut attributes = Vec::new();
    for (input, field) in inputs.iter().zip(&layout.fields) {
        attributes.extend(attributes_of(input, field));
    }
    layout.items.push(buffer_items(layout.size, &attributes, definitions));
    if definitions.is_with(With::Ash) {
        layout.items.push(ash::vertex_input(&attributes));
    }
    if definitions.is_with(With::Wgpu) {
        let items = wgpu::vertex_input(&attributes).map_err(|attribute| {
            let message = format!("wgpu has no vertex format for `{}`", attribute.semantic);
            Diagnostic::new(Code::Wgpu, message, Some(declared_at.clone()))
        })?;
        layout.items.push(items);
    }
    Types::new(definitions).define_struct(&layout)
}

/// The associated items that every vertex struct has.
fn buffer_items(stride: u32, attributes: &[Attribute], definitions: &mut Definitions<'_>) -> String {
    let ty = definitions.define("VertexAttribute", ATTRIBUTE_STRUCT).sibling_path();
    let mut rows = Lines::default();
    for attribute @ Attribute { location, offset, semantic, .. } in attributes {
        let format = attribute.vulkan_format();
        rows.push(format!(
            "{ty} {{ location: {location}, offset: {offset}, format: {format}, semantic: {semantic:?} }},"
        ));
    }
    formatdoc! {"
        /// The bytes from one element to the next.
        pub const STRIDE: u32 = {stride};
        /// One attribute for each location.
        pub const ATTRIBUTES: &'static [{ty}] = &[
            {rows:4}
        ];
        /// The bytes of `elements`, to upload.
        pub const fn slice_as_bytes(elements: &[Self]) -> &[u8] {{
            unsafe {{ ::core::slice::from_raw_parts(elements.as_ptr().cast(), ::core::mem::size_of_val(elements)) }}
        }}
    "}
}

/// The attributes of `input`, which `field` holds.
fn attributes_of(input: &StageVariable, field: &Field<'_>) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    let mut location = input.location.unwrap_or_default();
    for (index, Vector { offset, scalar, lanes }) in (input.semantic_index..).zip(vectors(field.ty, field.offset)) {
        attributes.push(Attribute { location, offset, scalar, lanes, semantic: format!("{}{index}", input.semantic) });
        location += (scalar.size() * lanes).div_ceil(16);
    }
    attributes
}

/// A part of an input that takes a location: a scalar, a vector, or a matrix's row.
struct Vector {
    offset: u32,
    scalar: Scalar,
    lanes: u32,
}

/// The parts of a value of `ty` that lies at `offset`.
fn vectors(ty: &Type, offset: u32) -> Vec<Vector> {
    match ty {
        &Type::Scalar(scalar) => vec![Vector { offset, scalar, lanes: 1 }],
        Type::Enum(enumeration) => vec![Vector { offset, scalar: enumeration.scalar, lanes: 1 }],
        &Type::Vector(scalar, lanes) => vec![Vector { offset, scalar, lanes }],
        // SPIR-V has no matrices of one column, so these are vectors.
        Type::Matrix(matrix) if matrix.columns == 1 => {
            vec![Vector { offset, scalar: matrix.scalar, lanes: matrix.rows }]
        }
        Type::Matrix(matrix) => {
            let row =
                |index| Vector { offset: offset + index * matrix.stride, scalar: matrix.scalar, lanes: matrix.columns };
            (0..matrix.rows).map(row).collect()
        }
        Type::Array { element, length, stride } => {
            (0..*length).flat_map(|index| vectors(element, offset + index * stride)).collect()
        }
        Type::Struct(inner) => {
            inner.members.iter().flat_map(|member| vectors(&member.ty, offset + member.offset)).collect()
        }
        _ => Vec::new(),
    }
}
