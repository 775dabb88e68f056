//! Loads, stores and pointers to single texels, without a sampler.

use spirv::{ImageFormat, ImageOperands as Mask, Op, StorageClass};

use super::{Access, ImageOperands, View};
use crate::diagnostic::Code;
use crate::interface::{self, Format};
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::place::Texel;
use crate::lower::value::Value;
use crate::reflect::Dimension;
use crate::types::{ImageKind, Scalar, TypeId};

/// The error for an atomic operation on any other format.
pub(super) const ATOMIC_FORMATS: &str =
    "an atomic operation needs an image whose format is one component of 32 or 64 bits";

impl Lowerer<'_> {
    /// `image[coordinate]`, as a value.
    pub(in crate::lower) fn load_texel(&mut self, texel: Texel, ty: TypeId) -> Value {
        let view = self.view(texel.image);
        let mut access = Access { coordinate: texel.coordinate, ..Access::default() };
        if let Some(level) = texel.level {
            access.operands.push(if view.kind.multisampled { Mask::SAMPLE } else { Mask::LOD }, level);
        }
        self.fetch(view, access, ty)
    }

    /// `Load`, `SubpassLoad`, or a subscript.
    pub(super) fn fetch(&mut self, view: View, mut access: Access, ty: TypeId) -> Value {
        if let Some(element) = self.packed_element(view.resource, access.coordinate) {
            let texel = self.load_packed(element);
            return self.texel_as(texel, ty);
        }
        let kind = view.kind;
        self.complete_position(kind, &mut access);
        if let Some(mut offset) = access.operands.get(Mask::OFFSET) {
            if !self.is_legacy() {
                self.want_constant(offset);
                return self.impossible(ty, Code::NotConstant, "the offset of `Load` has to be a constant".to_owned());
            }
            // glslang takes any offset. Vulkan does not, so it is added to the coordinate.
            access.operands.keep_only(!Mask::OFFSET);
            let layer_offset = self.ir.constant(Scalar::I32, 0);
            if kind.arrayed {
                offset = self.ir.join(&[offset, layer_offset]);
            }
            access.coordinate = self.ir.binary(Op::IAdd, access.coordinate, offset);
        }
        let op = if kind.is_storage() || kind.dimension == Dimension::Subpass { Op::ImageRead } else { Op::ImageFetch };
        // A read that may wait for another workgroup stands after the `OpLoopMerge`, where tools look for a loop's code.
        if self.descriptors.all[view.resource.descriptor].is_coherent {
            self.ir.leave_loop_header();
        }
        let image = self.plain_image(view);
        let read = self.read_image(op, view, image, access);
        self.texel_as(read.texel, ty)
    }

    /// Adds the coordinate, the level or the sample that SPIR-V needs and the call does not have apart.
    fn complete_position(&mut self, kind: ImageKind, access: &mut Access) {
        if kind.dimension == Dimension::Subpass {
            let ty = self.ir.numeric(Scalar::I32, 2);
            access.coordinate = self.ir.zero(ty);
        } else if kind.has_mips() && !access.operands.has(Mask::LOD) {
            // `Load` has the level in the last lane of its coordinate.
            let lanes = kind.coordinate_lanes();
            let has_level = u32::from(self.ir.inst(access.coordinate).lanes) > lanes;
            let level = if has_level { self.ir.extract(access.coordinate, lanes) } else { self.ir.uint(0) };
            access.operands.push(Mask::LOD, level);
            access.coordinate = self.ir.slice(access.coordinate, 0, lanes);
        } else if kind.multisampled && !access.operands.has(Mask::SAMPLE) {
            access.operands.push(Mask::SAMPLE, self.ir.uint(0));
        }
    }

    /// `image[coordinate] = value`.
    pub(in crate::lower) fn store_texel(&mut self, texel: Texel, value: &Value, ty: TypeId) {
        if let Some(element) = self.packed_element(texel.image, texel.coordinate) {
            let stored = self.padded_texel(value, ty, element.stored);
            return self.store_packed(element, &stored);
        }
        let view = self.view(texel.image);
        // A texel needs a component for each of the format's, and only a guessed format is known to have no more.
        let Format { format, is_guessed } = self.image_format(texel.image.descriptor);
        let value_lanes = interface::Texel::of(self.types, ty).components;
        let lanes = if is_guessed && format != ImageFormat::Unknown { value_lanes } else { 4 };
        let texel_type = TypeId::lanes(interface::Texel::of(self.types, ty).sampled_scalar(), lanes);
        let padded = self.padded_texel(value, ty, texel_type);

        let coordinate = self.of_any_sign(texel.coordinate);
        let mut operands = vec![Ref(self.plain_image(view)), Ref(coordinate), Ref(self.id(&padded, texel_type))];
        let mut optional = ImageOperands::default();
        if view.kind.multisampled {
            optional.push(Mask::SAMPLE, texel.level.unwrap_or_else(|| self.ir.uint(0)));
        }
        optional.append_to(&mut operands);
        self.ir.effect(Op::ImageWrite, Id::NONE, &operands);
    }

    /// A value's scalars as a `texel_type`, with zeros for those that it lacks.
    fn padded_texel(&mut self, value: &Value, ty: TypeId, texel_type: TypeId) -> Value {
        let zero = self.ir.uint(0);
        let mut parts = vec![(value.clone(), ty)];
        for _ in self.types.contents(ty).leaves..self.types.contents(texel_type).leaves {
            parts.push((Value::Id(zero), TypeId::UINT));
        }
        self.flatten(parts, texel_type)
    }

    /// The pointer to a texel, for an atomic operation.
    pub(in crate::lower::intrinsic) fn texel_pointer(&mut self, texel: Texel) -> Id {
        use ImageFormat::{R32f, R32i, R32ui, R64i, R64ui};
        let view = self.view(texel.image);
        if self.options.unknown_image_format {
            self.facts.add(Fact::AtomicImage(texel.image.descriptor));
        }
        let image = self.handle_pointer(texel.image, view.object());
        let scalar_type = self.ir.numeric(interface::Texel::of(self.types, view.element).sampled_scalar(), 1);
        let pointer_type = self.ir.pointer(StorageClass::Image, scalar_type);
        let sample = texel.level.unwrap_or_else(|| self.ir.uint(0));
        let id = self.ir.pure(Op::ImageTexelPointer, pointer_type, &[Ref(image), Ref(texel.coordinate), Ref(sample)]);
        let format = self.image_format(texel.image.descriptor).format;
        if !matches!(format, R32ui | R32i | R32f | R64ui | R64i) {
            self.defer(id, Code::Resource, ATOMIC_FORMATS);
        }
        id
    }
}
