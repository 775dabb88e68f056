//! Refuses resources that one module cannot use together.

use rustc_hash::FxHashMap;

use super::Binding;
use crate::Slot;
use crate::attribute::Attr;
use crate::diagnostic::{Code, Reports};
use crate::handle::Table;
use crate::input::Input;
use crate::interface::DescriptorId;
use crate::lower::Lowered;
use crate::source::Span;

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
#[derive(Clone, Copy)]
struct User<'a> {
    name: &'a str,
    span: Span,
}

/// wgpu allows one live variable on a binding. A heap has no declaration, and is reported at `module_span`.
pub fn check_wgpu_bindings(
    input: Input,
    module_span: Span,
    lowered: &Lowered,
    bindings: &Table<DescriptorId, Binding>,
    reports: &mut Reports,
) {
    let mut users = FxHashMap::default();
    for (id, each) in lowered.descriptors.all.entries() {
        let span = each.descriptor.global.map_or(module_span, |global| input.program[global].variable.span);
        let user = User { name: &each.descriptor.name, span };
        let mut slots = Vec::new();
        for view in &each.views {
            if lowered.live.has(view.variable) {
                slots.extend(bindings[id].slot);
            }
        }
        if each.live_counter(&lowered.live).is_some() {
            slots.extend(bindings[id].counter);
        }
        for slot in slots {
            if let Some(earlier) = users.insert(slot, user) {
                report_shared(slot, user, earlier, reports);
            }
        }
    }
}

fn report_shared(Slot { set, binding }: Slot, user: User, earlier: User, reports: &mut Reports) {
    let name = user.name;
    if earlier.name == name {
        let message = format!("wgpu cannot bind `{name}` as two types at once");
        reports.error(Code::Wgpu, user.span, message).help("declare a resource for each type");
        return;
    }
    let other = earlier.name;
    let message =
        format!("`{name}` and `{other}` are both on binding {binding} of group {set}, and wgpu needs one each");
    reports.error(Code::Wgpu, user.span, message).label(earlier.span, "the other one").help(SHIFT_HELP);
}
