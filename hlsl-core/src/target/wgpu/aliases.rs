//! wgpu allows one variable on a binding. Read-only resources that have one type there become one variable.

use rustc_hash::FxHashMap;
use spirv::Decoration;

use super::refusal::{Refusals, refuse};
use super::{Survey, image};
use crate::handle::Table;
use crate::ir::Module;

/// Gives the uses of each such variable to the first on its binding. Returns whether there was any.
///
/// `link` has refused all that share a binding but deliberate aliases of one type.
pub fn merge(module: &mut Module, survey: &Survey, refusals: &mut Refusals) -> bool {
    let mut firsts = FxHashMap::default();
    let mut aliases = Vec::new();
    for &variable in &survey.variables {
        let Some(binding) = survey.decoration(variable, Decoration::Binding) else { continue };
        let set = survey.decoration(variable, Decoration::DescriptorSet);
        let first = *firsts.entry((set, binding)).or_insert(variable);
        if first != variable && module.type_of(first) == module.type_of(variable) {
            aliases.push((variable, first));
        }
    }
    if aliases.is_empty() {
        return false;
    }
    let depth_textures = image::images_in(module, survey, image::COMPARISONS);
    let mut replacements = Table::filled(None, module.len());
    for (alias, first) in aliases {
        if depth_textures.contains(&alias) != depth_textures.contains(&first) {
            let help = "give the texture that is compared with a binding of its own";
            refusals.record(alias, refuse("binding for both a depth texture and another", help));
        }
        replacements[alias] = Some(first);
        module.entry_points[0].kept.retain(|&kept| kept != alias);
    }
    module.substitute(&replacements);
    true
}
