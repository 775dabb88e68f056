//! The built-in types that are not numbers: resources, streams and handles.

use super::TypeId;
use crate::RegisterClass;
use crate::reflect::Dimension;

/// A built-in type that is not a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Object {
    /// A texture, a typed buffer or a subpass input, with the type of its texels.
    Image(ImageKind, TypeId),
    Sampler {
        comparison: bool,
    },
    /// A Direct3D 9 sampler. A plain `sampler` takes its dimension from its use.
    LegacySampler(Option<Dimension>),
    Structured {
        kind: BufferKind,
        element: TypeId,
        row_major: bool,
    },
    /// A byte-address buffer.
    Raw(BufferKind),
    /// `ConstantBuffer<T>`, or `TextureBuffer<T>`.
    Constant {
        element: TypeId,
        texture: bool,
    },
    AccelerationStructure,
    /// With the ray flags of its template argument.
    RayQuery(u32),
    /// `InputPatch` or `OutputPatch`.
    Patch {
        output: bool,
        element: TypeId,
        length: u32,
    },
    /// With the number of vertices in a primitive.
    Stream(u8, TypeId),
    /// `ResourceDescriptorHeap` or `SamplerDescriptorHeap`.
    Heap {
        sampler: bool,
    },
    /// An element of a heap, before it is converted to a resource type.
    HeapItem {
        sampler: bool,
    },
    /// An effect's state or shader object, which takes no part in the module.
    Effect,
}

/// All that an image's name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ImageKind {
    pub dimension: Dimension,
    pub arrayed: bool,
    pub multisampled: bool,
    pub access: BufferKind,
    /// A `vk::SampledTexture*`.
    pub combined: bool,
}

/// How a shader may use a buffer or an image, as the prefix of its name says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BufferKind {
    Read,
    Write,
    RasterizerOrdered,
    Append,
    Consume,
}

impl BufferKind {
    /// Whether it is an unordered access view.
    pub fn is_writable(self) -> bool {
        !matches!(self, Self::Read)
    }

    pub(super) const PREFIXES: [(&str, Self); 4] = [
        ("RW", Self::Write),
        ("RasterizerOrdered", Self::RasterizerOrdered),
        ("Append", Self::Append),
        ("Consume", Self::Consume),
    ];

    /// What the name of such a resource starts with, such as `RW`.
    pub(super) fn prefix(self) -> &'static str {
        Self::PREFIXES.iter().find(|&&(_, kind)| kind == self).map_or("", |&(prefix, _)| prefix)
    }
}

impl ImageKind {
    /// The read-only images. A prefix makes the names of the others.
    pub(super) const NAMES: [(&str, Self); 12] = [
        ("Texture1D", Self::plain(Dimension::D1)),
        ("Texture1DArray", Self::plain(Dimension::D1).array()),
        ("Texture2D", Self::plain(Dimension::D2)),
        ("Texture2DArray", Self::plain(Dimension::D2).array()),
        ("Texture2DMS", Self::plain(Dimension::D2).multisample()),
        ("Texture2DMSArray", Self::plain(Dimension::D2).multisample().array()),
        ("Texture3D", Self::plain(Dimension::D3)),
        ("TextureCube", Self::plain(Dimension::Cube)),
        ("TextureCubeArray", Self::plain(Dimension::Cube).array()),
        ("Buffer", Self::plain(Dimension::Buffer)),
        ("SubpassInput", Self::plain(Dimension::Subpass)),
        ("SubpassInputMS", Self::plain(Dimension::Subpass).multisample()),
    ];

    const fn plain(dimension: Dimension) -> Self {
        Self { dimension, arrayed: false, multisampled: false, access: BufferKind::Read, combined: false }
    }

    const fn array(self) -> Self {
        Self { arrayed: true, ..self }
    }

    const fn multisample(self) -> Self {
        Self { multisampled: true, ..self }
    }

    /// What a Direct3D 9 sampler reads.
    pub fn legacy(dimension: Dimension) -> Self {
        Self { combined: true, ..Self::plain(dimension) }
    }

    /// Whether it is a storage image or a storage texel buffer.
    pub fn is_storage(self) -> bool {
        self.access.is_writable()
    }

    /// Whether it can have mip levels.
    pub fn has_mips(self) -> bool {
        !self.is_storage() && !self.multisampled && !matches!(self.dimension, Dimension::Buffer | Dimension::Subpass)
    }

    /// The lanes of an offset or a gradient.
    pub fn spatial_lanes(self) -> u32 {
        match self.dimension {
            Dimension::D1 | Dimension::Buffer => 1,
            Dimension::D2 | Dimension::Subpass => 2,
            Dimension::D3 | Dimension::Cube => 3,
        }
    }

    /// The lanes of a coordinate, with its layer.
    pub fn coordinate_lanes(self) -> u32 {
        self.spatial_lanes() + u32::from(self.arrayed)
    }

    /// The lanes of its size, with the number of layers.
    pub fn size_lanes(self) -> u32 {
        self.coordinate_lanes() - u32::from(self.dimension == Dimension::Cube)
    }

    /// The name in HLSL, without template arguments.
    pub(super) fn name(self) -> String {
        let read_only = Self { access: BufferKind::Read, combined: false, ..self };
        let stem = Self::NAMES.iter().find(|&&(_, kind)| kind == read_only).map_or("", |&(name, _)| name);
        let prefix = if self.combined { "vk::Sampled" } else { self.access.prefix() };
        format!("{prefix}{stem}")
    }
}

impl Object {
    /// The `RW` form of a read-only resource, or the read-only form of an `RW` one.
    pub fn with_other_access(self) -> Option<Self> {
        let other = |kind| match kind {
            BufferKind::Read => Some(BufferKind::Write),
            BufferKind::Write => Some(BufferKind::Read),
            _ => None,
        };
        Some(match self {
            Self::Image(kind, _) if kind.combined || matches!(kind.dimension, Dimension::Cube | Dimension::Subpass) => {
                return None;
            }
            Self::Image(kind, element) => Self::Image(ImageKind { access: other(kind.access)?, ..kind }, element),
            Self::Structured { kind, element, row_major } => {
                Self::Structured { kind: other(kind)?, element, row_major }
            }
            Self::Raw(kind) => Self::Raw(other(kind)?),
            _ => return None,
        })
    }

    /// The register class of an object that the host binds.
    pub fn register_class(self) -> Option<RegisterClass> {
        let of = |kind: BufferKind| if kind.is_writable() { RegisterClass::U } else { RegisterClass::T };
        Some(match self {
            Self::Image(kind, _) => of(kind.access),
            Self::Structured { kind, .. } | Self::Raw(kind) => of(kind),
            Self::Sampler { .. } | Self::LegacySampler(_) => RegisterClass::S,
            Self::Constant { texture: false, .. } => RegisterClass::B,
            Self::Constant { .. } | Self::AccelerationStructure => RegisterClass::T,
            _ => return None,
        })
    }
}
