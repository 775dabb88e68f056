//! The items that no resource shows: structs that are read at an address, and what the options export.
//!
//! They give way to a shader's other items, and one that has no Rust form is left out.

use hlsl_core::reflect::{Declarations, Struct, Type};

use super::definitions::Definitions;
use super::interface::{add_homes, define_constant};
use super::layout::{Types, Usage};
use super::memo::{self, Subject};
use super::module::Module;
use super::names::type_identifier;

/// A larger struct ends in an array that stands for the rest of a buffer, and rustc refuses it on some targets.
const LARGEST_STRUCT: u32 = 16 << 20;

/// Offers `module` the items of `declarations`.
pub(super) fn offer_items(module: &mut Module, declarations: &Declarations, definitions: &mut Definitions<'_>) {
    let mut types = Types::new(definitions);
    define_structs(&declarations.raw_structs, Usage::Raw, &mut types);
    define_structs(&declarations.pointee_structs, Usage::Storage, &mut types);
    add_homes(&mut types, declarations);

    let mut unreached = declarations.exported_structs.clone();
    unreached.retain(|ty| {
        let is_vertex = declarations.vertex_parameters.iter().any(|parameter| parameter.struct_name == ty.name);
        !is_vertex && !types.definitions.is_in_buffer(&ty.declared_at.file, &type_identifier(&ty.name))
    });
    define_structs(&unreached, Usage::Value, &mut types);
    for enumeration in &declarations.exported_enums {
        types.plain(&Type::Enum(enumeration.clone()));
    }
    for constant in &declarations.exported_constants {
        if let Some(definition) = define_constant(constant, declarations, &mut types) {
            module.offer(&definition, "");
        }
    }
    add_homes(&mut types, declarations);

    for ty in types.declared() {
        module.offer(&ty.definition, ty.usage.suffix());
    }
    for wrapper in types.wrappers() {
        module.offer(wrapper, "");
    }
}

fn define_structs(structs: &[Struct], usage: Usage, types: &mut Types<'_, '_>) {
    for ty in structs.iter().filter(|ty| ty.size <= LARGEST_STRUCT) {
        // It fails only for members that overlap, and nobody has asked for this struct by name.
        let _ = memo::define(Subject::Struct(ty, usage), types);
    }
}
