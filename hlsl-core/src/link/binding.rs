//! Gives each descriptor its set and binding, by DXC's rules. Unused resources take their numbers too.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Decoration;

use crate::attribute::Attr;
use crate::collect::CollectVec;
use crate::diagnostic::{Code, Reports};
use crate::handle::Table;
use crate::input::Input;
use crate::interface::register::{self, Declared};
use crate::interface::{Descriptor, DescriptorId};
use crate::ir::{self, Id};
use crate::lower::{Descriptors, View};
use crate::reflect::Count;
use crate::sort;
use crate::typed::{Global, GlobalId};
use crate::{RegisterClass, Slot, Stage, limits};

/// Where the host binds a descriptor.
#[derive(Clone, Copy, Default)]
pub struct Binding {
    /// Push constants and shader records have none.
    pub slot: Option<Slot>,
    /// That of a structured buffer's counter.
    pub counter: Option<Slot>,
    /// Under wgpu, that of the sampler in a combined image sampler.
    pub sampler: Option<Slot>,
}

impl Binding {
    /// The slot of one of the descriptor's variables.
    pub fn slot_of(self, view: View) -> Option<Slot> {
        if view.is_sampler() { self.sampler.or(self.slot) } else { self.slot }
    }
}

/// The descriptors of one global, which take consecutive bindings.
struct Group<'p> {
    id: GlobalId,
    global: &'p Global,
    members: Vec<DescriptorId>,
    /// How many numbers it reserves.
    width: u32,
    class: RegisterClass,
    register: Declared,
    /// Its first slot, where the source or the options state it.
    stated: Option<Slot>,
}

/// Stated slots are taken first. The other resources fill the gaps, then come counters, and the heaps last.
pub fn assign(
    input: Input,
    stage: Stage,
    descriptors: &Descriptors,
    reports: &mut Reports,
) -> Table<DescriptorId, Binding> {
    let options = input.options;
    let bindings = Table::filled(Binding::default(), descriptors.all.len());
    let mut binder = Binder { input, descriptors, bindings, taken: Taken::default() };
    for slot in [options.bind_resource_heap, options.bind_sampler_heap, options.bind_counter_heap].into_iter().flatten()
    {
        binder.taken.take(slot, 1);
    }
    let mut groups = groups(input, stage, descriptors);
    for group in &mut groups {
        binder.reserve_stated(group, reports);
    }
    for group in &groups {
        binder.bind_group(group);
    }
    for &id in &descriptors.counted {
        binder.bind_counter(id);
    }
    binder.bind_heaps();
    binder.bindings
}

/// Writes the bindings into the IR.
pub fn decorate(ir: &mut ir::Module, descriptors: &Descriptors, bindings: &Table<DescriptorId, Binding>) {
    let mut decorate = |variable: Id, slot: Option<Slot>| {
        if let Some(Slot { set, binding }) = slot {
            ir.decorate(variable, Decoration::DescriptorSet, &[set]);
            ir.decorate(variable, Decoration::Binding, &[binding]);
        }
    };
    for (id, lowered) in descriptors.all.entries() {
        for &view in &lowered.views {
            decorate(view.variable, bindings[id].slot_of(view));
        }
        if let Some(counter) = lowered.counter {
            decorate(counter, bindings[id].counter);
        }
    }
}

/// The globals that take bindings, in the order in which they take them.
fn groups<'p>(input: Input<'p>, stage: Stage, descriptors: &Descriptors) -> Vec<Group<'p>> {
    let all = descriptors.all.handles().collect_vec();
    let mut groups = Vec::new();
    for members in all.chunk_by(|&one, &other| descriptors.get(one).global == descriptors.get(other).global) {
        let first = descriptors.get(members[0]);
        if let Some(id) = first.global
            && first.takes_a_binding()
        {
            let global = &input.program[id];
            let class = first.register_class();
            let register = Declared::choose(input, global, class, stage);
            let width = members.len() as u32;
            groups.push(Group { id, global, members: members.to_vec(), width, class, register, stated: None });
        }
    }

    // DXC reserves a number for each element of every array as soon as it has to take one struct apart.
    let types = &input.program.types;
    if groups.iter().any(|group| types.structure(types.innermost(group.global.variable.ty)).is_some()) {
        for group in &mut groups {
            let widths = group.members.iter().map(|&member| flattened_width(descriptors.get(member)));
            group.width = widths.fold(0, u32::saturating_add).min(limits::DESCRIPTORS as u32);
        }
    }

    // The resources that are declared in a `cbuffer` come before it.
    sort::by_key(&mut groups, |group| {
        let last_member = group.global.last_member;
        (last_member.unwrap_or(group.id), last_member.is_some())
    });
    groups
}

/// The numbers that a member of a struct of resources takes.
fn flattened_width(descriptor: &Descriptor) -> u32 {
    match descriptor.count {
        Count::Array(length) => length,
        Count::One | Count::Unbounded => 1,
    }
}

struct Binder<'a> {
    input: Input<'a>,
    descriptors: &'a Descriptors<'a>,
    bindings: Table<DescriptorId, Binding>,
    taken: Taken,
}

impl Binder<'_> {
    fn reserve_stated(&mut self, group: &mut Group, reports: &mut Reports) {
        group.stated = self.stated_slot(group, reports);
        if let Some(slot) = group.stated {
            self.taken.take(slot, group.width);
        }
        let first = group.members[0];
        let lowered = &self.descriptors.all[first];
        if let Some(binding) = group.global.variable.annotations.number(Attr::CounterBinding)
            && (lowered.descriptor.always_has_counter() || lowered.counter.is_some())
        {
            let slot = Slot { set: self.set_of(group), binding };
            self.bindings[first].counter = Some(self.taken.take(slot, 1));
        }
    }

    fn stated_slot(&self, group: &Group, reports: &mut Reports) -> Option<Slot> {
        let options = self.input.options;
        if options.bind_registers.is_empty() {
            return group.register.stated_slot(group.global, options);
        }
        let slot = group.register.bound_slot(options).or(self.loose_uniforms_slot(group));
        if slot.is_none() {
            let name = &group.global.name;
            let message = format!("`{name}` has no slot: with `-fvk-bind-register`, every resource needs one");
            reports.error(Code::Binding, group.global.variable.span, message);
        }
        slot
    }

    /// The slot that the options give `$Globals`, if the group is that.
    fn loose_uniforms_slot(&self, group: &Group) -> Option<Slot> {
        if self.input.program.loose_uniforms == Some(group.id) { self.input.options.bind_globals } else { None }
    }

    fn set_of(&self, group: &Group) -> u32 {
        match group.stated {
            Some(slot) => slot.set,
            None => group.register.set(group.global, self.input.options),
        }
    }

    fn bind_group(&mut self, group: &Group) {
        let mut slot = if let Some(slot) = group.stated {
            slot
        } else if let Some(slot) = self.loose_uniforms_slot(group) {
            self.taken.take(slot, 1)
        } else {
            self.take_free(group.class, self.set_of(group), group.width)
        };
        for &member in &group.members {
            let descriptor = self.descriptors.get(member);
            self.bindings[member].slot = Some(slot);
            slot.binding = slot.binding.saturating_add(flattened_width(descriptor));
            if descriptor.always_has_counter() {
                self.bind_counter(member);
            }
        }
    }

    /// A counter takes the next free binding in its buffer's set. Those of a heap's buffers come later.
    fn bind_counter(&mut self, id: DescriptorId) {
        if let Binding { slot: Some(buffer), counter: None, .. } = self.bindings[id] {
            self.bindings[id].counter = Some(self.take_free(RegisterClass::U, buffer.set, 1));
        }
    }

    fn take_free(&mut self, class: RegisterClass, set: u32, width: u32) -> Slot {
        let options = self.input.options;
        let binding = if options.auto_shift_bindings { register::shift(options, class, set) } else { 0 };
        self.taken.take_first_free(Slot { set, binding }, width)
    }

    /// All the views of one heap share a slot, and so do all their counters.
    fn bind_heaps(&mut self) {
        let options = self.input.options;
        let mut resources = Vec::new();
        let mut samplers = Vec::new();
        let mut counted = Vec::new();
        for (id, lowered) in self.descriptors.all.entries() {
            if lowered.descriptor.global.is_some() {
                continue;
            }
            match lowered.descriptor.register_class() {
                RegisterClass::S => samplers.push(id),
                _ => resources.push(id),
            }
            if lowered.counter.is_some() {
                counted.push(id);
            }
        }
        for (views, stated) in [(resources, options.bind_resource_heap), (samplers, options.bind_sampler_heap)] {
            let slot = self.heap_slot(&views, stated);
            for id in views {
                self.bindings[id].slot = slot;
            }
        }
        let slot = self.heap_slot(&counted, options.bind_counter_heap);
        for id in counted {
            self.bindings[id].counter = slot;
        }
    }

    /// A heap without views takes no slot.
    fn heap_slot(&mut self, views: &[DescriptorId], stated: Option<Slot>) -> Option<Slot> {
        if views.is_empty() {
            return None;
        }
        Some(stated.unwrap_or_else(|| self.taken.take_first_free(Slot { set: 0, binding: 0 }, 1)))
    }
}

/// The slots that have been given out.
#[derive(Default)]
struct Taken {
    slots: FxHashSet<Slot>,
    /// For each slot that a search has started from, the binding below which nothing is free.
    lowest_free: FxHashMap<Slot, u32>,
}

impl Taken {
    /// Takes `width` slots from `first` on, free or not. Returns `first`.
    fn take(&mut self, first: Slot, width: u32) -> Slot {
        for offset in 0..width {
            self.slots.insert(Slot { binding: first.binding.saturating_add(offset), ..first });
        }
        first
    }

    /// Takes the first run of `width` free slots from `start` on.
    fn take_first_free(&mut self, start: Slot, width: u32) -> Slot {
        let is_taken = |binding| self.slots.contains(&Slot { binding, ..start });
        let lowest = self.lowest_free.entry(start).or_insert(start.binding);
        while *lowest < u32::MAX && is_taken(*lowest) {
            *lowest += 1;
        }
        let mut binding = *lowest;
        while binding < u32::MAX && (binding..binding.saturating_add(width)).any(is_taken) {
            binding += 1;
        }
        self.take(Slot { binding, ..start }, width)
    }
}
