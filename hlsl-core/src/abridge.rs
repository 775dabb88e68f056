//! Keeps the cost of a file's modules in proportion to the file, where a caller asks for that.
//!
//! A module's reflection lists all the file's resources and constants, which for N entry points is N times the file.
//! So only the first module of each stage is described in full. A later one knows only the resources that its entry
//! point names, and takes their bindings from that first one. Whenever that could give another module than the full
//! way does, the full way is taken.

use rustc_hash::FxHashSet;

use crate::collect::CollectVec;
use crate::handle::{Handle, Table};
use crate::input::Input;
use crate::interface::{DescriptorId, Interface};
use crate::link::{Binding, sampler_slot};
use crate::lower::Lowered;
use crate::reflect::{Reflection, Resource, ResourceKind};
use crate::typed::EntryPoint;

/// Whether the file's declarations mean the same to each of these entry points that has one stage.
pub fn is_possible(input: Input, entries: &[EntryPoint]) -> bool {
    // A Direct3D 9 sampler takes its type from its use, and a `uniform` parameter is a global of one entry point.
    let has_uniforms = |entry: &EntryPoint| entry.uniforms.iter().any(Option::is_some);
    !input.is_legacy() && !input.options.preserve_bindings && !entries.iter().any(has_uniforms)
}

/// Whether the other modules of its stage can take their bindings from this full one.
///
/// A counter or a heap that it uses has taken a binding which they leave free. And where resources share a slot,
/// matching stages has to see all of them. So it is where a sampler has left its texture's slot for wgpu's sake.
pub fn is_model(interface: &Interface, reflection: &Reflection) -> bool {
    let resources = reflection.resources.iter().filter(|resource| resource.sampler_of.is_none()).collect_vec();
    let uses_heap = resources.len() > interface.descriptors.all.len();
    let mut slots = FxHashSet::default();
    let are_apart = resources.iter().filter_map(|resource| resource.slot).all(|slot| slots.insert(slot));
    let sampler_slots: FxHashSet<_> = slots.into_iter().map(sampler_slot).collect();
    let may_have_moved = |resource: &&Resource| {
        matches!(resource.kind, ResourceKind::Sampler { .. })
            && resource.slot.is_some_and(|slot| sampler_slots.contains(&slot))
    };
    let uses_counter = resources.iter().any(|resource| resource.counter_used);
    let has_moved_sampler = reflection.wgpu.is_some() && resources.iter().any(may_have_moved);
    are_apart && !(uses_heap || uses_counter || has_moved_sampler)
}

/// The bindings of the descriptors of `abridged`, as the model's interface and reflection have them.
pub fn bindings(
    abridged: &Interface,
    model: &Interface,
    described: &Reflection,
) -> Option<Table<DescriptorId, Binding>> {
    let mut bindings = Table::default();
    for (id, descriptor) in abridged.descriptors.all.entries() {
        let global = descriptor.global?;
        let position = id.index() - abridged.descriptors.first_of(global)?.index();
        let resource = &described.resources[model.descriptors.first_of(global)?.index() + position];
        bindings.push(Binding { slot: resource.slot, counter: resource.counter, sampler: None });
    }
    Some(bindings)
}

/// Whether code that was lowered from an abridged interface is what the full one gives, and needs no more bindings.
pub fn holds(interface: &Interface, lowered: &Lowered) -> bool {
    let descriptors = &lowered.descriptors;
    let uses_heap = descriptors.all.len() > interface.descriptors.all.len();
    !uses_heap && descriptors.counted.is_empty() && !descriptors.are_numbered_in_code
}
