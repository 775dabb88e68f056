//! The items of one entry point.

use hlsl_core::Stage;
use hlsl_core::reflect::Reflection;

use super::module::Module;
use super::shared::{Definition, Shared};
use super::text::{code, doc};
use super::{Result, ash, vertex, wgpu};
use crate::With;

pub(super) fn add_items(
    module: &mut Module,
    reflection: &Reflection,
    words: &Definition,
    shared: &mut Shared<'_>,
) -> Result<()> {
    let entry = &reflection.entry_points[0];
    module.doc = doc(&entry.doc, &format!("The {} shader {}.", entry.stage.name(), code(&entry.name)));
    let stage = stage_enum(shared);
    module.export("Stage", &stage);
    let mut constant = |name: &str, summary: &str, ty: &str, value: String| {
        module.add(name, format!("/// {summary}\npub const {name}: {ty} = {value};"));
    };
    constant("SPIRV", "The module.", "&[u32]", format!("&{}", words.path()));
    constant(
        "ENTRY_POINT",
        "The entry point's name in the module.",
        "&::core::ffi::CStr",
        format!("c{:?}", entry.name),
    );
    constant("STAGE", "Its stage.", "Stage", format!("Stage::{:?}", entry.stage));
    for (name, what, list) in [
        ("CAPABILITIES", "The SPIR-V capabilities that it needs.", &reflection.capabilities),
        ("EXTENSIONS", "The SPIR-V extensions that it needs.", &reflection.extensions),
        ("VULKAN_FEATURES", "The device features that it needs.", &reflection.vulkan_features),
        ("VULKAN_EXTENSIONS", "The device extensions that it needs.", &reflection.vulkan_extensions),
    ] {
        constant(name, what, "&[&str]", format!("&{list:?}"));
    }
    if shared.is_with(With::Ash) {
        constant("STAGE_FLAGS", "Its stage.", "::ash::vk::ShaderStageFlags", ash::stage_flags(entry.stage.into()));
    }
    if let Some(size) = entry.workgroup_size {
        constant("WORKGROUP_SIZE", "The threads of one workgroup.", "[u32; 3]", format!("{size:?}"));
        module.export("dispatch_count", &dispatch_count(size, shared));
    }
    if shared.is_with(With::Wgpu) {
        wgpu::add_entry_items(module, reflection, words, shared);
    }
    if entry.stage == Stage::Vertex {
        vertex::add_inputs(module, entry, shared)?;
    }
    Ok(())
}

fn stage_enum(shared: &mut Shared<'_>) -> Definition {
    let variants: String = Stage::ALL.iter().map(|stage| format!("/// `{}`\n{stage:?},\n", stage.name())).collect();
    let derive = "#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]";
    shared.define("Stage", "", &format!("/// A pipeline stage.\n{derive}\npub enum Stage {{\n{variants}}}"))
}

fn dispatch_count([x, y, z]: [u32; 3], shared: &mut Shared<'_>) -> Definition {
    let code = format!(
        "/// The fewest workgroups that cover so many threads on each axis.\n\
         pub const fn dispatch_count([x, y, z]: [u32; 3]) -> [u32; 3] {{\n\
         [x.div_ceil({x}), y.div_ceil({y}), z.div_ceil({z})]\n}}"
    );
    shared.define("dispatch_count", "", &code)
}
