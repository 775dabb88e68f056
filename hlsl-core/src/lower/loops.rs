//! Loops. Each variable that a loop may write gets phis in its header; the sweep drops those that were not needed.

use std::slice;

use spirv::LoopControl;

use super::Lowerer;
use super::facts::{CarriedResource, Fact, LoopKey};
use super::jump::TargetKind;
use super::merge::{MergeStrategy, ResourcePart, descriptors_of};
use super::slots::{Change, SlotId};
use super::value::Value;
use crate::collect::PushAll;
use crate::diagnostic::Code;
use crate::ir::{Id, Opened};
use crate::limits;
use crate::typed::{Effect, ExprKind, FlowControl, Loop};
use crate::types::TypeId;

/// One of the two edges to a loop's header, while the values that it brings are added to the header's phis.
struct HeaderEdge {
    key: LoopKey,
    /// The block that the values come from.
    from: Id,
    /// How many resource variables have been passed. Both edges pass the same ones in the same order.
    resources_passed: usize,
}

impl HeaderEdge {
    fn new(statement: &Loop, from: Id) -> Self {
        Self { key: LoopKey::of(statement), from, resources_passed: 0 }
    }

    fn next_resource(&mut self) -> CarriedResource {
        self.resources_passed += 1;
        CarriedResource { within: self.key, position: self.resources_passed }
    }
}

/// The `LoopControl` word for `[unroll]` or `[loop]`.
fn loop_control(hint: FlowControl) -> u32 {
    let control = match hint {
        FlowControl::None => LoopControl::NONE,
        FlowControl::Flatten => LoopControl::UNROLL,
        FlowControl::Keep => LoopControl::DONT_UNROLL,
    };
    control.bits()
}

impl<'p> Lowerer<'p> {
    /// Lowers a loop. It is unrolled only if an operand that has to be constant needs that.
    pub(super) fn loop_statement(&mut self, statement: &'p Loop) {
        let key = LoopKey::of(statement);
        if self.facts.has(Fact::Unroll(key)) && !self.facts.has(Fact::CannotUnroll(key)) {
            return self.breakable_if(statement.has_break, TargetKind::Unrolled, |this| this.unroll(statement));
        }
        // `do { … } while (false)` is a block that can be left early.
        if !statement.tests_first
            && let Some(condition) = statement.condition
            && matches!(self.program[condition].kind, ExprKind::Constant(0))
        {
            return self.breakable_if(statement.has_break, TargetKind::Unrolled, |this| this.iteration(statement));
        }
        self.ir.span = statement.span;
        if self.may_nest() {
            self.build_loop(statement);
        }
    }

    /// A loop's body, which `continue` ends without a branch to the continue target.
    fn iteration(&mut self, statement: &'p Loop) {
        let first_local = self.slots.next_id();
        self.breakable_if(statement.has_continue, TargetKind::Iteration, |this| this.statements(&statement.body));
        self.slots.release_from(first_local);
    }

    fn unroll(&mut self, statement: &'p Loop) {
        for round in 0..=limits::UNROLL {
            if let Some(condition) = statement.condition
                && (round > 0 || statement.tests_first)
            {
                let condition = self.eval_id(condition);
                match self.ir.value(condition) {
                    Some(0) => return,
                    Some(_) => {}
                    // The next attempt may know the condition.
                    None if self.want_constant(condition) || self.facts.is_changed() => return,
                    None => break,
                }
            }
            self.iteration(statement);
            if !self.ir.is_reachable() || self.stopped {
                return;
            }
            if let Some(step) = statement.step {
                self.eval(step);
            }
        }
        self.facts.add(Fact::CannotUnroll(LoopKey::of(statement)));
    }

    /// The slots that exist already and that the loop may write, in order.
    fn carried_slots(&mut self, statement: &Loop) -> Vec<SlotId> {
        let frame = self.frame();
        let mut slots = Vec::new();
        let mut callees = Vec::new();
        for &effect in &frame.function.effects[statement.effects.clone()] {
            match effect {
                Effect::WriteLocal(local) => slots.push_all(frame.slot_outside(local, statement)),
                Effect::WriteGlobal(global) => slots.push_all(self.globals.slots_of(global)),
                Effect::Call(callee, _) if self.globals.has_slots() => callees.push(callee),
                _ => {}
            }
        }
        for function in self.program.reachable(&callees) {
            for &effect in &self.program[function].effects {
                if let Effect::WriteGlobal(global) = effect {
                    slots.push_all(self.globals.slots_of(global));
                }
            }
        }
        self.spend(statement.effects.len() as u64 / 8);
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    fn build_loop(&mut self, statement: &'p Loop) {
        let merge = self.ir.label();
        let continuing = self.ir.label();
        let Opened { construct, entry: preheader } = self.ir.open_loop(merge, continuing, loop_control(statement.hint));
        let header = self.ir.here();
        let carried = self.enter_loop(statement, preheader);
        self.push_target(TargetKind::Loop { continuing }, construct, merge);
        if statement.tests_first
            && let Some(condition) = statement.condition
        {
            let condition = self.eval_id(condition);
            self.break_unless(condition, merge);
        }
        if statement.has_continue && self.may_skip() {
            self.iteration(statement);
        } else {
            self.statements(&statement.body);
        }
        self.continue_loop();

        let continues = self.take_continues();
        let is_continued = !continues.is_empty();
        self.slots.rewind();
        self.ir.begin_arm(continuing);
        self.merge_edges(continues);
        let condition = if is_continued { self.end_iteration(statement) } else { None };
        let mut back_edge = HeaderEdge::new(statement, self.ir.here());
        for Change { slot, value: at_header } in carried {
            let next = self.slots.get(slot).clone();
            self.complete_phis(&at_header, &next, self.slots.type_of(slot), &mut back_edge);
        }
        match condition {
            Some(condition) => {
                self.add_break();
                self.ir.jump_if(condition, header, merge);
            }
            None => self.ir.jump(header, construct),
        }
        self.pop_target();
    }

    /// Gives the slots that the loop may write the values that they have in its header, and lists those.
    fn enter_loop(&mut self, statement: &Loop, preheader: Id) -> Vec<Change> {
        let mut entry = HeaderEdge::new(statement, preheader);
        let mut carried = Vec::new();
        for slot in self.carried_slots(statement) {
            let initial = self.slots.get(slot).clone();
            let value = self.header_phis(&initial, self.slots.type_of(slot), &mut entry);
            *self.slots.get_mut(slot) = value.clone();
            carried.push(Change { slot, value });
        }
        carried
    }

    fn break_unless(&mut self, condition: Id, merge: Id) {
        if self.ir.is_reachable() && self.ir.value(condition) != Some(1) {
            let body = self.ir.label();
            self.add_break();
            self.ir.jump_if(condition, body, merge);
            self.ir.begin_block(body);
        }
    }

    /// Evaluates a `for` loop's step, or a `do` loop's condition, which it returns.
    fn end_iteration(&mut self, statement: &'p Loop) -> Option<Id> {
        let exits_before = self.shader.exits;
        if let Some(step) = statement.step {
            self.eval(step);
        }
        let condition = match statement.condition {
            Some(condition) if !statement.tests_first => Some(self.eval_id(condition)),
            _ => None,
        };
        if self.shader.exits != exits_before || !self.ir.is_reachable() {
            let message = "a loop's step, or a `do` loop's condition, cannot end the shader";
            self.reports.error(Code::Unsupported, statement.span, message);
        }
        condition
    }

    fn header_phi(&mut self, initial: Id, entry: &HeaderEdge) -> Id {
        let phi = self.ir.phi(self.ir.type_of(initial), &[(initial, entry.from)]);
        self.loop_phis.insert(phi, entry.key);
        phi
    }

    /// A variable's value at the start of any iteration: phis that so far have only their initial values.
    fn header_phis(&mut self, initial: &Value, ty: TypeId, entry: &mut HeaderEdge) -> Value {
        if matches!(initial, Value::Stored(_) | Value::Conflict) {
            return initial.clone();
        }
        match MergeStrategy::of(self.types, ty, slice::from_ref(initial)) {
            MergeStrategy::Query | MergeStrategy::Identical => initial.clone(),
            MergeStrategy::Whole => {
                let initial = self.in_block(entry.from, |this| this.id(initial, ty));
                let old_len = self.ir.len();
                let phi = self.header_phi(initial, entry);
                self.relax(old_len, ty);
                Value::Id(phi)
            }
            MergeStrategy::Members => {
                let members = self.in_block(entry.from, |this| this.members(initial, ty));
                let mut phis = Vec::with_capacity(members.len());
                for (index, member) in (0..).zip(&members) {
                    phis.push(self.header_phis(member, self.types.member(ty, index), entry));
                }
                Value::aggregate(phis)
            }
            MergeStrategy::Resource => {
                let carried = self.facts.carried(entry.next_resource());
                let mut descriptors = descriptors_of(slice::from_ref(initial), carried);
                descriptors.retain(|&descriptor| self.descriptors.exists(descriptor));
                self.resource_among(&descriptors, |this, part| {
                    let initial = part.of(&mut this.ir, initial);
                    this.header_phi(initial, entry)
                })
            }
            MergeStrategy::Instance => match initial {
                Value::Instance { class, object } => Value::instance(*class, self.header_phis(object, *class, entry)),
                _ => Value::Conflict,
            },
        }
    }

    /// Gives the phis that `header_phis` has made their values for the next iteration.
    fn complete_phis(&mut self, at_header: &Value, next: &Value, ty: TypeId, back_edge: &mut HeaderEdge) {
        match (at_header, next) {
            (Value::Stored(_) | Value::Conflict, _) => {}
            (&Value::Id(phi), _) => {
                let next = self.id(next, ty);
                self.ir.add_incoming(phi, next, back_edge.from);
            }
            (Value::Aggregate(phis), _) => {
                for (index, member) in (0..).zip(self.members(next, ty)) {
                    self.complete_phis(&phis[index as usize], &member, self.types.member(ty, index), back_edge);
                }
            }
            (Value::Instance { class, object }, Value::Instance { class: next_class, object: next_object })
                if class == next_class =>
            {
                self.complete_phis(object, next_object, *class, back_edge);
            }
            _ => {
                let fits = match MergeStrategy::of(self.types, ty, slice::from_ref(at_header)) {
                    MergeStrategy::Resource => self.complete_resource_phis(at_header, next, back_edge),
                    _ => at_header.is(next) || matches!(at_header, Value::Undefined),
                };
                if !fits {
                    let name = self.types.name(ty);
                    let message =
                        format!("a loop changes a variable of type `{name}` in a way that Vulkan cannot follow");
                    self.error(Code::Resource, message);
                }
            }
        }
    }

    /// Returns whether the header's value can stand for `next`, in this attempt or in the one that follows.
    fn complete_resource_phis(&mut self, at_header: &Value, next: &Value, back_edge: &mut HeaderEdge) -> bool {
        let variable = back_edge.next_resource();
        let expected = descriptors_of(slice::from_ref(at_header), &[]);
        let mut fits = !matches!(next, Value::Aggregate(_) | Value::Conflict);
        for resource in next.resources() {
            if !expected.contains(&resource.descriptor) {
                fits &= self.facts.carry(variable, resource.descriptor);
            }
        }
        for resource in at_header.resources() {
            if resource.index.is_some() {
                let index = ResourcePart::Index(resource.descriptor).of(&mut self.ir, next);
                self.ir.add_incoming(resource.index, index, back_edge.from);
            }
        }
        if let Value::Choice(choice) = at_header {
            let tag = ResourcePart::Tag.of(&mut self.ir, next);
            self.ir.add_incoming(choice.tag, tag, back_edge.from);
        }
        fits
    }
}
