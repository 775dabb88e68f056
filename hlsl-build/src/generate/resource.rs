//! The module that describes one resource: its slot, and what it holds.

use hlsl_core::Slot;
use hlsl_core::reflect::{Block, Count, DescriptorType, Resource, ResourceKind, Type};
use indoc::formatdoc;

use super::definitions::Definition;
use super::layout::{RustType, Types, Usage};
use super::names::identifier;
use super::text::{Lines, doc, inline_code};
use super::{Result, ash};
use crate::With;

/// Defines the resource's module, and the types in its buffer.
pub(super) fn define(resource: &Resource, types: &mut Types<'_, '_>) -> Result<Definition> {
    let descriptor = DescriptorType::of(&resource.kind);
    let mut items = slot_constants(resource);
    if let Count::Array(length) = resource.count {
        items.push("/// The number of descriptors.");
        items.push(format!("pub const COUNT: u32 = {length};"));
    }
    if let Some(counter) = resource.counter {
        items.push("/// The binding of its counter, in the same set.");
        items.push(format!("pub const COUNTER_BINDING: u32 = {};", counter.binding));
    }
    if let Some(descriptor) = descriptor
        && types.definitions.is_with(With::Ash)
    {
        let value = ash::descriptor_type(descriptor);
        items.push("/// Its type of descriptor.");
        items.push(format!("pub const DESCRIPTOR_TYPE: ::ash::vk::DescriptorType = {value};"));
    }
    match &resource.kind {
        ResourceKind::UniformBuffer(block) => items.push(contents(resource, block, Usage::Uniform, types)?),
        ResourceKind::TextureBuffer(block) => items.push(contents(resource, block, Usage::Storage, types)?),
        ResourceKind::PushConstants(block) => items.push(contents(resource, block, Usage::PushConstants, types)?),
        ResourceKind::ShaderRecord(block) => items.push(contents(resource, block, Usage::ShaderRecord, types)?),
        ResourceKind::StructuredBuffer { element, stride, .. } => items.push(elements(element, *stride, types)?),
        _ => {}
    }

    let name = identifier(&resource.name);
    let kind = descriptor.map_or("block", DescriptorType::name);
    let doc = doc(&resource.doc, &format!("The {kind} {}.", inline_code(&resource.name)));
    let code = formatdoc! {"
        {doc}
        pub mod {name} {{
            {items:4}
        }}
    "};
    Ok(types.definitions.define(&name, &code))
}

fn slot_constants(resource: &Resource) -> Lines {
    let Some(Slot { set, binding }) = resource.slot else { return Lines::default() };
    Lines::of(formatdoc! {"
        /// The descriptor set.
        pub const SET: u32 = {set};
        /// The binding.
        pub const BINDING: u32 = {binding};
    "})
}

/// The items of a buffer that holds one struct.
fn contents(resource: &Resource, block: &Block, usage: Usage, types: &mut Types<'_, '_>) -> Result<String> {
    types.usage = usage;
    let contents = if block.anonymous {
        // Direct3D and WebGPU want a multiple of 16 bytes, and Vulkan pushes multiples of 4.
        let size = block.ty.size.next_multiple_of(if resource.slot.is_some() { 16 } else { 4 });
        types.block(&resource.name, &block.ty, size, slot_constants(resource))?
    } else {
        types.whole_struct(&block.ty)?
    };
    let contents = from_inner_module(&contents);
    Ok(formatdoc! {"
        /// What it holds.
        pub type Contents = {contents};
    "})
}

/// The items of a structured buffer.
fn elements(element: &Type, stride: u32, types: &mut Types<'_, '_>) -> Result<String> {
    types.usage = Usage::Storage;
    let element = from_inner_module(&types.element(element, stride)?);
    Ok(formatdoc! {"
        /// One element, with any padding after it.
        pub type Element = {element};
        /// The bytes from one element to the next.
        pub const STRIDE: u32 = {stride};
        const _: () = ::core::assert!(::core::mem::size_of::<Element>() == {stride});
        /// The bytes of `elements`, to upload.
        pub const fn as_bytes(elements: &[Element]) -> &[u8] {{
            unsafe {{ ::core::slice::from_raw_parts(elements.as_ptr().cast(), elements.len() * {stride}) }}
        }}
        /// The bytes of `elements`, to read back into.
        pub const fn as_bytes_mut(elements: &mut [Element]) -> &mut [u8] {{
            unsafe {{ ::core::slice::from_raw_parts_mut(elements.as_mut_ptr().cast(), elements.len() * {stride}) }}
        }}
    "})
}

/// A type as it is written in a module inside a definition's.
fn from_inner_module(ty: &RustType) -> String {
    ty.path.replacen("super::", "super::super::", 1)
}
