//! The memory of one invocation. There is no recursion, so every variable has a fixed address.

use super::types::{Cell, Scalar};

pub struct Machine {
    memory: Vec<Scalar>,
    /// What each address can hold.
    cells: Vec<Cell>,
    pub input: Vec<u32>,
}

impl Machine {
    /// All its memory is zero.
    pub fn new(cells: &[Cell], input: &[u32]) -> Self {
        let memory = cells.iter().map(|cell| cell.hold(Scalar::Uint(0))).collect();
        Self { memory, cells: cells.to_vec(), input: input.to_vec() }
    }

    /// The bits of the integer at an address.
    pub fn word(&self, address: usize) -> u32 {
        self.memory[address].bits()
    }

    /// Stores one integer.
    pub fn set_word(&mut self, address: usize, word: u32) {
        self.store(&[address], vec![Scalar::Uint(word)]);
    }

    /// The scalars at these addresses.
    pub fn load(&self, addresses: &[usize]) -> Vec<Scalar> {
        addresses.iter().map(|&address| self.memory[address]).collect()
    }

    /// Stores each scalar, converted to the type of its cell.
    pub fn store(&mut self, addresses: &[usize], values: Vec<Scalar>) {
        assert_eq!(addresses.len(), values.len());
        for (&address, value) in addresses.iter().zip(values) {
            self.memory[address] = self.cells[address].hold(value);
        }
    }
}
