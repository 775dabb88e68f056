//! The device extensions that a module needs, and those that these need in turn.

use spirv::{Decoration, Op};

use super::Written;
use super::tables::{NEEDED_EXTENSIONS, RENAMED_EXTENSIONS};
use crate::collect::{CollectVec, PushAll};
use crate::ir::Annotation;
use crate::ir::Operand::Literal;
use crate::{Layout, Target, sort};

/// All that a module with these features needs, sorted.
pub fn of(module: Written, features: &[String]) -> Vec<String> {
    let target = module.options.target;
    let minor = vulkan_minor_version(target);
    let mut pending = module.output.features.extensions.iter().map(|name| vulkan_name(name)).collect_vec();
    if target == Target::Vulkan1_1Spirv1_4 {
        pending.push("VK_KHR_spirv_1_4".to_owned());
    }
    // The other layouts are either strict, or need `scalarBlockLayout`, which allows more.
    if minor == 0 && module.options.layout == Layout::Default && has_relaxed_offset(module) {
        pending.push("VK_KHR_relaxed_block_layout".to_owned());
    }
    for feature in features {
        pending.push_all(needed_by(feature, minor));
    }
    let mut names = Vec::new();
    while let Some(name) = pending.pop() {
        if !names.contains(&name) {
            pending.push_all(needed_by(&name, minor));
            names.push(name);
        }
    }
    sort::distinct(names)
}

/// The `x` of the oldest Vulkan 1.x that takes the target's modules.
fn vulkan_minor_version(target: Target) -> u8 {
    match target.spirv_minor_version() {
        0 => 0,
        1..=4 => 1,
        5 => 2,
        _ => 3,
    }
}

/// The device extension that allows a SPIR-V extension.
fn vulkan_name(extension: &str) -> String {
    match RENAMED_EXTENSIONS.iter().find(|&&(spirv, _)| spirv == extension) {
        Some(&(_, vulkan)) => vulkan.to_owned(),
        None => extension.replacen("SPV_", "VK_", 1),
    }
}

/// The extensions that a feature or an extension needs directly, in Vulkan 1.`minor`.
fn needed_by(name: &str, minor: u8) -> Vec<String> {
    let mut needed = Vec::new();
    for &(user, extension, core_from) in NEEDED_EXTENSIONS {
        if minor < core_from && user == name {
            needed.push(extension.to_owned());
        }
    }
    needed
}

/// Whether a vector in a buffer is only as aligned as its scalars, as a `float3` after a `float` is.
fn has_relaxed_offset(module: Written) -> bool {
    let ir = module.ir;
    ir.annotations.iter().any(|Annotation { op, target, operands }| {
        let &[Literal(member), Literal(decoration), Literal(offset)] = &operands[..] else { return false };
        if *op != Op::MemberDecorate || decoration != Decoration::Offset as u32 || !module.output.live.has(*target) {
            return false;
        }
        let ty = ir.inst(ir.member_type(*target, member));
        ty.lanes > 1 && offset % (u32::from(ty.lanes).next_power_of_two() * ty.scalar.bytes()) != 0
    })
}
