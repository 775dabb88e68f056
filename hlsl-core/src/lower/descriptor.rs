//! What the host binds: one descriptor, or array of them, for each resource, and the variables that stand for it.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use spirv::{Capability, Decoration, Dim, ImageFormat, Op, StorageClass};

use super::Lowerer;
use super::hints::Hint;
use super::memory::Pointer;
use super::place::Place;
use super::types::Form;
use super::value::{Resource, Value};
use crate::attribute::{Annotations, Attr};
use crate::diagnostic::Code;
use crate::image_format;
use crate::ir::Operand::{Literal, Ref};
use crate::ir::{Id, flag};
use crate::layout::Rule;
use crate::reflect::{Count, Dimension};
use crate::syntax::ast::Modifiers;
use crate::typed::{GlobalId, Storage};
use crate::types::{BufferKind, ImageKind, Object, Scalar, Shape, Type, TypeId};
use crate::{Slot, Stage, limits};

pub struct Descriptor<'p> {
    pub name: String,
    /// `None` for a view of a descriptor heap.
    pub global: Option<GlobalId>,
    pub object: Object,
    pub count: Count,
    pub annotations: Option<&'p Annotations>,
    /// A variable for each type that it is used as. A Direct3D 9 sampler and a raw buffer can have several.
    pub views: Vec<(Object, Id)>,
    is_aliased: bool,
    pub counter: Id,
    pub slot: Option<Slot>,
    pub counter_slot: Option<Slot>,
}

impl Descriptor<'_> {
    pub fn has(&self, kind: Attr) -> bool {
        self.annotations.is_some_and(|annotations| annotations.has(kind))
    }

    /// Whether it takes a binding for its counter even if that is never used.
    pub fn always_counts(&self) -> bool {
        matches!(self.access(), BufferKind::Append | BufferKind::Consume)
    }

    fn is_coherent(&self) -> bool {
        self.annotations.is_some_and(|it| it.modifiers.has(Modifiers::GLOBALLY_COHERENT))
            || self.access() == BufferKind::RasterizerOrdered
    }

    fn access(&self) -> BufferKind {
        match self.object {
            Object::Image(ImageKind { access, .. }, _)
            | Object::Structured { kind: access, .. }
            | Object::Raw(access) => access,
            _ => BufferKind::Read,
        }
    }
}

#[derive(Default)]
pub struct Descriptors<'p> {
    pub all: Vec<Descriptor<'p>>,
    firsts: FxHashMap<GlobalId, u32>,
    /// The structs that wrap the elements of structured and raw buffers.
    wrappers: FxHashMap<Option<Object>, Id>,
    /// The buffers whose counters are used, in the order of their first uses.
    pub counted: Vec<u32>,
}

impl<'p> Descriptors<'p> {
    pub fn get(&self, descriptor: u32) -> &Descriptor<'p> {
        &self.all[descriptor as usize]
    }

    pub fn exists(&self, descriptor: u32) -> bool {
        (descriptor as usize) < self.all.len()
    }

    pub fn is_array(&self, descriptor: u32) -> bool {
        self.get(descriptor).count != Count::One
    }

    pub fn first_of(&self, global: GlobalId) -> u32 {
        self.firsts.get(&global).copied().unwrap_or(0)
    }

    pub fn element_of(&self, descriptor: u32) -> TypeId {
        match self.get(descriptor).object {
            Object::Constant { element, .. } | Object::Structured { element, .. } | Object::Image(_, element) => {
                element
            }
            _ => TypeId::UINT,
        }
    }
}

impl<'p> Lowerer<'p> {
    pub(super) fn list_descriptors(&mut self) {
        let (program, entries) = (self.program, self.input.entries);
        let own_uniforms: Vec<_> =
            entries.iter().flat_map(|entry| entry.uniforms.iter().flatten()).map(|&it| &program[it].kind).collect();
        for (id, global) in (0..).map(GlobalId).zip(&program.globals) {
            let is_foreign = global.owner.is_some()
                && !own_uniforms.iter().any(|kind| matches!(kind, crate::typed::ExprKind::Global(own) if *own == id));
            let (mut ty, annotations) = (global.variable.ty, &global.variable.annotations);
            self.descriptors.firsts.insert(id, self.descriptors.all.len() as u32);
            self.ir.span = global.variable.span;
            match (global.storage, self.types.object(ty)) {
                (Storage::Uniform(_), _) if !is_foreign => self.list_parts(id, global.name.clone(), ty, annotations),
                (Storage::Block | Storage::BlockVariable, object) => {
                    let texture = matches!(object, Some(Object::Constant { texture: true, .. }));
                    if let Some(Object::Constant { element, .. }) = object {
                        ty = element;
                    }
                    if program.loose_uniforms == Some(id) {
                        ty = entries.iter().find_map(|entry| entry.loose_uniforms).unwrap_or(ty);
                    }
                    if program.loose_uniforms != Some(id) || !self.types.fields(ty).is_empty() {
                        self.add_descriptor(
                            global.name.clone(),
                            Some(id),
                            Object::Constant { element: ty, texture },
                            Count::One,
                            Some(annotations),
                        );
                    }
                }
                _ => {}
            }
        }
    }

    /// Whether it is a resource or an array of them.
    pub(super) fn is_one_descriptor(&self, ty: TypeId) -> bool {
        self.types.object(self.types.innermost(ty)).is_some_and(|it| it.register_class().is_some())
    }

    fn list_parts(&mut self, id: GlobalId, name: String, ty: TypeId, annotations: &'p Annotations) {
        let contents = self.types.contents(ty);
        if let Some(object) = self.types.object(self.types.innermost(ty)).filter(|_| self.is_one_descriptor(ty)) {
            let count = match self.types.get(ty) {
                Type::Array(_, None) => Count::Unbounded,
                Type::Array(..) => Count::Array(contents.leaves as u32),
                _ => Count::One,
            };
            self.add_descriptor(name, Some(id), object, count, Some(annotations));
        } else if self.descriptors.all.len() > limits::DESCRIPTORS {
            self.stop(format!("a shader has at most {} bindings", limits::DESCRIPTORS));
        } else if contents.has_objects && self.types.object(self.types.innermost(ty)) != Some(Object::Effect) {
            for index in 0..self.types.member_count(ty) {
                let (name, annotations) = match self.types.fields(ty).get(index as usize) {
                    _ if self.stopped => return,
                    Some(field) if field.is_base => (name.clone(), annotations),
                    Some(field) => (format!("{name}.{}", self.input.names.text(field.name)), &field.annotations),
                    None => (format!("{name}[{index}]"), annotations),
                };
                self.list_parts(id, name, self.types.member(ty, index), annotations);
            }
        }
    }

    fn add_descriptor(
        &mut self,
        name: String,
        global: Option<GlobalId>,
        object: Object,
        count: Count,
        annotations: Option<&'p Annotations>,
    ) -> u32 {
        let (views, counter) = (Vec::new(), Id::NONE);
        self.descriptors.all.push(Descriptor {
            name,
            global,
            object,
            count,
            annotations,
            views,
            is_aliased: false,
            counter,
            slot: None,
            counter_slot: None,
        });
        self.descriptors.all.len() as u32 - 1
    }

    /// A descriptor heap, seen as an array of one type.
    pub(super) fn heap_descriptor(&mut self, ty: TypeId) -> u32 {
        let object = self.types.object(ty).unwrap_or(Object::Effect);
        let known = self.descriptors.all.iter().position(|it| it.global.is_none() && it.object == object);
        let name = if matches!(object, Object::Sampler { .. } | Object::LegacySampler(_)) {
            "SamplerDescriptorHeap"
        } else {
            "ResourceDescriptorHeap"
        };
        known.map_or_else(|| self.add_descriptor(name.to_owned(), None, object, Count::Unbounded, None), |at| at as u32)
    }

    /// An array of several dimensions is one row of descriptors. `length` is that of the dimension being indexed.
    pub(super) fn descriptor_element(&mut self, array: &Value, length: u32, index: Id) -> Value {
        let index = self.ir.convert(index, Scalar::U32);
        let mut select = |resource: &Resource| match resource.index {
            outer if outer.is_some() && self.ir.value(outer) != Some(0) => {
                let start = self.ir.with_number(Op::IMul, outer, length.into());
                Resource { index: self.ir.binary(Op::IAdd, start, index), ..*resource }
            }
            _ => Resource { index, ..*resource },
        };
        match array {
            Value::Resource(resource) => Value::Resource(select(resource)),
            Value::Choice(choice) => Value::Choice(Rc::new((choice.0, choice.1.iter().map(select).collect()))),
            _ => Value::Undefined,
        }
    }

    pub(super) fn unknown_resource(&mut self, ty: TypeId) -> Value {
        self.impossible(ty, Code::Resource, "this resource variable has not been given a resource that the host binds")
    }

    pub(super) fn resource_place(
        &mut self,
        value: &Value,
        place: &mut dyn FnMut(&mut Self, Resource) -> Place,
    ) -> Place {
        match value {
            &Value::Resource(resource) => place(self, resource),
            Value::Choice(choice) => Place::Choice(Rc::new((
                choice.0,
                choice.1.iter().map(|&it| (it.descriptor, place(self, it))).collect(),
            ))),
            _ => Place::Unbound,
        }
    }

    pub(super) fn storage_buffer_class(&self) -> (StorageClass, Decoration) {
        match self.spirv_minor() {
            0..3 => (StorageClass::Uniform, Decoration::BufferBlock),
            _ => (StorageClass::StorageBuffer, Decoration::Block),
        }
    }

    pub(super) fn block_rule(&self, descriptor: &Descriptor) -> Rule {
        match descriptor.object {
            Object::Constant { texture: true, .. } => Rule::texture_buffer(self.options.layout),
            Object::Constant { .. } if !descriptor.has(Attr::PushConstant) && !descriptor.has(Attr::ShaderRecord) => {
                Rule::uniform(self.options.layout)
            }
            _ => Rule::storage(self.options.layout),
        }
    }

    /// The format that an image is declared with, and whether that is a guess.
    pub(super) fn image_format(&self, descriptor: u32) -> (ImageFormat, bool) {
        let Descriptor { object, annotations, .. } = *self.descriptors.get(descriptor);
        let Object::Image(kind, element) = object else { return (ImageFormat::Unknown, false) };
        match annotations.and_then(|it| it.text(Attr::ImageFormat)).and_then(image_format::named) {
            Some(stated) if kind.is_storage() || kind.dimension == Dimension::Buffer => (stated, false),
            _ if !kind.is_storage()
                || self.options.unknown_image_format && !self.hints.has(Hint::AtomicImage(descriptor)) =>
            {
                (ImageFormat::Unknown, false)
            }
            _ => {
                let (scalar, lanes) = self.texel_shape(element);
                // No format has three components, and wgpu needs a format.
                (image_format::guess(scalar, if lanes == 3 && self.is_wgpu() { 4 } else { lanes }), true)
            }
        }
    }

    pub(super) fn texel_shape(&self, element: TypeId) -> (Scalar, u32) {
        let mut leaves = Vec::new();
        self.types.leaves(element, &mut leaves);
        (leaves.first().and_then(|leaf| leaf.numeric()).map_or(Scalar::F32, |it| it.0), leaves.len() as u32)
    }

    /// The scalar in which an image gives and takes texels of this element.
    pub(super) fn sampled_scalar(&self, element: TypeId) -> Scalar {
        match self.texel_shape(element).0.stored() {
            Scalar::F16 | Scalar::F64 => Scalar::F32,
            Scalar::I16 => Scalar::I32,
            Scalar::U16 => Scalar::U32,
            scalar => scalar,
        }
    }

    /// The type of an image, a sampler or an acceleration structure.
    pub(super) fn handle_type(&mut self, object: Object, format: Option<ImageFormat>) -> Id {
        let Object::Image(kind, element) = object else {
            return self.ir.intern(
                if object == Object::AccelerationStructure {
                    Op::TypeAccelerationStructureKHR
                } else {
                    Op::TypeSampler
                },
                &[],
            );
        };
        let dimension = [Dim::Dim1D, Dim::Dim2D, Dim::Dim3D, Dim::DimCube, Dim::DimBuffer, Dim::DimSubpassData]
            [kind.dimension as usize];
        let usage = if kind.is_storage() || kind.dimension == Dimension::Subpass { 2 } else { 1 };
        let format = format.unwrap_or(ImageFormat::Unknown) as u32;
        let scalar = self.ir.numeric(self.sampled_scalar(element), 1);
        let [dimension, depth, arrayed, multisampled, usage, format] =
            [dimension as u32, 2, kind.arrayed.into(), kind.multisampled.into(), usage, format].map(Literal);
        let image =
            self.ir.intern(Op::TypeImage, &[Ref(scalar), dimension, depth, arrayed, multisampled, usage, format]);
        if kind.combined { self.ir.intern(Op::TypeSampledImage, &[Ref(image)]) } else { image }
    }

    /// The block around the elements of a structured or a raw buffer, or with `None` around a counter.
    fn wrapper_type(&mut self, object: Option<Object>) -> Id {
        if let Some(&id) = self.descriptors.wrappers.get(&object) {
            return id;
        }
        let (kind, element, row_major, rule) = match object {
            Some(Object::Structured { kind, element, row_major }) => {
                (kind, element, row_major, Rule::storage(self.options.layout))
            }
            Some(Object::Raw(kind)) => (kind, TypeId::UINT, false, Rule::Scalar),
            _ => (BufferKind::Write, TypeId::INT, false, Rule::Scalar),
        };
        let mut member = self.stored_type(element, Form::Laid(rule, row_major));
        if object.is_some() {
            member =
                self.ir.array(member, None, Some(self.layouts.element_stride(self.types, element, rule, row_major)));
        }
        let id = self.ir.declare(Op::TypeStruct, Id::NONE, &[Ref(member)]);
        self.ir.decorate(id, self.storage_buffer_class().1, &[]);
        self.ir.decorate_member(id, 0, Decoration::Offset, &[0]);
        self.decorate_matrix(id, 0, element, rule, row_major);
        if !kind.is_writable() {
            self.ir.decorate_member(id, 0, Decoration::NonWritable, &[]);
        }
        self.descriptors.wrappers.insert(object, id);
        id
    }

    fn declare_descriptor(&mut self, class: StorageClass, mut ty: Id, count: Count, name: &str) -> Id {
        match count {
            Count::One => {}
            Count::Array(length) => ty = self.ir.array(ty, Some(length), None),
            Count::Unbounded => ty = self.ir.array(ty, None, None),
        }
        let variable = self.ir.variable(class, ty, None);
        if count == Count::Unbounded {
            self.ir.require(variable, Capability::RuntimeDescriptorArray);
        }
        self.ir.name(variable, name);
        variable
    }

    /// The type that a descriptor has unless it is a Direct3D 9 sampler.
    pub(super) fn own_view(&self, descriptor: u32) -> Object {
        let descriptor = self.descriptors.get(descriptor);
        match descriptor.object {
            Object::Image(kind, element) if descriptor.has(Attr::CombinedImageSampler) && kind.has_mips() => {
                Object::Image(ImageKind { combined: true, ..kind }, element)
            }
            Object::LegacySampler(Some(dimension)) => legacy_view(dimension),
            Object::LegacySampler(None) => Object::Sampler { comparison: false },
            object => object,
        }
    }

    pub(super) fn descriptor_variable(&mut self, number: u32, view: Object) -> Id {
        let descriptor = self.descriptors.get(number);
        if let Some(known) = descriptor.views.iter().find(|known| known.0 == view) {
            return known.1;
        }
        let (rule, (buffer_class, buffer_block)) = (self.block_rule(descriptor), self.storage_buffer_class());
        let (count, name, annotations) = (descriptor.count, descriptor.name.clone(), descriptor.annotations);
        let (is_coherent, is_ordered) =
            (descriptor.is_coherent(), descriptor.access() == BufferKind::RasterizerOrdered);
        let (class, ty) = match view {
            Object::Constant { element, texture: true } => {
                (buffer_class, self.block_type(element, rule, buffer_block, true))
            }
            Object::Constant { element, .. } => {
                let class = match () {
                    _ if descriptor.has(Attr::PushConstant) => StorageClass::PushConstant,
                    _ if descriptor.has(Attr::ShaderRecord) => StorageClass::ShaderRecordBufferKHR,
                    _ => StorageClass::Uniform,
                };
                (class, self.block_type(element, rule, Decoration::Block, false))
            }
            Object::Structured { .. } | Object::Raw(_) => (buffer_class, self.wrapper_type(Some(view))),
            _ => (StorageClass::UniformConstant, self.handle_type(view, Some(self.image_format(number).0))),
        };
        let variable = self.declare_descriptor(class, ty, count, &name);
        self.descriptors.all[number as usize].views.push((view, variable));
        if is_coherent {
            self.ir.decorate(variable, Decoration::Coherent, &[]);
        }
        if is_ordered {
            self.hints.add(Hint::Interlock);
            self.needs_stage(variable, &[Stage::Pixel], "a rasterizer-ordered view");
        }
        if class == StorageClass::ShaderRecordBufferKHR {
            self.needs_stage(variable, &Stage::ALL[Stage::RayGeneration as usize..], "a shader record");
        }
        if let Object::Image(kind, element) = view {
            self.check_image(variable, number, kind, element);
        }
        annotations.into_iter().for_each(|annotations| self.decorate_inline(variable, None, annotations));
        variable
    }

    /// Tells the driver that a buffer's variables share their memory.
    pub(super) fn alias_views(&mut self, descriptor: u32) {
        let descriptor = &mut self.descriptors.all[descriptor as usize];
        if !std::mem::replace(&mut descriptor.is_aliased, true) {
            descriptor.views.iter().for_each(|view| self.ir.decorate(view.1, Decoration::Aliased, &[]));
        }
    }

    fn check_image(&mut self, variable: Id, number: u32, kind: ImageKind, element: TypeId) {
        let descriptor = self.descriptors.get(number);
        let (name, attachment) =
            (descriptor.name.clone(), descriptor.annotations.and_then(|it| it.number(Attr::InputAttachmentIndex)));
        let format = self.image_format(number).0;
        if self.texel_shape(element).0 == Scalar::F64 {
            self.defer(
                variable,
                Code::Unsupported,
                format!("`{name}` has texels of `double`, which Vulkan's images cannot hold"),
            );
        } else if image_format::scalar(format).is_some_and(|scalar| scalar != self.sampled_scalar(element)) {
            self.defer(
                variable,
                Code::Resource,
                format!("the format of `{name}` does not hold texels of `{}`", self.types.name(element)),
            );
        }
        if kind.dimension == Dimension::Subpass {
            self.needs_stage(variable, &[Stage::Pixel], "a subpass input");
            // Without an index, it is the depth or stencil attachment.
            if let Some(index) = attachment {
                self.ir.decorate(variable, Decoration::InputAttachmentIndex, &[index]);
            }
        }
    }

    /// The way to one descriptor in a variable.
    fn descriptor_pointer(&mut self, resource: Resource, view: Object, variable: Id, form: Form) -> Pointer {
        let whole = Pointer { form, ..self.variable_pointer(variable) };
        if !self.descriptors.is_array(resource.descriptor) {
            return whole;
        }
        let index = if resource.index.is_some() { resource.index } else { self.ir.uint(0) };
        if !self.ir.is_constant(index) {
            self.require_indexing(view, index);
        }
        whole.then(index, 0)
    }

    /// The index may be live for another reason, which costs a capability at worst.
    fn require_indexing(&mut self, view: Object, index: Id) {
        use Capability::*;
        let (dynamic, non_uniform) = match view {
            Object::Image(kind, _) => match (kind.dimension, kind.is_storage()) {
                (Dimension::Buffer, false) => {
                    (Some(UniformTexelBufferArrayDynamicIndexing), UniformTexelBufferArrayNonUniformIndexing)
                }
                (Dimension::Buffer, true) => {
                    (Some(StorageTexelBufferArrayDynamicIndexing), StorageTexelBufferArrayNonUniformIndexing)
                }
                (Dimension::Subpass, _) => {
                    (Some(InputAttachmentArrayDynamicIndexing), InputAttachmentArrayNonUniformIndexing)
                }
                (_, true) => (None, StorageImageArrayNonUniformIndexing),
                (_, false) => (None, SampledImageArrayNonUniformIndexing),
            },
            Object::Sampler { .. } => (None, SampledImageArrayNonUniformIndexing),
            Object::Constant { texture: false, .. } => (None, UniformBufferArrayNonUniformIndexing),
            Object::AccelerationStructure => return,
            _ => (None, StorageBufferArrayNonUniformIndexing),
        };
        let dynamic = dynamic.filter(|_| self.spirv_minor() >= 5 || self.allows("SPV_EXT_descriptor_indexing"));
        for capability in dynamic.into_iter().chain(self.ir.has(index, flag::NON_UNIFORM).then_some(non_uniform)) {
            self.ir.require(index, capability);
        }
    }

    /// The pointer to an image, a sampler or an acceleration structure.
    pub(super) fn handle_pointer(&mut self, resource: Resource, view: Object) -> Id {
        let variable = self.descriptor_variable(resource.descriptor, view);
        let Some(&index) = self.descriptor_pointer(resource, view, variable, Form::Value).indices.first() else {
            return variable;
        };
        let ty = self.ir.pointer(StorageClass::UniformConstant, self.ir.member_type(self.ir.pointee(variable), 0));
        self.ir.pure(Op::AccessChain, ty, &[Ref(variable), Ref(index)])
    }

    pub(super) fn handle(&mut self, resource: Resource, view: Object) -> Id {
        let pointer = self.handle_pointer(resource, view);
        self.ir.pure(Op::Load, self.ir.pointee(pointer), &[Ref(pointer)])
    }

    /// To a buffer's block.
    pub(super) fn buffer_pointer(&mut self, resource: Resource) -> Pointer {
        let descriptor = self.descriptors.get(resource.descriptor);
        let (object, read_only, coherent) =
            (descriptor.object, !descriptor.access().is_writable(), descriptor.is_coherent());
        let form =
            Form::Laid(self.block_rule(descriptor), matches!(object, Object::Structured { row_major: true, .. }));
        let variable = self.descriptor_variable(resource.descriptor, object);
        Pointer { read_only, coherent, ..self.descriptor_pointer(resource, object, variable, form) }
    }

    /// To an element of a structured buffer, or a word of a raw one.
    pub(super) fn buffer_element(&mut self, resource: Resource, index: Id) -> Pointer {
        let mut pointer = self.buffer_pointer(resource);
        pointer.indices.extend([self.ir.uint(0), index]);
        pointer
    }

    pub(super) fn counter_pointer(&mut self, resource: Resource) -> Pointer {
        let descriptor = self.descriptors.get(resource.descriptor);
        let (mut variable, object) = (descriptor.counter, descriptor.object);
        if !variable.is_some() {
            let (count, name) = (descriptor.count, format!("counter.var.{}", descriptor.name));
            let ty = self.wrapper_type(None);
            variable = self.declare_descriptor(self.storage_buffer_class().0, ty, count, &name);
            self.descriptors.all[resource.descriptor as usize].counter = variable;
            self.descriptors.counted.push(resource.descriptor);
        }
        let zero = self.ir.uint(0);
        self.descriptor_pointer(resource, object, variable, Form::Laid(Rule::Scalar, false)).then(zero, 0)
    }

    pub(super) fn preserve_bindings(&mut self) {
        for number in (0..self.descriptors.all.len() as u32).filter(|_| self.options.preserve_bindings) {
            if self.descriptors.get(number).views.is_empty() {
                self.descriptor_variable(number, self.own_view(number));
            }
            let variables = self.descriptors.get(number).views.iter().map(|view| view.1);
            self.ir.entry_points.iter_mut().for_each(|entry| entry.kept.extend(variables.clone()));
        }
    }
}

/// What a Direct3D 9 sampler is to the `tex*` functions of this dimension.
pub fn legacy_view(dimension: Dimension) -> Object {
    Object::Image(ImageKind::legacy(dimension), TypeId::new(Scalar::F32, Shape::Vector(4)))
}
