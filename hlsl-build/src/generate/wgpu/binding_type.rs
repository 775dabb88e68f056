//! The type of a binding in a bind group layout.

use hlsl_core::reflect::{Access, Binding, DescriptorType, Dimension, Image, ResourceKind, Scalar};
use hlsl_core::{Code, Diagnostic};
use indoc::formatdoc;

use crate::generate::Result;
use crate::generate::text::Lines;

/// How wgpu describes a binding, and what it takes for it.
pub(super) struct BindingType {
    /// An expression of `wgpu::BindingType`.
    pub(super) expression: Lines,
    /// The type of the field in the group's struct.
    pub(super) field_type: &'static str,
    /// The variant of `wgpu::BindingResource`.
    pub(super) resource_variant: &'static str,
}

/// Whether a texture or a sampler may filter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filtering {
    /// If the shader samples with it.
    AsUsed,
    /// The option `unfilterable` names it.
    Forbidden,
}

/// The type of `binding`, or why wgpu has none.
pub(super) fn binding_type(binding: &Binding<'_>, filtering: Filtering) -> Result<BindingType> {
    let (first, _) = binding.resources[0];
    match (binding.descriptor_type, &first.kind) {
        (DescriptorType::UniformBuffer, _) => Ok(buffer("Uniform")),
        (DescriptorType::StorageBuffer, _) => {
            let read_only = !binding.resources.iter().any(|(resource, _)| is_writable(&resource.kind));
            Ok(buffer(&format!("Storage {{ read_only: {read_only} }}")))
        }
        (DescriptorType::Sampler, ResourceKind::Sampler { comparison, .. }) => {
            let kind = match filtering {
                _ if *comparison => "Comparison",
                Filtering::AsUsed => "Filtering",
                Filtering::Forbidden => "NonFiltering",
            };
            Ok(BindingType {
                expression: Lines::of(format!("::wgpu::BindingType::Sampler(::wgpu::SamplerBindingType::{kind})")),
                field_type: "&'a ::wgpu::Sampler",
                resource_variant: "Sampler",
            })
        }
        (DescriptorType::SampledImage | DescriptorType::StorageImage, ResourceKind::Image(image)) => {
            let expression = if image.storage {
                storage_texture(binding, image)?
            } else {
                sampled_texture(binding, image, filtering)?
            };
            Ok(BindingType {
                expression: Lines::of(expression),
                field_type: "&'a ::wgpu::TextureView",
                resource_variant: "TextureView",
            })
        }
        (DescriptorType::AccelerationStructure, _) => Ok(BindingType {
            expression: Lines::of("::wgpu::BindingType::AccelerationStructure { vertex_return: false }"),
            field_type: "&'a ::wgpu::Tlas",
            resource_variant: "AccelerationStructure",
        }),
        (DescriptorType::CombinedImageSampler, _) => {
            let help = "give the texture and the sampler a binding each, as `shift_registers` does";
            Err(cannot_bind(binding, "a combined image sampler", help))
        }
        (DescriptorType::InputAttachment, _) => Err(cannot_bind(binding, "a subpass input", "load from a `Texture2D`")),
        _ => Err(cannot_bind(binding, "a texel buffer", "compile for one of wgpu's targets")),
    }
}

/// Whether it is a buffer whose type allows writes.
pub(super) fn is_writable(kind: &ResourceKind) -> bool {
    matches!(kind, ResourceKind::StructuredBuffer { writable: true, .. } | ResourceKind::RawBuffer { writable: true })
}

/// The error for a binding that needs `what` wgpu lacks.
pub(super) fn cannot_bind(binding: &Binding<'_>, what: &str, help: &str) -> Box<Diagnostic> {
    let (resource, _) = binding.resources[0];
    let message = format!("wgpu cannot bind `{}`: it needs {what}", resource.name);
    let mut error = Diagnostic::new(Code::Wgpu, message, Some(resource.declared_at.clone()));
    error.help.push(help.to_owned());
    Box::new(error)
}

/// `kind` is a variant of `wgpu::BufferBindingType`.
fn buffer(kind: &str) -> BindingType {
    let expression = formatdoc! {"
        ::wgpu::BindingType::Buffer {{
            ty: ::wgpu::BufferBindingType::{kind},
            has_dynamic_offset: false,
            min_binding_size: None,
        }}
    "};
    BindingType {
        expression: Lines::of(expression),
        field_type: "::wgpu::BufferBinding<'a>",
        resource_variant: "Buffer",
    }
}

fn sampled_texture(binding: &Binding<'_>, image: &Image, filtering: Filtering) -> Result<String> {
    let dimension = view_dimension(binding, image)?;
    let access = merged_access(binding);
    let filterable = access.sampled && filtering == Filtering::AsUsed;
    let sample_type = match image.scalar {
        _ if access.compared => "Depth".to_owned(),
        Scalar::F16 | Scalar::F32 | Scalar::F64 => format!("Float {{ filterable: {filterable} }}"),
        Scalar::I16 | Scalar::I32 | Scalar::I64 => "Sint".to_owned(),
        _ => "Uint".to_owned(),
    };
    let multisampled = image.multisampled;
    Ok(formatdoc! {"
        ::wgpu::BindingType::Texture {{
            sample_type: ::wgpu::TextureSampleType::{sample_type},
            view_dimension: ::wgpu::TextureViewDimension::{dimension},
            multisampled: {multisampled},
        }}
    "})
}

fn storage_texture(binding: &Binding<'_>, image: &Image) -> Result<String> {
    let dimension = view_dimension(binding, image)?;
    let Some(format) = image.format.as_deref().and_then(texture_format) else {
        let help = "name one with `[[vk::image_format]]`";
        return Err(cannot_bind(binding, "a storage texture without one of its formats", help));
    };
    let access = match merged_access(binding) {
        Access { atomic: true, .. } => "Atomic",
        Access { read: true, written: true, .. } => "ReadWrite",
        Access { read: true, .. } => "ReadOnly",
        _ => "WriteOnly",
    };
    Ok(formatdoc! {"
        ::wgpu::BindingType::StorageTexture {{
            access: ::wgpu::StorageTextureAccess::{access},
            format: ::wgpu::TextureFormat::{format},
            view_dimension: ::wgpu::TextureViewDimension::{dimension},
        }}
    "})
}

/// What all the modules together do with the images on `binding`.
fn merged_access(binding: &Binding<'_>) -> Access {
    let mut merged = Access::default();
    for (resource, _) in &binding.resources {
        if let ResourceKind::Image(Image { access, .. }) = &resource.kind {
            merged.read |= access.read;
            merged.written |= access.written;
            merged.atomic |= access.atomic;
            merged.sampled |= access.sampled;
            merged.compared |= access.compared;
        }
    }
    merged
}

/// The variant of `wgpu::TextureViewDimension`.
fn view_dimension(binding: &Binding<'_>, image: &Image) -> Result<String> {
    match (image.dimension, image.arrayed) {
        (Dimension::D1, true) => Err(cannot_bind(binding, "an array of 1D textures", "use a `Texture2D`")),
        (dimension, true) => Ok(format!("{dimension:?}Array")),
        (dimension, false) => Ok(format!("{dimension:?}")),
    }
}

/// wgpu's name for a SPIR-V image format.
fn texture_format(format: &str) -> Option<String> {
    /// SPIR-V's suffixes, and wgpu's.
    const SUFFIXES: [(&str, &str); 5] =
        [("Snorm", "Snorm"), ("ui", "Uint"), ("i", "Sint"), ("f", "Float"), ("", "Unorm")];
    match format {
        "Unknown" | "R64i" => None,
        "Rgb10A2" => Some("Rgb10a2Unorm".to_owned()),
        "R11fG11fB10f" => Some("Rg11b10Ufloat".to_owned()),
        _ => SUFFIXES.iter().find_map(|(spirv, wgpu)| Some(format!("{}{wgpu}", format.strip_suffix(spirv)?))),
    }
}
