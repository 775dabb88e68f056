//! What follows from how a module uses its descriptors: the capabilities of indexing, and access decorations.

use rustc_hash::FxHashSet;
use spirv::{Capability as C, Decoration, Dim, ImageFormat, Op, StorageClass};

use crate::ir::{Flags, Id, Liveness, Module};

/// The capabilities by which an array of one kind of descriptor is indexed.
pub struct Indexing {
    /// For an index that is not constant.
    pub dynamic: C,
    /// Vulkan 1.0 has `dynamic` without an extension.
    pub is_dynamic_in_core: bool,
    /// For one that differs within a wave.
    pub non_uniform: C,
}

impl Indexing {
    const fn core(dynamic: C, non_uniform: C) -> Self {
        Self { dynamic, is_dynamic_in_core: true, non_uniform }
    }

    const fn extended(dynamic: C, non_uniform: C) -> Self {
        Self { dynamic, is_dynamic_in_core: false, non_uniform }
    }

    /// For a variable that is an array of descriptors. Acceleration structures need nothing.
    pub fn of(module: &Module, array: Id, buffer_blocks: &FxHashSet<Id>) -> Option<Self> {
        let element = module.member_type(module.pointee(array), 0);
        let class = module.storage_class(array)?;
        if class == StorageClass::StorageBuffer || buffer_blocks.contains(&element) {
            return Some(Self::core(C::StorageBufferArrayDynamicIndexing, C::StorageBufferArrayNonUniformIndexing));
        }
        if class == StorageClass::Uniform {
            return Some(Self::core(C::UniformBufferArrayDynamicIndexing, C::UniformBufferArrayNonUniformIndexing));
        }
        let sampled = Self::core(C::SampledImageArrayDynamicIndexing, C::SampledImageArrayNonUniformIndexing);
        if matches!(module.op(element), Op::TypeSampler | Op::TypeSampledImage) {
            return Some(sampled);
        }
        let image = module.image_type(element)?;
        Some(match image.dimension {
            Dim::DimBuffer if image.is_storage => {
                Self::extended(C::StorageTexelBufferArrayDynamicIndexing, C::StorageTexelBufferArrayNonUniformIndexing)
            }
            Dim::DimBuffer => {
                Self::extended(C::UniformTexelBufferArrayDynamicIndexing, C::UniformTexelBufferArrayNonUniformIndexing)
            }
            Dim::DimSubpassData => {
                Self::extended(C::InputAttachmentArrayDynamicIndexing, C::InputAttachmentArrayNonUniformIndexing)
            }
            _ if image.is_storage => {
                Self::core(C::StorageImageArrayDynamicIndexing, C::StorageImageArrayNonUniformIndexing)
            }
            _ => sampled,
        })
    }
}

/// The struct types of storage buffers, which before SPIR-V 1.3 have the storage class of uniform buffers.
pub fn buffer_blocks(module: &Module) -> FxHashSet<Id> {
    let annotations = module.annotations.iter();
    annotations.filter(|it| it.values_of(Decoration::BufferBlock).is_some()).map(|it| it.target).collect()
}

/// Says which storage images without a format are never read, or never written. Without that, each needs the
/// device's features for both.
pub fn declare_image_access(module: &mut Module, live: &Liveness) {
    let mut images = module.globals.clone();
    images.retain(|&id| live.has(id) && is_storage_image_without_format(module, id));
    if images.is_empty() {
        return;
    }
    let mut read = FxHashSet::default();
    let mut written = FxHashSet::default();
    for id in module.ids().filter(|&id| live.has(id)) {
        let op = module.op(id);
        let does_both = module.has(id, Flags::INLINE) || op == Op::ImageTexelPointer;
        let roots = || module.references(id).map(|operand| module.handle_root(operand));
        if does_both || matches!(op, Op::ImageRead | Op::ImageSparseRead) {
            read.extend(roots());
        }
        if does_both || op == Op::ImageWrite {
            written.extend(roots());
        }
    }
    for image in images {
        if !read.contains(&image) {
            module.decorate(image, Decoration::NonReadable, &[]);
        }
        if !written.contains(&image) {
            module.decorate(image, Decoration::NonWritable, &[]);
        }
    }
}

fn is_storage_image_without_format(module: &Module, id: Id) -> bool {
    module.image_type_of_variable(id).is_some_and(|image| image.is_storage && image.format == ImageFormat::Unknown)
}
