//! The declarations of all scopes, in a table of its own because `HashMap` is slow at opt-level 0.

use super::scope::{Declaration, ScopeId, Space};
use crate::handle::Handle;
use crate::source::Symbol;

/// At most one declaration for each scope, name and space.
#[derive(Clone)]
pub struct Declarations {
    list: Vec<Declaration>,
    /// One for each of `list`.
    keys: Vec<u64>,
    /// Open addressing: each slot holds 1 more than an index of `list`, or 0. At most half are taken.
    slots: Vec<u32>,
}

#[inline(always)]
fn key(scope: ScopeId, name: Symbol, space: Space) -> u64 {
    (scope.index() as u64) << 34 | (name.0 as u64) << 2 | space as u64
}

impl Declarations {
    /// An empty table with room for `count`.
    pub fn with_capacity(count: usize) -> Self {
        let slots = vec![0; (4 * count).next_power_of_two().max(64)];
        Self { list: Vec::with_capacity(count), keys: Vec::with_capacity(count), slots }
    }

    /// All of them.
    pub fn all(&self) -> &[Declaration] {
        &self.list
    }

    /// What `scope` itself declares `name` as.
    #[inline(always)]
    pub fn get(&self, scope: ScopeId, name: Symbol, space: Space) -> Option<&Declaration> {
        match self.slots.as_slice()[self.slot(key(scope, name, space))] {
            0 => None,
            number => Some(&self.list.as_slice()[number as usize - 1]),
        }
    }

    /// Returns the declaration that this replaces.
    pub fn insert(&mut self, declaration: Declaration, space: Space) -> Option<Declaration> {
        let key = key(declaration.scope, declaration.name, space);
        let slot = self.slot(key);
        if let number @ 1.. = self.slots.as_slice()[slot] {
            return Some(std::mem::replace(&mut self.list[number as usize - 1], declaration));
        }
        self.list.push(declaration);
        self.keys.push(key);
        self.slots.as_mut_slice()[slot] = self.list.len() as u32;
        if self.list.len() * 2 > self.slots.len() {
            self.grow();
        }
        None
    }

    /// The slot that has `key`, or the vacant one where it belongs.
    fn slot(&self, key: u64) -> usize {
        let slots = self.slots.as_slice();
        let keys = self.keys.as_slice();
        let mask = slots.len() - 1;
        let mut slot = ((key ^ (key >> 17)).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as usize & mask;
        while slots[slot] != 0 && keys[slots[slot] as usize - 1] != key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; self.slots.len() * 4];
        for index in 0..self.keys.len() {
            let slot = self.slot(self.keys[index]);
            self.slots[slot] = index as u32 + 1;
        }
    }
}
