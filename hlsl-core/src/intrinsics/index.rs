//! Finds the rows of a name in the tables, through hash tables that are built at compile time.

use super::constants::CONSTANTS;
use super::{FUNCTIONS, Intrinsic, METHODS, VULKAN_FUNCTIONS};
use crate::source::{Hash, Interner, Symbol};

const VACANT: u16 = u16::MAX;

/// Open addressing, with a row in each slot. Of the rows of one name, a search meets the first one first.
macro_rules! slots {
    ($table:expr) => {{
        let mut slots = [VACANT; (2 * $table.len()).next_power_of_two()];
        let mut row = 0;
        while row < $table.len() {
            let mut slot = Hash::of($table[row].0.as_bytes()).slot(slots.len());
            while slots[slot] != VACANT {
                slot = (slot + 1) % slots.len();
            }
            slots[slot] = row as u16;
            row += 1;
        }
        slots
    }};
}

pub fn functions(names: &Interner, name: Symbol) -> &'static [(&'static str, &'static str, Intrinsic)] {
    rows(const { &slots!(FUNCTIONS) }, FUNCTIONS, |row| row.0, names, name)
}

/// The functions of the `vk` namespace.
pub fn vulkan_functions(names: &Interner, name: Symbol) -> &'static [(&'static str, &'static str, Intrinsic)] {
    rows(const { &slots!(VULKAN_FUNCTIONS) }, VULKAN_FUNCTIONS, |row| row.0, names, name)
}

pub fn methods(names: &Interner, name: Symbol) -> &'static [(&'static str, u32, &'static str, Intrinsic)] {
    rows(const { &slots!(METHODS) }, METHODS, |row| row.0, names, name)
}

pub fn constant(names: &Interner, name: Symbol) -> Option<u32> {
    Some(rows(const { &slots!(CONSTANTS) }, CONSTANTS, |row| row.0, names, name).first()?.1)
}

fn rows<'t, Row>(
    slots: &[u16],
    table: &'t [Row],
    name_of: impl Fn(&Row) -> &str,
    names: &Interner,
    name: Symbol,
) -> &'t [Row] {
    let mut slot = names.hash(name).slot(slots.len());
    while slots[slot] != VACANT {
        let start = slots[slot] as usize;
        let text = names.text(name);
        let mut end = start;
        while end < table.len() && name_of(&table[end]) == text {
            end += 1;
        }
        if end > start {
            return &table[start..end];
        }
        slot = (slot + 1) & (slots.len() - 1);
    }
    &[]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_a_name_is_found() {
        let mut names = Interner::new();
        for name in FUNCTIONS.iter().map(|row| row.0).chain(METHODS.iter().map(|row| row.0)) {
            let symbol = names.intern(name);
            assert!(functions(&names, symbol).iter().eq(FUNCTIONS.iter().filter(|row| row.0 == name)), "{name}");
            assert!(methods(&names, symbol).iter().eq(METHODS.iter().filter(|row| row.0 == name)), "{name}");
        }
    }
}
