//! The names of types and constants that mean something without a declaration.

use crate::check::name::scope::{Entity, Space};
use crate::source::{Interner, Symbol};
use crate::types::{BuiltinType, Object, TypeId, builtin_type, vk_type};
use crate::{Options, intrinsics};

/// Looks up the built-in names of the global scope.
#[derive(Clone, Default)]
pub struct BuiltinNames {
    /// A type's name has to be parsed, and the same few are named again and again.
    types: Vec<Option<BuiltinType>>,
    /// By symbol, 1 more than its index in `types`, or 0.
    numbers: Vec<u32>,
}

impl BuiltinNames {
    /// The built-in type or constant called `name`.
    pub fn find(&mut self, name: Symbol, space: Space, names: &Interner, options: &Options) -> Option<Entity> {
        if matches!(space, Space::Values) {
            return intrinsics::constant(names, name).map(constant);
        }
        if self.numbers.len() <= name.index() {
            self.numbers.append(&mut vec![0; names.len() - self.numbers.len()]);
        }
        let number = &mut self.numbers.as_mut_slice()[name.index()];
        if *number == 0 {
            self.types.push(builtin_type(names.text(name), options));
            *number = self.types.len() as u32;
        }
        Some(Entity::Builtin(self.types.as_slice()[*number as usize - 1]?))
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
