//! Gives each descriptor its set and binding, by DXC's rules. Unused resources take their numbers too.

use rustc_hash::{FxHashMap, FxHashSet};
use spirv::Decoration;

use super::Descriptor;
use crate::attribute::Attr;
use crate::diagnostic::Code;
use crate::ir::Liveness;
use crate::lower::Lowerer;
use crate::reflect::Count;
use crate::syntax::ast::Register;
use crate::typed::{Global, GlobalId};

use crate::{RegisterClass, Slot, Stage};

/// The descriptors of one global, which take consecutive bindings.
struct Group<'p> {
    id: GlobalId,
    global: &'p Global,
    members: std::ops::Range<usize>,
    /// How many numbers it takes.
    width: u32,
    class: RegisterClass,
    register: Option<&'p Register>,
    slot: Option<Slot>,
}

#[derive(Default)]
struct Taken {
    slots: FxHashSet<Slot>,
    /// For each set and starting number, below which nothing is free.
    lowest: FxHashMap<Slot, u32>,
}

impl Taken {
    fn take(&mut self, slot: Slot, width: u32) -> Slot {
        self.slots.extend((0..width).map(|offset| Slot { binding: slot.binding.saturating_add(offset), ..slot }));
        slot
    }

    /// The first free run from `from` on.
    fn next(&mut self, from: Slot, width: u32) -> Slot {
        let is_taken = |binding| self.slots.contains(&Slot { binding, ..from });
        let lowest = self.lowest.entry(from).or_insert(from.binding);
        *lowest = (*lowest..u32::MAX).find(|&binding| !is_taken(binding)).unwrap_or(u32::MAX);
        let fits = |&start: &u32| !(start..start.saturating_add(width)).any(is_taken);
        let binding = (*lowest..u32::MAX).find(fits).unwrap_or(u32::MAX);
        self.take(Slot { binding, ..from }, width)
    }
}

/// The numbers that a member of a struct of resources takes.
fn width(count: Count) -> u32 {
    if let Count::Array(length) = count { length } else { 1 }
}

fn class_of(letter: u8) -> Option<RegisterClass> {
    [RegisterClass::B, RegisterClass::T, RegisterClass::S, RegisterClass::U]
        .into_iter()
        .zip(b"btsu")
        .find(|row| *row.1 == letter)
        .map(|row| row.0)
}

impl<'p> Lowerer<'p> {
    pub(in crate::lower) fn assign_bindings(&mut self, live: &Liveness) {
        let (mut groups, mut taken, options) = (self.groups(), Taken::default(), self.options);
        for slot in
            [options.bind_resource_heap, options.bind_sampler_heap, options.bind_counter_heap].into_iter().flatten()
        {
            taken.take(slot, 1);
        }
        for group in &mut groups {
            group.slot = self.stated_slot(group).map(|slot| taken.take(slot, group.width));
            let (set, first) = (self.set_of(group), &mut self.descriptors.all[group.members.start]);
            if let Some(binding) = group.global.variable.annotations.number(Attr::CounterBinding)
                && (first.always_counts() || first.counter.is_some())
            {
                first.counter_slot = Some(taken.take(Slot { set, binding }, 1));
            }
        }
        for group in &groups {
            let set = self.set_of(group);
            let mut slot = match (group.slot, options.bind_globals) {
                (Some(slot), _) => slot,
                (None, Some(slot)) if self.program.loose_uniforms == Some(group.id) => taken.take(slot, 1),
                _ => taken.next(self.first_automatic(group.class, set), group.width),
            };
            for at in group.members.clone() {
                self.descriptors.all[at].slot = Some(slot);
                slot.binding = slot.binding.saturating_add(width(self.descriptors.all[at].count));
                if self.descriptors.all[at].always_counts() {
                    self.bind_counter(at, &mut taken);
                }
            }
        }
        for at in std::mem::take(&mut self.descriptors.counted) {
            self.bind_counter(at as usize, &mut taken);
        }
        self.bind_heaps(&mut taken);
        self.decorate_bindings(live);
        if self.is_wgpu() {
            self.refuse_shared_bindings(live);
        }
    }

    fn groups(&self) -> Vec<Group<'p>> {
        let (all, mut groups, mut start) = (&self.descriptors.all, Vec::new(), 0);
        for members in all.chunk_by(|a, b| a.global == b.global) {
            let (first, range) = (&members[0], start..start + members.len());
            start = range.end;
            let Some(id) = first.global.filter(|_| !first.has(Attr::PushConstant) && !first.has(Attr::ShaderRecord))
            else {
                continue;
            };
            let (global, class) = (&self.program[id], first.object.register_class().unwrap_or(RegisterClass::T));
            let register = self.register_of(global, class);
            groups.push(Group { id, global, width: members.len() as u32, members: range, class, register, slot: None });
        }
        // DXC reserves a number for each element of every array as soon as it has to take one struct apart.
        let is_struct = |group: &Group| self.types.structure(self.types.innermost(group.global.variable.ty)).is_some();
        if groups.iter().any(is_struct) {
            for group in &mut groups {
                group.width = all[group.members.clone()]
                    .iter()
                    .map(|it| width(it.count))
                    .fold(0, u32::saturating_add)
                    .min(crate::limits::DESCRIPTORS as u32);
            }
        }
        // The resources in a `cbuffer` come before it.
        groups.sort_by_key(|group| group.global.last_member.map_or((group.id, false), |last| (last, true)));
        groups
    }

    /// Where the search for a free number starts.
    fn first_automatic(&self, class: RegisterClass, set: u32) -> Slot {
        Slot { set, binding: if self.options.auto_shift_bindings { self.shift(class, set) } else { 0 } }
    }

    fn bind_counter(&mut self, descriptor: usize, taken: &mut Taken) {
        if let Descriptor { slot: Some(slot), counter_slot: None, .. } = self.descriptors.all[descriptor] {
            self.descriptors.all[descriptor].counter_slot =
                Some(taken.next(self.first_automatic(RegisterClass::U, slot.set), 1));
        }
    }

    /// The register for this stage, or else for any.
    fn register_of(&self, global: &'p Global, class: RegisterClass) -> Option<&'p Register> {
        let prefix = [
            (Stage::Vertex, "vs"),
            (Stage::Pixel, "ps"),
            (Stage::Geometry, "gs"),
            (Stage::Hull, "hs"),
            (Stage::Domain, "ds"),
            (Stage::Compute, "cs"),
        ];
        let prefix = prefix.iter().find(|row| row.0 == self.input.entries[0].stage).map_or("lib", |row| row.1);
        let usable =
            global.registers.iter().filter(|register| register.slot.is_none_or(|slot| class_of(slot.0).is_some()));
        let rank = |register: &&Register| {
            let profile = register.profile.map(|profile| self.input.names.text(profile).starts_with(prefix));
            (register.slot.and_then(|slot| class_of(slot.0)) != Some(class), profile != Some(true))
        };
        usable
            .filter(|register| register.profile.is_none_or(|it| self.input.names.text(it).starts_with(prefix)))
            .min_by_key(rank)
    }

    fn set_of(&self, group: &Group) -> u32 {
        let stated = group.global.variable.annotations.get(Attr::Binding).map(|binding| binding.number(1));
        let set = group.slot.map(|slot| slot.set).or(stated.unwrap_or_else(|| group.register?.space));
        set.unwrap_or(self.options.default_set)
    }

    fn shift(&self, class: RegisterClass, space: u32) -> u32 {
        let shifts = || self.options.shifts.iter().rev().filter(|shift| shift.class == class);
        shifts()
            .find(|shift| shift.space == Some(space))
            .or_else(|| shifts().find(|shift| shift.space.is_none()))
            .map_or(0, |it| it.shift)
    }

    fn stated_slot(&mut self, group: &Group) -> Option<Slot> {
        let (annotations, set) = (&group.global.variable.annotations, self.set_of(group));
        let register = group
            .register
            .and_then(|register| register.slot)
            .and_then(|(letter, number)| Some((class_of(letter)?, number)));
        if !self.options.bind_registers.is_empty() {
            let space = group.register.and_then(|register| register.space).unwrap_or(self.options.default_set);
            let bound = self
                .options
                .bind_registers
                .iter()
                .rfind(|it| Some((it.class, it.number)) == register && it.space == space);
            let slot = bound
                .map(|it| it.slot)
                .or(self.options.bind_globals.filter(|_| self.program.loose_uniforms == Some(group.id)));
            if slot.is_none() {
                let message =
                    format!("`{}` has no slot: with `-fvk-bind-register`, every resource needs one", group.global.name);
                self.reports.error(Code::Binding, group.global.variable.span, message);
            }
            return slot;
        } else if let Some(binding) = annotations.number(Attr::Binding) {
            return Some(Slot { set, binding });
        }
        let (class, number) = register?;
        let class = if class == RegisterClass::S && annotations.has(Attr::CombinedImageSampler) {
            RegisterClass::T
        } else {
            class
        };
        Some(Slot { set, binding: number.wrapping_add(self.shift(class, set)) })
    }

    fn bind_heaps(&mut self, taken: &mut Taken) {
        let options = self.options;
        let mut slot_for = |stated: Option<Slot>| stated.unwrap_or_else(|| taken.next(Slot { set: 0, binding: 0 }, 1));
        let heaps =
            &mut self.descriptors.all.iter_mut().filter(|descriptor| descriptor.global.is_none()).collect::<Vec<_>>();
        for (samplers, stated) in [(false, options.bind_resource_heap), (true, options.bind_sampler_heap)] {
            let mut slot = None;
            for heap in
                heaps.iter_mut().filter(|heap| (heap.object.register_class() == Some(RegisterClass::S)) == samplers)
            {
                heap.slot = Some(*slot.get_or_insert_with(|| slot_for(stated)));
            }
        }
        let mut slot = None;
        for heap in heaps.iter_mut().filter(|heap| heap.counter.is_some()) {
            heap.counter_slot = Some(*slot.get_or_insert_with(|| slot_for(options.bind_counter_heap)));
        }
    }

    fn decorate_bindings(&mut self, live: &Liveness) {
        let mut push_constants = Vec::new();
        for descriptor in &self.descriptors.all {
            let views = descriptor.views.iter().map(|view| (view.1, descriptor.slot));
            for (variable, slot) in views.chain([(descriptor.counter, descriptor.counter_slot)]) {
                if let Some(slot) = slot.filter(|_| variable.is_some()) {
                    self.ir.decorate(variable, Decoration::DescriptorSet, &[slot.set]);
                    self.ir.decorate(variable, Decoration::Binding, &[slot.binding]);
                }
            }
            if descriptor.has(Attr::PushConstant) && descriptor.views.iter().any(|view| live.has(view.1)) {
                push_constants.extend(descriptor.global.map(|global| self.program[global].variable.span));
            }
        }
        if let ([first, second, ..], [_]) = (&push_constants[..], self.input.entries) {
            self.reports
                .error(Code::Binding, *second, "a shader can use only one push-constant block")
                .label(*first, "it uses this one too");
        }
    }

    fn refuse_shared_bindings(&mut self, live: &Liveness) {
        let (mut users, entry) = (FxHashMap::default(), self.program[self.input.entries[0].function].span);
        for descriptor in &self.descriptors.all {
            let span = descriptor.global.map_or(entry, |global| self.program[global].variable.span);
            let views = descriptor.views.iter().map(|view| (view.1, descriptor.slot));
            let used = views
                .chain([(descriptor.counter, descriptor.counter_slot)])
                .filter(|it| it.0.is_some() && live.has(it.0));
            for slot @ Slot { set, binding } in used.filter_map(|it| it.1) {
                let name = &descriptor.name;
                match users.insert(slot, (name, span)) {
                    Some((first, _)) if first == name => {
                        let message = format!("wgpu cannot bind `{name}` as two types at once");
                        self.reports.error(Code::Wgpu, span, message).help("declare a resource for each type");
                    }
                    Some((first, first_span)) => {
                        let message = format!(
                            "`{name}` and `{first}` are both on binding {binding} of group {set}, and wgpu needs one each"
                        );
                        self.reports.error(Code::Wgpu, span, message).label(first_span, "the other one").help(
"set `shift_registers = true`, or pass `-fvk-t-shift` and its like to hlslc, to number `b`, `t`, `s` and `u` apart",
);
                    }
                    None => {}
                }
            }
        }
    }
}
