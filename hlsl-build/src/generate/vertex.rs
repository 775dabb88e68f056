//! The structs that vertex buffers hold, and their attributes.

use hlsl_core::collect::{CollectVec, PushAll};
use hlsl_core::reflect::{Declarations, EntryPoint, Scalar, StageVariable, Type};
use hlsl_core::{Code, Diagnostic, Stage};
use indoc::{formatdoc, indoc};

use super::definitions::{Definition, Definitions};
use super::layout::{Field, StructLayout, Types, Usage, tightly_packed};
use super::module::Module;
use super::names::{Scope, type_identifier};
use super::text::Lines;
use super::{Home, Result, ash, wgpu};
use crate::With;
use crate::vertex_format::{VertexFormat, VertexFormatRule};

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
    pub(super) format: VertexFormat,
    /// With its index.
    semantic: String,
}

/// The struct for one struct parameter.
struct ParameterStruct {
    definition: Definition,
    /// The struct that declares its first member. It differs from the parameter's where that has a base class.
    first_parent: String,
}

/// For a vertex shader, adds `VertexInput`, which has every input, and a struct for each struct parameter, to be a
/// buffer of its own.
pub(super) fn add_inputs(
    module: &mut Module,
    entry: &EntryPoint,
    declarations: &Declarations,
    definitions: &mut Definitions<'_>,
) -> Result<()> {
    let inputs = entry.inputs.iter().filter(|input| input.location.is_some()).collect_vec();
    if entry.stage != Stage::Vertex || inputs.is_empty() {
        return Ok(());
    }
    let parameters = inputs.chunk_by(|one, other| parameter_name(one) == parameter_name(other)).collect_vec();
    let mut structs = Vec::new();
    for members in &parameters {
        let Some(first_parent) = first_parent(members) else { continue };
        let declared = declarations.vertex_parameters.iter().find(|each| {
            each.function == entry.function && each.name == parameter_name(members[0]) && !each.struct_name.is_empty()
        });
        let definition = define(declared.map_or(first_parent, |declared| &declared.struct_name), members, definitions)?;
        if let Some(declared) = declared {
            let suffix = Usage::Vertex.suffix().to_owned();
            definitions.add_home(Home { suffix, is_in_buffer: true, ..definition.home(&declared.file) });
        }
        structs.push(ParameterStruct { definition, first_parent: type_identifier(first_parent) });
    }
    let all = match &structs[..] {
        [only] if parameters.len() == 1 => only.definition.clone(),
        _ => define("VertexInput", &inputs, definitions)?,
    };

    let mut scope = Scope::of_module();
    module.export(&module.unused_name("VertexInput", &mut scope), &all);
    for ParameterStruct { definition, first_parent } in &structs {
        if *definition != all || first_parent != "VertexInput" {
            let name = module.unused_name(first_parent, &mut scope);
            if definition.name == *first_parent {
                module.export(&name, definition);
            } else {
                module.add(&name, deprecated_alias(&name, definition));
            }
        }
        if definition.name != *first_parent {
            module.offer(definition, Usage::Vertex.suffix());
        }
    }
    Ok(())
}

/// Programs that were written for version 0.1 know a derived struct by the name of its base class.
fn deprecated_alias(name: &str, definition: &Definition) -> String {
    let note = format!("use `{}`, the struct that the shader takes", definition.name);
    let path = definition.path();
    formatdoc! {"
        /// The struct parameter whose first members are this struct's.
        #[deprecated(note = {note:?})]
        pub type {name} = {path};
    "}
}

fn parameter_name(input: &StageVariable) -> &str {
    input.name.split_once('.').map_or(&input.name, |(parameter, _)| parameter)
}

/// The struct that declares the first of the least nested `members`.
fn first_parent<'a>(members: &[&'a StageVariable]) -> Option<&'a str> {
    let nearest = members.iter().min_by_key(|member| member.name.matches('.').count())?;
    nearest.parent.as_deref().filter(|name| !name.is_empty())
}

/// Defines a struct with a field for each of `inputs`.
fn define(name: &str, inputs: &[&StageVariable], definitions: &mut Definitions<'_>) -> Result<Definition> {
    let declared_at = &inputs[0].declared_at;
    let packed_types = inputs.iter().map(|input| tightly_packed(&input.ty)).collect_vec();
    let mut formats = Vec::new();
    let mut fields = Vec::new();
    for (input, ty) in inputs.iter().zip(&packed_types) {
        let member = input.name.split_once('.').map_or(input.name.as_str(), |(_, member)| member);
        let format = chosen_format(input, definitions)?;
        let mut field = Field::new(member, ty, &input.doc);
        field.stored_as = format.map(|format| Types::new(definitions).attribute(format));
        formats.push(format);
        fields.push(field);
    }
    let mut layout = StructLayout::packed(&type_identifier(name), fields, declared_at);
    layout.summary = "One element of a vertex buffer.".to_owned();

    let mut attributes = Vec::new();
    for ((input, field), format) in inputs.iter().zip(&layout.fields).zip(formats) {
        attributes.push_all(attributes_of(input, field, format));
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

/// The format that the options give `input`.
fn chosen_format(input: &StageVariable, definitions: &Definitions<'_>) -> Result<Option<VertexFormat>> {
    let vectors = vectors(&input.ty, 0);
    let indices = input.semantic_index..input.semantic_index.saturating_add(vectors.len() as u32);
    let applies = |rule: &&&VertexFormatRule| indices.clone().any(|index| rule.applies_to(&input.semantic, index));
    let Some(rule) = definitions.options.vertex_formats.iter().rfind(applies) else { return Ok(None) };
    let refuse = |reason: &str| {
        let message = format!("`{}` cannot have the vertex format `{}`", rule.semantic, rule.format);
        let mut error = Diagnostic::new(Code::BuildOptions, message, Some(input.declared_at.clone()));
        error.help.push(reason.to_owned());
        Err(Box::new(error))
    };
    match (VertexFormat::named(&rule.format), &vectors[..]) {
        (None, _) => refuse("formats are spelt as in WebGPU, such as `unorm8x4`, `sint16x2` and `float16x4`"),
        (Some(format), [only]) if format.suits(only.scalar) => Ok(Some(format)),
        (Some(_), [_]) => {
            refuse("`float` reads the `unorm`, `snorm` and `float` formats, `int` `sint`, and `uint` `uint`")
        }
        (Some(_), _) => refuse("only a scalar or a vector can have a format"),
    }
}

/// The associated items that every vertex struct has.
fn buffer_items(stride: u32, attributes: &[Attribute], definitions: &mut Definitions<'_>) -> String {
    let ty = definitions.define("VertexAttribute", ATTRIBUTE_STRUCT).sibling_path();
    let mut rows = Lines::default();
    for Attribute { location, offset, format, semantic } in attributes {
        let format = format.vulkan();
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

/// The attributes of `input`, which `field` holds, in the `chosen` format if there is one.
fn attributes_of(input: &StageVariable, field: &Field<'_>, chosen: Option<VertexFormat>) -> Vec<Attribute> {
    let mut attributes = Vec::new();
    let mut location = input.location.unwrap_or_default();
    for (index, Vector { offset, scalar, lanes }) in (input.semantic_index..).zip(vectors(field.ty, field.offset)) {
        let format = chosen.unwrap_or(VertexFormat::of(scalar, lanes));
        attributes.push(Attribute { location, offset, format, semantic: format!("{}{index}", input.semantic) });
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
            (0..matrix.rows).map(row).collect_vec()
        }
        Type::Array { element, length, stride } => {
            (0..*length).flat_map(|index| vectors(element, offset + index * stride)).collect_vec()
        }
        Type::Struct(inner) => {
            inner.members.iter().flat_map(|member| vectors(&member.ty, offset + member.offset)).collect_vec()
        }
        _ => Vec::new(),
    }
}
