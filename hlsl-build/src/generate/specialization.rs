//! The struct of a source's specialization constants.

use hlsl_core::collect::CollectVec;
use hlsl_core::reflect::{Reflection, Type};
use hlsl_core::sort;
use indoc::formatdoc;

use super::definitions::Definition;
use super::layout::{Field, StructLayout, Types};
use super::literal;
use super::names::Scope;
use super::{Result, ash, wgpu};
use crate::With;

/// Where a constant lies in the struct, as Vulkan's `VkSpecializationMapEntry` says it.
pub(super) struct MapEntry {
    pub(super) id: u32,
    pub(super) offset: u32,
    pub(super) size: u32,
}

/// Defines `Specialization`.
pub(super) fn define(reflection: &Reflection, types: &mut Types<'_, '_>) -> Result<Definition> {
    let constants = &reflection.spec_constants;
    let scalars = constants.iter().map(|constant| Type::Scalar(constant.scalar)).collect_vec();
    let mut fields = Vec::new();
    for (constant, ty) in constants.iter().zip(&scalars) {
        let mut field = Field::new(&constant.name, ty, &constant.doc);
        field.default = Some(literal::scalar(constant.scalar, constant.default));
        fields.push(field);
    }
    let mut layout = StructLayout::packed("Specialization", fields, &reflection.entry_points[0].location);
    layout.summary = "The specialization constants. `Default` gives the shader's values.".to_owned();

    let mut entries = Vec::new();
    for (constant, field) in constants.iter().zip(&layout.fields) {
        entries.push(MapEntry { id: constant.id, offset: field.offset, size: constant.scalar.size() });
    }
    // Vulkan takes each id once.
    sort::by_key(&mut entries, |entry| entry.id);
    entries.dedup_by_key(|entry| entry.id);

    let rows = entries.iter().map(|entry| (entry.id, entry.offset, entry.size)).collect_vec();
    layout.items.push(formatdoc! {"
        /// Each constant's id, offset and size.
        pub const ENTRIES: &'static [(u32, u32, usize)] = &{rows:?};
    "});
    if types.definitions.is_with(With::Ash) {
        layout.items.push(ash::specialization(&entries));
    }
    if types.definitions.is_with(With::Wgpu) {
        let field_names = Scope::default().claim_all(constants.iter().map(|constant| constant.name.as_str()));
        layout.items.push(wgpu::specialization(constants, &field_names));
    }
    types.define_struct(&layout)
}
