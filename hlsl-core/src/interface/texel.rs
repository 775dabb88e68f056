//! The texels of an image, and the format that it is declared with.

use spirv::ImageFormat;

use super::Descriptor;
use crate::attribute::Attr;
use crate::diagnostic::{Code, Reports};
use crate::image_format;
use crate::input::Input;
use crate::reflect::Dimension;
use crate::types::{Object, Scalar, TypeId, Types};

/// An image's element type, seen as a vector. The source may also give a struct or a matrix.
#[derive(Clone, Copy)]
pub struct Texel {
    pub scalar: Scalar,
    pub components: u32,
}

impl Texel {
    /// The texel of an image with this element type.
    pub fn of(types: &Types, element: TypeId) -> Self {
        let mut leaves = Vec::new();
        types.leaves(element, &mut leaves);
        let first = leaves.first().and_then(|leaf| leaf.numeric());
        Self { scalar: first.map_or(Scalar::F32, |(scalar, _)| scalar), components: leaves.len() as u32 }
    }

    /// Under wgpu a typed buffer is a storage buffer of these, with no gaps. `None` for any other descriptor.
    pub fn packed(input: Input, descriptor: &Descriptor) -> Option<Self> {
        let Object::Image(kind, element) = descriptor.object else { return None };
        if kind.dimension != Dimension::Buffer || !input.is_wgpu() {
            return None;
        }
        let declared = Self::of(&input.program.types, element);
        let stated_components = Format::stated(input, descriptor).and_then(image_format::plain_components);
        Some(Self { scalar: declared.sampled_scalar(), components: stated_components.unwrap_or(declared.components) })
    }

    /// The scalar or the vector of its components.
    pub fn ty(self) -> TypeId {
        TypeId::lanes(self.scalar, self.components)
    }

    /// The scalar in which the image gives and takes its texels.
    pub fn sampled_scalar(self) -> Scalar {
        match self.scalar.stored() {
            Scalar::F16 | Scalar::F64 => Scalar::F32,
            Scalar::I16 => Scalar::I32,
            Scalar::U16 => Scalar::U32,
            scalar => scalar,
        }
    }

    /// The nearest texel whose format wgpu stores to on every device. None has three components, or fewer of 16 bits.
    fn storable_by_wgpu(self) -> Self {
        let components = if self.components == 3 { 4 } else { self.components };
        let has_format = image_format::guess(self.scalar, components) != ImageFormat::Unknown;
        let scalar = if components == 4 && has_format { self.scalar } else { self.sampled_scalar() };
        Self { scalar, components }
    }
}

/// The format that an image is declared with.
#[derive(Clone, Copy)]
pub struct Format {
    pub format: ImageFormat,
    /// It comes from the texel type, for want of `[[vk::image_format]]`.
    pub is_guessed: bool,
}

impl Format {
    const UNKNOWN: Self = Self { format: ImageFormat::Unknown, is_guessed: false };

    /// The format of a descriptor. An image that `has_atomics` needs one, whatever the options say.
    pub fn of(input: Input, descriptor: &Descriptor, has_atomics: bool) -> Self {
        let Object::Image(kind, element) = descriptor.object else { return Self::UNKNOWN };
        if let Some(format) = Self::stated(input, descriptor)
            && (kind.is_storage() || kind.dimension == Dimension::Buffer)
        {
            return Self { format, is_guessed: false };
        }
        if !kind.is_storage() || (input.options.unknown_image_format && !has_atomics) {
            return Self::UNKNOWN;
        }
        let texel = Texel::of(&input.program.types, element);
        let Texel { scalar, components } = if input.is_wgpu() { texel.storable_by_wgpu() } else { texel };
        Self { format: image_format::guess(scalar, components), is_guessed: true }
    }

    /// The format that the options or `[[vk::image_format]]` give a descriptor.
    pub fn stated(input: Input, descriptor: &Descriptor) -> Option<ImageFormat> {
        let name = format_in_options(input, descriptor).or_else(|| descriptor.annotations?.text(Attr::ImageFormat))?;
        image_format::named(name)
    }
}

/// The name of the format that the options give a descriptor.
fn format_in_options<'p>(input: Input<'p>, descriptor: &Descriptor) -> Option<&'p str> {
    let (_, format) = input.options.image_formats.iter().rfind(|(resource, _)| *resource == descriptor.name)?;
    Some(format)
}

/// Reports a format in the options that the descriptor cannot have.
pub(super) fn check_format_in_options(input: Input, descriptor: &Descriptor, reports: &mut Reports) {
    let Some(name) = format_in_options(input, descriptor) else { return };
    let (Object::Image(kind, element), Some(global)) = (descriptor.object, descriptor.global) else { return };
    let span = input.program[global].variable.span;
    let Some(format) = image_format::named(name) else {
        let message =
            format!("the options give `{}` the format `{name}`, which is not an image format", descriptor.name);
        reports.error(Code::Resource, span, message).help(image_format::SPELLING_HELP);
        return;
    };
    if kind.is_storage()
        && let Some(message) = image_format::mismatch(name, format, element)
    {
        reports.error(Code::Resource, span, message).help("the option `image_format` sets it");
    }
}
