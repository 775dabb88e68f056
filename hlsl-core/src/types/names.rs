//! The names of the built-in types.

use super::{BufferKind, ImageKind, Object, Scalar, Shape};
use crate::collect::PushAll;
use crate::reflect::Dimension;
use crate::{Dialect, Options};

/// What a built-in name stands for, before any template arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinType {
    Void,
    String,
    Numeric(Scalar, Shape),
    Object(Object),
    RayDesc,
    TriangleAttributes,
    Vector,
    Matrix,
    Image(ImageKind),
    Structured(BufferKind),
    Constant {
        texture: bool,
    },
    Patch {
        output: bool,
    },
    /// With the number of vertices in a primitive.
    Stream(u8),
    RayQuery,
    BufferPointer,
    SpirvType {
        opaque: bool,
    },
    IntegralConstant,
    Literal,
    ExtResultId,
    ExtType,
    /// A type that Vulkan has nothing for.
    Unsupported,
}

impl BuiltinType {
    /// Whether `<` after its name opens template arguments.
    pub fn is_template(self) -> bool {
        use BuiltinType::*;
        !matches!(self, Void | String | Numeric(..) | Object(_) | RayDesc | TriangleAttributes)
    }
}

/// The built-in type called `name`.
pub fn builtin_type(name: &str, options: &Options) -> Option<BuiltinType> {
    // Every name of a shader is looked up here, and most fail by their first two letters.
    match name.as_bytes() {
        [b'b', b'o', ..]
        | [b'd', b'o' | b'w', ..]
        | [b'f', b'l', ..]
        | [b'h', b'a', ..]
        | [b'i', b'n', ..]
        | [b'm', b'i', ..]
        | [b'u', b'i', ..] => return numeric(name, options),
        [b'm', b'a', ..]
        | [b'p', b'i', ..]
        | [b's', b'a' | b't', ..]
        | [b't', b'e' | b'E', ..]
        | [b'v', b'e' | b'o', ..] => {}
        [b'A'..=b'D' | b'F'..=b'I' | b'L' | b'O' | b'P' | b'R'..=b'T' | b'V', ..] if name.len() >= 6 => {}
        _ => return None,
    }
    let legacy = options.dialect == Dialect::Legacy;
    let object = BuiltinType::Object;
    let legacy_sampler = |dimension| object(Object::LegacySampler(Some(dimension)));
    Some(match name {
        "void" => BuiltinType::Void,
        "string" => BuiltinType::String,
        "vector" => BuiltinType::Vector,
        "matrix" => BuiltinType::Matrix,
        "sampler" if legacy => object(Object::LegacySampler(None)),
        "sampler" | "SamplerState" => object(Object::Sampler { comparison: false }),
        "SamplerComparisonState" => object(Object::Sampler { comparison: true }),
        "sampler1D" => legacy_sampler(Dimension::D1),
        "sampler2D" => legacy_sampler(Dimension::D2),
        "sampler3D" => legacy_sampler(Dimension::D3),
        "samplerCUBE" => legacy_sampler(Dimension::Cube),
        "ConstantBuffer" => BuiltinType::Constant { texture: false },
        "TextureBuffer" => BuiltinType::Constant { texture: true },
        "InputPatch" => BuiltinType::Patch { output: false },
        "OutputPatch" => BuiltinType::Patch { output: true },
        "PointStream" => BuiltinType::Stream(1),
        "LineStream" => BuiltinType::Stream(2),
        "TriangleStream" => BuiltinType::Stream(3),
        "RaytracingAccelerationStructure" => object(Object::AccelerationStructure),
        "RayQuery" => BuiltinType::RayQuery,
        "RayDesc" => BuiltinType::RayDesc,
        "BuiltInTriangleIntersectionAttributes" => BuiltinType::TriangleAttributes,
        "RAY_FLAG" | "COMMITTED_STATUS" | "CANDIDATE_TYPE" => BuiltinType::Numeric(Scalar::U32, Shape::Scalar),
        "FeedbackTexture2D" | "FeedbackTexture2DArray" => BuiltinType::Unsupported,
        "BlendState" | "DepthStencilState" | "DepthStencilView" | "RasterizerState" | "RenderTargetView"
        | "VertexShader" | "PixelShader" | "GeometryShader" | "HullShader" | "DomainShader" | "ComputeShader"
        | "vertexshader" | "pixelshader" | "vertexfragment" | "pixelfragment" | "texture" | "Texture" => {
            object(Object::Effect)
        }
        _ => return resource(name, legacy),
    })
}

/// The names of the built-in types that are in common use, for suggestions.
pub fn builtin_type_names(options: &Options) -> Vec<String> {
    const OTHERS: [&str; 14] = [
        "void",
        "matrix",
        "vector",
        "SamplerState",
        "SamplerComparisonState",
        "ConstantBuffer",
        "InputPatch",
        "OutputPatch",
        "PointStream",
        "LineStream",
        "TriangleStream",
        "RaytracingAccelerationStructure",
        "RayQuery",
        "RayDesc",
    ];
    let mut names: Vec<_> = OTHERS.map(str::to_owned).into();
    for scalar in ["bool", "int", "uint", "half", "float", "double", "min16float", "float16_t", "uint16_t", "uint64_t"]
    {
        names.push_all(["", "2", "3", "4", "2x2", "3x3", "3x4", "4x3", "4x4"].map(|shape| format!("{scalar}{shape}")));
    }
    let images = ImageKind::NAMES.map(|(name, _)| name);
    for stem in images.into_iter().chain(["StructuredBuffer", "ByteAddressBuffer"]) {
        names.push_all(BufferKind::PREFIXES.map(|(prefix, _)| format!("{prefix}{stem}")));
        names.push(stem.to_owned());
    }
    names.retain(|name| builtin_type(name, options).is_some());
    names
}

/// The built-in type called `vk::name`.
pub fn vk_type(name: &str) -> Option<BuiltinType> {
    if !matches!(
        name.as_bytes(),
        [b'B' | b'L' | b'S' | b'e' | b'i', b'a' | b'i' | b'n' | b'p' | b'u' | b'x', _, _, _, _, _, ..]
    ) {
        return None;
    }
    Some(match name {
        "BufferPointer" => BuiltinType::BufferPointer,
        "SpirvType" => BuiltinType::SpirvType { opaque: false },
        "SpirvOpaqueType" => BuiltinType::SpirvType { opaque: true },
        "integral_constant" => BuiltinType::IntegralConstant,
        "Literal" => BuiltinType::Literal,
        "ext_result_id" => BuiltinType::ExtResultId,
        "ext_type" => BuiltinType::ExtType,
        _ => {
            let stem = name.strip_prefix("Sampled")?;
            let kind = image(stem, BufferKind::Read, stem.starts_with("TextureCUBE"))?;
            BuiltinType::Image(ImageKind { combined: true, ..kind })
        }
    })
}

/// `float`, `int3`, `half4x4` and the like.
fn numeric(name: &str, options: &Options) -> Option<BuiltinType> {
    let (stem, shape) = match name.as_bytes() {
        [.., rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4'] => {
            (&name[..name.len() - 3], Shape::Matrix(rows - b'0', columns - b'0'))
        }
        [.., lanes @ b'1'..=b'4'] => (&name[..name.len() - 1], Shape::Vector(lanes - b'0')),
        _ => (name, Shape::Scalar),
    };
    let narrow = options.enable_16bit_types;
    let scalar = match stem {
        "float" | "float32_t" => Scalar::F32,
        "int" | "int32_t" => Scalar::I32,
        "uint" | "dword" | "uint32_t" => Scalar::U32,
        "int8_t4_packed" => Scalar::PackedI8,
        "uint8_t4_packed" => Scalar::PackedU8,
        "bool" => Scalar::Bool,
        "double" | "float64_t" => Scalar::F64,
        "int64_t" => Scalar::I64,
        "uint64_t" => Scalar::U64,
        "half" | "float16_t" if narrow => Scalar::F16,
        "int16_t" if narrow => Scalar::I16,
        "uint16_t" if narrow => Scalar::U16,
        "min16float" if narrow => Scalar::NarrowMinF16,
        "min10float" if narrow => Scalar::NarrowMinF10,
        "min16int" if narrow => Scalar::NarrowMinI16,
        "min12int" if narrow => Scalar::NarrowMinI12,
        "min16uint" if narrow => Scalar::NarrowMinU16,
        "half" => Scalar::Half,
        "min16float" => Scalar::MinF16,
        "min10float" => Scalar::MinF10,
        "min16int" => Scalar::MinI16,
        "min12int" => Scalar::MinI12,
        "min16uint" => Scalar::MinU16,
        _ => return None,
    };
    Some(BuiltinType::Numeric(scalar, shape))
}

/// A buffer or an image. With `any_case`, as in FXC, `texture2d` is `Texture2D`.
fn resource(name: &str, any_case: bool) -> Option<BuiltinType> {
    if !matches!(name.as_bytes().first(), Some(b'A'..=b'C' | b'R'..=b'T' | b't')) {
        return None;
    }
    let prefixed = BufferKind::PREFIXES.iter().find_map(|&(prefix, kind)| Some((name.strip_prefix(prefix)?, kind)));
    let (stem, kind) = prefixed.unwrap_or((name, BufferKind::Read));
    match (stem, kind) {
        ("StructuredBuffer", _) => Some(BuiltinType::Structured(kind)),
        (_, BufferKind::Append | BufferKind::Consume) => None,
        ("ByteAddressBuffer", _) => Some(BuiltinType::Object(Object::Raw(kind))),
        _ => image(stem, kind, any_case).map(BuiltinType::Image),
    }
}

fn image(name: &str, access: BufferKind, any_case: bool) -> Option<ImageKind> {
    let matches =
        |known: &str| known == name || (any_case && known.starts_with('T') && known.eq_ignore_ascii_case(name));
    let &(_, read_only) = ImageKind::NAMES.iter().find(|(known, _)| matches(known))?;
    if access.is_writable() && matches!(read_only.dimension, Dimension::Cube | Dimension::Subpass) {
        return None;
    }
    Some(ImageKind { access, ..read_only })
}
