//! Reads and writes varyings, with the conversions between a built-in and what the source declares.

use std::rc::Rc;

use spirv::{BuiltIn, Op, StorageClass};

use super::variable::storage_class;
use crate::Stage;
use crate::collect::CollectVec;
use crate::interface::{Meaning, Node, Varying, VaryingId};
use crate::ir::Operand::Ref;
use crate::ir::{Flags, Id, Lane};
use crate::lower::Lowerer;
use crate::lower::memory::Pointer;
use crate::lower::place::{Part, Place, Projection};
use crate::lower::types::Form;
use crate::lower::value::Value;
use crate::syntax::ast::Modifiers;
use crate::types::{Scalar, TypeId};

/// Some scalars of a mesh shader's built-in output.
struct OutputPart {
    varying: VaryingId,
    /// The vertex, or the primitive, whose output it is.
    vertex: Id,
    /// The position of each scalar in the whole varying.
    positions: Vec<Id>,
}

impl Lowerer<'_> {
    /// To a varying's variable, or to one vertex's element of it.
    fn varying_pointer(&mut self, id: VaryingId, vertex: Option<Id>) -> Pointer {
        let varying = self.varying(id);
        let form = if varying.meaning == Meaning::User { Form::Interface } else { Form::Value };
        let read_only = !varying.is_output() && varying.builtin() != Some(BuiltIn::HelperInvocation);
        let precise = varying.declaration.modifiers.has(Modifiers::PRECISE);
        let whole =
            Pointer { read_only, precise, ..Pointer::new(self.shader.variables[id], storage_class(varying), form) };
        if let Some(vertex) = vertex
            && varying.declaration.vertices.is_some()
        {
            whole.then(vertex, 0)
        } else if self.is_declared_per_vertex(id) {
            whole.then(self.ir.uint(0), 0)
        } else {
            whole
        }
    }

    /// Reads an input built-in that no parameter names.
    pub(in crate::lower) fn read_builtin(&mut self, builtin: BuiltIn, ty: TypeId) -> Id {
        let stored = self.value_type(ty);
        let variable = self.builtin_variable(builtin, StorageClass::Input, stored);
        let read_only = !self.stage().is_ray_tracing() && builtin != BuiltIn::HelperInvocation;
        self.load_whole(&Pointer { read_only, ..self.variable_pointer(variable) }, ty)
    }

    /// Reads a value of type `ty` from its varyings. `vertex` chooses among those of a patch or a primitive.
    pub(in crate::lower) fn read_varying(&mut self, node: &Node, ty: TypeId, vertex: Option<Id>) -> Value {
        match node {
            Node::Absent => Value::Undefined,
            Node::Leaf(id) => self.read_leaf(*id, ty, vertex),
            Node::Members(members) => {
                let mut values = Vec::with_capacity(members.len());
                for (index, member) in (0..).zip(members) {
                    values.push(self.read_varying(member, self.types.member(ty, index), vertex));
                }
                Value::aggregate(values)
            }
        }
    }

    fn read_leaf(&mut self, id: VaryingId, ty: TypeId, vertex: Option<Id>) -> Value {
        let varying = self.varying(id);
        let pointer = self.varying_pointer(id, vertex);
        match varying.meaning {
            // Nothing but a use of its value may keep it, even without optimisation.
            Meaning::User if varying.is_legacy_position => {
                let first = self.ir.len();
                let value = self.read(pointer, ty);
                self.ir.make_optional(first);
                value
            }
            Meaning::User => self.read(pointer, ty),
            Meaning::Builtin { builtin, ty: stored } => {
                let value = self.load_whole(&pointer, stored);
                let value = self.adjust_input(varying, builtin, value);
                let adjusted = TypeId::lanes(self.ir.inst(value).scalar, self.ir.inst(value).lanes.into());
                self.flatten(vec![(Value::Id(value), adjusted)], ty)
            }
            Meaning::Elements { scalar, .. } => {
                let scalar = TypeId::scalar(scalar);
                let mut elements = Vec::new();
                for offset in 0..self.types.contents(ty).leaves as u32 {
                    let element = pointer.then(self.ir.uint(varying.first_element + offset), 0);
                    elements.push((self.read(element, scalar), scalar));
                }
                self.flatten(elements, ty)
            }
        }
    }

    /// Makes Direct3D's value of Vulkan's, where the two differ.
    fn adjust_input(&mut self, varying: &Varying, builtin: BuiltIn, value: Id) -> Id {
        match builtin {
            BuiltIn::VertexIndex if self.options.nonzero_base_vertex => {
                self.subtract_builtin(value, BuiltIn::BaseVertex, TypeId::INT)
            }
            BuiltIn::InstanceIndex if self.options.nonzero_base_instance => {
                self.subtract_builtin(value, BuiltIn::BaseInstance, TypeId::UINT)
            }
            BuiltIn::FragCoord if self.options.dx_position_w => {
                let w = self.ir.extract(value, 3);
                let one = self.ir.number_like(w, 1.0);
                let reciprocal = self.ir.binary(Op::FDiv, one, w);
                self.ir.gather(&[Lane::of(value, 0), Lane::of(value, 1), Lane::of(value, 2), Lane::scalar(reciprocal)])
            }
            BuiltIn::FrontFacing if varying.semantic.name == "VFACE" && varying.ty != TypeId::BOOL => {
                let front = self.ir.constant(Scalar::F32, 1_f64.to_bits());
                let back = self.ir.constant(Scalar::F32, (-1_f64).to_bits());
                self.ir.select(value, front, back)
            }
            _ => value,
        }
    }

    fn subtract_builtin(&mut self, value: Id, builtin: BuiltIn, ty: TypeId) -> Id {
        let base = self.read_builtin(builtin, ty);
        let base = self.ir.convert(base, Scalar::U32);
        self.ir.binary(Op::ISub, value, base)
    }

    /// Keeps inputs in the module even if nothing uses their values. DXC does so for a vertex that is chosen at run time.
    pub(in crate::lower) fn keep_inputs(&mut self, node: &Node) {
        node.for_each_leaf(&mut |id| {
            if !self.varying(id).is_output() {
                self.keep_variable(self.shader.variables[id]);
            }
        });
    }

    /// Keeps a variable in the module, by a load that is never dropped.
    pub(super) fn keep_variable(&mut self, variable: Id) {
        let ty = self.ir.pointee(variable);
        let load = self.ir.pure(Op::Load, ty, &[Ref(variable)]);
        self.ir.set_flag(load, Flags::EFFECT);
    }

    /// Writes a value of type `ty` to its varyings. What has never been given a value is zero for the next stage,
    /// and is not written to an attachment.
    pub(in crate::lower) fn write_varying(&mut self, node: &Node, ty: TypeId, vertex: Option<Id>, value: &Value) {
        match node {
            Node::Absent => {}
            Node::Leaf(_) if matches!(value, Value::Undefined) && self.stage() == Stage::Pixel => {}
            Node::Leaf(id) => self.write_leaf(*id, ty, vertex, value),
            Node::Members(members) => {
                let values = self.members(value, ty);
                for (index, (member, value)) in (0..).zip(members.iter().zip(&values)) {
                    self.write_varying(member, self.types.member(ty, index), vertex, value);
                }
            }
        }
    }

    fn write_leaf(&mut self, id: VaryingId, ty: TypeId, vertex: Option<Id>, value: &Value) {
        let varying = self.varying(id);
        let pointer = self.varying_pointer(id, vertex);
        match varying.meaning {
            Meaning::User => self.write(&pointer, ty, value),
            Meaning::Builtin { ty: stored, .. } => {
                let mut whole = self.widen_output(value, ty, stored);
                if self.inverts_y(varying) {
                    let y = self.ir.extract(whole, 1);
                    let y = self.ir.unary(Op::FNegate, y);
                    whole =
                        self.ir.gather(&[Lane::of(whole, 0), Lane::scalar(y), Lane::of(whole, 2), Lane::of(whole, 3)]);
                }
                self.write(&pointer, stored, &Value::Id(whole));
            }
            Meaning::Elements { scalar, .. } => {
                let scalar = TypeId::scalar(scalar);
                let mut rest = vec![(value.clone(), ty)];
                for offset in 0..self.types.contents(ty).leaves as u32 {
                    let next = self.fill(&mut rest, scalar);
                    let element = pointer.then(self.ir.uint(varying.first_element + offset), 0);
                    self.write(&element, scalar, &next);
                }
            }
        }
    }

    /// Converts a value to its built-in's type. A position that lacks components gets those of `(0, 0, 0, 1)`.
    fn widen_output(&mut self, value: &Value, ty: TypeId, stored: TypeId) -> Id {
        let mut parts = vec![(value.clone(), ty)];
        for lane in self.types.contents(ty).leaves..4 {
            let default = self.ir.uint(if lane == 3 { 1 } else { 0 });
            parts.push((Value::Id(default), TypeId::UINT));
        }
        let whole = self.flatten(parts, stored);
        self.id(&whole, stored)
    }

    fn inverts_y(&self, varying: &Varying) -> bool {
        self.options.invert_y
            && varying.builtin() == Some(BuiltIn::Position)
            && varying.declaration.point.may_feed_rasterizer()
    }

    /// One vertex's, or one primitive's, part of a mesh shader's outputs.
    pub(in crate::lower) fn output_place(&mut self, node: &Rc<Node>, vertex: Id) -> Place {
        match **node {
            Node::Leaf(id) if self.varying(id).meaning == Meaning::User => {
                Place::Pointer(self.varying_pointer(id, Some(vertex)))
            }
            _ => Place::Output(node.clone(), Some(vertex)),
        }
    }

    /// Writes a part of a mesh shader's built-in output scalar by scalar, since the rest may not be read.
    /// Returns whether `place` is such a part.
    pub(in crate::lower) fn write_output_part(&mut self, place: &Place, ty: TypeId, value: &Value) -> bool {
        let Some(part) = self.output_part(place) else { return false };
        let varying = self.varying(part.varying);
        let whole = self.varying_pointer(part.varying, Some(part.vertex));
        let scalar = match varying.meaning {
            Meaning::Builtin { ty: stored, .. } => self.types.member(stored, 0),
            Meaning::Elements { scalar, .. } => TypeId::scalar(scalar),
            Meaning::User => return false,
        };
        let mut rest = vec![(value.clone(), ty)];
        for position in part.positions {
            let next = self.fill(&mut rest, scalar);
            let mut next = self.id(&next, scalar);
            if self.inverts_y(varying) {
                let is_y = self.ir.with_number(Op::IEqual, position, 1.0);
                let negated = self.ir.unary(Op::FNegate, next);
                next = self.ir.select(is_y, negated, next);
            }
            let index = self.ir.with_number(Op::IAdd, position, varying.first_element.into());
            self.write(&whole.then(index, 0), scalar, &Value::Id(next));
        }
        true
    }

    fn output_part(&mut self, place: &Place) -> Option<OutputPart> {
        match place {
            Place::Output(node, Some(vertex)) => {
                let Node::Leaf(varying) = **node else { return None };
                let count = self.types.contents(self.varying(varying).ty).leaves as u32;
                let positions = (0..count).map(|position| self.ir.uint(position)).collect_vec();
                Some(OutputPart { varying, vertex: *vertex, positions })
            }
            Place::Part(projection) => {
                let outer = self.output_part(&projection.base)?;
                let positions = self.project_positions(&outer.positions, projection)?;
                Some(OutputPart { positions, ..outer })
            }
            _ => None,
        }
    }

    /// Of the positions of a value's scalars, those that `projection` picks.
    fn project_positions(&mut self, all: &[Id], projection: &Projection) -> Option<Vec<Id>> {
        let index = match projection.part {
            Part::Lanes(swizzle) => {
                return Some(swizzle.lanes().iter().map(|&lane| all[usize::from(lane)]).collect_vec());
            }
            Part::Member(index) => self.ir.uint(index),
            Part::Element(index) => self.ir.convert(index, Scalar::U32),
            Part::Bits(_) | Part::Cast => return None,
        };
        let elements = self.types.member_count(projection.base_type);
        let width = all.len() / elements as usize;
        let mut positions = Vec::with_capacity(width);
        for lane in 0..width {
            let mut chosen = all[lane];
            for element in 1..elements {
                let is_this = self.ir.with_number(Op::IEqual, index, element.into());
                chosen = self.ir.select(is_this, all[element as usize * width + lane], chosen);
            }
            positions.push(chosen);
        }
        Some(positions)
    }
}
