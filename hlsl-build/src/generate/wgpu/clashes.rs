//! Finds the bindings that stages cannot share, since wgpu wants a layout to agree exactly with every module.

use hlsl_core::collect::CollectVec;
use hlsl_core::reflect::{Binding, DescriptorType, Image, Program, Resource, ResourceKind};
use hlsl_core::{Code, Diagnostic, Label};

use super::binding_type::{Filtering, binding_type, is_writable};

/// An error for each binding that no one layout entry can serve in all of a program's modules.
pub(crate) fn clashes(program: &Program<'_>) -> Vec<Diagnostic> {
    program.bindings.iter().filter_map(clash).collect_vec()
}

fn clash(binding: &Binding<'_>) -> Option<Diagnostic> {
    if binding.descriptor_type == DescriptorType::CombinedImageSampler {
        return binding_type(binding, Filtering::AsUsed).err().map(|error| *error);
    }
    // The others have only their counters on this binding.
    let resources = binding.resources.iter().map(|&(resource, _)| resource);
    let owners = resources.filter(|resource| resource.slot == Some(binding.slot)).collect_vec();
    for first in &owners {
        for other in &owners {
            if let Some(reason) = disagreement(&first.kind, &other.kind) {
                return Some(cannot_share(first, other, reason));
            }
        }
    }
    None
}

fn cannot_share(first: &Resource, other: &Resource, reason: &str) -> Diagnostic {
    let names = if first.name == other.name {
        format!("`{}`", first.name)
    } else {
        format!("`{}` and `{}`", first.name, other.name)
    };
    let message = format!("on wgpu, these stages cannot share a binding for {names}");
    let mut error = Diagnostic::new(Code::Wgpu, message, Some(other.declared_at.clone()));
    if first.declared_at != other.declared_at {
        error.labels.push(Label { location: first.declared_at.clone(), message: "the other stage's".to_owned() });
    }
    error.help.push(format!("{reason}: declare a resource for each stage, on a register of its own"));
    error
}

/// Why two resources need different layout entries, if they do.
fn disagreement(one: &ResourceKind, other: &ResourceKind) -> Option<&'static str> {
    match (one, other) {
        (ResourceKind::Image(one), ResourceKind::Image(other)) => image_disagreement(one, other),
        (ResourceKind::Sampler { comparison, .. }, ResourceKind::Sampler { comparison: other, .. }) => {
            (comparison != other).then_some("only one of the samplers compares")
        }
        _ if DescriptorType::of(one) != DescriptorType::of(other) => Some("the resources differ in kind"),
        _ if is_writable(one) != is_writable(other) => Some("only one of the buffers is writable"),
        _ => None,
    }
}

fn image_disagreement(one: &Image, other: &Image) -> Option<&'static str> {
    let shape = |image: &Image| (image.dimension, image.arrayed, image.multisampled, image.scalar);
    let only_reads = |image: &Image| image.access.read && !image.access.written;
    if shape(one) != shape(other) || one.format != other.format {
        Some("the textures differ in type")
    } else if one.access.compared != other.access.compared {
        Some("a texture is a depth texture only in the stages that compare with it")
    } else if one.storage && only_reads(one) != only_reads(other) {
        Some("a storage texture that one stage writes cannot be read-only in another")
    } else {
        None
    }
}
