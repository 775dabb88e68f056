//! Writes the signatures of the intrinsics' tables as HLSL. `T` is the type that the arguments have in common.

use super::descriptions::{self, Description};
use crate::analysis::Signature;
use crate::intrinsics::{Component, Extent, Pattern, Role, Signatures};
use crate::reflect::Dimension;
use crate::types::{Direction, ImageKind, Object, Shape, TypeId, Types};

/// The overloads that `notation` gives the function `name`, or the method of `object`.
pub fn all(types: &Types, name: &str, notation: &'static str, object: Option<Object>) -> Vec<Signature> {
    let Description { parameters, text } = descriptions::of(name, object.is_some());
    let writer = Writer { types, object };
    let mut signatures = Vec::new();
    let mut overloads = Signatures::new(notation);
    while let Some([result, patterns @ ..]) = overloads.next_overload().map(Vec::as_mut_slice) {
        let mut names = parameters.split_whitespace();
        let parameters = patterns.iter().flat_map(|pattern| writer.parameters(pattern, &mut names));
        let signature = Signature::new(format!("{} {name}", writer.type_name(result)), parameters);
        signatures.push(Signature { documentation: text.to_owned(), ..signature });
    }
    signatures
}

struct Writer<'a> {
    types: &'a Types,
    object: Option<Object>,
}

impl Writer<'_> {
    fn image(&self) -> Option<ImageKind> {
        if let Some(Object::Image(kind, _)) = self.object { Some(kind) } else { None }
    }

    /// The parameters that a pattern stands for. One without a role takes the next of `names`.
    fn parameters<'n>(&self, pattern: &Pattern, names: &mut impl Iterator<Item = &'n str>) -> Vec<String> {
        let image = self.image();
        let name = match pattern.role {
            _ if pattern.component == Component::Rest => return vec!["...".to_owned()],
            _ if pattern.extent == Extent::Size => return image.map(size_parameters).unwrap_or_default(),
            Role::Sampler if image.is_some_and(|image| image.combined) => return Vec::new(),
            Role::Offset if image.is_some_and(|image| image.dimension == Dimension::Cube) => return Vec::new(),
            Role::None => names.next().unwrap_or("value"),
            Role::Sampler => "sampler",
            Role::Position => "location",
            Role::Reference => "reference",
            Role::Bias => "bias",
            Role::Level => "level",
            Role::Gradient => "gradient",
            Role::Offset => "offset",
            Role::Clamp => "clamp",
            Role::Sample => "sample",
            Role::Status => "status",
        };
        let direction = match pattern.direction {
            Direction::In => "",
            Direction::Out => "out ",
            Direction::InOut | Direction::Reference => "inout ",
        };
        let parameter = format!("{direction}{} {name}", self.type_name(pattern));
        vec![if pattern.optional { format!("[{parameter}]") } else { parameter }]
    }

    fn type_name(&self, pattern: &Pattern) -> String {
        let element = match self.object {
            Some(Object::Image(_, element) | Object::Structured { element, .. } | Object::Stream(_, element)) => {
                element
            }
            _ => TypeId::FLOAT,
        };
        let scalar = match pattern.component {
            Component::Exactly(scalar) => scalar.name(),
            Component::Texel => element.numeric().map_or("float", |(scalar, _)| scalar.name()),
            Component::Element => return self.types.name(element),
            Component::Void => return "void".to_owned(),
            Component::Sampler(Some(true)) => return "SamplerComparisonState".to_owned(),
            Component::Sampler(_) => return "SamplerState".to_owned(),
            Component::LegacySampler => return "sampler".to_owned(),
            Component::AccelerationStructure => return "RaytracingAccelerationStructure".to_owned(),
            Component::Ray => return "RayDesc".to_owned(),
            Component::Given => return "T".to_owned(),
            Component::Unchanged | Component::Rest => return "auto".to_owned(),
            _ if matches!(pattern.extent, Extent::Any | Extent::Vector) => return "T".to_owned(),
            Component::Float | Component::AnyFloat => "float",
            Component::Number | Component::Integer | Component::Any | Component::Wide(_) => "scalar",
        };
        let lanes = |count: fn(ImageKind) -> u32| Shape::of_lanes(self.image().map_or(1, count));
        let shape = match pattern.extent {
            Extent::Exactly(shape) => shape,
            Extent::Any | Extent::Vector => return format!("{scalar}N"),
            Extent::Coordinate => lanes(ImageKind::coordinate_lanes),
            Extent::CoordinateAndLevel => lanes(|image| image.coordinate_lanes() + 1),
            Extent::Spatial => lanes(ImageKind::spatial_lanes),
            Extent::Size => Shape::Scalar,
        };
        match shape {
            Shape::Scalar => scalar.to_owned(),
            Shape::Vector(lanes) => format!("{scalar}{lanes}"),
            Shape::Matrix(rows, columns) => format!("{scalar}{rows}x{columns}"),
        }
    }
}

fn size_parameters(image: ImageKind) -> Vec<String> {
    let axes = (image.size_lanes() - u32::from(image.arrayed)) as usize;
    let layers = image.arrayed.then_some("layers");
    ["width", "height", "depth"].into_iter().take(axes).chain(layers).map(|name| format!("out uint {name}")).collect()
}
