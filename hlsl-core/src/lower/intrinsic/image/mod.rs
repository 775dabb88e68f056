//! The methods of images, and what all the instructions that read one have in common.

mod measure;
mod sample;
mod texel;
mod typed_buffer;

use spirv::{Capability, ImageOperands as Mask, Op};

use super::{Argument, Call};
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::interface::{self, legacy_view};
use crate::intrinsics::{ImageOp, Role};
use crate::ir::Id;
use crate::ir::Operand::{self, Literal, Ref};
use crate::lower::Lowerer;
use crate::lower::facts::Fact;
use crate::lower::value::{Resource, Value};
use crate::reflect::Dimension;
use crate::sort;
use crate::types::{ImageKind, Object, Scalar, TypeId};

/// A resource, seen as an image of one type.
#[derive(Clone, Copy)]
struct View {
    resource: Resource,
    kind: ImageKind,
    element: TypeId,
}

impl View {
    /// A Direct3D 9 sampler, which is an image of whichever dimension a `tex*` function samples.
    fn legacy(resource: Resource, dimension: Dimension) -> Self {
        let Object::Image(_, element) = legacy_view(dimension) else { unreachable!("a legacy view is an image") };
        Self { resource, kind: ImageKind::legacy(dimension), element }
    }

    fn object(self) -> Object {
        Object::Image(self.kind, self.element)
    }
}

/// One of SPIR-V's optional image operands. A gradient is two with the same bit.
#[derive(Clone, Copy)]
struct ImageOperand {
    bits: Mask,
    value: Id,
}

#[derive(Clone, Default)]
struct ImageOperands(Vec<ImageOperand>);

impl ImageOperands {
    fn push(&mut self, bits: Mask, value: Id) {
        self.0.push(ImageOperand { bits, value });
    }

    /// The first operand that is any of `wanted`.
    fn get(&self, wanted: Mask) -> Option<Id> {
        let operand = self.0.iter().find(|operand| wanted.contains(operand.bits))?;
        Some(operand.value)
    }

    fn has(&self, wanted: Mask) -> bool {
        self.get(wanted).is_some()
    }

    fn keep_only(&mut self, kept: Mask) {
        self.0.retain(|operand| kept.contains(operand.bits));
    }

    /// Appends the mask, and the values in the order of their bits.
    fn append_to(&mut self, operands: &mut Vec<Operand>) {
        if self.0.is_empty() {
            return;
        }
        sort::by_key(&mut self.0, |operand| operand.bits.bits());
        let mask: Mask = self.0.iter().map(|operand| operand.bits).collect();
        operands.push(Literal(mask.bits()));
        operands.push_all(self.0.iter().map(|operand| Ref(operand.value)));
    }
}

/// What an instruction gets beside its image.
#[derive(Clone, Default)]
struct Access<'c> {
    coordinate: Id,
    /// The reference of a comparison, or the component of a gather.
    reference_or_component: Option<Id>,
    operands: ImageOperands,
    /// The `out` argument that says whether the memory is resident.
    status: Option<&'c Argument>,
}

/// An instruction that has read an image.
struct ImageRead {
    instruction: Id,
    /// The instruction itself, or with a status a part of it.
    texel: Id,
}

/// The instruction that gives a status beside the texel.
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
    /// A method of an image, a `tex*` function, or `CheckAccessFullyMapped`.
    pub(super) fn image(&mut self, op: ImageOp, call: &Call) -> Value {
        if op == ImageOp::FullyMapped {
            return self.is_fully_mapped(call);
        }
        let view = self.view(call.resource(0));
        let mut access = self.access_of(call);
        if self.is_wgpu()
            && let Some(status) = access.status.take()
        {
            self.write_status_without_sparse_read(status);
        }
        match op {
            ImageOp::Sample | ImageOp::FullyMapped => self.sample(view, access, call),
            ImageOp::SampleLevelZero => {
                access.operands.push(Mask::LOD, self.ir.constant(Scalar::F32, 0));
                self.sample(view, access, call)
            }
            ImageOp::Legacy(dimension, mode) => {
                self.legacy_sample(View::legacy(view.resource, dimension), mode, access, call)
            }
            ImageOp::Gather(component) => self.gather(view, component, access, call),
            ImageOp::Load => self.fetch(view, access, call.result),
            ImageOp::Dimensions => self.dimensions(view, access.operands.get(Mask::all()), call),
            ImageOp::LevelOfDetail(lane) => self.level_of_detail(view, access.coordinate, lane, call),
            ImageOp::SamplePosition => self.sample_position(view, call),
        }
    }

    fn is_fully_mapped(&mut self, call: &Call) -> Value {
        let status = self.arg(call, 0);
        if self.is_wgpu() {
            return Value::Id(self.ir.convert(status, Scalar::Bool));
        }
        let boolean = self.value_type(TypeId::BOOL);
        let is_from_image = self.ir.op(status) == Op::CompositeExtract;
        if self.facts.has(Fact::BufferStatus) && !is_from_image {
            let message = "Vulkan cannot tell whether a buffer's memory is resident";
            return self.impossible(TypeId::BOOL, Code::Unsupported, message);
        }
        Value::Id(self.ir.pure(Op::ImageSparseTexelsResident, boolean, &[Ref(status)]))
    }

    /// The resource as it is declared. An untyped Direct3D 9 `sampler` counts as two-dimensional.
    fn view(&self, resource: Resource) -> View {
        match self.descriptors.get(resource.descriptor).own_view() {
            Object::Image(kind, element) => View { resource, kind, element },
            _ => View::legacy(resource, Dimension::D2),
        }
    }

    /// The image, without the sampler that it may be combined with.
    fn plain_image(&mut self, view: View) -> Id {
        let handle = self.handle(view.resource, view.object());
        if !view.kind.combined || self.is_wgpu() {
            return handle;
        }
        let image_type = self.ir.operand(self.ir.type_of(handle), 0);
        self.ir.pure(Op::Image, image_type, &[Ref(handle)])
    }

    /// Sorts a call's arguments by their roles.
    fn access_of<'c>(&mut self, call: &'c Call) -> Access<'c> {
        let mut access = Access::default();
        for arg in &call.args {
            if matches!(arg.role, Role::None | Role::Sampler) {
                continue;
            }
            let id = self.id(&arg.value, arg.ty);
            match arg.role {
                Role::None | Role::Sampler => {}
                Role::Position => access.coordinate = id,
                Role::Reference => access.reference_or_component = Some(id),
                Role::Status => access.status = Some(arg),
                Role::Bias => access.operands.push(Mask::BIAS, id),
                Role::Level => access.operands.push(Mask::LOD, id),
                Role::Gradient => access.operands.push(Mask::GRAD, id),
                // wgpu has no clamp, and one at the first level changes nothing.
                Role::Clamp if self.is_wgpu() && self.ir.value(id).is_some_and(|bits| f64::from_bits(bits) <= 0.0) => {}
                Role::Clamp => access.operands.push(Mask::MIN_LOD, id),
                Role::Sample => access.operands.push(Mask::SAMPLE, id),
                Role::Offset if self.ir.is_constant(id) => access.operands.push(Mask::CONST_OFFSET, id),
                Role::Offset => access.operands.push(Mask::OFFSET, id),
            }
        }
        access
    }

    /// Builds a sample, a gather, a fetch or a read, and writes its status if the call asks for one.
    fn read_image(&mut self, op: Op, view: View, image: Id, mut access: Access) -> ImageRead {
        let is_comparison = matches!(op, Op::ImageSampleDrefImplicitLod | Op::ImageSampleDrefExplicitLod);
        let texel_type = self.ir.numeric(
            interface::Texel::of(self.types, view.element).sampled_scalar(),
            if is_comparison { 1 } else { 4 },
        );
        let mut operands = vec![Ref(image), Ref(self.of_any_sign(access.coordinate))];
        operands.push_all(access.reference_or_component.map(Ref));
        access.operands.append_to(&mut operands);
        let old_len = self.ir.len();
        let read = match access.status {
            Some(status) => self.read_with_status(sparse(op), texel_type, &operands, status),
            None if op == Op::ImageFetch => {
                let texel = self.ir.pure(op, texel_type, &operands);
                ImageRead { instruction: texel, texel }
            }
            None => {
                let texel = self.ir.ordered(op, texel_type, &operands);
                ImageRead { instruction: texel, texel }
            }
        };
        if access.status.is_none() {
            self.relax(old_len, view.element);
        }
        if access.operands.has(Mask::MIN_LOD) {
            self.ir.require(read.instruction, Capability::MinLod);
        }
        if access.operands.has(Mask::OFFSET) {
            self.ir.require(read.instruction, Capability::ImageGatherExtended);
        }
        read
    }

    fn read_with_status(&mut self, op: Op, texel_type: Id, operands: &[Operand], status: &Argument) -> ImageRead {
        let code_type = self.ir.numeric(Scalar::U32, 1);
        let pair_type = self.ir.intern(Op::TypeStruct, &[Ref(code_type), Ref(texel_type)]);
        let instruction = self.ir.ordered(op, pair_type, operands);
        let code = self.ir.extract(instruction, 0);
        self.write_out(status, Value::Id(code));
        ImageRead { instruction, texel: self.ir.extract(instruction, 1) }
    }

    /// What an instruction has read, as the image's element type.
    fn texel_as(&mut self, texel: Id, ty: TypeId) -> Value {
        let from = TypeId::lanes(self.ir.inst(texel).scalar, self.ir.inst(texel).lanes.into());
        if ty.is_numeric() {
            self.convert(Value::Id(texel), from, ty)
        } else {
            self.flatten(vec![(Value::Id(texel), from)], ty)
        }
    }
}
