//! Value numbering: finds an instruction that is equal to a new one and dominates it.
//!
//! Constructs nest, so dominance needs no analysis. An instruction is numbered in a scope, and dominates whatever is
//! built until that scope is closed. The table is our own because the standard one is slow without optimisation.

use spirv::Op;

use crate::handle::Table;
use crate::ir::handle::ScopeId;
use crate::ir::{Flags, Id, Module, Operand};

const FIRST_BUCKET_COUNT: usize = 1024;

/// The instructions that can be shared, in a hash table with chaining.
pub struct Numbering {
    entries: Table<u32, Entry>,
    /// The position of each bucket's newest entry. Their number is a power of two.
    buckets: Table<u32, Option<u32>>,
    is_open: Table<ScopeId, bool>,
}

#[derive(Clone, Copy)]
struct Entry {
    id: Id,
    hash: u32,
    scope: Scope,
    /// The position of the next older entry in its bucket.
    next: Option<u32>,
}

/// For how long an instruction can stand for equal ones.
#[derive(Clone, Copy)]
pub enum Scope {
    /// Always: it is a declaration.
    Module,
    /// Until this scope is closed.
    Local(ScopeId),
    Never,
}

/// The result of a search.
pub enum Lookup {
    Found(Id),
    /// The hash under which to insert the new instruction.
    Missing(u32),
}

impl Default for Numbering {
    fn default() -> Self {
        Self { entries: Table::default(), buckets: Table::filled(None, FIRST_BUCKET_COUNT), is_open: Table::default() }
    }
}

impl Numbering {
    /// A table of the declarations that a module has interned.
    pub fn of_declarations(module: &Module) -> Self {
        let mut numbering = Self::default();
        for &id in &module.globals {
            if module.has(id, Flags::INTERNED) {
                numbering.insert(id, hash(module.op(id), module.type_of(id), module.operands(id)), Scope::Module);
            }
        }
        numbering
    }

    /// A new scope, within those that are open.
    pub fn open_scope(&mut self) -> Scope {
        Scope::Local(self.is_open.push(true))
    }

    /// Stops sharing the instructions of a local scope, for good.
    pub fn close_scope(&mut self, scope: Scope) {
        if let Scope::Local(scope) = scope {
            self.is_open[scope] = false;
        }
    }

    /// Looks for an equal instruction in an open scope.
    pub fn find(&self, module: &Module, op: Op, ty: Id, operands: &[Operand]) -> Lookup {
        let hash = hash(op, ty, operands);
        let mut next = self.buckets[self.bucket_of(hash)];
        while let Some(position) = next {
            let entry = &self.entries[position];
            let id = entry.id;
            if entry.hash == hash && module.op(id) == op && module.type_of(id) == ty && module.operands(id) == operands
            {
                // The newest comes first, and it was made because no older one was in reach.
                let is_shared = self.is_in_reach(entry.scope) && !module.has(id, Flags::RELAXED);
                return if is_shared { Lookup::Found(id) } else { Lookup::Missing(hash) };
            }
            next = entry.next;
        }
        Lookup::Missing(hash)
    }

    /// Lets `id` stand for equal instructions while `scope` is open.
    pub fn insert(&mut self, id: Id, hash: u32, scope: Scope) {
        if self.entries.len() == self.buckets.len() {
            self.grow();
        }
        let bucket = self.bucket_of(hash);
        self.buckets[bucket] = Some(self.entries.push(Entry { id, hash, scope, next: self.buckets[bucket] }));
    }

    /// Doubles the buckets, and forgets the entries of closed scopes.
    fn grow(&mut self) {
        self.buckets = Table::filled(None, self.buckets.len() * 2);
        for entry in &std::mem::take(&mut self.entries) {
            if self.is_in_reach(entry.scope) {
                self.insert(entry.id, entry.hash, entry.scope);
            }
        }
    }

    #[inline(always)]
    fn bucket_of(&self, hash: u32) -> u32 {
        hash & (self.buckets.len() as u32 - 1)
    }

    #[inline(always)]
    fn is_in_reach(&self, scope: Scope) -> bool {
        match scope {
            Scope::Module => true,
            Scope::Local(scope) => self.is_open[scope],
            Scope::Never => false,
        }
    }
}

/// What [`Numbering::insert`] takes for an instruction.
pub fn hash(op: Op, ty: Id, mut operands: &[Operand]) -> u32 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9;
    let mut hash = op as u32 ^ (ty.0 << 16);
    while let [operand, later @ ..] = operands {
        // The product cannot overflow. `wrapping_mul` and `rotate_left` are calls without optimisation.
        let product = (hash ^ operand.word()) as u64 * GOLDEN_RATIO;
        hash = (product ^ (product >> 32)) as u32;
        operands = later;
    }
    hash ^ (hash >> 15)
}
