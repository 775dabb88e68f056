//! The built-in constants, which are all `uint`.

/// The global ones, by name.
pub const CONSTANTS: &[(&str, u32)] = &[
    ("RAY_FLAG_NONE", 0),
    ("RAY_FLAG_FORCE_OPAQUE", 0x1),
    ("RAY_FLAG_FORCE_NON_OPAQUE", 0x2),
    ("RAY_FLAG_ACCEPT_FIRST_HIT_AND_END_SEARCH", 0x4),
    ("RAY_FLAG_SKIP_CLOSEST_HIT_SHADER", 0x8),
    ("RAY_FLAG_CULL_BACK_FACING_TRIANGLES", 0x10),
    ("RAY_FLAG_CULL_FRONT_FACING_TRIANGLES", 0x20),
    ("RAY_FLAG_CULL_OPAQUE", 0x40),
    ("RAY_FLAG_CULL_NON_OPAQUE", 0x80),
    ("RAY_FLAG_SKIP_TRIANGLES", 0x100),
    ("RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES", 0x200),
    ("RAYQUERY_FLAG_NONE", 0),
    ("COMMITTED_NOTHING", 0),
    ("COMMITTED_TRIANGLE_HIT", 1),
    ("COMMITTED_PROCEDURAL_PRIMITIVE_HIT", 2),
    ("CANDIDATE_NON_OPAQUE_TRIANGLE", 0),
    ("CANDIDATE_PROCEDURAL_PRIMITIVE", 1),
    ("HIT_KIND_NONE", 0),
    ("HIT_KIND_TRIANGLE_FRONT_FACE", 254),
    ("HIT_KIND_TRIANGLE_BACK_FACE", 255),
    ("UAV_MEMORY", 1),
    ("GROUP_SHARED_MEMORY", 2),
    ("NODE_INPUT_MEMORY", 4),
    ("NODE_OUTPUT_MEMORY", 8),
    ("ALL_MEMORY", 15),
    ("GROUP_SYNC", 1),
    ("GROUP_SCOPE", 2),
    ("DEVICE_SCOPE", 4),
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
    CONSTANTS.iter().map(|&(name, _)| name)
}
