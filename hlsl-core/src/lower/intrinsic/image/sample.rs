//! Reads images through samplers.

use spirv::{ImageOperands as Mask, Op};

use super::{Access, View};
use crate::diagnostic::Code;
use crate::intrinsics::{LegacyMode, Role};
use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::lower::Lowerer;
use crate::lower::intrinsic::Call;
use crate::lower::value::Value;
use crate::types::{Object, Scalar};

impl Lowerer<'_> {
    /// It has to be made in the block that uses it.
    pub(super) fn sampled_image(&mut self, view: View, call: &Call) -> Id {
        let image = self.handle(view.resource, Object::Image(view.kind, view.element));
        let Some(at) = call.args.iter().position(|arg| arg.role == Role::Sampler).filter(|_| !view.kind.combined)
        else {
            return image;
        };
        let sampler = call.resource(at);
        let own = self.own_view(sampler.descriptor);
        let sampler = self.handle(
            sampler,
            if matches!(own, Object::Sampler { .. }) { own } else { Object::Sampler { comparison: false } },
        );
        let ty = self.ir.intern(Op::TypeSampledImage, &[Ref(self.ir.type_of(image))]);
        self.ir.ordered(Op::SampledImage, ty, &[Ref(image), Ref(sampler)])
    }

    pub(super) fn sample(&mut self, view: View, mut access: Access, call: &Call) -> Value {
        if let Some(&(_, offset)) = access.operands.iter().find(|operand| operand.0 == Mask::OFFSET) {
            self.want_constant(offset);
            return self.impossible(
                call.result,
                Code::NotConstant,
                format!("the offset of `{}` has to be a constant", call.name),
            );
        }
        // Where there are no derivatives, FXC's successors take the first level.
        if !access.has(Mask::LOD | Mask::GRAD) && self.is_legacy() && !self.has_derivatives() {
            access.operands.retain(|operand| operand.0 == Mask::CONST_OFFSET);
            access.operands.push((Mask::LOD, self.ir.constant(Scalar::F32, 0)));
        }
        let is_explicit = access.has(Mask::LOD | Mask::GRAD);
        let op = match (access.extra.is_some(), is_explicit) {
            (false, false) => Op::ImageSampleImplicitLod,
            (false, true) => Op::ImageSampleExplicitLod,
            (true, false) => Op::ImageSampleDrefImplicitLod,
            (true, true) => Op::ImageSampleDrefExplicitLod,
        };
        let image = self.sampled_image(view, call);
        let (id, texel) = self.read_image(op, view, image, access);
        if !is_explicit {
            self.uses_derivatives(id, call.name);
        }
        self.texel_as(texel, call.result)
    }

    pub(super) fn legacy_sample(&mut self, view: View, mode: LegacyMode, mut access: Access, call: &Call) -> Value {
        if mode != LegacyMode::Plain {
            let (lanes, w) = (view.kind.coordinate_lanes(), self.ir.extract(access.coordinate, 3));
            access.coordinate = self.ir.slice(access.coordinate, 0, lanes);
            if mode == LegacyMode::Project {
                let divisor = self.ir.splat(w, lanes);
                access.coordinate = self.ir.binary(Op::FDiv, access.coordinate, divisor);
            } else {
                access.operands.push((if mode == LegacyMode::Bias { Mask::BIAS } else { Mask::LOD }, w));
            }
        }
        self.sample(view, access, call)
    }

    /// With four offsets, Direct3D takes each texel from its own place in the footprint at its own offset.
    pub(super) fn gather(&mut self, view: View, component: u32, mut access: Access, call: &Call) -> Value {
        let op = if access.extra.is_some() { Op::ImageDrefGather } else { Op::ImageGather };
        access.extra = access.extra.or_else(|| Some(self.ir.uint(component)));
        let offsets = std::mem::take(&mut access.operands);
        let mut texels = Vec::new();
        for at in 0..offsets.len().max(1) {
            let one = Access { operands: offsets.get(at).copied().into_iter().collect(), ..access.clone() };
            let image = self.sampled_image(view, call);
            texels.push(self.read_image(op, view, image, one).1);
        }
        let texel = self.ir.gather(&[0, 1, 2, 3].map(|lane| (texels[lane % texels.len()], lane as u32)));
        self.texel_as(texel, call.result)
    }
}
