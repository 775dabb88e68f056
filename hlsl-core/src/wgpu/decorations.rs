//! Looks up the decorations that lowering gave.

use rustc_hash::FxHashMap;
use spirv::{Decoration, Op};

use crate::ir::{Id, Module};

/// The first value of each, or zero, by target, member and kind.
pub struct Decorations(FxHashMap<(Id, Option<u32>, u32), u32>);

impl Decorations {
    pub fn of(module: &Module) -> Self {
        let rows = module.annotations.iter().filter_map(|annotation| {
            let (member, rest) = match annotation.op {
                Op::Decorate => (None, &annotation.operands[..]),
                Op::MemberDecorate => (Some(annotation.operands[0].word()), &annotation.operands[1..]),
                _ => return None,
            };
            Some(((annotation.target, member, rest[0].word()), rest.get(1).map_or(0, |value| value.word())))
        });
        Self(rows.collect())
    }

    pub fn get(&self, target: Id, decoration: Decoration) -> Option<u32> {
        self.0.get(&(target, None, decoration as u32)).copied()
    }

    pub fn of_member(&self, target: Id, member: u32, decoration: Decoration) -> Option<u32> {
        self.0.get(&(target, Some(member), decoration as u32)).copied()
    }
}
