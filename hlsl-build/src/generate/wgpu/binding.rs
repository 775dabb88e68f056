//! The type of a binding in a bind group layout, which wgpu wants to agree exactly with every module.

use hlsl_core::reflect::{Binding, DescriptorType, Dimension, Image, Program, ResourceKind, Scalar};
use hlsl_core::{Diagnostic, Label};

use crate::generate::Result;

/// An error for each binding that no one layout entry can serve in all of a program's modules.
pub(crate) fn clashes(program: &Program<'_>) -> Vec<Diagnostic> {
    let clash = |binding: &Binding<'_>| {
        if binding.descriptor_type == DescriptorType::CombinedImageSampler {
            return binding_type(binding).err().map(|error| *error);
        }
        let users = || binding.resources.iter().filter(|(resource, _)| resource.slot == Some(binding.slot));
        let (first, other, help) = users().find_map(|(first, _)| {
            users().find_map(|(other, _)| Some((first, other, disagreement(&first.kind, &other.kind)?)))
        })?;
        let what = match first.name == other.name {
            true => format!("`{}`", first.name),
            false => format!("`{}` and `{}`", first.name, other.name),
        };
        let message = format!("on wgpu, these stages cannot share a binding for {what}");
        let mut error = Diagnostic::error("wgpu", message, Some(other.declared_at.clone()));
        if first.declared_at != other.declared_at {
            error.labels.push(Label { location: first.declared_at.clone(), message: "the other stage's".to_owned() });
        }
        error.help.push(format!("{help}: declare a resource for each stage, on a register of its own"));
        Some(error)
    };
    program.bindings.iter().filter_map(clash).collect()
}

fn disagreement(one: &ResourceKind, other: &ResourceKind) -> Option<&'static str> {
    match (one, other) {
        (ResourceKind::Image(one), ResourceKind::Image(other)) => {
            let shape = |it: &Image| (it.dimension, it.arrayed, it.multisampled, it.scalar);
            let only_reads = |it: &Image| it.access.read && !it.access.written;
            if shape(one) != shape(other) || one.format != other.format {
                Some("the textures differ in type")
            } else if one.access.compared != other.access.compared {
                Some("a texture is a depth texture only in the stages that compare with it")
            } else {
                let differs = one.storage && only_reads(one) != only_reads(other);
                differs.then_some("a storage texture that one stage writes cannot be read-only in another")
            }
        }
        (ResourceKind::Sampler { comparison, .. }, ResourceKind::Sampler { comparison: other, .. }) => {
            (comparison != other).then_some("only one of the samplers compares")
        }
        _ if DescriptorType::of(one) != DescriptorType::of(other) => Some("the resources differ in kind"),
        _ => (is_writable(one) != is_writable(other)).then_some("only one of the buffers is writable"),
    }
}

fn is_writable(kind: &ResourceKind) -> bool {
    matches!(kind, ResourceKind::StructuredBuffer { writable: true, .. } | ResourceKind::RawBuffer { writable: true })
}

/// The `BindingType`, the type of the group's field, and the `BindingResource` variant.
pub(super) fn binding_type(binding: &Binding<'_>) -> Result<(String, &'static str, &'static str)> {
    let kinds = || binding.resources.iter().map(|(resource, _)| &resource.kind);
    let buffer = |ty: &str| {
        let ty = format!(
            "Buffer {{ ty: ::wgpu::BufferBindingType::{ty}, has_dynamic_offset: false, min_binding_size: None }}"
        );
        (ty, "::wgpu::BufferBinding<'a>", "Buffer")
    };
    Ok(match (binding.descriptor_type, &binding.resources[0].0.kind) {
        (DescriptorType::UniformBuffer, _) => buffer("Uniform"),
        (DescriptorType::StorageBuffer, _) => {
            buffer(&format!("Storage {{ read_only: {} }}", !kinds().any(is_writable)))
        }
        (DescriptorType::Sampler, ResourceKind::Sampler { comparison, .. }) => {
            let kind = if *comparison { "Comparison" } else { "Filtering" };
            (format!("Sampler(::wgpu::SamplerBindingType::{kind})"), "&'a ::wgpu::Sampler", "Sampler")
        }
        (DescriptorType::SampledImage | DescriptorType::StorageImage, ResourceKind::Image(first)) => {
            let mut image = first.clone();
            for kind in kinds() {
                if let ResourceKind::Image(Image { access, .. }) = kind {
                    image.access.read |= access.read;
                    image.access.written |= access.written;
                    image.access.atomic |= access.atomic;
                    image.access.sampled |= access.sampled;
                    image.access.compared |= access.compared;
                }
            }
            (texture_type(binding, &image)?, "&'a ::wgpu::TextureView", "TextureView")
        }
        (DescriptorType::AccelerationStructure, _) => {
            ("AccelerationStructure { vertex_return: false }".to_owned(), "&'a ::wgpu::Tlas", "AccelerationStructure")
        }
        (DescriptorType::CombinedImageSampler, _) => {
            let help = "give the texture and the sampler a binding each, as `shift_registers` does";
            return Err(refuse(binding, "a combined image sampler", help));
        }
        (DescriptorType::InputAttachment, _) => {
            return Err(refuse(binding, "a subpass input", "load from a `Texture2D`"));
        }
        _ => return Err(refuse(binding, "a typed buffer", "use a `StructuredBuffer`")),
    })
}

fn texture_type(binding: &Binding<'_>, image: &Image) -> Result<String> {
    let view = match (image.dimension, image.arrayed) {
        (Dimension::D1, true) => return Err(refuse(binding, "an array of 1D textures", "use a `Texture2D`")),
        (dimension, is_arrayed) => {
            format!("::wgpu::TextureViewDimension::{dimension:?}{}", if is_arrayed { "Array" } else { "" })
        }
    };
    let access = image.access;
    if !image.storage {
        let sample = match image.scalar {
            _ if access.compared => "Depth".to_owned(),
            Scalar::F16 | Scalar::F32 | Scalar::F64 => format!("Float {{ filterable: {} }}", access.sampled),
            Scalar::I16 | Scalar::I32 | Scalar::I64 => "Sint".to_owned(),
            _ => "Uint".to_owned(),
        };
        let multisampled = image.multisampled;
        return Ok(format!(
            "Texture {{ sample_type: ::wgpu::TextureSampleType::{sample}, view_dimension: {view}, multisampled: \
             {multisampled} }}"
        ));
    }
    let Some(format) = image.format.as_deref().and_then(texture_format) else {
        return Err(refuse(
            binding,
            "a storage texture without one of its formats",
            "name one with `[[vk::image_format]]`",
        ));
    };
    let access = match (access.read, access.written) {
        _ if access.atomic => "Atomic",
        (true, true) => "ReadWrite",
        (true, false) => "ReadOnly",
        (false, _) => "WriteOnly",
    };
    Ok(format!(
        "StorageTexture {{ access: ::wgpu::StorageTextureAccess::{access}, format: ::wgpu::TextureFormat::{format}, \
         view_dimension: {view} }}"
    ))
}

/// wgpu's name for a SPIR-V image format.
fn texture_format(format: &str) -> Option<String> {
    match format {
        "Unknown" | "R64i" => None,
        "Rgb10A2" => Some("Rgb10a2Unorm".to_owned()),
        "R11fG11fB10f" => Some("Rg11b10Ufloat".to_owned()),
        _ => [("Snorm", "Snorm"), ("ui", "Uint"), ("i", "Sint"), ("f", "Float"), ("", "Unorm")]
            .iter()
            .find_map(|(suffix, kind)| Some(format!("{}{kind}", format.strip_suffix(suffix)?))),
    }
}

pub(super) fn refuse(binding: &Binding<'_>, what: &str, help: &str) -> Box<Diagnostic> {
    let resource = binding.resources[0].0;
    let message = format!("wgpu cannot bind `{}`: it needs {what}", resource.name);
    let mut error = Diagnostic::error("wgpu", message, Some(resource.declared_at.clone()));
    error.help.push(help.to_owned());
    Box::new(error)
}
