//! Adds up the `groupshared` memory that an entry point uses.

use std::cmp::Reverse;

use crate::diagnostic::{Reports, Warning};
use crate::layout::{Layouts, Rule};
use crate::sort;
use crate::source::Interner;
use crate::typed::{Effect, EntryPoint, FunctionId, GlobalId, Program, Storage};

/// The `groupshared` memory that Direct3D allows, and that some Vulkan devices do not exceed.
const MOST_BYTES: u64 = 32 << 10;
/// How many of the largest variables the warning points at.
const MOST_SHOWN: usize = 3;

/// Warns if the functions that `entry` has `reached` name more memory than a device may have.
pub fn check(program: &Program, names: &Interner, entry: &EntryPoint, reached: &[FunctionId], reports: &mut Reports) {
    let mut shared = Vec::new();
    for &function in reached {
        for &effect in &program[function].effects {
            if let Effect::NameGlobal(id) = effect
                && matches!(program[id].storage, Storage::GroupShared)
            {
                shared.push(id);
            }
        }
    }
    sort::ascending(&mut shared);
    shared.dedup();

    let layouts = Layouts::default();
    let size = |id: GlobalId| layouts.extent(&program.types, program[id].variable.ty, Rule::Scalar, false).size;
    let total: u64 = shared.iter().map(|&id| u64::from(size(id))).sum();
    if total <= MOST_BYTES {
        return;
    }
    let function = &program[entry.function];
    let message = format!("`{}` uses {total} bytes of `groupshared` memory", names.text(function.name));
    let report = reports.warning(Warning::GroupsharedSize, function.span, message);
    sort::by_key(&mut shared, |&id| Reverse(size(id)));
    for &id in shared.iter().take(MOST_SHOWN) {
        report.label(program[id].variable.span, format!("{} bytes", size(id)));
    }
    report.help(format!("many devices have no more than {MOST_BYTES}"));
}
