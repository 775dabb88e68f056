//! Describes a lowered module's interface.

use rustc_hash::FxHashMap;
use spirv::{ImageFormat, Op};

use super::Lowerer;
use super::descriptor::Descriptor;
use super::stage::{Leaf, Shader};
use crate::attribute::Attr;
use crate::ir::{Id, Liveness};
use crate::layout::{Rule, stored_vectors};
use crate::reflect::{self, Access, Block, Member, Reflection, ResourceKind, StageVariable};
use crate::source::Span;
use crate::target::Features;
use crate::typed::{GlobalId, Storage};
use crate::types::{Field, Object, Scalar, Shape, Type, TypeId};
use crate::{Location, RegisterClass};

/// Which members of a struct, or of the structs in an array, a module reaches.
#[derive(Default)]
struct Usage {
    whole: bool,
    members: FxHashMap<u32, Usage>,
}

impl Usage {
    fn member(this: Option<&Self>, index: u32) -> Option<&Self> {
        this.and_then(|usage| if usage.whole { Some(usage) } else { usage.members.get(&index) })
    }
}

#[derive(Default)]
pub struct Uses {
    members: FxHashMap<Id, Usage>,
    images: FxHashMap<Id, Access>,
}

fn scalar(scalar: Scalar) -> reflect::Scalar {
    match scalar.machine() {
        Scalar::Bool => reflect::Scalar::Bool,
        Scalar::I16 => reflect::Scalar::I16,
        Scalar::U16 => reflect::Scalar::U16,
        Scalar::I32 => reflect::Scalar::I32,
        Scalar::U32 => reflect::Scalar::U32,
        Scalar::I64 => reflect::Scalar::I64,
        Scalar::U64 => reflect::Scalar::U64,
        Scalar::F16 => reflect::Scalar::F16,
        Scalar::F64 => reflect::Scalar::F64,
        _ => reflect::Scalar::F32,
    }
}

impl Lowerer<'_> {
    /// `live` is from before any rewriting for wgpu, and `emitted` from after it.
    pub(super) fn reflection(
        &self,
        live: &Liveness,
        emitted: &Liveness,
        uses: &Uses,
        features: Features,
    ) -> Reflection {
        let globals = || (0..).map(GlobalId).zip(&self.program.globals);
        let spec_constants = globals().filter_map(|(id, global)| {
            let (Storage::SpecConstant(number), variable) = (global.storage, &global.variable) else { return None };
            Some(reflect::SpecConstant {
                name: global.name.clone(),
                id: number,
                scalar: scalar(self.types.arithmetic(variable.ty)?.0),
                default: *self.values(variable.ty, variable.constant.as_ref()?).first()?,
                used: self.globals.spec_constants.get(&id).is_some_and(|&constant| live.has(constant)),
                doc: self.doc(variable.span),
            })
        });
        let constants = self
            .program
            .globals
            .iter()
            .filter(|global| global.storage == Storage::Static && !global.in_function)
            .filter_map(|global| {
                let variable = &global.variable;
                let values = self.values(
                    variable.ty,
                    variable
                        .constant
                        .as_ref()
                        .filter(|_| self.types.arithmetic(self.types.innermost(variable.ty)).is_some())?,
                );
                Some(reflect::Constant {
                    name: global.name.clone(),
                    ty: self.interface_type(variable.ty),
                    values,
                    doc: self.doc(variable.span),
                })
            });
        let resources: Vec<_> = (0..)
            .zip(&self.descriptors.all)
            .map(|(number, it)| self.describe_resource(number, it, live, uses))
            .collect();
        Reflection {
            entry_points: self
                .finished
                .iter()
                .zip(&self.ir.entry_points)
                .map(|(shader, entry)| self.describe_entry(shader, &entry.name, live))
                .collect(),
            vulkan_features: self.vulkan_features(&features, &resources, emitted),
            vulkan_extensions: super::device::vulkan_extensions(&features),
            resources,
            spec_constants: spec_constants.collect(),
            constants: constants.collect(),
            capabilities: features.capabilities.iter().map(|capability| format!("{capability:?}")).collect(),
            extensions: features.extensions,
        }
    }

    fn doc(&self, span: Span) -> String {
        self.input.sources.doc_comment(span)
    }

    fn location(&self, span: Span) -> Location {
        self.input.sources.location(span).unwrap_or_default()
    }

    fn values(&self, ty: TypeId, scalars: &[u64]) -> Vec<reflect::Value> {
        let mut leaves = Vec::new();
        self.types.leaves(ty, &mut leaves);
        let value = |(&leaf, &bits): (&TypeId, &u64)| match self.types.arithmetic(leaf).map_or(Scalar::U32, |it| it.0) {
            Scalar::Bool => reflect::Value::Bool(bits != 0),
            scalar if scalar.is_float() => reflect::Value::Float(f64::from_bits(bits)),
            scalar if scalar.is_signed() => reflect::Value::Int(bits as i64),
            _ => reflect::Value::Uint(bits),
        };
        leaves.iter().zip(scalars).map(value).collect()
    }

    pub(super) fn uses(&self, live: &Liveness) -> Uses {
        use Op::*;
        let (ir, mut uses) = (&self.ir, Uses::default());
        for id in ir.ids().filter(|&id| live.has(id)) {
            let op = ir.op(id);
            if op == AccessChain {
                let (root, mut ty) = (ir.operand(id, 0), ir.pointee(ir.operand(id, 0)));
                let mut usage = uses.members.entry(root).or_default();
                for index in ir.references(id).skip(1) {
                    let member = ir.value(index).unwrap_or(0) as u32;
                    if ir.op(ty) == TypeStruct {
                        usage = usage.members.entry(member).or_default();
                    }
                    ty = ir.member_type(ty, member);
                }
                usage.whole |= ir.op(ty) != TypeStruct;
                continue;
            }
            let flag: fn(&mut Access) -> &mut bool = match op {
                ImageFetch | ImageRead | ImageSparseFetch | ImageSparseRead => |access| &mut access.read,
                ImageWrite => |access| &mut access.written,
                ImageTexelPointer => |access| &mut access.atomic,
                ImageSampleImplicitLod | ImageSampleExplicitLod | ImageGather | ImageQueryLod => {
                    |access| &mut access.sampled
                }
                ImageSparseSampleImplicitLod | ImageSparseSampleExplicitLod | ImageSparseGather => {
                    |access| &mut access.sampled
                }
                ImageSampleDrefImplicitLod | ImageSampleDrefExplicitLod | ImageDrefGather => {
                    |access| &mut access.compared
                }
                ImageSparseSampleDrefImplicitLod | ImageSparseSampleDrefExplicitLod | ImageSparseDrefGather => {
                    |access| &mut access.compared
                }
                _ => continue,
            };
            let mut image = ir.operand(id, 0);
            while matches!(ir.op(image), SampledImage | Image | Load | AccessChain) {
                image = ir.operand(image, 0);
            }
            *flag(uses.images.entry(image).or_default()) = true;
        }
        uses
    }

    fn describe_entry(&self, shader: &Shader, name: &str, live: &Liveness) -> reflect::EntryPoint {
        let span = self.program[shader.entry.function].span;
        let variables = |outputs: bool| {
            shader
                .leaves
                .iter()
                .filter(|leaf| leaf.is_output() == outputs)
                .map(|leaf| self.describe_leaf(leaf, live))
                .collect()
        };
        reflect::EntryPoint {
            name: name.to_owned(),
            function: self.input.names.text(self.program[shader.entry.function].name).to_owned(),
            variant: shader.entry.variant.clone(),
            stage: shader.entry.stage,
            doc: self.doc(span),
            location: self.location(span),
            workgroup_size: shader.workgroup_size,
            inputs: variables(false),
            outputs: variables(true),
        }
    }

    fn describe_leaf(&self, leaf: &Leaf, live: &Liveness) -> StageVariable {
        let declaration = &leaf.declaration;
        StageVariable {
            name: declaration.name.clone(),
            parent: declaration.parent.map(|parent| self.types.name(parent)),
            semantic: leaf.semantic.name.clone(),
            semantic_index: leaf.semantic.index,
            location: leaf.location,
            builtin: leaf.builtin().map(|builtin| format!("{builtin:?}")),
            ty: self.interface_type(leaf.ty),
            array_length: declaration.vertices,
            patch_constant: leaf.is_patch_constant(),
            used: live.has(leaf.variable),
            doc: self.doc(declaration.span),
            declared_at: self.location(declaration.span),
        }
    }

    fn describe_resource(
        &self,
        number: u32,
        descriptor: &Descriptor,
        live: &Liveness,
        uses: &Uses,
    ) -> reflect::Resource {
        let used_view = descriptor.views.iter().find(|view| live.has(view.1));
        let (view, variable) = used_view.copied().unwrap_or((self.own_view(number), Id::NONE));
        let (rule, usage) = (self.block_rule(descriptor), uses.members.get(&variable));
        let global = descriptor.global.map(|global| &self.program[global]);
        let kind = match if matches!(descriptor.object, Object::Raw(_)) { descriptor.object } else { view } {
            Object::Constant { element, texture } => {
                let block = Block {
                    ty: self.describe_struct(element, rule, usage),
                    anonymous: global.is_some_and(|it| it.storage == Storage::Block),
                };
                match () {
                    _ if descriptor.has(Attr::PushConstant) => ResourceKind::PushConstants(block),
                    _ if descriptor.has(Attr::ShaderRecord) => ResourceKind::ShaderRecord(block),
                    _ if texture => ResourceKind::TextureBuffer(block),
                    _ => ResourceKind::UniformBuffer(block),
                }
            }
            Object::Structured { kind, element, row_major } => ResourceKind::StructuredBuffer {
                element: self.describe_type(element, rule, row_major, Usage::member(usage, 0)),
                stride: self.layouts.element_stride(self.types, element, rule, row_major),
                writable: kind.is_writable(),
            },
            Object::Raw(kind) => ResourceKind::RawBuffer { writable: kind.is_writable() },
            Object::Image(kind, element) => {
                let (format, is_guessed) = self.image_format(number);
                ResourceKind::Image(reflect::Image {
                    dimension: kind.dimension,
                    arrayed: kind.arrayed,
                    multisampled: kind.multisampled,
                    storage: kind.is_storage(),
                    combined: kind.combined,
                    scalar: scalar(self.texel_shape(element).0),
                    components: self.texel_shape(element).1,
                    format: (format != ImageFormat::Unknown).then(|| format!("{format:?}")),
                    format_is_guessed: is_guessed && format != ImageFormat::Unknown,
                    input_attachment_index: descriptor.annotations.and_then(|it| it.number(Attr::InputAttachmentIndex)),
                    access: uses.images.get(&variable).copied().unwrap_or_default(),
                })
            }
            Object::Sampler { comparison } => {
                ResourceKind::Sampler { comparison, combined: descriptor.has(Attr::CombinedImageSampler) }
            }
            _ => ResourceKind::AccelerationStructure,
        };
        let span = global.map_or(self.program[self.input.entries[0].function].span, |global| global.variable.span);
        reflect::Resource {
            name: descriptor.name.clone(),
            kind,
            slot: descriptor.slot,
            register_class: descriptor.object.register_class().unwrap_or(RegisterClass::T),
            count: descriptor.count,
            counter: descriptor.counter_slot,
            used: used_view.is_some(),
            counter_used: descriptor.counter.is_some() && live.has(descriptor.counter),
            named: descriptor.global.is_none_or(|global| self.globals.named[global.0 as usize]),
            doc: if descriptor.global.is_none() || descriptor.global == self.program.loose_uniforms {
                String::new()
            } else {
                self.doc(span)
            },
            declared_at: self.location(span),
        }
    }

    /// A type that lies in no buffer.
    pub(super) fn interface_type(&self, ty: TypeId) -> reflect::Type {
        self.describe_type(ty, Rule::Scalar, true, None)
    }

    fn describe_type(&self, ty: TypeId, rule: Rule, row_major: bool, usage: Option<&Usage>) -> reflect::Type {
        let extent = || self.layouts.extent(self.types, ty, rule, row_major);
        match self.types.get(ty) {
            Type::Numeric(own, Shape::Scalar) => reflect::Type::Scalar(scalar(own)),
            Type::Numeric(own, Shape::Vector(lanes)) => reflect::Type::Vector(scalar(own), lanes.into()),
            Type::Numeric(own, shape @ Shape::Matrix(rows, columns)) => {
                let stride = match stored_vectors(shape, rule, row_major) {
                    Some(_) => extent().stride,
                    None => own.bytes() * u32::from(if row_major { columns } else { rows }),
                };
                reflect::Type::Matrix(reflect::Matrix {
                    scalar: scalar(own),
                    rows: rows.into(),
                    columns: columns.into(),
                    row_major,
                    stride,
                })
            }
            Type::Array(element, length) => {
                let element = Box::new(self.describe_type(element, rule, row_major, usage));
                reflect::Type::Array { element, length: length.unwrap_or(0), stride: extent().stride }
            }
            Type::Struct(_) => reflect::Type::Struct(self.describe_struct(ty, rule, usage)),
            Type::Pointer(..) => reflect::Type::Scalar(reflect::Scalar::U64),
            _ => match self.types.enumeration(ty) {
                Some(own) => {
                    let values = own
                        .values
                        .iter()
                        .map(|&(name, value)| (self.input.names.text(name).to_owned(), value as i64))
                        .collect();
                    reflect::Type::Enum(reflect::Enum { name: own.name.clone(), scalar: scalar(own.scalar), values })
                }
                // A type that is spelled in SPIR-V is only its bytes.
                None => reflect::Type::Array {
                    element: Box::new(reflect::Type::Scalar(reflect::Scalar::U16)),
                    length: extent().size / 2,
                    stride: 2,
                },
            },
        }
    }

    fn describe_struct(&self, ty: TypeId, rule: Rule, usage: Option<&Usage>) -> reflect::Struct {
        let (name, span) =
            self.types.structure(ty).map_or((String::new(), Span::default()), |it| (it.name.clone(), it.span));
        let mut members = Vec::new();
        self.describe_members(ty, rule, usage, 0, &mut members);
        let doc = if name == "$Globals" { String::new() } else { self.doc(span) };
        reflect::Struct {
            name,
            members,
            size: self.layouts.structure(self.types, ty, rule).extent.size,
            doc,
            declared_at: self.location(span),
        }
    }

    fn describe_members(&self, ty: TypeId, rule: Rule, usage: Option<&Usage>, start: u32, into: &mut Vec<Member>) {
        let layout = self.layouts.structure(self.types, ty, rule);
        for (field, placed) in self.types.fields(ty).iter().zip(&layout.members) {
            let Some(placed) = placed else { continue };
            let (usage, offset) = (Usage::member(usage, placed.index), start.saturating_add(placed.offset));
            let member = |name, span, ty, bits| Member {
                name: self.input.names.text(name).to_owned(),
                ty: self.describe_type(ty, rule, field.annotations.row_major, usage),
                offset,
                size: placed.size,
                bits,
                default: field.default.as_ref().map(|scalars| self.values(ty, scalars)),
                used: usage.is_some(),
                doc: self.doc(span),
            };
            match field {
                Field { is_base: true, .. } => self.describe_members(field.ty, rule, usage, offset, into),
                _ if field.bitfields.is_empty() => into.push(member(field.name, field.span, field.ty, None)),
                _ => {
                    let named = field.bitfields.iter().filter(|bits| bits.name != crate::source::Symbol::EMPTY);
                    into.extend(
                        named.map(|bits| member(bits.name, bits.span, bits.ty, Some((bits.first, bits.width)))),
                    );
                }
            }
        }
    }
}
