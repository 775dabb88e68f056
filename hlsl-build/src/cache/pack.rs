//! The definitions of the products that are kept together, each once.
//!
//! Most of a product is the Rust of its headers' types, which all the shaders with those headers have.

use std::hash::Hash;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::digest::Digest;
use crate::generate::{DefinitionCode, Home};
use crate::job::Product;

/// An entry of its own, to which the products' entries refer.
#[derive(Debug, Default)]
pub(super) struct Pack {
    pub(super) definitions: Vec<Arc<DefinitionCode>>,
    pub(super) homes: Vec<Arc<Home>>,
}

/// The entry of a product.
pub(super) struct Stored {
    pub(super) pack_key: Digest,
    pub(super) shares: Vec<Share>,
    /// Without what is in the pack.
    pub(super) product: Product,
}

/// The positions in a pack of what the code of one shader or header has.
pub(super) struct Share {
    pub(super) definitions: Vec<u32>,
    pub(super) homes: Vec<u32>,
}

/// Fills a pack.
#[derive(Default)]
pub(super) struct Packer<'a> {
    definitions: Numbered<'a, DefinitionCode>,
    homes: Numbered<'a, Home>,
}

/// Items that all differ, in the order in which they came.
struct Numbered<'a, T> {
    items: Vec<Arc<T>>,
    /// Most equal items share their memory, and so need no hashing.
    by_address: FxHashMap<usize, u32>,
    by_value: FxHashMap<&'a T, u32>,
}

impl<'a> Packer<'a> {
    /// Adds what `product` has. Returns a share for its shader's code, if it has that, then one for its header's.
    pub(super) fn add(&mut self, product: &'a Product) -> Vec<Share> {
        let mut shares = Vec::new();
        for code in product.generated.iter().chain(&product.header) {
            let definitions = self.definitions.positions(&code.definitions);
            let homes = self.homes.positions(&code.homes);
            shares.push(Share { definitions, homes });
        }
        shares
    }

    /// All that has been added.
    pub(super) fn finish(self) -> Pack {
        Pack { definitions: self.definitions.items, homes: self.homes.items }
    }
}

impl Pack {
    /// Gives `product` back what [`Packer::add`] took from it.
    pub(super) fn restore(&self, product: &mut Product, shares: &[Share]) -> Option<()> {
        for (code, share) in product.generated.iter_mut().chain(&mut product.header).zip(shares) {
            code.definitions = select(&self.definitions, &share.definitions)?;
            code.homes = select(&self.homes, &share.homes)?;
        }
        Some(())
    }
}

impl<T> Default for Numbered<'_, T> {
    fn default() -> Self {
        Self { items: Vec::new(), by_address: FxHashMap::default(), by_value: FxHashMap::default() }
    }
}

impl<'a, T: Eq + Hash> Numbered<'a, T> {
    /// The position of each of `items`. Those that are new are added.
    fn positions(&mut self, items: &'a [Arc<T>]) -> Vec<u32> {
        let mut positions = Vec::with_capacity(items.len());
        for item in items {
            let next = self.items.len() as u32;
            let known = self.by_address.entry(Arc::as_ptr(item).addr());
            let position = *known.or_insert_with(|| *self.by_value.entry(item).or_insert(next));
            if position == next {
                self.items.push(Arc::clone(item));
            }
            positions.push(position);
        }
        positions
    }
}

fn select<T>(packed: &[Arc<T>], positions: &[u32]) -> Option<Vec<Arc<T>>> {
    let mut items = Vec::with_capacity(positions.len());
    for &position in positions {
        items.push(Arc::clone(packed.get(position as usize)?));
    }
    Some(items)
}
