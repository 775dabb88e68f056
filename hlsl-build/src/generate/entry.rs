//! The items of one entry point.

use hlsl_core::Stage;
use hlsl_core::reflect::Reflection;
use indoc::formatdoc;

use super::definitions::{Definition, Definitions};
use super::embed::Embedded;
use super::module::Module;
use super::text::{Lines, doc, inline_code};
use super::{ash, wgpu};
use crate::With;

/// Fills the module of the entry point that `reflection` describes, and whose module is `code`.
pub(super) fn add_items(
    module: &mut Module,
    reflection: &Reflection,
    code: &Embedded,
    definitions: &mut Definitions<'_>,
) {
    let entry = &reflection.entry_points[0];
    module.doc = doc(&entry.doc, &format!("The {} shader {}.", entry.stage.name(), inline_code(&entry.name)));
    let format = code.format;
    module.add_constant("The module.", format.constant_name(), &format!("&{}", format.pointee()), &code.reference());
    let c_name = format!("c{:?}", entry.name);
    module.add_constant("The entry point's name in the module.", "ENTRY_POINT", "&::core::ffi::CStr", &c_name);
    module.export("Stage", &stage_enum(definitions));
    module.add_constant("Its stage.", "STAGE", "Stage", &format!("Stage::{:?}", entry.stage));
    add_requirements(module, reflection);

    if let Some(size) = entry.workgroup_size {
        module.add_constant("The threads of one workgroup.", "WORKGROUP_SIZE", "[u32; 3]", &format!("{size:?}"));
        module.export("dispatch_count", &dispatch_count(size, definitions));
    }
    if definitions.is_with(With::Ash) {
        let flags = ash::stage_flags(entry.stage.into());
        module.add_constant("Its stage.", "STAGE_FLAGS", "::ash::vk::ShaderStageFlags", &flags);
    }
    if definitions.is_with(With::Wgpu) {
        wgpu::add_entry_items(module, reflection, code, definitions);
    }
}

/// Adds the lists of what the module needs of a device.
fn add_requirements(module: &mut Module, reflection: &Reflection) {
    for (name, summary, list) in [
        ("CAPABILITIES", "The SPIR-V capabilities that it needs.", &reflection.capabilities),
        ("EXTENSIONS", "The SPIR-V extensions that it needs.", &reflection.extensions),
        ("VULKAN_FEATURES", "The device features that it needs.", &reflection.vulkan_features),
        ("VULKAN_EXTENSIONS", "The device extensions that it needs.", &reflection.vulkan_extensions),
    ] {
        module.add_constant(summary, name, "&[&str]", &format!("&{list:?}"));
    }
}

fn stage_enum(definitions: &mut Definitions<'_>) -> Definition {
    let mut variants = Lines::default();
    for stage in Stage::ALL {
        variants.push(format!("/// `{}`", stage.name()));
        variants.push(format!("{stage:?},"));
    }
    let code = formatdoc! {"
        /// A pipeline stage.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Stage {{
            {variants:4}
        }}
    "};
    definitions.define("Stage", &code)
}

fn dispatch_count([x, y, z]: [u32; 3], definitions: &mut Definitions<'_>) -> Definition {
    let code = formatdoc! {"
        /// The fewest workgroups that cover so many threads on each axis.
        pub const fn dispatch_count([x, y, z]: [u32; 3]) -> [u32; 3] {{
            [x.div_ceil({x}), y.div_ceil({y}), z.div_ceil({z})]
        }}
    "};
    definitions.define("dispatch_count", &code)
}
