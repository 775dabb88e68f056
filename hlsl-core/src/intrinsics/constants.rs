//! The built-in constants, which are all `uint`.

/// A row of [`CONSTANTS`].
pub struct Constant {
    pub name: &'static str,
    pub value: u32,
}

const fn row(name: &'static str, value: u32) -> Constant {
    Constant { name, value }
}

/// The global ones.
pub const CONSTANTS: &[Constant] = &[
    row("RAY_FLAG_NONE", 0),
    row("RAY_FLAG_FORCE_OPAQUE", 0x1),
    row("RAY_FLAG_FORCE_NON_OPAQUE", 0x2),
    row("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4),
    row("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8),
    row("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10),
    row("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20),
    row("RAY_FLAG_CULL_OPAQUE", 0x40),
    row("RAY_FLAG_CULL_NON_OPAQUE", 0x80),
    row("RAY_FLAG_SKIP_TRIANGLES", 0x100),
    row("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    row("RAYQUERY_FLAG_NONE", 0),
    row("COMMITTED_NOTHING", 0),
    row("COMMITTED_TRIANGLE_HIT", 1),
    row("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2),
    row("CANDIDATE_NON_OPAQUE_TRIANGLE", 0),
    row("CANDIDATE_PROCEDURAL_PRIMITIVE", 1),
    row("HIT_KIND_NONE", 0),
    row("HIT_KIND_TRIANGLE_FRONT_FACE", 254),
    row("HIT_KIND_TRIANGLE_BACK_FACE", 255),
    row("UAV_MEMORY", 1),
    row("GROUP_SHARED_MEMORY", 2),
    row("NODE_INPUT_MEMORY", 4),
    row("NODE_OUTPUT_MEMORY", 8),
    row("ALL_MEMORY", 15),
    row("GROUP_SYNC", 1),
    row("GROUP_SCOPE", 2),
    row("DEVICE_SCOPE", 4),
];

/// Each at the index of its value.
const SCOPES: [&str; 6] =
    ["CrossDeviceScope", "DeviceScope", "WorkgroupScope", "SubgroupScope", "InvocationScope", "QueueFamilyScope"];

/// A constant of the `vk` namespace.
pub fn vk_constant(name: &str) -> Option<u32> {
    SCOPES.iter().position(|&scope| scope == name).map(|value| value as u32)
}

/// The names of the global ones.
pub fn constant_names<'a>() -> impl Iterator<Item = &'a str> {
    CONSTANTS.iter().map(|constant| constant.name)
}
