//! The items that describe a whole source: buffer types, bindings, constants.

use hlsl_core::Slot;
use hlsl_core::reflect::{Block, Count, DescriptorType, Reflection, Resource, ResourceKind, Type};

use super::layout::{Export, Role, Room, Types};
use super::module::Module;
use super::names::{Scope, identifier, word};
use super::shared::{Definition, Shared};
use super::text::{code, doc};
use super::{Result, ash, constant, specialization};
use crate::With;

/// `scope` has the names that the module has given out already.
pub(super) fn items(reflection: &Reflection, scope: &Scope, shared: &mut Shared<'_>) -> Result<Module> {
    let (mut module, mut scope, mut types) = (Module::default(), scope.clone(), Types::new(shared));
    let names = Scope::default().claim_all(reflection.resources.iter().map(|resource| resource.name.as_str()));
    for (resource, name) in reflection.resources.iter().zip(&names) {
        let definition = binding(resource, &mut types)?;
        let bindings = module.child("bindings");
        bindings.doc = "/// A module for each resource.\n".to_owned();
        bindings.export(name, &definition);
    }
    if !reflection.spec_constants.is_empty() {
        module.export("Specialization", &specialization::define(reflection, &mut types)?);
    }
    let constants: Vec<_> = reflection.constants.iter().filter_map(|each| constant::define(each, &mut types)).collect();

    let exports = types.into_exports();
    let (wrappers, named): (Vec<_>, Vec<_>) = exports.iter().partition(|export| export.role == Role::Wrapper);
    let mut wanted: Vec<_> = named.iter().map(|export| (suffixed(export, &named), &export.definition)).collect();
    wanted.extend(constants.iter().map(|definition| (definition.name.clone(), definition)));
    wanted.extend(wrappers.iter().map(|export| (export.definition.name.clone(), &export.definition)));
    let names = scope.claim_all(wanted.iter().map(|(name, _)| name.as_str()));
    for (name, (_, definition)) in names.iter().zip(&wanted) {
        module.export(name, definition);
    }
    Ok(module)
}

/// A type's name, with a suffix if a type for another kind of buffer has it too.
fn suffixed(export: &Export, all: &[&Export]) -> String {
    let name = &export.definition.name;
    let rivals = || all.iter().filter(|other| other.definition.name == *name && other.definition != export.definition);
    let suffix = match export.role {
        Role::Block if rivals().next().is_some() => "Block",
        role if rivals().all(|rival| rival.role == Role::Block || rival.role == role) => return name.clone(),
        Role::Uniform => "Uniform",
        Role::Storage => "Storage",
        Role::PushConstants => "PushConstants",
        Role::ShaderRecord => "ShaderRecord",
        Role::Block | Role::Value | Role::Wrapper => "",
    };
    format!("{}{suffix}", word(name))
}

/// The module that describes one resource.
fn binding(resource: &Resource, types: &mut Types<'_, '_>) -> Result<Definition> {
    let mut items = resource.slot.map(slot_constants).unwrap_or_default();
    if let Count::Array(length) = resource.count {
        items += &format!("/// The number of descriptors.\npub const COUNT: u32 = {length};\n");
    }
    if let Some(Slot { binding, .. }) = resource.counter {
        items +=
            &format!("/// The binding of its counter, in the same set.\npub const COUNTER_BINDING: u32 = {binding};\n");
    }
    let descriptor = DescriptorType::of(&resource.kind);
    if let Some(descriptor) = descriptor.filter(|_| types.shared.is_with(With::Ash)) {
        let value = ash::descriptor_type(descriptor);
        items +=
            &format!("/// Its type of descriptor.\npub const DESCRIPTOR_TYPE: ::ash::vk::DescriptorType = {value};\n");
    }
    items += &match &resource.kind {
        ResourceKind::UniformBuffer(block) => contents(resource, block, Role::Uniform, types)?,
        ResourceKind::TextureBuffer(block) => contents(resource, block, Role::Storage, types)?,
        ResourceKind::PushConstants(block) => contents(resource, block, Role::PushConstants, types)?,
        ResourceKind::ShaderRecord(block) => contents(resource, block, Role::ShaderRecord, types)?,
        ResourceKind::StructuredBuffer { element, stride, .. } => elements(element, *stride, types)?,
        _ => String::new(),
    };
    let name = identifier(&resource.name);
    let doc = doc(
        &resource.doc,
        &format!("The {} {}.", descriptor.map_or("block", DescriptorType::name), code(&resource.name)),
    );
    Ok(types.shared.define(&name, "", &format!("{doc}pub mod {name} {{\n{items}}}")))
}

fn slot_constants(Slot { set, binding }: Slot) -> String {
    format!(
        "/// The descriptor set.\npub const SET: u32 = {set};\n/// The binding.\npub const BINDING: u32 = {binding};\n"
    )
}

fn contents(resource: &Resource, block: &Block, role: Role, types: &mut Types<'_, '_>) -> Result<String> {
    types.role = role;
    let stored = if block.anonymous {
        // Direct3D and WebGPU want a multiple of 16 bytes, and Vulkan pushes multiples of 4.
        let size = block.ty.size.next_multiple_of(if resource.slot.is_some() { 16 } else { 4 });
        types.block(&resource.name, block, size, resource.slot.map(slot_constants).unwrap_or_default())?
    } else {
        types.structure(&block.ty, Room::ANY)?
    };
    Ok(format!("/// What it holds.\npub type Contents = {};\n", nested(&stored.rust)))
}

fn elements(element: &Type, stride: u32, types: &mut Types<'_, '_>) -> Result<String> {
    types.role = Role::Storage;
    let element = nested(&types.element(element, stride)?.rust);
    Ok(format!(
        "/// One element, with any padding after it.\npub type Element = {element};\n\
         /// The bytes from one element to the next.\npub const STRIDE: u32 = {stride};\n\
         const _: () = ::core::assert!(::core::mem::size_of::<Element>() == {stride});\n\
         /// The bytes of `elements`, to upload.\npub const fn as_bytes(elements: &[Element]) -> &[u8] {{\n\
         unsafe {{ ::core::slice::from_raw_parts(elements.as_ptr().cast(), elements.len() * {stride}) }}\n}}\n\
         /// The bytes of `elements`, to read back into.\n\
         pub const fn as_bytes_mut(elements: &mut [Element]) -> &mut [u8] {{\n\
         unsafe {{ ::core::slice::from_raw_parts_mut(elements.as_mut_ptr().cast(), elements.len() * {stride}) }}\n}}\n"
    ))
}

/// A type as it is written one module further in.
fn nested(rust: &str) -> String {
    rust.replacen("super::", "super::super::", 1)
}
