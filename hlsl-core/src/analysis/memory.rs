//! Where a unit's members lie in its buffers, and where its resources are bound.

use rustc_hash::FxHashMap;

use super::front::Front;
use super::{Binding, Placement};
use crate::attribute::Attr;
use crate::diagnostic::Reports;
use crate::interface::{self, Descriptor, Health};
use crate::intrinsics::{BufferOp, Intrinsic, VulkanOp};
use crate::layout::{Layouts, Rule};
use crate::source::Span;
use crate::typed::ExprKind;
use crate::types::{Object, Type, TypeId, Types};
use crate::{Stage, link, lower};

/// A kind of buffer that holds a struct.
#[derive(Clone, Copy)]
struct Container {
    buffer: &'static str,
    rule: Rule,
}

/// The layouts and bindings of one unit.
pub struct Memory<'a> {
    types: &'a Types,
    layouts: Layouts,
    /// For each struct that lies in a buffer, one for each rule.
    containers: FxHashMap<TypeId, Vec<Container>>,
    /// By the name in a global's declaration.
    bindings: FxHashMap<Span, Vec<Binding>>,
}

impl<'a> Memory<'a> {
    /// Works them out from declarations, so errors in functions do not matter.
    pub fn of(front: &'a Front) -> Self {
        let input = front.input();
        let program = input.program;
        let mut memory = Self {
            types: &program.types,
            layouts: Layouts::default(),
            containers: FxHashMap::default(),
            bindings: FxHashMap::default(),
        };
        let reports = &mut Reports::new(front.options);
        let first_entry = &front.entries[..front.entries.len().min(1)];
        let declared = interface::of(input, first_entry, None, Health::SyntaxErrors, reports).descriptors;
        let stage = first_entry.first().map_or(Stage::Compute, |entry| entry.stage);
        let bindings = link::assign_bindings(input, stage, &lower::Descriptors::new(&declared), reports);
        for (id, descriptor) in declared.all.entries() {
            if let (Some(global), Some(slot)) = (descriptor.global, bindings[id].slot) {
                let binding = Binding { name: descriptor.name.clone(), slot };
                memory.bindings.entry(program[global].variable.span).or_default().push(binding);
            }
            if let Some(buffer) = buffer_name(descriptor) {
                memory.add_container(
                    descriptor.element(),
                    Container { buffer, rule: descriptor.layout_rule(front.options.layout) },
                );
            }
        }

        let raw = Container { buffer: "a byte-address buffer", rule: Rule::Packed };
        let addressed = Container { buffer: "memory at an address", rule: Rule::storage(front.options.layout) };
        for expr in program.exprs.iter() {
            match &expr.kind {
                ExprKind::Intrinsic(_, Intrinsic::Buffer(BufferOp::RawLoad), _) => memory.add_container(expr.ty, raw),
                ExprKind::Intrinsic(_, Intrinsic::Buffer(BufferOp::RawStore), args) => {
                    memory.add_container(args.last().map_or(TypeId::ERROR, |value| value.ty), raw);
                }
                ExprKind::Intrinsic(_, Intrinsic::Vulkan(VulkanOp::AddressLoad), _) => {
                    memory.add_container(expr.ty, addressed)
                }
                &ExprKind::Contents(pointer) if matches!(program.types.get(program[pointer].ty), Type::Pointer(..)) => {
                    memory.add_container(expr.ty, addressed);
                }
                _ => {}
            }
        }
        memory
    }

    /// Records that `ty`, and each struct in it, lies in `container`.
    fn add_container(&mut self, ty: TypeId, container: Container) {
        let mut pending = vec![ty];
        while let Some(ty) = pending.pop() {
            let ty = self.types.innermost(ty);
            if self.types.structure(ty).is_none() || self.types.contents(ty).has_errors {
                continue;
            }
            let containers = self.containers.entry(ty).or_default();
            if containers.iter().all(|known| known.rule != container.rule) {
                containers.push(container);
                pending.extend(self.types.fields(ty).iter().map(|field| field.ty));
            }
        }
    }

    fn containers(&self, ty: TypeId) -> &[Container] {
        self.containers.get(&ty).map_or(&[], Vec::as_slice)
    }

    /// The bindings of the global whose name is declared at `span`.
    pub fn bindings(&self, span: Span) -> Vec<Binding> {
        self.bindings.get(&span).cloned().unwrap_or_default()
    }

    /// The room that a struct takes.
    pub fn of_struct(&self, ty: TypeId) -> Vec<Placement> {
        let placement = |&Container { buffer, rule }: &Container| {
            let size = self.layouts.structure(self.types, ty, rule).extent.size;
            Placement { buffer, offset: None, size, padding: 0, bits: None }
        };
        self.containers(ty).iter().map(placement).collect()
    }

    /// Where the field of `owner` with this index lies, or one of that field's bitfields.
    pub fn of_field(&self, owner: TypeId, index: u32, bitfield: Option<u32>) -> Vec<Placement> {
        let index = index as usize;
        let placement = |&Container { buffer, rule }: &Container| {
            let layout = self.layouts.structure(self.types, owner, rule);
            let placed = (*layout.members.get(index)?)?;
            // Stated offsets need not be in order.
            let later = layout.members.iter().flatten().map(|other| other.offset).filter(|&at| at > placed.offset);
            let padding = later.min().unwrap_or(layout.extent.size).saturating_sub(placed.end());
            let bitfield = bitfield.map(|bitfield| self.types.fields(owner)[index].bitfields[bitfield as usize]);
            let bits = bitfield.map(|bitfield| bitfield.first..bitfield.first + bitfield.width);
            Some(Placement { buffer, offset: Some(placed.offset), size: placed.size, padding, bits })
        };
        self.containers(owner).iter().filter_map(placement).collect()
    }
}

fn buffer_name(descriptor: &Descriptor) -> Option<&'static str> {
    Some(match descriptor.object {
        Object::Constant { .. } if descriptor.has(Attr::PushConstant) => "push constants",
        Object::Constant { .. } if descriptor.has(Attr::ShaderRecord) => "a shader record",
        Object::Constant { texture: true, .. } => "a texture buffer",
        Object::Constant { .. } => "a constant buffer",
        Object::Structured { .. } => "a structured buffer",
        _ => return None,
    })
}
