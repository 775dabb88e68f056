//! Lists what the host binds: one descriptor, or one array of them, for each resource.

use rustc_hash::FxHashMap;

use crate::attribute::{Annotations, Attr};
use crate::diagnostic::{Code, Reports};
use crate::handle::{Table, impl_handle};
use crate::input::Input;
use crate::layout::Rule;
use crate::reflect::{Count, Dimension};
use crate::syntax::ast::Modifiers;
use crate::typed::{EntryPoint, ExprKind, Global, GlobalId, Storage};
use crate::types::{BufferKind, ImageKind, Object, Scalar, Shape, Type, TypeId};
use crate::{Layout, RegisterClass, limits};

/// A descriptor's position in its module's list. Those of one global are consecutive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DescriptorId(pub u32);
impl_handle!(DescriptorId);

/// A resource, or an array of resources of one type.
#[derive(Clone)]
pub struct Descriptor<'p> {
    /// `material.albedo` for a member of a global struct.
    pub name: String,
    /// `None` for a view of a descriptor heap.
    pub global: Option<GlobalId>,
    pub object: Object,
    pub count: Count,
    /// Its position in the array that `flatten_resource_arrays` has taken apart, or 0.
    pub position: u32,
    pub annotations: Option<&'p Annotations>,
}

impl Descriptor<'_> {
    /// A descriptor heap, seen as an array of `object`. No declaration lists these: they come with their uses.
    pub fn heap_view(object: Object) -> Self {
        let is_sampler = object.register_class() == Some(RegisterClass::S);
        let name = if is_sampler { "SamplerDescriptorHeap" } else { "ResourceDescriptorHeap" };
        Self { name: name.to_owned(), global: None, object, count: Count::Unbounded, position: 0, annotations: None }
    }

    /// The name of the sampler that it is combined with, where that is bound apart.
    pub fn sampler_name(&self) -> String {
        format!("{}.sampler", self.name)
    }

    /// Whether its declaration has this attribute.
    pub fn has(&self, kind: Attr) -> bool {
        self.annotations.is_some_and(|annotations| annotations.has(kind))
    }

    /// The number that this attribute gives it.
    pub fn number(&self, kind: Attr) -> Option<u32> {
        self.annotations?.number(kind)
    }

    /// The index of a subpass input's attachment, or of the first in an array.
    pub fn input_attachment_index(&self) -> Option<u32> {
        Some(self.number(Attr::InputAttachmentIndex)?.saturating_add(self.position))
    }

    /// Whether it is in a descriptor set. Push constants and shader records are not.
    pub fn takes_a_binding(&self) -> bool {
        !self.has(Attr::PushConstant) && !self.has(Attr::ShaderRecord)
    }

    /// The class of Direct3D register that it belongs to.
    pub fn register_class(&self) -> RegisterClass {
        self.object.register_class().unwrap_or(RegisterClass::T)
    }

    /// What its type lets a shader do with its contents.
    pub fn access(&self) -> BufferKind {
        match self.object {
            Object::Image(kind, _) => kind.access,
            Object::Structured { kind, .. } | Object::Raw(kind) => kind,
            _ => BufferKind::Read,
        }
    }

    /// Whether it takes a binding for its counter even if that is never used.
    pub fn always_has_counter(&self) -> bool {
        matches!(self.access(), BufferKind::Append | BufferKind::Consume)
    }

    /// The keywords of its declaration.
    pub fn modifiers(&self) -> Modifiers {
        self.annotations.map_or(Modifiers::NONE, |annotations| annotations.modifiers)
    }

    /// Whether its declaration says that other workgroups have to see its writes.
    pub fn is_coherent(&self) -> bool {
        self.modifiers().has(Modifiers::GLOBALLY_COHERENT) || self.access() == BufferKind::RasterizerOrdered
    }

    /// The type of a buffer's or an image's elements. Those of a raw buffer are words.
    pub fn element(&self) -> TypeId {
        match self.object {
            Object::Constant { element, .. } | Object::Structured { element, .. } | Object::Image(_, element) => {
                element
            }
            _ => TypeId::UINT,
        }
    }

    /// The rule that lays a buffer's contents out.
    pub fn layout_rule(&self, layout: Layout) -> Rule {
        match self.object {
            Object::Constant { texture: true, .. } => Rule::texture_buffer(layout),
            Object::Constant { .. } if self.takes_a_binding() => Rule::uniform(layout),
            // A typed buffer's texels, where they are in a storage buffer.
            Object::Image(..) => Rule::Scalar,
            _ => Rule::storage(layout),
        }
    }

    /// What it is to Vulkan, unless a use says otherwise, as that of a Direct3D 9 sampler does.
    pub fn own_view(&self) -> Object {
        match self.object {
            Object::Image(kind, element) if self.has(Attr::CombinedImageSampler) && kind.has_mips() => {
                Object::Image(ImageKind { combined: true, ..kind }, element)
            }
            Object::LegacySampler(Some(dimension)) => legacy_view(dimension),
            Object::LegacySampler(None) => Object::Sampler { comparison: false },
            object => object,
        }
    }
}

/// What a Direct3D 9 sampler is to the `tex*` functions of this dimension.
pub fn legacy_view(dimension: Dimension) -> Object {
    Object::Image(ImageKind::legacy(dimension), TypeId::new(Scalar::F32, Shape::Vector(4)))
}

/// Whether a type is a resource, or an array of them that is not taken apart.
pub fn is_one_descriptor(input: Input, ty: TypeId) -> bool {
    let types = &input.program.types;
    let is_resource = types.object(types.innermost(ty)).is_some_and(|object| object.register_class().is_some());
    is_resource && !is_flattened(input, ty)
}

fn is_flattened(input: Input, ty: TypeId) -> bool {
    input.options.flatten_resource_arrays && matches!(input.program.types.get(ty), Type::Array(_, Some(_)))
}

/// The descriptors that a module declares, used or not.
#[derive(Default)]
pub struct Descriptors<'p> {
    /// In the order of their declarations.
    pub all: Table<DescriptorId, Descriptor<'p>>,
    firsts: FxHashMap<GlobalId, DescriptorId>,
}

/// A module has more descriptors than [`limits::DESCRIPTORS`].
struct TooMany;

impl<'p> Descriptors<'p> {
    /// The descriptors of `globals`, which are in the order of their declarations.
    pub(super) fn of(input: Input<'p>, entries: &[EntryPoint], globals: &[GlobalId], reports: &mut Reports) -> Self {
        let mut descriptors = Self::default();
        for &id in globals {
            let global = &input.program[id];
            match global.storage {
                Storage::Block | Storage::BlockVariable => descriptors.add_block(input, entries, id, global),
                Storage::Uniform(_) if global.owner.is_none() || is_parameter_of(input, entries, id) => {
                    let variable = &global.variable;
                    if descriptors.add_resources(input, id, &global.name, variable.ty, &variable.annotations).is_err() {
                        let message = format!("a shader has at most {} bindings", limits::DESCRIPTORS);
                        reports.error(Code::Limit, variable.span, message);
                        break;
                    }
                }
                _ => {}
            }
        }
        descriptors
    }

    /// The first of a global's descriptors, if it has any.
    pub fn first_of(&self, global: GlobalId) -> Option<DescriptorId> {
        self.firsts.get(&global).copied()
    }

    fn add_block(&mut self, input: Input<'p>, entries: &[EntryPoint], id: GlobalId, global: &'p Global) {
        let types = &input.program.types;
        let (mut element, texture) = match types.object(global.variable.ty) {
            Some(Object::Constant { element, texture }) => (element, texture),
            _ => (global.variable.ty, false),
        };
        if input.program.loose_uniforms == Some(id) {
            // An entry point's `uniform` parameters extend `$Globals`.
            element = entries.iter().find_map(|entry| entry.loose_uniforms).unwrap_or(element);
        }
        // A `cbuffer` that is empty, or only groups resources, is no buffer and leaves its register free.
        if global.storage == Storage::Block && types.fields(element).is_empty() {
            return;
        }
        self.add(id, &global.name, Object::Constant { element, texture }, Count::One, &global.variable.annotations);
    }

    /// Adds the resources in one part of a global. A struct, or an array of structs, is taken apart.
    fn add_resources(
        &mut self,
        input: Input<'p>,
        id: GlobalId,
        name: &str,
        ty: TypeId,
        annotations: &'p Annotations,
    ) -> Result<(), TooMany> {
        let types = &input.program.types;
        let contents = types.contents(ty);
        if !contents.has_objects {
            return Ok(());
        }
        if self.all.len() > limits::DESCRIPTORS {
            return Err(TooMany);
        }
        let object = types.object(types.innermost(ty));
        if let Some(object) = object
            && (!is_flattened(input, ty) || object.register_class().is_none())
        {
            let count = match types.get(ty) {
                Type::Array(_, None) => Count::Unbounded,
                Type::Array(..) => Count::Array(contents.leaves as u32),
                _ => Count::One,
            };
            if is_one_descriptor(input, ty) {
                self.add(id, name, object, count, annotations);
            }
            return Ok(());
        }
        let first = self.all.len();
        for index in 0..types.member_count(ty) {
            let member = types.member(ty, index);
            match types.fields(ty).get(index as usize) {
                Some(base) if base.is_base => self.add_resources(input, id, name, member, annotations)?,
                Some(field) => {
                    let name = format!("{name}.{}", input.text(field.name));
                    self.add_resources(input, id, &name, member, &field.annotations)?;
                }
                None => self.add_resources(input, id, &format!("{name}[{index}]"), member, annotations)?,
            }
        }
        if object.is_some() {
            for (position, element) in (0..).zip(self.all.iter_mut().skip(first)) {
                element.position = position;
            }
        }
        Ok(())
    }

    fn add(&mut self, global: GlobalId, name: &str, object: Object, count: Count, annotations: &'p Annotations) {
        let name = name.to_owned();
        let id = self.all.push(Descriptor {
            name,
            global: Some(global),
            object,
            count,
            position: 0,
            annotations: Some(annotations),
        });
        self.firsts.entry(global).or_insert(id);
    }
}

/// Whether a global stands for a `uniform` parameter of one of these entry points.
fn is_parameter_of(input: Input, entries: &[EntryPoint], global: GlobalId) -> bool {
    let mut values = entries.iter().flat_map(|entry| entry.uniforms.iter().flatten());
    values.any(|&value| matches!(input.program[value].kind, ExprKind::Global(id) if id == global))
}
