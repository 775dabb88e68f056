//! The current SSA values of variables, with an undo log by which a branch's writes are listed and taken back.

use super::value::Value;
use crate::handle::{Handle, Table, impl_handle};
use crate::sort;
use crate::syntax::ast::Modifiers;
use crate::types::TypeId;

/// A variable whose value is held in SSA form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SlotId(u32);
impl_handle!(SlotId);

/// The state where a construct starts.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checkpoint {
    log_len: usize,
    slot_count: usize,
}

/// A slot that has been written, and the value that it has got.
pub struct Change {
    pub slot: SlotId,
    pub value: Value,
}

struct Slot {
    value: Value,
    ty: TypeId,
    modifiers: Modifiers,
    /// The log's length just after its last entry for this slot.
    logged_at: usize,
}

/// A slot as it was before its first write in a construct.
struct LogEntry {
    slot: SlotId,
    value: Value,
    logged_at: usize,
}

/// The slots of the entry point that is being lowered.
#[derive(Default)]
pub struct Slots {
    slots: Table<SlotId, Slot>,
    log: Vec<LogEntry>,
    /// Where the innermost open construct starts.
    innermost: Checkpoint,
    /// Where those around it start, the outermost first.
    enclosing: Vec<Checkpoint>,
}

impl Slots {
    /// The slot that `push` makes next.
    pub fn next_id(&self) -> SlotId {
        SlotId::from_index(self.slots.len())
    }

    /// A new slot, with its first value.
    pub fn push(&mut self, value: Value, ty: TypeId) -> SlotId {
        self.slots.push(Slot { value, ty, modifiers: Modifiers::NONE, logged_at: 0 })
    }

    /// Drops `first` and all later slots. They were made within the innermost construct.
    pub fn release_from(&mut self, first: SlotId) {
        self.slots.truncate(first.index());
    }

    /// The slot's value at the point that is being lowered.
    pub fn get(&self, slot: SlotId) -> &Value {
        &self.slots[slot].value
    }

    /// The type of the slot's variable.
    pub fn type_of(&self, slot: SlotId) -> TypeId {
        self.slots[slot].ty
    }

    /// The keywords that the slot's variable is declared with.
    pub fn modifiers(&self, slot: SlotId) -> Modifiers {
        self.slots[slot].modifiers
    }

    /// Records those.
    pub fn set_modifiers(&mut self, slot: SlotId, modifiers: Modifiers) {
        self.slots[slot].modifiers = modifiers;
    }

    /// The slot's value, to be changed. The first change in a construct is logged.
    pub fn get_mut(&mut self, id: SlotId) -> &mut Value {
        let slot = &mut self.slots[id];
        let outlives_construct = id.index() < self.innermost.slot_count;
        if outlives_construct && slot.logged_at <= self.innermost.log_len {
            self.log.push(LogEntry { slot: id, value: slot.value.clone(), logged_at: slot.logged_at });
            slot.logged_at = self.log.len();
        }
        &mut slot.value
    }

    /// Starts a construct.
    pub fn open(&mut self) -> Checkpoint {
        self.enclosing.push(self.innermost);
        self.innermost = Checkpoint { log_len: self.log.len(), slot_count: self.slots.len() };
        self.innermost
    }

    /// Ends the innermost construct, and takes back what it has written.
    pub fn close(&mut self) {
        self.rewind();
        self.innermost = self.enclosing.pop().expect("a construct is open");
    }

    /// Goes back to where the innermost construct started.
    pub fn rewind(&mut self) {
        for entry in self.log.drain(self.innermost.log_len..).rev() {
            let slot = &mut self.slots[entry.slot];
            slot.value = entry.value;
            slot.logged_at = entry.logged_at;
        }
        self.slots.truncate(self.innermost.slot_count);
    }

    /// The slots that existed at `since` and have been written after it, in order.
    pub fn changes(&self, since: Checkpoint) -> Vec<Change> {
        let mut changes = Vec::new();
        for entry in &self.log[since.log_len..] {
            let is_first_write = entry.logged_at <= since.log_len;
            if entry.slot.index() < since.slot_count && is_first_write {
                changes.push(Change { slot: entry.slot, value: self.get(entry.slot).clone() });
            }
        }
        sort::by_key(&mut changes, |change| change.slot);
        changes
    }
}
