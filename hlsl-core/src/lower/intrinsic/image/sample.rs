//! Reads images through samplers.

use spirv::{ImageOperands as Mask, Op};

use super::{Access, ImageOperands, View};
use crate::attribute::Attr;
use crate::diagnostic::Code;
use crate::interface::register::Declared;
use crate::interface::{Descriptor, DescriptorId};
use crate::intrinsics::{LegacyMode, Role};
use crate::ir::Operand::Ref;
use crate::ir::{Id, Lane};
use crate::lower::Lowerer;
use crate::lower::intrinsic::Call;
use crate::lower::value::Value;
use crate::types::{Object, Scalar};

impl Lowerer<'_> {
    /// The image with the call's sampler. SPIR-V wants that made in the block that uses it.
    fn sampled_image(&mut self, view: View, call: &Call) -> Id {
        let position = call.args.iter().position(|arg| arg.role == Role::Sampler);
        let sampler = position.map_or(view.resource, |position| call.resource(position));
        // wgpu has the two apart: a combined image sampler is then seen once as each.
        if view.kind.combined && !self.is_wgpu() && self.is_own_sampler(view.resource.descriptor, sampler.descriptor) {
            return self.handle(view.resource, view.object());
        }
        let image = self.plain_image(view);
        let sampler_view = match self.descriptors.get(sampler.descriptor).own_view() {
            declared @ Object::Sampler { .. } => declared,
            _ => Object::Sampler { comparison: false },
        };
        let sampler = self.handle(sampler, sampler_view);
        let ty = self.ir.intern(Op::TypeSampledImage, &[Ref(self.ir.type_of(image))]);
        self.ir.ordered(Op::SampledImage, ty, &[Ref(image), Ref(sampler)])
    }

    /// Whether a sampler stands for the one that an image is combined with. Two that state different slots are no pair.
    fn is_own_sampler(&self, image: DescriptorId, sampler: DescriptorId) -> bool {
        if image == sampler {
            return true;
        }
        let image = self.descriptors.get(image);
        let sampler = self.descriptors.get(sampler);
        if !image.has(Attr::CombinedImageSampler) {
            return true;
        }
        let stated_slot = |descriptor: &Descriptor| {
            let global = &self.program[descriptor.global?];
            Declared::choose(self.input, global, descriptor.register_class(), self.stage())
                .stated_slot(global, self.options)
        };
        match (stated_slot(image), stated_slot(sampler)) {
            (Some(image_slot), Some(sampler_slot)) => image_slot == sampler_slot,
            _ => sampler.has(Attr::CombinedImageSampler),
        }
    }

    /// `Sample` and the methods like it.
    pub(super) fn sample(&mut self, view: View, mut access: Access, call: &Call) -> Value {
        if let Some(offset) = access.operands.get(Mask::OFFSET) {
            self.want_constant(offset);
            let message = format!("the offset of `{}` has to be a constant", call.name);
            return self.impossible(call.result, Code::NotConstant, message);
        }
        // Where there are no derivatives, FXC's successors take the first level.
        if !access.operands.has(Mask::LOD | Mask::GRAD) && self.is_legacy() && !self.has_derivatives() {
            access.operands.keep_only(Mask::CONST_OFFSET);
            access.operands.push(Mask::LOD, self.ir.constant(Scalar::F32, 0));
        }
        let compares = access.reference_or_component.is_some();
        let is_explicit = access.operands.has(Mask::LOD | Mask::GRAD);
        let op = match (compares, is_explicit) {
            (false, false) => Op::ImageSampleImplicitLod,
            (false, true) => Op::ImageSampleExplicitLod,
            (true, false) => Op::ImageSampleDrefImplicitLod,
            (true, true) => Op::ImageSampleDrefExplicitLod,
        };
        let image = self.sampled_image(view, call);
        let read = self.read_image(op, view, image, access);
        if !is_explicit {
            self.uses_derivatives(read.instruction, call.name);
        }
        self.texel_as(read.texel, call.result)
    }

    /// A `tex*` function. The coordinate's `w` can be a divisor, a bias or a level.
    pub(super) fn legacy_sample(&mut self, view: View, mode: LegacyMode, mut access: Access, call: &Call) -> Value {
        if mode == LegacyMode::Plain {
            return self.sample(view, access, call);
        }
        let lanes = view.kind.coordinate_lanes();
        let w = self.ir.extract(access.coordinate, 3);
        access.coordinate = self.ir.slice(access.coordinate, 0, lanes);
        match mode {
            LegacyMode::Plain => {}
            LegacyMode::Bias => access.operands.push(Mask::BIAS, w),
            LegacyMode::Level => access.operands.push(Mask::LOD, w),
            LegacyMode::Project => {
                let divisor = self.ir.splat(w, lanes);
                access.coordinate = self.ir.binary(Op::FDiv, access.coordinate, divisor);
            }
        }
        self.sample(view, access, call)
    }

    /// `Gather` and the methods like it.
    pub(super) fn gather(&mut self, view: View, component: u32, mut access: Access, call: &Call) -> Value {
        let mut op = Op::ImageDrefGather;
        if access.reference_or_component.is_none() {
            op = Op::ImageGather;
            access.reference_or_component = Some(self.ir.uint(component));
        }
        let ImageOperands(offsets) = &access.operands;
        if offsets.len() <= 1 {
            let image = self.sampled_image(view, call);
            let read = self.read_image(op, view, image, access);
            return self.texel_as(read.texel, call.result);
        }
        // With four offsets, Direct3D takes each texel from its own place in the footprint at its own offset.
        let mut lanes = Vec::new();
        for (lane, &offset) in (0..).zip(offsets) {
            let at_offset = Access { operands: ImageOperands(vec![offset]), ..access };
            let image = self.sampled_image(view, call);
            lanes.push(Lane::of(self.read_image(op, view, image, at_offset).texel, lane));
        }
        let texel = self.ir.gather(&lanes);
        self.texel_as(texel, call.result)
    }

    /// `CalculateLevelOfDetail`. SPIR-V gives the clamped level and the unclamped one, of which `lane` is wanted.
    pub(super) fn level_of_detail(&mut self, view: View, coordinate: Id, lane: u32, call: &Call) -> Value {
        let image = self.sampled_image(view, call);
        let ty = self.ir.numeric(Scalar::F32, 2);
        let levels = self.ir.ordered(Op::ImageQueryLod, ty, &[Ref(image), Ref(coordinate)]);
        self.uses_derivatives(levels, call.name);
        Value::Id(self.ir.extract(levels, lane))
    }
}
