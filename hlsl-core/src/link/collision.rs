//! Refuses resources that one module cannot use together.

use rustc_hash::FxHashMap;

use super::Binding;
use super::sampler::{SAMPLER_DISTANCE, sampler_slot};
use crate::attribute::Attr;
use crate::diagnostic::{Code, Reports};
use crate::handle::Table;
use crate::input::Input;
use crate::interface::register::{self, Declared};
use crate::interface::{DescriptorId, Interface};
use crate::ir::Id;
use crate::lower::Lowered;
use crate::source::Span;
use crate::{Options, RegisterClass, Slot};

const SHIFT_HELP: &str = "set `shift_registers = true`, or pass `-fvk-t-shift` and its like to hlslc, \
    to number `b`, `t`, `s` and `u` apart";

/// Vulkan gives an entry point one block of push constants.
pub fn check_push_constants(input: Input, lowered: &Lowered, reports: &mut Reports) {
    let mut used = Vec::new();
    for each in &lowered.descriptors.all {
        if each.descriptor.has(Attr::PushConstant)
            && each.live_view(&lowered.live).is_some()
            && let Some(global) = each.descriptor.global
        {
            used.push(input.program[global].variable.span);
        }
    }
    if let [first, second, ..] = used[..] {
        reports
            .error(Code::Binding, second, "a shader can use only one push-constant block")
            .label(first, "it uses this one too");
    }
}

/// A resource with a live variable on some slot.
#[derive(Clone)]
struct User {
    name: String,
    span: Span,
    origin: Origin,
    /// The variable's type, if it is read-only and meant to alias: by its `[[vk::binding]]`, or as a view of a heap.
    aliasing_type: Option<Id>,
}

/// What has put a variable on its slot.
#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Register(RegisterClass),
    /// It is the sampler of a combined image sampler.
    Texture,
    Other,
}

impl User {
    /// Whether one variable can stand for both.
    fn is_alias_of(&self, other: &Self) -> bool {
        self.aliasing_type.is_some() && self.aliasing_type == other.aliasing_type && self.origin == other.origin
    }
}

/// wgpu allows one variable on a binding. Aliases of one type pass, since the target makes them one.
///
/// A heap has no declaration, and is reported at the entry point.
pub fn check_wgpu_bindings(
    input: Input,
    interface: &Interface,
    lowered: &Lowered,
    bindings: &Table<DescriptorId, Binding>,
    reports: &mut Reports,
) {
    let stage = interface.signatures[0].entry.stage;
    let mut users = FxHashMap::<Slot, User>::default();
    let mut claim = |slot: Option<Slot>, user: User| {
        if let Some(slot) = slot
            && let Some(earlier) = users.insert(slot, user.clone())
            && !user.is_alias_of(&earlier)
        {
            report_shared(input.options, slot, &user, &earlier, reports);
        }
    };
    for (id, each) in lowered.descriptors.all.entries() {
        let descriptor = &each.descriptor;
        let binding = bindings[id];
        let global = descriptor.global.map(|global| &input.program[global]);
        let span = global.map_or(interface.span(), |global| global.variable.span);
        let new_user = || User { name: descriptor.name.clone(), span, origin: Origin::Other, aliasing_type: None };
        for &view in each.views.iter().filter(|view| lowered.live.has(view.variable)) {
            let mut user = new_user();
            if !descriptor.access().is_writable() && (descriptor.has(Attr::Binding) || global.is_none()) {
                user.aliasing_type = Some(lowered.ir.type_of(view.variable));
            }
            if view.is_sampler() && binding.sampler.is_some() {
                user.name = descriptor.sampler_name();
                user.origin = Origin::Texture;
            } else if let Some(global) = global {
                let register = Declared::choose(input, global, descriptor.register_class(), stage);
                if register.stated_slot(global, input.options).map(sampler_slot) == binding.slot {
                    user.origin = Origin::Texture;
                } else if let Some(class) = register.deciding_class(global) {
                    user.origin = Origin::Register(class);
                }
            }
            claim(binding.slot_of(view), user);
        }
        if each.live_counter(&lowered.live).is_some() {
            claim(binding.counter, new_user());
        }
    }
}

fn report_shared(options: &Options, Slot { set, binding }: Slot, user: &User, earlier: &User, reports: &mut Reports) {
    let name = &user.name;
    let other = &earlier.name;
    if name == other {
        let message = format!("wgpu cannot bind `{name}` as two types at once");
        reports.error(Code::Wgpu, user.span, message).help("declare a resource for each type");
        return;
    }
    let message =
        format!("`{name}` and `{other}` are both on binding {binding} of group {set}, and wgpu needs one each");
    let help = separation_help(options, set, user.origin, earlier.origin);
    reports.error(Code::Wgpu, user.span, message).label(earlier.span, "the other one").help(help);
}

/// How to part two variables on one slot of `set`.
fn separation_help(options: &Options, set: u32, one: Origin, other: Origin) -> String {
    match (one, other) {
        (Origin::Register(one), Origin::Register(other)) if one != other && options.bind_registers.is_empty() => {
            let [first, second] = [one, other].map(|class| format!("{class:?}").to_lowercase());
            let [first_shift, second_shift] = [one, other].map(|class| register::shift(options, class, set));
            if first_shift == 0 && second_shift == 0 {
                return SHIFT_HELP.to_owned();
            }
            format!(
                "`{first}` registers start at binding {first_shift} and `{second}` registers at {second_shift}, \
                which is too close: change one of the registers, or move one class further away"
            )
        }
        (Origin::Texture, _) | (_, Origin::Texture) if one != other => format!(
            "the sampler of a combined image sampler is {SAMPLER_DISTANCE} bindings past its texture: \
            give the texture or the other resource another register or `[[vk::binding]]`"
        ),
        _ => "give one of them another register or `[[vk::binding]]`".to_owned(),
    }
}
