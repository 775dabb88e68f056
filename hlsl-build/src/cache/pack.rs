//! The definitions of the products that are kept together, each once.
//!
//! Most of a product is the Rust of its headers' types, which all the shaders with those headers have.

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
pub(super) struct Packer {
    pub(super) pack: Pack,
    /// By the address of a definition or a home.
    positions: FxHashMap<usize, u32>,
}

impl Packer {
    /// Adds what `product` has. Returns a share for its shader's code, if it has that, then one for its header's.
    pub(super) fn add(&mut self, product: &Product) -> Vec<Share> {
        let mut shares = Vec::new();
        for code in product.generated.iter().chain(&product.header) {
            let definitions = positions(&code.definitions, &mut self.pack.definitions, &mut self.positions);
            let homes = positions(&code.homes, &mut self.pack.homes, &mut self.positions);
            shares.push(Share { definitions, homes });
        }
        shares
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

fn positions<T>(items: &[Arc<T>], packed: &mut Vec<Arc<T>>, known: &mut FxHashMap<usize, u32>) -> Vec<u32> {
    let mut positions = Vec::with_capacity(items.len());
    for item in items {
        let next = packed.len() as u32;
        let position = *known.entry(Arc::as_ptr(item).addr()).or_insert(next);
        if position == next {
            packed.push(Arc::clone(item));
        }
        positions.push(position);
    }
    positions
}

fn select<T>(packed: &[Arc<T>], positions: &[u32]) -> Option<Vec<Arc<T>>> {
    let mut items = Vec::with_capacity(positions.len());
    for &position in positions {
        items.push(Arc::clone(packed.get(position as usize)?));
    }
    Some(items)
}
