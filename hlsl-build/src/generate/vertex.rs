//! The structs that vertex buffers hold, and their attributes.

use hlsl_core::Diagnostic;
use hlsl_core::reflect::{EntryPoint, Scalar, StageVariable, Type};

use super::layout::{Field, Record, Types, tightly_packed};
use super::module::Module;
use super::names::{Scope, type_identifier};
use super::shared::{Definition, Shared};
use super::{RESERVED, Result, ash, wgpu};
use crate::With;

/// One location of vertex input.
pub(super) struct Attribute {
    pub(super) location: u32,
    pub(super) offset: u32,
    pub(super) scalar: Scalar,
    pub(super) lanes: u32,
    semantic: String,
}

/// Adds `VertexInput`, which has every input, and a struct for each struct parameter, to be a buffer of its own.
pub(super) fn add_inputs(module: &mut Module, entry: &EntryPoint, shared: &mut Shared<'_>) -> Result<()> {
    let inputs: Vec<_> = entry.inputs.iter().filter(|input| input.location.is_some()).collect();
    let parameter = |input: &StageVariable| input.name.split('.').next().map(str::to_owned);
    let mut scope = Scope::new(RESERVED);
    let mut export = |name: &str, definition: &Definition| {
        let mut name = scope.claim(name);
        while module.has(&name) {
            name = scope.claim(&name);
        }
        module.export(&name, definition);
    };
    let mut parts = Vec::new();
    for group in inputs.chunk_by(|one, other| parameter(one) == parameter(other)) {
        // The outermost struct is the parent of the member with the shortest way to it.
        let nearest = group.iter().min_by_key(|input| input.name.matches('.').count());
        if let Some(name) = nearest.and_then(|input| input.parent.as_deref()).filter(|name| !name.is_empty()) {
            parts.push((define(name, group, shared)?, group.len() == inputs.len()));
        }
    }
    match &parts[..] {
        [(only, true)] => export("VertexInput", only),
        _ if inputs.is_empty() => {}
        _ => export("VertexInput", &define("VertexInput", &inputs, shared)?),
    }
    for (part, _) in parts.iter().filter(|(part, is_all)| !(*is_all && part.name == "VertexInput")) {
        export(&part.name, part);
    }
    Ok(())
}

fn define(name: &str, inputs: &[&StageVariable], shared: &mut Shared<'_>) -> Result<Definition> {
    let packed: Vec<_> = inputs.iter().map(|input| tightly_packed(&input.ty)).collect();
    let fields = inputs.iter().zip(&packed).map(|(input, ty)| {
        Field::new(input.name.split_once('.').map_or(&input.name, |(_, member)| member), ty, &input.doc)
    });
    let mut record = Record::packed(&type_identifier(name), fields.collect(), &inputs[0].declared_at);
    record.summary = "One element of a vertex buffer.".to_owned();

    let mut attributes = Vec::new();
    for (input, field) in inputs.iter().zip(&record.fields) {
        let mut location = input.location.unwrap_or_default();
        for (index, (offset, scalar, lanes)) in (input.semantic_index..).zip(vectors(field.ty, field.offset)) {
            attributes.push(Attribute {
                location,
                offset,
                scalar,
                lanes,
                semantic: format!("{}{index}", input.semantic),
            });
            location += (scalar.size() * lanes).div_ceil(16);
        }
    }
    let attribute = attribute_struct(shared).sibling_path();
    let rows = attributes.iter().map(|each| {
        let Attribute { location, offset, semantic, .. } = each;
        format!(
            "{attribute} {{ location: {location}, offset: {offset}, format: {}, semantic: {semantic:?} }},\n",
            each.format()
        )
    });
    record.items = format!(
        "/// The bytes from one element to the next.\npub const STRIDE: u32 = {};\n\
         /// One attribute for each location.\npub const ATTRIBUTES: &'static [{attribute}] = &[\n{}];\n\
         /// The bytes of `elements`, to upload.\npub const fn slice_as_bytes(elements: &[Self]) -> &[u8] {{\n\
         unsafe {{ ::core::slice::from_raw_parts(elements.as_ptr().cast(), ::core::mem::size_of_val(elements)) }}\n\
         }}\n",
        record.size,
        rows.collect::<String>(),
    );
    if shared.is_with(With::Ash) {
        record.items += &ash::vertex_input(&attributes);
    }
    if shared.is_with(With::Wgpu) {
        record.items += &wgpu::vertex_input(&attributes).map_err(|attribute| {
            let message = format!("wgpu has no vertex format for `{}`", attribute.semantic);
            Diagnostic::error("wgpu", message, Some(inputs[0].declared_at.clone()))
        })?;
    }
    Types::new(shared).record(&record).map(|(definition, _)| definition)
}

/// The offset, scalar and lanes of each part that takes a location: a vector, or a matrix's row.
fn vectors(ty: &Type, offset: u32) -> Vec<(u32, Scalar, u32)> {
    match ty {
        Type::Scalar(scalar) => vec![(offset, *scalar, 1)],
        Type::Enum(enumeration) => vec![(offset, enumeration.scalar, 1)],
        Type::Vector(scalar, lanes) => vec![(offset, *scalar, *lanes)],
        // SPIR-V has no matrices of one column, so these are vectors.
        Type::Matrix(matrix) if matrix.columns == 1 => vec![(offset, matrix.scalar, matrix.rows)],
        Type::Matrix(matrix) => {
            (0..matrix.rows).map(|row| (offset + row * matrix.stride, matrix.scalar, matrix.columns)).collect()
        }
        Type::Array { element, length, stride } => {
            (0..*length).flat_map(|at| vectors(element, offset + at * stride)).collect()
        }
        Type::Struct(inner) => {
            inner.members.iter().flat_map(|member| vectors(&member.ty, offset + member.offset)).collect()
        }
        _ => Vec::new(),
    }
}

impl Attribute {
    /// The `VkFormat`.
    pub(super) fn format(&self) -> u32 {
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

fn attribute_struct(shared: &mut Shared<'_>) -> Definition {
    let code = "/// One location of vertex input.\n#[derive(Clone, Copy, Debug, PartialEq, Eq)]\n\
        pub struct VertexAttribute {\n\
        /// The location.\npub location: u32,\n/// Where it starts in an element.\npub offset: u32,\n\
        /// Its `VkFormat`.\npub format: i32,\n/// Its semantic with the index, such as `TEXCOORD0`.\n\
        pub semantic: &'static str,\n}";
    shared.define("VertexAttribute", "", code)
}
