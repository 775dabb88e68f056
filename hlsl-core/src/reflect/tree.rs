//! The types that reflection is made of.

use crate::{Location, RegisterClass, Slot, Stage};

/// The interface of one module.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Reflection {
    /// The entry points. Only a library has more than one.
    pub entry_points: Vec<EntryPoint>,
    /// Buffers, textures, samplers and push constants, in declaration order.
    pub resources: Vec<Resource>,
    /// Specialization constants.
    pub spec_constants: Vec<SpecConstant>,
    /// The global `static const` variables of numeric type, or arrays of one, whose values are known.
    pub constants: Vec<Constant>,
    /// The SPIR-V capabilities that the module declares, by their names in the specification.
    pub capabilities: Vec<String>,
    /// The SPIR-V extensions that the module declares.
    pub extensions: Vec<String>,
    /// The members of Vulkan's `VkPhysicalDevice…Features` structs that have to be enabled, such as `shaderInt64`.
    pub vulkan_features: Vec<String>,
    /// The Vulkan device extensions that have to be enabled at the target's version of Vulkan, with those that they need.
    pub vulkan_extensions: Vec<String>,
    /// What it needs of a wgpu device, if it was compiled for one.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub wgpu: Option<WgpuNeeds>,
}

/// What a module needs of a wgpu device, beside room for its resources and varyings.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct WgpuNeeds {
    /// The constants of `wgpu::Features` that have to be enabled, such as `SUBGROUP`.
    pub features: Vec<String>,
    /// The bytes of `groupshared` memory, as `max_compute_workgroup_storage_size` counts them.
    pub workgroup_storage: u32,
    /// The workgroup's width in the module. It is all of `numthreads` if a shader with lane indices has several rows.
    #[cfg_attr(feature = "serde", serde(default))]
    pub workgroup_width: u32,
}

/// One entry point.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct EntryPoint {
    /// Its name in the module.
    pub name: String,
    /// The function's name in the source.
    pub function: String,
    /// Tells apart the modules that an effect's passes make of one function with different arguments:
    /// the technique's and the pass's name.
    pub variant: Option<String>,
    /// Its stage.
    pub stage: Stage,
    /// The comment above the function.
    pub doc: String,
    /// Where the function is declared.
    pub location: Location,
    /// `[numthreads]`.
    pub workgroup_size: Option<[u32; 3]>,
    /// Its inputs, with structs flattened, in declaration order.
    pub inputs: Vec<StageVariable>,
    /// Its outputs, with structs flattened, in declaration order.
    pub outputs: Vec<StageVariable>,
}

/// One input or output of a stage.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct StageVariable {
    /// The way to it from a parameter, such as `input.normal`. For a result it starts with `@return`.
    pub name: String,
    /// The struct that declares it, if it is a member.
    pub parent: Option<String>,
    /// The semantic in upper case, without its index.
    pub semantic: String,
    /// The semantic's index.
    pub semantic_index: u32,
    /// Its first location, unless it is a built-in.
    pub location: Option<u32>,
    /// The SPIR-V built-in, by its name in the specification.
    pub builtin: Option<String>,
    /// Its type, for one vertex. Strides and offsets in it are those of tight packing.
    pub ty: Type,
    /// How many vertices, or a mesh's primitives, it has a value for, where the module declares it as an array of those.
    pub array_length: Option<u32>,
    /// Whether a hull shader's patch-constant function gives it, once a patch.
    pub patch_constant: bool,
    /// Whether a mesh shader gives it once a primitive. A pixel shader's input knows that only in a program.
    #[cfg_attr(feature = "serde", serde(default))]
    pub per_primitive: bool,
    /// Whether the module reads or writes it.
    pub used: bool,
    /// The comment on its declaration.
    pub doc: String,
    /// Where it is declared.
    pub declared_at: Location,
}

/// Something that the host binds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Resource {
    /// Its name: `$Globals` for loose uniforms, `material.albedo` for a member of a global struct.
    pub name: String,
    /// What it is.
    pub kind: ResourceKind,
    /// Its set and binding. Push constants and shader records have none.
    pub slot: Option<Slot>,
    /// The class of Direct3D register that it belongs to.
    pub register_class: RegisterClass,
    /// How many descriptors it takes.
    pub count: Count,
    /// The slot of its counter, a storage buffer of one `int`, where it has one.
    pub counter: Option<Slot>,
    /// Whether the module uses it.
    pub used: bool,
    /// Whether the module uses its counter.
    pub counter_used: bool,
    /// Whether a function that an entry point calls names it, even in dead code.
    pub named: bool,
    /// The comment on its declaration.
    pub doc: String,
    /// Where it is declared.
    pub declared_at: Location,
    /// Under wgpu's targets a combined image sampler is two resources. Its sampler has the texture's name here.
    #[cfg_attr(feature = "serde", serde(default, skip_serializing_if = "Option::is_none"))]
    pub sampler_of: Option<String>,
}

/// The number of descriptors in a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Count {
    /// One, not an array.
    One,
    /// An array of this length.
    Array(u32),
    /// An array whose length the host chooses.
    Unbounded,
}

/// The kinds of [`Resource`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum ResourceKind {
    /// A `cbuffer`, a `ConstantBuffer<T>` or `$Globals`.
    UniformBuffer(Block),
    /// A `tbuffer` or a `TextureBuffer<T>`: a read-only storage buffer.
    TextureBuffer(Block),
    /// A `[[vk::push_constant]]` block.
    PushConstants(Block),
    /// A `[[vk::shader_record_ext]]` block.
    ShaderRecord(Block),
    /// A structured, append or consume buffer. Under wgpu's targets, also a typed buffer.
    StructuredBuffer {
        /// The type of one element.
        element: Type,
        /// The bytes from one element to the next.
        stride: u32,
        /// Whether the type allows writes.
        writable: bool,
    },
    /// A byte-address buffer.
    RawBuffer {
        /// Whether the type allows writes.
        writable: bool,
    },
    /// A texture, a typed buffer or a subpass input.
    Image(Image),
    /// A sampler.
    Sampler {
        /// Whether it is a `SamplerComparisonState`.
        comparison: bool,
        /// Whether it is marked `[[vk::combinedImageSampler]]`.
        combined: bool,
    },
    /// A `RaytracingAccelerationStructure`.
    AccelerationStructure,
}

/// The contents of a buffer that holds one struct.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Block {
    /// The members.
    pub ty: Struct,
    /// Whether the members are global names, as in a `cbuffer`, so that the struct belongs to this buffer alone.
    pub anonymous: bool,
}

/// A texture, a typed buffer or a subpass input.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Image {
    /// Its shape.
    pub dimension: Dimension,
    /// Whether it has layers.
    pub arrayed: bool,
    /// Whether it is multisampled.
    pub multisampled: bool,
    /// Whether it is a storage image or a storage texel buffer.
    pub storage: bool,
    /// Whether it is a combined image sampler.
    pub combined: bool,
    /// The scalar type of a texel.
    pub scalar: Scalar,
    /// The number of components of a texel.
    pub components: u32,
    /// The format that the module declares, by its SPIR-V name, such as `Rgba32f`. Binding another is undefined.
    pub format: Option<String>,
    /// Whether `format` is a guess from the texel type, for want of `[[vk::image_format]]`.
    pub format_is_guessed: bool,
    /// `[[vk::input_attachment_index]]`.
    pub input_attachment_index: Option<u32>,
    /// What the module does with it.
    pub access: Access,
}

/// What a module does with an image.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Access {
    /// It loads texels.
    pub read: bool,
    /// It stores texels.
    pub written: bool,
    /// It uses atomic operations.
    pub atomic: bool,
    /// It samples or gathers without a comparison.
    pub sampled: bool,
    /// It samples or gathers with a comparison.
    pub compared: bool,
}

/// The shape of an [`Image`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Dimension {
    /// One-dimensional.
    D1,
    /// Two-dimensional.
    D2,
    /// Three-dimensional.
    D3,
    /// A cube map.
    Cube,
    /// A texel buffer.
    Buffer,
    /// An input attachment.
    Subpass,
}

/// A scalar type, as it is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Scalar {
    /// Four bytes, zero for false.
    Bool,
    /// `int16_t`.
    I16,
    /// `uint16_t`.
    U16,
    /// `int`.
    I32,
    /// `uint`.
    U32,
    /// `int64_t`.
    I64,
    /// `uint64_t`, and buffer pointers.
    U64,
    /// `float16_t`.
    F16,
    /// `float`.
    F32,
    /// `double`.
    F64,
}

impl Scalar {
    /// Its size in bytes.
    pub fn size(self) -> u32 {
        match self {
            Self::I16 | Self::U16 | Self::F16 => 2,
            Self::Bool | Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }
}

/// A type with its layout in memory.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Type {
    /// A scalar.
    Scalar(Scalar),
    /// A vector of 1 to 4 components, side by side.
    Vector(Scalar, u32),
    /// A matrix.
    Matrix(Matrix),
    /// An array.
    Array {
        /// The type of one element.
        element: Box<Type>,
        /// The number of elements.
        length: u32,
        /// The bytes from one element to the next.
        stride: u32,
    },
    /// A struct.
    Struct(Struct),
    /// An enum.
    Enum(Enum),
}

/// A matrix, in HLSL's terms: `float3x4` has 3 rows and 4 columns.
///
/// Element (r, c) lies at `r * stride + c * size` if it is row-major, and at `c * stride + r * size` if not.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Matrix {
    /// The type of an element.
    pub scalar: Scalar,
    /// The number of rows.
    pub rows: u32,
    /// The number of columns.
    pub columns: u32,
    /// Whether a row's elements lie side by side.
    pub row_major: bool,
    /// The bytes from one row to the next if it is row-major, else from one column to the next.
    pub stride: u32,
}

/// A struct with its layout in memory.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Struct {
    /// Its name, with namespaces and template arguments. Empty if it has none.
    pub name: String,
    /// Its members in declaration order, those of base classes first. Offsets need not ascend.
    pub members: Vec<Member>,
    /// Its size in bytes. Under the DX layout, the next member may start before a multiple of 16.
    pub size: u32,
    /// The comment on its declaration.
    pub doc: String,
    /// Where it is declared.
    pub declared_at: Location,
}

/// A member of a [`Struct`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Member {
    /// Its name.
    pub name: String,
    /// Its type.
    pub ty: Type,
    /// Its offset in the struct, in bytes.
    pub offset: u32,
    /// Its size in bytes. Under the DX layout this leaves out the padding after an array's or a matrix's last vector.
    pub size: u32,
    /// For a bitfield, its first bit and its width within the scalar at `offset`, which it may share.
    pub bits: Option<(u32, u32)>,
    /// The scalars of its initialiser, matrices by rows. The host has to upload them: the module ignores them.
    pub default: Option<Vec<Value>>,
    /// Whether the module reads or writes it, in any element of the arrays around it.
    pub used: bool,
    /// The comment on its declaration.
    pub doc: String,
}

/// An enum.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Enum {
    /// Its name, with namespaces. Empty if it has none.
    pub name: String,
    /// The type that holds its value.
    pub scalar: Scalar,
    /// Its enumerators.
    pub values: Vec<(String, i64)>,
}

/// The value of one scalar.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Value {
    /// A `bool`.
    Bool(bool),
    /// A signed integer.
    Int(i64),
    /// An unsigned integer.
    Uint(u64),
    /// A floating-point number.
    Float(f64),
}

/// A `[[vk::constant_id]]` variable.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SpecConstant {
    /// Its name.
    pub name: String,
    /// Its constant id.
    pub id: u32,
    /// Its type.
    pub scalar: Scalar,
    /// Its value unless the host sets another.
    pub default: Value,
    /// Whether the module uses it.
    pub used: bool,
    /// The comment on its declaration.
    pub doc: String,
}

/// A global `static const` variable.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Constant {
    /// Its name, with namespaces.
    pub name: String,
    /// Its type. Strides in it are those of tight packing.
    pub ty: Type,
    /// Its scalars, matrices by rows.
    pub values: Vec<Value>,
    /// The comment on its declaration.
    pub doc: String,
}
