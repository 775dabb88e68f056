//! Reads the set and the binding that the source or the options state for a global.

use crate::attribute::Attr;
use crate::input::Input;
use crate::syntax::ast::{Register, RegisterSlot};
use crate::typed::Global;
use crate::{Options, RegisterClass, Slot, Stage};

/// A `register(…)` that applies to the module.
#[derive(Clone, Copy, Default)]
pub struct Declared {
    /// `register(space1)` has none.
    numbered: Option<Numbered>,
    space: Option<u32>,
}

/// `t3` is class T and number 3.
#[derive(Clone, Copy)]
struct Numbered {
    class: RegisterClass,
    number: u32,
}

impl Declared {
    /// Of a global's registers, the one that fits best: first by its class, then by naming the stage's profile.
    pub fn choose(input: Input, global: &Global, class: RegisterClass, stage: Stage) -> Self {
        let applies = |register: &&Register| {
            let is_for_resources = register.slot.is_none() || numbered(register).is_some();
            let is_for_stage = register.profile.is_none_or(|name| input.text(name).starts_with(profile_prefix(stage)));
            is_for_resources && is_for_stage
        };
        let misfit = |register: &&Register| {
            let has_class = numbered(register).is_some_and(|own| own.class == class);
            (!has_class, register.profile.is_none())
        };
        match global.registers.iter().filter(applies).min_by_key(misfit) {
            Some(register) => Self { numbered: numbered(register), space: register.space },
            None => Self::default(),
        }
    }

    /// The global's descriptor set. `[[vk::binding]]` overrides the register.
    pub fn set(self, global: &Global, options: &Options) -> u32 {
        let stated = match global.variable.annotations.get(Attr::Binding) {
            Some(binding) => binding.number(1),
            None => self.space,
        };
        stated.unwrap_or(options.default_set)
    }

    /// The slot that `[[vk::binding]]` or the register gives the global.
    pub fn stated_slot(self, global: &Global, options: &Options) -> Option<Slot> {
        let annotations = &global.variable.annotations;
        let set = self.set(global, options);
        if let Some(binding) = annotations.number(Attr::Binding) {
            return Some(Slot { set, binding });
        }
        let Numbered { mut class, number } = self.numbered?;
        // The sampler of a combined image sampler has to land on its texture's binding.
        if class == RegisterClass::S && annotations.has(Attr::CombinedImageSampler) {
            class = RegisterClass::T;
        }
        Some(Slot { set, binding: number.wrapping_add(shift(options, class, set)) })
    }

    /// The class of the register that the global's slot comes from, if it does come from one.
    pub fn deciding_class(self, global: &Global) -> Option<RegisterClass> {
        let class = self.numbered?.class;
        (!global.variable.annotations.has(Attr::Binding)).then_some(class)
    }

    /// The slot that `-fvk-bind-register` gives the register.
    pub fn bound_slot(self, options: &Options) -> Option<Slot> {
        let Numbered { class, number } = self.numbered?;
        let space = self.space.unwrap_or(options.default_set);
        let bound = options.bind_registers.iter();
        Some(bound.rev().find(|bound| bound.class == class && bound.number == number && bound.space == space)?.slot)
    }
}

/// What the options add to the numbers of these registers. A shift for one space overrides one for all.
pub fn shift(options: &Options, class: RegisterClass, space: u32) -> u32 {
    let last_for = |space| options.shifts.iter().rfind(|shift| shift.class == class && shift.space == space);
    last_for(Some(space)).or_else(|| last_for(None)).map_or(0, |found| found.shift)
}

fn numbered(register: &Register) -> Option<Numbered> {
    let RegisterSlot { letter, number } = register.slot?;
    let class = match letter {
        b'b' => RegisterClass::B,
        b't' => RegisterClass::T,
        b's' => RegisterClass::S,
        b'u' => RegisterClass::U,
        _ => return None,
    };
    Some(Numbered { class, number })
}

fn profile_prefix(stage: Stage) -> &'static str {
    match stage {
        Stage::Vertex => "vs",
        Stage::Hull => "hs",
        Stage::Domain => "ds",
        Stage::Geometry => "gs",
        Stage::Pixel => "ps",
        Stage::Compute => "cs",
        _ => "lib",
    }
}
