//! `precise` and `globallycoherent` apply to whatever a variable, a field or a result comes to hold.
//!
//! Lowering only says where such a thing is held. The IR's passes work out what follows from that.

use super::Lowerer;
use super::facts::Fact;
use super::place::Place;
use super::slots::SlotId;
use super::value::Value;
use crate::ir::{self, Flags, MemoryModel};
use crate::syntax::ast::Modifiers;
use crate::types::TypeId;

impl Lowerer<'_> {
    /// Notes that something of type `ty`, which is declared with `modifiers`, holds this value.
    #[inline(always)]
    pub(super) fn qualify(&mut self, value: &Value, ty: TypeId, modifiers: Modifiers) {
        if modifiers.has(Modifiers::QUALIFIERS) || (!ty.is_numeric() && self.types.contents(ty).has_qualified_fields) {
            self.qualify_parts(value, ty, modifiers);
        }
    }

    fn qualify_parts(&mut self, value: &Value, ty: TypeId, modifiers: Modifiers) {
        match value {
            Value::Aggregate(members) => {
                for (index, member) in (0..).zip(members.iter()) {
                    self.qualify(
                        member,
                        self.types.member(ty, index),
                        modifiers.with(self.member_modifiers(ty, index)),
                    );
                }
            }
            Value::Instance { class, object } => self.qualify(object, *class, modifiers),
            &Value::Id(id) if modifiers.has(Modifiers::PRECISE) => self.ir.set_flag(id, Flags::PRECISE),
            Value::Lazy(pointer) if modifiers.has(Modifiers::PRECISE) => self.ir.set_flag(pointer.root, Flags::PRECISE),
            _ if modifiers.has(Modifiers::GLOBALLY_COHERENT) => {
                for resource in value.resources() {
                    self.descriptors.all[resource.descriptor].is_coherent = true;
                }
            }
            _ => {}
        }
    }

    /// The same, for a value that is stored. A pointer knows by itself whether it is to something `precise`.
    pub(super) fn qualify_stored(&mut self, place: &Place, ty: TypeId, value: &Value) {
        let modifiers = match place {
            Place::Slot(slot, path) => self.modifiers_in_slot(*slot, path),
            Place::Texel(texel) => self.descriptors.get(texel.image.descriptor).modifiers(),
            _ => Modifiers::NONE,
        };
        self.qualify(value, ty, modifiers);
    }

    /// Those of a slot's variable, and of the fields on the way to one of its members.
    #[inline(always)]
    pub(super) fn modifiers_in_slot(&self, slot: SlotId, path: &[u32]) -> Modifiers {
        let mut modifiers = self.slots.modifiers(slot);
        if path.is_empty() {
            return modifiers;
        }
        let mut ty = self.slots.type_of(slot);
        for &index in path {
            if !self.types.contents(ty).has_qualified_fields {
                break;
            }
            modifiers = modifiers.with(self.member_modifiers(ty, index));
            ty = self.types.member(ty, index);
        }
        modifiers
    }

    /// Those of a field. An element has none.
    fn member_modifiers(&self, ty: TypeId, index: u32) -> Modifiers {
        self.types.fields(ty).get(index as usize).map_or(Modifiers::NONE, |field| field.annotations.modifiers)
    }

    /// Has the IR say who sees each write. Only once all the code is built is it known which resources are coherent.
    pub(super) fn state_coherence(&mut self) {
        for lowered in &self.descriptors.all {
            let descriptor = &lowered.descriptor;
            for view in &lowered.views {
                if descriptor.access().is_writable() {
                    self.ir.set_flag(view.variable, Flags::WRITABLE);
                }
                if lowered.is_coherent {
                    self.ir.set_flag(view.variable, Flags::COHERENT);
                }
                if descriptor.modifiers().has(Modifiers::VOLATILE) {
                    self.ir.set_flag(view.variable, Flags::VOLATILE);
                }
            }
        }
        let model = if self.facts.has(Fact::VulkanMemoryModel) { MemoryModel::Vulkan } else { MemoryModel::Glsl };
        ir::state_coherence(&mut self.ir, model);
    }
}
