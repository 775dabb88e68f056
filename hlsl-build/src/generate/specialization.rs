//! The struct of a source's specialization constants.

use hlsl_core::reflect::{Reflection, Type};

use super::constant::literal;
use super::layout::{Field, Record, Role, Types};
use super::names::Scope;
use super::shared::Definition;
use super::{Result, ash, wgpu};
use crate::With;

pub(super) fn define(reflection: &Reflection, types: &mut Types<'_, '_>) -> Result<Definition> {
    let constants = &reflection.spec_constants;
    let scalars: Vec<_> = constants.iter().map(|constant| Type::Scalar(constant.scalar)).collect();
    let fields = constants.iter().zip(&scalars).map(|(constant, ty)| Field::new(&constant.name, ty, &constant.doc));
    let mut record = Record::packed("Specialization", fields.collect(), &reflection.entry_points[0].location);
    record.summary = "The specialization constants. `Default` gives the shader's values.".to_owned();
    record.defaults = constants.iter().map(|constant| literal(constant.scalar, constant.default)).collect();

    let mut entries: Vec<_> = constants
        .iter()
        .zip(&record.fields)
        .map(|(constant, field)| (constant.id, field.offset, constant.scalar.size()))
        .collect();
    // Vulkan takes each id once.
    entries.sort_by_key(|entry| entry.0);
    entries.dedup_by_key(|entry| entry.0);
    record.items = format!(
        "/// Each constant's id, offset and size.\npub const ENTRIES: &'static [(u32, u32, usize)] = &{entries:?};\n"
    );
    if types.shared.is_with(With::Ash) {
        record.items += &ash::specialization(&entries);
    }
    if types.shared.is_with(With::Wgpu) {
        let names = Scope::default().claim_all(constants.iter().map(|constant| constant.name.as_str()));
        record.items += &wgpu::specialization(constants, &names);
    }
    types.role = Role::Value;
    types.record(&record).map(|(definition, _)| definition)
}
