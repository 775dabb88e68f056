//! Marks the points at which the values of variables change.

use spirv::Op;

use crate::ir::Id;
use crate::ir::Operand::Ref;
use crate::ir::symbols::{Assignment, VariableRef};
use crate::lower::Lowerer;
use crate::lower::place::Place;
use crate::lower::slots::SlotId;
use crate::lower::value::Value;
use crate::types::TypeId;

/// A copy of a buffer's struct or array is read only where it is used. Up to this size it is read to be shown too.
const MOST_SCALARS_READ: u64 = 256;

/// A variable that is held in a slot.
pub struct Watch {
    variable: VariableRef,
    ty: TypeId,
    slot: SlotId,
    /// The members that lead to it, where it is the object of a method.
    path: Vec<u32>,
    /// What the debugger was last told.
    shown: Value,
}

impl Lowerer<'_> {
    /// Records the first value of a variable that has just come into scope, and from here on its changes.
    pub(super) fn watch(&mut self, variable: VariableRef, place: Place, ty: TypeId) {
        let value = match place {
            Place::Slot(slot, path) => {
                return self.recorder.watches.push(Watch { variable, ty, slot, path, shown: Value::Undefined });
            }
            Place::Value(value) => value,
            Place::Pointer(pointer) if pointer.indices.is_empty() && pointer.holds_values() => {
                Value::Stored(pointer.root)
            }
            _ => return,
        };
        self.record_difference(&mut Assignment { variable, path: Vec::new() }, ty, &Value::Undefined, &value);
    }

    /// Records the new values of the current function's variables.
    pub(super) fn record_changes(&mut self) {
        if !self.ir.is_reachable() || self.stopped {
            return;
        }
        for index in self.recorder.first_own_watch..self.recorder.watches.len() {
            let watch = &mut self.recorder.watches[index];
            let Some(value) = self.slots.get(watch.slot).member_at(&watch.path) else { continue };
            if value.is(&watch.shown) {
                continue;
            }
            let value = value.clone();
            let shown = std::mem::replace(&mut watch.shown, value.clone());
            let mut whole = Assignment { variable: watch.variable, path: Vec::new() };
            let ty = watch.ty;
            self.record_difference(&mut whole, ty, &shown, &value);
        }
    }

    /// Records the members in which `new` differs from `old`, which are values of the member `at`.
    fn record_difference(&mut self, at: &mut Assignment, ty: TypeId, old: &Value, new: &Value) {
        if new.is(old) || !self.spend(1) {
            return;
        }
        match new {
            &Value::Id(id) | &Value::Stored(id) => self.mark_assignment(at, id),
            Value::Aggregate(members) => {
                for (index, member) in (0..).zip(members.iter()) {
                    at.path.push(index);
                    let old_member = old.member_at(&[index]).unwrap_or(&Value::Undefined);
                    self.record_difference(at, self.types.member(ty, index), old_member, member);
                    at.path.pop();
                }
            }
            Value::Lazy(_) => {
                let contents = self.types.contents(ty);
                if !contents.has_objects && contents.leaves <= MOST_SCALARS_READ {
                    let id = self.id(new, ty);
                    self.mark_assignment(at, id);
                }
            }
            _ => {}
        }
    }

    fn mark_assignment(&mut self, at: &Assignment, value: Id) {
        let mark = self.ir.ordered(Op::Nop, Id::NONE, &[Ref(value)]);
        self.recorder.symbols.assignments.insert(mark, Assignment { variable: at.variable, path: at.path.clone() });
    }
}
