//! What the host binds: one descriptor, or array of them, for each resource.

mod access;
mod binding;
mod variable;

use rustc_hash::FxHashMap;

use super::Lowerer;
use crate::attribute::{Annotations, Attr};
use crate::ir::Id;
use crate::reflect::{Count, Dimension};
use crate::syntax::ast::Modifiers;
use crate::typed::{GlobalId, Storage};
use crate::types::{BufferKind, ImageKind, Object, Scalar, Shape, Type, TypeId};
use crate::{Slot, limits};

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

    pub fn is_coherent(&self) -> bool {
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
    pub(in crate::lower) fn list_descriptors(&mut self) {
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
    pub(in crate::lower) fn is_one_descriptor(&self, ty: TypeId) -> bool {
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
    pub(in crate::lower) fn heap_descriptor(&mut self, ty: TypeId) -> u32 {
        let object = self.types.object(ty).unwrap_or(Object::Effect);
        let known = self.descriptors.all.iter().position(|it| it.global.is_none() && it.object == object);
        let name = if matches!(object, Object::Sampler { .. } | Object::LegacySampler(_)) {
            "SamplerDescriptorHeap"
        } else {
            "ResourceDescriptorHeap"
        };
        known.map_or_else(|| self.add_descriptor(name.to_owned(), None, object, Count::Unbounded, None), |at| at as u32)
    }
}

/// What a Direct3D 9 sampler is to the `tex*` functions of this dimension.
pub fn legacy_view(dimension: Dimension) -> Object {
    Object::Image(ImageKind::legacy(dimension), TypeId::new(Scalar::F32, Shape::Vector(4)))
}
