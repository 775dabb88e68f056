//! The names of types and constants that mean something without a declaration.

use crate::check::name::scope::{Entity, Space};
use crate::source::{Interner, Symbol};
use crate::types::{BuiltinType, Object, TypeId, builtin_type, vk_type};
use crate::{Options, intrinsics};

#[derive(Clone, Copy)]
enum Cached {
    Unknown,
    NoType,
    Type(BuiltinType),
}

/// Looks up the built-in names of the global scope.
#[derive(Default)]
pub struct BuiltinNames {
    /// By symbol. A type's name has to be parsed, and the same few are named again and again.
    types: Vec<Cached>,
}

impl BuiltinNames {
    /// The built-in type or constant called `name`.
    pub fn find(&mut self, name: Symbol, space: Space, names: &Interner, options: &Options) -> Option<Entity> {
        if matches!(space, Space::Values) {
            return intrinsics::constant(names, name).map(constant);
        }
        if self.types.len() <= name.index() {
            self.types.resize(names.len().max(name.index() + 1), Cached::Unknown);
        }
        let cached = &mut self.types[name.index()];
        if let Cached::Unknown = cached {
            *cached = builtin_type(names.text(name), options).map_or(Cached::NoType, Cached::Type);
        }
        match *cached {
            Cached::Type(builtin) => Some(Entity::Builtin(builtin)),
            Cached::Unknown | Cached::NoType => None,
        }
    }
}

/// The type or constant called `name` in the `vk` namespace.
pub fn in_vulkan_namespace(name: &str, space: Space) -> Option<Entity> {
    match space {
        Space::Types => vk_type(name).map(Entity::Builtin),
        Space::Values => intrinsics::vk_constant(name).map(constant),
    }
}

/// The descriptor heap called `name`.
pub fn descriptor_heap(name: &str) -> Option<Object> {
    match name {
        "ResourceDescriptorHeap" => Some(Object::Heap { sampler: false }),
        "SamplerDescriptorHeap" => Some(Object::Heap { sampler: true }),
        _ => None,
    }
}

fn constant(value: u32) -> Entity {
    Entity::Constant(TypeId::UINT, value.into())
}
