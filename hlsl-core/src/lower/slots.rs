//! The current values of variables, with a trail by which a branch's writes are listed and undone.

use super::value::Value;
use crate::types::TypeId;

/// A variable whose value is held in SSA form.
pub type SlotId = usize;

/// The state where a construct starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    trail: usize,
    count: usize,
}

struct Slot {
    value: Value,
    ty: TypeId,
    /// The trail's length just after its last entry for this slot.
    logged: usize,
}

#[derive(Default)]
pub struct Slots {
    slots: Vec<Slot>,
    /// A slot, its value before a write, and its `logged` then.
    trail: Vec<(usize, Value, usize)>,
    innermost: Mark,
}

impl Slots {
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn push(&mut self, value: Value, ty: TypeId) -> usize {
        self.slots.push(Slot { value, ty, logged: 0 });
        self.slots.len() - 1
    }

    /// Drops slots that were made within the innermost construct.
    pub fn truncate(&mut self, count: usize) {
        self.slots.truncate(count);
    }

    pub fn get(&self, slot: usize) -> &Value {
        &self.slots[slot].value
    }

    pub fn type_of(&self, slot: usize) -> TypeId {
        self.slots[slot].ty
    }

    pub fn get_mut(&mut self, index: usize) -> &mut Value {
        let slot = &mut self.slots[index];
        if index < self.innermost.count && slot.logged <= self.innermost.trail {
            self.trail.push((index, slot.value.clone(), slot.logged));
            slot.logged = self.trail.len();
        }
        &mut slot.value
    }

    /// Starts a construct. Returns its mark, and the one to give to `close`.
    pub fn open(&mut self) -> (Mark, Mark) {
        let mark = Mark { trail: self.trail.len(), count: self.slots.len() };
        (mark, std::mem::replace(&mut self.innermost, mark))
    }

    pub fn close(&mut self, outer: Mark) {
        self.rewind();
        self.innermost = outer;
    }

    /// Goes back to where the innermost construct started.
    pub fn rewind(&mut self) {
        for (index, value, logged) in self.trail.drain(self.innermost.trail..).rev() {
            (self.slots[index].value, self.slots[index].logged) = (value, logged);
        }
        self.slots.truncate(self.innermost.count);
    }

    /// The slots that existed at `mark` and have been written since, in order, with their values.
    pub fn changes(&self, mark: Mark) -> Vec<(usize, Value)> {
        let mut changes = Vec::new();
        for &(index, _, logged) in &self.trail[mark.trail..] {
            if index < mark.count && logged <= mark.trail {
                changes.push((index, self.slots[index].value.clone()));
            }
        }
        changes.sort_unstable_by_key(|change| change.0);
        changes
    }
}
