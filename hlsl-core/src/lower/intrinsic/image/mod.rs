//! The methods of images, and the loads and stores of their texels.

mod measure;
mod sample;

use spirv::{Capability, ImageFormat, ImageOperands as Mask, Op, StorageClass};

use super::{Call, Operand};
use crate::diagnostic::Code;
use crate::intrinsics::{ImageOp, Role};
use crate::ir::Id;
use crate::ir::Operand::{Literal, Ref};
use crate::lower::Lowerer;
use crate::lower::descriptor::legacy_view;
use crate::lower::facts::Fact;
use crate::lower::value::{Resource, Value};
use crate::reflect::Dimension;
use crate::types::{ImageKind, Object, Scalar, TypeId};

/// An image as one type.
#[derive(Clone, Copy)]
struct View {
    resource: Resource,
    kind: ImageKind,
    element: TypeId,
}

/// What an instruction gets beside its image.
#[derive(Clone, Default)]
struct Access<'c> {
    coordinate: Id,
    /// The reference of a comparison, or the component of a gather.
    extra: Option<Id>,
    operands: Vec<(Mask, Id)>,
    status: Option<&'c Operand>,
}

impl Access<'_> {
    fn has(&self, mask: Mask) -> bool {
        self.operands.iter().any(|operand| mask.contains(operand.0))
    }
}

fn append_image_operands(operands: &mut Vec<crate::ir::Operand>, optional: &mut [(Mask, Id)]) {
    optional.sort_by_key(|operand| operand.0.bits());
    if !optional.is_empty() {
        operands.push(Literal(optional.iter().fold(0, |mask, operand| mask | operand.0.bits())));
        operands.extend(optional.iter().map(|operand| Ref(operand.1)));
    }
}

fn sparse(op: Op) -> Op {
    match op {
        Op::ImageSampleImplicitLod => Op::ImageSparseSampleImplicitLod,
        Op::ImageSampleExplicitLod => Op::ImageSparseSampleExplicitLod,
        Op::ImageSampleDrefImplicitLod => Op::ImageSparseSampleDrefImplicitLod,
        Op::ImageSampleDrefExplicitLod => Op::ImageSparseSampleDrefExplicitLod,
        Op::ImageGather => Op::ImageSparseGather,
        Op::ImageDrefGather => Op::ImageSparseDrefGather,
        Op::ImageFetch => Op::ImageSparseFetch,
        _ => Op::ImageSparseRead,
    }
}

impl Lowerer<'_> {
    fn view(&self, resource: Resource) -> View {
        match self.own_view(resource.descriptor) {
            Object::Image(kind, element) => View { resource, kind, element },
            _ => Self::legacy(resource, Dimension::D2),
        }
    }

    fn legacy(resource: Resource, dimension: Dimension) -> View {
        let element = if let Object::Image(_, element) = legacy_view(dimension) { element } else { TypeId::FLOAT };
        View { resource, kind: ImageKind::legacy(dimension), element }
    }

    fn plain_image(&mut self, view: View) -> Id {
        let handle = self.handle(view.resource, Object::Image(view.kind, view.element));
        if view.kind.combined {
            self.ir.pure(Op::Image, self.ir.operand(self.ir.type_of(handle), 0), &[Ref(handle)])
        } else {
            handle
        }
    }

    pub(in crate::lower::intrinsic) fn image(&mut self, op: ImageOp, call: &Call) -> Value {
        if op == ImageOp::FullyMapped {
            let (status, ty) = (self.arg(call, 0), self.value_type(TypeId::BOOL));
            if self.facts.has(Fact::BufferStatus) && self.ir.op(status) != Op::CompositeExtract {
                return self.impossible(
                    TypeId::BOOL,
                    Code::Unsupported,
                    "Vulkan cannot tell whether a buffer's memory is resident",
                );
            }
            return Value::Id(self.ir.pure(Op::ImageSparseTexelsResident, ty, &[Ref(status)]));
        }
        let (view, mut access) = (self.view(call.resource(0)), self.roles(call));
        match op {
            ImageOp::Legacy(dimension, mode) => {
                self.legacy_sample(Self::legacy(view.resource, dimension), mode, access, call)
            }
            ImageOp::SampleLevelZero => {
                access.operands.push((Mask::LOD, self.ir.constant(Scalar::F32, 0)));
                self.sample(view, access, call)
            }
            ImageOp::Gather(component) => self.gather(view, component, access, call),
            ImageOp::Load => self.fetch(view, access, call.result),
            ImageOp::Dimensions => self.dimensions(view, &access, call),
            ImageOp::LevelOfDetail(lane) => {
                let (image, ty) = (self.sampled_image(view, call), self.ir.numeric(Scalar::F32, 2));
                let levels = self.ir.ordered(Op::ImageQueryLod, ty, &[Ref(image), Ref(access.coordinate)]);
                self.uses_derivatives(levels, call.name);
                Value::Id(self.ir.extract(levels, lane))
            }
            ImageOp::SamplePosition => self.sample_position(view, call),
            ImageOp::Sample | ImageOp::FullyMapped => self.sample(view, access, call),
        }
    }

    fn roles<'c>(&mut self, call: &'c Call) -> Access<'c> {
        let mut access = Access::default();
        for (at, arg) in call.args.iter().enumerate().filter(|(_, arg)| !matches!(arg.role, Role::None | Role::Sampler))
        {
            let id = self.arg(call, at);
            match arg.role {
                Role::Position => access.coordinate = id,
                Role::Reference => access.extra = Some(id),
                Role::Status => access.status = Some(arg),
                Role::Bias => access.operands.push((Mask::BIAS, id)),
                Role::Level => access.operands.push((Mask::LOD, id)),
                Role::Gradient => access.operands.push((Mask::GRAD, id)),
                Role::Clamp => access.operands.push((Mask::MIN_LOD, id)),
                Role::Sample => access.operands.push((Mask::SAMPLE, id)),
                _ => {
                    access.operands.push((if self.ir.is_constant(id) { Mask::CONST_OFFSET } else { Mask::OFFSET }, id))
                }
            }
        }
        access
    }

    /// Returns the instruction and the texel.
    fn read_image(&mut self, op: Op, view: View, image: Id, mut access: Access) -> (Id, Id) {
        let is_depth = matches!(op, Op::ImageSampleDrefImplicitLod | Op::ImageSampleDrefExplicitLod);
        let texel_type = self.ir.numeric(self.sampled_scalar(view.element), if is_depth { 1 } else { 4 });
        let mut operands = vec![Ref(image), Ref(access.coordinate)];
        operands.extend(access.extra.map(Ref));
        append_image_operands(&mut operands, &mut access.operands);
        let (id, texel) = if access.status.is_some() {
            let code = self.ir.numeric(Scalar::U32, 1);
            let pair = self.ir.intern(Op::TypeStruct, &[Ref(code), Ref(texel_type)]);
            let id = self.ir.ordered(sparse(op), pair, &operands);
            let status = self.ir.extract(id, 0);
            self.give(access.status, Value::Id(status));
            (id, self.ir.extract(id, 1))
        } else {
            let id = if op == Op::ImageFetch {
                self.ir.pure(op, texel_type, &operands)
            } else {
                self.ir.ordered(op, texel_type, &operands)
            };
            (id, id)
        };
        // What is read is data, however its descriptor was chosen.
        self.ir.clear_flag(id, crate::ir::Flags::NON_UNIFORM);
        for (mask, capability) in [(Mask::MIN_LOD, Capability::MinLod), (Mask::OFFSET, Capability::ImageGatherExtended)]
        {
            if access.has(mask) {
                self.ir.require(id, capability);
            }
        }
        (id, texel)
    }

    fn texel_as(&mut self, texel: Id, ty: TypeId) -> Value {
        let from = TypeId::lanes(self.ir.inst(texel).scalar, self.ir.inst(texel).lanes.into());
        if ty.is_numeric() {
            self.convert(Value::Id(texel), from, ty)
        } else {
            self.flatten(vec![(Value::Id(texel), from)], ty)
        }
    }

    fn fetch(&mut self, view: View, mut access: Access, ty: TypeId) -> Value {
        let (kind, lanes) = (view.kind, view.kind.coordinate_lanes());
        if kind.dimension == Dimension::Subpass {
            let origin = self.ir.numeric(Scalar::I32, 2);
            access.coordinate = self.ir.zero(origin);
        } else if kind.has_mips() && !access.has(Mask::LOD) {
            let has_level = u32::from(self.ir.inst(access.coordinate).lanes) > lanes;
            access
                .operands
                .push((Mask::LOD, if has_level { self.ir.extract(access.coordinate, lanes) } else { self.ir.uint(0) }));
            access.coordinate = self.ir.slice(access.coordinate, 0, lanes);
        } else if kind.multisampled && !access.has(Mask::SAMPLE) {
            access.operands.push((Mask::SAMPLE, self.ir.uint(0)));
        }
        if let Some(at) = access.operands.iter().position(|operand| operand.0 == Mask::OFFSET) {
            let (offset, zero) = (access.operands.remove(at).1, self.ir.constant(Scalar::I32, 0));
            let offset = if kind.arrayed { self.ir.join(&[offset, zero]) } else { offset };
            access.coordinate = self.ir.binary(Op::IAdd, access.coordinate, offset);
        }
        let op = if kind.is_storage() || kind.dimension == Dimension::Subpass { Op::ImageRead } else { Op::ImageFetch };
        if kind.is_storage()
            && let Some(scope) = self.stated_scope(self.descriptors.get(view.resource.descriptor).is_coherent())
        {
            access.operands.push((Mask::MAKE_TEXEL_VISIBLE | Mask::NON_PRIVATE_TEXEL, scope));
        }
        let image = self.plain_image(view);
        let (_, texel) = self.read_image(op, view, image, access);
        self.texel_as(texel, ty)
    }

    pub(in crate::lower) fn load_texel(
        &mut self,
        image: Resource,
        coordinate: Id,
        level: Option<Id>,
        ty: TypeId,
    ) -> Value {
        let view = self.view(image);
        let operands = level
            .map(|level| (if view.kind.multisampled { Mask::SAMPLE } else { Mask::LOD }, level))
            .into_iter()
            .collect();
        self.fetch(view, Access { coordinate, operands, ..Access::default() }, ty)
    }

    pub(in crate::lower) fn store_texel(
        &mut self,
        image: Resource,
        coordinate: Id,
        sample: Option<Id>,
        value: &Value,
        ty: TypeId,
    ) {
        let view = self.view(image);
        // A texel needs a component for each of the format's, and only a guessed format is known to have no more.
        let (format, is_guessed) = self.image_format(image.descriptor);
        let own = self.texel_shape(ty).1;
        let lanes = if is_guessed && format != ImageFormat::Unknown { own } else { 4 };
        let (texel_type, zero) = (TypeId::lanes(self.sampled_scalar(ty), lanes), self.ir.uint(0));
        let parts =
            std::iter::once((value.clone(), ty)).chain((own..lanes).map(|_| (Value::Id(zero), TypeId::UINT))).collect();
        let texel = self.flatten(parts, texel_type);
        let mut operands = vec![Ref(self.plain_image(view)), Ref(coordinate), Ref(self.id(&texel, texel_type))];
        let sample = view.kind.multisampled.then(|| (Mask::SAMPLE, sample.unwrap_or(zero)));
        let scope = self.stated_scope(self.descriptors.get(image.descriptor).is_coherent());
        let scope = scope.map(|scope| (Mask::MAKE_TEXEL_AVAILABLE | Mask::NON_PRIVATE_TEXEL, scope));
        append_image_operands(&mut operands, &mut sample.into_iter().chain(scope).collect::<Vec<_>>());
        self.ir.effect(Op::ImageWrite, Id::NONE, &operands);
    }

    pub(in crate::lower::intrinsic) fn texel_pointer(
        &mut self,
        image: Resource,
        coordinate: Id,
        sample: Option<Id>,
    ) -> Id {
        use ImageFormat::*;
        let view = self.view(image);
        if self.options.unknown_image_format {
            self.facts.add(Fact::AtomicImage(image.descriptor));
        }
        let (variable, scalar) = (
            self.handle_pointer(image, Object::Image(view.kind, view.element)),
            self.ir.numeric(self.sampled_scalar(view.element), 1),
        );
        let (ty, sample) = (self.ir.pointer(StorageClass::Image, scalar), sample.unwrap_or_else(|| self.ir.uint(0)));
        let id = self.ir.pure(Op::ImageTexelPointer, ty, &[Ref(variable), Ref(coordinate), Ref(sample)]);
        if !matches!(self.image_format(image.descriptor).0, R32ui | R32i | R32f | R64ui | R64i) {
            self.defer(
                id,
                Code::Resource,
                "an atomic operation needs an image whose format is one component of 32 or 64 bits",
            );
        }
        id
    }
}
