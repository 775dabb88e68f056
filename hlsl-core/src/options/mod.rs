//! Everything that a caller can choose about a compilation.

mod debug;
mod export;
mod text;

pub use debug::DebugKind;
pub(crate) use debug::DebugParts;
pub use text::ParseOptionError;

/// How to compile. The defaults are DXC's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Options {
    /// Macros defined before the first line, as name and replacement text.
    pub defines: Vec<(String, String)>,
    /// Files that are included before the first line, by a file whose path has no folder.
    pub forced_includes: Vec<String>,
    /// Patterns of names, in which `*` stands for any text and `?` for one letter. The macros, constants, enums and
    /// structs that match are in [`Compilation::declarations`](crate::Compilation::declarations).
    pub exports: Vec<String>,
    /// The operands of `##` are expanded before they are joined, as in the legacy dialect.
    pub legacy_macro_expansion: bool,
    /// `#line` has no effect.
    pub ignore_line_directives: bool,
    /// The language rules.
    pub dialect: Dialect,
    /// The environment that will consume the module.
    pub target: Target,
    /// The shader model that predefined macros report.
    pub shader_model: ShaderModel,
    /// The memory layout of buffers.
    pub layout: Layout,
    /// Matrices without a qualifier are `row_major`.
    pub row_major: bool,
    /// `half` and `min16*` are 16 bits wide, and `float16_t`, `int16_t` and `uint16_t` exist.
    pub enable_16bit_types: bool,
    /// Where the `min16` types are 32 bits wide, let a device compute them with 16.
    pub relaxed_precision: bool,
    /// Keep every operation, stage input and stage output, used or not.
    pub unoptimized: bool,
    /// Treat all floating-point arithmetic as `precise`.
    pub ieee_strict: bool,
    /// What arithmetic does with denormal 32-bit floats.
    pub denormals: Denormals,
    /// Embed the source and line numbers, for debuggers.
    pub debug_info: bool,
    /// The kinds of debug information. If there is any, they take the place of `debug_info`.
    pub debug_kinds: Vec<DebugKind>,
    /// Decorate variables with their HLSL semantics, types and counters, for tools that reflect SPIR-V.
    pub source_decorations: bool,
    /// Keep unused resources in the module.
    pub preserve_bindings: bool,
    /// Keep unused stage inputs in the module. From SPIR-V 1.4 on, resources are part of the interface and stay too.
    pub preserve_interface: bool,
    /// Each element of an array of resources is a resource with a binding of its own, unless the array is unbounded.
    pub flatten_resource_arrays: bool,
    /// Give storage images without `[[vk::image_format]]` the format `Unknown` in place of a guess.
    pub unknown_image_format: bool,
    /// The formats of images, as the resource's name and what `[[vk::image_format]]` would take. It overrides that
    /// attribute, and a later one overrides an earlier one.
    pub image_formats: Vec<(String, String)>,
    /// Ask for maximal reconvergence.
    pub maximal_reconvergence: bool,
    /// Use the Vulkan memory model, in which each access to shared memory says who is to see it.
    pub vulkan_memory_model: bool,
    /// Raw buffer loads and stores take matrices by rows.
    pub legacy_buffer_matrix_order: bool,
    /// Negate `SV_Position.y` on output from vertex, domain, geometry and mesh shaders.
    pub invert_y: bool,
    /// A pixel shader's `SV_Position.w` is Direct3D's, the reciprocal of Vulkan's.
    pub dx_position_w: bool,
    /// `SV_VertexID` leaves out the draw's base vertex.
    pub nonzero_base_vertex: bool,
    /// `SV_InstanceID` leaves out the draw's base instance.
    pub nonzero_base_instance: bool,
    /// Assign locations in the alphabetical order of semantics, not in declaration order.
    pub alphabetical_locations: bool,
    /// The entry point's name in the module, where it is not the function's.
    pub entry_point_name: Option<String>,
    /// The SPIR-V extensions that the module may use; `KHR` stands for all of Khronos's. Empty allows any.
    pub extensions: Vec<String>,
    /// The descriptor set of resources that name none.
    pub default_set: u32,
    /// Offsets added to register numbers. A later one overrides an earlier one.
    pub shifts: Vec<RegisterShift>,
    /// Apply the shifts to resources without a `register` too.
    pub auto_shift_bindings: bool,
    /// An explicit slot for each register. If there is any, every resource needs one.
    pub bind_registers: Vec<BindRegister>,
    /// The slot of `$Globals`.
    pub bind_globals: Option<Slot>,
    /// The slot of `ResourceDescriptorHeap`.
    pub bind_resource_heap: Option<Slot>,
    /// The slot of `SamplerDescriptorHeap`.
    pub bind_sampler_heap: Option<Slot>,
    /// The slot of the counters of buffers in `ResourceDescriptorHeap`.
    pub bind_counter_heap: Option<Slot>,
    /// Levels for warnings, by name. A later one overrides an earlier one.
    pub warnings: Vec<(String, WarningLevel)>,
    /// Make errors of the warnings that DXC has too.
    pub warnings_as_errors: bool,
}

/// A version of the language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// HLSL 2018, plus what FXC and glslang accept.
    Legacy,
    /// HLSL 2016 to 2018.
    Hlsl2018,
    /// HLSL 2021.
    #[default]
    Hlsl2021,
    /// HLSL 2021 with literals typed as in C.
    Hlsl202x,
}

impl Dialect {
    /// Every dialect, the default first.
    pub const ALL: &[Self] = &[Self::Hlsl2021, Self::Hlsl2018, Self::Hlsl202x, Self::Legacy];

    /// The name that options use, such as `2021`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hlsl2021 => "2021",
            Self::Hlsl2018 => "2018",
            Self::Hlsl202x => "202x",
            Self::Legacy => "legacy",
        }
    }
}

/// The environment that will consume a module.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// Vulkan 1.0, with SPIR-V 1.0.
    #[default]
    Vulkan1_0,
    /// Vulkan 1.1, with SPIR-V 1.3.
    Vulkan1_1,
    /// Vulkan 1.1, with SPIR-V 1.4.
    Vulkan1_1Spirv1_4,
    /// Vulkan 1.2, with SPIR-V 1.5.
    Vulkan1_2,
    /// Vulkan 1.3, with SPIR-V 1.6.
    Vulkan1_3,
    /// wgpu: SPIR-V 1.3, within what naga reads correctly. Buffers keep their offsets.
    Wgpu,
    /// SPIR-V 1.5, for a consumer other than Vulkan. The module is that of [`Self::Vulkan1_2`].
    Universal1_5,
    /// WGSL for wgpu on Vulkan, Metal and Direct3D 12, with wgpu's own extensions where the shader needs them.
    Wgsl,
    /// WGSL that browsers take. What only native wgpu has is an error.
    WebGpu,
}

impl Target {
    /// Every version of Vulkan, and wgpu's SPIR-V.
    pub const ALL: &[Self] =
        &[Self::Vulkan1_0, Self::Vulkan1_1, Self::Vulkan1_1Spirv1_4, Self::Vulkan1_2, Self::Vulkan1_3, Self::Wgpu];

    /// Every target that gives WGSL.
    pub const WGSL: &[Self] = &[Self::Wgsl, Self::WebGpu];

    /// The name that options use, such as `vulkan1.2`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vulkan1_0 => "vulkan1.0",
            Self::Vulkan1_1 => "vulkan1.1",
            Self::Vulkan1_1Spirv1_4 => "vulkan1.1spirv1.4",
            Self::Vulkan1_2 => "vulkan1.2",
            Self::Vulkan1_3 => "vulkan1.3",
            Self::Wgpu => "wgpu",
            Self::Universal1_5 => "universal1.5",
            Self::Wgsl => "wgsl",
            Self::WebGpu => "webgpu",
        }
    }

    /// Whether wgpu loads its modules, be they SPIR-V or WGSL.
    pub fn is_wgpu(self) -> bool {
        self == Self::Wgpu || self.is_wgsl()
    }

    /// Whether its modules are WGSL, and so have no words.
    pub fn is_wgsl(self) -> bool {
        matches!(self, Self::Wgsl | Self::WebGpu)
    }

    /// The `x` of SPIR-V 1.x. WGSL has the features of `wgpu`'s.
    pub fn spirv_minor_version(self) -> u8 {
        match self {
            Self::Vulkan1_0 => 0,
            Self::Vulkan1_1 | Self::Wgpu | Self::Wgsl | Self::WebGpu => 3,
            Self::Vulkan1_1Spirv1_4 => 4,
            Self::Vulkan1_2 | Self::Universal1_5 => 5,
            Self::Vulkan1_3 => 6,
        }
    }
}

/// A shader model, such as 6.8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShaderModel {
    /// The number before the point.
    pub major: u8,
    /// The number after the point.
    pub minor: u8,
}

impl Default for ShaderModel {
    fn default() -> Self {
        Self { major: 6, minor: 8 }
    }
}

/// The rules that place a buffer's members in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layout {
    /// std140 and std430, with vectors aligned as their scalars unless they would straddle 16 bytes.
    #[default]
    Default,
    /// Direct3D's. Needs Vulkan's `scalarBlockLayout`.
    Dx,
    /// Strict std140 and std430.
    Gl,
    /// Everything aligned as its scalars. Needs Vulkan's `scalarBlockLayout`.
    Scalar,
}

impl Layout {
    /// Every layout.
    pub const ALL: &[Self] = &[Self::Default, Self::Dx, Self::Gl, Self::Scalar];

    /// The name that options use, such as `scalar`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Default => "default",
            Self::Dx => "dx",
            Self::Gl => "gl",
            Self::Scalar => "scalar",
        }
    }
}

/// What arithmetic does with floats that are too small to be normalised.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Denormals {
    /// The device chooses.
    #[default]
    Any,
    /// They are kept. The device needs `shaderDenormPreserveFloat32`.
    Preserve,
    /// They count as zero. The device needs `shaderDenormFlushToZeroFloat32`.
    FlushToZero,
}

impl Denormals {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Any, Self::Preserve, Self::FlushToZero];

    /// The name that options use, such as `ftz`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Any => "any",
            Self::Preserve => "preserve",
            Self::FlushToZero => "ftz",
        }
    }
}

/// A pipeline stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Stage {
    /// A vertex shader.
    Vertex,
    /// A hull (tessellation control) shader.
    Hull,
    /// A domain (tessellation evaluation) shader.
    Domain,
    /// A geometry shader.
    Geometry,
    /// An amplification (task) shader.
    Amplification,
    /// A mesh shader.
    Mesh,
    /// A pixel (fragment) shader.
    Pixel,
    /// A compute shader.
    Compute,
    /// A ray generation shader.
    RayGeneration,
    /// An intersection shader.
    Intersection,
    /// An any-hit shader.
    AnyHit,
    /// A closest-hit shader.
    ClosestHit,
    /// A miss shader.
    Miss,
    /// A callable shader.
    Callable,
}

impl Stage {
    /// Every stage, the graphics ones in pipeline order.
    pub const ALL: &[Self] = &[
        Self::Vertex,
        Self::Hull,
        Self::Domain,
        Self::Geometry,
        Self::Amplification,
        Self::Mesh,
        Self::Pixel,
        Self::Compute,
        Self::RayGeneration,
        Self::Intersection,
        Self::AnyHit,
        Self::ClosestHit,
        Self::Miss,
        Self::Callable,
    ];

    /// The name that `[shader("…")]` uses.
    pub fn name(self) -> &'static str {
        match self {
            Self::Vertex => "vertex",
            Self::Hull => "hull",
            Self::Domain => "domain",
            Self::Geometry => "geometry",
            Self::Amplification => "amplification",
            Self::Mesh => "mesh",
            Self::Pixel => "pixel",
            Self::Compute => "compute",
            Self::RayGeneration => "raygeneration",
            Self::Intersection => "intersection",
            Self::AnyHit => "anyhit",
            Self::ClosestHit => "closesthit",
            Self::Miss => "miss",
            Self::Callable => "callable",
        }
    }

    /// The stage with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|stage| stage.name() == name)
    }

    /// Whether the stage belongs to a ray-tracing pipeline.
    pub fn is_ray_tracing(self) -> bool {
        self >= Self::RayGeneration
    }

    /// For messages: "a pixel shader".
    pub(crate) fn a_shader(self) -> String {
        let article = if self.name().starts_with(['a', 'i']) { "an" } else { "a" };
        format!("{article} {} shader", self.name())
    }
}

/// The letter of a Direct3D register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum RegisterClass {
    /// Constant buffers.
    B,
    /// Textures and read-only buffers.
    T,
    /// Samplers.
    S,
    /// Writable textures and buffers.
    U,
}

impl RegisterClass {
    /// Every class.
    pub const ALL: &[Self] = &[Self::B, Self::T, Self::S, Self::U];

    /// The letter, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::B => "b",
            Self::T => "t",
            Self::S => "s",
            Self::U => "u",
        }
    }
}

/// An offset from register numbers to binding numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RegisterShift {
    /// The registers that it applies to.
    pub class: RegisterClass,
    /// The register space that it applies to; `None` is all of them.
    pub space: Option<u32>,
    /// What is added.
    pub shift: u32,
}

/// A descriptor set and a binding in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Slot {
    /// The descriptor set.
    pub set: u32,
    /// The binding.
    pub binding: u32,
}

/// The slot of the resource on one register.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BindRegister {
    /// The register's letter.
    pub class: RegisterClass,
    /// The register's number.
    pub number: u32,
    /// The register's space.
    pub space: u32,
    /// Where the resource goes.
    pub slot: Slot,
}

/// What becomes of a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WarningLevel {
    /// It is not reported.
    Allow,
    /// It is reported.
    Warn,
    /// It is an error.
    Deny,
}

impl WarningLevel {
    /// Every level.
    pub const ALL: &[Self] = &[Self::Allow, Self::Warn, Self::Deny];

    /// The name that options use, such as `deny`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Warn => "warn",
            Self::Deny => "deny",
        }
    }
}
