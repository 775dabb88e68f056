//! Loops. Each variable that a loop may write gets phis in its header; the sweep drops those that were not needed.

use std::rc::Rc;

use spirv::LoopControl;

use super::Lowerer;
use super::control::Kind;
use super::facts::{Fact, LoopKey};
use super::merge::{Grain, Join, descriptors_of};
use super::value::Value;
use crate::diagnostic::Code;
use crate::ir::Id;
use crate::limits;
use crate::typed::{self, Effect, Loop};
use crate::types::TypeId;

/// One walk over the variables that a loop carries: into it, or around it.
struct Walk {
    key: LoopKey,
    /// The block that the values come from.
    from: Id,
    /// How many resource variables it has passed.
    resources: usize,
}

impl Walk {
    fn next_resource(&mut self) -> (LoopKey, usize) {
        self.resources += 1;
        (self.key, self.resources)
    }
}

impl<'p> Lowerer<'p> {
    pub(super) fn loop_statement(&mut self, statement: &'p Loop) {
        let key = LoopKey::of(statement);
        if self.facts.has(Fact::Unroll(key)) && !self.facts.has(Fact::CannotUnroll(key)) {
            return self.within(statement.has_break, Kind::Unrolled, |this| this.unroll(statement));
        }
        // `do { … } while (false)` is a block that can be left early.
        let never_repeats =
            |condition: typed::ExprId| matches!(self.program[condition].kind, typed::ExprKind::Constant(0));
        if !statement.tests_first && statement.condition.is_some_and(never_repeats) {
            return self.within(statement.has_break, Kind::Unrolled, |this| this.iteration(statement));
        }
        self.ir.span = statement.span;
        if self.may_nest() {
            self.rolled(statement, key);
        }
    }

    fn within(&mut self, can_be_left: bool, kind: Kind, work: impl FnOnce(&mut Self)) {
        if can_be_left { self.breakable(kind, work) } else { work(self) }
    }

    fn iteration(&mut self, statement: &'p Loop) {
        let count = self.slots.len();
        self.within(statement.has_continue, Kind::Iteration, |this| this.statements(&statement.body));
        self.slots.truncate(count);
    }

    fn unroll(&mut self, statement: &'p Loop) {
        for round in 0..=limits::UNROLL {
            if let Some(condition) = statement.condition.filter(|_| round > 0 || statement.tests_first) {
                let condition = self.eval_id(condition);
                match self.ir.value(condition) {
                    Some(0) => return,
                    Some(_) => {}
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

    /// The slots that exist now and that the loop may write.
    fn carried_slots(&mut self, statement: &Loop) -> Vec<usize> {
        let Some(frame) = self.frames.last() else { return Vec::new() };
        let (mut slots, mut callees) = (Vec::new(), Vec::new());
        for effect in &frame.function.effects[statement.effects.clone()] {
            match *effect {
                Effect::WriteLocal(local) => slots.extend(frame.slot_of(local, statement)),
                Effect::WriteGlobal(global) => slots.extend(self.globals.slots_of(global).into_iter().flatten()),
                Effect::Call(callee, _) if self.globals.has_slots() => callees.push(callee),
                _ => {}
            }
        }
        for function in self.program.reachable(&callees) {
            for effect in &self.program[function].effects {
                if let &Effect::WriteGlobal(global) = effect {
                    slots.extend(self.globals.slots_of(global).into_iter().flatten());
                }
            }
        }
        self.spend(statement.effects.len() as u64 / 8);
        slots.sort_unstable();
        slots.dedup();
        slots
    }

    fn rolled(&mut self, statement: &'p Loop, key: LoopKey) {
        let control = match statement.hint {
            typed::FlowControl::None => LoopControl::NONE,
            typed::FlowControl::Flatten => LoopControl::UNROLL,
            typed::FlowControl::Keep => LoopControl::DONT_UNROLL,
        };
        let (merge, continuing) = (self.ir.label(), self.ir.label());
        let (construct, before) = self.ir.open_loop(merge, continuing, control.bits());
        let header = self.ir.here();
        let (mut walk, mut carried) = (Walk { key, from: before, resources: 0 }, Vec::new());
        for slot in self.carried_slots(statement) {
            let value = self.enter(&self.slots.get(slot).clone(), self.slots.type_of(slot), &mut walk);
            *self.slots.get_mut(slot) = value.clone();
            carried.push((slot, value));
        }
        self.push_target(Kind::Loop, construct, merge, continuing);
        if let Some(condition) = statement.condition.filter(|_| statement.tests_first) {
            let condition = self.eval_id(condition);
            if self.ir.is_reachable() && self.ir.value(condition) != Some(1) {
                let body = self.ir.label();
                self.add_break();
                self.ir.jump_if(condition, body, merge);
                self.ir.begin_block(body);
            }
        }
        self.statements(&statement.body);
        self.continue_loop();
        let edges = self.targets.last_mut().map_or(Vec::new(), |target| std::mem::take(&mut target.continuing.1));
        let is_reached = !edges.is_empty();
        self.slots.rewind();
        self.ir.begin_arm(continuing);
        self.merge_edges(edges, None);
        let condition = self.end_of_iteration(statement, is_reached);
        let mut walk = Walk { key, from: self.ir.here(), resources: 0 };
        for (slot, at_header) in carried {
            self.go_around(&at_header, &self.slots.get(slot).clone(), self.slots.type_of(slot), &mut walk);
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

    /// Evaluates the step, or a `do` loop's condition.
    fn end_of_iteration(&mut self, statement: &'p Loop, is_reached: bool) -> Option<Id> {
        let exits = self.shader.exits;
        if let Some(step) = statement.step.filter(|_| is_reached) {
            self.eval(step);
        }
        let condition = statement.condition.filter(|_| is_reached && !statement.tests_first).map(|it| self.eval_id(it));
        if self.shader.exits != exits || !self.ir.is_reachable() {
            self.reports.error(
                Code::Unsupported,
                statement.span,
                "a loop's step, or a `do` loop's condition, cannot end the shader",
            );
        }
        condition
    }

    fn header_phi(&mut self, initial: Id, walk: &Walk) -> Id {
        let phi = self.ir.phi(self.ir.type_of(initial), &[(initial, walk.from)]);
        self.loop_phis.insert(phi, walk.key);
        phi
    }

    /// A variable's value at the start of any iteration.
    fn enter(&mut self, value: &Value, ty: TypeId, walk: &mut Walk) -> Value {
        let before = [walk.from];
        let before = Join::Phi(&before);
        match (self.grain(ty, std::slice::from_ref(value)), value) {
            (_, Value::Stored(_) | Value::Conflict) | (Grain::Fixed, _) => value.clone(),
            (Grain::Whole, _) => {
                let initial = self.on_path(before, 0, |this| this.id(value, ty));
                Value::Id(self.header_phi(initial, walk))
            }
            (Grain::Members, _) => {
                let members = self.on_path(before, 0, |this| this.members(value, ty));
                Value::aggregate(
                    (0..)
                        .zip(&members)
                        .map(|(at, member)| self.enter(member, self.types.member(ty, at), walk))
                        .collect(),
                )
            }
            (Grain::Resource, _) => {
                let descriptors = descriptors_of(std::slice::from_ref(value), self.facts.carried(walk.next_resource()));
                let known: Vec<_> = descriptors.into_iter().filter(|&it| self.descriptors.exists(it)).collect();
                self.join_resources(&known, |this, part| {
                    let initial = this.resource_part(value, part);
                    this.header_phi(initial, walk)
                })
            }
            (Grain::Instance, Value::Instance(class, object)) => {
                Value::Instance(*class, Rc::new(self.enter(object, *class, walk)))
            }
            (Grain::Instance, _) => Value::Conflict,
        }
    }

    /// Gives the phis that `enter` made their values for the next iteration.
    fn go_around(&mut self, at_header: &Value, value: &Value, ty: TypeId, walk: &mut Walk) {
        let mut fits = true;
        match (at_header, value) {
            (Value::Stored(_) | Value::Conflict, _) => {}
            (&Value::Id(phi), _) => {
                let next = self.id(value, ty);
                self.ir.add_incoming(phi, next, walk.from);
            }
            (Value::Aggregate(members), _) => {
                for ((at, member), next) in (0..).zip(members.iter()).zip(self.members(value, ty)) {
                    self.go_around(member, &next, self.types.member(ty, at), walk);
                }
            }
            (Value::Instance(class, object), Value::Instance(next_class, next)) if class == next_class => {
                self.go_around(object, next, *class, walk);
            }
            _ if matches!(self.grain(ty, std::slice::from_ref(at_header)), Grain::Resource) => {
                let (key, known) = (walk.next_resource(), descriptors_of(std::slice::from_ref(at_header), &[]));
                fits = !matches!(value, Value::Aggregate(_) | Value::Conflict);
                for resource in value.resources().iter().filter(|resource| !known.contains(&resource.descriptor)) {
                    fits &= self.facts.carry(key, resource.descriptor);
                }
                let tag = if let Value::Choice(choice) = at_header { choice.tag } else { Id::NONE };
                let parts = at_header.resources().iter().map(|resource| (resource.index, Some(resource.descriptor)));
                for (phi, part) in parts.chain([(tag, None)]).filter(|(phi, _)| phi.is_some()) {
                    let next = self.resource_part(value, part);
                    self.ir.add_incoming(phi, next, walk.from);
                }
            }
            _ => fits = at_header.is(value) || matches!(at_header, Value::Undefined),
        }
        if !fits {
            self.error(
                Code::Resource,
                format!(
                    "a loop changes a variable of type `{}` in a way that Vulkan cannot follow",
                    self.types.name(ty)
                ),
            );
        }
    }
}
