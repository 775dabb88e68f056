//! Finds the rows of a name in the tables, through hash tables that are built at compile time.

use super::constants::CONSTANTS;
use super::{FUNCTIONS, Function, METHODS, Method, VULKAN_FUNCTIONS};
use crate::source::{Hash, Interner, Symbol};

const VACANT: u16 = u16::MAX;

/// Open addressing, with a row in each slot. Of the rows of one name, a search meets the first one first.
macro_rules! slots {
    ($table:expr) => {{
        let mut slots = [VACANT; (2 * $table.len()).next_power_of_two()];
        let mut row = 0;
        while row < $table.len() {
            let mut slot = Hash::of($table[row].name.as_bytes()).slot(slots.len());
            while slots[slot] != VACANT {
                slot = (slot + 1) % slots.len();
            }
            slots[slot] = row as u16;
            row += 1;
        }
        slots
    }};
}

/// The rows of the global function `name`. None if there is no such function.
pub fn functions(names: &Interner, name: Symbol) -> &'static [Function] {
    rows(const { &slots!(FUNCTIONS) }, FUNCTIONS, |row| row.name, names, name)
}

/// The functions of the `vk` namespace.
pub fn vulkan_functions(names: &Interner, name: Symbol) -> &'static [Function] {
    rows(const { &slots!(VULKAN_FUNCTIONS) }, VULKAN_FUNCTIONS, |row| row.name, names, name)
}

/// The rows of the method `name`, of whatever object.
pub fn methods(names: &Interner, name: Symbol) -> &'static [Method] {
    rows(const { &slots!(METHODS) }, METHODS, |row| row.name, names, name)
}

/// The value of the global constant `name`.
pub fn constant(names: &Interner, name: Symbol) -> Option<u32> {
    Some(rows(const { &slots!(CONSTANTS) }, CONSTANTS, |row| row.name, names, name).first()?.value)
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
        for name in FUNCTIONS.iter().map(|row| row.name).chain(METHODS.iter().map(|row| row.name)) {
            let symbol = names.intern(name);
            assert!(functions(&names, symbol).iter().eq(FUNCTIONS.iter().filter(|row| row.name == name)), "{name}");
            assert!(methods(&names, symbol).iter().eq(METHODS.iter().filter(|row| row.name == name)), "{name}");
        }
    }
}
