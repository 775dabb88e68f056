//! Reads and writes stage variables, with the conversions between a built-in and what the source declares.

use std::rc::Rc;

use spirv::{BuiltIn, Op, StorageClass};

use super::Node;
use super::semantic::{DS_OUT, GS_OUT, MS_VERTEX_OUT, Meaning, VS_OUT};
use crate::Stage;

use crate::ir::Operand::Ref;
use crate::ir::{Flags, Id};
use crate::lower::Lowerer;
use crate::lower::memory::Pointer;
use crate::lower::place::{Part, Place, Projection};
use crate::lower::types::Form;
use crate::lower::value::Value;
use crate::syntax::ast::Modifiers;

use crate::types::{Scalar, TypeId};

impl Lowerer<'_> {
    fn leaf_pointer(&mut self, leaf: usize, vertex: Option<Id>) -> Pointer {
        let leaf = &self.shader.leaves[leaf];
        let form = if leaf.meaning == Meaning::User { Form::Interface } else { Form::Value };
        let read_only = !leaf.is_output() && leaf.builtin() != Some(BuiltIn::HelperInvocation);
        let whole = Pointer { read_only, ..Pointer::new(leaf.variable, leaf.class(), form) };
        match vertex.filter(|_| leaf.declaration.vertices.is_some()) {
            Some(vertex) => whole.then(vertex, 0),
            None if leaf.is_per_vertex => whole.then(self.ir.uint(0), 0),
            None => whole,
        }
    }

    pub(in crate::lower) fn read_builtin(&mut self, builtin: BuiltIn, ty: TypeId) -> Id {
        let stored = self.value_type(ty);
        let variable = self.builtin_variable(builtin, StorageClass::Input, stored);
        let read_only = !self.stage().is_ray_tracing() && builtin != BuiltIn::HelperInvocation;
        self.load_whole(&Pointer { read_only, ..self.variable_pointer(variable) }, ty)
    }

    pub(in crate::lower) fn read_varying(&mut self, node: &Node, ty: TypeId, vertex: Option<Id>) -> Value {
        let at = match node {
            Node::Absent => return Value::Undefined,
            Node::Members(members) => {
                let member =
                    |(index, node): (u32, &Rc<Node>)| self.read_varying(node, self.types.member(ty, index), vertex);
                return Value::aggregate((0..).zip(members).map(member).collect());
            }
            Node::Leaf(at) => *at,
        };
        let pointer = self.leaf_pointer(at, vertex);
        match self.shader.leaves[at].meaning {
            // Nothing but a use of its value may keep it, even without optimisation.
            Meaning::User if self.is_old_position(&self.shader.leaves[at]) => {
                let first = self.ir.len();
                let value = self.read(pointer, ty);
                self.ir.make_optional(first);
                value
            }
            Meaning::User => self.read(pointer, ty),
            Meaning::Builtin(builtin, stored) => {
                let value = self.load_whole(&pointer, stored);
                let value = self.adjust_input(at, builtin, value);
                let from = TypeId::lanes(self.ir.inst(value).scalar, self.ir.inst(value).lanes.into());
                self.flatten(vec![(Value::Id(value), from)], ty)
            }
            Meaning::Scalars(_, scalar, _) => {
                let (first, scalar) = (self.shader.leaves[at].first, TypeId::scalar(scalar));
                let count = self.types.contents(ty).leaves as u32;
                let part = |offset| {
                    let pointer = pointer.then(self.ir.uint(first + offset), 0);
                    (self.read(pointer, scalar), scalar)
                };
                let parts = (0..count).map(part).collect();
                self.flatten(parts, ty)
            }
        }
    }

    /// Keeps inputs in the module even if nothing uses their values. DXC does so for a vertex that is chosen at run time.
    pub(in crate::lower) fn keep_inputs(&mut self, node: &Node) {
        match node {
            Node::Members(members) => members.iter().for_each(|member| self.keep_inputs(member)),
            &Node::Leaf(at) if !self.shader.leaves[at].is_output() => {
                self.keep_variable(self.shader.leaves[at].variable)
            }
            _ => {}
        }
    }

    pub(super) fn keep_variable(&mut self, variable: Id) {
        let load = self.ir.pure(Op::Load, self.ir.pointee(variable), &[Ref(variable)]);
        self.ir.set_flag(load, Flags::EFFECT);
    }

    fn adjust_input(&mut self, leaf: usize, builtin: BuiltIn, value: Id) -> Id {
        let minus_base = |this: &mut Self, base, ty| {
            let base = this.read_builtin(base, ty);
            let base = this.ir.convert(base, Scalar::U32);
            this.ir.binary(Op::ISub, value, base)
        };
        match builtin {
            BuiltIn::VertexIndex if self.options.nonzero_base_vertex => {
                minus_base(self, BuiltIn::BaseVertex, TypeId::INT)
            }
            BuiltIn::InstanceIndex if self.options.nonzero_base_instance => {
                minus_base(self, BuiltIn::BaseInstance, TypeId::UINT)
            }
            BuiltIn::FragCoord if self.options.dx_position_w => {
                let w = self.ir.extract(value, 3);
                let one = self.ir.number_like(w, 1.0);
                let reciprocal = self.ir.binary(Op::FDiv, one, w);
                self.ir.gather(&[(value, 0), (value, 1), (value, 2), (reciprocal, 0)])
            }
            BuiltIn::FrontFacing
                if self.shader.leaves[leaf].semantic.name == "VFACE" && self.shader.leaves[leaf].ty != TypeId::BOOL =>
            {
                let [front, back] = [1f64, -1.0].map(|sign| self.ir.constant(Scalar::F32, sign.to_bits()));
                self.ir.select(value, front, back)
            }
            _ => value,
        }
    }

    fn inverts_y(&self, leaf: usize) -> bool {
        let leaf = &self.shader.leaves[leaf];
        let is_last_stage = leaf.declaration.point & (VS_OUT | DS_OUT | GS_OUT | MS_VERTEX_OUT) != 0;
        self.options.invert_y && leaf.builtin() == Some(BuiltIn::Position) && is_last_stage
    }

    /// What has never been given a value is zero for the next stage, and is not written to an attachment.
    pub(in crate::lower) fn write_varying(&mut self, node: &Node, ty: TypeId, vertex: Option<Id>, value: &Value) {
        let at = match node {
            Node::Leaf(at) if !matches!(value, Value::Undefined) || self.stage() != Stage::Pixel => *at,
            Node::Members(members) => {
                for ((index, node), member) in (0..).zip(members).zip(self.members(value, ty)) {
                    self.write_varying(node, self.types.member(ty, index), vertex, &member);
                }
                return;
            }
            _ => return,
        };
        if self.shader.leaves[at].declaration.modifiers.has(Modifiers::PRECISE) {
            self.mark_precise(value);
        }
        let (pointer, count) = (self.leaf_pointer(at, vertex), self.types.contents(ty).leaves as u32);
        match self.shader.leaves[at].meaning {
            Meaning::User => self.write(&pointer, ty, value),
            Meaning::Builtin(_, stored) => {
                // A position without all four components gets the defaults of a vertex attribute.
                let defaults = (count..4).map(|lane| (Value::Id(self.ir.uint((lane == 3).into())), TypeId::UINT));
                let parts = std::iter::once((value.clone(), ty)).chain(defaults).collect();
                let whole = self.flatten(parts, stored);
                let mut whole = self.id(&whole, stored);
                if self.inverts_y(at) {
                    let y = self.ir.extract(whole, 1);
                    let y = self.ir.unary(Op::FNegate, y);
                    whole = self.ir.gather(&[(whole, 0), (y, 0), (whole, 2), (whole, 3)]);
                }
                self.write(&pointer, stored, &Value::Id(whole));
            }
            Meaning::Scalars(_, scalar, _) => {
                let mut rest = vec![(value.clone(), ty)];
                for offset in 0..count {
                    let scalar_value = self.fill(&mut rest, TypeId::scalar(scalar));
                    let pointer = pointer.then(self.ir.uint(self.shader.leaves[at].first + offset), 0);
                    self.write(&pointer, TypeId::scalar(scalar), &scalar_value);
                }
            }
        }
    }

    /// One vertex's, or one primitive's, part of a mesh shader's outputs.
    pub(in crate::lower) fn output_place(&mut self, node: &Rc<Node>, vertex: Id) -> Place {
        match **node {
            Node::Leaf(at) if self.shader.leaves[at].meaning == Meaning::User => {
                Place::Pointer(self.leaf_pointer(at, Some(vertex)))
            }
            _ => Place::Output(node.clone(), Some(vertex)),
        }
    }

    /// For a part of a mesh shader's built-in output: its leaf, its vertex, and the position of each of its scalars.
    fn output_positions(&mut self, place: &Place) -> Option<(usize, Id, Vec<Id>)> {
        let Projection { base, base_type, part } = match place {
            Place::Output(node, Some(vertex)) => {
                let &Node::Leaf(at) = &**node else { return None };
                let count = self.types.contents(self.shader.leaves[at].ty).leaves as u32;
                return Some((at, *vertex, (0..count).map(|position| self.ir.uint(position)).collect()));
            }
            Place::Part(part) => &**part,
            _ => return None,
        };
        let (at, vertex, all) = self.output_positions(base)?;
        let index = match *part {
            Part::Lanes(swizzle) => {
                return Some((at, vertex, swizzle.lanes().iter().map(|&lane| all[usize::from(lane)]).collect()));
            }
            Part::Member(index) => self.ir.uint(index),
            Part::Element(index) => self.ir.convert(index, Scalar::U32),
            Part::Bits { .. } => return None,
        };
        let own = all.chunks(all.len() / self.types.member_count(*base_type) as usize).collect::<Vec<_>>();
        let position = |lane: usize| {
            (0_u32..).zip(&own).skip(1).fold(own[0][lane], |chosen, (element, positions)| {
                let is_this = self.ir.with_number(Op::IEqual, index, element.into());
                self.ir.select(is_this, positions[lane], chosen)
            })
        };
        Some((at, vertex, (0..own[0].len()).map(position).collect()))
    }

    /// Writes such a part scalar by scalar, since the rest may not be read. Returns whether the place is one.
    pub(in crate::lower) fn write_output_part(&mut self, place: &Place, ty: TypeId, value: &Value) -> bool {
        let Some((at, vertex, positions)) = self.output_positions(place) else { return false };
        let (whole, mut rest) = (self.leaf_pointer(at, Some(vertex)), vec![(value.clone(), ty)]);
        let scalar = TypeId::scalar(match self.shader.leaves[at].meaning {
            Meaning::Builtin(_, stored) => stored.numeric().map_or(Scalar::F32, |it| it.0),
            _ => Scalar::F32,
        });
        for position in positions {
            let part = self.fill(&mut rest, scalar);
            let mut part = self.id(&part, scalar);
            if self.inverts_y(at) {
                let (is_y, negated) =
                    (self.ir.with_number(Op::IEqual, position, 1.0), self.ir.unary(Op::FNegate, part));
                part = self.ir.select(is_y, negated, part);
            }
            let index = self.ir.with_number(Op::IAdd, position, self.shader.leaves[at].first.into());
            self.write(&whole.then(index, 0), scalar, &Value::Id(part));
        }
        true
    }
}
