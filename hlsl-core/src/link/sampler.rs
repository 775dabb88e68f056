//! wgpu has no combined image samplers. The texture keeps the binding, and the sampler gets one that follows from it.

use rustc_hash::FxHashMap;

use super::Binding;
use crate::Slot;
use crate::attribute::Attr;
use crate::handle::Table;
use crate::interface::DescriptorId;
use crate::ir::Liveness;
use crate::lower::{Lowered, LoweredDescriptor};
use crate::types::Object;

/// How far a sampler's binding is past its texture's. That is clear of what `shift_registers` gives the first 200
/// textures, whose samplers are then still below WebGPU's limit of 1,000.
pub const SAMPLER_DISTANCE: u32 = 500;

/// The slot of the sampler that is combined with the texture on `texture`.
pub fn sampler_slot(texture: Slot) -> Slot {
    Slot { binding: texture.binding.saturating_add(SAMPLER_DISTANCE), ..texture }
}

/// Gives each sampler that is combined with a texture a slot of its own.
pub(super) fn separate(lowered: &Lowered, bindings: &mut Table<DescriptorId, Binding>) {
    let descriptors = &lowered.descriptors.all;
    let mut textures = FxHashMap::<Slot, Vec<&LoweredDescriptor>>::default();
    for (id, each) in descriptors.entries() {
        let Some(slot) = bindings[id].slot else { continue };
        match (each.descriptor.object, each.seen_as(&lowered.live)) {
            (Object::Image(kind, _), _) if !kind.combined && kind.has_mips() => {
                textures.entry(slot).or_default().push(each);
            }
            (_, Object::Image(kind, _)) if kind.has_mips() => bindings[id].sampler = Some(sampler_slot(slot)),
            _ => {}
        }
    }
    let uses_combined = uses_combined_texture(lowered);
    for (id, each) in descriptors.entries() {
        if let Some(slot) = bindings[id].slot
            && let Some(on_its_slot) = textures.get(&slot)
            && matches!(each.seen_as(&lowered.live), Object::Sampler { .. })
            && on_its_slot.iter().any(|texture| is_pair(&lowered.live, texture, each, uses_combined))
        {
            bindings[id].slot = Some(sampler_slot(slot));
        }
    }
}

/// Whether a texture and a sampler are on one slot because they are meant to be combined.
///
/// `t0` and `s0` are not: they only lack their shifts. And entry points may each have their own use for a binding.
fn is_pair(live: &Liveness, texture: &LoweredDescriptor, sampler: &LoweredDescriptor, uses_combined: bool) -> bool {
    let has_both = |attr| texture.descriptor.has(attr) && sampler.descriptor.has(attr);
    let has_either = |attr| texture.descriptor.has(attr) || sampler.descriptor.has(attr);
    let uses_texture = texture.live_view(live).is_some();
    let uses_sampler = sampler.live_view(live).is_some();
    match (uses_texture, uses_sampler) {
        (true, true) => has_either(Attr::CombinedImageSampler) || has_both(Attr::Binding),
        // Version 0.1.0 compiles a shader that uses no combined texture, and gives its samplers their stated bindings.
        (false, true) => has_either(Attr::CombinedImageSampler) && uses_combined,
        (_, false) => has_either(Attr::CombinedImageSampler),
    }
}

fn uses_combined_texture(lowered: &Lowered) -> bool {
    lowered.descriptors.all.iter().any(|each| {
        matches!(each.descriptor.object, Object::Image(..))
            && each.descriptor.has(Attr::CombinedImageSampler)
            && each.live_view(&lowered.live).is_some()
    })
}
